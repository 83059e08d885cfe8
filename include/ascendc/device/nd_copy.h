// The 950's copies with more than two dimensions.
#ifndef AIVSIM_ASCENDC_ND_COPY_H
#define AIVSIM_ASCENDC_ND_COPY_H

#include "ascendc/device/copy.h"

namespace aivsim {

// An NdDmaConfig as one number. See precision.h for why a config converts to a value.
enum class PackedNdConfig : uint64_t {};

} // namespace aivsim

namespace AscendC {

struct NdDmaConfig {
    static constexpr uint16_t unsetPad = 0xFFFF;

    bool isNearestValueMode = false;
    uint16_t loopLpSize = unsetPad, loopRpSize = unsetPad; // if set, the padding of every loop
    bool ascOptimize = false;

    constexpr operator aivsim::PackedNdConfig() const {
        return aivsim::PackedNdConfig{uint64_t{isNearestValueMode} << 32 |
                                      uint64_t{loopLpSize} << 16 | loopRpSize};
    }
};

template <uint8_t kRank> struct MultiCopyLoopInfo {
    static_assert(kRank >= 1 && kRank <= AIV_ND_DMA_MOST_LOOPS, "a copy has 1 to 5 dimensions");

    uint64_t loopSrcStride[kRank] = {};
    uint32_t loopDstStride[kRank] = {};
    uint32_t loopSize[kRank] = {};
    uint8_t loopLpSize[kRank] = {};
    uint8_t loopRpSize[kRank] = {};
};

template <class T, uint8_t kRank> struct MultiCopyParams {
    MultiCopyLoopInfo<kRank> loopInfo;
    T constantValue;
};

using MultiCopyConfig = NdDmaConfig;
template <uint8_t kRank> using NdDmaLoopInfo = MultiCopyLoopInfo<kRank>;
template <class T, uint8_t kRank> using NdDmaParams = MultiCopyParams<T, kRank>;
inline constexpr NdDmaConfig kDefaultNdDmaConfig = {};
inline constexpr NdDmaConfig kDefaultMultiCopyConfig = {};

template <class T, uint8_t kRank, aivsim::PackedNdConfig kConfig = kDefaultNdDmaConfig>
AIVSIM_CALL void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                          const MultiCopyParams<T, kRank> &params) {
    constexpr auto packed = static_cast<uint64_t>(kConfig);
    constexpr NdDmaConfig config = {packed >> 32 != 0, packed >> 16 & 0xFFFF, packed & 0xFFFF};
    const MultiCopyLoopInfo<kRank> &info = params.loopInfo;
    aiv_nd_params copy = {
        kRank, {}, config.isNearestValueMode, aivsim::scalar_bits(params.constantValue)};
    for (int i = 0; i < kRank; i++) {
        copy.loops[i] = {
            static_cast<int64_t>(info.loopSrcStride[i]), info.loopDstStride[i], info.loopSize[i],
            config.loopLpSize == NdDmaConfig::unsetPad ? info.loopLpSize[i] : config.loopLpSize,
            config.loopRpSize == NdDmaConfig::unsetPad ? info.loopRpSize[i] : config.loopRpSize};
    }
    aiv_data_copy_nd_fn(AIVSIM_AT, {aivsim::copied(dst)}, {aivsim::copied(src)}, &copy);
}

// It empties the cache of these copies, which aivsim does not have.
inline void NdDmaDci() {}

enum class DataCopyMVType : uint8_t { UB_TO_OUT = AIV_UB_TO_OUT, OUT_TO_UB = AIV_OUT_TO_UB };

struct LoopModeParams {
    uint32_t loop1Size = 0, loop2Size = 0;
    uint64_t loop1SrcStride = 0, loop1DstStride = 0, loop2SrcStride = 0, loop2DstStride = 0;

    constexpr LoopModeParams() = default;
    constexpr LoopModeParams(uint32_t size1, uint32_t size2, uint64_t src1, uint64_t dst1,
                             uint64_t src2, uint64_t dst2)
        : loop1Size(size1), loop2Size(size2), loop1SrcStride(src1), loop1DstStride(dst1),
          loop2SrcStride(src2), loop2DstStride(dst2) {}
};

AIVSIM_CALL void SetLoopModePara(const LoopModeParams &params, DataCopyMVType direction) {
    aiv_set_loop_mode_fn(
        AIVSIM_AT,
        {params.loop1Size, params.loop2Size, static_cast<int64_t>(params.loop1SrcStride),
         static_cast<int64_t>(params.loop1DstStride), static_cast<int64_t>(params.loop2SrcStride),
         static_cast<int64_t>(params.loop2DstStride)},
        static_cast<aiv_copy_direction>(direction));
}

AIVSIM_CALL void ResetLoopModePara(DataCopyMVType direction) {
    aiv_reset_loop_mode_fn(AIVSIM_AT, static_cast<aiv_copy_direction>(direction));
}

} // namespace AscendC

#endif
