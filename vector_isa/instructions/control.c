/* The control register. */
#include "aivsim/convert.h"
#include "vector_isa/instructions/masks.h"

static uint64_t ctrl_field(aiv_core *core, int64_t first, int64_t last) {
    aiv_need_range(core, "the first bit", first, 0, 63);
    aiv_need_range(core, "the last bit", last, first, 63);
    return UINT64_MAX >> (63 - last + first) << first;
}

void aiv_set_ctrl_fn(aiv_core *core, aiv_where where, int64_t first, int64_t last, int64_t value) {
    enum { ATOMIC_BITS = 0x1F << 6 };
    aiv_begin(core, "SetCtrlSpr", where);
    const uint64_t field = ctrl_field(core, first, last);
    aiv_need_form(core, (field & ~core->chip->writable_ctrl_bits) == 0);
    aiv_need_range(core, "the value", value, 0, (int64_t)(field >> first));
    core->registers.ctrl = (core->registers.ctrl & ~field) | (uint64_t)value << first;
    if ((field & ATOMIC_BITS) != 0) {
        aiv_refuse_call_fn(core, where, "SetCtrlSpr of the atomic mode (bits 6 to 10)");
    }
    const aiv_registers *registers = &core->registers;
    const bool halves = aiv_ctrl_bit(registers, AIV_CTRL_IS_GLOBAL) &&
                        !aiv_ctrl_bit(registers, AIV_CTRL_KEEPS_INFINITY);
    const bool integers = aiv_ctrl_bit(registers, AIV_CTRL_INTEGERS_SATURATE);
    core->lanes = halves || integers ? aiv_lanes_saturating(halves, integers) : core->sim->lanes;
}

int64_t aiv_get_ctrl_fn(aiv_core *core, aiv_where where, int64_t first, int64_t last) {
    aiv_begin(core, "GetCtrlSpr", where);
    const uint64_t field = ctrl_field(core, first, last);
    return (int64_t)((core->registers.ctrl & field) >> first);
}
