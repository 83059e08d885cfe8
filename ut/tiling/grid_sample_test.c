#include "tiling/grid_sample.h"
#include "ut/support/random.h"

#include <criterion/criterion.h>

/* From 1 to 2^bits, with every order of magnitude as likely. */
static int64_t any_size(ut_rng *rng, int64_t bits) {
    return ut_int(rng, 1, INT64_C(1) << ut_int(rng, 0, bits));
}

static aiv_grid_geometry random_geometry(ut_rng *rng) {
    aiv_grid_geometry geometry = {.axes = (int32_t)ut_int(rng, 2, 3), .gradient = true};
    geometry.batch = any_size(rng, 8);
    geometry.channels = any_size(rng, 14);
    geometry.plane = any_size(rng, 30);
    geometry.points = any_size(rng, 34);
    geometry.element_bytes = 2 * ut_int(rng, 1, 2);
    geometry.mode = (aiv_grid_mode)ut_int(rng, 0, geometry.axes == 2 ? 2 : 1);
    geometry.compensated = ut_one_in(rng, 2);
    return geometry;
}

Test(grid_sample_tiling, every_shape_fits_and_is_covered) {
    static const int64_t ub_sizes[] = {16384, 20000, 65536, 188416, 253952};
    ut_rng rng = {1};
    for (int32_t round = 0; round < 3000; round++) {
        aiv_grid_plan plan = {.geometry = random_geometry(&rng)};
        const aiv_grid_geometry *shape = &plan.geometry;
        const int64_t ub_bytes = UT_PICK(&rng, ub_sizes);
        aiv_limits limits = {ut_int(&rng, 1, 64), ub_bytes, ub_bytes, NULL};
        limits.variant = aiv_grid_variants[ut_int(&rng, 0, 2)];
        aiv_grid_tile(&plan, &limits);
        aiv_grid_layout(&plan);

        cr_assert_leq(aiv_plan_ub_bytes(&plan.base), ub_bytes, "round %d", round);
        cr_assert(plan.base.cores >= 1 && plan.base.cores <= limits.cores, "round %d", round);
        cr_assert_geq(plan.reading.tiles * plan.reading.tile, shape->points, "round %d", round);
        cr_assert_geq(plan.summing.bands * plan.summing.band, shape->plane, "round %d", round);
        const int64_t x_bytes =
            shape->batch * shape->channels * shape->plane * shape->element_bytes;
        cr_assert_leq(plan.base.workspace_bytes, aiv_greater(x_bytes / 2, 32 << 20), "round %d",
                      round);
        /* Each band costs a pass over the points, so time stays linear only if they are few. */
        cr_assert_leq(plan.summing.bands, 128, "round %d", round);
    }
}
