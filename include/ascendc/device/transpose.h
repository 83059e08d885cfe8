// Transpose and TransDataTo5HD.
#ifndef AIVSIM_ASCENDC_TRANSPOSE_H
#define AIVSIM_ASCENDC_TRANSPOSE_H

#include "ascendc/device/tensor.h"

namespace AscendC {

enum class TransposeType : uint8_t {
    TRANSPOSE_TYPE_NONE,
    TRANSPOSE_ND2ND_ONLY = 7,
    TRANSPOSE_ND2ND_B16 = 10,
    TRANSPOSE_NCHW2NHWC,
    TRANSPOSE_NHWC2NCHW
};

struct TransposeParamsExt {
    uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;

    constexpr TransposeParamsExt() = default;
    constexpr TransposeParamsExt(uint16_t n, uint16_t c, uint16_t h, uint16_t w, TransposeType type)
        : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type) {}
};

template <class T>
AIVSIM_CALL void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src) {
    aiv_transpose_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src));
}

template <class T>
AIVSIM_CALL void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const LocalTensor<uint8_t> &tmp, const TransposeParamsExt &params) {
    const bool is_to_nhwc = params.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
    if (params.transposeType == TransposeType::TRANSPOSE_ND2ND_B16) {
        Transpose(dst, src);
    } else if (is_to_nhwc || params.transposeType == TransposeType::TRANSPOSE_NHWC2NCHW) {
        aiv_transpose_ext_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), aivsim::moved(tmp),
                             {params.nSize, params.cSize, params.hSize, params.wSize,
                              is_to_nhwc ? AIV_TRANSPOSE_NCHW2NHWC : AIV_TRANSPOSE_NHWC2NCHW});
    } else {
        aiv_refuse_call_fn(AIVSIM_AT, "Transpose with this TransposeType");
    }
}

struct TransDataTo5HDParams {
    bool dstHighHalf = false, srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0, srcRepStride = 0;

    constexpr TransDataTo5HDParams() = default;
    constexpr TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstRep,
                                   uint16_t srcRep)
        : dstHighHalf(dstHigh), srcHighHalf(srcHigh), repeatTimes(repeats), dstRepStride(dstRep),
          srcRepStride(srcRep) {}
};

} // namespace AscendC

namespace aivsim {

AIVSIM_STEP aiv_5hd_params to_5hd(const AscendC::TransDataTo5HDParams &params) {
    return {params.dstHighHalf, params.srcHighHalf, params.repeatTimes, params.dstRepStride,
            params.srcRepStride};
}

template <class T> AIVSIM_STEP aiv_local local_at(const AscendC::LocalTensor<T> &tensor) {
    return moved(tensor);
}

// Kernels often keep only the low half of a UB address, which is all that the device has.
template <class T> AIVSIM_STEP aiv_local local_at(uint64_t address) {
    const uint64_t whole = address >> 32 == 0 ? core_state.ub_start | address : address;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the device has addresses as integers
    const void *pointer = reinterpret_cast<void *>(whole);
    return {aiv_view_of_address(aiv_current_core(), pointer, kMovedDtype<T>)};
}

template <class T> AIVSIM_STEP aiv_local local_at(const T *address) {
    return local_at<T>(reinterpret_cast<uint64_t>(address));
}

template <class T, class Block>
AIVSIM_CALL void transpose_blocks(const Block *dst, const Block *src,
                                  const AscendC::TransDataTo5HDParams &params) {
    aiv_local to[AIV_5HD_BLOCKS], from[AIV_5HD_BLOCKS];
    for (int i = 0; i < AIV_5HD_BLOCKS; i++) {
        to[i] = local_at<T>(dst[i]);
        from[i] = local_at<T>(src[i]);
    }
    aiv_trans_data_to_5hd_fn(AIVSIM_AT, to, from, to_5hd(params));
}

} // namespace aivsim

namespace AscendC {

template <class T>
AIVSIM_STEP void TransDataTo5HD(const LocalTensor<T> (&dst)[16], const LocalTensor<T> (&src)[16],
                                const TransDataTo5HDParams &params) {
    aivsim::transpose_blocks<T>(dst, src, params);
}

template <class T>
AIVSIM_STEP void TransDataTo5HD(const uint64_t dst[16], const uint64_t src[16],
                                const TransDataTo5HDParams &params) {
    aivsim::transpose_blocks<T>(dst, src, params);
}

template <class T>
AIVSIM_CALL void TransDataTo5HD(const LocalTensor<uint64_t> &dst, const LocalTensor<uint64_t> &src,
                                const TransDataTo5HDParams &params) {
    aiv_trans_data_to_5hd_lists_fn(AIVSIM_AT, aivsim::kMovedDtype<T>, aivsim::moved(dst),
                                   aivsim::moved(src), aivsim::to_5hd(params));
}

} // namespace AscendC

#endif
