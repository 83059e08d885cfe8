/* Reads x at the taps of a tile of points, a channel at a time. A tap that is outside reads a zero
 * that is no part of x, so it cannot spread a NaN or an infinity as a zero weight would. */
#ifndef AIV_KERNELS_GRID_SAMPLE_READER_H
#define AIV_KERNELS_GRID_SAMPLE_READER_H

#include "kernels/grid_sample/taps.h"

typedef struct aiv_grid_reader {
    aiv_core *core;
    const aiv_grid_plan *plan;
    aiv_grid_taps taps;
    aiv_global x;
    aiv_queue x_queue;
    aiv_local values; /* a table; for `direct`, one per staged channel */
    aiv_range span;   /* pixels among which are all the tile's taps */
    bool by_tap;      /* whether this tile takes a DMA per tap */
} aiv_grid_reader;

aiv_grid_reader aiv_grid_open_reader(aiv_core *core, const aiv_args *args);

/* Moves to a tile, numbered over all images. */
void aiv_grid_start_tile(aiv_grid_reader *reader, int64_t tile);

/* The table of one channel's values. A tile's channels are read in order, from 0. */
aiv_local aiv_grid_read_channel(const aiv_grid_reader *reader, int64_t channel);

/* For each point, the sum over its taps of weight times value. */
void aiv_grid_blend(const aiv_grid_reader *reader, aiv_local dst, aiv_local weights,
                    aiv_local values);

#endif
