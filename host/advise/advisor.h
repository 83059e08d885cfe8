/* From a suite's cases to advice for each of their operators, in the shape of docs/reports.md. */
#ifndef AIV_HOST_ADVISE_ADVISOR_H
#define AIV_HOST_ADVISE_ADVISOR_H

#include "host/run/job.h"

#include <stdio.h>

typedef struct study study;

/* Fill in the first group of members, and leave the rest zero. */
typedef struct advisor {
    /* As supervisor_run. A record that did not pass has in `repeat` an `aivsim run` command. */
    json_t *(*run)(void *context, const suite_case *c, const run_variation *variation);
    void *context;
    bool no_probe;

    aiv_arena arena;
    study *first; /* one for each operator */
    study *unadvised;
} advisor;

/* Runs a case once. NULL if it will be used; otherwise its record, for the caller to free. */
json_t *advisor_add(advisor *a, const suite_case *c);

/* The advice for the next operator, or NULL after the last. It appends the records of that
 * operator's cases to `records`. */
json_t *advisor_next(advisor *a, json_t *records);

void advisor_destroy(advisor *a);

/* Advice for people. `brief` leaves out the evidence and most of the text to paste. */
void advice_print(FILE *stream, json_t *advice, bool brief);

#endif
