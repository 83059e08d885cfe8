#include "host/run/resolve.h"

const aiv_operator *resolve_operator(const aiv_case *c, aiv_error *error) {
    if (c->kernel.sources.count > 0) {
        aiv_error_set(error, c->kernel.at, "this build cannot load a kernel");
        return NULL;
    }
    return aiv_case_builtin(c, error);
}

const char *resolve_kernel_key(const aiv_case *c) {
    const aiv_strings parts[] = {c->kernel.sources, c->kernel.include, c->kernel.defines};
    const char *key = "";
    for (size_t part = 0; part < sizeof parts / sizeof parts[0]; part++) {
        for (size_t i = 0; i < parts[part].count; i++) {
            key = aiv_arena_printf(c->arena, "%s%zu %s\n", key, part, parts[part].items[i]);
        }
    }
    return c->kernel.sources.count > 0 ? key : NULL;
}
