// The lane-wise calls that have no precision mode.
#ifndef AIVSIM_ASCENDC_REG_ARITHMETIC_H
#define AIVSIM_ASCENDC_REG_ARITHMETIC_H

#include "ascendc/reg/registers.h"

namespace AscendC::Reg {

#define AIVSIM_REG_BINARY(name, op)                                                            \
    template <AIVSIM_REG_T, AIVSIM_REG_MODE, class R>                                          \
    AIVSIM_STEP void name(R &dst, const R &src0, const R &src1, const MaskReg &mask) {         \
        aiv_reg_compute(op, aivsim::reg::kType<R, kMode>, dst.reg, src0.reg, src1.reg, &mask); \
    }

AIVSIM_REG_BINARY(Add, AIV_REG_ADD)
AIVSIM_REG_BINARY(Sub, AIV_REG_SUB)
AIVSIM_REG_BINARY(Mul, AIV_REG_MUL)
AIVSIM_REG_BINARY(Max, AIV_REG_MAX)
AIVSIM_REG_BINARY(Min, AIV_REG_MIN)
AIVSIM_REG_BINARY(Prelu, AIV_REG_PRELU)
AIVSIM_REG_BINARY(AbsSub, AIV_REG_ABS_SUB)
AIVSIM_REG_BINARY(FusedAbsSub, AIV_REG_ABS_SUB)
AIVSIM_REG_BINARY(MulAddDst, AIV_REG_MUL_ADD_DST)
AIVSIM_REG_BINARY(Mula, AIV_REG_MUL_ADD_DST)
AIVSIM_REG_BINARY(MulDstAdd, AIV_REG_MUL_DST_ADD)
AIVSIM_REG_BINARY(FusedMulDstAdd, AIV_REG_MUL_DST_ADD)

#define AIVSIM_REG_UNARY(name, op)                                                           \
    template <AIVSIM_REG_T, AIVSIM_REG_MODE, class R>                                        \
    AIVSIM_STEP void name(R &dst, const R &src, const MaskReg &mask) {                       \
        aiv_reg_compute(op, aivsim::reg::kType<R, kMode>, dst.reg, src.reg, nullptr, &mask); \
    }

AIVSIM_REG_UNARY(Abs, AIV_REG_ABS)
AIVSIM_REG_UNARY(Relu, AIV_REG_RELU)
AIVSIM_REG_UNARY(Neg, AIV_REG_NEG)

#define AIVSIM_REG_SCALAR(name, op)                                                   \
    template <AIVSIM_REG_T, class Scalar, AIVSIM_REG_MODE, class R>                   \
    AIVSIM_STEP void name(R &dst, const R &src, Scalar scalar, const MaskReg &mask) { \
        aiv_reg_compute_scalar(op, aivsim::reg::kType<R, kMode>, dst.reg, src.reg,    \
                               aivsim::reg::bits_for<R>(scalar), &mask);              \
    }

AIVSIM_REG_SCALAR(Adds, AIV_REG_ADDS)
AIVSIM_REG_SCALAR(Muls, AIV_REG_MULS)
AIVSIM_REG_SCALAR(Maxs, AIV_REG_MAXS)
AIVSIM_REG_SCALAR(Mins, AIV_REG_MINS)
AIVSIM_REG_SCALAR(Axpy, AIV_REG_AXPY)
AIVSIM_REG_SCALAR(LeakyRelu, AIV_REG_LEAKY_RELU)

#define AIVSIM_REG_SHIFT(name, op)                                                                 \
    template <AIVSIM_REG_T, class U = DefaultType, AIVSIM_REG_MODE, class R, class Distances>      \
    AIVSIM_STEP void name(R &dst, const R &src, const Distances &distances, const MaskReg &mask) { \
        aiv_reg_compute(op, aivsim::reg::kType<R, kMode>, dst.reg, src.reg, distances.reg, &mask); \
    }                                                                                              \
    template <AIVSIM_REG_T, class Scalar, AIVSIM_REG_MODE, class R>                                \
    AIVSIM_STEP void name##s(R &dst, const R &src, Scalar distance, const MaskReg &mask) {         \
        aiv_reg_compute_scalar(op##S, aivsim::reg::kType<R, kMode>, dst.reg, src.reg,              \
                               static_cast<uint16_t>(distance), &mask);                            \
    }

AIVSIM_REG_SHIFT(ShiftLeft, AIV_REG_SHIFT_LEFT)
AIVSIM_REG_SHIFT(ShiftRight, AIV_REG_SHIFT_RIGHT)

#define AIVSIM_REG_LOGIC(name, op)                                                        \
    template <AIVSIM_REG_T, AIVSIM_REG_MODE, class R>                                     \
    AIVSIM_STEP void name(R &dst, const R &src0, const R &src1, const MaskReg &mask) {    \
        aiv_reg_logic(op, aivsim::reg::kMoved<R> | aivsim::reg::kMerging<kMode>, dst.reg, \
                      src0.reg, src1.reg, &mask);                                         \
    }

AIVSIM_REG_LOGIC(And, AIV_REG_AND)
AIVSIM_REG_LOGIC(Or, AIV_REG_OR)
AIVSIM_REG_LOGIC(Xor, AIV_REG_XOR)
AIVSIM_REG_LOGIC(Select, AIV_REG_SELECT)

#define AIVSIM_REG_OF_ONE(name, op, mode)                                                          \
    template <AIVSIM_REG_T, MaskMergeMode kMode = MaskMergeMode::mode, class R>                    \
    AIVSIM_STEP void name(R &dst, const R &src, const MaskReg &mask) {                             \
        aiv_reg_logic(op, aivsim::reg::kMoved<R> | aivsim::reg::kMerging<kMode>, dst.reg, src.reg, \
                      nullptr, &mask);                                                             \
    }
#define AIVSIM_REG_MOVE(name)                                                      \
    AIVSIM_REG_OF_ONE(name, AIV_REG_MOVE, MERGING)                                 \
    template <AIVSIM_REG_T, class R> AIVSIM_STEP void name(R &dst, const R &src) { \
        dst = src;                                                                 \
    }

AIVSIM_REG_OF_ONE(Not, AIV_REG_NOT, ZEROING)
AIVSIM_REG_MOVE(Move)
AIVSIM_REG_MOVE(Copy)

template <AIVSIM_REG_T, class Scalar, class R> AIVSIM_STEP void Duplicate(R &dst, Scalar scalar) {
    aiv_reg_compute_scalar(AIV_REG_DUPLICATE, aivsim::reg::kMoved<R>, dst.reg, nullptr,
                           aivsim::reg::bits_for<R>(scalar), nullptr);
}

template <AIVSIM_REG_T, AIVSIM_REG_MODE, class Scalar, class R,
          std::enable_if_t<!std::is_same_v<Scalar, R>, int> = 0>
AIVSIM_STEP void Duplicate(R &dst, Scalar scalar, const MaskReg &mask) {
    aiv_reg_compute_scalar(AIV_REG_DUPLICATE, aivsim::reg::kMoved<R> | aivsim::reg::kMerging<kMode>,
                           dst.reg, nullptr, aivsim::reg::bits_for<R>(scalar), &mask);
}

template <AIVSIM_REG_T, IndexOrder kOrder = IndexOrder::INCREASE_ORDER, class Scalar, class R>
AIVSIM_STEP void Arange(R &dst, Scalar least) {
    aiv_reg_compute_scalar(
        kOrder == IndexOrder::INCREASE_ORDER ? AIV_REG_ARANGE : AIV_REG_ARANGE_DOWN,
        aivsim::reg::kType<R>, dst.reg, nullptr, aivsim::reg::bits_for<R>(least), nullptr);
}

template <AIVSIM_REG_T, class R>
AIVSIM_STEP void Mull(R &low, R &high, const R &src0, const R &src1, const MaskReg &mask) {
    R product;
    Mul(product, src0, src1, mask);
    aiv_reg_compute(AIV_REG_MUL_HIGH, aivsim::reg::kType<R>, high.reg, src0.reg, src1.reg, &mask);
    low = product;
}

#define AIVSIM_REG_CARRY(name, name_with_carry, subtracts)                                       \
    template <AIVSIM_REG_T, class R>                                                             \
    AIVSIM_STEP void name(MaskReg &carry, R &dst, const R &src0, const R &src1,                  \
                          const MaskReg &mask) {                                                 \
        aiv_reg_add_with_carry(subtracts, &carry, dst.reg, src0.reg, src1.reg, nullptr, &mask);  \
    }                                                                                            \
    template <AIVSIM_REG_T, class R>                                                             \
    AIVSIM_STEP void name_with_carry(MaskReg &carry, R &dst, const R &src0, const R &src1,       \
                                     const MaskReg &carryIn, const MaskReg &mask) {              \
        aiv_reg_add_with_carry(subtracts, &carry, dst.reg, src0.reg, src1.reg, &carryIn, &mask); \
    }

AIVSIM_REG_CARRY(Add, AddC, false)
AIVSIM_REG_CARRY(AddCarryOut, AddCarryOuts, false)
AIVSIM_REG_CARRY(Sub, SubC, true)
AIVSIM_REG_CARRY(SubCarryOut, SubCarryOuts, true)

template <AIVSIM_REG_T, CMPMODE kHow = CMPMODE::EQ, class R>
AIVSIM_STEP void Compare(MaskReg &dst, const R &src0, const R &src1, const MaskReg &mask) {
    aiv_reg_compare(static_cast<aiv_cmp_mode>(kHow), aivsim::reg::kType<R>, &dst, src0.reg,
                    src1.reg, 0, &mask);
}

#define AIVSIM_REG_COMPARES(name)                                                              \
    template <AIVSIM_REG_T, CMPMODE kHow = CMPMODE::EQ, class R, class Scalar>                 \
    AIVSIM_STEP void name(MaskReg &dst, const R &src, Scalar scalar, const MaskReg &mask) {    \
        aiv_reg_compare(static_cast<aiv_cmp_mode>(kHow), aivsim::reg::kType<R>, &dst, src.reg, \
                        nullptr, aivsim::reg::bits_for<R>(scalar), &mask);                     \
    }

AIVSIM_REG_COMPARES(Compares)
AIVSIM_REG_COMPARES(CompareScalar)

} // namespace AscendC::Reg

#endif
