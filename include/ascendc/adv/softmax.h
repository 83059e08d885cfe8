// SoftMax, its kin and its gradient, for the ND format.
#ifndef AIVSIM_ASCENDC_ADV_SOFTMAX_H
#define AIVSIM_ASCENDC_ADV_SOFTMAX_H

#include "ascendc/adv/scratch.h"
#include "ascendc/adv/tilings.h"

namespace AscendC {

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
    bool isCheckTiling = true;
    uint32_t oriSrcM = 0, oriSrcK = 0;
    SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;

    constexpr operator SoftmaxMode() const {
        return mode;
    }
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {};

struct SoftMaxShapeInfo {
    uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

} // namespace AscendC

namespace aivsim {

// Without a shape, the device takes the tensor's ShapeInfo, which must be that of the tiling.
template <class Tiling>
AIVSIM_STEP aiv_row_shape rows_of(const Tiling &tiling, const AscendC::SoftMaxShapeInfo &info) {
    if (info.srcM == 0 || info.srcK == 0) {
        return {tiling.srcM, tiling.srcK, tiling.srcK};
    }
    return {info.srcM, info.oriSrcK, info.srcK};
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_SOFTMAX_SHAPE const SoftMaxShapeInfo &info = {}
#define AIVSIM_NEED_ND \
    static_assert(!isDataFormatNZ, "aivsim does not support SoftMax in the NZ format");

#define AIVSIM_SOFTMAX(TMP, scratch, name)                                                       \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false,                    \
              SoftmaxMode = SoftmaxMode::SOFTMAX_NORMAL>                                         \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                  \
                          TMP() const SoftMaxTiling &tiling, AIVSIM_SOFTMAX_SHAPE) {             \
        aiv_library_softmax(AIVSIM_AT, aivsim::computed(dst), nullptr, 0, aivsim::computed(src), \
                            aivsim::rows_of(tiling, info), false, scratch(isReuseSource));       \
    }                                                                                            \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false,                    \
              bool isDataFormatNZ = false, SoftmaxMode kMode = SoftmaxMode::SOFTMAX_NORMAL,      \
              class U>                                                                           \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &sum,                  \
                          const LocalTensor<U> &max, const LocalTensor<T> &src,                  \
                          TMP() const SoftMaxTiling &tiling, AIVSIM_SOFTMAX_SHAPE) {             \
        AIVSIM_NEED_ND                                                                           \
        const aiv_local totals[] = {aivsim::computed(sum), aivsim::computed(max)};               \
        aiv_library_softmax(AIVSIM_AT, aivsim::computed(dst), totals,                            \
                            kMode == SoftmaxMode::SOFTMAX_NORMAL ? 32 / sizeof(U) : 1,           \
                            aivsim::computed(src), aivsim::rows_of(tiling, info), false,         \
                            scratch(isReuseSource));                                             \
    }                                                                                            \
    template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>                  \
    AIVSIM_CALL void SoftmaxGrad(const LocalTensor<T> &dst, const LocalTensor<T> &grad,          \
                                 const LocalTensor<T> &src, TMP() const SoftMaxTiling &tiling,   \
                                 bool isFront = false, AIVSIM_SOFTMAX_SHAPE) {                   \
        AIVSIM_NEED_ND                                                                           \
        aiv_library_softmax_grad(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(grad),       \
                                 aivsim::computed(src), aivsim::rows_of(tiling, info), isFront,  \
                                 scratch(isReuseSource));                                        \
    }                                                                                            \
    template <class T, bool isBasicBlock = false, bool isDataFormatNZ = false>                   \
    AIVSIM_CALL void SoftmaxGradFront(const LocalTensor<T> &dst, const LocalTensor<T> &grad,     \
                                      const LocalTensor<T> &src,                                 \
                                      TMP() const SoftMaxTiling &tiling, AIVSIM_SOFTMAX_SHAPE) { \
        AIVSIM_NEED_ND                                                                           \
        aiv_library_softmax_grad(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(grad),       \
                                 aivsim::computed(src), aivsim::rows_of(tiling, info), true,     \
                                 scratch(false));                                                \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_SOFTMAX, SoftMax)

// As on the device, the logarithm is to base 10.
template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
AIVSIM_CALL void LogSoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &sum,
                            const LocalTensor<T> &max, const LocalTensor<T> &src,
                            const LocalTensor<uint8_t> &tmp, const LogSoftMaxTiling &tiling,
                            AIVSIM_SOFTMAX_SHAPE) {
    AIVSIM_NEED_ND
    const aiv_local totals[] = {aivsim::computed(sum), aivsim::computed(max)};
    aiv_library_softmax(AIVSIM_AT, aivsim::computed(dst), totals, 32 / sizeof(T),
                        aivsim::computed(src), aivsim::rows_of(tiling, info), true,
                        AIVSIM_TMP_GIVEN(isReuseSource));
}

#define AIVSIM_SOFTMAX_FLASH(TMP, scratch, name)                                                \
    template <class T, bool isUpdate = false, bool isReuseSource = false,                       \
              bool isBasicBlock = false, bool isDataFormatNZ = false,                           \
              SoftmaxMode kMode = SoftmaxMode::SOFTMAX_NORMAL, class U>                         \
    AIVSIM_CALL void name(                                                                      \
        const LocalTensor<T> &dst, const LocalTensor<U> &sum, const LocalTensor<U> &max,        \
        const LocalTensor<T> &src, const LocalTensor<T> &expMax, const LocalTensor<U> &inSum,   \
        const LocalTensor<U> &inMax, TMP() const SoftMaxTiling &tiling, AIVSIM_SOFTMAX_SHAPE) { \
        AIVSIM_NEED_ND                                                                          \
        static_assert(kMode == SoftmaxMode::SOFTMAX_NORMAL,                                     \
                      "aivsim does not support SoftmaxFlashV2 in this mode");                   \
        const aiv_local totals[] = {aivsim::computed(sum), aivsim::computed(max),               \
                                    aivsim::computed(expMax)};                                  \
        const aiv_local earlier[] = {aivsim::computed(inSum), aivsim::computed(inMax)};         \
        aiv_library_softmax_flash(AIVSIM_AT, aivsim::computed(dst), totals,                     \
                                  isUpdate ? earlier : nullptr, aivsim::computed(src),          \
                                  aivsim::rows_of(tiling, info), scratch(isReuseSource));       \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_SOFTMAX_FLASH, SoftmaxFlashV2)

template <class T, class U, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
AIVSIM_CALL bool AdjustSoftMaxRes(const LocalTensor<T> &rows, const LocalTensor<U> &max,
                                  uint32_t from, aivsim::Converted<T> to,
                                  const SoftMaxShapeInfo &info) {
    AIVSIM_NEED_ND
    return aiv_library_adjust_softmax(AIVSIM_AT, aivsim::computed(rows),
                                      {info.srcM, info.srcK, info.srcK}, aivsim::computed(max),
                                      stepSizeMode == 0 ? 32 / sizeof(U) : 1,
                                      static_cast<aivsim::Word<U>>(from), aivsim::scalar_bits(to));
}

} // namespace AscendC

#endif
