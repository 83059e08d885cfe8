// z = x / y for 64 elements, and then divisions by one in every form of call. With subnormal
// quotients, each line that is marked "needs" loses them under the default mode.
#include "kernel_operator.h"

constexpr int32_t COUNT = 64;

#if __NPU_ARCH__ == 3510
static constexpr AscendC::DivConfig divConfig = {AscendC::DivAlgo::PRECISION_0ULP_FTZ_TRUE};

template <typename R> __aicore__ inline void Divide(R &z, R &one, AscendC::Reg::MaskReg &mask) {
    AscendC::Reg::Div(z, z, one, mask); // needs
}

template <typename T> __aicore__ inline void InRegisters(__ubuf__ T *z) {
    __VEC_SCOPE__ {
        uint32_t count = COUNT;
        AscendC::Reg::MaskReg mask = AscendC::Reg::UpdateMask<T>(count);
        AscendC::Reg::RegTensor<T> value, unit;
        AscendC::Reg::Duplicate(unit, static_cast<T>(1));
        AscendC::Reg::LoadAlign(value, z);
        Divide(value, unit, mask);
        AscendC::Reg::StoreAlign(z, value, mask);
    }
}
#endif

template <typename T> __aicore__ inline void Compute(AscendC::LocalTensor<T> x) {
    auto y = x[COUNT];
    auto one = x[2 * COUNT];
    AscendC::Duplicate(one, static_cast<T>(1), COUNT);
    if (x.GetSize() > 0)
        Div(x, x, y, COUNT); // needs
    else
        AscendC::Duplicate(x, static_cast<T>(0), COUNT);
    AscendC::Div(y, x, one, // needs
                 COUNT, 1, {1, 1, 1, 8, 8, 8});
#if __NPU_ARCH__ == 3510
    if constexpr (sizeof(T) == 4) {
        AscendC::Div<float, divConfig>(one, one, one, COUNT);
        AscendC::Div<float, divConfig>(y, y, one, COUNT); // needs
    }
    InRegisters(reinterpret_cast<__ubuf__ T *>(y.GetPhyAddr()));
#endif
}

extern "C" __global__ __aicore__ void div_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR workspace,
                                                 GM_ADDR tiling) {
    using T = DTYPE_X;
    AscendC::TPipe pipe;
    AscendC::TBuf<AscendC::TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 3 * COUNT * sizeof(T));
    AscendC::LocalTensor<T> local = buffer.Get<T>();
    AscendC::GlobalTensor<T> tensors[3];
    tensors[0].SetGlobalBuffer(reinterpret_cast<__gm__ T *>(x));
    tensors[1].SetGlobalBuffer(reinterpret_cast<__gm__ T *>(y));
    tensors[2].SetGlobalBuffer(reinterpret_cast<__gm__ T *>(z));
    AscendC::DataCopy(local, tensors[0], COUNT);
    AscendC::DataCopy(local[COUNT], tensors[1], COUNT);
    AscendC::PipeBarrier<PIPE_ALL>();
    Compute(local);
    AscendC::PipeBarrier<PIPE_ALL>();
    AscendC::DataCopy(tensors[2], local[COUNT], COUNT);
}
