#include "host/toolchain/host.h"

#include "host/base/notice.h"
#include "host/toolchain/describe.h"
#include "host/toolchain/host_library.h"
#include "host/toolchain/host_sources.h"
#include "host/toolchain/settings.h"

#include <string.h>

static bool list_sources(toolchain_build *build, word_list *sources, aiv_error *error) {
    const char *too_large = settings_of(build, build->folder)->too_large;
    if (too_large != NULL) {
        return aiv_fail(error, aiv_whole_file(too_large),
                        "its variables expand to more than 16 MiB");
    }
    *sources = host_sources_of_folder(build);
    for (size_t i = 0; i < build->sources.count; i++) {
        if (is_cpp_source(build->sources.items[i])) {
            list_add_new(build->arena, sources, build->sources.items[i]);
        }
    }
    return compiler_find(build, error);
}

static bool link_and_describe(host_library *library, cache_record *result, aiv_error *error) {
    *result = (cache_record){0};
    if (!library_link(library, error)) {
        return false;
    }
    result->product = library->path;
    return describe_operator(library->build, library->path, &result->facts, error);
}

static bool check_has_types(toolchain_build *build, word_list facts, aiv_error *error) {
    return pairs_first(facts, "type") != NULL ||
           aiv_fail(error, build->request.at,
                    "%s defines no operator: no source in its op_host folder has an OP_ADD",
                    build->request.folder);
}

static bool check_choice(toolchain_build *build, word_list facts, aiv_error *error) {
    aiv_arena *arena = build->arena;
    const toolchain_request *request = &build->request;
    const char *types = list_joined(arena, pairs_all(arena, facts, "type"), ", ");
    const char *type = pairs_first(facts, "chosen");
    if (!check_has_types(build, facts, error)) {
        return false;
    }
    if (type == NULL && request->op != NULL) {
        return aiv_fail(error, request->at, "%s defines no operator '%s'; it has %s",
                        request->folder, request->op, types);
    }
    if (type == NULL) {
        return aiv_fail(error, request->at, "%s defines several operators: %s; pick one with `op:`",
                        request->folder, types);
    }
    const word_list chips = pairs_all(arena, facts, "chip");
    if (!list_has(chips, build->chip->name)) {
        return aiv_fail(error, request->at, "the OpDef of %s does not list %s; it has %s", type,
                        build->chip->name,
                        chips.count > 0 ? list_joined(arena, chips, ", ") : "no AddConfig");
    }
    const char *fault = pairs_first(facts, "error");
    return fault == NULL || aiv_fail(error, request->at, "the OpDef of %s: %s", type, fault);
}

bool host_build_definitions(toolchain_build *build, cache_record *result, aiv_error *error) {
    host_library library = {.build = build};
    word_list sources;
    if (!list_sources(build, &sources, error)) {
        return false;
    }
    for (size_t i = 0; i < sources.count; i++) {
        const char *code = host_source_code(build, sources.items[i]);
        if (scan_find_word(code, code, "OP_ADD") != NULL) {
            library_add(&library, sources.items[i], "has an OP_ADD");
        }
    }
    if (library.sources.count == 0) {
        library_add_all(&library, sources, "the folder's own");
    }
    *result = (cache_record){0};
    return (sources.count == 0 || link_and_describe(&library, result, error)) &&
           check_has_types(build, result->facts, error);
}

/* A dependency may add a variant of the tiling under the type's name, as a word or in a string. */
static void add_mentions(host_library *library, const char *type) {
    toolchain_build *build = library->build;
    const word_list folders = trees_dependencies(build);
    for (size_t i = 0; i < folders.count; i++) {
        const word_list sources = host_tiling_sources(build, folders.items[i]);
        for (size_t j = 0; j < sources.count; j++) {
            const aiv_text *text = files_text(&build->files, sources.items[j]);
            if (text != NULL && scan_find_word(text->bytes, text->bytes, type) != NULL) {
                library_add_found(library, sources.items[j], "a dependency that names the type");
            }
        }
    }
}

/* Adds the one source of these that makes the registration, if there is one. */
static bool add_registration(host_library *library, word_list sources, const char *type,
                             const char *macro, const char *call, aiv_error *error) {
    toolchain_build *build = library->build;
    const word_list found =
        prefer_chip(build, host_sources_registering(build, sources, type, macro, call));
    if (found.count > 1) {
        return aiv_fail(error, build->request.at,
                        "cannot build %s: each of these files has %s(%s):\n  %s\nName the right "
                        "one with --source FILE, or `sources:` under `kernel:` in a case.",
                        build->request.folder, macro, type,
                        list_joined(build->arena, found, "\n  "));
    }
    if (found.count == 1) {
        library_add_found(library, found.items[0],
                          aiv_arena_printf(build->arena, "registers %s for %s", call, type));
    }
    return true;
}

static bool complete_tiling(host_library *library, cache_record *result, aiv_error *error) {
    toolchain_build *build = library->build;
    const char *type = pairs_first(result->facts, "chosen");
    const size_t count = library->sources.count;
    for (int tier = 0; tier < TIER_COUNT && pairs_first(result->facts, "tiling") == NULL &&
                       library->sources.count == count;
         tier++) {
        if (!add_registration(library, host_sources_of_tier(build, (tree_tier)tier), type,
                              "IMPL_OP_OPTILING", "Tiling", error)) {
            return false;
        }
    }
    add_mentions(library, type);
    return library->sources.count == count || link_and_describe(library, result, error);
}

/* Many operators have no inference at all, so it is looked for only in the folders that are in use.
 * A case can do without it, by giving its outputs, so one that does not build is left out. */
static void complete_inference(host_library *library, cache_record *result, const char *fact,
                               const char *call) {
    toolchain_build *build = library->build;
    const char *type = pairs_first(result->facts, "chosen");
    const size_t count = library->sources.count;
    if (pairs_first(result->facts, fact) != NULL) {
        return;
    }
    const word_list dependencies = trees_dependencies(build);
    const char *tiling = trees_operator_of(build, pairs_first(result->facts, "tiling"));
    word_list folders = {0};
    list_add(build->arena, &folders, build->folder);
    list_add_all(build->arena, &folders, dependencies.items, dependencies.count);
    list_add_new(build->arena, &folders, tiling != NULL ? tiling : build->folder);
    aiv_error error;
    bool is_good = true;
    for (size_t i = 0; i < folders.count && is_good && library->sources.count == count; i++) {
        is_good = add_registration(library, host_inference_sources(build, folders.items[i]), type,
                                   "IMPL_OP_INFERSHAPE", call, &error);
    }
    cache_record extended = *result;
    if (is_good &&
        (library->sources.count == count || link_and_describe(library, &extended, &error))) {
        *result = extended;
        return;
    }
    library->sources.count = count;
    /* The failure may pass, as when a compiler is killed, so this result is not kept. */
    build->files.is_unsettled = true;
    aiv_notice("aivsim: going on without the %s of %s: %s\n", call, type, aiv_error_cause(&error));
}

bool host_build(toolchain_build *build, cache_record *result, aiv_error *error) {
    host_library library = {.build = build, .takes_dependencies = true};
    word_list sources;
    if (!list_sources(build, &sources, error)) {
        return false;
    }
    if (sources.count == 0) {
        return check_has_types(build, sources, error);
    }
    library_add_all(&library, sources, "the folder's own");
    if (!link_and_describe(&library, result, error) || !check_choice(build, result->facts, error)) {
        return false;
    }
    if (!complete_tiling(&library, result, error)) {
        return false;
    }
    const char *type = pairs_first(result->facts, "chosen");
    const char *tiling = pairs_first(result->facts, "tiling");
    if (tiling == NULL) {
        return aiv_fail(
            error, build->request.at,
            "cannot build %s for %s: no source registers a tiling function for %s, with "
            "IMPL_OP_OPTILING or SetTiling.\n%s",
            build->request.folder, build->chip->name, type, trees_advice(build));
    }
    complete_inference(&library, result, "infer_shape", "InferShape");
    complete_inference(&library, result, "infer_dtype", "InferDataType");
    const char *inference = pairs_first(result->facts, "infer_shape");
    build_note(build, "tiling of %s: %s", type, tiling);
    build_note(build, "InferShape of %s: %s", type, inference != NULL ? inference : "none");
    return true;
}

const char *host_build_file(toolchain_build *build, const char *path, aiv_error *error) {
    host_library library = {.build = build};
    library_add(&library, path, "declares the template keys");
    return library_link(&library, error) ? library.path : NULL;
}
