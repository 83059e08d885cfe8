#include "vector_isa/numerics/formats.h"

#include "vector_isa/numerics/rounding.h"
#include "vector_isa/numerics/small_floats.h"

#include <math.h>

static inline uint32_t round_to_format(aiv_format format, unpacked number, aiv_round_mode mode) {
    const uint32_t sign = number.negative ? aiv_format_sign(format) : 0;
    if (number.significand == 0) {
        return sign;
    }
    const int bias = aiv_format_bias(format);
    const int leading = leading_exponent(number);
    if (leading > bias) {
        /* Beyond the greatest number, whose last bit is odd, by more than half a step. */
        const bool to_infinity = rounds_up(mode, number.negative, true, UINT64_MAX);
        return sign | (aiv_format_infinity(format) - (to_infinity ? 0 : 1));
    }
    const int exponent = leading > 1 - bias ? leading : 1 - bias;
    const uint64_t steps = round_to_quantum(number, exponent - format.fraction_bits, mode);
    /* The hidden bit, and any carry out of the fraction, add to the exponent field. */
    return sign | (((uint32_t)(exponent + bias - 1) << format.fraction_bits) + (uint32_t)steps);
}

static uint64_t saturate(aiv_dtype dtype, bool negative, uint64_t magnitude) {
    if (dtype == AIV_BOOL) {
        return magnitude != 0;
    }
    const uint64_t all_ones = UINT64_MAX >> (64 - aiv_dtype_bits(dtype));
    const bool is_signed = aiv_dtype_is_signed_integer(dtype);
    const uint64_t greatest = is_signed ? all_ones >> 1 : all_ones;
    if (!negative) {
        return magnitude < greatest ? magnitude : greatest;
    }
    const uint64_t least = is_signed ? greatest + 1 : 0;
    return (0 - (magnitude < least ? magnitude : least)) & all_ones;
}

static uint64_t encode_as_integer(aiv_dtype dtype, double value, aiv_round_mode mode) {
    if (dtype == AIV_BOOL) {
        return value != 0;
    }
    if (isnan(value)) {
        return 0;
    }
    const bool fits = fabs(value) < 0x1p64;
    return saturate(dtype, signbit(value) != 0,
                    fits ? round_to_quantum(unpack(value), 0, mode) : UINT64_MAX);
}

uint64_t aiv_encode(aiv_dtype dtype, double value, aiv_round_mode mode) {
    dtype = aiv_dtype_part(dtype);
    if (!aiv_dtype_is_float(dtype)) {
        return encode_as_integer(dtype, value, mode);
    }
    if (aiv_dtype_is_small_float(dtype)) {
        return aiv_encode_small(dtype, value, mode);
    }
    if (dtype == AIV_FLOAT64) {
        return aiv_double_bits(value);
    }
    const aiv_format format = aiv_format_of(dtype);
    if (isnan(value)) {
        return aiv_format_device_nan(format);
    }
    if (isinf(value)) {
        return aiv_format_infinity(format) | (value < 0 ? aiv_format_sign(format) : 0);
    }
    return round_to_format(format, unpack(value), mode);
}

uint64_t aiv_encode_integer(aiv_dtype dtype, int64_t value, aiv_round_mode mode) {
    const unpacked number = {value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0};
    dtype = aiv_dtype_part(dtype);
    if (!aiv_dtype_is_float(dtype)) {
        return saturate(dtype, number.negative, number.significand);
    }
    if (dtype <= AIV_BFLOAT16) {
        return round_to_format(aiv_format_of(dtype), number, mode);
    }
    /* Rounding to odd first keeps a second rounding correct. */
    const int quantum = value == 0 ? 0 : leading_exponent(number) - DOUBLE_FRACTION_BITS;
    const uint64_t steps =
        round_to_quantum(number, quantum, dtype == AIV_FLOAT64 ? mode : AIV_CAST_ODD);
    return aiv_encode(dtype, copysign(ldexp((double)steps, quantum), (double)value), mode);
}

double aiv_round_to_whole(double value, aiv_round_mode mode) {
    if (!(fabs(value) < 0x1p52)) {
        return value;
    }
    return copysign((double)(int64_t)round_to_quantum(unpack(value), 0, mode), value);
}

static inline double decode_float(aiv_format format, uint32_t bits) {
    const uint32_t magnitude = bits & (aiv_format_sign(format) - 1);
    const uint64_t sign = (uint64_t)((bits & aiv_format_sign(format)) != 0) << 63;
    const uint64_t rebias = (uint64_t)(DOUBLE_BIAS - aiv_format_bias(format));
    uint64_t wide = ((uint64_t)magnitude << (DOUBLE_FRACTION_BITS - format.fraction_bits)) +
                    (rebias << DOUBLE_FRACTION_BITS);
    if (magnitude >= aiv_format_infinity(format)) {
        wide = aiv_double_bits(magnitude == aiv_format_infinity(format) ? INFINITY : NAN);
    } else if (magnitude < aiv_format_least_normal(format)) {
        const uint64_t step = (rebias + 1 - (uint64_t)format.fraction_bits) << DOUBLE_FRACTION_BITS;
        wide = aiv_double_bits(magnitude * aiv_double_from_bits(step));
    }
    return aiv_double_from_bits(sign | wide);
}

double aiv_decode(aiv_dtype dtype, uint64_t bits) {
    switch (dtype) {
    case AIV_FLOAT32:
    case AIV_COMPLEX64:
        return decode_float(aiv_format_of(AIV_FLOAT32), (uint32_t)bits);
    case AIV_FLOAT16:
    case AIV_COMPLEX32:
        return decode_float(aiv_format_of(AIV_FLOAT16), (uint32_t)bits);
    case AIV_BFLOAT16:
        return decode_float(aiv_format_of(AIV_BFLOAT16), (uint32_t)bits);
    case AIV_FLOAT64:
        return aiv_double_from_bits(bits);
    case AIV_BOOL:
        return (uint8_t)bits != 0;
    default:
        if (aiv_dtype_is_small_float(dtype)) {
            return aiv_decode_small(dtype, (uint8_t)bits);
        }
        return aiv_dtype_is_signed_integer(dtype) ? (double)(int64_t)aiv_extend(dtype, bits)
                                                  : (double)bits;
    }
}
