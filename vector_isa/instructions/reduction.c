#include "vector_isa/instructions/reduction.h"

#include "vector_isa/numerics/formats.h"

#include <math.h>
#include <string.h>

void aiv_reduction_init(aiv_core *core, aiv_reduction *reduction, aiv_tree_op op,
                        aiv_dtype_set dtypes, aiv_view dst, aiv_view src, int64_t blk_stride,
                        int64_t rep_stride) {
    reduction->op = op;
    reduction->dtype = aiv_need_dtype(core, src, dtypes);
    reduction->tree = core->lanes->tree[op][reduction->dtype];
    aiv_need_same_dtype(core, dst, src);
    aiv_need_range(core, "src_blk_stride", blk_stride, 0, UINT16_MAX);
    aiv_need_range(core, "src_rep_stride", rep_stride, 0, UINT16_MAX);
    aiv_operand_init(&reduction->src, src, blk_stride, rep_stride);
}

void aiv_fill_neutral(const aiv_core *core, const aiv_reduction *reduction, uint8_t *elements,
                      int64_t count) {
    const double extreme = reduction->op == AIV_TREE_MAX ? -INFINITY : INFINITY;
    const uint64_t neutral =
        reduction->op == AIV_TREE_SUM ? 0 : aiv_encode(reduction->dtype, extreme, AIV_CAST_RINT);
    core->lanes->map[AIV_LANE_DUPLICATE][reduction->dtype](
        &(aiv_lane_job){.dst = elements, .count = count, .rows = 1, .scalar = neutral});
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

aiv_kept_result *aiv_start_keeping(aiv_core *core, const aiv_reduction *reduction) {
    aiv_kept_result *kept =
        reduction->op == AIV_TREE_SUM ? &core->registers.sum : &core->registers.extreme;
    *kept = (aiv_kept_result){.made_at = core->where,
                              .dtype = reduction->dtype,
                              .is_defined =
                                  aiv_lanes_are_defined(core, &reduction->src, &reduction->repeats),
                              .index = -1};
    return kept;
}

static uint64_t take_kept(aiv_core *core, const aiv_kept_result *kept, aiv_dtype dtype) {
    (void)aiv_need_dtype(core, aiv_view_of(0, dtype), AIV_REALS);
    if (kept->made_at == NULL || kept->dtype != dtype) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .other = kept->made_at,
                             .fix = "call it after the reduction, with the same type"},
                  "%s: the last such reduction was not of %s", core->instruction,
                  aiv_dtype_name(dtype));
    }
    if (!kept->is_defined) {
        aiv_report(core,
                   (aiv_note){.kind = AIV_UNDEFINED_DATA,
                              .other = kept->made_at,
                              .fix = "reduce only elements that have been written"},
                   "%s reads the result of a reduction over undefined data", core->instruction);
    }
    return kept->bits;
}

uint64_t aiv_get_acc_val_fn(aiv_core *core, aiv_where where, aiv_dtype dtype) {
    aiv_begin(core, "GetAccVal", where);
    return take_kept(core, &core->registers.sum, dtype);
}

uint64_t aiv_get_reduce_max_min_count_fn(aiv_core *core, aiv_where where, aiv_dtype dtype,
                                         int64_t *index) {
    aiv_begin(core, "GetReduceMaxMinCount", where);
    aiv_need_form(core, core->chip->keeps_last_extreme);
    *index = core->registers.extreme.index;
    return take_kept(core, &core->registers.extreme, dtype);
}
