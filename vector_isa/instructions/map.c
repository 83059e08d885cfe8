/* Running a lane-wise instruction. Repeats go in ascending order, and each reads all its sources
 * before it writes. */
#include "vector_isa/instructions/map_packed.h"

/* Repeats staged at a time: three operands of this many stay in L1. */
enum { BATCH = 16 };

typedef struct row_source {
    uint8_t *at;
    int64_t step;
} row_source;

static row_source rows_in_ub(const aiv_core *core, const aiv_operand *operand, int64_t first) {
    return (row_source){core->ub + operand->address + first * operand->rep_step, operand->rep_step};
}

/* Gives a job that has the one source as `a` its other operand, in `row`. */
static void add_scalar_row(const aiv_core *core, const aiv_map *map, aiv_lane_job *job,
                           uint8_t row[AIV_REPEAT]) {
    core->lanes->map[AIV_LANE_DUPLICATE][aiv_view_dtype(map->dst)](
        &(aiv_lane_job){.dst = row, .count = job->count, .rows = 1, .scalar = map->scalar});
    job->b = row;
    job->b_step = 0;
    if ((map->traits & AIV_SCALAR_FIRST) != 0) {
        job->b = job->a;
        job->b_step = job->a_step;
        job->a = row;
        job->a_step = 0;
    }
}

/* Runs repeats first to first + count - 1, of which the last may be short. */
static void run_rows(const aiv_core *core, const aiv_mapping *mapping, int64_t first, int64_t count,
                     const row_source rows[3]) {
    const aiv_map *map = mapping->map;
    const aiv_repeats *repeats = mapping->repeats;
    aiv_lane_job job;
    aiv_map_start_job(map, &job);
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
            job.bits = core->ub + mapping->at.bits.address + (first + done) * mapping->bits_step;
            job.bits_step = mapping->bits_step;
        }
        uint8_t scalar_row[AIV_REPEAT];
        if ((map->traits & AIV_SCALAR_AS_ROW) != 0) {
            job.a_step = rows[1].step;
            add_scalar_row(core, map, &job, scalar_row);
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
    const aiv_repeats *repeats = mapping->repeats;
    staging plan = {.dst = repeats->is_sparse || !aiv_is_contiguous(&mapping->at.dst, repeats),
                    .batch = repeats->count};
    bool any = plan.dst;
    for (int32_t i = 0; i < mapping->map->sources; i++) {
        plan.src[i] =
            aliasing >= AIV_CAST_IN_PLACE || !aiv_is_contiguous(&mapping->at.src[i], repeats);
        any = any || plan.src[i];
    }
    if (any) {
        /* Reading ahead would miss what the repeats in between write. */
        const bool is_serial = aliasing == AIV_PARTLY_OVERLAPS ||
                               (plan.dst && (aliasing == AIV_REVISITS ||
                                             ((mapping->map->traits & AIV_READS_DST) != 0 &&
                                              revisits(&mapping->at.dst, repeats))));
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
    const aiv_repeats *repeats = mapping->repeats;
    const staging plan = plan_staging(mapping, aliasing);
    for (int64_t first = 0; first < repeats->count; first += plan.batch) {
        const int64_t count = min64(plan.batch, repeats->count - first);
        row_source rows[3] = {plan.dst ? (row_source){core->scratch, AIV_REPEAT}
                                       : rows_in_ub(core, &mapping->at.dst, first)};
        for (int32_t i = 0; i < mapping->map->sources; i++) {
            uint8_t *room = core->scratch + AIV_REPEAT * BATCH * (i + 1);
            rows[i + 1] = plan.src[i]
                              ? staged(core, &mapping->at.src[i], repeats, first, count, room)
                              : rows_in_ub(core, &mapping->at.src[i], first);
        }
        if (plan.dst && (mapping->map->traits & AIV_READS_DST) != 0) {
            aiv_stage(core->ub, &mapping->at.dst, repeats, first, count, core->scratch);
        }
        run_rows(core, mapping, first, count, rows);
        if (plan.dst) {
            aiv_unstage(core->ub, &mapping->at.dst, repeats, first, count, core->scratch);
        }
    }
}

static aiv_aliasing worst_aliasing(const aiv_mapping *mapping) {
    aiv_aliasing worst = AIV_APART;
    for (int32_t i = 0; i < mapping->map->sources; i++) {
        if (aiv_spans_meet(mapping->at.dst.bytes.hull, mapping->at.src[i].bytes.hull)) {
            const aiv_aliasing aliasing =
                aiv_aliasing_of(&mapping->at.dst, &mapping->at.src[i], mapping->repeats);
            worst = aliasing > worst ? aliasing : worst;
        }
    }
    return worst;
}

static void execute(aiv_core *core, const aiv_mapping *mapping) {
    aiv_map *map = mapping->map;
    const aiv_repeats *repeats = mapping->repeats;
    aiv_lane_counts ignored = {0};
    if (map->site != NULL &&
        (repeats->is_sparse || aiv_map_needs_survey(core, map, &mapping->at))) {
        aiv_map_survey(core, mapping);
        map->counts = &ignored;
    }
    const int64_t lanes_on = repeats->is_sparse ? __builtin_popcountll(repeats->bits[0]) +
                                                      __builtin_popcountll(repeats->bits[1])
                                                : repeats->active;
    aiv_effect effect;
    aiv_map_effect(map, &mapping->at, repeats->count,
                   repeats->count * lanes_on + repeats->last_active - repeats->active, &effect);
    effect.repeats = repeats;
    effect.choices_step = mapping->bits_step;
    aiv_declare(core, &effect);
    compute(core, mapping, worst_aliasing(mapping));
    map->counts = NULL;
}

static int64_t bits_step_of(const aiv_map *map, const aiv_repeats *repeats) {
    return (map->traits & AIV_REUSES_BITS) != 0 ? 0 : repeats->lanes / 8;
}

void aiv_map_empty(aiv_core *core, aiv_map map) {
    aiv_need_in_ub(core, "dst", map.dst);
    for (int32_t i = 0; i < map.sources; i++) {
        aiv_need_in_ub(core, aiv_map_source_name(&map, i), map.src[i]);
    }
    aiv_need_in_ub(core, "the bits", map.bits);
}

void aiv_map_repeats(aiv_core *core, aiv_map *map, const aiv_repeats *repeats,
                     const aiv_binary_repeat_params *strides) {
    if (repeats->count == 0) {
        aiv_map_empty(core, *map);
        return;
    }
    aiv_mapping mapping;
    aiv_map_operands *at = &mapping.at;
    mapping.map = map;
    mapping.repeats = repeats;
    mapping.bits_step = bits_step_of(map, repeats);
    aiv_operand_init(&at->src[0], map->src[0], strides->src0_blk_stride, strides->src0_rep_stride);
    aiv_operand_init(&at->src[1], map->src[1], strides->src1_blk_stride, strides->src1_rep_stride);
    for (int32_t i = 0; i < map->sources; i++) {
        aiv_place_repeats(core, aiv_map_source_name(map, i), &at->src[i], AIV_READ, repeats);
    }
    if ((map->traits & AIV_SELECTS) != 0) {
        const int64_t reach = (repeats->count - 1) * mapping.bits_step * 8 + repeats->last_active;
        aiv_map_place_bits(core, map, &at->bits, max64(repeats->active, reach));
    }
    aiv_operand_init(&at->dst, map->dst, strides->dst_blk_stride, strides->dst_rep_stride);
    aiv_place_repeats(core, "dst", &at->dst, AIV_WRITE, repeats);
    execute(core, &mapping);
}

void aiv_map_strided(aiv_core *core, aiv_map map, aiv_mask mask, int64_t repeat_times,
                     aiv_binary_repeat_params strides) {
    const aiv_repeats repeats =
        aiv_repeats_of_mask(core, mask, repeat_times, AIV_MOST_REPEATS, aiv_map_widest(&map));
    aiv_map_repeats(core, &map, &repeats, &strides);
}

void aiv_map_as_repeats(aiv_core *core, aiv_map map, int64_t count, const aiv_map_operands *dense) {
    const aiv_repeats repeats = aiv_repeats_of_count(count, aiv_map_widest(&map));
    aiv_mapping mapping = {
        .map = &map, .repeats = &repeats, .bits_step = bits_step_of(&map, &repeats)};
    aiv_operand_as_repeats(&mapping.at.dst, &dense->dst, &repeats);
    for (int32_t i = 0; i < map.sources; i++) {
        aiv_operand_as_repeats(&mapping.at.src[i], &dense->src[i], &repeats);
    }
    if ((map.traits & AIV_SELECTS) != 0) {
        aiv_operand_as_repeats(&mapping.at.bits, &dense->bits, &repeats);
    }
    execute(core, &mapping);
}
