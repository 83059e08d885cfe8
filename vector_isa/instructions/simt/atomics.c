/* The atomics of SIMT threads. They take effect in the order of cores, then as the threads run. */
#include "vector_isa/instructions/atomics.h"
#include "vector_isa/instructions/simt/threads.h"
#include "vector_isa/numerics/formats.h"

typedef struct update_call {
    aiv_simt_update update;
    aiv_dtype dtype;
    uint64_t bits, expected;
} update_call;

static uint64_t updated_integer(update_call call, uint64_t held) {
    const uint64_t a = aiv_extend(call.dtype, held);
    const uint64_t b = aiv_extend(call.dtype, call.bits);
    const bool is_less = aiv_dtype_is_signed_integer(call.dtype) ? (int64_t)a < (int64_t)b : a < b;
    switch (call.update) {
    case AIV_SIMT_ADD:
        return a + b;
    case AIV_SIMT_SUB:
        return a - b;
    case AIV_SIMT_MAX:
        return is_less ? b : a;
    case AIV_SIMT_MIN:
        return is_less ? a : b;
    case AIV_SIMT_INC:
        return is_less ? a + 1 : 0;
    case AIV_SIMT_DEC:
        return a == 0 || a > b ? b : a - 1;
    case AIV_SIMT_AND:
        return a & b;
    case AIV_SIMT_OR:
        return a | b;
    default:
        return a ^ b;
    }
}

static uint64_t updated(const aiv_core *core, update_call call, uint64_t held) {
    static const aiv_lane_op ops[] = {AIV_LANE_ADD, AIV_LANE_SUB, AIV_LANE_MAX, AIV_LANE_MIN};
    if (call.update >= AIV_SIMT_EXCH) {
        return call.update == AIV_SIMT_EXCH || held == call.expected ? call.bits : held;
    }
    if (!aiv_dtype_is_float(call.dtype)) {
        return updated_integer(call, held);
    }
    core->lanes->map[ops[call.update]][call.dtype](&(aiv_lane_job){.dst = (uint8_t *)&held,
                                                                   .a = (uint8_t *)&held,
                                                                   .b = (uint8_t *)&call.bits,
                                                                   .count = 1,
                                                                   .rows = 1});
    return held;
}

static bool has_update(aiv_simt_update update, aiv_dtype dtype, bool is_in_ub) {
    const aiv_dtype_set wide = 1U << AIV_INT64 | 1U << AIV_UINT64;
    aiv_dtype_set dtypes = 1U << AIV_INT32 | 1U << AIV_UINT32 | (is_in_ub ? 0 : wide);
    if (update <= AIV_SIMT_MIN || update >= AIV_SIMT_EXCH) {
        dtypes |= AIV_REALS | AIV_BF16;
    }
    return (uint32_t)update <= AIV_SIMT_CAS && (dtypes >> dtype & 1) != 0;
}

static _Noreturn void fault(aiv_core *core, update_call call, const void *address) {
    const bool is_in_ub = aiv_is_near_ub(core, address);
    if (!core->simt.is_running) {
        aiv_fault_outside_threads(core);
    }
    if (!has_update(call.update, call.dtype, is_in_ub)) {
        aiv_fault(core, (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "use a 32-bit type"},
                  "the device has no such atomic for %s in %s", aiv_dtype_name(call.dtype),
                  is_in_ub ? "UB" : "GM");
    }
    aiv_fault(core, (aiv_note){.kind = AIV_MISALIGNED},
              "the address of an atomic on %s is not a multiple of its size",
              aiv_dtype_name(call.dtype));
}

uint64_t aiv_simt_atomic(aiv_simt_update update, aiv_dtype dtype, void *address, uint64_t bits,
                         uint64_t expected) {
    aiv_core *core = aiv_running_core;
    const update_call call = {update, dtype, bits, expected};
    const int64_t width = aiv_dtype_bytes(dtype);
    const bool is_in_ub = aiv_is_near_ub(core, address);
    if (!core->simt.is_running || !has_update(update, dtype, is_in_ub) ||
        ((uintptr_t)address & (uintptr_t)(width - 1)) != 0) {
        fault(AIV_SIMT_ENTER("An atomic"), call, address);
    }
    if (!is_in_ub && !core->has_atomic_turn) {
        aiv_await_atomic_turn(core);
    }
    if (core->simt.observer != NULL) {
        const aiv_stack_frame *own = __builtin_frame_address(0);
        const aiv_touch touch = update == AIV_SIMT_CAS    ? AIV_COMPARES
                                : update == AIV_SIMT_EXCH ? AIV_EXCHANGES
                                                          : AIV_UPDATES;
        core->simt.observer->access(core, address, width, touch, own->return_address, own->caller);
    }
    const uint64_t held = aiv_read_bits(address, 0, width);
    aiv_write_bits(address, 0, width, updated(core, call, held));
    return held;
}
