// The mask and the strides of a vector call's repeat form.
#ifndef AIVSIM_ASCENDC_MASK_H
#define AIVSIM_ASCENDC_MASK_H

#include "ascendc/device/tensor.h"

namespace AscendC {

struct BinaryRepeatParams {
    uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
    uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
    uint32_t blockNumber = 8;
    bool repeatStrideMode = false, strideSizeMode = false;

    constexpr BinaryRepeatParams() = default;
    AIVSIM_STEP constexpr BinaryRepeatParams(uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk,
                                             uint8_t dstRep, uint8_t src0Rep, uint8_t src1Rep)
        : dstBlkStride(dstBlk), src0BlkStride(src0Blk), src1BlkStride(src1Blk),
          dstRepStride(dstRep), src0RepStride(src0Rep), src1RepStride(src1Rep) {}
};

struct UnaryRepeatParams {
    uint16_t dstBlkStride = 1, srcBlkStride = 1;
    uint8_t dstRepStride = 8, srcRepStride = 8;
    bool halfBlock = false;
    uint32_t blockNumber = 8;
    bool repeatStrideMode = false, strideSizeMode = false;

    constexpr UnaryRepeatParams() = default;
    AIVSIM_STEP constexpr UnaryRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint8_t dstRep,
                                            uint8_t srcRep, bool highHalf = false)
        : dstBlkStride(dstBlk), srcBlkStride(srcBlk), dstRepStride(dstRep), srcRepStride(srcRep),
          halfBlock(highHalf) {}
};

// In counter mode, the low word is the count.
template <class T, MaskMode kMode = MaskMode::NORMAL>
AIVSIM_CALL void SetVectorMask(uint64_t high, uint64_t low) {
    aiv_set_vector_mask_fn(AIVSIM_AT, kMode == MaskMode::COUNTER
                                          ? aiv_mask_lanes(static_cast<int64_t>(low))
                                          : aiv_mask_bits(low, high));
}

template <class T, MaskMode = MaskMode::NORMAL> AIVSIM_CALL void SetVectorMask(int32_t count) {
    aiv_set_vector_mask_fn(AIVSIM_AT, aiv_mask_lanes(count));
}

AIVSIM_CALL void ResetMask() {
    aiv_reset_mask_fn(AIVSIM_AT);
}
AIVSIM_CALL void SetMaskCount() {
    aiv_set_mask_count_fn(AIVSIM_AT);
}
AIVSIM_CALL void SetMaskNorm() {
    aiv_set_mask_norm_fn(AIVSIM_AT);
}

} // namespace AscendC

namespace aivsim {

AIVSIM_STEP aiv_mask to_mask(bool is_set, uint64_t lanes) {
    return {is_set ? AIV_MASK_LANES : AIV_MASK_PLACEHOLDER, is_set ? lanes : 0, 0};
}

AIVSIM_STEP aiv_mask to_mask(bool is_set, int32_t lanes) {
    return to_mask(is_set, static_cast<uint64_t>(lanes));
}

AIVSIM_STEP aiv_mask to_mask(bool is_set, const uint64_t *bits) {
    return is_set ? aiv_mask{AIV_MASK_BITS, bits[0], bits[1]}
                  : aiv_mask{AIV_MASK_PLACEHOLDER, 0, 0};
}

AIVSIM_STEP aiv_binary_repeat_params to_strides(const AscendC::BinaryRepeatParams &params) {
    return {params.dstBlkStride, params.src0BlkStride, params.src1BlkStride,
            params.dstRepStride, params.src0RepStride, params.src1RepStride};
}

AIVSIM_STEP aiv_unary_repeat_params to_strides(const AscendC::UnaryRepeatParams &params) {
    return {params.dstBlkStride, params.srcBlkStride, params.dstRepStride, params.srcRepStride};
}

} // namespace aivsim

// The last parameters of most repeat forms, and the same as arguments of the C API.
#define AIVSIM_REPEATS(Mask, Params) Mask mask, uint8_t repeatTimes, const Params &params
#define AIVSIM_PASS_REPEATS \
    aivsim::to_mask(isSetMask, mask), repeatTimes, aivsim::to_strides(params)

#endif
