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

// A type that can be moved, but that no instruction computes with.
template <int kKind> struct Opaque8 { uint8_t bits; };

} // namespace aivsim

#if __NPU_ARCH__ == 3510
using hifloat8_t = aivsim::Opaque8<0>;
using fp8_e4m3fn_t = aivsim::Opaque8<1>;
using fp8_e5m2_t = aivsim::Opaque8<2>;
using fp8_e8m0_t = aivsim::Opaque8<3>;
using fp4x2_e2m1_t = aivsim::Opaque8<4>;
using fp4x2_e1m2_t = aivsim::Opaque8<5>;
using int4x2_t = aivsim::Opaque8<6>;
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
    constexpr Complex(T realIn, T imagIn = 0) : real(realIn), imag(imagIn) {}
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

// A type that the C API lacks gets an unsigned integer, which is only fit for moves.
template <class T> inline constexpr aiv_dtype kDtype = find_dtype<std::remove_cv_t<T>>();

template <class T>
inline constexpr bool kIsComputable = std::is_integral_v<T> || std::is_same_v<T, float> ||
                                      floats::kIsFloat16<T> || std::is_same_v<T, int4b_t>;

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
