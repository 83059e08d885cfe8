#include "tiling/sync_batch_norm.h"
#include "ut/support/random.h"

#include <criterion/criterion.h>

static aiv_limits random_limits(ut_rng *rng) {
    const int64_t ub_bytes = ut_one_in(rng, 3) ? 16384 : ut_int(rng, 16384, 253952);
    return (aiv_limits){ut_int(rng, 1, 64), ub_bytes, ub_bytes, NULL};
}

/* From 1 to 2^bits, with every size of number about as likely. */
static int64_t random_size(ut_rng *rng, int64_t bits) {
    return ut_int(rng, 1, INT64_C(1) << ut_int(rng, 0, bits));
}

static void expect_exact_cover(const aiv_split *split, int64_t total, int64_t cores) {
    int64_t next = 0;
    for (int64_t core = 0; core < cores; core++) {
        const aiv_range range = aiv_split_range(split, core);
        cr_assert_eq(range.begin, next);
        next = range.end;
    }
    cr_assert_eq(next, total);
}

Test(gather_tiling, plans_cover_every_element_once_aligned_and_within_ub) {
    ut_rng rng = {1};
    for (int32_t i = 0; i < 2000; i++) {
        const aiv_limits limits = random_limits(&rng);
        const int64_t rows = random_size(&rng, 24);
        const int64_t channels = random_size(&rng, 24);
        aiv_gather_tiling tiling = aiv_tile_gather(rows, channels, &limits);
        aiv_plan plan = {0};
        aiv_layout_gather(&tiling, &plan);
        const bool splits_rows = rows > 255 && channels < rows;
        cr_assert_eq(aiv_gather_splits_rows(tiling.variant), splits_rows);
        cr_assert_leq(tiling.cores, limits.cores);
        cr_assert_leq(aiv_plan_ub_bytes(&plan), limits.ub_bytes);
        cr_assert_eq(tiling.channels.chunk % 16, 0);
        cr_assert_eq(tiling.owners.per_core % 16, 0);
        cr_assert_geq(tiling.tile_floats, tiling.rows.chunk * tiling.channels.chunk);
        expect_exact_cover(&tiling.rows, rows, splits_rows ? tiling.cores : 1);
        expect_exact_cover(&tiling.channels, channels, splits_rows ? 1 : tiling.cores);
        expect_exact_cover(&tiling.owners, channels, tiling.cores);
        if (tiling.variant == AIV_GATHER_COMMON || tiling.variant == AIV_GATHER_FIRST_AXIS_COMMON) {
            cr_assert_eq(tiling.channels.chunks, 1);
        }
    }
}

Test(norm_tiling, plans_cover_every_element_once_aligned_and_within_ub) {
    ut_rng rng = {2};
    for (int32_t i = 0; i < 2000; i++) {
        const aiv_limits limits = random_limits(&rng);
        const aiv_norm_geometry geometry = {random_size(&rng, 16), random_size(&rng, 16),
                                            random_size(&rng, 20), ut_one_in(&rng, 2)};
        aiv_norm_plan plan = {0};
        aiv_tile_norm(&plan, geometry, &limits);
        aiv_tile_norm_slices(&plan, aiv_ceil_div(geometry.batch, plan.slice_samples), &limits);
        aiv_layout_norm(&plan);
        cr_assert_leq(plan.plan.cores, limits.cores);
        cr_assert_leq(aiv_plan_ub_bytes(&plan.plan), limits.ub_bytes);
        cr_assert_eq(plan.tile_columns % AIV_BLOCK_FLOATS, 0);
        cr_assert(plan.across_channels || geometry.spatial > 16);
        const int64_t groups = aiv_ceil_div(geometry.channels, plan.group);
        expect_exact_cover(&plan.sums, groups * plan.slices, plan.plan.cores);
        expect_exact_cover(&plan.elements, groups * aiv_ceil_div(geometry.batch, plan.tile_samples),
                           plan.plan.cores);
    }
}
