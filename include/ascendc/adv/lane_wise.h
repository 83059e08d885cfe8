// The lane-wise functions of the high-level API.
#ifndef AIVSIM_ASCENDC_ADV_LANE_WISE_H
#define AIVSIM_ASCENDC_ADV_LANE_WISE_H

#include "ascendc/adv/scratch.h"
#include "ascendc/device/precision.h"
#include "ascendc/device/with_scalar.h"

namespace aivsim {

template <class T> AIVSIM_STEP aiv_argument argument(const AscendC::LocalTensor<T> &tensor) {
    return {false, computed(tensor), 0};
}

template <class T> AIVSIM_STEP aiv_argument argument(T scalar) {
    return {true, {}, __builtin_bit_cast(Word<T>, scalar)};
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_APPLY(function, count, scratch, ...) \
    const aiv_argument arguments[] = {__VA_ARGS__}; \
    aiv_library_apply(AIVSIM_AT, function, aivsim::computed(dst), arguments, count, scratch);

// The four forms: with or without scratch, and with a count or for the whole of the tensor `sized`.
// The lists are in parentheses.
#define AIVSIM_FUNCTION(name, function, more_template, parameters, sized, ...)                 \
    template <class T, bool isReuseSource = false AIVSIM_LIST more_template>                   \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, AIVSIM_LIST parameters,                   \
                          const LocalTensor<uint8_t> &tmp, uint32_t count) {                   \
        AIVSIM_APPLY(function, count, AIVSIM_TMP_GIVEN(isReuseSource), __VA_ARGS__)            \
    }                                                                                          \
    template <class T, bool isReuseSource = false AIVSIM_LIST more_template>                   \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, AIVSIM_LIST parameters,                   \
                          const LocalTensor<uint8_t> &tmp) {                                   \
        AIVSIM_APPLY(function, sized.GetSize(), AIVSIM_TMP_GIVEN(isReuseSource), __VA_ARGS__)  \
    }                                                                                          \
    template <class T, bool isReuseSource = false AIVSIM_LIST more_template>                   \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, AIVSIM_LIST parameters, uint32_t count) { \
        AIVSIM_APPLY(function, count, aivsim::spare_ub(isReuseSource), __VA_ARGS__)            \
    }                                                                                          \
    template <class T, bool isReuseSource = false AIVSIM_LIST more_template>                   \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, AIVSIM_LIST parameters) {                 \
        AIVSIM_APPLY(function, sized.GetSize(), aivsim::spare_ub(isReuseSource), __VA_ARGS__)  \
    }

#define AIVSIM_OF_ONE(name, function, ...)                                           \
    AIVSIM_FUNCTION(name, function, (__VA_ARGS__), (const LocalTensor<T> &src), src, \
                    aivsim::argument(src))
#define AIVSIM_OF_TWO(name, function, First, Second, sized, ...)                     \
    AIVSIM_FUNCTION(name, function, (__VA_ARGS__), (First src0, Second src1), sized, \
                    aivsim::argument(src0), aivsim::argument(src1))

// Only the 950 has a choice of algo. The default is the first.
#if __NPU_ARCH__ == 3510
#define AIVSIM_ALGO_PARAMETER(name) \
    , name##Algo kAlgo = name##Algo {}
#define AIVSIM_BY_ALGO(first, second) (static_cast<int>(kAlgo) == 0 ? (first) : (second))
#else
#define AIVSIM_ALGO_PARAMETER(name)
#define AIVSIM_BY_ALGO(first, second) first
#endif

AIVSIM_ALGO_CONFIG(Atan, defaultAtanConfig, TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION)
AIVSIM_ALGO_CONFIG(Cos, defaultCosConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
AIVSIM_ALGO_CONFIG(Erf, defaultErfConfig, PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION)
AIVSIM_ALGO_CONFIG(Power, defaultPowerConfig, INTRINSIC, DOUBLE_FLOAT_TECH)
AIVSIM_ALGO_CONFIG(Sin, defaultSinConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
AIVSIM_ALGO_CONFIG(Tanh, DEFAULT_TANH_CONFIG, INTRINSIC, SUBSECTION_COMPENSATION)

inline constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
struct FmodConfig {
    FmodAlgo algo = FmodAlgo::NORMAL;
    uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
    constexpr operator FmodAlgo() const {
        return algo;
    }
};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG = {};

AIVSIM_OF_ONE(Acos, AIV_FN_ACOS, )
AIVSIM_OF_ONE(Acosh, AIV_FN_ACOSH, )
AIVSIM_OF_ONE(Asin, AIV_FN_ASIN, )
AIVSIM_OF_ONE(Asinh, AIV_FN_ASINH, )
AIVSIM_OF_ONE(Atan, AIV_FN_ATAN, AIVSIM_ALGO_PARAMETER(Atan))
AIVSIM_OF_ONE(Atanh, AIV_FN_ATANH, )
AIVSIM_OF_ONE(Ceil, AIV_FN_CEIL, )
AIVSIM_OF_ONE(Cos, AIVSIM_BY_ALGO(AIV_FN_COS, AIV_FN_COS_FULL_RANGE), AIVSIM_ALGO_PARAMETER(Cos))
AIVSIM_OF_ONE(Cosh, AIV_FN_COSH, )
AIVSIM_OF_ONE(Erf, AIV_FN_ERF, AIVSIM_ALGO_PARAMETER(Erf))
AIVSIM_OF_ONE(Erfc, AIV_FN_ERFC, )
AIVSIM_OF_ONE(Floor, AIV_FN_FLOOR, )
AIVSIM_OF_ONE(Frac, AIV_FN_FRAC, )
AIVSIM_OF_ONE(Log, AIV_FN_LOG, )
AIVSIM_OF_ONE(Log10, AIV_FN_LOG10, )
AIVSIM_OF_ONE(Log2, AIV_FN_LOG2, )
AIVSIM_OF_ONE(Round, AIV_FN_ROUND, )
AIVSIM_OF_ONE(Sigmoid, AIV_FN_SIGMOID, )
AIVSIM_OF_ONE(Sign, AIV_FN_SIGN, )
AIVSIM_OF_ONE(Silu, AIV_FN_SILU, )
AIVSIM_OF_ONE(Sin, AIVSIM_BY_ALGO(AIV_FN_SIN, AIV_FN_SIN_FULL_RANGE), AIVSIM_ALGO_PARAMETER(Sin))
AIVSIM_OF_ONE(Sinh, AIV_FN_SINH, )
AIVSIM_OF_ONE(Tan, AIV_FN_TAN, )
AIVSIM_OF_ONE(Tanh, AIVSIM_BY_ALGO(AIV_FN_TANH, AIV_FN_TANH_PRECISE), AIVSIM_ALGO_PARAMETER(Tanh))
AIVSIM_OF_ONE(Trunc, AIV_FN_TRUNC, )

#define AIVSIM_TENSOR const LocalTensor<T> &
#define AIVSIM_POWER(First, Second, sized)                                                         \
    AIVSIM_OF_TWO(Power, AIVSIM_BY_ALGO(AIV_FN_POWER, AIV_FN_POWER_PRECISE), First, Second, sized, \
                  AIVSIM_ALGO_PARAMETER(Power))

AIVSIM_POWER(AIVSIM_TENSOR, AIVSIM_TENSOR, src0)
AIVSIM_POWER(AIVSIM_TENSOR, aivsim::Converted<T>, src0)
AIVSIM_POWER(aivsim::Converted<T>, AIVSIM_TENSOR, src1)
AIVSIM_OF_TWO(Fmod, AIVSIM_BY_ALGO(AIV_FN_FMOD, AIV_FN_FMOD_EXACT), AIVSIM_TENSOR, AIVSIM_TENSOR,
              src0, AIVSIM_ALGO_PARAMETER(Fmod))
AIVSIM_OF_TWO(Xor, AIV_FN_XOR, AIVSIM_TENSOR, AIVSIM_TENSOR, src0, )

AIVSIM_OF_TWO(GeGLU, AIV_FN_GEGLU, AIVSIM_TENSOR, AIVSIM_TENSOR, src0, )
AIVSIM_OF_TWO(ReGlu, AIV_FN_REGLU, AIVSIM_TENSOR, AIVSIM_TENSOR, src0, )
AIVSIM_FUNCTION(SwiGLU, AIV_FN_SWIGLU, (), (AIVSIM_TENSOR src0, AIVSIM_TENSOR src1, float beta),
                src0, aivsim::argument(src0), aivsim::argument(src1), aivsim::argument(beta))

#define AIVSIM_EXP_SERIES(TMP, scratch, name)                                                     \
    template <class T, uint8_t kLevel, bool isReuseSource = false>                                \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                   \
                          TMP() uint32_t count) {                                                 \
        if constexpr (kLevel == 0) {                                                              \
            aiv_exp_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), count,            \
                       aivsim::to_config(ExpAlgo::INTRINSIC));                                    \
        } else {                                                                                  \
            AIVSIM_APPLY(AIV_FN_EXP_SERIES, count, scratch(isReuseSource), aivsim::argument(src), \
                         aivsim::argument(float{kLevel}))                                         \
        }                                                                                         \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_EXP_SERIES, Exp)

// Unlike the basic Axpy, this computes halves as floats.
template <class T, class U, bool isReuseSource = false>
AIVSIM_CALL void Axpy(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                      aivsim::Converted<U> scalar, const LocalTensor<uint8_t> &tmp,
                      uint32_t count) {
    if constexpr (sizeof(T) == sizeof(float)) {
        aiv_axpy_bits_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),
                         aivsim::scalar_bits(scalar), count);
    } else {
        AIVSIM_APPLY(AIV_FN_AXPY, count, AIVSIM_TMP_GIVEN(isReuseSource), aivsim::argument(dst),
                     aivsim::argument(src), aivsim::argument(scalar))
    }
}

#define AIVSIM_CLAMP(TMP, scratch, name, function)                                   \
    template <class T, bool isReuseSource = false>                                   \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,      \
                          TMP() aivsim::Converted<T> limit, uint32_t count) {        \
        AIVSIM_APPLY(function, count, scratch(isReuseSource), aivsim::argument(src), \
                     aivsim::argument(limit))                                        \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_CLAMP, ClampMax, AIV_FN_CLAMP_MAX)
AIVSIM_BOTH_SCRATCHES(AIVSIM_CLAMP, ClampMin, AIV_FN_CLAMP_MIN)

#define AIVSIM_GELU(TMP, scratch, name)                                          \
    template <class T, bool highPrecision = false, bool highPerformance = false> \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,  \
                          TMP() uint32_t count) {                                \
        AIVSIM_APPLY(AIV_FN_GELU, count, scratch(false), aivsim::argument(src))  \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_GELU, Gelu)

template <class T, bool isReuseSource = false>
AIVSIM_CALL void Swish(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count,
                       aivsim::Converted<T> beta) {
    AIVSIM_APPLY(AIV_FN_SWISH, count, aivsim::spare_ub(isReuseSource), aivsim::argument(src),
                 aivsim::argument(beta));
}

#if __NPU_ARCH__ == 3510
AIVSIM_FLAG_CONFIG(BitwiseXorConfig, isReuseSource, DEFAULT_BITWISE_XOR_CONFIG)
AIVSIM_FLAG_CONFIG(ClampConfig, isReuseSource, DEFAULT_CLAMP_CONFIG)
AIVSIM_FLAG_CONFIG(FmaConfig, isReuseSource, DEFAULT_FMA_CONFIG)
AIVSIM_FLAG_CONFIG(RintConfig, isReuseSource, DEFAULT_RINT_CONFIG)

#define AIVSIM_FMA(TMP, scratch, name)                                                  \
    template <bool isReuseSource = false, class T>                                      \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src0,        \
                          const LocalTensor<T> &src1, const LocalTensor<T> &src2,       \
                          TMP() uint32_t count) {                                       \
        AIVSIM_APPLY(AIV_FN_FMA, count, scratch(isReuseSource), aivsim::argument(src0), \
                     aivsim::argument(src1), aivsim::argument(src2))                    \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_FMA, Fma)

#define AIVSIM_RINT(TMP, scratch, name)                                                 \
    template <bool isReuseSource = false, class T>                                      \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,         \
                          TMP() uint32_t count) {                                       \
        AIVSIM_APPLY(AIV_FN_RINT, count, scratch(isReuseSource), aivsim::argument(src)) \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_RINT, Rint)

template <bool isReuseSource = false, class T>
AIVSIM_CALL void BitwiseXor(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                            const LocalTensor<T> &src1, uint32_t count) {
    AIVSIM_APPLY(AIV_FN_BITWISE_XOR, count, aivsim::spare_ub(isReuseSource), aivsim::argument(src0),
                 aivsim::argument(src1))
}

// Each limit is a tensor or a scalar.
template <bool isReuseSource = false, class T, class Least, class Most>
AIVSIM_CALL void Clamp(const LocalTensor<T> &dst, const LocalTensor<T> &src, const Least &min,
                       const Most &max, uint32_t count) {
    AIVSIM_APPLY(AIV_FN_CLAMP, count, aivsim::spare_ub(isReuseSource), aivsim::argument(src),
                 aivsim::argument<T>(min), aivsim::argument<T>(max))
}
#endif

struct SelectWithBytesMaskShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

#define AIVSIM_SELECT_BY_BYTES(name, First, Second)                                          \
    template <class T, class U, bool isReuseMask = true>                                     \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, First src0, Second src1,                \
                          const LocalTensor<U> &mask, const LocalTensor<uint8_t> &tmp,       \
                          const SelectWithBytesMaskShapeInfo &info) {                        \
        const aiv_argument arguments[] = {aivsim::argument(src0), aivsim::argument(src1)};   \
        aiv_library_select(AIVSIM_AT, aivsim::computed(dst), arguments, aivsim::moved(mask), \
                           {info.firstAxis, info.srcLastAxis, info.maskLastAxis},            \
                           AIVSIM_TMP_GIVEN(isReuseMask));                                   \
    }

AIVSIM_SELECT_BY_BYTES(Select, AIVSIM_TENSOR, aivsim::Converted<T>)
AIVSIM_SELECT_BY_BYTES(Select, aivsim::Converted<T>, AIVSIM_TENSOR)
AIVSIM_SELECT_BY_BYTES(SelectWithBytesMask, AIVSIM_TENSOR, aivsim::Converted<T>)
AIVSIM_SELECT_BY_BYTES(SelectWithBytesMask, aivsim::Converted<T>, AIVSIM_TENSOR)

struct DropOutShapeInfo {
    uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

// The modes are: 0, by the shape; 1 and 2, bytes; 3 and 4, bits. Only 1 and 4 have padded rows.
#define AIVSIM_DROPOUT(TMP, scratch, name)                                                   \
    template <class T, bool isInitBitMode = false, uint32_t kMode = 0>                       \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,              \
                          const LocalTensor<uint8_t> &mask, TMP() float keepProb,            \
                          const DropOutShapeInfo &info) {                                    \
        const int64_t all = int64_t{info.firstAxis} * info.srcLastAxis;                      \
        aiv_library_dropout(                                                                 \
            AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), aivsim::computed(mask), \
            kMode == 2 || kMode == 3                                                         \
                ? aiv_row_shape{1, all, all}                                                 \
                : aiv_row_shape{info.firstAxis, info.srcLastAxis, info.maskLastAxis},        \
            kMode == 0 ? info.srcLastAxis > info.maskLastAxis : kMode >= 3, keepProb,        \
            scratch(false));                                                                 \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_DROPOUT, DropOut)

} // namespace AscendC

#endif
