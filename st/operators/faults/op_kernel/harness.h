// What the faulty kernels share. Those with a namesake in st/kernels/faults are its twin.
//
// The comment above a kernel says what the checker reports, at the line marked FAULT. OTHER marks
// the finding's second line, and CALLER the lines that lead to the first.
// st/test_ascendc_faults.py reads these comments.
#pragma once

#include "faults_tiling.h"
#include "kernel_operator.h"

using namespace AscendC;
using Floats = LocalTensor<float>;
using Buffer = TBuf<TPosition::VECCALC>;
using InQueue = TQue<TPosition::VECIN, 1>;
using OutQueue = TQue<TPosition::VECOUT, 1>;

struct Context {
    TPipe pipe;
    GlobalTensor<float> x, y, workspace; // N floats each
    const char *kernel;
    bool fixed;

    __aicore__ inline bool Wants(const char *name) const {
        int32_t i = 0;
        while (name[i] != '\0' && name[i] == kernel[i]) {
            i++;
        }
        return name[i] == kernel[i];
    }
};

#define OFFER(function) (k.Wants(#function) ? function(k) : void())

__aicore__ inline int64_t Lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

__aicore__ inline int64_t Greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

__aicore__ inline DataCopyExtParams Burst(int64_t count) {
    return {1, static_cast<uint32_t>(count * FLOAT_BYTES), 0, 0, 0};
}

template <HardEvent EVENT> __aicore__ inline void Sync() {
    const TEventID id = GetTPipePtr()->FetchEventID(EVENT);
    SetFlag<EVENT>(id);
    WaitFlag<EVENT>(id);
}

// These are macros so that a finding names the kernel's line.
#define COPY_IN(to, from, count) DataCopyPad(to, from, Burst(count), DataCopyPadExtParams<float>())
#define COPY_OUT(to, from, count) DataCopyPad(to, from, Burst(count))
// A copy from GM that pipe V waits for, and a copy to GM that waits for pipe V.
#define LOAD(to, from, count) (COPY_IN(to, from, count), Sync<HardEvent::MTE2_V>())
#define STORE(to, from, count) (Sync<HardEvent::V_MTE3>(), COPY_OUT(to, from, count))

// A buffer that pipe V fills with 2 * x.
__aicore__ inline Floats Doubled(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    LOAD(a, k.x, N);
    Muls(a, a, 2.0F, N);
    return a;
}

// A buffer for Gather that pipe V fills with 0, 4, 8, ...
__aicore__ inline LocalTensor<uint32_t> OffsetsInOrder(Context &k) {
    Buffer offsetsBuf;
    k.pipe.InitBuffer(offsetsBuf, N * FLOAT_BYTES);
    const LocalTensor<int32_t> offsets = offsetsBuf.Get<int32_t>();
    CreateVecIndex(offsets, 0, N);
    Muls(offsets, offsets, FLOAT_BYTES, N);
    return offsets.ReinterpretCast<uint32_t>();
}
