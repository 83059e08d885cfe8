/* CastDeq, and the registers that steer it. */
#include "aivsim/convert.h"
#include "vector_isa/instructions/masks.h"
#include "vector_isa/lanes/conversions.h"
#include "vector_isa/numerics/formats.h"

enum { BLOCK_LANES = 16, FACTOR_BYTES = 8 };

void aiv_set_deq_scale_fn(aiv_core *core, aiv_where where, uint64_t bits) {
    aiv_begin(core, "SetDeqScale", where);
    core->registers.deq_scale = bits;
}

void aiv_set_deq_table_fn(aiv_core *core, aiv_where where, aiv_local table) {
    aiv_begin(core, "SetDeqScale", where);
    (void)aiv_need_dtype(core, table.view, 1U << AIV_UINT64);
    core->registers.deq_table = table.view;
}

static void take_factors(aiv_core *core, aiv_deq_params deq, uint64_t factors[BLOCK_LANES]) {
    aiv_operand table;
    if (deq.uses_table) {
        aiv_place_dense(core, "SetDeqScale's table", &table, core->registers.deq_table, AIV_READ,
                        (int64_t)BLOCK_LANES * FACTOR_BYTES, AIV_BLOCK);
    }
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_TAKES, AIV_PIPE_V, NULL, &table, deq.uses_table ? 1 : 0);
    aiv_declare(core, &effect);
    for (int64_t i = 0; i < BLOCK_LANES; i++) {
        factors[i] = deq.uses_table ? aiv_read_bits(core->ub + table.address, i, FACTOR_BYTES)
                                    : core->registers.deq_scale;
    }
}

/* Run by run, since the lanes of dst are laid out as in no other instruction. */
static void quantise(aiv_core *core, aiv_view dst, aiv_view src, aiv_deq_params deq,
                     const aiv_repeats *repeats, aiv_unary_repeat_params params) {
    (void)aiv_locate(core, "dst", dst, 0, AIV_BLOCK);
    (void)aiv_locate(core, "src", src, 0, AIV_BLOCK);
    uint64_t factors[BLOCK_LANES];
    take_factors(core, deq, factors);
    for (aiv_lane_run run = {0}; aiv_next_lanes(repeats, BLOCK_LANES, &run);) {
        const int64_t block = run.first / BLOCK_LANES;
        const int64_t lane = run.first % BLOCK_LANES;
        const int64_t src_block =
            run.repeat * params.src_rep_stride + block * params.src_blk_stride;
        const int64_t dst_block =
            run.repeat * params.dst_rep_stride + block * params.dst_blk_stride;
        aiv_operand from;
        aiv_operand to;
        aiv_place_dense(core, "src", &from, aiv_view_at(src, src_block * BLOCK_LANES + lane),
                        AIV_READ, 2 * run.count, 1);
        aiv_place_dense(
            core, "dst", &to,
            aiv_view_at(dst, dst_block * AIV_BLOCK + (deq.high_half ? BLOCK_LANES : 0) + lane),
            AIV_WRITE, run.count, 1);
        aiv_effect effect;
        aiv_vector_effect(core, &effect, AIV_FLOW_LANES, &to, &from, 1, AIV_COST_CAST,
                          run.first == 0 ? 1 : 0);
        aiv_declare(core, &effect);
        int16_t values[BLOCK_LANES];
        memcpy(values, core->ub + from.address, (size_t)(2 * run.count));
        for (int64_t i = 0; i < run.count; i++) {
            core->ub[to.address + i] = aiv_dequantised(values[i], factors[lane + i]);
        }
    }
}

/* From int32 it is Cast. */
static bool is_plain_cast(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src) {
    aiv_begin(core, "CastDeq", where);
    const bool is_wide = aiv_need_dtype(core, src.view, AIV_I16 | AIV_I32) == AIV_INT32;
    (void)aiv_need_dtype(core, dst.view, is_wide ? AIV_F16 : AIV_INTS8);
    return is_wide;
}

void aiv_cast_deq_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                     aiv_deq_params deq, int64_t count) {
    if (is_plain_cast(core, where, dst, src)) {
        aiv_cast_fn(core, where, dst, src, AIV_CAST_RINT, count);
        return;
    }
    (void)aiv_begin_count(core, count);
    const aiv_repeats repeats = aiv_repeats_of_count(count, 2);
    quantise(core, dst.view, src.view, deq, &repeats,
             (aiv_unary_repeat_params)AIV_UNARY_REPEAT_PARAMS_INIT);
}

void aiv_cast_deq_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                            aiv_deq_params deq, aiv_mask mask, int64_t repeat_times,
                            aiv_unary_repeat_params params) {
    if (is_plain_cast(core, where, dst, src)) {
        aiv_cast_repeat_fn(core, where, dst, src, AIV_CAST_RINT, mask, repeat_times, params);
        return;
    }
    aiv_need_unary_strides(core, &params, UINT8_MAX);
    const aiv_repeats repeats = aiv_repeats_of_mask(core, mask, repeat_times, AIV_MOST_REPEATS, 2);
    quantise(core, dst.view, src.view, deq, &repeats, params);
}
