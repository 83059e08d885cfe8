/* The supervisor's hold on its worker and on all that the worker starts. One at a time. */
#ifndef AIV_HOST_SUPERVISOR_WORKER_PROCESS_H
#define AIV_HOST_SUPERVISOR_WORKER_PROCESS_H

#include "host/run/runner.h"

/* The supervisor's ends of what worker_setup describes; both are -1 if there is no worker. */
typedef struct worker_link {
    int channel, output;
} worker_link;

/* False, with errno set, if there can be no process. */
bool worker_start(worker_link *link, const suite *s, const run_settings *settings,
                  run_watch *watch);
/* Ends it, passes on the last of its output, and returns its wait status. */
int worker_stop(worker_link *link);

bool worker_is_dead(void);
/* Gives the listener what the worker has printed so far. False once it can print no more. */
bool worker_pass_output(const worker_link *link);
/* Asks a worker that is out of time to note where its kernel is, and to end. */
void worker_time_out(void);

/* These three are async-signal-safe, and need no worker. The first also removes the temporary
 * files, of this process too. */
void worker_kill(void);
void worker_pause(void);
void worker_resume(void);

#endif
