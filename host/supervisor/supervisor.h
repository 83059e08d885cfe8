/* Runs cases in a worker process, and replaces it when it dies. Forking after an OpenMP region
 * hangs the child, so the process that holds a supervisor must never enter one. */
#ifndef AIV_HOST_SUPERVISOR_SUPERVISOR_H
#define AIV_HOST_SUPERVISOR_SUPERVISOR_H

#include "host/supervisor/worker_process.h"

typedef struct supervisor {
    const suite *suite;
    const run_settings *settings;
    run_watch *watch;
    worker_link worker;
    int64_t jobs;
    run_loan loan; /* goes with each job, whose case is then one of those that are lent */
    runner own;    /* for --in-process */
} supervisor;

/* One at a time in a process. The suite is open, and both arguments outlive the supervisor. */
supervisor supervisor_create(const suite *s, const run_settings *settings);
void supervisor_destroy(supervisor *self);

/* The result of one run, whatever became of it; the caller frees it. `variation` may be NULL. A
 * case can be run any number of times and in any order, if its strings are kept alive. */
case_result *supervisor_run(supervisor *self, const suite_case *c, const run_variation *variation);
/* The same, with the one case of a YAML `text` in place of `c`. Its paths start at c's file. */
case_result *supervisor_run_text(supervisor *self, const suite_case *c, const char *text,
                                 const run_variation *variation);
/* Gives a result its case's name and place. */
void supervisor_name_result(case_result *result, const suite_case *c);

#endif
