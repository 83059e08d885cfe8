/* What the vector loops share. Every file in this folder is compiled once per SIMD target, with
 * AIV_TARGET naming it. An element of 16 or 32 bits takes one 32-bit lane. */
#ifndef AIV_LANES_LOOPS_LOOP_H
#define AIV_LANES_LOOPS_LOOP_H

#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/numerics/formats.h"

#include AIV_TARGET_HEADER

#define JOIN_EXPANDED(name, target) name##_##target
#define JOIN(name, target) JOIN_EXPANDED(name, target)
#define TARGETED(name) JOIN(name, AIV_TARGET)

void TARGETED(aiv_install_arithmetic)(aiv_lanes *table);
void TARGETED(aiv_install_bitwise)(aiv_lanes *table);
void TARGETED(aiv_install_casts)(aiv_lanes *table);
void TARGETED(aiv_install_math)(aiv_lanes *table);
void TARGETED(aiv_install_matrix)(aiv_lanes *table);
void TARGETED(aiv_install_permutes)(aiv_lanes *table);
void TARGETED(aiv_install_registers)(aiv_lanes *table);
void TARGETED(aiv_install_selects)(aiv_lanes *table);
void TARGETED(aiv_install_trees)(aiv_lanes *table);

#define SIGN_BIT 0x80000000U
#define DEVICE_NAN 0x7FFFFFFFU

/* The elements of a job that one step of a loop handles. */
typedef struct span {
    const aiv_lane_job *job;
    int64_t row, first, count;
} span;

/* Calls step(span, ...) over the rows of `*whole_job`, `width` elements at a time and then on the
 * tail. The job is copied so that the compiler knows that no store changes it. */
#define FOR_EACH_SPAN(whole_job, width, step, ...)                     \
    do {                                                               \
        const aiv_lane_job copy = *(whole_job);                        \
        const int64_t tail = copy.count & ((width)-1);                 \
        const int64_t body = copy.count - tail;                        \
        for (int64_t row = 0; row < copy.rows; row++) {                \
            for (int64_t first = 0; first < body; first += (width)) {  \
                step((span){&copy, row, first, (width)}, __VA_ARGS__); \
            }                                                          \
            if (tail != 0) {                                           \
                step((span){&copy, row, body, tail}, __VA_ARGS__);     \
            }                                                          \
        }                                                              \
    } while (0)

INLINE uint8_t *dst_of(span at, int64_t bytes) {
    return at.job->dst + at.row * at.job->dst_step + at.first * bytes;
}

INLINE const uint8_t *a_of(span at, int64_t bytes) {
    return at.job->a + at.row * at.job->a_step + at.first * bytes;
}

INLINE const uint8_t *b_of(span at, int64_t bytes) {
    return at.job->b + at.row * at.job->b_step + at.first * bytes;
}

INLINE int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

INLINE vfloat v_select_float(vmask mask, vfloat if_set, vfloat if_clear) {
    return (vfloat)v_select(mask, (vbits)if_set, (vbits)if_clear);
}

INLINE vfloat v_abs(vfloat x) {
    return (vfloat)((vbits)x & ~SIGN_BIT);
}

INLINE vfloat nan_where(vmask mask, vfloat x) {
    return v_select_float(mask, (vfloat)v_splat(DEVICE_NAN), x);
}

INLINE vfloat with_device_nans(vfloat x) {
    return nan_where(v_unordered(x, x), x);
}

INLINE vfloat device_max(vfloat a, vfloat b) {
    return nan_where(v_unordered(a, b), v_max(a, b));
}

INLINE vfloat device_min(vfloat a, vfloat b) {
    return nan_where(v_unordered(a, b), v_min(a, b));
}

INLINE vbits load_bits(int64_t bytes, const uint8_t *from, int64_t count) {
    return bytes == 4 ? v_load32(from, count) : v_load16(from, count);
}

INLINE void store_bits(int64_t bytes, uint8_t *to, vbits x, int64_t count) {
    if (bytes == 4) {
        v_store32(to, x, count);
    } else {
        v_store16(to, x, count);
    }
}

/* dtype is int16 or int32. */
INLINE vint sign_extended(aiv_dtype dtype, vbits x) {
    return dtype == AIV_INT16 ? (vint)(x << 16) >> 16 : (vint)x;
}

INLINE vint load_ints(aiv_dtype dtype, const uint8_t *from, int64_t count) {
    return sign_extended(dtype, load_bits(aiv_dtype_bytes(dtype), from, count));
}

INLINE vfloat load_floats(aiv_dtype dtype, const uint8_t *from, int64_t count) {
    if (dtype == AIV_FLOAT16) {
        return v_load_half(from, count);
    }
    return (vfloat)(dtype == AIV_BFLOAT16 ? v_load16(from, count) << 16 : v_load32(from, count));
}

/* A job's scalar in every lane. */
INLINE vfloat splat_scalar(aiv_dtype dtype, uint64_t bits) {
    if (dtype == AIV_FLOAT16) {
        const vbits pairs = v_splat((uint16_t)bits * 0x10001U);
        return v_load_half((const uint8_t *)&pairs, LANES);
    }
    return (vfloat)v_splat(dtype == AIV_BFLOAT16 ? (uint32_t)bits << 16 : (uint32_t)bits);
}

/* Rounds to the nearest value of a float type. Any NaN in x must be the device's; for half,
 * the quiet NaN will do too. */
INLINE vfloat rounded_to(aiv_dtype dtype, vfloat x) {
    if (dtype == AIV_BFLOAT16) {
        const vbits nearest = (vbits)x + 0x7FFFU + ((vbits)x >> 16 & 1U);
        return nan_where(v_unordered(x, x), (vfloat)(nearest & 0xFFFF0000U));
    }
    return dtype == AIV_FLOAT16 ? v_round_to_half(x) : x;
}

/* Rounds likewise. */
INLINE void store_floats(aiv_dtype dtype, uint8_t *to, vfloat x, int64_t count) {
    if (dtype == AIV_FLOAT16) {
        v_store_half(to, x, count);
    } else if (dtype == AIV_BFLOAT16) {
        v_store16(to, (vbits)rounded_to(dtype, x) >> 16, count);
    } else {
        v_store32(to, (vbits)x, count);
    }
}

#endif
