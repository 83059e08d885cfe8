// A kernel and its launch in a header.
#pragma once

#include "kernel_operator.h"

inline __global__ __vector__ void fill(__gm__ int32_t *y, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        y[i] = i + 1; // fill
    }
}

inline void launch_fill(int32_t *y, int32_t count) {
    fill<<<1, 0, nullptr>>>(y, count);
}
