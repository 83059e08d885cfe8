#include "kernels/sync_batch_norm/norm/blocks.h"

/* Gather's two tables: each column's channel, and [group, spatial] read as [spatial, group]. */
enum { CHANNEL_OF_COLUMN, TRANSPOSITION, TABLES };

static aiv_local offsets(const aiv_walker *self, int64_t table) {
    return aiv_local_at(self->offsets, table * self->plan->row_floats);
}

aiv_walker aiv_open_walker(aiv_core *core, const aiv_args *args) {
    const aiv_norm_plan *plan = args->tiling;
    aiv_walker self = {.args = args, .plan = plan};
    self.ub = (aiv_norm_ub){.core = core, .row_floats = plan->row_floats};
    self.ub.precise = aiv_most_precise(core);
    self.ub.first = aiv_planned_queue(core, &plan->plan, "x", AIV_VECIN);
    if (plan->geometry.backward) {
        self.ub.second = aiv_planned_queue(core, &plan->plan, "grad_y", AIV_VECIN);
    }
    self.ub.out = aiv_planned_queue(core, &plan->plan, "out", AIV_VECOUT);
    self.ub.scratch = aiv_planned_buffer(core, &plan->plan, "terms", AIV_FLOAT32);
    self.ub.rows = aiv_planned_buffer(core, &plan->plan, "columns", AIV_FLOAT32);
    self.ub.bits = aiv_planned_buffer(core, &plan->plan, "column_bits", AIV_UINT8);
    if (plan->across_channels) {
        const aiv_rows tables = {TABLES, plan->tile_columns, plan->tile_columns, plan->row_floats};
        self.offsets = aiv_planned_buffer(core, &plan->plan, "offsets", AIV_UINT32);
        aiv_copy_rows_in(core, self.offsets, args->inputs[AIV_NORM_OFFSETS], tables);
        aiv_set_wait_flag(core, AIV_MTE2_V);
    }
    return self;
}

aiv_range aiv_group_channels(const aiv_norm_plan *plan, int64_t group) {
    return aiv_piece((aiv_range){0, plan->geometry.channels}, group * plan->group, plan->group);
}

static aiv_range columns_of(const aiv_walker *self, aiv_range channels) {
    const int64_t spatial = self->plan->geometry.spatial;
    return (aiv_range){channels.begin * spatial, channels.end * spatial};
}

static int64_t tiles_side_by_side(const aiv_walker *self, aiv_block block) {
    return aiv_ceil_div(aiv_length(columns_of(self, block.channels)), self->plan->tile_columns);
}

int64_t aiv_block_tiles(const aiv_walker *self, aiv_block block) {
    return aiv_ceil_div(aiv_length(block.samples), self->plan->tile_samples) *
           tiles_side_by_side(self, block);
}

static aiv_range nth_piece(aiv_range range, int64_t index, int64_t size) {
    return aiv_piece(range, range.begin + index * size, size);
}

aiv_block_tile aiv_block_tile_at(const aiv_walker *self, aiv_block block, int64_t index) {
    const aiv_norm_plan *plan = self->plan;
    const int64_t abreast = tiles_side_by_side(self, block);
    const aiv_range samples = nth_piece(block.samples, index / abreast, plan->tile_samples);
    const aiv_range columns =
        nth_piece(columns_of(self, block.channels), index % abreast, plan->tile_columns);
    const int64_t sample_step = plan->geometry.channels * plan->geometry.spatial;
    return (aiv_block_tile){aiv_tile_of(self->args->inputs[AIV_NORM_X], aiv_length(samples),
                                        aiv_length(columns), sample_step),
                            samples.begin * sample_step + columns.begin};
}

aiv_local aiv_read_x(const aiv_walker *self, aiv_block_tile tile) {
    return aiv_read_tile(self->ub.core, self->ub.first,
                         aiv_global_at(self->args->inputs[AIV_NORM_X], tile.at), tile.shape);
}

aiv_local aiv_read_grad_y(const aiv_walker *self, aiv_block_tile tile) {
    return aiv_read_tile(self->ub.core, self->ub.second,
                         aiv_global_at(self->args->inputs[AIV_NORM_GRAD_Y], tile.at), tile.shape);
}

aiv_channel_values aiv_spread_values(const aiv_walker *self, int64_t ub_row, aiv_local values,
                                     aiv_range channels) {
    aiv_channel_values spread = {.columns = aiv_ub_row(&self->ub, ub_row)};
    if (self->plan->across_channels) {
        aiv_gather(self->ub.core, spread.columns, values, offsets(self, CHANNEL_OF_COLUMN), 0,
                   aiv_length(columns_of(self, channels)));
    } else {
        spread.scalar = aiv_get_value(self->ub.core, values, 0);
    }
    return spread;
}

aiv_channel_values aiv_fetch_values(const aiv_walker *self, int64_t ub_row, aiv_channel_row row,
                                    aiv_range channels) {
    aiv_load_row(&self->ub, self->ub.scratch, aiv_channel_row_in(self->args, row), channels);
    return aiv_spread_values(self, ub_row, self->ub.scratch, channels);
}

void aiv_apply_values(const aiv_walker *self, aiv_row_op op, aiv_local dst, aiv_local src,
                      aiv_channel_values values, aiv_rows shape) {
    if (self->plan->across_channels) {
        aiv_apply_row(self->ub.core, op, dst, src, values.columns, shape);
    } else if (op == AIV_ROW_MUL) {
        aiv_muls(self->ub.core, dst, src, values.scalar, aiv_tile_span(shape));
    } else {
        aiv_adds(self->ub.core, dst, src, op == AIV_ROW_ADD ? values.scalar : -values.scalar,
                 aiv_tile_span(shape));
    }
}

aiv_sum aiv_open_channel_sum(const aiv_walker *self, int64_t index) {
    const aiv_sum sum = aiv_ub_sum(&self->ub, index);
    aiv_sum_clear(&self->ub, sum, self->plan->row_floats);
    return sum;
}

void aiv_add_to_channel_sum(const aiv_walker *self, aiv_sum sum, aiv_local tile, aiv_rows shape) {
    if (self->plan->across_channels) {
        aiv_sum_add_rows(&self->ub, sum, tile, shape);
    } else {
        aiv_sum_add_all(&self->ub, sum, tile, shape);
    }
}

void aiv_close_channel_sum(const aiv_walker *self, aiv_sum sum) {
    const aiv_norm_plan *plan = self->plan;
    aiv_core *core = self->ub.core;
    if (!plan->across_channels) {
        aiv_sum_total(&self->ub, sum.high, sum);
        return;
    }
    aiv_zero_non_finite(&self->ub, sum.low, plan->tile_columns);
    aiv_add(core, sum.low, sum.low, sum.high, plan->tile_columns);
    aiv_gather(core, sum.high, sum.low, offsets(self, TRANSPOSITION), 0, plan->tile_columns);
    aiv_fold_rows(core, sum.high, (aiv_rows){plan->geometry.spatial, plan->group, 0, plan->group});
}
