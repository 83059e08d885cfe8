/* Undefined data on its way into and out of GM. */
#ifndef AIV_CHECK_GM_SHADOW_H
#define AIV_CHECK_GM_SHADOW_H

#include "vector_isa/check/state.h"

/* The first byte of the span that is not wholly defined, or its end. */
int64_t aiv_gm_find_undefined(const aiv_gm *gm, aiv_span span);

/* Follows a copy of the GM bytes `from` to the UB address `to`. */
void aiv_gm_shadow_read(aiv_core *core, int64_t to, const aiv_gm *gm, aiv_span from);

/* Follows a write of defined data, or of the UB bytes at `from`. */
void aiv_gm_shadow_define(aiv_core *core, const aiv_operand *dst, bool is_atomic);
void aiv_gm_shadow_write(aiv_core *core, aiv_gm *gm, aiv_span to, int64_t from, bool is_atomic);

/* Tells findings apart by their lines, on any core. It is never 0. */
uint8_t aiv_blame_mark(const aiv_stored_finding *finding);

#endif
