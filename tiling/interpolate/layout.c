/* What follows from a choice of tile: boxes, tables, launches, the UB map and the workspace. */
#include "tiling/arithmetic.h"
#include "tiling/interpolate.h"
#include "tiling/interpolate/table.h"

enum {
    MOST_PER_TILE = 1 << 20, /* more than any UB holds */
    MOST_LANE_TAPS = 32,     /* that are worth a Gather each */
};

static const int64_t SATURATED = INT64_C(1) << 40;

static int64_t times(int64_t a, int64_t b) {
    return aiv_product_up_to(a, b, SATURATED);
}

aiv_resample_box aiv_resample_box_after(const aiv_resample_plan *plan, int32_t passes) {
    aiv_resample_box box;
    for (int32_t i = 0; i < AIV_DIM_COUNT; i++) {
        box.counts[i] = plan->dims[i].span;
    }
    for (int32_t i = 0; i < passes; i++) {
        box.counts[plan->passes[i]] = plan->dims[plan->passes[i]].tile;
    }
    return box;
}

int64_t aiv_resample_outer(const aiv_resample_box *box, aiv_resample_dim_id dim) {
    int64_t count = 1;
    for (uint32_t i = 0; i < dim; i++) {
        count = times(count, box->counts[i]);
    }
    return count;
}

int64_t aiv_resample_inner(const aiv_resample_plan *plan, const aiv_resample_box *box,
                           aiv_resample_dim_id dim) {
    int64_t floats = aiv_resample_pitch(plan, box->counts[AIV_DIM_LANES]);
    for (uint32_t i = dim + 1; i < AIV_DIM_LANES; i++) {
        floats = times(floats, box->counts[i]);
    }
    return floats;
}

int64_t aiv_resample_floats(const aiv_resample_plan *plan, const aiv_resample_box *box) {
    return times(box->counts[AIV_DIM_D], aiv_resample_inner(plan, box, AIV_DIM_D));
}

/* Targets that are taken in pieces share no sources, so they get a tile each. */
static void derive_dim(aiv_resample_dim *dim) {
    const int64_t most_taps = aiv_resample_has_table(dim) ? aiv_axis_most_taps(&dim->map) : 1;
    const int64_t targets = aiv_axis_targets(&dim->map);
    dim->taps = aiv_lesser(dim->taps, aiv_lesser(most_taps, MOST_PER_TILE));
    dim->pieces = aiv_ceil_div(most_taps, dim->taps);
    dim->tile = dim->pieces > 1 ? 1 : aiv_lesser(dim->tile, aiv_lesser(targets, MOST_PER_TILE));
    dim->span = dim->pieces > 1 ? dim->taps : aiv_axis_most_sources(&dim->map, dim->tile);
    dim->span = aiv_lesser(dim->span, SATURATED);
    dim->tiles = aiv_ceil_div(targets, dim->tile);
    dim->entries = aiv_resample_has_table(dim) ? dim->tile * dim->taps : 0;
}

/* A Gather fetches one tap of every lane of several rows, or many taps of each lane of one row. */
static void derive_gathers(aiv_resample_plan *plan, int32_t pass) {
    aiv_resample_dim *lanes = &plan->dims[AIV_DIM_LANES];
    if (lanes->taps > MOST_LANE_TAPS) {
        lanes->tile = aiv_lesser(lanes->tile, AIV_RESAMPLE_MOST_GATHERED / plan->group);
        derive_dim(lanes);
        plan->tree = AIV_RESAMPLE_TREE;
        plan->batch = 1;
        plan->slice = lanes->tile * plan->group * plan->tree;
    } else {
        const aiv_resample_box box = aiv_resample_box_after(plan, pass);
        plan->batch = aiv_lesser(plan->batch, aiv_resample_outer(&box, AIV_DIM_LANES));
        plan->slice = times(plan->batch, aiv_resample_pitch(plan, lanes->tile));
    }
    lanes->entries = times(aiv_ceil_div(lanes->taps, plan->tree), plan->slice);
}

static int64_t blocks_that_fit(const aiv_resample_plan *plan, const aiv_resample_dim *dim) {
    return aiv_greater(plan->table_bytes / aiv_resample_block_bytes(dim), 1);
}

/* Where even one target's table is too large, its sum passes from launch to launch through the
 * workspace, which one tile per axis keeps small. */
static void derive_windows(aiv_resample_plan *plan) {
    bool carried = false;
    for (aiv_resample_dim *dim = plan->dims; dim < plan->dims + AIV_DIM_COUNT; dim++) {
        dim->window_pieces = aiv_lesser(dim->pieces, blocks_that_fit(plan, dim));
        carried = carried || dim->window_pieces < dim->pieces;
    }
    int64_t tiles = 1;
    plan->launches = 1;
    for (aiv_resample_dim *dim = plan->dims; dim < plan->dims + AIV_DIM_COUNT; dim++) {
        const int64_t fit = carried ? 1 : blocks_that_fit(plan, dim) / dim->pieces;
        dim->window_tiles = aiv_resample_has_table(dim) ? aiv_lesser(dim->tiles, fit) : dim->tiles;
        tiles *= dim->window_tiles;
        plan->launches = times(plan->launches, aiv_ceil_div(dim->tiles, dim->window_tiles));
        plan->launches = times(plan->launches, aiv_ceil_div(dim->pieces, dim->window_pieces));
    }
    plan->base.cores = aiv_ceil_div(tiles, aiv_ceil_div(tiles, plan->max_cores));
    plan->base.workspace_bytes =
        carried ? times(tiles, plan->tile_floats) * 2 * AIV_FLOAT_BYTES : 0;
}

static void reserve(aiv_resample_plan *plan, const char *name, int64_t count, int64_t floats) {
    if (floats > 0) {
        aiv_plan_reserve(&plan->base, name, (int32_t)count, floats * AIV_FLOAT_BYTES);
    }
}

/* A block of zeros for padded lanes follows the box that they are gathered from. */
static int64_t floats_after(const aiv_resample_plan *plan, int32_t passes) {
    const aiv_resample_box box = aiv_resample_box_after(plan, passes);
    return aiv_resample_floats(plan, &box) + AIV_RESAMPLE_ZEROS;
}

/* Passes write to `even` and `odd` in turn, and the last to the target unless there are pieces. */
static void reserve_boxes(aiv_resample_plan *plan) {
    const int32_t staged = plan->pieces > 1 ? plan->pass_count : plan->pass_count - 1;
    int64_t stages[2] = {0, 0};
    for (int32_t pass = 0; pass < staged; pass++) {
        stages[pass % 2] = aiv_greater(stages[pass % 2], floats_after(plan, pass + 1));
    }
    reserve(plan, "source", plan->buffers, floats_after(plan, 0));
    reserve(plan, "target", plan->buffers, plan->tile_floats);
    reserve(plan, "even", 1, stages[0]);
    reserve(plan, "odd", 1, stages[1]);
    reserve(plan, "tile_error", 1, plan->pieces > 1 ? plan->tile_floats : 0);
}

/* Scratch for sums of more than one run of taps. */
static void reserve_sums(aiv_resample_plan *plan) {
    int64_t run = 0;
    int64_t error = 0;
    for (int32_t pass = 0; pass < plan->pass_count; pass++) {
        const aiv_resample_dim_id id = plan->passes[pass];
        if (plan->dims[id].taps <= AIV_RESAMPLE_RUN) {
            continue;
        }
        const aiv_resample_box box = aiv_resample_box_after(plan, pass);
        const bool lanes = id == AIV_DIM_LANES;
        const int64_t row = lanes ? plan->slice / plan->tree : aiv_resample_inner(plan, &box, id);
        run = aiv_greater(run, row);
        error = aiv_greater(error, lanes ? row : times(aiv_resample_outer(&box, id), row));
    }
    reserve(plan, "run", 1, run);
    reserve(plan, "run_error", 1, error);
}

void aiv_resample_layout(aiv_resample_plan *plan) {
    if (plan->max_cores == 0) {
        return; /* the tensors are empty */
    }
    plan->tree = 1;
    plan->slice = 0;
    for (int32_t i = 0; i < AIV_DIM_COUNT; i++) {
        derive_dim(&plan->dims[i]);
    }
    for (int32_t pass = 0; pass < plan->pass_count; pass++) {
        if (plan->passes[pass] == AIV_DIM_LANES) {
            derive_gathers(plan, pass);
        }
    }
    plan->tiles = 1;
    plan->pieces = 1;
    for (int32_t i = 0; i < AIV_DIM_COUNT; i++) {
        plan->tiles *= plan->dims[i].tiles;
        plan->pieces = times(plan->pieces, plan->dims[i].pieces);
    }
    const aiv_resample_box tile = aiv_resample_box_after(plan, plan->pass_count);
    plan->tile_floats = aiv_resample_floats(plan, &tile);
    derive_windows(plan);

    plan->base.slot_count = 0;
    reserve_boxes(plan);
    reserve_sums(plan);
    reserve(plan, "offsets", 1, plan->dims[AIV_DIM_LANES].entries);
    reserve(plan, "weights", 1, plan->dims[AIV_DIM_LANES].entries);
    reserve(plan, "gathered", 1, plan->slice);
}
