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

INLINE vdouble rough_step(vdouble series, vdouble r, double term) {
    return v_rough_fma(series, r, (vdouble){0} + term);
}

/* As aiv_doubles_exp, but with a relative error below 2^-36. */
INLINE vdouble rough_exp(vdouble x) {
    const double shifter = 0x1.8p52 + 1023;
    const vdouble shifted = rough_step(x, (vdouble){0} + 0x1.71547652b82fep0, shifter);
    const vdouble r = v_rough_fma(shifted - shifter, (vdouble){0} - 0x1.62e42fefa39efp-1, x);
    const vdouble r2 = r * r;
    vdouble series = rough_step(r, (vdouble){0} + 1.0 / 362880, 1.0 / 40320);
    series = v_rough_fma(series, r2, rough_step(r, (vdouble){0} + 1.0 / 5040, 1.0 / 720));
    series = v_rough_fma(series, r2, rough_step(r, (vdouble){0} + 1.0 / 120, 1.0 / 24));
    series = v_rough_fma(series, r2, rough_step(r, (vdouble){0} + 1.0 / 6, 1.0 / 2));
    return v_rough_fma(series, r2, r + 1.0) * (vdouble)((aiv_double_words)shifted << 52);
}

/* The rough value decides if both ends of its error round to one float. About one vector in 200
 * needs the precise one, so the bits are always those of aiv_doubles_exp. */
INLINE vfloat exponential(vfloat x) {
    const vfloat limit = v_splat_float(AIV_EXP_LIMIT);
    x = v_select_float(v_less(limit, x), limit, v_select_float(v_less(x, -limit), -limit, x));
    const vdouble low = rough_exp(v_low_doubles(x));
    const vdouble high = rough_exp(v_high_doubles(x));
    const vfloat least = v_from_doubles(low * (1 - 0x1p-36), high * (1 - 0x1p-36));
    const vfloat most = v_from_doubles(low * (1 + 0x1p-36), high * (1 + 0x1p-36));
    if (__builtin_expect(v_mask_bits(v_less(least, most)) == 0, 1)) {
        return least;
    }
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
