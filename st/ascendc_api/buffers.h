// Buffers, queues, and what is per core. These run on four cores, with no automatic flags.
#pragma once

#include "support.h"

template <HardEvent kEvent> void SetAndWait() {
    const auto id = static_cast<event_t>(GetTPipePtr()->FetchEventID(kEvent));
    SetFlag<kEvent>(id);
    WaitFlag<kEvent>(id);
}

// This core's own 1024 elements.
inline GlobalTensor<float> Own(const GlobalTensor<float> &tensor) {
    return tensor[static_cast<uint64_t>(1024 * GetBlockIdx())];
}

inline void ExpectOwnRamp(Env &env, int count, int times) {
    PipeBarrier<PIPE_ALL>();
    EXPECT_EACH(Own(env.scratch), count, static_cast<double>(times * (1024 * GetBlockIdx() + i)))
}

CASE(double_buffered_queues) {
    TQue<QuePosition::VECIN, 2> in;
    TQue<TPosition::VECOUT, 2> out;
    env.pipe.InitBuffer(in, 2, 250);
    env.pipe.InitBuffer(out, 2, 256);
    for (uint64_t offset = 0; offset < 1024; offset += 64) {
        auto x = in.AllocTensor<float>();
        DataCopy(x, Own(env.ramp)[offset], x.GetSize());
        in.EnQue(x);
        assert(in.HasTensorInQue() && in.VacantInQue() && in.HasIdleBuffer());
        x = in.DeQue<float>();
        auto y = out.AllocTensor<float>();
        Add(y, x, x, 64);
        in.FreeTensor(x);
        out.EnQue<float>(y);
        y = out.DeQue<float>();
        DataCopy(Own(env.scratch)[offset], y, 64);
        out.FreeTensor(y);
    }
    ExpectOwnRamp(env, 1024, 2);
}

CASE(a_bound_queue_with_routes) {
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
    env.pipe.InitBuffer(queue, 1, 256);
    auto x = queue.AllocTensor<float>();
    DataCopy(x, Own(env.ramp), 64);
    queue.EnQue<TPosition::GM, TPosition::VECIN>(x[8]);
    x = queue.DeQue<TPosition::GM, TPosition::VECIN, float>();
    Muls(x, x, 3.0F, 64);
    queue.EnQue<TPosition::VECOUT, TPosition::GM>(x);
    x = queue.DeQue<TPosition::VECOUT, TPosition::GM, float>();
    DataCopy(Own(env.scratch), x, 64);
    queue.FreeTensor(x);
    ExpectOwnRamp(env, 64, 3);
}

CASE(a_queue_of_depth_zero) {
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 0> queue;
    env.pipe.InitBuffer(queue, 1, 256);
    LocalTensor<float> x;
    queue.AllocTensor(x);
    DataCopy(x, Own(env.ramp), 64);
    queue.EnQue(x);
    queue.DeQue(x);
    DataCopy(Own(env.scratch), x, 64);
    queue.FreeTensor(x);
    ExpectOwnRamp(env, 64, 1);
}

CASE(flags_by_hand) {
    LocalMemAllocator<> allocator;
    const auto unused = allocator.Alloc<half, 32>();
    const auto x = allocator.Alloc<float>(64);
    assert(unused.GetSize() == 32 && static_cast<uint32_t>(x.GetPhyAddr()) == 64);
    DataCopy(x, Own(env.ramp), 64);
    SetAndWait<HardEvent::MTE2_V>();
    Muls(x, x, 2.0F, 64);
    pipe_barrier(PIPE_V);
    Muls(x, x, 2.0F, 64);
    set_flag(PIPE_V, PIPE_MTE3, EVENT_ID1);
    TQueSync<PIPE_V, PIPE_MTE3>().WaitFlag(1);
    DataCopy(Own(env.scratch), x, 64);
    ExpectOwnRamp(env, 64, 4);
}

template <class T> uint32_t UbAddress(const LocalTensor<T> &tensor) {
    return static_cast<uint32_t>(tensor.GetPhyAddr());
}

CASE(addresses_in_ub) {
    TBuf<> first, second;
    env.pipe.InitBuffer(first, 40);
    env.pipe.InitBuffer(second, 256);
    const auto part = second.GetWithOffset<half>(16, 64);
    assert(first.Get<float>().GetSize() == 16 && part.GetSize() == 16 && UbAddress(part) == 128);
    assert(UbAddress(part[static_cast<uint32_t>(-16)]) == 96);
    part(3) = 1.5;
    assert(second.Get<uint16_t>().GetValue(35) == 0x3E00);
    LocalTensor<uint8_t> spare;
    assert((PopStackBuffer<uint8_t, TPosition::LCM>(spare) && UbAddress(spare) == 320));
    env.pipe.Reset();
    assert(UbAddress(env.Buffer<float>()) == 0);
    env.pipe.Destroy();
    Env next;
    assert(GetTPipePtr() == &next.pipe && UbAddress(next.Buffer<float>()) == 0);
}

CASE(pools_share_bytes) {
    TBufPool<TPosition::VECCALC> first, second;
    TBuf<> a, b;
    env.Buffer<float>(8);
    env.pipe.InitBufPool(first, 1024);
    env.pipe.InitBufPool(second, 1024, first);
    first.InitBuffer(a, 64);
    const uint32_t address = UbAddress(a.Get<float>());
    first.Reset();
    second.InitBuffer(b, 64);
    assert(address == 32 && UbAddress(b.Get<float>()) == 32 &&
           UbAddress(env.Buffer<float>()) == 1056);
}

__BLOCK_LOCAL__ __inline__ int64_t g_counter = 100;

CASE(variables_are_per_core) {
    assert(g_counter == 100 && GetBlockNum() == 4 && block_num == 4);
    g_counter += GetBlockIdx();
    SyncAll();
    assert(g_counter == 100 + GetBlockIdx() && block_idx == GetBlockIdx() &&
           GetTPipePtr() == &env.pipe);
}

CASE(cores_exchange_through_gm) {
    const auto tensor = env.Buffer<float>();
    const auto neighbour = static_cast<uint64_t>((GetBlockIdx() + 1) % 4);
    Duplicate(tensor, static_cast<float>(GetBlockIdx()), 8);
    SetAndWait<HardEvent::V_MTE3>();
    DataCopy(Own(env.scratch), tensor, 8);
    CrossCoreSetFlag<0, PIPE_MTE3>(3);
    CrossCoreWaitFlag(3);
    DataCopy(tensor[8], env.scratch[1024 * neighbour], 8);
    SetAndWait<HardEvent::MTE2_S>();
    EXPECT_EACH(tensor[8], 8, static_cast<double>(neighbour))
    SyncAll(GlobalTensor<int32_t>(), env.Buffer<int32_t>());
    DataCopy(Own(env.scratch), tensor[8], 8); // a race, but for that barrier
}

#if __NPU_ARCH__ == 3510
CASE_950(a_mutex_orders_two_pipes) {
    const auto tensor = env.Buffer<float>();
    const MutexID id = AllocMutexID();
    Mutex::Lock<PIPE_MTE2>(id);
    DataCopy(tensor, Own(env.ramp), 64);
    Mutex::Unlock<PIPE_MTE2>(id);
    Mutex::Lock<PIPE_MTE3>(id);
    DataCopy(Own(env.scratch), tensor, 64);
    Mutex::Unlock<PIPE_MTE3>(id);
    ReleaseMutexID(id);
    ExpectOwnRamp(env, 64, 1);
}
#endif

CASE(the_buffers_outlive_a_copy_of_their_pipe) {
    TBuf<> buffer;
    [&](TPipe copy) { copy.InitBuffer(buffer, 32); }(env.pipe);
    buffer.Get<float>().SetValue(0, 7);
    EXPECT_EACH(buffer.Get<float>(), 1, 7)
}
