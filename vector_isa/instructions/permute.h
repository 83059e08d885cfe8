/* What the instructions that move elements within UB share. */
#ifndef AIV_INSTRUCTIONS_PERMUTE_H
#define AIV_INSTRUCTIONS_PERMUTE_H

#include "vector_isa/instructions/masks.h"

/* Declares the effect, and then makes the move in UB. */
void aiv_run_permute(aiv_core *core, aiv_effect *effect, aiv_move_fn *move, const void *context);

#endif
