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

/* Readies the core for an access at `pointer`, and returns its address in UB. */
int64_t aiv_reg_address(aiv_core *core, const void *pointer, int64_t align);

/* Faults unless the bytes lie within UB. */
void aiv_reg_need_in_ub(aiv_core *core, int64_t address, int64_t bytes);

/* Tells the observer of a load, and returns its bytes, which may run on past the end of UB. */
const uint8_t *aiv_reg_read_ub(aiv_core *core, aiv_reg_access *access);
void aiv_reg_write_ub(aiv_core *core, const aiv_reg_access *access);

/* Reports undefined data that steers the running instruction. */
void aiv_reg_need_defined(aiv_core *core, uint32_t origin, const char *what);

#endif
