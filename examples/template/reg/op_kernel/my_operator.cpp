// z = x / y, in the 950's vector registers. Each core takes one range of the elements.
#include "kernel_operator.h"

using namespace AscendC;

#if __NPU_ARCH__ == 3510
// The default Div flushes subnormals to zero. `aivsim advise` finds the cheapest mode that passes
// your cases.
static constexpr Reg::DivSpecificMode divMode = {Reg::MaskMergeMode::ZEROING, false,
                                                 DivAlgo::PRECISION_1ULP_FTZ_FALSE};

// A load always reads a whole register. The mask keeps the spare lanes of the last one out.
template <typename T>
__simd_vf__ inline void Divide(__ubuf__ T *z, __ubuf__ T *x, __ubuf__ T *y, uint32_t count) {
    constexpr uint32_t lanes = GetVecLen() / sizeof(T);
    const uint16_t repeats = (count + lanes - 1) / lanes;
    Reg::RegTensor<T> xReg, yReg, zReg;
    Reg::MaskReg mask;
    for (uint16_t i = 0; i < repeats; i++) {
        mask = Reg::UpdateMask<T>(count);
        Reg::LoadAlign(xReg, x + i * lanes);
        Reg::LoadAlign(yReg, y + i * lanes);
        Reg::Div<T, &divMode>(zReg, xReg, yReg, mask);
        Reg::StoreAlign(z + i * lanes, zReg, mask);
    }
}
#endif

template <typename T> class KernelMyOperator {
public:
    __aicore__ inline void Run(GM_ADDR x, GM_ADDR y, GM_ADDR z,
                               const MyOperatorTilingData &tiling) {
        pipe.InitBuffer(inQueueX, 2, tiling.tileLength * sizeof(T));
        pipe.InitBuffer(inQueueY, 2, tiling.tileLength * sizeof(T));
        pipe.InitBuffer(outQueueZ, 2, tiling.tileLength * sizeof(T));
        const int64_t start = GetBlockIdx() * tiling.coreLength;
        const int64_t end = Std::min<int64_t>(start + tiling.coreLength, tiling.totalLength);
        for (int64_t at = start; at < end; at += tiling.tileLength) {
            const uint32_t count = Std::min<int64_t>(tiling.tileLength, end - at);
            const DataCopyExtParams burst{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
            CopyIn(inQueueX, Global(x)[at], burst);
            CopyIn(inQueueY, Global(y)[at], burst);
            Compute(count);
            LocalTensor<T> result = outQueueZ.DeQue<T>();
            DataCopyPad(Global(z)[at], result, burst);
            outQueueZ.FreeTensor(result);
        }
    }

private:
    using InQueue = TQue<TPosition::VECIN, 2>;

    __aicore__ static inline GlobalTensor<T> Global(GM_ADDR address) {
        GlobalTensor<T> tensor;
        tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(address));
        return tensor;
    }

    __aicore__ static inline void CopyIn(InQueue &queue, const GlobalTensor<T> &from,
                                         const DataCopyExtParams &burst) {
        LocalTensor<T> tile = queue.AllocTensor<T>();
        DataCopyPad(tile, from, burst, DataCopyPadExtParams<T>{false, 0, 0, 0});
        queue.EnQue(tile);
    }

    __aicore__ inline void Compute(uint32_t count) {
        LocalTensor<T> x = inQueueX.DeQue<T>();
        LocalTensor<T> y = inQueueY.DeQue<T>();
        LocalTensor<T> z = outQueueZ.AllocTensor<T>();
#if __NPU_ARCH__ == 3510
        asc_vf_call<Divide<T>>((__ubuf__ T *)z.GetPhyAddr(), (__ubuf__ T *)x.GetPhyAddr(),
                               (__ubuf__ T *)y.GetPhyAddr(), count);
#else
        Div(z, x, y, count); // the 910B has no vector registers
#endif
        outQueueZ.EnQue(z);
        inQueueX.FreeTensor(x);
        inQueueY.FreeTensor(y);
    }

    TPipe pipe;
    InQueue inQueueX, inQueueY;
    TQue<TPosition::VECOUT, 2> outQueueZ;
};

extern "C" __global__ __aicore__ void my_operator(GM_ADDR x, GM_ADDR y, GM_ADDR z,
                                                  GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(tilingData, tiling);
    KernelMyOperator<DTYPE_X>().Run(x, y, z, tilingData);
}
