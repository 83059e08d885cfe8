/* Follows a core's effects on its timeline. */
#include "vector_isa/timing/timer.h"

#include <stdlib.h>

enum { MOST_TRACED_PER_LAUNCH = 4096 };

typedef struct aiv_core_timing {
    aiv_timeline *timeline;
    const aiv_timing *chip;
    bool is_tracing;
    double written_at[AIV_MAX_BUFFERS];
    double tokens[AIV_TOKEN_COUNT];
} core_timing;

bool aiv_timer_prepare(aiv_block *block) {
    const aiv_trace kept = {block->timing != NULL ? block->timing->trace.items : NULL, 0,
                            block->timing != NULL ? block->timing->trace.capacity : 0};
    if (block->timing == NULL) {
        block->timing = aligned_alloc(_Alignof(aiv_block_timing), sizeof(aiv_block_timing));
    }
    if (block->timing != NULL) {
        *block->timing = (aiv_block_timing){.trace = kept};
    }
    return block->timing != NULL;
}

void aiv_timer_free_block(aiv_block *block) {
    if (block->timing != NULL) {
        free(block->timing->trace.items);
        free(block->timing);
    }
}

void aiv_timer_free_core(aiv_core *core) {
    free(core->timing);
}

static void start(aiv_core *core) {
    const aiv_sim *sim = core->sim;
    const aiv_device *device = sim->options.device;
    core->timing = core->timing != NULL ? core->timing : calloc(1, sizeof *core->timing);
    aiv_need_memory(core, core->timing != NULL);
    core->timing->timeline = &core->block->timing->timeline;
    core->timing->chip = &device->timing;
    core->timing->is_tracing = sim->options.trace;
    core->timing->timeline->port_cycles_per_byte =
        (double)min64(sim->launch->cores, device->cores) / device->timing.gm_bytes_per_cycle;
}

__attribute__((noinline)) static void trace(aiv_core *core, aiv_pipe pipe, aiv_interval held) {
    aiv_block_timing *block = core->block->timing;
    if (block->traced++ >= MOST_TRACED_PER_LAUNCH) {
        return;
    }
    aiv_trace_event *event = AIV_APPEND(&block->trace);
    aiv_need_memory(core, event != NULL);
    *event =
        (aiv_trace_event){core->instruction, aiv_where_text(core->where), core->block->index, pipe,
                          held.start,        held.end - held.start};
}

static double *written_at(core_timing *timing, const aiv_operand *operand) {
    return &timing->written_at[aiv_index_of(operand->view) % AIV_MAX_BUFFERS];
}

static aiv_interval run_scalar(aiv_core *core, const aiv_effect *effect) {
    core_timing *timing = core->timing;
    const aiv_operand *element = effect->sources > 0 ? effect->src : effect->dst;
    double cycles = timing->chip->scalar_access * (double)effect->work;
    if (element != NULL) {
        timing->timeline->scalar_accesses += effect->work;
        cycles -= timing->chip->issue;
        if (core->auto_sync && element->gm == NULL) {
            aiv_timeline_stall(timing->timeline, AIV_PIPE_S, *written_at(timing, element));
        }
    }
    return aiv_timeline_run(timing->timeline, AIV_PIPE_S, timing->chip->issue, cycles);
}

__attribute__((noinline)) static aiv_interval run_elsewhere(aiv_core *core,
                                                            const aiv_effect *effect) {
    core_timing *timing = core->timing;
    if (effect->pipe == AIV_PIPE_S) {
        return run_scalar(core, effect);
    }
    const aiv_interval held =
        aiv_timeline_copy(timing->timeline, timing->chip, effect->pipe, effect->work);
    if (effect->dst != NULL && effect->dst->gm == NULL) {
        *written_at(timing, effect->dst) = timing->timeline->done_at[effect->pipe];
    }
    return held;
}

static void on_effect(aiv_core *core, const aiv_effect *effect) {
    core_timing *timing = core->timing;
    if (effect->work == 0) {
        return;
    }
    aiv_interval held;
    if (effect->pipe == AIV_PIPE_V) {
        const double cycles = effect->cost->fixed + effect->cost->per_repeat * (double)effect->work;
        held = aiv_timeline_run(timing->timeline, AIV_PIPE_V, timing->chip->issue, cycles);
        if (effect->dst != NULL) {
            *written_at(timing, effect->dst) = held.end;
        }
        if (effect->site != NULL) {
            effect->site->cycles += cycles;
        }
    } else {
        held = run_elsewhere(core, effect);
    }
    if (AIV_UNLIKELY(timing->is_tracing)) {
        trace(core, effect->pipe, held);
    }
}

static void on_sync(aiv_core *core, aiv_sync sync) {
    core_timing *timing = core->timing;
    aiv_timeline *timeline = timing->timeline;
    if (sync.kind == AIV_RESUMED) {
        return;
    }
    timeline->free_at[AIV_PIPE_S] += sync.kind == AIV_ORDER ? 0 : timing->chip->issue;
    const double time = sync.kind == AIV_WAIT ? timing->tokens[sync.token]
                                              : aiv_timeline_drained(timeline, sync.source);
    if (sync.kind == AIV_SIGNAL) {
        timing->tokens[sync.token] = time;
    } else {
        aiv_timeline_stall(timeline, sync.target, time);
    }
}

static void buffer_made(aiv_core *core, const aiv_buffer *buffer, aiv_span fresh) {
    (void)fresh;
    core->timing->written_at[buffer - core->buffers] = 0;
}

const aiv_observer aiv_timer = {
    .start = start, .effect = on_effect, .sync = on_sync, .buffer_made = buffer_made};
