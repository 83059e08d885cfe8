/* The vector layer in GNU C alone. This file states what each function does, for every target. */
#ifndef AIV_LANES_VECTOR_PORTABLE_H
#define AIV_LANES_VECTOR_PORTABLE_H

#define VECTOR_BYTES 16
#define VECTOR_REGISTERS 16

#include "vector_isa/lanes/loops/vector/lane_masks.h"

typedef uint16_t vnarrow __attribute__((vector_size(VECTOR_BYTES / 2)));

INLINE vbits v_load32(const uint8_t *from, int64_t count) {
    if (count == LANES) {
        return v_load_bytes(from, VECTOR_BYTES);
    }
    uint32_t lanes[3] = {0};
    for (int64_t i = 0; i < 3; i++) {
        if (i < count) {
            memcpy(&lanes[i], from + 4 * i, 4);
        }
    }
    return (vbits){lanes[0], lanes[1], lanes[2], 0};
}

INLINE void v_store32(uint8_t *to, vbits x, int64_t count) {
    if (count == LANES) {
        v_store_bytes(to, x, VECTOR_BYTES);
        return;
    }
    for (int64_t i = 0; i < 3; i++) {
        const uint32_t lane = x[i];
        if (i < count) {
            memcpy(to + 4 * i, &lane, 4);
        }
    }
}

/* Each 16-bit element takes the low half of a lane, whose high half loads as zero. */
INLINE vbits v_load16(const uint8_t *from, int64_t count) {
    vnarrow x = {0};
    memcpy(&x, from, (size_t)count * 2);
    return __builtin_convertvector(x, vbits);
}

INLINE void v_store16(uint8_t *to, vbits x, int64_t count) {
    const vnarrow narrow = __builtin_convertvector(x, vnarrow);
    memcpy(to, &narrow, (size_t)count * 2);
}

INLINE vbits v_select(vmask mask, vbits if_set, vbits if_clear) {
    return (if_set & (vbits)mask) | (if_clear & ~(vbits)mask);
}

/* Bit i is lane i. */
INLINE uint32_t v_mask_bits(vmask mask) {
    const vbits bits = (vbits)mask & (vbits){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

/* Where a or b is NaN. */
INLINE vmask v_unordered(vfloat a, vfloat b) {
    return ~((a < b) | (a >= b));
}

/* -0 is less than +0. The result is unspecified where an operand is NaN. */
INLINE vfloat v_max(vfloat a, vfloat b) {
    return (vfloat)(v_select(a < b, (vbits)b, (vbits)a) & v_select(b < a, (vbits)a, (vbits)b));
}

INLINE vfloat v_min(vfloat a, vfloat b) {
    return (vfloat)(v_select(a < b, (vbits)a, (vbits)b) | v_select(b < a, (vbits)b, (vbits)a));
}

INLINE vbits v_max_unsigned(vbits a, vbits b) {
    return v_select(a < b, b, a);
}

INLINE vbits v_min_unsigned(vbits a, vbits b) {
    return v_select(a < b, a, b);
}

/* a * b + c, rounded once. */
INLINE vfloat v_fma(vfloat a, vfloat b, vfloat c) {
    return (vfloat){__builtin_fmaf(a[0], b[0], c[0]), __builtin_fmaf(a[1], b[1], c[1]),
                    __builtin_fmaf(a[2], b[2], c[2]), __builtin_fmaf(a[3], b[3], c[3])};
}

INLINE vfloat v_sqrt(vfloat x) {
    return (vfloat){__builtin_sqrtf(x[0]), __builtin_sqrtf(x[1]), __builtin_sqrtf(x[2]),
                    __builtin_sqrtf(x[3])};
}

/* The even, or the odd, lanes of a and then of b. */
INLINE vbits v_evens(vbits a, vbits b) {
    return (vbits){a[0], a[2], b[0], b[2]};
}

INLINE vbits v_odds(vbits a, vbits b) {
    return (vbits){a[1], a[3], b[1], b[3]};
}

/* a * b + c, with one rounding or two. Only for estimates whose last bits do not matter. */
INLINE vdouble v_rough_fma(vdouble a, vdouble b, vdouble c) {
    return a * b + c;
}

INLINE vdouble v_low_doubles(vfloat x) {
    return (vdouble){x[0], x[1]};
}

INLINE vdouble v_high_doubles(vfloat x) {
    return (vdouble){x[2], x[3]};
}

INLINE vfloat v_from_doubles(vdouble low, vdouble high) {
    return (vfloat){(float)low[0], (float)low[1], (float)high[0], (float)high[1]};
}

/* A quiet NaN keeps its bits, and any other stays some NaN. */
INLINE vfloat v_from_half(vbits half) {
    const vbits shifted = (half & 0x7FFFU) << 13;
    const vbits normal = shifted + (112U << 23);
    const vfloat subnormal = (vfloat)(normal + (1U << 23)) - 0x1p-14F;
    const vbits finite = v_select((vint)shifted < 1 << 23, (vbits)subnormal, normal);
    const vbits magnitude = v_select((vint)shifted < 31 << 23, finite, shifted | 0x7F800000U);
    return (vfloat)(magnitude | (half & 0x8000U) << 16);
}

/* Rounds to nearest even. A NaN, which must be quiet and positive, keeps its leading bits. */
INLINE vbits v_to_half(vfloat x) {
    const vbits magnitude = (vbits)x & 0x7FFFFFFFU;
    const vbits normal = (magnitude - (112U << 23) + 0xFFFU + (magnitude >> 13 & 1U)) >> 13;
    /* The floats just above one half are as far apart as the subnormal halves. */
    const vbits subnormal = (vbits)((vfloat)magnitude + 0.5F) - 0x3F000000U;
    vbits half = v_select((vfloat)magnitude < 0x1p-14F, subnormal, normal);
    half = v_select((vfloat)magnitude < 0x1p16F, half, v_splat(0x7C00));
    return v_select(v_unordered(x, x), magnitude >> 13 & 0x7FFFU,
                    half | ((vbits)x >> 16 & 0x8000U));
}

INLINE vfloat v_load_half(const uint8_t *from, int64_t count) {
    return v_from_half(v_load16(from, count));
}

INLINE void v_store_half(uint8_t *to, vfloat x, int64_t count) {
    v_store16(to, v_to_half(x), count);
}

INLINE vfloat v_round_to_half(vfloat x) {
    return v_from_half(v_to_half(x));
}

#endif
