/* The instructions with a precision mode. A vector computes the usual case; the lanes that hold a
 * subnormal, and the estimates and stress models, go to the scalar definition. */
#include "vector_isa/lanes/loops/loop.h"

#define AIV_DOUBLES_BYTES VECTOR_BYTES
#include "vector_isa/numerics/exp_ln.h"

#include <math.h>

/* The absolute value's significand, in [1, 2). It is 1 for zero and infinity. */
INLINE vfloat significand_of(vfloat x) {
    return (vfloat)(((vbits)x & 0x007FFFFFU) | 0x3F800000U);
}

/* Takes the nearest quotient one step toward zero if it is too large by more than `slack`, which
 * is the part of an ULP above the threshold. On significands the residual cannot underflow, so it
 * is exact; a quotient of zero or infinity gives none above zero. */
INLINE vfloat fitted_quotient(vfloat a, vfloat b, vfloat nearest, vfloat slack) {
    const vfloat divisor = significand_of(b);
    vfloat dividend = significand_of(a);
    dividend = v_select_float(v_less(dividend, divisor), dividend + dividend, dividend);
    const vfloat excess = v_fma(significand_of(nearest), divisor, -dividend);
    const vmask too_large = v_less(v_fma(slack, divisor, -excess), v_splat_float(0));
    return (vfloat)v_decrement_where(too_large, (vbits)nearest);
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

/* Replaces the given lanes of `result` by the scalar definition's. */
__attribute__((noinline)) static vfloat redone(aiv_lane_op op, aiv_dtype dtype, uint32_t lanes,
                                               const aiv_lane_job *job, int64_t row, int64_t first,
                                               vfloat result) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    const span at = {job, row, first, LANES};
    for (; lanes != 0; lanes &= lanes - 1) {
        const int i = __builtin_ctz(lanes);
        const uint64_t a = aiv_read_bits(a_of(at, bytes), i, bytes);
        const uint64_t b = op == AIV_LANE_DIV ? aiv_read_bits(b_of(at, bytes), i, bytes) : 0;
        const uint32_t bits =
            aiv_math_element(op, dtype, (uint32_t)a, (uint32_t)b, job->mode, job->counts);
        result = v_select_float(v_mask_from_bits(1U << i), splat_scalar(dtype, bits), result);
    }
    return result;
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

/* The lanes that a mode may flush or count, or that a second rounding to half may get wrong. */
INLINE vmask scalar_lanes(aiv_lane_op op, aiv_dtype dtype, vfloat a, vfloat b, vfloat nearest) {
    const vmask input = is_subnormal(dtype, a);
    if (op == AIV_LANE_SQRT || op == AIV_LANE_RSQRT) {
        return v_either(input, v_less(v_splat_float(AIV_EXACT_ROOT_LIMIT), a));
    }
    const vmask either_end = v_either(input, is_subnormal(dtype, nearest));
    if (op == AIV_LANE_DIV) {
        return v_either(either_end, is_subnormal(dtype, b));
    }
    const vmask half_tie = v_equal_int((vint)nearest & 0x1FFF, (vint)v_splat(0x1000));
    return dtype == AIV_FLOAT16 ? v_either(either_end, half_tie) : either_end;
}

/* `job` is the original of at.job, which must not escape. A `slack` of NULL rounds to nearest. */
INLINE void math_step(span at, const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype,
                      const vfloat *slack) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    const vfloat a = load_floats(dtype, a_of(at, bytes), at.count);
    const vfloat b = op == AIV_LANE_DIV ? load_floats(dtype, b_of(at, bytes), at.count) : a;
    const vfloat dividend = op == AIV_LANE_DIV ? a : v_splat_float(1);
    const vfloat divisor = divisor_of(op, dtype, a, b);
    const vfloat nearest = nearest_result(op, a, dividend, divisor);
    vfloat result = slack != NULL ? fitted_quotient(dividend, divisor, nearest, *slack) : nearest;
    const vmask needs_scalar = scalar_lanes(op, dtype, a, b, nearest);
    const vmask is_nan = v_unordered(nearest, nearest);
    if (__builtin_expect(v_mask_bits(v_either(needs_scalar, is_nan)) != 0, 0)) {
        result = nan_where(is_nan, result);
        if (divides(op) && job->mode->software) {
            const vbits quiet = v_splat(aiv_format_quiet_nan(aiv_format_of(AIV_FLOAT32)));
            result = v_select_float(v_unordered(dividend, divisor), (vfloat)quiet, result);
        }
        const uint32_t lanes = v_mask_bits(needs_scalar) & ((1U << at.count) - 1);
        if (lanes != 0) {
            result = redone(op, dtype, lanes, job, at.row, at.first, result);
        }
    }
    store_floats(dtype, dst_of(at, bytes), result, at.count);
}

INLINE void math_loop(const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype) {
    const aiv_math_mode *mode = job->mode;
    if (mode->estimate || (!mode->exact && mode->error_model != AIV_MODEL_FITTED)) {
        aiv_scalar_map(job, op, dtype);
    } else if (divides(op) && dtype == AIV_FLOAT32 && !mode->exact) {
        const vfloat slack = v_splat_float((1 - mode->div_threshold) * 0x1p-23F);
        FOR_EACH_SPAN(job, LANES, math_step, job, op, dtype, &slack);
    } else {
        FOR_EACH_SPAN(job, LANES, math_step, job, op, dtype, NULL);
    }
}

#define EACH_OP(X, type) \
    X(DIV, type) X(SQRT, type) X(RSQRT, type) X(RECIPROCAL, type) X(EXP, type) X(LN, type)
#define EACH_LOOP(X) EACH_OP(X, FLOAT32) EACH_OP(X, FLOAT16)
#define DEFINE(op, type)                                      \
    static void loop_##op##_##type(const aiv_lane_job *job) { \
        math_loop(job, AIV_LANE_##op, AIV_##type);            \
    }
#define INSTALL(op, type) table->map[AIV_LANE_##op][AIV_##type] = loop_##op##_##type;

EACH_LOOP(DEFINE)

void TARGETED(aiv_install_math)(aiv_lanes *table) {
    EACH_LOOP(INSTALL)
}
