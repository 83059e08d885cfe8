// Register-based RMS norm of half rows, with float arithmetic.
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t LANES = GetVecLen() / sizeof(float);
constexpr float EPSILON = 1e-6F;
constexpr Reg::CastTrait widen = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                  Reg::MaskMergeMode::ZEROING, RoundMode::UNKNOWN};
constexpr Reg::CastTrait narrow = {Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT,
                                   Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};

__simd_callee__ inline void LoadWide(Reg::RegTensor<float> &to, __ubuf__ half *from,
                                     Reg::MaskReg &mask) {
    Reg::RegTensor<half> packed;
    Reg::LoadAlign<half, Reg::LoadDist::DIST_UNPACK_B16>(packed, from);
    Reg::Cast<float, half, widen>(to, packed, mask);
}

__simd_vf__ inline void Normalise(__ubuf__ half *y, __ubuf__ half *x, __ubuf__ half *gamma,
                                  uint32_t columns) {
    const uint16_t repeats = (columns + LANES - 1) / LANES;
    Reg::MaskReg all = Reg::CreateMask<float, Reg::MaskPattern::ALL>();
    Reg::MaskReg mask;
    Reg::RegTensor<float> value, weight, sum, root, scale;
    Reg::RegTensor<half> packed;
    Reg::Duplicate(sum, 0.0F);
    uint32_t left = columns;
    for (uint16_t i = 0; i < repeats; i++) {
        mask = Reg::UpdateMask<float>(left);
        LoadWide(value, x + i * LANES, mask);
        Reg::MulAddDst(sum, value, value, all);
    }
    Reg::ReduceSum(root, sum, all);
    Reg::Duplicate(root, root, all);
    Reg::Muls(root, root, 1.0F / columns, all);
    Reg::Adds(root, root, EPSILON, all);
    Reg::Sqrt(root, root, all);
    Reg::Duplicate(scale, 1.0F);
    Reg::Div(scale, scale, root, all);
    left = columns;
    for (uint16_t i = 0; i < repeats; i++) {
        mask = Reg::UpdateMask<float>(left);
        LoadWide(value, x + i * LANES, mask);
        LoadWide(weight, gamma + i * LANES, mask);
        Reg::Mul(value, value, scale, mask);
        Reg::Mul(value, value, weight, mask);
        Reg::Cast<half, float, narrow>(packed, value, mask);
        Reg::StoreAlign<half, Reg::StoreDist::DIST_PACK_B32>(y + i * LANES, packed, mask);
    }
}

using InQueue = TQue<TPosition::VECIN, 1>;

__aicore__ inline GlobalTensor<half> Global(GM_ADDR address) {
    GlobalTensor<half> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ half *>(address));
    return tensor;
}

__aicore__ inline LocalTensor<half> CopyIn(InQueue &queue, const GlobalTensor<half> &from,
                                           const DataCopyExtParams &oneRow) {
    LocalTensor<half> row = queue.AllocTensor<half>();
    DataCopyPad(row, from, oneRow, DataCopyPadExtParams<half>{false, 0, 0, 0});
    queue.EnQue(row);
    return queue.DeQue<half>();
}

__aicore__ inline __ubuf__ half *At(const LocalTensor<half> &tensor) {
    return (__ubuf__ half *)tensor.GetPhyAddr();
}

extern "C" __global__ __aicore__ void rms_norm(GM_ADDR x, GM_ADDR gamma, GM_ADDR y,
                                               GM_ADDR workspace, GM_ADDR tiling) {
    GET_TILING_DATA(plan, tiling);
    const uint32_t rowBytes = plan.columns * sizeof(half);
    const DataCopyExtParams oneRow{1, rowBytes, 0, 0, 0};
    TPipe pipe;
    InQueue xQueue, gammaQueue;
    TQue<TPosition::VECOUT, 1> yQueue;
    pipe.InitBuffer(xQueue, 2, rowBytes);
    pipe.InitBuffer(gammaQueue, 1, rowBytes);
    pipe.InitBuffer(yQueue, 2, rowBytes);
    LocalTensor<half> weights = CopyIn(gammaQueue, Global(gamma), oneRow);
    const int64_t first = GetBlockIdx() * plan.coreRows;
    const int64_t end = Std::min<int64_t>(first + plan.coreRows, plan.rows);
    for (int64_t row = first; row < end; row++) {
        LocalTensor<half> in = CopyIn(xQueue, Global(x)[row * plan.columns], oneRow);
        LocalTensor<half> out = yQueue.AllocTensor<half>();
        asc_vf_call<Normalise>(At(out), At(in), At(weights), plan.columns);
        xQueue.FreeTensor(in);
        yQueue.EnQue(out);
        out = yQueue.DeQue<half>();
        DataCopyPad(Global(y)[row * plan.columns], out, oneRow);
        yQueue.FreeTensor(out);
    }
    gammaQueue.FreeTensor(weights);
}
