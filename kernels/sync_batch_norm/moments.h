/* What the float64 references of this family share. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_MOMENTS_H
#define AIV_KERNELS_SYNC_BATCH_NORM_MOMENTS_H

#include "kernels/common/golden.h"
#include "vector_isa/support/threads.h"

/* For a pass over that tensor. */
static inline int aiv_threads_for(const aiv_tensor *tensor) {
    return aiv_tensor_count(tensor) > 100000 ? aiv_threads_allowed(0) : 1;
}

/* A value, and the sum of its absolute terms. */
typedef struct aiv_sized {
    double value, magnitude;
    double finite;  /* the sum of the finite terms' sizes */
    bool is_unsure; /* float32 may have overflowed on the way, or lost the sign of an infinity */
} aiv_sized;

static inline aiv_sized aiv_sized_of(double value, double magnitude) {
    const double finite = aiv_finite_size(magnitude);
    return (aiv_sized){value, magnitude, finite, aiv_may_overflow(finite)};
}

static inline aiv_sized aiv_sized_term(double value) {
    return aiv_sized_of(value, fabs(value));
}

static inline aiv_sized aiv_sized_plus(aiv_sized a, aiv_sized b) {
    return (aiv_sized){a.value + b.value, a.magnitude + b.magnitude, a.finite + b.finite,
                       a.is_unsure || b.is_unsure || aiv_may_overflow(a.finite + b.finite)};
}

static inline aiv_sized aiv_sized_times(aiv_sized sized, double factor) {
    const double finite = sized.finite * aiv_finite_size(factor);
    const bool loses_sign = isinf(factor) && aiv_sign_is_unsure(sized.value, sized.finite);
    return (aiv_sized){sized.value * factor, sized.magnitude * fabs(factor), finite,
                       sized.is_unsure || loses_sign || aiv_may_overflow(finite)};
}

/* A magnitude that is not finite would let anything pass. */
static inline void aiv_golden_set(aiv_golden golden, int64_t index, aiv_sized result) {
    golden.values[index] = result.value;
    golden.magnitudes[index] =
        aiv_mark_if(result.is_unsure, isfinite(result.magnitude) ? result.magnitude : 0);
}

/* Element `index` of (1 - momentum) * running + momentum * batch. */
static inline aiv_sized aiv_blend_running(const aiv_tensor *running, int64_t index, double momentum,
                                          aiv_sized batch) {
    return aiv_sized_plus(aiv_sized_times(batch, momentum),
                          aiv_sized_term((1 - momentum) * aiv_tensor_get(running, index)));
}

#endif
