// The calls that work across lanes.
#ifndef AIVSIM_ASCENDC_REG_REARRANGE_H
#define AIVSIM_ASCENDC_REG_REARRANGE_H

#include "ascendc/reg/masks.h"

namespace AscendC::Reg {

template <AIVSIM_REG_T, HighLowPart kPart = HighLowPart::LOWEST, AIVSIM_REG_MODE, class R>
AIVSIM_STEP void Duplicate(R &dst, const R &src, const MaskReg &mask) {
    aiv_reg_broadcast(kPart == HighLowPart::HIGHEST,
                      aivsim::reg::kMoved<R> | aivsim::reg::kMerging<kMode>, dst.reg, src.reg,
                      &mask);
}

#define AIVSIM_REG_INTERLEAVE(name, undoes)                                              \
    template <AIVSIM_REG_T, class R, int = R::REG_NUM>                                   \
    AIVSIM_STEP void name(R &dst0, R &dst1, const R &src0, const R &src1) {              \
        aiv_reg_interleave(undoes, aivsim::reg::kMoved<R>, dst0.reg, dst1.reg, src0.reg, \
                           src1.reg);                                                    \
    }

AIVSIM_REG_INTERLEAVE(Interleave, false)
AIVSIM_REG_INTERLEAVE(DeInterleave, true)

template <AIVSIM_REG_T, class U = DefaultType, HighLowPart kPart = HighLowPart::LOWEST, class To,
          class From, int = To::REG_NUM>
AIVSIM_STEP void Pack(To &dst, const From &src) {
    aiv_reg_pack(kPart == HighLowPart::HIGHEST, aivsim::reg::kMoved<From>, dst.reg, src.reg);
}

template <AIVSIM_REG_T, class U = DefaultType, HighLowPart kPart = HighLowPart::LOWEST, class To,
          class From, int = To::REG_NUM>
AIVSIM_STEP void UnPack(To &dst, const From &src) {
    aiv_reg_unpack(kPart == HighLowPart::HIGHEST, aivsim::reg::kType<To>, dst.reg, src.reg);
}

#define AIVSIM_REG_SQUEEZE(name, undo_name)                                                    \
    template <AIVSIM_REG_T, GatherMaskMode kStore = GatherMaskMode::NO_STORE_REG, class R>     \
    AIVSIM_STEP void name(R &dst, const R &src, const MaskReg &mask) {                         \
        aiv_reg_squeeze(kStore == GatherMaskMode::STORE_REG, aivsim::reg::kMoved<R>, dst.reg,  \
                        src.reg, &mask);                                                       \
    }                                                                                          \
    template <AIVSIM_REG_T, class R> AIVSIM_STEP void undo_name(R &dst, const MaskReg &mask) { \
        aiv_reg_unsqueeze(aivsim::reg::kMoved<R>, dst.reg, &mask);                             \
    }

AIVSIM_REG_SQUEEZE(Squeeze, Unsqueeze)
AIVSIM_REG_SQUEEZE(GatherMask, PrefixSum)

template <AIVSIM_REG_T, class U = DefaultType, class R, class Index, int = R::REG_NUM>
AIVSIM_STEP void Gather(R &dst, const R &src, const Index &index) {
    aiv_reg_shuffle(aivsim::reg::kMoved<R>, dst.reg, src.reg, index.reg);
}

template <AIVSIM_REG_T, class U = DefaultType, HistogramsBinType kBin, HistogramsType kKind,
          class From, class To>
AIVSIM_STEP void Histograms(To &dst, const From &src, const MaskReg &mask) {
    aiv_reg_histogram(kBin == HistogramsBinType::BIN1, kKind == HistogramsType::ACCUMULATE, dst.reg,
                      src.reg, &mask);
}

// The old names have the operation in them. Some take one type, and some two, before the mode.
#define AIVSIM_REG_REDUCE(name, op, group, ...)                                             \
    template <__VA_ARGS__, AIVSIM_REG_MODE, class To, class From>                           \
    AIVSIM_STEP void name(To &dst, const From &src, const MaskReg &mask) {                  \
        aiv_reg_reduce(static_cast<aiv_reg_reduction>(op), group, aivsim::reg::kType<From>, \
                       dst.reg, src.reg, &mask);                                            \
    }

static_assert(static_cast<int>(ReduceType::SUM) == AIV_REG_SUM &&
              static_cast<int>(ReduceType::MAX) == AIV_REG_GREATEST &&
              static_cast<int>(ReduceType::MIN) == AIV_REG_LEAST);

AIVSIM_REG_REDUCE(Reduce, kOp, AIV_REG_WHOLE, ReduceType kOp = ReduceType::SUM, AIVSIM_REG_T,
                  class U = DefaultType)
AIVSIM_REG_REDUCE(ReduceDataBlock, kOp, AIV_REG_EACH_BLOCK, ReduceType kOp = ReduceType::SUM,
                  AIVSIM_REG_T)
AIVSIM_REG_REDUCE(ReduceDataBlock, kOp, AIV_REG_EACH_BLOCK, ReduceType kOp, class T, class U)
AIVSIM_REG_REDUCE(PairReduceElem, kOp, AIV_REG_EACH_PAIR, PairReduce kOp = PairReduce::SUM,
                  AIVSIM_REG_T)
AIVSIM_REG_REDUCE(ReduceSum, AIV_REG_SUM, AIV_REG_WHOLE, AIVSIM_REG_T, class U = DefaultType)
AIVSIM_REG_REDUCE(ReduceMax, AIV_REG_GREATEST, AIV_REG_WHOLE, AIVSIM_REG_T)
AIVSIM_REG_REDUCE(ReduceMin, AIV_REG_LEAST, AIV_REG_WHOLE, AIVSIM_REG_T)
AIVSIM_REG_REDUCE(ReduceSumWithDataBlock, AIV_REG_SUM, AIV_REG_EACH_BLOCK, AIVSIM_REG_T)
AIVSIM_REG_REDUCE(ReduceMaxWithDataBlock, AIV_REG_GREATEST, AIV_REG_EACH_BLOCK, AIVSIM_REG_T)
AIVSIM_REG_REDUCE(ReduceMinWithDataBlock, AIV_REG_LEAST, AIV_REG_EACH_BLOCK, AIVSIM_REG_T)
AIVSIM_REG_REDUCE(PairReduceSum, AIV_REG_SUM, AIV_REG_EACH_PAIR, AIVSIM_REG_T)

} // namespace AscendC::Reg

#endif
