/* What a worker is doing, kept in memory that its supervisor can still read after it has died. */
#ifndef AIV_HOST_PROCESS_WATCH_H
#define AIV_HOST_PROCESS_WATCH_H

#include "aivsim/sim.h"

typedef enum run_phase {
    PHASE_LOAD,
    PHASE_COMPILE,
    PHASE_INFER,
    PHASE_TILE,
    PHASE_KERNEL,
    PHASE_REFERENCE,
    PHASE_WRITE,
    PHASE_COUNT
} run_phase;

typedef struct run_watch {
    _Atomic int64_t step; /* grows with each phase, which restarts the clock */
    _Atomic double limit; /* the seconds that this phase may take; 0 for no limit */
    run_phase phase;
    char op[128];
    char expect_failure[64];
    char progress[256];             /* of aiv_notice_progress */
    _Atomic int64_t progress_count; /* grows after each change to it */
    /* Written by the signal handler. */
    int32_t signal;
    bool has_core, stack_overflow;
    int64_t core;
    char last_call[512];
    char kernel_line[512]; /* where a user's kernel was */
} run_watch;

static inline void watch_enter(run_watch *watch, run_phase phase, double limit) {
    watch->phase = phase;
    watch->step++;
    watch->limit = limit;
}

/* From now on a crash, or the supervisor's SIGALRM, notes where `sim` was and ends the process. */
void watch_signals(run_watch *watch, const aiv_sim *sim);

/* Gives each OpenMP thread a stack for the handler, since a kernel may have overflowed its own.
 * OpenMP replaces threads as teams shrink and grow, so call it before each run. */
void watch_threads(void);
void watch_this_thread(void);

/* A monotonic clock, in seconds. */
double watch_now(void);

#endif
