#include "host/run/runner.h"

#include "host/coverage/hits.h"
#include "host/result/transfer.h"
#include "host/run/bare.h"
#include "host/run/resolve.h"
#include "host/run/signature.h"
#include "host/run/trial.h"
#include "kernels/call/c_op.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/inspect.h"
#include "vector_isa/numerics/fp_env.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

runner runner_create(const suite *s, const run_settings *settings, run_watch *watch) {
    if (settings->threads > 0) {
        omp_set_num_threads(settings->threads);
    }
    return (runner){
        .suite = s, .settings = settings, .watch = watch, .sim = aiv_allocated(aiv_sim_create())};
}

void runner_destroy(runner *r) {
    aiv_sim_destroy(r->sim);
    suite_cursor_close(&r->cursor);
    kept_references_free(&r->references);
    kept_references_free(&r->inputs);
    folder_free(&r->folder);
    loan_text_free(&r->lent);
    python_session_close(&r->python);
    aiv_arena_clear(&r->covered_arena);
    free(r->kernel_key);
}

static void note_operator(trial *t, const char *name) {
    t->result->op = name;
    (void)snprintf(t->runner->watch->op, sizeof t->runner->watch->op, "%s", name);
}

/* What the runner has kept of another loan goes by the same references. */
static bool read_loan(trial *t) {
    runner *r = t->runner;
    if (r->lent.serial == t->job->loan.serial) {
        return true;
    }
    suite_cursor_close(&r->cursor);
    kept_references_free(&r->references);
    kept_references_free(&r->inputs);
    return loan_text_read(&r->lent, &t->job->loan, &t->error);
}

static bool load_lent(trial *t) {
    runner *r = t->runner;
    const bool loaded = read_loan(t) &&
                        suite_seek(&r->lent.suite, &r->cursor, t->job->ref, &t->error) &&
                        aiv_case_file_load(r->cursor.file, &t->c, &t->error);
    if (loaded) {
        loan_attach(&r->lent, &t->job->loan, t->job->ref, &t->c);
    }
    return loaded;
}

static bool load_written(trial *t) {
    runner *r = t->runner;
    const run_job *job = t->job;
    const bool found = job->text != NULL ? suite_seek_text(r->suite, &r->cursor, job->ref,
                                                           job->text, job->text_size, &t->error)
                                         : suite_seek(r->suite, &r->cursor, job->ref, &t->error);
    return found && aiv_case_file_load(r->cursor.file, &t->c, &t->error);
}

static bool load(trial *t) {
    runner *r = t->runner;
    trial_enter(t, PHASE_LOAD);
    const bool loaded = trial_is_lent(t) ? load_lent(t) : load_written(t);
    note_operator(t, t->c.op != NULL ? t->c.op : "");
    if (t->c.expect_failure != NULL) {
        (void)snprintf(r->watch->expect_failure, sizeof r->watch->expect_failure, "%s",
                       t->c.expect_failure);
    }
    if (t->job->variation.survey && (t->c.expect_failure != NULL || t->c.expect_error != NULL)) {
        t->c.skip = "a negative case";
    }
    return loaded;
}

static bool needs_fresh_process(runner *r, const aiv_case *c) {
    const char *key = resolve_kernel_key(c);
    if (r->kernel_key != NULL) {
        return !r->settings->in_process &&
               (r->has_leftovers || key == NULL || strcmp(key, r->kernel_key) != 0);
    }
    r->kernel_key = key != NULL ? aiv_allocated(strdup(key)) : NULL;
    return false;
}

/* Its `launch` is NULL unless the case is for a bare kernel. */
static bare_request bare_request_of(trial *t) {
    runner *r = t->runner;
    const json_t *launch = trial_is_lent(t) ? loan_launch(&r->lent, t->job->ref) : NULL;
    return (bare_request){&r->folder, &t->c, launch,
                          launch != NULL ? resolve_kernel_key(&t->c) : NULL,
                          !r->settings->no_check};
}

static const op_definition *find_operator(trial *t) {
    runner *r = t->runner;
    const bare_request bare = bare_request_of(t);
    if (bare.launch != NULL) {
        return bare_load(&bare, &t->error);
    }
    if (t->c.kernel.folder != NULL) {
        if (r->has_leftovers) {
            result_warn(t->result, "with --in-process, this case may see the static variables of "
                                   "an earlier one, whose library could not be unloaded");
        }
        return folder_load(&r->folder, &t->c, resolve_kernel_key(&t->c), r->settings, &t->error);
    }
    t->c.kernel.is_covered = r->settings->coverage;
    const aiv_operator *op = resolve_operator(r->cursor.file, &t->c, &t->error);
    (void)fesetenv(FE_DFL_ENV); /* loading a -ffast-math library changes it */
    return op != NULL ? c_op_define(aiv_case_pool(&t->c), op) : NULL;
}

static result_cause cause_of_no_operator(const trial *t) {
    if (t->c.kernel.folder != NULL && folder_lacks_chip(&t->runner->folder)) {
        return CAUSE_CHIP;
    }
    return aiv_case_has_kernel(&t->c) ? CAUSE_BUILD : CAUSE_NONE;
}

static bool bind_operator(trial *t) {
    const char *asked_of_kernel = aiv_case_has_kernel(&t->c) ? t->c.op : NULL;
    trial_enter(t, PHASE_COMPILE);
    const op_definition *op = find_operator(t);
    trial_enter(t, PHASE_LOAD);
    note_operator(t, t->c.op != NULL ? t->c.op : "");
    if (op == NULL && aiv_case_has_kernel(&t->c)) {
        t->cause = cause_of_no_operator(t);
        trial_remove_unknown_outputs(t);
    }
    if (op == NULL || t->c.skip != NULL) {
        return op != NULL;
    }
    if (asked_of_kernel != NULL && !aiv_case_has_kernel(&t->c)) {
        result_warn(t->result, "the built-in operator ran, since the kernel's is not named %s",
                    asked_of_kernel);
    }
    if (!aiv_case_bind(&t->c, op, &t->call, &t->error)) {
        return false;
    }
    const aiv_kernel_spec *kernel = &t->c.kernel;
    note_operator(t, op->name);
    t->outputs = AIV_NEW(t->c.arena, trial_output, (size_t)t->call.outputs.count);
    t->result->device = t->c.device->name;
    t->result->is_ascend_c = trial_is_ascend_c(t);
    t->result->kernel = kernel->folder == NULL && kernel->sources.count > 0
                            ? kernel->sources.items[0]
                            : kernel->folder;
    if (t->call.warning != NULL) {
        result_warn(t->result, "%s", t->call.warning);
        t->call.warning = NULL;
    }
    trial_remove_outputs(t);
    return true;
}

static bool describe(trial *t) {
    const bare_request bare = bare_request_of(t);
    trial_enter(t, PHASE_COMPILE);
    if (bare.launch != NULL) {
        t->result->signature = bare_signature(&bare, &t->error);
    } else {
        const op_definition *op = find_operator(t);
        t->result->signature = op != NULL ? signature_of_operator(t->c.arena, op) : NULL;
    }
    return t->result->signature != NULL || trial_blame(t, cause_of_no_operator(t));
}

static bool run_steps(trial *t) {
    if (t->job->loan.wants_signature) {
        return describe(t);
    }
    if (t->c.skip == NULL && !bind_operator(t)) {
        return false;
    }
    if (t->c.skip != NULL) {
        return true;
    }
    trial_list_operands(t);
    if (!trial_tile(t)) {
        return false;
    }
    return t->runner->settings->mode == RUN_TILE || t->job->variation.plan_only ||
           (trial_describe_expected(t, false) && trial_check_memory(t) && trial_make_tensors(t) &&
            trial_make_expected(t, false) && trial_launch(t) && trial_verify(t) &&
            trial_contrast(t));
}

/* A run with InferShape's shapes counts only if the golden's results have their sizes. */
static bool trial_stands(const trial *t) {
    return t->result->launched &&
           (!t->infers_shapes || (t->goldens != NULL && t->cause != CAUSE_GOLDEN));
}

static void run_trial(void *context) {
    trial *t = context;
    const bool loaded = load(t);
    if (loaded && t->c.skip == NULL && needs_fresh_process(t->runner, &t->c)) {
        result_free(t->result);
        t->result = NULL;
        return;
    }
    if (t->runner->settings->coverage) {
        hits_clear();
    }
    const bool refused = !loaded || !run_steps(t);
    if (loaded && t->c.skip == NULL && t->runner->settings->coverage) {
        trial_collect_coverage(t);
    }
    trial_conclude(t, refused);
    trial_return_values(t);
    if (trial_stands(t) && !(trial_save_outputs(t) && trial_return_outputs(t))) {
        result_set_status(t->result, STATUS_ERROR, "%s", t->error.message);
    }
}

/* Leaves the result in `t`. */
static void attempt(trial *t) {
    runner *r = t->runner;
    t->result = result_create();
    const bool had_memory = aiv_try(run_trial, t, &t->error);
    trial_free_tensors(t);
    r->has_leftovers = !folder_unload(&r->folder) || r->has_leftovers;
    if (!had_memory) {
        result_free(t->result);
        suite_cursor_close(&r->cursor); /* which may be half-way through a case */
        t->result = result_create();
        result_set_status(t->result, STATUS_ERROR, "%s", t->error.message);
    }
}

/* TTK sizes outputs by the golden, so published rows have wrong output shapes that nobody saw. The
 * kernel then leaves its output, or the golden's result does not fit. */
static bool may_have_wrong_shapes(const trial *t) {
    return t->result != NULL && t->result->launched && t->c.ttk_row && trial_has_ttk_golden(t) &&
           t->result->is_ascend_c && result_is_trouble(t->result) &&
           (t->cause == CAUSE_GOLDEN || aiv_sim_was_cut_short(t->runner->sim));
}

case_result *runner_run(runner *r, const run_job *job) {
    trial first = {.runner = r, .job = job};
    attempt(&first);
    if (!may_have_wrong_shapes(&first)) {
        return first.result;
    }
    first.result = result_with_own_texts(first.result); /* since the case is read again */
    trial second = {.runner = r, .job = job, .infers_shapes = true};
    attempt(&second);
    const bool is_better = second.result != NULL && trial_stands(&second);
    result_free(is_better ? first.result : second.result);
    return is_better ? second.result : first.result;
}
