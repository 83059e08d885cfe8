#include "host/toolchain/load.h"

#include "host/base/input.h"
#include "host/base/path.h"
#include "host/process/scratch.h"
#include "host/toolchain/cache.h"
#include "host/toolchain/compile.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef const aiv_operator *operator_getter(void);

static const aiv_operator *operator_in(void *library, const aiv_kernel_spec *kernel,
                                       aiv_error *error) {
    const char *name = kernel->sources.items[0];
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

static void unload(loaded_kernel *loaded) {
    if (loaded->library != NULL) {
        (void)dlclose(loaded->library);
    }
    loaded->library = NULL;
    loaded->op = NULL;
}

static void open_object(const aiv_kernel_spec *kernel, loaded_kernel *loaded) {
    loaded->library = dlopen(loaded->path, RTLD_NOW | RTLD_LOCAL);
    loaded->op = operator_in(loaded->library, kernel, &loaded->error);
}

/* A path that outlasts the file's name. The descriptor is never closed, since dlopen would take a
 * later object with the same path for this one, if it could not be unloaded. */
static const char *lasting_path(aiv_arena *arena, const char *path) {
    return aiv_arena_printf(arena, "/proc/%d/fd/%d", (int)getpid(),
                            open(path, O_RDONLY | O_CLOEXEC));
}

static const char *object_of(aiv_arena *arena, const aiv_kernel_spec *kernel, aiv_error *error) {
    for (size_t i = 0; i < kernel->sources.count; i++) {
        if (!aiv_check_regular_file(kernel->sources.items[i], error)) {
            (void)aiv_error_wrap(error, kernel->at);
            return NULL;
        }
    }
    if (kernel->sources.count == 1 && aiv_path_has_extension(kernel->sources.items[0], ".so")) {
        return kernel->sources.items[0];
    }
    const char *work = scratch_create(error);
    if (work == NULL) {
        return NULL;
    }
    /* Without a home, as in many CI containers, the kernel is compiled each time. */
    const char *cache = cache_folder(arena);
    const char *object = compile_kernel(arena, kernel, cache != NULL ? cache : work, work, error);
    if (object != NULL && cache == NULL) {
        object = lasting_path(arena, object);
    }
    scratch_remove();
    return object;
}

void load_kernel(aiv_arena *arena, const aiv_kernel_spec *kernel, loaded_kernel *loaded) {
    unload(loaded);
    const char *object = object_of(arena, kernel, &loaded->error);
    if (object != NULL) {
        /* Without a slash, dlopen would search the system's libraries. */
        (void)snprintf(loaded->path, sizeof loaded->path, "%s%s", object[0] == '/' ? "" : "./",
                       object);
        open_object(kernel, loaded);
    }
}

void reload_kernel(const aiv_kernel_spec *kernel, loaded_kernel *loaded) {
    if (loaded->op != NULL) {
        unload(loaded);
        open_object(kernel, loaded);
    }
}
