/* Keeps a case's paths true when the case moves to another file. */
#include "host/base/path.h"
#include "host/hunt/tree.h"
#include "host/yaml/fields.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct move {
    aiv_arena *arena;
    const char *folder; /* absolute */
    bool relative;
} move;

/* The last step keeps its name: it may be a link, or "golden.py:NAME". */
static const char *absolute(aiv_arena *arena, const char *path) {
    char real[PATH_MAX];
    const char *name = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const bool is_whole = name[strspn(name, ".")] == '\0';
    if (realpath(is_whole ? path : aiv_path_beside(arena, path, "."), real) == NULL) {
        return path;
    }
    return aiv_arena_printf(arena, "%s%s%s", real, is_whole ? "" : "/", is_whole ? "" : name);
}

/* It stays absolute if the two share only the root. */
static const char *seen_from(aiv_arena *arena, const char *folder, const char *path) {
    const char *from = aiv_arena_printf(arena, "%s/", folder);
    const char *to = aiv_arena_printf(arena, "%s/", path);
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    if (shared <= 1) {
        return path;
    }
    const char *steps = "";
    for (const char *at = from + shared; *at != '\0'; at++) {
        steps = *at == '/' ? aiv_arena_printf(arena, "%s../", steps) : steps;
    }
    return aiv_arena_printf(arena, "%s%s", steps[0] != '\0' ? steps : "./",
                            shared < strlen(path) ? path + shared : "");
}

static const char *as_opened(aiv_arena *arena, const aiv_node *node) {
    return node->at.line > 0 ? aiv_path_beside(arena, node->at.file, node->text) : node->text;
}

/* One path, or a list of them. */
static void move_paths(const move *m, aiv_node *node) {
    for (size_t i = 0; aiv_node_is(node, AIV_NODE_LIST) && i < node->count; i++) {
        move_paths(m, tree_item(node, i));
    }
    if (!aiv_node_is(node, AIV_NODE_SCALAR) || node->text[0] == '/') {
        return;
    }
    const char *start = node->at.line > 0 ? aiv_path_beside(m->arena, node->at.file, ".") : ".";
    if (!aiv_same_file(start, m->folder)) {
        const char *path = absolute(m->arena, as_opened(m->arena, node));
        node->text = m->relative && path[0] == '/' ? seen_from(m->arena, m->folder, path) : path;
    }
}

void tree_move_paths(aiv_arena *arena, aiv_node *tree, const char *file, bool relative) {
    static const char *const of_kernel[] = {"operator", "entry",  "sources",
                                            "include",  "search", NULL};
    const move m = {arena, absolute(arena, aiv_path_beside(arena, file, ".")), relative};
    aiv_node *kernel = tree_get(tree, "kernel");
    aiv_node *device = tree_get(tree, "device");
    const aiv_node *reference = tree_get(tree, "reference");
    const aiv_node *command = tree_get(reference, "command");
    move_paths(&m, kernel);
    for (const char *const *key = of_kernel; *key != NULL; key++) {
        move_paths(&m, tree_get(kernel, *key));
    }
    move_paths(&m, device != NULL && strpbrk(device->text, "./") != NULL ? device : NULL);
    move_paths(&m, tree_get(reference, "python"));
    for (size_t i = 0; command != NULL && i < command->count; i++) {
        if (access(as_opened(arena, command->items[i]), F_OK) == 0) {
            move_paths(&m, tree_item(command, i));
        }
    }
    const tree_tensors inputs = tree_tensors_of(arena, tree, "inputs");
    AIV_EACH(const tree_tensor, input, inputs) {
        move_paths(&m, tree_get(input->node, "file"));
    }
}
