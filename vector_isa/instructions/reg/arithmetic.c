/* Lane-wise arithmetic, on the loops that the memory-based instructions use. */
#include "vector_isa/instructions/reg/value.h"

typedef struct instruction {
    const char *name;
    aiv_lane_op op;
    aiv_cost_class cost;
    bool reads_dst;
} instruction;

static const instruction instructions[AIV_REG_OP_COUNT] = {
    [AIV_REG_ADD] = {"Reg::Add", AIV_LANE_ADD, AIV_COST_BINARY, false},
    [AIV_REG_SUB] = {"Reg::Sub", AIV_LANE_SUB, AIV_COST_BINARY, false},
    [AIV_REG_MUL] = {"Reg::Mul", AIV_LANE_MUL, AIV_COST_BINARY, false},
    [AIV_REG_MUL_HIGH] = {"Reg::Mull", AIV_LANE_MUL_HIGH, AIV_COST_BINARY, false},
    [AIV_REG_MAX] = {"Reg::Max", AIV_LANE_MAX, AIV_COST_BINARY, false},
    [AIV_REG_MIN] = {"Reg::Min", AIV_LANE_MIN, AIV_COST_BINARY, false},
    [AIV_REG_PRELU] = {"Reg::Prelu", AIV_LANE_PRELU, AIV_COST_BINARY, false},
    [AIV_REG_ABS_SUB] = {"Reg::AbsSub", AIV_LANE_ABS_SUB, AIV_COST_BINARY, false},
    [AIV_REG_SHIFT_LEFT] = {"Reg::ShiftLeft", AIV_LANE_SHIFT_LEFT_BY, AIV_COST_BINARY, false},
    [AIV_REG_SHIFT_RIGHT] = {"Reg::ShiftRight", AIV_LANE_SHIFT_RIGHT_BY, AIV_COST_BINARY, false},
    [AIV_REG_MUL_ADD_DST] = {"Reg::MulAddDst", AIV_LANE_MUL_ADD_DST, AIV_COST_BINARY, true},
    [AIV_REG_MUL_DST_ADD] = {"Reg::MulDstAdd", AIV_LANE_FUSED_MUL_ADD, AIV_COST_BINARY, true},
    [AIV_REG_ADDS] = {"Reg::Adds", AIV_LANE_ADDS, AIV_COST_UNARY, false},
    [AIV_REG_MULS] = {"Reg::Muls", AIV_LANE_MULS, AIV_COST_UNARY, false},
    [AIV_REG_MAXS] = {"Reg::Maxs", AIV_LANE_MAXS, AIV_COST_UNARY, false},
    [AIV_REG_MINS] = {"Reg::Mins", AIV_LANE_MINS, AIV_COST_UNARY, false},
    [AIV_REG_AXPY] = {"Reg::Axpy", AIV_LANE_AXPY, AIV_COST_BINARY, true},
    [AIV_REG_LEAKY_RELU] = {"Reg::LeakyRelu", AIV_LANE_LEAKY_RELU, AIV_COST_UNARY, false},
    [AIV_REG_SHIFT_LEFTS] = {"Reg::ShiftLefts", AIV_LANE_SHIFT_LEFT, AIV_COST_UNARY, false},
    [AIV_REG_SHIFT_RIGHTS] = {"Reg::ShiftRights", AIV_LANE_SHIFT_RIGHT, AIV_COST_UNARY, false},
    [AIV_REG_ABS] = {"Reg::Abs", AIV_LANE_ABS, AIV_COST_UNARY, false},
    [AIV_REG_RELU] = {"Reg::Relu", AIV_LANE_RELU, AIV_COST_UNARY, false},
    [AIV_REG_NEG] = {"Reg::Neg", AIV_LANE_NEG, AIV_COST_UNARY, false},
    [AIV_REG_DUPLICATE] = {"Reg::Duplicate", AIV_LANE_DUPLICATE, AIV_COST_MOVE, false},
    [AIV_REG_ARANGE] = {"Reg::Arange", AIV_LANE_INDEX, AIV_COST_UNARY, false},
    [AIV_REG_ARANGE_DOWN] = {"Reg::Arange", AIV_LANE_INDEX, AIV_COST_UNARY, false},
};

typedef struct operands {
    aiv_reg *dst;
    const aiv_reg *a, *b;
    uint64_t scalar;
    const aiv_reg_mask *mask;
} operands;

static void reverse(uint8_t *elements, int64_t width, int64_t count) {
    uint8_t copy[AIV_MOST_REG_BYTES];
    memcpy(copy, elements, (size_t)(width * count));
    aiv_pick(elements, width, copy + (count - 1) * width, -width, width, count);
}

__attribute__((noinline)) static void compute_any(aiv_core *core, aiv_reg_op op, aiv_reg_type type,
                                                  aiv_lane_fn *loop, const operands *in) {
    const int64_t size = aiv_reg_size(type);
    aiv_on on;
    aiv_source a;
    aiv_source b;
    aiv_value value;
    aiv_on_of(core, &on, type, in->mask);
    value.past = (aiv_reg_past){0, 0};
    if (instructions[op].reads_dst) {
        aiv_source_of(core, &a, type, in->dst);
        memcpy(value.plane[AIV_DATA], a.plane[AIV_DATA], (size_t)size);
        aiv_inherit(&value, &a, &on, size);
    }
    aiv_source_of(core, &a, type, in->a);
    aiv_source_of(core, &b, type, in->b);
    aiv_inherit(&value, &a, &on, size);
    aiv_inherit(&value, &b, &on, size);
    aiv_lane_job job;
    aiv_row_job(&job, value.plane[AIV_DATA], a.plane[AIV_DATA], b.plane[AIV_DATA],
                aiv_reg_lanes(type));
    job.scalar = in->scalar;
    loop(&job);
    if (op == AIV_REG_ARANGE_DOWN) {
        reverse(value.plane[AIV_DATA], aiv_reg_width(type), job.count);
    }
    if (value.past.origin != 0 && (op == AIV_REG_SHIFT_LEFTS || op == AIV_REG_SHIFT_RIGHTS)) {
        job.a = job.dst = value.plane[AIV_UNDEFINED];
        loop(&job);
    } else {
        aiv_spread_undefined(&value, aiv_reg_width(type), size);
    }
    aiv_set_register(core, type, in->dst, &value, &on);
}

AIV_ALWAYS_INLINE aiv_reg_past past_of(const aiv_reg *reg) {
    return reg != NULL ? reg->past : (aiv_reg_past){0, 0};
}

/* The commonest case, with every lane on and defined, goes straight into dst. */
AIV_ALWAYS_INLINE void compute(aiv_core *core, aiv_reg_op op, aiv_reg_type type, operands in) {
    const instruction *known = &instructions[op];
    aiv_lane_fn *loop = aiv_need_loop(core, core->lanes->map[known->op][aiv_reg_dtype(type)], type);
    aiv_reg_charge(core, known->cost);
    aiv_reg_past past = aiv_past_of_both(past_of(in.a), past_of(in.b));
    past = known->reads_dst ? aiv_past_of_both(past, in.dst->past) : past;
    past = in.mask != NULL ? aiv_past_of_both(past, in.mask->past) : past;
    if (past.origin != 0 || (type & AIV_REG_PAIR) != 0 || op == AIV_REG_ARANGE_DOWN ||
        !aiv_has_every_lane(in.mask, aiv_reg_width(type))) {
        compute_any(core, op, type, loop, &in);
        return;
    }
    aiv_lane_job job;
    aiv_row_job(&job, in.dst->data, in.a != NULL ? in.a->data : NULL,
                in.b != NULL ? in.b->data : NULL, aiv_reg_lanes(type));
    job.scalar = in.scalar;
    loop(&job);
    in.dst->past = past;
}

void aiv_reg_compute(aiv_reg_op op, aiv_reg_type type, aiv_reg *dst, const aiv_reg *a,
                     const aiv_reg *b, const aiv_reg_mask *mask) {
    compute(AIV_REG_ENTER(instructions[op].name), op, type, (operands){dst, a, b, 0, mask});
}

void aiv_reg_compute_scalar(aiv_reg_op op, aiv_reg_type type, aiv_reg *dst, const aiv_reg *a,
                            uint64_t scalar, const aiv_reg_mask *mask) {
    if (op == AIV_REG_SHIFT_LEFTS || op == AIV_REG_SHIFT_RIGHTS) {
        const uint64_t bits = 8 * (uint64_t)aiv_reg_width(type);
        scalar = scalar < bits ? scalar : bits;
    }
    compute(AIV_REG_ENTER(instructions[op].name), op, type, (operands){dst, a, NULL, scalar, mask});
}

void aiv_reg_add_with_carry(bool subtracts, aiv_reg_mask *carry, aiv_reg *dst, const aiv_reg *a,
                            const aiv_reg *b, const aiv_reg_mask *carry_in,
                            const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER(subtracts ? "Reg::SubC" : "Reg::AddC");
    aiv_reg_charge(core, AIV_COST_BINARY);
    aiv_on on;
    aiv_source x;
    aiv_source y;
    aiv_value value;
    aiv_on_of(core, &on, AIV_UINT32, mask);
    aiv_source_of(core, &x, AIV_UINT32, a);
    aiv_source_of(core, &y, AIV_UINT32, b);
    const aiv_reg_mask in = aiv_mask_of(core, carry_in);
    value.past = (aiv_reg_past){in.past.loads, 0};
    aiv_inherit(&value, &x, &on, AIV_REG_BYTES);
    aiv_inherit(&value, &y, &on, AIV_REG_BYTES);
    uint64_t carries = 0;
    for (int64_t i = 0; i < AIV_REG_BYTES / 4; i++) {
        const bool carries_in = carry_in != NULL ? aiv_bit_of(in.bits, 4 * i) : subtracts;
        const uint64_t sum =
            aiv_read_bits(x.plane[AIV_DATA], i, 4) + (carries_in ? 1 : 0) +
            (aiv_read_bits(y.plane[AIV_DATA], i, 4) ^ (subtracts ? UINT32_MAX : 0));
        aiv_write_bits(value.plane[AIV_DATA], i, 4, sum);
        carries |= sum >> 32 << i;
        if (aiv_bit_of(in.undefined, 4 * i)) {
            aiv_make_undefined(&value, 4 * i, 4, in.past.origin);
        }
    }
    aiv_spread_undefined(&value, 4, AIV_REG_BYTES);
    aiv_set_mask_by_lane(core, AIV_UINT32, carry, &carries, &value, mask);
    aiv_set_register(core, AIV_UINT32, dst, &value, &on);
}
