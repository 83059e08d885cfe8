/* The reductions that give results for each repeat: WholeReduce, BlockReduce and PairReduceSum. */
#include "vector_isa/instructions/reduction.h"
#include "vector_isa/numerics/formats.h"

#include <math.h>
#include <string.h>

/* Repeats worked out at a time. */
enum { BATCH = 64 };

typedef struct results {
    aiv_view view;
    int64_t group;     /* lanes to a result */
    int64_t bytes;     /* of one result */
    int64_t row_bytes; /* of a repeat's results: the alignment, and the unit of the stride */
    int64_t step;
    aiv_reduce_order order;
    aiv_repeats written; /* with a lane for each result */
    aiv_operand operand;
} results;

static bool has_a_lane_on(const aiv_repeats *repeats, int64_t first, int64_t count) {
    for (int64_t lane = first; lane < first + count; lane++) {
        if (aiv_lane_is_on(repeats, 0, lane)) {
            return true;
        }
    }
    return false;
}

/* The 910B leaves a result alone if all its lanes are off; the 950 writes the neutral value. */
static aiv_repeats results_written(const aiv_core *core, const aiv_repeats *repeats,
                                   int64_t group) {
    const int64_t groups = repeats->lanes / group;
    aiv_repeats written = {
        .count = repeats->count, .lanes = groups, .active = groups, .last_active = groups};
    if (core->chip->reduce_skips_masked_groups) {
        written.active = units_of(repeats->active, group);
        written.last_active = units_of(repeats->last_active, group);
        written.is_sparse = repeats->is_sparse;
        for (int64_t i = 0; repeats->is_sparse && i < groups; i++) {
            written.bits[0] |= has_a_lane_on(repeats, i * group, group) ? UINT64_C(1) << i : 0;
        }
    }
    return written;
}

static void place_results(aiv_core *core, const aiv_reduction *reduction, results *out) {
    out->written = results_written(core, &reduction->repeats, out->group);
    out->operand = (aiv_operand){
        .view = out->view, .width = out->bytes, .blk_step = AIV_BLOCK, .rep_step = out->step};
    out->operand.bytes = aiv_operand_bytes(&out->operand, 0, &out->written, 0, out->written.count);
    aiv_place_in_ub(core, "dst", &out->operand, AIV_WRITE, min64(out->row_bytes, AIV_BLOCK));
}

static void store_with_index(aiv_core *core, const aiv_reduction *reduction, const results *out,
                             int64_t repeat, const uint8_t *value) {
    const size_t width = (size_t)reduction->src.width;
    const uint64_t index = (uint64_t)aiv_find_lane(core, reduction, repeat, value);
    uint8_t *to = core->ub + aiv_lane_address(&out->operand, repeat, 0);
    if (out->order == AIV_ORDER_ONLY_INDEX) {
        memcpy(to, &index, (size_t)out->bytes);
        return;
    }
    const bool value_leads = out->order == AIV_ORDER_VALUE_INDEX;
    memcpy(to + (value_leads ? 0 : width), value, width);
    memcpy(to + (value_leads ? width : 0), &index, width);
}

static void store(aiv_core *core, const aiv_reduction *reduction, const results *out, int64_t first,
                  int64_t count, const uint8_t *values) {
    const int64_t width = reduction->src.width;
    if (out->order != AIV_ORDER_ONLY_VALUE) {
        for (int64_t i = 0; i < count; i++) {
            store_with_index(core, reduction, out, first + i, values + i * width);
        }
    } else if (out->step == out->row_bytes && !out->written.is_sparse &&
               out->written.last_active == out->written.lanes) {
        memcpy(core->ub + aiv_lane_address(&out->operand, first, 0), values,
               (size_t)(count * out->row_bytes));
    } else {
        for (aiv_lane_run run = {.repeat = first};
             aiv_next_lanes(&out->written, out->written.lanes, &run) &&
             run.repeat < first + count;) {
            memcpy(core->ub + aiv_lane_address(&out->operand, run.repeat, run.first),
                   values + (run.repeat - first) * out->row_bytes + run.first * width,
                   (size_t)(run.count * width));
        }
    }
}

static void sum_widened(aiv_core *core, const aiv_reduction *reduction, const results *out) {
    for (int64_t repeat = 0; repeat < reduction->repeats.count; repeat++) {
        _Alignas(AIV_BLOCK) uint8_t row[AIV_REPEAT];
        aiv_stage_neutral(core, reduction, repeat, row);
        uint64_t sum = 0;
        for (int64_t lane = 0; lane < reduction->repeats.lanes; lane++) {
            sum += aiv_extend(reduction->dtype, aiv_read_bits(row, lane, 2));
        }
        aiv_write_bits(core->ub + aiv_lane_address(&out->operand, repeat, 0), 0, out->bytes, sum);
    }
}

/* `values` are the extremes of `count` repeats from `first` on. */
static void keep_extreme(aiv_core *core, const aiv_reduction *reduction, int64_t first,
                         int64_t count, const uint8_t *values) {
    aiv_kept_result *kept = &core->registers.extreme;
    const int64_t width = reduction->src.width;
    const double sign = reduction->op == AIV_TREE_MAX ? 1 : -1;
    double best = sign * aiv_decode(reduction->dtype, kept->bits);
    int64_t winner = -1;
    for (int64_t i = 0; i < count; i++) {
        const double value = sign * aiv_load(reduction->dtype, values, i);
        if (first + i == 0 || value > best || (isnan(value) && !isnan(best))) {
            best = value;
            winner = i;
        }
    }
    if (winner >= 0) {
        kept->bits = aiv_read_bits(values, winner, width);
        kept->index = (first + winner) * reduction->repeats.lanes +
                      aiv_find_lane(core, reduction, first + winner, values + winner * width);
    }
}

static void run(aiv_core *core, aiv_reduction *reduction, results *out, aiv_mask mask,
                int64_t repeat_times, int64_t dst_rep_stride) {
    aiv_need_range(core, "dst_rep_stride", dst_rep_stride, 0, UINT16_MAX);
    aiv_repeats *repeats = &reduction->repeats;
    *repeats =
        aiv_repeats_of_mask(core, mask, repeat_times, AIV_MOST_REPEATS, reduction->src.width);
    if (repeats->count == 0) {
        aiv_need_both_in_ub(core, out->view, reduction->src.view);
        return;
    }
    out->row_bytes = repeats->lanes / out->group * out->bytes;
    out->step = dst_rep_stride * out->row_bytes;
    aiv_place_repeats(core, "src", &reduction->src, AIV_READ, repeats);
    place_results(core, reduction, out);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_GROUPS, &out->operand, &reduction->src, 1,
                      out->group == repeats->lanes ? AIV_COST_WHOLE_REDUCE : AIV_COST_BLOCK_REDUCE,
                      repeats->count);
    effect.repeats = repeats;
    effect.groups.written = &out->written;
    effect.groups.lanes = out->group;
    const bool keeps = core->chip->keeps_last_extreme && reduction->op != AIV_TREE_SUM &&
                       out->group == repeats->lanes;
    if (keeps) {
        (void)aiv_start_keeping(core, reduction);
    }
    aiv_declare(core, &effect);
    if (aiv_width_of(out->view) != reduction->src.width) {
        sum_widened(core, reduction, out);
        return;
    }
    const int64_t batch = aiv_spans_meet(out->operand.bytes.hull, reduction->src.bytes.hull) &&
                                  reduction->src.rep_step < AIV_REPEAT
                              ? 1
                              : BATCH;
    for (int64_t first = 0; first < repeats->count; first += batch) {
        const int64_t count = min64(batch, repeats->count - first);
        aiv_reduce_groups(core, reduction, first, count, out->group, core->scratch);
        if (keeps) {
            keep_extreme(core, reduction, first, count, core->scratch);
        }
        store(core, reduction, out, first, count, core->scratch);
    }
}

typedef struct strides {
    int64_t dst_rep, src_blk, src_rep;
} strides;

static void reduce_whole(aiv_core *core, aiv_tree_op op, aiv_local dst, aiv_local src,
                         aiv_mask mask, int64_t repeat_times, strides by, aiv_reduce_order order) {
    aiv_reduction reduction;
    /* 16-bit integers are summed into 32 bits. */
    const bool widens = op == AIV_TREE_SUM && (AIV_INTS16 >> aiv_dtype_of(src) & 1) != 0;
    aiv_reduction_init(core, &reduction, op, core->chip->dtypes.reduce_repeats,
                       widens ? src.view : dst.view, src.view, by.src_blk, by.src_rep);
    if (widens) {
        (void)aiv_need_dtype(core, dst.view,
                             aiv_dtype_of(src) == AIV_INT16 ? AIV_I32 : 1U << AIV_UINT32);
    }
    aiv_need_range(core, "order", order, AIV_ORDER_VALUE_INDEX, AIV_ORDER_ONLY_INDEX);
    const int64_t width = reduction.src.width;
    const int64_t bytes = order == AIV_ORDER_ONLY_VALUE   ? aiv_width_of(dst.view)
                          : order == AIV_ORDER_ONLY_INDEX ? 4
                                                          : 2 * width;
    results out = {.view = dst.view, .group = AIV_REPEAT / width, .bytes = bytes, .order = order};
    run(core, &reduction, &out, mask, repeat_times, by.dst_rep);
}

/* A group of 0 stands for a block. */
static void reduce_parts(aiv_core *core, aiv_tree_op op, aiv_local dst, aiv_local src,
                         aiv_mask mask, int64_t repeat_times, strides by, int64_t group) {
    aiv_reduction reduction;
    aiv_reduction_init(core, &reduction, op, core->chip->dtypes.reduce_parts, dst.view, src.view,
                       by.src_blk, by.src_rep);
    const int64_t width = reduction.src.width;
    results out = {.view = dst.view,
                   .group = group == 0 ? AIV_BLOCK / width : group,
                   .bytes = width,
                   .order = AIV_ORDER_ONLY_VALUE};
    run(core, &reduction, &out, mask, repeat_times, by.dst_rep);
}

void aiv_whole_reduce_sum_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                             aiv_mask mask, int64_t repeat_times, int64_t dst_rep_stride,
                             int64_t src_blk_stride, int64_t src_rep_stride) {
    aiv_begin(core, "WholeReduceSum", where);
    reduce_whole(core, AIV_TREE_SUM, dst, src, mask, repeat_times,
                 (strides){dst_rep_stride, src_blk_stride, src_rep_stride}, AIV_ORDER_ONLY_VALUE);
}

#define WHOLE_EXTREME(name, instruction, op)                                                       \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,            \
                         aiv_mask mask, int64_t repeat_times, int64_t dst_rep_stride,              \
                         int64_t src_blk_stride, int64_t src_rep_stride, aiv_reduce_order order) { \
        aiv_begin(core, instruction, where);                                                       \
        reduce_whole(core, op, dst, src, mask, repeat_times,                                       \
                     (strides){dst_rep_stride, src_blk_stride, src_rep_stride}, order);            \
    }

#define IN_PARTS(name, instruction, op, group)                                          \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                         int64_t repeat_times, aiv_mask mask, int64_t dst_rep_stride,   \
                         int64_t src_blk_stride, int64_t src_rep_stride) {              \
        aiv_begin(core, instruction, where);                                            \
        reduce_parts(core, op, dst, src, mask, repeat_times,                            \
                     (strides){dst_rep_stride, src_blk_stride, src_rep_stride}, group); \
    }

WHOLE_EXTREME(whole_reduce_max, "WholeReduceMax", AIV_TREE_MAX)
WHOLE_EXTREME(whole_reduce_min, "WholeReduceMin", AIV_TREE_MIN)
IN_PARTS(block_reduce_sum, "BlockReduceSum", AIV_TREE_SUM, 0)
IN_PARTS(block_reduce_max, "BlockReduceMax", AIV_TREE_MAX, 0)
IN_PARTS(block_reduce_min, "BlockReduceMin", AIV_TREE_MIN, 0)
IN_PARTS(pair_reduce_sum, "PairReduceSum", AIV_TREE_SUM, 2)
