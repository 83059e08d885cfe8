#include "vector_isa/check/pipe_races.h"

#include "vector_isa/core/core.h"
#include "vector_isa/core/flags.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WRITES = AIV_USE_BIT(AIV_S_WRITE) | AIV_USE_BIT(AIV_V_WRITE) | AIV_USE_BIT(AIV_MTE2_WRITE) |
             AIV_USE_BIT(AIV_MTE3_WRITE) | AIV_USE_BIT(AIV_ATOMIC_WRITE),
    /* A scalar read is over before the next instruction issues. */
    READS = AIV_USE_BIT(AIV_V_READ) | AIV_USE_BIT(AIV_MTE2_READ) | AIV_USE_BIT(AIV_MTE3_READ),
    ON_V = AIV_USE_BIT(AIV_V_READ) | AIV_USE_BIT(AIV_V_WRITE)
};

typedef struct place {
    const char *name;
    int64_t address;
} place;

static inline bool orders_vector_calls(const aiv_core *core) {
    return core->auto_sync || core->arch == AIV_ARCH_3510;
}

/* The earlier uses that only a flag or barrier can order before `use`. */
static inline uint32_t rivals_of(const aiv_core *core, aiv_use use) {
    uint32_t rivals = aiv_is_write(use) ? WRITES | READS : WRITES;
    const aiv_pipe pipe = aiv_pipe_of(use);
    if (pipe == AIV_PIPE_S || core->auto_sync) {
        rivals &= ~AIV_USE_BIT(AIV_S_WRITE);
    }
    if (pipe == AIV_PIPE_V && orders_vector_calls(core)) {
        rivals &= ~(uint32_t)ON_V;
    }
    return use == AIV_ATOMIC_WRITE ? rivals & ~AIV_USE_BIT(AIV_ATOMIC_WRITE) : rivals;
}

static const char *verb_of(aiv_use use) {
    return aiv_is_write(use) ? "writes" : "reads";
}

static void report(aiv_core *core, place buffer, aiv_use use, aiv_use rival, aiv_where rival_at,
                   aiv_span shared) {
    const char *pipe = aiv_pipe_name(aiv_pipe_of(use));
    const char *rival_pipe = aiv_pipe_name(aiv_pipe_of(rival));
    char fix[AIV_TEXT_BYTES];
    if (aiv_pipe_of(use) == aiv_pipe_of(rival)) {
        (void)snprintf(fix, sizeof fix,
                       "insert aiv_pipe_barrier(core, AIV_PIPE_%s) between the two", pipe);
    } else {
        (void)snprintf(fix, sizeof fix, "set flag AIV_%s_%s after %s, and wait for it before %s",
                       rival_pipe, pipe, aiv_where_brief(rival_at), aiv_where_brief(core->where));
    }
    const aiv_note note = {.kind = AIV_PIPE_RACE,
                           .other = rival_at,
                           .buffer = buffer.name,
                           .bytes = {shared.begin - buffer.address, shared.end - buffer.address},
                           .fix = fix};
    aiv_report(
        core, note,
        "%s on pipe %s %s '%s', but nothing makes it wait for %s, where pipe %s %s the same bytes",
        core->instruction, pipe, verb_of(use), buffer.name, aiv_where_brief(rival_at), rival_pipe,
        verb_of(rival));
}

/* Whether `use` also races with a later access, on a pipe that has waited for `earlier`. The flag
 * that mends that race mends this one, so one finding says it all. */
static bool follows_from_another(const aiv_core *core, const aiv_history *history, aiv_use use,
                                 const aiv_footprint *bytes, aiv_pipe pipe, int64_t earlier) {
    for (uint32_t rivals = history->uses & rivals_of(core, use); rivals != 0;
         rivals &= rivals - 1) {
        const aiv_use rival = (aiv_use)__builtin_ctz(rivals);
        const aiv_pipe between = aiv_pipe_of(rival);
        const int64_t after = max64(earlier, core->clocks[aiv_pipe_of(use)].finished[between]);
        aiv_span shared;
        if (core->clocks[between].finished[pipe] >= earlier &&
            aiv_log_find(&history->logs[rival], after, core->serial, bytes, &shared) != NULL) {
            return true;
        }
    }
    return false;
}

__attribute__((noinline)) static void search(aiv_core *core, const aiv_history *history,
                                             place buffer, aiv_use use, aiv_use rival,
                                             const aiv_footprint *bytes) {
    const aiv_pipe pipe = aiv_pipe_of(use);
    aiv_span shared;
    const aiv_access *earlier =
        aiv_log_find(&history->logs[rival], core->clocks[pipe].finished[aiv_pipe_of(rival)],
                     core->serial, bytes, &shared);
    if (earlier == NULL) {
        return;
    }
    if (pipe == AIV_PIPE_S && core->auto_sync) {
        /* The compiler puts a flag here, and later instructions gain from it too. */
        aiv_order_pipes(core, aiv_pipe_of(rival), AIV_PIPE_S);
    } else if (!follows_from_another(core, history, use, bytes, aiv_pipe_of(rival),
                                     earlier->serial)) {
        report(core, buffer, use, rival, earlier->where, shared);
    }
}

AIV_ALWAYS_INLINE void check(aiv_core *core, const aiv_history *history, place buffer, aiv_use use,
                             const aiv_footprint *bytes) {
    const aiv_clock *clock = &core->clocks[aiv_pipe_of(use)];
    for (uint32_t rivals = history->uses & rivals_of(core, use); rivals != 0;
         rivals &= rivals - 1) {
        const aiv_use rival = (aiv_use)__builtin_ctz(rivals);
        const aiv_log *log = &history->logs[rival];
        if (log->accesses.items[log->accesses.count - 1].serial >
            clock->finished[aiv_pipe_of(rival)]) {
            search(core, history, buffer, use, rival, bytes);
        }
    }
}

static inline void remember(aiv_core *core, aiv_history *history, aiv_use use, aiv_where where,
                            const aiv_footprint *bytes) {
    const aiv_pipe pipe = aiv_pipe_of(use);
    const aiv_pipe_progress progress = {core->clocks[pipe].finished[pipe], core->released[pipe]};
    aiv_need_memory(core, aiv_history_add(history, use, core->serial, where, bytes, progress));
}

AIV_ALWAYS_INLINE void check_ub(aiv_core *core, int32_t buffer, aiv_use use,
                                const aiv_footprint *bytes) {
    const place at = {core->buffers[buffer].name, core->buffers[buffer].address};
    aiv_history *history = &core->histories[buffer];
    check(core, history, at, use, bytes);
    if (core->retired.uses != 0) {
        check(core, &core->retired, at, use, bytes);
    }
    if (use == AIV_S_READ || (use == AIV_S_WRITE && core->auto_sync)) {
        return;
    }
    const bool is_ordered = aiv_pipe_of(use) == AIV_PIPE_V && orders_vector_calls(core);
    if (use == AIV_V_READ && !is_ordered) {
        /* A call that works in place goes on to write these bytes, and must find earlier reads. */
        aiv_need_memory(core,
                        aiv_history_add_beside(history, use, core->serial, core->where, bytes,
                                               core->clocks[AIV_PIPE_V].finished[AIV_PIPE_V]));
    } else if (!is_ordered || bytes->layout != AIV_DENSE ||
               !aiv_history_renew(history, use, core->serial, core->where, bytes->hull,
                                  core->released[AIV_PIPE_V])) {
        remember(core, history, use, core->where, bytes);
    }
}

/* The two commonest uses get a copy each, in which most of the above folds away. */
AIV_ALWAYS_INLINE void check_ub_by_use(aiv_core *core, int32_t buffer, aiv_use use,
                                       const aiv_footprint *bytes) {
    if (use == AIV_V_READ) {
        check_ub(core, buffer, AIV_V_READ, bytes);
    } else if (use == AIV_V_WRITE) {
        check_ub(core, buffer, AIV_V_WRITE, bytes);
    } else {
        check_ub(core, buffer, use, bytes);
    }
}

void aiv_check_ub_access(aiv_core *core, int32_t buffer, aiv_use use, const aiv_footprint *bytes) {
    check_ub_by_use(core, buffer, use, bytes);
}

void aiv_check_ub_span(aiv_core *core, int32_t buffer, aiv_use use, int64_t begin, int64_t end) {
    aiv_footprint bytes;
    bytes.hull = (aiv_span){begin, end};
    bytes.layout = AIV_DENSE;
    check_ub_by_use(core, buffer, use, &bytes);
}

static aiv_history *gm_history(aiv_core *core, int32_t gm) {
    aiv_history **history = &core->block->gm_histories[gm];
    if (*history == NULL) {
        *history = calloc(1, sizeof **history);
        aiv_need_memory(core, *history != NULL);
    }
    return *history;
}

void aiv_log_gm_use(aiv_core *core, int32_t gm, aiv_use use, aiv_where where,
                    const aiv_footprint *bytes) {
    remember(core, gm_history(core, gm), use, where, bytes);
}

void aiv_check_gm_access(aiv_core *core, const aiv_gm *gm, aiv_use use,
                         const aiv_footprint *bytes) {
    check(core, gm_history(core, gm->index), (place){gm->name, 0}, use, bytes);
    aiv_log_gm_use(core, gm->index, use, core->where, bytes);
    aiv_cache_observe(core, gm, use, bytes);
}
