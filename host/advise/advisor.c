#include "host/advise/study.h"
#include "host/base/path.h"

#include <string.h>

/* ---- Sorting the cases by operator ---- */

/* Two kernels may take one name. A run that crashed has no survey, and goes by the name alone. */
static bool belongs_to(const study *s, const case_result *result) {
    if (strcmp(s->op, result->op) != 0) {
        return false;
    }
    if (!s->is_surveyed || !result->survey.present) {
        return true;
    }
    return s->kernel != NULL && result->kernel != NULL
               ? strcmp(s->kernel, result->kernel) == 0 || aiv_same_file(s->kernel, result->kernel)
               : s->kernel == result->kernel;
}

static study *study_for(advisor *a, const case_result *result) {
    study **link = &a->first;
    while (*link != NULL && !belongs_to(*link, result)) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        *link = AIV_NEW(&a->arena, study, 1);
        (*link)->advisor = a;
        (*link)->op = study_keep(*link, result->op);
        a->unadvised = a->first;
    }
    study *s = *link;
    if (!s->is_surveyed && result->survey.present) {
        s->is_surveyed = true;
        s->is_ascend_c = result->is_ascend_c;
        s->is_only_for_950 = result->survey.is_only_for_950;
        s->kernel = study_keep(s, result->kernel);
        AIV_EACH(const aiv_site_spec, site, result->survey.declared) {
            *STUDY_ADD(s, s->declared) = (aiv_site_spec){study_keep(s, site->label), site->math};
        }
    }
    return s;
}

static void note_device(study *s, const char *name) {
    AIV_EACH(const char *, known, s->devices) {
        if (strcmp(*known, name) == 0) {
            return;
        }
    }
    *STUDY_ADD(s, s->devices) = study_keep(s, name);
}

static void add_case(study *s, const suite_case *source, const case_result *result) {
    study_case *c = STUDY_ADD(s, s->cases);
    c->source = *source;
    c->source.name = STUDY_TEXT(s, "%s", source->name);
    c->source.own_name = STUDY_TEXT(s, "%s", source->own_name);
    c->has_modes = result->survey.has_modes;
    c->no_ftz = result->survey.no_ftz;
    s->runs++;
    s->has_modes = s->has_modes || c->has_modes;
    if (result->device != NULL) {
        note_device(s, result->device);
    }
    study_note_sites(s, c, result);
}

static case_result *leave_out(case_result *result, const char *kind, const char *reason) {
    result->left_out = kind;
    result->repeat = NULL;
    result_set_status(result, STATUS_SKIPPED, "%s", reason);
    return result;
}

/* A crash or a time-out shows no sites, and a flush may be its cause, so it gets a second chance.
 */
static case_result *first_run(advisor *a, const suite_case *c) {
    run_variation variation = study_variation(NULL, NULL, study_fitted(0));
    case_result *first = a->run(a->context, c, &variation);
    if (!first->stop.present) {
        return first;
    }
    for (size_t i = 0; i < variation.rule_count; i++) {
        variation.rules[i].rule.algo = AIV_PRECISION_1ULP_FTZ_FALSE;
    }
    case_result *second = a->run(a->context, c, &variation);
    const bool helped = second->survey.present;
    result_free(helped ? first : second);
    return helped ? second : first;
}

case_result *advisor_add(advisor *a, const suite_case *c) {
    case_result *result = first_run(a, c);
    if (result->status == STATUS_ERROR) {
        return result;
    }
    if (result->expect_failure != NULL || result->expect_error != NULL) {
        return leave_out(result, "negative", "left out: a negative case");
    }
    if (result->status == STATUS_SKIPPED) {
        return leave_out(result, "skipped", result->message);
    }
    if (result->status == STATUS_PASSED && !result->survey.judged) {
        return leave_out(result, "unjudged", "left out: nothing judges its outputs");
    }
    add_case(study_for(a, result), c, result);
    result_free(result);
    return NULL;
}

/* ---- Advising on one operator ---- */

static bool is_fault(const study_outcome *outcome) {
    return outcome->failure != NULL && strcmp(outcome->failure->kind, "mismatch") != 0;
}

/* A crash or a checker error at both extremes is not worth a search, least of all a time-out. */
static bool has_a_fault(study *s) {
    const search_choice precise = search_precise(&s->search);
    const search_choice plain = study_default(s);
    for (size_t i = 0; i < s->cases.count; i++) {
        if (is_fault(study_outcome_of(s, &plain, study_fitted(i))) &&
            is_fault(study_outcome_of(s, &precise, study_fitted(i)))) {
            return true;
        }
    }
    return false;
}

/* Runs each case afresh for the report: under the stress that failed, if only a stress did. */
static void run_for_report(study *s, const search_choice *choice, bool found) {
    const bool fails = !found && !search_check(&s->search, choice);
    for (size_t i = 0; i < s->cases.count; i++) {
        const bool is_stressed =
            fails && s->search.failure.case_index == i && study_passes(s, choice, study_fitted(i));
        case_result *result =
            study_run(s, choice, is_stressed ? s->search.failure : study_fitted(i), true);
        result_free(s->cases.items[i].result);
        s->cases.items[i].result = result;
    }
}

static const advice_failure *add_assignment(study *s, advice *a, const char *name,
                                            const search_choice *choice) {
    advice_outcome outcome = study_weigh(s, choice, SEARCH_NO_SITE);
    outcome.name = name;
    *STUDY_ADD(s, a->assignments) = outcome;
    return outcome.failure;
}

static bool has_site(const advice *a, const char *name) {
    AIV_EACH(const advice_site, site, a->sites) {
        if (strcmp(site->info.name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void add_sites(study *s, advice *a, const search_choice *choice) {
    for (int32_t i = 0; i < s->search.site_count; i++) {
        advice_site site;
        if (study_describe_site(s, choice, i, &site)) {
            *STUDY_ADD(s, a->sites) = site;
        }
    }
    AIV_EACH(const aiv_site_spec, declared, s->declared) {
        if (!has_site(a, declared->label)) {
            *STUDY_ADD(s, a->unreached) = *declared;
        }
    }
    a->paste = study_paste(&s->advisor->arena, a);
}

static advice advise(study *s, search_choice *choice) {
    study_list_modes(s);
    const search_choice precise = search_precise(&s->search);
    const search_choice plain = study_default(s);
    const bool searched = !s->overflowed && !has_a_fault(s);
    advice a = {.op = s->op,
                .kernel = s->kernel,
                .is_ascend_c = s->is_ascend_c,
                .is_only_for_950 = s->is_only_for_950,
                .devices = s->devices,
                .found = searched && search_run(&s->search, choice),
                .exhaustive = searched && search_is_exhaustive(&s->search)};
    run_for_report(s, a.found ? choice : &precise, a.found);
    (void)add_assignment(s, &a, "default", &plain);
    if (a.found) {
        (void)add_assignment(s, &a, "recommended", choice);
        add_sites(s, &a, choice);
    }
    const advice_failure *failure = add_assignment(s, &a, "precise", &precise);
    a.failure = a.found ? NULL : failure;
    return a;
}

bool advisor_next(advisor *a, advice *next) {
    study *s = a->unadvised;
    if (s == NULL) {
        return false;
    }
    a->unadvised = s->next;
    search_choice choice = {0};
    do { /* A kernel that branches on its data may show a site only under certain modes. */
        *next = advise(s, &choice);
    } while (s->has_news);
    if (next->found && !a->no_probe) {
        next->warnings = study_probe(s, &choice);
    }
    AIV_EACH(const study_case, c, s->cases) {
        *STUDY_ADD(s, next->cases) = c->result;
        if (next->found) {
            *STUDY_ADD(s, next->sources) = c->source;
        }
    }
    next->runs = s->runs;
    next->probe_runs = s->probe_runs;
    study_conclude(s, next);
    return true;
}

void advisor_destroy(advisor *a) {
    for (study *s = a->first; s != NULL; s = s->next) {
        AIV_EACH(study_case, c, s->cases) {
            study_forget_outcomes(c);
            result_free(c->result);
        }
    }
    aiv_arena_clear(&a->arena);
}
