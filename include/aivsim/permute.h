/* Instructions that move elements between lanes. Their dst may not overlap a source, except in
 * GatherMask and the 16x16 Transpose. */
#ifndef AIVSIM_PERMUTE_H
#define AIVSIM_PERMUTE_H

#include "aivsim/vector.h"

/* Source element 8 * r + j fills block r * dst_rep_stride + j * dst_blk_stride. */
AIV_API void aiv_brcb_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                         int64_t repeat_times, int64_t dst_blk_stride, int64_t dst_rep_stride);

/* dst[i] is the element at BYTE base + offsets[i] of src. `offsets` is uint32. */
AIV_API void aiv_gather_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                           aiv_local offsets, int64_t base, int64_t count);
AIV_API void aiv_gather_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                  aiv_local offsets, int64_t base, aiv_mask mask,
                                  int64_t repeat_times, int64_t dst_rep_stride);

/* The reverse of Gather, on the 950 only. Offsets must differ. */
AIV_API void aiv_scatter_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                            aiv_local offsets, int64_t base, int64_t count);
AIV_API void aiv_scatter_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                   aiv_local offsets, int64_t base, aiv_mask mask,
                                   int64_t repeat_times, int64_t src_rep_stride);

typedef struct aiv_gather_mask_params {
    int64_t src0_blk_stride;
    int64_t repeat_times; /* at most 65535, like src0_rep_stride */
    int64_t src0_rep_stride;
    int64_t src1_rep_stride;
} aiv_gather_mask_params;

#define AIV_GATHER_MASK_PARAMS_INIT \
    { 1, 1, 8, 0 }

/* Packs the chosen elements into dst and returns their number. Patterns: 1 even lanes, 2 odd lanes,
 * 3 to 6 lane % 4 = 0 to 3, 7 all. With reduce_mode a repeat has `mask` elements; without it, 256
 * bytes. The _bits form chooses by a tensor of bits. */
AIV_API int64_t aiv_gather_mask_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                   int64_t pattern, bool reduce_mode, int64_t mask,
                                   aiv_gather_mask_params params);
AIV_API int64_t aiv_gather_mask_bits_fn(aiv_core *core, aiv_where where, aiv_local dst,
                                        aiv_local src, aiv_local bits, bool reduce_mode,
                                        int64_t mask, aiv_gather_mask_params params);

/* One 16x16 tile of a 16-bit type. */
AIV_API void aiv_transpose_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src);

typedef enum aiv_transpose_type {
    AIV_TRANSPOSE_NCHW2NHWC,
    AIV_TRANSPOSE_NHWC2NCHW
} aiv_transpose_type;

/* c and h * w are at most 4095, and h * w elements fill whole blocks. Both sides are packed. */
typedef struct aiv_transpose_params {
    int64_t n, c, h, w;
    aiv_transpose_type type;
} aiv_transpose_params;

#define AIV_TRANSPOSE_PARAMS_INIT \
    { 1, 1, 1, 1, AIV_TRANSPOSE_NCHW2NHWC }

/* The size of `tmp`, which the instruction clobbers: c + 2 tiles, or 2 * c + 1. A tile is 16
 * blocks, or 32 for an 8-bit type. */
static inline int64_t aiv_transpose_tmp_bytes(aiv_dtype dtype, aiv_transpose_type type, int64_t c) {
    return (type == AIV_TRANSPOSE_NCHW2NHWC ? c + 2 : 2 * c + 1) *
           (aiv_dtype_bytes(dtype) == 1 ? 1024 : 512);
}

AIV_API void aiv_transpose_ext_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                  aiv_local tmp, aiv_transpose_params params);

#define aiv_brcb(core, ...) aiv_brcb_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_gather(core, ...) aiv_gather_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_gather_repeat(core, ...) aiv_gather_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_scatter(core, ...) aiv_scatter_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_scatter_repeat(core, ...) aiv_scatter_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_gather_mask(core, ...) aiv_gather_mask_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_gather_mask_bits(core, ...) aiv_gather_mask_bits_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_transpose(core, ...) aiv_transpose_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_transpose_ext(core, ...) aiv_transpose_ext_fn(core, AIV_HERE, __VA_ARGS__)

/* Block j of repeat r is the block at BYTE offsets[8 * r + j] of src. `offsets` is uint32. */
AIV_API void aiv_gatherb_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                            aiv_local offsets, int64_t repeat_times, int64_t dst_blk_stride,
                            int64_t dst_rep_stride);

enum { AIV_5HD_BLOCKS = 16 };

/* TransDataTo5HDParams. Strides are in blocks. As on the device, a lone repeat starts one stride
 * in. The halves matter for 8-bit types only. */
typedef struct aiv_5hd_params {
    bool dst_high_half, src_high_half;
    int64_t repeat_times;
    int64_t dst_rep_stride, src_rep_stride;
} aiv_5hd_params;

/* Each repeat transposes 16 blocks, which may lie anywhere, into 16 others. */
AIV_API void aiv_trans_data_to_5hd_fn(aiv_core *core, aiv_where where,
                                      const aiv_local dst[AIV_5HD_BLOCKS],
                                      const aiv_local src[AIV_5HD_BLOCKS], aiv_5hd_params params);
/* The same, with each list as 16 uint64 addresses in UB. */
AIV_API void aiv_trans_data_to_5hd_lists_fn(aiv_core *core, aiv_where where, aiv_dtype dtype,
                                            aiv_local dst_list, aiv_local src_list,
                                            aiv_5hd_params params);

/* On the 950 only. Interleave takes elements from src0 and src1 in turn, and fills dst0 and then
 * dst1. DeInterleave undoes that. Each operand has `count` elements, an even number. */
typedef void aiv_interleave_op(aiv_core *core, aiv_where where, aiv_local dst0, aiv_local dst1,
                               aiv_local src0, aiv_local src1, int64_t count);

AIV_API aiv_interleave_op aiv_interleave_fn, aiv_deinterleave_fn;
/* DeInterleave of one source of `count` elements: the even ones go to dst0, the odd to dst1. */
AIV_API void aiv_deinterleave_one_fn(aiv_core *core, aiv_where where, aiv_local dst0,
                                     aiv_local dst1, aiv_local src, int64_t count);

#define aiv_gatherb(core, ...) aiv_gatherb_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_trans_data_to_5hd(core, ...) aiv_trans_data_to_5hd_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_trans_data_to_5hd_lists(core, ...) \
    aiv_trans_data_to_5hd_lists_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_interleave(core, ...) aiv_interleave_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_deinterleave(core, ...) aiv_deinterleave_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_deinterleave_one(core, ...) aiv_deinterleave_one_fn(core, AIV_HERE, __VA_ARGS__)

#endif
