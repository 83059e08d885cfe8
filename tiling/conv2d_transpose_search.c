/* Chooses a pass's chunks. They start whole, and the one that costs least to shrink shrinks, until
 * the pass fits UB and a step fits a chain; then again, while that feeds more cores cheaply. */
#include "tiling/conv2d_transpose.h"

#include <string.h>

/* Rough costs, in units of one multiply-add. Only their ratios matter. */
static const double STEP_COST = 30000;
static const double INSTRUCTION_COST = 4000;
static const double BURST_COST = 1000;
static const double MOVE_COST = 15; /* per element */
static const double MERGE_COST = 8; /* per element */
/* By how much the total work may grow for the sake of more cores. */
static const double PARALLEL_OVERHEAD = 2;

static double move_cost(const aiv_conv_tile *tile) {
    return (double)tile->floats * (MOVE_COST + BURST_COST / (double)tile->run);
}

/* The rows or columns of x that one tap of one step multiplies. */
static double pixels_per_tap(const aiv_conv_pass *pass, int side) {
    const double stride = (double)pass->geometry.window[side].stride;
    return (double)pass->chunk[AIV_CONV_ROW + side] / (pass->result == AIV_CONV_Y ? stride : 1);
}

/* An instruction multiplies one row by one tap. A matrix product pays for whole runs of 16 lanes,
 * and as much for loading and storing its sums as for 8 more terms. */
static double product_cost(const aiv_conv_pass *pass) {
    const aiv_conv_tile *weights = &pass->tile[AIV_CONV_WEIGHT];
    const double taps = (double)(pass->chunk[AIV_CONV_TAP_ROW] * pass->chunk[AIV_CONV_TAP_COLUMN]);
    const double depth = (double)weights->floats / (double)pass->weight_row;
    const double pixels = pixels_per_tap(pass, 1);
    const double work =
        pass->result == AIV_CONV_WEIGHT ? depth * (pixels + 8) : pixels * (depth + 8);
    const double lanes = (double)aiv_align_up(weights->pitch, 16);
    const double rows = (double)pass->chunk[AIV_CONV_IMAGE] * pixels_per_tap(pass, 0);
    return taps * rows * (INSTRUCTION_COST + work * lanes);
}

static double cost_of(const aiv_conv_pass *pass) {
    const aiv_conv_tile *sums = &pass->tile[pass->result];
    double step = STEP_COST + product_cost(pass);
    for (aiv_conv_operand operand = 0; operand < AIV_CONV_OPERANDS; operand++) {
        const bool stays_in_ub = operand == AIV_CONV_WEIGHT && pass->steps == 1;
        step += operand == pass->result || stays_in_ub ? 0 : move_cost(&pass->tile[operand]);
    }
    if (aiv_conv_compensates(pass)) {
        step += MERGE_COST * (double)sums->floats / (double)pass->steps_per_chain;
    }
    return (double)pass->tiles * ((double)pass->steps * step + move_cost(sums));
}

static double ratio_above_one(int64_t value, int64_t limit) {
    return value > limit ? (double)value / (double)aiv_greater(limit, 1) : 1;
}

/* 1 if the pass is within its limits, and else by how many times it passes them. */
static double excess_of(const aiv_conv_pass *pass, int64_t ub_bytes) {
    aiv_plan map = {0};
    aiv_conv_reserve(&map, pass);
    return ratio_above_one(aiv_plan_ub_bytes(&map), ub_bytes) *
           ratio_above_one(aiv_conv_terms_per_step(pass), AIV_CONV_CHAIN);
}

/* The next smaller chunk that cuts the axis evenly, or the same one at the end of the road.
 * Channels keep to multiples of 16, and stop at a block. */
static int64_t smaller_chunk(const aiv_conv_pass *pass, aiv_conv_axis axis) {
    const int64_t chunk = pass->chunk[axis];
    const bool channels = axis <= AIV_CONV_OUT_CHANNEL;
    if (channels && chunk <= 16) {
        return aiv_lesser(chunk, 8);
    }
    const int64_t align = channels ? 16 : 1;
    const int64_t most = aiv_greater(aiv_align_down(chunk * 3 / 4, align), align);
    const int64_t extent = aiv_greater(pass->extent[axis], 1);
    return aiv_align_up(aiv_even_piece(extent, most), align);
}

/* What shrinking gains: a share of the excess, or where there is none, of the missing tiles. */
static double gain_of(const aiv_conv_pass *from, const aiv_conv_pass *to, int64_t ub_bytes) {
    const double excess = excess_of(from, ub_bytes);
    const double left = excess_of(to, ub_bytes);
    if (excess == 1) {
        return left == 1 ? 1 - (double)from->tiles / (double)to->tiles : 0;
    }
    const double gain = 1 - left / excess;
    return gain > 1e-6 ? gain : 1e-6; /* a later shrink of the same axis may gain */
}

/* Shrinks the axis that gains most for its cost. False if none gains anything. */
static bool shrink(aiv_conv_pass *pass, int64_t ub_bytes) {
    const aiv_conv_pass start = *pass;
    double best = 0;
    for (aiv_conv_axis axis = 0; axis < AIV_CONV_AXES; axis++) {
        aiv_conv_pass trial = start;
        trial.chunk[axis] = smaller_chunk(&start, axis);
        if (trial.chunk[axis] >= start.chunk[axis]) {
            continue;
        }
        aiv_conv_derive(&trial);
        const double growth = cost_of(&trial) / cost_of(&start) - 1;
        const double merit = gain_of(&start, &trial, ub_bytes) / (growth > 1e-3 ? growth : 1e-3);
        if (merit > best) {
            best = merit;
            *pass = trial;
        }
    }
    return best > 0;
}

static void choose_chunks(aiv_conv_pass *pass, const aiv_limits *limits) {
    while (excess_of(pass, limits->ub_bytes) > 1) {
        if (!shrink(pass, limits->ub_bytes)) {
            return;
        }
    }
    const double budget = PARALLEL_OVERHEAD * cost_of(pass);
    aiv_conv_pass finer = *pass;
    while (pass->tiles < limits->cores && shrink(&finer, limits->ub_bytes) &&
           cost_of(&finer) <= budget) {
        *pass = finer;
    }
}

static aiv_conv_geometry bias_geometry(const aiv_conv_geometry *geometry) {
    const bool empty = geometry->images == 0 || geometry->out_channels == 0;
    const int64_t pixels = empty ? 0 : geometry->window[0].size * geometry->window[1].size;
    return (aiv_conv_geometry){.images = geometry->images,
                               .groups = 1,
                               .in_channels = 1,
                               .out_channels = geometry->groups * geometry->out_channels,
                               .in_size = {1, pixels},
                               .window = {{1, 1, 1, 1, 0, 0}, {pixels, 1, 1, 1, 0, 0}},
                               .channels_last = geometry->channels_last};
}

static aiv_conv_pass whole_pass(aiv_conv_geometry geometry, aiv_conv_output output) {
    static const aiv_conv_operand results[] = {AIV_CONV_Y, AIV_CONV_X, AIV_CONV_WEIGHT,
                                               AIV_CONV_WEIGHT};
    const bool forward = output == AIV_CONV_FORWARD;
    aiv_conv_pass pass = {.geometry = geometry,
                          .output = output,
                          .result = results[output],
                          .extent = {geometry.groups, geometry.in_channels, geometry.out_channels,
                                     geometry.window[0].taps, geometry.window[1].taps,
                                     geometry.images,
                                     forward ? geometry.window[0].size : geometry.in_size[0],
                                     forward ? geometry.window[1].size : geometry.in_size[1]}};
    memcpy(pass.chunk, pass.extent, sizeof pass.chunk);
    /* Several images share a step only where one is too small to repay loading the weights. */
    pass.chunk[AIV_CONV_IMAGE] =
        AIV_CONV_CHAIN / aiv_greater(geometry.in_size[0], 1) / aiv_greater(geometry.in_size[1], 1);
    return pass;
}

/* Groups so narrow that a matrix product would leave most lanes idle. */
static bool is_depthwise(const aiv_conv_geometry *geometry, const char *variant) {
    if (variant != NULL) {
        return strcmp(variant, aiv_conv_variants[1]) == 0;
    }
    return geometry->groups >= 4 && geometry->in_channels + geometry->out_channels <= 3;
}

void aiv_conv_add_pass(aiv_conv_plan *plan, const aiv_conv_geometry *geometry,
                       aiv_conv_output output, const aiv_limits *limits) {
    const bool depthwise = is_depthwise(geometry, limits->variant);
    const bool bias = output == AIV_CONV_GRAD_BIAS;
    aiv_conv_pass *pass = &plan->passes[output];
    *pass = whole_pass(bias ? bias_geometry(geometry) : *geometry, output);
    pass->depthwise = depthwise && !bias;
    pass->least_stage_floats = aiv_align_down(limits->ub_bytes / 64, 16);
    aiv_conv_derive(pass);
    if (pass->tiles > 0) {
        choose_chunks(pass, limits);
    }
    plan->base.variant = aiv_conv_variants[depthwise ? 1 : 0];
    plan->base.cores = aiv_greater(plan->base.cores, aiv_lesser(pass->tiles, limits->cores));
}
