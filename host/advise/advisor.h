/* From a suite's cases to advice for each of their operators. */
#ifndef AIV_HOST_ADVISE_ADVISOR_H
#define AIV_HOST_ADVISE_ADVISOR_H

#include "host/advise/advice.h"
#include "host/run/job.h"

typedef struct study study;

/* Fill in the first group of members, and leave the rest zero. */
typedef struct advisor {
    /* As supervisor_run. A result that did not pass may have in `repeat` an `aivsim run` command.
     */
    case_result *(*run)(void *context, const suite_case *c, const run_variation *variation);
    void *context;
    bool no_probe;

    aiv_arena arena;
    study *first; /* one for each operator */
    study *unadvised;
} advisor;

/* Runs a case once. NULL if it will be used; otherwise its result, for the caller to free. */
case_result *advisor_add(advisor *a, const suite_case *c);

/* The advice for the next operator, which lasts until advisor_destroy. False after the last. */
bool advisor_next(advisor *a, advice *next);

void advisor_destroy(advisor *a);

#endif
