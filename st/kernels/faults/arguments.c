/* Arguments that the device would truncate or refuse, and modes that outlive the kernel. */
#include "harness.h"

/* The device's parameter has 8 bits, and would turn 256 into 0.
 * Reports: error bad_argument, fix "split the work". */
static void stride_of_256(aiv_core *core, const context *k) {
    const int64_t stride = k->fixed ? 255 : 256;
    const aiv_local a = doubled(core, k);
    const aiv_local rows = FLOATS("rows", 4096);
    const aiv_unary_repeat_params spread = {1, 1, stride, 8};
    aiv_adds_repeat(core, rows, a, 0, aiv_mask_lanes(64), 2, spread); /* FAULT */
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy_blocks(core, k->y, rows, (aiv_data_copy_params){2, 8, stride - 8, 0});
}

/* The 910B has no Scatter.
 * Reports: error unsupported, fix "aiv_get_arch". */
static void scatter_on_any_chip(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local b = FLOATS("b", N);
    const aiv_local offsets = offsets_in_order(core, N);
    if (k->fixed && aiv_get_arch(core) == AIV_ARCH_2201) {
        aiv_gather(core, b, a, offsets, 0, N);
    } else {
        aiv_scatter(core, b, a, offsets, 0, N); /* FAULT */
    }
    STORE(k->y, b, N);
}

/* The 950 does not promise that a count of 0 does nothing.
 * Reports: warning empty_instruction, fix "skip the call". */
static void empty_tail(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const int64_t tail = N % 64;
    if (!k->fixed || tail > 0) {
        aiv_muls(core, a, a, 2, tail); /* FAULT */
    }
    STORE(k->y, a, N);
}

/* The 950's 0 ULP Sqrt is promised only up to 2^126.
 * Reports: warning sqrt_range, fix "scale the operand". */
static void huge_square_root(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local b = FLOATS("b", N);
    aiv_duplicate(core, b, k->fixed ? 0x1p125 : 0x1p127, N);
    aiv_sqrt(core, b, b, N, aiv_site("root", AIV_PRECISION_0ULP_FTZ_FALSE)); /* FAULT */
    STORE(k->y, a, N);
}

/* The next kernel would start in counter mode.
 * Reports: warning mode_left_set, fix "aiv_set_mask_norm". */
static void counter_mode_left_on(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_unary_repeat_params dense = AIV_UNARY_REPEAT_PARAMS_INIT;
    LOAD(a, k->x, N);
    aiv_set_mask_count(core); /* FAULT */
    aiv_set_vector_mask(core, aiv_mask_lanes(N));
    aiv_muls_repeat(core, a, a, 2, aiv_mask_placeholder(), 1, dense);
    if (k->fixed) {
        aiv_set_mask_norm(core);
        aiv_reset_mask(core);
    }
    STORE(k->y, a, N);
}

/* The next kernel's copies would add.
 * Reports: warning mode_left_set, fix "aiv_set_atomic_none". */
static void atomics_left_on(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    aiv_init_output(core, k->y, N, 0);
    aiv_pipe_barrier(core, AIV_PIPE_MTE3);
    aiv_set_atomic_add(core, AIV_FLOAT32); /* FAULT */
    STORE(k->y, a, N);
    if (k->fixed) {
        aiv_set_atomic_none(core);
    }
}

#define EXAMPLES(X)         \
    X(stride_of_256)        \
    X(scatter_on_any_chip)  \
    X(empty_tail)           \
    X(huge_square_root)     \
    X(counter_mode_left_on) \
    X(atomics_left_on)

EXPORT_EXAMPLES(EXAMPLES)
