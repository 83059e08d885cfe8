/* The functions that the device computes in software, in double. */
#include "vector_isa/instructions/simt/routines.h"

#include <math.h>

/* exp(x^2) erfc(x). Where the two would overflow and underflow, it is the asymptotic series. */
static double scaled_erfc(double x) {
    if (x < 25) {
        return exp(x * x) * erfc(x);
    }
    const double t = 1 / (2 * x * x);
    return M_2_SQRTPI / (2 * x) * (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t))));
}

/* For 0 < x <= 1. Newton's steps on ln(erfc), which is concave, come down to the root. */
static double inverse_erfc_of_tail(double x) {
    double root = sqrt(-log(x));
    for (int step = 0; step < 8; step++) {
        root += log(erfc(root) / x) * scaled_erfc(root) / M_2_SQRTPI;
    }
    return fabs(root);
}

static double inverse_erfc(double x) {
    if (x == 0 || x == 2) {
        return copysign(INFINITY, 1 - x);
    }
    return x > 1 ? -inverse_erfc_of_tail(2 - x) : inverse_erfc_of_tail(x);
}

/* Near 0, 1 - x would lose the operand's digits. */
static double inverse_erf(double x) {
    const double first = x / M_2_SQRTPI;
    return fabs(x) < 0x1p-12 ? first + first * first * first / 3
                             : copysign(inverse_erfc(1 - fabs(x)), x);
}

/* The series has only positive terms. Beyond 100, the result is too large for a float. */
static double modified_bessel(int order, double x) {
    const double half = fabs(x) > 100 ? copysign(50, x) : x / 2;
    double term = order == 0 ? 1 : half;
    double sum = term;
    for (int k = 1; fabs(term) > 0x1p-60 * fabs(sum); k++) {
        term *= half * half / (k * (k + order));
        sum += term;
    }
    return isnan(x) ? x : sum;
}

double aiv_routine_value(aiv_simt_routine routine, double x, double y) {
    static double (*const of_one_operand[])(double) = {[AIV_SIMT_SIN] = sin,
                                                       [AIV_SIMT_COS] = cos,
                                                       [AIV_SIMT_TAN] = tan,
                                                       [AIV_SIMT_ASIN] = asin,
                                                       [AIV_SIMT_ACOS] = acos,
                                                       [AIV_SIMT_ATAN] = atan,
                                                       [AIV_SIMT_SINH] = sinh,
                                                       [AIV_SIMT_COSH] = cosh,
                                                       [AIV_SIMT_TANH] = tanh,
                                                       [AIV_SIMT_ASINH] = asinh,
                                                       [AIV_SIMT_ACOSH] = acosh,
                                                       [AIV_SIMT_ATANH] = atanh,
                                                       [AIV_SIMT_EXPM1] = expm1,
                                                       [AIV_SIMT_LOG2] = log2,
                                                       [AIV_SIMT_LOG10] = log10,
                                                       [AIV_SIMT_LOG1P] = log1p,
                                                       [AIV_SIMT_CBRT] = cbrt,
                                                       [AIV_SIMT_ERF] = erf,
                                                       [AIV_SIMT_ERFC] = erfc,
                                                       [AIV_SIMT_ERFCX] = scaled_erfc,
                                                       [AIV_SIMT_ERFINV] = inverse_erf,
                                                       [AIV_SIMT_ERFCINV] = inverse_erfc,
                                                       [AIV_SIMT_TGAMMA] = tgamma};
    int sign;
    switch (routine) {
    case AIV_SIMT_ATAN2:
        return atan2(x, y);
    case AIV_SIMT_POW:
        return pow(x, y);
    case AIV_SIMT_HYPOT:
        return hypot(x, y);
    case AIV_SIMT_NORMCDF:
        return erfc(-x / M_SQRT2) / 2;
    case AIV_SIMT_NORMCDFINV:
        return 0 - M_SQRT2 * inverse_erfc(2 * x);
    case AIV_SIMT_LGAMMA:
        return lgamma_r(x, &sign);
    case AIV_SIMT_BESSEL_I0:
    case AIV_SIMT_BESSEL_I1:
        return modified_bessel(routine == AIV_SIMT_BESSEL_I1, x);
    case AIV_SIMT_BESSEL_J:
        return y < 0 ? NAN : jn((int)y, x);
    case AIV_SIMT_BESSEL_Y:
        return y < 0 ? NAN : yn((int)y, x);
    default:
        return of_one_operand[routine](x);
    }
}
