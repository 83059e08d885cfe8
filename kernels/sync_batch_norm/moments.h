/* What the float64 references of this family share. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_MOMENTS_H
#define AIV_KERNELS_SYNC_BATCH_NORM_MOMENTS_H

#include "aivsim/operator.h"

#include <math.h>

/* A value, and the sum of its absolute terms. */
typedef struct aiv_sized {
    double value, magnitude;
} aiv_sized;

static inline void aiv_sized_add(aiv_sized *sum, double term, double magnitude) {
    sum->value += term;
    sum->magnitude += magnitude;
}

static inline aiv_sized aiv_sized_times(aiv_sized sized, double factor) {
    return (aiv_sized){sized.value * factor, sized.magnitude * fabs(factor)};
}

/* A magnitude that is not finite would let anything pass. */
static inline void aiv_golden_set(aiv_golden golden, int64_t index, aiv_sized result) {
    golden.values[index] = result.value;
    golden.magnitudes[index] = isfinite(result.magnitude) ? result.magnitude : 0;
}

/* Element `index` of (1 - momentum) * running + momentum * batch. */
static inline aiv_sized aiv_blend_running(const aiv_tensor *running, int64_t index, double momentum,
                                          aiv_sized batch) {
    const double kept = (1 - momentum) * aiv_tensor_get(running, index);
    aiv_sized blended = aiv_sized_times(batch, momentum);
    aiv_sized_add(&blended, kept, fabs(kept));
    return blended;
}

#endif
