/* The atomic mode of writes from UB to GM. */
#ifndef AIV_INSTRUCTIONS_ATOMICS_H
#define AIV_INSTRUCTIONS_ATOMICS_H

#include "vector_isa/core/access.h"
#include "vector_isa/support/transfer.h"

_Noreturn void aiv_fault_atomic_dtype(aiv_core *core) __attribute__((cold));

/* Whether the mode is on. It must then be for dst's type. */
AIV_ALWAYS_INLINE bool aiv_writes_atomically(aiv_core *core, aiv_view dst) {
    const bool is_atomic = core->atomic.set_at != NULL;
    if (is_atomic && core->atomic.dtype != aiv_view_dtype(dst)) {
        aiv_fault_atomic_dtype(core);
    }
    return is_atomic;
}

/* Within a round, a core's atomics come after those of all the lower cores. Call it before
 * declaring. */
void aiv_await_atomic_turn(aiv_core *core);

void aiv_combine_bursts(aiv_core *core, uint8_t *to, const uint8_t *from, const aiv_bursts *copy);

#endif
