// Races between the pipes of one core. Unless a case says otherwise, auto-sync is off.
#pragma once

#include "harness.h"

// Pipe V may start before the data has arrived.
// Reports: error pipe_race in 'aBuf' 0..512, fix "HardEvent::MTE2_V".
__aicore__ inline void compute_before_arrival(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    COPY_IN(a, k.x, N); // OTHER
    if (k.fixed) {
        Sync<HardEvent::MTE2_V>();
    }
    Muls(b, a, 2.0F, N); // FAULT
    STORE(k.y, b, N);
}

// A flag covers what came before its set, and not what came before its wait.
// Reports: error pipe_race in 'aBuf' 256..512, fix "HardEvent::MTE2_V".
__aicore__ inline void set_too_early(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    COPY_IN(a, k.x, HALF);
    if (!k.fixed) {
        SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
    }
    COPY_IN(a[HALF], k.x[HALF], HALF); // OTHER
    if (k.fixed) {
        SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
    }
    WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    Muls(b, a, 2.0F, N); // FAULT
    STORE(k.y, b, N);
}

// An input queue orders MTE2 with V, and knows nothing of MTE3.
// Reports: error pipe_race in 'in' 0..512, fix "HardEvent::V_MTE3".
__aicore__ inline void copy_out_of_an_input_queue(Context &k) {
    InQueue in;
    k.pipe.InitBuffer(in, 1, N * FLOAT_BYTES);
    const Floats filled = in.AllocTensor<float>();
    COPY_IN(filled, k.x, N);
    in.EnQue(filled);
    const Floats a = in.DeQue<float>();
    Muls(a, a, 2.0F, N); // OTHER
    if (k.fixed) {
        Sync<HardEvent::V_MTE3>();
    }
    COPY_OUT(k.y, a, N); // FAULT
    in.FreeTensor(a);
}

// The next tile's input may land on one that V still reads.
// Reports: error pipe_race in 'aBuf' 0..256, fix "HardEvent::V_MTE2".
__aicore__ inline void refill_while_reading(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, HALF * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    for (int64_t at = 0; at < N; at += HALF) {
        LOAD(a, k.x[at], HALF);     // FAULT
        Muls(b[at], a, 2.0F, HALF); // OTHER
        if (k.fixed) {
            Sync<HardEvent::V_MTE2>();
        } else {
            PipeBarrier<PIPE_MTE2>();
        }
    }
    STORE(k.y, b, N);
}

// The next tile's result may replace one that is still being copied out.
// Reports: error pipe_race in 'bBuf' 0..256, fix "HardEvent::MTE3_V".
__aicore__ inline void overwrite_while_leaving(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, HALF * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    LOAD(a, k.x, N);
    for (int64_t at = 0; at < N; at += HALF) {
        Muls(b, a[at], 2.0F, HALF); // FAULT
        PipeBarrier<PIPE_V>();
        STORE(k.y[at], b, HALF); // OTHER
        if (k.fixed) {
            Sync<HardEvent::MTE3_V>();
        }
    }
}

// On the 910B, vector instructions overlap. The 950 orders them, and so does auto-sync.
// Reports: error pipe_race in 'aBuf' 0..512, fix "PipeBarrier<PIPE_V>".
__aicore__ inline void dependent_vector_calls(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    LOAD(a, k.x, N);
    Muls(a, a, 4.0F, N); // OTHER
    if (k.fixed) {
        PipeBarrier<PIPE_V>();
    }
    Muls(b, a, 0.5F, N); // FAULT
    STORE(k.y, b, N);
}

// Likewise when the second call works in place on what the first one reads.
// Reports: error pipe_race in 'aBuf' 0..512, fix "PipeBarrier<PIPE_V>".
__aicore__ inline void in_place_after_a_read(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    LOAD(a, k.x, N);
    Muls(b, a, 2.0F, N); // OTHER
    if (k.fixed) {
        PipeBarrier<PIPE_V>();
    }
    Add(a, a, a, N); // FAULT
    STORE(k.y, b, N);
}

// The same for a reduction, whose one result lands on its source.
// Reports: error pipe_race in 'aBuf' 0..4, fix "PipeBarrier<PIPE_V>".
__aicore__ inline void reduction_after_a_read(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    LOAD(a, k.x, N);
    Muls(b, a, 2.0F, N); // OTHER
    if (k.fixed) {
        PipeBarrier<PIPE_V>();
    }
    Buffer scratchBuf;
    k.pipe.InitBuffer(scratchBuf, 8 * FLOAT_BYTES);
    const Floats scratch = scratchBuf.Get<float>();
    ReduceMax(a, a, scratch, N, false); // FAULT
    STORE(k.y, b, N);
}

// Two copies on one pipe are not ordered. One flag does not order them, but a round trip does.
// Reports: error pipe_race in 'aBuf' 0..32, fix "PipeBarrier<PIPE_MTE2>".
__aicore__ inline void half_a_round_trip(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    LOAD(a, k.x[HALF], 8); // OTHER
    if (k.fixed) {
        Sync<HardEvent::V_MTE2>();
    }
    LOAD(a, k.x, N); // FAULT
    Muls(a, a, 2.0F, N);
    STORE(k.y, a, N);
}

// MTE2_V and then V_MTE3 order MTE2 with MTE3. In the other order they do not.
// Reports: error pipe_race in 'aBuf' 0..512, fix "HardEvent::MTE2_MTE3".
__aicore__ inline void chain_in_the_wrong_order(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    COPY_IN(a, k.x, N); // OTHER
    k.fixed ? Sync<HardEvent::MTE2_V>() : Sync<HardEvent::V_MTE3>();
    k.fixed ? Sync<HardEvent::V_MTE3>() : Sync<HardEvent::MTE2_V>();
    COPY_OUT(k.workspace, a, N); // FAULT
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    Muls(b, a, 2.0F, N);
    STORE(k.y, b, N);
}

// A wait on S holds up every later instruction, but only for the flag's source pipe.
// Reports: error pipe_race in 'aBuf' 0..512, fix "HardEvent::V_MTE3".
__aicore__ inline void scalar_waits_for_the_wrong_pipe(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    LOAD(a, k.x, N);
    Muls(a, a, 2.0F, N); // OTHER
    k.fixed ? Sync<HardEvent::V_S>() : Sync<HardEvent::MTE2_S>();
    COPY_OUT(k.y, a, N); // FAULT
}

// GetValue does not wait for pipe V, unless auto-sync is on.
// Reports: error pipe_race in 'factorBuf' 4..8, fix "HardEvent::V_S".
__aicore__ inline void scalar_read_too_soon(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Buffer factorBuf;
    k.pipe.InitBuffer(factorBuf, 8 * FLOAT_BYTES);
    const Floats factor = factorBuf.Get<float>();
    LOAD(a, k.x, N);
    Duplicate(factor, 2.0F, 8); // OTHER
    if (k.fixed) {
        Sync<HardEvent::V_S>();
    }
    Muls(a, a, factor.GetValue(1), N); // FAULT
    STORE(k.y, a, N);
}

// Nor does pipe V wait for SetValue.
// Reports: error pipe_race in 'factorsBuf' 0..512, fix "HardEvent::S_V".
__aicore__ inline void scalar_write_too_late(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    Buffer factorsBuf;
    k.pipe.InitBuffer(factorsBuf, N * FLOAT_BYTES);
    const Floats factors = factorsBuf.Get<float>();
    LOAD(a, k.x, N);
    for (int64_t i = 0; i < N; i++) {
        factors.SetValue(i, 2.0F); // OTHER
    }
    if (k.fixed) {
        Sync<HardEvent::S_V>();
    }
    Mul(a, a, factors, N); // FAULT
    STORE(k.y, a, N);
}

// The rules hold in GM too.
// Reports: error pipe_race in 'workspace' 0..512, fix "HardEvent::MTE3_MTE2".
__aicore__ inline void read_back_too_soon(Context &k) {
    const Floats a = Doubled(k);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    STORE(k.workspace, a, N); // OTHER
    if (k.fixed) {
        Sync<HardEvent::MTE3_MTE2>();
    }
    LOAD(b, k.workspace, N); // FAULT
    STORE(k.y, b, N);
}

// An atomic copy may overtake the same core's clearing write.
// Reports: error pipe_race in 'y' 0..512, fix "PipeBarrier<PIPE_MTE3>".
__aicore__ inline void atomic_overtakes_clearing(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, N * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    LOAD(a, k.x, N);
    InitOutput<float>(k.y, N, 0.0F); // OTHER
    if (k.fixed) {
        PipeBarrier<PIPE_MTE3>();
    }
    SetAtomicAdd<float>();
    for (int i = 0; i < 2; i++) {
        STORE(k.y, a, N); // FAULT
    }
    SetAtomicNone();
}

// TPipe::Reset is no barrier, and the new buffer has bytes of the old one.
// Reports: error pipe_race in 'nextBuf' 0..256, fix "HardEvent::MTE3_MTE2".
__aicore__ inline void reset_as_a_barrier(Context &k) {
    const Floats a = Doubled(k);
    STORE(k.y, a, N); // OTHER
    Sync<HardEvent::V_MTE2>();
    if (k.fixed) {
        PipeBarrier<PIPE_ALL>();
    }
    k.pipe.Reset();
    Buffer firstBuf;
    k.pipe.InitBuffer(firstBuf, HALF * FLOAT_BYTES);
    Buffer nextBuf;
    k.pipe.InitBuffer(nextBuf, N * FLOAT_BYTES);
    const Floats next = nextBuf.Get<float>();
    COPY_IN(next, k.x, N); // FAULT
}

__aicore__ inline void OfferPipes(Context &k) {
    OFFER(compute_before_arrival);
    OFFER(set_too_early);
    OFFER(copy_out_of_an_input_queue);
    OFFER(refill_while_reading);
    OFFER(overwrite_while_leaving);
    OFFER(dependent_vector_calls);
    OFFER(in_place_after_a_read);
    OFFER(reduction_after_a_read);
    OFFER(half_a_round_trip);
    OFFER(chain_in_the_wrong_order);
    OFFER(scalar_waits_for_the_wrong_pipe);
    OFFER(scalar_read_too_soon);
    OFFER(scalar_write_too_late);
    OFFER(read_back_too_soon);
    OFFER(atomic_overtakes_clearing);
    OFFER(reset_as_a_barrier);
}
