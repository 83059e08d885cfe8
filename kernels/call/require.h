/* Checks that the built-in operators share. Each refuses the call if it fails. */
#ifndef AIV_KERNELS_CALL_REQUIRE_H
#define AIV_KERNELS_CALL_REQUIRE_H

#include "aivsim/operator.h"

/* The input has the shape of `model`, which the message calls `model_name`. */
aiv_status aiv_require_shape(aiv_call *call, int32_t input, const aiv_tensor *model,
                             const char *model_name);

/* Every number of the attribute is from `least` to INT32_MAX. */
aiv_status aiv_require_int32s(aiv_call *call, int32_t attr, int32_t least);

#endif
