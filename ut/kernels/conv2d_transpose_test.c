/* Properties of conv2d_transpose and its gradients, over random shapes, attributes and devices. */
#include "ut/support/operator.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

typedef struct config {
    ut_rng device; /* the same draw gives both layouts the same device */
    const char *variant;
    bool same;
    int64_t groups, stride[2], dilation[2], output_padding[2], padding[4];
    aiv_tensor x, weight, bias, grad_y; /* NCHW */
} config;

/* Mostly small, and now and then enough for several chunks. */
static int64_t random_size(ut_rng *rng, int64_t small, int64_t large) {
    return ut_int(rng, 1, ut_one_in(rng, 6) ? large : small);
}

/* Draws one side's attributes, and returns the size of y along it. */
static int64_t random_side(ut_rng *rng, config *c, int64_t side, int64_t in, int64_t taps) {
    c->stride[side] = random_size(rng, 2, 5);
    c->dilation[side] = random_size(rng, 2, 5);
    const int64_t extra = ut_int(rng, 0, aiv_greater(c->stride[side], c->dilation[side]) - 1);
    const int64_t full = (in - 1) * c->stride[side] + (taps - 1) * c->dilation[side] + 1 + extra;
    const int64_t before = ut_int(rng, 0, aiv_lesser(full - 1, 4));
    const int64_t after = ut_int(rng, 0, aiv_lesser(full - 1 - before, 4));
    c->output_padding[side] = extra;
    c->padding[2 * side] = before;
    c->padding[2 * side + 1] = after;
    return c->same ? in * c->stride[side] + extra : full - before - after;
}

static config random_config(ut_rng *rng, aiv_dtype dtype) {
    config c = {.device = {ut_bits(rng)}};
    const bool narrow = ut_one_in(rng, 3);
    c.same = ut_one_in(rng, 4);
    c.variant = narrow && ut_one_in(rng, 2) ? "depthwise" : NULL;
    c.groups = narrow ? random_size(rng, 12, 80) : random_size(rng, 1, 3);
    const int64_t in = c.groups * (narrow ? random_size(rng, 1, 3) : random_size(rng, 12, 140));
    const int64_t out = narrow ? random_size(rng, 1, 3) : random_size(rng, 12, 70);
    aiv_tensor x = UT_SHAPE(dtype, ut_int(rng, 1, 2), in, 0, 0);
    aiv_tensor weight = UT_SHAPE(dtype, in, out, 0, 0);
    aiv_tensor y = UT_SHAPE(dtype, x.shape[0], c.groups * out, 0, 0);
    for (int side = 0; side < 2; side++) {
        x.shape[2 + side] = random_size(rng, 5, 24);
        weight.shape[2 + side] = random_size(rng, 3, 7);
        y.shape[2 + side] = random_side(rng, &c, side, x.shape[2 + side], weight.shape[2 + side]);
    }
    c.x = ut_random(rng, x, -1, 1);
    c.weight = ut_random(rng, weight, -1, 1);
    c.grad_y = ut_random(rng, y, -1, 1);
    if (ut_one_in(rng, 2)) {
        c.bias = ut_random(rng, UT_SHAPE(dtype, y.shape[1]), -1, 1);
    }
    return c;
}

static void free_config(const config *c) {
    free(c->x.data);
    free(c->weight.data);
    free(c->bias.data);
    free(c->grad_y.data);
}

static ut_op *op_of(const config *c, bool gradient, bool last) {
    ut_op *op = ut_op_new(gradient ? "conv2d_transpose_grad" : "conv2d_transpose");
    ut_rng device = c->device;
    ut_random_device(op, &device);
    op->call.limits.variant = c->variant;
    ut_attr(op, "groups", (double)c->groups);
    ut_attr_ints(op, "stride", c->stride, 2);
    ut_attr_ints(op, "dilation", c->dilation, 2);
    ut_attr_ints(op, "output_padding", c->output_padding, 2);
    ut_attr_word(op, "data_format", last ? "NHWC" : "NCHW");
    if (c->same) {
        ut_attr_word(op, "padding", "SAME");
    } else {
        ut_attr_ints(op, "padding", c->padding, 4);
    }
    ut_input(op, "x", last ? ut_channels_last(c->x) : ut_copy(c->x));
    ut_input(op, "weight", ut_copy(c->weight));
    if (c->bias.present) {
        ut_input(op, "bias", ut_copy(c->bias));
    }
    if (gradient) {
        ut_input(op, "grad_y", last ? ut_channels_last(c->grad_y) : ut_copy(c->grad_y));
    }
    return op;
}

/* Output 0 is y or grad_x, the only one that has a layout. */
static void check_both_layouts(const config *c, bool gradient) {
    ut_op *first = op_of(c, gradient, false);
    ut_op *last = op_of(c, gradient, true);
    ut_check(first);
    ut_run(last);
    const aiv_tensor moved = ut_channels_first(last->call.outputs[0]);
    cr_assert(ut_identical(first->call.outputs[0], moved), "%s", ut_describe(last));
    for (int output = 1; first->call.outputs[output].present; output++) {
        cr_assert(ut_identical(first->call.outputs[output], last->call.outputs[output]),
                  "output %d of %s", output, ut_describe(last));
    }
    free(moved.data);
    ut_op_free(first);
    ut_op_free(last);
}

Test(conv2d_transpose, agrees_with_the_reference_in_the_same_bits_for_both_layouts) {
    ut_rng rng = {1};
    for (int trial = 0; trial < 120; trial++) {
        const config c = random_config(&rng, ut_floating_dtype(&rng));
        check_both_layouts(&c, false);
        check_both_layouts(&c, true);
        free_config(&c);
    }
}

/* y is linear in (x, bias) and in (weight, bias), so <y, grad_y> can be had from either pair. */
static void assert_adjoint(const config *c, const ut_op *forward, ut_op *backward, aiv_tensor input,
                           const char *gradient) {
    const ut_dot_product left = ut_dot(ut_output(forward, "y"), c->grad_y);
    const ut_dot_product right = ut_dot(input, ut_output(backward, gradient));
    const double bias =
        c->bias.present ? ut_dot(c->bias, ut_output(backward, "grad_bias")).value : 0;
    cr_assert_leq(fabs(left.value - right.value - bias), 1e-6 * (left.magnitude + right.magnitude),
                  "%s of %s", gradient, ut_describe(backward));
}

Test(conv2d_transpose, gradients_are_adjoint_to_the_forward) {
    ut_rng rng = {2};
    for (int trial = 0; trial < 60; trial++) {
        const config c = random_config(&rng, AIV_FLOAT32);
        ut_op *forward = op_of(&c, false, false);
        ut_op *backward = op_of(&c, true, false);
        ut_run(forward);
        ut_run(backward);
        assert_adjoint(&c, forward, backward, c.x, "grad_x");
        assert_adjoint(&c, forward, backward, c.weight, "grad_weight");
        ut_op_free(forward);
        ut_op_free(backward);
        free_config(&c);
    }
}
