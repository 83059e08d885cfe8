/* What follows from a pass's chunks: its tiles, steps, chains and UB map. */
#include "tiling/conv2d_transpose.h"

#include <stddef.h>

enum {
    MAX_REPEATS = 255,
    MAX_CHUNK = 1024,
    MERGE_FLOATS = 256,
    HUGE_REACH = 1 << 20 /* beyond any UB, yet safe to multiply */
};

const char *const aiv_conv_variants[] = {"matrix", "depthwise", NULL};

#define BUFFERS(pass, x, y, weight)                                                          \
    {                                                                                        \
        {pass "." x, pass "." y, pass "." weight}, pass ".in", pass ".out", pass ".offsets", \
            pass ".total", pass ".scratch"                                                   \
    }

const aiv_conv_buffers *aiv_conv_buffers_of(aiv_conv_output output) {
    static const aiv_conv_buffers buffers[AIV_CONV_OUTPUTS] = {
        BUFFERS("y", "x", "sum", "weight"),
        BUFFERS("grad_x", "sum", "grad_y", "weight"),
        BUFFERS("grad_weight", "x", "grad_y", "sum"),
        BUFFERS("grad_bias", "ones", "grad_y", "sum"),
    };
    return &buffers[output];
}

bool aiv_conv_owns(const aiv_conv_pass *pass, aiv_conv_axis axis) {
    switch (axis) {
    case AIV_CONV_GROUP:
        return true;
    case AIV_CONV_IN_CHANNEL:
        return pass->result != AIV_CONV_Y;
    case AIV_CONV_OUT_CHANNEL:
        return pass->result != AIV_CONV_X;
    case AIV_CONV_TAP_ROW:
    case AIV_CONV_TAP_COLUMN:
        return pass->result == AIV_CONV_WEIGHT;
    default:
        return pass->result != AIV_CONV_WEIGHT;
    }
}

static int64_t largest_chunk(const aiv_conv_pass *pass, aiv_conv_axis axis) {
    switch (axis) {
    case AIV_CONV_GROUP:
        return pass->depthwise ? AIV_REPEAT_FLOATS : 1;
    case AIV_CONV_IN_CHANNEL:
    case AIV_CONV_OUT_CHANNEL:
        return pass->depthwise ? 1 : AIV_CONV_MAX_CHANNELS;

    case AIV_CONV_COLUMN:
        return pass->depthwise ? MAX_REPEATS : MAX_CHUNK;
    default:
        return MAX_CHUNK;
    }
}

/* The product of the numbers of chunks, over the owned axes or over the others. It saturates,
 * since the other axes of an empty tensor may be of any size. */
static int64_t count_chunks(const aiv_conv_pass *pass, bool owned) {
    int64_t product = 1;
    for (aiv_conv_axis axis = 0; axis < AIV_CONV_AXES; axis++) {
        const int64_t chunks = aiv_ceil_div(pass->extent[axis], pass->chunk[axis]);
        if (aiv_conv_owns(pass, axis) == owned) {
            product = aiv_product_up_to(product, chunks, INT64_MAX);
        }
    }
    return product;
}

/* The most rows (side 0) or columns (side 1) of x or y that one step touches. */
static int64_t reach(const aiv_conv_pass *pass, aiv_conv_operand operand, int side) {
    const aiv_window *window = &pass->geometry.window[side];
    const int64_t chunk = pass->chunk[AIV_CONV_ROW + side];
    const int64_t spread = (pass->chunk[AIV_CONV_TAP_ROW + side] - 1) * window->dilation;
    if ((operand == AIV_CONV_Y) == (pass->result == AIV_CONV_Y)) {
        return chunk;
    }
    const int64_t most =
        operand == AIV_CONV_X
            ? aiv_lesser((chunk - 1 + spread) / window->stride + 1, pass->geometry.in_size[side])
            : aiv_lesser((chunk - 1) * window->stride + spread + 1, window->size);
    return aiv_clamp(most, 1, HUGE_REACH);
}

/* A spare vector keeps the rows that the matrix instruction reads from being a large power of two
 * apart, where they would contend for UB banks and cache sets. */
static int64_t tap_vectors(const aiv_conv_pass *pass) {
    const int64_t taps = pass->chunk[AIV_CONV_TAP_ROW] * pass->chunk[AIV_CONV_TAP_COLUMN];
    return taps % 8 == 0 ? taps + 1 : taps;
}

static int64_t run_of(int64_t rows, int64_t columns, int64_t width) {
    return columns >= width ? rows * columns : columns;
}

static aiv_conv_tile tile_of(const aiv_conv_pass *pass, aiv_conv_operand operand) {
    const int64_t *chunk = pass->chunk;
    const bool in_lanes =
        operand == AIV_CONV_WEIGHT ? pass->result == AIV_CONV_X : operand == AIV_CONV_X;
    const aiv_conv_axis channel = in_lanes ? AIV_CONV_IN_CHANNEL : AIV_CONV_OUT_CHANNEL;
    const aiv_conv_axis other = in_lanes ? AIV_CONV_OUT_CHANNEL : AIV_CONV_IN_CHANNEL;
    const aiv_conv_axis lanes = pass->depthwise ? AIV_CONV_GROUP : channel;
    const int64_t pitch = aiv_align_up(chunk[lanes], AIV_BLOCK_FLOATS);
    if (operand == AIV_CONV_WEIGHT) {
        return (aiv_conv_tile){lanes, pitch, chunk[other] * tap_vectors(pass) * pitch,
                               run_of(chunk[AIV_CONV_TAP_ROW], chunk[AIV_CONV_TAP_COLUMN],
                                      pass->extent[AIV_CONV_TAP_COLUMN])};
    }
    const int64_t rows = reach(pass, operand, 0);
    const int64_t columns = reach(pass, operand, 1);
    const int64_t width =
        operand == AIV_CONV_X ? pass->geometry.in_size[1] : pass->geometry.window[1].size;
    return (aiv_conv_tile){lanes, pitch, chunk[AIV_CONV_IMAGE] * rows * columns * pitch,
                           run_of(rows, columns, width)};
}

static int64_t greatest_common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Of a chunk of taps, how many can land on one position of y. */
static int64_t taps_per_phase(const aiv_conv_pass *pass, int side) {
    const aiv_window *window = &pass->geometry.window[side];
    const int64_t period =
        window->stride / greatest_common_divisor(window->stride, window->dilation);
    return aiv_ceil_div(pass->chunk[AIV_CONV_TAP_ROW + side], period);
}

int64_t aiv_conv_terms_per_step(const aiv_conv_pass *pass) {
    const int64_t *chunk = pass->chunk;
    switch (pass->result) {
    case AIV_CONV_Y:
        return chunk[AIV_CONV_IN_CHANNEL] * taps_per_phase(pass, 0) * taps_per_phase(pass, 1);
    case AIV_CONV_X:
        return chunk[AIV_CONV_OUT_CHANNEL] * chunk[AIV_CONV_TAP_ROW] * chunk[AIV_CONV_TAP_COLUMN];
    default:
        return chunk[AIV_CONV_IMAGE] * chunk[AIV_CONV_ROW] * chunk[AIV_CONV_COLUMN];
    }
}

static int64_t scratch_floats(const aiv_conv_pass *pass) {
    const bool for_products = pass->depthwise && pass->result == AIV_CONV_WEIGHT;
    const int64_t products = pass->chunk[AIV_CONV_COLUMN] * pass->tile[AIV_CONV_X].pitch;
    const int64_t merge = aiv_lesser(pass->tile[pass->result].floats,
                                     aiv_greater(pass->least_stage_floats / 4, MERGE_FLOATS));
    return aiv_align_up(
        aiv_greater(for_products ? products : 0, aiv_conv_compensates(pass) ? merge : 0),
        AIV_BLOCK_FLOATS);
}

void aiv_conv_derive(aiv_conv_pass *pass) {
    for (aiv_conv_axis axis = 0; axis < AIV_CONV_AXES; axis++) {
        const int64_t most = aiv_lesser(pass->extent[axis], largest_chunk(pass, axis));
        pass->chunk[axis] = aiv_clamp(pass->chunk[axis], 1, most);
    }
    pass->tiles = count_chunks(pass, true);
    pass->steps = count_chunks(pass, false);
    pass->steps_per_chain = aiv_greater(AIV_CONV_CHAIN / aiv_conv_terms_per_step(pass), 1);
    pass->stage_floats = pass->least_stage_floats;
    for (aiv_conv_operand operand = 0; operand < AIV_CONV_OPERANDS; operand++) {
        pass->tile[operand] = tile_of(pass, operand);
        /* A transposing move gives each lane at least a block of a 16-bit type. */
        pass->stage_floats = aiv_greater(pass->stage_floats, pass->tile[operand].pitch * 16);
    }
    pass->scratch_floats = scratch_floats(pass);
    pass->offset_count = aiv_greater(pass->least_stage_floats / 4, AIV_CONV_MAX_CHANNELS);
    pass->weight_row = tap_vectors(pass) * pass->tile[AIV_CONV_WEIGHT].pitch;
}

void aiv_conv_reserve(aiv_plan *plan, const aiv_conv_pass *pass) {
    const aiv_conv_buffers *names = aiv_conv_buffers_of(pass->output);
    aiv_plan_reserve(plan, names->in, 2, pass->stage_floats * 4);
    aiv_plan_reserve(plan, names->out, 1, pass->stage_floats * 4);
    aiv_plan_reserve(plan, names->offsets, 1, pass->offset_count * 4);
    for (aiv_conv_operand operand = 0; operand < AIV_CONV_OPERANDS; operand++) {
        aiv_plan_reserve(plan, names->tile[operand], 1, pass->tile[operand].floats * 4);
    }
    if (aiv_conv_compensates(pass)) {
        aiv_plan_reserve(plan, names->total, 1, pass->tile[pass->result].floats * 4);
    }
    if (pass->scratch_floats > 0) {
        aiv_plan_reserve(plan, names->scratch, 1, pass->scratch_floats * 4);
    }
}

void aiv_conv_layout(aiv_conv_plan *plan) {
    int32_t phase = 0;
    plan->base.slot_count = 0;
    for (aiv_conv_output output = 0; output < AIV_CONV_OUTPUTS; output++) {
        aiv_conv_pass *pass = &plan->passes[output];
        if (pass->tiles > 0) {
            plan->base.phase = phase++;
            aiv_conv_derive(pass);
            aiv_conv_reserve(&plan->base, pass);
        }
    }
}
