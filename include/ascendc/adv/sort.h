// Sort with Concat and Extract, the 950's Sort of any type, and TopK.
#ifndef AIVSIM_ASCENDC_ADV_SORT_H
#define AIVSIM_ASCENDC_ADV_SORT_H

#include "ascendc/adv/scratch.h"
#include "ascendc/adv/sort_modes.h"
#include "ascendc/adv/tilings.h"

// The SDK's TopK header leaves these at global scope, and kernels have come to rely on them.
inline constexpr uint32_t FOUR = 4, EIGHT = 8, SIXTEEN = 16;

namespace aivsim {

template <class T> AIVSIM_STEP aiv_indexed plain(const AscendC::LocalTensor<T> &values) {
    return {computed(values), {}, false};
}

template <class T, class U>
AIVSIM_STEP aiv_indexed indexed(const AscendC::LocalTensor<T> &values,
                                const AscendC::LocalTensor<U> &indices) {
    return {computed(values), moved(indices), true};
}

} // namespace aivsim

namespace AscendC {

// On these chips Sort takes the scores as they are.
template <class T>
void Concat(LocalTensor<T> &concat, const LocalTensor<T> &src, const LocalTensor<T> & /*tmp*/,
            int32_t /*repeatTime*/) {
    concat = src;
}

template <class T, bool isFullSort>
AIVSIM_CALL void Sort(const LocalTensor<T> &dst, const LocalTensor<T> &concat,
                      const LocalTensor<uint32_t> &index, const LocalTensor<T> &tmp,
                      int32_t repeatTime) {
    aiv_library_sort_records(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(concat),
                             aivsim::moved(index), aivsim::computed(tmp), repeatTime, isFullSort);
}

template <class T>
AIVSIM_CALL void Extract(const LocalTensor<T> &dstValue, const LocalTensor<uint32_t> &dstIndex,
                         const LocalTensor<T> &sorted, int32_t repeatTime) {
    aiv_library_extract(AIVSIM_AT, aivsim::computed(dstValue), aivsim::moved(dstIndex),
                        aivsim::computed(sorted), repeatTime);
}

#if __NPU_ARCH__ == 3510
inline constexpr SortConfig DEFAULT_SORT_CONFIG = {};
inline constexpr TopKConfig defaultTopKConfig = {};

#define AIVSIM_SORT(TMP, scratch, name)                                                        \
    template <class T, bool isReuseSource = false, bool kDescends = false>                     \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                \
                          TMP() uint32_t count) {                                              \
        aiv_library_sort(AIVSIM_AT, aivsim::plain(dst), aivsim::plain(src), count, kDescends,  \
                         scratch(isReuseSource));                                              \
    }                                                                                          \
    template <class T, bool isReuseSource = false, bool kDescends = false>                     \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<uint32_t> &dstIndex,    \
                          const LocalTensor<T> &src, TMP() uint32_t count) {                   \
        aiv_library_sort(AIVSIM_AT, aivsim::indexed(dst, dstIndex), aivsim::plain(src), count, \
                         kDescends, scratch(isReuseSource));                                   \
    }                                                                                          \
    template <class T, class U, bool isReuseSource = false, bool kDescends = false>            \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &dstIndex,           \
                          const LocalTensor<T> &src, const LocalTensor<U> &srcIndex,           \
                          TMP() uint32_t count) {                                              \
        aiv_library_sort(AIVSIM_AT, aivsim::indexed(dst, dstIndex),                            \
                         aivsim::indexed(src, srcIndex), count, kDescends,                     \
                         scratch(isReuseSource));                                              \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_SORT, Sort)
#endif

// `outter` rows of `n` elements, each padded to `inner`.
struct TopKInfo {
    int32_t outter = 1, inner, n;
};

#define AIVSIM_TOP_K(TMP, scratch, name)                                                         \
    template <class T, bool isInitIndex = false, bool isHasfinish = false,                       \
              bool isReuseSrc = false, TopKMode kMode = TopKMode::TOPK_NORMAL,                   \
              TopKOrder kOrder = TopKOrder::UNSET>                                               \
    AIVSIM_CALL void name(const LocalTensor<T> &dstValue, const LocalTensor<int32_t> &dstIndex,  \
                          const LocalTensor<T> &src, const LocalTensor<int32_t> &srcIndex,       \
                          const LocalTensor<bool> &finish, TMP() int32_t k,                      \
                          const TopkTiling & /*tiling*/, const TopKInfo &info,                   \
                          bool isLargest = true) {                                               \
        const aiv_local finished = aivsim::moved(finish);                                        \
        aiv_library_top_k(AIVSIM_AT, aivsim::indexed(dstValue, dstIndex),                        \
                          isInitIndex ? aivsim::indexed(src, srcIndex) : aivsim::plain(src),     \
                          {info.outter, info.n, info.inner}, k,                                  \
                          kOrder == TopKOrder::UNSET ? isLargest : kOrder == TopKOrder::LARGEST, \
                          kMode == TopKMode::TOPK_NSMALL, isHasfinish ? &finished : nullptr,     \
                          scratch(isReuseSrc));                                                  \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_TOP_K, TopK)

} // namespace AscendC

#endif
