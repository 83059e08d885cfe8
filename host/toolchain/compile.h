/* Compiling a kernel that is written in C into a shared object. */
#ifndef AIV_HOST_TOOLCHAIN_COMPILE_H
#define AIV_HOST_TOOLCHAIN_COMPILE_H

#include "host/case/case.h"

/* The path of an up-to-date shared object in `cache`, which may be the folder `work` for temporary
 * files. NULL, and an error that holds the compiler's own words, if there is none. */
const char *compile_kernel(aiv_arena *arena, const aiv_kernel_spec *kernel, const char *cache,
                           const char *work, aiv_error *error);

#endif
