/* What the hardware's inexact instructions give, before the result is fitted into a format. */
#ifndef AIV_NUMERICS_MODELS_H
#define AIV_NUMERICS_MODELS_H

#include "vector_isa/numerics/formats.h"
#include "vector_isa/numerics/precision.h"
#include "vector_isa/numerics/splitmix.h"

/* The quotient of two float32 values to 24 bits, with an unbounded exponent. Its magnitude rounds
 * up only from `threshold` of an ULP; one half would be rounding to nearest. */
double aiv_fitted_quotient(double a, double b, double threshold);

/* The 910B's estimates: the function at the centre of one of 256 cells, to 9 bits. */
double aiv_reciprocal_estimate(double x);
double aiv_rsqrt_estimate(double x);

/* `key` is the first output for the mode's seed. */
static inline int aiv_random_steps(uint64_t key, uint64_t operands) {
    return (int)(aiv_random_bits(key ^ operands, 0) % 3) - 1;
}

/* How many ULP the mode's error model moves a result away from zero. */
static inline int aiv_steps_outward(const aiv_math_mode *mode, uint64_t operands) {
    switch (mode->error_model) {
    case AIV_MODEL_TOWARD_ZERO:
        return -1;
    case AIV_MODEL_AWAY_FROM_ZERO:
        return 1;
    case AIV_MODEL_RANDOM:
        return aiv_random_steps(aiv_random_bits(mode->seed, 0), operands);
    default:
        return 0;
    }
}

/* Moves the correctly rounded bits of an inexact result as the mode's error model says. Zeros and
 * infinities stay, and no result becomes infinite. `operands` feeds the random model. */
uint32_t aiv_apply_error_model(aiv_format format, uint32_t rounded, const aiv_math_mode *mode,
                               uint64_t operands);

#endif
