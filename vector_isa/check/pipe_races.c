#include "vector_isa/check/pipe_races.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WRITES = AIV_USE_BIT(AIV_S_WRITE) | AIV_USE_BIT(AIV_V_WRITE) | AIV_USE_BIT(AIV_MTE2_WRITE) |
             AIV_USE_BIT(AIV_MTE3_WRITE) | AIV_USE_BIT(AIV_ATOMIC_WRITE) |
             AIV_USE_BIT(AIV_SCALAR_ATOMIC_WRITE) | AIV_USE_BIT(AIV_V_ATOMIC_WRITE),
    /* A scalar read is over before the next instruction issues. */
    READS = AIV_USE_BIT(AIV_V_READ) | AIV_USE_BIT(AIV_MTE2_READ) | AIV_USE_BIT(AIV_MTE3_READ),
    ON_V = AIV_USE_BIT(AIV_V_READ) | AIV_USE_BIT(AIV_V_WRITE) | AIV_USE_BIT(AIV_V_ATOMIC_WRITE),
    UNORDERED_ATOMICS = AIV_USE_BIT(AIV_ATOMIC_WRITE) | AIV_USE_BIT(AIV_V_ATOMIC_WRITE)
};

/* The earlier uses that only a flag or barrier can order before `use`. */
static inline uint32_t rivals_of(const aiv_core *core, aiv_use use) {
    uint32_t rivals = aiv_is_write(use) ? WRITES | READS : WRITES;
    const aiv_pipe pipe = aiv_pipe_of(use);
    if (pipe == AIV_PIPE_S || core->auto_sync) {
        rivals &= ~AIV_USE_BIT(AIV_S_WRITE);
    }
    if (pipe == AIV_PIPE_S) {
        rivals &= ~AIV_USE_BIT(AIV_SCALAR_ATOMIC_WRITE);
    }
    if (pipe == AIV_PIPE_V && core->check->orders_vector_calls) {
        rivals &= ~(uint32_t)ON_V;
    }
    return (AIV_USE_BIT(use) & UNORDERED_ATOMICS) != 0 ? rivals & ~(uint32_t)UNORDERED_ATOMICS
                                                       : rivals;
}

static const char *verb_of(aiv_use use) {
    return aiv_is_write(use) ? "writes" : "reads";
}

static void write_fix(const aiv_core *core, const char *pipe, const char *rival_pipe,
                      aiv_where rival_at, char fix[AIV_TEXT_BYTES]) {
    const bool is_c = aiv_language_of(core->sim) == AIV_C;
    if (pipe == rival_pipe) {
        (void)snprintf(fix, AIV_TEXT_BYTES,
                       is_c ? "insert aiv_pipe_barrier(core, AIV_PIPE_%s) between the two"
                            : "insert PipeBarrier<PIPE_%s>() between the two",
                       pipe);
    } else {
        (void)snprintf(fix, AIV_TEXT_BYTES,
                       is_c ? "set flag AIV_%s_%s after %s, and wait for it before %s"
                            : "call SetFlag<HardEvent::%s_%s> after %s, and WaitFlag before %s",
                       rival_pipe, pipe, aiv_where_brief(rival_at), aiv_where_brief(core->where));
    }
}

/* The wait that a finding asks for also covers that pipe's later accesses, so they add nothing. */
static bool is_new(aiv_core *core, aiv_known_race race) {
    aiv_core_check *check = core->check;
    for (size_t i = 0; i < check->races.count; i++) {
        const aiv_known_race *known = &check->races.items[i];
        if (known->earlier == race.earlier && known->pipe == race.pipe &&
            known->buffer == race.buffer) {
            return false;
        }
    }
    aiv_known_race *added = AIV_APPEND(&check->races);
    aiv_need_memory(core, added != NULL);
    *added = race;
    return true;
}

void aiv_report_pipe_race(aiv_core *core, const aiv_operand *operand, aiv_use use, aiv_use rival,
                          aiv_where rival_at, aiv_span shared) {
    if (!is_new(core, (aiv_known_race){rival_at, aiv_pipe_of(use), aiv_tag_of(operand->view)})) {
        return;
    }
    const char *pipe = aiv_pipe_name(aiv_pipe_of(use));
    const char *rival_pipe = aiv_pipe_name(aiv_pipe_of(rival));
    char fix[AIV_TEXT_BYTES];
    write_fix(core, pipe, rival_pipe, rival_at, fix);
    aiv_note note =
        operand->gm != NULL
            ? (aiv_note){.kind = AIV_PIPE_RACE, .buffer = operand->gm->name, .bytes = shared}
            : aiv_ub_note(core, AIV_PIPE_RACE, operand->view, shared);
    note.other = rival_at;
    note.fix = fix;
    note.fix_is_worded = true;
    aiv_report(
        core, note,
        "%s on pipe %s %s '%s', but nothing makes it wait for %s, where pipe %s %s the same bytes",
        core->instruction, pipe, verb_of(use), note.buffer, aiv_where_brief(rival_at), rival_pipe,
        verb_of(rival));
}

/* Whether `use` also races with a later access, on a pipe that has waited for `earlier`. The flag
 * that fixes that race fixes this one, so one finding says it all. */
static bool follows_from_another(const aiv_core *core, const aiv_history *history, aiv_use use,
                                 const aiv_footprint *bytes, aiv_pipe pipe, int64_t earlier) {
    for (uint32_t rivals = history->uses & rivals_of(core, use); rivals != 0;
         rivals &= rivals - 1) {
        const aiv_use rival = (aiv_use)__builtin_ctz(rivals);
        const aiv_pipe between = aiv_pipe_of(rival);
        const int64_t after =
            max64(earlier, core->check->clocks[aiv_pipe_of(use)].finished[between]);
        aiv_span shared;
        if (core->check->clocks[between].finished[pipe] >= earlier &&
            aiv_log_find(&history->logs[rival], after, core->serial, bytes, &shared) != NULL) {
            return true;
        }
    }
    return false;
}

__attribute__((noinline)) static void search(aiv_core *core, aiv_history *history,
                                             const aiv_operand *operand, aiv_use use,
                                             aiv_use rival) {
    const aiv_footprint *bytes = &operand->bytes;
    const aiv_pipe pipe = aiv_pipe_of(use);
    aiv_span shared;
    const aiv_access *earlier = aiv_log_search(
        &history->logs[rival], core->check->clocks[pipe].finished[aiv_pipe_of(rival)], core->serial,
        bytes, &shared);
    if (earlier == NULL) {
        return;
    }
    if (pipe == AIV_PIPE_S && core->auto_sync) {
        /* The compiler puts a flag here, and later instructions gain from it too. */
        aiv_follow_sync(core, (aiv_sync){AIV_ORDER, aiv_pipe_of(rival), AIV_PIPE_S, 0});
    } else if (!follows_from_another(core, history, use, bytes, aiv_pipe_of(rival),
                                     earlier->serial)) {
        aiv_report_pipe_race(core, operand, use, rival, earlier->where, shared);
    }
}

AIV_ALWAYS_INLINE void check(aiv_core *core, aiv_history *history, const aiv_operand *operand,
                             aiv_use use) {
    const aiv_clock *clock = &core->check->clocks[aiv_pipe_of(use)];
    for (uint32_t rivals = history->uses & rivals_of(core, use); rivals != 0;
         rivals &= rivals - 1) {
        const aiv_use rival = (aiv_use)__builtin_ctz(rivals);
        const aiv_log *log = &history->logs[rival];
        if (log->accesses.items[log->accesses.count - 1].serial >
            clock->finished[aiv_pipe_of(rival)]) {
            search(core, history, operand, use, rival);
        }
    }
}

static inline void remember(aiv_core *core, aiv_history *history, aiv_use use, aiv_where where,
                            const aiv_footprint *bytes) {
    const aiv_pipe pipe = aiv_pipe_of(use);
    const aiv_pipe_progress progress = {core->check->clocks[pipe].finished[pipe],
                                        core->check->released[pipe]};
    aiv_need_memory(core, aiv_history_add(history, use, core->serial, where, bytes, progress));
}

AIV_ALWAYS_INLINE void check_region(aiv_core *core, aiv_history *history,
                                    const aiv_operand *operand, aiv_use use) {
    const aiv_footprint *bytes = &operand->bytes;
    check(core, history, operand, use);
    if (use == AIV_S_READ || (use == AIV_S_WRITE && core->auto_sync)) {
        return;
    }
    const bool is_ordered = aiv_pipe_of(use) == AIV_PIPE_V && core->check->orders_vector_calls;
    if (use == AIV_V_READ && !is_ordered) {
        /* A call that works in place goes on to write these bytes, and must find earlier reads. */
        aiv_need_memory(
            core, aiv_history_add_beside(history, use, core->serial, core->where, bytes,
                                         core->check->clocks[AIV_PIPE_V].finished[AIV_PIPE_V]));
    } else if (!is_ordered || bytes->layout != AIV_DENSE ||
               !aiv_history_renew(history, use, core->serial, core->where, bytes->hull,
                                  core->check->released[AIV_PIPE_V])) {
        remember(core, history, use, core->where, bytes);
    }
}

__attribute__((noinline)) static void check_regions(aiv_core *core, const aiv_operand *operand,
                                                    aiv_use use, size_t *last) {
    aiv_regions *regions = &core->check->regions;
    const aiv_span hull = operand->bytes.hull;
    for (size_t i = aiv_region_at(regions, hull.begin);
         i < regions->count && regions->all.items[i].span.begin < hull.end; i++) {
        check_region(core, &regions->all.items[i].history, operand, use);
        *last = i;
    }
}

AIV_ALWAYS_INLINE void check_ub(aiv_core *core, const aiv_operand *operand, aiv_use use) {
    aiv_regions *regions = &core->check->regions;
    size_t *last = &core->check->buffers[aiv_index_of(operand->view) % AIV_MAX_BUFFERS].region;
    aiv_region *region = *last < regions->count ? &regions->all.items[*last] : NULL;
    if (region != NULL && region->span.begin <= operand->bytes.hull.begin &&
        operand->bytes.hull.end <= region->span.end) {
        check_region(core, &region->history, operand, use);
    } else {
        check_regions(core, operand, use, last);
    }
}

const aiv_access *aiv_find_unfinished_write(aiv_core *core, aiv_span bytes, aiv_use *use,
                                            aiv_span *shared) {
    aiv_regions *regions = &core->check->regions;
    const aiv_footprint read = aiv_dense(bytes.begin, bytes.end - bytes.begin);
    for (size_t i = aiv_region_at(regions, bytes.begin);
         i < regions->count && regions->all.items[i].span.begin < bytes.end; i++) {
        aiv_history *history = &regions->all.items[i].history;
        for (uint32_t rivals = history->uses & rivals_of(core, AIV_V_READ); rivals != 0;
             rivals &= rivals - 1) {
            *use = (aiv_use)__builtin_ctz(rivals);
            aiv_log *log = &history->logs[*use];
            const int64_t finished = core->check->clocks[AIV_PIPE_V].finished[aiv_pipe_of(*use)];
            const aiv_access *write =
                log->accesses.items[log->accesses.count - 1].serial > finished
                    ? aiv_log_search(log, finished, core->serial, &read, shared)
                    : NULL;
            if (write != NULL) {
                return write;
            }
        }
    }
    return NULL;
}

void aiv_remember_vector_read(aiv_core *core, aiv_span bytes, aiv_where where) {
    aiv_regions *regions = &core->check->regions;
    const aiv_footprint read = aiv_dense(bytes.begin, bytes.end - bytes.begin);
    for (size_t i = aiv_region_at(regions, bytes.begin);
         i < regions->count && regions->all.items[i].span.begin < bytes.end; i++) {
        remember(core, &regions->all.items[i].history, AIV_V_READ, where, &read);
    }
}

static aiv_history *gm_history(aiv_core *core, const aiv_gm *gm) {
    aiv_block *block = core->block;
    block->check = block->check != NULL ? block->check : calloc(1, sizeof *block->check);
    aiv_need_memory(core, block->check != NULL);
    while (block->check->histories.count <= (size_t)gm->index) {
        aiv_history *history = AIV_APPEND(&block->check->histories);
        aiv_need_memory(core, history != NULL);
        *history = (aiv_history){0};
    }
    return &block->check->histories.items[gm->index];
}

void aiv_log_gm_use(aiv_core *core, const aiv_gm *gm, aiv_use use, aiv_where where,
                    const aiv_footprint *bytes) {
    remember(core, gm_history(core, gm), use, where, bytes);
}

void aiv_check_access(aiv_core *core, const aiv_operand *operand, aiv_use use) {
    const aiv_gm *gm = operand->gm;
    if (gm == NULL) {
        check_ub(core, operand, use);
    } else if (gm->role != AIV_GM_CONSTANT) {
        check(core, gm_history(core, gm), operand, use);
        aiv_log_gm_use(core, gm, use, core->where, &operand->bytes);
        aiv_cache_observe(core, gm, use, &operand->bytes);
    }
}

static void check_uncached(aiv_core *core, const aiv_operand *operand, aiv_use use) {
    const aiv_gm *gm = operand->gm;
    if (gm->role != AIV_GM_CONSTANT) {
        check(core, gm_history(core, gm), operand, use);
        aiv_log_gm_use(core, gm, use, core->where, &operand->bytes);
        aiv_cache_observe_bypass(core, gm, use, &operand->bytes);
    }
}

void aiv_check_accesses(aiv_core *core, const aiv_effect *effect) {
    if (AIV_UNLIKELY((effect->traits & AIV_UNCACHED) != 0)) {
        const bool writes = effect->results > 0;
        check_uncached(core, writes ? effect->dst : effect->src, writes ? AIV_S_WRITE : AIV_S_READ);
        return;
    }
    const aiv_use read = (aiv_use)(2 * effect->pipe);
    const aiv_use atomic = effect->pipe == AIV_PIPE_S ? AIV_SCALAR_ATOMIC_WRITE : AIV_ATOMIC_WRITE;
    const aiv_use write = (effect->traits & AIV_ATOMIC) != 0 ? atomic : (aiv_use)(read + 1);
    /* The two commonest uses get a copy each, in which most of the above folds away. */
    const bool is_vector = effect->pipe == AIV_PIPE_V;
    for (int32_t i = 0; (effect->traits & AIV_ALREADY_READ) == 0 && i < effect->sources; i++) {
        if (is_vector) {
            check_ub(core, &effect->src[i], AIV_V_READ);
        } else {
            aiv_check_access(core, &effect->src[i], read);
        }
    }
    if (effect->choices != NULL) {
        aiv_check_access(core, effect->choices, read);
    }
    if (effect->tmp != NULL) {
        aiv_check_access(core, effect->tmp, write);
    }
    for (int32_t i = 0; i < effect->results; i++) {
        if (is_vector) {
            check_ub(core, &effect->dst[i], AIV_V_WRITE);
        } else {
            aiv_check_access(core, &effect->dst[i], write);
        }
    }
}
