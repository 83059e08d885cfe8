// The integer and bit functions of SIMT threads.
#ifndef AIVSIM_ASCENDC_SIMT_INTEGERS_H
#define AIVSIM_ASCENDC_SIMT_INTEGERS_H

#include "ascendc/device/elements.h"

// The C library's, without the other names that <stdlib.h> would bring.
#define AIVSIM_ABS(name, T) extern "C" T name(T) noexcept;
AIVSIM_ABS(labs, long)
AIVSIM_ABS(llabs, long long)
#undef AIVSIM_ABS

#define AIVSIM_MAX_AND_MIN(prefix, T)   \
    constexpr T prefix##max(T x, T y) { \
        return x > y ? x : y;           \
    }                                   \
    constexpr T prefix##min(T x, T y) { \
        return x < y ? x : y;           \
    }
AIVSIM_MAX_AND_MIN(u, unsigned)
AIVSIM_MAX_AND_MIN(ll, long long)
AIVSIM_MAX_AND_MIN(ull, unsigned long long)
#undef AIVSIM_MAX_AND_MIN

constexpr int __mulhi(int x, int y) {
    return static_cast<int>(int64_t{x} * y >> 32);
}
constexpr unsigned __umulhi(unsigned x, unsigned y) {
    return static_cast<unsigned>(uint64_t{x} * y >> 32);
}
constexpr long long __mul64hi(long long x, long long y) {
    return static_cast<long long>(__int128_t{x} * y >> 64);
}
constexpr unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
    return static_cast<unsigned long long>(__uint128_t{x} * y >> 64);
}
constexpr long long __mul_i32toi64(int x, int y) {
    return static_cast<long long>(x) * y;
}
constexpr unsigned long long __mul_i32toi64(unsigned x, unsigned y) {
    return static_cast<unsigned long long>(x) * y;
}
constexpr unsigned __umul24(unsigned x, unsigned y) {
    return (x & 0xFFFFFF) * (y & 0xFFFFFF);
}
constexpr int __mul24(int x, int y) {
    const int64_t sign = 0x800000;
    return static_cast<int>((((x & 0xFFFFFF) ^ sign) - sign) * (((y & 0xFFFFFF) ^ sign) - sign));
}

constexpr unsigned __usad(unsigned x, unsigned y, unsigned z) {
    return umax(x, y) - umin(x, y) + z;
}
constexpr unsigned __sad(int x, int y, unsigned z) {
    return static_cast<unsigned>(llmax(x, y) - llmin(x, y)) + z;
}

// Averages, rounded down or up.
constexpr int __hadd(int x, int y) {
    return static_cast<int>((int64_t{x} + y) >> 1);
}
constexpr int __rhadd(int x, int y) {
    return static_cast<int>((int64_t{x} + y + 1) >> 1);
}
constexpr unsigned __uhadd(unsigned x, unsigned y) {
    return static_cast<unsigned>((uint64_t{x} + y) >> 1);
}
constexpr unsigned __urhadd(unsigned x, unsigned y) {
    return static_cast<unsigned>((uint64_t{x} + y + 1) >> 1);
}

template <class T> constexpr int __popc(T x) {
    return __builtin_popcountll(static_cast<aivsim::Word<T>>(x));
}
template <class T> constexpr int __ffs(T x) {
    return __builtin_ffsll(static_cast<long long>(x));
}
template <class T> constexpr int __clz(T x) {
    const int zeros = x == 0 ? 64 : __builtin_clzll(static_cast<aivsim::Word<T>>(x));
    return zeros - static_cast<int>(64 - 8 * sizeof(T));
}
template <class T> constexpr T __brev(T x) {
    uint64_t reversed = 0;
    for (size_t bit = 0; bit < 8 * sizeof(T); bit++) {
        reversed = reversed << 1 | (static_cast<uint64_t>(x) >> bit & 1);
    }
    return static_cast<T>(reversed);
}

// Each of the four low digits of `choices`, in hexadecimal, picks one of the eight bytes.
constexpr unsigned __byte_perm(unsigned x, unsigned y, unsigned choices) {
    const uint64_t bytes = uint64_t{y} << 32 | x;
    unsigned result = 0;
    for (unsigned i = 0; i < 4; i++) {
        result |= static_cast<unsigned>(bytes >> 8 * (choices >> 4 * i & 7) & 0xFF) << 8 * i;
    }
    return result;
}

namespace AscendC::Simt {

template <class T> constexpr T MulHi(T x, T y) {
    using Wide = std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>;
    return static_cast<T>(Wide{x} * y >> 8 * sizeof(T));
}

// As on the device, the sum wraps: a dividend with its top bit set may get a wrong quotient.
template <class T> constexpr T UintDiv(T dividend, T magic, T shift) {
    static_assert(std::is_unsigned_v<T> && sizeof(T) >= 4, "UintDiv takes uint32_t or uint64_t");
    return (dividend + MulHi(dividend, magic)) >> shift;
}

template <class T> constexpr T Brev(T x) {
    return __brev(x);
}
template <class T> constexpr int32_t Clz(T x) {
    return __clz(x);
}
template <class T> constexpr int32_t Popc(T x) {
    return __popc(x);
}
template <class T> constexpr int32_t Ffs(T x) {
    return __ffs(x);
}
template <class T> constexpr T BytePerm(T x, T y, T choices) {
    return __byte_perm(x, y, choices);
}

} // namespace AscendC::Simt

#endif
