/* `kernel` and `reference`: the keys that name code to run. */
#include "host/base/path.h"
#include "host/case/read.h"
#include "host/yaml/fields.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_strings(const aiv_case *c, const aiv_node *node, const char *what, bool are_paths,
                         aiv_strings *strings, aiv_error *error) {
    strings->count = aiv_item_count(node);
    strings->items = AIV_NEW(c->arena, const char *, strings->count + 1);
    for (size_t i = 0; i < strings->count; ++i) {
        const aiv_node *item = aiv_item_at(node, i);
        if (item->kind != AIV_NODE_SCALAR || (are_paths && item->text[0] == '\0')) {
            return aiv_fail_wanted(error, item, what, "text");
        }
        strings->items[i] = are_paths ? aiv_case_path(c, item) : item->text;
    }
    return true;
}

/* A list of NAME or NAME=VALUE, or a map from names to values. */
static bool read_defines(aiv_case *c, const aiv_node *node, aiv_error *error) {
    aiv_strings *defines = &c->kernel.defines;
    if (!aiv_node_is(node, AIV_NODE_MAP)) {
        return read_strings(c, node, "a define", false, defines, error);
    }
    defines->items = AIV_NEW(c->arena, const char *, node->count + 1);
    for (size_t i = 0; i < node->count; ++i) {
        const aiv_node *value = node->items[i];
        if (value->kind != AIV_NODE_SCALAR) {
            return aiv_fail_wanted(error, value, "a define", "text");
        }
        if (!aiv_node_is_null(value)) {
            defines->items[defines->count++] =
                aiv_arena_printf(c->arena, "%s=%s", node->keys[i]->text, value->text);
        }
    }
    return true;
}

static bool read_path(const aiv_case *c, const aiv_node *node, const char *what, const char **path,
                      aiv_error *error) {
    const bool read = aiv_read_text(node, what, path, error);
    *path = read && node != NULL ? aiv_case_path(c, node) : NULL;
    return read;
}

static bool is_folder(const aiv_case *c, const aiv_node *node) {
    struct stat status;
    return node->text[0] != '\0' && stat(aiv_case_path(c, node), &status) == 0 &&
           S_ISDIR(status.st_mode);
}

bool aiv_case_names_folder(const aiv_case *c) {
    const aiv_node *node = aiv_node_get(c->tree, "kernel");
    return node != NULL && (is_folder(c, node) || aiv_node_get(node, "operator") != NULL);
}

/* The keys that only an Ascend C folder takes. */
static bool read_folder(aiv_case *c, const aiv_node *map, const aiv_node *folder,
                        aiv_error *error) {
    static const char *const keys[] = {"search", "entry", "function", "auto_sync", NULL};
    aiv_kernel_spec *kernel = &c->kernel;
    for (const char *const *key = keys; folder == NULL && *key != NULL; ++key) {
        if (aiv_node_get(map, *key) != NULL) {
            return aiv_fail(error, aiv_node_get(map, *key)->at,
                            "`%s` goes with `operator`, the folder of an Ascend C operator", *key);
        }
    }
    const aiv_node *auto_sync = aiv_node_get(map, "auto_sync");
    kernel->has_auto_sync = auto_sync != NULL;
    return read_path(c, folder, "operator", &kernel->folder, error) &&
           read_strings(c, aiv_node_get(map, "search"), "a tree to search", true, &kernel->search,
                        error) &&
           read_path(c, aiv_node_get(map, "entry"), "entry", &kernel->entry, error) &&
           aiv_read_text(aiv_node_get(map, "function"), "function", &kernel->function, error) &&
           aiv_read_bool(auto_sync, "auto_sync", &kernel->auto_sync, error);
}

static bool read_kernel(aiv_case *c, const aiv_node *node, aiv_error *error) {
    static const char *const keys[] = {"sources", "include",  "defines",   "operator", "search",
                                       "entry",   "function", "auto_sync", NULL};
    aiv_kernel_spec *kernel = &c->kernel;
    const bool is_map = node->kind == AIV_NODE_MAP;
    const aiv_node *folder = is_folder(c, node) ? node : aiv_node_get(node, "operator");
    const aiv_node *sources = is_map || folder != NULL ? aiv_node_get(node, "sources") : node;
    kernel->at = node->at;
    if ((is_map && !aiv_check_keys(node, "kernel", AIV_NAMES(keys), error)) ||
        !read_folder(c, node, folder, error) ||
        !read_strings(c, sources, "a kernel's source", true, &kernel->sources, error) ||
        !read_strings(c, aiv_node_get(node, "include"), "an include folder", true, &kernel->include,
                      error) ||
        !read_defines(c, aiv_node_get(node, "defines"), error)) {
        return false;
    }
    for (size_t i = 0; i < kernel->sources.count; ++i) {
        aiv_case_add_file(c, kernel->sources.items[i]);
    }
    return aiv_case_has_kernel(c) ||
           aiv_fail(error, node->at, "the kernel has no `sources`, and no `operator` folder");
}

static const aiv_operator *builtin_named(const aiv_case *c, const char *name, aiv_location at,
                                         aiv_error *error) {
    size_t count = 0;
    while (aiv_operator_at(count) != NULL) {
        ++count;
    }
    const char **names = AIV_NEW(c->arena, const char *, count + 1);
    for (size_t i = 0; i < count; ++i) {
        names[i] = aiv_operator_at(i)->name;
    }
    const int32_t index = AIV_FIND(names, name);
    const aiv_operator *op = aiv_operator_find(index >= 0 ? names[index] : name);
    if (op == NULL) {
        aiv_error_unknown(error, at, "operator", name, AIV_NAMES(names));
    }
    return op;
}

const aiv_operator *aiv_case_builtin(const aiv_case *c, aiv_error *error) {
    return builtin_named(c, c->op != NULL ? c->op : "", aiv_case_position(c, "op"), error);
}

static bool read_builtin_reference(aiv_case *c, const aiv_node *map, aiv_error *error) {
    aiv_reference_spec *reference = &c->reference;
    const aiv_node *op = aiv_node_get(map, "op");
    const char *name = NULL;
    reference->at = op->at;
    reference->attrs = aiv_node_get(map, "attrs");
    if (!aiv_read_text(op, "op", &name, error) ||
        !aiv_check_map(reference->attrs, "attrs", error)) {
        return false;
    }
    reference->op = builtin_named(c, name, op->at, error);
    return reference->op != NULL;
}

/* "FILE" or "FILE:NAME". A colon may also be part of the path. */
static bool read_python_reference(aiv_case *c, const aiv_node *node, aiv_error *error) {
    aiv_reference_spec *reference = &c->reference;
    const char *text = NULL;
    if (!aiv_read_text(node, "python", &text, error)) {
        return false;
    }
    const char *colon = strrchr(text, ':');
    if (colon != NULL && colon[1] != '\0' && strpbrk(colon, "./") == NULL) {
        reference->function = colon + 1;
        text = aiv_arena_copy(c->arena, text, (size_t)(colon - text));
    }
    reference->at = node->at;
    reference->python = aiv_case_path(c, aiv_node_scalar(c->arena, node->at, text));
    reference->folder = aiv_case_path(c, aiv_node_scalar(c->arena, node->at, "."));
    aiv_case_add_file(c, reference->python);
    return true;
}

static bool read_reference(aiv_case *c, const aiv_node *node, aiv_error *error) {
    static const char *const keys[] = {"command", "op", "python", "attrs", NULL};
    aiv_reference_spec *reference = &c->reference;
    const aiv_node *command = aiv_node_get(node, "command");
    if (!aiv_check_keys(node, "reference", AIV_NAMES(keys), error)) {
        return false;
    }
    const aiv_node *python = aiv_node_get(node, "python");
    const bool has_op = aiv_node_get(node, "op") != NULL;
    if (has_op + (command != NULL) + (python != NULL) > 1) {
        return aiv_fail(error, node->at, "a reference has `%s` or `%s`, not both",
                        has_op ? "op" : "python", command != NULL ? "command" : "python");
    }
    if (has_op) {
        return read_builtin_reference(c, node, error);
    }
    if (aiv_node_get(node, "attrs") != NULL) {
        return aiv_fail(error, node->at, "a reference takes `attrs` only with `op`");
    }
    if (python != NULL) {
        return read_python_reference(c, python, error);
    }
    if (!aiv_node_is(command, AIV_NODE_LIST) || command->count == 0) {
        return aiv_fail(error, node->at,
                        "reference needs `command`, a list such as [python3, golden.py] (no shell "
                        "is used), `python`, such as golden.py:NAME, or `op`, a built-in operator");
    }
    reference->at = command->at;
    reference->folder = aiv_case_path(c, aiv_node_scalar(c->arena, command->at, "."));
    if (!read_strings(c, command, "an argument", false, &reference->command, error)) {
        return false;
    }
    for (size_t i = 0; i < command->count; ++i) {
        const char *path = aiv_case_path(c, command->items[i]);
        if (access(path, F_OK) == 0) {
            aiv_case_add_file(c, path);
        }
    }
    return true;
}

bool aiv_case_read_code(aiv_case *c, aiv_error *error) {
    const aiv_node *kernel = aiv_node_get(c->tree, "kernel");
    const aiv_node *reference = aiv_node_get(c->tree, "reference");
    return (kernel == NULL || read_kernel(c, kernel, error)) &&
           (reference == NULL || read_reference(c, reference, error));
}
