/* What the Python module must know to call an operator or a bare kernel, as JSON text. */
#ifndef AIV_HOST_RUN_SIGNATURE_H
#define AIV_HOST_RUN_SIGNATURE_H

#include "host/toolchain/bare.h"

const char *signature_of_operator(aiv_arena *arena, const op_definition *op);
const char *signature_of_bare(aiv_arena *arena, const bare_library *library,
                              const bare_types *types);

#endif
