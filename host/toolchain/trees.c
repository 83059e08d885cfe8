#include "host/toolchain/trees.h"

#include "host/toolchain/settings.h"

#include <string.h>
#include <sys/stat.h>

enum { MOST_FOLDERS = 100000 };

typedef struct tree_index {
    const char *repository; /* NULL if the folder is in none */
    word_list roots;
    bool has_shared, has_dependencies;
    word_list shared, operators, dependencies;
    word_map operators_by_name, files_below;
    size_t folder_count;
    const char *too_large;
} tree_index;

static tree_index *index_of(toolchain_build *build) {
    if (build->trees != NULL) {
        return build->trees;
    }
    tree_index *index = build->trees = AIV_NEW(build->arena, tree_index, 1);
    for (const char *at = build->folder; at[0] != '\0' && index->repository == NULL;
         at = path_parent(build->arena, at)) {
        /* A folder that starts a project may still share headers with those beside it. */
        if (files_exists(&build->files, path_join(build->arena, at, ".git")) ||
            (at != build->folder && settings_start_project(build, at))) {
            index->repository = at;
            build_note(build, "repository: %s", at);
        }
    }
    list_add_all(build->arena, &index->roots, build->search.items, build->search.count);
    if (index->repository != NULL) {
        list_add_new(build->arena, &index->roots, index->repository);
    }
    return index;
}

/* Shared headers are kept under op_host/ and op_kernel/ too, but with no build file or kernel. */
static bool is_operator(toolchain_build *build, const char *folder, word_list names) {
    const bool has_host = list_has(names, "op_host/");
    const bool has_kernel = list_has(names, "op_kernel/");
    if (list_has(names, "CMakeLists.txt")) {
        return has_host || has_kernel || list_has(names, "op_api/") || list_has(names, "op_graph/");
    }
    if (has_host &&
        files_is_file(&build->files, path_join(build->arena, folder, "op_host/CMakeLists.txt"))) {
        return true;
    }
    const word_list kernels =
        has_kernel ? trees_files_below(build, path_join(build->arena, folder, "op_kernel"))
                   : (word_list){0};
    bool has_source = false;
    for (size_t i = 0; i < kernels.count; i++) {
        has_source |= text_ends_with(kernels.items[i], ".cpp");
    }
    return has_source;
}

static bool is_left_out(toolchain_build *build, const char *parent, const char *folder) {
    const char *name = path_name(folder);
    if (strcmp(name, "tests") == 0 || strcmp(name, "test") == 0 || strcmp(name, "build_out") == 0 ||
        strcmp(folder, build->cache.folder) == 0) {
        return true;
    }
    struct stat status;
    if (lstat(folder, &status) != 0 || !S_ISLNK(status.st_mode)) {
        return false;
    }
    /* A link to a folder above would never end. */
    const char *target = files_real_path(&build->files, folder);
    const char *here = files_real_path(&build->files, parent);
    return target == NULL || here == NULL || strcmp(target, "/") == 0 ||
           strcmp(here, target) == 0 || path_is_below(here, target);
}

/* With `operators`, it stops at operator folders, and adds them there. */
static void walk(toolchain_build *build, const char *folder, word_list *files,
                 word_list *operators) {
    tree_index *index = index_of(build);
    if (++index->folder_count > MOST_FOLDERS) {
        index->too_large = index->too_large != NULL ? index->too_large : folder;
        return;
    }
    const word_list names = files_list(&build->files, folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(build->arena, folder, names.items[i]);
        if (!text_ends_with(names.items[i], "/")) {
            list_add(build->arena, files, path);
        } else if (!is_left_out(build, folder, path)) {
            const word_list inside = files_list(&build->files, path);
            if (operators != NULL && is_operator(build, path, inside)) {
                list_add(build->arena, operators, path);
            } else if (!list_has(inside, "CMakeCache.txt")) {
                walk(build, path, files, operators);
            }
        }
    }
}

word_list trees_files_below(toolchain_build *build, const char *folder) {
    tree_index *index = index_of(build);
    word_list *files = map_get(&index->files_below, folder);
    if (files == NULL) {
        files = AIV_NEW(build->arena, word_list, 1);
        walk(build, folder, files, NULL);
        map_put(build->arena, &index->files_below, folder, files);
    }
    return *files;
}

/* The steps up and down from one folder to another. */
static size_t distance(aiv_arena *arena, const char *from, const char *to) {
    size_t steps = 0;
    for (; strcmp(from, to) != 0; steps++) {
        const char **longer = strlen(from) > strlen(to) ? &from : &to;
        *longer = path_parent(arena, *longer);
    }
    return steps;
}

/* A repository may hold two versions of an operator, of which a build sees only the nearer. */
static void add_operator(toolchain_build *build, const char *folder) {
    aiv_arena *arena = build->arena;
    word_list *same = map_get(&build->trees->operators_by_name, path_name(folder));
    if (same == NULL) {
        same = AIV_NEW(arena, word_list, 1);
        map_put(arena, &build->trees->operators_by_name, path_name(folder), same);
    }
    const size_t steps = distance(arena, build->folder, folder);
    const size_t best = same->count > 0 ? distance(arena, build->folder, same->items[0]) : steps;
    if (steps < best) {
        *same = (word_list){0};
    }
    if (steps <= best) {
        list_add_new(arena, same, folder);
    }
}

static tree_index *with_shared(toolchain_build *build) {
    tree_index *index = index_of(build);
    if (index->has_shared) {
        return index;
    }
    index->has_shared = true;
    list_add(build->arena, &index->operators, build->folder);
    for (size_t i = 0; i < index->roots.count; i++) {
        const char *root = index->roots.items[i];
        if (strcmp(root, build->folder) != 0) {
            walk(build, root, &index->shared, &index->operators);
        }
    }
    for (size_t i = 0; i < index->operators.count; i++) {
        add_operator(build, index->operators.items[i]);
    }
    return index;
}

word_list trees_operators_named(toolchain_build *build, const char *name) {
    const word_list *same = map_get(&with_shared(build)->operators_by_name, name);
    return same != NULL ? *same : (word_list){0};
}

static void add_dependencies(toolchain_build *build, const char *folder) {
    const word_list names = settings_of(build, folder)->dependencies;
    for (size_t i = 0; i < names.count; i++) {
        word_list found = trees_operators_named(build, names.items[i]);
        const char *beside =
            path_join(build->arena, path_parent(build->arena, folder), names.items[i]);
        if (found.count == 0 && names.items[i][0] != '\0' &&
            files_is_folder(&build->files, beside)) {
            list_add(build->arena, &found, files_real_path(&build->files, beside));
        }
        if (found.count == 0) {
            build_note(build, "dependency %s: not found", names.items[i]);
        }
        for (size_t j = 0; j < found.count; j++) {
            if (strcmp(found.items[j], build->folder) != 0) {
                build_note(build, "dependency %s: %s", names.items[i], found.items[j]);
                list_add_new(build->arena, &build->trees->dependencies, found.items[j]);
            }
        }
    }
}

word_list trees_dependencies(toolchain_build *build) {
    tree_index *index = index_of(build);
    if (!index->has_dependencies) {
        index->has_dependencies = true;
        add_dependencies(build, build->folder);
        for (size_t i = 0; i < index->dependencies.count; i++) {
            add_dependencies(build, index->dependencies.items[i]);
        }
    }
    return index->dependencies;
}

word_list trees_files(toolchain_build *build, tree_tier tier) {
    if (tier == TIER_FOLDER) {
        return trees_files_below(build, build->folder);
    }
    if (tier == TIER_SHARED) {
        return with_shared(build)->shared;
    }
    const word_list folders =
        tier == TIER_DEPENDENCIES ? trees_dependencies(build) : with_shared(build)->operators;
    word_list files = {0};
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        if (tier == TIER_DEPENDENCIES ||
            list_has(trees_operators_named(build, path_name(folder)), folder)) {
            const word_list below = trees_files_below(build, folder);
            list_add_all(build->arena, &files, below.items, below.count);
        }
    }
    return files;
}

const char *trees_operator_of(toolchain_build *build, const char *path) {
    if (path_is_below(path, build->folder)) {
        return build->folder;
    }
    for (const char *at = path_parent(build->arena, path); at[0] != '\0';
         at = path_parent(build->arena, at)) {
        if (list_has(with_shared(build)->operators, at) ||
            list_has(trees_dependencies(build), at)) {
            return at;
        }
    }
    return NULL;
}

size_t trees_rank(toolchain_build *build, const char *path) {
    const word_list roots = index_of(build)->roots;
    size_t rank = 0;
    while (rank < roots.count && !path_is_below(path, roots.items[rank])) {
        rank++;
    }
    return rank;
}

const char *trees_repository_file(toolchain_build *build, const char *name) {
    const tree_index *index = with_shared(build);
    for (size_t i = 0; index->repository != NULL && i < index->shared.count; i++) {
        const char *path = index->shared.items[i];
        if (strcmp(path_name(path), name) == 0 && path_is_below(path, index->repository)) {
            return path;
        }
    }
    return NULL;
}

const char *trees_advice(toolchain_build *build) {
    word_list places = {0};
    const tree_index *index = index_of(build);
    list_add(build->arena, &places, build->folder);
    for (size_t i = 0; i < index->roots.count; i++) {
        list_add_new(build->arena, &places, index->roots.items[i]);
    }
    return aiv_arena_printf(build->arena,
                            "Searched, leaving out tests: %s.\nTo add a tree, use AIVSIM_SEARCH, "
                            "`search:` under `kernel:` in a case, or `aivsim build --search DIR`.",
                            list_joined(build->arena, places, ", "));
}

bool trees_check_size(const toolchain_build *build, aiv_error *error) {
    return build->trees == NULL || build->trees->too_large == NULL ||
           aiv_fail(error, build->request.at,
                    "the trees to search hold more than %d folders (the limit was reached at %s); "
                    "name smaller ones",
                    MOST_FOLDERS, build->trees->too_large);
}
