// The float functions of SIMT threads, many of which have the names of libm.
#ifndef AIVSIM_ASCENDC_SIMT_FLOAT_MATH_H
#define AIVSIM_ASCENDC_SIMT_FLOAT_MATH_H

#include "ascendc/simt/conversions.h"

// These have one exact result, so the host's serve.
extern "C" {
float floorf(float) noexcept;
float ceilf(float) noexcept;
float truncf(float) noexcept;
float roundf(float) noexcept;
float rintf(float) noexcept;
float nearbyintf(float) noexcept;
float fabsf(float) noexcept;
float logbf(float) noexcept;
int ilogbf(float) noexcept;
float fdimf(float, float) noexcept;
float fmodf(float, float) noexcept;
float remainderf(float, float) noexcept;
float nextafterf(float, float) noexcept;
float fmaf(float, float, float) noexcept;
float ldexpf(float, int) noexcept;
float scalbnf(float, int) noexcept;
float scalblnf(float, long) noexcept;
}

namespace aivsim::simt {

// Under other names, since the functions below take libm's.
double host_frexp(double, int *) noexcept __asm__("frexp");
double host_modf(double, double *) noexcept __asm__("modf");
double host_remquo(double, double, int *) noexcept __asm__("remquo");

} // namespace aivsim::simt

// A definition with libm's linkage agrees with <cmath>, before or after it. It also keeps g++ from
// taking the name for its built-in function, whose calls it would fold. clang++ needs -fno-builtin.
#define AIVSIM_LIBM extern "C" AIVSIM_STEP

#define AIVSIM_OF_X(name, value)               \
    AIVSIM_LIBM float name(float x) noexcept { \
        return value;                          \
    }
#define AIVSIM_OF_XY(name, value)                       \
    AIVSIM_LIBM float name(float x, float y) noexcept { \
        return value;                                   \
    }
#define AIVSIM_HARDWARE(name, math) AIVSIM_OF_X(name, aiv_simt_math(math, AIV_FLOAT32, x, 0))
#define AIVSIM_ROUTINE(name, routine) AIVSIM_OF_X(name, aiv_simt_compute(AIV_SIMT_##routine, x, 0))

AIVSIM_HARDWARE(expf, AIV_MATH_EXP)
AIVSIM_HARDWARE(logf, AIV_MATH_LN)
AIVSIM_HARDWARE(sqrtf, AIV_MATH_SQRT)
AIVSIM_HARDWARE(rsqrtf, AIV_MATH_RSQRT)
AIVSIM_OF_XY(fdividef, aiv_simt_math(AIV_MATH_DIV, AIV_FLOAT32, x, y))

AIVSIM_ROUTINE(sinf, SIN)
AIVSIM_ROUTINE(cosf, COS)
AIVSIM_ROUTINE(tanf, TAN)
AIVSIM_ROUTINE(asinf, ASIN)
AIVSIM_ROUTINE(acosf, ACOS)
AIVSIM_ROUTINE(atanf, ATAN)
AIVSIM_ROUTINE(sinhf, SINH)
AIVSIM_ROUTINE(coshf, COSH)
AIVSIM_ROUTINE(tanhf, TANH)
AIVSIM_ROUTINE(asinhf, ASINH)
AIVSIM_ROUTINE(acoshf, ACOSH)
AIVSIM_ROUTINE(atanhf, ATANH)
AIVSIM_ROUTINE(expm1f, EXPM1)
AIVSIM_ROUTINE(log2f, LOG2)
AIVSIM_ROUTINE(log10f, LOG10)
AIVSIM_ROUTINE(log1pf, LOG1P)
AIVSIM_ROUTINE(cbrtf, CBRT)
AIVSIM_ROUTINE(erff, ERF)
AIVSIM_ROUTINE(erfcf, ERFC)
AIVSIM_ROUTINE(erfcxf, ERFCX)
AIVSIM_ROUTINE(erfinvf, ERFINV)
AIVSIM_ROUTINE(erfcinvf, ERFCINV)
AIVSIM_ROUTINE(normcdff, NORMCDF)
AIVSIM_ROUTINE(normcdfinvf, NORMCDFINV)
AIVSIM_ROUTINE(tgammaf, TGAMMA)
AIVSIM_ROUTINE(lgammaf, LGAMMA)
AIVSIM_ROUTINE(cyl_bessel_i0f, BESSEL_I0)
AIVSIM_ROUTINE(cyl_bessel_i1f, BESSEL_I1)
AIVSIM_ROUTINE(j0f, BESSEL_J)
AIVSIM_ROUTINE(y0f, BESSEL_Y)
AIVSIM_OF_X(j1f, aiv_simt_compute(AIV_SIMT_BESSEL_J, x, 1))
AIVSIM_OF_X(y1f, aiv_simt_compute(AIV_SIMT_BESSEL_Y, x, 1))
AIVSIM_OF_XY(atan2f, aiv_simt_compute(AIV_SIMT_ATAN2, x, y))
AIVSIM_OF_XY(powf, aiv_simt_compute(AIV_SIMT_POW, x, y))
AIVSIM_OF_XY(hypotf, aiv_simt_compute(AIV_SIMT_HYPOT, x, y))

AIVSIM_OF_X(exp2f, powf(2, x))
AIVSIM_OF_X(exp10f, powf(10, x))
AIVSIM_OF_X(sinpif, sinf(x * 3.14159265F))
AIVSIM_OF_X(cospif, cosf(x * 3.14159265F))
AIVSIM_OF_X(tanpif, tanf(x * 3.14159265F))
AIVSIM_OF_X(rcbrtf, fdividef(1, cbrtf(x)))
AIVSIM_OF_XY(rhypotf, fdividef(1, hypotf(x, y)))

// A NaN gives way, and +0 is above -0.
AIVSIM_OF_XY(fmaxf, x > y || __builtin_isnan(y) || (x == y && __builtin_signbit(y)) ? x : y)
AIVSIM_OF_XY(fminf, x < y || __builtin_isnan(y) || (x == y && __builtin_signbit(x)) ? x : y)
// The device compares y with 0, so -0 counts as positive.
AIVSIM_OF_XY(copysignf, (aiv_current_core() != nullptr ? y >= 0 : !__builtin_signbit(y))
                            ? fabsf(x)
                            : -fabsf(x))

#undef AIVSIM_ROUTINE
#undef AIVSIM_HARDWARE
#undef AIVSIM_OF_XY
#undef AIVSIM_OF_X

AIVSIM_LIBM float jnf(int order, float x) noexcept {
    return aiv_simt_compute(AIV_SIMT_BESSEL_J, x, static_cast<float>(order));
}
AIVSIM_LIBM float ynf(int order, float x) noexcept {
    return aiv_simt_compute(AIV_SIMT_BESSEL_Y, x, static_cast<float>(order));
}
AIVSIM_LIBM long lrintf(float x) noexcept {
    return __float2ll_rn(x);
}
AIVSIM_LIBM long long llrintf(float x) noexcept {
    return __float2ll_rn(x);
}
AIVSIM_LIBM long lroundf(float x) noexcept {
    return __float2ll_rna(x);
}
AIVSIM_LIBM long long llroundf(float x) noexcept {
    return __float2ll_rna(x);
}

// These store through their pointers here, where the checker sees it.
AIVSIM_LIBM void sincosf(float x, float *sine, float *cosine) noexcept {
    *sine = sinf(x);
    *cosine = cosf(x);
}
AIVSIM_LIBM void sincospif(float x, float *sine, float *cosine) noexcept {
    *sine = sinpif(x);
    *cosine = cospif(x);
}
AIVSIM_LIBM float frexpf(float x, int *exponent) noexcept {
    int found = 0;
    const double fraction = aivsim::simt::host_frexp(x, &found);
    *exponent = found;
    return static_cast<float>(fraction);
}
AIVSIM_LIBM float modff(float x, float *whole) noexcept {
    double found = 0;
    const double fraction = aivsim::simt::host_modf(x, &found);
    *whole = static_cast<float>(found);
    return static_cast<float>(fraction);
}
AIVSIM_LIBM float remquof(float x, float y, int *quotient) noexcept {
    int found = 0;
    const double rest = aivsim::simt::host_remquo(x, y, &found);
    *quotient = found;
    return static_cast<float>(rest);
}

#undef AIVSIM_LIBM

AIVSIM_STEP float normf(int count, const float *values) {
    float norm = 0;
    for (int i = 0; i < count; i++) {
        norm = hypotf(norm, values[i]);
    }
    return norm;
}
AIVSIM_STEP float norm3df(float a, float b, float c) {
    return hypotf(hypotf(a, b), c);
}
AIVSIM_STEP float norm4df(float a, float b, float c, float d) {
    return hypotf(hypotf(a, b), hypotf(c, d));
}
AIVSIM_STEP float rnormf(int count, const float *values) {
    return fdividef(1, normf(count, values));
}
AIVSIM_STEP float rnorm3df(float a, float b, float c) {
    return fdividef(1, norm3df(a, b, c));
}
AIVSIM_STEP float rnorm4df(float a, float b, float c, float d) {
    return fdividef(1, norm4df(a, b, c, d));
}
AIVSIM_STEP float __saturatef(float x) {
    return x > 0 ? fminf(x, 1) : 0;
}

// Templates with an empty pack, so that those of <cmath>, or a kernel's own, are the better match.
#define AIVSIM_CLASSIFY(name)                                                                  \
    template <class T, class... None, std::enable_if_t<aivsim::floats::kIsNumber<T>, int> = 0> \
    constexpr bool name(T x, None...) {                                                        \
        return __builtin_##name(static_cast<float>(x)) != 0;                                   \
    }
AIVSIM_CLASSIFY(isnan)
AIVSIM_CLASSIFY(isinf)
AIVSIM_CLASSIFY(isfinite)
AIVSIM_CLASSIFY(signbit)
#undef AIVSIM_CLASSIFY

// The compiler's own names. The C library declares them too, and defines none.
#define AIVSIM_OWN_NAME(name)                                 \
    extern "C" AIVSIM_STEP float __##name(float x) noexcept { \
        return name(x);                                       \
    }
#define AIVSIM_OWN_NAME_OF_TWO(name)                                   \
    extern "C" AIVSIM_STEP float __##name(float x, float y) noexcept { \
        return name(x, y);                                             \
    }
AIVSIM_OWN_NAME(expf)
AIVSIM_OWN_NAME(logf)
AIVSIM_OWN_NAME(sqrtf)
AIVSIM_OWN_NAME(floorf)
AIVSIM_OWN_NAME(ceilf)
AIVSIM_OWN_NAME(roundf)
AIVSIM_OWN_NAME(rintf)
AIVSIM_OWN_NAME(fabsf)
AIVSIM_OWN_NAME_OF_TWO(powf)
AIVSIM_OWN_NAME_OF_TWO(fdividef)
AIVSIM_OWN_NAME_OF_TWO(fmaxf)
AIVSIM_OWN_NAME_OF_TWO(fminf)
#undef AIVSIM_OWN_NAME_OF_TWO
#undef AIVSIM_OWN_NAME

#endif
