/* Host arithmetic for plans: how work is split over cores and into chunks that fit UB. */
#ifndef AIVSIM_TILING_H
#define AIVSIM_TILING_H

#include "aivsim/api.h"

#include <stdbool.h>
#include <stdint.h>

enum { AIV_BLOCK_BYTES = 32, AIV_REPEAT_BYTES = 256, AIV_MAX_UB_SLOTS = 64 };

/* What a plan may use. */
typedef struct aiv_limits {
    int64_t cores;
    int64_t ub_bytes;
    int64_t ub_bytes_with_select; /* less on the 910B, whose Select keeps scratch in UB */
    const char *variant;          /* forced by the case, or NULL */
} aiv_limits;

/* One line of a UB map: `count` buffers of `bytes` each. */
typedef struct aiv_ub_slot {
    const char *name;
    int32_t phase; /* a later launch, or what follows aiv_pipe_reset, has UB to itself */
    int32_t count;
    int64_t bytes;
} aiv_ub_slot;

/* The first member of every operator's plan. */
typedef struct aiv_plan {
    const char *variant;
    int64_t cores; /* 0: there is nothing to do */
    int64_t workspace_bytes;
    int32_t phase; /* that aiv_plan_reserve is adding to */
    int32_t slot_count;
    aiv_ub_slot slots[AIV_MAX_UB_SLOTS];
} aiv_plan;

/* Adds to the UB map, and returns the size of one buffer, rounded up to a block. */
AIV_API int64_t aiv_plan_reserve(aiv_plan *plan, const char *name, int32_t count, int64_t bytes);
/* The UB that the hungriest phase takes. */
AIV_API int64_t aiv_plan_ub_bytes(const aiv_plan *plan);

static inline int64_t aiv_ceil_div(int64_t value, int64_t divisor) {
    return value / divisor + (value % divisor > 0 ? 1 : 0);
}

static inline int64_t aiv_align_up(int64_t value, int64_t multiple) {
    return aiv_ceil_div(value, multiple) * multiple;
}

static inline int64_t aiv_align_down(int64_t value, int64_t multiple) {
    return value - value % multiple;
}

static inline int64_t aiv_lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t aiv_greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* `total` items, `per_core` to each core but the last, which each core takes `chunk` at a time. */
typedef struct aiv_split {
    int64_t total;
    int64_t cores;
    int64_t per_core;
    int64_t chunk;
    /* These follow from the above. */
    int64_t chunks, tail;                      /* of a full core; the tail is its last chunk */
    int64_t last_core, last_chunks, last_tail; /* the same for the last core */
} aiv_split;

typedef struct aiv_range {
    int64_t begin, end;
} aiv_range;

/* The most items, in multiples of `align`, that fit `ub_bytes` when each takes `bytes_per_item`
 * over all its buffers. 0 if none fit. */
AIV_API int64_t aiv_chunk_that_fits(int64_t ub_bytes, int64_t bytes_per_item, int64_t align);

/* Splits as evenly as `align` allows: per_core and chunk are multiples of it. max_chunk must be at
 * least `align`. No core is left idle, so an empty total has no cores. */
AIV_API aiv_split aiv_split_items(int64_t total, int64_t max_cores, int64_t align,
                                  int64_t max_chunk);

/* Works out the other fields again, after per_core or chunk was changed. */
AIV_API void aiv_split_refresh(aiv_split *split);

static inline aiv_range aiv_split_range(const aiv_split *split, int64_t core) {
    const int64_t begin = aiv_lesser(core * split->per_core, split->total);
    const aiv_range range = {begin, aiv_lesser(begin + split->per_core, split->total)};
    return range;
}

#endif
