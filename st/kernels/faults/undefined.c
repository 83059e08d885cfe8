/* Undefined data that reaches an output or a scalar, and outputs that are never written. */
#include "harness.h"

/* What an earlier kernel left in UB may be NaN or infinite, and 0 times that is NaN.
 * Reports: error undefined_data in 'y' 0..512, fix "aiv_duplicate". */
static void zeros_by_multiplying(aiv_core *core, const context *k) {
    const aiv_local sum = FLOATS("sum", N);
    if (k->fixed) {
        aiv_duplicate(core, sum, 0, N);
    } else {
        aiv_muls(core, sum, sum, 0, N); /* OTHER */
    }
    aiv_add(core, sum, sum, doubled(core, k), N);
    STORE(k->y, sum, N); /* FAULT */
}

/* Rows of 4 bytes are read 32 apart, so most come from beyond the data.
 * Reports: error undefined_data in 'y' 64..512, fix "one burst". */
static void packed_rows_in_a_large_buffer(aiv_core *core, const context *k) {
    const aiv_local b = FLOATS("b", 8 * N); /* OTHER */
    const aiv_data_copy_params rows = {N, FLOAT_BYTES, 0, 0};
    aiv_data_copy(core, b, doubled(core, k), N);
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy_pad(core, k->y, b, k->fixed ? aiv_burst(AIV_FLOAT32, N) : rows); /* FAULT */
}

/* Without is_pad, nothing defines the rest of the block, so the sum takes in three stray lanes.
 * Reports: error undefined_data in 'sum' 0..4, fix "leave those lanes out". */
static void sum_over_padding(aiv_core *core, const context *k) {
    const aiv_local row = FLOATS("row", 8);
    const aiv_local sum = FLOATS("sum", 8);
    const aiv_pad_params zeros = {k->fixed, 0, k->fixed ? 3 : 0, 0, false};
    aiv_data_copy_pad_ext(core, row, k->x, aiv_burst(AIV_FLOAT32, 5), zeros);
    aiv_set_wait_flag(core, AIV_MTE2_V);
    aiv_whole_reduce_sum(core, sum, row, aiv_mask_lanes(8), 1, 1, 1, 8); /* OTHER */
    (void)aiv_get_value(core, sum, 0);                                   /* FAULT */
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N);
}

/* A loop over the whole block reads three copies of the first element, and drops them.
 * Reports: warning undefined_data in 'row' 20..24, fix "leave those lanes out". */
static void scalar_from_padding(aiv_core *core, const context *k) {
    const aiv_local row = FLOATS("row", 8);
    aiv_data_copy_pad(core, row, k->x, aiv_burst(AIV_FLOAT32, 5)); /* OTHER */
    aiv_set_wait_flag(core, AIV_MTE2_S);
    for (int i = 0; i < (k->fixed ? 5 : 8); i++) {
        (void)aiv_get_value(core, row, i); /* FAULT */
    }
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N);
}

/* Lanes that the mask leaves out keep their old bytes.
 * Reports: error undefined_data in 'y' 240..256, fix "fill the buffer". */
static void short_mask(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local b = FLOATS("b", N); /* OTHER */
    const aiv_unary_repeat_params dense = AIV_UNARY_REPEAT_PARAMS_INIT;
    aiv_adds_repeat(core, b, a, 0, aiv_mask_lanes(k->fixed ? 64 : 60), 2, dense);
    STORE(k->y, b, N); /* FAULT */
}

/* The workspace does not start as zeros.
 * Reports: error undefined_data in 'y' 0..512, fix "fill". */
static void workspace_taken_for_zeros(aiv_core *core, const context *k) {
    const aiv_local sum = FLOATS("sum", N);
    if (k->fixed) {
        aiv_init_output(core, k->workspace, N, 0);
        aiv_set_wait_flag(core, AIV_MTE3_MTE2);
    }
    LOAD(sum, k->workspace, N);
    aiv_add(core, sum, sum, doubled(core, k), N); /* OTHER */
    STORE(k->y, sum, N);                          /* FAULT */
}

/* Nor does it for the scalar unit.
 * Reports: error undefined_data in 'workspace' 12..16, fix "write the element first". */
static void scalar_from_fresh_workspace(aiv_core *core, const context *k) {
    aiv_set_value(core, k->workspace, k->fixed ? 3 : 2, 1);
    (void)aiv_get_value(core, k->workspace, 3); /* FAULT */
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N);
}

/* An atomic copy adds to what is there.
 * Reports: error undefined_data in 'y' 0..512, fix "aiv_init_output". */
static void atomic_without_clearing(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    if (k->fixed) {
        aiv_init_output(core, k->y, N, 0);
        aiv_pipe_barrier(core, AIV_PIPE_MTE3);
    }
    aiv_set_atomic_add(core, AIV_FLOAT32); /* OTHER */
    STORE(k->y, a, N);                     /* FAULT */
    aiv_set_atomic_none(core);
}

/* One clear bit chooses lane 9 of a buffer that was never written.
 * Reports: error undefined_data in 'y' 36..40, fix "fill the buffer". */
static void select_of_an_undefined_lane(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local stale = FLOATS("stale", N);
    const aiv_local bits = INTS("bits", 8);
    aiv_duplicate(core, bits, -1, 8);
    aiv_set_value_int(core, bits, 0, k->fixed ? -1 : ~(1 << 9));
    aiv_select(core, a, bits, a, stale, AIV_VSEL_TENSOR_TENSOR_MODE, N); /* OTHER */
    STORE(k->y, a, N);                                                   /* FAULT */
}

/* The last three bits of the comparison come from undefined lanes, and Select uses them.
 * Reports: error undefined_data in 'y' 500..512, fix "leave those lanes out". */
static void select_by_undefined_bits(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local ones = FLOATS("ones", N);
    const aiv_local bits = INTS("bits", 8);
    aiv_duplicate(core, ones, 1, k->fixed ? N : N - 3);
    aiv_compare_scalar(core, bits, ones, 0, AIV_CMP_GT, N); /* OTHER */
    aiv_select_scalar(core, a, bits, a, 0, N);
    STORE(k->y, a, N); /* FAULT */
}

/* Gather reads a lane of its source that was never written.
 * Reports: error undefined_data in 'y' 508..512, fix "fill the buffer". */
static void gather_of_an_undefined_lane(aiv_core *core, const context *k) {
    const aiv_local table = FLOATS("table", N); /* OTHER */
    const aiv_local b = FLOATS("b", N);
    aiv_adds(core, table, doubled(core, k), 0, k->fixed ? N : N - 1);
    aiv_gather(core, b, table, offsets_in_order(core, N), 0, N);
    STORE(k->y, b, N); /* FAULT */
}

/* An undefined offset could address anything, so it is reported at once.
 * Reports: error undefined_data in 'part' 480..484, fix "fill the buffer". */
static void gather_by_undefined_offsets(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local b = FLOATS("b", N);
    const aiv_local part = aiv_local_as(INTS("part", N), AIV_UINT32); /* OTHER */
    aiv_data_copy(core, part, offsets_in_order(core, N), k->fixed ? N : N - 8);
    aiv_gather(core, b, a, part, 0, N); /* FAULT */
    STORE(k->y, b, N);
}

/* The mode applies to InitOutput too, which then adds 0 to what is there.
 * Reports: error undefined_data in 'y' 0..512, fix "before the mode is set". */
static void clearing_in_atomic_mode(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    if (k->fixed) {
        aiv_init_output(core, k->y, N, -3);
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
    }
    aiv_set_atomic_add(core, AIV_FLOAT32);            /* OTHER */
    aiv_init_output(core, k->y, N, k->fixed ? 3 : 0); /* FAULT */
    STORE(k->y, a, N);
    aiv_set_atomic_none(core);
}

/* The first copy's undefined data is overwritten, so only the last is to blame.
 * Reports: error undefined_data in 'y' 32..64, fix "fill the buffer". */
static void undefined_beside_a_repair(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local fresh = FLOATS("fresh", N); /* OTHER */
    STORE(k->y, fresh, N);
    aiv_pipe_barrier(core, AIV_PIPE_MTE3);
    COPY(k->y, a, N);
    aiv_pipe_barrier(core, AIV_PIPE_MTE3);
    COPY(aiv_global_at(k->y, 8), aiv_local_at(k->fixed ? a : fresh, 8), 8); /* FAULT */
}

/* Filling the buffer first does not help, since the copy overwrites the rest of its last block.
 * Reports: error undefined_data in 'y' 500..512, fix "right_padding". */
static void padding_copied_out(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    aiv_duplicate(core, a, 0, N);
    aiv_set_wait_flag(core, AIV_V_MTE2);
    LOAD(a, k->x, k->fixed ? N : N - 3);
    aiv_muls(core, a, a, 2, N); /* OTHER */
    STORE(k->y, a, N);          /* FAULT */
}

/* The loop takes only whole tiles. No line is to blame, so the finding has none.
 * Reports: error unwritten_output in 'y' 384..512, fix "last tile". */
static void no_last_tile(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    for (int64_t at = 0; k->fixed ? at < N : at + 48 <= N; at += 48) {
        STORE(aiv_global_at(k->y, at), aiv_local_at(a, at), aiv_lesser(48, N - at));
    }
}

#define EXAMPLES(X)                  \
    X(zeros_by_multiplying)          \
    X(packed_rows_in_a_large_buffer) \
    X(sum_over_padding)              \
    X(scalar_from_padding)           \
    X(short_mask)                    \
    X(workspace_taken_for_zeros)     \
    X(scalar_from_fresh_workspace)   \
    X(atomic_without_clearing)       \
    X(select_of_an_undefined_lane)   \
    X(select_by_undefined_bits)      \
    X(gather_of_an_undefined_lane)   \
    X(gather_by_undefined_offsets)   \
    X(clearing_in_atomic_mode)       \
    X(undefined_beside_a_repair)     \
    X(padding_copied_out)            \
    X(no_last_tile)

EXPORT_EXAMPLES(EXAMPLES)
