// The functions of SIMT threads on half and bfloat16_t, and on pairs of them.
#ifndef AIVSIM_ASCENDC_SIMT_HALF_MATH_H
#define AIVSIM_ASCENDC_SIMT_HALF_MATH_H

#include "ascendc/simt/float_math.h"

namespace aivsim::simt {

// The hardware has these for half. Any other type goes through float.
template <class T> AIVSIM_STEP T in_hardware(aiv_math math, T a, T b = T(0)) {
    return aiv_simt_math(math, std::is_same_v<T, half> ? AIV_FLOAT16 : AIV_FLOAT32, a, b);
}

// The product is exact in a double. An inexact sum is made odd, so that it can be rounded again.
template <class T> T fused_multiply_add(T x, T y, T z) {
    const double product = double{x} * double{y};
    const double sum = product + double{z};
    const double part = sum - product;
    const double error = (product - (sum - part)) + (double{z} - part);
    auto bits = __builtin_bit_cast(uint64_t, sum);
    if (__builtin_isfinite(sum) && error != 0 && bits % 2 == 0) {
        bits = (error > 0) == (sum > 0) ? bits + 1 : bits - 1;
    }
    return __builtin_bit_cast(double, bits);
}

} // namespace aivsim::simt

// Each declares a function for one of the two types, and its form for pairs.
#define AIVSIM_OF_X(T, name, pair_name, value)                                   \
    AIVSIM_STEP T name(T x) {                                                    \
        return value;                                                            \
    }                                                                            \
    AIVSIM_STEP aivsim::simt::Vector2<T> pair_name(aivsim::simt::Vector2<T> x) { \
        return {name(x.x), name(x.y)};                                           \
    }
#define AIVSIM_OF_XY(T, name, pair_name, value)                                  \
    AIVSIM_STEP T name(T x, T y) {                                               \
        return value;                                                            \
    }                                                                            \
    AIVSIM_STEP aivsim::simt::Vector2<T> pair_name(aivsim::simt::Vector2<T> x,   \
                                                   aivsim::simt::Vector2<T> y) { \
        return {name(x.x, y.x), name(x.y, y.y)};                                 \
    }
#define AIVSIM_OF_XYZ(T, name, pair_name, value)                                              \
    inline T name(T x, T y, T z) {                                                            \
        return value;                                                                         \
    }                                                                                         \
    inline aivsim::simt::Vector2<T> pair_name(                                                \
        aivsim::simt::Vector2<T> x, aivsim::simt::Vector2<T> y, aivsim::simt::Vector2<T> z) { \
        return {name(x.x, y.x, z.x), name(x.y, y.y, z.y)};                                    \
    }
#define AIVSIM_H_AND_H2(T, name, value) AIVSIM_OF_X(T, h##name, h2##name, value)
#define AIVSIM_TEST(T, Pair, name, value)                                                     \
    inline bool __h##name(T a, T b) {                                                         \
        const float x = a;                                                                    \
        const float y = b;                                                                    \
        return value;                                                                         \
    }                                                                                         \
    inline bool __hb##name##x2(Pair x, Pair y) {                                              \
        return __h##name(x.x, y.x) && __h##name(x.y, y.y);                                    \
    }                                                                                         \
    inline Pair __h##name##x2(Pair x, Pair y) {                                               \
        return {__h##name(x.x, y.x), __h##name(x.y, y.y)};                                    \
    }                                                                                         \
    inline unsigned __h##name##x2_mask(Pair x, Pair y) {                                      \
        return (__h##name(x.x, y.x) ? 0xFFFFU : 0) | (__h##name(x.y, y.y) ? 0xFFFF0000U : 0); \
    }
// With a NaN, a comparison is false, and its `u` form is true.
#define AIVSIM_COMPARISON(T, Pair, name, op)                           \
    AIVSIM_TEST(T, Pair, name, !__builtin_isunordered(x, y) && x op y) \
    AIVSIM_TEST(T, Pair, name##u, __builtin_isunordered(x, y) || x op y)

#define AIVSIM_16_BIT_MATH(T, Pair)                                                        \
    inline bool __hisnan(T x) {                                                            \
        return isnan(x);                                                                   \
    }                                                                                      \
    inline bool __hisinf(T x) {                                                            \
        return isinf(x);                                                                   \
    }                                                                                      \
    inline Pair __isnanx2(Pair x) {                                                        \
        return {isnan(x.x), isnan(x.y)};                                                   \
    }                                                                                      \
    AIVSIM_H_AND_H2(T, log, aivsim::simt::in_hardware(AIV_MATH_LN, x))                     \
    AIVSIM_H_AND_H2(T, sqrt, aivsim::simt::in_hardware(AIV_MATH_SQRT, x))                  \
    AIVSIM_H_AND_H2(T, rsqrt, aivsim::simt::in_hardware(AIV_MATH_RSQRT, x))                \
    AIVSIM_H_AND_H2(T, rcp, aivsim::simt::in_hardware(AIV_MATH_RECIPROCAL, x))             \
    AIVSIM_H_AND_H2(T, exp, expf(x))                                                       \
    AIVSIM_H_AND_H2(T, exp2, exp2f(x))                                                     \
    AIVSIM_H_AND_H2(T, exp10, exp10f(x))                                                   \
    AIVSIM_H_AND_H2(T, log2, log2f(x))                                                     \
    AIVSIM_H_AND_H2(T, log10, log10f(x))                                                   \
    AIVSIM_H_AND_H2(T, sin, sinf(x))                                                       \
    AIVSIM_H_AND_H2(T, cos, cosf(x))                                                       \
    AIVSIM_H_AND_H2(T, tanh, tanhf(x))                                                     \
    AIVSIM_H_AND_H2(T, floor, floorf(x))                                                   \
    AIVSIM_H_AND_H2(T, ceil, ceilf(x))                                                     \
    AIVSIM_H_AND_H2(T, rint, rintf(x))                                                     \
    AIVSIM_H_AND_H2(T, trunc, truncf(x))                                                   \
    AIVSIM_OF_X(T, __habs, __habsx2, fabsf(x))                                             \
    AIVSIM_OF_X(T, __hneg, __hnegx2, -x)                                                   \
    AIVSIM_OF_XY(T, __hadd, __haddx2, x + y)                                               \
    AIVSIM_OF_XY(T, __hsub, __hsubx2, x - y)                                               \
    AIVSIM_OF_XY(T, __hmul, __hmulx2, (x) * (y))                                           \
    AIVSIM_OF_XY(T, __hdiv, __hdivx2, aivsim::simt::in_hardware(AIV_MATH_DIV, x, y))       \
    AIVSIM_OF_XY(T, __hmax, __hmaxx2, fmaxf(x, y))                                         \
    AIVSIM_OF_XY(T, __hmin, __hminx2, fminf(x, y))                                         \
    AIVSIM_OF_XY(T, __hmax_nan, __hmaxx2_nan, isnan(x) || isnan(y) ? x + y : __hmax(x, y)) \
    AIVSIM_OF_XY(T, __hmin_nan, __hminx2_nan, isnan(x) || isnan(y) ? x + y : __hmin(x, y)) \
    AIVSIM_OF_XYZ(T, __hfma, __hfmax2, aivsim::simt::fused_multiply_add(x, y, z))          \
    AIVSIM_OF_XYZ(T, __hfma_relu, __hfmax2_relu, __hmax_nan(__hfma(x, y, z), T(0)))        \
    inline Pair __hcmadd(Pair x, Pair y, Pair z) {                                         \
        return {__hfma(-x.y, y.y, __hfma(x.x, y.x, z.x)),                                  \
                __hfma(x.y, y.x, __hfma(x.x, y.y, z.y))};                                  \
    }                                                                                      \
    AIVSIM_COMPARISON(T, Pair, eq, ==)                                                     \
    AIVSIM_COMPARISON(T, Pair, ne, !=)                                                     \
    AIVSIM_COMPARISON(T, Pair, lt, <)                                                      \
    AIVSIM_COMPARISON(T, Pair, le, <=)                                                     \
    AIVSIM_COMPARISON(T, Pair, gt, >)                                                      \
    AIVSIM_COMPARISON(T, Pair, ge, >=)

AIVSIM_16_BIT_MATH(half, half2)
AIVSIM_16_BIT_MATH(bfloat16_t, bfloat16x2_t)

#undef AIVSIM_16_BIT_MATH
#undef AIVSIM_COMPARISON
#undef AIVSIM_TEST
#undef AIVSIM_H_AND_H2
#undef AIVSIM_OF_XYZ
#undef AIVSIM_OF_XY
#undef AIVSIM_OF_X

#endif
