/* Answers the search's questions by running cases, and never runs the same thing twice. */
#include "host/advise/study.h"
#include "host/report/escape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(AIV_MATH_COUNT + SEARCH_MAX_SITES <= RUN_MAX_RULES, "every site can have a rule");

enum { UNKNOWN_SITE = SEARCH_MAX_SITES };

static aiv_error_model model_of(search_test test, int32_t site) {
    if (test.biased_site == SEARCH_NO_SITE || test.biased_site == site) {
        return test.model;
    }
    return test.model == AIV_MODEL_TOWARD_ZERO ? AIV_MODEL_AWAY_FROM_ZERO : AIV_MODEL_TOWARD_ZERO;
}

static aiv_precision_rule rule_of(const study *s, const search_choice *choice, search_test test,
                                  int32_t site) {
    const bool has_modes = s->cases[test.case_index]->has_modes;
    const aiv_algo algo = has_modes ? study_algo(s, choice, site) : AIV_INTRINSIC;
    const bool is_exact = has_modes && (s->sites[site].inexact & study_only(algo)) == 0;
    return (aiv_precision_rule){.has_algo = true,
                                .algo = algo,
                                .has_error_model = true,
                                .error_model = is_exact ? AIV_MODEL_FITTED : model_of(test, site)};
}

run_variation study_variation(const study *s, const search_choice *choice, search_test test) {
    run_variation variation = {
        .replaces_rules = true, .error_model = model_of(test, UNKNOWN_SITE), .survey = true};
    for (int math = 0; math < AIV_MATH_COUNT; math++) {
        variation.rules[variation.rule_count++].rule =
            (aiv_precision_rule){.math = (aiv_math)math, .has_algo = true, .algo = AIV_INTRINSIC};
    }
    for (int32_t i = 0; choice != NULL && i < s->site_count; i++) {
        if (s->cases[test.case_index]->reaches[i]) {
            run_rule *rule = &variation.rules[variation.rule_count++];
            (void)snprintf(rule->site, sizeof rule->site, "%s", s->sites[i].name);
            rule->rule = rule_of(s, choice, test, i);
        }
    }
    return variation;
}

static char *sites_as_yaml(const study *s, const json_t *record, search_test test) {
    json_t *sites = json_object();
    size_t i = 0;
    const json_t *site = NULL;
    json_array_foreach(json_object_get(record, "sites"), i, site) {
        const char *name = record_text(site, "site");
        const char *algo = record_text(site, "algo");
        const bool is_biased = test.biased_site != SEARCH_NO_SITE &&
                               strcmp(s->sites[test.biased_site].name, name) == 0;
        record_set(sites, name,
                   is_biased ? json_pack("{ssss}", "algo", algo, "error_model",
                                         aiv_error_model_name(test.model))
                             : json_string(algo));
    }
    char *yaml = aiv_allocated(json_dumps(sites, 0));
    json_decref(sites);
    return yaml;
}

/* Makes `repeat` run the case with the modes and error models that it had here. */
static void extend_repeat(const study *s, json_t *record, search_test test) {
    if (!json_object_get(record, "repeat") || !json_array_size(json_object_get(record, "sites"))) {
        return;
    }
    aiv_arena arena = {0};
    char *yaml = sites_as_yaml(s, record, test);
    char *command = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&command, &size));
    (void)fprintf(stream, "%s --set precision.error_model=%s --set ", record_text(record, "repeat"),
                  aiv_error_model_name(model_of(test, UNKNOWN_SITE)));
    escape_shell(stream, aiv_arena_printf(&arena, "precision.sites=%s", yaml));
    (void)fclose(stream);
    record_set_text(record, "repeat", command);
    free(command);
    free(yaml);
    aiv_arena_clear(&arena);
}

json_t *study_run(study *s, const search_choice *choice, search_test test, bool track_ranges) {
    study_case *c = s->cases[test.case_index];
    for (;;) {
        const study_case before = *c;
        run_variation variation = study_variation(s, choice, test);
        variation.track_ranges = track_ranges;
        json_t *record = s->advisor->run(s->advisor->context, &c->source, &variation);
        s->runs++;
        study_note_sites(s, c, record);
        /* A site that the case had not reached before went without its rule. */
        if (memcmp(before.reaches, c->reaches, sizeof c->reaches) == 0) {
            extend_repeat(s, record, test);
            return record;
        }
        json_decref(record);
    }
}

static void add_mismatch(json_t *failure, const char *name, const json_t *output) {
    json_t *element = json_array_get(json_object_get(output, "worst"), 0);
    if (element != NULL && json_object_get(failure, "output") == NULL &&
        strcmp(record_text(failure, "kind"), "mismatch") == 0) {
        record_set_text(failure, "output", name);
        record_set(failure, "mismatches", json_integer(record_integer(output, "mismatches")));
        record_set(failure, "element", json_incref(element));
    }
}

static json_t *failure_of(const json_t *record) {
    json_t *failure = json_object();
    const bool refused = record_status_of(record) != STATUS_FAILED;
    record_set_text(failure, "case", record_text(record, "name"));
    record_set_text(failure, "kind", refused ? "refused" : record_text(record, "failure"));
    record_set_text(failure, "message", record_text(record, "message"));
    record_set_text(failure, "repeat", record_text(record, "repeat"));
    const char *name = NULL;
    json_t *output = NULL;
    json_object_foreach(json_object_get(record, "outputs"), name, output) {
        if (json_is_false(json_object_get(output, "passed"))) {
            add_mismatch(failure, name, output);
        }
    }
    return failure;
}

static json_t *outcome_of(const json_t *record) {
    json_t *outcome = json_object();
    json_t *cycles = json_object();
    double ulp = 0;
    double relative = 0;
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach(json_object_get(record, "outputs"), name, item) {
        ulp = fmax(ulp, record_number(item, "max_ulp"));
        relative = fmax(relative, record_number(item, "max_rel_error"));
    }
    size_t i = 0;
    json_array_foreach(json_object_get(record, "sites"), i, item) {
        name = record_text(item, "site");
        const double sum = record_number(cycles, name) + record_number(item, "estimated_cycles");
        record_set(cycles, name, record_real(sum));
    }
    record_set(outcome, "max_ulp", record_real(ulp));
    record_set(outcome, "max_rel_error", record_real(relative));
    record_set(outcome, "estimated_cycles", record_real(record_number(record, "estimated_cycles")));
    record_set(outcome, "site_cycles", cycles);
    if (record_status_of(record) != STATUS_PASSED) {
        record_set(outcome, "failure", failure_of(record));
    }
    return outcome;
}

typedef struct outcome_key {
    char text[2 * SEARCH_MAX_SITES + 1];
} outcome_key;

static outcome_key key_of(const study *s, const search_choice *choice, search_test test) {
    outcome_key key = {0};
    char *end = key.text;
    for (int32_t i = 0; i < s->site_count; i++) {
        if (s->cases[test.case_index]->reaches[i]) {
            const aiv_precision_rule rule = rule_of(s, choice, test, i);
            *end++ = (char)('a' + rule.algo);
            *end++ = (char)('a' + rule.error_model);
        }
    }
    return key;
}

json_t *study_outcome(study *s, const search_choice *choice, search_test test) {
    json_t *outcomes = s->cases[test.case_index]->outcomes;
    json_t *outcome = json_object_get(outcomes, key_of(s, choice, test).text);
    if (outcome == NULL) {
        json_t *record = study_run(s, choice, test, false);
        outcome = outcome_of(record);
        json_decref(record);
        record_set(outcomes, key_of(s, choice, test).text, outcome);
    }
    return outcome;
}

bool study_passes(void *context, const search_choice *choice, search_test test) {
    return json_object_get(study_outcome(context, choice, test), "failure") == NULL;
}
