/* The launches of sync_batch_norm and its gradient. They pass float32 through the workspace. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_NORM_H
#define AIV_KERNELS_SYNC_BATCH_NORM_NORM_H

#include "kernels/sync_batch_norm/gather/gather.h"
#include "tiling/sync_batch_norm.h"

/* The arguments of every launch. Those that the call lacks are never touched. */
typedef enum aiv_norm_input {
    AIV_NORM_X,
    AIV_NORM_WEIGHT,
    AIV_NORM_BIAS,
    AIV_NORM_RUNNING_MEAN,
    AIV_NORM_RUNNING_VAR,
    AIV_NORM_GRAD_Y,
    AIV_NORM_SLICE_STARTS, /* int64: each slice's first sample, then the batch size */
    AIV_NORM_SLICE_COUNTS, /* float32: each slice's elements of one channel */
    AIV_NORM_OFFSETS,      /* uint32, across channels: the two tables of blocks.c */
    AIV_NORM_INPUTS
} aiv_norm_input;

/* Forward and backward. */
enum { AIV_NORM_Y, AIV_NORM_RUNNING_MEAN_OUT, AIV_NORM_RUNNING_VAR_OUT };
enum { AIV_NORM_GRAD_X, AIV_NORM_GRAD_WEIGHT, AIV_NORM_GRAD_BIAS };

/* The operators' plan. */
typedef struct aiv_norm_job {
    aiv_norm_plan tiling;
    aiv_gather_scalars scalars;
    bool has[AIV_NORM_INPUTS];
} aiv_norm_job;

/* In the order in which they run. */
aiv_kernel aiv_norm_rank_statistics, aiv_norm_choose_origin, aiv_norm_gather;
aiv_kernel aiv_norm_coefficients;                             /* forward only */
aiv_kernel aiv_norm_rank_grad_sums, aiv_norm_merge_grad_sums; /* backward only */
aiv_kernel aiv_norm_elements;

static inline aiv_global aiv_channel_row_in(const aiv_args *args, aiv_channel_row row) {
    return aiv_global_at(aiv_global_as(args->workspace, AIV_FLOAT32),
                         aiv_channel_row_at(args->tiling, row));
}

static inline aiv_global aiv_slice_row_in(const aiv_args *args, aiv_slice_row row, int64_t slice) {
    return aiv_global_at(aiv_global_as(args->workspace, AIV_FLOAT32),
                         aiv_slice_row_at(args->tiling, row, slice));
}

#endif
