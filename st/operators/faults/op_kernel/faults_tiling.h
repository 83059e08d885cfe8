#pragma once

#include <cstdint>

constexpr int32_t N = 128, HALF = 64, FLOAT_BYTES = 4;

struct FaultsTiling {
    char kernel[48];
    bool fixed;
};
