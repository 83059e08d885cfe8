/* Races between cores, SyncAll, and the scalar unit's cache. The cases launch four cores. */
#include "harness.h"

static const int64_t SHARE = 32;

static int64_t my_start(const aiv_core *core) {
    return aiv_get_block_idx(core) * SHARE;
}

/* Writes this core's share of y. */
static void finish(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    STORE(aiv_global_at(k->y, my_start(core)), aiv_local_at(a, my_start(core)), SHARE);
}

static void flush(aiv_core *core, aiv_global tensor) {
    aiv_data_cache_clean_and_invalid(core, tensor, AIV_SINGLE_CACHE_LINE);
}

/* Each core's copy runs on into the next core's share.
 * Reports: error core_race in 'y' 128..160, fix "its own bytes". */
static void shares_that_overlap(aiv_core *core, const context *k) {
    const int64_t at = my_start(core);
    const int64_t count = aiv_lesser(k->fixed ? SHARE : SHARE + 8, N - at);
    const aiv_local a = doubled(core, k);
    STORE(aiv_global_at(k->y, at), aiv_local_at(a, at), count); /* FAULT OTHER */
}

/* Each core reads what the one below it writes, and a barrier orders only one core's pipes.
 * Reports: error core_race in 'workspace' 0..128, fix "aiv_sync_all". */
static void exchange_without_sync_all(aiv_core *core, const context *k) {
    const int64_t mine = my_start(core);
    const int64_t below = aiv_greater(mine - SHARE, 0);
    const aiv_local a = doubled(core, k);
    const aiv_local b = FLOATS("b", SHARE);
    STORE(aiv_global_at(k->workspace, mine), aiv_local_at(a, mine), SHARE); /* OTHER */
    if (k->fixed) {
        aiv_sync_all(core);
    } else {
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
    }
    LOAD(b, aiv_global_at(k->workspace, below), SHARE); /* FAULT */
    if (mine > 0) {
        STORE(aiv_global_at(k->y, below), b, SHARE);
    } else {
        COPY(aiv_global_at(k->y, N - SHARE), aiv_local_at(a, N - SHARE), SHARE);
    }
}

/* Atomic copies may meet each other, but not the write that clears their target.
 * Reports: error core_race in 'y' 0..512, fix "aiv_sync_all". */
static void clearing_without_sync_all(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    if (aiv_get_block_idx(core) == 0) {
        aiv_init_output(core, k->y, N, 0); /* OTHER */
        aiv_pipe_barrier(core, AIV_PIPE_MTE3);
    }
    if (k->fixed) {
        aiv_sync_all(core);
    }
    aiv_muls(core, a, a, 0.25, N);
    aiv_set_atomic_add(core, AIV_FLOAT32);
    STORE(k->y, a, N); /* FAULT */
    aiv_set_atomic_none(core);
}

/* A core with no more work returns, and the others wait for it forever.
 * Reports: error sync_all_mismatch, fix "even one without work". */
static void early_return(aiv_core *core, const context *k) {
    finish(core, k);
    aiv_sync_all(core); /* OTHER */
    if (!k->fixed && aiv_get_block_idx(core) == 3) {
        return;
    }
    aiv_sync_all(core); /* FAULT */
}

/* Whole 64-byte lines are written back, so each core undoes the others' elements.
 * Reports: error scalar_cache in 'workspace' 4..8, fix "whole 64-byte lines". */
static void shared_cache_line(aiv_core *core, const context *k) {
    const int64_t index = aiv_get_block_idx(core) * (k->fixed ? 16 : 1);
    aiv_set_value(core, k->workspace, index, 1); /* FAULT OTHER */
    finish(core, k);
}

/* SyncAll does not flush the scalar cache.
 * Reports: error scalar_cache in 'workspace' 0..4, fix "aiv_data_cache_clean_and_invalid". */
static void unflushed_for_another_core(aiv_core *core, const context *k) {
    if (aiv_get_block_idx(core) == 0) {
        aiv_set_value(core, k->workspace, 0, 1); /* OTHER */
    }
    if (k->fixed) {
        flush(core, k->workspace);
    }
    aiv_sync_all(core);
    (void)aiv_get_value(core, k->workspace, 0); /* FAULT */
    finish(core, k);
}

/* DMA does not see the cache either.
 * Reports: error scalar_cache in 'workspace' 0..64, fix "aiv_data_cache_clean_and_invalid". */
static void unflushed_for_a_copy(aiv_core *core, const context *k) {
    const aiv_global mine = aiv_global_at(k->workspace, my_start(core));
    aiv_set_value(core, mine, 0, 1); /* OTHER */
    if (k->fixed) {
        flush(core, mine);
    }
    COPY(FLOATS("b", 8), mine, 1); /* FAULT */
    finish(core, k);
}

/* The second read finds the line that the first one loaded.
 * Reports: error scalar_cache in 'workspace' 0..64, fix "aiv_data_cache_clean_and_invalid". */
static void stale_after_a_copy(aiv_core *core, const context *k) {
    const aiv_global mine = aiv_global_at(k->workspace, my_start(core));
    for (int pass = 0; pass < 2; pass++) {
        aiv_init_output(core, mine, 8, pass); /* OTHER */
        aiv_set_wait_flag(core, AIV_MTE3_S);
        if (k->fixed) {
            flush(core, mine);
        }
        (void)aiv_get_value(core, mine, 0); /* FAULT */
    }
    finish(core, k);
}

/* The same, when another core wrote.
 * Reports: error scalar_cache in 'workspace' 0..64, fix "aiv_data_cache_clean_and_invalid". */
static void stale_after_sync_all(aiv_core *core, const context *k) {
    for (int pass = 0; pass < 2; pass++) {
        if (aiv_get_block_idx(core) == 0) {
            aiv_init_output(core, k->workspace, 8, pass); /* OTHER */
        }
        aiv_sync_all(core);
        if (k->fixed) {
            aiv_data_cache_clean_and_invalid(core, k->workspace, AIV_ENTIRE_DATA_CACHE);
        }
        if (aiv_get_block_idx(core) > 0) {
            (void)aiv_get_value(core, k->workspace, 0); /* FAULT */
        }
        aiv_sync_all(core);
    }
    finish(core, k);
}

/* Core 1 loads the line, for its other element, while core 0 may not have flushed yet.
 * Reports: error scalar_cache in 'workspace' 0..64, fix "aiv_data_cache_clean_and_invalid". */
static void stale_after_a_late_flush(aiv_core *core, const context *k) {
    const int64_t me = aiv_get_block_idx(core);
    for (int64_t i = 0; me == 0 && i < 2; i++) {
        flush(core, k->workspace);
        aiv_set_value(core, k->workspace, i, 1); /* OTHER */
    }
    if (k->fixed) {
        flush(core, k->workspace);
    }
    for (int64_t i = 0; i < 2; i++) {
        aiv_sync_all(core);
        if (me == 0) {
            flush(core, k->workspace);
        } else if (me == 1) {
            (void)aiv_get_value(core, k->workspace, i); /* FAULT */
        }
    }
    finish(core, k);
}

/* SetValue may load the line before the copy to its other half lands, and write the old half back.
 * Reports: error scalar_cache in 'workspace' 0..64, fix "AIV_MTE3_S". */
static void line_loaded_under_a_copy(aiv_core *core, const context *k) {
    const aiv_global mine = aiv_global_at(k->workspace, my_start(core));
    aiv_init_output(core, mine, 8, 0); /* OTHER */
    if (k->fixed) {
        aiv_set_wait_flag(core, AIV_MTE3_S);
    }
    aiv_set_value(core, mine, 8, 1); /* FAULT */
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    finish(core, k);
}

#define EXAMPLES(X)               \
    X(shares_that_overlap)        \
    X(exchange_without_sync_all)  \
    X(clearing_without_sync_all)  \
    X(early_return)               \
    X(shared_cache_line)          \
    X(unflushed_for_another_core) \
    X(unflushed_for_a_copy)       \
    X(stale_after_a_copy)         \
    X(stale_after_sync_all)       \
    X(stale_after_a_late_flush)   \
    X(line_loaded_under_a_copy)

EXPORT_EXAMPLES(EXAMPLES)
