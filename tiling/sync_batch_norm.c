#include "tiling/sync_batch_norm.h"

#include <stddef.h>

enum {
    ROW_ALIGN = 16, /* a block of the narrowest type */
    BUFFERS = 2,
    OFFSET_TABLES = 2,
    MOST_GROUP_COLUMNS = 1024,
    LEAST_GROUP_COLUMNS = 128,
    LEAST_SLICE_ELEMENTS = 4096 /* of one group: less would not repay finishing its sums */
};

/* x, the result, the scratch tile, and grad_y. */
static int64_t tile_buffers(const aiv_norm_geometry *geometry) {
    return 2 * BUFFERS + 1 + (geometry->backward ? BUFFERS : 0);
}

static int64_t row_floats(const aiv_norm_plan *plan) {
    return aiv_align_up(plan->across_channels ? plan->tile_columns : 1, AIV_REPEAT_FLOATS);
}

static int64_t row_buffers(bool across_channels) {
    return AIV_NORM_WORK_ROWS + (across_channels ? OFFSET_TABLES : 0);
}

/* The most columns that a group may have: its rows and tiles of one sample must fit. */
static int64_t widest_group(const aiv_norm_geometry *geometry, int64_t ub_bytes) {
    const int64_t per_column = (tile_buffers(geometry) + row_buffers(true)) * AIV_FLOAT_BYTES + 1;
    return aiv_lesser(aiv_chunk_that_fits(ub_bytes, per_column, AIV_REPEAT_FLOATS),
                      MOST_GROUP_COLUMNS);
}

static int64_t largest_tile(const aiv_norm_plan *plan, int64_t ub_bytes) {
    const int64_t rows = row_buffers(plan->across_channels) * row_floats(plan) * AIV_FLOAT_BYTES +
                         aiv_align_up(aiv_compare_bytes(row_floats(plan)), AIV_BLOCK_BYTES);
    const int64_t floats = aiv_chunk_that_fits(
        ub_bytes - rows, tile_buffers(&plan->geometry) * AIV_FLOAT_BYTES, AIV_REPEAT_FLOATS);
    return aiv_clamp(floats, AIV_REPEAT_FLOATS, AIV_TILE_FLOATS);
}

static void choose_columns(aiv_norm_plan *plan, const aiv_limits *limits) {
    const aiv_norm_geometry *geometry = &plan->geometry;
    const int64_t spatial = aiv_greater(geometry->spatial, 1);
    const int64_t ub_bytes = limits->ub_bytes_with_select;
    const int64_t most = aiv_chunk_that_fits(widest_group(geometry, ub_bytes), spatial, 8);
    plan->across_channels = most > 0;
    if (plan->across_channels) {
        const int64_t wanted = aiv_greater(aiv_ceil_div(geometry->channels, limits->cores),
                                           aiv_ceil_div(LEAST_GROUP_COLUMNS, spatial));
        const int64_t group = aiv_clamp(wanted, 1, geometry->channels);
        plan->group = aiv_lesser(aiv_align_up(group, AIV_BLOCK_FLOATS), most);
        plan->tile_columns = plan->group * spatial;
    } else {
        const int64_t pieces = aiv_ceil_div(spatial, largest_tile(plan, ub_bytes));
        plan->group = 1;
        plan->tile_columns = aiv_align_up(aiv_ceil_div(spatial, pieces), ROW_ALIGN);
    }
}

void aiv_tile_norm(aiv_norm_plan *plan, aiv_norm_geometry geometry, const aiv_limits *limits) {
    plan->geometry = geometry;
    choose_columns(plan, limits);
    const int64_t fitting = largest_tile(plan, limits->ub_bytes_with_select) /
                            aiv_align_up(plan->tile_columns, ROW_ALIGN);
    plan->tile_samples = aiv_clamp(aiv_lesser(fitting, geometry.batch), 1, AIV_TILE_ROWS);

    plan->groups = aiv_ceil_div(geometry.channels, plan->group);
    const int64_t cores_per_group = aiv_ceil_div(limits->cores, aiv_greater(plan->groups, 1));
    const int64_t sample_elements = plan->group * aiv_greater(geometry.spatial, 1);
    plan->slice_samples = aiv_greater(aiv_ceil_div(geometry.batch, cores_per_group),
                                      aiv_ceil_div(LEAST_SLICE_ELEMENTS, sample_elements));
}

void aiv_tile_norm_slices(aiv_norm_plan *plan, int64_t slices, const aiv_limits *limits) {
    const aiv_norm_geometry *geometry = &plan->geometry;
    const int64_t slabs =
        geometry->spatial == 0 ? 0 : aiv_ceil_div(geometry->batch, plan->tile_samples);
    plan->slices = slices;
    plan->sums = aiv_split_items(plan->groups * slices, limits->cores, 1, 1);
    plan->elements = aiv_split_items(plan->groups * slabs, limits->cores, 1, 1);
    plan->gather = aiv_tile_gather(slices, geometry->channels, limits);
}

static void reserve_buffers(aiv_norm_plan *plan) {
    const int64_t step = aiv_align_up(plan->tile_columns, ROW_ALIGN);
    plan->row_floats = row_floats(plan);
    plan->tile_floats = aiv_align_up(plan->tile_samples * step, AIV_REPEAT_FLOATS);
    const int64_t row_bytes = plan->row_floats * AIV_FLOAT_BYTES;
    const int64_t tile_bytes = plan->tile_floats * AIV_FLOAT_BYTES;
    aiv_plan_reserve(&plan->plan, "x", BUFFERS, tile_bytes);
    if (plan->geometry.backward) {
        aiv_plan_reserve(&plan->plan, "grad_y", BUFFERS, tile_bytes);
    }
    aiv_plan_reserve(&plan->plan, "out", BUFFERS, tile_bytes);
    aiv_plan_reserve(&plan->plan, "terms", 1, tile_bytes);
    aiv_plan_reserve(&plan->plan, "columns", AIV_NORM_WORK_ROWS, row_bytes);
    aiv_plan_reserve(&plan->plan, "column_bits", 1, aiv_compare_bytes(plan->row_floats));
    if (plan->across_channels) {
        aiv_plan_reserve(&plan->plan, "offsets", OFFSET_TABLES, row_bytes);
    }
}

static int64_t workspace_bytes(const aiv_norm_plan *plan) {
    const int64_t rows = AIV_CHANNEL_ROWS + AIV_SLICE_ROWS * plan->slices;
    const int64_t gather = plan->gather.workspace_bytes;
    return gather +
           aiv_product_up_to(rows * AIV_FLOAT_BYTES, plan->geometry.channels, INT64_MAX - gather);
}

void aiv_layout_norm(aiv_norm_plan *plan) {
    reserve_buffers(plan);
    plan->plan.phase++;
    aiv_layout_gather(&plan->gather, &plan->plan);
    aiv_split_refresh(&plan->sums);
    aiv_split_refresh(&plan->elements);
    plan->plan.variant = plan->across_channels ? "across_channels" : "per_channel";
    plan->plan.cores =
        aiv_greater(aiv_greater(plan->sums.cores, plan->elements.cores), plan->gather.cores);
    plan->plan.workspace_bytes = workspace_bytes(plan);
}
