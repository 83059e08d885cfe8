/* Decides what judges each output, and makes the tensors under `expect`. */
#include "host/run/trial.h"
#include "host/tensor/memory.h"

void trial_note_mismatch(trial *t, int32_t output, const char *reason) {
    t->mismatch = aiv_arena_printf(t->c.arena, "%s%s%s: %s", t->mismatch != NULL ? t->mismatch : "",
                                   t->mismatch != NULL ? "; " : "",
                                   t->call.outputs.items[output].name, reason);
}

bool trial_check_shapes(trial *t, int32_t output, const aiv_tensor *actual,
                        const aiv_tensor *expected) {
    if (!aiv_same_shape(actual, expected)) {
        trial_note_mismatch(t, output,
                            aiv_arena_printf(t->c.arena, "the shape is %s, expected %s",
                                             aiv_shape_of(actual).text,
                                             aiv_shape_of(expected).text));
    }
    return aiv_same_shape(actual, expected);
}

static bool check_shape(trial *t, int32_t output, const aiv_tensor *expected) {
    return trial_check_shapes(t, output, &t->call.outputs.items[output].tensor, expected);
}

/* A dtype that comes with values is theirs alone: a float64 golden may judge a float16 output. */
static bool check_dtype(trial *t, int32_t output, const aiv_tensor_spec *spec) {
    const aiv_dtype actual = t->call.outputs.items[output].tensor.dtype;
    const aiv_dtype expected = t->outputs[output].expected.dtype;
    const bool differs = spec->source == AIV_SOURCE_NONE && expected != actual;
    if (differs) {
        trial_note_mismatch(t, output,
                            aiv_arena_printf(t->c.arena, "the dtype is %s, expected %s",
                                             aiv_dtype_name(actual), aiv_dtype_name(expected)));
    }
    return !differs;
}

static bool describe_expectation(trial *t, int32_t i, const aiv_tensor_spec *spec) {
    const op_tensor *actual = &t->call.outputs.items[i];
    trial_output *output = &t->outputs[i];
    if (!actual->tensor.present) {
        return aiv_fail(&t->error, spec->at, "%s gives no output '%s' for these inputs",
                        t->call.op->name, actual->name);
    }
    if (!aiv_case_describe_expected(spec, &actual->tensor, &output->expected, &t->error)) {
        return false;
    }
    output->judged =
        check_shape(t, i, &output->expected) && check_dtype(t, i, spec) && !spec->unjudged;
    if (spec->has_rule) {
        output->terms.rule = spec->rule;
    }
    if (output->judged && spec->source != AIV_SOURCE_NONE) {
        output->terms.expected = &output->expected;
    }
    return true;
}

static bool has_reference(const trial *t, int32_t i) {
    const aiv_operator *own = t->call.op->descriptor;
    if (t->builtin != NULL) {
        return i < AIV_MAX_TENSORS && t->builtin->outputs[i].present;
    }
    return trial_has_outside_golden(t) ||
           (own != NULL && (own->reference != NULL || own->reference_range != NULL));
}

void trial_leave_unjudged(trial *t, int32_t output) {
    const char *name = t->call.outputs.items[output].name;
    t->outputs[output].judged = false;
    t->unjudged =
        t->unjudged != NULL ? aiv_arena_printf(t->c.arena, "%s, %s", t->unjudged, name) : name;
}

static bool check_judgeable(trial *t, int32_t i) {
    trial_output *output = &t->outputs[i];
    const char *name = t->call.outputs.items[i].name;
    if (output->terms.rule.kind == RULE_CROSS_CHECK && output->terms.competitor == NULL) {
        return aiv_fail(&t->error, t->c.at,
                        "cross_check needs a third tensor; write the outputs with --out, and judge "
                        "them with `aivsim compare`");
    }
    if (has_reference(t, i)) {
        output->judged =
            t->builtin == NULL || !t->c.verify || check_shape(t, i, &t->builtin->outputs[i]);
        return true;
    }
    if (output->terms.expected != NULL) {
        return true;
    }
    if (t->builtin != NULL) {
        return aiv_fail(&t->error, t->c.reference.at,
                        "nothing judges the output '%s', since the reference %s has no output "
                        "number %d; give it under `expect`, with values or `verify: false`",
                        name, t->builtin->op->name, i + 1);
    }
    if (!trial_is_ascend_c(t)) {
        return aiv_fail(&t->error, t->c.at,
                        "nothing judges the output '%s', since %s has no reference; give it under "
                        "`expect`, or set `verify: false`",
                        name, t->call.op->name);
    }
    trial_leave_unjudged(t, i);
    return true;
}

static bool describe_output(trial *t, int32_t i) {
    const aiv_tensor_spec *spec = aiv_case_expectation(&t->c, i);
    trial_output *output = &t->outputs[i];
    const op_tensor *actual = &t->call.outputs.items[i];
    output->judged = actual->tensor.present && !actual->is_unnamed_update;
    if (t->c.has_tolerance) {
        output->terms.rule = t->c.tolerance;
    }
    if (spec != NULL && !describe_expectation(t, i, spec)) {
        return false;
    }
    output->judged = output->judged && (t->c.verify || output->terms.expected != NULL);
    if (output->judged) {
        trial_settle_rule(t, i);
    }
    const bool described = !output->judged || check_judgeable(t, i);
    output->terms.skip = !output->judged;
    return described;
}

bool trial_describe_expected(trial *t, bool computed) {
    if (!trial_is_judging(t)) {
        return true;
    }
    if (t->call.outputs.count == 0 && trial_is_ascend_c(t)) {
        t->unjudged = "the case"; /* it updates inputs, and the case names none of them */
    }
    if (t->builtin_refused && t->c.verify) {
        return aiv_fail(&t->error, t->c.reference.at, "the reference %s refuses the case: %s",
                        t->builtin->op->name, t->builtin->message);
    }
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        if (t->call.outputs.items[i].shape_is_computed == computed && !describe_output(t, i)) {
            return false;
        }
    }
    return true;
}

bool trial_make_expected(trial *t, bool computed) {
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        trial_output *output = &t->outputs[i];
        if (t->call.outputs.items[i].shape_is_computed != computed ||
            output->terms.expected == NULL) {
            continue;
        }
        const aiv_tensor_spec *spec = aiv_case_expectation(&t->c, i);
        if (!aiv_tensor_allocate(&output->expected, &t->error)) {
            return aiv_error_wrap(&t->error, spec->at);
        }
        if (!aiv_case_fill(&t->c, spec, &output->expected, &t->error)) {
            return false;
        }
    }
    return true;
}
