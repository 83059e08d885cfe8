#include "host/toolchain/toolchain.h"

#include "host/base/notice.h"
#include "host/toolchain/entry.h"
#include "host/toolchain/host.h"
#include "host/toolchain/kernel.h"
#include "host/toolchain/settings.h"

#include <errno.h>
#include <inttypes.h>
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
    for (size_t i = 0; i < flags.count; i++) {
        const char *folder = NULL;
        if (i > 0 && strcmp(flags.items[i - 1], "-I") == 0) {
            folder = flags.items[i];
        } else if (text_starts_with(flags.items[i], "-I")) {
            folder = flags.items[i] + 2;
        }
        const char *real = folder != NULL ? files_real_path(&build->files, folder) : NULL;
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
                                 request->op != NULL ? request->op : "",
                                 request->entry_file != NULL ? request->entry_file : "",
                                 request->entry_function != NULL ? request->entry_function : "",
                                 hash_of_list(arena, build->search),
                                 hash_of_list(arena, build->include),
                                 hash_of_list(arena, build->sources)};
    list_add_all(arena, &parts, words, sizeof words / sizeof *words);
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

static toolchain_build *start_build(aiv_arena *arena, const toolchain_request *request,
                                    aiv_error *error) {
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
    if (!toolchain_is_operator_folder(build->folder)) {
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

static const char *key_of_job(toolchain_build *build, const char *job) {
    word_list parts = {0};
    pairs_add(build->arena, &parts, build->request_key, job);
    return hash_of_list(build->arena, parts);
}

static aiv_strings as_strings(word_list list) {
    return (aiv_strings){list.items, list.count};
}

const toolchain_definition *
toolchain_definitions(aiv_arena *arena, const toolchain_request *request, aiv_error *error) {
    toolchain_build *build = start_build(arena, request, error);
    if (build == NULL) {
        return NULL;
    }
    const char *key = key_of_job(build, "definitions");
    cache_record record;
    if (!build_recall(build, key, &record) &&
        !build_finish(build, key, &record, host_build_definitions(build, &record, error))) {
        return NULL;
    }
    const word_list types = pairs_all(arena, record.facts, "type");
    const word_list chips = pairs_all(arena, record.facts, "chips");
    ARRAY_OF(toolchain_definition) definitions = {0};
    for (size_t i = 0; i < types.count; i++) {
        word_list names = {0};
        list_add_split(arena, &names, chips.items[i]);
        if (request->op == NULL || names_match(types.items[i], request->op)) {
            ARRAY_ADD(arena, &definitions,
                      (toolchain_definition){types.items[i], as_strings(names)});
        }
    }
    if (definitions.count == 0) {
        aiv_error_set(error, request->at, "%s defines no operator '%s'; it has %s", request->folder,
                      request->op, list_joined(arena, types, ", "));
    }
    return definitions.items;
}

toolchain_operator *toolchain_open(aiv_arena *arena, const toolchain_request *request,
                                   aiv_error *error) {
    toolchain_build *build = start_build(arena, request, error);
    if (build == NULL) {
        return NULL;
    }
    const char *key = key_of_job(build, "host");
    cache_record *host = &build->host;
    if (!build_recall(build, key, host) &&
        !build_finish(build, key, host,
                      host_build(build, host, error) && entry_find(build, &host->facts, error))) {
        return NULL;
    }
    const word_list warnings = pairs_all(arena, host->facts, "warning");
    for (size_t i = 0; i < warnings.count; i++) {
        aiv_notice("aivsim: %s\n", warnings.items[i]);
    }
    toolchain_operator *op = AIV_NEW(arena, toolchain_operator, 1);
    *op = (toolchain_operator){.type = pairs_first(host->facts, "chosen"),
                               .host_library = host->product,
                               .entry_file = pairs_first(host->facts, "entry_file"),
                               .entry_function = pairs_first(host->facts, "entry_function"),
                               .auto_sync = pairs_first(host->facts, "auto_sync")[0] == 't',
                               .chips = as_strings(pairs_all(arena, host->facts, "chip")),
                               .cores_per_block = 1,
                               .build = build};
    return op;
}

/* A kernel's record also lists what the host half looked at, so it cannot outlive that. */
static const cache_record *kernel_for(toolchain_build *build, const toolchain_variant *variant,
                                      bool wants_all_keys, aiv_error *error) {
    aiv_arena scratch = {0};
    text_buffer job = {0};
    text_add(&scratch, &job, "%s %" PRIu64 " %d%d%d", build->host.product, variant->key,
             variant->is_checked, variant->is_deterministic, wants_all_keys);
    const size_t count = pairs_all(&scratch, build->host.facts, "dtype").count;
    for (size_t i = 0; i < count; i++) {
        const toolchain_tensor tensor = variant->tensors[i];
        text_add(&scratch, &job, tensor.is_present ? " %d:%d" : " -", tensor.dtype, tensor.format);
    }
    cache_record *record = map_get(&build->kernels, text_of(job));
    const char *name = record == NULL ? aiv_arena_copy(build->arena, job.items, job.count) : NULL;
    aiv_arena_clear(&scratch);
    if (record != NULL) {
        return record;
    }
    const char *key = key_of_job(build, name);
    record = AIV_NEW(build->arena, cache_record, 1);
    if (!build_recall(build, key, record) &&
        !build_finish(
            build, key, record,
            (wants_all_keys ? kernel_build_all : kernel_build)(build, variant, record, error))) {
        return NULL;
    }
    map_put(build->arena, &build->kernels, name, record);
    return record;
}

const char *toolchain_kernel(toolchain_operator *op, const toolchain_variant *variant,
                             aiv_error *error) {
    const cache_record *record = kernel_for(op->build, variant, false, error);
    if (record == NULL) {
        return NULL;
    }
    op->cores_per_block = pairs_first(record->facts, "cores_per_block")[0] - '0';
    return record->product;
}

bool toolchain_check_kernels(toolchain_operator *op, aiv_error *error) {
    toolchain_build *build = op->build;
    const word_list dtypes = pairs_all(build->arena, build->host.facts, "dtype");
    const word_list formats = pairs_all(build->arena, build->host.facts, "format");
    toolchain_tensor *tensors = AIV_NEW(build->arena, toolchain_tensor, dtypes.count);
    for (size_t i = 0; i < dtypes.count; i++) {
        tensors[i] = (toolchain_tensor){true, (int32_t)strtol(dtypes.items[i], NULL, 10),
                                        (int32_t)strtol(formats.items[i], NULL, 10)};
    }
    return kernel_for(build, &(toolchain_variant){.tensors = tensors}, true, error) != NULL;
}
