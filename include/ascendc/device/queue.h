// TQue, TQueBind and TBuf.
#ifndef AIVSIM_ASCENDC_QUEUE_H
#define AIVSIM_ASCENDC_QUEUE_H

#include "ascendc/device/tensor.h"

namespace aivsim {

// Between two positions in UB, data passes straight from MTE2 to MTE3.
constexpr aiv_route route_between(AscendC::TPosition from, AscendC::TPosition to) {
    const bool has_calc = __NPU_ARCH__ == 3510; // there, VECCALC always means pipe V
    const bool from_v = !is_in_ub(to) || (has_calc && from == AscendC::TPosition::VECCALC);
    const bool to_v = !is_in_ub(from) || (has_calc && to == AscendC::TPosition::VECCALC);
    return {is_in_ub(from) && from_v ? AIV_PIPE_V : AIV_PIPE_MTE2,
            to_v ? AIV_PIPE_V : AIV_PIPE_MTE3};
}

template <AscendC::TPosition kFrom, AscendC::TPosition kTo> AIVSIM_STEP aiv_route vector_route() {
    constexpr auto gm = AscendC::TPosition::GM;
    if constexpr (!(is_in_ub(kFrom) || kFrom == gm) || !(is_in_ub(kTo) || kTo == gm)) {
        use_cube_unit();
    }
    constexpr aiv_route route = route_between(kFrom, kTo);
    return route;
}

// What all kinds of queue have in common, compiled once.
class Queue {
public:
    AIVSIM_CALL void init(aiv_pool pool, aiv_route route, int32_t depth, uint8_t num,
                          uint32_t bytes) {
        queue_ = aiv_pool_queue_fn(AIVSIM_AT, pool, nullptr, route, depth, num, bytes);
        bytes_ = (bytes + 31U) & ~31U;
        depth_ = depth;
        position_ =
            route.producer == AIV_PIPE_V ? AscendC::TPosition::VECOUT : AscendC::TPosition::VECIN;
    }

    AIVSIM_CALL int32_t GetTensorCountInQue() const {
        return static_cast<int32_t>(aiv_queued_count_fn(AIVSIM_AT, queue_));
    }
    bool HasTensorInQue() const {
        return GetTensorCountInQue() > 0;
    }
    bool VacantInQue() const {
        return GetTensorCountInQue() < depth_;
    }
    AIVSIM_CALL bool HasIdleBuffer() const {
        return aiv_idle_count_fn(AIVSIM_AT, queue_) > 0;
    }
    AIVSIM_CALL void FreeAllEvent() const {
        aiv_free_all_event_fn(AIVSIM_AT, queue_);
    }

protected:
    AIVSIM_CALL LocalBytes allocate(aiv_dtype dtype) const {
        return {aiv_alloc_tensor_fn(AIVSIM_AT, queue_, dtype).view, bytes_, position_};
    }
    AIVSIM_CALL void release(const LocalBytes &tensor) const {
        aiv_free_tensor_fn(AIVSIM_AT, queue_, {tensor.view_});
    }
    AIVSIM_CALL void push(const LocalBytes &tensor) const {
        aiv_enque_fn(AIVSIM_AT, queue_, {tensor.view_});
    }
    AIVSIM_CALL void push_by(const LocalBytes &tensor, aiv_route route) const {
        aiv_enque_by_fn(AIVSIM_AT, queue_, {tensor.view_}, route);
    }
    AIVSIM_CALL LocalBytes pop() const {
        return whole(aiv_deque_fn(AIVSIM_AT, queue_));
    }
    AIVSIM_CALL LocalBytes pop_by(aiv_route route) const {
        return whole(aiv_deque_by_fn(AIVSIM_AT, queue_, route));
    }
    AIVSIM_CALL void pop_in_place(const LocalBytes &tensor) const {
        aiv_deque_tensor_fn(AIVSIM_AT, queue_, {tensor.view_});
    }

private:
    // A queue holds buffers, so a tensor that went in with an offset comes out without it.
    AIVSIM_STEP LocalBytes whole(aiv_local tensor) const {
        const aiv_view start = {0, tensor.view.handle};
        return {start, bytes_, position_};
    }

    aiv_queue queue_ = {};
    uint32_t bytes_ = 0;
    int32_t depth_ = 0;
    AscendC::TPosition position_ = AscendC::TPosition::VECIN;
};

} // namespace aivsim

namespace AscendC {

struct TQueConfig {
    bool nd2nz = false, nz2nd = false, scmBlockGroup = false;
    uint32_t bufferLen = 0, bufferNumber = 0, consumerSize = 0;
    TPosition consumer[8] = {};
    bool enableStaticEvtId = false, enableLoopQueue = false;
};

template <TPosition kFrom, TPosition kTo, int32_t kDepth, auto kConfig = 0>
class TQueBind : public aivsim::Queue {
public:
    template <class T> AIVSIM_STEP LocalTensor<T> AllocTensor() {
        return LocalTensor<T>(allocate(aivsim::kMovedDtype<T>));
    }
    template <class T> AIVSIM_STEP void AllocTensor(LocalTensor<T> &tensor) {
        tensor = AllocTensor<T>();
    }
    template <class T> AIVSIM_STEP void FreeTensor(const LocalTensor<T> &tensor) {
        release(tensor);
    }
    template <class T> AIVSIM_STEP bool EnQue(const LocalTensor<T> &tensor) {
        push(tensor);
        return true;
    }
    template <TPosition kSrc, TPosition kDst, class T>
    AIVSIM_STEP bool EnQue(const LocalTensor<T> &tensor) {
        push_by(tensor, aivsim::vector_route<kSrc, kDst>());
        return true;
    }
    template <class T> AIVSIM_STEP LocalTensor<T> DeQue() {
        return LocalTensor<T>(pop());
    }
    // With no type, it gives a handle, which kernels drop.
    AIVSIM_STEP void DeQue() {
        (void)pop();
    }
    template <TPosition kSrc, TPosition kDst, class T> AIVSIM_STEP LocalTensor<T> DeQue() {
        return LocalTensor<T>(pop_by(aivsim::vector_route<kSrc, kDst>()));
    }
    template <class T> AIVSIM_STEP void DeQue(LocalTensor<T> &tensor) {
        static_assert(kDepth == 0, "DeQue(tensor) needs a queue of depth 0");
        pop_in_place(tensor);
    }
};

template <TPosition kPosition, int32_t kDepth, auto kConfig = 0>
class TQue
    : public TQueBind<kPosition == TPosition::VECIN ? TPosition::GM : kPosition,
                      kPosition == TPosition::VECOUT ? TPosition::GM : kPosition, kDepth, kConfig> {
};

template <TPosition kPosition = TPosition::LCM> class TBuf {
public:
    template <class T> AIVSIM_STEP LocalTensor<T> Get() const {
        return LocalTensor<T>(bytes_);
    }
    template <class T> AIVSIM_STEP LocalTensor<T> Get(uint32_t size) const {
        return GetWithOffset<T>(size, 0);
    }
    template <class T>
    AIVSIM_CALL LocalTensor<T> GetWithOffset(uint32_t size, uint32_t byteOffset) const {
        LocalTensor<T> tensor(aivsim::skip_local_bytes(bytes_, byteOffset));
        tensor.bytes_ = aivsim::bytes_of<T>(size);
        return tensor;
    }

    // As on the device, a TBuf takes a queue's calls, and orders nothing.
    template <class T> LocalTensor<T> AllocTensor() const {
        return Get<T>();
    }
    template <class T> LocalTensor<T> DeQue() const {
        return Get<T>();
    }
    template <class T> void EnQue(const LocalTensor<T> &) const {}
    template <class T> void FreeTensor(const LocalTensor<T> &) const {}

    AIVSIM_CALL void init(aiv_pool pool, uint32_t bytes) {
        bytes_ = {aiv_pool_buffer_fn(AIVSIM_AT, pool, nullptr, AIV_UINT8, bytes).view,
                  (bytes + 31U) & ~31U, kPosition};
    }

private:
    aivsim::LocalBytes bytes_;
};

} // namespace AscendC

#endif
