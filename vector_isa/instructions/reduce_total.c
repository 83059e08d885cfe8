/* The reductions that give one result: ReduceSum, ReduceMax and ReduceMin. */
#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/reduction.h"
#include "vector_isa/numerics/formats.h"

#include <string.h>

/* More than any UB has, and few enough for the scratch to hold a result for each. */
enum { MOST_REPEATS = 8192 };

/* How the sums of the repeats are put together. */
typedef enum order { BY_TREES, ONE_AFTER_ANOTHER, LANE_WISE_FIRST } order;

static void add_lanes(const aiv_core *core, aiv_dtype dtype, uint8_t *sum, const uint8_t *terms,
                      int64_t count, int64_t rows, int64_t step) {
    core->lanes->map[AIV_LANE_ADD][dtype](&(aiv_lane_job){
        .dst = sum, .a = sum, .b = terms, .count = count, .rows = rows, .b_step = step});
}

static void sum_lane_wise(const aiv_core *core, const aiv_reduction *reduction, uint8_t *result) {
    _Alignas(AIV_BLOCK) uint8_t rows[4][AIV_REPEAT];
    const aiv_repeats *repeats = &reduction->repeats;
    for (int64_t repeat = 0; repeat < repeats->count; repeat++) {
        aiv_stage_neutral(core, reduction, repeat, rows[repeat]);
    }
    add_lanes(core, reduction->dtype, rows[0], rows[1], repeats->lanes, 1, 0);
    if (repeats->count == 4) {
        add_lanes(core, reduction->dtype, rows[2], rows[3], repeats->lanes, 1, 0);
    }
    if (repeats->count > 2) {
        add_lanes(core, reduction->dtype, rows[0], rows[2], repeats->lanes, 1, 0);
    }
    reduction->tree(result, rows[0], 1, repeats->lanes);
}

static void reduce(const aiv_core *core, const aiv_reduction *reduction, order how,
                   uint8_t *result) {
    const int64_t lanes = reduction->repeats.lanes;
    const int64_t width = reduction->src.width;
    int64_t count = reduction->repeats.count;
    if (how == LANE_WISE_FIRST) {
        sum_lane_wise(core, reduction, result);
        return;
    }
    uint8_t *partial = core->scratch;
    aiv_reduce_groups(core, reduction, 0, count, lanes, partial);
    if (how == ONE_AFTER_ANOTHER) {
        add_lanes(core, reduction->dtype, partial, partial + width, 1, count - 1, width);
        count = 1;
    }
    for (; count > 1; count = units_of(count, lanes)) {
        uint8_t *next = partial + units_of(count, lanes) * AIV_REPEAT;
        aiv_fill_neutral(core, reduction, partial + count * width,
                         units_of(count, lanes) * lanes - count);
        reduction->tree(next, partial, units_of(count, lanes), lanes);
        partial = next;
    }
    memcpy(result, partial, (size_t)width);
}

static uint64_t index_of(const aiv_core *core, const aiv_reduction *reduction,
                         const uint8_t *value) {
    int64_t repeat = 0;
    int64_t lane;
    while ((lane = aiv_find_lane(core, reduction, repeat, value)) < 0 &&
           repeat + 1 < reduction->repeats.count) {
        repeat++;
    }
    return (uint64_t)(repeat * reduction->repeats.lanes + lane);
}

/* The 910B's count form of ReduceSum takes its total through the scalar unit, with flags. */
static void end_on_scalar_unit(aiv_core *core, aiv_effect *effect) {
    aiv_effect reading = *effect;
    reading.flow = AIV_FLOW_NONE;
    reading.results = 0;
    aiv_declare(core, &reading);
    aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_S);
    effect->pipe = AIV_PIPE_S;
    effect->traits = AIV_ALREADY_READ;
    effect->work = 0;
    aiv_declare(core, effect);
    aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_V);
    aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_MTE3);
}

static void store(aiv_core *core, const aiv_reduction *reduction, order how, const aiv_operand *dst,
                  aiv_view tmp, const uint8_t *result) {
    const aiv_repeats *repeats = &reduction->repeats;
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_TOTAL, dst, &reduction->src, 1, AIV_COST_WHOLE_REDUCE,
                      repeats->count + units_of(repeats->count - 1, repeats->lanes));
    effect.repeats = repeats;
    const bool is_sum = reduction->op == AIV_TREE_SUM;
    if (how == ONE_AFTER_ANOTHER) {
        end_on_scalar_unit(core, &effect);
    } else if (is_sum || core->chip->reduce_extreme_uses_tmp) {
        aiv_operand partial;
        partial.width = reduction->src.width * (is_sum ? 1 : 2);
        aiv_place_tmp(core, &partial, tmp, whole_blocks(repeats->count * partial.width));
        effect.tmp = &partial;
        aiv_declare(core, &effect);
        aiv_clobber(core, &partial);
    } else {
        aiv_declare(core, &effect);
    }
    memcpy(core->ub + dst->address, result, (size_t)(dst->bytes.hull.end - dst->address));
}

static void run(aiv_core *core, aiv_reduction *reduction, order how, aiv_view dst, aiv_view tmp,
                bool with_index) {
    const aiv_repeats *repeats = &reduction->repeats;
    if (repeats->count == 0) {
        aiv_need_both_in_ub(core, dst, reduction->src.view);
        return;
    }
    const int64_t width = reduction->src.width;
    aiv_place_repeats(core, "src", &reduction->src, AIV_READ, repeats);
    aiv_need_range(core, "the number of repeats", repeats->count, 1, MOST_REPEATS);
    _Alignas(8) uint8_t result[16];
    reduce(core, reduction, how, result);
    if (reduction->op == AIV_TREE_SUM || core->chip->keeps_last_extreme) {
        aiv_start_keeping(core, reduction)->bits = aiv_read_bits(result, 0, width);
    }
    if (with_index) {
        aiv_need_range(core, "the last index",
                       (repeats->count - 1) * repeats->lanes + repeats->last_active - 1, 0,
                       width == 2 ? UINT16_MAX : UINT32_MAX);
        const uint64_t index = index_of(core, reduction, result);
        memcpy(result + width, &index, (size_t)width);
    }
    aiv_operand out;
    aiv_place_dense(core, "dst", &out, dst, AIV_WRITE, with_index ? 2 * width : width, width);
    store(core, reduction, how, &out, tmp, result);
    /* The other forms hand their result on in the same way, unless their last step is on V. */
    const bool ends_on_vector_unit = reduction->op == AIV_TREE_SUM
                                         ? repeats->count > repeats->lanes
                                         : with_index && repeats->count == 1;
    if (core->chip->reductions_end_on_scalar_unit && how != ONE_AFTER_ANOTHER &&
        !ends_on_vector_unit) {
        aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_S);
        aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_V);
        aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_MTE3);
    }
}

static aiv_dtype_set dtypes_of(const aiv_core *core, aiv_tree_op op) {
    return op == AIV_TREE_SUM ? core->chip->dtypes.reduce_sum : core->chip->dtypes.reduce_extreme;
}

static void run_count(aiv_core *core, aiv_tree_op op, aiv_local dst, aiv_local src, aiv_local tmp,
                      int64_t count, bool with_index) {
    aiv_reduction reduction;
    aiv_reduction_init(core, &reduction, op, dtypes_of(core, op), dst.view, src.view, 1,
                       AIV_BLOCKS_PER_REPEAT);
    (void)aiv_begin_count(core, count);
    reduction.repeats = aiv_repeats_of_count(count, reduction.src.width);
    order how = BY_TREES;
    if (op == AIV_TREE_SUM && core->chip->reductions_end_on_scalar_unit) {
        how = ONE_AFTER_ANOTHER;
    } else if (op == AIV_TREE_SUM && reduction.repeats.count >= 2 && reduction.repeats.count <= 4) {
        how = LANE_WISE_FIRST;
    }
    run(core, &reduction, how, dst.view, tmp.view, with_index);
}

static void run_masked(aiv_core *core, aiv_tree_op op, aiv_local dst, aiv_local src, aiv_local tmp,
                       aiv_mask mask, int64_t repeat_times, int64_t src_rep_stride,
                       bool with_index) {
    aiv_reduction reduction;
    aiv_reduction_init(core, &reduction, op,
                       dtypes_of(core, op) & ~core->chip->dtypes.count_form_only, dst.view,
                       src.view, 1, src_rep_stride);
    reduction.repeats =
        aiv_repeats_of_mask(core, mask, repeat_times, MOST_REPEATS, reduction.src.width);
    run(core, &reduction, BY_TREES, dst.view, tmp.view, with_index);
}

void aiv_reduce_sum_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, aiv_local tmp,
                       int64_t count) {
    aiv_begin(core, "ReduceSum", where);
    run_count(core, AIV_TREE_SUM, dst, src, tmp, count, false);
}

void aiv_reduce_sum_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                              aiv_local tmp, aiv_mask mask, int64_t repeat_times,
                              int64_t src_rep_stride) {
    aiv_begin(core, "ReduceSum", where);
    run_masked(core, AIV_TREE_SUM, dst, src, tmp, mask, repeat_times, src_rep_stride, false);
}

#define EXTREME(name, instruction, op)                                                         \
    void aiv_##name##_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,        \
                         aiv_local tmp, int64_t count, bool cal_index) {                       \
        aiv_begin(core, instruction, where);                                                   \
        run_count(core, op, dst, src, tmp, count, cal_index);                                  \
    }                                                                                          \
    void aiv_##name##_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, \
                                aiv_local tmp, aiv_mask mask, int64_t repeat_times,            \
                                int64_t src_rep_stride, bool cal_index) {                      \
        aiv_begin(core, instruction, where);                                                   \
        run_masked(core, op, dst, src, tmp, mask, repeat_times, src_rep_stride, cal_index);    \
    }

EXTREME(reduce_max, "ReduceMax", AIV_TREE_MAX)
EXTREME(reduce_min, "ReduceMin", AIV_TREE_MIN)
