#include "host/toolchain/sources.h"

#include "host/toolchain/simt_source.h"

#include <string.h>

const char *quoted_for_c(aiv_arena *arena, const char *text) {
    text_buffer quoted = {0};
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        text_add(arena, &quoted, *at < ' ' || *at == '"' || *at == '\\' ? "\\%03o" : "%c", *at);
    }
    return aiv_arena_printf(arena, "\"%s\"", text_of(quoted));
}

static const char *copy_name_of(aiv_arena *arena, const char *path) {
    return aiv_arena_printf(arena, "%s.cpp", hash_of_bytes(arena, path, strlen(path)));
}

static const aiv_text *edited(toolchain_build *build, const char *path, const aiv_text *text) {
    const aiv_strings edits = build->request.edits;
    for (size_t i = 0; i < edits.count; i += 2) {
        if (strcmp(edits.items[i], path) == 0) {
            aiv_text *other = AIV_NEW(build->arena, aiv_text, 1);
            *other = (aiv_text){text->name, edits.items[i + 1], strlen(edits.items[i + 1])};
            return other;
        }
    }
    return text;
}

/* A host function that launches the kernel often stands beside it. Without its <<<...>>> it
 * compiles, and nothing calls it. */
static const aiv_text *without_launches(aiv_arena *arena, const source_file *file) {
    const char *code = file->scanned.code;
    if (strstr(code, "<<<") == NULL) {
        return file->text;
    }
    char *bytes = aiv_arena_copy(arena, file->text->bytes, file->text->size);
    for (const char *at = code; (at = strstr(at, "<<<")) != NULL; at++) {
        const char *end = strstr(at, ">>>");
        for (const char *c = at; end != NULL && end < at + strcspn(at, ";") && c < end + 3; c++) {
            if (strchr("\\\r\n", bytes[c - code]) == NULL) {
                bytes[c - code] = ' ';
            }
        }
    }
    aiv_text *text = AIV_NEW(arena, aiv_text, 1);
    *text = (aiv_text){file->text->name, bytes, file->text->size};
    return text;
}

static source_file *read_file(toolchain_build *build, build_side side, const char *path,
                              aiv_error *error) {
    aiv_arena *arena = build->arena;
    source_file *file = map_get(&build->source_files[side], path);
    if (file != NULL) {
        return file;
    }
    const aiv_text *text = files_text(&build->files, path);
    if (text == NULL) {
        aiv_text again;
        aiv_error_set(error, aiv_whole_file(path), "cannot read");
        (void)(aiv_check_regular_file(path, error) && aiv_text_read(arena, path, &again, error));
        return NULL;
    }
    text = edited(build, path, text);
    text = side == BUILD_DEVICE ? simt_rewrite(arena, text) : text;
    file = AIV_NEW(arena, source_file, 1);
    *file = (source_file){.path = path,
                          .text = text,
                          .scanned = scan_source(arena, text->bytes, text->size),
                          .copy_name = copy_name_of(arena, path)};
    file->text = side == BUILD_DEVICE ? without_launches(arena, file) : text;
    file->targets = AIV_NEW(arena, include_target, file->scanned.includes.count);
    for (size_t i = 0; i < file->scanned.includes.count; i++) {
        file->targets[i] = include_resolve(build, side, path, &file->scanned.includes.items[i]);
    }
    map_put(arena, &build->source_files[side], path, file);
    return file;
}

bool sources_read(toolchain_build *build, build_side side, const char *path, source_unit *unit,
                  aiv_error *error) {
    aiv_arena *arena = build->arena;
    word_list paths = {0};
    word_list hashed = {0};
    *unit = (source_unit){0};
    list_add(arena, &paths, path);
    for (size_t i = 0; i < paths.count; i++) {
        source_file *file = read_file(build, side, paths.items[i], error);
        if (file == NULL) {
            return false;
        }
        ARRAY_ADD(arena, &unit->files, file);
        pairs_add(arena, &hashed, file->path,
                  hash_of_bytes(arena, file->text->bytes, file->text->size));
        for (size_t j = 0; j < file->scanned.includes.count; j++) {
            const include_target target = file->targets[j];
            if (target.path != NULL) {
                list_add_new(arena, &paths, target.path);
            }
            list_add(arena, &hashed,
                     target.path     ? target.path
                     : target.system ? target.system
                                     : "");
        }
    }
    unit->hash = hash_of_list(arena, hashed);
    return true;
}

static text_buffer copy_of(toolchain_build *build, const source_file *file) {
    aiv_arena *arena = build->arena;
    text_buffer copy = {0};
    size_t done = 0;
    text_add(arena, &copy, "#line 1 %s\n", quoted_for_c(arena, file->path));
    for (size_t i = 0; i < file->scanned.includes.count; i++) {
        const scanned_include *include = &file->scanned.includes.items[i];
        const include_target target = file->targets[i];
        if (target.system != NULL) {
            continue;
        }
        text_add_bytes(arena, &copy, file->text->bytes + done, include->start - done);
        done = include->end;
        if (target.path != NULL) {
            text_add(arena, &copy, "\"%s\"", copy_name_of(arena, target.path));
        } else {
            /* It is an error only if the compiler reaches it. */
            text_add(arena, &copy, "\"" SOURCES_PROBLEM_PATH "%zu\"",
                     build->include_problems.count);
            list_add(arena, &build->include_problems, target.problem);
        }
    }
    text_add_bytes(arena, &copy, file->text->bytes + done, file->text->size - done);
    return copy;
}

bool sources_copy(toolchain_build *build, const source_unit *unit, aiv_error *error) {
    for (size_t i = 0; i < unit->files.count; i++) {
        source_file *file = unit->files.items[i];
        if (build->work == NULL || file->copied_to != build->work) {
            const text_buffer copy = copy_of(build, file);
            if (build_write(build, file->copy_name, copy.items, copy.count, error) == NULL) {
                return false;
            }
            file->copied_to = build->work;
        }
    }
    return true;
}

word_list sources_flags(toolchain_build *build, const source_unit *unit) {
    word_list flags = {0};
    for (size_t i = 0; i < unit->files.count; i++) {
        if (unit->files.items[i]->scanned.has_computed_include) {
            pairs_add(build->arena, &flags, "-iquote",
                      path_parent(build->arena, unit->files.items[i]->path));
        }
    }
    for (size_t i = 0; flags.count > 0 && i < build->include.count; i++) {
        pairs_add(build->arena, &flags, "-I", build->include.items[i]);
    }
    /* A new file in one of these folders could change what such an include means. */
    const size_t count = flags.count;
    for (size_t i = 1; i < count; i += 2) {
        const word_list names = files_list(&build->files, flags.items[i]);
        list_add(build->arena, &flags,
                 aiv_arena_printf(build->arena, "-DAIVSIM_FOLDER_%s",
                                  hash_of_list(build->arena, names)));
    }
    return flags;
}

bool sources_mention(const source_unit *unit, const char *text) {
    bool found = false;
    for (size_t i = 0; i < unit->files.count && !found; i++) {
        found = strstr(unit->files.items[i]->scanned.code, text) != NULL;
    }
    return found;
}
