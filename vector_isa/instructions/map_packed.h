/* Lane-wise instructions on contiguous operands. Most are one call of the loop. This is inline so
 * that each entry point keeps only what it needs. */
#ifndef AIV_INSTRUCTIONS_MAP_PACKED_H
#define AIV_INSTRUCTIONS_MAP_PACKED_H

#include "vector_isa/instructions/map.h"

/* The general ways: for a count form whose operands have been placed, for a repeat form, and for no
 * lanes at all. They take copies, so that the quick way can keep its map in registers. */
void aiv_map_as_repeats(aiv_core *core, aiv_map map, int64_t count, const aiv_map_operands *dense);
void aiv_map_strided(aiv_core *core, aiv_map map, aiv_mask mask, int64_t repeat_times,
                     aiv_binary_repeat_params strides);
void aiv_map_empty(aiv_core *core, aiv_map map) __attribute__((cold));

AIV_ALWAYS_INLINE const char *aiv_map_source_name(const aiv_map *map, int32_t index) {
    return map->sources == 1 ? "src" : index == 0 ? "src0" : "src1";
}

AIV_ALWAYS_INLINE void aiv_map_place_bits(aiv_core *core, const aiv_map *map, aiv_operand *bits,
                                          int64_t lanes) {
    aiv_place_dense(core, "the bits", bits, map->bits, AIV_READ, units_of(lanes, 8), AIV_BLOCK);
}

AIV_ALWAYS_INLINE void aiv_map_effect(const aiv_map *map, const aiv_map_operands *at,
                                      int64_t repeats, int64_t elements, aiv_effect *effect) {
    const bool selects = (map->traits & AIV_SELECTS) != 0;
    aiv_effect_init(effect, selects ? AIV_FLOW_SELECT : AIV_FLOW_LANES, AIV_PIPE_V, &at->dst,
                    at->src, map->sources);
    effect->traits = map->traits;
    effect->choices = selects ? &at->bits : NULL;
    effect->cost = map->cost;
    effect->work = repeats;
    effect->site = map->site;
    if (map->site != NULL) {
        map->site->elements += elements;
    }
}

AIV_ALWAYS_INLINE bool aiv_partly_overlaps(const aiv_operand *dst, const aiv_operand *src) {
    const aiv_span a = dst->bytes.hull;
    const aiv_span b = src->bytes.hull;
    return aiv_spans_meet(a, b) && (a.begin != b.begin || a.end != b.end);
}

AIV_ALWAYS_INLINE bool aiv_map_is_simple(aiv_core *core, const aiv_map *map,
                                         const aiv_map_operands *at) {
    return (map->sources < 1 || !aiv_partly_overlaps(&at->dst, &at->src[0])) &&
           (map->sources < 2 || !aiv_partly_overlaps(&at->dst, &at->src[1])) &&
           (map->traits & (AIV_REUSES_BITS | AIV_SCALAR_AS_ROW)) == 0 &&
           !aiv_map_needs_survey(core, map, at);
}

AIV_ALWAYS_INLINE void aiv_map_packed(aiv_core *core, const aiv_map *map, int64_t count) {
    const int64_t width = aiv_width_of(map->dst);
    const int64_t src_width = (map->traits & AIV_CONVERTS) != 0 ? aiv_width_of(map->src[0]) : width;
    aiv_map_operands at;
    if (map->sources > 0) {
        aiv_place_dense(core, aiv_map_source_name(map, 0), &at.src[0], map->src[0], AIV_READ,
                        count * src_width, AIV_BLOCK);
    }
    if (map->sources > 1) {
        aiv_place_dense(core, "src1", &at.src[1], map->src[1], AIV_READ, count * src_width,
                        AIV_BLOCK);
    }
    if ((map->traits & AIV_SELECTS) != 0) {
        aiv_map_place_bits(core, map, &at.bits,
                           (map->traits & AIV_REUSES_BITS) != 0 ? min64(count, AIV_REPEAT / width)
                                                                : count);
    }
    aiv_place_dense(core, "dst", &at.dst, map->dst, AIV_WRITE, count * width, AIV_BLOCK);
    if (AIV_UNLIKELY(!aiv_map_is_simple(core, map, &at))) {
        aiv_map_as_repeats(core, *map, count, &at);
        return;
    }
    aiv_effect effect;
    aiv_map_effect(map, &at,
                   (count * max64(width, src_width) + AIV_REPEAT - 1) >> log2_of(AIV_REPEAT), count,
                   &effect);
    aiv_declare(core, &effect);
    aiv_lane_job job;
    aiv_map_start_job(map, &job);
    job.dst = core->ub + at.dst.address;
    job.a = map->sources > 0 ? core->ub + at.src[0].address : NULL;
    job.b = map->sources > 1 ? core->ub + at.src[1].address : NULL;
    job.count = count;
    job.rows = 1;
    job.dst_step = job.a_step = job.b_step = 0;
    if ((map->traits & AIV_SELECTS) != 0) {
        job.bits = core->ub + at.bits.address;
    }
    map->loop(&job);
}

AIV_ALWAYS_INLINE void aiv_map_count(aiv_core *core, const aiv_map *map, int64_t count) {
    if (aiv_begin_count(core, count)) {
        aiv_map_packed(core, map, count);
    } else {
        aiv_map_empty(core, *map);
    }
}

/* The elements of a repeat form whose operands are all contiguous; else 0. */
AIV_ALWAYS_INLINE int64_t aiv_packed_count(const aiv_core *core, const aiv_map *map, aiv_mask mask,
                                           int64_t repeat_times,
                                           const aiv_binary_repeat_params *strides) {
    const int64_t lanes = AIV_REPEAT >> log2_of(aiv_map_widest(map));
    if (mask.kind != AIV_MASK_LANES || mask.low > (uint64_t)lanes ||
        core->counter_mode_at != NULL || strides->dst_blk_stride != 1 ||
        (map->sources > 0 && strides->src0_blk_stride != 1) ||
        (map->sources > 1 && strides->src1_blk_stride != 1)) {
        return 0;
    }
    const bool repeats_follow =
        mask.low == (uint64_t)lanes && (map->traits & AIV_CONVERTS) == 0 &&
        strides->dst_rep_stride == AIV_BLOCKS_PER_REPEAT &&
        (map->sources < 1 || strides->src0_rep_stride == AIV_BLOCKS_PER_REPEAT) &&
        (map->sources < 2 || strides->src1_rep_stride == AIV_BLOCKS_PER_REPEAT);
    return repeat_times == 1 ||
                   (repeats_follow && repeat_times > 1 && repeat_times <= AIV_MOST_REPEATS)
               ? repeat_times * (int64_t)mask.low
               : 0;
}

AIV_ALWAYS_INLINE void aiv_map_masked(aiv_core *core, const aiv_map *map, aiv_mask mask,
                                      int64_t repeat_times,
                                      const aiv_binary_repeat_params *strides) {
    const int64_t count = aiv_packed_count(core, map, mask, repeat_times, strides);
    if (count > 0) {
        core->mask = aiv_mask_lanes((int64_t)mask.low);
        aiv_map_packed(core, map, count);
        return;
    }
    aiv_map_strided(core, *map, mask, repeat_times, *strides);
}

#endif
