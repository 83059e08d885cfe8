// Short vectors, such as float4 and half2.
#ifndef AIVSIM_ASCENDC_SIMT_VECTORS_H
#define AIVSIM_ASCENDC_SIMT_VECTORS_H

#include "ascendc/device/elements.h"

namespace aivsim::simt {

// The device aligns a vector of 2 or 4 to its size. Above 8 bytes, x86 would then crash where the
// device's own accesses, which are no wider, do not.
template <class T, size_t kCount>
inline constexpr size_t kAlignment = kCount * sizeof(T) < 8 ? kCount * sizeof(T) : 8;

template <class T> struct Vector1 { T x; };
template <class T> struct alignas(kAlignment<T, 2>) Vector2 { T x, y; };
template <class T> struct Vector3 { T x, y, z; };
template <class T> struct alignas(kAlignment<T, 4>) Vector4 { T x, y, z, w; };

#define AIVSIM_VECTOR_OPERATOR(op)                                                    \
    template <class T> constexpr Vector2<T> operator op(Vector2<T> a, Vector2<T> b) { \
        return {T(a.x op b.x), T(a.y op b.y)};                                        \
    }                                                                                 \
    template <class T> constexpr Vector3<T> operator op(Vector3<T> a, Vector3<T> b) { \
        return {T(a.x op b.x), T(a.y op b.y), T(a.z op b.z)};                         \
    }                                                                                 \
    template <class T> constexpr Vector4<T> operator op(Vector4<T> a, Vector4<T> b) { \
        return {T(a.x op b.x), T(a.y op b.y), T(a.z op b.z), T(a.w op b.w)};          \
    }                                                                                 \
    template <template <class> class V, class T>                                      \
    constexpr auto operator op##=(V<T> &a, V<T> b)->decltype(a = a op b) {            \
        return a = a op b;                                                            \
    }

AIVSIM_VECTOR_OPERATOR(+)
AIVSIM_VECTOR_OPERATOR(-)
AIVSIM_VECTOR_OPERATOR(*)
AIVSIM_VECTOR_OPERATOR(/)

#undef AIVSIM_VECTOR_OPERATOR

} // namespace aivsim::simt

// A plain typedef with this attribute is rewritten. g++ would silently ignore any other use.
#ifndef __clang__
#define ext_vector_type(count) aligned(aivsim_does_not_support_this_use_of_ext_vector_type)
#endif

#define AIVSIM_VECTORS(name, T)                            \
    using name##1 = aivsim::simt::Vector1<T>;              \
    using name##2 = aivsim::simt::Vector2<T>;              \
    using name##3 = aivsim::simt::Vector3<T>;              \
    using name##4 = aivsim::simt::Vector4<T>;              \
    constexpr name##2 make_##name##2(T x, T y) {           \
        return {x, y};                                     \
    }                                                      \
    constexpr name##3 make_##name##3(T x, T y, T z) {      \
        return {x, y, z};                                  \
    }                                                      \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { \
        return {x, y, z, w};                               \
    }

AIVSIM_VECTORS(char, signed char)
AIVSIM_VECTORS(uchar, unsigned char)
AIVSIM_VECTORS(short, short)
AIVSIM_VECTORS(ushort, unsigned short)
AIVSIM_VECTORS(int, int)
AIVSIM_VECTORS(uint, unsigned)
AIVSIM_VECTORS(long, long)
AIVSIM_VECTORS(ulong, unsigned long)
AIVSIM_VECTORS(longlong, long long)
AIVSIM_VECTORS(ulonglong, unsigned long long)
AIVSIM_VECTORS(float, float)

#undef AIVSIM_VECTORS

using half2 = aivsim::simt::Vector2<half>;
using bfloat16x2_t = aivsim::simt::Vector2<bfloat16_t>;

constexpr half2 make_half2(half x, half y) {
    return {x, y};
}
constexpr bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) {
    return {x, y};
}

#endif
