/* The last launch, forward and backward: (x - origin) * slope + intercept. Backward, grad_y is
 * added, and the gain comes last, so that an infinite one meets a single sum. */
#include "kernels/sync_batch_norm/norm/blocks.h"

typedef struct coefficients {
    aiv_channel_values origin, slope, intercept, gain;
} coefficients;

static coefficients fetch_coefficients(const aiv_walker *self, aiv_range channels) {
    coefficients of = {.origin = aiv_fetch_values(self, 0, AIV_ROW_ORIGIN, channels)};
    of.slope = aiv_fetch_values(self, 1, AIV_ROW_SLOPE, channels);
    of.intercept = aiv_fetch_values(self, 2, AIV_ROW_INTERCEPT, channels);
    if (self->plan->geometry.backward) {
        of.gain = aiv_fetch_values(self, 3, AIV_ROW_GAIN, channels);
    }
    return of;
}

static void map_tile(const aiv_walker *self, const coefficients *of, aiv_block_tile tile) {
    const aiv_norm_ub *ub = &self->ub;
    const aiv_local x = aiv_read_x(self, tile);
    const aiv_local out = aiv_alloc_tensor(ub->core, ub->out, AIV_FLOAT32);
    aiv_apply_values(self, AIV_ROW_SUB, out, x, of->origin, tile.shape);
    aiv_free_tensor(ub->core, ub->first, x);
    aiv_apply_values(self, AIV_ROW_MUL, out, out, of->slope, tile.shape);
    aiv_apply_values(self, AIV_ROW_ADD, out, out, of->intercept, tile.shape);
    if (self->plan->geometry.backward) {
        const aiv_local grad_y = aiv_read_grad_y(self, tile);
        aiv_add(ub->core, out, out, grad_y, aiv_tile_span(tile.shape));
        aiv_free_tensor(ub->core, ub->second, grad_y);
        aiv_apply_values(self, AIV_ROW_MUL, out, out, of->gain, tile.shape);
    }
    aiv_write_tile(ub->core, ub->out, aiv_global_at(self->args->outputs[AIV_NORM_Y], tile.at), out,
                   tile.shape);
}

void aiv_norm_elements(aiv_core *core, const aiv_args *args) {
    const aiv_walker self = aiv_open_walker(core, args);
    const aiv_norm_plan *plan = self.plan;
    const int64_t slabs = plan->elements.total / plan->groups;
    const aiv_range items = aiv_split_range(&plan->elements, aiv_get_block_idx(core));
    /* A core's items of one group are adjacent, and make one block. */
    for (int64_t item = items.begin; item < items.end;) {
        const int64_t first = item % slabs;
        const int64_t count = aiv_lesser(slabs - first, items.end - item);
        const aiv_block block = {aiv_piece((aiv_range){0, plan->geometry.batch},
                                           first * plan->tile_samples, count * plan->tile_samples),
                                 aiv_group_channels(plan, item / slabs)};
        const coefficients of = fetch_coefficients(&self, block.channels);
        for (int64_t i = 0, tiles = aiv_block_tiles(&self, block); i < tiles; i++) {
            map_tile(&self, &of, aiv_block_tile_at(&self, block, i));
        }
        item += count;
    }
}
