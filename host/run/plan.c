/* Shapes and tiling: the part of a case that needs no tensor. */
#include "host/base/suggest.h"
#include "host/result/collect.h"
#include "host/run/trial.h"

#include <string.h>

/* What `expect_tiling` can name: the general fields, then the operator's own, then a NULL name. */
static const result_field *all_fields(const trial *t) {
    const result_tiling *tiling = &t->result->tiling;
    const result_field general[] = {
        {.name = "variant", .kind = FIELD_WORD, .as_word = tiling->variant},
        {.name = "cores", .as_signed = tiling->cores},
        {.name = "ub_bytes", .as_signed = tiling->ub_bytes},
        {.name = "workspace_bytes", .as_signed = tiling->workspace_bytes}};
    size_t count = sizeof general / sizeof general[0];
    result_field *all = AIV_NEW(t->c.arena, result_field, count + tiling->fields.count + 1);
    memcpy(all, general, sizeof general);
    AIV_EACH(const result_field, field, tiling->fields) {
        all[count++] = *field;
    }
    return all;
}

/* A float field is held to the expected number rounded to a float. */
static bool is_as_expected(const trial *t, const aiv_expected_field *wanted,
                           const result_field *found) {
    const op_field *field = NULL;
    const long double *value = op_field_find(&t->call, wanted->name, &field);
    if (found->kind == FIELD_WORD) {
        return wanted->word != NULL && strcasecmp(found->as_word, wanted->word) == 0;
    }
    if (value == NULL) {
        return (long double)found->as_signed == wanted->value;
    }
    return *value == (field->kind == OP_FIELD_FLOAT ? (float)wanted->value : wanted->value);
}

static bool check_expected_plan(trial *t) {
    aiv_arena *arena = t->c.arena;
    const result_field *all = all_fields(t);
    for (size_t i = 0; i < t->c.expect_tiling_count; i++) {
        const aiv_expected_field *field = &t->c.expect_tiling[i];
        const result_field *found = all;
        while (found->name != NULL && strcmp(found->name, field->name) != 0) {
            found++;
        }
        if (found->name == NULL) {
            return aiv_fail_unknown(&t->error, field->at, "plan field", field->name,
                                    AIV_NAMES(all));
        }
        if (!is_as_expected(t, field, found)) {
            const char *got = result_field_text(arena, found);
            const char *wanted =
                field->word != NULL
                    ? field->word
                    : aiv_arena_printf(arena, "%.*Lg", found->kind == FIELD_REAL ? 9 : 20,
                                       field->value);
            const bool is_first = t->wrong_plan == NULL;
            t->wrong_plan = aiv_arena_printf(arena, "%s%s %s is %s, expected %s",
                                             is_first ? "the plan differs" : t->wrong_plan,
                                             is_first ? ":" : ";", field->name, got, wanted);
        }
    }
    return true;
}

static bool infer(trial *t) {
    const op_steps *steps = t->call.op->steps;
    trial_enter(t, PHASE_INFER);
    if (steps->check(&t->call) != AIV_OK) {
        t->cause = t->call.lack == OP_LACKS_SIGNATURE ? CAUSE_SIGNATURE : CAUSE_NONE;
        return trial_refuse(t, NULL);
    }
    trial_enter(t, PHASE_LOAD);
    if (!trial_bind_builtin(t) || !trial_open_python(t) || !trial_check_early_memory(t) ||
        !trial_make_early_inputs(t) || !trial_run_input_hook(t)) {
        return false;
    }
    if (trial_is_ascend_c(t)) {
        watch_this_thread(); /* host code may overflow its stack too */
    }
    trial_enter(t, PHASE_INFER);
    if (steps->infer(&t->call) == AIV_OK) {
        return true;
    }
    t->cause = t->call.lack == OP_LACKS_SIGNATURE ? CAUSE_SIGNATURE : CAUSE_TILING;
    (void)trial_refuse(t, NULL);
    if (t->builtin_refused) {
        aiv_error_append(&t->error, "\nThe reference %s refuses the case too: %s",
                         t->builtin->op->name, t->builtin->message);
    }
    return false;
}

/* False too if InferShape has no other size than the row for any output. */
static bool infer_other_shapes(trial *t) {
    const op_tensors outputs = t->call.outputs;
    aiv_tensor *written = AIV_NEW(t->c.arena, aiv_tensor, (size_t)outputs.count);
    for (int32_t i = 0; i < outputs.count; i++) {
        op_tensor *output = &outputs.items[i];
        written[i] = output->tensor;
        if (output->param >= 0 && output->shape_source == OP_SHAPE_GIVEN) {
            output->shape_source = OP_SHAPE_SUGGESTED;
        }
    }
    bool differs = false;
    const bool inferred = infer(t);
    for (int32_t i = 0; inferred && i < outputs.count; i++) {
        const op_tensor *output = &outputs.items[i];
        if (output->shape_source == OP_SHAPE_SUGGESTED &&
            aiv_tensor_count(&output->tensor) != aiv_tensor_count(&written[i])) {
            differs = true;
            result_warn(t->result, "%s: the row has the shape %s, but InferShape's %s was used",
                        output->name, aiv_shape_of(&written[i]).text,
                        aiv_shape_of(&output->tensor).text);
        }
    }
    return differs;
}

bool trial_tile(trial *t) {
    if (!(t->infers_shapes ? infer_other_shapes(t) : infer(t))) {
        return false;
    }
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        const op_tensor *output = &t->call.outputs.items[i];
        if (output->tensor.present && !output->is_unnamed_update) {
            result_add_output(t->result, output->name, &output->tensor);
        }
    }
    trial_enter(t, PHASE_TILE);
    if (t->call.op->steps->tile(&t->call) != AIV_OK) {
        t->cause = CAUSE_TILING;
        return trial_refuse(t, "tiling");
    }
    result_collect_plan(t->result, &t->call);
    return check_expected_plan(t);
}
