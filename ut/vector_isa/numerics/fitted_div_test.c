/* The default Div: its definition in integers, and the rates that it was fitted to. */
#include "ut/vector_isa/numerics/oracle.h"
#include "ut/vector_isa/numerics/probe.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 40000, RATE_SAMPLES = 1000000, THRESHOLD_UNIT = 1024 };

/* The quotient, with the threshold in 1024ths of an ULP. The operands are finite and not zero. */
static float quotient_in_integers(float a, float b, uint64_t threshold) {
    int a_exponent;
    int b_exponent;
    const uint64_t dividend = (uint64_t)ldexpf(frexpf(fabsf(a), &a_exponent), 24);
    const uint64_t divisor = (uint64_t)ldexpf(frexpf(fabsf(b), &b_exponent), 24);
    const int shift = dividend < divisor ? 24 : 23;
    const uint64_t whole = (dividend << shift) / divisor;
    const uint64_t remainder = (dividend << shift) % divisor;
    const uint64_t rounded = whole + (remainder * THRESHOLD_UNIT >= threshold * divisor);
    return (float)copysign(ldexp((double)rounded, a_exponent - b_exponent - shift), (double)a * b);
}

static float flushed_if(bool flush, float x) {
    return flush && fpclassify(x) == FP_SUBNORMAL ? copysignf(0, x) : x;
}

static uint64_t expected_quotient(uint64_t a_bits, uint64_t b_bits, const aiv_math_mode *mode) {
    const float a = flushed_if(mode->flush, aiv_float_from_bits((uint32_t)a_bits));
    const float b = flushed_if(mode->flush, aiv_float_from_bits((uint32_t)b_bits));
    if (mode->software && isunordered(a, b)) {
        return 0x7FC00000;
    }
    if (!isfinite(a) || !isfinite(b) || a == 0 || b == 0) {
        return oracle_math(AIV_MATH_DIV, AIV_FLOAT32, aiv_float_bits(a), aiv_float_bits(b), NULL);
    }
    const uint64_t threshold = (uint64_t)(mode->div_threshold * THRESHOLD_UNIT);
    return aiv_float_bits(flushed_if(mode->flush, quotient_in_integers(a, b, threshold)));
}

/* The 950's Reciprocal and Rsqrt divide 1 by the operand, and by its root. */
static uint64_t expected_result(aiv_math math, uint64_t a, uint64_t b, const aiv_math_mode *mode) {
    if (math == AIV_MATH_RSQRT) {
        a = aiv_float_bits(flushed_if(mode->flush, aiv_float_from_bits((uint32_t)a)));
        a = oracle_math(AIV_MATH_SQRT, AIV_FLOAT32, a, 0, NULL);
    }
    return math == AIV_MATH_DIV ? expected_quotient(a, b, mode)
                                : expected_quotient(0x3F800000, a, mode);
}

static void expect_model(aiv_math math, aiv_math_mode mode) {
    uint64_t *a = probe_operands(AIV_FLOAT32, SAMPLES, 4);
    uint64_t *b = probe_operands(AIV_FLOAT32, SAMPLES, 5);
    uint64_t *expected = probe_allocate(SAMPLES);
    for (int64_t i = 0; i < SAMPLES; i++) {
        expected[i] = expected_result(math, a[i], b[i], &mode);
    }
    const probe_call call = {AIV_FLOAT32, AIV_FLOAT32, SAMPLES, .a = a, .b = b};
    probe_expect_math(math, &mode, call, expected, NULL);
    free(a);
    free(b);
    free(expected);
}

static void expect_model_of(aiv_arch arch, aiv_math math, aiv_algo algo) {
    expect_model(math, probe_mode(arch, math, AIV_FLOAT32, algo));
}

Test(fitted_div, follows_the_integer_definition) {
    expect_model_of(AIV_ARCH_3510, AIV_MATH_DIV, AIV_INTRINSIC);
    expect_model_of(AIV_ARCH_3510, AIV_MATH_DIV, AIV_PRECISION_1ULP_FTZ_FALSE);
    expect_model_of(AIV_ARCH_2201, AIV_MATH_DIV, AIV_INTRINSIC);
}

Test(fitted_div, serves_reciprocal_and_rsqrt_on_the_950) {
    expect_model_of(AIV_ARCH_3510, AIV_MATH_RECIPROCAL, AIV_INTRINSIC);
    expect_model_of(AIV_ARCH_3510, AIV_MATH_RECIPROCAL, AIV_PRECISION_1ULP_FTZ_FALSE);
    expect_model_of(AIV_ARCH_3510, AIV_MATH_RSQRT, AIV_INTRINSIC);
}

Test(fitted_div, takes_any_threshold_that_a_profile_may_have) {
    static const float thresholds[] = {0.5F, 0.75F, 1};
    for (size_t i = 0; i < PROBE_LENGTH(thresholds); i++) {
        expect_model(AIV_MATH_DIV, (aiv_math_mode){.div_threshold = thresholds[i]});
    }
}

/* The share of random quotients that differ from IEEE's. Each must be one step below it. */
static double mismatch_rate(aiv_arch arch) {
    uint64_t *a = probe_allocate(RATE_SAMPLES);
    uint64_t *b = probe_allocate(RATE_SAMPLES);
    ut_rng rng = {6};
    for (int64_t i = 0; i < RATE_SAMPLES; i++) { /* either sign, 2^-31 to 2 */
        a[i] = (ut_bits(&rng) & 0x8FFFFFFF) | 0x30000000;
        b[i] = (ut_bits(&rng) & 0x8FFFFFFF) | 0x30000000;
    }
    const aiv_math_mode mode = probe_mode(arch, AIV_MATH_DIV, AIV_FLOAT32, AIV_INTRINSIC);
    const probe_call call = {AIV_FLOAT32, AIV_FLOAT32, RATE_SAMPLES, .a = a, .b = b};
    uint64_t *results = probe_math(aiv_lanes_active(), AIV_MATH_DIV, &mode, call, NULL);
    uint64_t mismatches = 0;
    uint64_t all_steps = 0;
    for (int64_t i = 0; i < RATE_SAMPLES; i++) {
        const float ieee =
            aiv_float_from_bits((uint32_t)a[i]) / aiv_float_from_bits((uint32_t)b[i]);
        mismatches += aiv_float_bits(ieee) != results[i];
        all_steps |= aiv_float_bits(ieee) - results[i];
    }
    cr_assert_eq(all_steps, 1);
    free(a);
    free(b);
    free(results);
    return (double)mismatches / RATE_SAMPLES;
}

/* The margin is under four standard errors. */
Test(fitted_div, misses_ieee_at_the_observed_rates) {
    const double on_950 = mismatch_rate(AIV_ARCH_3510);
    const double on_910b = mismatch_rate(AIV_ARCH_2201);
    cr_assert(fabs(on_950 - 0.083) < 0.001, "the 950 misses %g", on_950);
    cr_assert(fabs(on_910b - 0.0625) < 0.0009, "the 910B misses %g", on_910b);
}
