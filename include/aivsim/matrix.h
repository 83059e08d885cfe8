/* EXPERIMENTAL. A matrix multiply-accumulate on UB tiles, standing in for the cube unit. It is
 * aivsim's invention: no Ascend vector core has it. It runs on pipe V. */
#ifndef AIVSIM_MATRIX_H
#define AIVSIM_MATRIX_H

#include "aivsim/core.h"

/* Row-major float32 matrices. Row strides are in elements; m, n and k are at most 4095. */
typedef struct aiv_mmad_params {
    int64_t m, n, k;
    int64_t dst_row_stride, a_row_stride, b_row_stride;
    bool transpose_a; /* a is stored as [k, m] */
    bool transpose_b; /* b is stored as [n, k] */
    bool accumulate;  /* start from dst, not from zero */
} aiv_mmad_params;

#define AIV_MMAD_PARAMS_INIT \
    { 0, 0, 0, 0, 0, 0, false, false, false }

/* dst[m, n] (+)= a[m, k] * b[k, n]: per element, one chain of fused multiply-adds in ascending k.
 */
AIV_API void aiv_mmad_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local a, aiv_local b,
                         aiv_mmad_params params);

#define aiv_mmad(core, ...) aiv_mmad_fn(core, AIV_HERE, __VA_ARGS__)

#endif
