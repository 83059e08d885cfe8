/* The figures behind the advice: each mode of each site, and the values that the site met. */
#include "host/advise/study.h"
#include "vector_isa/core/sites.h"

#include <math.h>
#include <string.h>

enum { FLOAT_MIN_EXPONENT = -126, HALF_MIN_EXPONENT = -14 };

static const advice_failure *describe_failure(study *s, const search_choice *choice,
                                              search_test test) {
    const advice_failure *seen = study_outcome_of(s, choice, test)->failure;
    if (seen == NULL) { /* a newly reached site had it run again, with another result */
        return NULL;
    }
    advice_failure *failure = AIV_NEW(&s->advisor->arena, advice_failure, 1);
    *failure = *seen;
    failure->error_model = test.model;
    if (test.biased_site != SEARCH_NO_SITE) {
        failure->biased_site = s->sites[test.biased_site].name;
    }
    return failure;
}

/* The plainest failure is the most convincing, so the fitted model comes first. */
static const advice_failure *find_failure(study *s, const search_choice *choice, int32_t site) {
    for (size_t i = 0; i < s->cases.count; i++) {
        if (!study_passes(s, choice, study_fitted(i))) {
            return describe_failure(s, choice, study_fitted(i));
        }
    }
    const bool passed = site == SEARCH_NO_SITE ? search_check(&s->search, choice)
                                               : search_check_site(&s->search, choice, site);
    return passed ? NULL : describe_failure(s, choice, s->search.failure);
}

/* A chip without modes would only dilute the figures of one that has them. */
static bool counts(const study *s, const study_case *c) {
    return c->has_modes || !s->has_modes;
}

static double cycles_at(const study_outcome *outcome, int32_t site) {
    double sum = 0;
    for (int32_t i = 0; i < outcome->site_count; i++) {
        sum += site == SEARCH_NO_SITE || site == i ? outcome->site_cycles[i] : 0;
    }
    return sum;
}

/* Modes that pass have been run under every model, so this costs no run. */
static double most_tolerance_used(study *s, const search_choice *choice, bool passes) {
    double used = 0;
    for (size_t i = 0; i < s->cases.count; i++) {
        for (int model = 0; model < AIV_ERROR_MODEL_COUNT; model++) {
            if (counts(s, &s->cases.items[i]) && (passes || model == AIV_MODEL_FITTED)) {
                const search_test test = {i, (aiv_error_model)model, SEARCH_NO_SITE};
                used = fmax(used, study_outcome_of(s, choice, test)->tolerance_used);
            }
        }
    }
    return used;
}

advice_outcome study_weigh(study *s, const search_choice *choice, int32_t site) {
    advice_outcome sum = {0};
    for (size_t i = 0; i < s->cases.count; i++) {
        if (counts(s, &s->cases.items[i])) {
            const study_outcome *outcome = study_outcome_of(s, choice, study_fitted(i));
            sum.max_ulp = fmax(sum.max_ulp, outcome->max_ulp);
            sum.max_rel_error = fmax(sum.max_rel_error, outcome->max_rel_error);
            sum.integers += outcome->integers;
            sum.flipped += outcome->flipped;
            sum.cycles += outcome->cycles;
            sum.site_cycles += cycles_at(outcome, site);
        }
    }
    sum.site_cycles = round(sum.site_cycles);
    sum.algo = site != SEARCH_NO_SITE ? study_algo(s, choice, site) : AIV_INTRINSIC;
    sum.failure = find_failure(s, choice, site);
    sum.tolerance_used = fmax(most_tolerance_used(s, choice, sum.failure == NULL),
                              sum.failure != NULL ? sum.failure->tolerance_used : 0);
    return sum;
}

/* The headroom is taken entry by entry, since a site may run on half in one and float in another.
 */
static void add_range(advice_site *sum, aiv_magnitudes *total, aiv_magnitudes range, bool is_half) {
    aiv_magnitudes_add(total, range.least);
    aiv_magnitudes_add(total, range.greatest);
    if (range.least > 0) {
        const int room = ilogb(range.least) - (is_half ? HALF_MIN_EXPONENT : FLOAT_MIN_EXPONENT);
        sum->headroom = sum->has_headroom && sum->headroom < room ? sum->headroom : room;
        sum->has_headroom = true;
    }
}

static void add_entry(advice_site *sum, const result_site *site) {
    const aiv_site_report *entry = &site->info;
    const bool is_half = entry->dtype == AIV_FLOAT16;
    aiv_site_report *total = &sum->info;
    if (total->name == NULL) {
        *total = (aiv_site_report){.name = entry->name,
                                   .at = entry->at,
                                   .math = entry->math,
                                   .dtype = entry->dtype,
                                   .requested = entry->requested};
        sum->stack = site->stack;
        sum->is_register = site->is_register;
        sum->is_simt = site->is_simt;
    }
    if (site->modes[entry->requested].acts_as != site->modes[entry->algo].acts_as) {
        *(is_half ? &sum->changes_half : &sum->changes_float) = true;
    }
    total->dtype = is_half ? AIV_FLOAT16 : total->dtype;
    total->elements += entry->elements;
    total->flushed_inputs += entry->flushed_inputs;
    total->flushed_outputs += entry->flushed_outputs;
    add_range(sum, &total->operands[0], entry->operands[0], is_half);
    add_range(sum, &total->operands[1], entry->operands[1], is_half);
    add_range(sum, &total->results, entry->results, is_half);
}

void study_sum_site(advice_site *sum, const case_result *result, const char *name) {
    AIV_EACH(const result_site, site, result->sites) {
        if (strcmp(site->info.name, name) == 0) {
            add_entry(sum, site);
        }
    }
}

bool study_describe_site(study *s, const search_choice *choice, int32_t site, advice_site *sum) {
    *sum = (advice_site){0};
    AIV_EACH(const study_case, c, s->cases) {
        if (counts(s, c)) {
            study_sum_site(sum, c->result, s->sites[site].name);
        }
    }
    if (sum->info.elements == 0) {
        return false;
    }
    search_choice changed = *choice;
    for (uint8_t mode = 0; mode < s->search.sites[site].mode_count; mode++) {
        changed.modes[site] = mode;
        *STUDY_ADD(s, sum->modes) = study_weigh(s, &changed, site);
    }
    for (int math = 0; math < AIV_MATH_COUNT; math++) {
        if ((s->sites[site].maths & study_only((aiv_math)math)) != 0) {
            *STUDY_ADD(s, sum->instructions) = (aiv_math)math;
        }
    }
    sum->info.algo = study_algo(s, choice, site);
    sum->flushes = (s->sites[site].flushing & study_only(sum->info.algo)) != 0;
    return true;
}
