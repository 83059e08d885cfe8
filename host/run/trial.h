/* One run of one case, and the steps that runner.c takes it through. A step that returns false has
 * set `error`, and the case is refused. */
#ifndef AIV_HOST_RUN_TRIAL_H
#define AIV_HOST_RUN_TRIAL_H

#include "host/judge/judge.h"
#include "host/run/runner.h"

typedef struct trial {
    runner *runner;
    const run_job *job;
    aiv_case c;
    aiv_call call;
    aiv_plan *plan;
    aiv_tensor expected[AIV_MAX_TENSORS];
    judge_terms terms[AIV_MAX_TENSORS];
    bool judged[AIV_MAX_TENSORS];
    case_result *result;
    aiv_error error;
    /* Why the case fails, or NULL. */
    const char *wrong_plan, *mismatch;
    bool command_failed; /* the reference command did, and `error` says how */
} trial;

/* The output's name, or NULL past the last. */
static inline const char *trial_output_name(const trial *t, int32_t output) {
    return t->call.op->outputs != NULL ? t->call.op->outputs[output].name : NULL;
}

/* Refuses the case with the call's message, at the value of `key` if the case has one. */
static inline bool trial_refuse(trial *t, const char *key) {
    return aiv_fail(&t->error, key != NULL ? aiv_case_position(&t->c, key) : t->c.at, "%s",
                    t->call.message);
}

/* limits.c */
void trial_enter(const trial *t, run_phase phase);
bool trial_check_memory(trial *t);

/* plan.c */
bool trial_tile(trial *t);

/* launch.c */
bool trial_make_tensors(trial *t);
bool trial_launch(trial *t);
aiv_options trial_options(const trial *t);

/* survey.c and contrast.c: each does nothing unless the variation asks for it. */
void trial_survey(trial *t);
bool trial_contrast(trial *t);

/* verify.c */
bool trial_describe_expected(trial *t);
bool trial_make_expected(trial *t);
bool trial_verify(trial *t);

/* command_reference.c: `op` itself, unless the case names a command as its reference. */
const aiv_operator *trial_with_reference(trial *t, const aiv_operator *op);

/* save.c */
bool trial_save_outputs(trial *t);

/* outcome.c: sets the status and message. */
void trial_conclude(trial *t, bool refused);

#endif
