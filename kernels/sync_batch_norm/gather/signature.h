/* What the two gather operators share with their references. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_GATHER_SIGNATURE_H
#define AIV_KERNELS_SYNC_BATCH_NORM_GATHER_SIGNATURE_H

#include "aivsim/operator.h"

enum { IN_CENTRES, IN_SPREADS, IN_COUNTS, IN_RUNNING_MEAN, IN_RUNNING_VAR };
enum { OUT_MEAN_ALL, OUT_INVSTD_ALL, OUT_RUNNING_MEAN, OUT_RUNNING_VAR };
enum { ATTR_MOMENTUM, ATTR_EPS };

aiv_status aiv_gather_fused_reference(const aiv_call *call, const aiv_golden *goldens);
aiv_status aiv_gather_sums_reference(const aiv_call *call, const aiv_golden *goldens);

#endif
