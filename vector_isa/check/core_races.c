/* Races in GM between the cores of a round. */
#include "vector_isa/check/checker.h"

#include "vector_isa/check/state.h"
#include "vector_isa/core/polling.h"
#include "vector_isa/support/bitmap.h"

#include <stdlib.h>

enum {
    READS = AIV_USE_BIT(AIV_S_READ) | AIV_USE_BIT(AIV_V_READ) | AIV_USE_BIT(AIV_MTE2_READ),
    PLAIN_WRITES =
        AIV_USE_BIT(AIV_S_WRITE) | AIV_USE_BIT(AIV_V_WRITE) | AIV_USE_BIT(AIV_MTE3_WRITE),
    WRITES = PLAIN_WRITES | AIV_USE_BIT(AIV_ATOMIC_WRITE) | AIV_USE_BIT(AIV_SCALAR_ATOMIC_WRITE) |
             AIV_USE_BIT(AIV_V_ATOMIC_WRITE),
    CACHED = AIV_USE_BIT(AIV_UNFLUSHED) | AIV_USE_BIT(AIV_WRITE_BACK)
};

static uint32_t rivals_of(aiv_use use) {
    switch (use) {
    case AIV_S_READ:
    case AIV_V_READ:
    case AIV_MTE2_READ:
        return WRITES | AIV_USE_BIT(AIV_UNFLUSHED);
    case AIV_ATOMIC_WRITE:
    case AIV_SCALAR_ATOMIC_WRITE:
    case AIV_V_ATOMIC_WRITE:
        return READS | PLAIN_WRITES | CACHED;
    case AIV_UNFLUSHED:
        return READS | WRITES;
    case AIV_WRITE_BACK:
        return WRITES;
    default:
        return READS | WRITES | CACHED;
    }
}

typedef struct reported_race {
    aiv_where where;
    uint32_t rivals; /* the uses that it is not compared with again */
} reported_race;

/* The search of one buffer: for each use, a bit per byte that the cores so far have used so. */
typedef struct search {
    aiv_sim *sim;
    const aiv_gm *gm;
    uint64_t *used[AIV_USE_COUNT];
    AIV_ARRAY(reported_race)
    reported; /* a line is looked into once, since finding its rival is slow */
} search;

static const aiv_history *history_of(const aiv_sim *sim, int64_t core, const aiv_gm *gm) {
    static const aiv_history none;
    const aiv_history *history = aiv_gm_history_of(sim->blocks[core], gm);
    return history == NULL ? &none : history;
}

static aiv_span hull_of(const aiv_history *history) {
    aiv_span hull = {INT64_MAX, 0};
    for (uint32_t uses = history->uses; uses != 0; uses &= uses - 1) {
        const aiv_log *log = &history->logs[__builtin_ctz(uses)];
        for (size_t i = 0; i < log->accesses.count; i++) {
            hull = aiv_span_union(hull, log->accesses.items[i].bytes.hull);
        }
    }
    return hull;
}

/* The usual case, which needs no bitmaps: nothing is written, or each core stays above the last. */
static bool is_plainly_safe(const aiv_sim *sim, const aiv_gm *gm) {
    uint32_t uses = 0;
    bool ascends = true;
    int64_t reached = 0;
    for (int64_t core = 0; core < sim->launch->cores; core++) {
        const aiv_history *history = history_of(sim, core, gm);
        const aiv_span hull = hull_of(history);
        uses |= history->uses;
        ascends = ascends && hull.begin >= reached;
        reached = max64(reached, hull.end);
    }
    return ascends || (uses & ~(uint32_t)READS) == 0;
}

static const char *verb_of(aiv_use use) {
    switch (use) {
    case AIV_ATOMIC_WRITE:
    case AIV_SCALAR_ATOMIC_WRITE:
    case AIV_V_ATOMIC_WRITE:
        return "updates atomically";
    case AIV_UNFLUSHED:
        return "still holds in its scalar cache";
    case AIV_WRITE_BACK:
        return "writes back a 64-byte scalar cache line over";
    default:
        return aiv_is_write(use) ? "writes" : "reads";
    }
}

/* The advice for a race that SIMT kernels have on purpose, or NULL. */
static const char *excuse_for(aiv_use use, aiv_where where, aiv_use rival, aiv_where rival_at) {
    const uint32_t uses = AIV_USE_BIT(use) | AIV_USE_BIT(rival);
    if (uses == AIV_USE_BIT(AIV_V_WRITE) && aiv_where_compare(where, rival_at) == 0) {
        return "if the values are equal, or any of them will do, leave it; if not, give each core "
               "its own bytes, or use an atomic";
    }
    return uses == (AIV_USE_BIT(AIV_V_READ) | AIV_USE_BIT(AIV_V_ATOMIC_WRITE))
               ? "if the load needs the final value, put aiv_sync_all between the two"
               : NULL;
}

/* Returns whether it is only a warning. */
static bool report(search *state, int64_t core, aiv_use use, const aiv_access *access,
                   aiv_use rival) {
    for (int64_t lower = 0; lower < core; lower++) {
        aiv_span shared;
        const aiv_log *log = &history_of(state->sim, lower, state->gm)->logs[rival];
        const aiv_access *other = aiv_log_find(log, -1, INT64_MAX, &access->bytes, &shared);
        if (other != NULL) {
            const bool is_cached = ((AIV_USE_BIT(use) | AIV_USE_BIT(rival)) & CACHED) != 0;
            const bool shares_a_line = use == AIV_WRITE_BACK || rival == AIV_WRITE_BACK;
            const char *excuse = excuse_for(use, access->where, rival, other->where);
            const aiv_note note = {.kind = is_cached ? AIV_SCALAR_CACHE : AIV_CORE_RACE,
                                   .is_warning = excuse != NULL,
                                   .at = access->where,
                                   .other = other->where,
                                   .buffer = state->gm->name,
                                   .bytes = shared,
                                   .fix = shares_a_line ? "give each core whole 64-byte lines, or "
                                                          "write through UB with aiv_data_copy_pad"
                                                        : excuse};
            aiv_sim_report(state->sim, note, core,
                           "core %" PRId64 " %s bytes of '%s' that core %" PRId64
                           " %s (%s), and nothing orders the two",
                           core, verb_of(use), state->gm->name, lower, verb_of(rival),
                           aiv_where_brief(other->where));
            return note.is_warning;
        }
    }
    return false;
}

static bool hits(const uint64_t *used, const aiv_footprint *bytes) {
    for (aiv_run_cursor cursor = {0}; used != NULL && aiv_next_run(bytes, &cursor);) {
        if (aiv_bitmap_find(used, cursor.run.begin, cursor.run.end, true) < cursor.run.end) {
            return true;
        }
    }
    return false;
}

static bool check_access(search *state, int64_t core, aiv_use use, const aiv_access *access) {
    uint32_t rivals = rivals_of(use);
    for (size_t i = 0; i < state->reported.count; i++) {
        if (state->reported.items[i].where == access->where) {
            rivals &= ~state->reported.items[i].rivals;
        }
    }
    for (; rivals != 0; rivals &= rivals - 1) {
        const aiv_use rival = (aiv_use)__builtin_ctz(rivals);
        if (hits(state->used[rival], &access->bytes)) {
            const bool is_warning = report(state, core, use, access, rival);
            reported_race *race = AIV_APPEND(&state->reported);
            if (race == NULL) {
                return false;
            }
            *race = (reported_race){access->where, is_warning ? AIV_USE_BIT(rival) : UINT32_MAX};
            rivals &= ~race->rivals | AIV_USE_BIT(rival);
        }
    }
    return true;
}

static bool mark_access(search *state, int64_t core, aiv_use use, const aiv_access *access) {
    (void)core;
    if (state->used[use] == NULL) {
        state->used[use] = calloc(aiv_bitmap_words(state->gm->bytes), sizeof(uint64_t));
    }
    for (aiv_run_cursor cursor = {0};
         state->used[use] != NULL && aiv_next_run(&access->bytes, &cursor);) {
        aiv_bitmap_fill(state->used[use], cursor.run.begin, cursor.run.end, true);
    }
    return state->used[use] != NULL;
}

static bool outdate_caches(search *state, int64_t core, aiv_use use, const aiv_access *access) {
    const bool may_reach_gm = (AIV_USE_BIT(use) & (WRITES | AIV_USE_BIT(AIV_UNFLUSHED))) != 0;
    for (int64_t other = 0; may_reach_gm && other < state->sim->launch->cores; other++) {
        const aiv_block *block = state->sim->blocks[other];
        if (other != core && aiv_block_waits(block)) {
            aiv_cache_outdate(&block->core->check->cache, state->gm, access);
        }
    }
    return true;
}

/* Visitors return false when out of memory. */
typedef bool visitor(search *state, int64_t core, aiv_use use, const aiv_access *access);

static bool visit_accesses(search *state, int64_t core, visitor *visit) {
    const aiv_history *history = history_of(state->sim, core, state->gm);
    for (uint32_t uses = history->uses; uses != 0; uses &= uses - 1) {
        const aiv_use use = (aiv_use)__builtin_ctz(uses);
        for (size_t i = 0; i < history->logs[use].accesses.count; i++) {
            const aiv_access *access = &history->logs[use].accesses.items[i];
            /* A poll races with the writes that it waits for, on purpose. */
            const bool is_poll =
                !aiv_is_write(use) && aiv_is_poll(state->sim, access->where, state->gm);
            if (!is_poll && !visit(state, core, use, access)) {
                return false;
            }
        }
    }
    return true;
}

static bool any_cache_is_in_use(const aiv_sim *sim) {
    for (int64_t core = 0; core < sim->launch->cores; core++) {
        if (aiv_block_waits(sim->blocks[core]) && sim->blocks[core]->core->check->cache.is_in_use) {
            return true;
        }
    }
    return false;
}

static void check_buffer(aiv_sim *sim, const aiv_gm *gm) {
    search state = {.sim = sim, .gm = gm};
    const bool may_race = !is_plainly_safe(sim, gm);
    const bool may_outdate = any_cache_is_in_use(sim);
    for (int64_t core = 0; core < sim->launch->cores; core++) {
        if (may_race && !(visit_accesses(&state, core, check_access) &&
                          visit_accesses(&state, core, mark_access))) {
            (void)aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory while checking '%s' for races",
                               gm->name);
            break;
        }
        if (may_outdate) {
            (void)visit_accesses(&state, core, outdate_caches);
        }
    }
    for (int use = 0; use < AIV_USE_COUNT; use++) {
        free(state.used[use]);
    }
    free(state.reported.items);
}

void aiv_check_core_races(aiv_sim *sim) {
    for (int32_t index = 0; index < sim->gm_count; index++) {
        const aiv_gm *gm = sim->gm[index];
        if (gm->role == AIV_GM_CONSTANT) {
            continue;
        }
        check_buffer(sim, gm);
        for (int64_t core = 0; core < sim->launch->cores; core++) {
            aiv_history *history = aiv_gm_history_of(sim->blocks[core], gm);
            if (history != NULL) {
                aiv_history_clear(history);
            }
        }
    }
}
