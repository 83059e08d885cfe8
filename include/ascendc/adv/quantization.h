// The 910B's AscendQuant, AscendDequant and AscendAntiQuant, with a factor for the tensor or for
// each column.
#ifndef AIVSIM_ASCENDC_ADV_QUANTIZATION_H
#define AIVSIM_ASCENDC_ADV_QUANTIZATION_H

#include "ascendc/adv/scratch.h"

namespace AscendC {

enum class DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
    uint32_t m, n, calCount;
};

struct AntiQuantShapeInfo {
    uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

} // namespace AscendC

#if __NPU_ARCH__ != 3510
namespace aivsim {

template <class T> AIVSIM_STEP aiv_factor factor(const AscendC::LocalTensor<T> &tensor) {
    return {false, computed(tensor), 0};
}

template <class T> AIVSIM_STEP aiv_factor factor(T scalar) {
    return {true, {}, static_cast<float>(scalar)};
}

// `count` elements in rows of `length`, with no padding.
template <class T, class U>
AIVSIM_STEP void quantise(aiv_quantiser kind, const AscendC::LocalTensor<T> &dst,
                          const AscendC::LocalTensor<U> &src, aiv_factor scale, aiv_factor offset,
                          uint32_t length, uint32_t count, aiv_scratch scratch) {
    if (length == 0 ? count != 0 : count % length != 0) {
        aiv_trap_fn(AIVSIM_AT, "the %u elements to quantise are not whole rows of %u", count,
                    length);
    }
    const aiv_quantisation call = {
        kind,   computed(dst), computed(src), {length == 0 ? 0 : count / length, length, length},
        length, scale,         offset};
    aiv_library_quantise(AIVSIM_AT, &call, scratch);
}

// In the default mode, a single row that is several of calCount counts as several rows.
template <AscendC::DeQuantMode kMode, class T>
AIVSIM_STEP void dequantise(const AscendC::LocalTensor<T> &dst,
                            const AscendC::LocalTensor<int32_t> &src, aiv_factor scale,
                            AscendC::DequantParams params, aiv_scratch scratch) {
    constexpr uint32_t block = 32 / sizeof(T);
    if (kMode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && params.m == 1 &&
        params.calCount > 0 && params.calCount % block == 0 && params.n % params.calCount == 0) {
        params = {params.n / params.calCount, params.calCount, params.calCount};
    }
    const aiv_quantisation call = {AIV_DEQUANT,
                                   computed(dst),
                                   computed(src),
                                   {params.m, params.calCount, params.n},
                                   (params.n + block - 1) / block * block,
                                   scale,
                                   factor(0)};
    aiv_library_quantise(AIVSIM_AT, &call, scratch);
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_QUANT(TMP, scratch, parameters, length, count)                                \
    template <class T, bool isReuseSource = false>                                           \
    AIVSIM_CALL void AscendQuant(const LocalTensor<int8_t> &dst, const LocalTensor<T> &src,  \
                                 TMP() AIVSIM_LIST parameters) {                             \
        aivsim::quantise(AIV_QUANT, dst, src, aivsim::factor(scale), aivsim::factor(offset), \
                         length, count, scratch(isReuseSource));                             \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_QUANT, (float scale, float offset, uint32_t count), count, count)
AIVSIM_BOTH_SCRATCHES(AIVSIM_QUANT, (float scale, float offset), src.GetSize(), src.GetSize())
AIVSIM_BOTH_SCRATCHES(AIVSIM_QUANT,
                      (const LocalTensor<T> &scale, aivsim::Converted<T> offset, uint32_t length,
                       uint32_t count),
                      length, count)
AIVSIM_BOTH_SCRATCHES(AIVSIM_QUANT, (const LocalTensor<T> &scale, aivsim::Converted<T> offset),
                      scale.GetSize(), src.GetSize())
AIVSIM_BOTH_SCRATCHES(AIVSIM_QUANT,
                      (const LocalTensor<T> &scale, const LocalTensor<T> &offset, uint32_t length,
                       uint32_t, uint32_t count),
                      length, count)
AIVSIM_BOTH_SCRATCHES(AIVSIM_QUANT, (const LocalTensor<T> &scale, const LocalTensor<T> &offset),
                      scale.GetSize(), src.GetSize())

#define AIVSIM_DEQUANT(TMP, scratch, Scale)                                                    \
    template <class T, class U, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>      \
    AIVSIM_CALL void AscendDequant(const LocalTensor<T> &dst, const LocalTensor<int32_t> &src, \
                                   Scale scale, TMP() DequantParams params) {                  \
        static_assert(sizeof(U) < 8,                                                           \
                      "aivsim does not support AscendDequant with a uint64_t scale");          \
        aivsim::dequantise<kMode>(dst, src, aivsim::factor(scale), params, scratch(false));    \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_DEQUANT, const LocalTensor<U> &)
AIVSIM_BOTH_SCRATCHES(AIVSIM_DEQUANT, U)

#define AIVSIM_ANTIQUANT(TMP, scratch, parameters, offset)                                       \
    template <class U, class T, bool isTranspose>                                                \
    AIVSIM_CALL void AscendAntiQuant(const LocalTensor<T> &dst, const LocalTensor<U> &src,       \
                                     AIVSIM_LIST parameters, TMP() uint32_t k,                   \
                                     const AntiQuantShapeInfo & = {}) {                          \
        static_assert(                                                                           \
            !isTranspose && std::is_same_v<U, int8_t>,                                           \
            "aivsim does not support AscendAntiQuant of a transposed or a 4-bit tensor");        \
        aivsim::quantise(AIV_ANTIQUANT, dst, src, aivsim::factor(scale), aivsim::factor(offset), \
                         k == 0 ? 0 : src.GetSize() / k, src.GetSize(), scratch(false));         \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_ANTIQUANT, (const LocalTensor<T> &offset, const LocalTensor<T> &scale),
                      offset)
AIVSIM_BOTH_SCRATCHES(AIVSIM_ANTIQUANT, (T offset, T scale), offset)
AIVSIM_ANTIQUANT(AIVSIM_TMP_PARAMETER, AIVSIM_TMP_GIVEN, (const LocalTensor<T> &scale), 0)
AIVSIM_ANTIQUANT(AIVSIM_TMP_PARAMETER, AIVSIM_TMP_GIVEN, (T scale), 0)

} // namespace AscendC
#endif

#endif
