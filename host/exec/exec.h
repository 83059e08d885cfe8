/* Running a program that `aivsim cc` built. */
#ifndef AIV_HOST_EXEC_EXEC_H
#define AIV_HOST_EXEC_EXEC_H

#include "host/exec/request.h"

enum { EXEC_NO_OUTPUT = -1 };

/* A result for each launch, and for each other call that had a finding. One more follows if the
 * program could not run, launched nothing, crashed, or failed for a reason that those do not show.
 * Its standard output goes to the descriptor `output`. The caller frees each result. */
exec_results exec_program(aiv_arena *arena, aiv_strings command, const exec_request *request,
                          int output);

/* Whether `key` names a site of any of them. */
bool exec_has_site(exec_results results, const char *key);

/* The whole run as one case, for the advisor. A failure of the program's own counts as a mismatch.
 */
case_result *exec_as_case(aiv_strings command, const exec_request *request);

#endif
