// The compiler's own register intrinsics that kernels call.
#ifndef AIVSIM_ASCENDC_REG_INTRINSICS_H
#define AIVSIM_ASCENDC_REG_INTRINSICS_H

#include "ascendc/reg/arithmetic.h"
#include "ascendc/reg/function.h"
#include "ascendc/reg/masks.h"

namespace aivsim::reg {

template <auto kValue> using Constant = std::integral_constant<decltype(kValue), kValue>;

template <AscendC::Reg::MemType kEarlier, AscendC::Reg::MemType kLater> struct Barrier {};

} // namespace aivsim::reg

#define AIVSIM_REG_CONSTANT(name, value) \
    inline constexpr aivsim::reg::Constant<AscendC::Reg::value> name;
#define AIVSIM_REG_PATTERN(name) AIVSIM_REG_CONSTANT(PAT_##name, MaskPattern::name)
#define AIVSIM_REG_BARRIER(name, earlier, later)                          \
    inline constexpr aivsim::reg::Barrier<AscendC::Reg::MemType::earlier, \
                                          AscendC::Reg::MemType::later>   \
        name{};

AIVSIM_REG_CONSTANT(POST_UPDATE, PostLiteral::POST_MODE_UPDATE)
AIVSIM_REG_CONSTANT(MODE_ZEROING, MaskMergeMode::ZEROING)
AIVSIM_REG_CONSTANT(MODE_MERGING, MaskMergeMode::MERGING)
AIVSIM_REG_PATTERN(ALL)
AIVSIM_REG_PATTERN(ALLF)
AIVSIM_REG_PATTERN(VL1)
AIVSIM_REG_PATTERN(VL2)
AIVSIM_REG_PATTERN(VL4)
AIVSIM_REG_PATTERN(VL8)
AIVSIM_REG_PATTERN(VL16)
AIVSIM_REG_PATTERN(VL32)
AIVSIM_REG_PATTERN(VL64)
AIVSIM_REG_PATTERN(VL128)
AIVSIM_REG_BARRIER(VV_ALL, VEC_ALL, VEC_ALL)
AIVSIM_REG_BARRIER(VST_VLD, VEC_STORE, VEC_LOAD)
AIVSIM_REG_BARRIER(VLD_VST, VEC_LOAD, VEC_STORE)
AIVSIM_REG_BARRIER(VST_VST, VEC_STORE, VEC_STORE)

template <AscendC::Reg::MemType kEarlier, AscendC::Reg::MemType kLater>
AIVSIM_STEP void mem_bar(aivsim::reg::Barrier<kEarlier, kLater>) {
    AscendC::Reg::LocalMemBar<kEarlier, kLater>();
}

#define AIVSIM_REG_PREDICATES(bits)                                               \
    AIVSIM_STEP vector_bool plt_b##bits(uint32_t &count, decltype(POST_UPDATE)) { \
        return AscendC::Reg::UpdateMask<uint##bits##_t>(count);                   \
    }                                                                             \
    template <class Pattern> AIVSIM_STEP vector_bool pset_b##bits(Pattern) {      \
        return AscendC::Reg::CreateMask<uint##bits##_t, Pattern::value>();        \
    }

AIVSIM_REG_PREDICATES(8)
AIVSIM_REG_PREDICATES(16)
AIVSIM_REG_PREDICATES(32)

template <class R, class Scalar, class Mode>
AIVSIM_STEP void vdup(R &dst, Scalar scalar, const vector_bool &mask, Mode) {
    AscendC::Reg::Duplicate<AscendC::Reg::DefaultType, Mode::value>(dst, scalar, mask);
}

#endif
