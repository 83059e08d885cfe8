/* The plan of interpolate and of its gradient, which are both separable resampling.
 *
 * A core owns tiles of the target. It brings in the box of sources that a tile reads, and resamples
 * it in UB, one pass per axis. Taps that do not fit at once are taken a piece at a time. The table
 * of one tile and piece of one axis is a block, and a launch covers a window of blocks. */
#ifndef AIV_TILING_INTERPOLATE_H
#define AIV_TILING_INTERPOLATE_H

#include "tiling/interpolate/axis.h"

/* The dimensions of a box, in their order in UB. Planes lie inside the spatial axes to make rows
 * long. The lanes are contiguous in GM: the channels, or in the gather variant the last axis. */
typedef enum aiv_resample_dim_id {
    AIV_DIM_D,
    AIV_DIM_H,
    AIV_DIM_W,
    AIV_DIM_PLANES,
    AIV_DIM_LANES,
    AIV_DIM_COUNT
} aiv_resample_dim_id;

enum {
    AIV_RESAMPLE_AXES = 3,
    AIV_RESAMPLE_RUN = 8,             /* taps that are summed plainly between two compensations */
    AIV_RESAMPLE_TREE = 64,           /* taps that one reduction sums */
    AIV_RESAMPLE_MOST_GATHERED = 255, /* channels, each a repeat of a reduction */
    AIV_RESAMPLE_ZEROS = 8            /* floats that padded taps point at */
};

/* Both tensors are [planes, D, H, W, channels], and neither is empty. */
typedef struct aiv_resample_geometry {
    int64_t planes, channels;
    aiv_axis_map axes[AIV_RESAMPLE_AXES];
    int64_t element_bytes;
    bool compensated;
} aiv_resample_geometry;

typedef struct aiv_resample_dim {
    aiv_axis_map map;
    int64_t source_step, target_step; /* in elements of GM */
    int64_t tile;                     /* targets */
    int64_t taps;                     /* of a target, in one piece */
    /* These follow from the above. */
    int64_t span; /* the most sources in a box */
    int64_t tiles, pieces;
    int64_t entries;                     /* in a block; 0 on an axis that is copied */
    int64_t window_tiles, window_pieces; /* in a launch */
} aiv_resample_dim;

typedef struct aiv_resample_plan {
    aiv_plan base;
    aiv_resample_dim dims[AIV_DIM_COUNT];
    int32_t pass_count;
    aiv_resample_dim_id passes[AIV_RESAMPLE_AXES];
    bool compensated;
    int64_t group;       /* elements to each index of the lanes */
    int64_t row_align;   /* elements to a block of the tensors' type */
    int64_t max_cores;   /* that the case allows */
    int64_t buffers;     /* of each queue */
    int64_t batch;       /* rows that one Gather serves */
    int64_t table_bytes; /* that the table of one axis should stay within */
    /* These follow from the above. */
    int64_t tiles, pieces, launches;
    int64_t tile_floats;
    int64_t tree;  /* taps of a lane that one Gather fetches: 1 or AIV_RESAMPLE_TREE */
    int64_t slice; /* entries that one Gather uses */
} aiv_resample_plan;

/* The floats that a row of `count` lanes takes in UB. */
static inline int64_t aiv_resample_pitch(const aiv_resample_plan *plan, int64_t count) {
    return aiv_align_up(count * plan->group, plan->row_align);
}

static inline bool aiv_resample_has_table(const aiv_resample_dim *dim) {
    return dim->map.rule != AIV_AXIS_COPY;
}

/* Whether targets differ in their number of taps, so that lanes need padding. */
static inline bool aiv_resample_is_ragged(const aiv_resample_dim *dim) {
    return dim->map.transposed || dim->map.rule == AIV_AXIS_AREA || dim->pieces > 1;
}

static inline aiv_range aiv_resample_tile_range(const aiv_resample_dim *dim, int64_t tile) {
    const int64_t end = aiv_lesser((tile + 1) * dim->tile, aiv_axis_targets(&dim->map));
    return (aiv_range){tile * dim->tile, end};
}

/* "gather" and "rows", then NULL. */
extern const char *const aiv_resample_variants[];

/* Chooses the variant and the tile. If none fits, the plan asks for more UB than the limit. */
void aiv_resample_tile(const aiv_resample_geometry *geometry, const aiv_limits *limits,
                       aiv_resample_plan *plan);

/* Derives the other fields, the UB map and the workspace. */
void aiv_resample_layout(aiv_resample_plan *plan);

/* The size of a box as the passes change it. Products saturate, far beyond any UB. */
typedef struct aiv_resample_box {
    int64_t counts[AIV_DIM_COUNT];
} aiv_resample_box;

/* The largest box that a tile has after `passes` passes. */
aiv_resample_box aiv_resample_box_after(const aiv_resample_plan *plan, int32_t passes);
/* The product of the counts before `dim`. */
int64_t aiv_resample_outer(const aiv_resample_box *box, aiv_resample_dim_id dim);
/* The floats from one index of `dim`, which is not the lanes, to the next. */
int64_t aiv_resample_inner(const aiv_resample_plan *plan, const aiv_resample_box *box,
                           aiv_resample_dim_id dim);
int64_t aiv_resample_floats(const aiv_resample_plan *plan, const aiv_resample_box *box);

#endif
