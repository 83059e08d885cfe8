/* One element of the instructions that have a precision mode: flush, compute, round, apply the
 * error model, flush. */
#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/numerics/exp_ln.h"
#include "vector_isa/numerics/models.h"

#include <math.h>

static uint32_t flushed(aiv_format format, uint32_t bits, int64_t *count) {
    const uint32_t magnitude = bits & ~aiv_format_sign(format);
    if (magnitude == 0 || magnitude >= aiv_format_least_normal(format)) {
        return bits;
    }
    ++*count;
    return bits & aiv_format_sign(format);
}

static double exponential(double x) {
    const aiv_doubles wide = {fabs(x) > AIV_EXP_LIMIT ? copysign(AIV_EXP_LIMIT, x) : x};
    return aiv_doubles_exp(wide)[0];
}

static double logarithm(double x) {
    if (x > 0 && isfinite(x)) {
        const aiv_doubles wide = {x, x};
        return aiv_doubles_ln(wide)[0];
    }
    if (x == 0) {
        return -INFINITY;
    }
    return x > 0 ? x : NAN;
}

/* Reciprocal has become Div by now. */
static double wide_result(aiv_lane_op op, double a, double b) {
    switch (op) {
    case AIV_LANE_SQRT:
        return sqrt(a);
    case AIV_LANE_RSQRT:
        return 1 / sqrt(a);
    case AIV_LANE_EXP:
        return exponential(a);
    case AIV_LANE_LN:
        return logarithm(a);
    default:
        return a / b;
    }
}

/* Whether a finite result other than zero is the true value. The products here are exact. */
static bool is_exact(aiv_lane_op op, double a, double b, double result) {
    switch (op) {
    case AIV_LANE_SQRT:
        return result * result == a;
    case AIV_LANE_RSQRT:
        return fma(result * result, a, -1) == 0;
    case AIV_LANE_EXP:
        return a == 0;
    case AIV_LANE_LN:
        return false;
    default:
        return result * b == a;
    }
}

static uint32_t nearest(aiv_dtype dtype, double value) {
    return (uint32_t)aiv_encode(dtype, value, AIV_CAST_RINT);
}

static uint32_t stressed_result(aiv_lane_op op, aiv_dtype dtype, double a, double b,
                                const aiv_math_mode *mode) {
    const uint32_t rounded = nearest(dtype, wide_result(op, a, b));
    if (is_exact(op, a, b, aiv_decode(dtype, rounded))) {
        return rounded;
    }
    const uint64_t operands = (uint64_t)aiv_float_bits((float)a) << 32 | aiv_float_bits((float)b);
    return aiv_apply_error_model(aiv_format_of(dtype), rounded, mode, operands);
}

static uint32_t modelled_result(aiv_lane_op op, aiv_dtype dtype, double a, double b,
                                const aiv_math_mode *mode) {
    if (op == AIV_LANE_RSQRT) {
        op = AIV_LANE_DIV;
        b = aiv_decode(dtype, nearest(dtype, sqrt(a)));
        a = 1;
    }
    const bool fitted = op == AIV_LANE_DIV && dtype == AIV_FLOAT32 && !mode->exact;
    return nearest(dtype,
                   fitted ? aiv_fitted_quotient(a, b, mode->div_threshold) : wide_result(op, a, b));
}

static uint32_t unflushed_result(aiv_lane_op op, aiv_dtype dtype, double a, double b,
                                 const aiv_math_mode *mode) {
    if (mode->estimate) {
        return nearest(dtype,
                       op == AIV_LANE_RSQRT ? aiv_rsqrt_estimate(a) : aiv_reciprocal_estimate(a));
    }
    if (op == AIV_LANE_RECIPROCAL) {
        op = AIV_LANE_DIV;
        b = a;
        a = 1;
    }
    const bool divides_nan = (op == AIV_LANE_DIV && (isnan(a) || isnan(b))) ||
                             (op == AIV_LANE_RSQRT && (isnan(a) || a < 0));
    if (mode->software && divides_nan) {
        return aiv_format_quiet_nan(aiv_format_of(dtype));
    }
    return mode->exact || mode->error_model == AIV_MODEL_FITTED
               ? modelled_result(op, dtype, a, b, mode)
               : stressed_result(op, dtype, a, b, mode);
}

uint32_t aiv_math_element(aiv_lane_op op, aiv_dtype dtype, uint32_t a, uint32_t b,
                          const aiv_math_mode *mode, aiv_lane_counts *counts) {
    const aiv_format format = aiv_format_of(dtype);
    b = op == AIV_LANE_DIV ? b : 0;
    if (mode->flush) {
        a = flushed(format, a, &counts->flushed_inputs);
        b = flushed(format, b, &counts->flushed_inputs);
    }
    const double x = aiv_decode(dtype, a);
    const bool is_root = op == AIV_LANE_SQRT || op == AIV_LANE_RSQRT;
    if (is_root && mode->exact && x > AIV_EXACT_ROOT_LIMIT && isfinite(x)) {
        counts->out_of_range++;
    }
    const uint32_t result = unflushed_result(op, dtype, x, aiv_decode(dtype, b), mode);
    return mode->flush ? flushed(format, result, &counts->flushed_outputs) : result;
}
