// The cores take the rows in turn. The arithmetic is in float, whatever the dtype.
#include "kernel_operator.h"

using namespace AscendC;

template <typename T> class KernelRowSoftmax {
public:
    __aicore__ inline KernelRowSoftmax(TPipe &pipe, const RowSoftmaxTilingData &tiling)
        : rows(tiling.rows), columns(tiling.columns), scale(tiling.scale) {
        pipe.InitBuffer(inQueue, 2, columns * sizeof(T));
        pipe.InitBuffer(outQueue, 2, columns * sizeof(T));
        pipe.InitBuffer(rowBuf, columns * sizeof(float));
        pipe.InitBuffer(workBuf, columns * sizeof(float));
    }

    __aicore__ inline void Process(GM_ADDR x, GM_ADDR y) {
        GlobalTensor<T> xGm, yGm;
        xGm.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(x), rows * columns);
        yGm.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(y), rows * columns);
        const DataCopyExtParams oneRow{1, static_cast<uint32_t>(columns * sizeof(T)), 0, 0, 0};
        for (int64_t row = GetBlockIdx(); row < rows; row += GetBlockNum()) {
            LocalTensor<T> in = inQueue.AllocTensor<T>();
            DataCopyPad(in, xGm[row * columns], oneRow, DataCopyPadExtParams<T>{false, 0, 0, 0});
            inQueue.EnQue(in);
            Compute();
            LocalTensor<T> out = outQueue.DeQue<T>();
            DataCopyPad(yGm[row * columns], out, oneRow);
            outQueue.FreeTensor(out);
        }
    }

private:
    __aicore__ inline void Compute() {
        LocalTensor<float> row = rowBuf.Get<float>();
        LocalTensor<T> in = inQueue.DeQue<T>();
        LocalTensor<T> out = outQueue.AllocTensor<T>();
        if constexpr (IsSameType<T, float>::value) {
            Normalise(out, in);
        } else {
            Cast(row, in, RoundMode::CAST_NONE, columns);
            Normalise(row, row);
            Cast(out, row, RoundMode::CAST_RINT, columns);
        }
        inQueue.FreeTensor(in);
        outQueue.EnQue(out);
    }

    // Auto-sync, which is on by default, orders these calls and the GetValues between them.
    __aicore__ inline void Normalise(const LocalTensor<float> &dst, const LocalTensor<float> &src) {
        LocalTensor<float> work = workBuf.Get<float>();
        Muls(dst, src, scale, columns);
        ReduceMax(work, dst, work, columns);
        Adds(dst, dst, -work.GetValue(0), columns);
        Exp(dst, dst, columns);
        ReduceSum(work, dst, work, columns);
        Duplicate(work, work.GetValue(0), columns);
        Div(dst, dst, work, columns);
    }

    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    TBuf<TPosition::VECCALC> rowBuf, workBuf;
    int64_t rows;
    int32_t columns;
    float scale;
};

extern "C" __global__ __aicore__ void row_softmax(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
    GET_TILING_DATA(tilingData, tiling);
    TPipe pipe;
    KernelRowSoftmax<DTYPE_X> op(pipe, tilingData);
    op.Process(x, y);
}
