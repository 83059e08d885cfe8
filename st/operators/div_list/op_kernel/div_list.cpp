// ys[i] = xs[i] / divisor * scale, with one member to a core at a time.
#include "kernel_operator.h"

#include "div_list_tiling.h"

using namespace AscendC;

constexpr uint32_t TILE_BYTES = 4096;

template <typename T> __aicore__ inline GlobalTensor<T> Member(GM_ADDR list, uint32_t index) {
    const __gm__ uint64_t *words = reinterpret_cast<__gm__ uint64_t *>(list);
    GlobalTensor<T> member;
    member.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(words[words[0] / 8 + index]));
    return member;
}

template <bool HAS_DIVISOR>
__global__ __aicore__ void div_list(GM_ADDR xs, GM_ADDR divisor, GM_ADDR ys, GM_ADDR workspace,
                                    GM_ADDR tiling) {
    using T = DTYPE_XS;
    REGISTER_TILING_DEFAULT(DivListTiling);
    GET_TILING_DATA(plan, tiling);
    if ((divisor != nullptr) != HAS_DIVISOR) {
        return; // which leaves the outputs unwritten
    }
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffers[2];
    pipe.InitBuffer(buffers[0], TILE_BYTES);
    pipe.InitBuffer(buffers[1], TILE_BYTES);
    const LocalTensor<T> x = buffers[0].Get<T>();
    const LocalTensor<T> d = buffers[1].Get<T>();
    GlobalTensor<T> divisors;
    divisors.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(divisor));
    for (uint32_t i = GetBlockIdx(); i < plan.members; i += GetBlockNum()) {
        const uint32_t length = plan.lengths[i];
        const DataCopyExtParams copy{1, static_cast<uint32_t>(length * sizeof(T)), 0, 0, 0};
        const DataCopyPadExtParams<T> pad{false, 0, 0, 0};
        DataCopyPad(x, Member<T>(xs, i), copy, pad);
        if constexpr (HAS_DIVISOR) {
            DataCopyPad(d, divisors, copy, pad);
        }
        PipeBarrier<PIPE_ALL>();
        if constexpr (HAS_DIVISOR) {
            Div(x, x, d, length); // only auto-sync orders it before the next line
        }
        Muls(x, x, static_cast<T>(plan.scale), length);
        PipeBarrier<PIPE_ALL>();
        DataCopyPad(Member<T>(ys, i), x, copy);
        PipeBarrier<PIPE_ALL>();
    }
}
