/* Compiling a user's kernel into a shared object, through a cache that parallel runs can share. */
#ifndef AIV_HOST_TOOLCHAIN_COMPILE_H
#define AIV_HOST_TOOLCHAIN_COMPILE_H

#include "host/case/case.h"

/* $AIVSIM_CACHE, or aivsim in the user's cache folder; NULL if it cannot be written. */
const char *compile_cache_folder(aiv_arena *arena);

/* The path of an up-to-date shared object in `cache`. NULL, and an error that holds the compiler's
 * own words, if there is none. */
const char *compile_kernel(aiv_arena *arena, const aiv_kernel_spec *kernel, const char *cache,
                           aiv_error *error);

#endif
