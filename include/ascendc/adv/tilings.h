// The tiling structs of the high-level API, as a kernel sees them. Host sources include this too.
#ifndef AIVSIM_ASCENDC_ADV_TILINGS_H
#define AIVSIM_ASCENDC_ADV_TILINGS_H

#include <cstdint>

// These macros tell the generated tiling structs what is defined already.
#define AIVSIM_HAS_SoftMaxTiling
#define AIVSIM_HAS_LogSoftMaxTiling
#define AIVSIM_HAS_RmsNormTiling
#define AIVSIM_HAS_DeepNormTiling
#define AIVSIM_HAS_PadTiling
#define AIVSIM_HAS_UnPadTiling
#define AIVSIM_HAS_TopkTiling
#define AIVSIM_HAS_LayerNormSeparateTiling

#define AIVSIM_SOFTMAX_FIELDS(field)                                                       \
    field(srcM) field(srcK) field(srcSize) field(outMaxM) field(outMaxK) field(outMaxSize) \
        field(splitM) field(splitK) field(splitSize) field(reduceM) field(reduceK)         \
            field(reduceSize) field(rangeM) field(tailM) field(tailSplitSize)              \
                field(tailReduceSize)

#define AIVSIM_NORM_FIELDS(field) \
    field(bLength) field(sLength) field(hLength) field(originalHLength)
#define AIVSIM_RMS_STEP_FIELDS(field)                                                  \
    field(mainBshLength) field(mainBsLength) field(mainBsLengthAlign) field(loopRound) \
        field(inputTailPos) field(tailBshLength) field(tailBsLength)

namespace AscendC::tiling {

#define AIVSIM_TILING_FIELD(name) uint32_t name = 0;
struct alignas(8) SoftMaxTiling {
    AIVSIM_SOFTMAX_FIELDS(AIVSIM_TILING_FIELD)
};

struct alignas(8) LogSoftMaxTiling {
    AIVSIM_SOFTMAX_FIELDS(AIVSIM_TILING_FIELD)
};

struct alignas(8) RmsNormTiling {
    AIVSIM_NORM_FIELDS(AIVSIM_TILING_FIELD)
    float reciprocalOfHLength = 0;
    AIVSIM_RMS_STEP_FIELDS(AIVSIM_TILING_FIELD)
};

// These have the device's sizes, but not the fields that steer steps that aivsim does not take.
struct alignas(8) TopkTiling {
    uint32_t unused[28] = {};
};

struct alignas(8) LayerNormSeparateTiling {
    uint32_t aLength = 0, rLength = 0;
    uint32_t unused[24] = {};
};

struct alignas(8) DeepNormTiling {
    AIVSIM_NORM_FIELDS(AIVSIM_TILING_FIELD)
    uint32_t unused[22] = {};
};

struct alignas(8) PadTiling {
    uint32_t srcHeight = 0, srcWidth = 0, srcOriWidth = 0;
    uint32_t unused[23] = {};
};

struct alignas(8) UnPadTiling {
    uint32_t srcHeight = 0, srcWidth = 0;
    uint32_t unused[6] = {};
};
#undef AIVSIM_TILING_FIELD

} // namespace AscendC::tiling

using AscendC::tiling::DeepNormTiling;
using AscendC::tiling::LayerNormSeparateTiling;
using AscendC::tiling::LogSoftMaxTiling;
using AscendC::tiling::PadTiling;
using AscendC::tiling::RmsNormTiling;
using AscendC::tiling::SoftMaxTiling;
using AscendC::tiling::TopkTiling;
using AscendC::tiling::UnPadTiling;

#endif
