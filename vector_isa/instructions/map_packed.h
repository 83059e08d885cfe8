/* Lane-wise instructions on contiguous operands. Most are defined and untangled, and are then one
 * call of the loop. This is inline so that each entry point keeps only what it needs. */
#ifndef AIV_INSTRUCTIONS_MAP_PACKED_H
#define AIV_INSTRUCTIONS_MAP_PACKED_H

#include "vector_isa/instructions/map.h"

typedef struct aiv_map_spans {
    aiv_span dst, src[2], bits;
} aiv_map_spans;

/* The general ways: for a count form whose operands have been touched, and for a repeat form. They
 * take copies, so that the quick way can keep its map in registers. */
void aiv_map_as_repeats(aiv_core *core, aiv_map map, int64_t count, aiv_map_spans at);
void aiv_map_strided(aiv_core *core, aiv_map map, aiv_mask mask, int64_t repeat_times,
                     aiv_binary_repeat_params strides);

AIV_ALWAYS_INLINE const char *aiv_map_source_name(const aiv_map *map, int32_t index) {
    return map->sources == 1 ? "src" : index == 0 ? "src0" : "src1";
}

AIV_ALWAYS_INLINE aiv_span aiv_map_touch_bits(aiv_core *core, const aiv_map *map, int64_t lanes) {
    return aiv_touch_dense(core, "the bits", map->bits, AIV_V_READ, units_of(lanes, 8), AIV_BLOCK);
}

AIV_ALWAYS_INLINE void aiv_map_charge(aiv_core *core, const aiv_map *map, int64_t repeats,
                                      int64_t elements) {
    const double cycles = aiv_charge_vector(core, map->dst, map->cost, repeats);
    if (map->site != NULL) {
        map->site->cycles += cycles;
        map->site->elements += elements;
    }
}

AIV_ALWAYS_INLINE bool aiv_is_tangled(aiv_span dst, aiv_span src) {
    return aiv_spans_meet(dst, src) && (dst.begin != src.begin || dst.end != src.end);
}

AIV_ALWAYS_INLINE bool aiv_map_is_simple(aiv_core *core, const aiv_map *map,
                                         const aiv_map_spans *at) {
    if ((map->sources > 0 && aiv_is_tangled(at->dst, at->src[0])) ||
        (map->sources > 1 && aiv_is_tangled(at->dst, at->src[1])) ||
        (map->traits & AIV_REUSES_BITS) != 0 ||
        (map->site != NULL && core->sim->options.track_ranges)) {
        return false;
    }
    return !core->checking ||
           ((map->sources < 1 || aiv_is_defined_span(core, map->src[0], at->src[0])) &&
            (map->sources < 2 || aiv_is_defined_span(core, map->src[1], at->src[1])) &&
            ((map->traits & AIV_SELECTS) == 0 || aiv_is_defined_span(core, map->bits, at->bits)) &&
            ((map->traits & AIV_READS_DST) == 0 || aiv_is_defined_span(core, map->dst, at->dst)));
}

AIV_ALWAYS_INLINE void aiv_map_packed(aiv_core *core, const aiv_map *map, int64_t count) {
    const int64_t width = aiv_width_of(map->dst);
    const int64_t src_width = (map->traits & AIV_CONVERTS) != 0 ? aiv_width_of(map->src[0]) : width;
    aiv_map_spans at;
    at.src[0] = at.src[1] = at.bits = (aiv_span){0, 0};
    if (map->sources > 0) {
        at.src[0] = aiv_touch_dense(core, aiv_map_source_name(map, 0), map->src[0], AIV_V_READ,
                                    count * src_width, AIV_BLOCK);
    }
    if (map->sources > 1) {
        at.src[1] =
            aiv_touch_dense(core, "src1", map->src[1], AIV_V_READ, count * width, AIV_BLOCK);
    }
    if ((map->traits & AIV_SELECTS) != 0) {
        at.bits = aiv_map_touch_bits(
            core, map,
            (map->traits & AIV_REUSES_BITS) != 0 ? min64(count, AIV_REPEAT / width) : count);
    }
    at.dst = aiv_touch_dense(core, "dst", map->dst, AIV_V_WRITE, count * width, AIV_BLOCK);
    aiv_map_charge(core, map,
                   (count * max64(width, src_width) + AIV_REPEAT - 1) >> log2_of(AIV_REPEAT),
                   count);
    if (AIV_UNLIKELY(!aiv_map_is_simple(core, map, &at))) {
        aiv_map_as_repeats(core, *map, count, at);
        return;
    }
    if (core->checking) {
        aiv_define_span(core, map->dst, at.dst);
    }
    aiv_lane_job job;
    aiv_map_start_job(map, &job);
    job.dst = core->ub + at.dst.begin;
    job.a = map->sources > 0 ? core->ub + at.src[0].begin : NULL;
    job.b = map->sources > 1 ? core->ub + at.src[1].begin : NULL;
    job.count = count;
    job.rows = 1;
    job.dst_step = job.a_step = job.b_step = 0;
    if ((map->traits & AIV_SELECTS) != 0) {
        job.bits = core->ub + at.bits.begin;
    }
    map->loop(&job);
}

AIV_ALWAYS_INLINE void aiv_map_count(aiv_core *core, const aiv_map *map, int64_t count) {
    if (aiv_begin_count(core, count)) {
        aiv_map_packed(core, map, count);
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
