/* Answers the search's questions by running cases, and never runs the same thing twice. */
#include "host/advise/study.h"
#include "host/base/json.h"
#include "vector_isa/numerics/dtypes.h"

#include <math.h>
#include <search.h>
#include <stdio.h>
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
    const bool has_modes = s->cases.items[test.case_index].has_modes;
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
        if (s->cases.items[test.case_index].reaches[i]) {
            run_rule *rule = &variation.rules[variation.rule_count++];
            (void)snprintf(rule->site, sizeof rule->site, "%s", s->sites[i].name);
            rule->rule = rule_of(s, choice, test, i);
        }
    }
    return variation;
}

static const char *sites_as_yaml(const study *s, case_result *result, search_test test) {
    aiv_arena *arena = &result->arena;
    bool is_listed[SEARCH_MAX_SITES] = {false};
    const char *text = "";
    AIV_EACH(const result_site, site, result->sites) {
        const int32_t index = study_find_site(s, site->info.name);
        if (index == SEARCH_NO_SITE || is_listed[index]) {
            continue;
        }
        is_listed[index] = true;
        const char *mode = aiv_json_quoted(arena, aiv_algo_name(site->info.algo));
        if (index == test.biased_site) {
            mode = aiv_arena_printf(arena, "{\"algo\": %s, \"error_model\": \"%s\"}", mode,
                                    aiv_error_model_name(test.model));
        }
        text = aiv_arena_printf(arena, "%s%s%s: %s", text, text[0] != '\0' ? ", " : "",
                                aiv_json_quoted(arena, site->info.name), mode);
    }
    return aiv_arena_printf(arena, "precision.sites={%s}", text);
}

/* Makes `repeat` run the case with the modes and error models that it had here. */
static void extend_repeat(const study *s, case_result *result, search_test test) {
    if (result->repeat != NULL && result->sites.count > 0) {
        result->repeat =
            aiv_arena_printf(&result->arena, "%s --set precision.error_model=%s --set %s",
                             result->repeat, aiv_error_model_name(model_of(test, UNKNOWN_SITE)),
                             aiv_shell_word(&result->arena, sites_as_yaml(s, result, test)));
    }
    if (result->repeat != NULL && result->repeat_end != NULL) {
        result->repeat =
            aiv_arena_printf(&result->arena, "%s%s", result->repeat, result->repeat_end);
    }
}

case_result *study_run(study *s, const search_choice *choice, search_test test, bool track_ranges) {
    study_case *c = &s->cases.items[test.case_index];
    for (;;) {
        const study_case before = *c;
        run_variation variation = study_variation(s, choice, test);
        variation.track_ranges = track_ranges;
        case_result *result = s->advisor->run(s->advisor->context, &c->source, &variation);
        s->runs++;
        study_note_sites(s, c, result);
        /* A site that the case had not reached before went without its rule. */
        if (memcmp(before.reaches, c->reaches, sizeof c->reaches) == 0) {
            extend_repeat(s, result, test);
            return result;
        }
        result_free(result);
    }
}

/* A failure that is no mismatch has no size. */
static double tolerance_used(const case_result *result) {
    double used = 0;
    AIV_EACH(const result_output, output, result->outputs) {
        used = fmax(used, output->verdict.tolerance_used);
    }
    return result->status == STATUS_PASSED || used >= 1 ? used : (double)INFINITY;
}

static const advice_failure *keep_failure(study *s, const case_result *result) {
    advice_failure *failure = AIV_NEW(&s->advisor->arena, advice_failure, 1);
    failure->case_name = study_keep(s, result->name);
    failure->kind = result->status == STATUS_FAILED ? study_keep(s, result->failure) : "refused";
    failure->message = study_keep(s, result->message);
    failure->repeat = result->repeat != NULL ? study_keep(s, result->repeat) : "";
    failure->tolerance_used = tolerance_used(result);
    const bool is_mismatch = strcmp(failure->kind, "mismatch") == 0;
    AIV_EACH(const result_output, output, result->outputs) {
        if (is_mismatch && !output->verdict.passed && output->verdict.worst_count > 0) {
            failure->output = study_keep(s, output->name);
            failure->tensor = output->tensor;
            failure->mismatches = output->verdict.mismatches;
            failure->element = output->verdict.worst[0];
            break;
        }
    }
    return failure;
}

static study_outcome *keep_outcome(study *s, const case_result *result) {
    study_outcome *outcome = AIV_NEW(&s->advisor->arena, study_outcome, 1);
    double *site_cycles = AIV_NEW(&s->advisor->arena, double, (size_t)s->site_count);
    AIV_EACH(const result_output, output, result->outputs) {
        outcome->max_rel_error = fmax(outcome->max_rel_error, output->verdict.max_rel_error);
        if (!aiv_dtype_is_float(aiv_dtype_part(output->tensor.dtype))) {
            outcome->integers += output->verdict.count;
            outcome->flipped += output->verdict.count - output->verdict.histogram[0];
        }
    }
    AIV_EACH(const result_site, site, result->sites) {
        const int32_t index = study_find_site(s, site->info.name);
        if (index != SEARCH_NO_SITE) {
            site_cycles[index] += site->info.cycles;
        }
    }
    outcome->max_ulp = fmax(result_max_ulp(result), 0);
    outcome->tolerance_used = tolerance_used(result);
    outcome->cycles = round(result->estimate.cycles);
    outcome->site_cycles = site_cycles;
    outcome->site_count = s->site_count;
    outcome->failure = result->status != STATUS_PASSED ? keep_failure(s, result) : NULL;
    return outcome;
}

typedef struct outcome_key {
    char text[2 * SEARCH_MAX_SITES + 1];
} outcome_key;

static outcome_key key_of(const study *s, const search_choice *choice, search_test test) {
    outcome_key key = {0};
    char *end = key.text;
    for (int32_t i = 0; i < s->site_count; i++) {
        if (s->cases.items[test.case_index].reaches[i]) {
            const aiv_precision_rule rule = rule_of(s, choice, test, i);
            *end++ = (char)('a' + rule.algo);
            *end++ = (char)('a' + rule.error_model);
        }
    }
    return key;
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const study_outcome *)a)->key, ((const study_outcome *)b)->key);
}

const study_outcome *study_outcome_of(study *s, const search_choice *choice, search_test test) {
    void **tree = &s->cases.items[test.case_index].outcomes;
    const outcome_key key = key_of(s, choice, test);
    study_outcome **known = tfind(&(study_outcome){.key = key.text}, tree, by_key);
    if (known == NULL) {
        case_result *result = study_run(s, choice, test, false);
        study_outcome *outcome = keep_outcome(s, result);
        result_free(result);
        outcome->key = study_keep(s, key_of(s, choice, test).text); /* with any new sites */
        known = aiv_allocated(tsearch(outcome, tree, by_key));
    }
    return *known;
}

static void leave_in_arena(void *outcome) {
    (void)outcome;
}

void study_forget_outcomes(study_case *c) {
    tdestroy(c->outcomes, leave_in_arena);
    c->outcomes = NULL;
}

bool study_passes(void *context, const search_choice *choice, search_test test) {
    return study_outcome_of(context, choice, test)->failure == NULL;
}
