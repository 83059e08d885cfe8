/* A core's life: made, started on a block, suspended, ended. */
#include "vector_isa/core/core.h"

#include "aivsim/address.h"
#include "vector_isa/core/buffers.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/memory/ub.h"
#include "vector_isa/support/transfer.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Staging reads whole blocks and repeats, of which an operand may use only the start. */
static const int64_t SLACK_BYTES = 2 * AIV_REPEAT;

_Thread_local aiv_core *aiv_running_core __attribute__((tls_model("initial-exec")));

aiv_core *aiv_core_create(int64_t ub_capacity) {
    aiv_core *core = calloc(1, sizeof *core);
    if (core == NULL) {
        return NULL;
    }
    const int64_t bytes = ub_capacity + SLACK_BYTES;
    core->ub_capacity = ub_capacity;
    core->buffer_count = AIV_MAX_BUFFERS; /* so that its first start marks them all as unusable */
    core->ub = aiv_ub_map(bytes);
    core->scratch = aligned_alloc(64, (size_t)units_of(2 * bytes, 64) * 64);
    if (core->ub == NULL || core->scratch == NULL || !aiv_fiber_create(&core->fiber)) {
        aiv_core_destroy(core);
        return NULL;
    }
    return core;
}

void aiv_core_destroy(aiv_core *core) {
    for (int i = 0; core->simt.threads != NULL && i < AIV_MOST_THREADS; i++) {
        free(core->simt.threads[i].stack.bytes.items);
    }
    free(core->simt.threads);
    free(core->simt.loop.bytes.items);
    aiv_fiber_destroy(&core->fiber);
    free(core->scratch);
    aiv_ub_unmap(core->ub, core->ub_capacity + SLACK_BYTES);
    free(core);
}

static void hand_over(aiv_core *core, aiv_block_state state) {
    aiv_transfer_settle();
    core->block->state = state;
    core->block->last_call = core->where;
    core->block->instructions = core->serial;
}

static void check_modes(aiv_core *core) {
    if (core->counter_mode_at != NULL) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_MODE_LEFT_SET,
                              .is_warning = true,
                              .at = core->counter_mode_at,
                              .fix = "call aiv_set_mask_norm before the kernel returns"},
                   "the kernel returns with the mask in counter mode");
    }
    if (core->atomic.set_at != NULL) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_MODE_LEFT_SET,
                              .is_warning = true,
                              .at = core->atomic.set_at,
                              .fix = "call aiv_set_atomic_none before the kernel returns"},
                   "the kernel returns with atomic copies switched on");
    }
}

static void run_kernel(void *argument) {
    aiv_core *core = argument;
    const aiv_launch *launch = core->sim->launch;
    core->kernel_frame = __builtin_frame_address(0);
    for (int32_t i = 0; i < core->observer_count; i++) {
        core->observers[i].start(core);
    }
    launch->kernel(core, &launch->args);
    core->instruction = NULL;
    aiv_drain_queues(core, AIV_EVERY_POOL);
    aiv_check_flags_are_down(core);
    aiv_check_mutexes_are_free(core);
    check_modes(core);
    for (int32_t i = 0; i < core->observer_count; i++) {
        if (core->observers[i].returned != NULL) {
            core->observers[i].returned(core);
        }
    }
    hand_over(core, AIV_RETURNED);
    aiv_fiber_exit(&core->fiber);
}

void aiv_core_reset_modes(aiv_core *core) {
    core->mask = aiv_mask_lanes(AIV_REPEAT);
    core->counter_mode_at = NULL;
    core->atomic.set_at = NULL;
}

static void reset_state(aiv_core *core) {
    core->instruction = NULL;
    core->where = NULL;
    core->serial = 0;
    core->spaced_rows_serial = -1;
    core->has_atomic_turn = false;
    core->last_gm_read = NULL;
    core->ub_has_aliases = false;
    core->ub_poisoned = 0;
    core->ub_variables_begin = aiv_ub_capacity_of(core->sim->options.device);
    aiv_core_reset_modes(core);
    core->simt.is_running = false;
    core->simt.observer = NULL;
    core->simt.dynamic_ub_bytes = -1;
    memset(core->simt.sites, 0, sizeof core->simt.sites);
    for (int32_t i = 0; i < core->buffer_count; i++) {
        aiv_end_buffer(&core->buffers[i]);
    }
    aiv_forget_buffers(core);
    memset(core->known_offsets, 0, sizeof core->known_offsets);
    memset(core->mutexes, 0, sizeof core->mutexes);
    for (int event = 0; event < AIV_EVENT_COUNT; event++) {
        core->events[event].raised = 0;
    }
}

void aiv_core_start(aiv_core *core, aiv_sim *sim, aiv_block *block) {
    const aiv_device *device = sim->options.device;
    core->sim = sim;
    core->block = block;
    core->lanes = sim->lanes;
    core->chip = aiv_chip_of(device->arch);
    core->costs = device->timing.vector;
    core->auto_sync = sim->launch->auto_sync;
    core->vector = (aiv_vector_function){0};
    memset(core->places, 0, sizeof core->places);
    core->registers = (aiv_registers){
        .ctrl = AIV_CTRL_AT_START, .deq_scale = AIV_HALF_ONE, .first_serial = core->serial};
    reset_state(core);
    aiv_fiber_prepare(&core->fiber, run_kernel, core);
}

void aiv_core_resume(aiv_core *core) {
    aiv_running_core = core;
    aiv_fiber_resume(&core->fiber);
    aiv_running_core = NULL;
}

aiv_core *aiv_current_core(void) {
    return aiv_running_core;
}

void aiv_core_suspend(aiv_core *core, aiv_block_state state) {
    hand_over(core, state);
    aiv_fiber_yield(&core->fiber);
    core->has_atomic_turn = false;
}

void aiv_await_atomic_turn(aiv_core *core) {
    for (int32_t lower = 0; !core->has_atomic_turn && lower < core->block->index; lower++) {
        while (!atomic_load(&core->sim->blocks[lower]->round_is_over)) {
            (void)sched_yield();
        }
    }
    core->has_atomic_turn = true;
}

void aiv_core_stop(aiv_core *core, aiv_status status) {
    core->block->status = status;
    hand_over(core, AIV_STOPPED);
    aiv_fiber_exit(&core->fiber);
}

int64_t aiv_get_block_idx(const aiv_core *core) {
    return core->block->index;
}

int64_t aiv_get_block_num(const aiv_core *core) {
    return core->sim->launch->cores;
}

aiv_arch aiv_get_arch(const aiv_core *core) {
    return core->chip->arch;
}
