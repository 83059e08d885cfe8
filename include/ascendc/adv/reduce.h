// The reductions with a pattern, Sum, Mean and CumSum.
#ifndef AIVSIM_ASCENDC_ADV_REDUCE_H
#define AIVSIM_ASCENDC_ADV_REDUCE_H

#include "ascendc/adv/scratch.h"

namespace AscendC {

// R is the reduced axis. The calls take only the first two, as on the device.
namespace Pattern::Reduce {
struct AR {};
struct RA {};
struct R {};
struct ARA {};
struct RAR {};
struct ARAR {};
struct RARA {};
} // namespace Pattern::Reduce

#define AIVSIM_REDUCE_BY_PATTERN(TMP, scratch, name, fold)                                       \
    template <class T, class Axes, bool isReuseSource = false>                                   \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,                  \
                          TMP() const uint32_t *shape, bool srcInnerPad) {                       \
        constexpr bool along_rows = std::is_same_v<Axes, Pattern::Reduce::AR>;                   \
        static_assert(along_rows || std::is_same_v<Axes, Pattern::Reduce::RA>,                   \
                      #name " takes only the patterns AR and RA");                               \
        aiv_library_reduce(AIVSIM_AT, fold, aivsim::computed(dst), aivsim::computed(src), shape, \
                           along_rows, srcInnerPad, scratch(isReuseSource));                     \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_REDUCE_BY_PATTERN, ReduceSum, AIV_FOLD_SUM)
AIVSIM_BOTH_SCRATCHES(AIVSIM_REDUCE_BY_PATTERN, ReduceMean, AIV_FOLD_MEAN)
AIVSIM_BOTH_SCRATCHES(AIVSIM_REDUCE_BY_PATTERN, ReduceMax, AIV_FOLD_MAX)
AIVSIM_BOTH_SCRATCHES(AIVSIM_REDUCE_BY_PATTERN, ReduceMin, AIV_FOLD_MIN)
AIVSIM_BOTH_SCRATCHES(AIVSIM_REDUCE_BY_PATTERN, ReduceProd, AIV_FOLD_PROD)
AIVSIM_BOTH_SCRATCHES(AIVSIM_REDUCE_BY_PATTERN, ReduceAny, AIV_FOLD_ANY)
AIVSIM_BOTH_SCRATCHES(AIVSIM_REDUCE_BY_PATTERN, ReduceAll, AIV_FOLD_ALL)

// `outter` rows of `n` elements, each padded to `inner`.
struct SumParams {
    uint32_t outter = 1, inner, n;
};

struct MeanParams {
    uint32_t outter = 1, inner, n;
};

#define AIVSIM_SUM_OF_ROWS(TMP, scratch, name, fold, Accumulator, ...)                        \
    template <class T, __VA_ARGS__>                                                           \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,               \
                          TMP() const name##Params &params) {                                 \
        aiv_library_sum(AIVSIM_AT, fold, aivsim::computed(dst), aivsim::computed(src),        \
                        {params.outter, params.n, params.inner}, aivsim::kDtype<Accumulator>, \
                        scratch(false));                                                      \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_SUM_OF_ROWS, Sum, AIV_FOLD_SUM, T, int32_t reduceDim = -1,
                      bool isReuseSource = false, bool isBasicBlock = false)
AIVSIM_BOTH_SCRATCHES(AIVSIM_SUM_OF_ROWS, Mean, AIV_FOLD_MEAN, AccType, class AccType = T,
                      bool isReuseSource = false, bool isBasicBlock = false, int32_t reduceDim = -1)

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
    enum Bits { kLastAxis = 1, kLastRow = 2 };

    bool isLastAxis = true, isReuseSource = false, outputLastRow = false;
    CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;

    constexpr operator int() const {
        return (isLastAxis ? kLastAxis : 0) | (outputLastRow ? kLastRow : 0);
    }
};
inline constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

struct CumSumInfo {
    uint32_t outter = 0, inner = 0;
};

#define AIVSIM_CUMSUM(TMP, scratch, name)                                                \
    template <class T, int kConfig = defaultCumSumConfig>                                \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &lastRow,      \
                          const LocalTensor<T> &src, TMP() const CumSumInfo &info) {     \
        const aiv_local last = aivsim::computed(lastRow);                                \
        aiv_library_cumsum(AIVSIM_AT, aivsim::computed(dst),                             \
                           (kConfig & CumSumConfig::kLastRow) != 0 ? &last : nullptr,    \
                           aivsim::computed(src), {info.outter, info.inner, info.inner}, \
                           (kConfig & CumSumConfig::kLastAxis) != 0, scratch(false));    \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_CUMSUM, CumSum)

} // namespace AscendC

#endif
