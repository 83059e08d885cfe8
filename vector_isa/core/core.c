/* A core's life: made, started on a block, suspended, ended. */
#include "vector_isa/core/core.h"

#include "vector_isa/core/buffers.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/support/transfer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Staging reads whole blocks and repeats, of which an operand may use only the start. */
static const int64_t SLACK_BYTES = 2 * AIV_REPEAT;
static const int64_t LEAST_SCRATCH_BYTES = 64 << 10;

static void *allocate_lines(int64_t bytes) {
    return aligned_alloc(64, (size_t)units_of(bytes, 64) * 64);
}

aiv_core *aiv_core_create(int64_t ub_bytes) {
    aiv_core *core = calloc(1, sizeof *core);
    if (core == NULL) {
        return NULL;
    }
    const int64_t bytes = ub_bytes + SLACK_BYTES;
    core->ub_capacity = ub_bytes;
    core->ub = allocate_lines(bytes);
    core->scratch = allocate_lines(max64(2 * bytes, LEAST_SCRATCH_BYTES));
    core->shadow.bits = allocate_lines(bytes);
    core->shadow.blocks = calloc((size_t)units_of(bytes, AIV_BLOCK), sizeof(aiv_origin_id));
    if (core->ub == NULL || core->scratch == NULL || core->shadow.bits == NULL ||
        core->shadow.blocks == NULL || !aiv_fiber_create(&core->fiber)) {
        aiv_core_destroy(core);
        return NULL;
    }
    return core;
}

void aiv_core_destroy(aiv_core *core) {
    for (int i = 0; i < AIV_MAX_BUFFERS; i++) {
        aiv_history_free(&core->histories[i]);
    }
    aiv_history_free(&core->retired);
    aiv_fiber_destroy(&core->fiber);
    free(core->cache.lines);
    free(core->shadow.blocks);
    free(core->shadow.bits);
    free(core->scratch);
    free(core->ub);
    free(core);
}

static void hand_over(aiv_core *core, aiv_block_state state) {
    aiv_transfer_settle();
    core->block->state = state;
    core->block->last_call = core->where;
    core->block->timeline = core->timeline;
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
    launch->kernel(core, &launch->args);
    core->instruction = NULL;
    aiv_drain_queues(core);
    aiv_check_flags_are_down(core);
    check_modes(core);
    for (int32_t gm = 0; gm < core->sim->gm_count; gm++) {
        if (core->block->gm_histories[gm] != NULL) {
            aiv_history_settle(core->block->gm_histories[gm]);
        }
    }
    hand_over(core, AIV_RETURNED);
    aiv_fiber_exit(&core->fiber);
}

static void reset_state(aiv_core *core) {
    core->instruction = NULL;
    core->where = NULL;
    core->serial = 0;
    core->spaced_rows_serial = -1;
    core->has_atomic_turn = false;
    core->mask = aiv_mask_lanes(AIV_REPEAT);
    core->counter_mode_at = NULL;
    core->atomic.set_at = NULL;
    core->ub_poisoned = 0;
    core->shadow.origin_count = 0;
    for (int32_t i = 0; i < core->buffer_count; i++) {
        aiv_history_clear(&core->histories[i]);
    }
    aiv_history_clear(&core->retired);
    aiv_forget_buffers(core);
    aiv_cache_forget(&core->cache);
    memset(core->known_offsets, 0, sizeof core->known_offsets);
    memset(core->clocks, 0, sizeof core->clocks);
    memset(core->released, 0, sizeof core->released);
    for (int event = 0; event < AIV_EVENT_COUNT; event++) {
        core->events[event].raised = 0;
        core->events[event].reserved = 0;
    }
}

void aiv_core_start(aiv_core *core, aiv_sim *sim, aiv_block *block) {
    const aiv_device *device = sim->options.device;
    const aiv_launch *launch = sim->launch;
    core->sim = sim;
    core->block = block;
    core->lanes = sim->lanes;
    core->timing = &device->timing;
    core->arch = device->arch;
    core->checking = !sim->options.no_check;
    core->tracing = sim->options.trace;
    core->auto_sync = launch->auto_sync;
    core->ub_limit =
        launch->ub_bytes > 0 ? min64(launch->ub_bytes, device->ub_bytes) : device->ub_bytes;
    core->timeline = (aiv_timeline){.port_cycles_per_byte =
                                        (double)launch->cores / device->timing.gm_bytes_per_cycle};
    reset_state(core);
    aiv_fiber_prepare(&core->fiber, run_kernel, core);
}

void aiv_core_suspend(aiv_core *core) {
    hand_over(core, AIV_AT_SYNC_ALL);
    aiv_fiber_yield(&core->fiber);
    core->has_atomic_turn = false;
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
    return core->arch;
}
