#include "ut/vector_isa/numerics/oracle.h"

typedef struct layout {
    long fraction_bits, bias;
    uint64_t sign, infinity;
} layout;

static const layout layouts[] = {[AIV_FLOAT32] = {23, 127, 0x80000000, 0x7F800000},
                                 [AIV_FLOAT16] = {10, 15, 0x8000, 0x7C00},
                                 [AIV_BFLOAT16] = {7, 127, 0x8000, 0x7F80}};

static uint64_t all_ones(aiv_dtype dtype) {
    return UINT64_MAX >> (64 - 8 * aiv_dtype_bytes(dtype));
}

static uint64_t greatest_integer(aiv_dtype dtype) {
    const bool is_unsigned =
        dtype == AIV_UINT8 || dtype == AIV_UINT16 || dtype == AIV_UINT32 || dtype == AIV_UINT64;
    return is_unsigned ? all_ones(dtype) : all_ones(dtype) / 2;
}

void oracle_decode(mpfr_t value, aiv_dtype dtype, uint64_t bits) {
    if (!aiv_dtype_is_float(dtype)) {
        const bool negative = bits > greatest_integer(dtype);
        mpfr_set_ui(value, negative ? all_ones(dtype) - bits + 1 : bits, MPFR_RNDN);
        mpfr_setsign(value, value, negative, MPFR_RNDN);
        return;
    }
    const layout type = layouts[dtype];
    const uint64_t magnitude = bits % type.sign;
    const uint64_t hidden = UINT64_C(1) << type.fraction_bits;
    const long field = (long)(magnitude / hidden);
    if (magnitude > type.infinity) {
        mpfr_set_nan(value);
    } else if (magnitude == type.infinity) {
        mpfr_set_inf(value, 1);
    } else {
        mpfr_set_ui_2exp(value, magnitude % hidden + (field > 0 ? hidden : 0),
                         (field > 0 ? field : 1) - type.bias - type.fraction_bits, MPFR_RNDN);
    }
    mpfr_setsign(value, value, bits >= type.sign, MPFR_RNDN);
}

void oracle_round_to_whole(mpfr_t value, aiv_round_mode mode) {
    static const mpfr_rnd_t directions[] = {[AIV_CAST_NONE] = MPFR_RNDN,
                                            [AIV_CAST_RINT] = MPFR_RNDN,
                                            [AIV_CAST_FLOOR] = MPFR_RNDD,
                                            [AIV_CAST_CEIL] = MPFR_RNDU,
                                            [AIV_CAST_TRUNC] = MPFR_RNDZ};
    if (mode == AIV_CAST_ROUND) {
        mpfr_round(value, value);
    } else if (mode != AIV_CAST_ODD) {
        mpfr_rint(value, value, directions[mode]);
    } else if (mpfr_trunc(value, value) != 0 && mpfr_get_si(value, MPFR_RNDN) % 2 == 0) {
        mpfr_add_si(value, value, mpfr_signbit(value) ? -1 : 1, MPFR_RNDN);
    }
}

static uint64_t encode_integer(aiv_dtype dtype, mpfr_t value, aiv_round_mode mode) {
    const uint64_t greatest = greatest_integer(dtype);
    const long least = greatest == all_ones(dtype) ? 0 : -(long)greatest - 1;
    oracle_round_to_whole(value, mode);
    if (mpfr_cmp_ui(value, greatest) >= 0) {
        return greatest;
    }
    const long whole = mpfr_cmp_si(value, least) <= 0 ? least : mpfr_get_si(value, MPFR_RNDN);
    return (mpfr_sgn(value) > 0 ? mpfr_get_ui(value, MPFR_RNDN) : (uint64_t)whole) &
           all_ones(dtype);
}

static uint64_t encode_magnitude(layout type, mpfr_t value, aiv_round_mode mode) {
    if (!mpfr_regular_p(value)) {
        return mpfr_inf_p(value) ? type.infinity : 0;
    }
    const long exponent = mpfr_get_exp(value) - 1;
    if (exponent > type.bias) {
        const aiv_round_mode inward = mpfr_signbit(value) ? AIV_CAST_CEIL : AIV_CAST_FLOOR;
        return type.infinity - (mode == AIV_CAST_TRUNC || mode == AIV_CAST_ODD || mode == inward);
    }
    const long field = exponent + type.bias > 1 ? exponent + type.bias : 1;
    mpfr_mul_2si(value, value, type.fraction_bits + type.bias - field, MPFR_RNDN);
    oracle_round_to_whole(value, mode);
    mpfr_abs(value, value, MPFR_RNDN);
    return ((uint64_t)(field - 1) << type.fraction_bits) + mpfr_get_ui(value, MPFR_RNDN);
}

uint64_t oracle_encode(aiv_dtype dtype, const mpfr_t value, aiv_round_mode mode) {
    if (mpfr_nan_p(value)) {
        return aiv_dtype_is_float(dtype) ? layouts[dtype].sign - 1 : 0;
    }
    mpfr_t copy;
    mpfr_init2(copy, mpfr_get_prec(value));
    mpfr_set(copy, value, MPFR_RNDN);
    const uint64_t bits = aiv_dtype_is_float(dtype)
                              ? encode_magnitude(layouts[dtype], copy, mode) +
                                    (mpfr_signbit(value) ? layouts[dtype].sign : 0)
                              : encode_integer(dtype, copy, mode);
    mpfr_clear(copy);
    return bits;
}

/* Returns MPFR's ternary value. */
static int evaluate(aiv_math math, mpfr_t x, const mpfr_t y) {
    switch (math) {
    case AIV_MATH_DIV:
        return mpfr_div(x, x, y, MPFR_RNDN);
    case AIV_MATH_SQRT:
        return mpfr_sqrt(x, x, MPFR_RNDN);
    case AIV_MATH_RSQRT: /* MPFR's own gives +inf for -0 */
        return mpfr_zero_p(x) ? mpfr_ui_div(x, 1, x, MPFR_RNDN) : mpfr_rec_sqrt(x, x, MPFR_RNDN);
    case AIV_MATH_RECIPROCAL:
        return mpfr_ui_div(x, 1, x, MPFR_RNDN);
    case AIV_MATH_EXP:
        return mpfr_exp(x, x, MPFR_RNDN);
    default:
        return mpfr_log(x, x, MPFR_RNDN);
    }
}

uint64_t oracle_math(aiv_math math, aiv_dtype dtype, uint64_t a, uint64_t b, bool *inexact) {
    MPFR_DECL_INIT(x, ORACLE_BITS);
    MPFR_DECL_INIT(y, ORACLE_BITS);
    oracle_decode(x, dtype, a);
    oracle_decode(y, dtype, b);
    const int ternary = evaluate(math, x, y);
    const uint64_t bits = oracle_encode(dtype, x, AIV_CAST_RINT);
    if (inexact != NULL) {
        oracle_decode(y, dtype, bits);
        *inexact = ternary != 0 || mpfr_lessgreater_p(x, y) != 0;
    }
    return bits;
}
