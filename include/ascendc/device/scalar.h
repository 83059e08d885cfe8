// Arithmetic of the scalar unit.
#ifndef AIVSIM_ASCENDC_SCALAR_H
#define AIVSIM_ASCENDC_SCALAR_H

#include "aivsim/simt.h"
#include "ascendc/device/modes.h"
#include "ascendc/device/traits.h"

// The device compiler's built-in functions. Each has an empty pack, so that a kernel's own
// function of that name, or the C library's, is the better match.
template <class T, class U, class... None, std::enable_if_t<aivsim::floats::kIsNumber<T>, int> = 0>
constexpr auto min(T left, U right, None...) {
    return left < right ? left : right;
}

template <class T, class U, class... None, std::enable_if_t<aivsim::floats::kIsNumber<T>, int> = 0>
constexpr auto max(T left, U right, None...) {
    return left > right ? left : right;
}

template <class T, class... None, std::enable_if_t<aivsim::floats::kIsNumber<T>, int> = 0>
constexpr T abs(T value, None...) {
    if constexpr (std::is_integral_v<T>) {
        return value > 0 ? value : static_cast<T>(0 - value);
    } else if constexpr (std::is_same_v<T, double>) {
        return __builtin_fabs(value);
    } else {
        return __builtin_fabsf(value);
    }
}

namespace aivsim {

// It is rounded down.
AIVSIM_CALL uint64_t integer_root(uint64_t value) {
#ifdef AIVSIM_WHOLE_PROGRAM
    if (aiv_current_core() == nullptr) {
        aiv_program_refuse("host code calls sqrt with an integer, and would get the device's, "
                           "which rounds down; write std::sqrt");
    }
#endif
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 31; bit != 0; bit >>= 1) {
        root |= (root | bit) * (root | bit) <= value ? bit : 0;
    }
    return root;
}

} // namespace aivsim

template <class T, class... None, std::enable_if_t<aivsim::floats::kIsNumber<T>, int> = 0>
AIVSIM_STEP T sqrt(T value, None...) {
    if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(aivsim::integer_root(static_cast<uint64_t>(abs(value))));
    } else {
        const auto x = static_cast<float>(value);
        return aiv_in_scalar_code() ? aiv_scalar_sqrt_fn(AIVSIM_AT, x)
                                    : aiv_simt_math(AIV_MATH_SQRT, AIV_FLOAT32, x, 0);
    }
}

namespace AscendC {

namespace Std {

template <class T, class U> constexpr auto min(const T &left, const U &right) {
    return left < right ? left : right;
}
template <class T, class U> constexpr auto max(const T &left, const U &right) {
    return left > right ? left : right;
}
template <class T> constexpr T abs(T value) {
    return ::abs<T>(value);
}
template <class T> T sqrt(T value) {
    return ::sqrt<T>(value);
}

template <class T, class U> constexpr auto ceil_division(const T &value, const U &unit) {
    return (value + unit - 1) / unit;
}

template <class T, class U> constexpr auto ceil_align(const T &value, const U &unit) {
    return ceil_division(value, unit) * unit;
}

} // namespace Std

// These take 32 bits on the device too.
constexpr uint32_t DivCeil(uint32_t value, uint32_t unit) {
    return Std::ceil_division(value, unit);
}
constexpr uint32_t ConstCeil(uint32_t value, uint32_t unit) {
    return DivCeil(value, unit);
}
constexpr uint32_t Ceil(uint32_t value, uint32_t unit) {
    return DivCeil(value, unit);
}
constexpr uint32_t AlignUp(uint32_t value, uint32_t unit) {
    return DivCeil(value, unit) * unit;
}
constexpr int32_t CeilDivision(int32_t value, int32_t unit) {
    return unit == 0 ? 0 : Std::ceil_division(value, unit);
}

template <class T, class U = uint64_t> U GetScalarBitcodeValue(T value) {
    return aivsim::scalar_from_bits<U>(aivsim::scalar_bits(value));
}

template <class T, class U = float> constexpr U ToFloat(const T &value) {
    static_assert(aivsim::floats::kIsNumber<T>, "aivsim does not support ToFloat of this type");
    return static_cast<float>(value);
}

// Any NaN becomes the same one.
constexpr bfloat16_t ToBfloat16(const float &value) {
    return __builtin_isnan(value) ? bfloat16_t::from_bits(0x7FFF) : bfloat16_t(value);
}

constexpr bfloat16_t Cast(const float &value) {
    return ToBfloat16(value);
}

template <class T, class U = float, std::enable_if_t<std::is_same_v<T, bfloat16_t>, int> = 0>
constexpr U Cast(T value) {
    return value;
}

template <class T, class U, RoundMode kMode> U ScalarCast(T value) {
    if constexpr (std::is_same_v<U, half>) {
        static_assert(kMode == RoundMode::CAST_ODD, "ScalarCast to half needs CAST_ODD");
        const half nearest = value;
        const bool is_exact = nearest == value || __builtin_isnan(value);
        const unsigned toward_zero = nearest.bits - (abs<float>(nearest) > abs(value) ? 1U : 0U);
        return is_exact ? nearest : half::from_bits(toward_zero | 1);
    } else {
        static_assert(std::is_same_v<U, int32_t> && kMode >= RoundMode::CAST_RINT &&
                          kMode <= RoundMode::CAST_ROUND,
                      "ScalarCast to int32_t needs CAST_RINT, CAST_FLOOR, CAST_CEIL or CAST_ROUND");
        int32_t result = 0;
        aiv_store(AIV_INT32, &result, 0,
                  kMode == RoundMode::CAST_FLOOR   ? __builtin_floorf(value)
                  : kMode == RoundMode::CAST_CEIL  ? __builtin_ceilf(value)
                  : kMode == RoundMode::CAST_ROUND ? __builtin_roundf(value)
                                                   : value);
        return result;
    }
}

template <class T, class U, RoundMode kMode> U Cast(T value) {
    return ScalarCast<T, U, kMode>(value);
}

template <int kBit> constexpr int64_t GetBitCount(uint64_t value) {
    return __builtin_popcountll(kBit == 1 ? value : ~value);
}

// The position of the lowest such bit; -1 if there is none.
template <int kBit> constexpr int64_t GetSFFValue(uint64_t value) {
    return __builtin_ffsll(static_cast<long long>(kBit == 1 ? value : ~value)) - 1;
}

constexpr int64_t CountLeadingZero(uint64_t value) {
    return value == 0 ? 64 : __builtin_clzll(value);
}

// -1 if all bits are the same.
constexpr int64_t CountBitsCntSameAsSignBit(int64_t value) {
    return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}

template <int kBit> constexpr int64_t ScalarGetCountOfValue(uint64_t value) {
    return GetBitCount<kBit>(value);
}
template <int kBit> constexpr int64_t ScalarGetSFFValue(uint64_t value) {
    return GetSFFValue<kBit>(value);
}
constexpr int64_t ScalarCountLeadingZero(uint64_t value) {
    return CountLeadingZero(value);
}

template <class T> void GetUintDivMagicAndShift(T &magic, T &shift, T divisor) {
    if (divisor == 0) {
        aiv_trap_fn(AIVSIM_AT, "the divisor of GetUintDivMagicAndShift is 0");
    }
    shift = static_cast<T>(64 - CountLeadingZero(divisor - 1));
    const __uint128_t excess = (__uint128_t{1} << shift) - divisor;
    magic = static_cast<T>((excess << (8 * sizeof(T))) / divisor + 1);
}

} // namespace AscendC

#endif
