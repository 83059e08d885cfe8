/* The taps of one axis: their bounds, their transpose and their accuracy. */
#include "tiling/interpolate.h"
#include "ut/support/random.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <math.h>

static aiv_axis_map random_map(ut_rng *rng) {
    static const int64_t longest[] = {4, 40, 3000, INT64_C(1) << 26, INT64_C(1) << 34};
    aiv_axis_map map = {.rule = (aiv_axis_rule)ut_int(rng, AIV_AXIS_NEAREST, AIV_AXIS_AREA)};
    map.in = ut_int(rng, 1, UT_PICK(rng, longest));
    const double scale = exp(ut_uniform(rng, -4, 4));
    map.out = (int64_t)floor((double)map.in * scale);
    if (map.out == 0) {
        map.out = 1;
    } else if (ut_one_in(rng, 3)) {
        map.scale = scale;
    } else if (ut_one_in(rng, 3)) { /* as scale_dtype: float32 does */
        map.scale = (float)scale;
        map.out = aiv_greater((int64_t)(float)((double)map.in * map.scale), 1);
    }
    if (map.rule == AIV_AXIS_LINEAR || map.rule == AIV_AXIS_CUBIC) {
        map.alignment = (aiv_axis_alignment)ut_int(rng, AIV_ALIGN_EDGES, AIV_ALIGN_CORNERS);
    }
    return map;
}

/* Mostly near the ends, where taps are clamped. */
static int64_t random_index(ut_rng *rng, int64_t size) {
    const int64_t near = ut_int(rng, 0, aiv_lesser(size - 1, 2));
    const int64_t choices[] = {near, size - 1 - near, ut_int(rng, 0, size - 1)};
    return UT_PICK(rng, choices);
}

static aiv_range sources_of(const aiv_axis_map *map, int64_t first, int64_t last) {
    const int64_t begin = aiv_axis_taps(map, first).begin;
    const int64_t end = aiv_axis_taps(map, last).end;
    return end > begin ? (aiv_range){aiv_axis_clamp(map, begin), aiv_axis_clamp(map, end - 1) + 1}
                       : (aiv_range){0, 0};
}

static bool reads(const aiv_axis_map *map, int64_t target, int64_t source) {
    const aiv_range sources = sources_of(map, target, target);
    return source >= sources.begin && source < sources.end;
}

Test(interpolate_axis, bounds_hold_what_tiles_read) {
    ut_rng rng = {1};
    for (int32_t trial = 0; trial < 40000; trial++) {
        aiv_axis_map map = random_map(&rng);
        map.transposed = ut_one_in(&rng, 2);
        const int64_t a = random_index(&rng, aiv_axis_targets(&map));
        const int64_t b = aiv_lesser(a + ut_int(&rng, 0, 20), aiv_axis_targets(&map) - 1);
        const aiv_range taps = aiv_axis_taps(&map, a);
        const aiv_range sources = sources_of(&map, a, b);
        if (taps.end - taps.begin > aiv_axis_most_taps(&map) ||
            sources.end - sources.begin > aiv_axis_most_sources(&map, b - a + 1)) {
            cr_assert_fail("trial %d: rule %d from %" PRId64 " to %" PRId64, trial, map.rule,
                           map.in, map.out);
        }
    }
}

Test(interpolate_axis, an_input_lists_exactly_the_outputs_that_read_it) {
    ut_rng rng = {2};
    for (int32_t trial = 0; trial < 20000; trial++) {
        const aiv_axis_map forward = random_map(&rng);
        aiv_axis_map backward = forward;
        backward.transposed = true;
        const int64_t input = random_index(&rng, forward.in);
        const aiv_range readers = aiv_axis_taps(&backward, input);
        const int64_t edges[] = {readers.begin - 1, readers.begin, readers.end - 1, readers.end};
        for (size_t i = 0; i < 4; i++) {
            const int64_t output = aiv_axis_clamp(&backward, edges[i]);
            if (reads(&forward, output, input) !=
                (output >= readers.begin && output < readers.end)) {
                cr_assert_fail("trial %d: input %" PRId64 ", output %" PRId64, trial, input,
                               output);
            }
        }
    }
}

/* From 2n + 1 points to 2n, output d lies at d + (2d + 1) / 4n. */
Test(interpolate_axis, weights_are_exact_far_along_a_long_axis) {
    const int64_t out = INT64_C(1) << 40;
    const aiv_axis_map map = {.rule = AIV_AXIS_LINEAR, .in = out + 1, .out = out};
    const aiv_range taps = aiv_axis_taps(&map, out - 2);
    float weights[2];
    cr_assert(taps.begin == out - 2 && taps.end == out);
    aiv_axis_weights(&map, out - 2, taps, weights);
    cr_assert(weights[0] == 3 * 0x1p-41F && weights[1] == 1);
}

Test(interpolate_plan, any_shape_fits_the_smallest_ub_and_the_table_budget) {
    static const int64_t sizes[] = {1, 2, 3, 17, 300, 20011};
    const aiv_limits limits = {.cores = 48, .ub_bytes = 16384};
    ut_rng rng = {3};
    for (int32_t trial = 0; trial < 400; trial++) {
        aiv_resample_geometry geometry = {
            .planes = 3, .channels = UT_PICK(&rng, sizes), .element_bytes = 2 * ut_int(&rng, 1, 2)};
        const aiv_axis_map kind = {.rule =
                                       (aiv_axis_rule)ut_int(&rng, AIV_AXIS_NEAREST, AIV_AXIS_AREA),
                                   .transposed = ut_one_in(&rng, 2)};
        for (int32_t i = 0; i < AIV_RESAMPLE_AXES; i++) {
            geometry.axes[i] = kind;
            geometry.axes[i].in = UT_PICK(&rng, sizes);
            geometry.axes[i].out = UT_PICK(&rng, sizes);
        }
        aiv_resample_plan plan;
        aiv_resample_tile(&geometry, &limits, &plan);
        cr_assert_leq(aiv_plan_ub_bytes(&plan.base), limits.ub_bytes, "trial %d", trial);
        cr_assert(plan.base.cores >= 1 && plan.base.cores <= limits.cores, "trial %d", trial);
        for (const aiv_resample_dim *dim = plan.dims; dim < plan.dims + AIV_DIM_COUNT; dim++) {
            cr_assert_leq(dim->window_tiles * dim->window_pieces * dim->entries * 8,
                          plan.table_bytes, "trial %d", trial);
        }
    }
}
