// The host half of the high-level API: the sizes of temporary buffers.
//
// These functions are declared and not defined, so an operator that calls one fails to link, with
// the function's name.
#pragma once

#include "graph/tensor.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

enum class ReducePattern : uint32_t { AR, RA, R };
enum class SortType { MERGE_SORT, RADIX_SORT };

struct SortConfig {
    SortType type = SortType::RADIX_SORT;
    bool isDescend = false;
    bool hasSrcIndex = false;
    bool hasDstIndex = false;
};

#define AIVSIM_HOST_ELEMENTWISE(Name)                                                            \
    void Get##Name##MaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source, \
                                  uint32_t &max, uint32_t &min);                                 \
    void Get##Name##TmpBufferFactorSize(uint32_t type_size, uint32_t &buffers, uint32_t &extra)
AIVSIM_HOST_ELEMENTWISE(Cos);
AIVSIM_HOST_ELEMENTWISE(Erf);
AIVSIM_HOST_ELEMENTWISE(Exp);
AIVSIM_HOST_ELEMENTWISE(Fmod);
AIVSIM_HOST_ELEMENTWISE(Log);
AIVSIM_HOST_ELEMENTWISE(Log2);
AIVSIM_HOST_ELEMENTWISE(Log10);
AIVSIM_HOST_ELEMENTWISE(Sigmoid);
AIVSIM_HOST_ELEMENTWISE(Sign);
AIVSIM_HOST_ELEMENTWISE(Sin);
AIVSIM_HOST_ELEMENTWISE(Tanh);
#undef AIVSIM_HOST_ELEMENTWISE

#define AIVSIM_HOST_REDUCE(Name)                                                     \
    void GetReduce##Name##MaxMinTmpSize(const ge::Shape &shape, ge::DataType dtype,  \
                                        ReducePattern pattern, bool inner_is_padded, \
                                        bool reuse_source, uint32_t &max, uint32_t &min)
AIVSIM_HOST_REDUCE(Max);
AIVSIM_HOST_REDUCE(Mean);
AIVSIM_HOST_REDUCE(Min);
AIVSIM_HOST_REDUCE(Sum);
#undef AIVSIM_HOST_REDUCE

void GetPowerMaxMinTmpSize(const ge::Shape &base, const ge::Shape &exponent, bool is_integer,
                           uint32_t type_size, bool reuse_source, uint32_t &max, uint32_t &min);
void GetPowerTmpBufferFactorSize(bool base_is_tensor, bool exponent_is_tensor, bool is_integer,
                                 uint32_t type_size, uint32_t &buffers, uint32_t &extra);
void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC &platform,
                               const ge::Shape &source, const ge::Shape &result, uint32_t type_size,
                               bool reuse_source, uint32_t &max, uint32_t &min);

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC &platform, uint32_t count,
                          uint32_t type_size);
uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC &platform, uint32_t count,
                        uint32_t type_size);
void GetSortMaxMinTmpSize(const ge::Shape &shape, ge::DataType values, ge::DataType indexes,
                          bool reuse_source, const SortConfig &config, uint32_t &max,
                          uint32_t &min);

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape &shape, uint32_t input_size, uint32_t sum_size,
                                   bool reuse_source, bool in_place, uint32_t &max, uint32_t &min);
void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                                     uint32_t &max, uint32_t &min);
void GetNormalizeMaxMinTmpSize(const ge::Shape &shape, uint32_t weight_size, uint32_t input_size,
                               bool reuse_source, bool computes_rstd, bool only_output,
                               uint32_t &max, uint32_t &min);

} // namespace AscendC

namespace optiling {
class TCubeTiling; // aivsim has no cube unit, so a use of this is an error that names it
} // namespace optiling
