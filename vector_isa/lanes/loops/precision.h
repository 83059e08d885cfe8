/* What the two loops for the instructions with a precision mode share. */
#ifndef AIV_LANES_LOOPS_PRECISION_H
#define AIV_LANES_LOOPS_PRECISION_H

#include "vector_isa/lanes/loops/loop.h"

#define AIV_DOUBLES_BYTES VECTOR_BYTES
#include "vector_isa/numerics/exp_ln.h"

#include <math.h>

/* Does at most LANES elements, for any operands and any mode but the estimates. */
void TARGETED(aiv_general_step)(aiv_lane_op op, aiv_dtype dtype, const aiv_lane_job *job,
                                int64_t row, int64_t first, int64_t count);

/* The absolute value's significand, in [1, 2). It is 1 for zero and infinity. */
INLINE vfloat significand_of(vfloat x) {
    return (vfloat)(((vbits)x & 0x007FFFFFU) | 0x3F800000U);
}

INLINE vfloat exponential(vfloat x) {
    const vfloat limit = v_splat_float(AIV_EXP_LIMIT);
    x = v_select_float(v_less(limit, x), limit, v_select_float(v_less(x, -limit), -limit, x));
    return v_from_doubles(aiv_doubles_exp(v_low_doubles(x)), aiv_doubles_exp(v_high_doubles(x)));
}

INLINE vfloat logarithm(vfloat x) {
    const vfloat zero = v_splat_float(0);
    const vfloat infinity = v_splat_float(INFINITY);
    vfloat result =
        v_from_doubles(aiv_doubles_ln(v_low_doubles(x)), aiv_doubles_ln(v_high_doubles(x)));
    result = v_select_float(v_less(x, infinity), result, x);
    return nan_where(v_less(x, zero), v_select_float(v_equal(x, zero), -infinity, result));
}

INLINE bool divides(aiv_lane_op op) {
    return op == AIV_LANE_DIV || op == AIV_LANE_RECIPROCAL || op == AIV_LANE_RSQRT;
}

INLINE vfloat divisor_of(aiv_lane_op op, aiv_dtype dtype, vfloat a, vfloat b) {
    if (op == AIV_LANE_RSQRT) {
        return dtype == AIV_FLOAT32 ? v_sqrt(a) : rounded_to(dtype, with_device_nans(v_sqrt(a)));
    }
    return op == AIV_LANE_DIV ? b : a;
}

INLINE vfloat nearest_result(aiv_lane_op op, vfloat a, vfloat dividend, vfloat divisor) {
    switch (op) {
    case AIV_LANE_SQRT:
        return v_sqrt(a);
    case AIV_LANE_EXP:
        return exponential(a);
    case AIV_LANE_LN:
        return logarithm(a);
    default:
        return dividend / divisor;
    }
}

/* For half, 0 < |x| < 2^-14: the sum moves zero to the top of the signed range. */
INLINE vmask is_subnormal(aiv_dtype dtype, vfloat x) {
    if (dtype == AIV_FLOAT32) {
        return v_is_subnormal(x);
    }
    const vbits least_normal = v_splat(aiv_float_bits(0x1p-14F));
    return v_less_int((vint)((vbits)v_abs(x) + INT32_MAX), (vint)(least_normal + INT32_MAX));
}

/* Where a float lies midway between two normal halves, so that a second rounding may be wrong. */
INLINE vmask is_half_tie(vfloat x) {
    return v_equal_int((vint)x & 0x1FFF, (vint)v_splat(0x1000));
}

/* A software Div passes a NaN operand on as the quiet NaN; any other NaN is the device's. */
INLINE vfloat with_nans_of(const aiv_math_mode *mode, aiv_lane_op op, vfloat dividend,
                           vfloat divisor, vfloat result) {
    const vfloat quiet = (vfloat)v_splat(aiv_format_quiet_nan(aiv_format_of(AIV_FLOAT32)));
    result = with_device_nans(result);
    return divides(op) && mode->software
               ? v_select_float(v_unordered(dividend, divisor), quiet, result)
               : result;
}

INLINE bool is_stressed(const aiv_math_mode *mode) {
    return !mode->exact && mode->error_model != AIV_MODEL_FITTED;
}

#endif
