#ifndef AIV_HOST_TOOLCHAIN_LOAD_H
#define AIV_HOST_TOOLCHAIN_LOAD_H

#include "host/case/case.h"

/* The operator that a user's kernel exports, compiled first unless it is a shared object. It lasts
 * as long as the process. NULL, and an error, if there is none. */
const aiv_operator *load_kernel(aiv_arena *arena, const aiv_kernel_spec *kernel, aiv_error *error);

#endif
