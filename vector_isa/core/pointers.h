#ifndef AIV_CORE_POINTERS_H
#define AIV_CORE_POINTERS_H

#include "vector_isa/core/core.h"
#include "vector_isa/memory/ub.h"

typedef struct aiv_stack_frame {
    const struct aiv_stack_frame *caller;
    const void *return_address;
} aiv_stack_frame;

/* A function without a frame pointer leaves anything in its place, which must end a walk. */
static inline bool aiv_is_frame_between(const aiv_stack_frame *frame, const void *below,
                                        const void *above) {
    const uintptr_t at = (uintptr_t)frame;
    return at > (uintptr_t)below && at < (uintptr_t)above && at % 16 == 0;
}

/* Adds one more address to the hash of a stack, which starts as 0. */
static inline uint64_t aiv_hash_frame(uint64_t key, const void *address) {
    return ((key ^ key >> 32) + (uintptr_t)address) * 0x9E3779B97F4A7C15U;
}

/* The place of a call, from its return address and the stack frame of the function that made it. */
aiv_where aiv_place_from(aiv_core *core, const void *return_address, const void *frame);

/* The place of the caller of the function that has this stack frame. */
static inline aiv_where aiv_place_above(aiv_core *core, const void *frame) {
    const aiv_stack_frame *own = frame;
    return aiv_place_from(core, own->return_address, own->caller);
}

/* The view of the bytes at a pointer into GM or UB. It faults if they belong to nothing. */
aiv_view aiv_view_of_pointer(aiv_core *core, const void *address);

static inline bool aiv_is_near_ub(const aiv_core *core, const void *address) {
    return (uintptr_t)address - (uintptr_t)core->ub + AIV_UB_GUARD_BYTES <
           (uint64_t)(core->ub_capacity + 2 * AIV_UB_GUARD_BYTES);
}

#endif
