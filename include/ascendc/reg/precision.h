// Cast, and the calls that take a precision mode.
#ifndef AIVSIM_ASCENDC_REG_PRECISION_H
#define AIVSIM_ASCENDC_REG_PRECISION_H

#include "ascendc/device/precision.h"
#include "ascendc/reg/arithmetic.h"

#include <initializer_list>

namespace aivsim::reg {

using AscendC::Reg::MaskMergeMode;

// A call's mode is a MaskMergeMode, or a pointer to a struct that has one.
template <class Mode> constexpr MaskMergeMode merge_mode(Mode mode) {
    if constexpr (std::is_pointer_v<Mode>) {
        return mode->mrgMode;
    } else {
        return mode;
    }
}

template <class Mode> constexpr aiv_algo algo_of(Mode mode) {
    if constexpr (std::is_pointer_v<Mode>) {
        return mode->chosen();
    } else {
        return AIV_INTRINSIC;
    }
}

template <class To, class From>
AIVSIM_STEP void cast(To &dst, const From &src, const Mask *mask, AscendC::Reg::RegLayout layout,
                      aiv_round_mode round) {
    aiv_reg_cast(kType<To>, kType<From>,
                 {static_cast<uint8_t>(layout), static_cast<uint8_t>(round), AIV_SAT_UNKNOWN},
                 dst.reg, src.reg, mask);
}

// The logarithm to another base, which for half is computed in float.
template <class R>
AIVSIM_STEP void scaled_log(aiv_algo algo, R &dst, const R &src, float scale, const Mask &mask) {
    using namespace AscendC::Reg;
    if constexpr (sizeof(typename R::ActualT) == 4) {
        aiv_reg_math(AIV_MATH_LN, algo, kType<R>, dst.reg, src.reg, nullptr, &mask);
        Muls(dst, dst, scale, mask);
    } else {
        R parts[2];
        for (const RegLayout layout : {RegLayout::ZERO, RegLayout::ONE}) {
            RegTensor<float> wide;
            cast(wide, src, &mask, layout, AIV_CAST_NONE);
            scaled_log(algo, wide, wide, scale, Mask(4, UINT32_MAX, 1));
            cast(parts[static_cast<int>(layout)], wide, nullptr, layout, AIV_CAST_RINT);
        }
        Or(dst, parts[0], parts[1], mask);
    }
}

} // namespace aivsim::reg

namespace AscendC {

#define AIVSIM_REG_LOG_ALGO(name)                                                       \
    enum class name##Algo{AIVSIM_ALGO(INTRINSIC), AIVSIM_ALGO(PRECISION_1ULP_FTZ_TRUE), \
                          AIVSIM_ALGO(PRECISION_1ULP_FTZ_FALSE)};

AIVSIM_REG_LOG_ALGO(Log)
AIVSIM_REG_LOG_ALGO(Log2)
AIVSIM_REG_LOG_ALGO(Log10)

namespace Reg {

struct DivSpecificMode {
    MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
    bool precisionMode = false;
    DivAlgo algo = DivAlgo::INTRINSIC;

    constexpr aiv_algo chosen() const {
        const bool is_exact =
            algo == DivAlgo::PRECISION_0ULP_FTZ_FALSE || algo == DivAlgo::PRECISION_0ULP_FTZ_TRUE;
        return precisionMode && !is_exact ? AIV_DIFF_COMPENSATION : static_cast<aiv_algo>(algo);
    }
};

struct SqrtSpecificMode {
    MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
    bool precisionMode = false;
    SqrtAlgo algo = SqrtAlgo::INTRINSIC;

    constexpr aiv_algo chosen() const {
        return precisionMode && algo != SqrtAlgo::PRECISION_0ULP_FTZ_FALSE
                   ? AIV_FAST_INVERSE
                   : static_cast<aiv_algo>(algo);
    }
};

#define AIVSIM_REG_SPECIFIC_MODE(name)                  \
    struct name##SpecificMode {                         \
        MaskMergeMode mrgMode = MaskMergeMode::ZEROING; \
        name##Algo algo = name##Algo::INTRINSIC;        \
        constexpr aiv_algo chosen() const {             \
            return static_cast<aiv_algo>(algo);         \
        }                                               \
    };

AIVSIM_REG_SPECIFIC_MODE(Exp)
AIVSIM_REG_SPECIFIC_MODE(Ln)
AIVSIM_REG_SPECIFIC_MODE(Log)
AIVSIM_REG_SPECIFIC_MODE(Log2)
AIVSIM_REG_SPECIFIC_MODE(Log10)

template <AIVSIM_REG_T, auto kMode = MaskMergeMode::ZEROING, class R>
AIVSIM_STEP void Div(R &dst, const R &src0, const R &src1, const MaskReg &mask) {
    constexpr aiv_algo algo = aivsim::reg::algo_of(kMode);
    aiv_reg_math(AIV_MATH_DIV, algo, aivsim::reg::kType<R, aivsim::reg::merge_mode(kMode)>, dst.reg,
                 src0.reg, src1.reg, &mask);
}

#define AIVSIM_REG_MATH(name, math)                                                              \
    template <AIVSIM_REG_T, auto kMode = MaskMergeMode::ZEROING, class R>                        \
    AIVSIM_STEP void name(R &dst, const R &src, const MaskReg &mask) {                           \
        constexpr aiv_algo algo = aivsim::reg::algo_of(kMode);                                   \
        aiv_reg_math(math, algo, aivsim::reg::kType<R, aivsim::reg::merge_mode(kMode)>, dst.reg, \
                     src.reg, nullptr, &mask);                                                   \
    }

AIVSIM_REG_MATH(Sqrt, AIV_MATH_SQRT)
AIVSIM_REG_MATH(Exp, AIV_MATH_EXP)
AIVSIM_REG_MATH(Ln, AIV_MATH_LN)
AIVSIM_REG_MATH(Log, AIV_MATH_LN)

// The size of a complex number. One register holds its parts by turns, and a pair holds them apart.
template <AIVSIM_REG_T, class U = DefaultType, AIVSIM_REG_MODE, class To, class From,
          std::enable_if_t<std::is_same_v<typename From::ActualT::EleType, typename To::ActualT>,
                           int> = 0>
AIVSIM_STEP void Abs(To &dst, const From &src, const MaskReg &mask) {
    To real, imag;
    MaskReg on;
    if constexpr (From::REG_NUM == 2) {
        aiv_reg_assign(real.reg, src.reg);
        aiv_reg_assign(imag.reg, src.reg + 1);
        on = mask;
    } else {
        aiv_reg_interleave(true, aivsim::reg::kMoved<To>, real.reg, imag.reg, src.reg, src.reg);
        aiv_reg_mask_pack(false, &on, &mask);
    }
    Mul(real, real, real, on);
    Mul(imag, imag, imag, on);
    Add(real, real, imag, on);
    Sqrt(dst, real, on);
}

template <AIVSIM_REG_T, auto kMode = MaskMergeMode::ZEROING, class R>
AIVSIM_STEP void Log2(R &dst, const R &src, const MaskReg &mask) {
    aivsim::reg::scaled_log(aivsim::reg::algo_of(kMode), dst, src, 1.442695041F, mask);
}

template <AIVSIM_REG_T, auto kMode = MaskMergeMode::ZEROING, class R>
AIVSIM_STEP void Log10(R &dst, const R &src, const MaskReg &mask) {
    aivsim::reg::scaled_log(aivsim::reg::algo_of(kMode), dst, src, 0.4342944819F, mask);
}

template <AIVSIM_REG_T, class U = DefaultType,
          aivsim::reg::CastCode kTrait = aivsim::reg::CastCode{}, class To, class From>
AIVSIM_STEP void Cast(To &dst, const From &src, const MaskReg &mask) {
    constexpr uint32_t code = static_cast<uint32_t>(kTrait);
    aiv_reg_cast(aivsim::reg::kType<To, static_cast<MaskMergeMode>(code >> 24)>,
                 aivsim::reg::kType<From>, {code & 0xFF, code >> 8 & 0xFF, code >> 16 & 0xFF},
                 dst.reg, src.reg, &mask);
}

template <AIVSIM_REG_T, RoundMode kRound = RoundMode::CAST_NONE, AIVSIM_REG_MODE, class R>
AIVSIM_STEP void Truncate(R &dst, const R &src, const MaskReg &mask) {
    constexpr RoundMode round = kRound == RoundMode::CAST_NONE ? RoundMode::CAST_RINT : kRound;
    aiv_reg_cast(aivsim::reg::kType<R, kMode>, aivsim::reg::kType<R>,
                 {0, static_cast<uint8_t>(round), AIV_SAT_UNKNOWN}, dst.reg, src.reg, &mask);
}

#define AIVSIM_REG_EXP_SUB(name)                                                              \
    template <AIVSIM_REG_T, class U = DefaultType, RegLayout kLayout = RegLayout::ZERO,       \
              AIVSIM_REG_MODE, class To, class From>                                          \
    AIVSIM_STEP void name(To &dst, const From &src0, const From &src1, const MaskReg &mask) { \
        if constexpr (std::is_same_v<To, From>) {                                             \
            Sub(dst, src0, src1, mask);                                                       \
            Exp(dst, dst, mask);                                                              \
        } else {                                                                              \
            To wide0, wide1;                                                                  \
            aivsim::reg::cast(wide0, src0, nullptr, kLayout, AIV_CAST_NONE);                  \
            aivsim::reg::cast(wide1, src1, nullptr, kLayout, AIV_CAST_NONE);                  \
            name(dst, wide0, wide1, mask);                                                    \
        }                                                                                     \
    }

AIVSIM_REG_EXP_SUB(ExpSub)
AIVSIM_REG_EXP_SUB(FusedExpSub)

#define AIVSIM_REG_MULS_CAST(name)                                                        \
    template <AIVSIM_REG_T, class U = DefaultType, class Scalar,                          \
              RegLayout kLayout = RegLayout::ZERO, class To, class From>                  \
    AIVSIM_STEP void name(To &dst, const From &src, Scalar scalar, const MaskReg &mask) { \
        From product;                                                                     \
        Muls(product, src, scalar, mask);                                                 \
        aivsim::reg::cast(dst, product, &mask, kLayout, AIV_CAST_ROUND);                  \
    }

AIVSIM_REG_MULS_CAST(MulsCast)
AIVSIM_REG_MULS_CAST(FusedMulsCast)

} // namespace Reg
} // namespace AscendC

#endif
