// SIMT gather: y[row, column] = x[row, index[row, column]]. bench/gather.cpp has the same loop.
#include "kernel_operator.h"
#include "simt_api/asc_simt.h"

constexpr uint32_t THREAD_COUNT = 512;

__simt_vf__ __launch_bounds__(THREAD_COUNT) inline void Pick(__gm__ float *y, __gm__ float *x,
                                                             __gm__ int32_t *index, uint32_t count,
                                                             uint32_t columns) {
    for (uint32_t i = threadIdx.x; i < count; i += blockDim.x) {
        y[i] = x[i / columns * columns + index[i]];
    }
}

extern "C" __global__ __aicore__ void gather_columns(GM_ADDR x, GM_ADDR index, GM_ADDR y,
                                                     GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(plan, tiling);
    const int64_t first = AscendC::GetBlockIdx() * plan.coreRows;
    const uint32_t count = min(plan.coreRows, plan.rows - first) * plan.columns;
    const int64_t at = first * plan.columns;
    asc_vf_call<Pick>(dim3(THREAD_COUNT), (__gm__ float *)y + at, (__gm__ float *)x + at,
                      (__gm__ int32_t *)index + at, count, plan.columns);
}
