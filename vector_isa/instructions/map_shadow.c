/* Undefined lanes in a lane-wise instruction: passing them on, and keeping them out of a site's
 * counts. */
#include "vector_isa/instructions/map.h"

#include <string.h>

/* The operands that a map reads: its sources, then dst if it reads that too. */
static int32_t input_count(const aiv_map *map) {
    return map->sources + ((map->traits & AIV_READS_DST) != 0 ? 1 : 0);
}

static const aiv_operand *input_at(const aiv_mapping *mapping, int32_t index) {
    return index < mapping->map->sources ? &mapping->src[index] : &mapping->dst;
}

bool aiv_map_is_defined(aiv_core *core, const aiv_mapping *mapping) {
    for (int32_t i = 0; i < input_count(mapping->map); i++) {
        if (!aiv_is_defined(core, input_at(mapping, i)->view, &input_at(mapping, i)->bytes)) {
            return false;
        }
    }
    return (mapping->map->traits & AIV_SELECTS) == 0 ||
           aiv_is_defined_span(core, mapping->map->bits, mapping->bits);
}

/* A run lies within one block of each operand, so its shadow is these bytes or all zeros. */
static const uint8_t *shadow_at(const aiv_core *core, int64_t address, aiv_origin_id *origin) {
    static const uint8_t defined[AIV_BLOCK];
    const aiv_origin_id id = core->shadow.blocks[address / AIV_BLOCK];
    *origin = *origin == 0 ? id : *origin;
    return id == 0 ? defined : core->shadow.bits + address;
}

static bool is_undefined(const uint8_t *bits, int64_t width) {
    uint8_t any = 0;
    for (int64_t i = 0; i < width; i++) {
        any |= bits[i];
    }
    return any != 0;
}

/* Arithmetic: one undefined bit spoils the lane. */
static aiv_origin_id spread_by_lane(const aiv_core *core, const aiv_mapping *mapping,
                                    aiv_lane_run run, uint8_t *out) {
    aiv_origin_id origin = 0;
    for (int32_t i = 0; i < input_count(mapping->map); i++) {
        const aiv_operand *input = input_at(mapping, i);
        aiv_origin_id id = 0;
        const uint8_t *bits = shadow_at(core, aiv_lane_address(input, run.repeat, run.first), &id);
        for (int64_t lane = 0; id != 0 && lane < run.count; lane++) {
            if (is_undefined(bits + lane * input->width, input->width)) {
                memset(out + lane * mapping->dst.width, 0xFF, (size_t)mapping->dst.width);
                origin = origin == 0 ? id : origin;
            }
        }
    }
    return origin;
}

/* A defined 0 decides a bit of And whatever the other operand holds, as a 1 does for Or. */
static aiv_origin_id spread_by_bit(const aiv_core *core, const aiv_mapping *mapping,
                                   aiv_lane_run run, uint8_t *out) {
    aiv_origin_id origin = 0;
    const int64_t bytes = run.count * mapping->dst.width;
    const int64_t a = aiv_lane_address(&mapping->src[0], run.repeat, run.first);
    const uint8_t *a_bits = shadow_at(core, a, &origin);
    if (mapping->map->sources == 1) {
        memcpy(out, a_bits, (size_t)bytes);
        return origin;
    }
    const int64_t b = aiv_lane_address(&mapping->src[1], run.repeat, run.first);
    const uint8_t *b_bits = shadow_at(core, b, &origin);
    const uint8_t flip = (mapping->map->traits & AIV_ONE_DECIDES) != 0 ? 0xFF : 0;
    for (int64_t i = 0; origin != 0 && i < bytes; i++) {
        out[i] = (uint8_t)((a_bits[i] & b_bits[i]) | (a_bits[i] & (core->ub[b + i] ^ flip)) |
                           (b_bits[i] & (core->ub[a + i] ^ flip)));
    }
    return origin;
}

static aiv_origin_id spread_by_choice(const aiv_core *core, const aiv_mapping *mapping,
                                      aiv_lane_run run, uint8_t *out) {
    aiv_origin_id origin = 0;
    const int64_t width = mapping->dst.width;
    const int64_t bits = mapping->bits.begin + run.repeat * mapping->bits_step;
    for (int64_t lane = run.first; lane < run.first + run.count; lane++, out += width) {
        const int32_t chosen = bit_at(core->ub + bits, lane) ? 0 : 1;
        if ((aiv_shadow_byte(&core->shadow, bits + lane / 8) >> lane % 8 & 1) != 0) {
            (void)shadow_at(core, bits + lane / 8, &origin);
            memset(out, 0xFF, (size_t)width);
        } else if (chosen < mapping->map->sources &&
                   aiv_lane_origin(core, &mapping->src[chosen], run.repeat, lane) != 0) {
            memcpy(
                out,
                shadow_at(core, aiv_lane_address(&mapping->src[chosen], run.repeat, lane), &origin),
                (size_t)width);
        }
    }
    return origin;
}

void aiv_map_propagate(aiv_core *core, const aiv_mapping *mapping) {
    const uint32_t traits = mapping->map->traits;
    aiv_origin_id last_seen = 0;
    aiv_origin_id last_derived = 0;
    for (aiv_lane_run run = {0};
         aiv_next_lanes(mapping->repeats, AIV_BLOCK / mapping->widest, &run);) {
        uint8_t bits[AIV_BLOCK] = {0};
        const aiv_origin_id origin =
            (traits & AIV_SELECTS) != 0      ? spread_by_choice(core, mapping, run, bits)
            : (traits & AIV_KEEPS_BITS) != 0 ? spread_by_bit(core, mapping, run, bits)
                                             : spread_by_lane(core, mapping, run, bits);
        const int64_t begin = aiv_lane_address(&mapping->dst, run.repeat, run.first);
        const aiv_span span = {begin, begin + run.count * mapping->dst.width};
        if (origin != 0 && origin != last_seen) {
            last_seen = origin;
            last_derived = aiv_shadow_derive(&core->shadow, origin, core->where);
        }
        if (origin != 0 || core->shadow.blocks[begin / AIV_BLOCK] != 0) {
            aiv_shadow_store(&core->shadow, span, bits, last_derived);
        }
    }
}

/* The defined lanes of some runs, packed. Precision modes are for float and half only. */
typedef struct sample {
    int64_t count;
    uint8_t operands[2][AIV_REPEAT * 4];
} sample;

static void survey_sample(aiv_core *core, const aiv_map *map, sample *lanes) {
    uint8_t results[sizeof lanes->operands[0]];
    aiv_site_tally *site = map->site;
    const aiv_lane_job job = {.dst = results,
                              .a = lanes->operands[0],
                              .b = lanes->operands[1],
                              .count = lanes->count,
                              .rows = 1,
                              .mode = &site->mode,
                              .counts = &site->counts};
    map->loop(&job);
    for (int64_t i = 0; core->sim->options.track_ranges && i < lanes->count; i++) {
        for (int32_t source = 0; source < map->sources; source++) {
            aiv_magnitudes_add(&site->operands[source],
                               aiv_load(site->dtype, lanes->operands[source], i));
        }
        aiv_magnitudes_add(&site->results, aiv_load(site->dtype, results, i));
    }
    lanes->count = 0;
}

static void sample_run(const aiv_core *core, const aiv_mapping *mapping, aiv_lane_run run,
                       sample *lanes) {
    const int64_t width = mapping->dst.width;
    for (int64_t lane = run.first; lane < run.first + run.count; lane++) {
        bool is_defined = true;
        for (int32_t i = 0; i < mapping->map->sources; i++) {
            is_defined = is_defined && (!core->checking || aiv_lane_origin(core, &mapping->src[i],
                                                                           run.repeat, lane) == 0);
            memcpy(lanes->operands[i] + lanes->count * width,
                   core->ub + aiv_lane_address(&mapping->src[i], run.repeat, lane), (size_t)width);
        }
        lanes->count += is_defined ? 1 : 0;
    }
}

void aiv_map_survey(aiv_core *core, const aiv_mapping *mapping) {
    _Alignas(AIV_BLOCK) sample lanes;
    lanes.count = 0;
    for (aiv_lane_run run = {0}; aiv_next_lanes(mapping->repeats, mapping->repeats->lanes, &run);) {
        if ((lanes.count + run.count) * mapping->dst.width > (int64_t)sizeof lanes.operands[0]) {
            survey_sample(core, mapping->map, &lanes);
        }
        sample_run(core, mapping, run, &lanes);
    }
    survey_sample(core, mapping->map, &lanes);
}
