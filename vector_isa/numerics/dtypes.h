/* The one table of element types. To add a type, give it a value and a width in aivsim/types.h, and
 * a row here. The table is in a header so that the lane loops see constants. */
#ifndef AIV_NUMERICS_DTYPES_H
#define AIV_NUMERICS_DTYPES_H

#include "aivsim/types.h"

enum { AIV_DTYPE_COUNT = AIV_INT4 + 1, AIV_MOST_DTYPE_NAMES = 5 };

_Static_assert(AIV_DTYPE_COUNT <= 32, "a view has 5 bits for its type, and a set of types has 32");

typedef enum aiv_dtype_kind {
    AIV_KIND_FLOAT,
    AIV_KIND_SIGNED,
    AIV_KIND_UNSIGNED,
    AIV_KIND_BOOL
} aiv_dtype_kind;

/* A binary floating-point format. */
typedef struct aiv_format {
    int fraction_bits;
    int exponent_bits;
} aiv_format;

typedef struct aiv_dtype_info {
    aiv_dtype_kind kind;
    aiv_format format; /* of a float */
    const char *numpy; /* its code in a .npy file, after the byte order; NULL if it has none */
    const char *names[AIV_MOST_DTYPE_NAMES]; /* ours, then any others that are understood */
} aiv_dtype_info;

/* `dtype` is below AIV_DTYPE_COUNT. */
static inline const aiv_dtype_info *aiv_dtype_info_of(aiv_dtype dtype) {
    static const aiv_dtype_info table[AIV_DTYPE_COUNT] = {
        [AIV_FLOAT32] = {AIV_KIND_FLOAT, {23, 8}, "f4", {"float32", "float", "fp32", "f32"}},
        [AIV_FLOAT16] = {AIV_KIND_FLOAT, {10, 5}, "f2", {"float16", "half", "fp16", "f16"}},
        [AIV_BFLOAT16] = {AIV_KIND_FLOAT, {7, 8}, "V2", {"bfloat16", "bf16", "bfloat16_t"}},
        [AIV_INT8] = {AIV_KIND_SIGNED, {0, 0}, "i1", {"int8", "int8_t"}},
        [AIV_UINT8] = {AIV_KIND_UNSIGNED, {0, 0}, "u1", {"uint8", "uint8_t"}},
        [AIV_INT16] = {AIV_KIND_SIGNED, {0, 0}, "i2", {"int16", "int16_t"}},
        [AIV_UINT16] = {AIV_KIND_UNSIGNED, {0, 0}, "u2", {"uint16", "uint16_t"}},
        [AIV_INT32] = {AIV_KIND_SIGNED, {0, 0}, "i4", {"int32", "int32_t"}},
        [AIV_UINT32] = {AIV_KIND_UNSIGNED, {0, 0}, "u4", {"uint32", "uint32_t"}},
        [AIV_INT64] = {AIV_KIND_SIGNED, {0, 0}, "i8", {"int64", "int64_t"}},
        [AIV_UINT64] = {AIV_KIND_UNSIGNED, {0, 0}, "u8", {"uint64", "uint64_t"}},
        [AIV_FLOAT64] = {AIV_KIND_FLOAT, {52, 11}, "f8", {"float64", "double", "fp64", "f64"}},
        [AIV_BOOL] = {AIV_KIND_BOOL, {0, 0}, "b1", {"bool"}},
        [AIV_INT4] = {AIV_KIND_SIGNED, {0, 0}, NULL, {"int4", "int4b_t"}},
    };
    return &table[dtype];
}

static inline bool aiv_dtype_is_signed_integer(aiv_dtype dtype) {
    return aiv_dtype_info_of(dtype)->kind == AIV_KIND_SIGNED;
}

static inline aiv_format aiv_format_of(aiv_dtype dtype) {
    return aiv_dtype_info_of(dtype)->format;
}

/* The greatest and least finite values. Those of a 64-bit integer are the nearest doubles that the
 * type holds. */
double aiv_dtype_greatest(aiv_dtype dtype);
double aiv_dtype_least(aiv_dtype dtype);

#endif
