#include "ut/support/operator.h"

#include <criterion/criterion.h>
#include <math.h>

static const char *const modes[] = {"bilinear", "nearest", "bicubic"};
static const char *const paddings[] = {"zeros", "border", "reflection"};
static const char *const roundings[] = {"fused", "separate"};
static const char *const variants[] = {"gather", "direct"};

typedef struct setup {
    aiv_tensor x, grid, y; /* shapes only */
    const char *mode, *padding, *rounding;
    bool align_corners;
} setup;

static setup random_setup(ut_rng *rng, aiv_dtype dtype) {
    const int32_t axes = ut_one_in(rng, 3) ? 3 : 2;
    const int64_t batch = ut_int(rng, 1, 2);
    const int64_t channels = ut_one_in(rng, 8) ? ut_int(rng, 9, 70) : ut_int(rng, 1, 4);
    const int64_t longest = (channels < 9 && ut_one_in(rng, 3) ? 150 : 12) / (axes == 3 ? 6 : 1);
    setup s = {.x = UT_SHAPE(dtype, batch, channels), .grid = UT_SHAPE(dtype, batch)};
    s.y = s.x;
    for (int32_t axis = 0; axis < axes; axis++) {
        s.x.shape[s.x.rank++] = ut_int(rng, 1, longest);
        s.y.shape[s.y.rank++] = s.grid.shape[s.grid.rank++] = ut_int(rng, 1, axes == 3 ? 5 : 12);
    }
    s.grid.shape[s.grid.rank++] = axes;
    s.mode = modes[ut_int(rng, 0, axes == 3 ? 1 : 2)];
    s.padding = UT_PICK(rng, paddings);
    s.rounding = UT_PICK(rng, roundings);
    s.align_corners = ut_one_in(rng, 2);
    return s;
}

/* Many coordinates are eighths, which land on ties and borders, and a few are far out or wild. */
static aiv_tensor random_grid(ut_rng *rng, aiv_tensor like) {
    static const double wild[] = {NAN, INFINITY, -INFINITY, 1e30, -3e9, 5e7, -12345.25, 77.5};
    const aiv_tensor grid = ut_random(rng, like, -1.3, 1.3);
    for (int64_t i = 0; i < aiv_tensor_count(&grid); i++) {
        if (ut_one_in(rng, 3)) {
            aiv_store(grid.dtype, grid.data, i, (double)ut_int(rng, -32, 32) / 8);
        } else if (ut_one_in(rng, 20)) {
            aiv_store(grid.dtype, grid.data, i, UT_PICK(rng, wild));
        }
    }
    return grid;
}

static aiv_tensor random_data(ut_rng *rng, aiv_tensor like) {
    static const double specials[] = {NAN, INFINITY, -INFINITY};
    const aiv_tensor data = ut_random(rng, like, -2, 2);
    if (ut_one_in(rng, 4)) {
        const int64_t index = ut_int(rng, 0, aiv_tensor_count(&data) - 1);
        aiv_store(data.dtype, data.data, index, UT_PICK(rng, specials));
    }
    return data;
}

static ut_op *new_op(const char *name, const setup *s, aiv_tensor x, aiv_tensor grid, ut_rng *rng) {
    ut_op *op = ut_op_new(name);
    ut_random_device(op, rng);
    op->call.limits.variant = UT_PICK(rng, variants);
    ut_attr_word(op, "mode", s->mode);
    ut_attr_word(op, "padding_mode", s->padding);
    ut_attr_word(op, "coordinate_rounding", s->rounding);
    ut_attr(op, "align_corners", s->align_corners);
    ut_input(op, "x", x);
    ut_input(op, "grid", grid);
    return op;
}

Test(grid_sample, agrees_with_the_reference_and_with_every_other_plan) {
    ut_rng rng = {1};
    for (int32_t round = 0; round < 150; round++) {
        const setup s = random_setup(&rng, ut_floating_dtype(&rng));
        const aiv_tensor x = random_data(&rng, s.x);
        const aiv_tensor grid = random_grid(&rng, s.grid);
        ut_op *first = new_op("grid_sample", &s, x, grid, &rng);
        ut_op *second = new_op("grid_sample", &s, ut_copy(x), ut_copy(grid), &rng);
        ut_check(first);
        ut_run(second);
        cr_assert(ut_identical(ut_output(first, "y"), ut_output(second, "y")), "%s",
                  ut_describe(second));
        ut_op_free(first);
        ut_op_free(second);
    }
}

Test(grid_sample, gradient_agrees_with_the_reference) {
    ut_rng rng = {2};
    for (int32_t round = 0; round < 150; round++) {
        const setup s = random_setup(&rng, ut_floating_dtype(&rng));
        const aiv_tensor x = random_data(&rng, s.x);
        const aiv_tensor grid = random_grid(&rng, s.grid);
        ut_op *op = new_op("grid_sample_grad", &s, x, grid, &rng);
        ut_input(op, "grad_y", random_data(&rng, s.y));
        ut_attr_word(op, "accumulate", ut_one_in(&rng, 4) ? "float32" : "compensated");
        ut_check(op);
        ut_op_free(op);
    }
}

Test(grid_sample, gradient_of_x_is_the_adjoint) {
    ut_rng rng = {3};
    for (int32_t round = 0; round < 50; round++) {
        const setup s = random_setup(&rng, AIV_FLOAT32);
        const aiv_tensor x = ut_random(&rng, s.x, 0.5, 2);
        const aiv_tensor grid = random_grid(&rng, s.grid);
        ut_op *forward = new_op("grid_sample", &s, x, grid, &rng);
        ut_op *backward = new_op("grid_sample_grad", &s, ut_copy(x), ut_copy(grid), &rng);
        const aiv_tensor grad_y = ut_input(backward, "grad_y", ut_random(&rng, s.y, 0.5, 2));
        ut_run(forward);
        ut_run(backward);
        const ut_dot_product left = ut_dot(ut_output(forward, "y"), grad_y);
        const ut_dot_product right = ut_dot(x, ut_output(backward, "grad_x"));
        cr_assert_leq(fabs(left.value - right.value), 1e-6 * (left.magnitude + right.magnitude),
                      "%s", ut_describe(backward));
        ut_op_free(forward);
        ut_op_free(backward);
    }
}

/* Past 2^24 a float32 cannot name an odd pixel, but a reflection can land on one. */
Test(grid_sample, reflects_exactly_on_an_axis_longer_than_float32_counts) {
    enum { WIDTH = (1 << 24) + 4096, POINTS = 8 };
    const setup s = {.mode = "bilinear", .padding = "reflection", .rounding = "fused"};
    const aiv_tensor x = ut_zeros(UT_SHAPE(AIV_FLOAT16, 1, 1, 1, WIDTH));
    const aiv_tensor grid = ut_zeros(UT_SHAPE(AIV_FLOAT16, 1, 1, POINTS, 2));
    for (int64_t pixel = WIDTH - 20000; pixel < WIDTH; pixel++) {
        aiv_store(x.dtype, x.data, pixel, (double)(1 + pixel % 7));
    }
    for (int64_t point = 0; point < POINTS; point++) {
        aiv_store(grid.dtype, grid.data, 2 * point, 1 + (double)(point - 2) / 1024);
    }
    ut_rng rng = {4};
    ut_op *op = new_op("grid_sample", &s, x, grid, &rng);
    op->call.limits.variant = NULL;
    ut_check(op);
    const aiv_tensor y = ut_output(op, "y");
    /* At g = 1, the coordinate WIDTH - 0.5 rounds to WIDTH, the mirror image of WIDTH - 1. */
    cr_assert_eq(aiv_tensor_get(&y, 2), 1 + (WIDTH - 1) % 7);
    ut_op_free(op);
}
