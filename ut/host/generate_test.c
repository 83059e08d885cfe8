#include "host/tensor/generate.h"
#include "host/tensor/memory.h"
#include "host/tensor/random.h"
#include "ut/support/tensors.h"

#include <criterion/criterion.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <omp.h>

static const aiv_stream stream = {7, "x"};

static aiv_tensor generated(aiv_dtype dtype, int64_t count, aiv_distribution distribution, double a,
                            double b) {
    aiv_tensor tensor = UT_SHAPE(dtype, count);
    aiv_error error;
    cr_assert(aiv_tensor_allocate(&tensor, &error));
    cr_assert_eq((uintptr_t)tensor.data % 64, 0);
    aiv_generate(&tensor, stream, distribution, a, b);
    return tensor;
}

/* FNV-1a. Frees the tensor. */
static uint64_t digest(aiv_tensor tensor) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (int64_t i = 0; i < aiv_tensor_bytes(&tensor); ++i) {
        hash = (hash ^ ((const uint8_t *)tensor.data)[i]) * 0x100000001B3U;
    }
    aiv_tensor_free(&tensor);
    return hash;
}

/* Users' cases depend on these for ever. */
Test(generate, values_are_pinned) {
    static const struct {
        aiv_dtype dtype;
        aiv_distribution distribution;
        double a, b;
        uint64_t digest;
    } pins[] = {
        {AIV_FLOAT32, AIV_UNIFORM, -2, 2, 0x8CF3F1F3FA84DF65U},
        {AIV_FLOAT16, AIV_UNIFORM, -2, 2, 0x8E20EC70D53EE578U},
        {AIV_INT32, AIV_UNIFORM, -5, 100, 0xB6023D2A7C7D6240U},
        {AIV_FLOAT32, AIV_LOG_UNIFORM, 1e-44, 1e38, 0xF3FF0035876DCA6EU},
        {AIV_FLOAT32, AIV_SIGNED_LOG_UNIFORM, 1e-3, 1e3, 0x4CC58F5C8F9093D4U},
        {AIV_FLOAT32, AIV_NORMAL, 1, 3, 0x350E6522413E6647U},
    };
    for (size_t i = 0; i < sizeof pins / sizeof *pins; ++i) {
        const uint64_t got =
            digest(generated(pins[i].dtype, 1000, pins[i].distribution, pins[i].a, pins[i].b));
        cr_expect_eq(got, pins[i].digest, "row %zu gives 0x%016" PRIX64, i, got);
    }
    aiv_tensor planted = generated(AIV_FLOAT32, 1000, AIV_UNIFORM, 0, 1);
    aiv_plant(&planted, stream, (const long double[]){5, 6, 7}, 3);
    aiv_plant_specials(&planted, stream);
    const uint64_t got = digest(planted);
    cr_expect_eq(got, 0x143BF484FB97942DU, "planting gives 0x%016" PRIX64, got);
}

Test(generate, depends_on_neither_length_nor_threads_nor_rounding_mode) {
    omp_set_num_threads(1);
    aiv_tensor plain = generated(AIV_FLOAT32, 200001, AIV_NORMAL, 0, 1);
    omp_set_num_threads(3);
    cr_assert_eq(fesetround(FE_UPWARD), 0);
    aiv_tensor longer = generated(AIV_FLOAT32, 300000, AIV_NORMAL, 0, 1);
    cr_expect_eq(fegetround(), FE_UPWARD);
    cr_expect_arr_eq(plain.data, longer.data, (size_t)aiv_tensor_bytes(&plain));
    aiv_tensor_free(&plain);
    aiv_tensor_free(&longer);
}

Test(generate, narrow_types_are_rounded_once) {
    static const struct {
        aiv_dtype dtype;
        aiv_distribution distribution;
        double a, b;
    } rows[] = {{AIV_FLOAT16, AIV_SIGNED_LOG_UNIFORM, 1e-9, 65504},
                {AIV_BFLOAT16, AIV_SIGNED_LOG_UNIFORM, 1e-42, 3e38},
                {AIV_FLOAT16, AIV_NORMAL, 0, 1e5},
                {AIV_BFLOAT16, AIV_NORMAL, 0, 1e308}};
    for (size_t r = 0; r < sizeof rows / sizeof *rows; ++r) {
        aiv_tensor wide = generated(AIV_FLOAT64, 20000, rows[r].distribution, rows[r].a, rows[r].b);
        aiv_tensor got =
            generated(rows[r].dtype, 20000, rows[r].distribution, rows[r].a, rows[r].b);
        aiv_tensor wanted = ut_zeros(got);
        for (int64_t i = 0; i < 20000; ++i) {
            aiv_store(wanted.dtype, wanted.data, i, aiv_tensor_get(&wide, i));
        }
        cr_expect(ut_identical(got, wanted), "row %zu", r);
        free(wanted.data);
        aiv_tensor_free(&wide);
        aiv_tensor_free(&got);
    }
}

Test(generate, plain_functions_agree_with_libm) {
    double worst = 0;
    for (uint64_t i = 0; i < 20000; ++i) {
        const double unit = aiv_random_unit(aiv_random_bits(1, i));
        const double exponent = 2040 * unit - 1020;
        const double angle = M_PI * (unit - 0.5);
        worst = fmax(worst, fabs(aiv_plain_exp2(exponent) / exp2(exponent) - 1));
        worst = fmax(worst, fabs(aiv_plain_log2(exp2(exponent)) - log2(exp2(exponent))));
        worst = fmax(worst, fabs(aiv_plain_sin(angle) - sin(angle)));
    }
    cr_expect_lt(worst, 1e-12);
}

Test(generate, normal_has_its_moments) {
    enum { COUNT = 200000 };
    aiv_tensor tensor = generated(AIV_FLOAT64, COUNT, AIV_NORMAL, 1, 3);
    double moments[3] = {0};
    for (int64_t i = 0; i < COUNT; ++i) {
        const double z = (aiv_tensor_get(&tensor, i) - 1) / 3;
        moments[0] += z / COUNT;
        moments[1] += z * z / COUNT;
        moments[2] += z * z * z * z / COUNT;
    }
    cr_expect_float_eq(moments[0], 0, 0.01);
    cr_expect_float_eq(moments[1], 1, 0.015);
    cr_expect_float_eq(moments[2], 3, 0.1);
    aiv_tensor_free(&tensor);
}

static int64_t occurrences(const aiv_tensor *tensor, double value) {
    int64_t count = 0;
    for (int64_t i = 0; i < aiv_tensor_count(tensor); ++i) {
        count += aiv_double_bits(aiv_tensor_get(tensor, i)) == aiv_double_bits(value);
    }
    return count;
}

Test(generate, integers_take_both_bounds_and_stay_in_their_type) {
    aiv_tensor tensor = generated(AIV_UINT8, 3000, AIV_UNIFORM, -2, 2.5);
    int64_t total = 0;
    for (int value = 0; value <= 2; ++value) {
        cr_expect_gt(occurrences(&tensor, value), 900);
        total += occurrences(&tensor, value);
    }
    cr_expect_eq(total, 3000);
    aiv_tensor_free(&tensor);
}

Test(generate, planting_takes_a_quarter) {
    aiv_tensor tensor = generated(AIV_FLOAT32, 4000, AIV_UNIFORM, 0, 1);
    aiv_plant(&tensor, stream, (const long double[]){5, 6}, 2);
    cr_expect_eq(occurrences(&tensor, 5) + occurrences(&tensor, 6), 1000);
    cr_expect_gt(occurrences(&tensor, 5), 400);
    cr_expect_gt(occurrences(&tensor, 6), 400);
    aiv_tensor_free(&tensor);
}

Test(generate, a_small_tensor_gets_every_special) {
    static const double wanted[] = {0.0, -0.0, 0x1p-149, FLT_MIN, -FLT_MAX, INFINITY, -INFINITY};
    aiv_tensor tensor = generated(AIV_FLOAT32, 13, AIV_UNIFORM, 1, 2);
    aiv_plant_specials(&tensor, stream);
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; ++i) {
        cr_expect_eq(occurrences(&tensor, wanted[i]), 1, "%g", wanted[i]);
    }
    aiv_tensor_free(&tensor);
}

Test(generate, integers_above_2_to_the_53_stay_exact) {
    uint64_t values[64];
    aiv_tensor tensor = UT_SHAPE(AIV_UINT64, 64);
    tensor.data = values;
    const uint64_t starts[] = {(UINT64_C(1) << 60) + 1, UINT64_MAX - 2};
    for (size_t k = 0; k < 2; ++k) {
        const long double low = (long double)starts[k];
        aiv_generate(&tensor, stream, AIV_UNIFORM, low, low + 1);
        aiv_plant(&tensor, stream, (const long double[]){low + 2}, 1);
        int counts[3] = {0};
        for (size_t i = 0; i < 64; ++i) {
            cr_assert_lt(values[i] - starts[k], 3);
            ++counts[values[i] - starts[k]];
        }
        cr_expect(counts[0] > 0 && counts[1] > 0 && counts[2] == 16);
    }
}
