#include "vector_isa/core/flags.h"

#include "vector_isa/core/access.h"

static aiv_pipe source_of(aiv_event event) {
    return (aiv_pipe)(event / 4);
}

static aiv_pipe target_of(aiv_event event) {
    return (aiv_pipe)(event % 4);
}

const char *aiv_pipe_name(aiv_pipe pipe) {
    static const char *const names[] = {"S", "V", "MTE2", "MTE3", "ALL"};
    return names[pipe];
}

#define EVENT_FORMAT "%s_%s"
#define EVENT_NAME(event) aiv_pipe_name(source_of(event)), aiv_pipe_name(target_of(event))

void aiv_sync_pipes(aiv_core *core, aiv_pipe source, aiv_pipe target) {
    aiv_declare_sync(core, (aiv_sync){AIV_ORDER, source, target, 0});
}

static aiv_sync sync_of(aiv_sync_kind kind, aiv_event event, int32_t id) {
    return (aiv_sync){kind, source_of(event), target_of(event),
                      (int32_t)event * AIV_EVENT_IDS + id};
}

void aiv_raise_flag(aiv_core *core, aiv_event event, int32_t id) {
    aiv_event_state *state = &core->events[event];
    if (source_of(event) == target_of(event)) {
        aiv_declare_sync(core, sync_of(AIV_BARRIER, event, id));
        return;
    }
    if (AIV_UNLIKELY(state->raised >> id & 1)) {
        aiv_report(core, (aiv_note){.kind = AIV_FLAG_SET_TWICE, .other = state->set_at[id]},
                   "%s sets flag " EVENT_FORMAT
                   " %d, which has been up since %s; the device may hang",
                   core->instruction, EVENT_NAME(event), id, aiv_where_brief(state->set_at[id]));
    }
    state->raised |= (uint8_t)(1U << id);
    state->set_at[id] = core->where;
    aiv_declare_sync(core, sync_of(AIV_SIGNAL, event, id));
}

void aiv_await_flag(aiv_core *core, aiv_event event, int32_t id) {
    aiv_event_state *state = &core->events[event];
    if (source_of(event) == target_of(event)) {
        return;
    }
    if (AIV_UNLIKELY((state->raised >> id & 1) == 0)) {
        aiv_report(core, (aiv_note){.kind = AIV_WAIT_WITHOUT_SET},
                   "%s waits for flag " EVENT_FORMAT " %d, which is not set; the device would hang",
                   core->instruction == NULL ? "the kernel's end" : core->instruction,
                   EVENT_NAME(event), id);
        /* Going on as if it had been set spares the author the races that follow from it. */
        aiv_sync_pipes(core, source_of(event), target_of(event));
        return;
    }
    state->raised &= (uint8_t) ~(1U << id);
    aiv_declare_sync(core, sync_of(AIV_WAIT, event, id));
}

static int32_t lowest_free_id(aiv_core *core, aiv_event event) {
    const int32_t id = __builtin_ctz(~(uint32_t)core->events[event].reserved);
    if (id >= AIV_EVENT_IDS) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_QUEUE_MISUSE,
                             .fix = "call aiv_release_event_id, or use fewer queue buffers: each "
                                    "freed one holds an id"},
                  "%s: all %d ids of " EVENT_FORMAT " are taken", core->instruction, AIV_EVENT_IDS,
                  EVENT_NAME(event));
    }
    return id;
}

int32_t aiv_take_event_id(aiv_core *core, aiv_event event) {
    const int32_t id = lowest_free_id(core, event);
    core->events[event].reserved |= (uint8_t)(1U << id);
    return id;
}

void aiv_give_event_id(aiv_core *core, aiv_event event, int32_t id) {
    core->events[event].reserved &= (uint8_t) ~(1U << id);
}

void aiv_check_flags_are_down(aiv_core *core) {
    for (int event = 0; event < AIV_EVENT_COUNT; event++) {
        const aiv_event_state *state = &core->events[event];
        for (uint32_t raised = state->raised; raised != 0; raised &= raised - 1) {
            const int id = __builtin_ctz(raised);
            aiv_report(core, (aiv_note){.kind = AIV_FLAG_LEFT_SET, .at = state->set_at[id]},
                       "flag " EVENT_FORMAT
                       " %d is still set when the kernel returns; it would corrupt the next kernel",
                       EVENT_NAME((aiv_event)event), id);
        }
    }
}

static void begin_on_event(aiv_core *core, const char *instruction, aiv_where where,
                           aiv_event event, int64_t id) {
    aiv_begin(core, instruction, where);
    if ((uint32_t)event >= AIV_EVENT_COUNT ||
        (source_of(event) == target_of(event) && event != AIV_V_V)) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_BAD_ARGUMENT, .fix = "pass an aiv_event, such as AIV_MTE2_V"},
            "%s: %d is no event", instruction, (int)event);
    }
    aiv_need_range(core, "the event id", id, 0, AIV_EVENT_IDS - 1);
}

void aiv_set_flag_fn(aiv_core *core, aiv_where where, aiv_event event, int64_t id) {
    begin_on_event(core, "SetFlag", where, event, id);
    aiv_raise_flag(core, event, (int32_t)id);
}

void aiv_wait_flag_fn(aiv_core *core, aiv_where where, aiv_event event, int64_t id) {
    begin_on_event(core, "WaitFlag", where, event, id);
    aiv_await_flag(core, event, (int32_t)id);
}

int64_t aiv_fetch_event_id_fn(aiv_core *core, aiv_where where, aiv_event event) {
    begin_on_event(core, "FetchEventID", where, event, 0);
    return lowest_free_id(core, event);
}

int64_t aiv_alloc_event_id_fn(aiv_core *core, aiv_where where, aiv_event event) {
    begin_on_event(core, "AllocEventID", where, event, 0);
    return aiv_take_event_id(core, event);
}

void aiv_release_event_id_fn(aiv_core *core, aiv_where where, aiv_event event, int64_t id) {
    begin_on_event(core, "ReleaseEventID", where, event, id);
    if ((core->events[event].reserved >> id & 1) == 0) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_QUEUE_MISUSE,
                              .fix = "release only what aiv_alloc_event_id gave, and only once"},
                   "ReleaseEventID: id %" PRId64 " of " EVENT_FORMAT " is not reserved", id,
                   EVENT_NAME(event));
    }
    aiv_give_event_id(core, event, (int32_t)id);
}

void aiv_set_wait_flag_fn(aiv_core *core, aiv_where where, aiv_event event) {
    begin_on_event(core, "SetFlag", where, event, 0);
    const int32_t id = lowest_free_id(core, event);
    aiv_raise_flag(core, event, id);
    aiv_await_flag(core, event, id);
}

void aiv_drain_pipes(aiv_core *core) {
    for (int pipe = 0; pipe < AIV_PIPE_COUNT; pipe++) {
        aiv_sync_pipes(core, (aiv_pipe)pipe, AIV_PIPE_S);
    }
}

void aiv_pipe_barrier_fn(aiv_core *core, aiv_where where, aiv_pipe pipe) {
    aiv_begin(core, "PipeBarrier", where);
    if (pipe == AIV_PIPE_S || (uint32_t)pipe > AIV_PIPE_ALL) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "remove the call: the hardware orders pipe S"},
                  "PipeBarrier takes only V, MTE2, MTE3 or ALL");
    }
    const aiv_pipe first = pipe == AIV_PIPE_ALL ? AIV_PIPE_S : pipe;
    aiv_declare_sync(core, (aiv_sync){AIV_BARRIER, first, first, 0});
    if (pipe == AIV_PIPE_ALL) {
        aiv_drain_pipes(core);
    }
}

void aiv_sync_all_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "SyncAll", where);
    const int64_t cores = core->sim->options.device->cores;
    if (core->sim->launch->cores > cores) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_SYNC_ALL_MISMATCH,
                             .fix = "launch no more blocks than the chip has cores"},
                  "SyncAll waits for %" PRId64 " blocks, but only %" PRId64
                  " run at a time; the device would hang",
                  core->sim->launch->cores, cores);
    }
    aiv_drain_pipes(core);
    aiv_core_suspend(core, AIV_AT_SYNC_ALL);
    core->last_gm_read = NULL;
    aiv_declare_sync(core, (aiv_sync){.kind = AIV_RESUMED});
}
