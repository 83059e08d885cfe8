/* Lane-wise register instructions, against a model of one lane. */
#include "ut/vector_isa/reg/scene.h"
#include "vector_isa/numerics/formats.h"

#include <criterion/criterion.h>
#include <math.h>

static double greater(double a, double b) {
    if (isnan(a) || isnan(b)) {
        return NAN;
    }
    return a > b || (a == b && !signbit(a)) ? a : b;
}

static double float_model(aiv_reg_op op, double a, double b, double dst, double index,
                          double last) {
    const double results[AIV_REG_OP_COUNT] = {[AIV_REG_ADD] = a + b,
                                              [AIV_REG_ADDS] = a + b,
                                              [AIV_REG_SUB] = a - b,
                                              [AIV_REG_MUL] = a * b,
                                              [AIV_REG_MULS] = a * b,
                                              [AIV_REG_MAX] = greater(a, b),
                                              [AIV_REG_MAXS] = greater(a, b),
                                              [AIV_REG_MIN] = -greater(-a, -b),
                                              [AIV_REG_MINS] = -greater(-a, -b),
                                              [AIV_REG_PRELU] = a < 0 ? a * b : a,
                                              [AIV_REG_LEAKY_RELU] = a < 0 ? a * b : a,
                                              [AIV_REG_ABS_SUB] = fabs(a - b),
                                              [AIV_REG_MUL_ADD_DST] = a * b + dst,
                                              [AIV_REG_AXPY] = a * b + dst,
                                              [AIV_REG_MUL_DST_ADD] = a * dst + b,
                                              [AIV_REG_ABS] = fabs(a),
                                              [AIV_REG_RELU] = greater(a, 0),
                                              [AIV_REG_NEG] = -a,
                                              [AIV_REG_DUPLICATE] = b,
                                              [AIV_REG_ARANGE] = b + index,
                                              [AIV_REG_ARANGE_DOWN] = b + (last - index)};
    return results[op];
}

/* The results wrap. */
static uint64_t integer_model(aiv_reg_op op, aiv_dtype dtype, uint64_t a, uint64_t b, uint64_t dst,
                              uint64_t index, uint64_t last) {
    const bool is_signed = aiv_dtype_is_signed_integer(dtype);
    const uint64_t x = aiv_extend(dtype, a);
    const uint64_t y = aiv_extend(dtype, b);
    const bool is_less = is_signed ? (int64_t)x < (int64_t)y : x < y;
    const bool is_negative = is_signed && (int64_t)x < 0;
    const uint64_t shifted =
        is_signed ? (uint64_t)((int64_t)x >> (y < 64 ? y : 63)) : (y < 64 ? x >> y : 0);
    const uint64_t results[AIV_REG_OP_COUNT] = {[AIV_REG_ADD] = x + y,
                                                [AIV_REG_ADDS] = x + y,
                                                [AIV_REG_SUB] = x - y,
                                                [AIV_REG_MUL] = x * y,
                                                [AIV_REG_MULS] = x * y,
                                                [AIV_REG_MUL_HIGH] = x * y >> 32,
                                                [AIV_REG_MAX] = is_less ? y : x,
                                                [AIV_REG_MAXS] = is_less ? y : x,
                                                [AIV_REG_MIN] = is_less ? x : y,
                                                [AIV_REG_MINS] = is_less ? x : y,
                                                [AIV_REG_ABS_SUB] =
                                                    (int64_t)(x - y) < 0 ? y - x : x - y,
                                                [AIV_REG_SHIFT_LEFT] = y < 64 ? x << y : 0,
                                                [AIV_REG_SHIFT_LEFTS] = y < 64 ? x << y : 0,
                                                [AIV_REG_SHIFT_RIGHT] = shifted,
                                                [AIV_REG_SHIFT_RIGHTS] = shifted,
                                                [AIV_REG_MUL_ADD_DST] = x * y + dst,
                                                [AIV_REG_AXPY] = x * y + dst,
                                                [AIV_REG_MUL_DST_ADD] = x * dst + y,
                                                [AIV_REG_ABS] = is_negative ? 0 - x : x,
                                                [AIV_REG_RELU] = is_negative ? 0 : x,
                                                [AIV_REG_NEG] = 0 - x,
                                                [AIV_REG_DUPLICATE] = y,
                                                [AIV_REG_ARANGE] = y + index,
                                                [AIV_REG_ARANGE_DOWN] = y + last - index};
    return results[op];
}

static bool has(aiv_reg_op op, aiv_dtype dtype) {
    const bool shifts = op == AIV_REG_SHIFT_LEFT || op == AIV_REG_SHIFT_RIGHT ||
                        op == AIV_REG_SHIFT_LEFTS || op == AIV_REG_SHIFT_RIGHTS;
    if (op == AIV_REG_MUL_HIGH) {
        return dtype == AIV_INT32 || dtype == AIV_UINT32;
    }
    if (aiv_dtype_is_float(dtype)) {
        return !shifts && (op != AIV_REG_AXPY || dtype != AIV_BFLOAT16);
    }
    return op != AIV_REG_PRELU && op != AIV_REG_LEAKY_RELU &&
           (op != AIV_REG_ABS_SUB || dtype == AIV_INT64);
}

static void check_op(scene *s, aiv_reg_op op) {
    const bool is_binary = op < AIV_REG_ADDS;
    const bool reads_a = op < AIV_REG_DUPLICATE;
    const bool reads_dst =
        op == AIV_REG_MUL_ADD_DST || op == AIV_REG_MUL_DST_ADD || op == AIV_REG_AXPY;
    const bool shifts = op == AIV_REG_SHIFT_LEFTS || op == AIV_REG_SHIFT_RIGHTS;
    const uint64_t scalar = shifts ? ut_bits(&s->random) % 4 : lane_of(s->b, s->type, 0).bits;
    memcpy(s->dst, s->old, sizeof s->dst);
    if (is_binary) {
        aiv_reg_compute(op, s->type, s->dst, s->a, s->b, &s->mask);
    } else {
        aiv_reg_compute_scalar(op, s->type, s->dst, reads_a ? s->a : NULL, scalar, &s->mask);
    }
    for (int64_t i = 0; i < s->lanes; i++) {
        const lane_value a = lane_of(s->a, s->type, i);
        const lane_value b = is_binary ? lane_of(s->b, s->type, i) : (lane_value){scalar, false};
        const lane_value dst = lane_of(s->old, s->type, i);
        const bool is_undefined =
            (reads_a && a.is_undefined) || b.is_undefined || (reads_dst && dst.is_undefined);
        const aiv_dtype dtype = s->dtype;
        expect_masked(
            s, i,
            aiv_dtype_is_float(dtype)
                ? lane_with(dtype,
                            float_model(op, value_of(dtype, a), value_of(dtype, b),
                                        value_of(dtype, dst), (double)i, (double)s->lanes - 1),
                            is_undefined)
                : (lane_value){integer_model(op, dtype, a.bits, b.bits, dst.bits, (uint64_t)i,
                                             (uint64_t)s->lanes - 1),
                               is_undefined});
    }
}

static void arithmetic(scene *s) {
    for (aiv_reg_op op = 0; op < AIV_REG_OP_COUNT; op++) {
        if (has(op, s->dtype)) {
            check_op(s, op);
        }
    }
}

Test(reg_lanes, arithmetic) {
    PLAY(arithmetic, AIV_FLOAT32, AIV_FLOAT32 | AIV_REG_MERGING, AIV_FLOAT16, AIV_BFLOAT16,
         AIV_INT8, AIV_INT16, AIV_INT32, AIV_INT64, AIV_INT64 | AIV_REG_PAIR,
         AIV_INT64 | AIV_REG_PAIR | AIV_REG_MERGING, AIV_UINT8, AIV_UINT16, AIV_UINT32, AIV_UINT64);
}

/* Random bits are nearly always too great for a distance or a divisor. */
static void small_operands(scene *s) {
    for (int64_t i = 0; i < s->lanes; i++) {
        aiv_write_bits(s->b->data, i, s->width, (uint64_t)ut_int(&s->random, 2, 8 * s->width + 1));
    }
    check_op(s, AIV_REG_SHIFT_LEFT);
    check_op(s, AIV_REG_SHIFT_RIGHT);
    aiv_reg_math(AIV_MATH_DIV, AIV_INTRINSIC, s->type, s->dst, s->a, s->b, &s->mask);
    for (int64_t i = 0; i < s->lanes; i++) {
        const lane_value a = lane_of(s->a, s->type, i);
        const lane_value b = lane_of(s->b, s->type, i);
        const uint64_t quotient =
            aiv_dtype_is_signed_integer(s->dtype)
                ? (uint64_t)(aiv_sign_extend(a.bits, s->width) / (int64_t)b.bits)
                : a.bits / b.bits;
        expect_masked(s, i, (lane_value){quotient, a.is_undefined || b.is_undefined});
    }
}

Test(reg_lanes, shifts_and_integer_division) {
    PLAY(small_operands, AIV_INT8, AIV_UINT8, AIV_INT16, AIV_UINT16, AIV_INT32, AIV_UINT32,
         AIV_INT64, AIV_UINT64);
}

static void logic(scene *s) {
    for (aiv_reg_logic_op op = AIV_REG_AND; op <= AIV_REG_SELECT; op++) {
        const bool reads_b = op != AIV_REG_NOT && op != AIV_REG_MOVE;
        memcpy(s->dst, s->old, sizeof s->dst);
        aiv_reg_logic(op, s->type, s->dst, s->a, reads_b ? s->b : NULL, &s->mask);
        for (int64_t i = 0; i < s->lanes; i++) {
            const lane_value a = lane_of(s->a, s->type, i);
            const lane_value b = lane_of(s->b, s->type, i);
            const uint64_t bits[] = {a.bits & b.bits, a.bits | b.bits, a.bits ^ b.bits, ~a.bits,
                                     a.bits};
            if (op == AIV_REG_SELECT) {
                expect_lane(s->dst, s->type, i, is_lane_on(s, i) ? a : b);
            } else if (op > AIV_REG_OR || (!a.is_undefined && !b.is_undefined)) {
                expect_masked(
                    s, i, (lane_value){bits[op], a.is_undefined || (reads_b && b.is_undefined)});
            }
        }
    }
}

Test(reg_lanes, logic) {
    PLAY(logic, EVERY_WIDTH, AIV_UINT16 | AIV_REG_MERGING);
}

static void zero_decides(scene *s) {
    aiv_reg_compute_scalar(AIV_REG_DUPLICATE, s->type, s->b, NULL, 0, NULL);
    aiv_reg_logic(AIV_REG_AND, s->type, s->dst, s->a, s->b, NULL);
    aiv_reg_logic(AIV_REG_OR, s->type, s->other, s->a, s->b, NULL);
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_lane(s->dst, s->type, i, (lane_value){0});
        expect_lane(s->other, s->type, i, lane_of(s->a, s->type, i));
    }
}

Test(reg_lanes, a_zero_decides_and_but_not_or) {
    PLAY(zero_decides, AIV_UINT32);
}

static void compare(scene *s) {
    const aiv_cmp_mode mode = (aiv_cmp_mode)ut_int(&s->random, 0, 5);
    const bool has_scalar = ut_one_in(&s->random, 2);
    const lane_value scalar = {lane_of(s->a, s->type, 3).bits, false};
    aiv_reg_mask found;
    aiv_reg_compare(mode, s->type, &found, s->a, has_scalar ? NULL : s->b, scalar.bits, &s->mask);
    const int64_t step = AIV_REG_BYTES / s->lanes;
    for (int64_t bit = 0; bit < AIV_REG_BYTES; bit++) {
        const lane_value a = lane_of(s->a, s->type, bit / step);
        const lane_value b = has_scalar ? scalar : lane_of(s->b, s->type, bit / step);
        const double x = value_of(s->dtype, a);
        const double y = value_of(s->dtype, b);
        const bool holds[] = {
            [AIV_CMP_LT] = (x < y), [AIV_CMP_GT] = (x > y), [AIV_CMP_EQ] = x == y,
            [AIV_CMP_LE] = x <= y,  [AIV_CMP_GE] = x >= y,  [AIV_CMP_NE] = x != y};
        const bool counts = bit % step == 0 && mask_bit(&s->mask, bit);
        const bool is_undefined = counts && (a.is_undefined || b.is_undefined);
        if (is_undefined != ((found.undefined[bit / 64] >> bit % 64 & 1) != 0) ||
            (!is_undefined && mask_bit(&found, bit) != (counts && holds[mode]))) {
            cr_assert_fail("type %#x, mode %d, bit %d", s->type, mode, (int)bit);
        }
    }
}

Test(reg_lanes, compare) {
    PLAY(compare, AIV_FLOAT32, AIV_FLOAT16, AIV_BFLOAT16, AIV_INT8, AIV_UINT16, AIV_INT32,
         AIV_INT64, AIV_UINT64 | AIV_REG_PAIR);
}

/* Two halves with a carry between them make a 64-bit sum or difference. */
static void carries(scene *s) {
    const bool subtracts = ut_one_in(&s->random, 2);
    aiv_reg_mask carry;
    aiv_reg_add_with_carry(subtracts, &carry, &s->dst[0], &s->a[0], &s->b[0], NULL, &s->mask);
    aiv_reg_add_with_carry(subtracts, &carry, &s->dst[1], &s->a[1], &s->b[1], &carry, &s->mask);
    for (int64_t i = 0; i < s->lanes; i++) {
        const lane_value a = lane_of(s->a, s->type, i);
        const lane_value b = lane_of(s->b, s->type, i);
        expect_masked(s, i,
                      (lane_value){subtracts ? a.bits - b.bits : a.bits + b.bits,
                                   a.is_undefined || b.is_undefined});
    }
}

Test(reg_lanes, carries) {
    PLAY(carries, AIV_UINT64 | AIV_REG_PAIR);
}

static void check_math(scene *s, aiv_math math, aiv_algo algo) {
    const aiv_local x = aiv_local_as(s->buffer, s->dtype);
    const aiv_local y = aiv_local_at(x, s->lanes);
    const aiv_local z = aiv_local_at(y, s->lanes);
    aiv_reg_load(AIV_LOAD_NORM, 0, s->a, NULL, s->ub);
    aiv_reg_load(AIV_LOAD_NORM, 0, s->b, NULL, s->ub + AIV_REG_BYTES);
    aiv_reg_math(math, algo, s->type, s->dst, s->a, math == AIV_MATH_DIV ? s->b : NULL, &s->mask);
    const aiv_config config = {algo, NULL};
    if (math == AIV_MATH_DIV) {
        aiv_div_fn(s->core, AIV_HERE, z, x, y, s->lanes, config);
    } else {
        (math == AIV_MATH_SQRT ? aiv_sqrt_fn : (math == AIV_MATH_EXP ? aiv_exp_fn : aiv_ln_fn))(
            s->core, AIV_HERE, z, x, s->lanes, config);
    }
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_masked(s, i, (lane_value){aiv_read_bits(s->ub, 2 * s->lanes + i, s->width), false});
    }
}

static void math(scene *s) {
    static const aiv_math maths[] = {AIV_MATH_DIV, AIV_MATH_SQRT, AIV_MATH_EXP, AIV_MATH_LN};
    for (int i = 0; i < 4; i++) {
        check_math(s, maths[i], AIV_INTRINSIC);
        check_math(s, maths[i], AIV_PRECISION_1ULP_FTZ_FALSE);
    }
    if (s->dtype == AIV_FLOAT32) {
        check_math(s, AIV_MATH_DIV, AIV_PRECISION_0ULP_FTZ_FALSE);
    }
}

Test(reg_lanes, math_has_the_bits_of_the_memory_based_calls) {
    PLAY(math, AIV_FLOAT32, AIV_FLOAT16);
}

static void check_cast(scene *s, aiv_reg_type to, aiv_round_mode round) {
    const aiv_dtype dtype = (aiv_dtype)(to & 0xFF);
    const int64_t lanes =
        ((to & AIV_REG_PAIR) != 0 ? 2 * AIV_REG_BYTES : AIV_REG_BYTES) / aiv_dtype_bytes(dtype);
    const int64_t ratio = lanes > s->lanes ? lanes / s->lanes : s->lanes / lanes;
    const int64_t layout = ut_int(&s->random, 0, ratio - 1);
    aiv_reg_cast(to, s->type, (aiv_reg_cast_trait){(uint8_t)layout, (uint8_t)round, AIV_SAT},
                 s->dst, s->a, &s->mask);
    for (int64_t i = 0; i < lanes; i++) {
        const int64_t from = lanes > s->lanes ? i / ratio : i * ratio + layout;
        const lane_value in = lane_of(s->a, s->type, from);
        const double value = value_of(s->dtype, in);
        const bool is_on = is_lane_on(s, from) && (lanes <= s->lanes || i % ratio == layout);
        const uint64_t bits =
            aiv_encode(dtype, dtype == s->dtype ? aiv_round_to_whole(value, round) : value, round);
        expect_lane(s->dst, to, i, is_on ? (lane_value){bits, in.is_undefined} : (lane_value){0});
    }
}

static void casts(scene *s) {
    static const aiv_reg_type pairs[][2] = {
        {AIV_FLOAT32, AIV_FLOAT16}, {AIV_FLOAT32, AIV_BFLOAT16},
        {AIV_FLOAT32, AIV_INT32},   {AIV_FLOAT32, AIV_INT64},
        {AIV_FLOAT32, AIV_FLOAT32}, {AIV_FLOAT32, AIV_INT64 | AIV_REG_PAIR},
        {AIV_FLOAT16, AIV_FLOAT32}, {AIV_FLOAT16, AIV_INT8},
        {AIV_INT8, AIV_INT32},      {AIV_INT32, AIV_UINT8},
        {AIV_INT32, AIV_FLOAT32},   {AIV_INT64 | AIV_REG_PAIR, AIV_INT32}};
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        if (pairs[i][0] == s->type) {
            check_cast(s, pairs[i][1],
                       (aiv_round_mode)ut_int(&s->random, AIV_CAST_RINT, AIV_CAST_TRUNC));
        }
    }
}

Test(reg_lanes, casts) {
    PLAY(casts, AIV_FLOAT32, AIV_FLOAT16, AIV_INT8, AIV_INT32, AIV_INT64 | AIV_REG_PAIR);
}

static void wrapping(scene *s) {
    const bool is_global = ut_one_in(&s->random, 2);
    aiv_set_ctrl(s->core, 60, 60, is_global);
    aiv_reg_cast(AIV_INT16, s->type, (aiv_reg_cast_trait){0, AIV_CAST_NONE, AIV_NO_SAT}, s->dst,
                 s->a, NULL);
    for (int64_t i = 0; i < s->lanes; i++) {
        const lane_value in = lane_of(s->a, s->type, i);
        expect_lane(s->dst, AIV_INT16, 2 * i,
                    is_global ? lane_with(AIV_INT16, value_of(s->dtype, in), in.is_undefined) : in);
    }
}

Test(reg_lanes, no_sat_counts_only_while_bit_60_is_clear) {
    PLAY(wrapping, AIV_INT32);
}

static void adding_with_saturation(scene *s) {
    const bool is_half = s->dtype == AIV_FLOAT16;
    const bool saturates = ut_one_in(&s->random, 2);
    const double greatest = is_half ? 65504 : INT16_MAX;
    aiv_set_ctrl(s->core, is_half ? 48 : 53, is_half ? 48 : 53, saturates != is_half);
    aiv_reg_compute_scalar(AIV_REG_DUPLICATE, s->type, s->a, NULL,
                           lane_with(s->dtype, greatest, false).bits, NULL);
    aiv_reg_compute(AIV_REG_ADD, s->type, s->dst, s->a, s->a, &s->mask);
    const double unsaturated = is_half ? INFINITY : -2;
    for (int64_t i = 0; i < s->lanes; i++) {
        expect_masked(s, i, lane_with(s->dtype, saturates ? greatest : unsaturated, false));
    }
}

Test(reg_lanes, arithmetic_saturates_as_the_control_register_says) {
    PLAY(adding_with_saturation, AIV_FLOAT16, AIV_INT16);
}
