/* What the instructions that move elements between lanes share. */
#ifndef AIV_INSTRUCTIONS_PERMUTE_H
#define AIV_INSTRUCTIONS_PERMUTE_H

#include "aivsim/permute.h"
#include "vector_isa/instructions/repeats.h"

#define AIV_MOVABLE ((aiv_dtypes){AIV_B16 | AIV_B32, AIV_ANY})

/* Reports a dst that shares bytes with a source. */
void aiv_check_apart(aiv_core *core, aiv_view dst, const aiv_footprint *written,
                     const aiv_footprint *read);
/* The same, where no result can be given for it. */
void aiv_need_apart(aiv_core *core, aiv_view dst, const aiv_footprint *written,
                    const aiv_footprint *read);

/* Touches the first `bytes` of a scratch tensor, and leaves them undefined. */
void aiv_clobber(aiv_core *core, aiv_view tmp, int64_t bytes);

#endif
