/* Fills in the parts of a result from the structures of the library. */
#ifndef AIV_HOST_RESULT_COLLECT_H
#define AIV_HOST_RESULT_COLLECT_H

#include "host/result/result.h"

void result_add_output(case_result *result, const char *name, const aiv_tensor *tensor);
/* Sets `tiling`, with the plan fields that the operator declares. More may be appended. */
void result_collect_plan(case_result *result, const aiv_operator *op, const aiv_plan *plan);
/* The sites, findings and estimate of the simulator's last run. */
void result_collect_run(case_result *result, const aiv_sim *sim, bool with_ranges);
void result_collect_trace(case_result *result, const aiv_sim *sim, const aiv_device *device,
                          int64_t id);

#endif
