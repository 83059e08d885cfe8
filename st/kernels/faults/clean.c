/* Correct kernels that a cruder checker would object to. None has a finding. */
#include "harness.h"

/* Tiles of 5 floats arrive with 3 of padding, and V computes on whole repeats. */
static void computing_on_padding(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", HALF);
    for (int64_t at = 0; at < N; at += 5) {
        const int64_t count = aiv_lesser(5, N - at);
        LOAD(a, aiv_global_at(k->x, at), count);
        aiv_add(core, a, a, a, HALF);
        STORE(aiv_global_at(k->y, at), a, count);
        aiv_set_wait_flag(core, AIV_MTE3_MTE2);
    }
}

/* MTE3 reads the first 20 bytes of a block while S writes the next 4, and V the last 8. */
static void one_block_on_three_pipes(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local b = FLOATS("b", 8);
    aiv_pipe_barrier(core, AIV_PIPE_V);
    aiv_data_copy(core, b, a, 8);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    COPY(k->y, b, 5);
    aiv_duplicate_repeat(core, b, 0, aiv_mask_bits(0xC0, 0), 1, 1, 8);
    aiv_set_value(core, b, 5, aiv_get_value(core, b, 4));
    aiv_set_wait_flag(core, AIV_MTE3_S);
    for (int64_t i = 5; i < 8; i++) {
        aiv_set_value(core, k->y, i, aiv_get_value(core, a, i));
    }
    aiv_data_cache_clean_and_invalid(core, k->y, AIV_SINGLE_CACHE_LINE);
    COPY(aiv_global_at(k->y, 8), aiv_local_at(a, 8), N - 8);
}

/* V works on the even blocks of a buffer while MTE2 fills the odd ones, and so on out to GM. */
static void interleaved_blocks(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_data_copy_params alternate = {8, 1, 1, 1};
    const aiv_unary_repeat_params strides = {2, 2, 16, 16};
    for (int64_t at = 0; at < 16; at += 8) {
        const aiv_local blocks = aiv_local_at(a, at);
        aiv_data_copy_blocks(core, blocks, aiv_global_at(k->x, at), alternate);
        aiv_set_wait_flag(core, AIV_MTE2_V);
        aiv_muls_repeat(core, blocks, blocks, 2, aiv_mask_lanes(64), 1, strides);
        aiv_set_wait_flag(core, AIV_V_MTE3);
        aiv_data_copy_blocks(core, aiv_global_at(k->y, at), blocks, alternate);
    }
}

/* Two calls write the even and the odd lanes, with no barrier between them. */
static void interleaved_lanes(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_unary_repeat_params dense = AIV_UNARY_REPEAT_PARAMS_INIT;
    LOAD(a, k->x, N);
    aiv_muls_repeat(core, a, a, 2, aiv_mask_bits(UINT64_C(0x5555555555555555), 0), 2, dense);
    aiv_muls_repeat(core, a, a, 2, aiv_mask_bits(UINT64_C(0xAAAAAAAAAAAAAAAA), 0), 2, dense);
    STORE(k->y, a, N);
}

/* Four cores write every fourth float, by DMA. */
static void interleaved_cores(aiv_core *core, const context *k) {
    const int64_t me = aiv_get_block_idx(core);
    const aiv_local a = FLOATS("a", 2 * N);
    aiv_data_copy_pad(core, a, aiv_global_at(k->x, me), (aiv_data_copy_params){32, 4, 12, 0});
    aiv_set_wait_flag(core, AIV_MTE2_V);
    aiv_muls(core, a, a, 2, 2 * N);
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy_pad(core, aiv_global_at(k->y, me), a, (aiv_data_copy_params){32, 4, 0, 12});
}

/* Compare takes whole repeats, so one byte of the mask is defined only in its low five bits. */
static void mask_with_an_undefined_tail(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", HALF);
    const aiv_local bits = aiv_local_as(INTS("bits", 8), AIV_UINT16);
    for (int64_t at = 0; at < N; at += 45) {
        const int64_t count = aiv_lesser(45, N - at);
        LOAD(a, aiv_global_at(k->x, at), count);
        aiv_compare_scalar(core, bits, a, 1000, AIV_CMP_GT, HALF);
        aiv_not(core, bits, bits, 4);
        aiv_muls(core, a, a, 2, HALF);
        aiv_select_scalar(core, a, bits, a, 0, HALF);
        STORE(aiv_global_at(k->y, at), a, count);
        aiv_set_wait_flag(core, AIV_MTE3_MTE2);
    }
}

/* Each source is undefined in the half that Select takes from the other. */
static void select_around_undefined_lanes(aiv_core *core, const context *k) {
    const aiv_local low = FLOATS("low", N);
    const aiv_local high = FLOATS("high", N);
    const aiv_local bits = INTS("bits", 8);
    LOAD(low, k->x, HALF);
    LOAD(aiv_local_at(high, HALF), aiv_global_at(k->x, HALF), HALF);
    aiv_duplicate(core, bits, 0, 4);
    aiv_duplicate(core, bits, -1, 2);
    aiv_select(core, low, bits, low, high, AIV_VSEL_TENSOR_TENSOR_MODE, N);
    aiv_muls(core, low, low, 2, N);
    STORE(k->y, low, N);
}

/* Each float arrives in a block of its own, and Gather packs them. */
static void gather_around_undefined_lanes(aiv_core *core, const context *k) {
    const aiv_local rows = FLOATS("rows", 8 * N);
    const aiv_local b = FLOATS("b", N);
    const aiv_local offsets = aiv_local_as(offsets_in_order(core, N), AIV_INT32);
    aiv_data_copy_pad(core, rows, k->x, (aiv_data_copy_params){N, FLOAT_BYTES, 0, 0});
    aiv_set_wait_flag(core, AIV_MTE2_V);
    aiv_muls(core, offsets, offsets, 8, N);
    aiv_gather(core, b, rows, aiv_local_as(offsets, AIV_UINT32), 0, N);
    aiv_muls(core, b, b, 2, N);
    STORE(k->y, b, N);
}

/* Whole buffers go through the workspace, and only their defined part goes on. */
static void undefined_through_workspace(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local b = FLOATS("b", N);
    for (int64_t at = 0; at < N; at += 50) {
        const int64_t count = aiv_lesser(50, N - at);
        LOAD(a, aiv_global_at(k->x, at), count);
        STORE(k->workspace, a, N);
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
        LOAD(b, k->workspace, N);
        aiv_muls(core, b, b, 2, N);
        STORE(aiv_global_at(k->y, at), b, count);
    }
}

/* The first write leaves undefined data in the output, and the second replaces it. */
static void output_put_right(aiv_core *core, const context *k) {
    COPY(k->y, FLOATS("stale", N), N);
    aiv_sync_all(core);
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N);
}

/* Each repeat adds a row to what the last one wrote, which Add allows for src1. */
static void row_accumulation(aiv_core *core, const context *k) {
    const aiv_local rows = FLOATS("rows", N);
    const aiv_local sum = FLOATS("sum", N);
    const aiv_binary_repeat_params onto_one_row = {1, 1, 1, 0, 8, 0};
    aiv_duplicate(core, sum, 0, N);
    for (int64_t at = 0; at < N; at += HALF) {
        const aiv_local part = aiv_local_at(sum, at);
        LOAD(rows, aiv_global_at(k->x, at), HALF);
        LOAD(aiv_local_at(rows, HALF), aiv_global_at(k->x, at), HALF);
        aiv_add_repeat(core, part, rows, part, aiv_mask_lanes(64), 2, onto_one_row);
        aiv_set_wait_flag(core, AIV_V_MTE2);
    }
    STORE(k->y, sum, N);
}

/* Narrows at the same address, and widens from the upper half. The case's x is exact in half. */
static void casts_in_place(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local lower = aiv_local_as(a, AIV_FLOAT16);
    const aiv_local upper = aiv_local_at(lower, N);
    LOAD(a, k->x, N);
    aiv_cast(core, lower, a, AIV_CAST_RINT, N);
    aiv_muls(core, upper, lower, 2, N);
    aiv_cast(core, a, upper, AIV_CAST_NONE, N);
    STORE(k->y, a, N);
}

/* A scalar read is over before the next instruction issues, so it needs no flag after it. */
static void overwrite_after_a_scalar_read(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    aiv_duplicate(core, a, 2, 8);
    aiv_set_wait_flag(core, AIV_V_S);
    const float factor = aiv_get_value(core, a, 0);
    LOAD(a, k->x, N);
    aiv_muls(core, a, a, factor, N);
    STORE(k->y, a, N);
}

/* Adds x twice through a bound queue: to an output that starts as zeros, or once to x itself. */
static void add_to_output(aiv_core *core, const context *k, int times) {
    const aiv_queue through = QUEUE("through", AIV_VECIN_VECOUT, 1);
    aiv_set_atomic_add(core, AIV_FLOAT32);
    for (int i = 0; i < times; i++) {
        const aiv_local filled = aiv_alloc_tensor(core, through, AIV_FLOAT32);
        COPY(filled, k->x, N);
        aiv_enque(core, through, filled);
        const aiv_local a = aiv_deque(core, through);
        COPY(k->y, a, N);
        aiv_free_tensor(core, through, a);
    }
    aiv_set_atomic_none(core);
}

static void output_that_starts_as_zeros(aiv_core *core, const context *k) {
    add_to_output(core, k, 2);
}

static void output_that_aliases_the_input(aiv_core *core, const context *k) {
    add_to_output(core, k, 1);
}

#define EXAMPLES(X)                  \
    X(computing_on_padding)          \
    X(one_block_on_three_pipes)      \
    X(interleaved_blocks)            \
    X(interleaved_lanes)             \
    X(interleaved_cores)             \
    X(mask_with_an_undefined_tail)   \
    X(select_around_undefined_lanes) \
    X(gather_around_undefined_lanes) \
    X(undefined_through_workspace)   \
    X(output_put_right)              \
    X(row_accumulation)              \
    X(casts_in_place)                \
    X(overwrite_after_a_scalar_read) \
    X(output_that_starts_as_zeros)   \
    X(output_that_aliases_the_input)

EXPORT_EXAMPLES(EXAMPLES)
