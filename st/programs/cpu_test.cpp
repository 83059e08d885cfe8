// A test in the style of the vendor's CPU build, for the kernel in keyed.cpp.
#include "tikicpulib.h"

extern "C" __global__ __aicore__ void keyed(GM_ADDR y, GM_ADDR tiling);

int main(int argc, char **) {
    auto *y = static_cast<uint8_t *>(AscendC::GmAlloc(argc > 1 ? 64 : 128));
    auto *tiling = static_cast<uint8_t *>(AscendC::GmAlloc(4));
    *reinterpret_cast<int32_t *>(tiling) = 40;
    AscendC::SetKernelMode(KernelMode::AIV_MODE);
    ICPU_SET_TILING_KEY(2);
    ICPU_RUN_KF(keyed, 2, y, tiling);
    printf("%d\n", reinterpret_cast<int32_t *>(y)[argc > 1 ? 0 : 16]);
    AscendC::GmFree(y);
    AscendC::GmFree(tiling);
}
