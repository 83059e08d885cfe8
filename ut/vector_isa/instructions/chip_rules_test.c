/* How the chips differ in their vector instructions, and the registers that those use. */
#include "ut/vector_isa/instructions/small_kernels.h"

#include <math.h>

static void reductions_end_on_the_scalar_unit(aiv_core *core, aiv_global x, aiv_global y,
                                              int variant) {
    (void)x, (void)y;
    const aiv_local a = HOLDING(AIV_FLOAT32, 1, 5, 2);
    const aiv_local top = FRESH(AIV_FLOAT32);
    if (variant == 2) {
        aiv_reduce_sum_repeat(core, top, a, FRESH(AIV_FLOAT32), aiv_mask_lanes(3), 1, 8);
    } else {
        aiv_reduce_max(core, top, a, FRESH(AIV_FLOAT32), 3, variant == 1);
    }
    cr_expect_eq(aiv_get_value(core, top, 0), variant == 2 ? 8 : 5);
}

Test(chip_rules, reductions_end_on_the_scalar_unit) {
    EXPECT_910B(reductions_end_on_the_scalar_unit, 0, "");
    EXPECT_910B(reductions_end_on_the_scalar_unit, 2, "");
    EXPECT_910B(reductions_end_on_the_scalar_unit, 1, "pipe_race");
    EXPECT_950(reductions_end_on_the_scalar_unit, 0, "pipe_race");
}

static void select_has_barriers(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y;
    const aiv_local bits = HOLDING(AIV_UINT8, 1);
    const aiv_local a = FRESH(AIV_FLOAT32);
    aiv_duplicate(core, a, 3, 8);
    if (variant == 0) {
        aiv_select(core, a, bits, a, a, AIV_VSEL_TENSOR_TENSOR_MODE, 8);
    } else {
        aiv_select_scalar(core, a, bits, a, 3, 8);
    }
    aiv_adds(core, a, a, 1, 8);
    HOLDS(a, 4, 4);
}

Test(chip_rules, select_has_barriers) {
    EXPECT_910B(select_has_barriers, 0, "");
    EXPECT_910B(select_has_barriers, 1, "pipe_race");
}

static bool went_on;

static void brcb_in_place_goes_on(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y, (void)variant;
    const aiv_local a = HOLDING(AIV_FLOAT32, 1, 2, 3, 4, 5, 6, 7, 8);
    aiv_brcb(core, a, a, 1, 1, 8);
    HOLDS(aiv_local_at(a, 7), 1, 2);
    went_on = true;
}

Test(chip_rules, brcb_in_place_goes_on) {
    EXPECT_910B(brcb_in_place_goes_on, 0, "overlap");
    cr_expect(went_on);
}

static void compare_masks_its_tail(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y, (void)variant;
    const aiv_local a = HOLDING(AIV_INT8, 1, -5, 2);
    const aiv_local bits = FRESH(AIV_UINT8);
    aiv_compare(core, bits, a, HOLDING(AIV_INT8, 1, 1, 1), AIV_CMP_GE, 3);
    HOLDS(bits, 5, 0);
    aiv_select_scalar(core, a, bits, a, 7, 3);
    aiv_compare_with_scalar(core, bits, a, (aiv_scalar){.bits = 2, .is_first = true}, AIV_CMP_LT,
                            3);
    HOLDS(a, 1, 7, 2);
    HOLDS(bits, 2, 0);
}

Test(chip_rules, compare_masks_its_tail) {
    EXPECT_950(compare_masks_its_tail, 0, "");
    EXPECT_910B(compare_masks_its_tail, 0, "unsupported");
}

static void integer_reductions(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y, (void)variant;
    const aiv_local wide = HOLDING(AIV_INT64, -7, -0x1p40, -3, -3);
    const aiv_local out = FRESH(AIV_INT64);
    aiv_reduce_max(core, out, wide, FRESH(AIV_INT64), 4, true);
    HOLDS(out, -3, 2);
    aiv_reduce_sum(core, out, wide, FRESH(AIV_INT64), 4);
    HOLDS(out, -0x1p40 - 13);
    const aiv_local narrow = HOLDING(AIV_INT16, 30000, 30000, -1);
    aiv_whole_reduce_sum(core, aiv_local_as(out, AIV_INT32), narrow, aiv_mask_lanes(3), 1, 1, 1, 8);
    HOLDS(aiv_local_as(out, AIV_INT32), 59999);
    aiv_whole_reduce_min(core, aiv_local_as(out, AIV_INT16), narrow, aiv_mask_lanes(2), 1, 1, 1, 8,
                         AIV_ORDER_VALUE_INDEX);
    HOLDS(aiv_local_as(out, AIV_INT16), 30000, 0);
}

Test(chip_rules, integer_reductions) {
    EXPECT_950(integer_reductions, 0, "");
    EXPECT_910B(integer_reductions, 0, "unsupported");
}

static void wider_types_and_ranges(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y, (void)variant;
    const aiv_local a = HOLDING(AIV_INT32, -5, 5);
    aiv_shift_right(core, a, a, 40, 2);
    HOLDS(a, -1, 0);
    aiv_not(core, aiv_local_as(a, AIV_FLOAT32), aiv_local_as(a, AIV_FLOAT32), 2);
    HOLDS(a, 0, -1);
    const aiv_local b = HOLDING(AIV_INT64, -1, 2);
    aiv_reciprocal(core, b, b, 2, aiv_site(NULL, AIV_INTRINSIC));
    HOLDS(b, -1, 0);
    const aiv_local low = HOLDING(AIV_INT32, -0x1p30, 3);
    aiv_mull(core, low, a, low, HOLDING(AIV_INT32, 12, 4), 2);
    HOLDS(low, 0, 12);
    HOLDS(a, -3, 0);
}

Test(chip_rules, wider_types_and_ranges) {
    EXPECT_950(wider_types_and_ranges, 0, "");
    EXPECT_910B(wider_types_and_ranges, 0, "bad_argument");
}

static void index_roundings_pile_up(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y;
    const aiv_local a = FRESH(AIV_FLOAT16);
    if (variant == 1) {
        aiv_duplicate(core, a, 0, 16);
    }
    aiv_create_vec_index(core, a, 0.3, 640);
    HOLDS(aiv_local_at(a, 512), 512);
}

Test(chip_rules, index_roundings_pile_up) {
    EXPECT_950(index_roundings_pile_up, 0, "");
    EXPECT_910B(index_roundings_pile_up, 0, "");
    EXPECT_950(index_roundings_pile_up, 1, "");
    EXPECT_910B(index_roundings_pile_up, 1, "pipe_race");
}

static void gather_mask_leaves_its_mask(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y, (void)variant;
    const aiv_local a = FRESH(AIV_FLOAT32);
    aiv_duplicate(core, a, 0, 64);
    aiv_pipe_barrier(core, AIV_PIPE_V);
    (void)aiv_gather_mask(core, FRESH(AIV_FLOAT32), a, 2, false, 10,
                          (aiv_gather_mask_params)AIV_GATHER_MASK_PARAMS_INIT);
    aiv_pipe_barrier(core, AIV_PIPE_V);
    aiv_duplicate_repeat(core, a, 1, aiv_mask_placeholder(), 1, 1, 8);
    HOLDS(a, 0, 1, 0, 1, 0, aiv_get_arch(core) == AIV_ARCH_3510);
}

Test(chip_rules, gather_mask_leaves_its_mask) {
    EXPECT_950(gather_mask_leaves_its_mask, 0, "");
    EXPECT_910B(gather_mask_leaves_its_mask, 0, "");
}

static void int4_casts(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y;
    const aiv_local a = HOLDING(AIV_FLOAT16, 1.5, -9, 7.5, -1);
    const aiv_local packed = HOLDING(AIV_UINT8, 0, 0);
    const aiv_local nibbles = aiv_local_as(packed, AIV_INT4);
    aiv_cast_repeat(core, nibbles, a, AIV_CAST_RINT, aiv_mask_bits(variant == 1 ? 8 : 12, 0), 1,
                    (aiv_unary_repeat_params){1, 1, 2, 8});
    HOLDS(packed, 0, 0xF7);
    aiv_cast(core, nibbles, a, AIV_CAST_FLOOR, 4);
    HOLDS(packed, 0x81, 0xF7);
    aiv_cast(core, a, nibbles, AIV_CAST_NONE, 4);
    HOLDS(a, 1, -8, 7, -1);
}

Test(chip_rules, int4_casts) {
    EXPECT_950(int4_casts, 0, "");
    EXPECT_910B(int4_casts, 0, "");
    EXPECT_950(int4_casts, 1, "bad_argument");
}

static void cast_deq(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y, (void)variant;
    const aiv_local a = HOLDING(AIV_INT16, 5, -1000, 100);
    const aiv_local out = FRESH(AIV_INT8);
    aiv_set_deq_scale(core, aiv_deq_factor(0x3F000000, -3, true));
    aiv_cast_deq(core, out, a, (aiv_deq_params){false, true}, 3);
    HOLDS(aiv_local_at(out, 16), -1, -128, 47);
    const aiv_local table = FRESH(AIV_UINT64);
    for (int64_t i = 0; i < 16; i++) {
        aiv_set_value_bits(core, table, i, aiv_deq_factor(0x3F800000, i, true));
    }
    aiv_set_wait_flag(core, AIV_S_V);
    aiv_set_deq_table(core, table);
    aiv_cast_deq(core, out, a, (aiv_deq_params){true, false}, 3);
    HOLDS(out, 5, -128, 102);
}

Test(chip_rules, cast_deq) {
    EXPECT_950(cast_deq, 0, "");
    EXPECT_910B(cast_deq, 0, "");
}

static void control_register(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y;
    const aiv_local a = HOLDING(AIV_FLOAT32, 70000, NAN, -70000);
    const aiv_local out = FRESH(AIV_INT16);
    aiv_set_ctrl(core, 59, 59, 1);
    cr_expect_eq(aiv_get_ctrl(core, 59, 60), 3);
    aiv_cast(core, out, a, AIV_CAST_RINT, 3);
    HOLDS(out, 4464, 0, -4464);
    aiv_set_ctrl(core, 60, 60, 0);
    aiv_cast(core, aiv_local_as(out, AIV_FLOAT16), a, AIV_CAST_RINT, 3);
    HOLDS(aiv_local_as(out, AIV_FLOAT16), 65504, 0, -65504);
    if (variant == 1) {
        aiv_set_ctrl(core, 6, 8, 1);
    }
}

Test(chip_rules, control_register) {
    EXPECT_950(control_register, 0, "");
    EXPECT_950(control_register, 1, "refused");
}

static void compare_mask_register(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y;
    const aiv_local a = HOLDING(AIV_FLOAT32, 1, 5, 2);
    const aiv_local b = HOLDING(AIV_FLOAT32, 3, 3, 3);
    const aiv_local bits = FRESH(AIV_UINT8);
    const aiv_binary_repeat_params plain = AIV_BINARY_REPEAT_PARAMS_INIT;
    aiv_compare_to_mask(core, a, b, AIV_CMP_LT, aiv_mask_lanes(3 + variant), plain);
    aiv_get_cmp_mask(core, bits);
    if (variant == 1) {
        aiv_select_by_cmp_mask(core, FRESH(AIV_FLOAT32), a, b, AIV_VSEL_CMPMASK_SPR, 1, plain);
        return;
    }
    HOLDS(bits, 5, 0);
    aiv_set_cmp_mask(core, b);
    aiv_select_scalar_by_cmp_mask(core, a, bits, a, 1, plain);
    HOLDS(a, 1, 3, 2);
    aiv_set_cmp_mask(core,
                     HOLDING(AIV_UINT32, (uint32_t)(uintptr_t)aiv_address_of(core, bits.view)));
    aiv_select_by_cmp_mask(core, a, b, a, AIV_VSEL_TENSOR_TENSOR_MODE, 1, plain);
    HOLDS(a, 3, 3, 3);
}

Test(chip_rules, compare_mask_register) {
    EXPECT_950(compare_mask_register, 0, "");
    EXPECT_910B(compare_mask_register, 0, "");
    EXPECT_950(compare_mask_register, 1, "undefined_data");
}

static void reduction_registers(aiv_core *core, aiv_global x, aiv_global y, int variant) {
    (void)x, (void)y;
    const aiv_local a = HOLDING(AIV_FLOAT32, 1, 2, 0, 0, 0, 0, 0, 0, 3, 4);
    aiv_reduce_sum(core, FRESH(AIV_FLOAT32), a, FRESH(AIV_FLOAT32), variant == 1 ? 11 : 2);
    const uint64_t sum = aiv_get_acc_val(core, AIV_FLOAT32);
    cr_expect(variant == 1 || sum == 0x40400000);
    aiv_whole_reduce_max(core, FRESH(AIV_FLOAT32), a, aiv_mask_lanes(2), 2, 1, 1, 1,
                         AIV_ORDER_ONLY_VALUE);
    int64_t index = 0;
    cr_expect_eq(aiv_get_reduce_max_min_count(core, AIV_FLOAT32, &index), 0x40800000);
    cr_expect_eq(index, 65);
}

Test(chip_rules, reduction_registers) {
    EXPECT_910B(reduction_registers, 0, "");
    EXPECT_910B(reduction_registers, 1, "undefined_data");
    EXPECT_950(reduction_registers, 0, "unsupported");
}
