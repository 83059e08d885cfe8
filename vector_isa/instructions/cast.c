/* Cast and Truncate. Lanes and the mask follow the wider type. */
#include "aivsim/convert.h"
#include "vector_isa/instructions/map_packed.h"
#include "vector_isa/lanes/conversions.h"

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

static bool has_int4(aiv_local dst, aiv_local src) {
    return aiv_dtype_of(dst) == AIV_INT4 || aiv_dtype_of(src) == AIV_INT4;
}

/* Beside int4, a lane is a pair of elements: a byte on one side, and four on the other. */
static aiv_view in_pairs(aiv_view view) {
    return aiv_view_as(view, aiv_view_dtype(view) == AIV_INT4 ? AIV_UINT8 : AIV_UINT32);
}

/* Changes to the general loop where int4 or a register asks for it. */
static void steer(const aiv_core *core, aiv_map *map, aiv_dtype to, aiv_dtype from) {
    const aiv_registers *registers = &core->registers;
    const bool is_global = aiv_ctrl_bit(registers, AIV_CTRL_IS_GLOBAL);
    const bool is_scaled = from == AIV_INT32 && to == AIV_FLOAT16;
    const aiv_conversion how = {
        .to = (uint8_t)to,
        .from = (uint8_t)from,
        .wraps =
            is_global && aiv_ctrl_bit(registers, AIV_CTRL_CASTS_WRAP) && !aiv_dtype_is_float(to),
        .saturates =
            !is_global && (to == AIV_FLOAT16 || (to == AIV_BFLOAT16 && from == AIV_FLOAT32)),
        .scale = is_scaled ? (uint16_t)registers->deq_scale : AIV_HALF_ONE};
    const bool packs = to == AIV_INT4 || from == AIV_INT4;
    if (packs || how.wraps || how.saturates || how.scale != AIV_HALF_ONE) {
        map->loop = aiv_convert;
        map->scalar = aiv_conversion_bits(how);
    }
    if (packs) {
        map->dst = map->bits = in_pairs(map->dst);
        map->src[0] = in_pairs(map->src[0]);
    }
}

static aiv_mask mask_of_pairs(aiv_core *core, aiv_mask mask) {
    if (mask.kind != AIV_MASK_BITS || core->counter_mode_at != NULL) {
        aiv_need_even(core, "the mask of an int4 Cast", (int64_t)mask.low);
        return aiv_mask_lanes((int64_t)mask.low / 2);
    }
    uint64_t pairs = 0;
    for (unsigned i = 0; i < 64; i++) {
        const uint64_t two = (i < 32 ? mask.low : mask.high) >> 2 * (i % 32) & 3;
        aiv_need_even(core, "the number of lanes that are on in a byte of int4",
                      __builtin_popcountll(two));
        pairs |= (two & 1) << i;
    }
    return aiv_mask_bits(pairs, 0);
}

AIV_ALWAYS_INLINE void prepare(aiv_core *core, aiv_where where, aiv_map *map, aiv_local dst,
                               aiv_local src, aiv_round_mode mode) {
    aiv_begin(core, "Cast", where);
    const aiv_dtype to = aiv_need_dtype(core, dst.view, AIV_NUMBERS | 1 << AIV_INT4);
    const aiv_dtype from = aiv_need_dtype(core, src.view, AIV_NUMBERS | 1 << AIV_INT4);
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
    if (AIV_UNLIKELY(has_int4(dst, src) || core->registers.ctrl != AIV_CTRL_AT_START ||
                     core->registers.deq_scale != AIV_HALF_ONE)) {
        aiv_map steered = *map; /* so that the usual way can keep its map in registers */
        steer(core, &steered, to, from);
        *map = steered;
    }
}

void aiv_cast_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, aiv_round_mode mode,
                 int64_t count) {
    aiv_map map;
    prepare(core, where, &map, dst, src, mode);
    if (has_int4(dst, src)) {
        aiv_need_even(core, "the count of an int4 Cast", count);
        count /= 2;
    }
    aiv_map_count(core, &map, count);
}

void aiv_cast_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                        aiv_round_mode mode, aiv_mask mask, int64_t repeat_times,
                        aiv_unary_repeat_params params) {
    aiv_map map;
    prepare(core, where, &map, dst, src, mode);
    aiv_need_unary_strides(core, &params, UINT8_MAX);
    const aiv_binary_repeat_params strides = aiv_as_binary(params);
    if (has_int4(dst, src)) {
        mask = mask.kind == AIV_MASK_PLACEHOLDER ? core->mask : mask;
        aiv_map_strided(core, map, mask_of_pairs(core, mask), repeat_times, strides);
        core->mask = mask;
    } else {
        aiv_map_masked(core, &map, mask, repeat_times, &strides);
    }
}

void aiv_truncate_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                     aiv_round_mode mode, int64_t count) {
    aiv_begin(core, "Truncate", where);
    const aiv_dtype dtype = aiv_need_dtype(core, dst.view, core->chip->dtypes.truncate);
    aiv_need_same_dtype(core, dst.view, src.view);
    aiv_need_range(core, "the rounding mode", mode, AIV_CAST_RINT, AIV_CAST_TRUNC);
    aiv_map map;
    aiv_map_init(&map, core->lanes->cast[dtype][dtype], &core->costs[AIV_COST_CAST], AIV_CONVERTS,
                 dst.view);
    map.src[map.sources++] = src.view;
    map.round = mode;
    aiv_map_count(core, &map, count);
}
