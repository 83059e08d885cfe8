// Lane-wise calls on one tensor or on two. Kernels take their addresses, so each count form has
// the parameter types of the device's.
#ifndef AIVSIM_ASCENDC_ELEMENTWISE_H
#define AIVSIM_ASCENDC_ELEMENTWISE_H

#include "ascendc/device/mask.h"

namespace AscendC {

#define AIVSIM_UNARY_COUNT(name, Count, instruction)                                           \
    template <class T>                                                                         \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src, Count count) { \
        instruction##_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), count);      \
    }
#define AIVSIM_UNARY_REPEAT(Mask, name, instruction)                                     \
    template <class T, bool isSetMask = true>                                            \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<T> &src,          \
                          AIVSIM_REPEATS(Mask, UnaryRepeatParams)) {                     \
        instruction##_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src), \
                                AIVSIM_PASS_REPEATS);                                    \
    }
#define AIVSIM_UNARY(name, instruction)                    \
    AIVSIM_UNARY_COUNT(name, const int32_t &, instruction) \
    AIVSIM_BOTH_MASKS(AIVSIM_UNARY_REPEAT, name, instruction)

AIVSIM_UNARY(Abs, aiv_abs)
AIVSIM_UNARY(Relu, aiv_relu)
AIVSIM_UNARY(Not, aiv_not)
AIVSIM_UNARY_COUNT(Neg, uint32_t, aiv_neg)

// The sources have the type Src. The template parameters come last.
#define AIVSIM_BINARY_COUNT(name, Count, instruction, Src, ...)                    \
    template <__VA_ARGS__>                                                         \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<Src> &src0, \
                          const LocalTensor<Src> &src1, Count count) {             \
        instruction##_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src0), \
                         aivsim::computed(src1), count);                           \
    }
#define AIVSIM_BINARY_REPEAT(Mask, name, instruction, Src, ...)                           \
    template <__VA_ARGS__, bool isSetMask = true>                                         \
    AIVSIM_CALL void name(const LocalTensor<T> &dst, const LocalTensor<Src> &src0,        \
                          const LocalTensor<Src> &src1,                                   \
                          AIVSIM_REPEATS(Mask, BinaryRepeatParams)) {                     \
        instruction##_repeat_fn(AIVSIM_AT, aivsim::computed(dst), aivsim::computed(src0), \
                                aivsim::computed(src1), AIVSIM_PASS_REPEATS);             \
    }
#define AIVSIM_BINARY(name, instruction)                                \
    AIVSIM_BINARY_COUNT(name, const int32_t &, instruction, T, class T) \
    AIVSIM_BOTH_MASKS(AIVSIM_BINARY_REPEAT, name, instruction, T, class T)

AIVSIM_BINARY(Add, aiv_add)
AIVSIM_BINARY(Sub, aiv_sub)
AIVSIM_BINARY(Mul, aiv_mul)
AIVSIM_BINARY(Max, aiv_max)
AIVSIM_BINARY(Min, aiv_min)
AIVSIM_BINARY(And, aiv_and)
AIVSIM_BINARY(Or, aiv_or)
AIVSIM_BINARY(AddRelu, aiv_add_relu)
AIVSIM_BINARY(SubRelu, aiv_sub_relu)
AIVSIM_BINARY(FusedMulAdd, aiv_fused_mul_add)
AIVSIM_BINARY(MulAddRelu, aiv_mul_add_relu)
AIVSIM_BINARY(FusedMulAddRelu, aiv_mul_add_relu)
AIVSIM_BINARY_COUNT(MulAddDst, const int32_t &, aiv_mul_add_dst, U, class T, class U)
AIVSIM_BOTH_MASKS(AIVSIM_BINARY_REPEAT, MulAddDst, aiv_mul_add_dst, U, class T, class U)
AIVSIM_BINARY_COUNT(Prelu, uint32_t, aiv_prelu, T, class T)
AIVSIM_BINARY_COUNT(AbsSub, uint32_t, aiv_abs_sub, T, class T)
AIVSIM_BINARY_COUNT(FusedAbsSub, uint32_t, aiv_abs_sub, T, class T)

template <class T>
AIVSIM_CALL void Mull(const LocalTensor<T> &low, const LocalTensor<T> &high,
                      const LocalTensor<T> &src0, const LocalTensor<T> &src1, uint32_t count) {
    aiv_mull_fn(AIVSIM_AT, aivsim::computed(low), aivsim::computed(high), aivsim::computed(src0),
                aivsim::computed(src1), count);
}

} // namespace AscendC

#endif
