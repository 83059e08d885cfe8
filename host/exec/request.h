/* How `aivsim exec` and the runtime in a program talk. An environment variable names a folder, in
 * which one file has the request, and the program adds its results to another. */
#ifndef AIV_HOST_EXEC_REQUEST_H
#define AIV_HOST_EXEC_REQUEST_H

#include "host/result/result.h"
#include "host/run/job.h"

#define EXEC_VARIABLE "AIVSIM_EXEC"

typedef struct exec_request {
    bool no_check, trace;
    int32_t threads;
    run_variation variation;
    aiv_strings assignments; /* of --set */
} exec_request;

typedef AIV_LIST(case_result *) exec_results;

bool exec_write_request(const char *folder, const exec_request *request, aiv_error *error);
bool exec_read_request(aiv_arena *arena, const char *folder, exec_request *request,
                       aiv_error *error);

/* Several processes may add theirs at once. */
bool exec_add_result(const char *folder, const case_result *result, aiv_error *error);
/* The caller frees each result, after a failure too. */
bool exec_read_results(aiv_arena *arena, const char *folder, exec_results *results,
                       aiv_error *error);

/* Reads the assignments into the keys that a program has: device, precision, seed and tiling. The
 * device is `chip`, unless they name one. */
bool exec_read_keys(aiv_arena *arena, aiv_overrides *overrides, aiv_strings assignments,
                    const char *chip, aiv_case *keys, aiv_error *error);

#endif
