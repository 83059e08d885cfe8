/* Undefined data on its way into and out of GM. These are for the checker only. */
#ifndef AIV_CHECK_GM_SHADOW_H
#define AIV_CHECK_GM_SHADOW_H

#include "vector_isa/core/core.h"

/* The first byte of the span that is not wholly defined, or its end. */
int64_t aiv_gm_find_undefined(const aiv_gm *gm, aiv_span span);

/* Follows a copy of the GM bytes `from` to the UB address `to`. */
void aiv_gm_shadow_read(aiv_core *core, int64_t to, const aiv_gm *gm, aiv_span from);

/* Follows a write of defined data, or of the UB bytes at `from`; each is atomic if the core is. */
void aiv_gm_shadow_define(aiv_core *core, aiv_gm *gm, aiv_span to, bool is_atomic);
void aiv_gm_shadow_write(aiv_core *core, aiv_gm *gm, aiv_span to, int64_t from, bool is_atomic);

/* At the end of a run: reports output bytes that are still undefined, or were never written. */
void aiv_check_outputs(aiv_sim *sim);

#endif
