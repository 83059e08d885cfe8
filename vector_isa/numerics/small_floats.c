#include "vector_isa/numerics/small_floats.h"

#include "vector_isa/numerics/rounding.h"

#include <math.h>
#include <stdlib.h>

/* hifloat8 has a prefix that gives the width of its exponent, which is a sign and a magnitude
 * whose leading 1 is hidden. Its subnormals are the powers of two from 2^-22 to 2^-16. */
enum { HIFLOAT_LEAST = -22, HIFLOAT_SIGN = 0x80, HIFLOAT_WIDTHS = 5, HIFLOAT_NEAR = 3 };

/* By the width of the exponent. */
static const struct {
    unsigned prefix;
    int fraction_bits;
} hifloat_layouts[HIFLOAT_WIDTHS] = {{0x08, 3}, {0x10, 3}, {0x20, 3}, {0x40, 2}, {0x60, 1}};

static int hifloat_width(int exponent) {
    return exponent == 0 ? 0 : 32 - __builtin_clz((unsigned)abs(exponent));
}

static double hifloat_magnitude(unsigned code) {
    if (code < hifloat_layouts[0].prefix) {
        return code == 0 ? 0 : ldexp(1, (int)code + HIFLOAT_LEAST - 1);
    }
    int width = HIFLOAT_WIDTHS - 1;
    while (code < hifloat_layouts[width].prefix) {
        width--;
    }
    const int fraction_bits = hifloat_layouts[width].fraction_bits;
    const int field = (int)(code - hifloat_layouts[width].prefix) >> fraction_bits;
    const int top = 1 << width >> 1;
    const int exponent = field >= top ? -field : field + top;
    const unsigned hidden = 1U << fraction_bits;
    return ldexp(hidden | code % hidden, exponent - fraction_bits);
}

/* `magnitude` is a finite number of the type. */
static unsigned hifloat_code(double magnitude) {
    if (magnitude == 0) {
        return 0;
    }
    const int exponent = ilogb(magnitude);
    const int width = hifloat_width(exponent);
    if (width >= HIFLOAT_WIDTHS) {
        return (unsigned)(exponent - HIFLOAT_LEAST + 1);
    }
    const int fraction_bits = hifloat_layouts[width].fraction_bits;
    const int field = exponent < 0 ? -exponent : exponent - (1 << width >> 1);
    const unsigned fraction =
        (unsigned)ldexp(magnitude, fraction_bits - exponent) % (1U << fraction_bits);
    return hifloat_layouts[width].prefix | (unsigned)field << fraction_bits | fraction;
}

/* The exponent of the last bit of a number whose leading bit is 2^leading. */
static int quantum_of(aiv_dtype dtype, int leading) {
    const aiv_dtype_info *info = aiv_dtype_info_of(dtype);
    if (dtype != AIV_HIFLOAT8) {
        const int least = info->small.least_exponent;
        return (leading > least ? leading : least) - info->format.fraction_bits;
    }
    const int width = hifloat_width(leading);
    if (width < HIFLOAT_WIDTHS) {
        return leading - hifloat_layouts[width].fraction_bits;
    }
    return leading > HIFLOAT_LEAST ? leading : HIFLOAT_LEAST;
}

static unsigned sign_of(aiv_dtype dtype) {
    return dtype == AIV_FLOAT8_E8M0 ? 0 : (aiv_dtype_bits(dtype) == 4 ? 0x8 : 0x80);
}

double aiv_decode_small(aiv_dtype dtype, uint8_t bits) {
    const aiv_dtype_info *info = aiv_dtype_info_of(dtype);
    if (dtype == AIV_FLOAT8_E8M0) {
        return bits == info->small.nan ? NAN : ldexp(1, bits + info->small.least_exponent);
    }
    const unsigned code = bits & (sign_of(dtype) - 1);
    const double sign = (bits & sign_of(dtype)) != 0 ? -1 : 1;
    if (code != 0 && code == info->small.infinity) {
        return sign * INFINITY;
    }
    if (dtype == AIV_HIFLOAT8) {
        return bits == info->small.nan ? NAN : sign * hifloat_magnitude(code);
    }
    if (code > info->small.greatest) {
        return NAN;
    }
    const int fraction_bits = info->format.fraction_bits;
    const unsigned above_least = code >> fraction_bits > 0 ? (code >> fraction_bits) - 1 : 0;
    return sign * ldexp(code - (above_least << fraction_bits),
                        (int)above_least + info->small.least_exponent - fraction_bits);
}

/* The code of a rounded magnitude, or one above any of the type's if it is too large. */
static unsigned rounded_code(aiv_dtype dtype, double magnitude, unpacked number,
                             aiv_round_mode mode) {
    const aiv_dtype_info *info = aiv_dtype_info_of(dtype);
    if (magnitude == 0) {
        return 0;
    }
    const int quantum = quantum_of(dtype, leading_exponent(number));
    const unsigned steps = (unsigned)round_to_quantum(number, quantum, mode);
    if (dtype == AIV_HIFLOAT8) {
        const double rounded = ldexp(steps, quantum);
        return rounded > 0x1p15 ? UINT16_MAX : hifloat_code(rounded);
    }
    const int fraction_bits = info->format.fraction_bits;
    const unsigned above_least = (unsigned)(quantum + fraction_bits - info->small.least_exponent);
    const unsigned code = (above_least << fraction_bits) + steps;
    /* e8m0 has no zero, so its codes start one lower. */
    const unsigned lowered = dtype == AIV_FLOAT8_E8M0 && code > 0 ? code - 1 : code;
    return lowered > info->small.greatest ? UINT16_MAX : lowered;
}

uint8_t aiv_encode_small(aiv_dtype dtype, double value, aiv_round_mode mode) {
    const aiv_small_format small = aiv_dtype_info_of(dtype)->small;
    if (isnan(value) || (dtype == AIV_FLOAT8_E8M0 && value <= 0)) {
        return small.nan;
    }
    if (dtype == AIV_HIFLOAT8 && (mode <= AIV_CAST_RINT || mode == AIV_CAST_HYBRID)) {
        mode = AIV_CAST_ROUND;
    }
    const unpacked number = unpack(value);
    unsigned code = rounded_code(dtype, fabs(value), number, mode);
    if (code == UINT16_MAX) {
        const unsigned beyond = small.infinity != 0 ? small.infinity : small.nan;
        const bool goes_beyond = isinf(value) || rounds_up(mode, number.negative, true, UINT64_MAX);
        code = goes_beyond && beyond != 0 ? beyond : small.greatest;
    }
    const bool has_sign = number.negative && (code != 0 || dtype != AIV_HIFLOAT8);
    return (uint8_t)(code | (has_sign ? sign_of(dtype) : 0));
}

uint8_t aiv_encode_hybrid(aiv_dtype from, uint64_t bits) {
    const double value = aiv_decode(from, bits);
    const int leading = isnormal(value) ? ilogb(value) : 0;
    if (abs(leading) <= HIFLOAT_NEAR || leading < HIFLOAT_LEAST - 1) {
        return aiv_encode_small(AIV_HIFLOAT8, value, AIV_CAST_ROUND);
    }
    const int compared = from == AIV_FLOAT16 ? 2 : 14;
    const uint64_t threshold = from == AIV_FLOAT16 ? (bits & 1) << 1 | 1 : bits & 0x3FFF;
    const int quantum = quantum_of(AIV_HIFLOAT8, leading);
    const uint64_t fine = round_to_quantum(unpack(value), quantum - compared, AIV_CAST_TRUNC);
    const uint64_t steps = (fine >> compared) + (fine % (1U << compared) >= threshold ? 1 : 0);
    return aiv_encode_small(AIV_HIFLOAT8, copysign(ldexp((double)steps, quantum), value),
                            AIV_CAST_ROUND);
}

double aiv_small_step(aiv_dtype dtype, double value) {
    return ldexp(1, quantum_of(dtype, value == 0 ? INT16_MIN : ilogb(value)));
}

int aiv_small_rank(aiv_dtype dtype, uint8_t bits) {
    const int code = (int)(bits & (sign_of(dtype) - 1));
    if (dtype != AIV_HIFLOAT8 || code < (int)hifloat_layouts[0].prefix) {
        return code;
    }
    const double magnitude = hifloat_magnitude((unsigned)code);
    const int leading = ilogb(magnitude);
    int rank = (int)hifloat_layouts[0].prefix;
    for (int exponent = aiv_dtype_info_of(dtype)->small.least_exponent; exponent < leading;
         exponent++) {
        rank += 1 << (exponent - quantum_of(dtype, exponent));
    }
    return rank + code % (1 << (leading - quantum_of(dtype, leading)));
}
