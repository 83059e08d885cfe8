/* What each rank works out from its own samples. A core takes one group of one slice at a time. */
#include "kernels/sync_batch_norm/norm/blocks.h"

/* Rows in UB, after those of its two sums. */
enum { FIRST_VALUES_ROW = 4, SECOND_VALUES_ROW };

typedef void slice_task(const aiv_walker *self, aiv_block block, int64_t slice);

static void each_block(aiv_core *core, const aiv_args *args, slice_task *task) {
    const aiv_walker self = aiv_open_walker(core, args);
    const aiv_global starts = args->inputs[AIV_NORM_SLICE_STARTS];
    const aiv_range items = aiv_split_range(&self.plan->sums, aiv_get_block_idx(core));
    for (int64_t item = items.begin; item < items.end; item++) {
        const int64_t slice = item / self.plan->groups;
        const aiv_range samples = {aiv_get_value_int(core, starts, slice),
                                   aiv_get_value_int(core, starts, slice + 1)};
        task(&self, (aiv_block){samples, aiv_group_channels(self.plan, item % self.plan->groups)},
             slice);
    }
}

static void average(const aiv_walker *self, aiv_block block, aiv_local dst, aiv_local sum,
                    const char *site) {
    const int64_t channels = aiv_length(block.channels);
    const int64_t count = aiv_length(block.samples) * self->plan->geometry.spatial;
    const aiv_local divisor = aiv_constant(&self->ub, (float)count, channels);
    aiv_div(self->ub.core, dst, sum, divisor, channels, aiv_site(site, self->ub.precise));
}

static void estimate_mean(const aiv_walker *self, aiv_block block, aiv_local estimate) {
    const aiv_sum sum = aiv_open_channel_sum(self, 0);
    for (int64_t i = 0, tiles = aiv_block_tiles(self, block); i < tiles; i++) {
        const aiv_block_tile tile = aiv_block_tile_at(self, block, i);
        const aiv_local x = aiv_read_x(self, tile);
        aiv_add_to_channel_sum(self, sum, x, tile.shape);
        aiv_free_tensor(self->ub.core, self->ub.first, x);
    }
    aiv_close_channel_sum(self, sum);
    average(self, block, estimate, sum.high, "rank_mean");
}

/* Leaves the sum of x - estimate in sum 0, and that of its squares in sum 1. */
static void sum_gaps(const aiv_walker *self, aiv_block block, aiv_local estimate) {
    const aiv_channel_values centre =
        aiv_spread_values(self, FIRST_VALUES_ROW, estimate, block.channels);
    const aiv_sum gaps = aiv_open_channel_sum(self, 0);
    const aiv_sum squares = aiv_open_channel_sum(self, 1);
    for (int64_t i = 0, tiles = aiv_block_tiles(self, block); i < tiles; i++) {
        const aiv_block_tile tile = aiv_block_tile_at(self, block, i);
        const aiv_local x = aiv_read_x(self, tile);
        aiv_apply_values(self, AIV_ROW_SUB, x, x, centre, tile.shape);
        aiv_mul(self->ub.core, self->ub.scratch, x, x, aiv_tile_span(tile.shape));
        aiv_add_to_channel_sum(self, gaps, x, tile.shape);
        aiv_free_tensor(self->ub.core, self->ub.first, x);
        aiv_add_to_channel_sum(self, squares, self->ub.scratch, tile.shape);
    }
    aiv_close_channel_sum(self, gaps);
    aiv_close_channel_sum(self, squares);
}

/* 1 / sqrt(variance). It takes no eps, which the gather would only subtract again, losing a
 * variance far below it. A variance of 0 gives infinity, and comes back as 0. */
static void deviations_to_invstd(const aiv_walker *self, aiv_block block, aiv_local row) {
    const aiv_norm_ub *ub = &self->ub;
    const int64_t channels = aiv_length(block.channels);
    aiv_maxs(ub->core, row, row, 0, channels);
    average(self, block, row, row, "rank_variance");
    aiv_sqrt(ub->core, row, row, channels, aiv_site("rank_sqrt", ub->precise));
    const aiv_local ones = aiv_constant(ub, 1, channels);
    aiv_div(ub->core, row, ones, row, channels, aiv_site("rank_invstd", ub->precise));
}

/* The corrected two-pass algorithm. The correction is kept as the low part of the mean: between
 * ranks, a mean's last bit can outweigh the whole spread. */
static void find_statistics(const aiv_walker *self, aiv_block block, int64_t slice) {
    const aiv_norm_ub *ub = &self->ub;
    const int64_t channels = aiv_length(block.channels);
    const aiv_local gaps = aiv_ub_sum(ub, 0).high;
    const aiv_local squares = aiv_ub_sum(ub, 1).high;
    const aiv_sum mean = {aiv_ub_row(ub, SECOND_VALUES_ROW), aiv_ub_sum(ub, 0).low};
    estimate_mean(self, block, mean.high);
    sum_gaps(self, block, mean.high);
    average(self, block, mean.low, gaps, "rank_mean");
    aiv_mul(ub->core, gaps, gaps, mean.low, channels);
    aiv_sub(ub->core, squares, squares, gaps, channels);
    deviations_to_invstd(self, block, squares);
    aiv_sum_settle(ub, mean, channels);
    aiv_store_row(ub, aiv_slice_row_in(self->args, AIV_SLICE_MEAN_HIGH, slice), mean.high,
                  block.channels);
    aiv_store_row(ub, aiv_slice_row_in(self->args, AIV_SLICE_MEAN_LOW, slice), mean.low,
                  block.channels);
    aiv_store_row(ub, aiv_slice_row_in(self->args, AIV_SLICE_INVSTD, slice), squares,
                  block.channels);
}

void aiv_norm_rank_statistics(aiv_core *core, const aiv_args *args) {
    each_block(core, args, find_statistics);
}

/* The sums of grad_y and of grad_y * (x - mean). */
static void find_grad_sums(const aiv_walker *self, aiv_block block, int64_t slice) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_channel_values origin =
        aiv_fetch_values(self, FIRST_VALUES_ROW, AIV_ROW_ORIGIN, block.channels);
    const aiv_channel_values mean =
        aiv_fetch_values(self, SECOND_VALUES_ROW, AIV_ROW_MEAN, block.channels);
    const aiv_sum sum = aiv_open_channel_sum(self, 0);
    const aiv_sum dot = aiv_open_channel_sum(self, 1);
    for (int64_t i = 0, tiles = aiv_block_tiles(self, block); i < tiles; i++) {
        const aiv_block_tile tile = aiv_block_tile_at(self, block, i);
        const aiv_local x = aiv_read_x(self, tile);
        const aiv_local grad_y = aiv_read_grad_y(self, tile);
        aiv_apply_values(self, AIV_ROW_SUB, x, x, origin, tile.shape);
        aiv_apply_values(self, AIV_ROW_SUB, x, x, mean, tile.shape);
        aiv_mul(ub->core, x, x, grad_y, aiv_tile_span(tile.shape));
        aiv_add_to_channel_sum(self, sum, grad_y, tile.shape);
        aiv_free_tensor(ub->core, ub->second, grad_y);
        aiv_add_to_channel_sum(self, dot, x, tile.shape);
        aiv_free_tensor(ub->core, ub->first, x);
    }
    aiv_close_channel_sum(self, sum);
    aiv_close_channel_sum(self, dot);
    aiv_store_row(ub, aiv_slice_row_in(self->args, AIV_SLICE_GRAD_SUM, slice), sum.high,
                  block.channels);
    aiv_store_row(ub, aiv_slice_row_in(self->args, AIV_SLICE_GRAD_DOT, slice), dot.high,
                  block.channels);
}

void aiv_norm_rank_grad_sums(aiv_core *core, const aiv_args *args) {
    each_block(core, args, find_grad_sums);
}
