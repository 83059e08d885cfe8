// z = x / y, by the 950's SIMT threads. Each core takes one range of the elements.
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"

#if __NPU_ARCH__ != 3510
#error "Only the 950 has SIMT threads"
#endif

constexpr uint32_t THREAD_COUNT = 512;

// Threads read and write GM directly, so there are no queues. Adjacent threads take adjacent
// elements, which lets the device join their accesses.
template <typename T>
__simt_vf__ __launch_bounds__(THREAD_COUNT) inline void Divide(__gm__ T *z, __gm__ T *x,
                                                               __gm__ T *y, int64_t count) {
    for (int64_t i = threadIdx.x; i < count; i += blockDim.x) {
        z[i] = static_cast<T>(fdividef(x[i], y[i])); // it flushes subnormals to zero
    }
}

extern "C" __global__ __aicore__ void my_operator(GM_ADDR x, GM_ADDR y, GM_ADDR z,
                                                  GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(tilingData, tiling);
    using T = DTYPE_X;
    const int64_t start = AscendC::GetBlockIdx() * tilingData.coreLength;
    const int64_t count = min(tilingData.coreLength, tilingData.totalLength - start);
    asc_vf_call<Divide<T>>(dim3(THREAD_COUNT), (__gm__ T *)z + start, (__gm__ T *)x + start,
                           (__gm__ T *)y + start, count);
}
