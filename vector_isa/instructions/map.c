/* Running a lane-wise instruction. Repeats go in ascending order, and each reads all its sources
 * before it writes. */
#include "vector_isa/instructions/map.h"

/* Repeats staged at a time: three operands of this many stay in L1. */
enum { BATCH = 16 };

static const char *source_name(const aiv_map *map, int32_t index) {
    return map->sources == 1 ? "src" : index == 0 ? "src0" : "src1";
}

AIV_ALWAYS_INLINE void charge(aiv_core *core, const aiv_map *map, int64_t repeats,
                              int64_t elements) {
    const double cycles = aiv_charge_vector(core, map->dst, map->cost, repeats);
    if (map->site != NULL) {
        map->site->cycles += cycles;
        map->site->elements += elements;
    }
}

typedef struct row_source {
    uint8_t *at;
    int64_t step;
} row_source;

static row_source rows_in_ub(const aiv_core *core, const aiv_operand *operand, int64_t first) {
    return (row_source){core->ub + operand->address + first * operand->rep_step, operand->rep_step};
}

/* Runs repeats first to first + count - 1, of which the last may be short. */
static void run_rows(const aiv_core *core, const aiv_mapping *mapping, int64_t first, int64_t count,
                     const row_source rows[3]) {
    const aiv_map *map = mapping->map;
    const aiv_repeats *repeats = &mapping->repeats;
    aiv_lane_job job = map->job;
    const int64_t full =
        aiv_active_lanes(repeats, first + count - 1) == repeats->active ? count : count - 1;
    job.dst_step = rows[0].step;
    job.a_step = rows[1].step;
    job.b_step = rows[2].step;
    for (int64_t done = 0; done < count; done += job.rows) {
        job.rows = done < full ? full : 1;
        job.count = aiv_active_lanes(repeats, first + done);
        job.dst = rows[0].at + done * rows[0].step;
        job.a = map->sources > 0 ? rows[1].at + done * rows[1].step : NULL;
        job.b = map->sources > 1 ? rows[2].at + done * rows[2].step : NULL;
        if ((map->traits & AIV_SELECTS) != 0) {
            job.bits = core->ub + mapping->bits_address + (first + done) * mapping->bits_step;
            job.bits_step = mapping->bits_step;
        } else if ((map->traits & AIV_COUNTS_LANES) != 0) {
            job.first_index = (first + done) * repeats->lanes;
            job.index_step = repeats->lanes;
        }
        map->loop(&job);
    }
}

static bool revisits(const aiv_operand *operand, const aiv_repeats *repeats) {
    const aiv_span row = aiv_operand_bytes(operand, 0, repeats, 0, 1).hull;
    return repeats->count > 1 && operand->rep_step < row.end;
}

typedef struct staging {
    bool dst, src[2];
    int64_t batch;
} staging;

static staging plan_staging(const aiv_mapping *mapping, aiv_aliasing aliasing) {
    const aiv_repeats *repeats = &mapping->repeats;
    staging plan = {.dst = repeats->is_sparse || !aiv_is_contiguous(&mapping->dst, repeats),
                    .batch = repeats->count};
    bool any = plan.dst;
    for (int32_t i = 0; i < mapping->map->sources; i++) {
        plan.src[i] =
            aliasing >= AIV_CAST_IN_PLACE || !aiv_is_contiguous(&mapping->src[i], repeats);
        any = any || plan.src[i];
    }
    if (any) {
        /* Reading ahead would miss what the repeats in between write. */
        const bool is_serial =
            aliasing == AIV_TANGLED ||
            (plan.dst &&
             (aliasing == AIV_REVISITS ||
              ((mapping->map->traits & AIV_READS_DST) != 0 && revisits(&mapping->dst, repeats))));
        plan.batch = is_serial ? 1 : BATCH;
    }
    return plan;
}

static row_source staged(aiv_core *core, const aiv_operand *operand, const aiv_repeats *repeats,
                         int64_t first, int64_t count, uint8_t *rows) {
    const bool is_one_row = operand->rep_step == 0;
    aiv_stage(core->ub, operand, repeats, first, is_one_row ? 1 : count, rows);
    return (row_source){rows, is_one_row ? 0 : AIV_REPEAT};
}

static void compute(aiv_core *core, const aiv_mapping *mapping, aiv_aliasing aliasing) {
    const aiv_repeats *repeats = &mapping->repeats;
    const staging plan = plan_staging(mapping, aliasing);
    for (int64_t first = 0; first < repeats->count; first += plan.batch) {
        const int64_t count = min64(plan.batch, repeats->count - first);
        row_source rows[3] = {plan.dst ? (row_source){core->scratch, AIV_REPEAT}
                                       : rows_in_ub(core, &mapping->dst, first)};
        for (int32_t i = 0; i < mapping->map->sources; i++) {
            uint8_t *room = core->scratch + AIV_REPEAT * BATCH * (i + 1);
            rows[i + 1] = plan.src[i] ? staged(core, &mapping->src[i], repeats, first, count, room)
                                      : rows_in_ub(core, &mapping->src[i], first);
        }
        if (plan.dst && (mapping->map->traits & AIV_READS_DST) != 0) {
            aiv_stage(core->ub, &mapping->dst, repeats, first, count, core->scratch);
        }
        run_rows(core, mapping, first, count, rows);
        if (plan.dst) {
            aiv_unstage(core->ub, &mapping->dst, repeats, first, count, core->scratch);
        }
    }
}

static void execute(aiv_core *core, const aiv_mapping *mapping) {
    aiv_map *map = mapping->map;
    const aiv_aliasing aliasing = aiv_map_aliasing(core, mapping);
    const bool is_defined = !core->checking || aiv_map_is_defined(core, mapping);
    aiv_lane_counts ignored = {0};
    if (map->site != NULL &&
        (!is_defined || mapping->repeats.is_sparse || core->sim->options.track_ranges)) {
        aiv_map_survey(core, mapping);
        map->job.counts = &ignored;
    }
    if (!is_defined) {
        aiv_map_propagate(core, mapping);
    } else if (core->checking) {
        aiv_shadow_define(&core->shadow, &mapping->dst.bytes);
    }
    compute(core, mapping, aliasing);
    map->job.counts = NULL;
}

static int64_t touch_bits(aiv_core *core, const aiv_map *map, int64_t lanes) {
    return aiv_touch_dense(core, "the bits", map->bits, AIV_V_READ, units_of(lanes, 8), AIV_BLOCK)
        .begin;
}

static int64_t bits_step_of(const aiv_map *map, const aiv_repeats *repeats) {
    return (map->traits & AIV_REUSES_BITS) != 0 ? 0 : repeats->lanes / 8;
}

void aiv_map_repeats(aiv_core *core, aiv_map *map, const aiv_repeats *repeats,
                     const aiv_binary_repeat_params *strides) {
    if (repeats->count == 0) {
        return;
    }
    aiv_mapping mapping;
    mapping.map = map;
    mapping.repeats = *repeats;
    mapping.widest = aiv_map_widest(map);
    for (int32_t i = 0; i < map->sources; i++) {
        aiv_operand_init(&mapping.src[i], map->src[i],
                         i == 0 ? strides->src0_blk_stride : strides->src1_blk_stride,
                         i == 0 ? strides->src0_rep_stride : strides->src1_rep_stride);
        aiv_touch_operand(core, source_name(map, i), &mapping.src[i], AIV_V_READ, repeats);
    }
    if ((map->traits & AIV_SELECTS) != 0) {
        mapping.bits_step = bits_step_of(map, repeats);
        mapping.bits_address =
            touch_bits(core, map,
                       max64(repeats->active,
                             (repeats->count - 1) * mapping.bits_step * 8 + repeats->last_active));
    }
    aiv_operand_init(&mapping.dst, map->dst, strides->dst_blk_stride, strides->dst_rep_stride);
    aiv_touch_operand(core, "dst", &mapping.dst, AIV_V_WRITE, repeats);
    const int64_t lanes_on = repeats->is_sparse ? __builtin_popcountll(repeats->bits[0]) +
                                                      __builtin_popcountll(repeats->bits[1])
                                                : repeats->active;
    charge(core, map, repeats->count,
           repeats->count * lanes_on + repeats->last_active - repeats->active);
    execute(core, &mapping);
}

/* The count form's operands once they are touched. */
typedef struct spans {
    aiv_span dst, src[2], bits;
} spans;

static void place(aiv_operand *operand, aiv_view view, const aiv_repeats *repeats, aiv_span span) {
    aiv_operand_init_packed(operand, view, repeats);
    operand->address = span.begin;
    operand->bytes = aiv_dense(span.begin, span.end - span.begin);
}

static __attribute__((noinline)) void execute_as_repeats(aiv_core *core, aiv_map *map,
                                                         int64_t count, const spans *at) {
    aiv_mapping mapping = {.map = map, .widest = aiv_map_widest(map)};
    mapping.repeats = aiv_repeats_of_count(count, mapping.widest);
    place(&mapping.dst, map->dst, &mapping.repeats, at->dst);
    for (int32_t i = 0; i < map->sources; i++) {
        place(&mapping.src[i], map->src[i], &mapping.repeats, at->src[i]);
    }
    mapping.bits_address = at->bits.begin;
    mapping.bits_step = bits_step_of(map, &mapping.repeats);
    execute(core, &mapping);
}

AIV_ALWAYS_INLINE bool is_tangled(aiv_span dst, aiv_span src) {
    return aiv_spans_meet(dst, src) && (dst.begin != src.begin || dst.end != src.end);
}

static bool reads_undefined(const aiv_core *core, const aiv_map *map, const spans *at) {
    const aiv_shadow *shadow = &core->shadow;
    return (map->sources > 0 && aiv_shadow_of_span(shadow, at->src[0]) != 0) ||
           (map->sources > 1 && aiv_shadow_of_span(shadow, at->src[1]) != 0) ||
           ((map->traits & AIV_SELECTS) != 0 && aiv_shadow_of_span(shadow, at->bits) != 0) ||
           ((map->traits & AIV_READS_DST) != 0 && aiv_shadow_of_span(shadow, at->dst) != 0);
}

/* Most instructions are contiguous, defined and untangled, and are then one call of the loop. */
void aiv_map_count(aiv_core *core, aiv_map *map, int64_t count) {
    if (!aiv_begin_count(core, count)) {
        return;
    }
    const int64_t width = aiv_width_of(map->dst);
    const int64_t src_width = (map->traits & AIV_CONVERTS) != 0 ? aiv_width_of(map->src[0]) : width;
    aiv_lane_job *job = &map->job;
    spans at = {0};
    job->a = job->b = NULL;
    if (map->sources > 0) {
        at.src[0] = aiv_touch_dense(core, source_name(map, 0), map->src[0], AIV_V_READ,
                                    count * src_width, AIV_BLOCK);
        job->a = core->ub + at.src[0].begin;
    }
    if (map->sources > 1) {
        at.src[1] =
            aiv_touch_dense(core, "src1", map->src[1], AIV_V_READ, count * width, AIV_BLOCK);
        job->b = core->ub + at.src[1].begin;
    }
    if ((map->traits & AIV_SELECTS) != 0) {
        const int64_t lanes =
            (map->traits & AIV_REUSES_BITS) != 0 ? min64(count, AIV_REPEAT / width) : count;
        at.bits.begin = touch_bits(core, map, lanes);
        at.bits.end = at.bits.begin + units_of(lanes, 8);
        job->bits = core->ub + at.bits.begin;
    }
    at.dst = aiv_touch_dense(core, "dst", map->dst, AIV_V_WRITE, count * width, AIV_BLOCK);
    charge(core, map, (count * max64(width, src_width) + AIV_REPEAT - 1) >> log2_of(AIV_REPEAT),
           count);
    if (AIV_UNLIKELY(is_tangled(at.dst, at.src[0]) || is_tangled(at.dst, at.src[1]) ||
                     (map->traits & AIV_REUSES_BITS) != 0 ||
                     (map->site != NULL && core->sim->options.track_ranges) ||
                     (core->checking && reads_undefined(core, map, &at)))) {
        execute_as_repeats(core, map, count, &at);
        return;
    }
    if (core->checking) {
        aiv_shadow_fill(&core->shadow, at.dst, 0);
    }
    job->dst = core->ub + at.dst.begin;
    job->count = count;
    job->rows = 1;
    job->dst_step = job->a_step = job->b_step = 0;
    map->loop(job);
}
