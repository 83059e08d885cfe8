#include "host/toolchain/includes.h"

#include "host/toolchain/compiler.h"
#include "host/toolchain/trees.h"

#include <string.h>

static const char kernel_part[] = "/op_kernel/";

int32_t chip_affinity(const toolchain_build *build, const char *path) {
    const char *own = build->chip->subfolder;
    for (const char *at = path; (at = strstr(at, "/arch")) != NULL;) {
        const size_t length = strcspn(++at, "/");
        if (at[length] == '/' && length == strlen(own) && strspn(at + 4, "0123456789") > 0) {
            return strncmp(at, own, length) == 0 ? 1 : -1;
        }
    }
    return 0;
}

/* The name without its steps up: "../a/./b/../c.h" gives "/a/c.h". */
static const char *trailing_path(aiv_arena *arena, const char *name) {
    const word_list parts = list_of_parts(arena, name, strlen(name), '/');
    word_list kept = {0};
    for (size_t i = 0; i < parts.count; i++) {
        if (strcmp(parts.items[i], "..") == 0) {
            kept.count -= kept.count > 0;
        } else if (parts.items[i][0] != '\0' && strcmp(parts.items[i], ".") != 0) {
            list_add(arena, &kept, parts.items[i]);
        }
    }
    return aiv_arena_printf(arena, "/%s", list_joined(arena, kept, "/"));
}

/* The vendor compiles kernels from a copy in which each op_kernel/ stands for its parent. */
static const char *without_kernel_part(aiv_arena *arena, const char *path) {
    const char *part = NULL;
    for (const char *at = path; (at = strstr(at, kernel_part)) != NULL; at++) {
        part = at;
    }
    return part == NULL ? path
                        : aiv_arena_printf(arena, "%.*s/%s", (int)(part - path), path,
                                           part + strlen(kernel_part));
}

enum { SCORE_PARTS = 5 };

/* Greater is better, and an earlier part decides. */
typedef struct score {
    int64_t parts[SCORE_PARTS];
} score;

static int compare_scores(const score *a, const score *b) {
    for (size_t i = 0; i < SCORE_PARTS; i++) {
        if (a->parts[i] != b->parts[i]) {
            return a->parts[i] < b->parts[i] ? -1 : 1;
        }
    }
    return 0;
}

/* `root` is the include folder under which the name would lead to `path`. */
static score score_of(toolchain_build *build, build_side side, const char *includer,
                      const char *path, const char *root) {
    const bool is_device_code = strstr(path, kernel_part) != NULL;
    const bool is_glue = strstr(path, "/op_api/") != NULL || strstr(path, "/op_graph/") != NULL ||
                         strstr(path, "/op_kernel_aicpu/") != NULL;
    const size_t tree = trees_rank(build, path);
    const bool is_in_own_named_tree =
        tree < build->search.count && tree == trees_rank(build, includer);
    return (score){{is_glue ? -1 : is_device_code == (side == BUILD_DEVICE),
                    path_is_below(includer, root) ? (int64_t)strlen(root) : -1,
                    chip_affinity(build, path), is_in_own_named_tree, -(int64_t)tree}};
}

/* Copies with the same text are no tie. */
static void add_unless_copy(toolchain_build *build, word_list *best, const char *path) {
    for (size_t i = 0; i < best->count; i++) {
        if (strcmp(files_hash(&build->files, best->items[i]), files_hash(&build->files, path)) ==
            0) {
            return;
        }
    }
    list_add(build->arena, best, path);
}

word_list include_candidates(toolchain_build *build, build_side side, const char *includer,
                             const char *name, word_list paths) {
    aiv_arena *arena = build->arena;
    const char *tail = trailing_path(arena, name);
    word_list best = {0};
    score best_score = {{0}};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (strcmp(path_name(path), path_name(tail)) != 0) {
            continue;
        }
        const bool is_staged = side == BUILD_DEVICE && !text_ends_with(path, tail);
        const char *seen = is_staged ? without_kernel_part(arena, path) : path;
        if (!text_ends_with(seen, tail)) {
            continue;
        }
        const score found = score_of(build, side, includer, path,
                                     aiv_arena_copy(arena, seen, strlen(seen) - strlen(tail)));
        const int order = best.count == 0 ? 1 : compare_scores(&found, &best_score);
        if (order > 0) {
            best = (word_list){0};
            best_score = found;
        }
        if (order >= 0) {
            add_unless_copy(build, &best, path);
        }
    }
    return best;
}

/* The files of the operators whose folders the name mentions, which spares listing all others. */
static word_list files_of_named_operators(toolchain_build *build, const char *name) {
    const word_list parts = list_of_parts(build->arena, name, strlen(name), '/');
    word_list files = {0};
    for (size_t i = 0; i + 1 < parts.count; i++) {
        const word_list folders = trees_operators_named(build, parts.items[i]);
        for (size_t j = 0; j < folders.count; j++) {
            const word_list below = trees_files_below(build, folders.items[j]);
            list_add_all(build->arena, &files, below.items, below.count);
        }
    }
    return files;
}

static word_list search(toolchain_build *build, build_side side, const char *includer,
                        const char *name) {
    /* A file's own surroundings come first, so that shared code means the same to every operator.
     */
    const char *home = trees_operator_of(build, includer);
    word_list found = include_candidates(build, side, includer, name,
                                         home != NULL ? trees_files_below(build, home)
                                                      : trees_files(build, TIER_SHARED));
    static const tree_tier for_own[] = {TIER_FOLDER, TIER_DEPENDENCIES, TIER_SHARED,
                                        TIER_OPERATORS};
    static const tree_tier for_other[] = {TIER_DEPENDENCIES, TIER_SHARED, TIER_FOLDER,
                                          TIER_OPERATORS};
    const tree_tier *order = path_is_below(includer, build->folder) ? for_own : for_other;
    for (int i = 0; found.count == 0 && i < TIER_COUNT; i++) {
        const tree_tier tier = order[i];
        if (tier == TIER_OPERATORS) {
            found = include_candidates(build, side, includer, name,
                                       files_of_named_operators(build, name));
        }
        if (found.count == 0) {
            found = include_candidates(build, side, includer, name, trees_files(build, tier));
        }
    }
    return found;
}

static const char *find_in(toolchain_build *build, word_list folders, const char *name) {
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = path_join(build->arena, folders.items[i], name);
        if (files_is_file(&build->files, path)) {
            return files_real_path(&build->files, path);
        }
    }
    return NULL;
}

static const char *problem_of(toolchain_build *build, const char *name, word_list found) {
    if (found.count == 0) {
        return aiv_arena_printf(build->arena,
                                "cannot find the header \"%s\". If it is part of the SDK, aivsim "
                                "does not have it yet.\n%s",
                                name, trees_advice(build));
    }
    return aiv_arena_printf(
        build->arena,
        "\"%s\" could be any of these files:\n  %s\nName the right folder with "
        "`include:` under `kernel:` in a case, or `aivsim build --include DIR`.",
        name, list_joined(build->arena, found, "\n  "));
}

include_target include_resolve(toolchain_build *build, build_side side, const char *includer,
                               const scanned_include *include) {
    aiv_arena *arena = build->arena;
    word_list folders = {0};
    if (include->is_quoted) {
        list_add(arena, &folders, path_parent(arena, includer));
    }
    list_add_all(arena, &folders, build->include.items, build->include.count);
    if (include->is_quoted && path_is_below(includer, build->folder)) {
        list_add(arena, &folders,
                 path_join(arena, build->folder, side == BUILD_HOST ? "op_host" : "op_kernel"));
    }
    const char *path = find_in(build, folders, include->name);
    if (path != NULL) {
        return (include_target){.path = path};
    }
    /* A step up from one of the compiler's folders leads to no header that was meant. */
    if (!text_starts_with(include->name, "../") &&
        (path = find_in(build, build->compiler->folders[side], include->name)) != NULL) {
        return (include_target){.system = path};
    }
    const word_list found = search(build, side, includer, include->name);
    path = found.count == 1 ? files_real_path(&build->files, found.items[0]) : NULL;
    if (path == NULL) {
        return (include_target){.problem =
                                    aiv_arena_printf(arena, "%s:%d: %s", includer, include->line,
                                                     problem_of(build, include->name, found))};
    }
    build_note(build, "%s:%d: \"%s\" is %s", includer, include->line, include->name, path);
    return (include_target){.path = path};
}
