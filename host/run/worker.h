/* The process that runs cases for a supervisor. Jobs come as raw run_job structs, and each is
 * answered by one line: a record, or `null` to ask for a fresh process. */
#ifndef AIV_HOST_RUN_WORKER_H
#define AIV_HOST_RUN_WORKER_H

#include "host/run/runner.h"

#include <sys/types.h>

/* Call it straight after fork. It leads a process group, which goes down with `supervisor`. */
_Noreturn void worker_serve(const suite *s, const run_settings *settings, run_watch *watch,
                            int channel, pid_t supervisor);

#endif
