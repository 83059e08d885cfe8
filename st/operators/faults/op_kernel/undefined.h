// Undefined data that reaches an output or a scalar, and outputs that are never written.
#pragma once

#include "harness.h"

// What an earlier kernel left in UB may be NaN or infinite, and 0 times that is NaN.
// Reports: error undefined_data in 'y' 0..512, fix "Duplicate".
__aicore__ inline void zeros_by_multiplying(Context &k) {
    Buffer sumBuf;
    k.pipe.InitBuffer(sumBuf, N * FLOAT_BYTES);
    const Floats sum = sumBuf.Get<float>();
    if (k.fixed) {
        Duplicate(sum, 0.0F, N);
    } else {
        Muls(sum, sum, 0.0F, N); // OTHER
    }
    Add(sum, sum, Doubled(k), N);
    STORE(k.y, sum, N); // FAULT
}

// Rows of 4 bytes are read 32 apart, so most come from beyond the data.
// Reports: error undefined_data in 'y' 64..512, fix "one burst".
__aicore__ inline void packed_rows_in_a_large_buffer(Context &k) {
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, 8 * N * FLOAT_BYTES); // OTHER
    const Floats b = bBuf.Get<float>();
    const DataCopyExtParams rows{N, FLOAT_BYTES, 0, 0, 0};
    DataCopy(b, Doubled(k), N);
    Sync<HardEvent::V_MTE3>();
    DataCopyPad(k.y, b, k.fixed ? Burst(N) : rows); // FAULT
}

// A loop over the whole block reads three copies of the first element, and drops them.
// Reports: warning undefined_data in 'rowBuf' 20..24, fix "leave those lanes out".
__aicore__ inline void scalar_from_padding(Context &k) {
    Buffer rowBuf;
    k.pipe.InitBuffer(rowBuf, 8 * FLOAT_BYTES);
    const Floats row = rowBuf.Get<float>();
    COPY_IN(row, k.x, 5); // OTHER
    Sync<HardEvent::MTE2_S>();
    for (int i = 0; i < (k.fixed ? 5 : 8); i++) {
        (void)row.GetValue(i); // FAULT
    }
    const Floats a = Doubled(k);
    STORE(k.y, a, N);
}

// Without isPad, nothing defines the rest of the block, so the sum takes in three stray lanes.
// Reports: error undefined_data in 'sumBuf' 0..4, fix "leave those lanes out".
__aicore__ inline void sum_over_padding(Context &k) {
    Buffer rowBuf;
    k.pipe.InitBuffer(rowBuf, 8 * FLOAT_BYTES);
    const Floats row = rowBuf.Get<float>();
    Buffer sumBuf;
    k.pipe.InitBuffer(sumBuf, 8 * FLOAT_BYTES);
    const Floats sum = sumBuf.Get<float>();
    const DataCopyPadExtParams<float> zeros{k.fixed, 0, uint8_t(k.fixed ? 3 : 0), 0};
    DataCopyPad(row, k.x, Burst(5), zeros);
    Sync<HardEvent::MTE2_V>();
    WholeReduceSum(sum, row, uint64_t(8), 1, 1, 1, 8); // OTHER
    (void)sum.GetValue(0);                             // FAULT
    const Floats a = Doubled(k);
    STORE(k.y, a, N);
}

// Lanes that the mask leaves out keep their old bytes.
// Reports: error undefined_data in 'y' 240..256, fix "fill the buffer".
__aicore__ inline void short_mask(Context &k) {
    const Floats a = Doubled(k);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES); // OTHER
    const Floats b = bBuf.Get<float>();
    const UnaryRepeatParams dense;
    Adds(b, a, 0.0F, uint64_t(k.fixed ? 64 : 60), 2, dense);
    STORE(k.y, b, N); // FAULT
}

// The workspace does not start as zeros.
// Reports: error undefined_data in 'y' 0..512, fix "fill".
__aicore__ inline void workspace_taken_for_zeros(Context &k) {
    Buffer sumBuf;
    k.pipe.InitBuffer(sumBuf, N * FLOAT_BYTES);
    const Floats sum = sumBuf.Get<float>();
    if (k.fixed) {
        InitOutput<float>(k.workspace, N, 0.0F);
        Sync<HardEvent::MTE3_MTE2>();
    }
    LOAD(sum, k.workspace, N);
    Add(sum, sum, Doubled(k), N); // OTHER
    STORE(k.y, sum, N);           // FAULT
}

// Nor does it for the scalar unit.
// Reports: error undefined_data in 'workspace' 12..16, fix "write the element first".
__aicore__ inline void scalar_from_fresh_workspace(Context &k) {
    k.workspace.SetValue(k.fixed ? 3 : 2, 1.0F);
    (void)k.workspace.GetValue(3); // FAULT
    const Floats a = Doubled(k);
    STORE(k.y, a, N);
}

// An atomic copy adds to what is there.
// Reports: error undefined_data in 'y' 0..512, fix "InitOutput".
__aicore__ inline void atomic_without_clearing(Context &k) {
    const Floats a = Doubled(k);
    if (k.fixed) {
        InitOutput<float>(k.y, N, 0.0F);
        PipeBarrier<PIPE_MTE3>();
    }
    SetAtomicAdd<float>(); // OTHER
    STORE(k.y, a, N);      // FAULT
    SetAtomicNone();
}

// One clear bit chooses lane 9 of a buffer that was never written.
// Reports: error undefined_data in 'y' 36..40, fix "fill the buffer".
__aicore__ inline void select_of_an_undefined_lane(Context &k) {
    const Floats a = Doubled(k);
    Buffer staleBuf;
    k.pipe.InitBuffer(staleBuf, N * FLOAT_BYTES);
    const Floats stale = staleBuf.Get<float>();
    Buffer bitsBuf;
    k.pipe.InitBuffer(bitsBuf, 8 * FLOAT_BYTES);
    const LocalTensor<int32_t> bits = bitsBuf.Get<int32_t>();
    Duplicate(bits, -1, 8);
    bits.SetValue(0, k.fixed ? -1 : ~(1 << 9));
    const LocalTensor<uint8_t> mask = bits.ReinterpretCast<uint8_t>();
    Select(a, mask, a, stale, SELMODE::VSEL_TENSOR_TENSOR_MODE, N); // OTHER
    STORE(k.y, a, N);                                               // FAULT
}

// The last three bits of the comparison come from undefined lanes, and Select uses them.
// Reports: error undefined_data in 'y' 500..512, fix "leave those lanes out".
__aicore__ inline void select_by_undefined_bits(Context &k) {
    const Floats a = Doubled(k);
    Buffer onesBuf;
    k.pipe.InitBuffer(onesBuf, N * FLOAT_BYTES);
    const Floats ones = onesBuf.Get<float>();
    Buffer bitsBuf;
    k.pipe.InitBuffer(bitsBuf, 8 * FLOAT_BYTES);
    const LocalTensor<int32_t> bits = bitsBuf.Get<int32_t>();
    Duplicate(ones, 1.0F, k.fixed ? N : N - 3);
    CompareScalar(bits.ReinterpretCast<uint8_t>(), ones, 0.0F, CMPMODE::GT, N); // OTHER
    Select(a, bits.ReinterpretCast<uint8_t>(), a, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, N);
    STORE(k.y, a, N); // FAULT
}

// Gather reads a lane of its source that was never written.
// Reports: error undefined_data in 'y' 508..512, fix "fill the buffer".
__aicore__ inline void gather_of_an_undefined_lane(Context &k) {
    Buffer tableBuf;
    k.pipe.InitBuffer(tableBuf, N * FLOAT_BYTES); // OTHER
    const Floats table = tableBuf.Get<float>();
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    Adds(table, Doubled(k), 0.0F, k.fixed ? N : N - 1);
    Gather(b, table, OffsetsInOrder(k), 0, N);
    STORE(k.y, b, N); // FAULT
}

// An undefined offset could address anything, so it is reported at once.
// Reports: error undefined_data in 'partBuf' 480..484, fix "fill the buffer".
__aicore__ inline void gather_by_undefined_offsets(Context &k) {
    const Floats a = Doubled(k);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    Buffer partBuf;
    k.pipe.InitBuffer(partBuf, N * FLOAT_BYTES); // OTHER
    const LocalTensor<uint32_t> part = partBuf.Get<uint32_t>();
    DataCopy(part, OffsetsInOrder(k), k.fixed ? N : N - 8);
    Gather(b, a, part, 0, N); // FAULT
    STORE(k.y, b, N);
}

// The mode applies to InitOutput too, which then adds 0 to what is there.
// Reports: error undefined_data in 'y' 0..512, fix "before the mode is set".
__aicore__ inline void clearing_in_atomic_mode(Context &k) {
    const Floats a = Doubled(k);
    if (k.fixed) {
        InitOutput<float>(k.y, N, -3.0F);
        PipeBarrier<PIPE_ALL>();
    }
    SetAtomicAdd<float>();                            // OTHER
    InitOutput<float>(k.y, N, k.fixed ? 3.0F : 0.0F); // FAULT
    STORE(k.y, a, N);
    SetAtomicNone();
}

// The first copy's undefined data is overwritten, so only the last is to blame.
// Reports: error undefined_data in 'y' 32..64, fix "fill the buffer".
__aicore__ inline void undefined_beside_a_repair(Context &k) {
    const Floats a = Doubled(k);
    Buffer freshBuf;
    k.pipe.InitBuffer(freshBuf, N * FLOAT_BYTES); // OTHER
    const Floats fresh = freshBuf.Get<float>();
    STORE(k.y, fresh, N);
    PipeBarrier<PIPE_MTE3>();
    COPY_OUT(k.y, a, N);
    PipeBarrier<PIPE_MTE3>();
    COPY_OUT(k.y[8], (k.fixed ? a : fresh)[8], 8); // FAULT
}

// Filling the buffer first does not help, since the copy overwrites the rest of its last block.
// Reports: error undefined_data in 'y' 500..512, fix "rightPadding".
__aicore__ inline void padding_copied_out(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Duplicate(a, 0.0F, N);
    Sync<HardEvent::V_MTE2>();
    LOAD(a, k.x, k.fixed ? N : N - 3);
    Muls(a, a, 2.0F, N); // OTHER
    STORE(k.y, a, N);    // FAULT
}

// The loop takes only whole tiles. No line is to blame, so the finding has none.
// Reports: error unwritten_output in 'y' 384..512, fix "last tile".
__aicore__ inline void no_last_tile(Context &k) {
    const Floats a = Doubled(k);
    for (int64_t at = 0; k.fixed ? at < N : at + 48 <= N; at += 48) {
        STORE(k.y[at], a[at], Lesser(48, N - at));
    }
}

__aicore__ inline void OfferUndefined(Context &k) {
    OFFER(zeros_by_multiplying);
    OFFER(packed_rows_in_a_large_buffer);
    OFFER(sum_over_padding);
    OFFER(scalar_from_padding);
    OFFER(short_mask);
    OFFER(workspace_taken_for_zeros);
    OFFER(scalar_from_fresh_workspace);
    OFFER(atomic_without_clearing);
    OFFER(select_of_an_undefined_lane);
    OFFER(select_by_undefined_bits);
    OFFER(gather_of_an_undefined_lane);
    OFFER(gather_by_undefined_offsets);
    OFFER(clearing_in_atomic_mode);
    OFFER(undefined_beside_a_repair);
    OFFER(padding_copied_out);
    OFFER(no_last_tile);
}
