// Compare and Select.
#ifndef AIVSIM_ASCENDC_SELECT_H
#define AIVSIM_ASCENDC_SELECT_H

#include "ascendc/device/with_scalar.h"

namespace aivsim {

AIVSIM_STEP aiv_cmp_mode to_mode(AscendC::CMPMODE mode) {
    return static_cast<aiv_cmp_mode>(mode);
}

AIVSIM_STEP aiv_select_mode to_mode(AscendC::SELMODE mode) {
    return static_cast<aiv_select_mode>(mode);
}

} // namespace aivsim

namespace AscendC {

template <class T, class U>
AIVSIM_CALL void Compare(const LocalTensor<U> &dst, const LocalTensor<T> &src0,
                         const LocalTensor<T> &src1, CMPMODE mode, uint32_t count) {
    aiv_compare_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::computed(src0), aivsim::computed(src1),
                   aivsim::to_mode(mode), count);
}

// The second form writes the compare mask register.
#define AIVSIM_COMPARE_REPEAT(Mask, name)                                                          \
    template <class T, class U, bool isSetMask = true>                                             \
    AIVSIM_CALL void name(const LocalTensor<U> &dst, const LocalTensor<T> &src0,                   \
                          const LocalTensor<T> &src1, CMPMODE mode,                                \
                          AIVSIM_REPEATS(Mask, BinaryRepeatParams)) {                              \
        aiv_compare_repeat_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::computed(src0),               \
                              aivsim::computed(src1), aivsim::to_mode(mode), AIVSIM_PASS_REPEATS); \
    }                                                                                              \
    template <class T, bool isSetMask = true>                                                      \
    AIVSIM_CALL void name(const LocalTensor<T> &src0, const LocalTensor<T> &src1, CMPMODE mode,    \
                          Mask mask, const BinaryRepeatParams &params) {                           \
        aiv_compare_to_mask_fn(AIVSIM_AT, aivsim::computed(src0), aivsim::computed(src1),          \
                               aivsim::to_mode(mode), aivsim::to_mask(isSetMask, mask),            \
                               aivsim::to_strides(params));                                        \
    }

AIVSIM_BOTH_MASKS(AIVSIM_COMPARE_REPEAT, Compare)

template <class T> AIVSIM_CALL void GetCmpMask(const LocalTensor<T> &dst) {
    aiv_get_cmp_mask_fn(AIVSIM_AT, aivsim::moved(dst));
}

template <class T> AIVSIM_CALL void SetCmpMask(const LocalTensor<T> &src) {
    aiv_set_cmp_mask_fn(AIVSIM_AT, aivsim::moved(src));
}

#define AIVSIM_COMPARES_EITHER_SIDE                                                        \
    template <class = BinaryDefaultType, class = BinaryDefaultType, bool isSetMask = true, \
              aivsim::ScalarSide kSide = DEFAULT_BINARY_CONFIG, class U, class A, class B, \
              aivsim::IfSecondIsLocal<B> = 0>
#define AIVSIM_COMPARES_REPEAT(Mask, name)                                                       \
    template <class T, class U, bool isSetMask = true>                                           \
    AIVSIM_CALL void name(const LocalTensor<U> &dst, const LocalTensor<T> &src,                  \
                          aivsim::Converted<T> scalar, CMPMODE mode,                             \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                             \
        aiv_compare_scalar_bits_repeat_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::computed(src),  \
                                          aivsim::scalar_bits(scalar), aivsim::to_mode(mode),    \
                                          AIVSIM_PASS_REPEATS);                                  \
    }                                                                                            \
    AIVSIM_COMPARES_EITHER_SIDE                                                                  \
    AIVSIM_CALL void name(const LocalTensor<U> &dst, const A &src0, const B &src1, CMPMODE mode, \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                             \
        const aivsim::ScalarOperands src(src0, src1, kSide);                                     \
        aiv_compare_with_scalar_repeat_fn(AIVSIM_AT, aivsim::moved(dst), src.tensor, src.scalar, \
                                          aivsim::to_mode(mode), AIVSIM_PASS_REPEATS);           \
    }
#define AIVSIM_COMPARES(name)                                                                    \
    template <class T, class U, bool = true>                                                     \
    AIVSIM_CALL void name(const LocalTensor<U> &dst, const LocalTensor<T> &src,                  \
                          aivsim::Converted<T> scalar, CMPMODE mode, uint32_t count) {           \
        aiv_compare_scalar_bits_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::computed(src),         \
                                   aivsim::scalar_bits(scalar), aivsim::to_mode(mode), count);   \
    }                                                                                            \
    AIVSIM_COMPARES_EITHER_SIDE                                                                  \
    AIVSIM_CALL void name(const LocalTensor<U> &dst, const A &src0, const B &src1, CMPMODE mode, \
                          uint32_t count) {                                                      \
        const aivsim::ScalarOperands src(src0, src1, kSide);                                     \
        aiv_compare_with_scalar_fn(AIVSIM_AT, aivsim::moved(dst), src.tensor, src.scalar,        \
                                   aivsim::to_mode(mode), count);                                \
    }                                                                                            \
    AIVSIM_BOTH_MASKS(AIVSIM_COMPARES_REPEAT, name)

AIVSIM_COMPARES(Compares)
AIVSIM_COMPARES(CompareScalar)

template <class T, class U>
AIVSIM_CALL void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits,
                        const LocalTensor<T> &src0, const LocalTensor<T> &src1, SELMODE mode,
                        uint32_t count) {
    aiv_select_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(bits), aivsim::moved(src0),
                  aivsim::moved(src1), aivsim::to_mode(mode), count);
}

template <class T, class U>
AIVSIM_CALL void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits,
                        const LocalTensor<T> &src0, aivsim::Converted<T> scalar, SELMODE,
                        uint32_t count) {
    aiv_select_scalar_bits_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(bits),
                              aivsim::moved(src0), aivsim::scalar_bits(scalar), count);
}

template <class T, class U>
AIVSIM_CALL void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits,
                        aivsim::Converted<T> scalar, const LocalTensor<T> &src1, SELMODE,
                        uint32_t count) {
    aiv_select_with_scalar_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(bits),
                              aivsim::moved(src1), {aivsim::scalar_bits(scalar), nullptr, true},
                              count);
}

#define AIVSIM_SELECT_REPEAT(Mask, name)                                                        \
    template <class T, class U, bool isSetMask = true>                                          \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &bits,                \
                          const LocalTensor<T> &src0, const LocalTensor<T> &src1, SELMODE mode, \
                          AIVSIM_REPEATS(Mask, BinaryRepeatParams)) {                           \
        aiv_select_repeat_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(bits),                \
                             aivsim::moved(src0), aivsim::moved(src1), aivsim::to_mode(mode),   \
                             AIVSIM_PASS_REPEATS);                                              \
    }                                                                                           \
    template <class T, class U, bool isSetMask = true>                                          \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &bits,                \
                          const LocalTensor<T> &src0, aivsim::Converted<T> scalar, SELMODE,     \
                          AIVSIM_REPEATS(Mask, BinaryRepeatParams)) {                           \
        aiv_select_scalar_bits_repeat_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(bits),    \
                                         aivsim::moved(src0), aivsim::scalar_bits(scalar),      \
                                         AIVSIM_PASS_REPEATS);                                  \
    }                                                                                           \
    template <class T, class U, bool isSetMask = true>                                          \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &bits,                \
                          aivsim::Converted<T> scalar, const LocalTensor<T> &src1, SELMODE,     \
                          AIVSIM_REPEATS(Mask, BinaryRepeatParams)) {                           \
        aiv_select_with_scalar_repeat_fn(                                                       \
            AIVSIM_AT, aivsim::moved(dst), aivsim::moved(bits), aivsim::moved(src1),            \
            {aivsim::scalar_bits(scalar), nullptr, true}, AIVSIM_PASS_REPEATS);                 \
    }

AIVSIM_BOTH_MASKS(AIVSIM_SELECT_REPEAT, Select)

// These two take their third source from the compare mask register.
template <class T, SELMODE kMode>
AIVSIM_CALL void Select(const LocalTensor<T> &dst, const LocalTensor<T> &src0,
                        const LocalTensor<T> &src1, uint8_t repeatTimes,
                        const BinaryRepeatParams &params) {
    aiv_select_by_cmp_mask_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(src0),
                              aivsim::moved(src1), aivsim::to_mode(kMode), repeatTimes,
                              aivsim::to_strides(params));
}

template <class T, class U>
AIVSIM_CALL void Select(const LocalTensor<T> &dst, const LocalTensor<U> &bits,
                        const LocalTensor<T> &src0, uint8_t repeatTimes,
                        const BinaryRepeatParams &params) {
    aiv_select_scalar_by_cmp_mask_fn(AIVSIM_AT, aivsim::moved(dst), aivsim::moved(bits),
                                     aivsim::moved(src0), repeatTimes, aivsim::to_strides(params));
}

} // namespace AscendC

#endif
