#include "kernels/common/two_sum.h"

void aiv_fast_two_sum(aiv_core *core, aiv_local sum, aiv_local term, aiv_local scratch,
                      int64_t count) {
    const aiv_local bits = aiv_local_as(term, AIV_INT32);
    aiv_add(core, scratch, sum, term, count);
    aiv_sub(core, scratch, sum, scratch, count);
    aiv_add(core, sum, sum, term, count);
    aiv_add(core, term, term, scratch, count);
    aiv_mins(core, bits, bits, AIV_LARGEST_LOSS_BITS, count);
    aiv_maxs(core, term, term, -AIV_LARGEST_LOSS, count);
}

void aiv_two_sum(aiv_core *core, aiv_local sum, aiv_local term, const aiv_local scratch[2],
                 int64_t count) {
    const aiv_local rest_of_sum = scratch[0];
    const aiv_local taken = scratch[1];
    aiv_adds(core, rest_of_sum, sum, -0.0, count);
    aiv_add(core, sum, sum, term, count);
    aiv_sub(core, taken, sum, rest_of_sum, count);
    aiv_sub(core, term, term, taken, count);
    aiv_sub(core, taken, sum, taken, count);
    aiv_sub(core, rest_of_sum, rest_of_sum, taken, count);
    aiv_add(core, term, term, rest_of_sum, count);
}
