/* Cast and Truncate. Lanes and the mask follow the wider type. */
#include "vector_isa/instructions/cast.h"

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

static bool packs(aiv_local dst, aiv_local src) {
    return ((1U << aiv_dtype_of(dst) | 1U << aiv_dtype_of(src)) & AIV_B4) != 0;
}

/* Beside a 4-bit type, a lane is a pair of elements: a byte on one side, and four on the other. */
static aiv_view in_pairs(aiv_view view) {
    return aiv_view_as(view, aiv_dtype_bits(aiv_view_dtype(view)) == 4 ? AIV_UINT8 : AIV_UINT32);
}

/* Whether a Cast to a float has a saturating mode: where numbers can be too large, but never to
 * float32. */
static bool may_saturate(aiv_dtype to, aiv_dtype from) {
    if (aiv_dtype_bits(to) == 8) {
        return to != AIV_FLOAT8_E8M0;
    }
    return aiv_dtype_bits(to) == 16 &&
           (aiv_dtype_bits(from) > 16 || (to == AIV_FLOAT16 && from == AIV_BFLOAT16));
}

static aiv_conversion conversion_of(const aiv_registers *registers, aiv_dtype to, aiv_dtype from,
                                    bool saturates) {
    aiv_conversion how = {.to = (uint8_t)to, .from = (uint8_t)from, .scale = AIV_HALF_ONE};
    const bool is_global = aiv_ctrl_bit(registers, AIV_CTRL_IS_GLOBAL);
    if (!aiv_dtype_is_float(to)) {
        const bool may_wrap = aiv_dtype_is_float(from) || aiv_dtype_bits(to) < aiv_dtype_bits(from);
        how.wraps =
            may_wrap && (is_global ? aiv_ctrl_bit(registers, AIV_CTRL_CASTS_WRAP) : !saturates);
        return how;
    }
    const bool is_ieee_like8 = to == AIV_FLOAT8_E4M3FN || to == AIV_FLOAT8_E5M2;
    how.saturates = may_saturate(to, from) && aiv_floats_saturate(registers, saturates);
    how.drops_nan =
        how.saturates && !(is_ieee_like8 && aiv_ctrl_bit(registers, AIV_CTRL_FLOAT8_KEEPS_NAN));
    if (from == AIV_INT32 && to == AIV_FLOAT16) {
        how.scale = (uint16_t)registers->deq_scale;
    }
    return how;
}

static aiv_lane_fn *loop_of(const aiv_core *core, aiv_conversion how) {
    aiv_lane_fn *usual = core->lanes->cast[how.to][how.from];
    const bool is_steered = how.in_pairs || how.wraps || how.saturates || how.scale != AIV_HALF_ONE;
    return is_steered || usual == NULL ? aiv_convert : usual;
}

aiv_lane_fn *aiv_cast_loop(const aiv_core *core, aiv_dtype to, aiv_dtype from, bool saturates,
                           uint64_t *scalar) {
    const aiv_conversion how = conversion_of(&core->registers, to, from, saturates);
    *scalar = aiv_conversion_bits(how);
    const bool exists =
        core->lanes->cast[to][from] != NULL || aiv_cast_has_modes(core->chip->arch, to, from);
    return exists ? loop_of(core, how) : NULL;
}

/* Changes to the general loop where a type or a register asks for it. */
static void steer(const aiv_core *core, aiv_map *map, aiv_dtype to, aiv_dtype from) {
    const bool is_packed = ((1U << to | 1U << from) & AIV_B4) != 0;
    aiv_conversion how =
        conversion_of(&core->registers, aiv_dtype_part(to), aiv_dtype_part(from), true);
    how.in_pairs = is_packed || aiv_dtype_is_complex(to);
    if (loop_of(core, how) == aiv_convert) {
        map->loop = aiv_convert;
        map->scalar = aiv_conversion_bits(how);
    }
    if (is_packed) {
        map->dst = map->bits = in_pairs(map->dst);
        map->src[0] = in_pairs(map->src[0]);
    }
}

static aiv_mask mask_of_pairs(aiv_core *core, aiv_mask mask) {
    if (mask.kind != AIV_MASK_BITS || core->counter_mode_at != NULL) {
        aiv_need_even(core, "the mask of a 4-bit Cast", (int64_t)mask.low);
        return aiv_mask_lanes((int64_t)mask.low / 2);
    }
    uint64_t pairs = 0;
    for (unsigned i = 0; i < 64; i++) {
        const uint64_t two = (i < 32 ? mask.low : mask.high) >> 2 * (i % 32) & 3;
        aiv_need_even(core, "the number of lanes that are on in a byte of a 4-bit type",
                      __builtin_popcountll(two));
        pairs |= (two & 1) << i;
    }
    return aiv_mask_bits(pairs, 0);
}

AIV_ALWAYS_INLINE void prepare(aiv_core *core, aiv_where where, aiv_map *map, aiv_local dst,
                               aiv_local src, aiv_round_mode mode) {
    aiv_begin(core, "Cast", where);
    const aiv_dtype to = aiv_need_dtype(core, dst.view, AIV_ANY);
    const aiv_dtype from = aiv_need_dtype(core, src.view, AIV_ANY);
    aiv_need_range(core, "the rounding mode", mode, AIV_CAST_NONE, AIV_CAST_HYBRID);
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
    if (AIV_UNLIKELY(map->loop == NULL || core->registers.ctrl != AIV_CTRL_AT_START ||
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
    if (packs(dst, src)) {
        aiv_need_even(core, "the count of a 4-bit Cast", count);
        count /= 2;
    }
    aiv_map_count(core, &map, count);
}

void aiv_cast_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                        aiv_round_mode mode, aiv_mask mask, int64_t repeat_times,
                        aiv_unary_repeat_params params) {
    aiv_map map;
    prepare(core, where, &map, dst, src, mode);
    aiv_need_form(core, ((1U << aiv_dtype_of(dst) | 1U << aiv_dtype_of(src)) &
                         (AIV_COMPLEX | 1U << AIV_FLOAT64)) == 0);
    aiv_need_unary_strides(core, &params, UINT8_MAX);
    const aiv_binary_repeat_params strides = aiv_as_binary(params);
    if (packs(dst, src)) {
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
