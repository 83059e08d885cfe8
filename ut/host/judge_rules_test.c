/* Each rule, just inside and just outside its limit. */
#include "host/judge/judge.h"
#include "ut/support/tensors.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { COUNT = 10000 };

static aiv_tensor holding(aiv_dtype dtype, int64_t count, void *data) {
    aiv_tensor tensor = UT_SHAPE(dtype, count);
    tensor.data = data;
    return tensor;
}

static judge_verdict judge_one(judge_rule rule, aiv_dtype dtype, double value, double golden) {
    uint64_t storage = 0;
    aiv_store(dtype, &storage, 0, value);
    const aiv_tensor actual = holding(dtype, 1, &storage);
    const aiv_tensor expected = holding(AIV_FLOAT64, 1, &golden);
    return judge_tensor(&actual, &(judge_terms){.rule = rule, .expected = &expected});
}

static aiv_tensor with_misses(aiv_dtype dtype, double base, int64_t misses, double miss) {
    aiv_tensor tensor = ut_zeros(UT_SHAPE(dtype, COUNT));
    for (int64_t i = 0; i < COUNT; i++) {
        aiv_store(dtype, tensor.data, i, i < misses ? miss : base);
    }
    return tensor;
}

/* Whether COUNT ones pass when `misses` of them are `miss` instead. */
static bool ones_pass(judge_rule rule, aiv_dtype dtype, int64_t misses, double miss) {
    aiv_tensor actual = with_misses(dtype, 1, misses, miss);
    aiv_tensor expected = with_misses(AIV_FLOAT64, 1, 0, 0);
    const bool passed =
        judge_tensor(&actual, &(judge_terms){.rule = rule, .expected = &expected}).passed;
    free(actual.data);
    free(expected.data);
    return passed;
}

Test(judge_rules, ulps_are_steps_of_the_outputs_dtype_from_the_rounded_golden) {
    const judge_rule rule = {.kind = RULE_MAX_ULP, .max_ulp = 1};
    cr_expect_eq(judge_one(rule, AIV_FLOAT32, 1, 1 + 0x1p-25).max_ulp, 0);
    cr_expect_eq(judge_one(rule, AIV_FLOAT32, 1 - 0x1p-24, 1 + 0x1p-23).max_ulp, 2);
    cr_expect_eq(judge_one(rule, AIV_FLOAT32, -0x1p-149, 0x1p-148).max_ulp, 3);
    cr_expect_eq(judge_one(rule, AIV_FLOAT32, -0.0, 0).max_ulp, 0);
    cr_expect_eq(judge_one(rule, AIV_FLOAT16, 1 + 0x1p-10, 1).max_ulp, 1);
    cr_expect_eq(judge_one(rule, AIV_BFLOAT16, 1 + 0x1p-6, 1).max_ulp, 2);
    cr_expect_eq(judge_one(rule, AIV_INT8, -128, 127).max_ulp, 255);
    cr_expect(judge_one(rule, AIV_FLOAT16, 1 + 0x1p-10, 1).passed);
    cr_expect_not(judge_one(rule, AIV_FLOAT16, 1 + 0x1p-9, 1).passed);
}

Test(judge_rules, nan_matches_nan_and_infinities_match_by_sign_under_every_rule) {
    for (int kind = RULE_DEFAULT; kind < RULE_CROSS_CHECK; kind++) {
        const judge_rule rule = {.kind = (rule_kind)kind, .max_ulp = UINT64_MAX, .rtol = 1e300};
        cr_expect(judge_one(rule, AIV_FLOAT32, NAN, -NAN).passed);
        cr_expect(judge_one(rule, AIV_FLOAT32, -INFINITY, -INFINITY).passed);
        cr_expect(judge_one(rule, AIV_FLOAT16, INFINITY, 70000).passed, "70000 rounds to inf");
        cr_expect_not(judge_one(rule, AIV_FLOAT32, INFINITY, -INFINITY).passed);
        cr_expect_not(judge_one(rule, AIV_FLOAT32, INFINITY, FLT_MAX).passed);
        cr_expect_not(judge_one(rule, AIV_FLOAT32, FLT_MAX, INFINITY).passed);
        cr_expect_not(judge_one(rule, AIV_FLOAT32, NAN, 1).passed);
        cr_expect_not(judge_one(rule, AIV_FLOAT32, 1, NAN).passed);
        cr_expect_not(judge_one(rule, AIV_INT32, 0, NAN).passed);
    }
}

Test(judge_rules, rtol_and_atol_add_up) {
    const judge_rule rule = {.kind = RULE_RTOL_ATOL, .rtol = 0.25, .atol = 1};
    cr_expect(judge_one(rule, AIV_FLOAT32, -11, -8).passed);
    cr_expect_not(judge_one(rule, AIV_FLOAT32, -11.001, -8).passed);
    cr_expect(judge_one(rule, AIV_FLOAT16, 65504, 65530).passed, "the golden itself is finite");
    const judge_rule exact = {.kind = RULE_RTOL_ATOL};
    const judge_rule rounding = {.kind = RULE_RTOL_ATOL, .round_expected = true};
    cr_expect_not(judge_one(exact, AIV_FLOAT32, 0.1, 0.1).passed);
    cr_expect(judge_one(rounding, AIV_FLOAT32, 0.1, 0.1).passed);
}

Test(judge_rules, integers_that_one_double_holds_are_told_apart) {
    int64_t value = INT64_C(1) << 60;
    int64_t golden = value + 1;
    const aiv_tensor actual = holding(AIV_INT64, 1, &value);
    const aiv_tensor expected = holding(AIV_INT64, 1, &golden);
    for (int kind = RULE_DEFAULT; kind <= RULE_CROSS_CHECK; kind++) {
        const judge_terms terms = {.rule.kind = (rule_kind)kind, .expected = &expected};
        cr_expect_not(judge_tensor(&actual, &terms).passed, "rule %d", kind);
    }
}

Test(judge_rules, close_allows_its_share) {
    const judge_rule close = {.kind = RULE_CLOSE};
    cr_expect(ones_pass(close, AIV_FLOAT32, COUNT, 1.00009));
    cr_expect(ones_pass(close, AIV_FLOAT32, 1, NAN));
    cr_expect_not(ones_pass(close, AIV_FLOAT32, 2, 1.00011));
    cr_expect(ones_pass(close, AIV_FLOAT16, 10, 2));
    cr_expect_not(ones_pass(close, AIV_FLOAT16, 11, 2));
    const judge_rule lenient = {.kind = RULE_CLOSE, .has_share = true, .share = 0.5};
    cr_expect(ones_pass(lenient, AIV_FLOAT32, COUNT / 2, 2));
    cr_expect_not(ones_pass(lenient, AIV_INT32, 1, 2), "integers must be equal");
}

Test(judge_rules, mix_tolerance_has_a_share_and_a_cap) {
    const judge_rule mix = {.kind = RULE_MIX_TOLERANCE};
    cr_expect(ones_pass(mix, AIV_FLOAT32, COUNT, 1 + 0x1p-10 + 0x1p-16));
    cr_expect_not(ones_pass(mix, AIV_FLOAT32, COUNT, 1 + 0x1p-10 + 0x1p-15));
    cr_expect(ones_pass(mix, AIV_FLOAT32, 100, 1.009));
    cr_expect_not(ones_pass(mix, AIV_FLOAT32, 101, 1.009));
    cr_expect_not(ones_pass(mix, AIV_FLOAT32, 1, 1.011));
    cr_expect_not(ones_pass(mix, AIV_FLOAT32, 1, NAN));
    cr_expect(ones_pass(mix, AIV_BFLOAT16, 1, 2));
}

Test(judge_rules, stat_rel_err_limits_the_mean_and_the_greatest) {
    const judge_rule stat = {.kind = RULE_STAT_REL_ERR};
    cr_expect(ones_pass(stat, AIV_FLOAT32, COUNT, 1 + 0.99 * 0x1p-13));
    cr_expect_not(ones_pass(stat, AIV_FLOAT32, COUNT, 1 + 1.01 * 0x1p-13));
    cr_expect(ones_pass(stat, AIV_FLOAT32, 1, 1 + 9.9 * 0x1p-13));
    cr_expect_not(ones_pass(stat, AIV_FLOAT32, 1, 1 + 10.1 * 0x1p-13));
    cr_expect_not(ones_pass(stat, AIV_FLOAT32, 1, INFINITY));
}

static bool cross_check(int32_t level, double golden, int64_t misses, double miss, double rival) {
    aiv_tensor actual = with_misses(AIV_FLOAT32, golden, misses, miss);
    aiv_tensor competitor = with_misses(AIV_FLOAT32, rival, 0, 0);
    aiv_tensor expected = with_misses(AIV_FLOAT64, golden, 0, 0);
    const judge_terms terms = {
        .rule = {.kind = RULE_CROSS_CHECK, .has_level = true, .level = level},
        .expected = &expected,
        .competitor = &competitor};
    const bool passed = judge_tensor(&actual, &terms).passed;
    free(actual.data);
    free(competitor.data);
    free(expected.data);
    return passed;
}

Test(judge_rules, cross_check_weighs_the_device_against_a_competitor) {
    cr_expect(cross_check(1, 1, COUNT, 1.014, 1.01));
    cr_expect_not(cross_check(2, 1, COUNT, 1.014, 1.01));
    cr_expect_not(cross_check(1, 1, COUNT, 1.019, 1.01));
    cr_expect(cross_check(0, 1, COUNT, 1.019, 1.01));
    cr_expect_not(cross_check(1, 1, 1, 1.06, 1.01), "MARE is 6 times the competitor's");
    cr_expect(cross_check(1, 1e-6, 2, 2e-6, 1e-6));
    cr_expect_not(cross_check(1, 1e-6, 3, 2e-6, 1e-6), "too many small values are off");
    cr_expect(cross_check(1, 1, COUNT, NAN, NAN));
    cr_expect_not(cross_check(1, 1, 1, NAN, 1));
}

Test(judge_rules, integers_of_two_types_are_compared_exactly) {
    int64_t values[] = {INT64_MAX, INT64_MAX, (INT64_C(1) << 53) + 1};
    uint64_t goldens[] = {INT64_MAX, UINT64_C(1) << 63, UINT64_C(1) << 53};
    const aiv_tensor actual = holding(AIV_INT64, 3, values);
    const aiv_tensor expected = holding(AIV_UINT64, 3, goldens);
    const judge_verdict verdict = judge_tensor(&actual, &(judge_terms){.expected = &expected});
    cr_expect(verdict.mismatches == 2 && verdict.max_ulp == 1);
}

/* With 8 as the geometric mean of the sizes, which the huge one must not lift. Only one element is
 * off, among so many that chance excuses one lost value. */
static bool passes_unstated(aiv_dtype dtype, double near_zero) {
    const double pattern[] = {0x1p-6, 0x1p12, -8, 0};
    double goldens[COUNT];
    aiv_tensor actual = ut_zeros(UT_SHAPE(dtype, COUNT));
    for (int64_t i = 0; i < COUNT; i++) {
        goldens[i] = pattern[i % 4];
        aiv_store(dtype, actual.data, i, i == 3 ? near_zero : goldens[i]);
    }
    const aiv_tensor expected = holding(AIV_FLOAT64, COUNT, goldens);
    const bool passed =
        judge_tensor_within(&actual, &(judge_terms){.expected = &expected}, JUDGE_UNSTATED, NULL)
            .passed;
    free(actual.data);
    return passed;
}

Test(judge_rules, unstated_roundings_go_by_the_dtype_and_the_typical_size) {
    const aiv_dtype dtypes[] = {AIV_FLOAT32, AIV_FLOAT16, AIV_BFLOAT16};
    const double shares[] = {0x1p-17, 0x1p-10, 0x1p-7};
    for (size_t i = 0; i < 3; i++) {
        cr_expect(passes_unstated(dtypes[i], 8 * shares[i]));
        cr_expect_not(passes_unstated(dtypes[i], 8.1 * shares[i]));
    }
}
