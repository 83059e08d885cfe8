#include "ut/vector_isa/core/one_core.h"

#include <stdio.h>
#include <string.h>

typedef struct job {
    one_core_kernel *kernel;
    one_core with;
} job;

static void start(aiv_core *core, const aiv_args *args) {
    const job *self = args->tiling;
    self->kernel(core, &self->with);
}

one_core_result run_one_core(const char *device, one_core_kernel *kernel, int variant) {
    one_core_result result = {0};
    for (int i = 0; i < GM_FLOATS; i++) {
        result.gm[i] = (float)i;
    }
    aiv_sim *sim = aiv_sim_create();
    (void)aiv_sim_begin(sim, &(aiv_options){.device = aiv_device_find(device)});
    const aiv_global gm = aiv_sim_bind(sim, "gm", AIV_IN_OUT, AIV_FLOAT32, result.gm, GM_FLOATS);
    const job self = {kernel, {gm, aiv_sim_address(sim, gm), variant}};
    (void)aiv_sim_launch(sim, &(aiv_launch){.kernel = start, .cores = 1, .args.tiling = &self});
    (void)aiv_sim_end(sim);
    for (size_t i = 0; aiv_sim_finding(sim, i) != NULL; i++) {
        const size_t used = strlen(result.kinds);
        (void)snprintf(result.kinds + used, sizeof result.kinds - used, "%s%s", i > 0 ? " " : "",
                       aiv_sim_finding(sim, i)->kind);
    }
    aiv_sim_destroy(sim);
    return result;
}
