/* Properties of interpolate and its gradient, over random configurations. */
#include "ut/support/operator.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ELEMENTS = 30000 };

typedef struct setting {
    aiv_tensor x, y; /* channels first, without data */
    const char *mode;
    double scales[3]; /* zeros where the size is given */
    bool align_corners, align_origins;
} setting;

static void draw_shapes(ut_rng *rng, setting *s, int64_t longest) {
    const bool scaled = ut_one_in(rng, 2);
    s->x.shape[0] = ut_int(rng, 1, 3);
    s->x.shape[1] = ut_int(rng, 1, ut_one_in(rng, 4) ? 300 : 9);
    s->y = s->x;
    for (int32_t i = 2; i < s->x.rank; i++) {
        const int64_t in = ut_int(rng, 1, ut_one_in(rng, 3) ? longest : 12);
        const int64_t out =
            ut_one_in(rng, 8) ? in : ut_int(rng, 1, ut_one_in(rng, 3) ? longest : 12);
        s->x.shape[i] = in;
        s->y.shape[i] = out;
        s->scales[i - 2] = scaled ? ((double)out + ut_uniform(rng, 0.01, 0.99)) / (double)in : 0;
    }
}

static setting random_setting(ut_rng *rng, aiv_dtype dtype, int64_t longest) {
    static const char *const linear[] = {"linear", "bilinear", "trilinear"};
    const int32_t axes = (int32_t)ut_int(rng, 1, 3);
    const char *const modes[] = {"nearest", "nearest-exact", "area", linear[axes - 1],
                                 axes == 2 ? "bicubic" : linear[axes - 1]};
    const int64_t mode = ut_int(rng, 0, 4);
    setting s = {.x = {.present = true, .dtype = dtype, .rank = axes + 2}, .mode = modes[mode]};
    s.align_corners = mode >= 3 && ut_one_in(rng, 3);
    s.align_origins = ut_one_in(rng, 3);
    do {
        draw_shapes(rng, &s, longest);
    } while (aiv_tensor_count(&s.x) + aiv_tensor_count(&s.y) > MOST_ELEMENTS);
    return s;
}

static aiv_tensor in_layout(aiv_tensor first, bool last) {
    return last ? ut_channels_last(first) : ut_copy(first);
}

/* The gradient if there is a grad_y. It takes copies of the tensors. */
static ut_op *new_op(ut_rng *rng, const setting *s, bool last, aiv_tensor x,
                     const aiv_tensor *grad_y) {
    static const char *const formats[][3] = {{"NCW", "NCHW", "NCDHW"}, {"NWC", "NHWC", "NDHWC"}};
    const int32_t axes = s->x.rank - 2;
    ut_op *op = ut_op_new(grad_y != NULL ? "interpolate_grad" : "interpolate");
    ut_random_device(op, rng);
    ut_input(op, "x", in_layout(x, last));
    if (grad_y != NULL) {
        ut_input(op, "grad_y", in_layout(*grad_y, last));
    }
    if (s->scales[0] > 0) {
        ut_attr_floats(op, "scale_factor", s->scales, axes);
    } else {
        ut_attr_ints(op, "size", s->y.shape + 2, axes);
    }
    ut_attr_word(op, "mode", s->mode);
    ut_attr_word(op, "data_format", formats[last][axes - 1]);
    ut_attr(op, "align_corners", s->align_corners);
    ut_attr(op, "align_mode", s->align_origins);
    return op;
}

static void plant_specials(ut_rng *rng, aiv_tensor tensor) {
    static const double specials[] = {INFINITY, -INFINITY, NAN};
    for (int64_t left = ut_int(rng, 1, 4); left > 0; left--) {
        aiv_store(tensor.dtype, tensor.data, ut_int(rng, 0, aiv_tensor_count(&tensor) - 1),
                  UT_PICK(rng, specials));
    }
}

Test(interpolate, agrees_with_the_reference) {
    ut_rng rng = {11};
    for (int32_t trial = 0; trial < 400; trial++) {
        const setting s = random_setting(&rng, ut_floating_dtype(&rng), 2000);
        const bool grad = ut_one_in(&rng, 2);
        const aiv_tensor x = ut_random(&rng, s.x, -1, 2);
        const aiv_tensor grad_y = ut_random(&rng, s.y, -1, 2);
        if (ut_one_in(&rng, 3)) {
            plant_specials(&rng, grad ? grad_y : x);
        }
        ut_op *op = new_op(&rng, &s, ut_one_in(&rng, 2), x, grad ? &grad_y : NULL);
        ut_check(op);
        ut_op_free(op);
        free(x.data);
        free(grad_y.data);
    }
}

/* One infinity near an end of each axis, where several of its taps fall on one element. */
Test(interpolate, the_gradient_of_an_infinity_at_an_edge) {
    ut_rng rng = {15};
    for (int32_t trial = 0; trial < 150;) {
        const setting s = random_setting(&rng, AIV_FLOAT32, 400);
        if (strstr(s.mode, "linear") == NULL && strcmp(s.mode, "bicubic") != 0) {
            continue;
        }
        const aiv_tensor x = ut_random(&rng, s.x, -1, 2);
        const aiv_tensor grad_y = ut_random(&rng, s.y, -1, 2);
        int64_t index = 0;
        for (int32_t i = 0; i < s.y.rank; i++) {
            const int64_t last = s.y.shape[i] - 1;
            const int64_t gap = ut_int(&rng, 0, aiv_lesser(s.y.shape[i] / s.x.shape[i], last));
            index = index * s.y.shape[i] + (ut_one_in(&rng, 2) ? gap : last - gap);
        }
        aiv_store(AIV_FLOAT32, grad_y.data, index, INFINITY);
        ut_op *op = new_op(&rng, &s, ut_one_in(&rng, 2), x, &grad_y);
        ut_check(op);
        ut_op_free(op);
        free(x.data);
        free(grad_y.data);
        trial++;
    }
}

Test(interpolate, the_reference_refuses_a_shape_that_it_does_not_find) {
    ut_rng rng = {16};
    const setting s = random_setting(&rng, AIV_FLOAT32, 12);
    const aiv_tensor x = ut_random(&rng, s.x, -1, 2);
    ut_op *op = new_op(&rng, &s, false, x, NULL);
    ut_check(op);
    double value = 0;
    double magnitude = 0;
    op->call.outputs[0].shape[2]++;
    cr_expect_eq(op->call.op->reference_range(&op->call, 0, 0, 1, (aiv_golden){&value, &magnitude}),
                 AIV_INVALID);
    ut_op_free(op);
    free(x.data);
}

/* The forward linear, cubic and nearest sums are short, and so are the others on such short axes.
 */
Test(interpolate, channels_last_gives_the_same_bits) {
    ut_rng rng = {12};
    for (int32_t trial = 0; trial < 100; trial++) {
        setting s = random_setting(&rng, ut_floating_dtype(&rng), 12);
        for (int32_t i = 2; i < s.x.rank; i++) {
            s.x.shape[i] = aiv_lesser(s.x.shape[i], 8);
            s.y.shape[i] = aiv_lesser(s.y.shape[i], 8);
        }
        s.scales[0] = 0;
        const aiv_tensor x = ut_random(&rng, s.x, -1, 2);
        const aiv_tensor grad_y = ut_random(&rng, s.y, -1, 2);
        const aiv_tensor *given = ut_one_in(&rng, 2) ? &grad_y : NULL;
        ut_op *first = new_op(&rng, &s, false, x, given);
        ut_op *last = new_op(&rng, &s, true, x, given);
        ut_run(first);
        ut_run(last);
        const aiv_tensor moved = ut_channels_last(first->call.outputs[0]);
        cr_assert(ut_identical(moved, last->call.outputs[0]), "%s", ut_describe(last));
        ut_op_free(first);
        ut_op_free(last);
        free(moved.data);
        free(x.data);
        free(grad_y.data);
    }
}

Test(interpolate, the_gradient_is_the_adjoint) {
    ut_rng rng = {13};
    for (int32_t trial = 0; trial < 100; trial++) {
        const setting s = random_setting(&rng, AIV_FLOAT32, 300);
        const bool last = ut_one_in(&rng, 2);
        const aiv_tensor x = ut_random(&rng, s.x, -1, 1);
        const aiv_tensor grad_y = ut_random(&rng, s.y, -1, 1);
        ut_op *forward = new_op(&rng, &s, last, x, NULL);
        ut_op *backward = new_op(&rng, &s, last, x, &grad_y);
        ut_run(forward);
        ut_run(backward);
        const ut_dot_product out = ut_dot(ut_output(forward, "y"), backward->call.inputs[1]);
        const ut_dot_product in = ut_dot(ut_output(backward, "grad_x"), forward->call.inputs[0]);
        cr_assert_leq(fabs(out.value - in.value), 0x1p-22 * (out.magnitude + in.magnitude), "%s",
                      ut_describe(backward));
        ut_op_free(forward);
        ut_op_free(backward);
        free(x.data);
        free(grad_y.data);
    }
}
