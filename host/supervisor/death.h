/* The result of a case whose worker did not live to write one. */
#ifndef AIV_HOST_SUPERVISOR_DEATH_H
#define AIV_HOST_SUPERVISOR_DEATH_H

#include "host/process/watch.h"
#include "host/result/result.h"

case_result *death_result(run_watch *watch, bool timed_out, int wait_status);

#endif
