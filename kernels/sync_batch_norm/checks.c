#include "kernels/sync_batch_norm/checks.h"

#include <inttypes.h>
#include <math.h>

aiv_status aiv_require_vector(aiv_call *call, int32_t input, int32_t axis) {
    const aiv_tensor *vector = &call->inputs[input];
    const int64_t length = call->inputs[0].shape[axis];
    if (!vector->present || (vector->rank == 1 && vector->shape[0] == length)) {
        return AIV_OK;
    }
    return aiv_refuse(call, "%s has shape %s, but %s of shape %s needs [%" PRId64 "]",
                      call->op->inputs[input].name, aiv_shape_of(vector).text,
                      call->op->inputs[0].name, aiv_shape_of(&call->inputs[0]).text, length);
}

aiv_status aiv_require_momentum_and_eps(aiv_call *call, double momentum, double eps) {
    if (!isfinite(momentum)) {
        return aiv_refuse(call, "momentum is %g, but must be finite", momentum);
    }
    if (!isfinite(eps) || eps < 0) {
        return aiv_refuse(call, "eps is %g, but must be finite and not negative", eps);
    }
    return AIV_OK;
}
