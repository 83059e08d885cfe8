// The calls that fill a tensor: Broadcast, Arange and PhiloxRandom.
#ifndef AIVSIM_ASCENDC_ADV_SHAPES_H
#define AIVSIM_ASCENDC_ADV_SHAPES_H

#include "ascendc/adv/scratch.h"

namespace AscendC {

#define AIVSIM_BROADCAST(name)                                                              \
    template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>               \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,             \
                          const uint32_t *dstShape, const uint32_t *srcShape,               \
                          const LocalTensor<uint8_t> &tmp) {                                \
        aiv_library_broadcast(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), dim, axis, \
                              dstShape, srcShape, AIVSIM_TMP_GIVEN(false));                 \
    }                                                                                       \
    template <class T, int32_t dim, int32_t axis, bool isReuseSource = false>               \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,             \
                          const uint32_t *dstShape, const uint32_t *srcShape) {             \
        aiv_library_broadcast(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), dim, axis, \
                              dstShape, srcShape, aivsim::spare_ub(false));                 \
    }

AIVSIM_BROADCAST(Broadcast)
AIVSIM_BROADCAST(BroadCast)

#define AIVSIM_ARANGE(name)                                                              \
    template <class T>                                                                   \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, aivsim::Converted<T> first,         \
                          aivsim::Converted<T> step, int32_t count) {                    \
        aiv_library_arange(AIVSIM_AT, aivsim::computed(dst), aivsim::scalar_bits(first), \
                           aivsim::scalar_bits(step), count);                            \
    }

AIVSIM_ARANGE(Arange)
AIVSIM_ARANGE(ArithProgression)

#if __NPU_ARCH__ == 3510

// Each element gets the first of src.
template <class T>
AIVSIM_CALL void Duplicate(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const int32_t &count) {
    aiv_library_repeat_first(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), count);
}

// The device keeps strides here too, which are its own affair.
struct BroadcastTiling {
    uint32_t oriRank;
    uint32_t oriSrcShape[AIV_MOST_BROADCAST_RANK], oriDstShape[AIV_MOST_BROADCAST_RANK];
};

template <class T, int constRank = -1, uint32_t *constDstShape = nullptr,
          uint32_t *constSrcShape = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t *dstShape, const uint32_t *srcShape,
                            bool /*srcInnerPad*/, BroadcastTiling &tiling) {
    tiling.oriRank = rank;
    for (uint32_t axis = 0; axis < rank && axis < AIV_MOST_BROADCAST_RANK; axis++) {
        tiling.oriDstShape[axis] = dstShape[axis];
        tiling.oriSrcShape[axis] = srcShape[axis];
    }
}

// As on the device, the shapes that count are those in the tiling.
template <class T, int constRank = -1, uint32_t *constDstShape = nullptr,
          uint32_t *constSrcShape = nullptr, bool constSrcInnerPad = false>
AIVSIM_CALL void Broadcast(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                           const uint32_t * /*dstShape*/, const uint32_t * /*srcShape*/,
                           const BroadcastTiling *tiling) {
    aiv_library_broadcast(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src), tiling->oriRank, 0,
                          tiling->oriDstShape, tiling->oriSrcShape, aivsim::spare_ub(false));
}

inline constexpr uint16_t PHILOX_KEY_SIZE = 2, PHILOX_COUNTER_SIZE = 4;
using PhiloxKey = uint32_t[PHILOX_KEY_SIZE];
using PhiloxCounter = uint32_t[PHILOX_COUNTER_SIZE];

struct PhiloxRandomParams {
    uint32_t stride, row, column;
};

template <uint16_t Rounds = 7, class T>
AIVSIM_CALL void PhiloxRandom(const LocalTensor<T> &dst, const PhiloxKey &key,
                              const PhiloxCounter &counter, const PhiloxRandomParams &params) {
    aiv_library_philox(AIVSIM_AT, aivsim::computed(dst),
                       {Rounds, {key[0], key[1]}, {counter[0], counter[1], counter[2], counter[3]}},
                       {params.row, params.column, params.stride});
}

template <uint16_t Rounds = 7, class T>
void PhiloxRandom(const LocalTensor<T> &dst, const PhiloxKey &key, const PhiloxCounter &counter,
                  uint16_t count) {
    PhiloxRandom<Rounds>(dst, key, counter, PhiloxRandomParams{count, 1, count});
}

#endif

} // namespace AscendC

#endif
