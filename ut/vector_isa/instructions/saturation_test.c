/* The control register, and the calls on the small and complex types. */
#include "ut/vector_isa/instructions/small_kernels.h"

#include <math.h>

static void set_bit(aiv_core *core, int64_t bit, int64_t value) {
    aiv_set_ctrl(core, bit, bit, value);
}

static aiv_local cast_of(aiv_core *core, aiv_dtype to, aiv_local src, aiv_round_mode mode) {
    const aiv_local dst = FRESH(to);
    aiv_cast(core, dst, src, mode, 4);
    return dst;
}

static aiv_local through(aiv_core *core, aiv_dtype dtype, aiv_local src, aiv_round_mode mode) {
    return cast_of(core, aiv_dtype_of(src), cast_of(core, dtype, src, mode), AIV_CAST_NONE);
}

/* NaN is not equal to itself, so tests look at its bits. */
static aiv_local as_bytes(aiv_local tensor) {
    return aiv_local_as(tensor, AIV_UINT8);
}

SMALL_KERNEL(float8_casts) {
    (void)variant;
    const aiv_local a = HOLDING(AIV_FLOAT32, 1.5, 1e6, -INFINITY, NAN);
    HOLDS(as_bytes(cast_of(core, AIV_FLOAT8_E4M3FN, a, AIV_CAST_RINT)), 0x3C, 0x7F, 0xFF, 0x7F);
    HOLDS(as_bytes(cast_of(core, AIV_FLOAT8_E5M2, a, AIV_CAST_RINT)), 0x3E, 0x7C, 0xFC, 0x7F);
    HOLDS(as_bytes(cast_of(core, AIV_HIFLOAT8, a, AIV_CAST_ROUND)), 0x0C, 0x6F, 0xEF, 0x80);
    set_bit(core, AIV_CTRL_KEEPS_INFINITY, 0);
    HOLDS(through(core, AIV_FLOAT8_E4M3FN, a, AIV_CAST_RINT), 1.5, 448, -448, 0);
    HOLDS(through(core, AIV_FLOAT8_E5M2, a, AIV_CAST_RINT), 1.5, 57344, -57344, 0);
    set_bit(core, AIV_CTRL_FLOAT8_KEEPS_NAN, 1);
    HOLDS(as_bytes(cast_of(core, AIV_FLOAT8_E4M3FN, a, AIV_CAST_RINT)), 0x3C, 0x7E, 0xFE, 0x7F);
    HOLDS(through(core, AIV_HIFLOAT8, a, AIV_CAST_ROUND), 1.5, 32768, -32768, 0);
}

SMALL_KERNEL(casts_with_no_mode) {
    (void)variant;
    const aiv_local a = HOLDING(AIV_BFLOAT16, -1.75, 100, -INFINITY, NAN);
    HOLDS(through(core, AIV_FLOAT4_E2M1, a, AIV_CAST_CEIL), -1.5, 6, -6, 0);
    HOLDS(through(core, AIV_FLOAT4_E1M2, a, AIV_CAST_RINT), -1.75, 1.75, -1.75, 0);
    HOLDS(as_bytes(cast_of(core, AIV_FLOAT8_E8M0, a, AIV_CAST_NONE)), 127, 133, 254, 255);
    set_bit(core, AIV_CTRL_CASTS_WRAP, 1);
    HOLDS(cast_of(core, AIV_UINT32, HOLDING(AIV_INT16, -1, 0, 1, 2), AIV_CAST_NONE), 0, 0, 1, 2);
    HOLDS(cast_of(core, AIV_UINT8, HOLDING(AIV_INT16, -1, 0, 256, 257), AIV_CAST_NONE), 255, 0, 0,
          1);
}

Test(saturation, casts) {
    EXPECT_950(float8_casts, 0, "");
    EXPECT_910B(float8_casts, 0, "unsupported");
    EXPECT_950(casts_with_no_mode, 0, "");
}

SMALL_KERNEL(half_arithmetic) {
    const aiv_local a = HOLDING(AIV_FLOAT16, 60000, 60000, -30000, 100, INFINITY);
    const aiv_local out = FRESH(AIV_FLOAT16);
    set_bit(core, AIV_CTRL_KEEPS_INFINITY, variant);
    aiv_muls(core, out, a, -2, 4);
    HOLDS(out, variant == 0 ? -65504 : -INFINITY, variant == 0 ? -65504 : -INFINITY, 60000, -200);
    if (variant == 0) {
        aiv_sub(core, out, a, a, 5);
        HOLDS(out, 0, 0, 0, 0, 0);
    }
    /* The vendor's example, in which the first pair saturates. */
    aiv_reduce_sum(core, out, a, FRESH(AIV_FLOAT16), 4);
    HOLDS(out, variant == 0 ? 35584 : INFINITY);
}

SMALL_KERNEL(integer_arithmetic) {
    const aiv_local a = HOLDING(AIV_INT16, 30000, -30000, 7);
    const aiv_local b = HOLDING(AIV_UINT32, 4e9, 3);
    set_bit(core, AIV_CTRL_INTEGERS_SATURATE, variant);
    aiv_add(core, a, a, a, 3);
    HOLDS(a, variant == 1 ? 32767 : -5536, variant == 1 ? -32768 : 5536, 14);
    aiv_mul(core, b, b, b, 2);
    HOLDS(b, variant == 1 ? UINT32_MAX : 4000000000U * 4000000000U, 9);
}

/* Each second run also shows that a kernel does not inherit the mode of the one before it. */
Test(saturation, arithmetic) {
    EXPECT_950(half_arithmetic, 0, "");
    EXPECT_950(half_arithmetic, 1, "");
    EXPECT_910B(half_arithmetic, 0, "");
    EXPECT_950(integer_arithmetic, 1, "");
    EXPECT_950(integer_arithmetic, 0, "");
    EXPECT_910B(integer_arithmetic, 1, "unsupported");
}

SMALL_KERNEL(complex_arithmetic) {
    const aiv_dtype part = variant == 0 ? AIV_FLOAT32 : AIV_FLOAT16;
    const aiv_dtype whole = variant == 0 ? AIV_COMPLEX64 : AIV_COMPLEX32;
    const aiv_local a = aiv_local_as(HOLDING(part, 1, 2, -3, 4, 1, -1), whole);
    const aiv_local b = aiv_local_as(HOLDING(part, 2, 2, 0, -2, 0, 0), whole);
    const aiv_local parts = FRESH(part);
    const aiv_local out = aiv_local_as(parts, whole);
    aiv_sub(core, out, a, b, 2);
    HOLDS(parts, -1, 0, -3, 6);
    aiv_mul(core, out, a, b, 2);
    HOLDS(parts, -2, 6, 8, 6);
    aiv_div(core, out, a, b, 3, aiv_site(NULL, AIV_INTRINSIC));
    HOLDS(parts, 0.75, 0.25, -2, -1.5, INFINITY, -INFINITY);
    aiv_adds(core, out, a, 10, 2);
    HOLDS(parts, 11, 2, 7, 4);
    aiv_duplicate(core, out, 5, 2);
    HOLDS(parts, 5, 0, 5, 0);
}

Test(complex_types, arithmetic) {
    EXPECT_950(complex_arithmetic, 0, "");
    EXPECT_950(complex_arithmetic, 1, "");
    EXPECT_910B(complex_arithmetic, 0, "unsupported");
}

SMALL_KERNEL(then_cast) {
    const aiv_local a = HOLDING(AIV_FLOAT16, 1.25, -4, 100, 3);
    const aiv_local b = HOLDING(AIV_FLOAT16, 1.25, 1, 100, -0.5);
    const aiv_local out = FRESH(AIV_INT8);
    aiv_then_cast(core, AIV_ADD_RELU_CAST, out, a, b, variant == 1 ? 5 : 4);
    HOLDS(out, 2, 0, 127, 2);
    if (variant == 1) {
        (void)aiv_get_value_int(core, out, 4);
    }
    aiv_then_cast(core, AIV_SUB_RELU_CAST, out, a, b, 4);
    HOLDS(out, 0, 0, 0, 4);
    aiv_then_cast_repeat(core, AIV_MUL_CAST, out, a, b, aiv_mask_lanes(3), 1,
                         (aiv_binary_repeat_params){1, 1, 1, 4, 8, 8});
    HOLDS(out, 2, -4, 127, 4);
}

Test(then_cast, rounds_and_saturates) {
    EXPECT_950(then_cast, 0, "");
    EXPECT_910B(then_cast, 0, "");
    EXPECT_950(then_cast, 1, "undefined_data");
}

SMALL_KERNEL(scalar_write_then_vector_read) {
    const aiv_local a = FRESH(AIV_FLOAT32);
    const int64_t before = aiv_get_system_cycle(core);
    aiv_set_value(core, a, 0, 3);
    if (variant == 1) {
        aiv_data_sync_barrier(core);
    }
    aiv_adds(core, a, a, 1, 1);
    cr_expect_gt(aiv_get_system_cycle(core), before);
}

Test(data_sync_barrier, orders_the_scalar_unit) {
    EXPECT_950(scalar_write_then_vector_read, 0, "pipe_race");
    EXPECT_950(scalar_write_then_vector_read, 1, "");
}
