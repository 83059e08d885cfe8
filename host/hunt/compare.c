#include "host/hunt/compare.h"

#include "vector_isa/numerics/dtypes.h"

#include <math.h>

enum { FINEST_SLACK_BITS = 8 };

/* An output whose values are all this small may be nothing but the rounding of terms that cancel.
 */
static const double NOISE = 0x1p-14;
static const double SIZE_OF_CANCELLED_TERMS = 0.25;

double hunt_slack(aiv_dtype dtype) {
    const aiv_dtype part = aiv_dtype_part(dtype);
    const int bits = (int)aiv_lesser(aiv_format_of(part).fraction_bits / 2, FINEST_SLACK_BITS);
    return aiv_dtype_is_float(part) ? ldexp(1, -(int)aiv_greater(bits, 1)) : 0;
}

/* The geometric mean, which a few large values do not move. */
static double typical_size(const aiv_tensor *tensor) {
    const int64_t count = aiv_tensor_count(tensor);
    double exponents = 0;
    double terms = 0;
    for (int64_t i = 0; i < count; i++) {
        const double value = aiv_tensor_get(tensor, i);
        if (isfinite(value) && value != 0) {
            exponents += ilogb(value);
            terms++;
        }
    }
    const double size = terms > 0 ? ldexp(1, (int)lround(exponents / terms) + 1) : 0;
    return size > NOISE ? size : SIZE_OF_CANCELLED_TERMS;
}

/* One more rounding can turn the greatest finite value into an infinity. */
static bool differs(double actual, double expected, double greatest, const hunt_difference *rule) {
    if (isnan(actual) || isnan(expected)) {
        return !isnan(actual) || !isnan(expected);
    }
    actual = fmax(fmin(actual, greatest), -greatest);
    expected = fmax(fmin(expected, greatest), -greatest);
    return fabs(actual - expected) > rule->atol + rule->rtol * fabs(expected);
}

hunt_difference hunt_compare(const aiv_tensor *actual, const aiv_tensor *expected, double slack,
                             bool *suspects) {
    const bool is_float = aiv_dtype_is_float(actual->dtype);
    const double greatest = is_float ? aiv_dtype_greatest(actual->dtype) : (double)INFINITY;
    /* An integer that is rounded from a float may come out one step away. */
    hunt_difference found = {.atol = slack > 0 && actual->dtype != AIV_BOOL ? 1 : 0};
    if (is_float) {
        found = (hunt_difference){.rtol = slack, .atol = slack * typical_size(expected)};
    }
    for (int64_t i = aiv_tensor_count(actual); i-- > 0;) {
        suspects[i] = suspects[i] && differs(aiv_tensor_get(actual, i), aiv_tensor_get(expected, i),
                                             greatest, &found);
        found.count += suspects[i];
        found.first = suspects[i] ? i : found.first;
    }
    return found;
}
