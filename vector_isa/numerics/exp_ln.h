/* exp and ln in float64, to a few of its ULPs, for operands that are float32 values. They use only
 * IEEE's basic operations, so their bits depend on no libm and no SIMD target.
 *
 * They work on a vector of AIV_DOUBLES_BYTES, which the including file defines. */
#ifndef AIV_NUMERICS_EXP_LN_H
#define AIV_NUMERICS_EXP_LN_H

#include <stdint.h>

#ifndef AIV_DOUBLES_BYTES
#define AIV_DOUBLES_BYTES 16
#endif

typedef double aiv_doubles __attribute__((vector_size(AIV_DOUBLES_BYTES)));
typedef uint64_t aiv_double_words __attribute__((vector_size(AIV_DOUBLES_BYTES)));

/* Beyond this magnitude, exp is 0 or infinite in every format that an instruction takes. */
#define AIV_EXP_LIMIT 128.0F

/* ln 2, split so that the first part's product with an exponent is exact. */
#define AIV_LN2_HIGH 0x1.62e42fee00000p-1
#define AIV_LN2_LOW 0x1.a39ef35793c76p-33

/* For |x| <= AIV_EXP_LIMIT, or NaN. exp(x) = 2^k exp(r), by Taylor's series on |r| <= ln(2) / 2. */
static inline aiv_doubles aiv_doubles_exp(aiv_doubles x) {
    /* Adding this rounds to a whole number, and leaves its biased form in the low bits. */
    const double shifter = 0x1.8p52 + 1023;
    const aiv_doubles shifted = x * 0x1.71547652b82fep0 + shifter;
    const aiv_doubles k = shifted - shifter;
    const aiv_doubles r = (x - k * AIV_LN2_HIGH) - k * AIV_LN2_LOW;
    const aiv_doubles r2 = r * r;
    aiv_doubles series = r * (1.0 / 6227020800) + 1.0 / 479001600;
    series = series * r2 + (r * (1.0 / 39916800) + 1.0 / 3628800);
    series = series * r2 + (r * (1.0 / 362880) + 1.0 / 40320);
    series = series * r2 + (r * (1.0 / 5040) + 1.0 / 720);
    series = series * r2 + (r * (1.0 / 120) + 1.0 / 24);
    series = series * r2 + (r * (1.0 / 6) + 1.0 / 2);
    return ((series * r2 + r) + 1.0) * (aiv_doubles)((aiv_double_words)shifted << 52);
}

/* For finite x > 0. With x = 2^k m and m within a factor sqrt(2) of 1,
 * ln(x) = k ln(2) + 2 atanh((m - 1) / (m + 1)). */
static inline aiv_doubles aiv_doubles_ln(aiv_doubles x) {
    const uint64_t one = UINT64_C(0x3FF0000000000000);
    const uint64_t root_of_half = UINT64_C(0x3FE6A09E667F3BCD);
    const uint64_t two_to_52 = UINT64_C(0x4330000000000000);
    const aiv_double_words biased_k = ((aiv_double_words)x + (one - root_of_half)) >> 52;
    const aiv_doubles k = (aiv_doubles)(biased_k | two_to_52) - (0x1p52 + 1023);
    const aiv_doubles f = (aiv_doubles)((aiv_double_words)x - (biased_k << 52) + one) - 1.0;
    const aiv_doubles s = f / (f + 2.0);
    const aiv_doubles s2 = s * s;
    const aiv_doubles s4 = s2 * s2;
    aiv_doubles series = s2 * (2.0 / 21) + 2.0 / 19;
    series = series * s4 + (s2 * (2.0 / 17) + 2.0 / 15);
    series = series * s4 + (s2 * (2.0 / 13) + 2.0 / 11);
    series = series * s4 + (s2 * (2.0 / 9) + 2.0 / 7);
    series = series * s4 + (s2 * (2.0 / 5) + 2.0 / 3);
    /* 2 s = f - s f, which keeps the division's error out of the leading term. */
    return (k * AIV_LN2_HIGH + f) + (k * AIV_LN2_LOW - s * (f - series * s2));
}

#endif
