/* Runs a list of cases, side by side if it may. The results and their order are those of running
 * them one by one. */
#ifndef AIV_HOST_SUPERVISOR_SCHEDULE_H
#define AIV_HOST_SUPERVISOR_SCHEDULE_H

#include "host/supervisor/supervisor.h"

typedef struct task {
    suite_case c;
    /* With a `reason`, the case is skipped for it, and the result has this `left_out`. */
    const char *reason, *left_out;
    /* Equal for the cases that need the same build, or NULL. If that fails before any kernel of
     * the group has run, the later ones get the same error without an attempt. */
    const char *build;
    bool is_outside_quota;
    bool is_ttk_row;        /* so it is skipped, and no error, if its chip does not take it */
    bool is_for_other_chip; /* so the operator may refuse it too */
} task;

/* Cases that are quicker in one process, such as those of one operator. */
typedef struct task_group {
    AIV_LIST(task) tasks;
    int64_t
        quota; /* the cases that are left after this many verdicts are skipped; 0 for no limit */
} task_group;

typedef struct schedule {
    AIV_LIST(task_group) groups;
    int32_t jobs;
    /* Called before a wait, with the first case that has no result yet. */
    void (*wait)(void *context, const task *t);
    /* Takes each result in turn. It is freed afterwards. */
    void (*deliver)(void *context, size_t group, const task *t, case_result *result);
    void *context;
} schedule;

/* With its own copy of the case's strings. */
task task_of(aiv_arena *arena, const suite_case *c);

/* With one job `own` runs the cases, and otherwise it is the model for the lanes. */
void schedule_run(const schedule *plan, supervisor *own);

#endif
