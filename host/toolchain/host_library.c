#include "host/toolchain/host_library.h"

#include "host/toolchain/host_sources.h"
#include "tiling/ascendc/bridge.h"

#include <string.h>

enum { MOST_CANDIDATES = 6, MOST_SHOWN_SYMBOLS = 5, MOST_SYMBOL_BYTES = 300 };

void library_add(host_library *library, const char *source, const char *reason) {
    if (!list_has(library->sources, source)) {
        list_add(library->build->arena, &library->sources, source);
        build_note(library->build, "host source: %s (%s)", source, reason);
    }
}

void library_add_all(host_library *library, word_list sources, const char *reason) {
    for (size_t i = 0; i < sources.count; i++) {
        library_add(library, sources.items[i], reason);
    }
}

void library_add_found(host_library *library, const char *source, const char *reason) {
    toolchain_build *build = library->build;
    const char *folder = trees_operator_of(build, source);
    library_add(library, source, reason);
    if (folder != NULL && strcmp(folder, build->folder) != 0) {
        const word_list tiling = host_tiling_sources(build, folder);
        if (list_has(tiling, source)) {
            library_add_all(library, tiling, "part of a tiling that is used");
        }
    }
}

word_list prefer_chip(toolchain_build *build, word_list sources) {
    word_list best = {0};
    for (int32_t affinity = 1; affinity >= -1 && best.count == 0; affinity--) {
        for (size_t i = 0; i < sources.count; i++) {
            if (chip_affinity(build, sources.items[i]) == affinity) {
                list_add(build->arena, &best, sources.items[i]);
            }
        }
    }
    return best;
}

static object_job *job_for(host_library *library, const char *source, aiv_error *error) {
    object_job *job = map_get(&library->jobs, source);
    if (job == NULL) {
        job = AIV_NEW(library->build->arena, object_job, 1);
        job->title = path_name(source);
        if (!sources_read(library->build, BUILD_HOST, source, &job->unit, error)) {
            return NULL;
        }
        map_put(library->build->arena, &library->jobs, source, job);
    }
    return job;
}

/* A dependency that the host code neither includes nor calls serves only the kernel or aclnn. */
static void add_included_dependencies(host_library *library, const source_unit *unit) {
    toolchain_build *build = library->build;
    for (size_t i = 1; i < unit->files.count; i++) {
        const char *path = unit->files.items[i]->path;
        const word_list folders =
            path_is_below(path, build->folder) ? (word_list){0} : trees_dependencies(build);
        for (size_t j = 0; j < folders.count; j++) {
            if (path_is_below(path, path_join(build->arena, folders.items[j], "op_host"))) {
                library_add_all(library, host_tiling_sources(build, folders.items[j]),
                                "a dependency whose header is included");
            }
        }
    }
}

static bool compile(host_library *library, const word_list *sources, aiv_error *error) {
    ARRAY_OF(object_job *) jobs = {0};
    for (size_t i = 0; i < sources->count; i++) {
        object_job *job = job_for(library, sources->items[i], error);
        if (job == NULL) {
            return false;
        }
        ARRAY_ADD(library->build->arena, &jobs, job);
        if (library->takes_dependencies && sources == &library->sources) {
            add_included_dependencies(library, &job->unit);
        }
    }
    return objects_compile(library->build, COMPILE_HOST, jobs.items, jobs.count, error);
}

static const char *object_of(const host_library *library, const char *source) {
    const object_job *job = map_get(&library->jobs, source);
    return job != NULL ? job->step.record.product : NULL;
}

static bool link_once(host_library *library, aiv_error *error) {
    toolchain_build *build = library->build;
    aiv_arena *arena = build->arena;
    word_list operands = {0};
    for (size_t i = 0; i < library->sources.count; i++) {
        list_add(arena, &operands, object_of(library, library->sources.items[i]));
    }
    for (size_t i = 0; i < build->sources.count; i++) {
        if (!is_cpp_source(build->sources.items[i])) {
            list_add(arena, &operands, build->sources.items[i]);
        }
        if (is_shared_library(build->sources.items[i])) {
            pairs_add(
                arena, &operands, "-Xlinker",
                aiv_arena_printf(arena, "-rpath=%s", path_parent(arena, build->sources.items[i])));
        }
    }
    list_add(arena, &operands, "-Wl,--gc-sections,-u," AIV_HOST_BRIDGE_SYMBOL);
    list_add(arena, &operands, installed_path(arena, "lib/aivsim/libaivsim_host_api.a"));
    library->path = objects_link(build, operands, AIV_HOST_BRIDGE_SYMBOL, error);
    return library->path != NULL;
}

/* The candidates that do define the symbol: those with a strong definition, else one with a weak.
 * `failure` gets the error of one that does not compile. */
static bool confirm(host_library *library, word_list candidates, const char *symbol,
                    word_list *found, aiv_error *failure, aiv_error *error) {
    aiv_arena *arena = library->build->arena;
    for (size_t i = 0; i < candidates.count; i++) {
        word_list one = {0};
        list_add(arena, &one, candidates.items[i]);
        (void)compile(library, &one, failure);
    }
    for (int weak = 0; weak <= 1; weak++) {
        for (size_t i = 0; i < candidates.count && (!weak || found->count == 0); i++) {
            const char *object = object_of(library, candidates.items[i]);
            word_list names = {0};
            if (object != NULL && !objects_defined(library->build, object, weak, &names, error)) {
                return false;
            }
            if (list_has(names, symbol)) {
                list_add(arena, found, candidates.items[i]);
            }
        }
    }
    return true;
}

static word_list new_candidates(host_library *library, tree_tier tier, const char *symbol) {
    const word_list all = host_sources_defining(library->build, tier, symbol);
    word_list candidates = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (!list_has(library->sources, all.items[i])) {
            list_add(library->build->arena, &candidates, all.items[i]);
        }
    }
    return candidates;
}

/* Compiles side by side what each symbol is likely to come from. A failure here decides nothing. */
static void compile_likely(host_library *library, word_list symbols) {
    word_list likely = {0};
    for (size_t i = 0; i < symbols.count; i++) {
        word_list candidates = {0};
        for (int tier = 0; tier <= TIER_SHARED && candidates.count == 0; tier++) {
            candidates = new_candidates(library, (tree_tier)tier, symbols.items[i]);
        }
        if (candidates.count == 1) {
            list_add_new(library->build->arena, &likely, candidates.items[0]);
        }
    }
    aiv_error ignored;
    (void)compile(library, &likely, &ignored);
}

/* Adds the source that defines a symbol, if there is one. */
static bool find_symbol(host_library *library, const char *symbol, word_list *added,
                        aiv_error *failure, aiv_error *error) {
    toolchain_build *build = library->build;
    word_list found = {0};
    if (!confirm(library, *added, symbol, &found, failure, error) || found.count > 0) {
        return found.count > 0;
    }
    for (int tier = 0; tier < TIER_COUNT && found.count == 0; tier++) {
        const word_list candidates = new_candidates(library, (tree_tier)tier, symbol);
        if (candidates.count <= MOST_CANDIDATES &&
            !confirm(library, candidates, symbol, &found, failure, error)) {
            return false;
        }
    }
    found = prefer_chip(build, found);
    if (found.count > 1) {
        return aiv_fail(error, build->request.at,
                        "cannot build %s: each of these files defines %.*s:\n  %s\nName the right "
                        "one with --source FILE, or `sources:` under `kernel:` in a case.",
                        build->request.folder, MOST_SYMBOL_BYTES, symbol,
                        list_joined(build->arena, found, "\n  "));
    }
    if (found.count == 1) {
        list_add(build->arena, added, found.items[0]);
        library_add_found(
            library, found.items[0],
            aiv_arena_printf(build->arena, "defines %.*s", MOST_SYMBOL_BYTES, symbol));
    }
    return true;
}

static bool fail_missing(toolchain_build *build, word_list symbols, const aiv_error *failure,
                         aiv_error *error) {
    aiv_error_set(error, build->request.at,
                  "cannot build %s for %s: no source defines what its host code uses:",
                  build->request.folder, build->chip->name);
    for (size_t i = 0; i < symbols.count && i < MOST_SHOWN_SYMBOLS; i++) {
        aiv_error_append(error, "\n  %.*s", MOST_SYMBOL_BYTES, symbols.items[i]);
    }
    if (symbols.count > MOST_SHOWN_SYMBOLS) {
        aiv_error_append(error, "\n  and %zu more", symbols.count - MOST_SHOWN_SYMBOLS);
    }
    if (failure->message[0] != '\0') {
        const char *cause = aiv_error_cause(failure);
        const char *after_heading = strchr(cause, '\n');
        aiv_error_append(error, "\nA source that may define it does not compile:\n%s",
                         after_heading != NULL ? after_heading + 1 : cause);
    } else {
        aiv_error_append(error, "\nIf that is part of the SDK, aivsim does not have it yet.\n%s",
                         trees_advice(build));
    }
    return false;
}

static bool list_missing(host_library *library, word_list *missing, aiv_error *error) {
    toolchain_build *build = library->build;
    if (!objects_undefined(build, library->path, missing, error)) {
        return false;
    }
    for (size_t i = 0; i < build->sources.count; i++) {
        word_list defined = {0};
        word_list rest = {0};
        if (is_shared_library(build->sources.items[i]) &&
            !objects_defined(build, build->sources.items[i], true, &defined, error)) {
            return false;
        }
        for (size_t j = 0; j < missing->count; j++) {
            if (!list_has(defined, missing->items[j])) {
                list_add(build->arena, &rest, missing->items[j]);
            }
        }
        *missing = rest;
    }
    return true;
}

bool library_link(host_library *library, aiv_error *error) {
    for (;;) {
        word_list missing;
        word_list added = {0};
        aiv_error failure = {.cause_at = 0};
        if (!compile(library, &library->sources, error) || !link_once(library, error) ||
            !list_missing(library, &missing, error)) {
            return false;
        }
        if (missing.count == 0) {
            return true;
        }
        compile_likely(library, missing);
        for (size_t i = 0; i < missing.count; i++) {
            if (!find_symbol(library, missing.items[i], &added, &failure, error)) {
                return false;
            }
        }
        if (added.count == 0) {
            return fail_missing(library->build, missing, &failure, error);
        }
    }
}
