#include "host/run/suite.h"

#include "host/base/path.h"
#include "host/judge/judge.h"
#include "host/python/server.h"
#include "host/run/files.h"
#include "host/run/filter.h"

#include <stdlib.h>
#include <string.h>

enum { SEVERAL_FILES = -1 };

void suite_cursor_close(suite_cursor *cursor) {
    aiv_case_file_close(cursor->file);
    cursor->file = NULL;
}

suite_cursor suite_cursor_inherit(const suite *s) {
    suite_cursor cursor = s->cursor;
    cursor.inherited = true;
    return cursor;
}

static bool cursor_open(const suite *s, suite_cursor *cursor, size_t index, aiv_error *error) {
    const suite_file *file = &s->files[index];
    const aiv_overrides *overrides =
        s->path_overrides != NULL ? s->path_overrides[file->origin] : &s->overrides;
    suite_cursor_close(cursor);
    cursor->at = (case_ref){index, -1};
    cursor->file = file->bytes != NULL
                       ? aiv_case_file_parse(file->path, file->bytes, file->size, overrides, error)
                       : aiv_case_file_open(file->path, overrides, error);
    return cursor->file != NULL;
}

static bool cursor_step(suite_cursor *cursor) {
    if (cursor->file == NULL || !aiv_case_file_next(cursor->file, &cursor->entry)) {
        suite_cursor_close(cursor);
        return false;
    }
    cursor->at.ordinal++;
    return true;
}

bool suite_seek(const suite *s, suite_cursor *cursor, case_ref ref, aiv_error *error) {
    /* Loading one case again and again would pile up memory, so only the first use may stay put. */
    const int64_t next = cursor->at.ordinal + (cursor->inherited ? 0 : 1);
    const bool is_ahead =
        cursor->file != NULL && cursor->at.file == ref.file && next <= ref.ordinal;
    cursor->inherited = false;
    if (!is_ahead && !cursor_open(s, cursor, ref.file, error)) {
        return false;
    }
    while (cursor->at.ordinal < ref.ordinal) {
        if (!cursor_step(cursor)) {
            return aiv_fail(error, aiv_whole_file(s->files[ref.file].path),
                            "the file changed during the run");
        }
    }
    return true;
}

bool suite_seek_text(const suite *s, suite_cursor *cursor, case_ref ref, const char *text,
                     size_t size, aiv_error *error) {
    aiv_arena arena = {0};
    const char *path = s->files[ref.file].path;
    const char *as_yaml =
        aiv_path_has_extension(path, ".yaml") ? path : aiv_arena_printf(&arena, "%s.yaml", path);
    suite_cursor_close(cursor);
    *cursor = (suite_cursor){.at = {SIZE_MAX, -1}}; /* no suite_seek may go on from here */
    cursor->file = aiv_case_file_parse(as_yaml, text, size, NULL, error);
    aiv_arena_clear(&arena);
    return cursor->file != NULL &&
           (cursor_step(cursor) || aiv_fail(error, aiv_whole_file(path), "the text has no case"));
}

static void note_name(suite *s, const suite_cursor *cursor) {
    const json_t *owner = json_object_get(s->name_owners, cursor->entry.name);
    const json_int_t file = (json_int_t)cursor->at.file;
    const bool is_shared = owner != NULL && json_integer_value(owner) != file;
    (void)json_object_set_new_nocheck(s->name_owners, cursor->entry.name,
                                      json_integer(is_shared ? SEVERAL_FILES : file));
}

static void note_inputs(suite *s, const suite_cursor *cursor) {
    aiv_case c = {0};
    (void)aiv_case_file_load(cursor->file, &c, &s->problem);
    for (size_t i = 0; i < c.files.count; i++) {
        (void)suite_add_input(s, c.files.items[i]);
    }
}

/* Problems are left for suite_next to meet again. */
static void survey(suite *s, bool find_names, bool find_inputs) {
    suite_cursor cursor = {0};
    for (size_t i = 0; i < s->file_count; i++) {
        (void)cursor_open(s, &cursor, i, &s->problem);
        while (cursor_step(&cursor)) {
            if (find_names) {
                note_name(s, &cursor);
            }
            if (find_inputs) {
                note_inputs(s, &cursor);
            }
        }
    }
}

void suite_open(suite *s, aiv_strings paths, bool find_inputs) {
    python_share();
    s->name_owners = aiv_allocated(json_object());
    s->inputs = aiv_allocated(json_object());
    for (size_t i = 0; i < paths.count; i++) {
        size_t added = s->file_count;
        suite_add_path(s, paths.items[i]);
        for (; added < s->file_count; added++) {
            s->files[added].origin = i;
        }
    }
    if (s->file_count > 1 || find_inputs) {
        survey(s, s->file_count > 1, find_inputs);
    }
}

void suite_close(suite *s) {
    suite_cursor_close(&s->cursor);
    for (size_t i = 0; i < s->file_count; i++) {
        free(s->files[i].bytes);
    }
    free(s->files);
    json_decref(s->name_owners);
    json_decref(s->inputs);
    aiv_arena_clear(&s->arena);
    aiv_arena_clear(&s->case_arena);
    aiv_overrides_free(&s->overrides);
}

static bool open_next_file(suite *s) {
    const suite_file *file = &s->files[s->next_file];
    if (!cursor_open(s, &s->cursor, s->next_file++, &s->problem)) {
        return false;
    }
    if (file->named && aiv_case_file_is_profile(s->cursor.file)) {
        return aiv_fail(&s->problem, aiv_whole_file(file->path),
                        "this is a device profile, not a case file; give it as a case's `device`");
    }
    return true;
}

static bool next_of_all(suite *s, suite_case *next) {
    aiv_arena_clear(&s->case_arena);
    while (!cursor_step(&s->cursor)) {
        if (s->next_file == s->file_count) {
            return false;
        }
        const char *path = s->files[s->next_file].path;
        if (!open_next_file(s)) {
            *next = (suite_case){
                .ref = s->cursor.at, .path = path, .name = path, .problem = s->problem.message};
            return true;
        }
    }
    const char *path = s->files[s->cursor.at.file].path;
    const char *name = s->cursor.entry.name;
    *next = (suite_case){s->cursor.at, path, name, name, s->cursor.entry.at.line, NULL, NULL};
    if (json_integer_value(json_object_get(s->name_owners, name)) == SEVERAL_FILES) {
        do { /* again, should some case be called just that */
            next->name = aiv_arena_printf(&s->case_arena, "%s:%s", path, next->name);
        } while (json_object_get(s->name_owners, next->name) != NULL);
    }
    s->seen++;
    return true;
}

/* An unusable file passes every filter, since it may hold a case that would. */
static bool passes_filters(suite *s, const suite_case *c) {
    const aiv_strings *filters = &s->selection.filters;
    bool passes = filters->count == 0 || c->problem != NULL;
    for (size_t i = 0; i < filters->count && !passes; i++) {
        passes = filter_matches(&s->case_arena, filters->items[i], c->own_name) ||
                 filter_matches(&s->case_arena, filters->items[i], s->cursor.entry.stem) ||
                 filter_matches(&s->case_arena, filters->items[i], c->name);
    }
    return passes;
}

/* By the name alone, so that neither the other cases nor the spelling of a path can move it. */
bool suite_shard_has(const suite_selection *selection, const char *name) {
    const uint64_t hash = name != NULL ? judge_digest_bytes(name, strlen(name)) : 0;
    return selection->shards == 0 ||
           (int64_t)(hash % (uint64_t)selection->shards) == selection->shard - 1;
}

/* Only its kernel can tell whether a ttk_row is skipped, so that does not count. */
static bool gets_a_verdict(suite *s, const suite_case *c) {
    aiv_case loaded;
    return c->problem != NULL || !aiv_case_file_load(s->cursor.file, &loaded, &s->problem) ||
           (loaded.skip == NULL && !loaded.ttk_row);
}

bool suite_next(suite *s, suite_case *next) {
    while (next_of_all(s, next)) {
        if (!passes_filters(s, next)) {
            continue;
        }
        s->matched++;
        if (s->selection.is_sharded_by_caller || suite_shard_has(&s->selection, next->own_name)) {
            return true;
        }
        s->runs_elsewhere = s->runs_elsewhere || gets_a_verdict(s, next);
    }
    return false;
}
