/* Bounds, alignment, the UB budget and overlapping operands. */
#include "harness.h"

/* The copy runs on into the next buffer, though it stays inside UB.
 * Reports: error ub_overrun in 'a' 0..512, fix "make the buffer larger". */
static void small_buffer(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", k->fixed ? N : HALF); /* OTHER */
    const aiv_local b = FLOATS("b", N);
    LOAD(a, k->x, N); /* FAULT */
    aiv_muls(core, b, a, 2, N);
    STORE(k->y, b, N);
}

/* A repeat stride counts blocks, and not elements.
 * Reports: error ub_overrun in 'a' 0..2304, fix "strides". */
static void stride_in_elements(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N); /* OTHER */
    const aiv_unary_repeat_params strides = {1, 1, k->fixed ? 8 : 64, 8};
    LOAD(a, k->x, N);
    aiv_muls_repeat(core, a, a, 2, aiv_mask_lanes(64), 2, strides); /* FAULT */
    STORE(k->y, a, N);
}

/* In UB each burst of DataCopyPad starts on a block, so rows of 4 bytes are 32 apart.
 * Reports: error ub_overrun in 'b' 0..4068, fix "one burst". */
static void packed_rows(aiv_core *core, const context *k) {
    const aiv_local b = FLOATS("b", N); /* OTHER */
    const aiv_data_copy_params rows = {N, FLOAT_BYTES, 0, 0};
    aiv_data_copy(core, b, doubled(core, k), N);
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy_pad(core, k->y, b, k->fixed ? aiv_burst(AIV_FLOAT32, N) : rows); /* FAULT */
}

/* The last tile is shorter than the others.
 * Reports: error gm_overrun in 'x' 384..576, fix "elements that are left". */
static void full_last_tile(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", 3 * HALF);
    for (int64_t at = 0; at < N; at += 48) {
        const int64_t count = k->fixed ? aiv_lesser(48, N - at) : 48;
        LOAD(aiv_local_at(a, at), aiv_global_at(k->x, at), count); /* FAULT */
    }
    aiv_muls(core, a, a, 2, N);
    STORE(k->y, a, N);
}

/* A write that starts before the tensor.
 * Reports: error gm_overrun in 'y' -4..508, fix "elements". */
static void before_the_start(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    STORE(aiv_global_at(k->y, k->fixed ? 0 : -1), a, N); /* FAULT */
}

/* A vector operand starts on a block.
 * Reports: error misaligned in 'a' 16..512, fix "round the offset". */
static void split_inside_a_block(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N); /* OTHER */
    const int64_t head = k->fixed ? 8 : 4;
    const aiv_local rest = aiv_local_at(a, head);
    LOAD(a, k->x, N);
    aiv_muls(core, a, a, 2, head);
    aiv_muls(core, rest, rest, 2, N - head); /* FAULT */
    STORE(k->y, a, N);
}

/* DataCopy rounds its count down to whole blocks.
 * Reports: error dropped_tail in 'y' 384..400, fix "aiv_data_copy_pad". Also: unwritten_output. */
static void unaligned_count(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const int64_t head = k->fixed ? 96 : 100;
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy(core, k->y, a, head); /* FAULT */
    COPY(aiv_global_at(k->y, head), aiv_local_at(a, 96), N - head);
}

/* The tile was sized for one buffer, and the queue has two.
 * Reports: error ub_budget in 'tiles' 0..131072, fix "smaller tile". */
static void forgotten_double_buffer(aiv_core *core, const context *k) {
    const int64_t bytes = (k->fixed ? 64 : 128) << 10;
    (void)aiv_init_queue(core, "tiles", AIV_VECIN, 1, 2, bytes); /* FAULT */
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N);
}

/* What is left of UB goes below zero, in unsigned arithmetic.
 * Reports: error ub_budget in 'tile' 0..4294959104, fix "signed arithmetic". */
static void unsigned_budget(aiv_core *core, const context *k) {
    const uint32_t budget = 16384;
    const uint32_t reserved = 24576;
    const int64_t left = k->fixed ? aiv_greater((int64_t)budget - reserved, 32) : budget - reserved;
    (void)aiv_init_buffer(core, "tile", AIV_FLOAT32, left); /* FAULT */
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N);
}

/* On the 910B, Select keeps its scratch from 184 KiB up.
 * Reports: error ub_budget in 'rest' 187872..191488, fix "ub_bytes_with_select". */
static void select_scratch(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local bits = INTS("bits", 8);
    (void)FLOATS("rest", (k->fixed ? 183 : 187) << 8); /* OTHER */
    aiv_duplicate(core, bits, -1, 8);
    aiv_select_scalar(core, a, bits, a, 0, N); /* FAULT */
    STORE(k->y, a, N);
}

/* Inputs are constant; use the workspace, or an output that aliases the input.
 * Reports: error input_written in 'x' 0..512, fix "workspace". */
static void input_as_scratch(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    STORE(k->fixed ? k->workspace : k->x, a, N); /* FAULT */
    COPY(k->y, a, N);
}

/* The second repeat reads what the first one wrote.
 * Reports: error overlap in 'a' 256..512, fix "separate buffer". */
static void shifted_up(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", 2 * N);
    const aiv_local result = aiv_local_at(a, k->fixed ? N : HALF);
    LOAD(a, k->x, N);
    aiv_muls(core, result, a, 2, N); /* FAULT */
    STORE(k->y, result, N);
}

/* Within a repeat, dst and src neither coincide nor are disjoint.
 * Reports: warning overlap in 'a' 32..256, fix "coincide". */
static void shifted_down(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", 2 * N);
    const aiv_local source = aiv_local_at(a, k->fixed ? 0 : 8);
    LOAD(source, k->x, N);
    aiv_muls(core, a, source, 2, N); /* FAULT */
    STORE(k->y, a, N);
}

/* Gather allows no overlap at all.
 * Reports: error overlap in 'a' 0..4, fix "separate buffer". */
static void gather_in_place(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local result = k->fixed ? FLOATS("b", N) : a;
    aiv_gather(core, result, a, offsets_in_order(core, N), 0, N); /* FAULT */
    STORE(k->y, result, N);
}

#define EXAMPLES(X)            \
    X(small_buffer)            \
    X(stride_in_elements)      \
    X(packed_rows)             \
    X(full_last_tile)          \
    X(before_the_start)        \
    X(split_inside_a_block)    \
    X(unaligned_count)         \
    X(forgotten_double_buffer) \
    X(unsigned_budget)         \
    X(select_scratch)          \
    X(input_as_scratch)        \
    X(shifted_up)              \
    X(shifted_down)            \
    X(gather_in_place)

EXPORT_EXAMPLES(EXAMPLES)
