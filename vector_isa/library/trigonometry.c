#include "vector_isa/library/formulas.h"

#include "vector_isa/numerics/formats.h"

#include <math.h>

static const double half_pi = 0x1.921fb54442d18p0;

/* x is quadrant * pi / 2 + rest, where the rest is at most about pi / 4. */
typedef struct angle {
    aiv_value quadrant, rest;
} angle;

/* The products are exact up to |x| = 65504, which is all that the device promises. */
static angle reduce(aiv_value x) {
    static const float pieces[] = {0x1.92p0F, 0x1.fcp-12F, -0x1.58p-21F, 0x1.1p-30F,
                                   0x1.68c234p-39F};
    angle reduced = {aiv_value_rounded(v_muls(x, 1 / half_pi), AIV_CAST_RINT), x};
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        reduced.rest = v_sub(reduced.rest, v_muls(reduced.quadrant, pieces[i]));
    }
    return reduced;
}

/* For a finite |x| >= 2: |x| * 2 / pi modulo 4, with 62 bits of fraction. */
static uint64_t quadrants_of(float x) {
    /* The bits of 2 / pi, after a word of zeros. */
    static const uint64_t bits[] = {0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
                                    0xfe5163abdebbc561};
    __extension__ typedef unsigned __int128 wide;
    const uint64_t significand = (aiv_float_bits(x) & 0x7FFFFFU) | 0x800000U;
    /* The earlier bits give multiples of 4. */
    const uint32_t first = (aiv_float_bits(x) >> 23 & 0xFFU) - 150 + 62;
    const uint64_t *word = bits + first / 64;
    const uint64_t high = (uint64_t)(((wide)word[0] << 64 | word[1]) << first % 64 >> 64);
    const uint64_t low = (uint64_t)(((wide)word[1] << 64 | word[2]) << first % 64 >> 64);
    return significand * high + (uint64_t)((wide)significand * low >> 64);
}

static angle reduce_full_range(aiv_value x) {
    const angle reduced = reduce(x);
    for (int64_t i = 0; i < x.steps->count; i++) {
        const float lane = floats_of(x)[i];
        if (isfinite(lane) && fabsf(lane) >= 2) {
            const uint64_t turns = lane < 0 ? 0 - quadrants_of(lane) : quadrants_of(lane);
            const uint64_t nearest = (turns + (UINT64_C(1) << 61)) >> 62;
            const int64_t rest = (int64_t)(turns - (nearest << 62));
            floats_of(reduced.quadrant)[i] = (float)nearest;
            floats_of(reduced.rest)[i] = (float)((double)rest * 0x1p-62 * half_pi);
        }
    }
    aiv_value_charge(x, 40);
    return reduced;
}

static aiv_value sine_of_rest(aiv_value rest) {
    static const float terms[] = {-0.166666672F, 0.00833333191F, -0.000198399968F, 2.72384477e-06F};
    return v_odd_series(rest, terms);
}

static aiv_value cosine_of_rest(aiv_value rest) {
    static const float terms[] = {1, -0.5F, 0.0416666493F, -0.00138874899F, 2.44511939e-05F};
    return v_polynomial(v_mul(rest, rest), terms);
}

static aiv_value modulo(aiv_value whole, double divisor) {
    return v_sub(whole,
                 v_muls(aiv_value_rounded(v_muls(whole, 1 / divisor), AIV_CAST_FLOOR), divisor));
}

/* The sine of an angle that lies `ahead` quadrants further on. */
static aiv_value sine(angle x, double ahead) {
    const aiv_value quadrant = modulo(v_adds(x.quadrant, ahead), 4);
    const aiv_value size = aiv_value_where(modulo(quadrant, 2), AIV_CMP_EQ, 0, sine_of_rest(x.rest),
                                           cosine_of_rest(x.rest));
    return aiv_value_where(quadrant, AIV_CMP_GE, 2, v_muls(size, -1), size);
}

aiv_value aiv_formula_sin(const aiv_value *x) {
    return sine(reduce(*x), 0);
}

aiv_value aiv_formula_cos(const aiv_value *x) {
    return sine(reduce(*x), 1);
}

aiv_value aiv_formula_sin_full_range(const aiv_value *x) {
    return sine(reduce_full_range(*x), 0);
}

aiv_value aiv_formula_cos_full_range(const aiv_value *x) {
    return sine(reduce_full_range(*x), 1);
}

aiv_value aiv_formula_tan(const aiv_value *x) {
    const angle reduced = reduce(*x);
    const aiv_value is_odd = modulo(reduced.quadrant, 2);
    const aiv_value opposite = sine_of_rest(reduced.rest);
    const aiv_value adjacent = cosine_of_rest(reduced.rest);
    return v_div(aiv_value_where(is_odd, AIV_CMP_EQ, 0, opposite, adjacent),
                 aiv_value_where(is_odd, AIV_CMP_EQ, 0, adjacent, v_muls(opposite, -1)));
}

/* Above 1/2, asin(x) = pi / 2 - 2 asin(sqrt((1 - x) / 2)). */
aiv_value aiv_formula_asin(const aiv_value *x) {
    static const float terms[] = {0.166666657F,  0.0750009939F, 0.0445978679F,
                                  0.0311176572F, 0.017071858F,  0.0338144749F};
    const aiv_value size = v_abs(*x);
    const aiv_value root = v_sqrt(v_muls(v_subtract_from(1, size), 0.5));
    const aiv_value series =
        v_odd_series(aiv_value_where(size, AIV_CMP_LE, 0.5, size, root), terms);
    return aiv_value_signed(
        aiv_value_where(size, AIV_CMP_LE, 0.5, series, v_adds(v_muls(series, -2), half_pi)), *x);
}

aiv_value aiv_formula_acos(const aiv_value *x) {
    return v_subtract_from(half_pi, aiv_formula_asin(x));
}

/* Above 1, atan(x) = pi / 2 - atan(1 / x). */
aiv_value aiv_formula_atan(const aiv_value *x) {
    static const float terms[] = {-0.333333313F,  0.199997649F,   -0.142790958F,
                                  0.110379033F,   -0.0867286697F, 0.0628378615F,
                                  -0.0362639837F, 0.0137467468F,  -0.00244619884F};
    const aiv_value size = v_abs(*x);
    const aiv_value series =
        v_odd_series(aiv_value_where(size, AIV_CMP_LE, 1, size, v_divide_into(1, size)), terms);
    return aiv_value_signed(
        aiv_value_where(size, AIV_CMP_LE, 1, series, v_subtract_from(half_pi, series)), *x);
}
