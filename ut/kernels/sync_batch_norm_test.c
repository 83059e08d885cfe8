#include "kernels/outside_reference.h"
#include "tiling/gather_stats.h"
#include "ut/support/operator.h"

#include <criterion/criterion.h>
#include <math.h>

static const char *const FUSED = "sync_batch_norm_gather_stats_fused";
static const char *const FROM_SUMS = "sync_batch_norm_gather_stats";

static void add_running_values(ut_op *op, ut_rng *rng, aiv_tensor row) {
    ut_input(op, "running_mean", ut_random(rng, row, -1, 1));
    ut_input(op, "running_var", ut_random(rng, row, 0.5, 2));
}

/* Few ranks of many channels, or the reverse; a third of the time, a forced variant. */
static aiv_tensor random_statistics(ut_op *op, ut_rng *rng) {
    const bool tall = ut_one_in(rng, 3);
    const int64_t ranks = tall ? ut_int(rng, 250, 500) : ut_int(rng, 1, 40);
    const int64_t channels = ut_int(rng, 1, ut_one_in(rng, 3) ? (tall ? 400 : 3000) : 70);
    ut_random_device(op, rng);
    if (ut_one_in(rng, 3)) {
        op->call.limits.variant = aiv_gather_variant_names[ut_int(rng, 0, 3) | (channels > 256)];
    }
    ut_attr(op, "momentum", ut_uniform(rng, 0, 1));
    ut_attr(op, "eps", ut_one_in(rng, 3) ? 0 : 1e-3);
    const aiv_dtype dtype = ut_floating_dtype(rng);
    add_running_values(op, rng, UT_SHAPE(dtype, channels));
    return UT_SHAPE(dtype, ranks, channels);
}

static void corrupt_rank(aiv_tensor matrix, int64_t rank, ut_rng *rng) {
    static const double garbage[] = {0, NAN, INFINITY, 1e-40, -3e38};
    for (int64_t i = 0; i < matrix.shape[1]; i++) {
        aiv_store(matrix.dtype, matrix.data, rank * matrix.shape[1] + i, UT_PICK(rng, garbage));
    }
}

static ut_op *random_fused(ut_rng *rng) {
    ut_op *op = ut_op_new(FUSED);
    const aiv_tensor shape = random_statistics(op, rng);
    const double centre = ut_one_in(rng, 3) ? 100 : 0;
    const aiv_tensor mean = ut_input(op, "mean", ut_random(rng, shape, centre - 1, centre + 1));
    const aiv_tensor invstd = ut_input(op, "invstd", ut_random(rng, shape, 0.2, 5));
    const aiv_tensor counts =
        ut_input(op, "counts", ut_random(rng, UT_SHAPE(AIV_FLOAT32, shape.shape[0]), 2, 1000));
    for (int64_t empty = ut_int(rng, -2, 3); empty > 0; empty--) {
        const int64_t rank = ut_int(rng, 0, shape.shape[0] - 1);
        aiv_store(AIV_FLOAT32, counts.data, rank, 0);
        corrupt_rank(mean, rank, rng);
        corrupt_rank(invstd, rank, rng);
    }
    return op;
}

static ut_op *random_from_sums(ut_rng *rng) {
    ut_op *op = ut_op_new(FROM_SUMS);
    const aiv_tensor shape = random_statistics(op, rng);
    ut_input(op, "total_sum", ut_random(rng, shape, -100, 100));
    ut_input(op, "total_square_sum", ut_random(rng, shape, 1, 100));
    ut_input(op, "sample_count", ut_random(rng, UT_SHAPE(AIV_INT32, shape.shape[0]), 2, 100));
    return op;
}

static aiv_tensor random_batch_shape(ut_rng *rng) {
    const aiv_dtype dtype = ut_floating_dtype(rng);
    const aiv_tensor shapes[] = {
        UT_SHAPE(dtype, ut_int(rng, 2, 300), ut_int(rng, 1, 20)),
        UT_SHAPE(dtype, ut_int(rng, 2, 6), ut_int(rng, 1, 1500)),
        UT_SHAPE(dtype, ut_int(rng, 1, 9), ut_int(rng, 1, 20), ut_int(rng, 1, 12),
                 ut_int(rng, 2, 14)),
        UT_SHAPE(dtype, ut_int(rng, 1, 4), ut_int(rng, 1, 3), ut_int(rng, 100, 5000))};
    return UT_PICK(rng, shapes);
}

static void random_ranks(ut_op *op, ut_rng *rng, int64_t batch) {
    int64_t sizes[8] = {0};
    const int64_t ranks = ut_int(rng, 1, 8);
    for (int64_t sample = 0; sample < batch; sample++) {
        sizes[ut_int(rng, 0, ranks - 1)]++;
    }
    ut_attr_ints(op, "rank_sizes", sizes, ranks);
}

/* With `complete`, every optional input is there. */
static ut_op *random_norm(ut_rng *rng, bool backward, bool complete) {
    static const char *const optional[] = {"weight", "bias", "running_mean", "running_var"};
    ut_op *op = ut_op_new(backward ? "sync_batch_norm_grad" : "sync_batch_norm");
    const aiv_tensor shape = random_batch_shape(rng);
    const double centre = ut_one_in(rng, 3) ? 30 : 0;
    ut_random_device(op, rng);
    random_ranks(op, rng, shape.shape[0]);
    ut_attr(op, "eps", ut_one_in(rng, 3) ? 0 : 1e-5);
    ut_input(op, "x", ut_random(rng, shape, centre - 1, centre + 1));
    for (int32_t i = 0; i < (backward ? 2 : 4); i++) {
        if (complete || !ut_one_in(rng, 3)) {
            ut_input(op, optional[i], ut_random(rng, UT_SHAPE(shape.dtype, shape.shape[1]), -1, 2));
        }
    }
    if (backward) {
        ut_input(op, "grad_y", ut_random(rng, shape, -1, 1));
    }
    return op;
}

static ut_op *random_forward(ut_rng *rng) {
    return random_norm(rng, false, false);
}

static ut_op *random_backward(ut_rng *rng) {
    return random_norm(rng, true, false);
}

/* Every other call takes the default modes, under one of the error models. */
static void check_many(ut_op *(*make)(ut_rng *), ut_rng rng) {
    static const aiv_precision_rule default_modes[] = {
        {.math = AIV_MATH_DIV, .has_algo = true, .algo = AIV_INTRINSIC},
        {.math = AIV_MATH_SQRT, .has_algo = true, .algo = AIV_INTRINSIC}};
    for (int32_t i = 0; i < 100; i++) {
        ut_op *op = make(&rng);
        op->options.rules = default_modes;
        op->options.rule_count = i % 2 == 0 ? 0 : 2;
        op->options.error_model = (aiv_error_model)(i / 2 % 4);
        ut_check(op);
        ut_op_free(op);
    }
}

Test(sync_batch_norm, fused_gather_agrees_with_the_reference) {
    check_many(random_fused, (ut_rng){1});
}

Test(sync_batch_norm, gather_from_sums_agrees_with_the_reference) {
    check_many(random_from_sums, (ut_rng){2});
}

Test(sync_batch_norm, forward_agrees_with_the_reference) {
    check_many(random_forward, (ut_rng){3});
}

Test(sync_batch_norm, gradient_agrees_with_the_reference) {
    check_many(random_backward, (ut_rng){4});
}

/* The sites that ran are `labels`, in that order, as the descriptor declares, and all ran `algo`.
 */
static void expect_sites(const ut_op *op, const char *const *labels, aiv_algo algo) {
    size_t i = 0;
    for (; labels[i] != NULL; i++) {
        const aiv_site_report *site = aiv_sim_site(op->sim, i);
        cr_assert_not_null(site, "%s did not run", labels[i]);
        cr_assert_str_eq(site->name, labels[i]);
        cr_assert_str_eq(op->call.op->sites[i].label, labels[i]);
        cr_assert_eq(site->math, op->call.op->sites[i].math, "%s", labels[i]);
        cr_assert_eq(site->algo, algo, "%s ran %s", labels[i], aiv_algo_name(site->algo));
    }
    cr_assert_null(aiv_sim_site(op->sim, i));
    cr_assert_null(op->call.op->sites[i].label);
}

static void expect_sites_on_both_chips(ut_op *op, const char *variant, const char *const *labels) {
    op->call.limits = (aiv_limits){.variant = variant};
    op->call.device = aiv_device_find("ascend950");
    ut_run(op);
    expect_sites(op, labels, AIV_PRECISION_0ULP_FTZ_FALSE);
    op->call.limits = (aiv_limits){.variant = variant};
    op->call.device = aiv_device_find("ascend910b");
    ut_run(op);
    expect_sites(op, labels, AIV_INTRINSIC);
    ut_op_free(op);
}

#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define FINISH "variance", "sqrt", "invstd"
#define STATISTICS "rank_mean", "rank_variance", "rank_sqrt", "rank_invstd", "mean", "std", FINISH

Test(sync_batch_norm, every_site_asks_for_the_most_precise_mode_of_its_chip) {
    ut_rng rng = {5};
    for (const char *const *variant = aiv_gather_variant_names; *variant != NULL; variant++) {
        expect_sites_on_both_chips(random_fused(&rng), *variant,
                                   LABELS("mean", "std", FINISH, "unbiased_variance"));
        expect_sites_on_both_chips(random_from_sums(&rng), *variant,
                                   LABELS("mean", FINISH, "unbiased_variance"));
    }
    expect_sites_on_both_chips(random_norm(&rng, false, true), NULL,
                               LABELS(STATISTICS, "unbiased_variance"));
    expect_sites_on_both_chips(random_norm(&rng, true, true), NULL,
                               LABELS(STATISTICS, "grad_mean", "grad_slope"));
}

Test(sync_batch_norm, sites_see_neither_padding_nor_the_garbage_of_empty_ranks) {
    ut_rng rng = {6};
    for (int32_t i = 0; i < 20; i++) {
        ut_op *op = random_fused(&rng);
        op->options.rules = &(aiv_precision_rule){.math = AIV_MATH_DIV, .has_algo = true};
        op->options.rule_count = 1;
        ut_run(op);
        const aiv_site_report *site = NULL;
        for (size_t j = 0; (site = aiv_sim_site(op->sim, j)) != NULL; j++) {
            const aiv_tensor *each = j < 2 ? &op->call.inputs[0] : &op->call.outputs[0];
            cr_assert_eq(site->elements, aiv_tensor_count(each), "%s", ut_describe(op));
            cr_assert_eq(site->flushed_inputs + site->flushed_outputs, 0, "%s", ut_describe(op));
        }
        ut_op_free(op);
    }
}

/* m * V / (T - 1) and m * (V / (T - 1)) differ for many of these. Here s = 1 and eps = 0, so V = T.
 */
Test(sync_batch_norm, the_momentum_is_applied_after_the_division) {
    for (int total = 3; total < 40; total++) {
        ut_rng rng = {7};
        ut_op *op = ut_op_new(FUSED);
        op->call.device = aiv_device_find("ascend950");
        ut_attr(op, "momentum", 0.99);
        ut_attr(op, "eps", 0);
        ut_input(op, "mean", ut_zeros(UT_SHAPE(AIV_FLOAT32, 1, 1)));
        ut_input(op, "invstd", ut_random(&rng, UT_SHAPE(AIV_FLOAT32, 1, 1), 1, 1));
        ut_input(op, "counts", ut_random(&rng, UT_SHAPE(AIV_FLOAT32, 1), total, total));
        ut_input(op, "running_mean", ut_random(&rng, UT_SHAPE(AIV_FLOAT32, 1), 1, 1));
        ut_input(op, "running_var", ut_zeros(UT_SHAPE(AIV_FLOAT32, 1)));
        ut_check(op);
        const float unbiased = (float)total / (float)(total - 1);
        cr_assert_eq(*(float *)ut_output(op, "running_var_out").data, unbiased * 0.99F);
        cr_assert_eq(*(float *)ut_output(op, "running_mean_out").data, 1.0F - 0.99F);
        ut_op_free(op);
    }
}

/* The error of `mean_all` as a share of what `judge` allows. */
static double share_of_tolerance(const aiv_operator *judge, aiv_call call, float mean_all) {
    double values[4] = {0};
    double magnitudes[4] = {0};
    aiv_golden goldens[4];
    for (int i = 0; i < 4; i++) {
        goldens[i] = (aiv_golden){&values[i], &magnitudes[i]};
    }
    cr_assert_eq(judge->reference(&call, goldens), AIV_OK);
    return fabs(mean_all - values[0]) / (judge->outputs[0].roundings * 0x1p-24 * magnitudes[0]);
}

Test(sync_batch_norm, another_kernel_may_add_the_ranks_one_by_one) {
    enum { RANKS = 1000 };
    ut_rng rng = {8};
    ut_op *op = ut_op_new(FUSED);
    ut_input(op, "mean", ut_random(&rng, UT_SHAPE(AIV_FLOAT32, RANKS, 1), 1, 1));
    ut_input(op, "invstd", ut_random(&rng, UT_SHAPE(AIV_FLOAT32, RANKS, 1), 1, 1));
    ut_input(op, "counts", ut_random(&rng, UT_SHAPE(AIV_FLOAT32, RANKS), 1, 1));
    add_running_values(op, &rng, UT_SHAPE(AIV_FLOAT32, 1));
    ut_check(op);
    float sum = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        sum += 1.0F / RANKS;
    }
    const aiv_operator outside = aiv_as_outside_reference(op->call.op);
    cr_assert_gt(share_of_tolerance(op->call.op, op->call, sum), 1);
    cr_assert_lt(share_of_tolerance(&outside, op->call, sum), 1);
    cr_assert_gt(share_of_tolerance(&outside, op->call, sum - 1.0F / RANKS), 1, "a lost rank");
    ut_op_free(op);
}
