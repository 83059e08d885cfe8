/* What a variation means to the simulator. */
#ifndef AIV_HOST_RUN_VARIATION_H
#define AIV_HOST_RUN_VARIATION_H

#include "host/run/job.h"

/* The options then point into `variation` and `arena`. */
void run_vary_options(aiv_arena *arena, const run_variation *variation, aiv_options *options);

#endif
