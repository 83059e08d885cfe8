// Arguments that the device would truncate or refuse, and modes that outlive the kernel.
#pragma once

#include "harness.h"

// The 910B has no Scatter.
// Reports: error unsupported, fix "__NPU_ARCH__".
__aicore__ inline void scatter_on_any_chip(Context &k) {
    const Floats a = Doubled(k);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    const LocalTensor<uint32_t> offsets = OffsetsInOrder(k);
    if (k.fixed && __NPU_ARCH__ == 2201) {
        Gather(b, a, offsets, 0, N);
    } else {
        Scatter(b, a, offsets, 0, N); // FAULT
    }
    STORE(k.y, b, N);
}

// The 950 does not promise that a count of 0 does nothing.
// Reports: warning empty_instruction, fix "skip the call".
__aicore__ inline void empty_tail(Context &k) {
    const Floats a = Doubled(k);
    const int64_t tail = N % 64;
    if (!k.fixed || tail > 0) {
        Muls(a, a, 2.0F, tail); // FAULT
    }
    STORE(k.y, a, N);
}

#if __NPU_ARCH__ == 3510
static constexpr SqrtConfig sqrtConfig = {SqrtAlgo::PRECISION_0ULP_FTZ_FALSE};

// The 950's 0 ULP Sqrt is promised only up to 2^126.
// Reports: warning sqrt_range, fix "scale the operand".
__aicore__ inline void huge_square_root(Context &k) {
    const Floats a = Doubled(k);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    Duplicate(b, k.fixed ? 0x1p125F : 0x1p127F, N);
    Sqrt<float, sqrtConfig>(b, b, N); // FAULT
    STORE(k.y, a, N);
}
#endif

// The next kernel would start in counter mode.
// Reports: warning mode_left_set, fix "SetMaskNorm".
__aicore__ inline void counter_mode_left_on(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    const UnaryRepeatParams dense;
    LOAD(a, k.x, N);
    SetMaskCount(); // FAULT
    SetVectorMask<float, MaskMode::COUNTER>(0, N);
    Muls<float, false>(a, a, 2.0F, MASK_PLACEHOLDER, 1, dense);
    if (k.fixed) {
        SetMaskNorm();
        ResetMask();
    }
    STORE(k.y, a, N);
}

// The next kernel's copies would add.
// Reports: warning mode_left_set, fix "SetAtomicNone".
__aicore__ inline void atomics_left_on(Context &k) {
    const Floats a = Doubled(k);
    InitOutput<float>(k.y, N, 0.0F);
    PipeBarrier<PIPE_MTE3>();
    SetAtomicAdd<float>(); // FAULT
    STORE(k.y, a, N);
    if (k.fixed) {
        SetAtomicNone();
    }
}

__aicore__ inline void OfferArguments(Context &k) {
    OFFER(scatter_on_any_chip);
    OFFER(empty_tail);
#if __NPU_ARCH__ == 3510
    OFFER(huge_square_root);
#endif
    OFFER(counter_mode_left_on);
    OFFER(atomics_left_on);
}
