#include "vector_isa/instructions/atomics.h"

#include "aivsim/atomic.h"
#include "aivsim/dma.h"
#include "vector_isa/numerics/formats.h"

void aiv_fault_atomic_dtype(aiv_core *core) {
    aiv_fault(core,
              (aiv_note){.kind = AIV_BAD_ARGUMENT,
                         .other = core->atomic.set_at,
                         .fix = "call aiv_set_atomic_none first, or set the mode for this type"},
              "%s: atomic copies are on for %s, but this one is of another type", core->instruction,
              aiv_dtype_name(core->atomic.dtype));
}

void aiv_combine_bursts(aiv_core *core, uint8_t *to, const uint8_t *from, const aiv_bursts *copy) {
    const aiv_atomic_mode *atomic = &core->atomic;
    core->lanes->map[atomic->op][atomic->dtype](
        &(aiv_lane_job){.dst = to,
                        .a = to,
                        .b = from,
                        .count = copy->bytes / aiv_dtype_bytes(atomic->dtype),
                        .rows = copy->count,
                        .dst_step = copy->dst_step,
                        .a_step = copy->dst_step,
                        .b_step = copy->src_step});
}

static void set_atomic(aiv_core *core, const char *instruction, aiv_where where, aiv_lane_op op,
                       aiv_dtype dtype) {
    aiv_begin(core, instruction, where);
    core->atomic = (aiv_atomic_mode){
        where, op, aiv_need_dtype(core, aiv_view_of(0, dtype), core->chip->dtypes.atomic)};
}

void aiv_set_atomic_add_fn(aiv_core *core, aiv_where where, aiv_dtype dtype) {
    set_atomic(core, "SetAtomicAdd", where, AIV_LANE_ADD, dtype);
}

void aiv_set_atomic_max_fn(aiv_core *core, aiv_where where, aiv_dtype dtype) {
    set_atomic(core, "SetAtomicMax", where, AIV_LANE_MAX, dtype);
}

void aiv_set_atomic_min_fn(aiv_core *core, aiv_where where, aiv_dtype dtype) {
    set_atomic(core, "SetAtomicMin", where, AIV_LANE_MIN, dtype);
}

void aiv_set_atomic_none_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "SetAtomicNone", where);
    core->atomic.set_at = NULL;
}

uint64_t aiv_atomic_fn(aiv_core *core, aiv_where where, aiv_scalar_atomic kind, aiv_global tensor,
                       uint64_t bits, uint64_t expected) {
    static const char *const names[] = {"AtomicAdd", "AtomicMax", "AtomicMin", "AtomicExch",
                                        "AtomicCas"};
    static const aiv_lane_op ops[] = {AIV_LANE_ADDS, AIV_LANE_MAXS, AIV_LANE_MINS,
                                      AIV_LANE_DUPLICATE, AIV_LANE_DUPLICATE};
    aiv_begin(core, "A scalar atomic", where);
    aiv_need_range(core, "the kind", kind, AIV_SCALAR_ATOMIC_ADD, AIV_SCALAR_ATOMIC_CAS);
    core->instruction = names[kind];
    const aiv_dtype_set exchanged = 1U << AIV_UINT32 | 1U << AIV_UINT64;
    const aiv_dtype dtype =
        aiv_need_dtype(core, tensor.view,
                       core->chip->dtypes.scalar_atomic &
                           (kind >= AIV_SCALAR_ATOMIC_EXCH ? exchanged : UINT32_MAX));
    const int64_t width = aiv_dtype_bytes(dtype);
    aiv_operand element;
    aiv_operand_dense(&element, tensor.view, width);
    aiv_place_in_gm(core, "the address", &element, AIV_WRITE, width);
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_S, &element, NULL, 0);
    effect.traits = AIV_ATOMIC;
    effect.work = 1;
    aiv_await_atomic_turn(core);
    aiv_declare(core, &effect);
    uint8_t *memory = aiv_memory_of(core, &element);
    const uint64_t held = aiv_read_bits(memory, 0, width);
    if (kind != AIV_SCALAR_ATOMIC_CAS || held == aiv_element_bits(tensor.view, expected)) {
        core->lanes->map[ops[kind]][dtype](
            &(aiv_lane_job){.dst = memory,
                            .a = memory,
                            .count = 1,
                            .rows = 1,
                            .scalar = aiv_element_bits(tensor.view, bits)});
    }
    return held;
}
