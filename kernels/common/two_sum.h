/* Device code: float32 additions that keep what they round away, for compensated sums. Each adds
 * `term` to `sum`, leaves the loss in `term`, and clobbers its scratch. */
#ifndef AIV_KERNELS_COMMON_TWO_SUM_H
#define AIV_KERNELS_COMMON_TWO_SUM_H

#include "aivsim/kernel.h"

/* Beside an infinite sum the loss is NaN or infinite, and would turn the sum into NaN. So it is
 * clamped, from above as an int32, where NaN is the largest. 2^102 is a quarter of the largest
 * float's step: added to the next term, it cannot make that overflow. */
#define AIV_LARGEST_LOSS 0x1p102F
enum { AIV_LARGEST_LOSS_BITS = (127 + 102) << 23 };

/* Kahan's step. The loss is clamped, and otherwise exact where the sum is the larger of the two. */
void aiv_fast_two_sum(aiv_core *core, aiv_local sum, aiv_local term, aiv_local scratch,
                      int64_t count);

/* Knuth's. The loss is always exact, but NaN where the sum is not finite. */
void aiv_two_sum(aiv_core *core, aiv_local sum, aiv_local term, const aiv_local scratch[2],
                 int64_t count);

#endif
