/* What the elementwise operators' descriptors, kernel and references share. */
#ifndef AIV_KERNELS_ELEMENTWISE_H
#define AIV_KERNELS_ELEMENTWISE_H

#include "aivsim/operator.h"
#include "tiling/elementwise.h"

typedef struct aiv_elementwise_cast {
    aiv_dtype to, from;
    aiv_round_mode round_mode;
    bool saturates_floats, wraps_integers; /* both are off when a kernel starts */
} aiv_elementwise_cast;

/* Beside a 4-bit type, the plan counts pairs of elements. */
static inline bool aiv_elementwise_in_pairs(aiv_elementwise_cast cast) {
    return aiv_dtype_bits(cast.to) == 4 || aiv_dtype_bits(cast.from) == 4;
}

/* A plan, and the instruction to run on each tile. */
typedef struct aiv_elementwise_job {
    aiv_elementwise_plan plan;
    bool is_cast;
    aiv_elementwise_cast cast;
    aiv_site_spec site; /* of the others */
} aiv_elementwise_job;

aiv_kernel aiv_elementwise_kernel;

aiv_arch aiv_elementwise_arch(const aiv_call *call);
/* Of a cast that aiv_call_infer has accepted. */
aiv_elementwise_cast aiv_elementwise_cast_of(const aiv_call *call);

aiv_status aiv_elementwise_math_reference(const aiv_call *call, int32_t output, int64_t first,
                                          int64_t count, aiv_golden golden);
aiv_status aiv_elementwise_cast_reference(const aiv_call *call, int32_t output, int64_t first,
                                          int64_t count, aiv_golden golden);

#endif
