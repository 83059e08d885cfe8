/* A site's counts and ranges, where some lanes are off or undefined and must be left out. */
#include "vector_isa/instructions/map.h"
#include "vector_isa/numerics/formats.h"

#include <string.h>

/* The defined lanes of some runs, packed. Of complex lanes, the ranges are those of the real parts.
 */
typedef struct sample {
    int64_t count;
    uint8_t operands[2][AIV_REPEAT * 4];
} sample;

static void survey_sample(aiv_core *core, const aiv_map *map, sample *lanes) {
    uint8_t results[sizeof lanes->operands[0]];
    aiv_site_tally *site = map->site;
    const aiv_dtype dtype = aiv_view_dtype(map->dst);
    const int32_t is_first = (map->traits & AIV_SCALAR_FIRST) != 0;
    const bool has_scalar = (map->traits & AIV_SCALAR_AS_ROW) != 0;
    for (int64_t i = 0; has_scalar && i < lanes->count; i++) {
        aiv_write_bits(lanes->operands[1], i, aiv_dtype_bytes(dtype), map->scalar);
    }
    const aiv_lane_job job = {.dst = results,
                              .a = lanes->operands[is_first],
                              .b = lanes->operands[1 - is_first],
                              .count = lanes->count,
                              .rows = 1,
                              .mode = &site->mode,
                              .counts = &site->counts};
    map->loop(&job);
    for (int64_t i = 0; core->sim->options.track_ranges && i < lanes->count; i++) {
        for (int32_t source = 0; source < map->sources + has_scalar; source++) {
            aiv_magnitudes_add(&site->operands[source],
                               aiv_load(dtype, lanes->operands[source ^ is_first], i));
        }
        aiv_magnitudes_add(&site->results, aiv_load(dtype, results, i));
    }
    lanes->count = 0;
}

static void sample_run(aiv_core *core, const aiv_mapping *mapping, aiv_lane_run run,
                       sample *lanes) {
    const int64_t width = mapping->at.dst.width;
    bool run_is_defined = true;
    for (int32_t i = 0; i < mapping->map->sources; i++) {
        const aiv_operand *src = &mapping->at.src[i];
        const aiv_span bytes =
            aiv_operand_bytes(src, src->address, mapping->repeats, run.repeat, 1).hull;
        run_is_defined = run_is_defined && aiv_is_defined(core, src, bytes);
    }
    for (int64_t lane = run.first; lane < run.first + run.count; lane++) {
        bool is_defined = true;
        for (int32_t i = 0; i < mapping->map->sources; i++) {
            is_defined = is_defined &&
                         (run_is_defined ||
                          aiv_is_defined(core, &mapping->at.src[i],
                                         aiv_lane_span(&mapping->at.src[i], run.repeat, lane)));
            memcpy(lanes->operands[i] + lanes->count * width,
                   core->ub + aiv_lane_address(&mapping->at.src[i], run.repeat, lane),
                   (size_t)width);
        }
        lanes->count += is_defined ? 1 : 0;
    }
}

void aiv_map_survey(aiv_core *core, const aiv_mapping *mapping) {
    _Alignas(AIV_BLOCK) sample lanes;
    lanes.count = 0;
    for (aiv_lane_run run = {0}; aiv_next_lanes(mapping->repeats, mapping->repeats->lanes, &run);) {
        if ((lanes.count + run.count) * mapping->at.dst.width > (int64_t)sizeof lanes.operands[0]) {
            survey_sample(core, mapping->map, &lanes);
        }
        sample_run(core, mapping, run, &lanes);
    }
    survey_sample(core, mapping->map, &lanes);
}
