/* The instructions with a precision mode, in the usual case: normal operands and results, under the
 * fitted model. The rest goes to math_general.c. */
#include "vector_isa/lanes/loops/precision.h"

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

/* The lanes that a mode may flush or count, or that a second rounding to half may get wrong. */
INLINE vmask unusual_lanes(aiv_lane_op op, aiv_dtype dtype, vfloat a, vfloat b, vfloat nearest) {
    const vmask input = is_subnormal(dtype, a);
    if (op == AIV_LANE_SQRT || op == AIV_LANE_RSQRT) {
        return v_either(input, v_less(v_splat_float(AIV_EXACT_ROOT_LIMIT), a));
    }
    const vmask either_end = v_either(input, is_subnormal(dtype, nearest));
    if (op == AIV_LANE_DIV) {
        return v_either(either_end, is_subnormal(dtype, b));
    }
    return dtype == AIV_FLOAT16 ? v_either(either_end, is_half_tie(nearest)) : either_end;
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
    const vmask unusual = unusual_lanes(op, dtype, a, b, nearest);
    const vmask is_nan = v_unordered(nearest, nearest);
    if (__builtin_expect(v_mask_bits(v_either(unusual, is_nan)) != 0, 0)) {
        if (v_mask_bits(unusual) != 0) {
            TARGETED(aiv_general_step)(op, dtype, job, at.row, at.first, at.count);
            return;
        }
        result = with_nans_of(job->mode, op, dividend, divisor, nan_where(is_nan, result));
    }
    store_floats(dtype, dst_of(at, bytes), result, at.count);
}

static void general_loop(const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype) {
    for (int64_t row = 0; row < job->rows; row++) {
        for (int64_t first = 0; first < job->count; first += LANES) {
            TARGETED(aiv_general_step)
            (op, dtype, job, row, first, lesser(LANES, job->count - first));
        }
    }
}

INLINE void math_loop(const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype) {
    const aiv_math_mode *mode = job->mode;
    if (mode->estimate) {
        aiv_scalar_map(job, op, dtype);
    } else if (is_stressed(mode)) {
        general_loop(job, op, dtype);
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
