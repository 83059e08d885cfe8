/* The one table of element types. To add a type, give it a value and a width in aivsim/types.h, and
 * a row here. The table is in a header so that the lane loops see constants. */
#ifndef AIV_NUMERICS_DTYPES_H
#define AIV_NUMERICS_DTYPES_H

#include "aivsim/types.h"

enum { AIV_DTYPE_COUNT = AIV_COMPLEX64 + 1, AIV_MOST_DTYPE_NAMES = 5 };

_Static_assert(AIV_DTYPE_COUNT <= 32, "a view has 5 bits for its type, and a set of types has 32");

typedef enum aiv_dtype_kind {
    AIV_KIND_FLOAT,
    AIV_KIND_SIGNED,
    AIV_KIND_UNSIGNED,
    AIV_KIND_BOOL,
    AIV_KIND_COMPLEX
} aiv_dtype_kind;

/* A binary floating-point format. */
typedef struct aiv_format {
    int fraction_bits;
    int exponent_bits;
} aiv_format;

/* What floats of at most 8 bits do not take from IEEE 754. A code is 0 where the type has none. */
typedef struct aiv_small_format {
    int least_exponent; /* of a normal number */
    uint8_t greatest, infinity, nan;
} aiv_small_format;

typedef struct aiv_dtype_info {
    aiv_dtype_kind kind;
    aiv_format format; /* of a float */
    const char *numpy; /* its code in a .npy file, after the byte order; V is raw bytes */
    const char *names[AIV_MOST_DTYPE_NAMES]; /* ours, then any others that are understood */
    aiv_small_format small;
    aiv_dtype part; /* of a complex number */
} aiv_dtype_info;

static const aiv_dtype_info aiv_dtype_table[AIV_DTYPE_COUNT] = {
    [AIV_FLOAT32] = {AIV_KIND_FLOAT, {23, 8}, "f4", .names = {"float32", "float", "fp32", "f32"}},
    [AIV_FLOAT16] = {AIV_KIND_FLOAT, {10, 5}, "f2", .names = {"float16", "half", "fp16", "f16"}},
    [AIV_BFLOAT16] = {AIV_KIND_FLOAT, {7, 8}, "V2", .names = {"bfloat16", "bf16", "bfloat16_t"}},
    [AIV_INT8] = {AIV_KIND_SIGNED, {0, 0}, "i1", .names = {"int8", "int8_t"}},
    [AIV_UINT8] = {AIV_KIND_UNSIGNED, {0, 0}, "u1", .names = {"uint8", "uint8_t"}},
    [AIV_INT16] = {AIV_KIND_SIGNED, {0, 0}, "i2", .names = {"int16", "int16_t"}},
    [AIV_UINT16] = {AIV_KIND_UNSIGNED, {0, 0}, "u2", .names = {"uint16", "uint16_t"}},
    [AIV_INT32] = {AIV_KIND_SIGNED, {0, 0}, "i4", .names = {"int32", "int32_t"}},
    [AIV_UINT32] = {AIV_KIND_UNSIGNED, {0, 0}, "u4", .names = {"uint32", "uint32_t"}},
    [AIV_INT64] = {AIV_KIND_SIGNED, {0, 0}, "i8", .names = {"int64", "int64_t"}},
    [AIV_UINT64] = {AIV_KIND_UNSIGNED, {0, 0}, "u8", .names = {"uint64", "uint64_t"}},
    [AIV_FLOAT64] = {AIV_KIND_FLOAT, {52, 11}, "f8", .names = {"float64", "double", "fp64", "f64"}},
    [AIV_BOOL] = {AIV_KIND_BOOL, {0, 0}, "b1", .names = {"bool"}},
    [AIV_INT4] = {AIV_KIND_SIGNED, {0, 0}, "V1", .names = {"int4", "int4b_t"}},
    [AIV_FLOAT8_E4M3FN] = {AIV_KIND_FLOAT,
                           {3, 4},
                           "V1",
                           {"float8_e4m3fn", "fp8_e4m3fn", "fp8_e4m3fn_t"},
                           .small = {-6, 0x7E, 0, 0x7F}},
    [AIV_FLOAT8_E5M2] = {AIV_KIND_FLOAT,
                         {2, 5},
                         "V1",
                         {"float8_e5m2", "fp8_e5m2", "fp8_e5m2_t"},
                         .small = {-14, 0x7B, 0x7C, 0x7F}},
    [AIV_FLOAT8_E8M0] = {AIV_KIND_FLOAT,
                         {0, 8},
                         "V1",
                         {"float8_e8m0", "float8_e8m0fnu", "fp8_e8m0", "fp8_e8m0_t"},
                         .small = {-127, 0xFE, 0, 0xFF}},
    [AIV_HIFLOAT8] = {AIV_KIND_FLOAT,
                      {3, 4},
                      "V1",
                      {"hifloat8", "hif8", "hifloat8_t"},
                      .small = {-15, 0x6E, 0x6F, 0x80}},
    [AIV_FLOAT4_E2M1] = {AIV_KIND_FLOAT,
                         {1, 2},
                         "V1",
                         {"float4_e2m1", "float4_e2m1fn", "fp4_e2m1", "fp4x2_e2m1_t"},
                         .small = {0, 7, 0, 0}},
    [AIV_FLOAT4_E1M2] = {AIV_KIND_FLOAT,
                         {2, 1},
                         "V1",
                         {"float4_e1m2", "fp4_e1m2", "fp4x2_e1m2_t"},
                         .small = {0, 7, 0, 0}},
    [AIV_COMPLEX32] = {AIV_KIND_COMPLEX, {0, 0}, "V4", {"complex32"}, .part = AIV_FLOAT16},
    [AIV_COMPLEX64] = {AIV_KIND_COMPLEX, {0, 0}, "c8", {"complex64"}, .part = AIV_FLOAT32},
};

/* `dtype` is below AIV_DTYPE_COUNT. */
static inline const aiv_dtype_info *aiv_dtype_info_of(aiv_dtype dtype) {
    return &aiv_dtype_table[dtype];
}

static inline bool aiv_dtype_is_signed_integer(aiv_dtype dtype) {
    return aiv_dtype_info_of(dtype)->kind == AIV_KIND_SIGNED;
}

static inline bool aiv_dtype_is_small_float(aiv_dtype dtype) {
    return aiv_dtype_info_of(dtype)->small.greatest != 0;
}

static inline bool aiv_dtype_is_complex(aiv_dtype dtype) {
    return aiv_dtype_info_of(dtype)->kind == AIV_KIND_COMPLEX;
}

/* The type of a complex number's two parts. Any other type is its own part. */
static inline aiv_dtype aiv_dtype_part(aiv_dtype dtype) {
    return aiv_dtype_is_complex(dtype) ? aiv_dtype_info_of(dtype)->part : dtype;
}

static inline aiv_format aiv_format_of(aiv_dtype dtype) {
    return aiv_dtype_info_of(dtype)->format;
}

/* The greatest and least finite values. Those of a 64-bit integer are the nearest doubles that the
 * type holds. */
double aiv_dtype_greatest(aiv_dtype dtype);
double aiv_dtype_least(aiv_dtype dtype);

#endif
