#include "host/toolchain/request.h"

#include "host/toolchain/settings.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool toolchain_is_operator_folder(const char *path) {
    aiv_arena arena = {0};
    const bool found = access(aiv_arena_printf(&arena, "%s/op_host/.", path), F_OK) == 0 ||
                       access(aiv_arena_printf(&arena, "%s/op_kernel/.", path), F_OK) == 0;
    aiv_arena_clear(&arena);
    return found;
}

static const char *real_path(toolchain_build *build, const char *what, const char *path,
                             bool is_folder, aiv_error *error) {
    const char *real = realpath(is_folder ? aiv_arena_printf(build->arena, "%s/.", path) : path,
                                AIV_NEW(build->arena, char, PATH_MAX));
    if (real == NULL || path[0] == '\0') {
        aiv_error_set(error, build->request.at, "cannot open the %s '%s': %s", what, path,
                      strerror(real == NULL ? errno : ENOENT));
        return NULL;
    }
    return real;
}

static bool take_paths(toolchain_build *build, const char *what, aiv_strings paths,
                       bool are_folders, word_list *real_paths, aiv_error *error) {
    for (size_t i = 0; i < paths.count; i++) {
        const char *real = real_path(build, what, paths.items[i], are_folders, error);
        if (real == NULL) {
            return false;
        }
        list_add_new(build->arena, real_paths, real);
    }
    return true;
}

/* Headers that CXXFLAGS leads to are the user's too, and what they include is searched for alike.
 */
static void take_include_flags(toolchain_build *build) {
    word_list flags = {0};
    list_add_split(build->arena, &flags, environment_setting("CXXFLAGS"));
    const char *previous = "";
    for (size_t i = 0; i < flags.count; previous = flags.items[i++]) {
        const char *folder = "";
        if (strcmp(previous, "-I") == 0) {
            folder = flags.items[i];
        } else if (text_starts_with(flags.items[i], "-I")) {
            folder = flags.items[i] + 2;
        }
        const char *real = files_real_path(&build->files, folder);
        if (real != NULL) {
            list_add_new(build->arena, &build->include, real);
        }
    }
}

static aiv_strings search_trees(aiv_arena *arena, aiv_strings given) {
    const char *setting = environment_setting("AIVSIM_SEARCH");
    if (given.count > 0 || setting == NULL) {
        return given;
    }
    const word_list parts = list_of_parts(arena, setting, strlen(setting), ':');
    word_list trees = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (parts.items[i][0] != '\0') {
            list_add(arena, &trees, parts.items[i]);
        }
    }
    return (aiv_strings){trees.items, trees.count};
}

/* What a build depends on besides the files that it looks at. */
static const char *key_of_request(toolchain_build *build) {
    static const char *const variables[] = {"CXX",           "CXXFLAGS",           "PATH",
                                            "CPATH",         "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
                                            "COMPILER_PATH", "GCC_EXEC_PREFIX"};
    aiv_arena *arena = build->arena;
    const toolchain_request *request = &build->request;
    word_list program = {0};
    word_list parts = {0};
    list_add(arena, &program, "/proc/self/exe");
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        const char *value = environment_setting(variables[i]);
        list_add(arena, &parts, value != NULL ? value : "");
    }
    const char *const words[] = {files_stamps(&build->files, program),
                                 installed_path(arena, "include"),
                                 build->folder,
                                 build->chip->name,
                                 request->is_covered ? "covered" : "",
                                 request->op != NULL ? request->op : "",
                                 request->entry_file != NULL ? request->entry_file : "",
                                 request->entry_function != NULL ? request->entry_function : "",
                                 hash_of_list(arena, build->search),
                                 hash_of_list(arena, build->include),
                                 hash_of_list(arena, build->sources)};
    list_add_all(arena, &parts, words, sizeof words / sizeof *words);
    list_add_all(arena, &parts, request->edits.items, request->edits.count);
    list_add_all(arena, &parts, request->defines.items, request->defines.count);
    return hash_of_list(arena, parts);
}

static bool take_chip(toolchain_build *build, const char *name, aiv_error *error) {
    for (build->chip = build_chips; build->chip->name != NULL; build->chip++) {
        if (name == NULL || names_match(build->chip->name, name)) {
            return true;
        }
    }
    return aiv_fail(error, build->request.at, "cannot build Ascend C for the chip '%s'", name);
}

toolchain_build *build_start(aiv_arena *arena, const toolchain_request *request, aiv_error *error) {
    toolchain_build *build = AIV_NEW(arena, toolchain_build, 1);
    *build = (toolchain_build){.arena = arena, .request = *request, .files = {.arena = arena}};
    build->cache = (build_cache){&build->files, cache_folder(arena)};
    build->folder = real_path(build, "operator folder", request->folder, true, error);
    if (build->folder == NULL || !take_chip(build, request->chip, error) ||
        !take_paths(build, "tree to search", search_trees(arena, request->search), true,
                    &build->search, error) ||
        !take_paths(build, "include folder", request->include, true, &build->include, error) ||
        !take_paths(build, "source", request->sources, false, &build->sources, error)) {
        return NULL;
    }
    if (!request->is_bare && !toolchain_is_operator_folder(build->folder)) {
        aiv_error_set(error, request->at,
                      "%s is no operator folder: it has no op_host or op_kernel", request->folder);
        return NULL;
    }
    if (build->cache.folder == NULL) {
        aiv_error_set(error, request->at,
                      "building %s needs a cache; set AIVSIM_CACHE to a folder that can be written",
                      request->folder);
        return NULL;
    }
    take_include_flags(build);
    build->request_key = key_of_request(build);
    return build;
}
