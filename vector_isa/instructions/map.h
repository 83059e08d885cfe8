/* Lane-wise instructions, in which lane i of dst depends on lane i of the sources alone. */
#ifndef AIV_INSTRUCTIONS_MAP_H
#define AIV_INSTRUCTIONS_MAP_H

#include "vector_isa/instructions/masks.h"

typedef struct aiv_map {
    aiv_lane_fn *loop;
    const aiv_vector_cost *cost;
    aiv_site_tally *site; /* NULL without a precision mode */
    uint32_t traits;
    int32_t sources;
    aiv_view dst, src[2];
    aiv_view bits; /* with AIV_SELECTS */
    uint64_t scalar;
    aiv_round_mode round;
    aiv_lane_counts *counts; /* with a site */
} aiv_map;

/* Member by member, since gcc clears a struct of this size with a slow string instruction. */
AIV_ALWAYS_INLINE void aiv_map_init(aiv_map *map, aiv_lane_fn *loop, const aiv_vector_cost *cost,
                                    uint32_t traits, aiv_view dst) {
    map->loop = loop;
    map->cost = cost;
    map->site = NULL;
    map->traits = traits;
    map->sources = 0;
    map->dst = map->src[0] = map->src[1] = map->bits = dst;
    map->scalar = 0;
    map->round = AIV_CAST_NONE;
    map->counts = NULL;
}

/* Fills in all of a job but its operands and shape. */
AIV_ALWAYS_INLINE void aiv_map_start_job(const aiv_map *map, aiv_lane_job *job) {
    job->scalar = map->scalar;
    job->first_index = 0;
    job->index_step = 0;
    if (map->site != NULL) {
        job->mode = &map->site->mode;
        job->counts = map->counts;
    } else if ((map->traits & AIV_CONVERTS) != 0) {
        job->round = map->round;
    }
}

typedef struct aiv_map_operands {
    aiv_operand dst, src[2], bits;
} aiv_map_operands;

/* A map whose operands have been placed, in repeats. */
typedef struct aiv_mapping {
    aiv_map *map;
    const aiv_repeats *repeats;
    aiv_map_operands at;
    int64_t bits_step;
} aiv_mapping;

/* A unary instruction's strides are those of dst and src0. */
void aiv_map_repeats(aiv_core *core, aiv_map *map, const aiv_repeats *repeats,
                     const aiv_binary_repeat_params *strides);

static inline int64_t aiv_map_widest(const aiv_map *map) {
    const int64_t width = aiv_width_of(map->dst);
    return (map->traits & AIV_CONVERTS) != 0 ? max64(width, aiv_width_of(map->src[0])) : width;
}

static inline aiv_binary_repeat_params aiv_as_binary(aiv_unary_repeat_params params) {
    return (aiv_binary_repeat_params){params.dst_blk_stride, params.src_blk_stride, 0,
                                      params.dst_rep_stride, params.src_rep_stride, 0};
}

/* Whether the loop's own counts will not do for its site. */
AIV_ALWAYS_INLINE bool aiv_map_needs_survey(aiv_core *core, const aiv_map *map,
                                            const aiv_map_operands *at) {
    return map->site != NULL &&
           (core->sim->options.track_ranges ||
            !aiv_is_defined(core, &at->src[0], at->src[0].bytes.hull) ||
            (map->sources > 1 && !aiv_is_defined(core, &at->src[1], at->src[1].bytes.hull)));
}

/* Adds the flushes and ranges of the defined lanes to the site. Call it before declaring. */
void aiv_map_survey(aiv_core *core, const aiv_mapping *mapping);

#endif
