/* Rescales a case's inputs until a site's flushing changes the outputs. Every other site keeps its
 * subnormals meanwhile, so that none hides another, and the site is compared with the mode that
 * rounds as it does, so that only flushing shows. */
#include "host/advise/study.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALL_CASE = 1 << 16, /* elements of input; a larger case is probed only for want of another */
    ALL_INPUTS = -1,
    /* Strides that cannot step over the subnormals, even those of a square. */
    FLOAT_STRIDE = 8,
    NARROW_STRIDE = 3,
    /* Exp's subnormal results come from less than one binade of operands, near 90 or 13. */
    EXP_FINE_SCALES = 24
};

/* Rsqrt has no such twin, so there a difference must be well beyond rounding. */
static const double ROUNDING_SLACK = 1e-3;

typedef struct float_type {
    const char *name;
    int least_exponent, greatest_exponent, stride;
} float_type;

static const float_type float_types[] = {{"float32", -149, 127, FLOAT_STRIDE},
                                         {"bfloat16", -133, 127, NARROW_STRIDE},
                                         {"float16", -24, 15, NARROW_STRIDE}};

enum { TYPE_COUNT = sizeof float_types / sizeof float_types[0] };

typedef struct probe {
    study *study;
    const search_choice *chosen;
    search_choice keeping;
    json_t *screens; /* the sites' headroom at each scale so far, which all sites share */
    int32_t site;
    size_t case_index;
    int32_t input; /* in the case's list of floating inputs, or ALL_INPUTS */
    bool stopped;  /* the kernel crashed or hung on the scaled inputs */
} probe;

static const float_type *type_of(const json_t *input) {
    for (size_t i = 1; i < TYPE_COUNT; i++) {
        if (strcmp(record_text(input, "dtype"), float_types[i].name) == 0) {
            return &float_types[i];
        }
    }
    return &float_types[0];
}

static const json_t *inputs_of(const probe *p) {
    return p->study->cases[p->case_index]->inputs;
}

/* The i-th floating input, if it is one of those being scaled. */
static const json_t *scaled_input(const probe *p, size_t i) {
    return p->input == ALL_INPUTS || (size_t)p->input == i ? json_array_get(inputs_of(p), i) : NULL;
}

static json_t *run_scaled(probe *p, int exponent, bool contrast) {
    study *s = p->study;
    const study_site *site = &s->sites[p->site];
    run_variation variation = study_variation(s, &p->keeping, study_fitted(p->case_index));
    variation.unjudged = true;
    variation.track_ranges = !contrast;
    for (size_t i = 0; i < json_array_size(inputs_of(p)); i++) {
        if (scaled_input(p, i) != NULL) {
            variation.input_exponents[record_integer(scaled_input(p, i), "index")] = exponent;
        }
    }
    if (contrast) {
        (void)snprintf(variation.contrast.site, RUN_SITE_BYTES, "%s", site->name);
        variation.contrast.rule.has_algo = true;
        variation.contrast.rule.algo = study_algo(s, p->chosen, p->site);
        variation.contrast_slack = site->maths & study_only(AIV_MATH_RSQRT) ? ROUNDING_SLACK : 0;
    }
    s->probe_runs++;
    json_t *record =
        s->advisor->run(s->advisor->context, &s->cases[p->case_index]->source, &variation);
    p->stopped = p->stopped || json_object_get(record, "stopped") != NULL;
    return record;
}

static double headroom(const json_t *record, const char *site) {
    json_t *sum = json_object();
    study_sum_site(sum, record, site);
    const json_t *binades = json_object_get(sum, "binades_above_subnormal");
    const double result = binades != NULL ? json_number_value(binades) : HUGE_VAL;
    json_decref(sum);
    return result;
}

static bool meets_subnormals(probe *p, int exponent) {
    char key[64];
    (void)snprintf(key, sizeof key, "%zu %d %d", p->case_index, exponent ? p->input : 0, exponent);
    if (json_object_get(p->screens, key) == NULL) {
        json_t *record = run_scaled(p, exponent, false);
        json_t *screen = json_array();
        for (int32_t i = 0; i < p->study->search.site_count; i++) {
            const bool meets = headroom(record, p->study->sites[i].name) < 0;
            (void)json_array_append_new(screen, json_boolean(meets));
        }
        record_set(p->screens, key, screen);
        json_decref(record);
    }
    return json_is_true(json_array_get(json_object_get(p->screens, key), (size_t)p->site));
}

/* NULL if flushing changes nothing at this scale. */
static json_t *warning_at(probe *p, int exponent) {
    if (p->stopped || !meets_subnormals(p, exponent)) {
        return NULL;
    }
    const study *s = p->study;
    json_t *record = run_scaled(p, exponent, true);
    json_t *warning = json_incref(json_object_get(record, "contrast"));
    json_decref(record);
    if (warning == NULL || !record_site_flushed(warning)) {
        json_decref(warning);
        return NULL;
    }
    json_t *names = json_array();
    for (size_t i = 0; i < json_array_size(inputs_of(p)); i++) {
        (void)json_array_append(names, json_object_get(scaled_input(p, i), "name"));
    }
    record_set_text(warning, "site", s->sites[p->site].name);
    record_set_text(warning, "algo", aiv_algo_name(study_algo(s, p->chosen, p->site)));
    record_set_text(warning, "against", aiv_algo_name(study_algo(s, &p->keeping, p->site)));
    record_set_text(warning, "case", s->cases[p->case_index]->source.name);
    record_set(warning, "inputs", names);
    record_set(warning, "exponent", json_integer(exponent));
    study_word_warning(warning, json_array_size(names) > 1);
    return warning;
}

/* How far the inputs can go: down until one would be all zeros, up until one would overflow. */
static int reach(const probe *p, int sign, int *stride) {
    int limit = INT32_MAX;
    for (size_t i = 0; i < json_array_size(inputs_of(p)); i++) {
        const json_t *input = scaled_input(p, i);
        if (input != NULL) {
            const float_type *type = type_of(input);
            const int top = ilogb(record_number(input, "greatest"));
            const int room = sign < 0 ? top - type->least_exponent : type->greatest_exponent - top;
            limit = room < limit ? room : limit;
            *stride = type->stride < *stride ? type->stride : *stride;
        }
    }
    return limit;
}

/* The flush may matter only over a binade or two, where it begins, so that stretch is walked. */
static bool is_worth_walking(probe *p, int from, int to) {
    if (!meets_subnormals(p, to)) {
        return false;
    }
    if (!meets_subnormals(p, from)) {
        return true;
    }
    json_t *warning = warning_at(p, to);
    json_decref(warning);
    return warning != NULL;
}

static json_t *first_warning(probe *p, int sign) {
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
            json_t *warning = warning_at(p, sign * size);
            if (warning != NULL) {
                return warning;
            }
        }
    }
    return NULL;
}

static int gravity(const json_t *warning) {
    const bool explodes =
        record_integer(warning, "infinities") + record_integer(warning, "nans") > 0;
    return (explodes ? 1000 : 0) - abs((int)record_integer(warning, "exponent"));
}

/* Keeps the list in order, the gravest first. */
static void insert(json_t *warnings, json_t *warning) {
    size_t at = 0;
    while (at < json_array_size(warnings) &&
           gravity(json_array_get(warnings, at)) >= gravity(warning)) {
        at++;
    }
    (void)json_array_insert_new(warnings, at, warning);
}

static void probe_case(probe *p, json_t *warnings) {
    const int32_t count = (int32_t)json_array_size(inputs_of(p));
    p->input = ALL_INPUTS;
    p->stopped = false;
    json_t *unscaled = warning_at(p, 0);
    if (unscaled != NULL) {
        insert(warnings, unscaled);
    }
    /* The last round is for all the inputs together. */
    for (int32_t round = 0; round < (count > 1 ? count + 1 : count); round++) {
        p->input = round < count ? round : ALL_INPUTS;
        for (int sign = -1; sign <= 1; sign += 2) {
            json_t *warning = first_warning(p, sign);
            const bool is_news = warning != NULL && (unscaled == NULL || gravity(warning) > 0);
            if (is_news) {
                insert(warnings, warning);
            } else {
                json_decref(warning);
            }
        }
    }
}

/* Lower is better: a small case, then one that meets no subnormal yet but comes nearest to them. */
static double unfitness(const probe *p, const study_case *c, const float_type *type) {
    const double binades = headroom(c->record, p->study->sites[p->site].name);
    const bool is_default = study_algo(p->study, p->chosen, p->site) == AIV_INTRINSIC;
    if (!c->has_modes || (c->no_ftz && is_default) || json_array_size(c->inputs) == 0 ||
        isinf(binades) || type_of(json_array_get(c->inputs, 0)) != type) {
        return HUGE_VAL;
    }
    double elements = 0;
    for (size_t i = 0; i < json_array_size(c->inputs); i++) {
        elements += record_number(json_array_get(c->inputs, i), "elements");
    }
    return elements > SMALL_CASE ? elements : binades + (binades < 0 ? 1000 : 0);
}

/* One case for each type of input stands for the suite. */
static void probe_site(probe *p, json_t *all_warnings) {
    const study *s = p->study;
    json_t *warnings = json_array();
    for (size_t type = 0; type < TYPE_COUNT; type++) {
        double best = HUGE_VAL;
        for (size_t i = 0; i < s->case_count; i++) {
            const double value = unfitness(p, s->cases[i], &float_types[type]);
            p->case_index = value < best ? i : p->case_index;
            best = fmin(best, value);
        }
        if (isfinite(best)) {
            probe_case(p, warnings);
        }
    }
    (void)json_array_extend(all_warnings, warnings);
    json_decref(warnings);
}

void study_probe(study *s, const search_choice *choice, json_t *warnings) {
    probe p = {.study = s, .chosen = choice, .keeping = *choice, .screens = json_object()};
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
            probe_site(&p, warnings);
        }
    }
    json_decref(p.screens);
}
