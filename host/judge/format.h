/* An element of any dtype as bits, as a number, and as a place in the order of its dtype. */
#ifndef AIV_HOST_JUDGE_FORMAT_H
#define AIV_HOST_JUDGE_FORMAT_H

#include "vector_isa/numerics/formats.h"
#include "vector_isa/numerics/small_floats.h"

#include <math.h>

typedef struct judge_number {
    double value;
    uint64_t bits;
} judge_number;

static inline bool format_is_16_bit_float(aiv_dtype dtype) {
    return dtype == AIV_FLOAT16 || dtype == AIV_BFLOAT16;
}

/* A normal number's bits, less the sign, are its double's shifted right and less this. */
static inline uint64_t format_rebias(aiv_format format) {
    return (uint64_t)(1023 - aiv_format_bias(format)) << format.fraction_bits;
}

static inline bool format_is_normal(aiv_format format, uint64_t unsigned_bits) {
    return unsigned_bits >= aiv_format_least_normal(format) &&
           unsigned_bits < aiv_format_infinity(format);
}

/* aiv_decode, with the commonest numbers in line. */
static inline judge_number format_number(aiv_dtype dtype, uint64_t bits) {
    if (dtype == AIV_FLOAT32) {
        return (judge_number){(double)aiv_float_from_bits((uint32_t)bits), bits};
    }
    const aiv_format format = aiv_format_of(dtype);
    const uint64_t size = bits & 0x7FFF;
    if (!format_is_16_bit_float(dtype) || !format_is_normal(format, size)) {
        return (judge_number){aiv_decode(dtype, bits), bits};
    }
    const uint64_t wide = (size + format_rebias(format)) << (52 - format.fraction_bits);
    return (judge_number){aiv_double_from_bits(bits >> 15 << 63 | wide), bits};
}

static inline judge_number format_number_at(aiv_dtype dtype, const void *data, int64_t index) {
    return format_number(dtype, aiv_dtype_bits(dtype) < 8
                                    ? aiv_read_element(dtype, data, index)
                                    : aiv_read_bits(data, index, aiv_dtype_bytes(dtype)));
}

/* aiv_encode to the nearest, likewise. */
static inline uint64_t format_nearest_bits(aiv_dtype dtype, double value) {
    if (dtype == AIV_FLOAT32) {
        return aiv_float_bits((float)value);
    }
    if (!format_is_16_bit_float(dtype)) {
        return aiv_encode(dtype, value, AIV_CAST_RINT);
    }
    const aiv_format format = aiv_format_of(dtype);
    const int dropped = 52 - format.fraction_bits;
    const uint64_t wide = aiv_double_bits(fabs(value));
    const uint64_t to_even = (UINT64_C(1) << (dropped - 1)) - 1 + (wide >> dropped & 1);
    const uint64_t size = ((wide + to_even) >> dropped) - format_rebias(format);
    return format_is_normal(format, size) ? aiv_double_bits(value) >> 63 << 15 | size
                                          : aiv_encode(dtype, value, AIV_CAST_RINT);
}

static inline judge_number format_round(aiv_dtype dtype, double value) {
    return format_number(dtype, format_nearest_bits(dtype, value));
}

/* Neighbouring values have neighbouring places, and the two zeros share one. */
static inline uint64_t format_place(aiv_dtype dtype, uint64_t bits) {
    const uint64_t sign = (uint64_t)1 << (aiv_dtype_bits(dtype) - 1);
    if (aiv_dtype_is_small_float(dtype)) {
        const uint64_t rank = (uint64_t)aiv_small_rank(dtype, (uint8_t)bits);
        return aiv_decode(dtype, bits) < 0 ? sign - rank : sign + rank;
    }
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
    double power = aiv_double_from_bits(aiv_double_bits(value) & UINT64_C(0x7FF0000000000000));
    const double least = dtype == AIV_FLOAT16 ? 0x1p-14 : 0x1p-126;
    power = power > least ? power : least;
    switch (dtype) {
    case AIV_FLOAT32:
        return power * 0x1p-24;
    case AIV_FLOAT16:
        return power * 0x1p-11;
    case AIV_BFLOAT16:
        return power * 0x1p-8;
    default:
        return aiv_dtype_is_small_float(dtype) && isfinite(value) ? aiv_small_step(dtype, value) / 2
                                                                  : 0;
    }
}

#endif
