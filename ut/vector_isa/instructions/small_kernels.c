#include "ut/vector_isa/instructions/small_kernels.h"

#include <stdio.h>

typedef struct job {
    small_kernel *kernel;
    int variant;
    aiv_global x, y;
} job;

static void run(aiv_core *core, const aiv_args *args) {
    const job *self = args->tiling;
    self->kernel(core, self->x, self->y, self->variant);
}

const char *outcome_of(small_kernel *kernel, const char *chip, int variant) {
    static char outcome[64];
    float x[125];
    for (int i = 0; i < 125; i++) {
        x[i] = (float)i;
    }
    aiv_sim *sim = aiv_sim_create();
    (void)aiv_sim_begin(sim, &(aiv_options){.device = aiv_device_find(chip), .threads = 1});
    const job self = {kernel, variant, aiv_sim_bind(sim, "x", AIV_INPUT, AIV_FLOAT32, x, 125),
                      aiv_sim_workspace(sim, "y", AIV_FLOAT32, 128)};
    const aiv_status status =
        aiv_sim_launch(sim, &(aiv_launch){.kernel = run, .cores = 1, .args.tiling = &self});
    (void)aiv_sim_end(sim);
    const aiv_finding *finding = aiv_sim_finding(sim, 0);
    if (finding != NULL && finding->severity == AIV_WARNING && aiv_sim_finding(sim, 1) != NULL) {
        finding = aiv_sim_finding(sim, 1);
    }
    (void)snprintf(outcome, sizeof outcome, "%s%s",
                   finding != NULL    ? finding->kind
                   : status == AIV_OK ? ""
                                      : "refused",
                   finding != NULL && finding->severity == AIV_WARNING ? "?" : "");
    aiv_sim_destroy(sim);
    return outcome;
}

aiv_local buffer_of(aiv_core *core, aiv_dtype dtype, const double *values, size_t count) {
    const aiv_local buffer = aiv_init_buffer(core, "buffer", dtype, 2048);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        aiv_store(dtype, &bits, 0, values[i]);
        aiv_set_value_bits(core, buffer, (int64_t)i, bits);
    }
    if (count > 0) {
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
    }
    return buffer;
}

void expect_values(aiv_core *core, aiv_view tensor, const double *values, size_t count) {
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = aiv_get_value_bits_fn(core, AIV_HERE, tensor, (int64_t)i);
        const double value = aiv_load(aiv_view_dtype(tensor), &bits, 0);
        if (value != values[i]) {
            cr_expect_fail("element %zu is %g, not %g", i, value, values[i]);
        }
    }
}
