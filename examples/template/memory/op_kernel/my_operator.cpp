// z = x / y. Each core takes one range of the elements, a tile at a time.
#include "kernel_operator.h"

using namespace AscendC;

constexpr int32_t BUFFER_NUM = 2;

#if __NPU_ARCH__ == 3510
// The 950's default Div flushes subnormals to zero. `aivsim advise` finds the cheapest mode that
// passes your cases.
static constexpr DivConfig divConfig = {DivAlgo::PRECISION_1ULP_FTZ_FALSE};
#endif

template <typename T> class KernelMyOperator {
public:
    __aicore__ inline void Init(GM_ADDR x, GM_ADDR y, GM_ADDR z,
                                const MyOperatorTilingData &tiling) {
        const int64_t start = GetBlockIdx() * tiling.coreLength;
        length = Lesser(tiling.coreLength, tiling.totalLength - start);
        tileLength = tiling.tileLength;
        xGm.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(x) + start, length);
        yGm.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(y) + start, length);
        zGm.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(z) + start, length);
        pipe.InitBuffer(inQueueX, BUFFER_NUM, tileLength * sizeof(T));
        pipe.InitBuffer(inQueueY, BUFFER_NUM, tileLength * sizeof(T));
        pipe.InitBuffer(outQueueZ, BUFFER_NUM, tileLength * sizeof(T));
    }

    __aicore__ inline void Process() {
        for (int64_t offset = 0; offset < length; offset += tileLength) {
            const int32_t count = Lesser(tileLength, length - offset);
            CopyIn(offset, count);
            Compute(count);
            CopyOut(offset, count);
        }
    }

private:
    __aicore__ static inline int64_t Lesser(int64_t a, int64_t b) {
        return a < b ? a : b;
    }

    // DataCopyPad takes any length. DataCopy would drop a tail of less than 32 bytes.
    __aicore__ static inline DataCopyExtParams OneBurst(int32_t count) {
        return {1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
    }

    __aicore__ inline void CopyIn(int64_t offset, int32_t count) {
        LocalTensor<T> xLocal = inQueueX.AllocTensor<T>();
        LocalTensor<T> yLocal = inQueueY.AllocTensor<T>();
        const DataCopyPadExtParams<T> noPadding{false, 0, 0, 0};
        DataCopyPad(xLocal, xGm[offset], OneBurst(count), noPadding);
        DataCopyPad(yLocal, yGm[offset], OneBurst(count), noPadding);
        inQueueX.EnQue(xLocal);
        inQueueY.EnQue(yLocal);
    }

    __aicore__ inline void Compute(int32_t count) {
        LocalTensor<T> xLocal = inQueueX.DeQue<T>();
        LocalTensor<T> yLocal = inQueueY.DeQue<T>();
        LocalTensor<T> zLocal = outQueueZ.AllocTensor<T>();
#if __NPU_ARCH__ == 3510
        Div<T, divConfig>(zLocal, xLocal, yLocal, count);
#else
        Div(zLocal, xLocal, yLocal, count);
#endif
        outQueueZ.EnQue(zLocal);
        inQueueX.FreeTensor(xLocal);
        inQueueY.FreeTensor(yLocal);
    }

    __aicore__ inline void CopyOut(int64_t offset, int32_t count) {
        LocalTensor<T> zLocal = outQueueZ.DeQue<T>();
        DataCopyPad(zGm[offset], zLocal, OneBurst(count));
        outQueueZ.FreeTensor(zLocal);
    }

    TPipe pipe;
    TQue<TPosition::VECIN, BUFFER_NUM> inQueueX, inQueueY;
    TQue<TPosition::VECOUT, BUFFER_NUM> outQueueZ;
    GlobalTensor<T> xGm, yGm, zGm;
    int64_t length, tileLength;
};

extern "C" __global__ __aicore__ void my_operator(GM_ADDR x, GM_ADDR y, GM_ADDR z,
                                                  GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(tilingData, tiling);
    KernelMyOperator<DTYPE_X> op;
    op.Init(x, y, z, tilingData);
    op.Process();
}
