/* Holds a case's outputs to what it expects, and to the reference. */
#include "host/run/trial.h"
#include "vector_isa/inspect.h"

#include <string.h>

static void note_mismatch(trial *t, int32_t output, const char *reason) {
    t->mismatch =
        aiv_arena_printf(t->c.arena, "%s%s%s: %s", t->mismatch != NULL ? t->mismatch : "",
                         t->mismatch != NULL ? "; " : "", trial_output_name(t, output), reason);
}

/* A dtype that comes with values is theirs alone: a float64 golden may judge a float16 output. */
static const char *difference_in_form(const trial *t, const aiv_tensor_spec *spec,
                                      const aiv_tensor *output, const aiv_tensor *expected) {
    if (!aiv_same_shape(output, expected)) {
        return aiv_arena_printf(t->c.arena, "the shape is %s, expected %s",
                                aiv_shape_of(output).text, aiv_shape_of(expected).text);
    }
    if (spec->source == AIV_SOURCE_NONE && expected->dtype != output->dtype) {
        return aiv_arena_printf(t->c.arena, "the dtype is %s, expected %s",
                                aiv_dtype_name(output->dtype), aiv_dtype_name(expected->dtype));
    }
    return NULL;
}

static bool describe_expectation(trial *t, int32_t i, const aiv_tensor_spec *spec) {
    const aiv_tensor *output = &t->call.outputs[i];
    if (!output->present) {
        return aiv_fail(&t->error, spec->at, "%s gives no output '%s' for these inputs",
                        t->call.op->name, trial_output_name(t, i));
    }
    if (!aiv_case_describe_expected(spec, output, &t->expected[i], &t->error)) {
        return false;
    }
    const char *difference = difference_in_form(t, spec, output, &t->expected[i]);
    if (difference != NULL) {
        note_mismatch(t, i, difference);
    }
    t->judged[i] = difference == NULL && !spec->unjudged;
    if (spec->has_rule) {
        t->terms[i].rule = spec->rule;
    }
    if (t->judged[i] && spec->source != AIV_SOURCE_NONE) {
        t->terms[i].expected = &t->expected[i];
    }
    return true;
}

static bool check_judgeable(trial *t, int32_t i) {
    const aiv_operator *op = t->call.op;
    if (t->terms[i].rule.kind == RULE_CROSS_CHECK && t->terms[i].competitor == NULL) {
        return aiv_fail(&t->error, t->c.at,
                        "cross_check needs a third tensor; write the outputs with --out, and judge "
                        "them with `aivsim compare`");
    }
    if (t->terms[i].expected == NULL && op->reference == NULL && op->reference_range == NULL) {
        return aiv_fail(&t->error, t->c.at,
                        "nothing judges the output '%s', since %s has no reference; give it under "
                        "`expect`, or set `verify: false`",
                        trial_output_name(t, i), op->name);
    }
    return true;
}

bool trial_describe_expected(trial *t) {
    if (t->runner->settings->mode != RUN_JUDGE || t->job->variation.unjudged) {
        return true;
    }
    for (int32_t i = 0; trial_output_name(t, i) != NULL; i++) {
        const aiv_tensor_spec *spec = aiv_case_expectation(&t->c, i);
        t->judged[i] = t->call.outputs[i].present;
        if (t->c.has_tolerance) {
            t->terms[i].rule = t->c.tolerance;
        }
        if (spec != NULL && !describe_expectation(t, i, spec)) {
            return false;
        }
        t->judged[i] = t->judged[i] && (t->c.verify || t->terms[i].expected != NULL);
        t->terms[i].skip = !t->judged[i];
        if (t->judged[i] && !check_judgeable(t, i)) {
            return false;
        }
    }
    return true;
}

bool trial_make_expected(trial *t) {
    for (int32_t i = 0; i < AIV_MAX_TENSORS; i++) {
        if (t->terms[i].expected != NULL &&
            !aiv_case_make_expected(&t->c, aiv_case_expectation(&t->c, i), &t->call.outputs[i],
                                    &t->expected[i], &t->error)) {
            return false;
        }
    }
    return true;
}

static void note_verdict(trial *t, int32_t i, result_output *output, const judge_verdict *verdict) {
    output->verdict = *verdict;
    output->against_expect = t->terms[i].expected != NULL;
    if (!verdict->passed) {
        note_mismatch(t, i, verdict->reason);
    }
    if (verdict->count > 0 && verdict->expected_nans == verdict->count) {
        result_warn(t->result, "%s: every expected value is NaN, so the comparison shows little",
                    trial_output_name(t, i));
    }
}

/* Whether the case may come again, with these very inputs. */
static bool will_recur(const run_variation *variation) {
    static const int32_t unscaled[AIV_MAX_TENSORS];
    return variation->survey && memcmp(variation->input_exponents, unscaled, sizeof unscaled) == 0;
}

static aiv_status judge_trial(trial *t, judge_verdict *verdicts) {
    const aiv_operator *op = t->call.op;
    if (will_recur(&t->job->variation)) {
        t->call.op = kept_references_wrap(&t->runner->references, t->c.arena, t->job->ref, op);
    }
    const aiv_status status = judge_outputs(&t->call, t->terms, t->c.verify, verdicts);
    t->call.op = op;
    return status;
}

bool trial_verify(trial *t) {
    if (aiv_sim_was_cut_short(t->runner->sim)) {
        return true;
    }
    judge_verdict verdicts[AIV_MAX_TENSORS] = {0};
    if (t->runner->settings->mode == RUN_JUDGE && !t->job->variation.unjudged) {
        trial_enter(t, PHASE_REFERENCE);
        if (judge_trial(t, verdicts) != AIV_OK) {
            return !t->command_failed && trial_refuse(t, NULL);
        }
    }
    trial_enter(t, PHASE_WRITE);
    for (int32_t i = 0; trial_output_name(t, i) != NULL; i++) {
        result_output *output = result_find_output(t->result, trial_output_name(t, i));
        if (output != NULL) {
            output->has_digest = true;
            output->digest = judge_digest(&t->call.outputs[i]);
            if (verdicts[i].judged) {
                note_verdict(t, i, output, &verdicts[i]);
            }
        }
    }
    return true;
}
