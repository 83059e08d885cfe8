/* Turns the <<<...>>> launches of a preprocessed source into plain C++. No token leaves its line.
 * include/ascendc/acl/aivsim_program has what they become, and the marks that are read here. */
#ifndef AIV_HOST_TOOLCHAIN_LAUNCHES_H
#define AIV_HOST_TOOLCHAIN_LAUNCHES_H

#include "host/toolchain/collections.h"

/* With `is_simt`, every launch has a grid and a block; otherwise those with four arguments do. */
bool launches_rewrite(aiv_arena *arena, aiv_text source, bool is_simt, text_buffer *rewritten,
                      aiv_error *error);

/* The vector cores of one block, for a name such as KERNEL_TYPE_AIV_ONLY. */
int32_t launches_cores_of_type(const char *type);

#endif
