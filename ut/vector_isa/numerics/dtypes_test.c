/* The table of element types, and arrays of them on the host. */
#include "vector_isa/numerics/formats.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>

Test(dtypes, the_table_agrees_with_the_public_header) {
    for (int value = 0; value < AIV_DTYPE_COUNT; value++) {
        const aiv_dtype dtype = (aiv_dtype)value;
        const aiv_dtype_info *info = aiv_dtype_info_of(dtype);
        cr_assert_eq(info->kind == AIV_KIND_FLOAT, aiv_dtype_is_float(dtype));
        if (info->kind == AIV_KIND_FLOAT) {
            cr_assert_eq((dtype != AIV_FLOAT8_E8M0) + info->format.exponent_bits +
                             info->format.fraction_bits,
                         aiv_dtype_bits(dtype));
        }
        cr_assert(info->numpy[1] - '0' == aiv_dtype_bytes(dtype));
    }
}

Test(dtypes, ranges) {
    static const double ranges[AIV_DTYPE_COUNT][2] = {{-FLT_MAX, FLT_MAX},
                                                      {-65504, 65504},
                                                      {-0x1.FEp127, 0x1.FEp127},
                                                      {INT8_MIN, INT8_MAX},
                                                      {0, UINT8_MAX},
                                                      {INT16_MIN, INT16_MAX},
                                                      {0, UINT16_MAX},
                                                      {INT32_MIN, INT32_MAX},
                                                      {0, UINT32_MAX},
                                                      {-0x1p63, 0x1p63 - 0x1p10},
                                                      {0, 0x1p64 - 0x1p11},
                                                      {-DBL_MAX, DBL_MAX},
                                                      {0, 1},
                                                      {-8, 7},
                                                      {-448, 448},
                                                      {-57344, 57344},
                                                      {0x1p-127, 0x1p127},
                                                      {-32768, 32768},
                                                      {-6, 6},
                                                      {-1.75, 1.75},
                                                      {-65504, 65504},
                                                      {-FLT_MAX, FLT_MAX}};
    for (int dtype = 0; dtype < AIV_DTYPE_COUNT; dtype++) {
        cr_assert_eq(aiv_dtype_least((aiv_dtype)dtype), ranges[dtype][0], "%d", dtype);
        cr_assert_eq(aiv_dtype_greatest((aiv_dtype)dtype), ranges[dtype][1], "%d", dtype);
    }
}

Test(dtypes, integers_stay_exact) {
    const int64_t odd = (INT64_C(1) << 62) + 1;
    uint64_t data[2] = {0};
    aiv_store_int(AIV_INT64, data, 1, -odd);
    cr_assert_eq(aiv_load_int(AIV_INT64, data, 1), -odd);
    aiv_store_int(AIV_UINT64, data, 0, -1);
    cr_assert_eq(data[0], UINT64_MAX);
    cr_assert_eq(aiv_load_int(AIV_UINT64, data, 0), -1);
    cr_assert_eq(aiv_load_int(AIV_UINT32, data, 0), UINT32_MAX);
    aiv_store_int(AIV_INT16, data, 0, -odd);
    cr_assert_eq(aiv_load_int(AIV_INT16, data, 0), INT16_MIN);
    aiv_store_int(AIV_FLOAT16, data, 0, 2049);
    cr_assert_eq(aiv_load_int(AIV_FLOAT16, data, 0), 2048);
}

Test(dtypes, int4_is_packed_and_bool_is_zero_or_one) {
    uint8_t data[4] = {0xFF, 0xFF, 0xFF, 0xFF};
    aiv_store(AIV_INT4, data, 0, 100);
    aiv_store(AIV_INT4, data, 1, -2.5);
    aiv_store_int(AIV_INT4, data, 2, -100);
    aiv_store(AIV_BOOL, data, 2, 0.25);
    aiv_store(AIV_BOOL, data, 3, -0.0);
    cr_assert_arr_eq(data, ((uint8_t[]){0xE7, 0xF8, 1, 0}), sizeof data);
    cr_assert_eq(aiv_load(AIV_INT4, data, 1), -2);
    cr_assert_eq(aiv_load_int(AIV_BOOL, data, 0), 1);
    cr_assert_eq(aiv_array_bytes(AIV_INT4, 3), 2);
}
