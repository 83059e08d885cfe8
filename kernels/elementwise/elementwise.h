/* What the elementwise operators' descriptors, kernel and references share. */
#ifndef AIV_KERNELS_ELEMENTWISE_H
#define AIV_KERNELS_ELEMENTWISE_H

#include "aivsim/operator.h"
#include "tiling/elementwise.h"

/* A plan, and the instruction to run on each tile. */
typedef struct aiv_elementwise_job {
    aiv_elementwise_plan plan;
    bool is_cast;
    aiv_round_mode round_mode; /* of a cast */
    aiv_site_spec site;        /* of the others */
} aiv_elementwise_job;

aiv_kernel aiv_elementwise_kernel;

aiv_arch aiv_elementwise_arch(const aiv_call *call);
/* Of a cast that aiv_call_infer has accepted. */
aiv_round_mode aiv_elementwise_round_mode(const aiv_call *call);

aiv_status aiv_elementwise_math_reference(const aiv_call *call, int32_t output, int64_t first,
                                          int64_t count, aiv_golden golden);
aiv_status aiv_elementwise_cast_reference(const aiv_call *call, int32_t output, int64_t first,
                                          int64_t count, aiv_golden golden);

#endif
