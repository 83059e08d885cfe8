#ifndef AIV_CORE_POINTERS_H
#define AIV_CORE_POINTERS_H

#include "vector_isa/core/core.h"
#include "vector_isa/memory/ub.h"

/* The place of the caller of the function that has this stack frame. */
aiv_where aiv_place_above(aiv_core *core, const void *frame);

static inline bool aiv_is_near_ub(const aiv_core *core, const void *address) {
    return (uintptr_t)address - (uintptr_t)core->ub + AIV_UB_GUARD_BYTES <
           (uint64_t)(core->ub_capacity + 2 * AIV_UB_GUARD_BYTES);
}

#endif
