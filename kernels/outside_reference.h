/* A built-in operator as the judge of somebody else's kernel. */
#ifndef AIV_KERNELS_OUTSIDE_REFERENCE_H
#define AIV_KERNELS_OUTSIDE_REFERENCE_H

#include "aivsim/operator.h"

/* A copy of `builtin`. Where its own tolerance counts on the order of its sums, which is no part of
 * the operator's definition, the copy's reference allows for any order. */
aiv_operator aiv_as_outside_reference(const aiv_operator *builtin);

#endif
