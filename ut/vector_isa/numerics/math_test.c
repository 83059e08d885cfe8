/* The precision modes against MPFR, on every target. */
#include "ut/vector_isa/numerics/oracle.h"
#include "ut/vector_isa/numerics/probe.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum { EVERY_HALF = 1 << 16, SAMPLES = 40000 };

static uint64_t magnitude_of(aiv_dtype dtype, uint64_t bits) {
    return bits & ~(uint64_t)aiv_format_sign(aiv_format_of(dtype));
}

static bool is_nan(aiv_dtype dtype, uint64_t bits) {
    return magnitude_of(dtype, bits) > aiv_format_infinity(aiv_format_of(dtype));
}

static uint64_t flushed_if(bool flush, aiv_dtype dtype, uint64_t bits, int64_t *count) {
    const uint64_t magnitude = magnitude_of(dtype, bits);
    if (!flush || magnitude == 0 || magnitude >= aiv_format_least_normal(aiv_format_of(dtype))) {
        return bits;
    }
    ++*count;
    return bits - magnitude;
}

/* What a mode that rounds to nearest must give. Rsqrt is Sqrt and then Reciprocal. */
static uint64_t expected_result(aiv_math math, aiv_dtype dtype, const aiv_math_mode *mode,
                                uint64_t a, uint64_t b, aiv_lane_counts *counts) {
    a = flushed_if(mode->flush, dtype, a, &counts->flushed_inputs);
    b = flushed_if(mode->flush, dtype, b, &counts->flushed_inputs);
    if (math == AIV_MATH_SQRT || math == AIV_MATH_RSQRT) {
        counts->out_of_range += mode->exact && a > 0x7E800000 && a < 0x7F800000;
    }
    if (math == AIV_MATH_RSQRT) {
        a = oracle_math(AIV_MATH_SQRT, dtype, a, 0, NULL);
        math = AIV_MATH_RECIPROCAL;
    }
    const bool divides = math == AIV_MATH_DIV || math == AIV_MATH_RECIPROCAL;
    if (mode->software && divides && (is_nan(dtype, a) || is_nan(dtype, b))) {
        return dtype == AIV_FLOAT32 ? 0x7FC00000 : 0x7E00;
    }
    return flushed_if(mode->flush, dtype, oracle_math(math, dtype, a, b, NULL),
                      &counts->flushed_outputs);
}

static void expect_nearest_on(aiv_math math, aiv_algo algo, probe_call call) {
    const aiv_math_mode mode = probe_mode(AIV_ARCH_3510, math, call.from, algo);
    aiv_lane_counts expected_counts = {0};
    uint64_t *expected = probe_allocate(call.count);
    for (int64_t i = 0; i < call.count; i++) {
        expected[i] = expected_result(math, call.from, &mode, call.a[i],
                                      call.b != NULL ? call.b[i] : 0, &expected_counts);
    }
    probe_expect_math(math, &mode, call, expected, &expected_counts);
    cr_assert_eq(expected_counts.flushed_inputs > 0, mode.flush);
    free(expected);
}

static void expect_nearest(aiv_math math, aiv_dtype dtype, aiv_algo algo) {
    const int64_t count = dtype == AIV_FLOAT16 ? EVERY_HALF : SAMPLES;
    uint64_t *a = probe_operands(dtype, count, 0);
    uint64_t *b = math == AIV_MATH_DIV ? probe_operands(dtype, count, 1) : NULL;
    expect_nearest_on(math, algo, (probe_call){dtype, dtype, count, .a = a, .b = b});
    free(a);
    free(b);
}

Test(precision_modes, exact_div_is_correctly_rounded) {
    expect_nearest(AIV_MATH_DIV, AIV_FLOAT32, AIV_PRECISION_0ULP_FTZ_FALSE);
    expect_nearest(AIV_MATH_DIV, AIV_FLOAT32, AIV_PRECISION_0ULP_FTZ_TRUE);
    expect_nearest(AIV_MATH_DIV, AIV_FLOAT32, AIV_DIFF_COMPENSATION);
}

Test(precision_modes, sqrt_is_correctly_rounded) {
    expect_nearest(AIV_MATH_SQRT, AIV_FLOAT32, AIV_PRECISION_0ULP_FTZ_FALSE);
    expect_nearest(AIV_MATH_SQRT, AIV_FLOAT32, AIV_FAST_INVERSE);
    expect_nearest(AIV_MATH_SQRT, AIV_FLOAT32, AIV_INTRINSIC);
}

Test(precision_modes, exact_rsqrt_is_sqrt_and_then_div) {
    expect_nearest(AIV_MATH_RSQRT, AIV_FLOAT32, AIV_PRECISION_0ULP_FTZ_FALSE);
    expect_nearest(AIV_MATH_RSQRT, AIV_FLOAT32, AIV_PRECISION_1ULP_FTZ_FALSE);
}

Test(precision_modes, every_half_operand_is_correctly_rounded) {
    for (int math = 0; math < AIV_MATH_COUNT; math++) {
        expect_nearest((aiv_math)math, AIV_FLOAT16, AIV_INTRINSIC);
        expect_nearest((aiv_math)math, AIV_FLOAT16, AIV_PRECISION_1ULP_FTZ_FALSE);
    }
}

Test(precision_modes, exp_and_ln_are_correctly_rounded_on_samples) {
    uint64_t *a = probe_operands(AIV_FLOAT32, SAMPLES, 2);
    ut_rng rng = {3};
    for (int64_t i = 1; i < SAMPLES; i += 4) { /* all of Exp's finite range */
        a[i] = aiv_float_bits((float)(ut_bits(&rng) >> 40) * 0x1p-24F * 196 - 106);
    }
    const probe_call call = {AIV_FLOAT32, AIV_FLOAT32, SAMPLES, .a = a};
    for (int math = AIV_MATH_EXP; math <= AIV_MATH_LN; math++) {
        expect_nearest_on((aiv_math)math, AIV_INTRINSIC, call);
        expect_nearest_on((aiv_math)math, AIV_PRECISION_1ULP_FTZ_FALSE, call);
    }
    free(a);
}

/* The estimates as Arm's manual defines FRECPE and FRSQRTE, in integers. Both return 9 bits. */
static void estimate_in_integers(mpfr_t x, aiv_math math) {
    long exponent;
    const double significand = mpfr_get_d_2exp(&exponent, x, MPFR_RNDN);
    const long cell = (long)(fabs(significand) * 512);
    long estimate = ((1 << 19) / (2 * cell + 1) + 1) / 2;
    if (math == AIV_MATH_RSQRT) {
        const long centre = exponent % 2 != 0 ? cell / 2 * 2 + 1 : (cell / 2 * 2 + 1) * 2;
        long root = 512;
        while (centre * (root + 1) * (root + 1) < 1 << 28) {
            root++;
        }
        estimate = (root + 1) / 2;
        exponent = (exponent + (exponent % 2 != 0)) / 2;
    }
    mpfr_set_si_2exp(x, significand < 0 ? -estimate : estimate, -8 - exponent, MPFR_RNDN);
}

static void expect_estimates(aiv_math math, aiv_dtype dtype, int64_t count) {
    uint64_t *a = probe_operands(dtype, count, 0);
    uint64_t *expected = probe_allocate(count);
    for (int64_t i = 0; i < count; i++) {
        MPFR_DECL_INIT(x, ORACLE_BITS);
        oracle_decode(x, dtype, a[i]);
        if (!mpfr_regular_p(x) || (math == AIV_MATH_RSQRT && mpfr_sgn(x) < 0)) {
            expected[i] = oracle_math(math, dtype, a[i], 0, NULL);
        } else {
            estimate_in_integers(x, math);
            expected[i] = oracle_encode(dtype, x, AIV_CAST_RINT);
        }
    }
    aiv_math_mode mode = probe_mode(AIV_ARCH_2201, math, dtype, AIV_INTRINSIC);
    const probe_call call = {dtype, dtype, count, .a = a};
    probe_expect_math(math, &mode, call, expected, NULL);
    mode.error_model = AIV_MODEL_TOWARD_ZERO; /* which must not touch an estimate */
    probe_expect_math(math, &mode, call, expected, NULL);
    free(a);
    free(expected);
}

Test(precision_modes, the_910b_estimates_follow_the_integer_definition) {
    expect_estimates(AIV_MATH_RECIPROCAL, AIV_FLOAT16, EVERY_HALF);
    expect_estimates(AIV_MATH_RSQRT, AIV_FLOAT16, EVERY_HALF);
    expect_estimates(AIV_MATH_RECIPROCAL, AIV_FLOAT32, SAMPLES / 4);
    expect_estimates(AIV_MATH_RSQRT, AIV_FLOAT32, SAMPLES / 4);
}
