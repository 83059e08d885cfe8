/* The stress models move each inexact result one step from the correctly rounded one. */
#include "ut/vector_isa/numerics/oracle.h"
#include "ut/vector_isa/numerics/probe.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { SAMPLES = 4000 };

static uint64_t *run(aiv_math math, aiv_math_mode mode, aiv_error_model model, uint64_t seed,
                     probe_call call) {
    mode.error_model = model;
    mode.seed = seed;
    return probe_math(aiv_lanes_active(), math, &mode, call, NULL);
}

static uint64_t *stepped_results(aiv_math math, probe_call call, uint64_t step) {
    const aiv_format format = aiv_format_of(call.from);
    uint64_t *expected = probe_allocate(call.count);
    for (int64_t i = 0; i < call.count; i++) {
        bool inexact;
        const uint64_t nearest = oracle_math(math, call.from, call.a[i], call.b[i], &inexact);
        const uint64_t size = nearest % aiv_format_sign(format);
        const uint64_t infinity = aiv_format_infinity(format);
        const bool moves = inexact && size > 0 && size < infinity && size + step < infinity;
        expected[i] = moves ? nearest + step : nearest;
    }
    return expected;
}

/* The random model takes each of the three steps about as often, and follows its seed. */
static void expect_random(aiv_math math, probe_call call, const uint64_t *lower,
                          const uint64_t *upper) {
    const aiv_math_mode keeping = {0};
    uint64_t *results = run(math, keeping, AIV_MODEL_RANDOM, 1, call);
    uint64_t *again = run(math, keeping, AIV_MODEL_RANDOM, 1, call);
    uint64_t *reseeded = run(math, keeping, AIV_MODEL_RANDOM, 2, call);
    probe_expect("the same seed", aiv_lanes_active(), call, again, results);
    int64_t steps[3] = {0};
    int64_t outside = 0;
    int64_t changed = 0;
    for (int64_t i = 0; i < call.count; i++) {
        if (results[i] < lower[i] || results[i] > upper[i]) {
            outside++;
        } else if (upper[i] - lower[i] == 2 && i % 2 == 1) { /* the even operands repeat */
            steps[results[i] - lower[i]]++;
            changed += results[i] != reseeded[i];
        }
    }
    const int64_t free_to_move = steps[0] + steps[1] + steps[2];
    cr_assert_eq(outside, 0);
    cr_assert_gt(free_to_move, SAMPLES / 10);
    cr_assert_gt(changed, free_to_move / 2);
    for (int step = 0; step < 3; step++) {
        cr_assert_gt(steps[step], free_to_move / 4);
    }
    free(results);
    free(again);
    free(reseeded);
}

static void expect_models(aiv_math math, aiv_dtype dtype) {
    uint64_t *a = probe_operands(dtype, SAMPLES, 7);
    uint64_t *b = probe_operands(dtype, SAMPLES, 8);
    const probe_call call = {dtype, dtype, SAMPLES, .a = a, .b = b};
    const aiv_math_mode keeping = {0};
    uint64_t *lower = stepped_results(math, call, UINT64_MAX);
    uint64_t *upper = stepped_results(math, call, 1);
    uint64_t *toward = run(math, keeping, AIV_MODEL_TOWARD_ZERO, 0, call);
    uint64_t *away = run(math, keeping, AIV_MODEL_AWAY_FROM_ZERO, 0, call);
    probe_expect(aiv_math_name(math), aiv_lanes_active(), call, toward, lower);
    probe_expect(aiv_math_name(math), aiv_lanes_active(), call, away, upper);
    expect_random(math, call, lower, upper);
    uint64_t *const arrays[] = {a, b, lower, upper, toward, away};
    for (size_t i = 0; i < PROBE_LENGTH(arrays); i++) {
        free(arrays[i]);
    }
}

Test(error_models, move_inexact_results_by_one_step) {
    for (int math = 0; math < AIV_MATH_COUNT; math++) {
        expect_models((aiv_math)math, AIV_FLOAT32);
        expect_models((aiv_math)math, AIV_FLOAT16);
    }
}

Test(error_models, leave_the_exact_modes_alone) {
    uint64_t *a = probe_operands(AIV_FLOAT32, SAMPLES, 9);
    uint64_t *b = probe_operands(AIV_FLOAT32, SAMPLES, 10);
    const probe_call call = {AIV_FLOAT32, AIV_FLOAT32, SAMPLES, .a = a, .b = b};
    for (int index = AIV_MATH_DIV; index <= AIV_MATH_RSQRT; index++) {
        const aiv_math math = (aiv_math)index;
        const aiv_math_mode mode =
            probe_mode(AIV_ARCH_3510, math, AIV_FLOAT32, AIV_PRECISION_0ULP_FTZ_FALSE);
        uint64_t *fitted = run(math, mode, AIV_MODEL_FITTED, 0, call);
        uint64_t *stressed = run(math, mode, AIV_MODEL_AWAY_FROM_ZERO, 0, call);
        probe_expect(aiv_math_name(math), aiv_lanes_active(), call, stressed, fitted);
        free(fitted);
        free(stressed);
    }
    free(a);
    free(b);
}
