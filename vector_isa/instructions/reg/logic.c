/* Bitwise operations and Select, on registers and on masks; and Compare. */
#include "vector_isa/instructions/reg/value.h"

static const char *const names[] = {"Reg::And", "Reg::Or",   "Reg::Xor",
                                    "Reg::Not", "Reg::Move", "Reg::Select"};

typedef struct word {
    uint64_t bits, undefined;
} word;

/* A defined 0 decides a bit of And whatever the other operand holds, as a 1 does for Or. */
AIV_ALWAYS_INLINE word combine(aiv_reg_logic_op op, word a, word b) {
    const uint64_t both = a.undefined & b.undefined;
    switch (op) {
    case AIV_REG_AND:
        return (word){a.bits & b.bits, both | (a.undefined & b.bits) | (b.undefined & a.bits)};
    case AIV_REG_OR:
        return (word){a.bits | b.bits, both | (a.undefined & ~b.bits) | (b.undefined & ~a.bits)};
    case AIV_REG_XOR:
        return (word){a.bits ^ b.bits, a.undefined | b.undefined};
    case AIV_REG_NOT:
        return (word){~a.bits, a.undefined};
    default:
        return a;
    }
}

static word word_of(const aiv_source *source, int64_t index) {
    return (word){aiv_read_bits(source->plane[AIV_DATA], index, 8),
                  aiv_read_bits(source->plane[AIV_UNDEFINED], index, 8)};
}

static void choose(aiv_value *value, const aiv_source *a, const aiv_source *b, const aiv_on *on,
                   int64_t size) {
    aiv_on off = *on;
    for (int64_t i = 0; i < size / 64; i++) {
        off.bits[i] = ~on->bits[i];
    }
    memcpy(value->plane[AIV_DATA], a->plane[AIV_DATA], (size_t)size);
    aiv_blend(value->plane[AIV_DATA], b->plane[AIV_DATA], on->bits, size);
    value->past = (aiv_reg_past){on->past.loads, 0};
    if (!on->is_empty) {
        aiv_inherit(value, a, on, size);
    }
    if (!on->is_full) {
        aiv_inherit(value, b, &off, size);
    }
    aiv_add_unsure(value, on, size);
}

void aiv_reg_logic(aiv_reg_logic_op op, aiv_reg_type type, aiv_reg *dst, const aiv_reg *a,
                   const aiv_reg *b, const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER(names[op]);
    aiv_reg_charge(core, op == AIV_REG_SELECT ? AIV_COST_SELECT : AIV_COST_BINARY);
    const int64_t size = aiv_reg_size(type);
    aiv_on on;
    aiv_source x;
    aiv_source y;
    aiv_value value;
    aiv_on_of(core, &on, type, mask);
    aiv_source_of(core, &x, type, a);
    aiv_source_of(core, &y, type, b);
    if (op == AIV_REG_SELECT) {
        choose(&value, &x, &y, &on, size);
        aiv_set_register(core, type, dst, &value, NULL);
        return;
    }
    value.past = aiv_past_of_both(x.past, y.past);
    for (int64_t i = 0; i < size / 8; i++) {
        const word result = combine(op, word_of(&x, i), word_of(&y, i));
        aiv_write_bits(value.plane[AIV_DATA], i, 8, result.bits);
        aiv_write_bits(value.plane[AIV_UNDEFINED], i, 8, result.undefined);
    }
    aiv_set_register(core, type, dst, &value, &on);
}

void aiv_reg_mask_logic(aiv_reg_logic_op op, aiv_reg_mask *dst, const aiv_reg_mask *a,
                        const aiv_reg_mask *b, const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER(names[op]);
    aiv_reg_charge(core, AIV_COST_MOVE);
    const aiv_reg_mask x = aiv_mask_of(core, a);
    const aiv_reg_mask y = aiv_mask_of(core, b);
    const aiv_reg_mask on = aiv_mask_of(core, mask);
    aiv_reg_mask value = {.past = aiv_past_of_both(aiv_past_of_both(x.past, y.past), on.past)};
    for (int i = 0; i < 4; i++) {
        const word second = {y.bits[i], y.undefined[i]};
        word result = combine(AIV_REG_AND, combine(op, (word){x.bits[i], x.undefined[i]}, second),
                              (word){on.bits[i], on.undefined[i]});
        if (op == AIV_REG_SELECT) {
            result = combine(AIV_REG_OR, result,
                             combine(AIV_REG_AND, second, (word){~on.bits[i], on.undefined[i]}));
        }
        value.bits[i] = result.bits;
        value.undefined[i] = result.undefined;
    }
    aiv_set_mask(dst, &value);
}

void aiv_set_mask_by_lane(aiv_core *core, aiv_reg_type type, aiv_reg_mask *dst,
                          const uint64_t *lanes, const aiv_value *operands,
                          const aiv_reg_mask *mask) {
    const int64_t step = AIV_REG_BYTES / aiv_reg_lanes(type);
    const aiv_reg_mask on = aiv_mask_of(core, mask);
    aiv_reg_mask value = {.past = aiv_past_of_both(operands->past, on.past)};
    for (int64_t i = 0; i < 4; i++) {
        const int64_t first = i * 64 / step;
        word result = {lanes[first / 64] >> first % 64, 0};
        for (int64_t done = 1; done < step; done *= 2) {
            result.bits = aiv_spread_bits(result.bits);
        }
        for (int64_t lane = 0; operands->past.origin != 0 && lane < 64 / step; lane++) {
            const uint8_t bits =
                operands->plane[AIV_UNDEFINED][(first + lane) * aiv_reg_width(type)];
            result.undefined |= (uint64_t)(bits & 1) << lane * step;
        }
        result = combine(AIV_REG_AND, result, (word){on.bits[i], on.undefined[i]});
        value.bits[i] = result.bits;
        value.undefined[i] = result.undefined;
    }
    aiv_set_mask(dst, &value);
}

void aiv_reg_compare(aiv_cmp_mode mode, aiv_reg_type type, aiv_reg_mask *dst, const aiv_reg *a,
                     const aiv_reg *b, uint64_t scalar, const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER(b != NULL ? "Reg::Compare" : "Reg::Compares");
    aiv_lane_fn *loop = aiv_need_loop(core, core->lanes->compare[mode][aiv_reg_dtype(type)], type);
    aiv_reg_charge(core, AIV_COST_COMPARE);
    const int64_t size = aiv_reg_size(type);
    aiv_on on;
    aiv_source x;
    aiv_source y;
    aiv_value operands;
    aiv_on_of(core, &on, type, mask);
    aiv_source_of(core, &x, type, a);
    aiv_source_of(core, &y, type, b);
    operands.past = (aiv_reg_past){0, 0};
    aiv_inherit(&operands, &x, &on, size);
    aiv_inherit(&operands, &y, &on, size);
    aiv_spread_undefined(&operands, aiv_reg_width(type), size);
    uint64_t lanes[4] = {0};
    aiv_lane_job job;
    aiv_row_job(&job, (uint8_t *)lanes, x.plane[AIV_DATA], b != NULL ? y.plane[AIV_DATA] : NULL,
                aiv_reg_lanes(type));
    job.scalar = scalar;
    loop(&job);
    aiv_set_mask_by_lane(core, type, dst, lanes, &operands, mask);
}
