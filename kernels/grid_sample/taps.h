/* The taps of a tile of points: worked out once, then used for every channel. A table has a row per
 * tap, of `tile` lanes, one for each point. */
#ifndef AIV_KERNELS_GRID_SAMPLE_TAPS_H
#define AIV_KERNELS_GRID_SAMPLE_TAPS_H

#include "kernels/grid_sample/axis.h"

/* The pixel of a tap that is outside, and of every lane past the last point. */
enum { AIV_GRID_NO_PIXEL = INT32_MAX };

typedef struct aiv_grid_taps {
    int32_t rows;
    int64_t tile;
    int64_t image, first, count; /* the current points */
    aiv_local pixels;            /* a table of int32 positions in the plane */
    /* A table. With derivatives, one for each axis: the weight's derivative along it. */
    aiv_local weights;
    aiv_local scratch; /* free for the caller's use until the next aiv_grid_find_taps */
    aiv_grid_axis axes[AIV_GRID_MAX_AXES];
    aiv_grid_locator locator;
    aiv_global grid;
    aiv_queue grid_queue;
} aiv_grid_taps;

/* Takes the buffers that `map` reserves for taps. */
aiv_grid_taps aiv_grid_open_taps(aiv_core *core, const aiv_args *args, const aiv_plan *map,
                                 int64_t tile, bool derivatives);

/* Fills the tables for the points of one image from `first` on. */
void aiv_grid_find_taps(aiv_grid_taps *taps, int64_t image, int64_t first);

static inline int64_t aiv_grid_table_lanes(const aiv_grid_taps *taps) {
    return taps->rows * taps->tile;
}

static inline aiv_local aiv_grid_row(const aiv_grid_taps *taps, aiv_local table, int64_t row) {
    return aiv_local_at(table, row * taps->tile);
}

/* The current points in one channel of y or grad_y. */
static inline aiv_global aiv_grid_points_in(const aiv_grid_taps *taps, aiv_global tensor,
                                            int64_t channel) {
    const aiv_grid_geometry *geometry = taps->locator.geometry;
    const int64_t plane = taps->image * geometry->channels + channel;
    return aiv_global_at(tensor, plane * geometry->points + taps->first);
}

#endif
