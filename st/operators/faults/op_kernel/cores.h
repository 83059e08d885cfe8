// Races between cores, SyncAll, and the scalar unit's cache. The cases launch four cores.
#pragma once

#include "harness.h"

constexpr int64_t SHARE = 32;

__aicore__ inline int64_t MyStart() {
    return GetBlockIdx() * SHARE;
}

// Writes this core's share of y.
__aicore__ inline void Finish(Context &k) {
    const Floats a = Doubled(k);
    STORE(k.y[MyStart()], a[MyStart()], SHARE);
}

__aicore__ inline void Flush(const GlobalTensor<float> &tensor) {
    DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(tensor);
}

// Each core's copy runs on into the next core's share.
// Reports: error core_race in 'y' 128..160, fix "its own bytes".
__aicore__ inline void shares_that_overlap(Context &k) {
    const int64_t at = MyStart();
    const int64_t count = Lesser(k.fixed ? SHARE : SHARE + 8, N - at);
    const Floats a = Doubled(k);
    STORE(k.y[at], a[at], count); // FAULT OTHER
}

// Each core reads what the one below it writes, and a barrier orders only one core's pipes.
// Reports: error core_race in 'workspace' 0..128, fix "SyncAll".
__aicore__ inline void exchange_without_sync_all(Context &k) {
    const int64_t mine = MyStart();
    const int64_t below = Greater(mine - SHARE, 0);
    const Floats a = Doubled(k);
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, SHARE * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    STORE(k.workspace[mine], a[mine], SHARE); // OTHER
    if (k.fixed) {
        SyncAll();
    } else {
        PipeBarrier<PIPE_ALL>();
    }
    LOAD(b, k.workspace[below], SHARE); // FAULT
    if (mine > 0) {
        STORE(k.y[below], b, SHARE);
    } else {
        COPY_OUT(k.y[N - SHARE], a[N - SHARE], SHARE);
    }
}

// Atomic copies may meet each other, but not the write that clears their target.
// Reports: error core_race in 'y' 0..512, fix "SyncAll".
__aicore__ inline void clearing_without_sync_all(Context &k) {
    const Floats a = Doubled(k);
    if (GetBlockIdx() == 0) {
        InitOutput<float>(k.y, N, 0.0F); // OTHER
        PipeBarrier<PIPE_MTE3>();
    }
    if (k.fixed) {
        SyncAll();
    }
    Muls(a, a, 0.25F, N);
    SetAtomicAdd<float>();
    STORE(k.y, a, N); // FAULT
    SetAtomicNone();
}

// A core with no more work returns, and the others wait for it forever.
// Reports: error sync_all_mismatch, fix "even one without work".
__aicore__ inline void early_return(Context &k) {
    Finish(k);
    SyncAll(); // OTHER
    if (!k.fixed && GetBlockIdx() == 3) {
        return;
    }
    SyncAll(); // FAULT
}

// Whole 64-byte lines are written back, so each core undoes the others' elements.
// Reports: error scalar_cache in 'workspace' 4..8, fix "whole 64-byte lines".
__aicore__ inline void shared_cache_line(Context &k) {
    const int64_t index = GetBlockIdx() * (k.fixed ? 16 : 1);
    k.workspace.SetValue(index, 1.0F); // FAULT OTHER
    Finish(k);
}

// SyncAll does not flush the scalar cache.
// Reports: error scalar_cache in 'workspace' 0..4, fix "DataCacheCleanAndInvalid".
__aicore__ inline void unflushed_for_another_core(Context &k) {
    if (GetBlockIdx() == 0) {
        k.workspace.SetValue(0, 1.0F); // OTHER
    }
    if (k.fixed) {
        Flush(k.workspace);
    }
    SyncAll();
    (void)k.workspace.GetValue(0); // FAULT
    Finish(k);
}

// DMA does not see the cache either.
// Reports: error scalar_cache in 'workspace' 0..64, fix "DataCacheCleanAndInvalid".
__aicore__ inline void unflushed_for_a_copy(Context &k) {
    const GlobalTensor<float> mine = k.workspace[MyStart()];
    mine.SetValue(0, 1.0F); // OTHER
    if (k.fixed) {
        Flush(mine);
    }
    Buffer bBuf;
    k.pipe.InitBuffer(bBuf, 8 * FLOAT_BYTES);
    const Floats b = bBuf.Get<float>();
    COPY_IN(b, mine, 1); // FAULT
    Finish(k);
}

// The second read finds the line that the first one loaded.
// Reports: error scalar_cache in 'workspace' 0..64, fix "DataCacheCleanAndInvalid".
__aicore__ inline void stale_after_a_copy(Context &k) {
    const GlobalTensor<float> mine = k.workspace[MyStart()];
    for (int pass = 0; pass < 2; pass++) {
        InitOutput<float>(mine, 8, pass); // OTHER
        Sync<HardEvent::MTE3_S>();
        if (k.fixed) {
            Flush(mine);
        }
        (void)mine.GetValue(0); // FAULT
    }
    Finish(k);
}

// The same, when another core wrote.
// Reports: error scalar_cache in 'workspace' 0..64, fix "DataCacheCleanAndInvalid".
__aicore__ inline void stale_after_sync_all(Context &k) {
    for (int pass = 0; pass < 2; pass++) {
        if (GetBlockIdx() == 0) {
            InitOutput<float>(k.workspace, 8, pass); // OTHER
        }
        SyncAll();
        if (k.fixed) {
            DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE>(k.workspace);
        }
        if (GetBlockIdx() > 0) {
            (void)k.workspace.GetValue(0); // FAULT
        }
        SyncAll();
    }
    Finish(k);
}

// Core 1 loads the line, for its other element, while core 0 may not have flushed yet.
// Reports: error scalar_cache in 'workspace' 0..64, fix "DataCacheCleanAndInvalid".
__aicore__ inline void stale_after_a_late_flush(Context &k) {
    const int64_t me = GetBlockIdx();
    for (int64_t i = 0; me == 0 && i < 2; i++) {
        Flush(k.workspace);
        k.workspace.SetValue(i, 1.0F); // OTHER
    }
    if (k.fixed) {
        Flush(k.workspace);
    }
    for (int64_t i = 0; i < 2; i++) {
        SyncAll();
        if (me == 0) {
            Flush(k.workspace);
        } else if (me == 1) {
            (void)k.workspace.GetValue(i); // FAULT
        }
    }
    Finish(k);
}

// SetValue may load the line before the copy to its other half lands, and write the old half back.
// Reports: error scalar_cache in 'workspace' 0..64, fix "HardEvent::MTE3_S".
__aicore__ inline void line_loaded_under_a_copy(Context &k) {
    const GlobalTensor<float> mine = k.workspace[MyStart()];
    InitOutput<float>(mine, 8, 0.0F); // OTHER
    if (k.fixed) {
        Sync<HardEvent::MTE3_S>();
    }
    mine.SetValue(8, 1.0F); // FAULT
    PipeBarrier<PIPE_ALL>();
    Finish(k);
}

// A barrier made by hand, after which each core reads the next one's data. Unless it is fixed, one
// core does not raise its flag.
__aicore__ inline void barrier_by_polling(Context &k) {
    const Floats a = Doubled(k);
    InitOutput<float>(k.workspace[GetBlockIdx() * 8], 8, 0.0F);
    SyncAll();
    STORE(k.y[MyStart()], a[MyStart()], SHARE);
    PipeBarrier<PIPE_ALL>();
    if (k.fixed || GetBlockIdx() != 2) {
        InitOutput<float>(k.workspace[GetBlockIdx() * 8], 8, 1.0F);
    }
    do {
        PipeBarrier<PIPE_ALL>();
        COPY_IN(a, k.workspace, 32);
        Sync<HardEvent::MTE2_S>();
    } while (a(0) + a(8) + a(16) + a(24) < 4);
    const int64_t next = (MyStart() + SHARE) % N;
    LOAD(a, k.y[next], SHARE);
    STORE(k.y[next], a, SHARE);
}

__aicore__ inline void OfferCores(Context &k) {
    OFFER(barrier_by_polling);
    OFFER(shares_that_overlap);
    OFFER(exchange_without_sync_all);
    OFFER(clearing_without_sync_all);
    OFFER(early_return);
    OFFER(shared_cache_line);
    OFFER(unflushed_for_another_core);
    OFFER(unflushed_for_a_copy);
    OFFER(stale_after_a_copy);
    OFFER(stale_after_sync_all);
    OFFER(stale_after_a_late_flush);
    OFFER(line_loaded_under_a_copy);
}
