// DataCopy, DataCopyPad, atomic copies, and fills of GM.
#ifndef AIVSIM_ASCENDC_COPY_H
#define AIVSIM_ASCENDC_COPY_H

#include "ascendc/device/tensor.h"

namespace AscendC {

struct DataCopyParams {
    uint16_t blockCount = 1, blockLen = 0;
    union {
        uint16_t srcStride = 0;
        uint16_t srcGap;
    };
    union {
        uint16_t dstStride = 0;
        uint16_t dstGap;
    };

    constexpr DataCopyParams() {}
    AIVSIM_STEP constexpr DataCopyParams(uint16_t count, uint16_t length, uint16_t src,
                                         uint16_t dst)
        : blockCount(count), blockLen(length), srcStride(src), dstStride(dst) {}
};

struct DataCopyExtParams {
    using Stride = std::conditional_t<__NPU_ARCH__ == 3510, int64_t, uint32_t>;

    uint16_t blockCount = 1;
    uint32_t blockLen = 0;
    Stride srcStride = 0, dstStride = 0;
    uint32_t rsv = 0;

    constexpr DataCopyExtParams() = default;
    AIVSIM_STEP constexpr DataCopyExtParams(uint16_t count, uint32_t length, Stride src, Stride dst,
                                            uint32_t reserved)
        : blockCount(count), blockLen(length), srcStride(src), dstStride(dst), rsv(reserved) {}
};

template <class T> struct DataCopyPadExtParams {
    bool isPad = false;
    uint8_t leftPadding = 0, rightPadding = 0;
    T paddingValue = {};

    constexpr DataCopyPadExtParams() = default;
    AIVSIM_STEP constexpr DataCopyPadExtParams(bool pads, uint8_t left, uint8_t right, T value)
        : isPad(pads), leftPadding(left), rightPadding(right), paddingValue(value) {}
};

struct DataCopyPadParams {
    bool isPad = false;
    uint8_t leftPadding = 0, rightPadding = 0;
    uint64_t paddingValue = 0; // the bits of an element

    constexpr DataCopyPadParams() = default;
    AIVSIM_STEP constexpr DataCopyPadParams(bool pads, uint8_t left, uint8_t right, uint64_t bits)
        : isPad(pads), leftPadding(left), rightPadding(right), paddingValue(bits) {}
};

} // namespace AscendC

namespace aivsim {

// Copies take 4-bit elements as bytes.
template <class T>
inline constexpr aiv_dtype kCopyDtype = kBits<T> < 8 ? AIV_UINT8 : kMovedDtype<T>;

template <template <class> class Tensor, class T>
AIVSIM_STEP aiv_view copied(const Tensor<T> &tensor) {
    return aiv_view_as(tensor.view_, kCopyDtype<T>);
}

template <class T> AIVSIM_STEP int64_t copy_count(uint32_t count) {
    return count * kBits<T> / (8 * aiv_dtype_bytes(kCopyDtype<T>));
}

template <class Params> AIVSIM_STEP aiv_data_copy_params to_bursts(const Params &params) {
    return {params.blockCount, params.blockLen, params.srcStride, params.dstStride};
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_DATA_COPY(Dst, Src)                                                    \
    template <class T>                                                                \
    AIVSIM_CALL void DataCopy(const Dst<T> &dst, const Src<T> &src, uint32_t count) { \
        aiv_data_copy_fn(AIVSIM_AT, aivsim::copied(dst), aivsim::copied(src),         \
                         aivsim::copy_count<T>(count));                               \
    }                                                                                 \
    template <class T>                                                                \
    AIVSIM_CALL void DataCopy(const Dst<T> &dst, const Src<T> &src,                   \
                              const DataCopyParams &params) {                         \
        aiv_data_copy_blocks_fn(AIVSIM_AT, aivsim::copied(dst), aivsim::copied(src),  \
                                aivsim::to_bursts(params));                           \
    }

AIVSIM_DATA_COPY(LocalTensor, GlobalTensor)
AIVSIM_DATA_COPY(GlobalTensor, LocalTensor)
AIVSIM_DATA_COPY(LocalTensor, LocalTensor)

#define AIVSIM_DATA_COPY_PAD(Params, PadParams)                                                   \
    template <class T, PaddingMode kMode = PaddingMode::Normal>                                   \
    AIVSIM_CALL void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src,           \
                                 const Params &params, const PadParams &pad) {                    \
        const uint64_t value = aivsim::Word<T>(aivsim::scalar_bits(pad.paddingValue));            \
        aiv_data_copy_pad_bits_fn(                                                                \
            AIVSIM_AT, {aivsim::copied(dst)}, {aivsim::copied(src)}, aivsim::to_bursts(params),   \
            {pad.isPad, pad.leftPadding, pad.rightPadding, 0, kMode == PaddingMode::Compact},     \
            value);                                                                               \
    }                                                                                             \
    template <class T, PaddingMode kMode = PaddingMode::Normal>                                   \
    AIVSIM_CALL void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src,           \
                                 const Params &params) {                                          \
        if constexpr (kMode == PaddingMode::Compact) {                                            \
            aiv_data_copy_pad_compact_fn(AIVSIM_AT, {aivsim::copied(dst)}, {aivsim::copied(src)}, \
                                         aivsim::to_bursts(params));                              \
        } else {                                                                                  \
            aiv_data_copy_pad_fn(AIVSIM_AT, aivsim::copied(dst), aivsim::copied(src),             \
                                 aivsim::to_bursts(params));                                      \
        }                                                                                         \
    }

AIVSIM_DATA_COPY_PAD(DataCopyExtParams, DataCopyPadExtParams<T>)
AIVSIM_DATA_COPY_PAD(DataCopyParams, DataCopyPadParams)

template <class T, TPosition = TPosition::MAX> AIVSIM_CALL void SetPadValue(T value) {
    aiv_set_pad_value_fn(AIVSIM_AT, aivsim::scalar_bits(value));
}

template <class T> AIVSIM_CALL void SetAtomicAdd() {
    aiv_set_atomic_add_fn(AIVSIM_AT, aivsim::kDtype<T>);
}
template <class T> AIVSIM_CALL void SetAtomicMax() {
    aiv_set_atomic_max_fn(AIVSIM_AT, aivsim::kDtype<T>);
}
template <class T> AIVSIM_CALL void SetAtomicMin() {
    aiv_set_atomic_min_fn(AIVSIM_AT, aivsim::kDtype<T>);
}
AIVSIM_CALL void SetAtomicNone() {
    aiv_set_atomic_none_fn(AIVSIM_AT);
}
AIVSIM_STEP void DisableDmaAtomic() {
    SetAtomicNone();
}

template <class T>
AIVSIM_CALL void InitOutput(const GlobalTensor<T> &dst, uint32_t count,
                            aivsim::Converted<T> value = {}) {
    aiv_init_output_bits_fn(AIVSIM_AT, aivsim::moved(dst), count, aivsim::scalar_bits(value));
}

template <class T>
AIVSIM_CALL void InitGlobalMemory(const GlobalTensor<T> &dst, uint64_t count,
                                  aivsim::Converted<T> value) {
    aiv_init_global_memory_fn(AIVSIM_AT, aivsim::moved(dst), static_cast<int64_t>(count),
                              aivsim::scalar_bits(value));
}

template <class T>
AIVSIM_STEP void Fill(const GlobalTensor<T> &dst, uint64_t count, aivsim::Converted<T> value) {
    InitGlobalMemory(dst, count, value);
}

} // namespace AscendC

#endif
