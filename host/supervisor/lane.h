/* A lane is a process with a supervisor of its own. Several of them run cases side by side. */
#ifndef AIV_HOST_SUPERVISOR_LANE_H
#define AIV_HOST_SUPERVISOR_LANE_H

#include "host/supervisor/supervisor.h"

enum { MAX_LANES = 256 };

/* Gives the result of the task with this number. It runs in the lane, on what the fork copied. */
typedef case_result *lane_function(void *context, supervisor *own, size_t task);

typedef struct lane {
    int32_t number; /* below MAX_LANES */
    const supervisor *model;
    lane_function *run;
    void *context;
    int channel; /* readable when the answer is there; -1 while there is no process */
} lane;

/* What a task printed, for free(). */
typedef struct lane_output {
    char *bytes;
    size_t size;
} lane_output;

/* Starts the process if there is none. False, with errno set, if there can be none. */
bool lane_send(lane *l, size_t task);
/* NULL if the process has died. The next lane_send replaces it. */
case_result *lane_receive(lane *l, lane_output *output);
void lane_stop(lane *l);

/* Ends every lane with all that it started, and waits for that. It is async-signal-safe. */
void lanes_kill(void);

#endif
