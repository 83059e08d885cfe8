/* What the built-in references share. None of it is used by a tiling or a kernel. */
#ifndef AIV_KERNELS_COMMON_GOLDEN_H
#define AIV_KERNELS_COMMON_GOLDEN_H

#include "aivsim/operator.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* A reference works in float64, where the device may overflow on the way to the same result. It
 * tells the judge so by a negative magnitude, and the element may then be NaN or infinite too.
 * This one is for a result that the overflow can make finite again, as in 1 / sqrt(variance). */
#define AIV_ANY_RESULT (-(double)INFINITY)

/* An infinite term decides a sum in any precision, so only the finite ones count as its size. */
static inline double aiv_finite_size(double term) {
    return fabs(term) <= DBL_MAX ? fabs(term) : 0;
}

/* `reach` bounds the finite values on the way. The margin is for weights that add up to 1. */
static inline bool aiv_may_overflow(double reach) {
    return reach > FLT_MAX * (1 + 0x1p-40);
}

/* Whether rounding can change the sign of a value, which matters once an infinity multiplies it. */
static inline bool aiv_sign_is_unsure(double value, double magnitude) {
    return fabs(value) <= 0x1p-18 * magnitude + FLT_TRUE_MIN;
}

static inline double aiv_mark_if(bool may_be_non_finite, double magnitude) {
    return may_be_non_finite ? -fmax(aiv_finite_size(magnitude), FLT_MIN) : magnitude;
}

/* For a plain sum, whose magnitude bounds every partial sum. */
static inline double aiv_sum_magnitude(double magnitude) {
    return aiv_mark_if(aiv_may_overflow(magnitude), magnitude);
}

/* By name, so that a reference does not rely on the operator's own numbering. It must exist. */
static inline const aiv_attr *aiv_attr_named(const aiv_call *call, const char *name) {
    size_t index = 0;
    while (strcmp(call->op->attrs[index].name, name) != 0) {
        index++;
    }
    return &call->attrs[index];
}

/* The word of a choice as the descriptor spells it, or "" if it was left out. */
static inline const char *aiv_choice_named(const aiv_call *call, const char *name) {
    const aiv_attr *attr = aiv_attr_named(call, name);
    return attr->word != NULL ? call->op->attrs[attr - call->attrs].choices[attr->choice] : "";
}

#endif
