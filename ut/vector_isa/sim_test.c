/* The simulator as a library: what it promises to its caller. */
#include "aivsim/aivsim.h"

#include <criterion/criterion.h>
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __SSE2__
#include <xmmintrin.h>
#define FLUSH_TO_ZERO() _mm_setcsr(_mm_getcsr() | 0x8040U)
#define IS_FLUSHING() ((_mm_getcsr() & 0x8040U) == 0x8040U)
#else
#define FLUSH_TO_ZERO() (void)0
#define IS_FLUSHING() true
#endif

enum { COUNT = 8, CORES = 4 };

/* A product that is subnormal and inexact, so flushing or another rounding mode would change it. */
static void shrink(aiv_core *core, const aiv_args *args) {
    const aiv_local x = aiv_init_buffer(core, "x", AIV_FLOAT32, AIV_BLOCK_BYTES);
    aiv_duplicate(core, x, 0x1.4p-99, COUNT);
    aiv_muls(core, x, x, 0x1p-49, COUNT);
    aiv_set_wait_flag(core, AIV_V_MTE3);
    aiv_data_copy(core, aiv_global_at(args->outputs[0], aiv_get_block_idx(core) * COUNT), x, COUNT);
}

static aiv_status run(aiv_sim *sim, aiv_kernel *kernel, int64_t cores, uint32_t *bits) {
    (void)aiv_sim_begin(sim, &(aiv_options){.threads = 2});
    const aiv_global y =
        aiv_sim_bind(sim, "y", AIV_OUTPUT, AIV_FLOAT32, bits, (int64_t)CORES * COUNT);
    (void)aiv_sim_launch(sim, &(aiv_launch){.kernel = kernel, .cores = cores, .args.outputs = &y});
    return aiv_sim_end(sim);
}

Test(sim, ignores_and_restores_the_callers_floating_point_modes) {
    uint32_t bits[CORES * COUNT];
    aiv_sim *sim = aiv_sim_create();
#pragma omp parallel num_threads(2)
    {
        (void)fesetround(FE_UPWARD);
        FLUSH_TO_ZERO();
    }
    cr_assert_eq(run(sim, shrink, CORES, bits), AIV_OK);
    for (int i = 0; i < CORES * COUNT; i++) {
        cr_assert_eq(bits[i], 2, "2.5 steps round to even, not to %u", bits[i]);
    }
    cr_assert(fegetround() == FE_UPWARD && IS_FLUSHING());
    aiv_sim_destroy(sim);
}

static void overrun_while_others_wait(aiv_core *core, const aiv_args *args) {
    if (aiv_get_block_idx(core) == 1) {
        aiv_init_output(core, args->outputs[0], 1000, 0);
    }
    aiv_sync_all(core);
}

Test(sim, a_run_that_failed_leaves_nothing_to_the_next) {
    uint32_t bits[CORES * COUNT];
    aiv_sim *sim = aiv_sim_create();
    cr_assert_eq(run(sim, overrun_while_others_wait, CORES, bits), AIV_FAULT);
    cr_assert_str_eq(aiv_sim_finding(sim, 0)->kind, "gm_overrun");
    cr_assert_eq(run(sim, shrink, 65, bits), AIV_INVALID);
    cr_assert_str_eq(aiv_sim_message(sim), "cannot launch 65 cores: ascend950 has 64");
    cr_assert_eq(run(sim, shrink, CORES, NULL), AIV_INVALID);
    cr_assert_str_eq(aiv_sim_message(sim), "'y' has no data");
    cr_assert_eq(run(sim, shrink, CORES, bits), AIV_OK);
    cr_assert(aiv_sim_finding(sim, 0) == NULL && aiv_sim_message(sim)[0] == '\0');
    aiv_sim_destroy(sim);
}

/* Each core clears its share of y, and then counts down: it waits for the next core's value, and
 * writes one more. The last core starts with 1, unless it is the one that forgets. */
static void count_down(aiv_core *core, const aiv_args *args, int64_t forgets) {
    const aiv_local x = aiv_init_buffer(core, "x", AIV_FLOAT32, AIV_BLOCK_BYTES);
    const int64_t me = aiv_get_block_idx(core);
    const aiv_global mine = aiv_global_at(args->outputs[0], me * COUNT);
    aiv_init_output(core, mine, COUNT, 0);
    aiv_sync_all(core);
    double seen = 0;
    while (me < CORES - 1 && seen == 0) {
        aiv_data_copy(core, x, aiv_global_at(mine, COUNT), COUNT);
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
        seen = aiv_get_value(core, x, 0);
    }
    if (me != forgets) {
        aiv_init_output(core, mine, COUNT, seen + 1);
    }
    aiv_sync_all(core);
}

static void poll_for_the_next_core(aiv_core *core, const aiv_args *args) {
    count_down(core, args, -1);
}

static void poll_for_ever(aiv_core *core, const aiv_args *args) {
    count_down(core, args, 2);
}

Test(sim, cores_that_poll_gm_take_turns) {
    float values[CORES * COUNT];
    aiv_sim *sim = aiv_sim_create();
    (void)aiv_sim_begin(sim, &(aiv_options){.threads = 1});
    const aiv_global y =
        aiv_sim_bind(sim, "y", AIV_OUTPUT, AIV_FLOAT32, values, (int64_t)CORES * COUNT);
    (void)aiv_sim_launch(
        sim, &(aiv_launch){.kernel = poll_for_the_next_core, .cores = CORES, .args.outputs = &y});
    cr_assert_eq(aiv_sim_end(sim), AIV_OK, "%s", aiv_sim_message(sim));
    for (int i = 0; i < CORES * COUNT; i++) {
        const int wanted = CORES - i / COUNT;
        cr_assert_eq(values[i], (float)wanted);
    }
    cr_assert(aiv_sim_finding(sim, 0)->severity == AIV_WARNING && aiv_sim_finding(sim, 1) == NULL);
    aiv_sim_destroy(sim);
}

Test(sim, a_poll_that_nothing_ends_is_a_fault) {
    uint32_t bits[CORES * COUNT];
    aiv_sim *sim = aiv_sim_create();
    cr_assert_eq(run(sim, poll_for_ever, CORES, bits), AIV_FAULT);
    cr_assert(strstr(aiv_sim_message(sim), "poll"), "%s", aiv_sim_message(sim));
    cr_assert_eq(run(sim, shrink, CORES, bits), AIV_OK);
    aiv_sim_destroy(sim);
}

Test(sim, runs_where_the_system_refuses_it_a_thread) {
    uint32_t bits[CORES * COUNT];
    pthread_attr_t too_large;
    cr_assert(pthread_attr_init(&too_large) == 0 &&
              pthread_attr_setstacksize(&too_large, (size_t)1 << 60) == 0 &&
              pthread_setattr_default_np(&too_large) == 0);
    aiv_sim *sim = aiv_sim_create();
    cr_assert_eq(run(sim, shrink, CORES, bits), AIV_OK);
    cr_assert_eq(bits[CORES * COUNT - 1], 2);
    aiv_sim_destroy(sim);
}

Test(sim, runs_in_a_child_that_was_forked_after_a_run) {
    uint32_t bits[CORES * COUNT];
    aiv_sim *sim = aiv_sim_create();
    cr_assert_eq(run(sim, shrink, CORES, bits), AIV_OK);
    const pid_t child = fork();
    if (child == 0) {
        (void)alarm(60);
        _exit(run(sim, shrink, CORES, bits) != AIV_OK);
    }
    int status = -1;
    cr_assert(waitpid(child, &status, 0) == child && status == 0);
    cr_assert_eq(run(sim, shrink, CORES, bits), AIV_OK);
    aiv_sim_destroy(sim);
}

enum { LINES = 300 };

/* Each of two cores makes each warning twice, through two copies of its place's text. */
static void warn_on_many_lines(aiv_core *core, const aiv_args *args) {
    char(*places)[16] = (char(*)[16])args->tiling;
    const aiv_local x = aiv_init_buffer(core, "x", AIV_FLOAT32, AIV_BLOCK_BYTES);
    for (int i = 0; i < 2 * LINES; i++) {
        aiv_abs_fn(core, places[i], x, x, 0);
    }
}

Test(sim, many_findings_are_each_kept_once_and_in_order) {
    static char places[2 * LINES][16];
    for (int i = 0; i < 2 * LINES; i++) {
        (void)snprintf(places[i], sizeof *places, "k.c:%d", i % LINES + 1);
    }
    aiv_sim *sim = aiv_sim_create();
    const aiv_launch launch = {.kernel = warn_on_many_lines, .cores = 2, .args.tiling = places};
    for (int run = 0; run < 2; run++) {
        cr_assert_eq(aiv_sim_begin(sim, NULL), AIV_OK);
        cr_assert_eq(aiv_sim_launch(sim, &launch), AIV_OK);
        cr_assert_eq(aiv_sim_end(sim), AIV_OK);
        for (int i = 0; i < LINES; i++) {
            cr_assert_eq(aiv_sim_finding(sim, (size_t)i)->at.line, i + 1);
        }
        cr_assert_null(aiv_sim_finding(sim, LINES));
    }
    aiv_sim_destroy(sim);
}
