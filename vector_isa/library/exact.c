/* The functions that approximate nothing. */
#include "vector_isa/library/formulas.h"

#include "vector_isa/numerics/formats.h"

#include <math.h>

aiv_value aiv_formula_floor(const aiv_value *x) {
    return aiv_value_rounded(*x, AIV_CAST_FLOOR);
}

aiv_value aiv_formula_ceil(const aiv_value *x) {
    return aiv_value_rounded(*x, AIV_CAST_CEIL);
}

aiv_value aiv_formula_round(const aiv_value *x) {
    return aiv_value_rounded(*x, AIV_CAST_RINT);
}

aiv_value aiv_formula_trunc(const aiv_value *x) {
    return aiv_value_rounded(*x, AIV_CAST_TRUNC);
}

aiv_value aiv_formula_frac(const aiv_value *x) {
    return v_sub(*x, aiv_formula_trunc(x));
}

aiv_value aiv_formula_fmod(const aiv_value *x) {
    return v_sub(x[0], v_mul(aiv_value_rounded(v_div(x[0], x[1]), AIV_CAST_TRUNC), x[1]));
}

/* fmodf is exact, so every libm gives the same. */
aiv_value aiv_formula_fmod_exact(const aiv_value *x) {
    const aiv_value result = aiv_value_new(x->steps, AIV_FLOAT32);
    for (int64_t i = 0; i < x->steps->count; i++) {
        const float rest = fmodf(floats_of(x[0])[i], floats_of(x[1])[i]);
        floats_of(result)[i] = isnan(rest) ? aiv_float_from_bits(INT32_MAX) : rest;
    }
    aiv_value_charge(result, 100);
    return result;
}

/* NaN gives 0. */
aiv_value aiv_formula_sign(const aiv_value *x) {
    return aiv_value_where(*x, AIV_CMP_GT, 0, v_filled(*x, 1),
                           aiv_value_where(*x, AIV_CMP_LT, 0, v_filled(*x, -1), v_filled(*x, 0)));
}

aiv_value aiv_formula_xor(const aiv_value *x) {
    const aiv_value both = aiv_value_map(AIV_LANE_AND, x[0], x[1]);
    return aiv_value_map(AIV_LANE_AND, aiv_value_map(AIV_LANE_OR, x[0], x[1]),
                         aiv_value_map(AIV_LANE_NOT, both, both));
}

aiv_value aiv_formula_fma(const aiv_value *x) {
    return aiv_value_fma(x[0], x[1], x[2]);
}

aiv_value aiv_formula_clamp_max(const aiv_value *x) {
    return aiv_value_map(AIV_LANE_MIN, x[0], x[1]);
}

aiv_value aiv_formula_clamp_min(const aiv_value *x) {
    return aiv_value_map(AIV_LANE_MAX, x[0], x[1]);
}

aiv_value aiv_formula_clamp(const aiv_value *x) {
    return aiv_value_map(AIV_LANE_MIN, aiv_formula_clamp_min(x), x[2]);
}

aiv_value aiv_formula_reglu(const aiv_value *x) {
    return v_mul(x[0], v_maxs(x[1], 0));
}

aiv_value aiv_formula_axpy(const aiv_value *x) {
    return v_add(x[0], v_mul(x[1], x[2]));
}
