/* Merges the statistics of N ranks into those of the whole batch. gather.c moves the partial sums
 * of the four tiling variants; the arithmetic is in a method, and in finish.c. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_GATHER_H
#define AIV_KERNELS_SYNC_BATCH_NORM_GATHER_H

#include "kernels/sync_batch_norm/rows/sums.h"

typedef struct aiv_gather_scalars {
    float momentum, decay; /* decay is 1 - momentum */
    float eps;
    float rank_eps; /* what the ranks added under their own roots */
} aiv_gather_scalars;

static inline aiv_gather_scalars aiv_gather_scalars_of(double momentum, double eps) {
    return (aiv_gather_scalars){(float)momentum, (float)(1 - momentum), (float)eps, (float)eps};
}

typedef struct aiv_running {
    bool present;
    aiv_global in, out;
} aiv_running;

typedef struct aiv_gather_job {
    const aiv_plan *plan; /* holds the UB map */
    const aiv_gather_tiling *tiling;
    aiv_gather_scalars scalars;
    aiv_global centres, spreads; /* [N, C]: mean and invstd, or the sum and the sum of squares */
    aiv_global counts;           /* [N], float32 or int32 */
    aiv_global mean_all, invstd_all;
    aiv_running running_mean, running_var;
    bool has_origin;
    aiv_global origin; /* [C]: the means are measured from it, all but the running one */
    aiv_global workspace;
} aiv_gather_job;

/* One core's state. */
typedef struct aiv_gatherer {
    const aiv_gather_job *job;
    aiv_norm_ub ub;
    aiv_queue counts;
    aiv_local count_blocks;
    aiv_range rows; /* that this core sums */
    float total;    /* of all the counts */
    bool has_empty_ranks;
} aiv_gatherer;

/* Two sums over a core's rows, for the channels of `span`. Each adds to a cleared sum. */
typedef struct aiv_gather_method {
    void (*add_first)(const aiv_gatherer *self, aiv_sum sum, aiv_range span);
    /* `first` is that sum over all the rows. */
    void (*add_second)(const aiv_gatherer *self, aiv_sum sum, aiv_local first, aiv_range span);
    /* Makes first.high the mean, and second.high the sum of squared deviations. NULL if they are.
     */
    void (*to_moments)(const aiv_gatherer *self, aiv_sum first, aiv_sum second, int64_t count);
} aiv_gather_method;

extern const aiv_gather_method aiv_gather_from_moments, aiv_gather_from_sums;

/* The whole kernel. */
void aiv_gather_statistics(aiv_core *core, const aiv_gather_job *job,
                           const aiv_gather_method *method);

/* The buffers of aiv_layout_gather, but for those of the counts. */
aiv_norm_ub aiv_gather_ub(aiv_core *core, const aiv_plan *plan, const aiv_gather_tiling *tiling);

/* Adds `rows` by `span` of a matrix with a column for each channel, keeping every error. */
void aiv_add_matrix(const aiv_norm_ub *ub, const aiv_gather_tiling *tiling, aiv_sum sum,
                    aiv_global matrix, aiv_range rows, aiv_range span);

/* Writes the outputs for `span`, and clobbers both rows. */
void aiv_gather_finish(const aiv_gatherer *self, aiv_local mean, aiv_local deviations,
                       aiv_range span);
/* The same when there are no samples at all. */
void aiv_gather_finish_empty(const aiv_gatherer *self, aiv_range span);

#endif
