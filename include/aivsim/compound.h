/* The rarer lane-wise instructions. Their forms are those of vector.h. */
#ifndef AIVSIM_COMPOUND_H
#define AIVSIM_COMPOUND_H

#include "aivsim/vector.h"

/* Relu of a sum, of a difference, and of src0 * dst + src1 (FusedMulAddRelu). */
AIV_API aiv_binary_op aiv_add_relu_fn, aiv_sub_relu_fn, aiv_mul_add_relu_fn;
AIV_API aiv_binary_repeat_op aiv_add_relu_repeat_fn, aiv_sub_relu_repeat_fn,
    aiv_mul_add_relu_repeat_fn;

/* ---- On the 950 only ---- */

/* Prelu is src0 where that is not negative, else src0 * src1. AbsSub is |src0 - src1|. */
AIV_API aiv_binary_op aiv_prelu_fn, aiv_abs_sub_fn;
/* src1 holds the distances, as signed integers of src0's width. None may be negative. */
AIV_API aiv_binary_op aiv_shift_left_by_fn, aiv_shift_right_by_fn;
AIV_API aiv_unary_op aiv_neg_fn;
/* The two halves of each 64-bit product of int32 or uint32 operands. */
AIV_API void aiv_mull_fn(aiv_core *core, aiv_where where, aiv_local low, aiv_local high,
                         aiv_local src0, aiv_local src1, int64_t count);

#define aiv_add_relu(core, ...) aiv_add_relu_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_add_relu_repeat(core, ...) aiv_add_relu_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_sub_relu(core, ...) aiv_sub_relu_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_sub_relu_repeat(core, ...) aiv_sub_relu_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mul_add_relu(core, ...) aiv_mul_add_relu_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mul_add_relu_repeat(core, ...) aiv_mul_add_relu_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_prelu(core, ...) aiv_prelu_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_abs_sub(core, ...) aiv_abs_sub_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_shift_left_by(core, ...) aiv_shift_left_by_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_shift_right_by(core, ...) aiv_shift_right_by_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_neg(core, ...) aiv_neg_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mull(core, ...) aiv_mull_fn(core, AIV_HERE, __VA_ARGS__)

#endif
