/* Running float32 sums in UB, plain or compensated. */
#ifndef AIV_KERNELS_GRID_SAMPLE_SUMS_H
#define AIV_KERNELS_GRID_SAMPLE_SUMS_H

#include "aivsim/kernel.h"

typedef struct aiv_grid_sums {
    bool compensated;
    aiv_local sums;
    aiv_local errors; /* what each sum has yet to take in; only if compensated */
} aiv_grid_sums;

/* Adds `count` terms to the sums from `first` on, by Kahan's method. Clobbers the terms. */
static inline void aiv_grid_accumulate(aiv_core *core, const aiv_grid_sums *running, int64_t first,
                                       aiv_local terms, int64_t count) {
    const aiv_local sums = aiv_local_at(running->sums, first);
    if (!running->compensated) {
        aiv_add(core, sums, sums, terms, count);
        return;
    }
    const aiv_local errors = aiv_local_at(running->errors, first);
    aiv_add(core, terms, terms, errors, count);
    aiv_add(core, errors, sums, terms, count);
    aiv_sub(core, errors, sums, errors, count);
    aiv_add(core, sums, sums, terms, count);
    aiv_add(core, errors, errors, terms, count);
    /* An infinite sum has an error of NaN, which would turn it into NaN at the next step. So errors
     * are clamped to 2^102, from above as integers: the device's NaN is the largest int32. */
    const aiv_local error_bits = aiv_local_as(errors, AIV_INT32);
    aiv_mins(core, error_bits, error_bits, 0x72800000, count);
    aiv_maxs(core, errors, errors, -0x1p102F, count);
}

#endif
