/* The vector layer on AVX-512 F, BW, DQ and VL. portable.h says what each function does. */
#ifndef AIV_LANES_VECTOR_AVX512_H
#define AIV_LANES_VECTOR_AVX512_H

#define VECTOR_BYTES 64
#define VECTOR_REGISTERS 32

#include "vector_isa/lanes/loops/vector/types.h"

#include <immintrin.h>

/* In an unoptimised gcc build some intrinsics are macros, whose own code fails this warning. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

typedef __mmask16 vmask;

/* Operands of vfpclassps and vrangeps. */
enum { CLASS_SUBNORMAL = 0x20, RANGE_MIN = 4, RANGE_MAX = 5 };

INLINE vmask first_lanes(int64_t count) {
    return (vmask)_bzhi_u32(UINT32_MAX, (uint32_t)count);
}

INLINE vbits v_load_bytes(const uint8_t *from, int64_t count) {
    return (vbits)(KNOWN_EQUAL(count, VECTOR_BYTES)
                       ? _mm512_loadu_si512(from)
                       : _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, (uint32_t)count), from));
}

INLINE void v_store_bytes(uint8_t *to, vbits x, int64_t count) {
    if (KNOWN_EQUAL(count, VECTOR_BYTES)) {
        _mm512_storeu_si512(to, (__m512i)x);
    } else {
        _mm512_mask_storeu_epi8(to, _bzhi_u64(UINT64_MAX, (uint32_t)count), (__m512i)x);
    }
}

INLINE vbits v_load32(const uint8_t *from, int64_t count) {
    return (vbits)(KNOWN_EQUAL(count, LANES) ? _mm512_loadu_si512(from)
                                             : _mm512_maskz_loadu_epi32(first_lanes(count), from));
}

INLINE void v_store32(uint8_t *to, vbits x, int64_t count) {
    if (KNOWN_EQUAL(count, LANES)) {
        _mm512_storeu_si512(to, (__m512i)x);
    } else {
        _mm512_mask_storeu_epi32(to, first_lanes(count), (__m512i)x);
    }
}

INLINE __m256i load_narrow(const uint8_t *from, int64_t count) {
    return KNOWN_EQUAL(count, LANES) ? _mm256_loadu_si256((const void *)from)
                                     : _mm256_maskz_loadu_epi16(first_lanes(count), from);
}

INLINE void store_narrow(uint8_t *to, __m256i x, int64_t count) {
    if (KNOWN_EQUAL(count, LANES)) {
        _mm256_storeu_si256((void *)to, x);
    } else {
        _mm256_mask_storeu_epi16(to, first_lanes(count), x);
    }
}

INLINE vbits v_load16(const uint8_t *from, int64_t count) {
    return (vbits)_mm512_cvtepu16_epi32(load_narrow(from, count));
}

INLINE void v_store16(uint8_t *to, vbits x, int64_t count) {
    store_narrow(to, _mm512_cvtepi32_epi16((__m512i)x), count);
}

INLINE __m256i to_halves(vfloat x) {
    return _mm512_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT);
}

INLINE vfloat v_load_half(const uint8_t *from, int64_t count) {
    return _mm512_cvtph_ps(load_narrow(from, count));
}

INLINE void v_store_half(uint8_t *to, vfloat x, int64_t count) {
    store_narrow(to, to_halves(x), count);
}

INLINE vfloat v_round_to_half(vfloat x) {
    return _mm512_cvtph_ps(to_halves(x));
}

INLINE vmask v_less(vfloat a, vfloat b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

INLINE vmask v_less_equal(vfloat a, vfloat b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

INLINE vmask v_equal(vfloat a, vfloat b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}

INLINE vmask v_unordered(vfloat a, vfloat b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_UNORD_Q);
}

INLINE vmask v_less_int(vint a, vint b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}

INLINE vmask v_equal_int(vint a, vint b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

INLINE vmask v_is_subnormal(vfloat x) {
    return _mm512_fpclass_ps_mask(x, CLASS_SUBNORMAL);
}

INLINE vmask v_either(vmask a, vmask b) {
    return _kor_mask16(a, b);
}

INLINE uint32_t v_mask_bits(vmask mask) {
    return mask;
}

INLINE vmask v_mask_from_bits(uint32_t bits) {
    return (vmask)bits;
}

INLINE vbits v_select(vmask mask, vbits if_set, vbits if_clear) {
    return (vbits)_mm512_mask_mov_epi32((__m512i)if_clear, mask, (__m512i)if_set);
}

INLINE vbits v_decrement_where(vmask mask, vbits x) {
    return (vbits)_mm512_mask_sub_epi32((__m512i)x, mask, (__m512i)x, _mm512_set1_epi32(1));
}

INLINE vfloat v_max(vfloat a, vfloat b) {
    return _mm512_range_ps(a, b, RANGE_MAX);
}

INLINE vfloat v_min(vfloat a, vfloat b) {
    return _mm512_range_ps(a, b, RANGE_MIN);
}

INLINE vbits v_max_unsigned(vbits a, vbits b) {
    return (vbits)_mm512_max_epu32((__m512i)a, (__m512i)b);
}

INLINE vbits v_min_unsigned(vbits a, vbits b) {
    return (vbits)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

INLINE vfloat v_fma(vfloat a, vfloat b, vfloat c) {
    return _mm512_fmadd_ps(a, b, c);
}

INLINE vfloat v_sqrt(vfloat x) {
    return _mm512_sqrt_ps(x);
}

INLINE vbits v_evens(vbits a, vbits b) {
    return (vbits)_mm512_permutex2var_epi32((__m512i)a, (__m512i)(v_lane_numbers() * 2),
                                            (__m512i)b);
}

INLINE vbits v_odds(vbits a, vbits b) {
    return (vbits)_mm512_permutex2var_epi32((__m512i)a, (__m512i)(v_lane_numbers() * 2 + 1),
                                            (__m512i)b);
}

/* Lane i is element index[i] of the first `count` at `from`, which are at most 2 * LANES. Narrower
 * targets have none, since it would be no faster than plain loads. */
#define HAS_LOOK_UP
INLINE vbits v_look_up(const uint8_t *from, int64_t count, vbits index) {
    const uint32_t present = _bzhi_u32(UINT32_MAX, (uint32_t)count);
    const __m512i low = _mm512_maskz_loadu_epi32((vmask)present, from);
    const __m512i high = _mm512_maskz_loadu_epi32((vmask)(present >> LANES), from + VECTOR_BYTES);
    return (vbits)_mm512_permutex2var_epi32(low, (__m512i)index, high);
}

INLINE vdouble v_rough_fma(vdouble a, vdouble b, vdouble c) {
    return _mm512_fmadd_pd(a, b, c);
}

INLINE vdouble v_low_doubles(vfloat x) {
    return _mm512_cvtps_pd(_mm512_castps512_ps256(x));
}

INLINE vdouble v_high_doubles(vfloat x) {
    return _mm512_cvtps_pd(_mm512_extractf32x8_ps(x, 1));
}

INLINE vfloat v_from_doubles(vdouble low, vdouble high) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)), _mm512_cvtpd_ps(high),
                              1);
}

#pragma GCC diagnostic pop

#endif
