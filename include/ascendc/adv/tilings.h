// The tiling structs of the high-level API, as a kernel sees them. Host sources include this too.
#ifndef AIVSIM_ASCENDC_ADV_TILINGS_H
#define AIVSIM_ASCENDC_ADV_TILINGS_H

#include <cstdint>

// These macros tell the generated tiling structs what is defined already.
#define AIVSIM_HAS_SoftMaxTiling
#define AIVSIM_HAS_TopkTiling
#define AIVSIM_HAS_LayerNormSeparateTiling

#define AIVSIM_SOFTMAX_FIELDS(field)                                                       \
    field(srcM) field(srcK) field(srcSize) field(outMaxM) field(outMaxK) field(outMaxSize) \
        field(splitM) field(splitK) field(splitSize) field(reduceM) field(reduceK)         \
            field(reduceSize) field(rangeM) field(tailM) field(tailSplitSize)              \
                field(tailReduceSize)

namespace AscendC::tiling {

#define AIVSIM_TILING_FIELD(name) uint32_t name = 0;
struct alignas(8) SoftMaxTiling {
    AIVSIM_SOFTMAX_FIELDS(AIVSIM_TILING_FIELD)
};
#undef AIVSIM_TILING_FIELD

// These have the device's sizes, but not the fields that steer steps that aivsim does not take.
struct alignas(8) TopkTiling {
    uint32_t unused[28] = {};
};

struct alignas(8) LayerNormSeparateTiling {
    uint32_t aLength = 0, rLength = 0;
    uint32_t unused[24] = {};
};

} // namespace AscendC::tiling

using AscendC::tiling::LayerNormSeparateTiling;
using AscendC::tiling::SoftMaxTiling;
using AscendC::tiling::TopkTiling;

#endif
