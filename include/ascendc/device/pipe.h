// What gives out UB: TPipe, TBufPool and LocalMemAllocator.
#ifndef AIVSIM_ASCENDC_PIPE_H
#define AIVSIM_ASCENDC_PIPE_H

#include "ascendc/device/queue.h"
#include "ascendc/device/sync.h"

#include <initializer_list>

namespace AscendC {

AIVSIM_CALL void InitSocState() {
    aiv_set_atomic_none_fn(AIVSIM_AT);
    aiv_set_mask_norm_fn(AIVSIM_AT);
    aiv_reset_mask_fn(AIVSIM_AT);
#if __NPU_ARCH__ == 3510
    aiv_reset_loop_mode_fn(AIVSIM_AT, AIV_UB_TO_OUT);
    aiv_reset_loop_mode_fn(AIVSIM_AT, AIV_OUT_TO_UB);
    aiv_set_deq_scale_fn(AIVSIM_AT, half(1).bits);
    for (const int bit : {AIV_CTRL_FLOAT8_KEEPS_NAN, AIV_CTRL_INTEGERS_SATURATE,
                          AIV_CTRL_CASTS_WRAP, AIV_CTRL_IS_GLOBAL}) {
        aiv_set_ctrl_fn(AIVSIM_AT, bit, bit, bit == AIV_CTRL_IS_GLOBAL);
    }
#endif
}

} // namespace AscendC

namespace aivsim {

// The calls that a pipe and a pool share. Owner::open() gives the pool to take from.
template <class Owner> class Allocator {
public:
    template <AscendC::TPosition kFrom, AscendC::TPosition kTo, int32_t kDepth, auto kConfig>
    AIVSIM_STEP bool InitBuffer(AscendC::TQueBind<kFrom, kTo, kDepth, kConfig> &queue, uint8_t num,
                                uint32_t bytes) {
        queue.init(pool(), vector_route<kFrom, kTo>(), kDepth, num, bytes);
        return true;
    }
    template <AscendC::TPosition kPosition>
    AIVSIM_STEP bool InitBuffer(AscendC::TBuf<kPosition> &buffer, uint32_t bytes) {
        if constexpr (!is_in_ub(kPosition)) {
            use_cube_unit();
        }
        buffer.init(pool(), bytes);
        return true;
    }
    template <class Pool> AIVSIM_CALL bool InitBufPool(Pool &child, uint32_t bytes) {
        child.pool_ = aiv_init_pool_fn(AIVSIM_AT, pool(), bytes, nullptr);
        return true;
    }
    template <class Pool, class Shared>
    AIVSIM_CALL bool InitBufPool(Pool &child, uint32_t bytes, Shared &shared) {
        child.pool_ = aiv_init_pool_fn(AIVSIM_AT, pool(), bytes, &shared.pool_);
        return true;
    }

private:
    AIVSIM_STEP aiv_pool pool() {
        return static_cast<Owner *>(this)->open();
    }
};

} // namespace aivsim

namespace AscendC {

// Kernels copy pipes, and keep unused ones as members. So a pipe takes UB over only at its first
// buffer, and only the pipe that has UB gives it back.
class TPipe : public aivsim::Allocator<TPipe> {
public:
    AIVSIM_CALL TPipe() {
        InitSocState();
        Init();
    }
    AIVSIM_CALL ~TPipe() {
        if (is_copy_) {
            aiv_pipe_barrier_fn(AIVSIM_AT, AIV_PIPE_ALL);
        } else if (!is_destroyed_) {
            Destroy();
        }
    }
    // Kernels pass a pipe by value. The end of that copy is a barrier, and ends no buffer.
    TPipe(const TPipe &other)
        : id_(other.id_), is_destroyed_(other.is_destroyed_), is_copy_(true) {}
    TPipe &operator=(const TPipe &other) {
        id_ = other.id_;
        is_destroyed_ = other.is_destroyed_;
        return *this;
    }

    AIVSIM_CALL void Init() {
        id_ = ++aivsim::core_state.pipes_made;
        is_destroyed_ = false;
        g_tPipePtr = this;
    }
    AIVSIM_CALL void Reset() {
        aiv_pipe_reset_fn(AIVSIM_AT);
        aivsim::core_state.ub_owner = 0;
        InitSocState();
    }
    AIVSIM_CALL void Destroy() {
        is_destroyed_ = true;
        if (aivsim::core_state.ub_owner == id_) {
            aiv_pipe_destroy_fn(AIVSIM_AT);
            aivsim::core_state.ub_owner = 0;
        } else {
            aiv_pipe_barrier_fn(AIVSIM_AT, AIV_PIPE_ALL);
        }
    }

    AIVSIM_CALL static TEventID FetchEventID(HardEvent event) {
        return static_cast<TEventID>(
            aiv_fetch_event_id_fn(AIVSIM_AT, static_cast<aiv_event>(event)));
    }
    template <HardEvent kEvent> AIVSIM_STEP static TEventID FetchEventID() {
        return FetchEventID(static_cast<HardEvent>(aivsim::vector_event<kEvent>()));
    }
    template <HardEvent kEvent> AIVSIM_CALL static TEventID AllocEventID() {
        return static_cast<TEventID>(
            aiv_alloc_event_id_fn(AIVSIM_AT, aivsim::vector_event<kEvent>()));
    }
    template <HardEvent kEvent> AIVSIM_CALL static void ReleaseEventID(TEventID id) {
        aiv_release_event_id_fn(AIVSIM_AT, aivsim::vector_event<kEvent>(), id);
    }
    static MutexID AllocMutexID() {
        return AscendC::AllocMutexID();
    }
    static void ReleaseMutexID(MutexID id) {
        AscendC::ReleaseMutexID(id);
    }

    AIVSIM_REFUSE(DestroyWithoutPipeAll)
    AIVSIM_REFUSE(InitSpmBuffer)
    AIVSIM_REFUSE(WriteSpmBuffer)
    AIVSIM_REFUSE(ReadSpmBuffer)
    AIVSIM_REFUSE(GetAbsAddr)

    // Every pipe starts at address 0, so the buffers of an earlier one end here.
    AIVSIM_CALL aiv_pool open() const {
        if (aivsim::core_state.ub_owner != id_ && aivsim::core_state.ub_owner != 0) {
            aiv_pipe_reset_fn(AIVSIM_AT);
        }
        aivsim::core_state.ub_owner = id_;
        return {};
    }

private:
    int32_t id_;
    bool is_destroyed_;
    bool is_copy_ = false;
};

template <TPosition kPosition, uint32_t kBufferCount = 4>
class TBufPool : public aivsim::Allocator<TBufPool<kPosition, kBufferCount>> {
public:
    AIVSIM_CALL void Reset() {
        aiv_pool_reset_fn(AIVSIM_AT, open());
    }

    AIVSIM_CALL aiv_pool open() const {
        if constexpr (!aivsim::is_in_ub(kPosition)) {
            aivsim::use_cube_unit();
        }
        if (pool_.handle == 0) { // which would stand for the pipe
            aiv_trap_fn(AIVSIM_AT, "this TBufPool is used before InitBufPool");
        }
        return pool_;
    }

    aiv_pool pool_ = {};
};

template <Hardware kMemory = Hardware::UB> class LocalMemAllocator {
public:
    uint32_t GetCurAddr() const {
        return next_;
    }

    template <TPosition kPosition, class T> AIVSIM_STEP LocalTensor<T> Alloc(uint32_t size) {
        if constexpr (kMemory != Hardware::UB || !aivsim::is_in_ub(kPosition)) {
            aivsim::use_cube_unit();
        }
        const LocalTensor<T> tensor(kPosition, next_, size);
        next_ += tensor.GetLength();
        return tensor;
    }
    template <TPosition kPosition, class T, uint32_t kSize> AIVSIM_STEP LocalTensor<T> Alloc() {
        return Alloc<kPosition, T>(kSize);
    }
    template <class T> AIVSIM_STEP LocalTensor<T> Alloc(uint32_t size) {
        return Alloc<TPosition::VECCALC, T>(size);
    }
    template <class T, uint32_t kSize> AIVSIM_STEP LocalTensor<T> Alloc() {
        return Alloc<T>(kSize);
    }

private:
    uint32_t next_ = 0;
};

template <class T, TPosition kPosition> AIVSIM_CALL bool PopStackBuffer(LocalTensor<T> &tensor) {
    if constexpr (!aivsim::is_in_ub(kPosition)) {
        aivsim::use_cube_unit();
    }
    const aiv_local spare = aiv_spare_ub_fn(AIVSIM_AT, aivsim::kMovedDtype<T>);
    tensor = LocalTensor<T>(aivsim::LocalBytes{
        spare.view, static_cast<uint32_t>(aiv_local_bytes(aiv_current_core(), spare)), kPosition});
    return true;
}

} // namespace AscendC

AIVSIM_CALL AscendC::TPipe *GetTPipePtr() {
    return g_tPipePtr;
}

namespace AscendC {
using ::GetTPipePtr;
}

#endif
