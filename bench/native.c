/* Yardsticks in plain C: a division that stages tiles as a kernel does, and the cost of an indirect
 * call to a bare loop beside that of an instruction. Prints JSON. */
#include <aivsim/aivsim.h>

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __x86_64__
#define WITH_AVX2 __attribute__((target("avx2")))
#else
#define WITH_AVX2
#endif

enum { COUNT = 1 << 24, TILE = (192 << 10) / 3 / 4, RUNS = 15, REPEAT = 64, CALLS = 1 << 20 };

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double times[RUNS]) {
    qsort(times, RUNS, sizeof *times, ascending);
    return times[RUNS / 2];
}

WITH_AVX2 static void divide_tile(float *z, const float *x, const float *y) {
    _Alignas(64) float ub[3][TILE];
    memcpy(ub[0], x, sizeof ub[0]);
    memcpy(ub[1], y, sizeof ub[1]);
    __asm__ volatile("" : : "r"(ub) : "memory"); /* keeps the compiler from skipping the staging */
    for (int i = 0; i < TILE; i++) {
        ub[2][i] = ub[0][i] / ub[1][i];
    }
    __asm__ volatile("" : : "r"(ub) : "memory");
    memcpy(z, ub[2], sizeof ub[2]);
}

/* On huge pages, as the program's tensors are. */
static double staged_division_seconds(void) {
    const size_t bytes = (size_t)3 * COUNT * sizeof(float);
    float *x = aligned_alloc(1 << 21, bytes);
    if (x == NULL) {
        return 0;
    }
    (void)madvise(x, bytes, MADV_HUGEPAGE);
    for (int i = 0; i < 3 * COUNT; i++) {
        x[i] = 1 + (float)(i % 1021) / 1021;
    }
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        const double start = omp_get_wtime();
#pragma omp parallel for
        for (int64_t at = 0; at < COUNT; at += TILE) {
            divide_tile(x + (int64_t)2 * COUNT + at, x + at, x + COUNT + at);
        }
        times[run] = omp_get_wtime() - start;
    }
    free(x);
    return median(times);
}

WITH_AVX2 static void bare_add(float *restrict z, const float *x, const float *y, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        z[i] = x[i] + y[i];
    }
}

static double bare_call_seconds(void) {
    static _Alignas(64) float ub[3][REPEAT];
    void (*volatile loop)(float *restrict, const float *, const float *, int64_t) = bare_add;
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        const double start = omp_get_wtime();
        for (int call = 0; call < CALLS; call++) {
            loop(ub[2], ub[0], ub[1], REPEAT);
        }
        times[run] = (omp_get_wtime() - start) / CALLS;
    }
    return median(times);
}

static void issue_adds(aiv_core *core, const aiv_args *args) {
    const bool *in_repeat_form = args->tiling;
    const aiv_local x = aiv_init_buffer(core, "x", AIV_FLOAT32, (int64_t)2 * AIV_REPEAT_BYTES);
    const aiv_local y = aiv_local_at(x, REPEAT);
    const aiv_local z = aiv_init_buffer(core, "z", AIV_FLOAT32, AIV_REPEAT_BYTES);
    const aiv_binary_repeat_params params = AIV_BINARY_REPEAT_PARAMS_INIT;
    aiv_duplicate(core, x, 1, (int64_t)2 * REPEAT);
    for (int call = 0; call < CALLS; call++) {
        if (*in_repeat_form) {
            aiv_add_repeat(core, z, x, y, aiv_mask_lanes(REPEAT), 1, params);
        } else {
            aiv_add(core, z, x, y, REPEAT);
        }
    }
}

static double instruction_seconds(aiv_sim *sim, bool in_repeat_form, bool no_check) {
    const aiv_launch launch = {.kernel = issue_adds, .cores = 1, .args.tiling = &in_repeat_form};
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        (void)aiv_sim_begin(sim, &(aiv_options){.no_check = no_check});
        const double start = omp_get_wtime();
        if (aiv_sim_launch(sim, &launch) != AIV_OK) {
            return 0;
        }
        times[run] = (omp_get_wtime() - start) / CALLS;
    }
    return median(times);
}

int main(void) {
    aiv_sim *sim = aiv_sim_create();
    if (sim == NULL) {
        return 1;
    }
    (void)printf("{\"staged_division\": %g, \"bare_call\": %g, \"count_form\": %g, "
                 "\"repeat_form\": %g, \"count_form_checked\": %g}\n",
                 staged_division_seconds(), bare_call_seconds(),
                 instruction_seconds(sim, false, true), instruction_seconds(sim, true, true),
                 instruction_seconds(sim, false, false));
    aiv_sim_destroy(sim);
    return 0;
}
