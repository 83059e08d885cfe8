// Arithmetic that the size functions of the high-level API share.
#pragma once

#include "aivsim_host/refuse.h"
#include "tiling/tiling_api.h"

#include <algorithm>

namespace aivsim::host {

constexpr uint32_t kBlock = 32, kRepeat = 256, kFloat = 4;

constexpr uint32_t Units(uint32_t value, uint32_t unit) {
    return (value + unit - 1) / unit;
}
constexpr uint32_t RoundUp(uint32_t value, uint32_t unit) {
    return Units(value, unit) * unit;
}

// The greatest power of two that is at most `value`; 1 for 0.
constexpr uint32_t PowerWithin(uint32_t value) {
    return 1U << (31 - __builtin_clz(value | 1));
}

inline uint32_t Elements(const ge::Shape &shape) {
    return static_cast<uint32_t>(shape.GetShapeSize());
}

inline uint32_t Dim(const ge::Shape &shape, size_t index) {
    return static_cast<uint32_t>(shape.GetDim(index));
}

inline uint32_t LastDim(const ge::Shape &shape) {
    return Dim(shape, shape.GetDimNum() - 1);
}

inline bool Is950(const platform_ascendc::PlatformAscendC &platform) {
    return platform.GetCurNpuArch() == NpuArch::DAV_3510;
}

inline bool Is950() {
    const auto *platform = platform_ascendc::PlatformAscendCManager::GetInstance();
    if (platform == nullptr) {
        Refuse("a size function of the high-level API outside a call, with no chip named");
    }
    return Is950(*platform);
}

} // namespace aivsim::host
