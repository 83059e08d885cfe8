/* Reductions, as a tree over adjacent lanes; and Histograms. */
#include "vector_isa/instructions/reg/value.h"

#include <math.h>

static uint64_t neutral_of(aiv_reg_reduction op, aiv_dtype dtype) {
    if (op == AIV_REG_SUM) {
        return 0;
    }
    return aiv_encode(dtype, op == AIV_REG_GREATEST ? -INFINITY : INFINITY, AIV_CAST_RINT);
}

/* The source, with the neutral value in the lanes that are off. */
static void stage(aiv_value *staged, const aiv_source *src, const aiv_on *on, aiv_reg_type type,
                  aiv_reg_reduction op) {
    const int64_t size = aiv_reg_size(type);
    memcpy(staged->plane[AIV_DATA], src->plane[AIV_DATA], (size_t)size);
    staged->past = (aiv_reg_past){on->past.loads, 0};
    if (!on->is_empty) {
        aiv_inherit(staged, src, on, size);
    }
    if (!on->is_full) {
        const int64_t width = aiv_reg_width(type);
        const uint64_t neutral = neutral_of(op, aiv_reg_dtype(type));
        uint8_t row[AIV_MOST_REG_BYTES];
        aiv_pick(row, width, (const uint8_t *)&neutral, 0, width, aiv_reg_lanes(type));
        aiv_blend(staged->plane[AIV_DATA], row, on->bits, size);
        aiv_add_unsure(staged, on, size);
    }
}

static int64_t first_lane_with(const uint8_t *extreme, const uint8_t *lanes, aiv_reg_type type,
                               const aiv_on *on) {
    const aiv_dtype dtype = aiv_reg_dtype(type);
    const int64_t width = aiv_reg_width(type);
    const bool is_nan = isnan(aiv_load(dtype, extreme, 0));
    for (int64_t i = 0; i < aiv_reg_lanes(type); i++) {
        if (aiv_bit_of(on->bits, i * width) &&
            (is_nan ? isnan(aiv_load(dtype, lanes, i))
                    : aiv_read_bits(lanes, i, width) == aiv_read_bits(extreme, 0, width))) {
            return i;
        }
    }
    return 0;
}

static aiv_dtype widen_to_32_bits(uint8_t *lanes, aiv_dtype dtype) {
    for (int64_t i = AIV_REG_BYTES / 2 - 1; i >= 0; i--) {
        aiv_write_bits(lanes, i, 4, aiv_extend(dtype, aiv_read_bits(lanes, i, 2)));
    }
    return dtype == AIV_INT16 ? AIV_INT32 : AIV_UINT32;
}

void aiv_reg_reduce(aiv_reg_reduction op, aiv_reg_group group, aiv_reg_type type, aiv_reg *dst,
                    const aiv_reg *src, const aiv_reg_mask *mask) {
    static const char *const names[] = {"Reg::Reduce", "Reg::ReduceDataBlock",
                                        "Reg::PairReduceElem"};
    static const aiv_tree_op trees[] = {AIV_TREE_SUM, AIV_TREE_MAX, AIV_TREE_MIN};
    aiv_core *core = AIV_REG_ENTER(names[group]);
    aiv_reg_charge(core, group == AIV_REG_WHOLE ? AIV_COST_WHOLE_REDUCE : AIV_COST_BLOCK_REDUCE);
    aiv_dtype dtype = aiv_reg_dtype(type);
    if (core->lanes->tree[trees[op]][dtype] == NULL) {
        aiv_fault_dtype(aiv_reg_locate(core), dtype);
    }
    const int64_t width = aiv_reg_width(type);
    const int64_t lanes = aiv_reg_lanes(type);
    const int64_t in_group = (const int64_t[]){lanes, AIV_BLOCK / width, 2}[group];
    aiv_on on;
    aiv_source in;
    aiv_value staged;
    aiv_value value;
    aiv_on_of(core, &on, type, mask);
    aiv_source_of(core, &in, type, src);
    stage(&staged, &in, &on, type, op);
    if (op == AIV_REG_SUM && (dtype == AIV_INT16 || dtype == AIV_UINT16)) {
        dtype = widen_to_32_bits(staged.plane[AIV_DATA], dtype);
    }
    uint8_t *results = memset(value.plane[AIV_DATA], 0, AIV_MOST_REG_BYTES);
    core->lanes->tree[trees[op]][dtype](results, staged.plane[AIV_DATA], lanes / in_group,
                                        in_group);
    const bool has_index = op != AIV_REG_SUM && group == AIV_REG_WHOLE;
    if (has_index) {
        aiv_write_bits(results, 1, width,
                       (uint64_t)first_lane_with(results, staged.plane[AIV_DATA], type, &on));
    }
    value.past = (aiv_reg_past){staged.past.loads, 0};
    const int64_t bytes = aiv_dtype_bytes(dtype);
    for (int64_t i = 0; staged.past.origin != 0 && i < lanes / in_group; i++) {
        if (!aiv_is_zero(staged.plane[AIV_UNDEFINED] + i * in_group * width, in_group * width)) {
            aiv_make_undefined(&value, i * bytes, has_index ? 2 * bytes : bytes,
                               staged.past.origin);
        }
    }
    aiv_set_register(core, type, dst, &value, NULL);
}

void aiv_reg_histogram(bool is_high, bool accumulates, aiv_reg *dst, const aiv_reg *src,
                       const aiv_reg_mask *mask) {
    enum { BINS = AIV_REG_BYTES / 2 };
    aiv_core *core = AIV_REG_ENTER("Reg::Histograms");
    aiv_reg_charge(core, AIV_COST_WHOLE_REDUCE);
    aiv_on on;
    aiv_source in;
    aiv_value staged;
    aiv_value value;
    aiv_on_of(core, &on, AIV_UINT8, mask);
    aiv_source_of(core, &in, AIV_UINT8, src);
    stage(&staged, &in, &on, AIV_UINT8, AIV_REG_SUM);
    uint32_t counts[2 * BINS] = {0};
    for (int64_t i = 0; i < AIV_REG_BYTES; i++) {
        counts[staged.plane[AIV_DATA][i]] += aiv_bit_of(on.bits, i) ? 1U : 0U;
    }
    for (int64_t i = 1; accumulates && i < AIV_REG_BYTES; i++) {
        counts[i] += counts[i - 1];
    }
    aiv_source_of(core, &in, AIV_UINT16, dst);
    for (int64_t i = 0; i < BINS; i++) {
        aiv_write_bits(value.plane[AIV_DATA], i, 2,
                       aiv_read_bits(in.plane[AIV_DATA], i, 2) + counts[i + (is_high ? BINS : 0)]);
    }
    memcpy(value.plane[AIV_UNDEFINED], in.plane[AIV_UNDEFINED], AIV_REG_BYTES);
    value.past = aiv_past_of_both(in.past, (aiv_reg_past){staged.past.loads, 0});
    if (staged.past.origin != 0) {
        aiv_make_undefined(&value, 0, AIV_REG_BYTES, staged.past.origin);
    }
    aiv_set_register(core, AIV_UINT16, dst, &value, NULL);
}
