/* Status codes, element types and precision modes. */
#ifndef AIVSIM_TYPES_H
#define AIVSIM_TYPES_H

#include "aivsim/api.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum aiv_status {
    AIV_OK,
    AIV_INVALID, /* the request was refused: a shape, an attribute, a mode that the chip lacks */
    AIV_FAULT,   /* the kernel ran, and there is a finding of severity error */
    AIV_NO_MEMORY
} aiv_status;

typedef enum aiv_dtype {
    AIV_FLOAT32,
    AIV_FLOAT16,
    AIV_BFLOAT16,
    AIV_INT8,
    AIV_UINT8,
    AIV_INT16,
    AIV_UINT16,
    AIV_INT32,
    AIV_UINT32,
    AIV_INT64,
    AIV_UINT64,
    AIV_FLOAT64, /* moved and cast, never computed on; goldens on the host use it too */
    AIV_BOOL,    /* a byte, 0 or 1 */
    AIV_INT4,    /* two to a byte, the first in the low half, like the 4-bit floats */
    AIV_FLOAT8_E4M3FN,
    AIV_FLOAT8_E5M2,
    AIV_FLOAT8_E8M0,
    AIV_HIFLOAT8,
    AIV_FLOAT4_E2M1,
    AIV_FLOAT4_E1M2,
    AIV_COMPLEX32, /* two float16, the real part first */
    AIV_COMPLEX64  /* two float32 */
} aiv_dtype;

/* Ascend C's RoundMode. */
typedef enum aiv_round_mode {
    AIV_CAST_NONE,
    AIV_CAST_RINT,
    AIV_CAST_FLOOR,
    AIV_CAST_CEIL,
    AIV_CAST_ROUND,
    AIV_CAST_TRUNC,
    AIV_CAST_ODD,
    AIV_CAST_HYBRID /* to hifloat8 only */
} aiv_round_mode;

/* The instructions that take a precision mode. */
typedef enum aiv_math {
    AIV_MATH_DIV,
    AIV_MATH_SQRT,
    AIV_MATH_RSQRT,
    AIV_MATH_RECIPROCAL,
    AIV_MATH_EXP,
    AIV_MATH_LN
} aiv_math;

/* The union of DivAlgo, SqrtAlgo and their kin. A mode that an instruction lacks is refused. */
typedef enum aiv_algo {
    AIV_INTRINSIC,
    AIV_DIFF_COMPENSATION,
    AIV_PRECISION_1ULP_FTZ_TRUE,
    AIV_PRECISION_0ULP_FTZ_TRUE,
    AIV_PRECISION_0ULP_FTZ_FALSE,
    AIV_PRECISION_1ULP_FTZ_FALSE,
    AIV_FAST_INVERSE
} aiv_algo;

/* How a 1 ULP mode spends its 1 ULP. */
typedef enum aiv_error_model {
    AIV_MODEL_FITTED,
    AIV_MODEL_TOWARD_ZERO,
    AIV_MODEL_AWAY_FROM_ZERO,
    AIV_MODEL_RANDOM
} aiv_error_model;

/* The vector core's generation: 2201 is the 910B, 3510 the 950. */
typedef enum aiv_arch { AIV_ARCH_2201 = 2201, AIV_ARCH_3510 = 3510 } aiv_arch;

/* As sizeof gives it in Ascend C, so 1 for int4. See also aiv_array_bytes. */
static inline int64_t aiv_dtype_bytes(aiv_dtype dtype) {
    switch (dtype) {
    case AIV_INT8:
    case AIV_UINT8:
    case AIV_BOOL:
    case AIV_INT4:
    case AIV_FLOAT8_E4M3FN:
    case AIV_FLOAT8_E5M2:
    case AIV_FLOAT8_E8M0:
    case AIV_HIFLOAT8:
    case AIV_FLOAT4_E2M1:
    case AIV_FLOAT4_E1M2:
        return 1;
    case AIV_FLOAT16:
    case AIV_BFLOAT16:
    case AIV_INT16:
    case AIV_UINT16:
        return 2;
    case AIV_INT64:
    case AIV_UINT64:
    case AIV_FLOAT64:
    case AIV_COMPLEX64:
        return 8;
    default:
        return 4;
    }
}

static inline int64_t aiv_dtype_bits(aiv_dtype dtype) {
    const bool is_packed =
        dtype == AIV_INT4 || dtype == AIV_FLOAT4_E2M1 || dtype == AIV_FLOAT4_E1M2;
    return is_packed ? 4 : 8 * aiv_dtype_bytes(dtype);
}

/* The bytes that hold `count` elements. */
static inline int64_t aiv_array_bytes(aiv_dtype dtype, int64_t count) {
    return aiv_dtype_bits(dtype) == 4 ? count - count / 2 : count * aiv_dtype_bytes(dtype);
}

/* Complex types are not. */
static inline bool aiv_dtype_is_float(aiv_dtype dtype) {
    return dtype <= AIV_BFLOAT16 || dtype == AIV_FLOAT64 ||
           (dtype >= AIV_FLOAT8_E4M3FN && dtype <= AIV_FLOAT4_E1M2);
}

AIV_API const char *aiv_dtype_name(aiv_dtype dtype);
AIV_API const char *aiv_algo_name(aiv_algo algo);

/* Element `index` of a host array. Exact, except for 64-bit integers beyond 2^53. Of a complex
 * number, it is the real part. */
AIV_API double aiv_load(aiv_dtype dtype, const void *data, int64_t index);
/* Rounds once, to nearest even (hifloat8: ties away from zero). Integers saturate, and take NaN as
 * 0. A bool is value != 0. */
AIV_API void aiv_store(aiv_dtype dtype, void *data, int64_t index, double value);

/* The same for integers, which these keep exact. A uint64 above INT64_MAX travels as the negative
 * number with its bits. Any other value saturates, and a float is rounded to nearest even. */
AIV_API int64_t aiv_load_int(aiv_dtype dtype, const void *data, int64_t index);
AIV_API void aiv_store_int(aiv_dtype dtype, void *data, int64_t index, int64_t value);

#endif
