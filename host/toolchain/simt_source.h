/* Things in SIMT code that no macro can give their meaning: `__ubuf__` variables, which a block of
 * threads shares, launch bounds, and typedefs of short vectors. */
#ifndef AIV_HOST_TOOLCHAIN_SIMT_SOURCE_H
#define AIV_HOST_TOOLCHAIN_SIMT_SOURCE_H

#include "host/base/input.h"
#include "host/toolchain/collections.h"

/* The text with the macros of ascendc/simt/marks.h put in. Every line keeps its number. */
const aiv_text *simt_rewrite(aiv_arena *arena, const aiv_text *text);

#endif
