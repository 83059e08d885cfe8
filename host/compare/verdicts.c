#include "host/compare/compare.h"
#include "host/judge/format.h"
#include "host/report/describe.h"

enum { LEVELS = 3 };

/* Every standard wants integers equal. */
static judge_verdict judge(const aiv_tensor *actual, judge_terms terms) {
    if (!aiv_dtype_is_float(actual->dtype) && terms.rule.kind >= RULE_MIX_TOLERANCE) {
        terms.rule = (judge_rule){.kind = RULE_RTOL_ATOL};
    }
    return judge_tensor(actual, &terms);
}

static json_t *describe_standard(const aiv_tensor *actual, judge_terms terms, judge_rule rule) {
    terms.rule = rule;
    const judge_verdict verdict = judge(actual, terms);
    json_t *object = json_object();
    record_set_text(object, "standard", rule_kind_name(rule.kind));
    if (rule.has_level) {
        record_set(object, "level", json_integer(rule.level));
    }
    record_set(object, "passed", json_boolean(verdict.passed));
    record_set_text(object, "message", verdict.reason);
    return object;
}

static json_t *describe_standards(const aiv_tensor *actual, const judge_terms *terms) {
    json_t *list = json_array();
    for (rule_kind kind = RULE_MIX_TOLERANCE; kind < RULE_CROSS_CHECK; kind++) {
        (void)json_array_append_new(list,
                                    describe_standard(actual, *terms, (judge_rule){.kind = kind}));
    }
    for (int32_t level = 0; terms->competitor != NULL && level < LEVELS; level++) {
        const judge_rule rule = {.kind = RULE_CROSS_CHECK, .has_level = true, .level = level};
        (void)json_array_append_new(list, describe_standard(actual, *terms, rule));
    }
    return list;
}

static int64_t count_lost_values(const aiv_tensor *actual, const aiv_tensor *expected) {
    const int64_t count = aiv_tensor_count(actual);
    int64_t lost = 0;
    for (int64_t i = 0; i < count; i++) {
        if (aiv_tensor_get(actual, i) == 0) {
            lost += format_round(actual->dtype, aiv_tensor_get(expected, i)).value != 0 ? 1 : 0;
        }
    }
    return lost;
}

static void warn_of_weak_pass(json_t *result, const aiv_tensor *actual, const aiv_tensor *expected,
                              const judge_verdict *verdict) {
    if (verdict->count == 0) {
        record_warn(result, "the tensors are empty, so the comparison shows nothing");
    } else if (verdict->expected_nans == verdict->count) {
        record_warn(result, "every expected value is NaN, so the comparison shows little");
    }
    const int64_t lost =
        verdict->rule >= RULE_MIX_TOLERANCE ? count_lost_values(actual, expected) : 0;
    if (lost > 0) {
        record_warn(result,
                    "%jd of %jd elements are zero where the expected value is not, as after a "
                    "flush; the standards forgive that of small values, and --max-ulp does not",
                    (intmax_t)lost, (intmax_t)verdict->count);
    }
}

bool compare_judge(json_t *result, const aiv_tensor *actual, const judge_terms *terms) {
    const judge_verdict verdict = judge(actual, *terms);
    json_t *output = describe_tensor(actual);
    describe_verdict(output, actual, &verdict);
    record_set_text(output, "rule", rule_kind_name(terms->rule.kind)); /* for integers too */
    if (terms->rule.kind == RULE_CROSS_CHECK) {
        record_set(output, "level", json_integer(terms->rule.level));
    }
    record_set_text(output, "expected_dtype", aiv_dtype_name(terms->expected->dtype));
    record_set_text(output, "message", verdict.reason);
    record_set(result, "output", output);
    record_set(result, "standards", describe_standards(actual, terms));
    if (verdict.passed) {
        warn_of_weak_pass(result, actual, terms->expected, &verdict);
    }
    return verdict.passed;
}
