// Faults that only Ascend C can have, and lines and names that only C++ makes hard to find.
#pragma once

#include "harness.h"

__aicore__ inline __ubuf__ float *PointerTo(const Floats &tensor) {
    return reinterpret_cast<__ubuf__ float *>(tensor.GetPhyAddr());
}

// The loop takes one element too many.
// Reports: error gm_overrun in 'y' 512..516, fix "index".
__aicore__ inline void pointer_past_a_tensor(Context &k) {
    const __gm__ float *x = k.x.GetPhyAddr();
    __gm__ float *y = const_cast<__gm__ float *>(k.y.GetPhyAddr());
    for (int32_t i = 0; i < (k.fixed ? N : N + 1); i++) {
        y[i] = 2 * x[i % N]; // FAULT
    }
}

struct Tables {
    constexpr static __gm__ float twos8[8] = {2, 2, 2, 2, 2, 2, 2, 2};
};

// A constant array lies in GM, and is checked as an input is.
// Reports: error gm_overrun in 'twos8' 0..96, fix "elements that are left".
__aicore__ inline void copy_past_a_constant_array(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    GlobalTensor<float> twos;
    twos.SetGlobalBuffer((__gm__ float *)Tables::twos8);
    LOAD(a, twos, k.fixed ? 8 : 24); // FAULT
    PipeBarrier<PIPE_ALL>();
    const float factor = a(7);
    LOAD(a, k.x, N);
    Muls(a, a, factor, N);
    STORE(k.y, a, N);
}

// Reports: error ub_overrun in 'aBuf' 512..516, fix "make the buffer larger".
__aicore__ inline void pointer_past_the_last_buffer(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES); // OTHER
    const Floats a = aBuf.Get<float>();
    PointerTo(a)[k.fixed ? N - 1 : N] = 0; // FAULT
    LOAD(a, k.x, N);
    Muls(a, a, 2.0F, N);
    STORE(k.y, a, N);
}

// Reports: error undefined_data in 'factorBuf' 32..33, fix "Duplicate".
__aicore__ inline void undefined_through_a_pointer(Context &k) {
    Buffer factorBuf;
    k.pipe.InitBuffer(factorBuf, 16 * FLOAT_BYTES); // OTHER
    const Floats factor = factorBuf.Get<float>();
    Duplicate(factor, 1.0F, k.fixed ? 16 : 8);
    const Floats a = Doubled(k);
    const float one = PointerTo(factor)[8]; // FAULT
    Muls(a, a, one, N);
    STORE(k.y, a, N);
}

// The load of `+=` counts, although a store to the same place follows it.
// Reports: error undefined_data in 'sumBuf' 0..1, fix "Duplicate".
__aicore__ inline void sum_that_starts_undefined(Context &k) {
    Buffer sumBuf;
    k.pipe.InitBuffer(sumBuf, 8 * FLOAT_BYTES); // OTHER
    const Floats sum = sumBuf.Get<float>();
    if (k.fixed) {
        sum.SetValue(0, 0.0F);
    }
    PointerTo(sum)[0] += 1; // FAULT
    const Floats a = Doubled(k);
    STORE(k.y, a, N);
}

// Without auto-sync, a load does not wait for pipe V.
// Reports: error pipe_race in 'factorBuf' 4..8, fix "HardEvent::V_S".
__aicore__ inline void race_through_a_pointer(Context &k) {
    Buffer factorBuf;
    k.pipe.InitBuffer(factorBuf, 8 * FLOAT_BYTES);
    const Floats factor = factorBuf.Get<float>();
    const Floats a = Doubled(k);
    Duplicate(factor, 1.0F, 8); // OTHER
    if (k.fixed) {
        Sync<HardEvent::V_S>();
    }
    const float one = PointerTo(factor)[1]; // FAULT
    Muls(a, a, one, N);
    STORE(k.y, a, N);
}

// The second pool has the bytes of the first, which may still be on their way out.
// Reports: error pipe_race in 'secondBuf' 0..512, fix "HardEvent::MTE3_MTE2".
__aicore__ inline void pools_that_share_memory(Context &k) {
    TBufPool<TPosition::VECCALC> firstPool, secondPool;
    k.pipe.InitBufPool(firstPool, N * FLOAT_BYTES);
    k.pipe.InitBufPool(secondPool, N * FLOAT_BYTES, firstPool);
    Buffer firstBuf, secondBuf;
    firstPool.InitBuffer(firstBuf, N * FLOAT_BYTES);
    const Floats a = firstBuf.Get<float>();
    LOAD(a, k.x, N);
    Muls(a, a, 2.0F, N);
    STORE(k.y, a, N); // OTHER
    Sync<HardEvent::V_MTE2>();
    if (k.fixed) {
        Sync<HardEvent::MTE3_MTE2>();
    }
    firstPool.Reset();
    secondPool.InitBuffer(secondBuf, N * FLOAT_BYTES);
    COPY_IN(secondBuf.Get<float>(), k.x, N); // FAULT
}

__BLOCK_LOCAL__ __inline__ int64_t g_start;

// Each of the four cores has its own g_start, so what core 0 puts there reaches no other.
// Reports: error core_race in 'y' 0..128, fix "its own bytes". Also: unwritten_output.
__aicore__ inline void per_core_global(Context &k) {
    if (k.fixed || GetBlockIdx() == 0) {
        g_start = (GetBlockNum() - 1 - GetBlockIdx()) * 32;
    }
    const Floats a = Doubled(k);
    SyncAll();
    STORE(k.y[g_start], a[g_start], 32); // FAULT OTHER
}

using Binary = void (*)(const Floats &, const Floats &, const Floats &, const int32_t &);

// Reports: error ub_overrun in 'aBuf' 0..544, fix "reduce the count".
template <Binary OPERATION> __aicore__ inline void call_by_pointer(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES); // OTHER
    const Floats a = aBuf.Get<float>();
    LOAD(a, k.x, N);
    OPERATION(a, a, a, k.fixed ? N : N + 8); // FAULT
    STORE(k.y, a, N);
}

// Reports: error misaligned in 'aBuf' 4..36, fix "round the offset".
__aicore__ inline void call_by_a_variable(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES); // OTHER
    const Floats a = aBuf.Get<float>();
    const Binary volatile operation = Mul<float>;
    Duplicate(a, 1.0F, N);
    operation(a[k.fixed ? 0 : 1], a[64], a[64], 8); // FAULT
    const Floats b = Doubled(k);
    STORE(k.y, b, N);
}

// The same helper is right for one caller, and wrong for the other.
// Reports: error ub_overrun in 'buffers[1]' 0..512, fix "make the buffer larger".
struct through_helpers {
    Buffer buffers[2];

    __aicore__ inline void Clear(const Floats &tensor) {
        Duplicate(tensor, 0.0F, N); // FAULT
    }

    __aicore__ inline void ClearBoth() {
        Clear(buffers[0].Get<float>());
        Clear(buffers[1].Get<float>()); // CALLER
    }

    __aicore__ inline explicit through_helpers(Context &k) {
        k.pipe.InitBuffer(this->buffers[0], N * FLOAT_BYTES);
        k.pipe.InitBuffer(this->buffers[1], k.fixed ? N * FLOAT_BYTES : 32); // OTHER
        ClearBoth();                                                         // CALLER
        const Floats a = Doubled(k);
        STORE(k.y, a, N);
    }
};

// A tensor at a fixed address has no TBuf, and takes the name of its variable.
// Reports: error ub_overrun in 'tile' 0..512, fix "make the buffer larger".
__aicore__ inline void tensor_at_an_address(Context &k) {
    LocalTensor<float> tile(TPosition::VECCALC, 0, k.fixed ? N : HALF); // OTHER
    LOAD(tile, k.x, N);                                                 // FAULT
    Muls(tile, tile, 2.0F, N);
    STORE(k.y, tile, N);
}

// DataCopyPad's length is in bytes, and the message uses the parameter's Ascend C name.
// Reports: error bad_argument, fix "blockLen in bytes".
__aicore__ inline void length_in_elements(Context &k) {
    const Floats a = Doubled(k);
    const DataCopyExtParams copy{1, uint32_t(k.fixed ? N * FLOAT_BYTES : N - 1), 0, 0, 0};
    Sync<HardEvent::V_MTE3>();
    DataCopyPad(k.y, a, copy); // FAULT
}

// A copy has at most 4095 bursts.
// Reports: error bad_argument, fix "split the work".
__aicore__ inline void too_many_bursts(Context &k) {
    const Floats a = Doubled(k);
    const DataCopyParams blocks{uint16_t(k.fixed ? N / 8 : 4096), 1, 0, 0};
    Sync<HardEvent::V_MTE3>();
    DataCopy(k.y, a, blocks); // FAULT
}

__aicore__ inline void OfferLanguage(Context &k) {
    OFFER(too_many_bursts);
    OFFER(pointer_past_a_tensor);
    OFFER(copy_past_a_constant_array);
    OFFER(pointer_past_the_last_buffer);
    OFFER(undefined_through_a_pointer);
    OFFER(sum_that_starts_undefined);
    OFFER(race_through_a_pointer);
    OFFER(pools_that_share_memory);
    OFFER(per_core_global);
    OFFER(call_by_a_variable);
    OFFER(tensor_at_an_address);
    OFFER(length_in_elements);
    if (k.Wants("call_by_pointer")) {
        call_by_pointer<Add<float>>(k);
    } else if (k.Wants("through_helpers")) {
        through_helpers{k};
    }
}
