#include "host/advise/study.h"
#include "host/base/path.h"

#include <string.h>

/* ---- Sorting the cases by operator ---- */

static bool is_same_kernel(const char *a, const char *b) {
    return a == NULL || b == NULL || strcmp(a, b) == 0 || aiv_same_file(a, b);
}

/* Two kernels may take one name. A run that crashed has no survey, and goes by the name alone. */
static study *study_for(advisor *a, const json_t *record) {
    json_t *survey = json_object_get(record, "survey");
    const char *op = record_text(record, "op");
    const char *kernel = json_string_value(json_object_get(survey, "kernel"));
    study **link = &a->first;
    while (*link != NULL &&
           (strcmp((*link)->op, op) != 0 || !is_same_kernel((*link)->kernel, kernel))) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        *link = AIV_NEW(&a->arena, study, 1);
        (*link)->advisor = a;
        (*link)->op = aiv_arena_printf(&a->arena, "%s", op);
        (*link)->devices = json_array();
        a->unadvised = a->first;
    }
    study *s = *link;
    if (s->kernel == NULL && kernel != NULL) {
        s->kernel = aiv_arena_printf(&a->arena, "%s", kernel);
        s->declared = json_incref(json_object_get(survey, "declared"));
    }
    return s;
}

static void add_once(json_t *list, json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            return;
        }
    }
    (void)json_array_append(list, item);
}

static void enrol(study *s, const suite_case *source, const json_t *record) {
    aiv_arena *arena = &s->advisor->arena;
    study_case *c = AIV_NEW(arena, study_case, 1);
    c->source = *source;
    c->source.name = aiv_arena_printf(arena, "%s", source->name);
    c->source.own_name = aiv_arena_printf(arena, "%s", source->own_name);
    const json_t *survey = json_object_get(record, "survey");
    c->has_modes = json_is_true(json_object_get(survey, "has_modes"));
    c->no_ftz = json_is_true(json_object_get(survey, "no_ftz"));
    c->outcomes = json_object();
    *(s->last_case != NULL ? &s->last_case->next : &s->first_case) = c;
    s->last_case = c;
    s->case_count++;
    s->runs++;
    s->has_modes = s->has_modes || c->has_modes;
    add_once(s->devices, json_object_get(record, "device"));
    study_note_sites(s, c, record);
}

static json_t *leave_out(json_t *record, const char *kind, const char *reason) {
    record_set_text(record, "left_out", kind);
    record_set_status(record, STATUS_SKIPPED, "%s", reason);
    (void)json_object_del(record, "survey");
    (void)json_object_del(record, "repeat");
    return record;
}

/* A crash or a time-out shows no sites, and a flush may be its cause, so it gets a second chance.
 */
static json_t *first_run(advisor *a, const suite_case *c) {
    run_variation variation = study_variation(NULL, NULL, study_fitted(0));
    json_t *record = a->run(a->context, c, &variation);
    if (json_object_get(record, "stopped") == NULL) {
        return record;
    }
    for (size_t i = 0; i < variation.rule_count; i++) {
        variation.rules[i].rule.algo = AIV_PRECISION_1ULP_FTZ_FALSE;
    }
    json_t *second = a->run(a->context, c, &variation);
    const bool helped = json_object_get(second, "survey") != NULL;
    json_decref(helped ? record : second);
    return helped ? second : record;
}

json_t *advisor_add(advisor *a, const suite_case *c) {
    json_t *record = first_run(a, c);
    const result_status status = record_status_of(record);
    const json_t *judged = json_object_get(json_object_get(record, "survey"), "judged");
    if (status == STATUS_ERROR) {
        (void)json_object_del(record, "survey");
        return record;
    }
    if (json_object_get(record, "expect_failure") || json_object_get(record, "expect_error")) {
        return leave_out(record, "negative", "left out: a negative case");
    }
    if (status == STATUS_SKIPPED) {
        return leave_out(record, "skipped", record_text(record, "message"));
    }
    if (status == STATUS_PASSED && !json_is_true(judged)) {
        return leave_out(record, "unjudged", "left out: nothing judges its outputs");
    }
    enrol(study_for(a, record), c, record);
    json_decref(record);
    return NULL;
}

/* ---- Advising on one operator ---- */

static bool is_fault(const json_t *outcome) {
    const json_t *failure = json_object_get(outcome, "failure");
    return failure != NULL && strcmp(record_text(failure, "kind"), "mismatch") != 0;
}

/* A crash or a checker error at both extremes is not worth a search, least of all a time-out. */
static bool has_a_fault(study *s) {
    const search_choice precise = search_precise(&s->search);
    const search_choice plain = study_default(s);
    for (size_t i = 0; i < s->case_count; i++) {
        if (is_fault(study_outcome(s, &plain, study_fitted(i))) &&
            is_fault(study_outcome(s, &precise, study_fitted(i)))) {
            return true;
        }
    }
    return false;
}

/* Runs each case afresh for the report: under the stress that failed, if only a stress did. */
static void run_for_report(study *s, const search_choice *choice, bool found) {
    const bool fails = !found && !search_check(&s->search, choice);
    for (size_t i = 0; i < s->case_count; i++) {
        study_case *c = s->cases[i];
        const bool is_stressed =
            fails && s->search.failure.case_index == i && study_passes(s, choice, study_fitted(i));
        json_decref(c->record);
        json_decref(c->inputs);
        c->record = study_run(s, choice, is_stressed ? s->search.failure : study_fitted(i), true);
        c->inputs = json_incref(json_object_get(json_object_get(c->record, "survey"), "inputs"));
        (void)json_object_del(c->record, "survey");
    }
}

static json_t *add_assignment(study *s, json_t *advice, const char *name,
                              const search_choice *choice) {
    json_t *outcome = study_weigh(s, choice, SEARCH_NO_SITE);
    record_set_text(outcome, "name", name);
    (void)json_array_append_new(json_object_get(advice, "assignments"), outcome);
    return outcome;
}

static void add_sites(study *s, json_t *advice, const search_choice *choice) {
    for (int32_t i = 0; i < s->search.site_count; i++) {
        json_t *detail = study_detail(s, choice, i);
        if (detail != NULL) {
            record_set_text(json_object_get(advice, "sites"), s->sites[i].name,
                            record_text(detail, "algo"));
            (void)json_array_append_new(json_object_get(advice, "details"), detail);
        }
    }
    size_t i = 0;
    json_t *site = NULL;
    json_array_foreach(s->declared, i, site) {
        if (!json_object_get(json_object_get(advice, "sites"), record_text(site, "site"))) {
            (void)json_array_append(json_object_get(advice, "unreached"), site);
        }
    }
    record_set(advice, "paste", study_paste(json_object_get(advice, "details")));
}

static json_t *advise(study *s, search_choice *choice) {
    study_list_modes(s);
    const search_choice precise = search_precise(&s->search);
    const search_choice plain = study_default(s);
    const bool searched = !s->overflowed && !has_a_fault(s);
    const bool found = searched && search_run(&s->search, choice);
    json_t *advice = aiv_allocated(json_pack(
        "{so sb ss s{} sb s[] s[] s[] s[] s[] s[]}", "op", record_string(s->op), "found", found,
        "message", "", "sites", "exhaustive", searched && search_is_exhaustive(&s->search), "cases",
        "details", "assignments", "unreached", "probe", "notes"));
    run_for_report(s, found ? choice : &precise, found);
    (void)add_assignment(s, advice, "default", &plain);
    if (found) {
        (void)add_assignment(s, advice, "recommended", choice);
        add_sites(s, advice, choice);
    }
    json_t *failure = json_object_get(add_assignment(s, advice, "precise", &precise), "failure");
    if (!found && failure != NULL) {
        record_set(advice, "failure", json_incref(failure));
    }
    return advice;
}

static void index_cases(study *s) {
    s->cases = AIV_NEW(&s->advisor->arena, study_case *, s->case_count);
    size_t count = 0;
    for (study_case *c = s->first_case; c != NULL; c = c->next) {
        s->cases[count++] = c;
    }
}

json_t *advisor_next(advisor *a, json_t *records) {
    study *s = a->unadvised;
    if (s == NULL) {
        return NULL;
    }
    a->unadvised = s->next;
    index_cases(s);
    search_choice choice = {0};
    json_t *advice = NULL;
    do { /* A kernel that branches on its data may show a site only under certain modes. */
        json_decref(advice);
        advice = advise(s, &choice);
    } while (s->has_news);
    if (json_is_true(json_object_get(advice, "found")) && !a->no_probe) {
        study_probe(s, &choice, json_object_get(advice, "probe"));
    }
    for (const study_case *c = s->first_case; c != NULL; c = c->next) {
        (void)json_array_append_new(json_object_get(advice, "cases"),
                                    record_string(c->source.name));
        (void)json_array_append(records, c->record);
    }
    if (s->kernel != NULL && s->kernel[0] != '\0') {
        record_set_text(advice, "kernel", s->kernel);
    }
    record_set(advice, "devices", json_incref(s->devices));
    record_set(advice, "runs", json_integer(s->runs));
    record_set(advice, "probe_runs", json_integer(s->probe_runs));
    study_conclude(s, advice);
    return advice;
}

void advisor_destroy(advisor *a) {
    for (study *s = a->first; s != NULL; s = s->next) {
        for (study_case *c = s->first_case; c != NULL; c = c->next) {
            json_decref(c->inputs);
            json_decref(c->outcomes);
            json_decref(c->record);
        }
        json_decref(s->declared);
        json_decref(s->devices);
    }
    aiv_arena_clear(&a->arena);
}
