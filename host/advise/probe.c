/* Rescales a case's inputs until a site's flushing changes the outputs. Every other site keeps its
 * subnormals meanwhile, so that none hides another, and the site is compared with the mode that
 * rounds as it does, so that only flushing shows. */
#include "host/advise/study.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SMALL_CASE = 1 << 16, /* elements of input; a larger case is probed only for want of another */
    /* Ascend C picks a variant by size, so only a huge case may reach a line. That is too slow to
     * run the hundreds of times that the probe needs. */
    HUGE_CASE = 1 << 22,
    ALL_INPUTS = -1,
    /* Strides that cannot step over the subnormals, even those of a square. */
    FLOAT_STRIDE = 8,
    NARROW_STRIDE = 3,
    /* Exp's subnormal results come from operands within a factor of 2, near 90 or 13. */
    EXP_FINE_SCALES = 24
};

/* Rsqrt has no such twin, so there a difference must be well beyond rounding. */
static const double ROUNDING_SLACK = 1e-3;

typedef struct float_type {
    aiv_dtype dtype;
    int least_exponent, greatest_exponent, stride;
} float_type;

static const float_type float_types[] = {{AIV_FLOAT32, -149, 127, FLOAT_STRIDE},
                                         {AIV_BFLOAT16, -133, 127, NARROW_STRIDE},
                                         {AIV_FLOAT16, -24, 15, NARROW_STRIDE}};

enum { TYPE_COUNT = sizeof float_types / sizeof float_types[0] };

typedef struct probe {
    study *study;
    const search_choice *chosen;
    search_choice keeping;
    int32_t site;
    size_t case_index;
    int32_t input; /* in the case's list of floating inputs, or ALL_INPUTS */
    bool stopped;  /* the kernel crashed or hung on the scaled inputs */
    advice_warnings warnings;
    size_t first_of_site; /* among them */
} probe;

static const float_type *type_of(const result_input *input) {
    for (size_t i = 1; i < TYPE_COUNT; i++) {
        if (input->dtype == float_types[i].dtype) {
            return &float_types[i];
        }
    }
    return &float_types[0];
}

static study_case *case_of(const probe *p) {
    return &p->study->cases.items[p->case_index];
}

static const result_survey *survey_of(const probe *p) {
    return &case_of(p)->result->survey;
}

static bool is_scaled(const probe *p, const result_input *input) {
    return p->input == ALL_INPUTS || input == &survey_of(p)->inputs.items[p->input];
}

static case_result *run_scaled(probe *p, int exponent, bool contrast) {
    study *s = p->study;
    const study_site *site = &s->sites[p->site];
    run_variation variation = study_variation(s, &p->keeping, study_fitted(p->case_index));
    const size_t room = sizeof variation.input_exponents / sizeof variation.input_exponents[0];
    variation.unjudged = true;
    variation.track_ranges = !contrast;
    AIV_EACH(const result_input, input, survey_of(p)->inputs) {
        if (is_scaled(p, input) && (size_t)input->index < room) {
            variation.input_exponents[input->index] = exponent;
        }
    }
    if (contrast) {
        (void)snprintf(variation.contrast.site, RUN_SITE_BYTES, "%s", site->name);
        variation.contrast.rule.has_algo = true;
        variation.contrast.rule.algo = study_algo(s, p->chosen, p->site);
        variation.contrast_slack = site->maths & study_only(AIV_MATH_RSQRT) ? ROUNDING_SLACK : 0;
    }
    s->probe_runs++;
    case_result *result = s->advisor->run(s->advisor->context, &case_of(p)->source, &variation);
    p->stopped = p->stopped || result->stop.present;
    return result;
}

static double headroom(const case_result *result, const char *site) {
    advice_site sum = {0};
    study_sum_site(&sum, result, site);
    return sum.has_headroom ? sum.headroom : HUGE_VAL;
}

/* One run answers this for all sites. */
static bool meets_subnormals(probe *p, int exponent) {
    AIV_EACH(const study_screen, known, case_of(p)->screens) {
        if (known->exponent == exponent && (known->input == p->input || exponent == 0)) {
            return known->meets[p->site];
        }
    }
    case_result *result = run_scaled(p, exponent, false);
    study_screen screen = {.input = p->input, .exponent = exponent};
    for (int32_t i = 0; i < p->study->search.site_count; i++) {
        screen.meets[i] = headroom(result, p->study->sites[i].name) < 0;
    }
    result_free(result);
    *STUDY_ADD(p->study, case_of(p)->screens) = screen;
    return screen.meets[p->site];
}

/* False if flushing changes nothing at this scale. */
static bool warns_at(probe *p, int exponent, advice_warning *warning) {
    if (p->stopped || !meets_subnormals(p, exponent)) {
        return false;
    }
    study *s = p->study;
    case_result *result = run_scaled(p, exponent, true);
    result_contrast harm = result->contrast;
    harm.output = study_keep(s, harm.output);
    result_free(result);
    if (harm.flushed_inputs == 0 && harm.flushed_outputs == 0) {
        return false;
    }
    *warning = (advice_warning){.harm = harm,
                                .site = s->sites[p->site].name,
                                .case_name = case_of(p)->result->name,
                                .algo = study_algo(s, p->chosen, p->site),
                                .against = study_algo(s, &p->keeping, p->site),
                                .exponent = exponent};
    AIV_EACH(const result_input, input, survey_of(p)->inputs) {
        if (is_scaled(p, input)) {
            *STUDY_ADD(s, warning->inputs) = input->name;
        }
    }
    warning->message = study_word_warning(&s->advisor->arena, warning);
    return true;
}

/* How far the inputs can go: down until one would be all zeros, up until one would overflow. */
static int reach(const probe *p, int sign, int *stride) {
    int limit = INT32_MAX;
    AIV_EACH(const result_input, input, survey_of(p)->inputs) {
        if (is_scaled(p, input)) {
            const float_type *type = type_of(input);
            const int top = ilogb(input->range.greatest);
            const int room = sign < 0 ? top - type->least_exponent : type->greatest_exponent - top;
            limit = room < limit ? room : limit;
            *stride = type->stride < *stride ? type->stride : *stride;
        }
    }
    return limit;
}

/* The flush may matter only at the first scale or two that have it, so that stretch is walked. */
static bool is_worth_walking(probe *p, int from, int to) {
    advice_warning warning;
    return meets_subnormals(p, to) && (!meets_subnormals(p, from) || warns_at(p, to, &warning));
}

static bool find_first_warning(probe *p, int sign, advice_warning *warning) {
    const study_site *site = &p->study->sites[p->site];
    const bool is_exp = (site->maths & study_only(AIV_MATH_EXP)) != 0;
    int stride = site->half_case != NULL ? NARROW_STRIDE : FLOAT_STRIDE;
    const int limit = reach(p, sign, &stride);
    p->stopped = false;
    for (int from = 0, to = 0; from < limit && !p->stopped; from = to) {
        to = from + (is_exp && sign > 0 && from < EXP_FINE_SCALES ? 1 : stride);
        to = to < limit ? to : limit;
        const bool walk = is_worth_walking(p, sign * from, sign * to);
        for (int size = from + 1; walk && size <= to; size++) {
            if (warns_at(p, sign * size, warning)) {
                return true;
            }
        }
    }
    return false;
}

static int severity(const advice_warning *warning) {
    const bool explodes = warning->harm.infinities + warning->harm.nans > 0;
    return (explodes ? 1000 : 0) - abs(warning->exponent);
}

/* Keeps a site's warnings in order, the worst first. */
static void insert(probe *p, const advice_warning *warning) {
    advice_warning *at = STUDY_ADD(p->study, p->warnings);
    for (; at > p->warnings.items + p->first_of_site && severity(at - 1) < severity(warning);
         at--) {
        *at = at[-1];
    }
    *at = *warning;
}

static void probe_case(probe *p) {
    const int32_t count = (int32_t)survey_of(p)->inputs.count;
    advice_warning warning;
    p->input = ALL_INPUTS;
    p->stopped = false;
    const bool warns_unscaled = warns_at(p, 0, &warning);
    if (warns_unscaled) {
        insert(p, &warning);
    }
    /* The last round is for all the inputs together. */
    for (int32_t round = 0; round < (count > 1 ? count + 1 : count); round++) {
        p->input = round < count ? round : ALL_INPUTS;
        for (int sign = -1; sign <= 1; sign += 2) {
            if (find_first_warning(p, sign, &warning) &&
                (!warns_unscaled || severity(&warning) > 0)) {
                insert(p, &warning);
            }
        }
    }
}

/* Lower is better: a small case, then one that meets no subnormal yet but comes nearest to them. */
static double unfitness(const probe *p, const study_case *c, const float_type *type) {
    const result_survey *survey = &c->result->survey;
    const double room = headroom(c->result, p->study->sites[p->site].name);
    const bool is_default = study_algo(p->study, p->chosen, p->site) == AIV_INTRINSIC;
    if (!c->has_modes || (c->no_ftz && is_default) || survey->inputs.count == 0 || isinf(room) ||
        type_of(&survey->inputs.items[0]) != type) {
        return HUGE_VAL;
    }
    double elements = 0;
    AIV_EACH(const result_input, input, survey->inputs) {
        elements += (double)input->elements;
    }
    return elements > SMALL_CASE ? elements : room + (room < 0 ? 1000 : 0);
}

/* One case for each type of input stands for the suite. */
static void probe_site(probe *p) {
    const study *s = p->study;
    bool is_probed = false;
    bool has_huge_case = false;
    p->first_of_site = p->warnings.count;
    for (size_t type = 0; type < TYPE_COUNT; type++) {
        double best = HUGE_VAL;
        for (size_t i = 0; i < s->cases.count; i++) {
            const double value = unfitness(p, &s->cases.items[i], &float_types[type]);
            p->case_index = value < best ? i : p->case_index;
            best = fmin(best, value);
        }
        const bool is_huge = s->is_ascend_c && isfinite(best) && best > HUGE_CASE;
        if (isfinite(best) && !is_huge) {
            probe_case(p);
            is_probed = true;
        }
        has_huge_case = has_huge_case || is_huge;
    }
    p->study->unprobed_sites += has_huge_case && !is_probed ? 1 : 0;
}

advice_warnings study_probe(study *s, const search_choice *choice) {
    probe p = {.study = s, .chosen = choice, .keeping = *choice};
    for (int32_t i = 0; i < s->search.site_count; i++) {
        const study_set algo = study_only(study_algo(s, choice, i));
        const bool is_exact = (s->sites[i].inexact & algo) == 0;
        if ((s->sites[i].flushing & algo) != 0) {
            p.keeping.modes[i] = study_mode(
                s, i, is_exact ? AIV_PRECISION_0ULP_FTZ_FALSE : AIV_PRECISION_1ULP_FTZ_FALSE);
        }
    }
    for (p.site = 0; p.site < s->search.site_count; p.site++) {
        if (p.keeping.modes[p.site] != choice->modes[p.site]) {
            probe_site(&p);
        }
    }
    return p.warnings;
}
