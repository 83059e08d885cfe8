// Flags that do not pair up, and queues that are misused.
#pragma once

#include "harness.h"

// Each tile starts with a wait, and none ends with the set.
// Reports: error wait_without_set, fix "at the end of each tile".
__aicore__ inline void no_set_at_the_end_of_a_tile(Context &k) {
    Buffer aBuf;
    k.pipe.InitBuffer(aBuf, 32 * FLOAT_BYTES);
    const Floats a = aBuf.Get<float>();
    SetFlag<HardEvent::MTE3_MTE2>(EVENT_ID0);
    for (int64_t at = 0; at < N; at += 32) {
        WaitFlag<HardEvent::MTE3_MTE2>(EVENT_ID0); // FAULT
        LOAD(a, k.x[at], 32);
        Muls(a, a, 2.0F, 32);
        STORE(k.y[at], a, 32);
        if (k.fixed && at + 32 < N) {
            SetFlag<HardEvent::MTE3_MTE2>(EVENT_ID0);
        }
    }
}

// Fetching an id does not reserve it, so two fetches give the same one.
// Reports: error flag_set_twice, fix "AllocEventID". Also: wait_without_set.
__aicore__ inline void two_fetches(Context &k) {
    const Floats a = Doubled(k);
    const TEventID first =
        k.fixed ? k.pipe.AllocEventID<HardEvent::V_MTE3>() : k.pipe.FetchEventID(HardEvent::V_MTE3);
    const TEventID second = k.pipe.FetchEventID(HardEvent::V_MTE3);
    SetFlag<HardEvent::V_MTE3>(first);  // OTHER
    SetFlag<HardEvent::V_MTE3>(second); // FAULT
    WaitFlag<HardEvent::V_MTE3>(first);
    WaitFlag<HardEvent::V_MTE3>(second);
    COPY_OUT(k.y, a, N);
}

// The last tile's flag would let the next kernel's first wait through.
// Reports: error flag_left_set, fix "wait for the flag".
__aicore__ inline void no_wait_after_the_loop(Context &k) {
    const Floats a = Doubled(k);
    STORE(k.y, a, N);
    SetFlag<HardEvent::MTE3_MTE2>(EVENT_ID0); // FAULT
    if (k.fixed) {
        WaitFlag<HardEvent::MTE3_MTE2>(EVENT_ID0);
    }
}

// On the 910B, EnQue sets a flag too.
// Reports: error flag_left_set, fix "dequeue the tensor".
__aicore__ inline void prefetch_never_used(Context &k) {
    const Floats a = Doubled(k);
    InQueue in;
    k.pipe.InitBuffer(in, 1, N * FLOAT_BYTES);
    STORE(k.y, a, N);
    in.EnQue(in.AllocTensor<float>()); // FAULT
    if (k.fixed) {
        in.FreeTensor(in.DeQue<float>());
    }
}

// Copies `count` floats from `at` through the queue, and returns the tensor that holds them.
__aicore__ inline Floats Fetched(Context &k, InQueue &in, int64_t at, int64_t count) {
    const Floats tile = in.AllocTensor<float>();
    COPY_IN(tile, k.x[at], count);
    in.EnQue(tile);
    return in.DeQue<float>();
}

// With no buffer free, the device spins forever.
// Reports: error queue_misuse in 'in', fix "FreeTensor".
__aicore__ inline void no_free_in_the_loop(Context &k) {
    InQueue in;
    k.pipe.InitBuffer(in, 2, N * FLOAT_BYTES);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    for (int64_t at = 0; at < N; at += 32) {
        const Floats filled = in.AllocTensor<float>(); // FAULT
        COPY_IN(filled, k.x[at], 32);
        in.EnQue(filled);
        const Floats a = in.DeQue<float>(); // OTHER
        Muls(b[at], a, 2.0F, 32);
        if (k.fixed) {
            in.FreeTensor(a);
        }
    }
    STORE(k.y, b, N);
}

// Harmless while nothing else is allocated.
// Reports: warning queue_misuse in 'out', fix "FreeTensor".
__aicore__ inline void no_free_at_the_end(Context &k) {
    OutQueue out;
    k.pipe.InitBuffer(out, 1, N * FLOAT_BYTES); // OTHER
    const Floats b = out.AllocTensor<float>();  // FAULT
    DataCopy(b, Doubled(k), N);
    STORE(k.y, b, N);
    if (k.fixed) {
        out.FreeTensor(b);
    }
}

// DeQue without an EnQue.
// Reports: error queue_misuse in 'out', fix "EnQue".
__aicore__ inline void empty_queue(Context &k) {
    OutQueue out;
    k.pipe.InitBuffer(out, 1, N * FLOAT_BYTES); // OTHER
    const Floats b = out.AllocTensor<float>();
    DataCopy(b, Doubled(k), N);
    if (k.fixed) {
        out.EnQue(b);
    }
    const Floats ready = out.DeQue<float>(); // FAULT
    COPY_OUT(k.y, ready, N);
    out.FreeTensor(ready);
}

// The depth limits the pending tensors, whatever the number of buffers.
// Reports: error queue_misuse in 'in', fix "depth".
template <int32_t DEPTH> __aicore__ inline void shallow_queue(Context &k) {
    TQue<TPosition::VECIN, DEPTH> in;
    k.pipe.InitBuffer(in, 2, 32); // OTHER
    for (int i = 0; i < 2; i++) {
        in.EnQue(in.template AllocTensor<float>()); // FAULT
    }
    for (int i = 0; i < 2; i++) {
        in.FreeTensor(in.template DeQue<float>());
    }
    const Floats a = Doubled(k);
    STORE(k.y, a, N);
}

// FreeTensor's flag does not cover a later use.
// Reports: error queue_misuse in 'in' 0..512, fix "after the tensor's last use".
__aicore__ inline void use_after_free(Context &k) {
    InQueue in;
    k.pipe.InitBuffer(in, 1, N * FLOAT_BYTES);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    const Floats a = Fetched(k, in, 0, N);
    if (!k.fixed) {
        in.FreeTensor(a); // OTHER
    }
    Muls(b, a, 2.0F, N); // FAULT
    if (k.fixed) {
        in.FreeTensor(a);
    }
    STORE(k.y, b, N);
}

// One tensor is freed twice, and the other never.
// Reports: error queue_misuse in 'in', fix "keep to the order".
__aicore__ inline void double_free(Context &k) {
    InQueue in;
    k.pipe.InitBuffer(in, 2, N * FLOAT_BYTES);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, N * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    const Floats first = Fetched(k, in, 0, HALF);
    const Floats second = Fetched(k, in, HALF, HALF);
    Muls(b, first, 2.0F, HALF);
    Muls(b[HALF], second, 2.0F, HALF);
    in.FreeTensor(first);                    // OTHER
    in.FreeTensor(k.fixed ? second : first); // FAULT
    STORE(k.y, b, N);
}

// TPipe::Reset ends every buffer's life, though UB keeps its contents.
// Reports: error queue_misuse, fix "make the buffer again".
__aicore__ inline void tensor_from_before_a_reset(Context &k) {
    Floats a = Doubled(k);
    k.pipe.Reset();
    if (k.fixed) {
        Buffer againBuf;
        k.pipe.InitBuffer(againBuf, N * FLOAT_BYTES);
        a = againBuf.Get<float>();
    }
    STORE(k.y, a, N); // FAULT
}

// A pair of pipes has eight ids.
// Reports: error queue_misuse, fix "ReleaseEventID".
__aicore__ inline void ids_never_released(Context &k) {
    const Floats a = Doubled(k);
    for (int64_t at = 0; at < N; at += 8) {
        const TEventID id = k.pipe.AllocEventID<HardEvent::V_MTE3>(); // FAULT
        SetFlag<HardEvent::V_MTE3>(id);
        WaitFlag<HardEvent::V_MTE3>(id);
        COPY_OUT(k.y[at], a[at], 8);
        if (k.fixed) {
            k.pipe.ReleaseEventID<HardEvent::V_MTE3>(id);
        }
    }
}

// Reports: error assert, fix "check the tiling data".
__aicore__ inline void failed_assert(Context &k) {
    const Floats a = Doubled(k);
    assert(k.fixed, "there are %d rows", 0); // FAULT
    STORE(k.y, a, N);
}

__aicore__ inline void OfferFlags(Context &k) {
    OFFER(no_set_at_the_end_of_a_tile);
    OFFER(two_fetches);
    OFFER(no_wait_after_the_loop);
    OFFER(prefetch_never_used);
    OFFER(no_free_in_the_loop);
    OFFER(no_free_at_the_end);
    OFFER(empty_queue);
    if (k.Wants("shallow_queue")) {
        k.fixed ? shallow_queue<2>(k) : shallow_queue<1>(k);
    }
    OFFER(use_after_free);
    OFFER(double_free);
    OFFER(tensor_from_before_a_reset);
    OFFER(ids_never_released);
    OFFER(failed_assert);
}
