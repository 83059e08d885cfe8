/* Holds a case's outputs to what it expects, and to the reference. */
#include "host/run/trial.h"
#include "host/tensor/memory.h"
#include "kernels/call/c_op.h"
#include "kernels/call/lists.h"
#include "vector_isa/inspect.h"

#include <stdlib.h>
#include <string.h>

/* Whether the case may come again, with these very inputs. */
static bool will_recur(const run_variation *variation) {
    static const int32_t unscaled[RUN_MAX_SCALED_INPUTS];
    return variation->survey && memcmp(variation->input_exponents, unscaled, sizeof unscaled) == 0;
}

/* The built-in operator's call, with the case's data. The outputs that it judges are the kernel's.
 */
static aiv_call builtin_call(const trial *t) {
    aiv_call call = *t->builtin;
    for (int32_t i = 0; i < t->call.inputs.count && i < AIV_MAX_TENSORS; i++) {
        call.inputs[i].data = t->call.inputs.items[i].tensor.data;
    }
    for (int32_t i = 0; i < t->call.outputs.count && i < AIV_MAX_TENSORS; i++) {
        if (call.outputs[i].present && t->outputs[i].judged) {
            call.outputs[i] = t->call.outputs.items[i].tensor;
        }
    }
    return call;
}

/* Judges those outputs that a C descriptor has, by its reference and its tolerances. */
static bool judge_by_descriptor(trial *t, aiv_call call) {
    const int32_t count = (int32_t)aiv_lesser(t->call.outputs.count, AIV_LENGTH(call.op->outputs));
    judge_terms terms[AIV_MAX_TENSORS];
    judge_verdict verdicts[AIV_MAX_TENSORS];
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        terms[i] = i < count ? t->outputs[i].terms : (judge_terms){.skip = true};
        /* A user's kernel that overflows fails, as it would on a device. */
        terms[i].excuses_overflow =
            t->builtin == NULL && aiv_operator_find(call.op->name) == call.op;
    }
    if (will_recur(&t->job->variation)) {
        call.op = kept_references_wrap(&t->runner->references, t->c.arena, t->job->ref, call.op);
    }
    if (judge_outputs(&call, terms, t->c.verify, verdicts) != AIV_OK) {
        return aiv_fail(&t->error, t->c.at, "%s", call.message);
    }
    for (int32_t i = 0; i < count; i++) {
        t->outputs[i].verdict = verdicts[i];
    }
    return true;
}

/* Two tensors for each output, or NULL and an error. */
static const aiv_tensor *outside_goldens(trial *t) {
    kept_references *kept = &t->runner->references;
    const bool recurs = will_recur(&t->job->variation) && !t->has_compare_hooks;
    const aiv_tensor *found = recurs ? kept_references_find(kept, t->job->ref) : NULL;
    if (found != NULL) {
        return found;
    }
    const size_t count = (size_t)t->call.outputs.count;
    t->goldens = AIV_NEW(t->c.arena, trial_golden, count);
    if (!(t->c.reference.python != NULL ? trial_run_python(t) : trial_run_command(t))) {
        return NULL;
    }
    aiv_tensor *tensors = AIV_NEW(t->c.arena, aiv_tensor, 2 * count);
    for (size_t i = 0; i < count; i++) {
        tensors[2 * i] = t->goldens[i].values;
        tensors[2 * i + 1] = t->goldens[i].magnitudes;
    }
    if (recurs) {
        kept_references_add(kept, t->job->ref, tensors, 2 * count);
    }
    return tensors;
}

/* An output for which the golden has no value, and which the kernel never touches, is one that the
 * operator does not have with these attributes. */
static void excuse_unused(trial *t, const op_tensor *output) {
    AIV_EACH(result_finding, finding, t->result->findings) {
        aiv_finding *info = &finding->info;
        if (strcmp(info->kind, "unwritten_output") == 0 &&
            strcmp(info->buffer, output->name) == 0 && info->begin == 0 &&
            info->end == aiv_tensor_bytes(&output->tensor)) {
            info->severity = AIV_WARNING;
        }
    }
}

/* `golden` is the reference's values and magnitudes, or NULL. */
static void judge_alone(trial *t, int32_t i, const aiv_tensor *golden) {
    const aiv_operator *own = t->call.op->descriptor;
    trial_output *output = &t->outputs[i];
    judge_terms terms = output->terms;
    if (golden != NULL && !golden[0].present) {
        trial_leave_unjudged(t, i);
        excuse_unused(t, &t->call.outputs.items[i]);
        return;
    }
    const bool is_prepared = golden != NULL && t->has_compare_hooks && t->goldens[i].actual.present;
    const aiv_tensor *actual =
        is_prepared ? &t->goldens[i].actual : &t->call.outputs.items[i].tensor;
    if (golden != NULL && !trial_check_shapes(t, i, actual, &golden[0])) {
        return;
    }
    if (is_prepared) { /* its elements are not the kernel's, so no writer or pattern is known */
        free(output->terms.marks);
        output->terms.marks = terms.marks = NULL;
    }
    terms.expected = golden != NULL ? &golden[0] : terms.expected;
    output->verdict = judge_tensor_within(actual, &terms,
                                          own != NULL ? own->outputs[i].roundings : JUDGE_UNSTATED,
                                          golden != NULL ? golden[1].data : NULL);
    if (golden != NULL && t->complaint != NULL) {
        output->verdict.passed = true; /* its figures only inform, since compare decides */
    }
}

static bool judge_trial(trial *t) {
    const bool has_golden = trial_has_outside_golden(t);
    trial_prepare_marks(t);
    if (t->builtin != NULL && !t->builtin_refused && !judge_by_descriptor(t, builtin_call(t))) {
        return false;
    }
    if (t->builtin == NULL && !has_golden && !trial_is_ascend_c(t)) {
        return judge_by_descriptor(t, *c_op_call(&t->call));
    }
    const aiv_tensor *goldens = NULL;
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        const trial_output *output = &t->outputs[i];
        if (has_golden && trial_waits_for_reference(output)) {
            goldens = goldens != NULL ? goldens : outside_goldens(t);
            if (goldens == NULL) {
                return false;
            }
            judge_alone(t, i, &goldens[2 * (size_t)i]);
        } else if (output->judged && !output->verdict.judged) {
            judge_alone(t, i, NULL);
        }
    }
    return true;
}

static void note_output(trial *t, int32_t i, result_output *noted) {
    const op_tensor *actual = &t->call.outputs.items[i];
    const judge_verdict *verdict = &t->outputs[i].verdict;
    noted->tensor = aiv_tensor_like(&actual->tensor);
    noted->has_digest = !trial_returns_outputs(t);
    noted->digest = noted->has_digest ? judge_digest(&actual->tensor) : 0;
    if (!verdict->judged) {
        return;
    }
    noted->verdict = *verdict;
    noted->against_expect = t->outputs[i].terms.expected != NULL;
    if (!verdict->passed) {
        trial_note_mismatch(t, i, verdict->reason);
    }
    if (verdict->passed && verdict->lost_values > 0) {
        result_warn(t->result, "%s: " JUDGE_LOST_VALUES, actual->name,
                    (intmax_t)verdict->lost_values);
    }
    if (verdict->overflows > 0) {
        result_warn(t->result,
                    "%s: %jd of %jd elements differ from the float64 reference because float32 "
                    "overflows on the way, and are not judged",
                    actual->name, (intmax_t)verdict->overflows, (intmax_t)verdict->count);
    }
    if (verdict->passed && t->complaint == NULL && verdict->mismatches > verdict->count / 2) {
        result_warn(t->result,
                    "%s: %jd of %jd elements are outside the tolerance, and only its share lets "
                    "them pass",
                    actual->name, (intmax_t)verdict->mismatches, (intmax_t)verdict->count);
    }
    if (verdict->count > 0 && verdict->expected_nans == verdict->count) {
        result_warn(t->result, "%s: every expected value is NaN, so the comparison shows little",
                    actual->name);
    }
}

static void note_unnamed_update(trial *t, const op_tensor *output) {
    const aiv_tensor *before = &t->call.inputs.items[output->in_place].tensor;
    if (memcmp(before->data, output->tensor.data, (size_t)aiv_tensor_bytes(before)) != 0) {
        result_warn(t->result,
                    "the kernel updates the input %s, which is no output of the row, so nothing "
                    "judges its new values",
                    output->name);
    }
}

static void note_complaint(trial *t) {
    if (t->complaint[0] == '\0') {
        result_warn(t->result, "the golden's own compare gave the verdict");
        return;
    }
    t->mismatch = aiv_arena_printf(t->c.arena, "%s%sthe golden's compare fails it: %s",
                                   t->mismatch != NULL ? t->mismatch : "",
                                   t->mismatch != NULL ? "; " : "", t->complaint);
}

bool trial_verify(trial *t) {
    const bool is_complete = !aiv_sim_was_cut_short(t->runner->sim);
    trial_enter(t, PHASE_LOAD);
    if (is_complete && (!trial_describe_expected(t, true) || !trial_make_expected(t, true))) {
        return false;
    }
    trial_survey(t);
    if (!is_complete) {
        return true;
    }
    trial_enter(t, PHASE_REFERENCE);
    if (trial_is_judging(t) && !judge_trial(t)) {
        return trial_blame(t, CAUSE_GOLDEN);
    }
    trial_enter(t, PHASE_WRITE);
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        result_output *noted = result_find_output(t->result, t->call.outputs.items[i].name);
        if (t->call.outputs.items[i].is_unnamed_update) {
            note_unnamed_update(t, &t->call.outputs.items[i]);
        } else if (noted != NULL) {
            note_output(t, i, noted);
        }
    }
    if (t->complaint != NULL) {
        note_complaint(t);
    }
    trial_explain(t);
    return true;
}
