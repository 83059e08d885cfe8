/* The steps of rounding that all formats share. */
#ifndef AIV_NUMERICS_ROUNDING_H
#define AIV_NUMERICS_ROUNDING_H

#include "vector_isa/numerics/formats.h"

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023 };

/* The number (-1)^negative * significand * 2^exponent. */
typedef struct unpacked {
    bool negative;
    uint64_t significand;
    int exponent;
} unpacked;

static inline unpacked unpack(double finite) {
    const uint64_t bits = aiv_double_bits(finite);
    const uint64_t hidden = UINT64_C(1) << DOUBLE_FRACTION_BITS;
    const int field = (int)(bits >> DOUBLE_FRACTION_BITS & 0x7FF);
    const unpacked number = {bits >> 63 != 0, (bits & (hidden - 1)) | (field != 0 ? hidden : 0),
                             (field != 0 ? field : 1) - DOUBLE_BIAS - DOUBLE_FRACTION_BITS};
    return number;
}

/* `rest` is the dropped part, in units of 2^-64 of the last kept bit. */
static inline bool rounds_up(aiv_round_mode mode, bool negative, bool odd, uint64_t rest) {
    const uint64_t half = UINT64_C(1) << 63;
    switch (mode) {
    case AIV_CAST_FLOOR:
        return rest != 0 && negative;
    case AIV_CAST_CEIL:
        return rest != 0 && !negative;
    case AIV_CAST_ROUND:
        return rest >= half;
    case AIV_CAST_TRUNC:
        return false;
    case AIV_CAST_ODD:
        return rest != 0 && !odd;
    default:
        return rest > half - (odd ? 1 : 0);
    }
}

/* The magnitude of `number` as a whole multiple of 2^quantum, which must fit 64 bits. */
static inline uint64_t round_to_quantum(unpacked number, int quantum, aiv_round_mode mode) {
    const int dropped = quantum - number.exponent;
    if (dropped <= 0) {
        return number.significand << -dropped;
    }
    const uint64_t kept = dropped < 64 ? number.significand >> dropped : 0;
    const uint64_t rest =
        dropped <= 64 ? number.significand << (64 - dropped) : (uint64_t)(number.significand != 0);
    return kept + (rounds_up(mode, number.negative, (kept & 1) != 0, rest) ? 1 : 0);
}

/* The exponent of the leading bit of a number that is not zero. */
static inline int leading_exponent(unpacked number) {
    return number.exponent + 63 - __builtin_clzll(number.significand);
}

#endif
