/* Which cases of each operator are run, and in what order. */
#ifndef AIV_HOST_SUITE_PLAN_H
#define AIV_HOST_SUITE_PLAN_H

#include "host/suite/sources.h"
#include "host/supervisor/schedule.h"

typedef struct test_limits {
    const char *chip;                /* or NULL */
    int64_t max_cases, max_elements; /* 0 for no limit */
} test_limits;

/* Gives `plan` a group for each operator. The suite's paths are those of `files`. An operator with
 * no case gets a task that only builds it, unless the suite has filters. */
void test_plan(aiv_arena *arena, const found_operators *operators, const test_files *files,
               test_limits limits, suite *s, schedule *plan);

#endif
