/* Resampling along one axis, as a sparse matrix: each target is a weighted sum of consecutive
 * sources. The gradient is the transposed matrix. */
#ifndef AIV_TILING_INTERPOLATE_AXIS_H
#define AIV_TILING_INTERPOLATE_AXIS_H

#include "aivsim/tiling.h"

typedef enum aiv_axis_rule {
    AIV_AXIS_COPY,
    AIV_AXIS_NEAREST,
    AIV_AXIS_NEAREST_EXACT,
    AIV_AXIS_LINEAR,
    AIV_AXIS_CUBIC,
    AIV_AXIS_AREA
} aiv_axis_rule;

/* What the linear and cubic rules line up between input and output. */
typedef enum aiv_axis_alignment {
    AIV_ALIGN_EDGES,   /* (d + 0.5) * r - 0.5 */
    AIV_ALIGN_ORIGINS, /* d * r */
    AIV_ALIGN_CORNERS  /* d * (in - 1) / (out - 1) */
} aiv_axis_alignment;

typedef struct aiv_axis_map {
    aiv_axis_rule rule;
    aiv_axis_alignment alignment;
    int64_t in, out; /* of the forward direction */
    double scale;    /* 0 where the size was given instead */
    bool transposed;
} aiv_axis_map;

static inline int64_t aiv_axis_sources(const aiv_axis_map *map) {
    return map->transposed ? map->out : map->in;
}

static inline int64_t aiv_axis_targets(const aiv_axis_map *map) {
    return map->transposed ? map->in : map->out;
}

/* The source that a tap reads. */
static inline int64_t aiv_axis_clamp(const aiv_axis_map *map, int64_t tap) {
    return aiv_lesser(aiv_greater(tap, 0), aiv_axis_sources(map) - 1);
}

/* Whether every target is just the source of the same index. */
bool aiv_axis_copies(const aiv_axis_map *map);

/* A target's taps. Both ends rise with the target. Forward taps may lie off the axis. */
aiv_range aiv_axis_taps(const aiv_axis_map *map, int64_t target);

/* The weights of some of those taps, each rounded once from float64. */
void aiv_axis_weights(const aiv_axis_map *map, int64_t target, aiv_range taps, float *weights);

/* At each end of a transposed axis, several taps of one source can fall on one target, and their
 * weights are added. If one is 0 or their signs differ, an infinite source must still give NaN. */
typedef struct aiv_axis_fold {
    int64_t target;
    aiv_range taps; /* those sources, counted from the target's first tap; often empty */
} aiv_axis_fold;

aiv_axis_fold aiv_axis_fold_at(const aiv_axis_map *map, bool is_last);

/* Upper bounds, in constant time: on the taps of one target, and on the sources that consecutive
 * targets span. */
int64_t aiv_axis_most_taps(const aiv_axis_map *map);
int64_t aiv_axis_most_sources(const aiv_axis_map *map, int64_t targets);

#endif
