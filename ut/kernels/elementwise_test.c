#include "ut/support/operator.h"
#include "vector_isa/numerics/names.h"

#include <criterion/criterion.h>
#include <math.h>

Test(elementwise, div_broadcasts_in_any_pattern) {
    ut_rng rng = {11};
    for (int trial = 0; trial < 200; trial++) {
        aiv_tensor x = {.present = true, .dtype = ut_floating_dtype(&rng)};
        aiv_tensor y = x;
        x.rank = (int32_t)ut_int(&rng, 0, AIV_MAX_RANK);
        y.rank = (int32_t)ut_int(&rng, 0, AIV_MAX_RANK);
        int64_t room = 12000;
        for (int32_t back = 1; back <= AIV_MAX_RANK; back++) {
            const int64_t size = aiv_lesser(ut_int(&rng, 1, ut_one_in(&rng, 5) ? 1500 : 6), room);
            room /= size;
            if (back <= x.rank) {
                x.shape[x.rank - back] = ut_one_in(&rng, 3) ? 1 : size;
            }
            if (back <= y.rank) {
                y.shape[y.rank - back] = ut_one_in(&rng, 3) ? 1 : size;
            }
        }
        ut_op *op = ut_op_new("div");
        ut_random_device(op, &rng);
        ut_input(op, "x", ut_random(&rng, x, 0.25, 4));
        ut_input(op, "y", ut_random(&rng, y, -4, -0.25));
        ut_check(op);
        ut_op_free(op);
    }
}

Test(elementwise, unary_operators_agree_with_their_references) {
    static const char *const names[] = {"sqrt", "rsqrt", "reciprocal", "exp", "ln"};
    ut_rng rng = {12};
    for (int trial = 0; trial < 60; trial++) {
        ut_op *op = ut_op_new(UT_PICK(&rng, names));
        ut_random_device(op, &rng);
        const aiv_dtype dtype = ut_floating_dtype(&rng);
        const aiv_tensor x = UT_SHAPE(dtype, ut_int(&rng, 0, 9000));
        ut_input(op, "x", ut_random(&rng, x, 1.01, 9));
        ut_check(op);
        ut_op_free(op);
    }
}

/* Any bits, then values of every size with few enough digits to be ties. */
static aiv_tensor values_to_cast(ut_rng *rng, aiv_dtype dtype) {
    enum { COUNT = 1002 }; /* even, as 4-bit types need */
    const aiv_tensor x = ut_zeros(UT_SHAPE(dtype, COUNT));
    for (int64_t i = 0; i < aiv_array_bytes(dtype, COUNT); i++) {
        ((uint8_t *)x.data)[i] = (uint8_t)ut_bits(rng);
    }
    for (int64_t i = COUNT / 4; i < COUNT; i++) {
        const int64_t most = INT64_C(1) << ut_int(rng, 1, 26);
        const double digits = (double)ut_int(rng, -most, most);
        aiv_store(dtype, x.data, i, ldexp(digits, (int)ut_int(rng, -30, 12)));
    }
    return x;
}

/* False if the chip has no such Cast. */
static bool check_cast(ut_rng *rng, const char *chip, aiv_dtype from, aiv_dtype to,
                       aiv_round_mode mode) {
    ut_op *op = ut_op_new("cast");
    op->call.device = aiv_device_find(chip);
    op->call.limits.cores = 2;
    ut_input(op, "x", values_to_cast(rng, from));
    ut_attr_word(op, "to", aiv_dtype_name(to));
    ut_attr_word(op, "round_mode", aiv_round_mode_name(mode));
    const bool exists = aiv_call_infer(&op->call) == AIV_OK;
    if (exists) {
        ut_check(op);
    }
    ut_op_free(op);
    return exists;
}

static int count_casts(const char *chip) {
    ut_rng rng = {13};
    int count = 0;
    for (int from = 0; from < AIV_DTYPE_COUNT; from++) {
        for (int to = 0; to < AIV_DTYPE_COUNT; to++) {
            for (int mode = 0; mode < AIV_ROUND_MODE_COUNT; mode++) {
                count +=
                    check_cast(&rng, chip, (aiv_dtype)from, (aiv_dtype)to, (aiv_round_mode)mode);
            }
        }
    }
    return count;
}

Test(elementwise, every_cast_agrees_with_the_reference) {
    cr_assert_eq(count_casts("ascend950"), 179);
    cr_assert_eq(count_casts("ascend910b"), 98);
}
