// Calls that move elements between lanes.
#ifndef AIVSIM_ASCENDC_PERMUTE_H
#define AIVSIM_ASCENDC_PERMUTE_H

#include "ascendc/device/mask.h"

namespace AscendC {

struct CopyRepeatParams {
    uint16_t dstStride = 0, srcStride = 0;
    uint16_t dstRepeatSize = 8, srcRepeatSize = 8;

    constexpr CopyRepeatParams() = default;
    constexpr CopyRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep)
        : dstStride(dstBlk), srcStride(srcBlk), dstRepeatSize(dstRep), srcRepeatSize(srcRep) {}
};

template <class T, bool = true>
AIVSIM_CALL void Copy(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count) {
    aiv_copy_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), count);
}

#define AIVSIM_COPY_REPEAT(Mask, name)                                                           \
    template <class T, bool isSetMask = true>                                                    \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                  \
                          AIVSIM_REPEATS(Mask, CopyRepeatParams)) {                              \
        aiv_copy_repeat_fn(                                                                      \
            AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), aivsim::to_mask(isSetMask, mask), \
            repeatTimes,                                                                         \
            {params.dstStride, params.srcStride, params.dstRepeatSize, params.srcRepeatSize});   \
    }

AIVSIM_BOTH_MASKS(AIVSIM_COPY_REPEAT, Copy)

struct BrcbRepeatParams {
    uint16_t dstBlkStride = 1, dstRepStride = 8;

    constexpr BrcbRepeatParams() = default;
    constexpr BrcbRepeatParams(uint16_t dstBlk, uint16_t dstRep)
        : dstBlkStride(dstBlk), dstRepStride(dstRep) {}
};

template <class T>
AIVSIM_CALL void Brcb(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint8_t repeatTimes,
                      const BrcbRepeatParams &params) {
    aiv_brcb_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), repeatTimes, params.dstBlkStride,
                params.dstRepStride);
}

struct GatherRepeatParams {
    uint8_t dstBlkStride = 1;
    uint16_t dstRepStride = 8;

    constexpr GatherRepeatParams() = default;
    constexpr GatherRepeatParams(uint8_t dstBlk, uint8_t dstRep)
        : dstBlkStride(dstBlk), dstRepStride(dstRep) {}
};

#define AIVSIM_INDEXED_TENSORS \
    const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<uint32_t> &offsets
#define AIVSIM_PASS_INDEXED_TENSORS aivsim::moved(dst), aivsim::moved(src), aivsim::moved(offsets)

template <class T>
AIVSIM_CALL void Gatherb(AIVSIM_INDEXED_TENSORS, uint8_t repeatTimes,
                         const GatherRepeatParams &params) {
    aiv_gatherb_fn(AIVSIM_AT, AIVSIM_PASS_INDEXED_TENSORS, repeatTimes, params.dstBlkStride,
                   params.dstRepStride);
}

#define AIVSIM_INDEXED_REPEAT(Mask, name, instruction, Stride)                                   \
    template <class T>                                                                           \
    AIVSIM_CALL void name(AIVSIM_INDEXED_TENSORS, uint32_t base, Mask mask, uint8_t repeatTimes, \
                          Stride repStride) {                                                    \
        instruction##_repeat_fn(AIVSIM_AT, AIVSIM_PASS_INDEXED_TENSORS, base,                    \
                                aivsim::to_mask(true, mask), repeatTimes, repStride);            \
    }
#define AIVSIM_INDEXED(name, instruction, Stride)                                  \
    template <class T>                                                             \
    AIVSIM_CALL void name(AIVSIM_INDEXED_TENSORS, uint32_t base, uint32_t count) { \
        instruction##_fn(AIVSIM_AT, AIVSIM_PASS_INDEXED_TENSORS, base, count);     \
    }                                                                              \
    AIVSIM_BOTH_MASKS(AIVSIM_INDEXED_REPEAT, name, instruction, Stride)

AIVSIM_INDEXED(Gather, aiv_gather, uint16_t)
AIVSIM_INDEXED(Scatter, aiv_scatter, uint8_t)

struct GatherMaskParams {
    uint8_t src0BlockStride = 1;
    uint16_t repeatTimes = 0, src0RepeatStride = 8;
    uint8_t src1RepeatStride = 8;

    constexpr GatherMaskParams() = default;
    constexpr GatherMaskParams(uint8_t src0Blk, uint16_t repeats, uint16_t src0Rep, uint8_t src1Rep)
        : src0BlockStride(src0Blk), repeatTimes(repeats), src0RepeatStride(src0Rep),
          src1RepeatStride(src1Rep) {}
};

#define AIVSIM_GATHER_MASK(instruction, Pattern, pattern_argument, ...)                            \
    template <__VA_ARGS__>                                                                         \
    AIVSIM_CALL void GatherMask(const LocalTensor<T> &dst, const LocalTensor<T> &src,              \
                                Pattern pattern, bool reduceMode, uint32_t mask,                   \
                                const GatherMaskParams &params, uint64_t &count) {                 \
        count = aivsim::core_state.gathered = static_cast<uint64_t>(instruction(                   \
            AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), pattern_argument, reduceMode, mask, \
            {params.src0BlockStride, params.repeatTimes, params.src0RepeatStride,                  \
             params.src1RepeatStride}));                                                           \
    }

AIVSIM_GATHER_MASK(aiv_gather_mask_fn, uint8_t, pattern, class T)
AIVSIM_GATHER_MASK(aiv_gather_mask_bits_fn, const LocalTensor<U> &, aivsim::moved(pattern), class T,
                   class U)

#define AIVSIM_INTERLEAVE(name, instruction)                                                       \
    template <class T>                                                                             \
    AIVSIM_CALL void name(const LocalTensor<T> &dst0, const LocalTensor<T> &dst1,                  \
                          const LocalTensor<T> &src0, const LocalTensor<T> &src1, int32_t count) { \
        instruction(AIVSIM_AT, aivsim::moved(dst0), aivsim::moved(dst1), aivsim::moved(src0),      \
                    aivsim::moved(src1), count);                                                   \
    }

AIVSIM_INTERLEAVE(Interleave, aiv_interleave_fn)
AIVSIM_INTERLEAVE(DeInterleave, aiv_deinterleave_fn)

template <class T>
AIVSIM_CALL void DeInterleave(const LocalTensor<T> &dst0, const LocalTensor<T> &dst1,
                              const LocalTensor<T> &src, int32_t count) {
    aiv_deinterleave_one_fn(AIVSIM_AT, aivsim::moved(dst0), aivsim::moved(dst1), aivsim::moved(src),
                            count);
}

} // namespace AscendC

#endif
