/* The job of building an operator that has no case to run. */
#ifndef AIV_HOST_SUPERVISOR_BUILD_JOB_H
#define AIV_HOST_SUPERVISOR_BUILD_JOB_H

#include "host/run/runner.h"

/* A skip if it builds, and otherwise an error. */
case_result *build_job_run(const runner *r, const run_build *job);

#endif
