/* The lane-wise functions. `x` holds their arguments. scripts/fit_library.py fits the polynomials,
 * and docs/ascendc_library.md gives the errors. */
#ifndef AIV_LIBRARY_FORMULAS_H
#define AIV_LIBRARY_FORMULAS_H

#include "vector_isa/library/values.h"

typedef aiv_value aiv_formula(const aiv_value *x);

/* trigonometry.c */
aiv_formula aiv_formula_sin, aiv_formula_cos, aiv_formula_tan, aiv_formula_sin_full_range,
    aiv_formula_cos_full_range, aiv_formula_asin, aiv_formula_acos, aiv_formula_atan;

/* exponential.c */
aiv_formula aiv_formula_log, aiv_formula_log2, aiv_formula_log10, aiv_formula_sigmoid,
    aiv_formula_silu, aiv_formula_swish, aiv_formula_gelu, aiv_formula_sinh, aiv_formula_cosh,
    aiv_formula_tanh, aiv_formula_tanh_precise, aiv_formula_asinh, aiv_formula_acosh,
    aiv_formula_atanh, aiv_formula_erf, aiv_formula_erfc, aiv_formula_geglu, aiv_formula_swiglu,
    aiv_formula_exp_series;

/* power.c */
aiv_formula aiv_formula_power, aiv_formula_power_precise;

/* exact.c */
aiv_formula aiv_formula_floor, aiv_formula_ceil, aiv_formula_round, aiv_formula_trunc,
    aiv_formula_frac, aiv_formula_fmod, aiv_formula_fmod_exact, aiv_formula_sign, aiv_formula_xor,
    aiv_formula_fma, aiv_formula_clamp_max, aiv_formula_clamp_min, aiv_formula_clamp,
    aiv_formula_reglu, aiv_formula_axpy;

#endif
