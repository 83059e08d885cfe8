#ifndef AIV_HOST_TOOLCHAIN_LOAD_H
#define AIV_HOST_TOOLCHAIN_LOAD_H

#include "host/case/case.h"

#include <limits.h>

/* A user's C kernel in this process. Start from zeros. */
typedef struct loaded_kernel {
    const aiv_operator *op; /* NULL, with `error`, if there is none */
    aiv_error error;
    void *library;
    char path[PATH_MAX];
} loaded_kernel;

/* Loads the operator that a kernel exports, compiled first unless it is a shared object. It lasts
 * until the next of these two calls. */
void load_kernel(aiv_arena *arena, const aiv_kernel_spec *kernel, loaded_kernel *loaded);
/* Loads the same object again, so that its static variables have their first values. */
void reload_kernel(const aiv_kernel_spec *kernel, loaded_kernel *loaded);

#endif
