/* `kernel` and `reference`: the keys that name code to run. */
#include "host/case/read.h"
#include "host/yaml/fields.h"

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

static bool read_kernel(aiv_case *c, const aiv_node *node, aiv_error *error) {
    static const char *const keys[] = {"sources", "include", "defines", NULL};
    aiv_kernel_spec *kernel = &c->kernel;
    const bool is_map = node->kind == AIV_NODE_MAP;
    const aiv_node *sources = is_map ? aiv_node_get(node, "sources") : node;
    kernel->at = node->at;
    if ((is_map && !aiv_check_keys(node, "kernel", AIV_NAMES(keys), error)) ||
        !read_strings(c, sources, "a kernel's source", true, &kernel->sources, error) ||
        !read_strings(c, aiv_node_get(node, "include"), "an include folder", true, &kernel->include,
                      error) ||
        !read_defines(c, aiv_node_get(node, "defines"), error)) {
        return false;
    }
    for (size_t i = 0; i < kernel->sources.count; ++i) {
        aiv_case_add_file(c, kernel->sources.items[i]);
    }
    return kernel->sources.count > 0 || aiv_fail(error, node->at, "the kernel has no `sources`");
}

static bool read_reference(aiv_case *c, const aiv_node *node, aiv_error *error) {
    static const char *const keys[] = {"command", NULL};
    aiv_reference_spec *reference = &c->reference;
    const aiv_node *command = aiv_node_get(node, "command");
    if (!aiv_check_keys(node, "reference", AIV_NAMES(keys), error)) {
        return false;
    }
    if (!aiv_node_is(command, AIV_NODE_LIST) || command->count == 0) {
        return aiv_fail(error, node->at,
                        "reference needs `command`, a list such as [python3, golden.py]; no shell "
                        "is used");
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
