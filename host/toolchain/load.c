#include "host/toolchain/load.h"

#include "host/base/input.h"
#include "host/base/path.h"
#include "host/process/scratch.h"
#include "host/toolchain/cache.h"
#include "host/toolchain/compile.h"

#include <dlfcn.h>
#include <string.h>

typedef const aiv_operator *operator_getter(void);

static const aiv_operator *open_object(aiv_arena *arena, const aiv_kernel_spec *kernel,
                                       const char *path, aiv_error *error) {
    const char *name = kernel->sources.items[0];
    /* Without a slash, dlopen would search the system's libraries. */
    void *library = dlopen(path[0] == '/' ? path : aiv_arena_printf(arena, "./%s", path),
                           RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        aiv_error_set(error, kernel->at, "cannot load %s: %s", name, dlerror());
        return NULL;
    }
    const void *symbol = dlsym(library, "aiv_exported_operator");
    if (symbol == NULL) {
        aiv_error_set(error, kernel->at,
                      "%s exports no operator; end it with AIV_EXPORT_OPERATOR(descriptor)", name);
        return NULL;
    }
    operator_getter *getter;
    memcpy(&getter, &symbol, sizeof getter);
    const aiv_operator *op = getter();
    if (op->abi_version != AIV_ABI_VERSION) {
        aiv_error_set(error, kernel->at,
                      "the operator of %s has ABI version %u, but this aivsim takes %d; start its "
                      "descriptor with AIV_OPERATOR_HEADER, and rebuild it",
                      name, op->abi_version, AIV_ABI_VERSION);
        return NULL;
    }
    return op;
}

const aiv_operator *load_kernel(aiv_arena *arena, const aiv_kernel_spec *kernel, aiv_error *error) {
    for (size_t i = 0; i < kernel->sources.count; i++) {
        if (!aiv_check_regular_file(kernel->sources.items[i], error)) {
            (void)aiv_error_wrap(error, kernel->at);
            return NULL;
        }
    }
    if (kernel->sources.count == 1 && aiv_path_has_extension(kernel->sources.items[0], ".so")) {
        return open_object(arena, kernel, kernel->sources.items[0], error);
    }
    const char *work = scratch_create(error);
    if (work == NULL) {
        return NULL;
    }
    /* Without a home, as in many CI containers, the kernel is compiled each time. */
    const char *cache = cache_folder(arena);
    const char *object = compile_kernel(arena, kernel, cache != NULL ? cache : work, work, error);
    const aiv_operator *op = object != NULL ? open_object(arena, kernel, object, error) : NULL;
    scratch_remove();
    return op;
}
