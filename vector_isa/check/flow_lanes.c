/* Undefined data in lane-wise instructions. */
#include "vector_isa/check/flows.h"

#include <string.h>

/* The operands that it reads: its sources, then dst if it reads that too. */
static int32_t input_count(const aiv_effect *effect) {
    return effect->sources + ((effect->traits & AIV_READS_DST) != 0 ? 1 : 0);
}

static const aiv_operand *input_at(const aiv_effect *effect, int32_t index) {
    return index < effect->sources ? &effect->src[index] : effect->dst;
}

/* A run lies within one block of each operand, so its shadow is these bytes or all zeros. */
static const uint8_t *shadow_at(const aiv_core *core, int64_t address, aiv_origin_id *origin) {
    static const uint8_t defined[AIV_BLOCK];
    const aiv_origin_id id = core->check->shadow.blocks[address / AIV_BLOCK];
    *origin = *origin == 0 ? id : *origin;
    return id == 0 ? defined : core->check->shadow.bits + address;
}

static bool is_undefined(const uint8_t *bits, int64_t width) {
    uint8_t any = 0;
    for (int64_t i = 0; i < width; i++) {
        any |= bits[i];
    }
    return any != 0;
}

/* Sets each lane of a block of `out` in which `bits` has one set. A word holds whole lanes. */
static bool widen_to_lanes(const uint8_t *bits, int64_t width, uint8_t *out) {
    const uint64_t lane = UINT64_MAX >> (64 - 8 * width);
    const uint64_t tops = UINT64_MAX / lane << (8 * width - 1);
    uint64_t words[AIV_BLOCK / 8];
    uint64_t set[AIV_BLOCK / 8];
    uint64_t any = 0;
    memcpy(words, bits, AIV_BLOCK);
    memcpy(set, out, AIV_BLOCK);
    for (int32_t i = 0; i < AIV_BLOCK / 8; i++) {
        const uint64_t nonzero = (((words[i] & ~tops) + ~tops) | words[i]) & tops;
        set[i] |= (nonzero >> (8 * width - 1)) * lane;
        any |= nonzero;
    }
    memcpy(out, set, AIV_BLOCK);
    return any != 0;
}

/* Arithmetic: one undefined bit makes the whole lane so. */
static aiv_origin_id spread_by_lane(const aiv_core *core, const aiv_effect *effect,
                                    aiv_lane_run run, uint8_t *out) {
    aiv_origin_id origin = 0;
    for (int32_t i = 0; i < input_count(effect); i++) {
        const aiv_operand *input = input_at(effect, i);
        aiv_origin_id id = 0;
        const uint8_t *bits = shadow_at(core, aiv_lane_address(input, run.repeat, run.first), &id);
        if (id != 0 && input->width == effect->dst->width &&
            run.count * input->width == AIV_BLOCK) {
            origin = widen_to_lanes(bits, input->width, out) && origin == 0 ? id : origin;
            continue;
        }
        for (int64_t lane = 0; id != 0 && lane < run.count; lane++) {
            if (is_undefined(bits + lane * input->width, input->width)) {
                memset(out + lane * effect->dst->width, 0xFF, (size_t)effect->dst->width);
                origin = origin == 0 ? id : origin;
            }
        }
    }
    return origin;
}

/* A defined 0 decides a bit of And whatever the other operand holds, as a 1 does for Or. */
static aiv_origin_id spread_by_bit(const aiv_core *core, const aiv_effect *effect, aiv_lane_run run,
                                   uint8_t *out) {
    aiv_origin_id origin = 0;
    const int64_t bytes = run.count * effect->dst->width;
    const int64_t a = aiv_lane_address(&effect->src[0], run.repeat, run.first);
    const uint8_t *a_bits = shadow_at(core, a, &origin);
    if (effect->sources == 1) {
        memcpy(out, a_bits, (size_t)bytes);
        return origin;
    }
    const int64_t b = aiv_lane_address(&effect->src[1], run.repeat, run.first);
    const uint8_t *b_bits = shadow_at(core, b, &origin);
    const uint8_t flip = (effect->traits & AIV_ONE_DECIDES) != 0 ? 0xFF : 0;
    for (int64_t i = 0; origin != 0 && i < bytes; i++) {
        out[i] = (uint8_t)((a_bits[i] & b_bits[i]) | (a_bits[i] & (core->ub[b + i] ^ flip)) |
                           (b_bits[i] & (core->ub[a + i] ^ flip)));
    }
    return origin;
}

static aiv_origin_id spread_by_choice(const aiv_core *core, const aiv_effect *effect,
                                      aiv_lane_run run, uint8_t *out) {
    aiv_origin_id origin = 0;
    const int64_t width = effect->dst->width;
    const int64_t bits = effect->choices->address + run.repeat * effect->choices_step;
    for (int64_t lane = run.first; lane < run.first + run.count; lane++, out += width) {
        const int32_t chosen =
            bit_at(core->ub + bits, lane) == ((effect->traits & AIV_SCALAR_FIRST) != 0);
        if ((aiv_shadow_byte(&core->check->shadow, bits + lane / 8) >> lane % 8 & 1) != 0) {
            (void)shadow_at(core, bits + lane / 8, &origin);
            memset(out, 0xFF, (size_t)width);
        } else if (chosen < effect->sources &&
                   aiv_lane_origin(core, &effect->src[chosen], run.repeat, lane) != 0) {
            memcpy(
                out,
                shadow_at(core, aiv_lane_address(&effect->src[chosen], run.repeat, lane), &origin),
                (size_t)width);
        }
    }
    return origin;
}

static int64_t widest_of(const aiv_effect *effect) {
    const int64_t width = aiv_width_of(effect->dst->view);
    return effect->sources > 0 ? max64(width, aiv_width_of(effect->src->view)) : width;
}

static aiv_span span_of_repeat(const aiv_operand *operand, const aiv_repeats *repeats,
                               int64_t repeat) {
    const int64_t last = aiv_lane_address(operand, repeat, aiv_active_lanes(repeats, repeat) - 1);
    return (aiv_span){aiv_lane_address(operand, repeat, 0), last + operand->width};
}

/* Most repeats of a ragged tile read nothing undefined, and those need no walk over their blocks.
 */
static bool defines_repeat(aiv_core *core, const aiv_effect *effect, int64_t repeat) {
    const aiv_repeats *repeats = effect->repeats;
    aiv_shadow *shadow = &core->check->shadow;
    if (effect->choices != NULL || repeats->is_sparse || !aiv_is_contiguous(effect->dst, repeats)) {
        return false;
    }
    for (int32_t i = 0; i < input_count(effect); i++) {
        if (!aiv_shadow_has_no_origin(shadow,
                                      span_of_repeat(input_at(effect, i), repeats, repeat))) {
            return false;
        }
    }
    const aiv_span dst = span_of_repeat(effect->dst, repeats, repeat);
    if (!aiv_shadow_has_no_origin(shadow, dst)) {
        aiv_shadow_fill(shadow, dst, 0);
    }
    return true;
}

static void spread(aiv_core *core, const aiv_effect *effect) {
    const uint32_t traits = effect->traits;
    const int64_t widest = widest_of(effect);
    aiv_origin_id last_seen = 0;
    aiv_origin_id last_derived = 0;
    for (aiv_lane_run run = {0}; aiv_next_lanes(effect->repeats, AIV_BLOCK / widest, &run);) {
        if (run.first == 0 && defines_repeat(core, effect, run.repeat)) {
            run.count = effect->repeats->lanes;
            continue;
        }
        uint8_t bits[AIV_BLOCK] = {0};
        const aiv_origin_id origin =
            effect->flow == AIV_FLOW_SELECT  ? spread_by_choice(core, effect, run, bits)
            : (traits & AIV_KEEPS_BITS) != 0 ? spread_by_bit(core, effect, run, bits)
                                             : spread_by_lane(core, effect, run, bits);
        const int64_t begin = aiv_lane_address(effect->dst, run.repeat, run.first);
        const aiv_span span = {begin, begin + run.count * effect->dst->width};
        if (origin != 0 && origin != last_seen) {
            last_seen = origin;
            last_derived = aiv_shadow_derive(&core->check->shadow, origin, core->where);
        }
        if (origin != 0 || core->check->shadow.blocks[begin / AIV_BLOCK] != 0) {
            aiv_shadow_store(&core->check->shadow, span, bits, last_derived);
        }
    }
}

void aiv_follow_lanes(aiv_core *core, const aiv_effect *effect) {
    if (effect->repeats != NULL) {
        spread(core, effect);
        return;
    }
    const aiv_span hull = effect->dst->bytes.hull;
    const aiv_repeats repeats = aiv_repeats_of_count(
        (hull.end - hull.begin) / aiv_width_of(effect->dst->view), widest_of(effect));
    aiv_operand operands[3] = {0};
    for (int32_t i = 0; i <= effect->sources; i++) {
        aiv_operand_as_repeats(&operands[i], i == 0 ? effect->dst : &effect->src[i - 1], &repeats);
    }
    aiv_effect in_repeats = *effect;
    in_repeats.dst = operands;
    in_repeats.src = operands + 1;
    in_repeats.repeats = &repeats;
    in_repeats.choices_step = repeats.lanes / 8;
    spread(core, &in_repeats);
}

void aiv_follow_compare(aiv_core *core, const aiv_effect *effect) {
    const aiv_repeats *repeats = effect->repeats;
    const aiv_span dst = effect->dst->bytes.hull;
    uint8_t *undefined = memset(core->check->scratch, 0, (size_t)(dst.end - dst.begin));
    aiv_origin_id origin = 0;
    for (const aiv_operand *src = effect->src; src < effect->src + effect->sources; src++) {
        const aiv_origin_id own = aiv_origin_of(core, src);
        origin = origin != 0 ? origin : own;
        for (aiv_lane_run run = {0}; own != 0 && aiv_next_lanes(repeats, 1, &run);) {
            const int64_t bit = run.repeat * repeats->lanes + run.first;
            undefined[bit / 8] |=
                (uint8_t)(aiv_lane_origin(core, src, run.repeat, run.first) != 0 ? 1U << bit % 8
                                                                                 : 0);
        }
    }
    aiv_shadow *shadow = &core->check->shadow;
    aiv_shadow_store(shadow, dst, undefined, aiv_shadow_derive(shadow, origin, core->where));
}
