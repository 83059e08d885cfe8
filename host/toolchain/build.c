#include "host/toolchain/build.h"

#include "host/base/notice.h"
#include "host/process/scratch.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const build_chip build_chips[] = {
    {"ascend950", "arch35", "3510"}, {"ascend910b", "arch22", "2201"}, {NULL, NULL, NULL}};

static void show_note(const toolchain_build *build, const char *note) {
    if (build->request.verbose) {
        aiv_notice("aivsim: %s\n", note);
    }
}

void build_note(toolchain_build *build, const char *format, ...) {
    char note[2 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    if (!list_has(build->notes, note)) {
        list_add(build->arena, &build->notes, aiv_arena_copy(build->arena, note, strlen(note)));
        show_note(build, note);
    }
}

const char *build_work_folder(toolchain_build *build, aiv_error *error) {
    if (build->work == NULL) {
        /* Each job gets its own copy of the name, by which sources tell where they were copied. */
        const char *folder = scratch_create(error);
        build->work = folder != NULL ? aiv_arena_printf(build->arena, "%s", folder) : NULL;
    }
    return build->work;
}

const char *build_write(toolchain_build *build, const char *name, const char *bytes, size_t size,
                        aiv_error *error) {
    if (build_work_folder(build, error) == NULL) {
        return NULL;
    }
    const char *path = path_join(build->arena, build->work, name);
    if (!write_file(path, bytes, size)) {
        aiv_error_set(error, build->request.at, "cannot write %s: %s; set TMPDIR", path,
                      strerror(errno));
        return NULL;
    }
    return path;
}

bool build_recall(toolchain_build *build, const char *key, cache_record *result) {
    if (!cache_load(&build->cache, key, CACHE_BY_STAMPS, result)) {
        *result = (cache_record){0};
        return false;
    }
    const word_list notes = pairs_all(build->arena, result->facts, "note");
    for (size_t i = 0; i < notes.count; i++) {
        show_note(build, notes.items[i]);
    }
    show_note(build, aiv_arena_printf(build->arena, "up to date: %s", result->product));
    return true;
}

bool build_finish(toolchain_build *build, const char *key, cache_record *result, bool is_built) {
    if (is_built && !build->files.is_unsettled) {
        for (size_t i = 0; i < build->notes.count; i++) {
            pairs_add(build->arena, &result->facts, "note", build->notes.items[i]);
        }
        result->inputs = build->files.paths;
        cache_save(&build->cache, key, CACHE_BY_STAMPS, result);
    }
    build->notes = (word_list){0};
    if (build->work != NULL) {
        aiv_notice_progress("");
        scratch_remove();
        cache_trim(&build->cache);
        build->work = NULL;
    }
    return is_built;
}

/* The program is in bin/, both installed and in a build folder. */
const char *installed_path(aiv_arena *arena, const char *name) {
    char program[PATH_MAX] = "";
    (void)!readlink("/proc/self/exe", program, sizeof program - 1);
    const char *path = path_join(arena, path_parent(arena, path_parent(arena, program)), name);
    const char *real = realpath(path, AIV_NEW(arena, char, PATH_MAX));
    return real != NULL ? real : path;
}
