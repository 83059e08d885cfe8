#include "ut/support/operator.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct setting {
    aiv_tensor x; /* channels first */
    int64_t taps[3], strides[3], dilation[3], pads[6];
    const char *pad_mode;
    bool ceil_mode;
} setting;

static void draw_axis(ut_rng *rng, setting *pool, int64_t axis, bool is_long) {
    pool->taps[axis] = ut_int(rng, 1, is_long ? 20 : 3);
    pool->strides[axis] = ut_int(rng, 1, is_long ? 9 : 3);
    pool->dilation[axis] = ut_one_in(rng, 3) ? ut_int(rng, 2, 5) : 1;
    const int64_t extent = (pool->taps[axis] - 1) * pool->dilation[axis] + 1;
    const int64_t most = strcmp(pool->pad_mode, "pad") == 0 ? aiv_lesser(extent - 1, 3) : 0;
    pool->pads[2 * axis] = ut_int(rng, 0, most);
    pool->pads[2 * axis + 1] = ut_int(rng, 0, most);
    const int64_t needed = strcmp(pool->pad_mode, "same") == 0
                               ? 1
                               : extent - pool->pads[2 * axis] - pool->pads[2 * axis + 1];
    pool->x.shape[2 + axis] = aiv_greater(needed, 1) + ut_int(rng, 0, is_long ? 150 : 4);
}

/* Few distinct values, so that ties abound, and now and then NaN and the infinities. */
static setting draw_setting(ut_rng *rng) {
    static const char *const modes[] = {"pad", "pad", "valid", "same"};
    static const double values[] = {-1, -0.0, 0, 1, 2, -INFINITY, -INFINITY, INFINITY, NAN};
    setting pool = {.x = UT_SHAPE(ut_floating_dtype(rng), 1, 1, 1, 1, 1)};
    pool.pad_mode = UT_PICK(rng, modes);
    pool.ceil_mode = ut_one_in(rng, 2);
    const int64_t long_axis = ut_int(rng, -1, 4);
    pool.x.shape[0] = ut_int(rng, 1, 2);
    pool.x.shape[1] = ut_int(rng, 1, long_axis < 0 ? 70 : 3);
    for (int64_t axis = 0; axis < 3; axis++) {
        draw_axis(rng, &pool, axis, axis == long_axis);
    }
    pool.x = ut_random(rng, pool.x, -3, 3);
    const int64_t rarity = ut_one_in(rng, 2) ? 1 : 10;
    const int64_t first = ut_one_in(rng, 8) ? 5 : 0;
    const int64_t last = first > 0 ? 6 : ut_int(rng, 4, 8);
    for (int64_t i = 0; i < aiv_tensor_count(&pool.x); i++) {
        if (ut_one_in(rng, rarity)) {
            aiv_store(pool.x.dtype, pool.x.data, i, values[ut_int(rng, first, last)]);
        }
    }
    return pool;
}

static ut_op *new_op(ut_rng *rng, const char *name, const setting *pool, bool channels_last) {
    ut_op *op = ut_op_new(name);
    ut_random_device(op, rng);
    op->call.limits.variant = ut_one_in(rng, 6) ? "reduce" : "gather";
    ut_input(op, "x", channels_last ? ut_channels_last(pool->x) : ut_copy(pool->x));
    ut_attr_ints(op, "kernel_size", pool->taps, 3);
    ut_attr_ints(op, "strides", pool->strides, 3);
    ut_attr_ints(op, "dilation", pool->dilation, 3);
    ut_attr_ints(op, "pad_list", pool->pads, 6);
    ut_attr_word(op, "pad_mode", pool->pad_mode);
    ut_attr(op, "ceil_mode", pool->ceil_mode);
    ut_attr_word(op, "data_format", channels_last ? "NDHWC" : "NCDHW");
    return op;
}

static void assert_layouts_agree(ut_op *first, ut_op *last, const char *output) {
    const aiv_tensor moved = ut_channels_first(ut_output(last, output));
    cr_assert(ut_identical(moved, ut_output(first, output)), "%s", ut_describe(last));
    free(moved.data);
}

static void assert_y_has_the_winners_bits(ut_op *op, aiv_tensor x) {
    const aiv_tensor y = ut_output(op, "y");
    const int64_t *indices = ut_output(op, "indices").data;
    const int64_t bytes = aiv_dtype_bytes(x.dtype);
    const int64_t planes = x.shape[0] * x.shape[1];
    const int64_t x_plane = aiv_tensor_count(&x) / planes;
    const int64_t y_plane = aiv_tensor_count(&y) / planes;
    bool same = true;
    for (int64_t i = 0; i < planes * y_plane; i++) {
        const int64_t source = i / y_plane * x_plane + indices[i];
        same =
            same && (indices[i] < 0 || memcmp((char *)y.data + i * bytes,
                                              (char *)x.data + source * bytes, (size_t)bytes) == 0);
    }
    cr_assert(same, "%s", ut_describe(op));
}

Test(max_pool3d, agrees_with_the_reference_in_both_layouts) {
    ut_rng rng = {21};
    for (int trial = 0; trial < 120; trial++) {
        const setting pool = draw_setting(&rng);
        ut_op *first = new_op(&rng, "max_pool3d", &pool, false);
        ut_op *last = new_op(&rng, "max_pool3d", &pool, true);
        ut_check(first);
        ut_check(last);
        assert_y_has_the_winners_bits(first, pool.x);
        assert_layouts_agree(first, last, "y");
        assert_layouts_agree(first, last, "indices");
        ut_op_free(first);
        ut_op_free(last);
        free(pool.x.data);
    }
}

Test(max_pool3d, gradient_agrees_with_the_reference_in_both_layouts) {
    ut_rng rng = {22};
    for (int trial = 0; trial < 100; trial++) {
        const setting pool = draw_setting(&rng);
        ut_op *forward = new_op(&rng, "max_pool3d", &pool, false);
        cr_assert_eq(aiv_call_infer(&forward->call), AIV_OK, "%s", forward->call.message);
        const aiv_tensor grad_y = ut_random(&rng, ut_output(forward, "y"), -1, 1);
        ut_op *first = new_op(&rng, "max_pool3d_grad", &pool, false);
        ut_op *last = new_op(&rng, "max_pool3d_grad", &pool, true);
        ut_input(first, "grad_y", grad_y);
        ut_input(last, "grad_y", ut_channels_last(grad_y));
        ut_check(first);
        ut_check(last);
        assert_layouts_agree(first, last, "grad_x");
        ut_op_free(forward);
        ut_op_free(first);
        ut_op_free(last);
        free(pool.x.data);
    }
}
