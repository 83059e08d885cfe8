/* The one Cast, for tensors and for registers. */
#ifndef AIV_INSTRUCTIONS_CAST_H
#define AIV_INSTRUCTIONS_CAST_H

#include "aivsim/core.h"
#include "vector_isa/core/core.h"
#include "vector_isa/lanes/lanes.h"

/* Whether a Cast to a narrower float gives its greatest value in place of infinity. */
static inline bool aiv_floats_saturate(const aiv_registers *registers, bool wish) {
    return aiv_ctrl_bit(registers, AIV_CTRL_IS_GLOBAL)
               ? !aiv_ctrl_bit(registers, AIV_CTRL_KEEPS_INFINITY)
               : wish;
}

/* The loop that converts job->count elements as the control register says, with job->round.
 * `saturates` is the instruction's own wish, which counts only while bit 60 is 0. The job's scalar
 * is left in `scalar`. NULL if the chip has no Cast between these types. */
aiv_lane_fn *aiv_cast_loop(const aiv_core *core, aiv_dtype to, aiv_dtype from, bool saturates,
                           uint64_t *scalar);

#endif
