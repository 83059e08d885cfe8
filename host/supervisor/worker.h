/* The process that runs cases for a supervisor. Jobs come as raw run_job structs, each with its
 * text. A job is answered by a size_t and a result of that many bytes; a size of 0 asks for a fresh
 * process. */
#ifndef AIV_HOST_SUPERVISOR_WORKER_H
#define AIV_HOST_SUPERVISOR_WORKER_H

#include "host/run/runner.h"

#include <sys/types.h>

typedef struct worker_setup {
    const suite *suite;
    const run_settings *settings;
    run_watch *watch;
    int channel; /* for jobs and answers */
    int output;  /* becomes its standard output and error, which the supervisor passes on */
    pid_t supervisor;
} worker_setup;

/* Call it straight after fork. It leads a process group, which goes down with the supervisor. */
_Noreturn void worker_serve(worker_setup *setup);

/* Runs a job, and gives its result as bytes for free(). There are none if runner_run gave NULL. */
char *worker_answer(runner *r, const run_job *job, size_t *size);

#endif
