/* Shapes and tiling: the part of a case that needs no tensor. */
#include "host/base/suggest.h"
#include "host/report/describe.h"
#include "host/report/record.h"
#include "host/run/trial.h"

#include <string.h>

static bool fail_unknown_field(trial *t, const aiv_expected_field *field, json_t *tiling) {
    const char **names = AIV_NEW(t->c.arena, const char *, json_object_size(tiling) + 1);
    size_t count = 0;
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(tiling, name, value) {
        if (!json_is_array(value)) {
            names[count++] = name;
        }
    }
    return aiv_fail_unknown(&t->error, field->at, "plan field", field->name, AIV_NAMES(names));
}

static const char *field_text(aiv_arena *arena, const char *word, int64_t number) {
    return word != NULL ? word : aiv_arena_printf(arena, "%jd", (intmax_t)number);
}

static bool check_expected_plan(trial *t, json_t *tiling) {
    aiv_arena *arena = t->c.arena;
    for (size_t i = 0; i < t->c.expect_tiling_count; i++) {
        const aiv_expected_field *field = &t->c.expect_tiling[i];
        const json_t *value = json_object_get(tiling, field->name);
        if (value == NULL || json_is_array(value)) {
            return fail_unknown_field(t, field, tiling);
        }
        const char *got = field_text(arena, json_string_value(value), json_integer_value(value));
        const char *wanted = field_text(arena, field->word, field->value);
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
    json_t *outputs = json_object_get(t->record, "outputs");
    for (int32_t i = 0; trial_output_name(t, i) != NULL; i++) {
        if (t->call.outputs[i].present) {
            record_set(outputs, trial_output_name(t, i), describe_tensor(&t->call.outputs[i]));
        }
    }
    t->plan = aiv_arena_allocate(t->c.arena, 1, t->call.op->plan_size + sizeof(aiv_plan));
    if (aiv_call_tile(&t->call, t->c.settings, t->c.setting_count, t->plan) != AIV_OK) {
        return trial_refuse(t, "tiling");
    }
    json_t *tiling = describe_plan(t->call.op, t->plan);
    record_set(t->record, "tiling", tiling);
    return check_expected_plan(t, tiling);
}
