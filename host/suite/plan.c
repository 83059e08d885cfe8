#include "host/suite/plan.h"

#include "host/result/trouble.h"
#include "host/run/resolve.h"
#include "host/toolchain/collections.h"
#include "kernels/ascendc/folder.h"

#include <stdlib.h>
#include <string.h>

/* Under --max-cases, the cases run in this order, and by size within each. */
typedef enum turn { TURN_OUTSIDE_QUOTA, TURN_NEW_DTYPES, TURN_REST, TURN_EMPTY } turn;

typedef struct candidate {
    task task;
    const char *dtypes;
    double elements;
    turn turn;
    size_t index;
} candidate;

typedef AIV_LIST(candidate) candidates;

static const char *dtypes_of(aiv_arena *arena, const aiv_case *c) {
    const aiv_tensor_specs sides[] = {c->inputs, c->outputs, c->expected};
    text_buffer text = {0};
    for (size_t side = 0; side < sizeof sides / sizeof *sides; side++) {
        for (size_t i = 0; i < sides[side].count; i++) {
            const aiv_tensor_spec *spec = &sides[side].items[i];
            if (spec->member <= 0) {
                text_add(c->arena, &text, "%d ",
                         spec->hint.has_dtype ? (int)spec->hint.tensor.dtype : -1);
            }
        }
        text_add(c->arena, &text, "|");
    }
    return aiv_arena_printf(arena, "%s", text_of(text));
}

static void leave_out(task *t, const char *left_out, const char *reason) {
    t->left_out = left_out;
    t->reason = reason;
}

/* A case that is skipped or unusable costs nothing, so no limit hides it. */
static void weigh(aiv_arena *arena, suite *s, test_limits limits, candidate *next) {
    task *t = &next->task;
    aiv_case c;
    aiv_error unused;
    t->is_outside_quota = true;
    if (t->c.problem != NULL || !aiv_case_file_load(s->cursor.file, &c, &unused)) {
        return;
    }
    if (c.skip != NULL) {
        if (t->is_ttk_row && test_row_is_for_other_series(&c)) {
            leave_out(t, LEFT_OUT_BY_CHIP, "soc_series leaves this device out");
        }
        return;
    }
    const char *chip = ascendc_chip_name(c.device);
    const char *sources = resolve_kernel_key(&c);
    next->elements = aiv_case_element_count(&c);
    if (!t->is_ttk_row && limits.chip != NULL && strcmp(chip, limits.chip) != 0) {
        leave_out(t, LEFT_OUT_BY_CHIP, aiv_arena_printf(arena, "the case is for the %s", chip));
    } else if (limits.max_elements > 0 && next->elements > (double)limits.max_elements) {
        leave_out(t, LEFT_OUT_BY_SIZE,
                  aiv_arena_printf(arena, "its %.0f elements pass --max-elements", next->elements));
    } else {
        t->is_outside_quota = false;
        t->build = aiv_arena_printf(arena, "%s %s %s", chip, c.op != NULL && !c.ttk_row ? c.op : "",
                                    sources != NULL ? sources : "");
        next->dtypes = dtypes_of(arena, &c);
        next->turn = aiv_case_is_empty(&c) ? TURN_EMPTY : TURN_REST;
    }
}

static int by_turn(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    if (a->turn != b->turn) {
        return a->turn < b->turn ? -1 : 1;
    }
    if (a->turn != TURN_OUTSIDE_QUOTA && a->elements != b->elements) {
        return a->elements < b->elements ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static void put_in_order(aiv_arena *arena, candidates all) {
    word_map seen = {0};
    qsort(all.items, all.count, sizeof *all.items, by_turn);
    AIV_EACH(candidate, each, all) {
        if (each->turn == TURN_REST && map_get(&seen, each->dtypes) == NULL) {
            map_put(arena, &seen, each->dtypes, each);
            each->turn = TURN_NEW_DTYPES;
        }
    }
    qsort(all.items, all.count, sizeof *all.items, by_turn);
}

static task build_task(aiv_arena *arena, const found_operator *op, const char *chip) {
    run_build *build = AIV_NEW(arena, run_build, 1);
    (void)snprintf(build->folder, sizeof build->folder, "%s", op->folder);
    (void)snprintf(build->chip, sizeof build->chip, "%s", chip != NULL ? chip : "");
    return (task){.c = {.path = op->folder, .name = op->folder, .build = build}};
}

void test_plan(aiv_arena *arena, const found_operators *operators, const test_files *files,
               test_limits limits, suite *s, schedule *plan) {
    aiv_arena scratch = {0};
    candidates *by_operator = AIV_NEW(&scratch, candidates, operators->count);
    for (suite_case c; suite_next(s, &c);) {
        const test_file *file = &files->items[s->files[c.ref.file].origin];
        candidates *all = &by_operator[file->op];
        candidate *next = AIV_LIST_ADD(&scratch, *all);
        *next = (candidate){.task = task_of(arena, &c), .index = all->count};
        next->task.is_ttk_row = file->is_ttk;
        next->task.is_for_other_chip = file->is_for_other_chip;
        weigh(arena, s, limits, next);
    }
    for (size_t i = 0; i < operators->count; i++) {
        task_group *group = AIV_LIST_ADD(arena, plan->groups);
        group->quota = limits.max_cases;
        if (limits.max_cases > 0 && by_operator[i].count > 0) {
            put_in_order(&scratch, by_operator[i]);
        }
        AIV_EACH(const candidate, each, by_operator[i]) {
            *AIV_LIST_ADD(arena, group->tasks) = each->task;
        }
        if (group->tasks.count == 0 && s->selection.filters.count == 0) {
            *AIV_LIST_ADD(arena, group->tasks) =
                build_task(arena, &operators->items[i], limits.chip);
        }
    }
    aiv_arena_clear(&scratch);
}
