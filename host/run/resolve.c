#include "host/run/resolve.h"

#include "host/toolchain/load.h"

#include <stdlib.h>
#include <string.h>

/* The cases of a file usually share a kernel, which is then compiled, or refused, once. */
static struct {
    char *key;
    loaded_kernel loaded;
} last_kernel;

static const aiv_operator *operator_of(const aiv_case *c, aiv_error *error) {
    const char *key = resolve_kernel_key(c);
    if (key == NULL) {
        return aiv_case_builtin(c, error);
    }
    loaded_kernel *loaded = &last_kernel.loaded;
    if (last_kernel.key == NULL || strcmp(last_kernel.key, key) != 0) {
        free(last_kernel.key);
        last_kernel.key = aiv_allocated(strdup(key));
        load_kernel(c->arena, &c->kernel, loaded);
    } else {
        reload_kernel(&c->kernel, loaded);
    }
    if (loaded->op == NULL) {
        aiv_error_set(error, c->kernel.at, "%s", aiv_error_cause(&loaded->error));
    }
    return loaded->op;
}

void resolve_skip_other_op(aiv_case *c, const char *kernel_op) {
    c->skip = aiv_arena_printf(c->arena, "the kernel's operator is %s, not %s", kernel_op, c->op);
    c->is_for_other_op = true;
}

const aiv_operator *resolve_operator(aiv_case_file *file, aiv_case *c, aiv_error *error) {
    const aiv_operator *op = operator_of(c, error);
    if (op == NULL || c->op == NULL || op->name == NULL || strcasecmp(c->op, op->name) == 0) {
        return op;
    }
    resolve_skip_other_op(c, op->name);
    if (!c->ttk_row) {
        aiv_error_set(error, aiv_case_position(c, "op"), "%s", c->skip);
        c->skip = NULL;
        return NULL;
    }
    if (!aiv_case_file_load_builtin(file, c, error)) {
        return NULL;
    }
    return c->skip != NULL ? op : operator_of(c, error);
}

const char *resolve_kernel_key(const aiv_case *c) {
    const aiv_kernel_spec *kernel = &c->kernel;
    const aiv_strings parts[] = {kernel->sources, kernel->include, kernel->defines, kernel->search};
    const char *const texts[] = {kernel->folder, kernel->entry, kernel->function};
    const char *key = "";
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++) {
        key = aiv_arena_printf(c->arena, "%s%s\n", key, texts[i] != NULL ? texts[i] : "");
    }
    for (size_t part = 0; part < sizeof parts / sizeof parts[0]; part++) {
        for (size_t i = 0; i < parts[part].count; i++) {
            key = aiv_arena_printf(c->arena, "%s%zu %s\n", key, part, parts[part].items[i]);
        }
    }
    return aiv_case_has_kernel(c) ? key : NULL;
}
