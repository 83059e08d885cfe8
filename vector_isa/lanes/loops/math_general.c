/* The instructions with a precision mode, in full: flush, compute, round, apply the error model,
 * flush. It follows scalar/math.c step by step, a vector at a time. */
#include "vector_isa/lanes/loops/precision.h"
#include "vector_isa/numerics/models.h"

typedef uint64_t vwide __attribute__((vector_size(VECTOR_BYTES)));

/* The last two count only for an instruction that divides. */
typedef struct operands {
    vfloat a, dividend, divisor;
} operands;

INLINE vfloat flushed(aiv_dtype dtype, vfloat x, uint32_t *lanes) {
    const vmask is_small = is_subnormal(dtype, x);
    *lanes = v_mask_bits(is_small);
    return v_select_float(is_small, (vfloat)((vbits)x & SIGN_BIT), x);
}

INLINE vdouble magnitude_of(vdouble x) {
    return (vdouble)((vwide)x & INT64_MAX);
}

/* As aiv_fitted_quotient. */
INLINE vdouble fitted_in_doubles(vdouble a, vdouble b, double threshold) {
    const uint64_t step = UINT64_C(1) << (52 - 23);
    const vdouble quotient = a / b;
    const vdouble size = magnitude_of(quotient);
    const vwide truncated = (vwide)size & ~(step - 1);
    const vdouble below = (vdouble)truncated;
    const vdouble gap = (vdouble)(truncated + step) - below;
    const vdouble remainder = magnitude_of(a) - below * magnitude_of(b);
    const vwide up = (vwide)(remainder >= threshold * gap * magnitude_of(b));
    const vwide is_ordinary = (vwide)(size > 0) & (vwide)(size < (double)INFINITY);
    const vwide fitted = (truncated + (up & step)) | ((vwide)quotient ^ (vwide)size);
    return (vdouble)((fitted & is_ordinary) | ((vwide)quotient & ~is_ordinary));
}

INLINE vdouble inverse_root(vdouble x) {
    for (int64_t i = 0; i < LANES / 2; i++) {
        x[i] = sqrt(x[i]);
    }
    return 1 / x;
}

INLINE vfloat unrounded_result(aiv_lane_op op, aiv_dtype dtype, operands in,
                               const aiv_math_mode *mode) {
    if (is_stressed(mode) && op == AIV_LANE_RSQRT) {
        return v_from_doubles(inverse_root(v_low_doubles(in.a)),
                              inverse_root(v_high_doubles(in.a)));
    }
    if (divides(op) && dtype == AIV_FLOAT32 && !mode->exact && !is_stressed(mode)) {
        const double threshold = mode->div_threshold;
        return v_from_doubles(
            fitted_in_doubles(v_low_doubles(in.dividend), v_low_doubles(in.divisor), threshold),
            fitted_in_doubles(v_high_doubles(in.dividend), v_high_doubles(in.divisor), threshold));
    }
    return nearest_result(op, in.a, in.dividend, in.divisor);
}

/* Where the product, which is exact in doubles, equals `z`. */
INLINE uint32_t product_equals(vfloat x, vfloat y, vfloat z) {
    const vwide one = (vwide)((vdouble){0} + 1);
    const vwide low = (vwide)(v_low_doubles(x) * v_low_doubles(y) == v_low_doubles(z));
    const vwide high = (vwide)(v_high_doubles(x) * v_high_doubles(y) == v_high_doubles(z));
    return v_mask_bits(
        v_equal(v_from_doubles((vdouble)(low & one), (vdouble)(high & one)), v_splat_float(1)));
}

/* The lanes whose result, if it is finite and not zero, is the true value. */
INLINE uint32_t exact_lanes(aiv_lane_op op, operands in, vfloat result) {
    const vfloat one = v_splat_float(1);
    switch (op) {
    case AIV_LANE_SQRT:
        return product_equals(result, result, in.a);
    case AIV_LANE_RSQRT: /* only a power of two can be, and then these products are exact */
        return v_mask_bits(v_equal(significand_of(result), one)) &
               product_equals(result * in.a, result, one);
    case AIV_LANE_EXP:
        return v_mask_bits(v_equal(in.a, v_splat_float(0)));
    case AIV_LANE_LN:
        return 0;
    default:
        return product_equals(result, in.divisor, in.dividend);
    }
}

INLINE vbits steps_outward(aiv_lane_op op, operands in, const aiv_math_mode *mode) {
    if (mode->error_model != AIV_MODEL_RANDOM) {
        return v_splat((uint32_t)aiv_steps_outward(mode, 0));
    }
    const bool is_quotient = op == AIV_LANE_DIV || op == AIV_LANE_RECIPROCAL;
    const vbits high = (vbits)(is_quotient ? in.dividend : in.a);
    const vbits low = is_quotient ? (vbits)in.divisor : v_splat(0);
    const uint64_t key = aiv_random_bits(mode->seed, 0);
    vbits steps = {0};
    for (int64_t i = 0; i < LANES; i++) {
        steps[i] = (uint32_t)aiv_random_steps(key, (uint64_t)high[i] << 32 | low[i]);
    }
    return steps;
}

/* As aiv_apply_error_model. */
INLINE vbits moved(aiv_format format, vbits rounded, vbits steps, uint32_t exact) {
    const vint magnitude = (vint)(rounded & ~aiv_format_sign(format));
    const vint infinity = (vint)v_splat(aiv_format_infinity(format));
    const vmask stays = v_either(
        v_either(v_equal_int(magnitude, (vint){0}), v_less_int(infinity - 1, magnitude)),
        v_either(v_equal_int((vint)((vbits)magnitude + steps), infinity), v_mask_from_bits(exact)));
    return v_select(stays, rounded, rounded + steps);
}

INLINE vbits flushed_bits(aiv_format format, vbits x, uint32_t *lanes) {
    const vint magnitude = (vint)(x & ~aiv_format_sign(format));
    const vmask is_small = v_less_int(magnitude, (vint)v_splat(aiv_format_least_normal(format)));
    *lanes = v_mask_bits(is_small) & v_mask_bits(v_less_int((vint){0}, magnitude));
    return v_select(is_small, x & aiv_format_sign(format), x);
}

INLINE vbits encoded(aiv_dtype dtype, vfloat x) {
    uint8_t bytes[VECTOR_BYTES];
    store_floats(dtype, bytes, x, LANES);
    return load_bits(aiv_dtype_bytes(dtype), bytes, LANES);
}

/* The lanes that lie midway between two halves, normal or not. The sum moves a subnormal half to
 * where the normal ones are as far apart. */
INLINE uint32_t half_ties(vfloat x) {
    const vfloat size = v_abs(x);
    return v_mask_bits(
        is_half_tie(v_select_float(v_less(size, v_splat_float(0x1p-14F)), size + 0x1p-14F, size)));
}

/* Replaces the given lanes of `bits` by the scalar definition's. */
static vbits redone(aiv_lane_op op, span at, uint32_t lanes, vbits bits) {
    for (; lanes != 0; lanes &= lanes - 1) {
        const int i = __builtin_ctz(lanes);
        const uint64_t a = aiv_read_bits(a_of(at, 2), i, 2);
        const uint64_t b = op == AIV_LANE_DIV ? aiv_read_bits(b_of(at, 2), i, 2) : 0;
        bits[i] = aiv_math_element(op, AIV_FLOAT16, (uint32_t)a, (uint32_t)b, at.job->mode,
                                   at.job->counts);
    }
    return bits;
}

INLINE uint32_t out_of_range(aiv_lane_op op, vfloat a, const aiv_math_mode *mode) {
    return mode->exact && (op == AIV_LANE_SQRT || op == AIV_LANE_RSQRT)
               ? v_mask_bits(v_less(v_splat_float(AIV_EXACT_ROOT_LIMIT), a)) &
                     v_mask_bits(v_less(a, v_splat_float(INFINITY)))
               : 0;
}

INLINE void general_step(aiv_lane_op op, aiv_dtype dtype, span at) {
    const aiv_math_mode *mode = at.job->mode;
    const int64_t bytes = aiv_dtype_bytes(dtype);
    uint32_t lost_a = 0;
    uint32_t lost_b = 0;
    uint32_t lost_results = 0;
    vfloat a = load_floats(dtype, a_of(at, bytes), at.count);
    vfloat b = op == AIV_LANE_DIV ? load_floats(dtype, b_of(at, bytes), at.count) : (vfloat){0};
    if (mode->flush) {
        a = flushed(dtype, a, &lost_a);
        b = flushed(dtype, b, &lost_b);
    }
    const operands in = {a, op == AIV_LANE_DIV ? a : v_splat_float(1), divisor_of(op, dtype, a, b)};
    const vfloat result =
        with_nans_of(mode, op, in.dividend, in.divisor, unrounded_result(op, dtype, in, mode));
    vbits bits = encoded(dtype, result);
    if (is_stressed(mode)) {
        bits = moved(aiv_format_of(dtype), bits, steps_outward(op, in, mode),
                     exact_lanes(op, in, rounded_to(dtype, result)));
    }
    if (mode->flush) {
        bits = flushed_bits(aiv_format_of(dtype), bits, &lost_results);
    }
    const uint32_t present = (1U << at.count) - 1;
    const uint32_t ties = dtype == AIV_FLOAT16 ? half_ties(result) & present : 0;
    const uint32_t counted = present & ~ties;
    aiv_lane_counts *counts = at.job->counts;
    counts->flushed_inputs +=
        __builtin_popcount(lost_a & counted) + __builtin_popcount(lost_b & counted);
    counts->flushed_outputs += __builtin_popcount(lost_results & counted);
    counts->out_of_range += __builtin_popcount(out_of_range(op, a, mode) & counted);
    store_bits(bytes, dst_of(at, bytes), ties != 0 ? redone(op, at, ties, bits) : bits, at.count);
}

void TARGETED(aiv_general_step)(aiv_lane_op op, aiv_dtype dtype, const aiv_lane_job *job,
                                int64_t row, int64_t first, int64_t count) {
    if (dtype == AIV_FLOAT32) {
        general_step(op, AIV_FLOAT32, (span){job, row, first, count});
    } else {
        general_step(op, AIV_FLOAT16, (span){job, row, first, count});
    }
}
