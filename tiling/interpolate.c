/* Chooses the variant and the tile. From one element, it keeps doubling whichever dimension saves
 * the most, and once UB is full it trades one dimension for another. */
#include "tiling/interpolate.h"

#include <math.h>
#include <string.h>

enum {
    TABLE_BYTES = 4 << 20,
    DOUBLE_BUFFER_FROM = 64 << 10, /* bytes of UB */
    BATCH_LANES = 1024,            /* enough to hide the cost of issuing a Gather */
    BATCH_UB_SHARE = 8             /* a batch's table takes at most this fraction of UB */
};

/* Rough costs, in units of one lane of arithmetic. They only have to rank tiles. */
static const double INSTRUCTION = 800;
static const double BURST = 300;
static const double GATHERED_LANE = 12;
static const double MOVED_LANE = 4;
static const double INSTRUCTIONS_PER_PIECE = 16;

const char *const aiv_resample_variants[] = {"gather", "rows", NULL};

static aiv_resample_dim copied_dim(int64_t size, int64_t source_step, int64_t target_step) {
    return (aiv_resample_dim){.map = {.rule = AIV_AXIS_COPY, .in = size, .out = size},
                              .source_step = source_step,
                              .target_step = target_step,
                              .tile = 1,
                              .taps = 1};
}

/* Returns the last axis that is resampled, or -1. The axes after it join the channels. */
static int32_t place_dims(const aiv_resample_geometry *geometry, aiv_resample_plan *plan) {
    int32_t last = AIV_RESAMPLE_AXES - 1;
    int64_t channels = geometry->channels;
    for (; last >= 0 && aiv_axis_copies(&geometry->axes[last]); last--) {
        channels *= geometry->axes[last].in;
        plan->dims[last] = copied_dim(1, 0, 0);
    }
    int64_t source_step = channels;
    int64_t target_step = channels;
    for (int32_t axis = last; axis >= 0; axis--) {
        const aiv_axis_map *map = &geometry->axes[axis];
        plan->dims[axis] = copied_dim(map->in, source_step, target_step);
        if (!aiv_axis_copies(map)) {
            plan->dims[axis].map = *map;
        }
        source_step *= aiv_axis_sources(map);
        target_step *= aiv_axis_targets(map);
    }
    plan->dims[AIV_DIM_PLANES] = copied_dim(geometry->planes, source_step, target_step);
    plan->dims[AIV_DIM_LANES] = copied_dim(channels, 1, 1);
    return last;
}

static bool shrinks(const aiv_resample_dim *dim) {
    return aiv_axis_targets(&dim->map) < aiv_axis_sources(&dim->map);
}

/* The last axis has the shortest vectors, so it goes where the box is smallest. */
static void order_passes(aiv_resample_plan *plan, int32_t last, aiv_resample_dim_id last_dim) {
    for (int32_t axis = 0; axis < last; axis++) {
        if (shrinks(&plan->dims[axis])) {
            plan->passes[plan->pass_count++] = (aiv_resample_dim_id)axis;
        }
    }
    plan->passes[plan->pass_count++] = last_dim;
    for (int32_t axis = last - 1; axis >= 0; axis--) {
        if (aiv_resample_has_table(&plan->dims[axis]) && !shrinks(&plan->dims[axis])) {
            plan->passes[plan->pass_count++] = (aiv_resample_dim_id)axis;
        }
    }
}

static aiv_resample_plan smallest_plan(const aiv_resample_geometry *geometry,
                                       const aiv_limits *limits, bool gather) {
    aiv_resample_plan plan = {.base.variant = aiv_resample_variants[gather ? 0 : 1],
                              .compensated = geometry->compensated,
                              .group = 1,
                              .row_align = AIV_BLOCK_BYTES / geometry->element_bytes,
                              .max_cores = limits->cores,
                              .buffers = limits->ub_bytes >= DOUBLE_BUFFER_FROM ? 2 : 1,
                              .batch = 1,
                              .table_bytes = TABLE_BYTES};
    const int32_t last = place_dims(geometry, &plan);
    if (last >= 0 && gather && plan.dims[AIV_DIM_LANES].map.in <= AIV_RESAMPLE_MOST_GATHERED) {
        plan.group = plan.dims[AIV_DIM_LANES].map.in;
        plan.dims[AIV_DIM_LANES] = plan.dims[last];
        plan.dims[last] = copied_dim(1, 0, 0);
        order_passes(&plan, last, AIV_DIM_LANES);
    } else if (last >= 0) {
        plan.base.variant = aiv_resample_variants[1];
        order_passes(&plan, last, (aiv_resample_dim_id)last);
    }
    aiv_resample_layout(&plan);
    return plan;
}

static double transfer_cost(const aiv_resample_plan *plan, int32_t passes) {
    const aiv_resample_box box = aiv_resample_box_after(plan, passes);
    return (double)aiv_resample_outer(&box, AIV_DIM_LANES) * BURST +
           (double)aiv_resample_floats(plan, &box) * MOVED_LANE;
}

static double pass_cost(const aiv_resample_plan *plan, int32_t pass) {
    const aiv_resample_dim_id id = plan->passes[pass];
    const aiv_resample_dim *dim = &plan->dims[id];
    const aiv_resample_box box = aiv_resample_box_after(plan, pass);
    const double outer = (double)aiv_resample_outer(&box, id);
    if (id != AIV_DIM_LANES) {
        const double row = (double)aiv_resample_inner(plan, &box, id);
        return (double)dim->entries * (INSTRUCTION + outer * (INSTRUCTION + row));
    }
    const double instructions = plan->tree > 1 ? 12 : 2;
    const double slices = (double)aiv_ceil_div(dim->taps, plan->tree);
    const double table = dim->tiles > 1 || dim->pieces > 1 ? 2 * (double)dim->entries : 0;
    return outer / (double)plan->batch * slices *
               (instructions * INSTRUCTION + (double)plan->slice * GATHERED_LANE) +
           table * MOVED_LANE;
}

/* Of the busiest core. */
static double cost(const aiv_resample_plan *plan) {
    double piece = INSTRUCTIONS_PER_PIECE * INSTRUCTION + transfer_cost(plan, 0);
    for (int32_t pass = 0; pass < plan->pass_count; pass++) {
        piece += pass_cost(plan, pass);
    }
    const double tile = (double)plan->pieces * piece + transfer_cost(plan, plan->pass_count);
    return tile * fmax((double)plan->tiles / (double)plan->max_cores, 1);
}

static bool fits(const aiv_resample_plan *plan, const aiv_limits *limits) {
    return aiv_plan_ub_bytes(&plan->base) <= limits->ub_bytes;
}

/* Twice the taps until they are all there, then about twice the targets, in even tiles. */
static aiv_resample_plan doubled(aiv_resample_plan plan, int32_t id, const aiv_limits *limits) {
    aiv_resample_dim *dim = &plan.dims[id];
    if (dim->pieces > 1) {
        dim->taps *= 2;
    } else {
        const int64_t targets = aiv_axis_targets(&dim->map);
        const int64_t least = id == AIV_DIM_LANES ? plan.row_align / plan.group : 1;
        const int64_t tiles = aiv_ceil_div(targets, aiv_greater(2 * dim->tile, least));
        dim->tile = aiv_align_up(aiv_ceil_div(targets, tiles), aiv_greater(least, 1));
    }
    const aiv_resample_dim *lanes = &plan.dims[AIV_DIM_LANES];
    const int64_t room = limits->ub_bytes / BATCH_UB_SHARE / (lanes->taps * 2 * 4);
    plan.batch =
        aiv_greater(aiv_lesser(room, BATCH_LANES) / aiv_resample_pitch(&plan, lanes->tile), 1);
    aiv_resample_layout(&plan);
    return plan;
}

/* Short sums come whole if they can, so that their bits depend on neither tile nor layout. */
static void take_short_sums_whole(aiv_resample_plan *plan, const aiv_limits *limits) {
    for (int64_t taps = 1; taps < AIV_RESAMPLE_RUN; taps *= 2) {
        for (int32_t id = 0; id < AIV_DIM_COUNT; id++) {
            const aiv_resample_plan next = doubled(*plan, id, limits);
            if (plan->dims[id].pieces > 1 && fits(&next, limits)) {
                *plan = next;
            }
        }
    }
}

/* Moves `best` to the cheapest doubling of `start`, if that is cheaper. It can look two doublings
 * ahead, since the first may add a fixed cost that the second repays. */
static bool grow(aiv_resample_plan *best, aiv_resample_plan start, const aiv_limits *limits) {
    bool grown = false;
    for (int32_t steps = 1; steps <= 2 && !grown; steps++) {
        for (int32_t id = 0; id < AIV_DIM_COUNT; id++) {
            aiv_resample_plan next = doubled(start, id, limits);
            next = steps == 2 ? doubled(next, id, limits) : next;
            if (fits(&next, limits) && cost(&next) < cost(best)) {
                *best = next;
                grown = true;
            }
        }
    }
    return grown;
}

static bool trade(aiv_resample_plan *best, const aiv_limits *limits) {
    const aiv_resample_plan start = *best;
    bool traded = false;
    for (int32_t id = 0; id < AIV_DIM_COUNT; id++) {
        aiv_resample_plan halved = start;
        halved.dims[id].tile = aiv_ceil_div(start.dims[id].tile, 2);
        if (start.dims[id].tile > 1 && grow(best, halved, limits)) {
            traded = true;
        }
    }
    return traded;
}

static aiv_resample_plan best_plan(const aiv_resample_geometry *geometry, const aiv_limits *limits,
                                   bool gather) {
    aiv_resample_plan plan = smallest_plan(geometry, limits, gather);
    take_short_sums_whole(&plan, limits);
    while (grow(&plan, plan, limits) || trade(&plan, limits)) {
    }
    return plan;
}

void aiv_resample_tile(const aiv_resample_geometry *geometry, const aiv_limits *limits,
                       aiv_resample_plan *plan) {
    if (limits->variant != NULL) {
        *plan = best_plan(geometry, limits, strcmp(limits->variant, aiv_resample_variants[0]) == 0);
        return;
    }
    const aiv_resample_plan gather = best_plan(geometry, limits, true);
    const aiv_resample_plan rows = best_plan(geometry, limits, false);
    *plan = fits(&gather, limits) && cost(&gather) <= cost(&rows) ? gather : rows;
}
