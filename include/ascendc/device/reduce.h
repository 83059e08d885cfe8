// Reductions. Their masks and repeat counts are int32_t, unlike those of other calls.
#ifndef AIVSIM_ASCENDC_REDUCE_H
#define AIVSIM_ASCENDC_REDUCE_H

#include "ascendc/device/mask.h"

#define AIVSIM_BOTH_REDUCE_MASKS(declare, ...) \
    declare(int32_t, __VA_ARGS__) declare(const uint64_t *, __VA_ARGS__)
#define AIVSIM_REDUCE_STRIDES int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride

namespace aivsim {

template <AscendC::ReduceType kType, class Instruction>
constexpr Instruction *by_reduce_type(Instruction *sum, Instruction *max, Instruction *min) {
    static_assert(kType != AscendC::ReduceType::NONE, "a reduction needs SUM, MAX or MIN");
    return kType == AscendC::ReduceType::SUM ? sum : kType == AscendC::ReduceType::MAX ? max : min;
}

inline void whole_sum_in_any_order(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                   aiv_mask mask, int64_t repeat_times, int64_t dst_rep_stride,
                                   int64_t src_blk_stride, int64_t src_rep_stride,
                                   aiv_reduce_order) {
    aiv_whole_reduce_sum_fn(core, where, dst, src, mask, repeat_times, dst_rep_stride,
                            src_blk_stride, src_rep_stride);
}

} // namespace aivsim

namespace AscendC {

// The newer names take the kind of reduction as a template argument, and the mask first.
#define AIVSIM_TYPED_REDUCTIONS(Mask, unused)                                                      \
    template <ReduceType kType, class T, class U, bool isSetMask = true>                           \
    AIVSIM_CALL void ReduceRepeat(const LocalTensor<T> &dst, const LocalTensor<U> &src, Mask mask, \
                                  int32_t repeatTimes, AIVSIM_REDUCE_STRIDES,                      \
                                  ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {            \
        aivsim::by_reduce_type<kType>(aivsim::whole_sum_in_any_order, aiv_whole_reduce_max_fn,     \
                                      aiv_whole_reduce_min_fn)(                                    \
            AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),                               \
            aivsim::to_mask(isSetMask, mask), repeatTimes, dstRepStride, srcBlkStride,             \
            srcRepStride, static_cast<aiv_reduce_order>(order));                                   \
    }                                                                                              \
    template <ReduceType kType, class T, class U, bool isSetMask = true>                           \
    AIVSIM_CALL void ReduceDataBlock(const LocalTensor<T> &dst, const LocalTensor<U> &src,         \
                                     Mask mask, int32_t repeatTimes, AIVSIM_REDUCE_STRIDES) {      \
        aivsim::by_reduce_type<kType>(aiv_block_reduce_sum_fn, aiv_block_reduce_max_fn,            \
                                      aiv_block_reduce_min_fn)(                                    \
            AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), repeatTimes,                  \
            aivsim::to_mask(isSetMask, mask), dstRepStride, srcBlkStride, srcRepStride);           \
    }                                                                                              \
    template <ReduceType kType, class T, class U, bool isSetMask = true>                           \
    AIVSIM_CALL void ReducePairElem(const LocalTensor<T> &dst, const LocalTensor<U> &src,          \
                                    Mask mask, int32_t repeatTimes, AIVSIM_REDUCE_STRIDES) {       \
        static_assert(kType == ReduceType::SUM, "ReducePairElem can only sum");                    \
        aiv_pair_reduce_sum_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),            \
                               repeatTimes, aivsim::to_mask(isSetMask, mask), dstRepStride,        \
                               srcBlkStride, srcRepStride);                                        \
    }

AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_TYPED_REDUCTIONS, )

#define AIVSIM_WHOLE_REDUCE(Mask, name, type)                                                      \
    template <class T, bool isSetMask = true, class U = T>                                         \
    AIVSIM_STEP void name(const LocalTensor<U> &dst, const LocalTensor<T> &src, Mask mask,         \
                          int32_t repeatTimes, AIVSIM_REDUCE_STRIDES,                              \
                          ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {                    \
        ReduceRepeat<ReduceType::type, U, T, isSetMask>(dst, src, mask, repeatTimes, dstRepStride, \
                                                        srcBlkStride, srcRepStride, order);        \
    }
#define AIVSIM_BLOCK_REDUCE(Mask, name, typed_name, type)                           \
    template <class T, bool isSetMask = true>                                       \
    AIVSIM_STEP void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,     \
                          int32_t repeatTimes, Mask mask, AIVSIM_REDUCE_STRIDES) {  \
        AscendC::typed_name<ReduceType::type, T, T, isSetMask>(                     \
            dst, src, mask, repeatTimes, dstRepStride, srcBlkStride, srcRepStride); \
    }

AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_WHOLE_REDUCE, WholeReduceSum, SUM)
AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_WHOLE_REDUCE, WholeReduceMax, MAX)
AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_WHOLE_REDUCE, WholeReduceMin, MIN)
AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_BLOCK_REDUCE, BlockReduceSum, ReduceDataBlock, SUM)
AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_BLOCK_REDUCE, BlockReduceMax, ReduceDataBlock, MAX)
AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_BLOCK_REDUCE, BlockReduceMin, ReduceDataBlock, MIN)
AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_BLOCK_REDUCE, PairReduceSum, ReducePairElem, SUM)

// Its fifth argument, a block stride of dst, has no effect on the device.
template <class T, bool isSetMask = true, class U = T>
AIVSIM_STEP void RepeatReduceSum(const LocalTensor<U> &dst, const LocalTensor<T> &src,
                                 int32_t repeatTimes, int32_t mask, int32_t, int32_t srcBlkStride,
                                 int32_t dstRepStride, int32_t srcRepStride) {
    WholeReduceSum<T, isSetMask>(dst, src, mask, repeatTimes, dstRepStride, srcBlkStride,
                                 srcRepStride);
}

#define AIVSIM_TOTAL_TENSORS \
    const LocalTensor<T> &dst, const LocalTensor<T> &src, const LocalTensor<T> &tmp
#define AIVSIM_PASS_TOTAL_TENSORS \
    aivsim::computed(dst), aivsim::computed(src), aivsim::computed(tmp)

template <class T, bool isSetMask = true>
AIVSIM_CALL void ReduceSum(AIVSIM_TOTAL_TENSORS, int32_t count) {
    static_assert(isSetMask || __NPU_ARCH__ != 2201,
                  "aivsim does not support ReduceSum without isSetMask");
    aiv_reduce_sum_fn(AIVSIM_AT, AIVSIM_PASS_TOTAL_TENSORS, count);
}

#define AIVSIM_SUM_REPEAT(Mask, name)                                                     \
    template <class T>                                                                    \
    AIVSIM_CALL void name(AIVSIM_TOTAL_TENSORS, Mask mask, int32_t repeatTimes,           \
                          int32_t srcRepStride) {                                         \
        aiv_reduce_sum_repeat_fn(AIVSIM_AT, AIVSIM_PASS_TOTAL_TENSORS,                    \
                                 aivsim::to_mask(true, mask), repeatTimes, srcRepStride); \
    }
#define AIVSIM_EXTREME_REPEAT(Mask, name, instruction)                                             \
    template <class T>                                                                             \
    AIVSIM_CALL void name(AIVSIM_TOTAL_TENSORS, Mask mask, int32_t repeatTimes,                    \
                          int32_t srcRepStride, bool calIndex = false) {                           \
        instruction##_repeat_fn(AIVSIM_AT, AIVSIM_PASS_TOTAL_TENSORS, aivsim::to_mask(true, mask), \
                                repeatTimes, srcRepStride, calIndex);                              \
    }
#define AIVSIM_EXTREME(name, instruction)                                               \
    template <class T>                                                                  \
    AIVSIM_CALL void name(AIVSIM_TOTAL_TENSORS, int32_t count, bool calIndex = false) { \
        instruction##_fn(AIVSIM_AT, AIVSIM_PASS_TOTAL_TENSORS, count, calIndex);        \
    }                                                                                   \
    AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_EXTREME_REPEAT, name, instruction)

AIVSIM_BOTH_REDUCE_MASKS(AIVSIM_SUM_REPEAT, ReduceSum)
AIVSIM_EXTREME(ReduceMax, aiv_reduce_max)
AIVSIM_EXTREME(ReduceMin, aiv_reduce_min)

template <class T> AIVSIM_CALL T GetAccVal() {
    return aivsim::scalar_from_bits<T>(aiv_get_acc_val_fn(AIVSIM_AT, aivsim::kDtype<T>));
}

// The bits of a float sum.
AIVSIM_CALL int64_t GetAccVal() {
    return static_cast<int64_t>(aiv_get_acc_val_fn(AIVSIM_AT, AIV_FLOAT32));
}

// The index comes as the bits of a T.
template <class T> AIVSIM_CALL void GetReduceMaxMinCount(T &value, T &index) {
    int64_t position = 0;
    value = aivsim::scalar_from_bits<T>(
        aiv_get_reduce_max_min_count_fn(AIVSIM_AT, aivsim::kDtype<T>, &position));
    index = aivsim::scalar_from_bits<T>(static_cast<uint64_t>(position));
}

template <class T> AIVSIM_STEP void GetReduceMaxMinCount(T &value) {
    T index;
    GetReduceMaxMinCount(value, index);
}

template <class T> AIVSIM_STEP T GetReduceRepeatSumSpr() {
    return GetAccVal<T>();
}

template <class T, class... Index>
AIVSIM_STEP void GetReduceRepeatMaxMinSpr(T &value, Index &...index) {
    GetReduceMaxMinCount(value, index...);
}

} // namespace AscendC

#endif
