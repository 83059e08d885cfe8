/* What sync_batch_norm and its gradient share with their launches and references. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_NORM_SIGNATURE_H
#define AIV_KERNELS_SYNC_BATCH_NORM_NORM_SIGNATURE_H

#include "aivsim/operator.h"

/* The gradient has grad_y in place of the running statistics. */
enum { IN_X, IN_WEIGHT, IN_BIAS, IN_RUNNING_MEAN, IN_RUNNING_VAR, IN_GRAD_Y = IN_RUNNING_MEAN };
enum { OUT_Y, OUT_RUNNING_MEAN, OUT_RUNNING_VAR };
enum { OUT_GRAD_X, OUT_GRAD_WEIGHT, OUT_GRAD_BIAS };
enum { ATTR_RANK_SIZES, ATTR_MOMENTUM, ATTR_EPS };

static inline int64_t aiv_rank_count(const aiv_call *call) {
    return aiv_greater(call->attrs[ATTR_RANK_SIZES].count, 1);
}

static inline int64_t aiv_rank_size(const aiv_call *call, int64_t rank) {
    const aiv_attr *sizes = &call->attrs[ATTR_RANK_SIZES];
    return sizes->count == 0 ? call->inputs[IN_X].shape[0] : (int64_t)sizes->numbers[rank];
}

aiv_status aiv_norm_launch(aiv_sim *sim, const aiv_call *call, const aiv_launch *first);
aiv_status aiv_norm_reference(const aiv_call *call, const aiv_golden *goldens);
aiv_status aiv_norm_grad_reference(const aiv_call *call, const aiv_golden *goldens);

#endif
