/* Running a launch's blocks on OpenMP threads, in rounds that end at SyncAll or a poll.
 *
 * Each thread takes its blocks in ascending order. The lowest block that has not finished the round
 * is therefore always running, which is what lets an atomic copy wait for the blocks below it. */
#include "vector_isa/check/checker.h"
#include "vector_isa/check/writes.h"
#include "vector_isa/numerics/fp_env.h"
#include "vector_isa/sim/sim.h"
#include "vector_isa/support/threads.h"
#include "vector_isa/timing/timer.h"

#include <omp.h>
#include <stdlib.h>

typedef struct worker {
    aiv_sim *sim;
    int32_t thread;
    aiv_core *spare; /* the core that it used last, whose UB is in its cache */
} worker;

static aiv_core *take_core(worker *self) {
    aiv_sim *sim = self->sim;
    aiv_core *core = self->spare;
    self->spare = NULL;
    if (core == NULL) {
        (void)pthread_mutex_lock(&sim->lock);
        core = sim->idle_cores;
        sim->idle_cores = core == NULL ? NULL : core->next_idle;
        (void)pthread_mutex_unlock(&sim->lock);
    }
    return core != NULL ? core : aiv_core_create(aiv_ub_capacity_of(sim->options.device));
}

static void give_core(aiv_sim *sim, aiv_core *core) {
    if (core != NULL) {
        (void)pthread_mutex_lock(&sim->lock);
        core->next_idle = sim->idle_cores;
        sim->idle_cores = core;
        (void)pthread_mutex_unlock(&sim->lock);
    }
}

static void resume(worker *self, aiv_block *block) {
    aiv_running *running = &self->sim->running[self->thread];
    running->thread = pthread_self();
    running->core = block->core;
    aiv_core_resume(block->core);
    running->core = NULL;
    if (!aiv_block_waits(block)) {
        give_core(self->sim, self->spare);
        self->spare = block->core;
        block->core = NULL;
    }
    atomic_store(&block->round_is_over, true);
}

static void start(worker *self, aiv_block *block) {
    block->thread = self->thread;
    block->core = take_core(self);
    if (block->core == NULL) {
        block->state = AIV_STOPPED;
        block->status = AIV_NO_MEMORY;
        atomic_store(&block->round_is_over, true);
        return;
    }
    block->core->observers[0] = aiv_timer;
    const bool checks = !self->sim->options.no_check;
    block->core->observers[1] = checks ? aiv_checker : aiv_write_watcher;
    block->core->observer_count = checks || self->sim->write_listener != NULL ? 2 : 1;
    aiv_core_start(block->core, self->sim, block);
    resume(self, block);
}

static void run_rounds(aiv_sim *sim, atomic_int *next_block, bool *goes_on) {
    const fenv_t callers = aiv_fp_env_enter();
    worker self = {.sim = sim, .thread = omp_get_thread_num()};
    for (int index; (index = atomic_fetch_add(next_block, 1)) < sim->launch->cores;) {
        start(&self, sim->blocks[index]);
    }
    for (;;) {
#pragma omp barrier
#pragma omp single
        *goes_on = aiv_finish_round(sim);
        if (!*goes_on) {
            break;
        }
        for (int64_t index = 0; index < sim->launch->cores; index++) {
            const aiv_block *block = sim->blocks[index];
            if (block->thread == self.thread && !atomic_load(&block->round_is_over)) {
                resume(&self, sim->blocks[index]);
            }
        }
    }
    give_core(sim, self.spare);
    aiv_fp_env_leave(&callers);
}

static bool make_blocks(aiv_sim *sim, size_t count) {
    aiv_block **blocks = count > sim->block_count
                             ? reallocarray(sim->blocks, count, sizeof(aiv_block *))
                             : sim->blocks;
    sim->blocks = blocks != NULL ? blocks : sim->blocks;
    while (blocks != NULL && sim->block_count < count &&
           (blocks[sim->block_count] = calloc(1, sizeof(aiv_block))) != NULL) {
        sim->block_count++;
    }
    return sim->block_count >= count;
}

static bool prepare_blocks(aiv_sim *sim, int64_t count) {
    if (!make_blocks(sim, (size_t)count)) {
        return false;
    }
    for (int32_t index = 0; index < count; index++) {
        aiv_block *block = sim->blocks[index];
        if (!aiv_timer_prepare(block)) {
            return false;
        }
        block->index = index;
        block->state = AIV_UNSTARTED;
        block->findings.count = 0;
        block->sites.count = 0;
        atomic_store(&block->round_is_over, false);
    }
    return true;
}

static aiv_status check_launch(aiv_sim *sim, const aiv_launch *launch) {
    const aiv_device *device = sim->options.device;
    if (launch->cores < 0 || launch->cores > (sim->is_ascend_c ? AIV_MAX_BLOCKS : device->cores)) {
        return aiv_sim_fail(sim, AIV_INVALID, "cannot launch %" PRId64 " cores: %s has %" PRId64,
                            launch->cores, device->name, device->cores);
    }
    if (launch->kernel == NULL && launch->cores > 0) {
        return aiv_sim_fail(sim, AIV_INVALID, "the launch has no kernel");
    }
    return prepare_blocks(sim, launch->cores)
               ? sim->status
               : aiv_sim_fail(sim, AIV_NO_MEMORY, "out of memory for the cores");
}

static int thread_count(const aiv_sim *sim) {
    const int wanted = sim->options.threads > 0 ? sim->options.threads : omp_get_max_threads();
    return aiv_threads_allowed((int)min64(min64(wanted, AIV_MAX_CORES), sim->launch->cores));
}

/* GNU OpenMP would wait for ever, in a forked child, for the parent's idle threads. */
static void end_idle_threads(void) {
    (void)omp_pause_resource_all(omp_pause_soft);
}

static void prepare_for_forks(void) {
    (void)pthread_atfork(end_idle_threads, NULL, NULL);
}

aiv_status aiv_sim_launch(aiv_sim *sim, const aiv_launch *launch) {
    if (check_launch(sim, launch) != AIV_OK || launch->cores == 0) {
        return sim->status;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, prepare_for_forks);
    sim->launch = launch;
    sim->polls = (aiv_polls){0};
    atomic_int next_block = 0;
    bool goes_on = false;
#pragma omp parallel num_threads(thread_count(sim))
    run_rounds(sim, &next_block, &goes_on);
    for (int64_t index = 0; index < launch->cores; index++) {
        give_core(sim, sim->blocks[index]->core);
        sim->blocks[index]->core = NULL;
    }
    const fenv_t callers = aiv_fp_env_enter();
    aiv_finish_launch(sim);
    aiv_fp_env_leave(&callers);
    sim->launch = NULL;
    return sim->status;
}
