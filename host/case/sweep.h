/* `sweep:` draws named sizes, and makes one case of each draw. */
#ifndef AIV_CASE_SWEEP_H
#define AIV_CASE_SWEEP_H

#include "host/yaml/node.h"

enum { AIV_MAX_SWEEP_SIZES = 16 };

typedef struct aiv_sweep {
    int64_t count;     /* of draws; 1 without a sweep */
    size_t size_count; /* 0 without a sweep */
    const char *names[AIV_MAX_SWEEP_SIZES];
    /* Expressions over the earlier sizes. */
    const aiv_node *lows[AIV_MAX_SWEEP_SIZES], *highs[AIV_MAX_SWEEP_SIZES];
} aiv_sweep;

/* A value for each of a sweep's sizes. */
typedef struct aiv_sizes {
    int64_t of[AIV_MAX_SWEEP_SIZES];
} aiv_sizes;

/* `node` may be NULL. The case stands for `combinations` of its matrix, which count towards the
 * limit. On failure it is as without a sweep. */
bool aiv_sweep_read(const aiv_node *node, int64_t combinations, aiv_sweep *sweep, aiv_error *error);

/* The bounds of one size, given those before it. */
bool aiv_sweep_range(const aiv_sweep *sweep, const aiv_sizes *sizes, size_t index, int64_t *low,
                     int64_t *high, aiv_error *error);
/* A size depends only on the seed, the draw's number, its own name and its bounds. */
bool aiv_sweep_draw(const aiv_sweep *sweep, uint64_t seed, int64_t draw, aiv_sizes *sizes,
                    aiv_error *error);

/* The case `pattern` with numbers in place of the sizes, and without `sweep`. NULL on error. */
const aiv_node *aiv_sweep_apply(aiv_arena *arena, const aiv_sweep *sweep, const aiv_sizes *sizes,
                                const aiv_node *pattern, aiv_error *error);
/* "name[draw=3,N=17,C=64]", with draws counted from 1. `sizes` is NULL if the draw failed. */
const char *aiv_sweep_name(aiv_arena *arena, const aiv_sweep *sweep, int64_t draw,
                           const aiv_sizes *sizes, const char *name);

#endif
