// The calls that take a precision mode.
//
// A config converts to its algo, and that is the template argument. The device takes a reference,
// which g++ 12 fails on where the config is a static member of a class template.
#ifndef AIVSIM_ASCENDC_PRECISION_H
#define AIVSIM_ASCENDC_PRECISION_H

#include "ascendc/device/mask.h"

namespace aivsim {

template <class Algo> AIVSIM_STEP aiv_config to_config(Algo algo) {
    return {static_cast<aiv_algo>(algo), nullptr};
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_ALGO(name) name = AIV_##name
#define AIVSIM_CONFIG(name, default_name, ...)                                          \
    enum class name##Algo{AIVSIM_ALGO(INTRINSIC), AIVSIM_ALGO(PRECISION_1ULP_FTZ_TRUE), \
                          AIVSIM_ALGO(PRECISION_1ULP_FTZ_FALSE), __VA_ARGS__};          \
    struct name##Config {                                                               \
        name##Algo algo = name##Algo::INTRINSIC;                                        \
        constexpr operator name##Algo() const {                                         \
            return algo;                                                                \
        }                                                                               \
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

template <class T, DivAlgo kAlgo = DivAlgo::INTRINSIC>
AIVSIM_CALL void Div(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                     const LocalTensor<T> &src1, const int32_t &count) {
    aiv_div_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src0), aivsim::computed(src1),
               count, aivsim::to_config(kAlgo));
}

#define AIVSIM_DIV_REPEAT(Mask, name)                                                             \
    template <class T, bool isSetMask = true, DivAlgo kAlgo = DivAlgo::INTRINSIC>                 \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src0,                  \
                          const LocalTensor<T> &src1, AIVSIM_REPEATS(Mask, BinaryRepeatParams)) { \
        aiv_div_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src0),               \
                          aivsim::computed(src1), AIVSIM_PASS_REPEATS, aivsim::to_config(kAlgo)); \
    }

AIVSIM_BOTH_MASKS(AIVSIM_DIV_REPEAT, Div)

#define AIVSIM_MATH_REPEAT(Mask, name, instruction)                                      \
    template <class T, bool isSetMask = true, name##Algo kAlgo = name##Algo::INTRINSIC>  \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,          \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                     \
        instruction##_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), \
                                AIVSIM_PASS_REPEATS, aivsim::to_config(kAlgo));          \
    }
#define AIVSIM_MATH(name, instruction)                                                   \
    template <class T, name##Algo kAlgo = name##Algo::INTRINSIC>                         \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,          \
                          const int32_t &count) {                                        \
        instruction##_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), count, \
                         aivsim::to_config(kAlgo));                                      \
    }                                                                                    \
    AIVSIM_BOTH_MASKS(AIVSIM_MATH_REPEAT, name, instruction)

AIVSIM_MATH(Sqrt, aiv_sqrt)
AIVSIM_MATH(Rsqrt, aiv_rsqrt)
AIVSIM_MATH(Reciprocal, aiv_reciprocal)
AIVSIM_MATH(Exp, aiv_exp)
AIVSIM_MATH(Ln, aiv_ln)

#if __NPU_ARCH__ == 3510
template <class T, class U>
AIVSIM_CALL void ExpSub(const LocalTensor<T> &dst, const LocalTensor<U> &src0,
                        const LocalTensor<U> &src1, uint32_t count) {
    static_assert(std::is_same_v<T, float>, "aivsim does not support ExpSub with a half result");
    const aiv_local result = aivsim::computed(dst);
    if constexpr (std::is_same_v<U, float>) {
        aiv_sub_fn(AIVSIM_AT, result, aivsim::computed(src0), aivsim::computed(src1), count);
    } else {
        aiv_cast_fn(AIVSIM_AT, result, aivsim::computed(src0), AIV_CAST_NONE, count);
        aiv_axpy_fn(AIVSIM_AT, result, aivsim::computed(src1), -1, count);
    }
    aiv_exp_fn(AIVSIM_AT, result, result, count, aivsim::to_config(ExpAlgo::INTRINSIC));
}

template <class T, class U>
AIVSIM_STEP void FusedExpSub(const LocalTensor<T> &dst, const LocalTensor<U> &src0,
                             const LocalTensor<U> &src1, uint32_t count) {
    ExpSub(dst, src0, src1, count);
}
#endif

} // namespace AscendC

#endif
