/* Reductions of float and half, and on the 950 of some integers. Sums follow the device's order: a
 * tree over adjacent pairs, with each node rounded to the element type. Source strides are in
 * blocks, and at most 65535. */
#ifndef AIVSIM_REDUCE_H
#define AIVSIM_REDUCE_H

#include "aivsim/vector.h"

typedef enum aiv_reduce_order {
    AIV_ORDER_VALUE_INDEX,
    AIV_ORDER_INDEX_VALUE,
    AIV_ORDER_ONLY_VALUE,
    AIV_ORDER_ONLY_INDEX
} aiv_reduce_order;

/* One result per repeat. dst is aligned to one result, which is the unit of dst_rep_stride too. */
AIV_API void aiv_whole_reduce_sum_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                     aiv_mask mask, int64_t repeat_times, int64_t dst_rep_stride,
                                     int64_t src_blk_stride, int64_t src_rep_stride);

typedef void aiv_whole_extreme_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                  aiv_mask mask, int64_t repeat_times, int64_t dst_rep_stride,
                                  int64_t src_blk_stride, int64_t src_rep_stride,
                                  aiv_reduce_order order);

AIV_API aiv_whole_extreme_op aiv_whole_reduce_max_fn, aiv_whole_reduce_min_fn;

/* One result per block, or per pair. The unit of dst_rep_stride is one repeat's results. As in
 * Ascend C, repeat_times comes before the mask here. */
typedef void aiv_block_reduce_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                 int64_t repeat_times, aiv_mask mask, int64_t dst_rep_stride,
                                 int64_t src_blk_stride, int64_t src_rep_stride);

AIV_API aiv_block_reduce_op aiv_block_reduce_sum_fn, aiv_block_reduce_max_fn,
    aiv_block_reduce_min_fn, aiv_pair_reduce_sum_fn;

/* The result goes to dst[0], and with cal_index the index's bits go to dst[1]. `tmp` is clobbered:
 * one element per repeat (two for an extreme), rounded up to a block. */
AIV_API void aiv_reduce_sum_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                               aiv_local tmp, int64_t count);
AIV_API void aiv_reduce_sum_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                      aiv_local tmp, aiv_mask mask, int64_t repeat_times,
                                      int64_t src_rep_stride);

typedef void aiv_extreme_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                            aiv_local tmp, int64_t count, bool cal_index);
typedef void aiv_extreme_repeat_op(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                   aiv_local tmp, aiv_mask mask, int64_t repeat_times,
                                   int64_t src_rep_stride, bool cal_index);

AIV_API aiv_extreme_op aiv_reduce_max_fn, aiv_reduce_min_fn;
AIV_API aiv_extreme_repeat_op aiv_reduce_max_repeat_fn, aiv_reduce_min_repeat_fn;

#define aiv_reduce_max(core, ...) aiv_reduce_max_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reduce_max_repeat(core, ...) aiv_reduce_max_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reduce_min(core, ...) aiv_reduce_min_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reduce_min_repeat(core, ...) aiv_reduce_min_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reduce_sum(core, ...) aiv_reduce_sum_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reduce_sum_repeat(core, ...) aiv_reduce_sum_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_whole_reduce_sum(core, ...) aiv_whole_reduce_sum_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_whole_reduce_max(core, ...) aiv_whole_reduce_max_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_whole_reduce_min(core, ...) aiv_whole_reduce_min_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_block_reduce_sum(core, ...) aiv_block_reduce_sum_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_block_reduce_max(core, ...) aiv_block_reduce_max_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_block_reduce_min(core, ...) aiv_block_reduce_min_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_pair_reduce_sum(core, ...) aiv_pair_reduce_sum_fn(core, AIV_HERE, __VA_ARGS__)

/* GetAccVal: the bits of the last result of aiv_reduce_sum. */
AIV_API uint64_t aiv_get_acc_val_fn(aiv_core *core, aiv_where where, aiv_dtype dtype);
/* GetReduceMaxMinCount, on the 910B: the bits of the extreme over all the repeats of the last
 * WholeReduceMax, WholeReduceMin, ReduceMax or ReduceMin, and its index. */
AIV_API uint64_t aiv_get_reduce_max_min_count_fn(aiv_core *core, aiv_where where, aiv_dtype dtype,
                                                 int64_t *index);

#define aiv_get_acc_val(core, ...) aiv_get_acc_val_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_get_reduce_max_min_count(core, ...) \
    aiv_get_reduce_max_min_count_fn(core, AIV_HERE, __VA_ARGS__)

#endif
