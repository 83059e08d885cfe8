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
        const char *got = result_field_text(arena, found);
        const char *wanted = field->word != NULL
                                 ? field->word
                                 : aiv_arena_printf(arena, "%jd", (intmax_t)field->value);
        if (strcasecmp(got, wanted) != 0) {
            const bool is_first = t->wrong_plan == NULL;
            t->wrong_plan = aiv_arena_printf(arena, "%s%s %s is %s, expected %s",
                                             is_first ? "the plan differs" : t->wrong_plan,
                                             is_first ? ":" : ";", field->name, got, wanted);
        }
    }
    return true;
}

bool trial_tile(trial *t) {
    trial_enter(t, PHASE_TILE);
    if (aiv_call_infer(&t->call) != AIV_OK) {
        return trial_refuse(t, NULL);
    }
    for (int32_t i = 0; trial_output_name(t, i) != NULL; i++) {
        if (t->call.outputs[i].present) {
            result_add_output(t->result, trial_output_name(t, i), &t->call.outputs[i]);
        }
    }
    t->plan = aiv_arena_allocate(t->c.arena, 1, t->call.op->plan_size + sizeof(aiv_plan));
    if (aiv_call_tile(&t->call, t->c.settings, t->c.setting_count, t->plan) != AIV_OK) {
        return trial_refuse(t, "tiling");
    }
    result_collect_plan(t->result, t->call.op, t->plan);
    return check_expected_plan(t);
}
