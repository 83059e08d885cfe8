/* An element of any dtype as bits, as a number, and as a place in the order of its dtype. */
#ifndef AIV_HOST_JUDGE_FORMAT_H
#define AIV_HOST_JUDGE_FORMAT_H

#include "vector_isa/numerics/formats.h"

#include <math.h>

typedef struct judge_number {
    double value;
    uint64_t bits;
} judge_number;

static inline judge_number format_number_at(aiv_dtype dtype, const void *data, int64_t index) {
    const double value =
        dtype == AIV_FLOAT32 ? (double)((const float *)data)[index] : aiv_load(dtype, data, index);
    return (judge_number){value, aiv_read_bits(data, index, aiv_dtype_bytes(dtype))};
}

static inline judge_number format_round(aiv_dtype dtype, double value) {
    if (dtype == AIV_FLOAT32) {
        const float narrow = (float)value;
        return format_number_at(AIV_FLOAT32, &narrow, 0);
    }
    const uint64_t bits = aiv_encode(dtype, value, AIV_CAST_RINT);
    return (judge_number){aiv_decode(dtype, bits), bits};
}

/* Neighbouring values have neighbouring places, and the two zeros share one. */
static inline uint64_t format_place(aiv_dtype dtype, uint64_t bits) {
    const uint64_t sign = (uint64_t)1 << (8 * aiv_dtype_bytes(dtype) - 1);
    if (aiv_dtype_is_float(dtype)) {
        const uint64_t negative = 0 - (uint64_t)((bits & sign) != 0); /* all ones, or none */
        return sign + (((bits & (sign - 1)) ^ negative) - negative);
    }
    return aiv_dtype_is_signed_integer(dtype) ? bits ^ sign : bits;
}

static inline uint64_t format_steps(aiv_dtype dtype, uint64_t a_bits, uint64_t b_bits) {
    const uint64_t a = format_place(dtype, a_bits);
    const uint64_t b = format_place(dtype, b_bits);
    return a > b ? a - b : b - a;
}

/* The most that rounding to a device float type can have moved a value that came out as `value`.
 * 0 for any other type. */
static inline double format_half_step(aiv_dtype dtype, double value) {
    double binade = aiv_double_from_bits(aiv_double_bits(value) & UINT64_C(0x7FF0000000000000));
    const double least = dtype == AIV_FLOAT16 ? 0x1p-14 : 0x1p-126;
    binade = binade > least ? binade : least;
    switch (dtype) {
    case AIV_FLOAT32:
        return binade * 0x1p-24;
    case AIV_FLOAT16:
        return binade * 0x1p-11;
    case AIV_BFLOAT16:
        return binade * 0x1p-8;
    default:
        return 0;
    }
}

#endif
