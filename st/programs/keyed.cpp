#include "kernel_operator.h"

#if !defined(ASCENDC_CPU_DEBUG) || !defined(__CCE_KT_TEST__)
#error "this needs --cpu-test"
#endif

extern "C" __global__ __aicore__ void keyed(GM_ADDR y, GM_ADDR tiling) {
    GET_TILING_DATA_WITH_STRUCT(int32_t, base, tiling);
    if (TILING_KEY_IS(2)) {
        reinterpret_cast<__gm__ int32_t *>(y)[16 * AscendC::GetBlockIdx()] = base + OFFSET;
    }
}
