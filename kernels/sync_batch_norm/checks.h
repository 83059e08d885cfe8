/* Checks that the operators of this family share. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_CHECKS_H
#define AIV_KERNELS_SYNC_BATCH_NORM_CHECKS_H

#include "aivsim/operator.h"

/* Refuses an input that is present, unless it has one value for each index of input 0's `axis`. */
aiv_status aiv_require_vector(aiv_call *call, int32_t input, int32_t axis);
aiv_status aiv_require_momentum_and_eps(aiv_call *call, double momentum, double eps);

#endif
