// The conversions of SIMT threads.
#ifndef AIVSIM_ASCENDC_SIMT_CONVERSIONS_H
#define AIVSIM_ASCENDC_SIMT_CONVERSIONS_H

#include "ascendc/device/modes.h"
#include "ascendc/simt/keywords.h"
#include "ascendc/simt/vectors.h"

namespace aivsim::simt {

template <class To, class From>
AIVSIM_STEP To convert(From value, aiv_round_mode mode, bool saturates = false) {
    static_assert(kIsComputable<To> && kIsComputable<From>,
                  "aivsim does not support a SIMT conversion of this type");
    return scalar_from_bits<To>(aiv_simt_convert(
        kDtype<To>, kDtype<From>, __builtin_bit_cast(Word<From>, value), mode, saturates));
}

} // namespace aivsim::simt

#define AIVSIM_CONVERSION(name, To, From, mode, saturates)        \
    inline To name(From value) {                                  \
        return aivsim::simt::convert<To>(value, mode, saturates); \
    }
#define AIVSIM_PAIR_CONVERSION(name, To, From, mode, saturates)                    \
    inline To name(From value) {                                                   \
        return {aivsim::simt::convert<decltype(To::x)>(value.x, mode, saturates),  \
                aivsim::simt::convert<decltype(To::x)>(value.y, mode, saturates)}; \
    }
#define AIVSIM_PLAIN(name, To, From, mode) AIVSIM_CONVERSION(name, To, From, mode, false)
#define AIVSIM_WITH_SAT(name, To, From, mode) \
    AIVSIM_PLAIN(name, To, From, mode) AIVSIM_CONVERSION(name##_sat, To, From, mode, true)
#define AIVSIM_PAIRS(name, To, From, mode)              \
    AIVSIM_PAIR_CONVERSION(name, To, From, mode, false) \
    AIVSIM_PAIR_CONVERSION(name##_sat, To, From, mode, true)
#define AIVSIM_ROUNDINGS(declare, name, To, From)                                                \
    declare(name##_rn, To, From, AIV_CAST_RINT) declare(name##_rz, To, From, AIV_CAST_TRUNC)     \
        declare(name##_rd, To, From, AIV_CAST_FLOOR) declare(name##_ru, To, From, AIV_CAST_CEIL) \
            declare(name##_rna, To, From, AIV_CAST_ROUND)
#define AIVSIM_WITH_INTEGER(name, T, integer, Integer)               \
    AIVSIM_ROUNDINGS(AIVSIM_PLAIN, __##name##2##integer, Integer, T) \
    AIVSIM_ROUNDINGS(AIVSIM_WITH_SAT, __##integer##2##name, T, Integer)
#define AIVSIM_WITH_INTEGERS(name, T)                       \
    AIVSIM_ROUNDINGS(AIVSIM_PLAIN, __##name##2##name, T, T) \
    AIVSIM_WITH_INTEGER(name, T, int, int)                  \
    AIVSIM_WITH_INTEGER(name, T, uint, unsigned)            \
    AIVSIM_WITH_INTEGER(name, T, ll, long long)             \
    AIVSIM_WITH_INTEGER(name, T, ull, unsigned long long)

AIVSIM_WITH_INTEGERS(float, float)
AIVSIM_WITH_INTEGERS(half, half)
AIVSIM_WITH_INTEGERS(bfloat16, bfloat16_t)
AIVSIM_ROUNDINGS(AIVSIM_WITH_SAT, __float2half, half, float)
AIVSIM_ROUNDINGS(AIVSIM_WITH_SAT, __float2bfloat16, bfloat16_t, float)
AIVSIM_ROUNDINGS(AIVSIM_WITH_SAT, __bfloat162half, half, bfloat16_t)
AIVSIM_ROUNDINGS(AIVSIM_PLAIN, __half2bfloat16, bfloat16_t, half)
AIVSIM_ROUNDINGS(AIVSIM_PAIRS, __float22half2, half2, float2)
AIVSIM_ROUNDINGS(AIVSIM_PAIRS, __float22bfloat162, bfloat16x2_t, float2)
AIVSIM_WITH_SAT(__float2half_ro, half, float, AIV_CAST_ODD)
AIVSIM_PAIRS(__float22half2_ro, half2, float2, AIV_CAST_ODD)

#undef AIVSIM_WITH_INTEGERS
#undef AIVSIM_WITH_INTEGER
#undef AIVSIM_ROUNDINGS
#undef AIVSIM_PAIRS
#undef AIVSIM_WITH_SAT
#undef AIVSIM_PLAIN
#undef AIVSIM_PAIR_CONVERSION
#undef AIVSIM_CONVERSION

#define AIVSIM_BIT_CASTS(name, T, other, Other)      \
    constexpr T __##other##_as_##name(Other value) { \
        return __builtin_bit_cast(T, value);         \
    }                                                \
    constexpr Other __##name##_as_##other(T value) { \
        return __builtin_bit_cast(Other, value);     \
    }
#define AIVSIM_16_BIT_FLOAT(name, T, Pair)                   \
    AIVSIM_BIT_CASTS(name, T, ushort, unsigned short)        \
    constexpr T __float2##name(float value) {                \
        return value;                                        \
    }                                                        \
    constexpr float __##name##2float(T value) {              \
        return value;                                        \
    }                                                        \
    constexpr Pair __float2##name##2_rn(float value) {       \
        return {value, value};                               \
    }                                                        \
    constexpr Pair __floats2##name##2_rn(float x, float y) { \
        return {x, y};                                       \
    }                                                        \
    constexpr float2 __##name##22float2(Pair pair) {         \
        return {pair.x, pair.y};                             \
    }                                                        \
    constexpr Pair __##name##2##name##2(T value) {           \
        return {value, value};                               \
    }                                                        \
    constexpr Pair __halves2##name##2(T x, T y) {            \
        return {x, y};                                       \
    }                                                        \
    constexpr T __low2##name(Pair pair) {                    \
        return pair.x;                                       \
    }                                                        \
    constexpr T __high2##name(Pair pair) {                   \
        return pair.y;                                       \
    }                                                        \
    constexpr Pair __low2##name##2(Pair pair) {              \
        return {pair.x, pair.x};                             \
    }                                                        \
    constexpr Pair __high2##name##2(Pair pair) {             \
        return {pair.y, pair.y};                             \
    }                                                        \
    constexpr Pair __lows2##name##2(Pair a, Pair b) {        \
        return {a.x, b.x};                                   \
    }                                                        \
    constexpr Pair __highs2##name##2(Pair a, Pair b) {       \
        return {a.y, b.y};                                   \
    }                                                        \
    constexpr float __low2float(Pair pair) {                 \
        return pair.x;                                       \
    }                                                        \
    constexpr float __high2float(Pair pair) {                \
        return pair.y;                                       \
    }                                                        \
    constexpr Pair __lowhigh2highlow(Pair pair) {            \
        return {pair.y, pair.x};                             \
    }

AIVSIM_BIT_CASTS(float, float, int, int)
AIVSIM_BIT_CASTS(float, float, uint, unsigned)
AIVSIM_16_BIT_FLOAT(half, half, half2)
AIVSIM_16_BIT_FLOAT(bfloat16, bfloat16_t, bfloat16x2_t)

#undef AIVSIM_16_BIT_FLOAT
#undef AIVSIM_BIT_CASTS

namespace AscendC::Simt {

enum class SatMode { NO_SAT, SAT };

template <class To, class From, RoundMode kMode, SatMode kSat = SatMode::NO_SAT>
AIVSIM_STEP To Cast(From value) {
    static_assert(kMode != RoundMode::CAST_HYBRID && kMode != RoundMode::UNKNOWN,
                  "aivsim does not support Simt::Cast with this rounding");
    constexpr bool is_nearest = kMode == RoundMode::CAST_EVEN || kMode == RoundMode::CAST_NONE;
    constexpr RoundMode mode = is_nearest                      ? RoundMode::CAST_RINT
                               : kMode == RoundMode::CAST_ZERO ? RoundMode::CAST_TRUNC
                                                               : kMode;
    return aivsim::simt::convert<To>(value, static_cast<aiv_round_mode>(mode),
                                     kSat == SatMode::SAT);
}

} // namespace AscendC::Simt

#endif
