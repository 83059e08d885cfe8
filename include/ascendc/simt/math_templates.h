// The same mathematics under the names of namespace Simt.
#ifndef AIVSIM_ASCENDC_SIMT_MATH_TEMPLATES_H
#define AIVSIM_ASCENDC_SIMT_MATH_TEMPLATES_H

#include "ascendc/device/debug.h"
#include "ascendc/device/scalar.h"
#include "ascendc/simt/half_math.h"

namespace AscendC::Simt {

using aivsim::debug::PRINTF, aivsim::debug::printf;

#define AIVSIM_OF_X(Name, function)                               \
    template <class T> AIVSIM_STEP T Name(T x) {                  \
        return static_cast<T>(::function(static_cast<float>(x))); \
    }
#define AIVSIM_OF_XY(Name, function)                                                     \
    template <class T> AIVSIM_STEP T Name(T x, T y) {                                    \
        return static_cast<T>(::function(static_cast<float>(x), static_cast<float>(y))); \
    }
#define AIVSIM_FORWARD(Name, function)                                 \
    template <class... Types> AIVSIM_STEP auto Name(Types... values) { \
        return ::function(values...);                                  \
    }

AIVSIM_OF_X(Round, roundf)
AIVSIM_OF_X(Rint, rintf)
AIVSIM_OF_X(Floor, floorf)
AIVSIM_OF_X(Ceil, ceilf)
AIVSIM_OF_X(Trunc, truncf)
AIVSIM_OF_X(NearbyInt, nearbyintf)
AIVSIM_OF_X(Sin, sinf)
AIVSIM_OF_X(Cos, cosf)
AIVSIM_OF_X(Tan, tanf)
AIVSIM_OF_X(Sinpi, sinpif)
AIVSIM_OF_X(Cospi, cospif)
AIVSIM_OF_X(Tanpi, tanpif)
AIVSIM_OF_X(Asin, asinf)
AIVSIM_OF_X(Acos, acosf)
AIVSIM_OF_X(Atan, atanf)
AIVSIM_OF_X(Sinh, sinhf)
AIVSIM_OF_X(Cosh, coshf)
AIVSIM_OF_X(Tanh, tanhf)
AIVSIM_OF_X(Asinh, asinhf)
AIVSIM_OF_X(Acosh, acoshf)
AIVSIM_OF_X(Atanh, atanhf)
AIVSIM_OF_X(Exp, expf)
AIVSIM_OF_X(Exp2, exp2f)
AIVSIM_OF_X(Exp10, exp10f)
AIVSIM_OF_X(Expm1, expm1f)
AIVSIM_OF_X(Log2, log2f)
AIVSIM_OF_X(Log10, log10f)
AIVSIM_OF_X(Log1p, log1pf)
AIVSIM_OF_X(Logb, logbf)
AIVSIM_OF_X(Cbrt, cbrtf)
AIVSIM_OF_X(Rcbrt, rcbrtf)
AIVSIM_OF_X(Erf, erff)
AIVSIM_OF_X(Erfc, erfcf)
AIVSIM_OF_X(Erfinv, erfinvf)
AIVSIM_OF_X(Erfcinv, erfcinvf)
AIVSIM_OF_X(Erfcx, erfcxf)
AIVSIM_OF_X(Tgamma, tgammaf)
AIVSIM_OF_X(Lgamma, lgammaf)
AIVSIM_OF_X(Normcdf, normcdff)
AIVSIM_OF_X(CylBesselI0, cyl_bessel_i0f)
AIVSIM_OF_X(CylBesselI1, cyl_bessel_i1f)
AIVSIM_OF_X(J0, j0f)
AIVSIM_OF_X(J1, j1f)
AIVSIM_OF_X(Y0, y0f)
AIVSIM_OF_X(Y1, y1f)

AIVSIM_OF_XY(Atan2, atan2f)
AIVSIM_OF_XY(Pow, powf)
AIVSIM_OF_XY(Hypot, hypotf)
AIVSIM_OF_XY(Rhypot, rhypotf)
AIVSIM_OF_XY(Fdim, fdimf)
AIVSIM_OF_XY(Mod, fmodf)
AIVSIM_OF_XY(Remainder, remainderf)
AIVSIM_OF_XY(CopySign, copysignf)
AIVSIM_OF_XY(NextAfter, nextafterf)

AIVSIM_FORWARD(Ldexp, ldexpf)
AIVSIM_FORWARD(ScaLbn, scalblnf)
AIVSIM_FORWARD(Frexp, frexpf)
AIVSIM_FORWARD(RemQuo, remquof)
AIVSIM_FORWARD(Sincos, sincosf)
AIVSIM_FORWARD(Sincospi, sincospif)
AIVSIM_FORWARD(Ilogb, ilogbf)
AIVSIM_FORWARD(Jn, jnf)
AIVSIM_FORWARD(Yn, ynf)
AIVSIM_FORWARD(Norm, normf)
AIVSIM_FORWARD(Rnorm, rnormf)
AIVSIM_FORWARD(Norm3d, norm3df)
AIVSIM_FORWARD(Rnorm3d, rnorm3df)
AIVSIM_FORWARD(Norm4d, norm4df)
AIVSIM_FORWARD(Rnorm4d, rnorm4df)
AIVSIM_FORWARD(IsNan, isnan)
AIVSIM_FORWARD(IsInf, isinf)
AIVSIM_FORWARD(IsFinite, isfinite)

#undef AIVSIM_FORWARD
#undef AIVSIM_OF_XY
#undef AIVSIM_OF_X

template <class T> AIVSIM_STEP T Log(T x) {
    return aivsim::simt::in_hardware(AIV_MATH_LN, x);
}
template <class T> AIVSIM_STEP T Sqrt(T x) {
    return aivsim::simt::in_hardware(AIV_MATH_SQRT, x);
}
template <class T> AIVSIM_STEP T Rsqrt(T x) {
    return aivsim::simt::in_hardware(AIV_MATH_RSQRT, x);
}
template <class T> AIVSIM_STEP T Abs(T x) {
    return ::abs<T>(x);
}

template <class T> AIVSIM_STEP T Max(T x, T y) {
    if constexpr (std::is_integral_v<T>) {
        return x > y ? x : y;
    } else {
        return fmaxf(x, y);
    }
}

template <class T> AIVSIM_STEP T Min(T x, T y) {
    if constexpr (std::is_integral_v<T>) {
        return x < y ? x : y;
    } else {
        return fminf(x, y);
    }
}

template <class T> AIVSIM_STEP T Fma(T x, T y, T z) {
    if constexpr (aivsim::floats::kIsFloat16<T>) {
        return __hfma(x, y, z);
    } else {
        return fmaf(x, y, z);
    }
}

} // namespace AscendC::Simt

#endif
