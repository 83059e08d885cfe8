// The vendor's CPU test interface, with which a gtest program runs a kernel.
#ifndef AIVSIM_ASCENDC_TIKICPULIB_H
#define AIVSIM_ASCENDC_TIKICPULIB_H

#include "aivsim_program/asc.h"

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace aivsim::program {

inline uint64_t test_tiling_key = 0;
inline int32_t test_cores_per_block = 1;

} // namespace aivsim::program

namespace AscendC {

using ::KernelMode;

AIVSIM_STEP void *GmAlloc(size_t bytes) {
    return aiv_program_malloc_shared(bytes);
}

AIVSIM_STEP void GmFree(void *memory) {
    aiv_program_free_shared(memory);
}

inline void SetKernelMode(KernelMode mode) {
    aivsim::program::test_cores_per_block =
        mode == KernelMode::MIX_MODE ? 2 : mode != KernelMode::AIC_MODE;
}

} // namespace AscendC

#define ICPU_SET_TILING_KEY(key) ((void)(::aivsim::program::test_tiling_key = (key)))

// A test may keep its tiling data in any memory, so its pointers are not held to the device's.
#define ICPU_RUN_KF(kernel, count, ...)                                        \
    ::aivsim::program::launcher(                                               \
        {#kernel, ::aivsim::program::test_cores_per_block, __FILE__, __LINE__, \
         ::aivsim::program::test_tiling_key, true},                            \
        [&](auto aivsim_find) -> decltype(aivsim_find(kernel)) { return {}; }, \
        [&](const auto &...aivsim_arguments) { kernel(aivsim_arguments...); }) \
        .blocks(count)(__VA_ARGS__)

#endif
