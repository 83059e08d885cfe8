/* From what happened to a case, and what it said would happen, to its status. */
#include "host/result/trouble.h"
#include "host/run/trial.h"

#include <string.h>

static void note_cause(trial *t) {
    t->result->missing =
        t->cause != CAUSE_GOLDEN ? trouble_missing_name(t->c.arena, t->error.message) : NULL;
    t->result->cause = t->result->missing != NULL ? CAUSE_UNSUPPORTED : t->cause;
    t->result->lack = t->call.lack;
}

/* A TTK row is skipped for a dtype in the words of host/ttk. */
static void conclude_skip(trial *t) {
    char dtype[32];
    int end = 0;
    if (sscanf(t->c.skip, "the dtype %31s is not supported%n", dtype, &end) == 1 && end > 0) {
        t->result->cause = CAUSE_UNSUPPORTED;
        t->result->missing = result_text(t->result, dtype);
    }
    t->result->is_for_other_op = t->c.is_for_other_op;
    result_set_status(t->result, STATUS_SKIPPED, "%s", t->c.skip);
}

static void conclude_refusal(trial *t) {
    note_cause(t);
    const char *wanted = t->c.expect_error;
    const char *cause = aiv_error_cause(&t->error);
    if (wanted == NULL) {
        result_set_status(t->result, STATUS_ERROR, "%s", t->error.message);
    } else if (strstr(cause, wanted) != NULL) {
        result_set_status(t->result, STATUS_PASSED, "refused as expected: %s", cause);
    } else {
        result_set_status(t->result, STATUS_ERROR, "%s (expect_error wants '%s' in the message)",
                          t->error.message, wanted);
    }
}

static bool could_launch(const aiv_case *c) {
    for (size_t i = 0; i < c->inputs.count; i++) {
        if (c->inputs.items[i].source == AIV_SOURCE_NONE) {
            return false;
        }
    }
    return true;
}

static void conclude_missing_refusal(trial *t) {
    if (t->runner->settings->mode == RUN_TILE && could_launch(&t->c)) {
        result_set_status(t->result, STATUS_SKIPPED,
                          "tiling accepts it; only `aivsim run` can check its expect_error");
    } else {
        result_fail(t->result, "not_refused", NULL,
                    aiv_arena_printf(t->c.arena, "expected an error with '%s', but there was none",
                                     t->c.expect_error));
    }
}

/* The first finding of severity error that has this kind, or failing that any kind. */
static const aiv_finding *deciding_finding(const case_result *result, const char *kind) {
    const aiv_finding *first = NULL;
    AIV_EACH(const result_finding, finding, result->findings) {
        if (finding->info.severity == AIV_ERROR) {
            if (kind != NULL && strcmp(finding->info.kind, kind) == 0) {
                return &finding->info;
            }
            first = first != NULL ? first : &finding->info;
        }
    }
    return first;
}

/* Names the sites that flushed, which are the likeliest cause of a mismatch. */
static const char *with_flushes(const trial *t, const char *message) {
    const char *joint = "; subnormals were flushed at";
    AIV_EACH(const result_site, site, t->result->sites) {
        if (result_site_flushed(&site->info)) {
            message = aiv_arena_printf(t->c.arena, "%s%s %s", message, joint, site->info.name);
            joint = ",";
        }
    }
    return message;
}

/* What a pass does not show. */
static const char *limits_of_pass(const trial *t) {
    if (!t->c.verify) {
        return "the reference was skipped (verify: false)";
    }
    if (t->unjudged == NULL) {
        return "";
    }
    bool judged = false;
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        judged = judged || t->outputs[i].judged;
    }
    return aiv_arena_printf(t->c.arena, "%s judged %s, for lack of a reference or `expect` values",
                            t->runner->settings->no_check ? "nothing" : "only the checker",
                            judged ? t->unjudged : "the case");
}

static void conclude_without_failure(trial *t) {
    const run_settings *settings = t->runner->settings;
    const char *wanted = t->c.expect_failure;
    const bool wants_mismatch = wanted != NULL && strcmp(wanted, "mismatch") == 0;
    const bool judging = trial_is_judging(t);
    if (wanted == NULL || settings->mode == RUN_TILE || (wants_mismatch && !judging)) {
        result_set_status(t->result, STATUS_PASSED, "%s", judging ? limits_of_pass(t) : "");
    } else {
        result_fail(
            t->result, "no_failure", NULL,
            aiv_arena_printf(t->c.arena, "expected to fail with %s, but it passed", wanted));
    }
}

static bool lacks_checker(const trial *t) {
    const char *wanted = t->c.expect_failure;
    return t->runner->settings->no_check && t->result->launched && wanted != NULL &&
           strcmp(wanted, "mismatch") != 0 && strcmp(wanted, "crash") != 0 &&
           strcmp(wanted, "timeout") != 0;
}

static void conclude_run(trial *t) {
    const char *wanted = t->c.expect_failure;
    const aiv_finding *finding = deciding_finding(t->result, wanted);
    if (t->wrong_plan != NULL) {
        result_fail(t->result, "tiling", NULL, t->wrong_plan);
    } else if (finding != NULL) {
        const char *kind = finding->kind;
        result_fail(t->result, kind, wanted,
                    aiv_arena_printf(t->c.arena, "%s: %s", kind, finding->message));
    } else if (lacks_checker(t)) {
        result_set_status(t->result, STATUS_SKIPPED, "it expects %s, and the checker is off",
                          wanted);
    } else if (t->mismatch != NULL) {
        result_fail(t->result, "mismatch", wanted, with_flushes(t, t->mismatch));
    } else {
        conclude_without_failure(t);
    }
}

void trial_conclude(trial *t, bool refused) {
    t->result->expect_failure = t->c.expect_failure;
    t->result->expect_error = t->c.expect_error;
    if (refused) {
        conclude_refusal(t);
    } else if (t->c.skip != NULL) {
        conclude_skip(t);
    } else if (t->c.expect_error != NULL) {
        conclude_missing_refusal(t);
    } else {
        conclude_run(t);
    }
}
