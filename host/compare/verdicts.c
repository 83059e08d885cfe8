#include "host/compare/compare.h"
#include "host/judge/format.h"

enum { LEVELS = 3 };

/* Every standard wants integers equal. */
static judge_verdict judge(const aiv_tensor *actual, judge_terms terms) {
    if (!aiv_dtype_is_float(aiv_dtype_part(actual->dtype)) &&
        terms.rule.kind >= RULE_MIX_TOLERANCE) {
        terms.rule = (judge_rule){.kind = RULE_RTOL_ATOL};
    }
    return judge_tensor_within(actual, &terms, JUDGE_UNSTATED, NULL);
}

static void add_standard(comparison *c, const aiv_tensor *actual, judge_terms terms,
                         judge_rule rule) {
    terms.rule = rule;
    *AIV_LIST_ADD(&c->arena, c->standards) =
        (compare_verdict){rule.kind, rule.level, judge(actual, terms)};
}

static void add_standards(comparison *c, const aiv_tensor *actual, const judge_terms *terms) {
    for (rule_kind kind = RULE_MIX_TOLERANCE; kind < RULE_CROSS_CHECK; kind++) {
        add_standard(c, actual, *terms, (judge_rule){.kind = kind});
    }
    for (int32_t level = 0; terms->competitor != NULL && level < LEVELS; level++) {
        add_standard(c, actual, *terms,
                     (judge_rule){.kind = RULE_CROSS_CHECK, .has_level = true, .level = level});
    }
}

static void warn(comparison *c, const char *text) {
    *AIV_LIST_ADD(&c->arena, c->warnings) = text;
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

static void warn_of_weak_pass(comparison *c, const aiv_tensor *actual, const aiv_tensor *expected,
                              const judge_verdict *verdict) {
    if (verdict->count == 0) {
        warn(c, "the tensors are empty, so the comparison shows nothing");
    } else if (verdict->expected_nans == verdict->count) {
        warn(c, "every expected value is NaN, so the comparison shows little");
    }
    if (verdict->lost_values > 0) {
        warn(c, aiv_arena_printf(&c->arena, JUDGE_LOST_VALUES, (intmax_t)verdict->lost_values));
    }
    const int64_t lost =
        verdict->rule >= RULE_MIX_TOLERANCE ? count_lost_values(actual, expected) : 0;
    if (lost > 0) {
        warn(c, aiv_arena_printf(
                    &c->arena,
                    "%jd of %jd elements are zero where the expected value is not, as after a "
                    "flush; the standards forgive that of small values, and --max-ulp does not",
                    (intmax_t)lost, (intmax_t)verdict->count));
    }
}

void compare_judge_asked(comparison *c, const aiv_tensor *actual, const judge_terms *terms) {
    c->expected_dtype = terms->expected->dtype;
    c->asked = (compare_verdict){terms->rule.kind, terms->rule.level, judge(actual, *terms)};
    if (c->asked.verdict.passed) {
        warn_of_weak_pass(c, actual, terms->expected, &c->asked.verdict);
    }
}

void compare_judge(comparison *c, const aiv_tensor *actual, const judge_terms *terms) {
    compare_judge_asked(c, actual, terms);
    add_standards(c, actual, terms);
}
