// y is the first `limit` elements of x under the mask. It adds them to `total`, marks the others in
// `dropped`, and adds to `launches`, which is no output, the launches that this code has seen.
#include "kernel_operator.h"

using namespace AscendC;

template <typename T> __aicore__ inline __gm__ T *As(GM_ADDR address) {
    return reinterpret_cast<__gm__ T *>(address);
}

extern "C" __global__ __aicore__ void keep_masked(GM_ADDR x, GM_ADDR mask, GM_ADDR limit,
                                                  GM_ADDR total, GM_ADDR launches, GM_ADDR y,
                                                  GM_ADDR totalOut, GM_ADDR dropped, GM_ADDR count,
                                                  GM_ADDR shapes, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
    using T = DTYPE_X;
    static int64_t seen = 0;
    GET_TILING_DATA(plan, tiling);
    int64_t kept = 0;
    for (uint32_t i = 0; i < plan.count && kept < plan.bounds.limit; i++) {
        if (As<bool>(mask)[i]) {
            As<T>(y)[kept++] = As<T>(x)[i];
            *As<T>(totalOut) = *As<T>(total) + As<T>(x)[i];
            As<bool>(dropped)[i] = false;
        }
    }
    if (count != nullptr) {
        *As<int64_t>(count) = kept;
    }
    As<uint64_t>(shapes)[0] = 1;
    As<int64_t>(shapes)[1] = kept;
    if (TILING_KEY_IS(1)) {
        seen++;
    } else if (TILING_KEY_IS(2)) {
        *As<int64_t>(GetUserWorkspace(workspace)) = 100;
        seen += *As<int64_t>(workspace);
    }
    if (launches != nullptr) {
        *As<int64_t>(launches) += seen;
    }
}
