// Starting SIMT threads, their indices, and barriers.
#ifndef AIVSIM_ASCENDC_SIMT_THREADS_H
#define AIVSIM_ASCENDC_SIMT_THREADS_H

#include "ascendc/device/per_core.h"
#include "ascendc/simt/keywords.h"

struct dim3 {
    uint32_t x, y, z;

    constexpr dim3(uint32_t xIn = 1, uint32_t yIn = 1, uint32_t zIn = 1) : x(xIn), y(yIn), z(zIn) {}
};

// To a thread these are constants, which lets the compiler keep them in registers.
#define AIVSIM_INDEX(name, symbol)                  \
    extern __thread const dim3 name __asm__(symbol) \
        __attribute__((tls_model("initial-exec"), visibility("default")));
AIVSIM_INDEX(threadIdx, "aiv_simt_thread")
AIVSIM_INDEX(blockDim, "aiv_simt_threads")
AIVSIM_INDEX(blockIdx, "aiv_simt_block")
AIVSIM_INDEX(gridDim, "aiv_simt_blocks")
#undef AIVSIM_INDEX

inline constexpr int32_t warpSize = AIV_WARP_THREADS;

namespace cce {
using ::dim3;
}

namespace aivsim::simt {

template <class T> AIVSIM_STEP void hold_to_bound(T bound) {
    if (blockDim.x * blockDim.y * blockDim.z > static_cast<uint32_t>(bound)) {
        aiv_simt_exceed_bound(static_cast<uint32_t>(bound));
    }
}

template <class... Parameters>
AIVSIM_CALL void run_threads(void *stack_top, aiv_dim3 grid, uint64_t block, aiv_dim3 threads,
                             void (*function)(Parameters...), Parameters &...arguments) {
    // Were the function inlined here, the compiler would take one thread's index for the next's.
    __asm__("" : "+r"(function));
    aiv_simt_begin(grid, block, threads, stack_top);
    while (aiv_simt_next()) {
        function(arguments...);
    }
}

// Runs the threads of one block of a grid.
template <class... Parameters>
AIVSIM_CALL void run_block(dim3 grid, uint64_t block, dim3 threads, void (*function)(Parameters...),
                           Converted<Parameters>... arguments) {
    run_threads<Parameters...>(__builtin_alloca(1), {grid.x, grid.y, grid.z}, block,
                               {threads.x, threads.y, threads.z}, function, arguments...);
}

} // namespace aivsim::simt

template <auto kFunction, class... Arguments>
AIVSIM_STEP void asc_vf_call(dim3 threads, Arguments &&...arguments) {
    aivsim::simt::run_block(static_cast<uint32_t>(::block_num), static_cast<uint64_t>(::block_idx),
                            threads, kFunction, arguments...);
}

AIVSIM_STEP void asc_syncthreads() {
    aiv_simt_barrier();
}
AIVSIM_STEP void __syncthreads() {
    aiv_simt_barrier();
}
AIVSIM_STEP void asc_threadfence() {
    aiv_simt_fence();
}
AIVSIM_STEP void asc_threadfence_block() {
    aiv_simt_fence();
}
AIVSIM_STEP void __threadfence() {
    aiv_simt_fence();
}
AIVSIM_STEP void __threadfence_block() {
    aiv_simt_fence();
}
inline void asc_nop() {}

namespace AscendC {

using ::asc_vf_call;

template <auto kFunction, class... Arguments>
AIVSIM_STEP void VF_CALL(dim3 threads, Arguments &&...arguments) {
    asc_vf_call<kFunction>(threads, arguments...);
}

namespace Simt {

using Dim3 = dim3;
using AscendC::VF_CALL;

template <int32_t kAxis = 0> AIVSIM_STEP uint32_t GetThreadIdx() {
    return kAxis == 0 ? threadIdx.x : kAxis == 1 ? threadIdx.y : threadIdx.z;
}
template <int32_t kAxis = 0> AIVSIM_STEP uint32_t GetThreadNum() {
    return kAxis == 0 ? blockDim.x : kAxis == 1 ? blockDim.y : blockDim.z;
}
AIVSIM_STEP uint32_t GetBlockIdx() {
    return blockIdx.x;
}
AIVSIM_STEP uint32_t GetBlockNum() {
    return gridDim.x;
}
constexpr int32_t GetWarpSize() {
    return warpSize;
}
AIVSIM_STEP void ThreadBarrier() {
    aiv_simt_barrier();
}
AIVSIM_STEP void ThreadFence() {
    aiv_simt_fence();
}

} // namespace Simt
} // namespace AscendC

#endif
