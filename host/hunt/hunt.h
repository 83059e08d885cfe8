/* Searches for sizes, dtypes and limits that break an operator, and shrinks what it finds. */
#ifndef AIV_HOST_HUNT_HUNT_H
#define AIV_HOST_HUNT_HUNT_H

#include "host/result/result.h"
#include "host/run/job.h"

/* The limits are for each operator. */
typedef struct hunt_settings {
    int64_t count;        /* of the search's runs; confirming and shrinking come on top */
    int64_t max_elements; /* of one run's inputs and outputs */
    int64_t max_kernels;  /* of Ascend C: one for each chip, set of dtypes and tiling key */
    uint64_t seed;
    int64_t max_seconds; /* after which no run begins; 0 for no limit */
} hunt_settings;

/* One cause of failure, with the smallest case that showed it. */
typedef struct hunt_finding {
    case_result *result;     /* of that case, and with its name */
    const aiv_node *tree;    /* the case */
    const char *summary;     /* its inputs and limits, in one line */
    const char *needs;       /* what it says about the chip's cores and UB */
    const char *doubt;       /* why the operator may not be at fault, or NULL */
    int64_t first_run, runs; /* of the search, that showed it */
    /* Where two plans disagree: the other plan's output, which the saved case expects. */
    const char *expected_name; /* or NULL */
    aiv_tensor expected;
    double rtol, atol;
} hunt_finding;

typedef struct hunt_report {
    const char *op, *file;
    int64_t runs, extra_runs; /* of the search; of confirming and shrinking */
    int64_t passes;           /* of the first */
    int64_t judged, compared; /* of the first: by a reference, and against another plan */
    int64_t plans, refusals, kernels;
    int64_t golden_faults;  /* runs whose golden gave no values */
    bool has_guessed_sizes; /* a case had no sweep */
    aiv_text_list origins;  /* a line for each case that it started from */
    aiv_text_list notes;    /* what it could not try or judge */
    AIV_LIST(hunt_finding) findings;
} hunt_report;

typedef AIV_LIST(hunt_report) hunt_reports;

/* Fill in the first group of members, and leave the rest zero. */
typedef struct hunter {
    /* As supervisor_run_text. */
    case_result *(*run)(void *context, const suite_case *c, const char *text,
                        const run_variation *variation);
    void *context;
    const suite *suite;
    hunt_settings settings;

    aiv_arena arena;
    suite_cursor cursor;
    AIV_LIST(struct hunt *) hunts; /* one for each operator */
    size_t next;
} hunter;

/* Studies a case. NULL if it can be a starting point. Otherwise its result, for the caller to free:
 * an error, or a skip with the reason. */
case_result *hunter_add(hunter *self, const suite_case *c);

/* Hunts the next operator. The report lasts until hunter_destroy. False after the last. */
bool hunter_next(hunter *self, hunt_report *report);

void hunter_destroy(hunter *self);

/* ---- save.c ---- */

/* Whether `path` is free, or holds what an earlier hunt saved. */
bool hunt_may_save(const char *path, aiv_error *error);
/* Writes the findings as a case file, with any expected outputs beside it. */
bool hunt_save(const hunt_reports *reports, const char *path, aiv_error *error);

#endif
