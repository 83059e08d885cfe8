// The calls that take a precision mode.
#ifndef AIVSIM_ASCENDC_PRECISION_H
#define AIVSIM_ASCENDC_PRECISION_H

#include "ascendc/device/mask.h"

namespace aivsim {

template <class Config> AIVSIM_STEP aiv_config to_config(const Config &config) {
    return {static_cast<aiv_algo>(config.algo), nullptr};
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_ALGO(name) name = AIV_##name
#define AIVSIM_CONFIG(name, default_name, ...)                                          \
    enum class name##Algo{AIVSIM_ALGO(INTRINSIC), AIVSIM_ALGO(PRECISION_1ULP_FTZ_TRUE), \
                          AIVSIM_ALGO(PRECISION_1ULP_FTZ_FALSE), __VA_ARGS__};          \
    struct name##Config {                                                               \
        name##Algo algo = name##Algo::INTRINSIC;                                        \
    };                                                                                  \
    inline constexpr name##Config default_name = {};

AIVSIM_CONFIG(Div, DEFAULT_DIV_CONFIG, AIVSIM_ALGO(DIFF_COMPENSATION),
              AIVSIM_ALGO(PRECISION_0ULP_FTZ_TRUE), AIVSIM_ALGO(PRECISION_0ULP_FTZ_FALSE))
AIVSIM_CONFIG(Sqrt, DEFAULT_SQRT_CONFIG, AIVSIM_ALGO(FAST_INVERSE),
              AIVSIM_ALGO(PRECISION_0ULP_FTZ_FALSE))
AIVSIM_CONFIG(Rsqrt, DEFAULT_RSQRT_CONFIG, AIVSIM_ALGO(FAST_INVERSE),
              AIVSIM_ALGO(PRECISION_0ULP_FTZ_FALSE))
AIVSIM_CONFIG(Reciprocal, DEFAULT_RECIPROCAL_CONFIG, )
AIVSIM_CONFIG(Exp, DEFAULT_EXP_CONFIG, )
AIVSIM_CONFIG(Ln, DEFAULT_LN_CONFIG, )

template <class T, const DivConfig &config = DEFAULT_DIV_CONFIG>
AIVSIM_CALL void Div(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                     const LocalTensor<T> &src1, const int32_t &count) {
    aiv_div_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src0), aivsim::computed(src1),
               count, aivsim::to_config(config));
}

#define AIVSIM_DIV_REPEAT(Mask, name)                                                              \
    template <class T, bool isSetMask = true, const DivConfig &config = DEFAULT_DIV_CONFIG>        \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src0,                   \
                          const LocalTensor<T> &src1, AIVSIM_REPEATS(Mask, BinaryRepeatParams)) {  \
        aiv_div_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src0),                \
                          aivsim::computed(src1), AIVSIM_PASS_REPEATS, aivsim::to_config(config)); \
    }

AIVSIM_BOTH_MASKS(AIVSIM_DIV_REPEAT, Div)

#define AIVSIM_MATH_REPEAT(Mask, name, instruction, default_config)                        \
    template <class T, bool isSetMask = true, const name##Config &config = default_config> \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,            \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                       \
        instruction##_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),   \
                                AIVSIM_PASS_REPEATS, aivsim::to_config(config));           \
    }
#define AIVSIM_MATH(name, instruction, default_config)                                   \
    template <class T, const name##Config &config = default_config>                      \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,          \
                          const int32_t &count) {                                        \
        instruction##_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), count, \
                         aivsim::to_config(config));                                     \
    }                                                                                    \
    AIVSIM_BOTH_MASKS(AIVSIM_MATH_REPEAT, name, instruction, default_config)

AIVSIM_MATH(Sqrt, aiv_sqrt, DEFAULT_SQRT_CONFIG)
AIVSIM_MATH(Rsqrt, aiv_rsqrt, DEFAULT_RSQRT_CONFIG)
AIVSIM_MATH(Reciprocal, aiv_reciprocal, DEFAULT_RECIPROCAL_CONFIG)
AIVSIM_MATH(Exp, aiv_exp, DEFAULT_EXP_CONFIG)
AIVSIM_MATH(Ln, aiv_ln, DEFAULT_LN_CONFIG)

} // namespace AscendC

#endif
