// Lane-wise calls on a tensor and a scalar, and those that fill a tensor.
#ifndef AIVSIM_ASCENDC_WITH_SCALAR_H
#define AIVSIM_ASCENDC_WITH_SCALAR_H

#include "ascendc/device/mask.h"

namespace aivsim {

// Which of two tensors holds the scalar. See precision.h for why a config converts to a value.
enum class ScalarSide { kFirst, kSecond };

} // namespace aivsim

namespace AscendC {

struct BinaryConfig {
    int8_t scalarTensorIndex = 1;

    constexpr operator aivsim::ScalarSide() const {
        return static_cast<aivsim::ScalarSide>(scalarTensorIndex);
    }
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {};
struct BinaryDefaultType {};

} // namespace AscendC

namespace aivsim {

template <class T> inline constexpr bool kIsLocal = std::is_base_of_v<LocalBytes, T>;

// On the 950, the scalar may come first, and may be an element of a tensor.
template <class A, class B> using IfAnyIsLocal = std::enable_if_t<kIsLocal<A> || kIsLocal<B>, int>;
template <class B> using IfSecondIsLocal = std::enable_if_t<kIsLocal<B>, int>;

// Sorts the two sources of such a call into the tensor and the scalar.
struct ScalarOperands {
    aiv_local tensor, element;
    aiv_scalar scalar;

    template <class A, class B>
    AIVSIM_STEP ScalarOperands(const A &first, const B &second, ScalarSide side) {
        if constexpr (!kIsLocal<A>) {
            tensor = computed(second);
            scalar = {scalar_bits(static_cast<typename B::PrimType>(first)), nullptr, true};
        } else if constexpr (!kIsLocal<B>) {
            tensor = computed(first);
            scalar = {scalar_bits(static_cast<typename A::PrimType>(second)), nullptr, false};
        } else {
            const bool is_first = side == ScalarSide::kFirst;
            tensor = is_first ? computed(second) : computed(first);
            element = is_first ? computed(first) : computed(second);
            scalar = {0, &element, is_first};
        }
    }
};

// The 910B's count form, when it does not set the mask, is one repeat under the core's mask.
template <bool kSetsMask> inline constexpr bool kUsesCount = kSetsMask || __NPU_ARCH__ != 2201;

template <class T> AIVSIM_STEP double shift_distance(const T &distance) {
    return static_cast<double>(scalar_from_bits<T>(scalar_bits(distance)));
}

} // namespace aivsim

namespace AscendC {

#define AIVSIM_SCALAR_COUNT(name, instruction, convert)                                      \
    template <class T, bool isSetMask = true, aivsim::ScalarSide = DEFAULT_BINARY_CONFIG>    \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,              \
                          const aivsim::Converted<T> &scalar, const int32_t &count) {        \
        if constexpr (aivsim::kUsesCount<isSetMask>) {                                       \
            instruction##_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),        \
                             aivsim::convert(scalar), count);                                \
        } else {                                                                             \
            instruction##_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), \
                                    aivsim::convert(scalar), aiv_mask_placeholder(), 1,      \
                                    AIV_UNARY_REPEAT_PARAMS_INIT);                           \
        }                                                                                    \
    }
#define AIVSIM_SCALAR_REPEAT(Mask, name, instruction, convert)                            \
    template <class T, bool isSetMask = true, aivsim::ScalarSide = DEFAULT_BINARY_CONFIG> \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,           \
                          const aivsim::Converted<T> &scalar,                             \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                      \
        instruction##_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),  \
                                aivsim::convert(scalar), AIVSIM_PASS_REPEATS);            \
    }
#define AIVSIM_SCALAR(...)           \
    AIVSIM_SCALAR_COUNT(__VA_ARGS__) \
    AIVSIM_BOTH_MASKS(AIVSIM_SCALAR_REPEAT, __VA_ARGS__)

AIVSIM_SCALAR(Adds, aiv_adds_bits, scalar_bits)
AIVSIM_SCALAR(Muls, aiv_muls_bits, scalar_bits)
AIVSIM_SCALAR(Maxs, aiv_maxs_bits, scalar_bits)
AIVSIM_SCALAR(Mins, aiv_mins_bits, scalar_bits)
AIVSIM_SCALAR(LeakyRelu, aiv_leaky_relu_bits, scalar_bits)
AIVSIM_SCALAR(ShiftLeft, aiv_shift_left, shift_distance)
AIVSIM_SCALAR(ShiftRight, aiv_shift_right, shift_distance)

#define AIVSIM_ROUNDED_SHIFT(Mask, name)                                          \
    template <class T, bool isSetMask = true>                                     \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,   \
                          const aivsim::Converted<T> &scalar,                     \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams), bool rounds) { \
        if (rounds && std::is_signed_v<T>) {                                      \
            aiv_refuse_call_fn(AIVSIM_AT, "ShiftRight with roundEn");             \
        }                                                                         \
        AscendC::name<T, isSetMask>(dst, src, scalar, mask, repeatTimes, params); \
    }

AIVSIM_BOTH_MASKS(AIVSIM_ROUNDED_SHIFT, ShiftRight)

#define AIVSIM_SHIFT_BY(name, instruction)                                         \
    template <class T, class U>                                                    \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,    \
                          const LocalTensor<U> &distances, const int32_t &count) { \
        instruction(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),       \
                    aivsim::computed(distances), count);                           \
    }

AIVSIM_SHIFT_BY(ShiftLeft, aiv_shift_left_by_fn)
AIVSIM_SHIFT_BY(ShiftRight, aiv_shift_right_by_fn)

#define AIVSIM_EITHER_SIDE_TEMPLATE(...)                                                   \
    template <class = BinaryDefaultType, bool isSetMask = true,                            \
              aivsim::ScalarSide kSide = DEFAULT_BINARY_CONFIG, class T, class A, class B, \
              aivsim::__VA_ARGS__ = 0>
#define AIVSIM_EITHER_SIDE_REPEAT(Mask, name, instruction, ...)                              \
    AIVSIM_EITHER_SIDE_TEMPLATE(__VA_ARGS__)                                                 \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const A &src0, const B &src1,           \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                         \
        const aivsim::ScalarOperands src(src0, src1, kSide);                                 \
        aiv_with_scalar_repeat_fn(AIVSIM_AT, instruction, aivsim::computed(dst), src.tensor, \
                                  src.scalar, AIVSIM_PASS_REPEATS);                          \
    }
#define AIVSIM_EITHER_SIDE(name, instruction, ...)                                                \
    AIVSIM_EITHER_SIDE_TEMPLATE(__VA_ARGS__)                                                      \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const A &src0, const B &src1,                \
                          const int32_t &count) {                                                 \
        const aivsim::ScalarOperands src(src0, src1, kSide);                                      \
        aiv_with_scalar_fn(AIVSIM_AT, instruction, aivsim::computed(dst), src.tensor, src.scalar, \
                           count);                                                                \
    }                                                                                             \
    AIVSIM_BOTH_MASKS(AIVSIM_EITHER_SIDE_REPEAT, name, instruction, __VA_ARGS__)

AIVSIM_EITHER_SIDE(Adds, AIV_ADDS, IfSecondIsLocal<B>)
AIVSIM_EITHER_SIDE(Muls, AIV_MULS, IfSecondIsLocal<B>)
AIVSIM_EITHER_SIDE(Maxs, AIV_MAXS, IfSecondIsLocal<B>)
AIVSIM_EITHER_SIDE(Mins, AIV_MINS, IfSecondIsLocal<B>)
AIVSIM_EITHER_SIDE(Subs, AIV_SUBS, IfAnyIsLocal<A, B>)
AIVSIM_EITHER_SIDE(Divs, AIV_DIVS, IfAnyIsLocal<A, B>)
AIVSIM_EITHER_SIDE(Ands, AIV_ANDS, IfAnyIsLocal<A, B>)
AIVSIM_EITHER_SIDE(Ors, AIV_ORS, IfAnyIsLocal<A, B>)

template <class T, class U>
AIVSIM_CALL void Axpy(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                      const aivsim::Converted<U> &scalar, const int32_t &count) {
    aiv_axpy_bits_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src),
                     aivsim::scalar_bits(scalar), count);
}

#define AIVSIM_AXPY_REPEAT(Mask, name)                                                   \
    template <class T, class U, bool isSetMask = true>                                   \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<U> &src,          \
                          const aivsim::Converted<U> &scalar,                            \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                     \
        aiv_axpy_bits_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), \
                                aivsim::scalar_bits(scalar), AIVSIM_PASS_REPEATS);       \
    }

AIVSIM_BOTH_MASKS(AIVSIM_AXPY_REPEAT, Axpy)

#define AIVSIM_FILL_REPEAT(Mask, name, instruction, operand)                                       \
    template <class T, bool isSetMask = true>                                                      \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const aivsim::Converted<T> &value, Mask mask, \
                          uint8_t repeatTimes, uint16_t dstBlkStride, uint8_t dstRepStride) {      \
        instruction##_repeat_fn(AIVSIM_AT, aivsim::operand(dst), aivsim::scalar_bits(value),       \
                                aivsim::to_mask(isSetMask, mask), repeatTimes, dstBlkStride,       \
                                dstRepStride);                                                     \
    }
#define AIVSIM_FILL(name, Count, instruction, operand)                                        \
    template <class T>                                                                        \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const aivsim::Converted<T> &value,       \
                          Count count) {                                                      \
        instruction##_fn(AIVSIM_AT, aivsim::operand(dst), aivsim::scalar_bits(value), count); \
    }                                                                                         \
    AIVSIM_BOTH_MASKS(AIVSIM_FILL_REPEAT, name, instruction, operand)

AIVSIM_FILL(Duplicate, const int32_t &, aiv_duplicate_bits, moved)
AIVSIM_FILL(CreateVecIndex, uint32_t, aiv_create_vec_index_bits, computed)

#if __NPU_ARCH__ != 3510 // which has it in adv/shapes.h
template <class T>
AIVSIM_REFUSED("Duplicate from a tensor")
void Duplicate(const LocalTensor<T> &, const LocalTensor<T> &, const int32_t &);
#endif

} // namespace AscendC

#endif
