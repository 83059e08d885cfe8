/* The figures of the vendor's acceptance standards, and the verdict that each rule gives. */
#include "host/judge/tally.h"
#include "vector_isa/numerics/dtypes.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

enum { LEAST_FOR_A_BIAS = 10 };

typedef struct standard_figures {
    double stat_threshold;
    double mix_rtol, mix_atol, mix_cap;
    double close_rtol_and_share;
    double small_limit, small_error;
} standard_figures;

static const standard_figures figures_by_dtype[] = {
    [AIV_FLOAT32] = {0x1p-13, 0x1p-10, 0x1p-16, 0.01, 1e-4, 0x1p-14, 0x1p-30},
    [AIV_FLOAT16] = {0x1p-10, 0x1p-9, 0x1p-9, 0.1, 1e-3, 0x1p-11, 0x1p-16},
    [AIV_BFLOAT16] = {0x1p-7, 0x1p-6, 0x1p-6, 1, 1e-3, 0x1p-8, 0x1p-16},
};

/* cross_check's limits on the ratios of MARE, MERE and RMSE, by level. */
static const double ratio_limits[3][3] = {{10, 2, 2}, {5, 1.5, 1.5}, {2, 1.2, 1.2}};

bool rule_of_standard(const char *name, judge_rule *rule) {
    name = strcasecmp(name, "isclose") == 0 ? "close" : name;
    for (rule_kind kind = RULE_MIX_TOLERANCE; kind < RULE_CROSS_CHECK; ++kind) {
        if (strcasecmp(name, rule_kind_name(kind)) == 0) {
            rule->kind = kind;
            return true;
        }
    }
    if (strcasecmp(name, "binary_equal") != 0) {
        return false;
    }
    rule->kind = RULE_MAX_ULP;
    rule->signed_zeros = true;
    return true;
}

static void fill_in(judge_rule *rule, double rtol, double atol, double share) {
    rule->rtol = rule->has_rtol ? rule->rtol : rtol;
    rule->atol = rule->has_atol ? rule->atol : atol;
    rule->share = rule->has_share ? rule->share : share;
}

judge_limits judge_limits_of(const judge_rule *rule, aiv_dtype dtype, double roundings) {
    dtype = aiv_dtype_part(dtype);
    const standard_figures *figures =
        &figures_by_dtype[dtype <= AIV_BFLOAT16 ? dtype : AIV_FLOAT32];
    judge_limits limits = {.rule = *rule, .roundings = roundings};
    /* The standards have no figures for the small floats, and their own rounding is no error. */
    limits.rule.round_expected |=
        aiv_dtype_is_small_float(dtype) && rule->kind >= RULE_MIX_TOLERANCE;
    if (!aiv_dtype_is_float(dtype) && rule->kind >= RULE_MIX_TOLERANCE) {
        limits.rule.kind = RULE_DEFAULT; /* every standard wants integers equal */
    } else if (rule->kind == RULE_MIX_TOLERANCE) {
        fill_in(&limits.rule, figures->mix_rtol, figures->mix_atol, 0.01);
        limits.max_abs_error = figures->mix_cap;
    } else if (rule->kind == RULE_CLOSE) {
        fill_in(&limits.rule, figures->close_rtol_and_share, 1e-8, figures->close_rtol_and_share);
    } else if (rule->kind == RULE_STAT_REL_ERR) {
        limits.threshold = rule->threshold > 0 ? rule->threshold : figures->stat_threshold;
    } else if (rule->kind == RULE_CROSS_CHECK) {
        limits.rule.level = rule->has_level ? rule->level : 1;
        limits.threshold = figures->small_limit;
        limits.small_error = figures->small_error;
    }
    return limits;
}

/* The first reason stands. */
AIV_PRINTF_LIKE(3, 4)
static void fail_if(judge_verdict *verdict, bool failed, const char *format, ...) {
    if (failed && verdict->passed) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(verdict->reason, sizeof verdict->reason, format, arguments);
        va_end(arguments);
        verdict->passed = false;
    }
}

static void allow_share(judge_verdict *verdict, double share, bool as_ttk, const char *limit) {
    const double count = (double)verdict->count;
    const double misses = (double)verdict->mismatches;
    const bool failed =
        misses > 0 && (as_ttk ? 1 - (count - misses) / count : misses / count) > share;
    fail_if(verdict, failed, "%" PRId64 " of %" PRId64 " elements are outside %s",
            verdict->mismatches, verdict->count, limit);
}

/* Correct rounding errs both ways, so many errors that all point one way are no accident. */
static const char *bias_of(const judge_tally *tally, int64_t inexact) {
    if (inexact < LEAST_FOR_A_BIAS) {
        return "";
    }
    if (tally->nearer_zero == inexact) {
        return "; all are nearer to zero, as if truncated";
    }
    return tally->lower == inexact ? "; all are too low, as if rounded down" : "";
}

static void weigh_elements(judge_verdict *verdict, const judge_tally *tally,
                           const judge_rule *rule) {
    char limit[120] = "the operator's default tolerance";
    const bool has_share = rule->kind == RULE_MIX_TOLERANCE || rule->kind == RULE_CLOSE;
    if (rule->signed_zeros) {
        (void)snprintf(limit, sizeof limit, "binary_equal");
    } else if (rule->kind == RULE_MAX_ULP) {
        (void)snprintf(limit, sizeof limit, "max_ulp %" PRIu64, rule->max_ulp);
    } else if (rule->kind == RULE_RTOL_ATOL) {
        (void)snprintf(limit, sizeof limit, "rtol %g, atol %g", rule->rtol, rule->atol);
    } else if (has_share) {
        (void)snprintf(limit, sizeof limit, "rtol %g, atol %g, where %s allows %g%%", rule->rtol,
                       rule->atol, rule_kind_name(rule->kind), 100 * rule->share);
    }
    allow_share(verdict, has_share ? rule->share : 0,
                rule->share_as_ttk && rule->kind == RULE_CLOSE, limit);
    const int64_t inexact = verdict->count - verdict->histogram[0];
    fail_if(verdict,
            rule->has_inexact_share && inexact > 0 &&
                (double)inexact / (double)verdict->count > rule->inexact_share,
            "%" PRId64 " of %" PRId64 " elements are inexact, and inexact_share allows %g%%%s",
            inexact, verdict->count, 100 * rule->inexact_share, bias_of(tally, inexact));
}

static double mean_of(double sum, int64_t count) {
    return count > 0 ? sum / (double)count : 0;
}

static void weigh_stat_rel_err(judge_verdict *verdict, const judge_errors *errors, double limit) {
    const double mere = mean_of(errors->rel_sum, errors->count);
    fail_if(verdict, mere >= limit, "MERE is %.3g, and stat_rel_err needs less than %.3g", mere,
            limit);
    fail_if(verdict, errors->rel_max >= 10 * limit,
            "MARE is %.3g, and stat_rel_err needs less than %.3g", errors->rel_max, 10 * limit);
}

static void weigh_cross_check(judge_verdict *verdict, const judge_tally *tally,
                              const judge_limits *limits) {
    static const char *const names[] = {"MARE", "MERE", "RMSE"};
    const judge_errors *sides[] = {&tally->device, &tally->competitor};
    double metrics[2][3];
    for (int side = 0; side < 2; side++) {
        metrics[side][0] = sides[side]->rel_max;
        metrics[side][1] = mean_of(sides[side]->rel_sum, sides[side]->count);
        metrics[side][2] = sqrt(mean_of(sides[side]->square_sum, sides[side]->count));
    }
    fail_if(verdict, verdict->mismatches > 0,
            "%" PRId64 " elements with a NaN or an infinity match neither the competitor nor the "
            "golden",
            verdict->mismatches);
    for (int i = 0; i < 3; i++) {
        const double ratio = metrics[0][i] / fmax(metrics[1][i], limits->threshold);
        const double limit = ratio_limits[limits->rule.level][i];
        fail_if(verdict, ratio > limit,
                "%s is %.3g times the competitor's, and cross_check L%d allows %g", names[i], ratio,
                (int)limits->rule.level, limit);
    }
    fail_if(verdict,
            tally->device.small_misses > 2 * aiv_greater(tally->competitor.small_misses, 1),
            "%" PRId64 " small values are off, against the competitor's %" PRId64
            ", and cross_check allows twice as many",
            tally->device.small_misses, tally->competitor.small_misses);
}

/* Nothing is no share of any limit, even of 0. */
static double share_of(double used, double limit) {
    return used > 0 ? used / limit : 0;
}

/* Of the rule's limits, the one that is nearest to failing the output. */
static double tightest_limit(const judge_tally *tally, const judge_limits *limits) {
    const judge_verdict *verdict = &tally->verdict;
    const judge_rule *rule = &limits->rule;
    const double excused = rule->share * (double)verdict->count;
    const double of_elements =
        excused >= 1 ? share_of((double)verdict->mismatches, excused) : tally->element_used;
    switch (rule->kind) {
    case RULE_DEFAULT:
        return verdict->bound_used;
    case RULE_MAX_ULP:
        return share_of((double)verdict->max_ulp, (double)rule->max_ulp);
    case RULE_STAT_REL_ERR:
        return fmax(mean_of(tally->device.rel_sum, tally->device.count),
                    tally->device.rel_max / 10) /
               limits->threshold;
    case RULE_MIX_TOLERANCE:
        return fmax(of_elements, verdict->max_abs_error / limits->max_abs_error);
    default:
        return of_elements;
    }
}

static double tolerance_used(const judge_tally *tally, const judge_limits *limits, bool passed) {
    const judge_verdict *verdict = &tally->verdict;
    double used = tightest_limit(tally, limits);
    if (limits->rule.has_inexact_share) {
        used = fmax(used, share_of((double)(verdict->count - verdict->histogram[0]),
                                   limits->rule.inexact_share * (double)verdict->count));
    }
    if (passed) {
        return fmin(used, 1);
    }
    /* Some failures have no size: a NaN, a zero's sign, or an integer that had to be equal. */
    return used < 1 || tally->non_finite_misses > 0 ? (double)INFINITY : used;
}

judge_verdict judge_weigh(const judge_tally *tally, const judge_limits *limits) {
    const rule_kind kind = limits->rule.kind;
    judge_verdict verdict = tally->verdict;
    verdict.judged = verdict.passed = true;
    verdict.rule = kind;
    verdict.mean_rel_error = mean_of(tally->rel_sum, tally->rel_count);
    if (kind == RULE_MIX_TOLERANCE || kind == RULE_STAT_REL_ERR) {
        fail_if(&verdict, tally->non_finite_misses > 0,
                "%" PRId64 " of %" PRId64 " elements differ by a NaN or an infinity",
                tally->non_finite_misses, verdict.count);
    }
    if (kind == RULE_STAT_REL_ERR) {
        weigh_stat_rel_err(&verdict, &tally->device, limits->threshold);
    } else if (kind == RULE_CROSS_CHECK) {
        weigh_cross_check(&verdict, tally, limits);
    } else {
        weigh_elements(&verdict, tally, &limits->rule);
    }
    fail_if(&verdict, kind == RULE_MIX_TOLERANCE && verdict.max_abs_error > limits->max_abs_error,
            "the largest error is %.3g, and mix_tolerance allows %g", verdict.max_abs_error,
            limits->max_abs_error);
    verdict.tolerance_used = tolerance_used(tally, limits, verdict.passed);
    return verdict;
}
