/* What the two gather operators share with their references. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_GATHER_SIGNATURE_H
#define AIV_KERNELS_SYNC_BATCH_NORM_GATHER_SIGNATURE_H

#include "aivsim/operator.h"

enum { IN_CENTRES, IN_SPREADS, IN_COUNTS, IN_RUNNING_MEAN, IN_RUNNING_VAR };
enum { OUT_MEAN_ALL, OUT_INVSTD_ALL, OUT_RUNNING_MEAN, OUT_RUNNING_VAR };
enum { ATTR_MOMENTUM, ATTR_EPS };

/* The device's attributes are floats. That matters in 1 - momentum, which can cancel. */
static inline double aiv_gather_attr(const aiv_call *call, int32_t index) {
    return (float)call->attrs[index].number;
}

aiv_status aiv_gather_fused_reference(const aiv_call *call, const aiv_golden *goldens);
aiv_status aiv_gather_sums_reference(const aiv_call *call, const aiv_golden *goldens);
/* The same values, with magnitudes that allow the ranks to be added in float32, in any order. */
aiv_status aiv_gather_fused_any_order(const aiv_call *call, const aiv_golden *goldens);
aiv_status aiv_gather_sums_any_order(const aiv_call *call, const aiv_golden *goldens);

#endif
