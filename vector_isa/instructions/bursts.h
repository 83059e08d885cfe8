/* Moving bursts between GM and UB, and within UB. */
#ifndef AIV_INSTRUCTIONS_BURSTS_H
#define AIV_INSTRUCTIONS_BURSTS_H

#include "vector_isa/instructions/masks.h"

typedef struct aiv_pad {
    aiv_padding bytes;
    uint64_t value;
} aiv_pad;

/* These two follow the loop mode of their direction. */
void aiv_copy_in(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy,
                 const aiv_pad *pad);
void aiv_copy_out(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy);
void aiv_copy_within_ub(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy);

#endif
