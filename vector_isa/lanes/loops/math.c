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
__attribute__((noinline)) static vfloat redone(aiv_lane_op op, uint32_t lanes, vfloat a, vfloat b,
                                               vfloat result, const aiv_lane_job *job) {
    vbits bits = (vbits)result;
    for (; lanes != 0; lanes &= lanes - 1) {
        const int i = __builtin_ctz(lanes);
        bits[i] =
            aiv_math_element(op, AIV_FLOAT32, ((vbits)a)[i], ((vbits)b)[i], job->mode, job->counts);
    }
    return (vfloat)bits;
}

INLINE bool divides(aiv_lane_op op) {
    return op == AIV_LANE_DIV || op == AIV_LANE_RECIPROCAL || op == AIV_LANE_RSQRT;
}

INLINE vfloat divisor_of(aiv_lane_op op, vfloat a, vfloat b) {
    if (op == AIV_LANE_RSQRT) {
        return v_sqrt(a);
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

/* The lanes that a mode may flush or count. */
INLINE vmask delicate_lanes(aiv_lane_op op, vfloat a, vfloat b, vfloat nearest) {
    const vmask input = v_is_subnormal(a);
    switch (op) {
    case AIV_LANE_DIV:
        return v_either(v_either(input, v_is_subnormal(b)), v_is_subnormal(nearest));
    case AIV_LANE_SQRT:
    case AIV_LANE_RSQRT:
        return v_either(input, v_less(v_splat_float(AIV_EXACT_ROOT_LIMIT), a));
    default:
        return v_either(input, v_is_subnormal(nearest));
    }
}

INLINE void math_step(span at, const aiv_lane_job *job, aiv_lane_op op, bool fitted, vfloat slack) {
    const vfloat a = (vfloat)v_load32(a_of(at, 4), at.count);
    const vfloat b = op == AIV_LANE_DIV ? (vfloat)v_load32(b_of(at, 4), at.count) : a;
    const vfloat dividend = op == AIV_LANE_DIV ? a : v_splat_float(1);
    const vfloat divisor = divisor_of(op, a, b);
    const vfloat nearest = nearest_result(op, a, dividend, divisor);
    vfloat result = fitted ? fitted_quotient(dividend, divisor, nearest, slack) : nearest;
    const vmask delicate = delicate_lanes(op, a, b, nearest);
    const vmask is_nan = v_unordered(nearest, nearest);
    if (__builtin_expect(v_mask_bits(v_either(delicate, is_nan)) != 0, 0)) {
        result = nan_where(is_nan, result);
        if (divides(op) && job->mode->software) {
            const vbits quiet = v_splat(aiv_format_quiet_nan(aiv_format_of(AIV_FLOAT32)));
            result = v_select_float(v_unordered(dividend, divisor), (vfloat)quiet, result);
        }
        if (v_mask_bits(delicate) != 0) {
            result = redone(op, v_mask_bits(delicate), a, b, result, job);
        }
    }
    v_store32(dst_of(at, 4), (vbits)result, at.count);
}

INLINE void math_loop(const aiv_lane_job *job, aiv_lane_op op) {
    const aiv_math_mode *mode = job->mode;
    const bool modelled = mode->error_model == AIV_MODEL_FITTED && !mode->estimate;
    if (mode->exact || (modelled && !divides(op))) {
        FOR_EACH_SPAN(job, LANES, math_step, job, op, false, v_splat_float(0));
    } else if (modelled) {
        const vfloat slack = v_splat_float((1 - mode->div_threshold) * 0x1p-23F);
        FOR_EACH_SPAN(job, LANES, math_step, job, op, true, slack);
    } else {
        aiv_scalar_map(job, op, AIV_FLOAT32);
    }
}

#define EACH_OP(X) X(DIV) X(SQRT) X(RSQRT) X(RECIPROCAL) X(EXP) X(LN)
#define DEFINE(op)                                   \
    static void loop_##op(const aiv_lane_job *job) { \
        math_loop(job, AIV_LANE_##op);               \
    }
#define INSTALL(op) table->map[AIV_LANE_##op][AIV_FLOAT32] = loop_##op;

EACH_OP(DEFINE)

void TARGETED(aiv_install_math)(aiv_lanes *table) {
    EACH_OP(INSTALL)
}
