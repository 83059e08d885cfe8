/* Rows of running float32 sums in UB, plain or compensated. */
#ifndef AIV_KERNELS_GRID_SAMPLE_SUMS_H
#define AIV_KERNELS_GRID_SAMPLE_SUMS_H

#include "aivsim/kernel.h"

typedef struct aiv_grid_sums {
    bool compensated;
    aiv_local sums;
    aiv_local errors; /* what each sum has yet to take in; only if compensated */
    int64_t width;    /* of a row: whole blocks, and at most a repeat */
    int64_t step;     /* from one row of sums, or of errors, to the next */
} aiv_grid_sums;

/* Adds packed rows of terms to the sums, by Kahan's method. Clobbers the terms. */
void aiv_grid_accumulate(aiv_core *core, const aiv_grid_sums *running, aiv_local terms,
                         int64_t rows);

#endif
