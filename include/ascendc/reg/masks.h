// Making masks, and computing with them.
#ifndef AIVSIM_ASCENDC_REG_MASKS_H
#define AIVSIM_ASCENDC_REG_MASKS_H

#include "ascendc/reg/registers.h"

namespace aivsim::reg {

// The bits of a mask from one lane to the next.
template <class T, int kRegisters>
constexpr int32_t kMaskStep = sizeof(T) / (sizeof(T) >= 4 ? kRegisters : 1);

constexpr uint32_t lanes_in(AscendC::Reg::MaskPattern pattern, uint32_t all) {
    using AscendC::Reg::MaskPattern;
    const auto code = static_cast<uint32_t>(pattern);
    if (pattern >= MaskPattern::VL1 && pattern <= MaskPattern::VL128) {
        return pattern <= MaskPattern::VL4 ? code : 1U << (code - 2);
    }
    if (pattern == MaskPattern::H || pattern == MaskPattern::Q) {
        return all / (pattern == MaskPattern::H ? 2 : 4);
    }
    return pattern == MaskPattern::ALLF ? 0 : all;
}

} // namespace aivsim::reg

namespace AscendC::Reg {

template <class T, MaskPattern kPattern = MaskPattern::ALL, const RegTrait &kTrait = RegTraitNumOne>
AIVSIM_STEP MaskReg CreateMask() {
    constexpr int32_t width = aivsim::reg::kMaskStep<T, kTrait.REG_NUM>;
    constexpr uint32_t lanes = aivsim::reg::lanes_in(kPattern, AIV_REG_BYTES / width);
    return {width, lanes, kPattern == MaskPattern::M3 ? 3 : (kPattern == MaskPattern::M4 ? 4 : 1)};
}

template <class T, const RegTrait &kTrait = RegTraitNumOne>
AIVSIM_STEP MaskReg UpdateMask(uint32_t &count) {
    constexpr int32_t width = aivsim::reg::kMaskStep<T, kTrait.REG_NUM>;
    constexpr uint32_t all = AIV_REG_BYTES / width;
    const uint32_t lanes = count < all ? count : all;
    count -= lanes;
    return {width, lanes, 1};
}

template <class T> AIVSIM_STEP MaskReg MoveMask() {
    MaskReg mask;
    aiv_reg_mask_from_bits(sizeof(T), &mask, nullptr, 0);
    return mask;
}

template <AIVSIM_REG_T, int16_t kOffset, class R>
AIVSIM_STEP void MaskGenWithRegTensor(MaskReg &dst, const R &src) {
    aiv_reg_mask_from_bits(sizeof(typename R::ActualT), &dst, src.reg, kOffset);
}

// Declares a call under its new name and its old one.
#define AIVSIM_BOTH_NAMES(declare, name, old_name, ...) \
    declare(name, __VA_ARGS__) declare(old_name, __VA_ARGS__)

#define AIVSIM_MASK_BINARY(name, op)                                              \
    AIVSIM_STEP void name(MaskReg &dst, const MaskReg &src0, const MaskReg &src1, \
                          const MaskReg &mask) {                                  \
        aiv_reg_mask_logic(op, &dst, &src0, &src1, &mask);                        \
    }
#define AIVSIM_MASK_UNARY(name, op)                                                \
    AIVSIM_STEP void name(MaskReg &dst, const MaskReg &src, const MaskReg &mask) { \
        aiv_reg_mask_logic(op, &dst, &src, nullptr, &mask);                        \
    }
#define AIVSIM_MASK_MOVE(name, op)                            \
    AIVSIM_MASK_UNARY(name, op)                               \
    AIVSIM_STEP void name(MaskReg &dst, const MaskReg &src) { \
        dst = src;                                            \
    }
#define AIVSIM_MASK_INTERLEAVE(name, undoes)                                    \
    template <class T>                                                          \
    AIVSIM_STEP void name(MaskReg &dst0, MaskReg &dst1, const MaskReg &src0,    \
                          const MaskReg &src1) {                                \
        aiv_reg_mask_interleave(undoes, sizeof(T), &dst0, &dst1, &src0, &src1); \
    }
#define AIVSIM_MASK_PACK(name, instruction)                     \
    template <HighLowPart kPart = HighLowPart::LOWEST>          \
    AIVSIM_STEP void name(MaskReg &dst, const MaskReg &src) {   \
        instruction(kPart == HighLowPart::HIGHEST, &dst, &src); \
    }

AIVSIM_BOTH_NAMES(AIVSIM_MASK_BINARY, And, MaskAnd, AIV_REG_AND)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_BINARY, Or, MaskOr, AIV_REG_OR)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_BINARY, Xor, MaskXor, AIV_REG_XOR)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_BINARY, Select, MaskSel, AIV_REG_SELECT)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_UNARY, Not, MaskNot, AIV_REG_NOT)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_MOVE, Move, MaskMov, AIV_REG_MOVE)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_INTERLEAVE, Interleave, MaskInterleave, false)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_INTERLEAVE, DeInterleave, MaskDeInterleave, true)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_PACK, Pack, MaskPack, aiv_reg_mask_pack)
AIVSIM_BOTH_NAMES(AIVSIM_MASK_PACK, UnPack, MaskUnPack, aiv_reg_mask_unpack)

} // namespace AscendC::Reg

#endif
