/* Fills in the parts of a result from the structures of the library. */
#ifndef AIV_HOST_RESULT_COLLECT_H
#define AIV_HOST_RESULT_COLLECT_H

#include "host/result/result.h"
#include "kernels/call/op.h"

void result_add_output(case_result *result, const char *name, const aiv_tensor *tensor);
/* Sets `tiling`, with one field for each element of an array. */
void result_collect_plan(case_result *result, const op_call *call);
/* The sites, findings and estimate of the simulator's last run. */
void result_collect_run(case_result *result, const aiv_sim *sim, bool with_ranges);
/* The line and the stack of a position in that run, which may be NULL. */
void result_collect_place(case_result *result, aiv_where where, aiv_source_line *at,
                          result_stack *stack);
/* Adds a copy of another result's finding. */
void result_add_finding(case_result *result, const result_finding *finding);
/* What each mode would be at the site. */
void result_collect_modes(result_site *site, const aiv_device *device, bool no_ftz);
void result_collect_trace(case_result *result, const aiv_sim *sim, const aiv_device *device,
                          int64_t id);

#endif
