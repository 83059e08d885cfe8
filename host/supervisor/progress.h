/* How far a group of a schedule has come, and the rules that decide its cases without a run. */
#ifndef AIV_HOST_SUPERVISOR_PROGRESS_H
#define AIV_HOST_SUPERVISOR_PROGRESS_H

#include "host/supervisor/schedule.h"

typedef struct failed_build {
    const char *build, *name, *op, *message;
    result_cause cause;
    const char *missing;
} failed_build;

/* Start from zeros, with the group. */
typedef struct group_progress {
    const task_group *group;
    size_t first; /* the number of its first task, in the whole schedule */
    size_t next;  /* the first of its tasks that has not begun */
    int64_t running, verdicts;
    bool has_launched; /* so its builds work, and several lanes can share it */
    AIV_LIST(failed_build) failed_builds;
} group_progress;

/* Whether the next task can begin. It must wait while a running one may decide its fate. */
bool progress_is_ready(const group_progress *p);
/* The result of a task that needs no run, or NULL. */
case_result *progress_decide(const group_progress *p, const task *t);
/* Takes note of a task's result, which it may turn into a skip. */
void progress_note(aiv_arena *arena, group_progress *p, const task *t, case_result *result);

#endif
