/* One run of one case, and the steps that runner.c takes it through. A step that returns false has
 * set `error`, and the case is refused. */
#ifndef AIV_HOST_RUN_TRIAL_H
#define AIV_HOST_RUN_TRIAL_H

#include "host/judge/judge.h"
#include "host/run/runner.h"
#include "vector_isa/numerics/dtypes.h"

enum { TRIAL_POISON = 0xFF }; /* the first contents of outputs */

/* How one of the call's outputs is judged. */
typedef struct trial_output {
    bool judged;
    judge_terms terms;
    aiv_tensor expected;
    judge_verdict verdict;
    shared_place place; /* where a lent case leaves it */
    bool is_mapped;     /* it is there already */
} trial_output;

static inline bool trial_waits_for_reference(const trial_output *output) {
    return output->judged && output->terms.expected == NULL;
}

/* What a reference outside the process gave for one output; any may be absent. */
typedef struct trial_golden {
    aiv_tensor values, magnitudes;
    aiv_tensor actual; /* the output as a spec's pre_compare has left it, or absent */
} trial_golden;

/* What a TTK golden's spec declares for one dtype. */
typedef struct trial_standard {
    const char *name; /* NULL or "" for nothing */
    double threshold;
} trial_standard;

typedef struct trial {
    runner *runner;
    const run_job *job;
    aiv_case c;
    op_call call;
    trial_output *outputs; /* beside call.outputs */
    trial_golden *goldens; /* likewise, or NULL */
    aiv_call *builtin;     /* the call of `reference: {op: NAME}`, or NULL */
    bool builtin_refused;  /* and its message says why */
    bool has_input_hook;   /* so every input is made before the tiling */
    bool has_compare_hooks;
    const char *complaint; /* of a spec's compare: "" for a pass; NULL if none ran */
    trial_standard spec_standards[AIV_DTYPE_COUNT];
    bool infers_shapes;     /* InferShape's output shapes replace a TTK row's */
    int64_t returned_bytes; /* of shared memory, that the outputs take so far */
    case_result *result;
    aiv_error error;
    result_cause cause; /* of the error */
    /* Why the case fails, or NULL. */
    const char *wrong_plan, *mismatch;
    const char *unjudged; /* the outputs that nothing can judge, or NULL */
} trial;

/* Refuses the case with the call's message, at the value of `key` if the case has one. */
static inline bool trial_refuse(trial *t, const char *key) {
    return aiv_fail(&t->error, key != NULL ? aiv_case_position(&t->c, key) : t->c.at, "%s",
                    t->call.message);
}

/* Gives the error its cause. Returns false. */
static inline bool trial_blame(trial *t, result_cause cause) {
    t->cause = cause;
    return false;
}

static inline bool trial_is_judging(const trial *t) {
    return t->runner->settings->mode == RUN_JUDGE && !t->job->variation.unjudged;
}

static inline bool trial_is_ascend_c(const trial *t) {
    return t->call.op != NULL && t->call.op->descriptor == NULL;
}

static inline bool trial_is_lent(const trial *t) {
    return t->job->loan.serial != 0;
}

static inline bool trial_returns_outputs(const trial *t) {
    return t->job->loan.files.count > LOAN_OUTPUTS;
}

static inline bool trial_has_outside_golden(const trial *t) {
    return t->c.reference.command.count > 0 || t->c.reference.python != NULL;
}

static inline bool trial_has_ttk_golden(const trial *t) {
    return t->c.reference.python != NULL && t->c.reference.function == NULL;
}

static inline bool trial_makes_early(const trial *t, const op_tensor *input) {
    return t->has_input_hook || t->call.op->inputs[input->param].host_reads_data;
}

/* limits.c */
void trial_enter(const trial *t, run_phase phase);
/* The first is for the inputs that the host code reads, and the second for the whole case. */
bool trial_check_early_memory(trial *t);
bool trial_check_memory(trial *t);

/* plan.c */
bool trial_tile(trial *t);

/* tensors.c: the inputs that the host code reads; every other tensor; and the end of them all. */
bool trial_make_early_inputs(trial *t);
bool trial_make_tensors(trial *t);
void trial_free_tensors(trial *t);

/* lent_tensors.c: the first two take a tensor that has just been allocated. */
bool trial_fill_input(trial *t, const aiv_tensor_spec *spec, aiv_tensor *tensor);
bool trial_place_output(trial *t, int32_t i);
bool trial_return_outputs(trial *t);
/* Whether the kernel works on its inputs in place, so that only their lender has the originals. */
bool trial_updates_inputs(const trial *t);

/* launch.c */
bool trial_launch(trial *t);
aiv_options trial_options(const trial *t);

/* survey.c and contrast.c: each does nothing unless the variation asks for it. */
void trial_survey(trial *t);
bool trial_contrast(trial *t);

/* operands.c: likewise. */
void trial_list_operands(trial *t);
void trial_return_values(trial *t);

/* expected.c: for the outputs whose shapes are known before the launch, or for the others. */
bool trial_describe_expected(trial *t, bool computed);
bool trial_make_expected(trial *t, bool computed);
void trial_note_mismatch(trial *t, int32_t output, const char *reason);
/* Whether the two have one shape. If not, that is a mismatch of the output. */
bool trial_check_shapes(trial *t, int32_t output, const aiv_tensor *actual,
                        const aiv_tensor *expected);

void trial_leave_unjudged(trial *t, int32_t output);

/* rules.c */
void trial_settle_rule(trial *t, int32_t i);

/* verify.c */
bool trial_verify(trial *t);

/* explain.c: the first comes before the judging, and the second after it. */
void trial_prepare_marks(trial *t);
void trial_explain(trial *t);

/* builtin_reference.c: sets `builtin` if the case asks for one, which suggests output shapes. */
bool trial_bind_builtin(trial *t);

/* command_reference.c: fills `goldens`, for the outputs that wait for the reference. */
bool trial_run_command(trial *t);
json_t *trial_attrs_as_json(const trial *t);

/* python_reference.c: the first two do nothing without a golden in TTK's convention, and the last
 * fills `goldens`. */
bool trial_open_python(trial *t);
bool trial_run_input_hook(trial *t);
bool trial_run_python(trial *t);

/* python_request.c */
json_t *trial_python_request(const trial *t);
/* The tensors of the shared memory, which are the inputs and then the outputs, and their places. */
const aiv_tensor *trial_shared_tensor(const trial *t, int32_t index);
int64_t trial_shared_offset(const trial *t, int32_t index);

/* save.c: the first removes what an earlier run saved, in case this one saves nothing. */
void trial_remove_outputs(const trial *t);
/* For a kernel that did not build, whose outputs have no names. */
void trial_remove_unknown_outputs(const trial *t);
bool trial_save_outputs(trial *t);

/* outcome.c: sets the status and message. */
void trial_conclude(trial *t, bool refused);

/* ---- coverage.c ---- */

void trial_collect_coverage(trial *t);

#endif
