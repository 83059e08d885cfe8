/* The functions of libm whose results may differ from the device's. A program's calls of them go
 * through the runtime, which refuses those that a kernel makes. This header is C. */
#ifndef AIVSIM_ASCENDC_PROGRAM_LIBM_H
#define AIVSIM_ASCENDC_PROGRAM_LIBM_H

/* Each macro gets a name and a type. They are for f(x), f(x, y), f(order, x) and f(x, &y, &z). */
/* clang-format off */
#define AIV_LIBM_OF_TYPE(OF_X, OF_XY, OF_ORDER, OF_TWO_RESULTS, f, T)                    \
    OF_X(exp##f, T) OF_X(exp2##f, T) OF_X(exp10##f, T) OF_X(expm1##f, T)                 \
    OF_X(log##f, T) OF_X(log2##f, T) OF_X(log10##f, T) OF_X(log1p##f, T)                 \
    OF_X(sin##f, T) OF_X(cos##f, T) OF_X(tan##f, T) OF_TWO_RESULTS(sincos##f, T)         \
    OF_X(asin##f, T) OF_X(acos##f, T) OF_X(atan##f, T) OF_XY(atan2##f, T)                \
    OF_X(sinh##f, T) OF_X(cosh##f, T) OF_X(tanh##f, T)                                   \
    OF_X(asinh##f, T) OF_X(acosh##f, T) OF_X(atanh##f, T)                                \
    OF_X(sqrt##f, T) OF_X(cbrt##f, T) OF_XY(pow##f, T) OF_XY(hypot##f, T)                \
    OF_X(erf##f, T) OF_X(erfc##f, T) OF_X(tgamma##f, T) OF_X(lgamma##f, T)               \
    OF_X(j0##f, T) OF_X(j1##f, T) OF_ORDER(jn##f, T)                                     \
    OF_X(y0##f, T) OF_X(y1##f, T) OF_ORDER(yn##f, T)

#define AIV_LIBM(...)                       \
    AIV_LIBM_OF_TYPE(__VA_ARGS__, f, float) \
    AIV_LIBM_OF_TYPE(__VA_ARGS__, , double) \
    AIV_LIBM_OF_TYPE(__VA_ARGS__, l, long double)
/* clang-format on */

#endif
