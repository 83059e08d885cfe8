/* Rescales a case's inputs until a site's flushing changes the outputs. Every other site keeps its
 * subnormals meanwhile, so that none hides another, and the site is compared with the mode that
 * rounds as it does, so that only flushing shows. */
#include "host/advise/probe.h"

#include <math.h>
#include <stdlib.h>

enum {
    SMALL_CASE = 1 << 16, /* elements of input; a larger case is probed only for want of another */
    /* Ascend C picks a variant by size, so only a huge case may reach a line. That is too slow to
     * run the hundreds of times that the probe needs. */
    HUGE_CASE = 1 << 22,
    /* Strides that cannot step over the subnormals, even those of a square. */
    FLOAT_STRIDE = 8,
    NARROW_STRIDE = 3,
    /* Exp's subnormal results come from operands within a factor of 2, near 90 or 13. */
    EXP_FINE_SCALES = 24
};

typedef struct float_type {
    aiv_dtype dtype;
    int least_exponent, greatest_exponent, stride;
} float_type;

static const float_type float_types[] = {{AIV_FLOAT32, -149, 127, FLOAT_STRIDE},
                                         {AIV_BFLOAT16, -133, 127, NARROW_STRIDE},
                                         {AIV_FLOAT16, -24, 15, NARROW_STRIDE}};

enum { TYPE_COUNT = sizeof float_types / sizeof float_types[0] };

static const float_type *type_of(const result_input *input) {
    for (size_t i = 1; i < TYPE_COUNT; i++) {
        if (input->dtype == float_types[i].dtype) {
            return &float_types[i];
        }
    }
    return &float_types[0];
}

/* How far the inputs can go: down until one would be all zeros, up until one would overflow. */
static int reach(const probe *p, int sign, int *stride) {
    int limit = INT32_MAX;
    AIV_EACH(const result_input, input, probe_survey_of(p)->inputs) {
        if (probe_is_scaled(p, input)) {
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
    return probe_meets_subnormals(p, to) &&
           (!probe_meets_subnormals(p, from) || probe_warns_at(p, to, &warning));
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
            if (probe_warns_at(p, sign * size, warning)) {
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
    const int32_t count = (int32_t)probe_survey_of(p)->inputs.count;
    advice_warning warning;
    p->input = ALL_INPUTS;
    p->stopped = false;
    const bool warns_unscaled = probe_warns_at(p, 0, &warning);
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
    const double room = probe_headroom(c->result, p->study->sites[p->site].name);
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
