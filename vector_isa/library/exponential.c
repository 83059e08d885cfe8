/* The functions that are built on Exp and Ln. Where the vendor documents a formula, this is that
 * formula, so that it overflows, cancels and flushes as on the device. */
#include "vector_isa/library/formulas.h"

static const double ln_2 = 0.6931471805599453, ln_10 = 2.302585092994046;

aiv_value aiv_formula_log(const aiv_value *x) {
    return v_ln(*x);
}

aiv_value aiv_formula_log2(const aiv_value *x) {
    return v_muls(v_ln(*x), 1 / ln_2);
}

aiv_value aiv_formula_log10(const aiv_value *x) {
    return v_muls(v_ln(*x), 1 / ln_10);
}

/* Exp of the whole part, times the Taylor series of the rest, up to the power x[1]. */
aiv_value aiv_formula_exp_series(const aiv_value *x) {
    const aiv_value whole = aiv_formula_floor(x);
    const aiv_value rest = v_sub(*x, whole);
    const aiv_value term = v_adds(rest, 0);
    const aiv_value sum = v_adds(rest, 1);
    const size_t bytes = (size_t)x->steps->count * sizeof(float);
    uint8_t *const unused = x->steps->next;
    for (int power = 2; power <= (int)floats_of(x[1])[0]; power++) {
        memcpy(term.data, v_muls(v_mul(term, rest), 1.0 / power).data, bytes);
        memcpy(sum.data, v_add(sum, term).data, bytes);
        x->steps->next = unused; /* a long series would not fit in the private area */
    }
    return v_mul(sum, v_exp(whole));
}

/* x / (1 + exp(exponent)) */
static aiv_value gated(aiv_value x, aiv_value exponent) {
    return v_div(x, v_adds(v_exp(exponent), 1));
}

aiv_value aiv_formula_sigmoid(const aiv_value *x) {
    return gated(v_filled(*x, 1), v_muls(*x, -1));
}

aiv_value aiv_formula_silu(const aiv_value *x) {
    return gated(*x, v_muls(*x, -1));
}

aiv_value aiv_formula_swish(const aiv_value *x) {
    return gated(x[0], v_mul(x[0], v_muls(x[1], -1)));
}

/* The usual tanh approximation, written with a sigmoid. */
aiv_value aiv_formula_gelu(const aiv_value *x) {
    const aiv_value cube = v_mul(v_mul(*x, *x), *x);
    return gated(*x, v_muls(v_add(*x, v_muls(cube, 0.044715)), -1.5957691216057308));
}

aiv_value aiv_formula_geglu(const aiv_value *x) {
    return v_mul(x[0], aiv_formula_gelu(x + 1));
}

aiv_value aiv_formula_swiglu(const aiv_value *x) {
    return v_mul(x[0], aiv_formula_swish(x + 1));
}

aiv_value aiv_formula_sinh(const aiv_value *x) {
    const aiv_value half_exp = v_exp(v_adds(*x, -ln_2));
    return v_sub(half_exp, v_divide_into(0.25, half_exp));
}

aiv_value aiv_formula_cosh(const aiv_value *x) {
    const aiv_value half_exp = v_exp(v_adds(*x, -ln_2));
    return v_add(half_exp, v_divide_into(0.25, half_exp));
}

static aiv_value tanh_within(aiv_value x, double limit) {
    const aiv_value power = v_exp(v_muls(v_maxs(v_mins(x, limit), -limit), 2));
    return v_div(v_adds(power, -1), v_adds(power, 1));
}

aiv_value aiv_formula_tanh(const aiv_value *x) {
    return tanh_within(*x, 8.8);
}

aiv_value aiv_formula_tanh_precise(const aiv_value *x) {
    static const float terms[] = {-0.333333313F, 0.133329228F, -0.053875003F, 0.0211157147F,
                                  -0.00627577165F};
    const aiv_value size = v_abs(*x);
    return aiv_value_signed(
        aiv_value_where(size, AIV_CMP_LT, 0.6, v_odd_series(size, terms), tanh_within(size, 10)),
        *x);
}

/* ln(x + sqrt(x^2 + addend)) */
static aiv_value area(aiv_value x, double addend) {
    return v_ln(v_add(x, v_sqrt(v_adds(v_mul(x, x), addend))));
}

aiv_value aiv_formula_asinh(const aiv_value *x) {
    return aiv_value_signed(area(v_abs(*x), 1), *x);
}

aiv_value aiv_formula_acosh(const aiv_value *x) {
    return area(*x, -1);
}

aiv_value aiv_formula_atanh(const aiv_value *x) {
    return v_muls(v_ln(v_div(v_adds(*x, 1), v_subtract_from(1, *x))), 0.5);
}

/* For x >= 0: exp(-x^2) t P(t - 1/2), where t = 2 / (2 + x). Past 10.5 it is 0. */
static aiv_value upper_tail(aiv_value x) {
    static const float terms[] = {0.510791361F,   0.68716073F,    0.55894351F,   0.145765156F,
                                  -0.172044054F,  -0.103563346F,  0.0979514867F, 0.052765619F,
                                  -0.0752303526F, -0.0104470411F, 0.0332010798F};
    x = v_mins(x, 10.5);
    const aiv_value t = v_divide_into(2, v_adds(x, 2));
    return v_mul(v_exp(v_muls(v_mul(x, x), -1)), v_mul(t, v_polynomial(v_adds(t, -0.5), terms)));
}

aiv_value aiv_formula_erf(const aiv_value *x) {
    static const float terms[] = {1.12837911F,    -0.37612626F,     0.112835974F,   -0.0268543288F,
                                  0.00518931169F, -0.000801885384F, 7.88249381e-05F};
    const aiv_value size = v_abs(*x);
    const aiv_value series = v_mul(size, v_polynomial(v_mul(size, size), terms));
    return aiv_value_signed(
        aiv_value_where(size, AIV_CMP_LT, 1, series, v_subtract_from(1, upper_tail(size))), *x);
}

aiv_value aiv_formula_erfc(const aiv_value *x) {
    const aiv_value tail = upper_tail(v_abs(*x));
    return aiv_value_where(*x, AIV_CMP_LT, 0, v_subtract_from(2, tail), tail);
}
