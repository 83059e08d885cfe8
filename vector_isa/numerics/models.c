#include "vector_isa/numerics/models.h"

#include <math.h>

static bool is_finite_and_not_zero(double x) {
    return isfinite(x) && x != 0;
}

double aiv_fitted_quotient(double a, double b, double threshold) {
    const double quotient = a / b;
    if (!is_finite_and_not_zero(quotient)) {
        return quotient;
    }
    /* A quotient of 24-bit numbers is never so close below a 24-bit number that 53 bits would
     * round up to it. Every product and difference below is therefore exact. */
    const uint64_t step = UINT64_C(1) << (52 - 23);
    const uint64_t truncated = aiv_double_bits(fabs(quotient)) & ~(step - 1);
    const double below = aiv_double_from_bits(truncated);
    const double above = aiv_double_from_bits(truncated + step);
    const double remainder = fabs(a) - below * fabs(b);
    const bool up = remainder >= threshold * (above - below) * fabs(b);
    return copysign(up ? above : below, quotient);
}

static double cell_centre(double significand, double cells) {
    return (floor(significand * cells) + 0.5) / cells;
}

double aiv_reciprocal_estimate(double x) {
    if (!is_finite_and_not_zero(x)) {
        return 1 / x;
    }
    int exponent;
    const double centre = cell_centre(frexp(fabs(x), &exponent), 512);
    return copysign(ldexp(round(256 / centre), -8 - exponent), x);
}

double aiv_rsqrt_estimate(double x) {
    if (!is_finite_and_not_zero(x) || x < 0) {
        return 1 / sqrt(x);
    }
    int exponent;
    double centre = cell_centre(frexp(x, &exponent), 256);
    if (exponent % 2 != 0) {
        centre /= 2;
        exponent++;
    }
    return ldexp(round(256 / sqrt(centre)), -8 - exponent / 2);
}

uint32_t aiv_apply_error_model(aiv_format format, uint32_t rounded, const aiv_math_mode *mode,
                               uint64_t operands) {
    const uint32_t magnitude = rounded & ~aiv_format_sign(format);
    const uint32_t infinity = aiv_format_infinity(format);
    const uint32_t steps = (uint32_t)aiv_steps_outward(mode, operands);
    const bool stays = magnitude == 0 || magnitude >= infinity || magnitude + steps == infinity;
    return stays ? rounded : rounded + steps;
}
