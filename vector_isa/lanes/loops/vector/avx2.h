/* The vector layer on AVX2, FMA and F16C. portable.h says what each function does. */
#ifndef AIV_LANES_VECTOR_AVX2_H
#define AIV_LANES_VECTOR_AVX2_H

#define VECTOR_BYTES 32
#define VECTOR_REGISTERS 16

#include "vector_isa/lanes/loops/vector/lane_masks.h"

#include <immintrin.h>

INLINE __m256i first_lanes(int64_t count) {
    return (__m256i)((vint)v_lane_numbers() < (int32_t)count);
}

INLINE vbits v_load32(const uint8_t *from, int64_t count) {
    return KNOWN_EQUAL(count, LANES)
               ? v_load_bytes(from, VECTOR_BYTES)
               : (vbits)_mm256_maskload_epi32((const int *)from, first_lanes(count));
}

INLINE void v_store32(uint8_t *to, vbits x, int64_t count) {
    if (count == LANES) {
        v_store_bytes(to, x, VECTOR_BYTES);
    } else {
        _mm256_maskstore_epi32((int *)to, first_lanes(count), (__m256i)x);
    }
}

INLINE __m128i load_narrow(const uint8_t *from, int64_t count) {
    __m128i x = _mm_setzero_si128();
    memcpy(&x, from, (size_t)count * 2);
    return x;
}

INLINE void store_narrow(uint8_t *to, __m128i x, int64_t count) {
    memcpy(to, &x, (size_t)count * 2);
}

INLINE vbits v_load16(const uint8_t *from, int64_t count) {
    return (vbits)_mm256_cvtepu16_epi32(load_narrow(from, count));
}

INLINE void v_store16(uint8_t *to, vbits x, int64_t count) {
    const __m256i low = (__m256i)(x & 0xFFFFU);
    store_narrow(
        to, _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)), count);
}

INLINE vfloat v_load_half(const uint8_t *from, int64_t count) {
    return _mm256_cvtph_ps(load_narrow(from, count));
}

INLINE void v_store_half(uint8_t *to, vfloat x, int64_t count) {
    store_narrow(to, _mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT), count);
}

INLINE vfloat v_round_to_half(vfloat x) {
    return _mm256_cvtph_ps(_mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

INLINE vbits v_select(vmask mask, vbits if_set, vbits if_clear) {
    return (vbits)_mm256_blendv_ps((__m256)if_clear, (__m256)if_set, (__m256)mask);
}

INLINE uint32_t v_mask_bits(vmask mask) {
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

INLINE vmask v_unordered(vfloat a, vfloat b) {
    return (vmask)_mm256_cmp_ps(a, b, _CMP_UNORD_Q);
}

/* Of two zeros, x86 returns the second. */
INLINE vfloat v_max(vfloat a, vfloat b) {
    return _mm256_and_ps(_mm256_max_ps(a, b), _mm256_max_ps(b, a));
}

INLINE vfloat v_min(vfloat a, vfloat b) {
    return _mm256_or_ps(_mm256_min_ps(a, b), _mm256_min_ps(b, a));
}

INLINE vbits v_max_unsigned(vbits a, vbits b) {
    return (vbits)_mm256_max_epu32((__m256i)a, (__m256i)b);
}

INLINE vbits v_min_unsigned(vbits a, vbits b) {
    return (vbits)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

INLINE vfloat v_fma(vfloat a, vfloat b, vfloat c) {
    return _mm256_fmadd_ps(a, b, c);
}

INLINE vfloat v_sqrt(vfloat x) {
    return _mm256_sqrt_ps(x);
}

/* Undoes the interleaving that a shuffle within 128-bit halves leaves. */
INLINE vbits in_order(__m256 x) {
    return (vbits)_mm256_permute4x64_epi64((__m256i)x, _MM_SHUFFLE(3, 1, 2, 0));
}

INLINE vbits v_evens(vbits a, vbits b) {
    return in_order(_mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(2, 0, 2, 0)));
}

INLINE vbits v_odds(vbits a, vbits b) {
    return in_order(_mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(3, 1, 3, 1)));
}

INLINE vdouble v_rough_fma(vdouble a, vdouble b, vdouble c) {
    return _mm256_fmadd_pd(a, b, c);
}

INLINE vdouble v_low_doubles(vfloat x) {
    return _mm256_cvtps_pd(_mm256_castps256_ps128(x));
}

INLINE vdouble v_high_doubles(vfloat x) {
    return _mm256_cvtps_pd(_mm256_extractf128_ps(x, 1));
}

INLINE vfloat v_from_doubles(vdouble low, vdouble high) {
    return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
}

#endif
