/* Walks a block of x, some samples by one group of channels, tile by tile. It hides whether a tile
 * spans several channels or lies within one. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_BLOCKS_H
#define AIV_KERNELS_SYNC_BATCH_NORM_BLOCKS_H

#include "kernels/sync_batch_norm/norm/norm.h"

/* The first queue is for x, and its second for grad_y. */
typedef struct aiv_walker {
    aiv_norm_ub ub;
    const aiv_args *args;
    const aiv_norm_plan *plan;
    aiv_local offsets;
} aiv_walker;

aiv_walker aiv_open_walker(aiv_core *core, const aiv_args *args);

typedef struct aiv_block {
    aiv_range samples, channels;
} aiv_block;

aiv_range aiv_group_channels(const aiv_norm_plan *plan, int64_t group);

typedef struct aiv_block_tile {
    aiv_rows shape;
    int64_t at; /* in x */
} aiv_block_tile;

int64_t aiv_block_tiles(const aiv_walker *self, aiv_block block);
aiv_block_tile aiv_block_tile_at(const aiv_walker *self, aiv_block block, int64_t index);

/* The caller frees the tile. */
aiv_local aiv_read_x(const aiv_walker *self, aiv_block_tile tile);
aiv_local aiv_read_grad_y(const aiv_walker *self, aiv_block_tile tile);

/* One value for each channel of a group, in the form that a tile's arithmetic takes. */
typedef struct aiv_channel_values {
    aiv_local columns;
    float scalar;
} aiv_channel_values;

/* Both may keep the values in UB row `ub_row`. */
aiv_channel_values aiv_spread_values(const aiv_walker *self, int64_t ub_row, aiv_local values,
                                     aiv_range channels);
aiv_channel_values aiv_fetch_values(const aiv_walker *self, int64_t ub_row, aiv_channel_row row,
                                    aiv_range channels);

/* dst = src op the value of each element's channel. */
void aiv_apply_values(const aiv_walker *self, aiv_row_op op, aiv_local dst, aiv_local src,
                      aiv_channel_values values, aiv_rows shape);

/* Sums by channel. Adding clobbers the tile; closing leaves a value for each channel in `high`. */
aiv_sum aiv_open_channel_sum(const aiv_walker *self, int64_t index);
void aiv_add_to_channel_sum(const aiv_walker *self, aiv_sum sum, aiv_local tile, aiv_rows shape);
void aiv_close_channel_sum(const aiv_walker *self, aiv_sum sum);

#endif
