/* The one Cast, for tensors and for registers. */
#ifndef AIV_INSTRUCTIONS_CAST_H
#define AIV_INSTRUCTIONS_CAST_H

#include "aivsim/core.h"
#include "vector_isa/lanes/lanes.h"

/* The loop that converts job->count elements as the control register says, with job->round.
 * `saturates` is the instruction's own wish, which counts only while bit 60 is 0. The job's scalar
 * is left in `scalar`. NULL if the chip has no Cast between these types. */
aiv_lane_fn *aiv_cast_loop(const aiv_core *core, aiv_dtype to, aiv_dtype from, bool saturates,
                           uint64_t *scalar);

#endif
