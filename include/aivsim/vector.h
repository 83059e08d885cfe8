/* Elementwise vector instructions.
 *
 * The count form works on `count` contiguous elements. In the _repeat form, with B elements to a
 * 32-byte block, lane i of repeat r is element i % B of block r * rep_stride + (i / B) *
 * blk_stride. A repeat is 256 bytes of the widest operand; repeat_times is at most 255. Operands
 * start on a block. A scalar is rounded to the tensor's type; an integer one must fit it. */
#ifndef AIVSIM_VECTOR_H
#define AIVSIM_VECTOR_H

#include "aivsim/core.h"

typedef enum aiv_mask_kind { AIV_MASK_LANES, AIV_MASK_BITS, AIV_MASK_PLACEHOLDER } aiv_mask_kind;

typedef struct aiv_mask {
    int64_t kind; /* an aiv_mask_kind; as wide as the rest, which makes a mask quick to pass */
    uint64_t low;
    uint64_t high;
} aiv_mask;

/* The first `lanes` lanes of each repeat; after aiv_set_mask_count, the total number of elements.
 */
static inline aiv_mask aiv_mask_lanes(int64_t lanes) {
    const aiv_mask mask = {AIV_MASK_LANES, (uint64_t)lanes, 0};
    return mask;
}

/* Bit i of `low` is lane i, and bit i of `high` is lane 64 + i. */
static inline aiv_mask aiv_mask_bits(uint64_t low, uint64_t high) {
    const aiv_mask mask = {AIV_MASK_BITS, low, high};
    return mask;
}

/* isSetMask = false: use the core's mask, as aiv_set_vector_mask or an earlier call left it. */
static inline aiv_mask aiv_mask_placeholder(void) {
    const aiv_mask mask = {AIV_MASK_PLACEHOLDER, 0, 0};
    return mask;
}

AIV_API void aiv_set_vector_mask_fn(aiv_core *core, aiv_where where, aiv_mask mask);
AIV_API void aiv_reset_mask_fn(aiv_core *core, aiv_where where);
AIV_API void aiv_set_mask_count_fn(aiv_core *core, aiv_where where);
AIV_API void aiv_set_mask_norm_fn(aiv_core *core, aiv_where where);

#define aiv_set_vector_mask(core, ...) aiv_set_vector_mask_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reset_mask(core) aiv_reset_mask_fn(core, AIV_HERE)
#define aiv_set_mask_count(core) aiv_set_mask_count_fn(core, AIV_HERE)
#define aiv_set_mask_norm(core) aiv_set_mask_norm_fn(core, AIV_HERE)

/* Strides are in blocks, start to start, and at most 255. */
typedef struct aiv_binary_repeat_params {
    int64_t dst_blk_stride, src0_blk_stride, src1_blk_stride;
    int64_t dst_rep_stride, src0_rep_stride, src1_rep_stride;
} aiv_binary_repeat_params;

#define AIV_BINARY_REPEAT_PARAMS_INIT \
    { 1, 1, 1, 8, 8, 8 }

/* Block strides are at most 65535, and repeat strides at most 255 (Copy: 4095). */
typedef struct aiv_unary_repeat_params {
    int64_t dst_blk_stride, src_blk_stride;
    int64_t dst_rep_stride, src_rep_stride;
} aiv_unary_repeat_params;

#define AIV_UNARY_REPEAT_PARAMS_INIT \
    { 1, 1, 8, 8 }

/* ---- Two tensors. mul_add_dst is src0 * src1 + dst, where half sources may have a float dst;
 * fused_mul_add is src0 * dst + src1. ---- */

typedef void aiv_binary_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                           aiv_local src1, int64_t count);
typedef void aiv_binary_repeat_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                                  aiv_local src1, aiv_mask mask, int64_t repeat_times,
                                  aiv_binary_repeat_params params);

AIV_API aiv_binary_op aiv_add_fn, aiv_sub_fn, aiv_mul_fn, aiv_max_fn, aiv_min_fn, aiv_and_fn,
    aiv_or_fn, aiv_mul_add_dst_fn, aiv_fused_mul_add_fn;
AIV_API aiv_binary_repeat_op aiv_add_repeat_fn, aiv_sub_repeat_fn, aiv_mul_repeat_fn,
    aiv_max_repeat_fn, aiv_min_repeat_fn, aiv_and_repeat_fn, aiv_or_repeat_fn,
    aiv_mul_add_dst_repeat_fn, aiv_fused_mul_add_repeat_fn;

#define aiv_add(core, ...) aiv_add_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_add_repeat(core, ...) aiv_add_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_sub(core, ...) aiv_sub_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_sub_repeat(core, ...) aiv_sub_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mul(core, ...) aiv_mul_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mul_repeat(core, ...) aiv_mul_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_max(core, ...) aiv_max_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_max_repeat(core, ...) aiv_max_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_min(core, ...) aiv_min_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_min_repeat(core, ...) aiv_min_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_and(core, ...) aiv_and_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_and_repeat(core, ...) aiv_and_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_or(core, ...) aiv_or_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_or_repeat(core, ...) aiv_or_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mul_add_dst(core, ...) aiv_mul_add_dst_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mul_add_dst_repeat(core, ...) aiv_mul_add_dst_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_fused_mul_add(core, ...) aiv_fused_mul_add_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_fused_mul_add_repeat(core, ...) aiv_fused_mul_add_repeat_fn(core, AIV_HERE, __VA_ARGS__)

/* ---- A tensor and a scalar. axpy is scalar * src + dst; a half src may have a float dst. ---- */

typedef void aiv_scalar_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                           double scalar, int64_t count);
typedef void aiv_scalar_repeat_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                  double scalar, aiv_mask mask, int64_t repeat_times,
                                  aiv_unary_repeat_params params);

AIV_API aiv_scalar_op aiv_adds_fn, aiv_muls_fn, aiv_maxs_fn, aiv_mins_fn, aiv_axpy_fn,
    aiv_leaky_relu_fn, aiv_shift_left_fn, aiv_shift_right_fn;
AIV_API aiv_scalar_repeat_op aiv_adds_repeat_fn, aiv_muls_repeat_fn, aiv_maxs_repeat_fn,
    aiv_mins_repeat_fn, aiv_axpy_repeat_fn, aiv_leaky_relu_repeat_fn, aiv_shift_left_repeat_fn,
    aiv_shift_right_repeat_fn;

#define aiv_adds(core, ...) aiv_adds_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_adds_repeat(core, ...) aiv_adds_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_muls(core, ...) aiv_muls_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_muls_repeat(core, ...) aiv_muls_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_maxs(core, ...) aiv_maxs_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_maxs_repeat(core, ...) aiv_maxs_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mins(core, ...) aiv_mins_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mins_repeat(core, ...) aiv_mins_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_axpy(core, ...) aiv_axpy_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_axpy_repeat(core, ...) aiv_axpy_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_leaky_relu(core, ...) aiv_leaky_relu_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_leaky_relu_repeat(core, ...) aiv_leaky_relu_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_shift_left(core, ...) aiv_shift_left_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_shift_left_repeat(core, ...) aiv_shift_left_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_shift_right(core, ...) aiv_shift_right_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_shift_right_repeat(core, ...) aiv_shift_right_repeat_fn(core, AIV_HERE, __VA_ARGS__)

/* ---- One tensor ---- */

typedef void aiv_unary_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                          int64_t count);
typedef void aiv_unary_repeat_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                 aiv_mask mask, int64_t repeat_times,
                                 aiv_unary_repeat_params params);

AIV_API aiv_unary_op aiv_abs_fn, aiv_relu_fn, aiv_not_fn, aiv_copy_fn;
AIV_API aiv_unary_repeat_op aiv_abs_repeat_fn, aiv_relu_repeat_fn, aiv_not_repeat_fn,
    aiv_copy_repeat_fn;

#define aiv_abs(core, ...) aiv_abs_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_abs_repeat(core, ...) aiv_abs_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_relu(core, ...) aiv_relu_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_relu_repeat(core, ...) aiv_relu_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_not(core, ...) aiv_not_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_not_repeat(core, ...) aiv_not_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_copy(core, ...) aiv_copy_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_copy_repeat(core, ...) aiv_copy_repeat_fn(core, AIV_HERE, __VA_ARGS__)

AIV_API void aiv_cast_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                         aiv_round_mode mode, int64_t count);
AIV_API void aiv_cast_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                aiv_round_mode mode, aiv_mask mask, int64_t repeat_times,
                                aiv_unary_repeat_params params);

#define aiv_cast(core, ...) aiv_cast_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_cast_repeat(core, ...) aiv_cast_repeat_fn(core, AIV_HERE, __VA_ARGS__)

/* ---- No source. create_vec_index writes value, value + 1, ... ---- */

typedef void aiv_fill_op(aiv_core *core, aiv_where where, aiv_local dst, double value,
                         int64_t count);
typedef void aiv_fill_repeat_op(aiv_core *core, aiv_where where, aiv_local dst, double value,
                                aiv_mask mask, int64_t repeat_times, int64_t dst_blk_stride,
                                int64_t dst_rep_stride);

AIV_API aiv_fill_op aiv_duplicate_fn, aiv_create_vec_index_fn;
AIV_API aiv_fill_repeat_op aiv_duplicate_repeat_fn, aiv_create_vec_index_repeat_fn;

#define aiv_duplicate(core, ...) aiv_duplicate_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_duplicate_repeat(core, ...) aiv_duplicate_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_create_vec_index(core, ...) aiv_create_vec_index_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_create_vec_index_repeat(core, ...) \
    aiv_create_vec_index_repeat_fn(core, AIV_HERE, __VA_ARGS__)

/* ---- Instructions with a precision mode ---- */

/* DivConfig and its kin, plus the label by which cases and reports name this site. Calls of one
 * instruction that share a label are one site; without a label (NULL), a site is its file:line. */
typedef struct aiv_config {
    aiv_algo algo;
    const char *label;
} aiv_config;

static inline aiv_config aiv_site(const char *label, aiv_algo algo) {
    const aiv_config config = {algo, label};
    return config;
}

AIV_API void aiv_div_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                        aiv_local src1, int64_t count, aiv_config config);
AIV_API void aiv_div_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                               aiv_local src1, aiv_mask mask, int64_t repeat_times,
                               aiv_binary_repeat_params params, aiv_config config);

#define aiv_div(core, ...) aiv_div_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_div_repeat(core, ...) aiv_div_repeat_fn(core, AIV_HERE, __VA_ARGS__)

typedef void aiv_math_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                         int64_t count, aiv_config config);
typedef void aiv_math_repeat_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                aiv_mask mask, int64_t repeat_times, aiv_unary_repeat_params params,
                                aiv_config config);

AIV_API aiv_math_op aiv_sqrt_fn, aiv_rsqrt_fn, aiv_reciprocal_fn, aiv_exp_fn, aiv_ln_fn;
AIV_API aiv_math_repeat_op aiv_sqrt_repeat_fn, aiv_rsqrt_repeat_fn, aiv_reciprocal_repeat_fn,
    aiv_exp_repeat_fn, aiv_ln_repeat_fn;

#define aiv_sqrt(core, ...) aiv_sqrt_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_sqrt_repeat(core, ...) aiv_sqrt_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_rsqrt(core, ...) aiv_rsqrt_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_rsqrt_repeat(core, ...) aiv_rsqrt_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reciprocal(core, ...) aiv_reciprocal_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reciprocal_repeat(core, ...) aiv_reciprocal_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_exp(core, ...) aiv_exp_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_exp_repeat(core, ...) aiv_exp_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_ln(core, ...) aiv_ln_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_ln_repeat(core, ...) aiv_ln_repeat_fn(core, AIV_HERE, __VA_ARGS__)

#endif
