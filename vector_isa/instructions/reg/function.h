/* How a register instruction starts, and reaches UB. */
#ifndef AIV_INSTRUCTIONS_REG_FUNCTION_H
#define AIV_INSTRUCTIONS_REG_FUNCTION_H

#include "aivsim/address.h"
#include "vector_isa/core/access.h"

/* Use it in the function that the kernel calls, whose caller it notes. */
#define AIV_REG_ENTER(name) aiv_reg_enter(name, __builtin_frame_address(0))

AIV_ALWAYS_INLINE aiv_core *aiv_reg_enter(const char *name, const void *const *frame) {
    aiv_core *core = aiv_running_core;
    core->instruction = name;
    core->vector.caller_frame = frame[0];
    core->vector.return_address = frame[1];
    return core;
}

/* Sets core->where, which until then is that of an earlier instruction. Returns `core`. */
aiv_core *aiv_reg_locate(aiv_core *core);

AIV_ALWAYS_INLINE void aiv_reg_charge(aiv_core *core, aiv_cost_class cost) {
    core->vector.cycles += core->costs[cost].per_repeat;
}

/* Starts a vector function at the running instruction. */
void aiv_reg_start(aiv_core *core);
_Noreturn void aiv_reg_fault_misaligned(aiv_core *core, int64_t address, int64_t align);
_Noreturn void aiv_reg_fault_outside(aiv_core *core);

/* Readies the core for an access at `pointer`, and returns its address in UB. */
AIV_ALWAYS_INLINE int64_t aiv_reg_address(aiv_core *core, const void *pointer, int64_t align) {
    if (AIV_UNLIKELY(!core->vector.is_running)) {
        aiv_reg_start(core);
    }
    if (core->vector.observer != NULL) {
        aiv_reg_locate(core);
    }
    /* The device's own addresses are offsets, which a kernel may have kept in 32 bits. */
    const uintptr_t bits = (uintptr_t)pointer;
    const int64_t address = (int64_t)(bits <= UINT32_MAX ? bits : bits - (uintptr_t)core->ub);
    if (AIV_UNLIKELY((address & (align - 1)) != 0)) {
        aiv_reg_fault_misaligned(core, address, align);
    }
    return address;
}

AIV_ALWAYS_INLINE void aiv_reg_need_in_ub(aiv_core *core, int64_t address, int64_t bytes) {
    if (AIV_UNLIKELY(address < 0 || address > core->ub_capacity - bytes)) {
        aiv_reg_fault_outside(core);
    }
}

/* Tells the observer of a load, and returns its bytes, which may run on past the end of UB. */
AIV_ALWAYS_INLINE const uint8_t *aiv_reg_read_ub(aiv_core *core, aiv_reg_access *access) {
    aiv_reg_need_in_ub(core, access->address, 1);
    access->past = (aiv_reg_past){0, 0};
    if (core->vector.observer != NULL) {
        core->vector.observer->load(core, access);
    }
    return core->ub + access->address;
}

void aiv_reg_write_ub(aiv_core *core, const aiv_reg_access *access);

/* Reports undefined data that steers the running instruction. */
void aiv_reg_need_defined(aiv_core *core, uint32_t origin, const char *what);

#endif
