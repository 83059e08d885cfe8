/* The rarer copies, and how the chips differ in the common ones. */
#include "ut/vector_isa/instructions/small_kernels.h"
#include "vector_isa/core/core.h"

static void is_pad_alone_fills_the_block(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)y;
    const aiv_local a = FRESH(AIV_FLOAT32);
    aiv_data_copy_pad_ext(
        core, a, x, aiv_burst(AIV_FLOAT32, 5),
        (aiv_pad_params){.is_pad = true, .padding_value = -9, .compact = variant == 1});
    HOLDS(aiv_local_at(a, 4), 4, aiv_get_arch(core) == AIV_ARCH_3510 ? -9 : 0);
}

Test(copy_forms, is_pad_alone_fills_the_block) {
    EXPECT_950(is_pad_alone_fills_the_block, 0, "");
    EXPECT_950(is_pad_alone_fills_the_block, 1, "");
    EXPECT_910B(is_pad_alone_fills_the_block, 0, "undefined_data?");
    EXPECT_910B(is_pad_alone_fills_the_block, 1, "unsupported");
}

SMALL_KERNEL(copies_with_a_wrapped_stride) {
    aiv_sim_run_ascend_c(core->sim);
    const aiv_local a = FRESH(AIV_FLOAT32);
    aiv_data_copy_pad(core, a, x, ((aiv_data_copy_params){variant, 8, -64, INT64_MAX / 16}));
    HOLDS(a, 0, 1);
}

Test(copy_forms, one_burst_uses_no_stride) {
    EXPECT_950(copies_with_a_wrapped_stride, 1, "");
    EXPECT_950(copies_with_a_wrapped_stride, 2, "bad_argument");
}

static void pad_value_register(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)y, (void)variant;
    const aiv_local a = FRESH(AIV_FLOAT32);
    aiv_set_pad_value(core, 0x40000000);
    aiv_data_copy_pad_ext(core, a, x, aiv_burst(AIV_FLOAT32, 2),
                          (aiv_pad_params){.left_padding = 1});
    HOLDS(a, 2, 0, 1, 2);
}

Test(copy_forms, pad_value_register) {
    EXPECT_950(pad_value_register, 0, "");
    EXPECT_910B(pad_value_register, 0, "");
}

static void compact_copy_out(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)variant;
    aiv_data_copy_pad_compact(core, y, HOLDING(AIV_FLOAT32, 1, 2, 3, 4),
                              (aiv_data_copy_params){2, 8, 0, 4});
    HOLDS(y, 1, 2);
    HOLDS(aiv_global_at(y, 3), 3, 4);
}

Test(copy_forms, compact_copy_out) {
    EXPECT_950(compact_copy_out, 0, "");
    EXPECT_910B(compact_copy_out, 0, "unsupported");
}

static void read_to_the_next_block(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)y;
    const aiv_local a = FRESH(AIV_FLOAT32);
    aiv_data_copy(core, a, aiv_global_at(x, variant == 1 ? 121 : 120), 8);
    HOLDS(aiv_local_at(a, 3), 123, 124);
    if (variant == 2) {
        (void)aiv_get_value(core, a, 5);
    }
}

Test(copy_forms, read_to_the_next_block) {
    EXPECT_950(read_to_the_next_block, 0, "gm_overrun?");
    EXPECT_910B(read_to_the_next_block, 0, "gm_overrun?");
    EXPECT_950(read_to_the_next_block, 1, "gm_overrun");
    EXPECT_950(read_to_the_next_block, 2, "undefined_data");
}

static void n_dimensions(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)y;
    const aiv_local a = FRESH(AIV_FLOAT32);
    const aiv_nd_params transposing = {
        2, {{10, 1, 2, 0, 1}, {1, 3, 2, 1, 0}}, variant == 1, 0x40E00000};
    aiv_data_copy_nd(core, a, x, &transposing);
    if (variant == 1) {
        HOLDS(a, 0, 10, 10, 0, 10, 10, 1, 11, 11);
    } else {
        HOLDS(a, 7, 7, 7, 0, 10, 7, 1, 11, 7);
    }
    aiv_data_copy_nd(
        core, a, x,
        &(aiv_nd_params){
            .rank = 3,
            .loops = {{1, 1, 2, 0, 0}, {0, 2, 2, 0, 0}, {variant == 2 ? 124 : 5, 4, 2, 0, 0}}});
    HOLDS(a, 0, 1, 0, 1, 5, 6, 5, 6);
}

Test(copy_forms, n_dimensions) {
    EXPECT_950(n_dimensions, 0, "");
    EXPECT_950(n_dimensions, 1, "");
    EXPECT_950(n_dimensions, 2, "gm_overrun");
    EXPECT_910B(n_dimensions, 0, "unsupported");
}

static void loop_mode(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)variant;
    const aiv_local a = FRESH(AIV_FLOAT32);
    aiv_set_loop_mode(core, (aiv_loop_mode_params){2, 2, 4, 32, 40, 64}, AIV_OUT_TO_UB);
    aiv_data_copy_pad(core, a, x, aiv_burst(AIV_FLOAT32, 1));
    aiv_reset_loop_mode(core, AIV_OUT_TO_UB);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    aiv_data_copy_pad(core, a, aiv_global_at(x, 7), aiv_burst(AIV_FLOAT32, 1));
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    aiv_set_loop_mode(core, (aiv_loop_mode_params){4, 1, 32, 4, 0, 0}, AIV_UB_TO_OUT);
    aiv_data_copy_pad(core, y, a, aiv_burst(AIV_FLOAT32, 1));
    HOLDS(y, 7, 1, 10, 11);
}

Test(copy_forms, loop_mode) {
    EXPECT_950(loop_mode, 0, "");
    EXPECT_910B(loop_mode, 0, "unsupported");
}

static void only_init_global_memory_ends_with_a_barrier(aiv_core *core, aiv_global x, aiv_global y,
                                                        int variant) {
    (void)x;
    const aiv_local a = HOLDING(AIV_FLOAT32, 3);
    if (variant == 0) {
        aiv_init_global_memory(core, y, 8, 0x40000000);
    } else {
        aiv_init_output(core, y, 8, 2);
    }
    aiv_set_atomic_add(core, AIV_FLOAT32);
    aiv_data_copy_pad(core, y, a, aiv_burst(AIV_FLOAT32, 1));
    aiv_set_atomic_none(core);
    HOLDS(y, 5, 2);
}

Test(copy_forms, only_init_global_memory_ends_with_a_barrier) {
    EXPECT_950(only_init_global_memory_ends_with_a_barrier, 0, "");
    EXPECT_910B(only_init_global_memory_ends_with_a_barrier, 0, "");
    EXPECT_950(only_init_global_memory_ends_with_a_barrier, 1, "pipe_race");
}

static void init_output_uses_free_ub(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    aiv_init_output(core, y, 8, 0);
    aiv_init_output(core, aiv_global_at(y, 8), 8, variant == 1);
    if (variant == 2) {
        aiv_data_copy(core, FRESH(AIV_FLOAT32), x, 8);
    }
    if (variant == 3) {
        (void)aiv_init_buffer(core, "all", AIV_UINT8,
                              aiv_local_bytes(core, aiv_spare_ub(core, AIV_UINT8)));
        aiv_init_output(core, y, 8, 0);
    }
}

Test(copy_forms, init_output_uses_free_ub) {
    EXPECT_950(init_output_uses_free_ub, 0, "");
    EXPECT_910B(init_output_uses_free_ub, 0, "");
    EXPECT_950(init_output_uses_free_ub, 1, "pipe_race");
    EXPECT_910B(init_output_uses_free_ub, 2, "pipe_race");
    EXPECT_950(init_output_uses_free_ub, 3, "ub_budget");
}

SMALL_KERNEL(init_output_starts_at_any_byte) {
    (void)variant;
    const aiv_global bytes = aiv_global_as(y, AIV_UINT8);
    aiv_init_global_memory(core, y, 1, 0);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    aiv_init_global_memory(core, aiv_global_as(aiv_global_at(bytes, 1), AIV_INT16), 1, 0x0201);
    HOLDS(bytes, 0, 1, 2, 0);
}

Test(copy_forms, init_output_starts_at_any_byte) {
    EXPECT_910B(init_output_starts_at_any_byte, 0, "");
}

static void scalar_atomics(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)variant;
    const aiv_global cell = aiv_global_as(y, AIV_UINT32);
    aiv_init_global_memory(core, cell, 8, 5);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    static const uint64_t steps[][4] = {
        /* kind, bits, expected, what it held */
        {AIV_SCALAR_ATOMIC_ADD, 2, 0, 5}, {AIV_SCALAR_ATOMIC_MAX, 9, 0, 7},
        {AIV_SCALAR_ATOMIC_MIN, 4, 0, 9}, {AIV_SCALAR_ATOMIC_CAS, 1, 3, 4},
        {AIV_SCALAR_ATOMIC_CAS, 1, 4, 4}, {AIV_SCALAR_ATOMIC_EXCH, 8, 0, 1}};
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
        cr_expect_eq(
            aiv_atomic(core, (aiv_scalar_atomic)steps[i][0], cell, steps[i][1], steps[i][2]),
            steps[i][3]);
    }
    HOLDS(cell, 8, 5);
}

Test(copy_forms, scalar_atomics) {
    EXPECT_950(scalar_atomics, 0, "");
    EXPECT_910B(scalar_atomics, 0, "unsupported");
}

static void scalar_atomics_are_on_pipe_s(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x;
    const aiv_local a = FRESH(AIV_FLOAT32);
    aiv_init_output(core, y, 8, 0);
    if (variant != 1) {
        aiv_set_wait_flag(core, AIV_MTE3_S);
    }
    (void)aiv_atomic(core, AIV_SCALAR_ATOMIC_ADD, y, 0x40000000, 0);
    if (variant != 2) {
        aiv_set_wait_flag(core, AIV_S_MTE2);
    }
    aiv_data_copy(core, a, y, 8);
    HOLDS(a, 2, 0);
}

Test(copy_forms, scalar_atomics_are_on_pipe_s) {
    EXPECT_950(scalar_atomics_are_on_pipe_s, 0, "");
    EXPECT_950(scalar_atomics_are_on_pipe_s, 1, "pipe_race");
    EXPECT_950(scalar_atomics_are_on_pipe_s, 2, "pipe_race");
}
