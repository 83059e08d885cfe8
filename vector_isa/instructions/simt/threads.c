/* A block of threads runs one thread at a time, each until it ends or must wait. */
#include "vector_isa/instructions/simt/threads.h"

#include "vector_isa/core/buffers.h"

#include <stdlib.h>
#include <string.h>

AIV_API _Thread_local aiv_dim3 aiv_simt_thread __attribute__((tls_model("initial-exec")));
AIV_API _Thread_local aiv_dim3 aiv_simt_threads __attribute__((tls_model("initial-exec")));
AIV_API _Thread_local aiv_dim3 aiv_simt_block __attribute__((tls_model("initial-exec")));
AIV_API _Thread_local aiv_dim3 aiv_simt_blocks __attribute__((tls_model("initial-exec")));

static aiv_dim3 position_in(aiv_dim3 size, uint64_t index) {
    if (index < size.x) {
        return (aiv_dim3){(uint32_t)index, 0, 0};
    }
    const uint64_t row = index / size.x;
    return (aiv_dim3){(uint32_t)(index % size.x), (uint32_t)(row % size.y),
                      (uint32_t)(row / size.y)};
}

void aiv_fault_outside_threads(aiv_core *core) {
    aiv_fault(core,
              (aiv_note){.kind = AIV_BAD_ARGUMENT,
                         .fix = "start the function with asc_vf_call and a dim3"},
              "%s is only for SIMT threads, but scalar code calls it", core->instruction);
}

static int32_t count_threads(aiv_core *core, aiv_dim3 threads) {
    if (!core->chip->has_simt) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "use the calls that work on tensors"},
                  "%s has no SIMT threads", core->sim->options.device->name);
    }
    if (core->simt.is_running) {
        aiv_fault(core, (aiv_note){.kind = AIV_BAD_ARGUMENT, .fix = "call the function directly"},
                  "a SIMT thread cannot start more threads");
    }
    const double count = (double)threads.x * threads.y * threads.z;
    if (count > AIV_MOST_THREADS) {
        aiv_fault(core, (aiv_note){.kind = AIV_LAUNCH_BOUND},
                  "the call starts %.0f threads, but a block has at most %d", count,
                  AIV_MOST_THREADS);
    }
    if (count == 0) {
        aiv_note_empty(core);
    }
    return (int32_t)count;
}

void aiv_simt_begin(aiv_dim3 blocks, uint64_t block, aiv_dim3 threads, void *stack_top) {
    aiv_core *core = AIV_SIMT_ENTER("A SIMT call");
    aiv_thread_block *simt = &core->simt;
    simt->count = count_threads(core, threads);
    aiv_need_range(core, "the least size of the grid", min64(blocks.x, min64(blocks.y, blocks.z)),
                   1, UINT32_MAX);
    aiv_check_room_for_threads(core);
    aiv_simt_threads = threads;
    aiv_simt_blocks = blocks;
    aiv_simt_block = position_in(blocks, block);
    core->ub_has_aliases = true;
    simt->is_running = true;
    simt->has_waited = simt->is_chosen = simt->has_fence = false;
    simt->thread = -1;
    simt->joined_warps = 0;
    simt->begun_at = core->where;
    simt->stack_top = stack_top;
    memset(simt->sites, 0, sizeof simt->sites);
    aiv_need_memory(core, aiv_stack_save(&simt->loop, stack_top) != AIV_STACK_NO_MEMORY);
}

void aiv_simt_exceed_bound(uint32_t bound) {
    aiv_core *core = AIV_SIMT_ENTER("A SIMT function");
    if (!core->simt.is_running) {
        return;
    }
    aiv_fault(core,
              (aiv_note){.kind = AIV_LAUNCH_BOUND, .at = core->simt.begun_at, .other = core->where},
              "the call starts %" PRId32 " threads, but the launch bound of its function (%s) is "
              "%" PRIu32,
              core->simt.count, aiv_where_brief(core->where), bound);
}

/* The threads' own work is not timed: each warp counts as one repeat of a move. */
static void finish(aiv_core *core) {
    aiv_thread_block *simt = &core->simt;
    if (simt->observer != NULL) {
        simt->observer->met(core, true);
    }
    simt->is_running = false;
    aiv_begin(core, "A SIMT call", simt->begun_at);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_NONE, NULL, NULL, 0, AIV_COST_MOVE,
                      units_of(simt->count, AIV_WARP_THREADS));
    aiv_declare(core, &effect);
}

/* Returns only if the thread is yet to start. */
static void switch_to(aiv_thread_block *simt, int32_t thread) {
    simt->thread = thread;
    aiv_simt_thread = position_in(aiv_simt_threads, (uint64_t)thread);
    if (simt->has_waited && simt->threads[thread].state == AIV_THREAD_READY) {
        aiv_stack_restore(&simt->threads[thread].stack, simt->stack_top);
    }
}

bool aiv_simt_next(void) {
    aiv_core *core = aiv_running_core;
    aiv_thread_block *simt = &core->simt;
    int32_t thread = simt->thread + 1 < simt->count ? simt->thread + 1 : -1;
    if (simt->is_chosen) {
        simt->is_chosen = false;
        return true;
    }
    if (simt->has_waited) {
        simt->threads[simt->thread].state = AIV_THREAD_ENDED;
        thread = aiv_choose_thread(core);
    }
    if (thread < 0) {
        finish(core);
        return false;
    }
    switch_to(simt, thread);
    return true;
}

static void start_waiting(aiv_core *core) {
    aiv_thread_block *simt = &core->simt;
    if (simt->threads == NULL) {
        simt->threads = calloc(AIV_MOST_THREADS, sizeof *simt->threads);
        aiv_need_memory(core, simt->threads != NULL);
    }
    for (int32_t i = 0; i < simt->count; i++) {
        simt->threads[i].state = i < simt->thread ? AIV_THREAD_ENDED : AIV_THREAD_UNSTARTED;
    }
    simt->has_waited = true;
}

static void wait_in_state(aiv_core *core, aiv_thread_state state, uint64_t offered) {
    aiv_thread_block *simt = &core->simt;
    if (!simt->is_running) {
        aiv_fault_outside_threads(core);
    }
    if (!simt->has_waited) {
        start_waiting(core);
    }
    aiv_thread *self = &simt->threads[simt->thread];
    self->state = state;
    self->waits_at = core->where;
    self->offered = offered;
    const aiv_stack_status status = aiv_stack_save(&self->stack, simt->stack_top);
    aiv_need_memory(core, status != AIV_STACK_NO_MEMORY);
    if (status == AIV_STACK_SAVED) {
        switch_to(simt, aiv_choose_thread(core));
        simt->is_chosen = true;
        aiv_stack_restore(&simt->loop, simt->stack_top);
    }
}

void aiv_simt_barrier(void) {
    wait_in_state(AIV_SIMT_ENTER("asc_syncthreads"), AIV_THREAD_AT_BARRIER, 0);
}

const aiv_warp_values *aiv_simt_exchange(uint64_t bits) {
    aiv_core *core = AIV_SIMT_ENTER("A warp function");
    wait_in_state(core, AIV_THREAD_AT_EXCHANGE, bits);
    return &core->simt.exchanged;
}

void aiv_simt_fence(void) {
    aiv_running_core->simt.has_fence = true;
}

bool aiv_in_scalar_code(void) {
    return aiv_running_core != NULL && !aiv_running_core->simt.is_running;
}
