/* Sorts the cases by operator, and hunts each operator in turn. */
#include "host/hunt/state.h"
#include "host/run/resolve.h"

#include <string.h>

static hunt *hunt_for(hunter *self, const aiv_case *c) {
    const char *kernel = resolve_kernel_key(c);
    const char *op = c->op != NULL && !(c->ttk_row && c->kernel.folder != NULL) ? c->op : "";
    const char *key = aiv_arena_printf(c->arena, "%s\n%s", op, kernel != NULL ? kernel : "");
    AIV_EACH(hunt *, known, self->hunts) {
        if (strcasecmp((*known)->key, key) == 0) {
            return *known;
        }
    }
    hunt *h = AIV_NEW(&self->arena, hunt, 1);
    h->hunter = self;
    h->arena = &self->arena;
    h->key = aiv_arena_printf(h->arena, "%s", key);
    h->dice.key = self->settings.seed;
    *AIV_LIST_ADD(h->arena, self->hunts) = h;
    return h;
}

/* The draws of one sweep are one starting point, whose name ends before theirs. */
static bool is_another_draw(hunt *h, const aiv_case *loaded, suite_case *c) {
    const char *draw = loaded->drawing != NULL ? strrchr(c->name, '[') : NULL;
    if (draw == NULL) {
        return false;
    }
    c->name = aiv_arena_copy(loaded->arena, c->name, (size_t)(draw - c->name));
    return hunt_count_up(h->arena, &h->noted, hunt_mix_text(2 + c->ref.file, c->name)) > 0;
}

/* In the words, and with the place, that `aivsim tile` would give. */
static case_result *as_written(hunter *self, const suite_case *c) {
    return self->run(self->context, c, NULL, &(run_variation){.plan_only = true});
}

static case_result *skipped(const suite_case *c, const char *reason) {
    case_result *result = result_create();
    result->name = result_text(result, c->name);
    result->file = result_text(result, c->path);
    result->line = c->line;
    result_set_status(result, STATUS_SKIPPED, "%s", reason);
    return result;
}

case_result *hunter_add(hunter *self, const suite_case *c) {
    aiv_case loaded = {0};
    aiv_error error;
    const bool is_loaded = c->problem == NULL &&
                           suite_seek(self->suite, &self->cursor, c->ref, &error) &&
                           aiv_case_file_load(self->cursor.file, &loaded, &error);
    if (loaded.expect_error != NULL || loaded.expect_failure != NULL) {
        return skipped(c, "a negative case");
    }
    if (!is_loaded || loaded.skip != NULL) {
        return as_written(self, c);
    }
    hunt *h = hunt_for(self, &loaded);
    suite_case named = *c;
    case_result *refusal = NULL;
    if (is_another_draw(h, &loaded, &named)) {
        return NULL;
    }
    hunt_origin *origin = hunt_make_origin(h, &named, &loaded, &refusal);
    if (origin != NULL) {
        *AIV_LIST_ADD(h->arena, h->origins) = origin;
        return NULL;
    }
    case_result *result = as_written(self, c);
    if (result->status == STATUS_PASSED) {
        result_set_status(result, STATUS_SKIPPED, "it cannot be varied: %s", refusal->message);
    }
    result_free(refusal);
    return result;
}

bool hunter_next(hunter *self, hunt_report *report) {
    while (self->next < self->hunts.count) {
        hunt *h = self->hunts.items[self->next++];
        if (h->origins.count > 0) {
            hunt_search(h);
            hunt_conclude(h);
            *report = h->report;
            return true;
        }
    }
    return false;
}

void hunter_destroy(hunter *self) {
    AIV_EACH(hunt *, h, self->hunts) {
        AIV_EACH(hunt_group, group, (*h)->groups) {
            hunt_free_failure(&group->best);
        }
    }
    suite_cursor_close(&self->cursor);
    aiv_arena_clear(&self->arena);
}
