/* The device side of resampling: what a launch is given, and the state of a core. */
#ifndef AIV_KERNELS_INTERPOLATE_KERNEL_H
#define AIV_KERNELS_INTERPOLATE_KERNEL_H

#include "aivsim/kernel.h"
#include "tiling/interpolate/table.h"

typedef struct aiv_resample_gm_table {
    aiv_global headers, offsets, weights;
} aiv_resample_gm_table;

/* A launch's `tiling`. Its only input is the source. */
typedef struct aiv_resample_job {
    const aiv_resample_plan *plan;
    aiv_resample_window windows[AIV_DIM_COUNT];
    aiv_resample_gm_table tables[AIV_DIM_COUNT];
    aiv_axis_fold folds[AIV_DIM_COUNT][2];
} aiv_resample_job;

void aiv_resample_kernel(aiv_core *core, const aiv_args *args);

typedef struct aiv_resampler {
    aiv_core *core;
    const aiv_resample_job *job;
    const aiv_resample_plan *plan;
    aiv_local run, run_error;
    aiv_local offsets, weights, gathered;
    int64_t loaded_block; /* whose offsets and weights are in UB, or -1 */
} aiv_resampler;

/* One axis of a box in UB, on its way from sources to targets. */
typedef struct aiv_resample_pass {
    aiv_local from, to;
    const aiv_resample_box *box; /* of `from` */
    aiv_resample_dim_id dim;
    int64_t targets;
    int64_t block; /* of the dimension's table */
    int64_t taps;  /* the most that a target has */
    int64_t first_target, first_tap;
} aiv_resample_pass;

/* `from` may be clobbered. */
void aiv_resample_axis(aiv_resampler *resampler, const aiv_resample_pass *pass);

/* sum += term, which is clobbered. If the plan is compensated, `error` starts as zeros and keeps
 * what the additions have lost. */
void aiv_resample_accumulate(const aiv_resampler *resampler, aiv_local sum, aiv_local error,
                             aiv_local term, int64_t count);

#endif
