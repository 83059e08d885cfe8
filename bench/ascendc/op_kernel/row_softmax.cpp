// Memory-based softmax. It issues the same instructions and flags as examples/softmax/softmax.c.
#include "kernel_operator.h"

using namespace AscendC;

template <HardEvent event> __aicore__ inline void SetAndWait() {
    SetFlag<event>(0);
    WaitFlag<event>(0);
}

struct Buffers {
    LocalTensor<float> x, y, scratch, result;
};

__aicore__ inline void ComputeRow(const Buffers &ub, int32_t length) {
    ReduceMax(ub.result, ub.x, ub.scratch, length, false);
    SetAndWait<HardEvent::V_S>();
    const float greatest = ub.result.GetValue(0);
    WaitFlag<HardEvent::MTE3_V>(0);
    Adds(ub.y, ub.x, -greatest, length);
    PipeBarrier<PIPE_V>();
    Exp(ub.y, ub.y, length);
    PipeBarrier<PIPE_V>();
    ReduceSum(ub.result, ub.y, ub.scratch, length);
    SetAndWait<HardEvent::V_S>();
    Duplicate(ub.x, ub.result.GetValue(0), length);
    PipeBarrier<PIPE_V>();
    Div(ub.y, ub.y, ub.x, length);
}

extern "C" __global__ __aicore__ void row_softmax(GM_ADDR x, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
    GET_TILING_DATA(plan, tiling);
    const uint32_t rowBytes = plan.columns * sizeof(float);
    GlobalTensor<float> xGm, yGm;
    xGm.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(x));
    yGm.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(y));
    TPipe pipe;
    TBuf<TPosition::VECCALC> xBuf, yBuf, scratchBuf, resultBuf;
    pipe.InitBuffer(xBuf, rowBytes);
    pipe.InitBuffer(yBuf, rowBytes);
    pipe.InitBuffer(scratchBuf, (plan.columns + 63) / 64 * 2 * sizeof(float));
    pipe.InitBuffer(resultBuf, 32);
    const Buffers ub{xBuf.Get<float>(), yBuf.Get<float>(), scratchBuf.Get<float>(),
                     resultBuf.Get<float>()};
    const DataCopyExtParams oneRow{1, rowBytes, 0, 0, 0};
    const int64_t first = GetBlockIdx() * plan.coreRows;
    const int64_t end = Std::min<int64_t>(first + plan.coreRows, plan.rows);

    SetFlag<HardEvent::V_MTE2>(0);
    SetFlag<HardEvent::MTE3_V>(0);
    for (int64_t row = first; row < end; row++) {
        WaitFlag<HardEvent::V_MTE2>(0);
        DataCopyPad(ub.x, xGm[row * plan.columns], oneRow,
                    DataCopyPadExtParams<float>{false, 0, 0, 0});
        SetAndWait<HardEvent::MTE2_V>();
        ComputeRow(ub, plan.columns);
        SetFlag<HardEvent::V_MTE2>(0);
        SetAndWait<HardEvent::V_MTE3>();
        DataCopyPad(yGm[row * plan.columns], ub.y, oneRow);
        SetFlag<HardEvent::MTE3_V>(0);
    }
    WaitFlag<HardEvent::V_MTE2>(0);
    WaitFlag<HardEvent::MTE3_V>(0);
}
