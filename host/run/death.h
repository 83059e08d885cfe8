/* The record of a case whose worker did not live to write one. */
#ifndef AIV_HOST_RUN_DEATH_H
#define AIV_HOST_RUN_DEATH_H

#include "host/run/watch.h"

#include <jansson.h>

json_t *death_record(run_watch *watch, bool timed_out, int wait_status);

#endif
