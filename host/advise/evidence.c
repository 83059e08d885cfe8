/* The figures behind the advice: each mode of each site, and the values that the site met. */
#include "host/advise/study.h"
#include "host/report/describe.h"
#include "vector_isa/sim/sites.h"

#include <math.h>
#include <string.h>

enum { FLOAT_MIN_EXPONENT = -126, HALF_MIN_EXPONENT = -14 };

static json_t *whole_number(double value) {
    return value < 0x1p63 ? json_integer(llround(value)) : record_real(value);
}

static json_t *describe_failure(study *s, const search_choice *choice, search_test test) {
    json_t *failure = json_copy(json_object_get(study_outcome(s, choice, test), "failure"));
    record_set_text(failure, "error_model", aiv_error_model_name(test.model));
    if (test.biased_site != SEARCH_NO_SITE) {
        record_set_text(failure, "biased_site", s->sites[test.biased_site].name);
    }
    return failure;
}

/* The plainest failure is the most convincing, so the fitted model comes first. */
static json_t *find_failure(study *s, const search_choice *choice, int32_t site) {
    for (size_t i = 0; i < s->case_count; i++) {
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

static double cycles_at(const study *s, const json_t *outcome, int32_t site) {
    double sum = 0;
    for (int32_t i = 0; i < s->site_count; i++) {
        if (site == SEARCH_NO_SITE || site == i) {
            sum += record_number(json_object_get(outcome, "site_cycles"), s->sites[i].name);
        }
    }
    return sum;
}

json_t *study_weigh(study *s, const search_choice *choice, int32_t site) {
    double ulp = 0;
    double relative = 0;
    double cycles = 0;
    double site_cycles = 0;
    for (size_t i = 0; i < s->case_count; i++) {
        if (counts(s, s->cases[i])) {
            const json_t *outcome = study_outcome(s, choice, study_fitted(i));
            ulp = fmax(ulp, record_number(outcome, "max_ulp"));
            relative = fmax(relative, record_number(outcome, "max_rel_error"));
            cycles += record_number(outcome, "estimated_cycles");
            site_cycles += cycles_at(s, outcome, site);
        }
    }
    json_t *failure = find_failure(s, choice, site);
    json_t *weighed =
        json_pack("{sbsososo}", "passed", failure == NULL, "max_ulp", whole_number(ulp),
                  "max_rel_error", record_real(relative), "estimated_cycles", whole_number(cycles));
    if (site != SEARCH_NO_SITE) {
        record_set_text(weighed, "algo", aiv_algo_name(study_algo(s, choice, site)));
    }
    record_set(weighed, "site_cycles", whole_number(site_cycles));
    if (failure != NULL) {
        record_set(weighed, "failure", failure);
    }
    return weighed;
}

static json_t *united(const json_t *a, const json_t *b) {
    aiv_magnitudes range = {record_number(a, "least"), record_number(a, "greatest")};
    aiv_magnitudes_add(&range, record_number(b, "least"));
    aiv_magnitudes_add(&range, record_number(b, "greatest"));
    return describe_range(range);
}

static const json_t *operand(const json_t *site, size_t index) {
    return json_array_get(json_object_get(site, "operands"), index);
}

/* Taken entry by entry, since a site may run on half in one and on float in another. */
static void add_headroom(json_t *sum, const json_t *entry, bool is_half) {
    static const char key[] = "binades_above_subnormal";
    const json_t *ranges[] = {operand(entry, 0), operand(entry, 1),
                              json_object_get(entry, "results")};
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++) {
        const double least = record_number(ranges[i], "least");
        if (least > 0) {
            const int binades = ilogb(least) - (is_half ? HALF_MIN_EXPONENT : FLOAT_MIN_EXPONENT);
            if (json_object_get(sum, key) == NULL || binades < record_integer(sum, key)) {
                record_set(sum, key, json_integer(binades));
            }
        }
    }
}

static void add_entry(json_t *sum, const json_t *entry) {
    static const char *const kept[] = {"site",        "file",  "line",
                                       "instruction", "dtype", "requested_algo"};
    static const char *const added[] = {"elements", "flushed_inputs", "flushed_outputs"};
    const bool is_half = strcmp(record_text(entry, "dtype"), "float16") == 0;
    for (size_t i = 0; i < sizeof kept / sizeof kept[0]; i++) {
        if (json_object_get(sum, kept[i]) == NULL) {
            (void)json_object_set(sum, kept[i], json_object_get(entry, kept[i]));
        }
    }
    for (size_t i = 0; i < sizeof added / sizeof added[0]; i++) {
        record_set(sum, added[i],
                   json_integer(record_integer(sum, added[i]) + record_integer(entry, added[i])));
    }
    if (is_half) {
        record_set_text(sum, "dtype", "float16");
    }
    record_set(sum, "operands",
               json_pack("[oo]", united(operand(sum, 0), operand(entry, 0)),
                         united(operand(sum, 1), operand(entry, 1))));
    record_set(sum, "results",
               united(json_object_get(sum, "results"), json_object_get(entry, "results")));
    add_headroom(sum, entry, is_half);
}

void study_sum_site(json_t *sum, const json_t *record, const char *name) {
    size_t i = 0;
    const json_t *entry = NULL;
    json_array_foreach(json_object_get(record, "sites"), i, entry) {
        if (strcmp(record_text(entry, "site"), name) == 0) {
            add_entry(sum, entry);
        }
    }
}

static json_t *instructions_of(const study_site *site) {
    json_t *list = json_array();
    for (int math = 0; math < AIV_MATH_COUNT; math++) {
        if ((site->maths & study_only((aiv_math)math)) != 0) {
            (void)json_array_append_new(list, json_string(aiv_math_name((aiv_math)math)));
        }
    }
    return list;
}

json_t *study_detail(study *s, const search_choice *choice, int32_t site) {
    json_t *detail = json_object();
    for (size_t i = 0; i < s->case_count; i++) {
        if (counts(s, s->cases[i])) {
            study_sum_site(detail, s->cases[i]->record, s->sites[site].name);
        }
    }
    if (record_integer(detail, "elements") == 0) {
        json_decref(detail);
        return NULL;
    }
    const aiv_algo algo = study_algo(s, choice, site);
    json_t *modes = json_array();
    search_choice changed = *choice;
    for (uint8_t mode = 0; mode < s->search.sites[site].mode_count; mode++) {
        changed.modes[site] = mode;
        (void)json_array_append_new(modes, study_weigh(s, &changed, site));
    }
    record_set(detail, "instructions", instructions_of(&s->sites[site]));
    record_set_text(detail, "algo", aiv_algo_name(algo));
    record_set(detail, "flushes", json_boolean((s->sites[site].flushing & study_only(algo)) != 0));
    record_set(detail, "modes", modes);
    return detail;
}
