/* Building the kernel of a folder whose host half is built. */
#ifndef AIV_HOST_TOOLCHAIN_KERNEL_H
#define AIV_HOST_TOOLCHAIN_KERNEL_H

#include "host/toolchain/build.h"

/* The result has the library, and "cores_per_block". */
bool kernel_build(toolchain_build *build, const toolchain_variant *variant, cache_record *result,
                  aiv_error *error);
/* With every key, in as few compiles as the source allows. The variant's key is not used. */
bool kernel_build_all(toolchain_build *build, const toolchain_variant *variant,
                      cache_record *result, aiv_error *error);

bool kernel_outline(toolchain_build *build, const toolchain_variant *variant,
                    toolchain_outline *outline, aiv_error *error);

/* The library of a kernel's object and any flags, or NULL and an error. */
const char *kernel_link(toolchain_build *build, compile_mode mode, word_list operands,
                        aiv_error *error);

#endif
