/* Counter-based random numbers, and the few functions that shape them. Only IEEE arithmetic is
 * used, never libm, so the bits are the same everywhere. Changing anything here changes the inputs
 * of every user's cases. */
#ifndef AIV_TENSOR_RANDOM_H
#define AIV_TENSOR_RANDOM_H

#include "vector_isa/numerics/formats.h"
#include "vector_isa/numerics/splitmix.h"

#define AIV_LN2 0.6931471805599453
#define AIV_FRACTION_MASK ((UINT64_C(1) << 52) - 1)

/* In [0, 1), from the top 52 bits. */
static inline double aiv_random_unit(uint64_t bits) {
    return aiv_double_from_bits(aiv_double_bits(1.0) | bits >> 12) - 1.0;
}

/* In [0, limit). */
static inline uint64_t aiv_random_below(uint64_t bits, unsigned __int128 limit) {
    return (uint64_t)(bits * limit >> 64);
}

/* The three below are within 1e-12 of the true function, relatively for exp2. */

/* For a normal x > 0, as m * 2^e with m within a factor sqrt(2) of 1, by the series of atanh. */
static inline double aiv_plain_log2(double x) {
    const uint64_t root_half = aiv_double_bits(0.7071067811865476);
    const uint64_t shifted = aiv_double_bits(x) + (aiv_double_bits(1.0) - root_half);
    const double m = aiv_double_from_bits((shifted & AIV_FRACTION_MASK) + root_half);
    const double e =
        aiv_double_from_bits(aiv_double_bits(0x1p52) | shifted >> 52) - (0x1p52 + 1023);
    const double s = (m - 1) / (m + 1);
    double sum = 0;
#pragma GCC unroll 8
    for (int term = 15; term > 0; term -= 2) {
        sum = sum * (s * s) + 1.0 / term;
    }
    return e + s * sum * (2 / AIV_LN2);
}

/* For x from -1022 to 1023. */
static inline double aiv_plain_exp2(double x) {
    const double shifted = x + 0x1.8p52; /* its low bits are x rounded to a whole number */
    const double rest = (x - (shifted - 0x1.8p52)) * AIV_LN2;
    double sum = 1;
#pragma GCC unroll 11
    for (int term = 11; term > 0; --term) {
        sum = 1 + sum * (rest * (1.0 / term));
    }
    return sum * aiv_double_from_bits((aiv_double_bits(shifted) + 1023) << 52);
}

/* For x from -pi/2 to pi/2. */
static inline double aiv_plain_sin(double x) {
    double sum = 1;
#pragma GCC unroll 8
    for (int term = 17; term > 1; term -= 2) {
        sum = 1 - sum * (x * x * (1.0 / (term * (term - 1))));
    }
    return x * sum;
}

#endif
