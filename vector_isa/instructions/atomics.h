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

void aiv_combine_bursts(aiv_core *core, uint8_t *to, const uint8_t *from, const aiv_bursts *copy);

#endif
