/* Number formats: bit patterns, and the one routine that rounds into them. It works in integers, so
 * nothing here depends on the floating-point environment's rounding mode. */
#ifndef AIV_NUMERICS_FORMATS_H
#define AIV_NUMERICS_FORMATS_H

#include "vector_isa/numerics/dtypes.h"

#include <string.h>

static inline int aiv_format_bias(aiv_format format) {
    return (1 << (format.exponent_bits - 1)) - 1;
}

/* This and the next four are for formats of 16 or 32 bits. */
static inline uint32_t aiv_format_sign(aiv_format format) {
    return 1U << (format.fraction_bits + format.exponent_bits);
}

static inline uint32_t aiv_format_least_normal(aiv_format format) {
    return 1U << format.fraction_bits;
}

static inline uint32_t aiv_format_infinity(aiv_format format) {
    return aiv_format_sign(format) - aiv_format_least_normal(format);
}

/* The NaN that the device's arithmetic gives. */
static inline uint32_t aiv_format_device_nan(aiv_format format) {
    return aiv_format_sign(format) - 1;
}

/* The NaN that hosts give, and the device's software routines. */
static inline uint32_t aiv_format_quiet_nan(aiv_format format) {
    return aiv_format_infinity(format) | aiv_format_least_normal(format) >> 1;
}

static inline uint32_t aiv_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float aiv_float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t aiv_double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double aiv_double_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Copies an element of 1, 2, 4 or 8 bytes. Each width is spelt out so that it is one move. */
static inline void aiv_copy_element(void *dst, const void *src, int64_t bytes) {
    switch (bytes) {
    case 1:
        memcpy(dst, src, 1);
        break;
    case 2:
        memcpy(dst, src, 2);
        break;
    case 4:
        memcpy(dst, src, 4);
        break;
    default:
        memcpy(dst, src, 8);
    }
}

/* The bits of an element, at any alignment. Hosts are little-endian. */
static inline uint64_t aiv_read_bits(const void *data, int64_t index, int64_t bytes) {
    uint64_t bits = 0;
    aiv_copy_element(&bits, (const uint8_t *)data + index * bytes, bytes);
    return bits;
}

static inline void aiv_write_bits(void *data, int64_t index, int64_t bytes, uint64_t bits) {
    aiv_copy_element((uint8_t *)data + index * bytes, &bits, bytes);
}

/* The same for any type, 4-bit ones too. */
uint64_t aiv_read_element(aiv_dtype dtype, const void *data, int64_t index);
void aiv_write_element(aiv_dtype dtype, void *data, int64_t index, uint64_t bits);

/* The low `bytes` bytes of `bits`, as a two's complement number. */
static inline int64_t aiv_sign_extend(uint64_t bits, int64_t bytes) {
    const int64_t unused = 64 - 8 * bytes;
    return (int64_t)(bits << unused) >> unused;
}

/* An integer element's bits, extended to 64 as its type asks. */
static inline uint64_t aiv_extend(aiv_dtype dtype, uint64_t bits) {
    const int64_t unused = 64 - aiv_dtype_bits(dtype);
    return aiv_dtype_is_signed_integer(dtype) ? (uint64_t)((int64_t)(bits << unused) >> unused)
                                              : bits << unused >> unused;
}

/* The value of an element's bits. Exact, except for 64-bit integers beyond 2^53. */
double aiv_decode(aiv_dtype dtype, uint64_t bits);

/* The bits of `value` in `dtype`, rounded once. A NaN becomes the device's NaN, or the integer 0;
 * integers saturate. */
uint64_t aiv_encode(aiv_dtype dtype, double value, aiv_round_mode mode);

/* The same for an integer, which a double might not hold. */
uint64_t aiv_encode_integer(aiv_dtype dtype, int64_t value, aiv_round_mode mode);

/* `value` rounded to a whole number, with its sign. */
double aiv_round_to_whole(double value, aiv_round_mode mode);

#endif
