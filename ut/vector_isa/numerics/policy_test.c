/* Names, and which modes and casts each chip has. */
#include "vector_isa/chip/chip.h"
#include "vector_isa/numerics/names.h"
#include "vector_isa/numerics/precision.h"

#include <criterion/criterion.h>

#define EXPECT_ROUND_TRIPS(kind, count)                                               \
    for (int value = 0; value < (count); value++) {                                   \
        aiv_##kind parsed;                                                            \
        cr_assert(aiv_##kind##_parse(aiv_##kind##_name((aiv_##kind)value), &parsed)); \
        cr_assert_eq((int)parsed, value);                                             \
    }

Test(numeric_names, parse_back) {
    EXPECT_ROUND_TRIPS(dtype, AIV_DTYPE_COUNT)
    EXPECT_ROUND_TRIPS(round_mode, AIV_ROUND_MODE_COUNT)
    EXPECT_ROUND_TRIPS(math, AIV_MATH_COUNT)
    EXPECT_ROUND_TRIPS(algo, AIV_ALGO_COUNT)
    EXPECT_ROUND_TRIPS(error_model, AIV_ERROR_MODEL_COUNT)
    cr_assert_str_eq(aiv_dtype_name((aiv_dtype)AIV_DTYPE_COUNT), "unknown");
}

Test(numeric_names, take_the_vendors_spellings_in_any_case) {
    aiv_dtype dtype;
    aiv_algo algo;
    aiv_round_mode mode;
    cr_assert(aiv_dtype_parse("Half", &dtype) && dtype == AIV_FLOAT16);
    cr_assert(aiv_dtype_parse("ge::DT_BF16", &dtype) && dtype == AIV_BFLOAT16);
    cr_assert(aiv_algo_parse("AscendC::DivAlgo::precision_0ulp_ftz_false", &algo) &&
              algo == AIV_PRECISION_0ULP_FTZ_FALSE);
    cr_assert(aiv_algo_parse("default", &algo) && algo == AIV_INTRINSIC);
    cr_assert(aiv_round_mode_parse("RoundMode::CAST_ODD", &mode) && mode == AIV_CAST_ODD);
    cr_assert(aiv_round_mode_parse("rint", &mode) && mode == AIV_CAST_RINT);
    cr_assert_not(aiv_dtype_parse("", &dtype));
    cr_assert_not(aiv_dtype_parse("float3", &dtype));
    cr_assert_not(aiv_dtype_parse("float32x", &dtype));
    cr_assert_not(aiv_algo_parse("DivAlgo::", &algo));
}

/* One letter per aiv_algo: + if it exists. */
static void expect_algos(aiv_arch arch, aiv_math math, aiv_dtype dtype, const char *expected) {
    char found[AIV_ALGO_COUNT + 1] = {0};
    for (int algo = 0; algo < AIV_ALGO_COUNT; algo++) {
        found[algo] = aiv_algo_exists(arch, math, dtype, (aiv_algo)algo) ? '+' : '-';
    }
    cr_assert_str_eq(found, expected, "%s of %s has %s", aiv_math_name(math), aiv_dtype_name(dtype),
                     found);
}

Test(chip_policy, modes_by_instruction_and_type) {
    static const char *const on_float[] = {"++++++-", "+-+-+++", "+-+-+++",
                                           "+-+--+-", "+-+--+-", "+-+--+-"};
    for (int index = 0; index < AIV_MATH_COUNT; index++) {
        const aiv_math math = (aiv_math)index;
        expect_algos(AIV_ARCH_3510, math, AIV_FLOAT32, on_float[math]);
        expect_algos(AIV_ARCH_3510, math, AIV_FLOAT16,
                     math == AIV_MATH_RSQRT ? "+-+-+++" : "+-+--+-");
        expect_algos(AIV_ARCH_3510, math, AIV_BFLOAT16, "-------");
        expect_algos(AIV_ARCH_2201, math, AIV_FLOAT32, "+------");
        expect_algos(AIV_ARCH_2201, math, AIV_FLOAT16, "+------");
    }
}

static aiv_algo div_acts_as(aiv_arch arch, aiv_algo algo, bool ftz) {
    return aiv_algo_effective(arch, AIV_MATH_DIV, AIV_FLOAT32, algo, ftz);
}

Test(chip_policy, ftz_changes_only_the_modes_that_do_not_name_it) {
    cr_assert_eq(div_acts_as(AIV_ARCH_3510, AIV_INTRINSIC, true), AIV_PRECISION_1ULP_FTZ_TRUE);
    cr_assert_eq(div_acts_as(AIV_ARCH_3510, AIV_INTRINSIC, false), AIV_PRECISION_1ULP_FTZ_FALSE);
    cr_assert_eq(div_acts_as(AIV_ARCH_3510, AIV_DIFF_COMPENSATION, true),
                 AIV_PRECISION_0ULP_FTZ_TRUE);
    cr_assert_eq(div_acts_as(AIV_ARCH_3510, AIV_DIFF_COMPENSATION, false),
                 AIV_PRECISION_0ULP_FTZ_FALSE);
    cr_assert_eq(div_acts_as(AIV_ARCH_2201, AIV_INTRINSIC, true), AIV_PRECISION_1ULP_FTZ_FALSE);
    for (int algo = AIV_PRECISION_1ULP_FTZ_TRUE; algo <= AIV_PRECISION_1ULP_FTZ_FALSE; algo++) {
        cr_assert_eq((int)div_acts_as(AIV_ARCH_3510, (aiv_algo)algo, true), algo);
        cr_assert_eq((int)div_acts_as(AIV_ARCH_3510, (aiv_algo)algo, false), algo);
    }
    cr_assert_eq(
        aiv_algo_effective(AIV_ARCH_3510, AIV_MATH_RSQRT, AIV_FLOAT16, AIV_FAST_INVERSE, true),
        AIV_PRECISION_1ULP_FTZ_FALSE);
}

Test(chip_policy, casts_differ_between_the_chips) {
    cr_assert(aiv_cast_exists(AIV_ARCH_2201, AIV_FLOAT32, AIV_INT32, AIV_CAST_NONE));
    cr_assert(aiv_cast_exists(AIV_ARCH_3510, AIV_UINT16, AIV_UINT8, AIV_CAST_NONE));
    cr_assert_not(aiv_cast_exists(AIV_ARCH_2201, AIV_UINT16, AIV_UINT8, AIV_CAST_NONE));
    cr_assert(aiv_cast_exists(AIV_ARCH_3510, AIV_BFLOAT16, AIV_FLOAT16, AIV_CAST_RINT));
    cr_assert_not(aiv_cast_exists(AIV_ARCH_2201, AIV_BFLOAT16, AIV_FLOAT16, AIV_CAST_RINT));
    cr_assert_not(aiv_cast_exists(AIV_ARCH_3510, AIV_INT8, AIV_FLOAT32, AIV_CAST_RINT));
    cr_assert_not(aiv_cast_exists(AIV_ARCH_3510, AIV_BFLOAT16, AIV_FLOAT32, AIV_CAST_NONE));
    cr_assert_not(aiv_cast_exists(AIV_ARCH_3510, AIV_BFLOAT16, AIV_FLOAT32, AIV_CAST_ODD));
}

Test(chip_policy, every_type_that_a_chip_takes_has_a_loop) {
    const aiv_lanes *lanes = aiv_lanes_at(0);
    for (int i = 0; i < 2 * AIV_DTYPE_COUNT; i++) {
        const aiv_chip_dtypes *takes =
            &aiv_chip_of(i % 2 == 0 ? AIV_ARCH_2201 : AIV_ARCH_3510)->dtypes;
        const int dtype = i / 2;
        for (int op = 0; op < AIV_LANE_OP_COUNT; op++) {
            cr_expect((takes->lane_wise[op] >> dtype & 1) == 0 || lanes->map[op][dtype] != NULL);
        }
        const aiv_dtype_set filled = takes->init_output | takes->select | takes->scalar_atomic;
        const aiv_dtype_set reduced =
            takes->reduce_repeats | takes->reduce_sum | takes->reduce_extreme;
        cr_expect((filled >> dtype & 1) == 0 || lanes->map[AIV_LANE_DUPLICATE][dtype] != NULL);
        cr_expect((reduced >> dtype & 1) == 0 || lanes->tree[AIV_TREE_SUM][dtype] != NULL);
        cr_expect((takes->compare_equal >> dtype & 1) == 0 ||
                  lanes->compare[AIV_CMP_EQ][dtype] != NULL);
    }
}
