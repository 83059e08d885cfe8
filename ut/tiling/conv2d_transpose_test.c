/* Plans for conv2d_transpose, at sizes far beyond those that a test could run. */
#include "tiling/conv2d_transpose.h"
#include "ut/support/random.h"

#include <criterion/criterion.h>

static int64_t up_to_power_of_two(ut_rng *rng, int64_t exponent) {
    return ut_int(rng, 1, INT64_C(1) << ut_int(rng, 0, exponent));
}

static aiv_conv_geometry random_geometry(ut_rng *rng) {
    aiv_conv_geometry geometry = {0};
    geometry.images = up_to_power_of_two(rng, 4);
    geometry.groups = up_to_power_of_two(rng, 7);
    geometry.in_channels = up_to_power_of_two(rng, 14);
    geometry.out_channels = up_to_power_of_two(rng, 14);
    for (int side = 0; side < 2; side++) {
        aiv_window *window = &geometry.window[side];
        geometry.in_size[side] = up_to_power_of_two(rng, 14);
        window->taps = up_to_power_of_two(rng, 11);
        window->stride = up_to_power_of_two(rng, 12);
        window->dilation = up_to_power_of_two(rng, 12);
        window->size =
            aiv_window_position(window, geometry.in_size[side] - 1, window->taps - 1) + 1;
    }
    return geometry;
}

static aiv_conv_plan plan_of(aiv_conv_geometry geometry, aiv_conv_output output,
                             const aiv_limits *limits) {
    aiv_conv_plan plan = {0};
    aiv_conv_add_pass(&plan, &geometry, output, limits);
    aiv_conv_layout(&plan);
    return plan;
}

Test(conv2d_transpose_tiling, any_shape_fits_with_short_chains_whatever_its_layout) {
    ut_rng rng = {3};
    for (int trial = 0; trial < 1000; trial++) {
        aiv_conv_geometry geometry = random_geometry(&rng);
        const aiv_conv_output output = (aiv_conv_output)(trial % AIV_CONV_OUTPUTS);
        aiv_limits limits = {.cores = ut_int(&rng, 1, 64), .ub_bytes = 16384};
        limits.ub_bytes += ut_one_in(&rng, 2) ? ut_int(&rng, 0, 237568) : 0;
        limits.variant = aiv_conv_variants[ut_int(&rng, 0, 2)];
        const aiv_conv_plan plan = plan_of(geometry, output, &limits);
        const aiv_conv_pass *pass = &plan.passes[output];
        cr_assert_leq(aiv_plan_ub_bytes(&plan.base), limits.ub_bytes, "trial %d", trial);
        cr_assert_leq(aiv_conv_terms_per_step(pass) * pass->steps_per_chain, AIV_CONV_CHAIN,
                      "trial %d", trial);
        cr_assert(plan.base.cores >= 1 && plan.base.cores <= limits.cores, "trial %d", trial);

        geometry.channels_last = true;
        const aiv_conv_plan last = plan_of(geometry, output, &limits);
        cr_assert_arr_eq(last.passes[output].chunk, pass->chunk, sizeof pass->chunk, "trial %d",
                         trial);
    }
}
