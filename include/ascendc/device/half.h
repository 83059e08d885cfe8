// half and bfloat16_t. Neither compiler has both as arithmetic types, so they are classes.
#ifndef AIVSIM_ASCENDC_HALF_H
#define AIVSIM_ASCENDC_HALF_H

#include <cstdint>
#include <type_traits>

namespace aivsim::floats {

template <int kFractionBits> struct Float16;

template <class T> inline constexpr bool kIsFloat16 = false;
template <int kBits> inline constexpr bool kIsFloat16<Float16<kBits>> = true;

template <class T>
inline constexpr bool kIsNumber = std::is_arithmetic_v<T> || kIsFloat16<T> ||
                                  (std::is_enum_v<T> && std::is_convertible_v<T, int>);

// Rounds significand * 2^exponent to nearest even, and returns the bits without the sign.
constexpr uint16_t round_magnitude(int fraction_bits, uint64_t significand, int exponent) {
    if (significand == 0) {
        return 0;
    }
    const int least_exponent = 2 - (1 << (14 - fraction_bits));
    const int zeros = __builtin_clzll(significand);
    const int leading = exponent + 63 - zeros;
    const int scale = leading > least_exponent ? leading : least_exponent;
    const int dropped = 63 - fraction_bits + scale - leading;
    if (dropped > 64) {
        return 0;
    }
    const uint64_t aligned = significand << zeros;
    const uint64_t kept = aligned >> (dropped - 1) >> 1;
    const uint64_t rest = aligned << (64 - dropped);
    const uint64_t half_way = UINT64_C(1) << 63;
    const bool rounds_up = rest > half_way || (rest == half_way && (kept & 1) != 0);
    // The leading bit of `kept`, and a carry from rounding, both add to the exponent field.
    const uint64_t bits =
        (static_cast<uint64_t>(scale - least_exponent) << fraction_bits) + kept + rounds_up;
    const uint64_t infinity = 0x7FFFU >> fraction_bits << fraction_bits;
    return static_cast<uint16_t>(bits < infinity ? bits : infinity);
}

constexpr uint16_t round_double(int fraction_bits, double value) {
    const auto bits = __builtin_bit_cast(uint64_t, value);
    const uint64_t sign = bits >> 48 & 0x8000U;
    const uint64_t fraction = bits & ((UINT64_C(1) << 52) - 1);
    const auto field = static_cast<int>(bits >> 52 & 0x7FF);
    if (field == 0x7FF && fraction != 0) {
        const uint64_t quiet_nan = 0x7FFFU >> (fraction_bits - 1) << (fraction_bits - 1);
        return static_cast<uint16_t>(sign | quiet_nan | fraction >> (52 - fraction_bits));
    }
    return static_cast<uint16_t>(
        sign | round_magnitude(fraction_bits, fraction | UINT64_C(1) << 52, field - 1075));
}

template <class T> constexpr uint16_t round_number(int fraction_bits, T value) {
    if constexpr (std::is_integral_v<T> && sizeof(T) == 8) { // a double would round these twice
        const auto bits = static_cast<uint64_t>(value);
        const bool is_negative = std::is_signed_v<T> && bits >> 63 != 0;
        return static_cast<uint16_t>(
            (is_negative ? 0x8000U : 0U) |
            round_magnitude(fraction_bits, is_negative ? 0 - bits : bits, 0));
    } else {
        return round_double(fraction_bits, static_cast<double>(value));
    }
}

constexpr float widen_half(uint16_t bits) {
    const uint32_t sign = (bits & 0x8000U) << 16;
    const uint32_t magnitude = bits & 0x7FFFU;
    if (magnitude < 0x400) {
        const float subnormal = static_cast<float>(magnitude) * 0x1p-24F;
        return sign != 0 ? -subnormal : subnormal;
    }
    const uint32_t rebias = magnitude < 0x7C00 ? 112U << 23 : 224U << 23;
    return __builtin_bit_cast(float, sign | ((magnitude << 13) + rebias));
}

template <int kFractionBits> struct Float16 {
    uint16_t bits;

    Float16() = default;
    template <class T, std::enable_if_t<kIsNumber<T>, int> = 0>
    constexpr Float16(T value) : bits(round_number(kFractionBits, value)) {}

    // SIMT code often has volatile pointers. As templates, these leave the type trivial to copy.
    template <class = void> Float16(const volatile Float16 &value) : bits(value.bits) {}
    // NOLINTBEGIN(misc-unconventional-assign-operator): a result would be read again
    template <class = void> void operator=(const Float16 &value) volatile {
        bits = value.bits;
    }
    template <class T,
              std::enable_if_t<std::is_volatile_v<T> && kIsFloat16<std::remove_cv_t<T>>, int> = 0>
    void operator=(T &value) volatile {
        bits = Float16(std::remove_cv_t<T>(value)).bits;
    }
    // NOLINTEND(misc-unconventional-assign-operator)

    static constexpr Float16 from_bits(unsigned pattern) {
        Float16 value{};
        value.bits = static_cast<uint16_t>(pattern);
        return value;
    }

    constexpr operator float() const {
        return kFractionBits == 10 ? widen_half(bits)
                                   : __builtin_bit_cast(float, uint32_t{bits} << 16);
    }
    operator float() const volatile {
        return from_bits(bits);
    }
    constexpr Float16 operator+() const {
        return *this;
    }
    constexpr Float16 operator-() const {
        return from_bits(bits ^ 0x8000U);
    }
};

// The usual arithmetic conversions: a wider float wins, and an integer gives way.
template <class A, class B> constexpr auto common_value() {
    if constexpr (std::is_floating_point_v<A> || (kIsFloat16<A> && std::is_same_v<A, B>)) {
        return A{};
    } else if constexpr (std::is_floating_point_v<B> || !kIsFloat16<A>) {
        return B{};
    } else {
        return std::conditional_t<kIsFloat16<B>, float, A>{};
    }
}

template <class A, class B>
using IfMixed =
    std::enable_if_t<(kIsFloat16<A> && kIsNumber<B>) || (kIsNumber<A> && kIsFloat16<B>), int>;
template <class A, class B> using Common = decltype(common_value<A, B>());

// An operand as a built-in float. A float has over twice the bits of either type, so rounding its
// result again gives the correctly rounded one.
template <class A, class B, class T> constexpr auto operand(T value) {
    using Builtin = std::conditional_t<kIsFloat16<Common<A, B>>, float, Common<A, B>>;
    return static_cast<Builtin>(static_cast<Common<A, B>>(value));
}

#define AIVSIM_COMPARISON(op)                                                                    \
    template <class A, class B, IfMixed<A, B> = 0> constexpr bool operator op(A left, B right) { \
        return operand<A, B>(left) op operand<A, B>(right);                                      \
    }
#define AIVSIM_ARITHMETIC(op)                                                                      \
    template <class A, class B, IfMixed<A, B> = 0> constexpr auto operator op(A left, B right) {   \
        return Common<A, B>(operand<A, B>(left) op operand<A, B>(right));                          \
    }                                                                                              \
    template <class A, class B, IfMixed<A, B> = 0> constexpr A &operator op##=(A &left, B right) { \
        return left = static_cast<A>(left op right);                                               \
    }                                                                                              \
    template <class A, class B, IfMixed<A, B> = 0>                                                 \
    void operator op##=(volatile A &left, B right) {                                               \
        left = static_cast<A>(left op right);                                                      \
    }

AIVSIM_COMPARISON(==)
AIVSIM_COMPARISON(!=)
AIVSIM_COMPARISON(<)
AIVSIM_COMPARISON(<=)
AIVSIM_COMPARISON(>)
AIVSIM_COMPARISON(>=)
AIVSIM_ARITHMETIC(+)
AIVSIM_ARITHMETIC(-)
AIVSIM_ARITHMETIC(*)
AIVSIM_ARITHMETIC(/)

#undef AIVSIM_COMPARISON
#undef AIVSIM_ARITHMETIC

} // namespace aivsim::floats

using half = aivsim::floats::Float16<10>;
using bfloat16_t = aivsim::floats::Float16<7>;
using float16_t = half;
using float32_t = float;
#define __bf16 bfloat16_t

#endif
