/* How batch norm walks x [batch, channels, spatial], and what it keeps between its launches.
 *
 * A tile is some samples by some columns, where a column is one position of one channel. With short
 * channels it spans a group of them, so that vectors stay long; otherwise it lies within one. */
#ifndef AIV_TILING_SYNC_BATCH_NORM_H
#define AIV_TILING_SYNC_BATCH_NORM_H

#include "tiling/gather_stats.h"

enum { AIV_NORM_WORK_ROWS = 8 };

typedef struct aiv_norm_geometry {
    int64_t batch, channels, spatial;
    bool backward;
} aiv_norm_geometry;

/* The workspace is rows of `channels` floats: one for each of these, ... */
typedef enum aiv_channel_row {
    AIV_ROW_ORIGIN, /* near the mean; the means below are measured from it */
    AIV_ROW_MEAN,
    AIV_ROW_INVSTD,
    AIV_ROW_SLOPE, /* an output is (x - origin) * slope + intercept, plus grad_y * gain */
    AIV_ROW_INTERCEPT,
    AIV_ROW_GAIN,
    AIV_CHANNEL_ROWS
} aiv_channel_row;

/* ... then one per slice for each of these, then the gather's own workspace. */
typedef enum aiv_slice_row {
    AIV_SLICE_MEAN_HIGH,
    AIV_SLICE_MEAN_LOW,
    AIV_SLICE_MEAN, /* from the origin */
    AIV_SLICE_INVSTD,
    AIV_SLICE_GRAD_SUM,
    AIV_SLICE_GRAD_DOT,
    AIV_SLICE_ROWS
} aiv_slice_row;

typedef struct aiv_norm_plan {
    aiv_plan plan;
    aiv_norm_geometry geometry;
    bool across_channels;
    int64_t group;        /* channels in a tile */
    int64_t tile_columns; /* group * spatial, or a part of one channel */
    int64_t tile_samples;
    int64_t slice_samples; /* a rank with more samples is cut into slices, to use more cores */
    int64_t slices;        /* over all the ranks; an empty rank has none */
    aiv_gather_tiling gather;
    /* These follow from the above. */
    int64_t groups;
    aiv_split sums;     /* an item is one group of one slice */
    aiv_split elements; /* an item is one group of tile_samples samples */
    int64_t row_floats, tile_floats;
} aiv_norm_plan;

/* Chooses the tile and slice_samples. The caller then counts the slices. */
void aiv_tile_norm(aiv_norm_plan *plan, aiv_norm_geometry geometry, const aiv_limits *limits);
void aiv_tile_norm_slices(aiv_norm_plan *plan, int64_t slices, const aiv_limits *limits);
void aiv_layout_norm(aiv_norm_plan *plan);

/* Places in the workspace, in floats. */
static inline int64_t aiv_channel_row_at(const aiv_norm_plan *plan, aiv_channel_row row) {
    return (int64_t)row * plan->geometry.channels;
}

static inline int64_t aiv_slice_row_at(const aiv_norm_plan *plan, aiv_slice_row row,
                                       int64_t slice) {
    return (AIV_CHANNEL_ROWS + (int64_t)row * plan->slices + slice) * plan->geometry.channels;
}

#endif
