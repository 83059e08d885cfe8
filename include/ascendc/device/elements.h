// The element types, and their dtypes in the C API.
#ifndef AIVSIM_ASCENDC_ELEMENTS_H
#define AIVSIM_ASCENDC_ELEMENTS_H

#include "ascendc/device/call.h"
#include "ascendc/device/half.h"

// Two of these share a byte in a tensor, the first in its low bits.
struct int4b_t {
    uint8_t storage;

    int4b_t() = default;
    constexpr int4b_t(int32_t value) : storage(static_cast<uint8_t>(value & 0xF)) {}
    constexpr operator int8_t() const {
        return static_cast<int8_t>((storage ^ 8) - 8);
    }
};

namespace aivsim {

// A float of 8 bits, or two of 4. Those convert through the first of the two, in the low bits.
template <aiv_dtype kType> struct SmallFloat {
    uint8_t data;

    SmallFloat() = default;
    template <class T, std::enable_if_t<floats::kIsNumber<T>, int> = 0>
    constexpr SmallFloat(T value) : data(value == 0 ? 0 : rounded(static_cast<double>(value))) {}
    operator float() const {
        const uint8_t bits = data;
        return static_cast<float>(aiv_load(kType, &bits, 0));
    }

private:
    static uint8_t rounded(double value) {
        uint8_t bits = 0;
        aiv_store(kType, &bits, 0, value);
        return bits;
    }
};

} // namespace aivsim

#if __NPU_ARCH__ == 3510
struct int4x2_t {
    uint8_t data;
};

using hifloat8_t = aivsim::SmallFloat<AIV_HIFLOAT8>;
using fp8_e4m3fn_t = aivsim::SmallFloat<AIV_FLOAT8_E4M3FN>;
using fp8_e5m2_t = aivsim::SmallFloat<AIV_FLOAT8_E5M2>;
using fp8_e8m0_t = aivsim::SmallFloat<AIV_FLOAT8_E8M0>;
using fp4x2_e2m1_t = aivsim::SmallFloat<AIV_FLOAT4_E2M1>;
using fp4x2_e1m2_t = aivsim::SmallFloat<AIV_FLOAT4_E1M2>;
using float8_e4m3_t = fp8_e4m3fn_t;
using float8_e5m2_t = fp8_e5m2_t;
using float8_e8m0_t = fp8_e8m0_t;
using float4_e2m1x2_t = fp4x2_e2m1_t;
using float4_e1m2x2_t = fp4x2_e1m2_t;

namespace AscendC {
template <class T> struct Complex {
    using EleType = T;
    T real, imag;

    Complex() = default;
    constexpr Complex(T realIn, T imagIn) : real(realIn), imag(imagIn) {}
    template <class U, std::enable_if_t<aivsim::floats::kIsNumber<U>, int> = 0>
    constexpr Complex(U realIn) : real(static_cast<T>(realIn)), imag(0) {}
    constexpr bool operator==(const Complex &other) const {
        return real == other.real && imag == other.imag;
    }
};
} // namespace AscendC

using complex32 = AscendC::Complex<half>;
using complex64 = AscendC::Complex<float>;
#else
using fp8_e4m3fn_t = uint8_t;
using fp8_e5m2_t = uint8_t;
using fp8_e8m0_t = uint8_t;
using fp4x2_e2m1_t = uint8_t;
using fp4x2_e1m2_t = uint8_t;
#endif

namespace AscendC {
using ::int4b_t;
template <class T> using PrimT = T;
} // namespace AscendC

namespace aivsim {

template <class T> inline constexpr int64_t kBits = 8 * sizeof(T);
template <> inline constexpr int64_t kBits<int4b_t> = 4;
#if __NPU_ARCH__ == 3510
template <> inline constexpr int64_t kBits<fp4x2_e2m1_t> = 4;
template <> inline constexpr int64_t kBits<fp4x2_e1m2_t> = 4;
#endif

template <class T> constexpr aiv_dtype find_dtype() {
    constexpr bool is_signed = std::is_integral_v<T> && std::is_signed_v<T>;
    if (std::is_same_v<T, float>) {
        return AIV_FLOAT32;
    }
    if (std::is_same_v<T, bool>) {
        return AIV_BOOL;
    }
    if (std::is_same_v<T, int4b_t>) {
        return AIV_INT4;
    }
    if (floats::kIsFloat16<T>) {
        return std::is_same_v<T, half> ? AIV_FLOAT16 : AIV_BFLOAT16;
    }
    switch (sizeof(T) % 8) {
    case 1:
        return is_signed ? AIV_INT8 : AIV_UINT8;
    case 2:
        return is_signed ? AIV_INT16 : AIV_UINT16;
    case 4:
        return is_signed ? AIV_INT32 : AIV_UINT32;
    case 0:
        return is_signed ? AIV_INT64 : AIV_UINT64;
    default:
        return AIV_UINT8;
    }
}

// The type in which elements are moved: an unsigned integer for those that are not listed above.
template <class T> inline constexpr aiv_dtype kMovedDtype = find_dtype<std::remove_cv_t<T>>();

template <class T> inline constexpr aiv_dtype kDtype = kMovedDtype<T>;
template <class T> inline constexpr aiv_dtype kDtype<const T> = kDtype<T>;
template <> inline constexpr aiv_dtype kDtype<double> = AIV_FLOAT64;
#if __NPU_ARCH__ == 3510
template <aiv_dtype kType> inline constexpr aiv_dtype kDtype<SmallFloat<kType>> = kType;
template <> inline constexpr aiv_dtype kDtype<int4x2_t> = AIV_INT4;
template <> inline constexpr aiv_dtype kDtype<complex32> = AIV_COMPLEX32;
template <> inline constexpr aiv_dtype kDtype<complex64> = AIV_COMPLEX64;
#endif

template <class T>
inline constexpr bool kIsComputable =
    std::is_integral_v<T> || std::is_same_v<T, float> || floats::kIsFloat16<T> ||
    std::is_same_v<T, int4b_t> || kDtype<T> != kMovedDtype<T>;

template <class T>
using Word =
    std::conditional_t<sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, uint8_t, uint16_t>,
                       std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>;

// Watched, because `value` may lie in GM or UB.
template <class T> uint64_t scalar_bits(const T &value) {
    return __builtin_bit_cast(Word<T>, value);
}

template <class T> AIVSIM_STEP T scalar_from_bits(uint64_t bits) {
    return __builtin_bit_cast(T, static_cast<Word<T>>(bits));
}

} // namespace aivsim

#endif
