/* Compare and Select. Element i of a comparison is bit i % 8 of byte i / 8 of a tensor of any type.
 */
#ifndef AIVSIM_SELECT_H
#define AIVSIM_SELECT_H

#include "aivsim/vector.h"

typedef enum aiv_cmp_mode {
    AIV_CMP_LT,
    AIV_CMP_GT,
    AIV_CMP_EQ,
    AIV_CMP_LE,
    AIV_CMP_GE,
    AIV_CMP_NE
} aiv_cmp_mode;

/* The strides of dst are unused. The 910B ignores the mask, and its count fills whole repeats. */
AIV_API void aiv_compare_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                            aiv_local src1, aiv_cmp_mode mode, int64_t count);
AIV_API void aiv_compare_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src0,
                                   aiv_local src1, aiv_cmp_mode mode, aiv_mask mask,
                                   int64_t repeat_times, aiv_binary_repeat_params params);
AIV_API void aiv_compare_scalar_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                   double scalar, aiv_cmp_mode mode, int64_t count);
AIV_API void aiv_compare_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                          aiv_local src, double scalar, aiv_cmp_mode mode,
                                          aiv_mask mask, int64_t repeat_times,
                                          aiv_unary_repeat_params params);

#define aiv_compare(core, ...) aiv_compare_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_compare_repeat(core, ...) aiv_compare_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_compare_scalar(core, ...) aiv_compare_scalar_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_compare_scalar_repeat(core, ...) \
    aiv_compare_scalar_repeat_fn(core, AIV_HERE, __VA_ARGS__)

/* SELMODE. VSEL_TENSOR_SCALAR_MODE is aiv_select_scalar. */
typedef enum aiv_select_mode {
    AIV_VSEL_CMPMASK_SPR = 0,       /* the first repeat's bits serve every repeat */
    AIV_VSEL_TENSOR_TENSOR_MODE = 2 /* each repeat takes the next bits */
} aiv_select_mode;

/* A set bit takes src0, bit for bit. On the 910B, all but AIV_VSEL_CMPMASK_SPR need the last 8 KiB
 * of UB to be free: see aiv_limits.ub_bytes_with_select. */
AIV_API void aiv_select_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits,
                           aiv_local src0, aiv_local src1, aiv_select_mode mode, int64_t count);
AIV_API void aiv_select_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits,
                                  aiv_local src0, aiv_local src1, aiv_select_mode mode,
                                  aiv_mask mask, int64_t repeat_times,
                                  aiv_binary_repeat_params params);
AIV_API void aiv_select_scalar_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local bits,
                                  aiv_local src0, double scalar, int64_t count);
AIV_API void aiv_select_scalar_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                         aiv_local bits, aiv_local src0, double scalar,
                                         aiv_mask mask, int64_t repeat_times,
                                         aiv_binary_repeat_params params);

#define aiv_select(core, ...) aiv_select_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_repeat(core, ...) aiv_select_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_scalar(core, ...) aiv_select_scalar_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_scalar_repeat(core, ...) aiv_select_scalar_repeat_fn(core, AIV_HERE, __VA_ARGS__)

/* ---- The compare mask register, of 16 bytes ---- */

/* Compare without dst: one repeat, into the register. */
AIV_API void aiv_compare_to_mask_fn(aiv_core *core, aiv_where where, aiv_local src0, aiv_local src1,
                                    aiv_cmp_mode mode, aiv_mask mask,
                                    aiv_binary_repeat_params params);
AIV_API void aiv_get_cmp_mask_fn(aiv_core *core, aiv_where where, aiv_local dst);
AIV_API void aiv_set_cmp_mask_fn(aiv_core *core, aiv_where where, aiv_local src);
/* Select without a mask argument, under the core's mask. With AIV_VSEL_CMPMASK_SPR the register
 * holds the bits, and with AIV_VSEL_TENSOR_TENSOR_MODE their address. */
AIV_API void aiv_select_by_cmp_mask_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                       aiv_local src0, aiv_local src1, aiv_select_mode mode,
                                       int64_t repeat_times, aiv_binary_repeat_params params);
/* Likewise; here the register holds the scalar. */
AIV_API void aiv_select_scalar_by_cmp_mask_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                              aiv_local bits, aiv_local src0, int64_t repeat_times,
                                              aiv_binary_repeat_params params);

#define aiv_compare_to_mask(core, ...) aiv_compare_to_mask_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_get_cmp_mask(core, ...) aiv_get_cmp_mask_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_set_cmp_mask(core, ...) aiv_set_cmp_mask_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_by_cmp_mask(core, ...) aiv_select_by_cmp_mask_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_select_scalar_by_cmp_mask(core, ...) \
    aiv_select_scalar_by_cmp_mask_fn(core, AIV_HERE, __VA_ARGS__)

#endif
