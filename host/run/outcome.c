/* From what happened to a case, and what it said would happen, to its status. */
#include "host/report/record.h"
#include "host/run/trial.h"

#include <string.h>

static void conclude_refusal(trial *t) {
    const char *wanted = t->c.expect_error;
    const char *cause = aiv_error_cause(&t->error);
    if (wanted == NULL) {
        record_set_status(t->record, STATUS_ERROR, "%s", t->error.message);
    } else if (strstr(cause, wanted) != NULL) {
        record_set_status(t->record, STATUS_PASSED, "refused as expected: %s", cause);
    } else {
        record_set_status(t->record, STATUS_ERROR, "%s (expect_error wants '%s' in the message)",
                          t->error.message, wanted);
    }
}

static bool could_launch(const aiv_case *c) {
    for (size_t i = 0; i < c->input_count; i++) {
        if (c->inputs[i].source == AIV_SOURCE_NONE) {
            return false;
        }
    }
    return true;
}

static void conclude_missing_refusal(trial *t) {
    if (t->runner->settings->mode == RUN_TILE && could_launch(&t->c)) {
        record_set_status(t->record, STATUS_SKIPPED,
                          "tiling accepts it; only `aivsim run` can check its expect_error");
    } else {
        record_fail(t->record, "not_refused", NULL,
                    aiv_arena_printf(t->c.arena, "expected an error with '%s', but there was none",
                                     t->c.expect_error));
    }
}

/* The first finding of severity error that has this kind, or failing that any kind. */
static const json_t *deciding_finding(const json_t *record, const char *kind) {
    const json_t *first = NULL;
    size_t i = 0;
    const json_t *finding = NULL;
    json_array_foreach(json_object_get(record, "findings"), i, finding) {
        if (strcmp(record_text(finding, "severity"), "error") == 0) {
            if (kind != NULL && strcmp(record_text(finding, "kind"), kind) == 0) {
                return finding;
            }
            first = first != NULL ? first : finding;
        }
    }
    return first;
}

/* Names the sites that flushed, which are the likeliest cause of a mismatch. */
static const char *with_flushes(const trial *t, const char *message) {
    const char *joint = "; subnormals were flushed at";
    size_t i = 0;
    const json_t *site = NULL;
    json_array_foreach(json_object_get(t->record, "sites"), i, site) {
        if (record_site_flushed(site)) {
            message =
                aiv_arena_printf(t->c.arena, "%s%s %s", message, joint, record_text(site, "site"));
            joint = ",";
        }
    }
    return message;
}

static void conclude_without_failure(trial *t) {
    const run_settings *settings = t->runner->settings;
    const char *wanted = t->c.expect_failure;
    const bool wants_mismatch = wanted != NULL && strcmp(wanted, "mismatch") == 0;
    const bool judging = settings->mode == RUN_JUDGE && !t->job->variation.unjudged;
    if (wanted == NULL || settings->mode == RUN_TILE || (wants_mismatch && !judging)) {
        record_set_status(t->record, STATUS_PASSED, "%s",
                          judging && !t->c.verify ? "the reference was skipped (verify: false)"
                                                  : "");
    } else {
        record_fail(
            t->record, "no_failure", NULL,
            aiv_arena_printf(t->c.arena, "expected to fail with %s, but it passed", wanted));
    }
}

static bool lacks_checker(const trial *t) {
    const char *wanted = t->c.expect_failure;
    return t->runner->settings->no_check && t->launched && wanted != NULL &&
           strcmp(wanted, "mismatch") != 0 && strcmp(wanted, "crash") != 0 &&
           strcmp(wanted, "timeout") != 0;
}

static void conclude_run(trial *t) {
    const char *wanted = t->c.expect_failure;
    const json_t *finding = deciding_finding(t->record, wanted);
    if (t->wrong_plan != NULL) {
        record_fail(t->record, "tiling", NULL, t->wrong_plan);
    } else if (finding != NULL) {
        const char *kind = record_text(finding, "kind");
        record_fail(t->record, kind, wanted,
                    aiv_arena_printf(t->c.arena, "%s: %s", kind, record_text(finding, "message")));
    } else if (lacks_checker(t)) {
        record_set_status(t->record, STATUS_SKIPPED, "it expects %s, and the checker is off",
                          wanted);
    } else if (t->mismatch != NULL) {
        record_fail(t->record, "mismatch", wanted, with_flushes(t, t->mismatch));
    } else {
        conclude_without_failure(t);
    }
}

void trial_conclude(trial *t, bool refused) {
    if (t->c.expect_failure != NULL) {
        record_set_text(t->record, "expect_failure", t->c.expect_failure);
    }
    if (t->c.expect_error != NULL) {
        record_set_text(t->record, "expect_error", t->c.expect_error);
    }
    if (refused) {
        conclude_refusal(t);
    } else if (t->c.skip != NULL) {
        record_set_status(t->record, STATUS_SKIPPED, "%s", t->c.skip);
    } else if (t->c.expect_error != NULL) {
        conclude_missing_refusal(t);
    } else {
        conclude_run(t);
    }
}
