// Flags, barriers and mutexes, within a core and between cores.
#ifndef AIVSIM_ASCENDC_SYNC_H
#define AIVSIM_ASCENDC_SYNC_H

#include "ascendc/device/tensor.h"
#include "ascendc/simt/keywords.h"

namespace aivsim {

template <AscendC::HardEvent kEvent> AIVSIM_STEP aiv_event vector_event() {
    if constexpr (kEvent > AscendC::HardEvent::MTE3_MTE2) {
        use_cube_unit();
    }
    return static_cast<aiv_event>(static_cast<int>(kEvent) & 15);
}

AIVSIM_STEP aiv_pipe vector_pipe(pipe_t pipe) {
    switch (pipe) {
    case PIPE_S:
        return AIV_PIPE_S;
    case PIPE_V:
        return AIV_PIPE_V;
    case PIPE_MTE2:
        return AIV_PIPE_MTE2;
    case PIPE_MTE3:
        return AIV_PIPE_MTE3;
    case PIPE_ALL:
        return AIV_PIPE_ALL;
    default:
        aiv_refuse_call_fn(AIVSIM_AT, "the cube unit");
    }
}

template <pipe_t kPipe> AIVSIM_STEP pipe_t not_cube() {
    if constexpr (kPipe == PIPE_M || kPipe == PIPE_MTE1 || kPipe == PIPE_FIX) {
        use_cube_unit();
    }
    return kPipe;
}

AIVSIM_STEP aiv_event event_between(pipe_t from, pipe_t to) {
    if (from == PIPE_ALL || to == PIPE_ALL) {
        aiv_trap_fn(AIVSIM_AT, "a flag goes from one pipe to another, so it cannot name PIPE_ALL");
    }
    return static_cast<aiv_event>(4 * vector_pipe(from) + vector_pipe(to));
}

AIVSIM_CALL void set_event(aiv_event event, int32_t id) {
    aiv_set_flag_fn(AIVSIM_AT, event, id);
}

AIVSIM_CALL void wait_event(aiv_event event, int32_t id) {
    aiv_wait_flag_fn(AIVSIM_AT, event, id);
}

AIVSIM_REFUSED("CrossCoreSetFlag in modes 1 and 2") void set_flag_within_block();

AIVSIM_CALL void set_cross_core_flag(uint16_t id) {
    const uint32_t bit = 1U << (id & 15U);
    if ((core_state.cross_flags & bit) != 0) {
        aiv_refuse_call_fn(AIVSIM_AT, "a second CrossCoreSetFlag before the wait for the first");
    }
    core_state.cross_flags |= bit;
}

} // namespace aivsim

AIVSIM_CALL void pipe_barrier(pipe_t pipe) {
    aiv_pipe_barrier_fn(AIVSIM_AT, aivsim::vector_pipe(pipe));
}

AIVSIM_CALL void set_flag(pipe_t from, pipe_t to, int32_t id) {
    aiv_set_flag_fn(AIVSIM_AT, aivsim::event_between(from, to), id);
}

AIVSIM_CALL void wait_flag(pipe_t from, pipe_t to, int32_t id) {
    aiv_wait_flag_fn(AIVSIM_AT, aivsim::event_between(from, to), id);
}

namespace AscendC {

template <HardEvent kEvent> AIVSIM_STEP void SetFlag(int32_t id) {
    aivsim::set_event(aivsim::vector_event<kEvent>(), id);
}

template <HardEvent kEvent> AIVSIM_STEP void WaitFlag(int32_t id) {
    aivsim::wait_event(aivsim::vector_event<kEvent>(), id);
}

template <pipe_t kPipe> AIVSIM_STEP void PipeBarrier() {
    ::pipe_barrier(aivsim::not_cube<kPipe>());
}

// The scalar unit reaches GM in order, so only UB needs anything.
template <MemDsbT kMemory> AIVSIM_CALL void DataSyncBarrier() {
    if constexpr (kMemory == MemDsbT::ALL || kMemory == MemDsbT::UB) {
        aiv_data_sync_barrier_fn(AIVSIM_AT);
    }
}

template <pipe_t kFrom, pipe_t kTo> struct TQueSync {
    AIVSIM_STEP void SetFlag(TEventID id) {
        ::set_flag(aivsim::not_cube<kFrom>(), aivsim::not_cube<kTo>(), id);
    }
    AIVSIM_STEP void WaitFlag(TEventID id) {
        ::wait_flag(aivsim::not_cube<kFrom>(), aivsim::not_cube<kTo>(), id);
    }
};

struct Mutex {
    template <pipe_t kPipe> AIVSIM_CALL static void Lock(MutexID id) {
        aiv_mutex_lock_fn(AIVSIM_AT, aivsim::vector_pipe(aivsim::not_cube<kPipe>()), id);
    }
    template <pipe_t kPipe> AIVSIM_CALL static void Unlock(MutexID id) {
        aiv_mutex_unlock_fn(AIVSIM_AT, aivsim::vector_pipe(aivsim::not_cube<kPipe>()), id);
    }
};

AIVSIM_CALL MutexID AllocMutexID() {
    return static_cast<MutexID>(aiv_alloc_mutex_id_fn(AIVSIM_AT));
}

AIVSIM_CALL void ReleaseMutexID(MutexID id) {
    aiv_release_mutex_id_fn(AIVSIM_AT, id);
}

// No cube core runs, so both forms wait for the vector cores alone.
template <bool kIsAivOnly = true> AIVSIM_STEP void SyncAll() {
    aivsim::wait_for_all_cores();
}

// The software form. It polls on the device; here its two workspaces are left alone.
template <bool kIsAivOnly = true>
AIVSIM_CALL void SyncAll(const GlobalTensor<int32_t> &, const LocalTensor<int32_t> &,
                         int32_t usedCores = 0) {
    if (usedCores != 0 && usedCores != aiv_get_block_num(aiv_current_core())) {
        aiv_refuse_call_fn(AIVSIM_AT, "SyncAll for only some of the cores");
    }
    aivsim::wait_for_all_cores();
}

// Mode 0 is a barrier in two halves. All of it happens at the wait.
template <uint8_t kMode, pipe_t kPipe> AIVSIM_STEP void CrossCoreSetFlag(uint16_t id) {
    if constexpr (kMode != 0) {
        aivsim::set_flag_within_block();
    }
    aivsim::set_cross_core_flag(id);
}

template <uint8_t kMode = 0, pipe_t kPipe = PIPE_S>
AIVSIM_CALL void CrossCoreWaitFlag(uint16_t id) {
    const uint32_t bit = 1U << (id & 15U);
    if ((aivsim::core_state.cross_flags & bit) == 0) {
        aiv_refuse_call_fn(AIVSIM_AT, "CrossCoreWaitFlag for a flag that this core has not set");
    }
    aivsim::core_state.cross_flags &= ~bit;
    aivsim::wait_for_all_cores();
}

template <class T, CacheLine kExtent, DcciDst kTarget = DcciDst::CACHELINE_OUT>
AIVSIM_CALL void DataCacheCleanAndInvalid(const GlobalTensor<T> &tensor) {
    static_assert(kTarget == DcciDst::CACHELINE_OUT || kTarget == DcciDst::CACHELINE_ALL,
                  "aivsim does not support DataCacheCleanAndInvalid with this DcciDst");
    aiv_data_cache_clean_and_invalid_fn(
        AIVSIM_AT, aivsim::moved(tensor),
        kExtent == CacheLine::SINGLE_CACHE_LINE ? AIV_SINGLE_CACHE_LINE : AIV_ENTIRE_DATA_CACHE);
}

} // namespace AscendC

#endif
