#include "vector_isa/instructions/reduction.h"

#include <math.h>
#include <string.h>

void aiv_reduction_init(aiv_core *core, aiv_reduction *reduction, aiv_tree_op op, aiv_view dst,
                        aiv_view src, int64_t blk_stride, int64_t rep_stride) {
    reduction->op = op;
    reduction->dtype = aiv_need_dtype(core, src, core->chip->dtypes.reduce);
    reduction->tree = core->lanes->tree[op][reduction->dtype];
    aiv_need_same_dtype(core, dst, src);
    aiv_need_range(core, "src_blk_stride", blk_stride, 0, UINT16_MAX);
    aiv_need_range(core, "src_rep_stride", rep_stride, 0, UINT16_MAX);
    aiv_operand_init(&reduction->src, src, blk_stride, rep_stride);
}

void aiv_fill_neutral(const aiv_core *core, const aiv_reduction *reduction, uint8_t *elements,
                      int64_t count) {
    static const uint32_t neutral[AIV_TREE_OP_COUNT][2] = {
        [AIV_TREE_MAX] = {[AIV_FLOAT32] = 0xFF800000, [AIV_FLOAT16] = 0xFC00},
        [AIV_TREE_MIN] = {[AIV_FLOAT32] = 0x7F800000, [AIV_FLOAT16] = 0x7C00},
    };
    core->lanes->map[AIV_LANE_DUPLICATE][reduction->dtype](
        &(aiv_lane_job){.dst = elements,
                        .count = count,
                        .rows = 1,
                        .scalar = neutral[reduction->op][reduction->dtype]});
}

void aiv_stage_neutral(const aiv_core *core, const aiv_reduction *reduction, int64_t repeat,
                       uint8_t *row) {
    const aiv_repeats *repeats = &reduction->repeats;
    const int64_t width = reduction->src.width;
    const int64_t active = aiv_active_lanes(repeats, repeat);
    aiv_stage(core->ub, &reduction->src, repeats, repeat, 1, row);
    aiv_fill_neutral(core, reduction, row + active * width, repeats->lanes - active);
    for (int64_t lane = 0; repeats->is_sparse && lane < active; lane++) {
        if (!aiv_lane_is_on(repeats, repeat, lane)) {
            aiv_fill_neutral(core, reduction, row + lane * width, 1);
        }
    }
}

void aiv_reduce_groups(const aiv_core *core, const aiv_reduction *reduction, int64_t first,
                       int64_t count, int64_t group, uint8_t *results) {
    const aiv_repeats *repeats = &reduction->repeats;
    const aiv_operand *src = &reduction->src;
    const int64_t groups = repeats->lanes >> log2_of(group);
    const bool is_plain = !repeats->is_sparse && src->blk_step == AIV_BLOCK;
    for (int64_t repeat = first, step; repeat < first + count;
         repeat += step, results += step * groups * src->width) {
        step = 1;
        if (is_plain && aiv_active_lanes(repeats, repeat) == repeats->lanes) {
            const int64_t whole = min64(
                first + count, repeats->count - (repeats->last_active < repeats->lanes ? 1 : 0));
            step = src->rep_step == AIV_REPEAT ? whole - repeat : 1;
            reduction->tree(results, core->ub + aiv_lane_address(src, repeat, 0), step * groups,
                            group);
        } else {
            _Alignas(AIV_BLOCK) uint8_t row[AIV_REPEAT];
            aiv_stage_neutral(core, reduction, repeat, row);
            reduction->tree(results, row, groups, group);
        }
    }
}

int64_t aiv_find_lane(const aiv_core *core, const aiv_reduction *reduction, int64_t repeat,
                      const uint8_t *value) {
    const bool is_nan = isnan(aiv_load(reduction->dtype, value, 0));
    for (int64_t lane = 0; lane < reduction->repeats.lanes; lane++) {

        if (aiv_lane_is_on(&reduction->repeats, repeat, lane)) {
            const uint8_t *element = core->ub + aiv_lane_address(&reduction->src, repeat, lane);
            if (is_nan ? isnan(aiv_load(reduction->dtype, element, 0))
                       : memcmp(element, value, (size_t)reduction->src.width) == 0) {
                return lane;
            }
        }
    }
    return -1;
}
