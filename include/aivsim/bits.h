/* The calls that take a scalar, in forms that take it as the bits of an element, in the low end of
 * `bits`. They are exact where a double is not: for 64-bit integers, and for the payload of a NaN.
 */
#ifndef AIVSIM_BITS_H
#define AIVSIM_BITS_H

#include "aivsim/dma.h"
#include "aivsim/select.h"

typedef void aiv_scalar_bits_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                uint64_t bits, int64_t count);
typedef void aiv_scalar_bits_repeat_op(aiv_core *core, aiv_where where, aiv_local dst,
                                       aiv_local src, uint64_t bits, aiv_mask mask,
                                       int64_t repeat_times, aiv_unary_repeat_params params);

/* The scalar has the type of src. */
AIV_API aiv_scalar_bits_op aiv_adds_bits_fn, aiv_muls_bits_fn, aiv_maxs_bits_fn, aiv_mins_bits_fn,
    aiv_axpy_bits_fn, aiv_leaky_relu_bits_fn;
AIV_API aiv_scalar_bits_repeat_op aiv_adds_bits_repeat_fn, aiv_muls_bits_repeat_fn,
    aiv_maxs_bits_repeat_fn, aiv_mins_bits_repeat_fn, aiv_axpy_bits_repeat_fn,
    aiv_leaky_relu_bits_repeat_fn;

typedef void aiv_fill_bits_op(aiv_core *core, aiv_where where, aiv_local dst, uint64_t bits,
                              int64_t count);
typedef void aiv_fill_bits_repeat_op(aiv_core *core, aiv_where where, aiv_local dst, uint64_t bits,
                                     aiv_mask mask, int64_t repeat_times, int64_t dst_blk_stride,
                                     int64_t dst_rep_stride);

AIV_API aiv_fill_bits_op aiv_duplicate_bits_fn, aiv_create_vec_index_bits_fn;
AIV_API aiv_fill_bits_repeat_op aiv_duplicate_bits_repeat_fn, aiv_create_vec_index_bits_repeat_fn;

AIV_API void aiv_compare_scalar_bits_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                        aiv_local src, uint64_t bits, aiv_cmp_mode mode,
                                        int64_t count);
AIV_API void aiv_compare_scalar_bits_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                               aiv_local src, uint64_t bits, aiv_cmp_mode mode,
                                               aiv_mask mask, int64_t repeat_times,
                                               aiv_unary_repeat_params params);
AIV_API void aiv_select_scalar_bits_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                       aiv_local choices, aiv_local src0, uint64_t bits,
                                       int64_t count);
AIV_API void aiv_select_scalar_bits_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                              aiv_local choices, aiv_local src0, uint64_t bits,
                                              aiv_mask mask, int64_t repeat_times,
                                              aiv_binary_repeat_params params);

/* pad.padding_value is ignored. */
AIV_API void aiv_data_copy_pad_bits_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                       aiv_global src, aiv_data_copy_params params,
                                       aiv_pad_params pad, uint64_t bits);
AIV_API void aiv_init_output_bits_fn(aiv_core *core, aiv_where where, aiv_global dst, int64_t count,
                                     uint64_t bits);

/* GetValue and SetValue, for a tensor of any type. */
AIV_API uint64_t aiv_get_value_bits_fn(aiv_core *core, aiv_where where, aiv_view tensor,
                                       int64_t index);
AIV_API void aiv_set_value_bits_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index,
                                   uint64_t bits);

#define aiv_adds_bits(core, ...) aiv_adds_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_adds_bits_repeat(core, ...) aiv_adds_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_muls_bits(core, ...) aiv_muls_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_muls_bits_repeat(core, ...) aiv_muls_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_maxs_bits(core, ...) aiv_maxs_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_maxs_bits_repeat(core, ...) aiv_maxs_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mins_bits(core, ...) aiv_mins_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mins_bits_repeat(core, ...) aiv_mins_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_axpy_bits(core, ...) aiv_axpy_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_axpy_bits_repeat(core, ...) aiv_axpy_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_leaky_relu_bits(core, ...) aiv_leaky_relu_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_leaky_relu_bits_repeat(core, ...) \
    aiv_leaky_relu_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_duplicate_bits(core, ...) aiv_duplicate_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_duplicate_bits_repeat(core, ...) \
    aiv_duplicate_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_create_vec_index_bits(core, ...) \
    aiv_create_vec_index_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_create_vec_index_bits_repeat(core, ...) \
    aiv_create_vec_index_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_compare_scalar_bits(core, ...) aiv_compare_scalar_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_compare_scalar_bits_repeat(core, ...) \
    aiv_compare_scalar_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_scalar_bits(core, ...) aiv_select_scalar_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_scalar_bits_repeat(core, ...) \
    aiv_select_scalar_bits_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_data_copy_pad_bits(core, ...) aiv_data_copy_pad_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_init_output_bits(core, ...) aiv_init_output_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_get_value_bits(core, tensor, index) \
    aiv_get_value_bits_fn(core, AIV_HERE, (tensor).view, index)
#define aiv_set_value_bits(core, tensor, ...) \
    aiv_set_value_bits_fn(core, AIV_HERE, (tensor).view, __VA_ARGS__)

#endif
