// The host half of the high-level API: the sizes of scratch buffers, and tiling structs. The sizes
// are the device's, since plans depend on them.
#pragma once

#include "../../adv/sort_modes.h"
#include "../../adv/tilings.h"
#include "graph/tensor.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

// A whole program has both halves in one source, and takes the types that they share from the
// device.
#ifdef AIVSIM_ASCENDC_PROGRAM_FIRST_H
#include "kernel_operator.h"
#endif

namespace optiling {

class TCubeTiling; // aivsim has no cube unit, so a use of this is an error that names it

#define AIVSIM_HOST_FIELD(name) TILING_DATA_FIELD_DEF(uint32_t, name)
BEGIN_TILING_DATA_DEF(SoftMaxTiling)
AIVSIM_SOFTMAX_FIELDS(AIVSIM_HOST_FIELD)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(LogSoftMaxTiling)
AIVSIM_SOFTMAX_FIELDS(AIVSIM_HOST_FIELD)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(RmsNormTiling)
AIVSIM_NORM_FIELDS(AIVSIM_HOST_FIELD)
TILING_DATA_FIELD_DEF(float, reciprocalOfHLength)
AIVSIM_RMS_STEP_FIELDS(AIVSIM_HOST_FIELD)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(DeepNormTiling)
AIVSIM_NORM_FIELDS(AIVSIM_HOST_FIELD)
TILING_DATA_FIELD_DEF_ARR(uint32_t, 22, unused)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(PadTiling)
AIVSIM_HOST_FIELD(srcHeight)
AIVSIM_HOST_FIELD(srcWidth)
AIVSIM_HOST_FIELD(srcOriWidth)
TILING_DATA_FIELD_DEF_ARR(uint32_t, 23, unused)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(UnPadTiling)
AIVSIM_HOST_FIELD(srcHeight)
AIVSIM_HOST_FIELD(srcWidth)
TILING_DATA_FIELD_DEF_ARR(uint32_t, 6, unused)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(TopkTiling)
TILING_DATA_FIELD_DEF_ARR(uint32_t, 28, unused)
END_TILING_DATA_DEF

BEGIN_TILING_DATA_DEF(LayerNormSeparateTiling)
AIVSIM_HOST_FIELD(aLength)
AIVSIM_HOST_FIELD(rLength)
TILING_DATA_FIELD_DEF_ARR(uint32_t, 24, unused)
END_TILING_DATA_DEF
#undef AIVSIM_HOST_FIELD

} // namespace optiling

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

#ifndef AIVSIM_ASCENDC_PROGRAM_FIRST_H
enum class ReducePattern : uint32_t { AR, RA, R };
enum class SinAlgo { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
enum class CosAlgo { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };

struct SinConfig {
    SinAlgo algo = SinAlgo::POLYNOMIAL_APPROXIMATION;
};

struct CosConfig {
    CosAlgo algo = CosAlgo::POLYNOMIAL_APPROXIMATION;
};
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): these are parameters
#define AIVSIM_HOST_PLATFORM const platform_ascendc::PlatformAscendC &platform
#define AIVSIM_HOST_SIZES uint32_t &max, uint32_t &min
#define AIVSIM_HOST_FACTORS uint32_t &buffers, uint32_t &extra
#define AIVSIM_HOST_LANE_WISE(Name, ...)                                                  \
    void Get##Name##MaxMinTmpSize(__VA_ARGS__ const ge::Shape &shape, uint32_t type_size, \
                                  bool reuse_source, AIVSIM_HOST_SIZES);                  \
    void Get##Name##TmpBufferFactorSize(__VA_ARGS__ uint32_t type_size, AIVSIM_HOST_FACTORS);
// NOLINTEND(bugprone-macro-parentheses)

// Each needs this many buffers as large as its source: for floats, and for halves.
// clang-format off
#define AIVSIM_HOST_PLAIN_FUNCTIONS(X)                                                      \
    X(Acos, 2, 6) X(Asin, 2, 6) X(Asinh, 3, 3) X(Atan, 5, 12) X(Atanh, 1, 4) X(Ceil, 1, 2)  \
    X(Cosh, 2, 6) X(Erf, 3, 8) X(Erfc, 7, 16) X(Floor, 0, 2) X(Fmod, 1, 8) X(Frac, 0, 4)    \
    X(Log, 0, 0) X(Log10, 0, 0) X(Sigmoid, 1, 1) X(Sign, 3, 3) X(Sinh, 1, 4) X(Tan, 4, 10)  \
    X(Tanh, 1, 4) X(Trunc, 1, 2) X(Xor, 1, 1) X(GeGLU, 0, 4)

// These calls of the 950 need no scratch.
#define AIVSIM_HOST_REGISTER_FUNCTIONS(X)                                                   \
    X(BitwiseAnd) X(BitwiseNot) X(BitwiseOr) X(BitwiseXor) X(Fma) X(IsInf) X(IsNan)         \
    X(LogicalAnd) X(LogicalNot) X(LogicalOr) X(LogicalXor) X(Rint) X(Where)
// clang-format on

#define AIVSIM_HOST_DECLARE(Name, for_float, for_half) AIVSIM_HOST_LANE_WISE(Name, )
AIVSIM_HOST_PLAIN_FUNCTIONS(AIVSIM_HOST_DECLARE)
#undef AIVSIM_HOST_DECLARE
AIVSIM_HOST_LANE_WISE(Acosh, )
AIVSIM_HOST_LANE_WISE(Axpy, )
AIVSIM_HOST_LANE_WISE(Clamp, )
AIVSIM_HOST_LANE_WISE(Log2, )
AIVSIM_HOST_LANE_WISE(Cos, )
AIVSIM_HOST_LANE_WISE(Sin, )
AIVSIM_HOST_LANE_WISE(Cos, const CosConfig &config, )
AIVSIM_HOST_LANE_WISE(Sin, const SinConfig &config, )
#define AIVSIM_HOST_DECLARE(Name) AIVSIM_HOST_LANE_WISE(Name, AIVSIM_HOST_PLATFORM, )
AIVSIM_HOST_REGISTER_FUNCTIONS(AIVSIM_HOST_DECLARE)
#undef AIVSIM_HOST_DECLARE
AIVSIM_HOST_LANE_WISE(Round, AIVSIM_HOST_PLATFORM, )

bool GetExpMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                         AIVSIM_HOST_SIZES);
void GetExpTmpBufferFactorSize(uint32_t type_size, AIVSIM_HOST_FACTORS);
void GetGeluMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, AIVSIM_HOST_SIZES);
inline uint32_t GetGeluMaxTmpSize(const ge::Shape &shape, uint32_t type_size) {
    uint32_t max = 0, min = 0;
    GetGeluMaxMinTmpSize(shape, type_size, max, min);
    return max;
}
inline uint32_t GetGeluMinTmpSize(const ge::Shape &shape, uint32_t type_size) {
    uint32_t max = 0, min = 0;
    GetGeluMaxMinTmpSize(shape, type_size, max, min);
    return min;
}
void GetPowerMaxMinTmpSize(const ge::Shape &base, const ge::Shape &exponent, bool is_integer,
                           uint32_t type_size, bool reuse_source, AIVSIM_HOST_SIZES);
void GetPowerTmpBufferFactorSize(bool base_is_tensor, bool exponent_is_tensor, bool is_integer,
                                 uint32_t type_size, AIVSIM_HOST_FACTORS);
void GetSwiGLUMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, AIVSIM_HOST_SIZES,
                            bool reuse_source);
void GetSwiGLUTmpBufferFactorSize(uint32_t type_size, AIVSIM_HOST_FACTORS);
void GetReGluMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                           AIVSIM_HOST_SIZES);
void GetDropOutMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                             AIVSIM_HOST_SIZES);
void GetAscendQuantMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, AIVSIM_HOST_SIZES);
void GetAscendDequantMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, AIVSIM_HOST_SIZES);
void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape &shape, const ge::Shape &scales,
                                     bool is_transposed, ge::DataType source, ge::DataType result,
                                     AIVSIM_HOST_SIZES);

inline void GetArangeMaxMinTmpSize(AIVSIM_HOST_SIZES) {
    max = min = 0;
}
inline void GetArithProgressionMaxMinTmpSize(AIVSIM_HOST_SIZES) {
    max = min = 0;
}
inline void GetSiluTmpSize(const ge::Shape &, uint32_t, bool, AIVSIM_HOST_SIZES) {
    max = min = 0;
}
inline void GetSwishTmpSize(const ge::Shape &, uint32_t, bool, AIVSIM_HOST_SIZES) {
    max = min = 0;
}

void GetBroadCastMaxMinTmpSize(AIVSIM_HOST_PLATFORM, const ge::Shape &source,
                               const ge::Shape &result, uint32_t type_size, bool reuse_source,
                               AIVSIM_HOST_SIZES);
void GetSelectMaxMinTmpSize(const ge::Shape &first, const ge::Shape &second, uint32_t type_size,
                            const ge::Shape &mask, uint32_t mask_type_size, bool reuse_mask,
                            AIVSIM_HOST_SIZES);
inline constexpr auto GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;

#define AIVSIM_HOST_REDUCE(Name)                                                     \
    void GetReduce##Name##MaxMinTmpSize(const ge::Shape &shape, ge::DataType dtype,  \
                                        ReducePattern pattern, bool inner_is_padded, \
                                        bool reuse_source, AIVSIM_HOST_SIZES)
AIVSIM_HOST_REDUCE(All);
AIVSIM_HOST_REDUCE(Any);
AIVSIM_HOST_REDUCE(Max);
AIVSIM_HOST_REDUCE(Mean);
AIVSIM_HOST_REDUCE(Min);
AIVSIM_HOST_REDUCE(Prod);
AIVSIM_HOST_REDUCE(Sum);
#undef AIVSIM_HOST_REDUCE

void GetSumMaxMinTmpSize(uint32_t count, uint32_t type_size, bool reuse_source, AIVSIM_HOST_SIZES);
void GetMeanMaxMinTmpSize(uint32_t count, uint32_t type_size, uint32_t sum_size, bool reuse_source,
                          AIVSIM_HOST_SIZES);
void GetCumSumMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool is_last_axis,
                            bool reuse_source, AIVSIM_HOST_SIZES);

inline uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC &, uint32_t, uint32_t) {
    return 0;
}
uint32_t GetSortTmpSize(AIVSIM_HOST_PLATFORM, uint32_t count, uint32_t type_size);
void GetSortMaxMinTmpSize(const ge::Shape &shape, ge::DataType values, ge::DataType indexes,
                          bool reuse_source, const SortConfig &config, AIVSIM_HOST_SIZES);
bool GetTopKMaxMinTmpSize(AIVSIM_HOST_PLATFORM, int32_t inner, int32_t outer, bool reuse_source,
                          bool has_indexes, TopKMode mode, bool is_largest, uint32_t type_size,
                          AIVSIM_HOST_SIZES);
bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outer, int32_t k, bool reuse_source,
                          bool has_indexes, TopKMode mode, bool is_largest, ge::DataType dtype,
                          const TopKConfig &config, AIVSIM_HOST_SIZES);

// aivsim's TopK needs nothing from its tiling.
template <class Tiling>
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC &, int32_t inner, int32_t /*outer*/,
                    int32_t k, uint32_t /*type_size*/, bool /*has_indexes*/, TopKMode,
                    bool /*is_largest*/, Tiling &) {
    return inner % 32 == 0 && k >= 1 && k <= inner;
}

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source);
uint32_t GetSoftMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source);
uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape &shape, uint32_t type_size, bool is_front,
                                  bool reuse_source);
uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool is_front,
                                  bool reuse_source);
void SoftMaxTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                       tiling::SoftMaxTiling &tiling);
void SoftMaxTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                       optiling::SoftMaxTiling &tiling);
void SoftMaxGradTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                           tiling::SoftMaxTiling &tiling, bool is_front = false);
void SoftMaxGradTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                           optiling::SoftMaxTiling &tiling, bool is_front = false);

inline constexpr auto GetLogSoftMaxMaxTmpSize = GetSoftMaxMaxTmpSize;
inline constexpr auto GetLogSoftMaxMinTmpSize = GetSoftMaxMinTmpSize;
void LogSoftMaxTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                          tiling::LogSoftMaxTiling &tiling);
void LogSoftMaxTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                          optiling::LogSoftMaxTiling &tiling);

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape &shape, uint32_t type_size, uint32_t sum_size,
                                     bool updates, bool is_basic_block = false,
                                     bool without_copies = false);
uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape &shape, uint32_t type_size, uint32_t sum_size,
                                     bool updates, bool is_basic_block = false,
                                     bool without_copies = false);
void SoftMaxFlashV2TilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t sum_size,
                              uint32_t scratch_bytes, tiling::SoftMaxTiling &tiling, bool updates,
                              bool is_basic_block = false, bool without_copies = false);
void SoftMaxFlashV2TilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t sum_size,
                              uint32_t scratch_bytes, optiling::SoftMaxTiling &tiling, bool updates,
                              bool is_basic_block = false, bool without_copies = false);

void GetPadMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, AIVSIM_HOST_SIZES);
void GetUnPadMaxMinTmpSize(AIVSIM_HOST_PLATFORM, const ge::Shape &shape, uint32_t type_size,
                           AIVSIM_HOST_SIZES);
void PadTilingFunc(const ge::Shape &shape, const ge::Shape &original, uint32_t scratch_bytes,
                   uint32_t type_size, tiling::PadTiling &tiling);
void PadTilingFunc(const ge::Shape &shape, const ge::Shape &original, uint32_t scratch_bytes,
                   uint32_t type_size, optiling::PadTiling &tiling);
void UnPadTilingFunc(const ge::Shape &shape, uint32_t scratch_bytes, uint32_t type_size,
                     tiling::UnPadTiling &tiling);
void UnPadTilingFunc(const ge::Shape &shape, uint32_t scratch_bytes, uint32_t type_size,
                     optiling::UnPadTiling &tiling);

bool GetRmsNormMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, AIVSIM_HOST_SIZES,
                             bool is_basic_block = false);
bool GetRmsNormTilingInfo(const ge::Shape &shape, const ge::Shape &original, uint32_t scratch_bytes,
                          uint32_t type_size, tiling::RmsNormTiling &tiling,
                          bool is_basic_block = false);
bool GetRmsNormTilingInfo(const ge::Shape &shape, const ge::Shape &original, uint32_t scratch_bytes,
                          uint32_t type_size, optiling::RmsNormTiling &tiling,
                          bool is_basic_block = false);
bool GetDeepNormMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                              bool is_basic_block, AIVSIM_HOST_SIZES);
bool GetDeepNormTilingInfo(const ge::Shape &shape, const ge::Shape &original,
                           uint32_t scratch_bytes, uint32_t type_size, bool reuse_source,
                           bool is_basic_block, tiling::DeepNormTiling &tiling);
bool GetDeepNormTilingInfo(const ge::Shape &shape, const ge::Shape &original,
                           uint32_t scratch_bytes, uint32_t type_size, bool reuse_source,
                           bool is_basic_block, optiling::DeepNormTiling &tiling);

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape &shape, uint32_t input_size, uint32_t sum_size,
                                   bool reuse_source, bool in_place, AIVSIM_HOST_SIZES);
void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                                     AIVSIM_HOST_SIZES);
void GetNormalizeMaxMinTmpSize(const ge::Shape &shape, uint32_t weight_size, uint32_t input_size,
                               bool reuse_source, bool computes_rstd, bool only_output,
                               AIVSIM_HOST_SIZES);
void GetLayerNormMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                               bool computes_rstd, bool only_output, AIVSIM_HOST_SIZES);
void GetLayerNormNDTilingInfo(const ge::Shape &shape, uint32_t scratch_bytes, uint32_t type_size,
                              bool reuse_source, bool computes_rstd,
                              tiling::LayerNormSeparateTiling &tiling);
void GetLayerNormNDTilingInfo(const ge::Shape &shape, uint32_t scratch_bytes, uint32_t type_size,
                              bool reuse_source, bool computes_rstd,
                              optiling::LayerNormSeparateTiling &tiling);

} // namespace AscendC
