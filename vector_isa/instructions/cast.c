/* Cast. Lanes and the mask follow the wider type. */
#include "vector_isa/instructions/map_packed.h"

/* The 910B's float-to-float Cast gives +0 for -0, as adding +0 does. */
static void round_without_negative_zero(const aiv_lane_job *job) {
    const aiv_lanes *lanes = aiv_lanes_active();
    lanes->cast[AIV_FLOAT32][AIV_FLOAT32](job);
    const aiv_lane_job add_zero = {.dst = job->dst,
                                   .a = job->dst,
                                   .count = job->count,
                                   .rows = job->rows,
                                   .dst_step = job->dst_step,
                                   .a_step = job->dst_step};
    lanes->map[AIV_LANE_ADDS][AIV_FLOAT32](&add_zero);
}

AIV_ALWAYS_INLINE void prepare(aiv_core *core, aiv_where where, aiv_map *map, aiv_local dst,
                               aiv_local src, aiv_round_mode mode) {
    aiv_begin(core, "Cast", where);
    const aiv_dtype to = aiv_need_dtype(core, dst.view, AIV_NUMBERS);
    const aiv_dtype from = aiv_need_dtype(core, src.view, AIV_NUMBERS);
    aiv_need_range(core, "the rounding mode", mode, AIV_CAST_NONE, AIV_CAST_ODD);
    if (!aiv_cast_exists(core->chip->arch, to, from, mode)) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_UNSUPPORTED,
                       .fix = "choose another rounding mode, or go through float16 or float32"},
            "%s has no Cast from %s to %s with %s", core->sim->options.device->name,
            aiv_dtype_name(from), aiv_dtype_name(to), aiv_round_mode_name(mode));
    }
    const bool loses_sign = to == from && core->chip->same_type_cast_drops_negative_zero;
    aiv_map_init(map, loses_sign ? round_without_negative_zero : core->lanes->cast[to][from],
                 &core->costs[AIV_COST_CAST], AIV_CONVERTS, dst.view);
    map->src[map->sources++] = src.view;
    map->round = mode;
}

void aiv_cast_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, aiv_round_mode mode,
                 int64_t count) {
    aiv_map map;
    prepare(core, where, &map, dst, src, mode);
    aiv_map_count(core, &map, count);
}

void aiv_cast_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                        aiv_round_mode mode, aiv_mask mask, int64_t repeat_times,
                        aiv_unary_repeat_params params) {
    aiv_map map;
    prepare(core, where, &map, dst, src, mode);
    aiv_need_unary_strides(core, &params, UINT8_MAX);
    const aiv_binary_repeat_params strides = aiv_as_binary(params);
    aiv_map_masked(core, &map, mask, repeat_times, &strides);
}
