#include "vector_isa/library/formulas.h"

#include "vector_isa/numerics/exp_ln.h"
#include "vector_isa/numerics/formats.h"

#include <math.h>

/* It wraps around. A negative exponent gives the quotient's whole part. */
static uint64_t integer_power(uint64_t base, int64_t exponent) {
    if (exponent < 0 && base != 1 && base != UINT64_MAX) {
        return 0;
    }
    uint64_t result = 1;
    for (uint64_t rest = (uint64_t)exponent; rest != 0; rest >>= 1, base *= base) {
        result *= (rest & 1) != 0 ? base : 1;
    }
    return result;
}

static aiv_value power_of_integers(const aiv_value *x) {
    const aiv_dtype dtype = x->dtype;
    const int64_t width = aiv_dtype_bytes(dtype);
    const aiv_value result = aiv_value_new(x->steps, dtype);
    for (int64_t i = 0; i < x->steps->count; i++) {
        const uint64_t base = aiv_extend(dtype, aiv_read_bits(x[0].data, i, width));
        const uint64_t exponent = aiv_extend(dtype, aiv_read_bits(x[1].data, i, width));
        aiv_write_bits(result.data, i, width, integer_power(base, (int64_t)exponent));
    }
    aiv_value_charge(result, 40);
    return result;
}

/* Gives `size`, which is |base|^exponent, the sign and the special values of C's pow. */
static float with_special_cases(float size, float base, float exponent) {
    if (exponent == 0 || base == 1 || (base == -1 && isinf(exponent))) {
        return 1;
    }
    const bool is_whole = floorf(exponent) == exponent;
    if (isnan(size) || (base < 0 && isfinite(base) && !is_whole)) {
        return aiv_float_from_bits(INT32_MAX);
    }
    const bool is_odd = is_whole && floorf(exponent / 2) != exponent / 2;
    return is_odd && signbit(base) ? -size : size;
}

static aiv_value finish(aiv_value size, const aiv_value *x) {
    for (int64_t i = 0; i < x->steps->count; i++) {
        floats_of(size)[i] =
            with_special_cases(floats_of(size)[i], floats_of(x[0])[i], floats_of(x[1])[i]);
    }
    aiv_value_charge(size, 24);
    return size;
}

static aiv_value size_of_power(const aiv_value *x) {
    return v_exp(v_mul(x[1], v_ln(v_abs(x[0]))));
}

aiv_value aiv_formula_power(const aiv_value *x) {
    return aiv_dtype_is_float(x->dtype) ? finish(size_of_power(x), x) : power_of_integers(x);
}

/* The device keeps the logarithm and the product in pairs of floats, for which float64 stands. */
aiv_value aiv_formula_power_precise(const aiv_value *x) {
    if (!aiv_dtype_is_float(x->dtype)) {
        return power_of_integers(x);
    }
    const aiv_value size = size_of_power(x);
    for (int64_t i = 0; i < x->steps->count; i++) {
        const double base = fabsf(floats_of(x[0])[i]);
        const double exponent = floats_of(x[1])[i];
        if (base > 0 && isfinite(base) && isfinite(exponent)) {
            const double product = exponent * aiv_doubles_ln((aiv_doubles){base, base})[0];
            const double limited = fmax(fmin(product, AIV_EXP_LIMIT), -AIV_EXP_LIMIT);
            floats_of(size)[i] = (float)aiv_doubles_exp((aiv_doubles){limited, limited})[0];
        }
    }
    aiv_value_charge(size, 40);
    return finish(size, x);
}
