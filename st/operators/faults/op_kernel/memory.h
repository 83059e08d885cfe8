// Bounds, alignment, the UB budget and overlapping operands.
#pragma once

#include "harness.h"

// The copy runs on into the next buffer, though it stays inside UB.
// Reports: error ub_overrun in 'aBuf' 0..512, fix "make the buffer larger".
__aicore__ inline void small_buffer(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, (k.fixed ? N : HALF) * FLOAT_BYTES); // OTHER
    const Floats a = aBuf.Get<float>();
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    LOAD(a, k.x, N); // FAULT
    Muls(b, a, 2.0F, N);
    STORE(k.y, b, N);
}

// A repeat stride counts blocks, and not elements.
// Reports: error ub_overrun in 'aBuf' 0..2304, fix "strides".
__aicore__ inline void stride_in_elements(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES); // OTHER
    const Floats a = aBuf.Get<float>();
    const UnaryRepeatParams strides = {1, 1, uint8_t(k.fixed ? 8 : 64), 8};
    LOAD(a, k.x, N);
    Muls(a, a, 2.0F, uint64_t(64), 2, strides); // FAULT
    STORE(k.y, a, N);
}

// In UB each burst of DataCopyPad starts on a block, so rows of 4 bytes are 32 apart.
// Reports: error ub_overrun in 'bBuf' 0..4068, fix "one burst".
__aicore__ inline void packed_rows(Context &k) {
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES); // OTHER
    const Floats b = bBuf.Get<float>();
    const DataCopyExtParams rows{N, FLOAT_BYTES, 0, 0, 0};
    DataCopy(b, Doubled(k), N);
    Sync<HardEvent::V_MTE3>();
    DataCopyPad(k.y, b, k.fixed ? Burst(N) : rows); // FAULT
}

// The last tile is shorter than the others.
// Reports: error gm_overrun in 'x' 384..576, fix "elements that are left".
__aicore__ inline void full_last_tile(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, 3 * HALF * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    for (int64_t at = 0; at < N; at += 48) {
        const int64_t count = k.fixed ? Lesser(48, N - at) : 48;
        LOAD(a[at], k.x[at], count); // FAULT
    }
    Muls(a, a, 2.0F, N);
    STORE(k.y, a, N);
}

// A write that starts before the tensor.
// Reports: error gm_overrun in 'y' -4..508, fix "elements".
__aicore__ inline void before_the_start(Context &k) {
    const Floats a = Doubled(k);
    STORE(k.y[k.fixed ? 0 : -1], a, N); // FAULT
}

// A vector operand starts on a block.
// Reports: error misaligned in 'aBuf' 16..512, fix "round the offset".
__aicore__ inline void split_inside_a_block(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES); // OTHER
    const Floats a = aBuf.Get<float>();
    const int64_t head = k.fixed ? 8 : 4;
    const Floats rest = a[head];
    LOAD(a, k.x, N);
    Muls(a, a, 2.0F, head);
    Muls(rest, rest, 2.0F, N - head); // FAULT
    STORE(k.y, a, N);
}

// DataCopy rounds its count down to whole blocks.
// Reports: error dropped_tail in 'y' 384..400, fix "DataCopyPad". Also: unwritten_output.
__aicore__ inline void unaligned_count(Context &k) {
    const Floats a = Doubled(k);
    const int64_t head = k.fixed ? 96 : 100;
    Sync<HardEvent::V_MTE3>();
    DataCopy(k.y, a, head); // FAULT
    COPY_OUT(k.y[head], a[96], N - head);
}

// The tile was sized for one buffer, and the queue has two.
// Reports: error ub_budget in 'tiles' 0..131072, fix "smaller tile".
__aicore__ inline void forgotten_double_buffer(Context &k) {
    const int64_t bytes = (k.fixed ? 64 : 128) << 10;
    InQueue tiles;
    k.pipe.InitBuffer(tiles, 2, bytes); // FAULT
    const Floats a = Doubled(k);
    STORE(k.y, a, N);
}

// What is left of UB goes below zero, in unsigned arithmetic.
// Reports: error ub_budget in 'tileBuf' 0..4294959104, fix "signed arithmetic".
__aicore__ inline void unsigned_budget(Context &k) {
    const uint32_t budget = 16384;
    const uint32_t reserved = 24576;
    const int64_t left = k.fixed ? Greater((int64_t)budget - reserved, 32) : budget - reserved;
    Buffer tileBuf;
    k.pipe.InitBuffer(tileBuf, left); // FAULT
    const Floats a = Doubled(k);
    STORE(k.y, a, N);
}

// On the 910B, Select keeps its scratch from 184 KiB up.
// Reports: error ub_budget in 'restBuf' 187872..191488, fix "less 8 KiB".
__aicore__ inline void select_scratch(Context &k) {
    const Floats a = Doubled(k);
    Buffer bitsBuf;
    k.pipe.InitBuffer(bitsBuf, 8 * FLOAT_BYTES);
    const LocalTensor<int32_t> bits = bitsBuf.Get<int32_t>();
    Buffer restBuf;
    k.pipe.InitBuffer(restBuf, (k.fixed ? 183 : 187) << 10); // OTHER
    Duplicate(bits, -1, 8);
    const LocalTensor<uint8_t> mask = bits.ReinterpretCast<uint8_t>();
    Select(a, mask, a, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, N); // FAULT
    STORE(k.y, a, N);
}

// Inputs are constant; use the workspace, or an output that aliases the input.
// Reports: error input_written in 'x' 0..512, fix "workspace".
__aicore__ inline void input_as_scratch(Context &k) {
    const Floats a = Doubled(k);
    STORE(k.fixed ? k.workspace : k.x, a, N); // FAULT
    COPY_OUT(k.y, a, N);
}

// The second repeat reads what the first one wrote.
// Reports: error overlap in 'aBuf' 256..512, fix "separate buffer".
__aicore__ inline void shifted_up(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, 2 * N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    const Floats result = a[k.fixed ? N : HALF];
    LOAD(a, k.x, N);
    Muls(result, a, 2.0F, N); // FAULT
    STORE(k.y, result, N);
}

// Within a repeat, dst and src neither coincide nor are disjoint.
// Reports: warning overlap in 'aBuf' 32..256, fix "coincide".
__aicore__ inline void shifted_down(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, 2 * N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    const Floats source = a[k.fixed ? 0 : 8];
    LOAD(source, k.x, N);
    Muls(a, source, 2.0F, N); // FAULT
    STORE(k.y, a, N);
}

// Gather allows no overlap at all.
// Reports: error overlap in 'aBuf' 0..4, fix "separate buffer".
__aicore__ inline void gather_in_place(Context &k) {
    const Floats a = Doubled(k);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    const Floats result = k.fixed ? b : a;
    Gather(result, a, OffsetsInOrder(k), 0, N); // FAULT
    STORE(k.y, result, N);
}

__aicore__ inline void OfferMemory(Context &k) {
    OFFER(small_buffer);
    OFFER(stride_in_elements);
    OFFER(packed_rows);
    OFFER(full_last_tile);
    OFFER(before_the_start);
    OFFER(split_inside_a_block);
    OFFER(unaligned_count);
    OFFER(forgotten_double_buffer);
    OFFER(unsigned_budget);
    OFFER(select_scratch);
    OFFER(input_as_scratch);
    OFFER(shifted_up);
    OFFER(shifted_down);
    OFFER(gather_in_place);
}
