// Normalize, the LayerNorm that gives rstd, DeepNorm, RmsNorm, and Welford's method.
#ifndef AIVSIM_ASCENDC_ADV_NORMALIZATION_H
#define AIVSIM_ASCENDC_ADV_NORMALIZATION_H

#include "ascendc/adv/scratch.h"
#include "ascendc/adv/tilings.h"

namespace aivsim {

// What the configs convert to.
enum NormalizeBits { kNoBeta = 1, kNoGamma = 2, kGivesVariance = 4 };

template <int kConfig, class T, class U, class Para>
AIVSIM_STEP void normalise(const AscendC::LocalTensor<T> &dst, const AscendC::LocalTensor<T> &src,
                           const AscendC::LocalTensor<U> &gamma,
                           const AscendC::LocalTensor<U> &beta, aiv_local mean,
                           const aiv_local *variance, aiv_local spread, float epsilon,
                           const Para &para, aiv_scratch scratch) {
    const aiv_local weights[] = {computed(gamma), computed(beta)};
    const aiv_normalisation call = {computed(dst),
                                    computed(src),
                                    {para.aLength, para.rLength, para.rLengthWithPadding},
                                    (kConfig & kNoGamma) != 0 ? nullptr : &weights[0],
                                    (kConfig & kNoBeta) != 0 ? nullptr : &weights[1],
                                    mean,
                                    variance,
                                    spread,
                                    (kConfig & kGivesVariance) != 0,
                                    epsilon,
                                    nullptr,
                                    1};
    aiv_library_normalise(AIVSIM_AT, &call, scratch);
}

template <class Tiling> AIVSIM_STEP aiv_row_shape normalised_rows(const Tiling &tiling) {
    return {int64_t{tiling.bLength} * tiling.sLength, tiling.originalHLength, tiling.hLength};
}

} // namespace aivsim

namespace AscendC {

enum class ReducePattern : uint32_t { AR, RA, R };

struct NormalizeConfig {
    ReducePattern reducePattern = ReducePattern::AR;
    int32_t aLength = -1;
    bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;

    constexpr operator int() const {
        return (isNoBeta ? aivsim::kNoBeta : 0) | (isNoGamma ? aivsim::kNoGamma : 0);
    }
};

constexpr NormalizeConfig GetNormalizeConfig(bool isNoBeta, bool isNoGamma) {
    return {ReducePattern::AR, -1, isNoBeta, isNoGamma};
}

inline constexpr NormalizeConfig NLCFG_NORM = GetNormalizeConfig(false, false),
                                 NLCFG_NOBETA = GetNormalizeConfig(true, false),
                                 NLCFG_NOGAMMA = GetNormalizeConfig(false, true),
                                 NLCFG_NOOPT = GetNormalizeConfig(true, true);

struct LayerNormConfig {
    bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;

    constexpr operator int() const {
        return GetNormalizeConfig(isNoBeta, isNoGamma) |
               (isOutputRstd ? 0 : aivsim::kGivesVariance);
    }
};
inline constexpr LayerNormConfig LNCFG_NORM = {};

struct NormalizePara {
    uint32_t aLength, rLength, rLengthWithPadding;
};

struct LayerNormPara {
    uint32_t aLength, rLength, rLengthWithPadding;
};

AIVSIM_FLAG_CONFIG(WelfordUpdateConfig, isInplace, WFUPDATE_DEFAULT_CFG)
AIVSIM_FLAG_CONFIG(WelfordFinalizeConfig, isCorrection, WFFINALIZE_DEFAULT_CFG)

struct WelfordUpdateParam {
    uint32_t rnLength, abLength, abComputeLength;
    float nRec;
};

struct WelfordFinalizePara {
    uint32_t rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength;
    float abRec, rRec, rRecWithCorrection;
};

} // namespace AscendC

namespace aivsim {

AIVSIM_CALL void finalize_welford(const aiv_local (&tensors)[4], const aiv_local *counts,
                                  const AscendC::WelfordFinalizePara &para, bool is_corrected,
                                  aiv_scratch scratch) {
    const bool has_tail = para.tailCount != 0 && para.tailCountLength != 0;
    const float share =
        has_tail || counts != nullptr ? para.rRec : para.abRec / static_cast<float>(para.rnLength);
    const aiv_welford_lanes lanes = {para.abLength,
                                     counts,
                                     has_tail ? para.headCountLength : para.abLength,
                                     has_tail ? para.headCount : para.rnLength,
                                     para.tailCount,
                                     {share, is_corrected ? para.rRecWithCorrection : para.rRec}};
    aiv_library_welford_finalize(AIVSIM_AT, tensors, tensors + 2, &lanes, scratch);
}

// The lanes past abComputeLength stay as they are.
AIVSIM_CALL void update_welford(const aiv_local (&tensors)[4], aiv_local x,
                                const AscendC::WelfordUpdateParam &para, bool is_in_place,
                                aiv_scratch scratch) {
    aiv_library_welford_update(AIVSIM_AT, tensors, tensors + 2, x, para.abComputeLength, para.nRec,
                               scratch);
    const int64_t rest = int64_t{para.abLength} - para.abComputeLength;
    for (int i = 0; !is_in_place && rest > 0 && i < 2; i++) {
        aiv_library_copy(AIVSIM_AT, aiv_local_at(tensors[i], para.abComputeLength),
                         aiv_local_at(tensors[i + 2], para.abComputeLength), rest);
    }
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_MOMENTS                                                        \
    const LocalTensor<float> &outMean, const LocalTensor<float> &outVariance, \
        const LocalTensor<float> &inMean, const LocalTensor<float> &inVariance
#define AIVSIM_PASS_MOMENTS                                                        \
    {                                                                              \
        aivsim::moved(outMean), aivsim::moved(outVariance), aivsim::moved(inMean), \
            aivsim::moved(inVariance)                                              \
    }

#define AIVSIM_NORMALIZE(TMP, scratch, name)                                                    \
    template <class U, class T, bool isReuseSource = false, int kConfig = 0>                    \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<float> &rstd,            \
                          const LocalTensor<float> &mean, const LocalTensor<float> &variance,   \
                          const LocalTensor<T> &src, const LocalTensor<U> &gamma,               \
                          const LocalTensor<U> &beta, TMP() float epsilon,                      \
                          const NormalizePara &para) {                                          \
        const aiv_local given = aivsim::moved(variance);                                        \
        aivsim::normalise<kConfig>(dst, src, gamma, beta, aivsim::moved(mean), &given,          \
                                   aivsim::moved(rstd), epsilon, para, scratch(isReuseSource)); \
    }                                                                                           \
    template <class U, class T, bool isReuseSource = false, int kConfig = 0>                    \
    AIVSIM_CALL void LayerNorm(const LocalTensor<T> &dst, const LocalTensor<float> &mean,       \
                               const LocalTensor<float> &rstd, const LocalTensor<T> &src,       \
                               const LocalTensor<U> &gamma, const LocalTensor<U> &beta,         \
                               float epsilon, TMP() const LayerNormPara &para,                  \
                               const LayerNormSeparateTiling & /*tiling*/) {                    \
        aivsim::normalise<kConfig>(dst, src, gamma, beta, aivsim::moved(mean), nullptr,         \
                                   aivsim::moved(rstd), epsilon, para, scratch(isReuseSource)); \
    }                                                                                           \
    template <class T, class U = float, bool isReuseSource = false, bool isInplace = false>     \
    void WelfordUpdate(AIVSIM_MOMENTS, const LocalTensor<T> &x,                                 \
                       TMP() const WelfordUpdateParam &para) {                                  \
        aivsim::update_welford(AIVSIM_PASS_MOMENTS, aivsim::computed(x), para, isInplace,       \
                               scratch(isReuseSource));                                         \
    }                                                                                           \
    template <bool isReuseSource = false, bool isCorrection = false>                            \
    void WelfordFinalize(AIVSIM_MOMENTS, TMP() const WelfordFinalizePara &para) {               \
        aivsim::finalize_welford(AIVSIM_PASS_MOMENTS, nullptr, para, isCorrection,              \
                                 scratch(isReuseSource));                                       \
    }                                                                                           \
    template <bool isReuseSource = false, bool isCorrection = false>                            \
    void WelfordFinalize(AIVSIM_MOMENTS, const LocalTensor<int32_t> &counts,                    \
                         TMP() const WelfordFinalizePara &para) {                               \
        const aiv_local given = aivsim::moved(counts);                                          \
        aivsim::finalize_welford(AIVSIM_PASS_MOMENTS, &given, para, isCorrection,               \
                                 scratch(isReuseSource));                                       \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_NORMALIZE, Normalize)

#define AIVSIM_RMS_NORM(TMP, scratch, name)                                                \
    template <class T, bool isBasicBlock = false>                                          \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,            \
                          const LocalTensor<T> &gamma, TMP() aivsim::Converted<T> epsilon, \
                          const RmsNormTiling &tiling) {                                   \
        aiv_library_rms_norm(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),      \
                             aivsim::computed(gamma), aivsim::normalised_rows(tiling),     \
                             static_cast<float>(epsilon), scratch(false));                 \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_RMS_NORM, RmsNorm)

// The vendor names the third result rstd, but the device gives the variance.
#define AIVSIM_DEEP_NORM(TMP, scratch, name)                                             \
    template <class T, bool isReuseSource = false, bool isBasicBlock = false>            \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &mean,         \
                          const LocalTensor<T> &variance, const LocalTensor<T> &src,     \
                          const LocalTensor<T> &gx, const LocalTensor<T> &beta,          \
                          const LocalTensor<T> &gamma, TMP() aivsim::Converted<T> alpha, \
                          aivsim::Converted<T> epsilon, const DeepNormTiling &tiling) {  \
        const aiv_local terms[] = {aivsim::computed(gamma), aivsim::computed(beta),      \
                                   aivsim::computed(gx)};                                \
        const aiv_normalisation call = {aivsim::computed(dst),                           \
                                        aivsim::computed(src),                           \
                                        aivsim::normalised_rows(tiling),                 \
                                        &terms[0],                                       \
                                        &terms[1],                                       \
                                        aivsim::computed(mean),                          \
                                        nullptr,                                         \
                                        aivsim::computed(variance),                      \
                                        true,                                            \
                                        static_cast<float>(epsilon),                     \
                                        &terms[2],                                       \
                                        static_cast<float>(alpha)};                      \
        aiv_library_normalise(AIVSIM_AT, &call, scratch(isReuseSource));                 \
    }

AIVSIM_BOTH_SCRATCHES(AIVSIM_DEEP_NORM, DeepNorm)

} // namespace AscendC

#endif
