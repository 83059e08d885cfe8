/* The state of a running program. Unlike the library, the runtime prints, and may end the program.
 */
#ifndef AIV_RUNTIME_PROGRAM_H
#define AIV_RUNTIME_PROGRAM_H

#include "ascendc/acl/acl/acl.h"
#include "ascendc/acl/aivsim_program/runtime.h"
#include "host/exec/request.h"

typedef struct program {
    aiv_arena arena;
    aiv_overrides overrides;
    const char *exec_folder; /* NULL if it runs by itself */
    exec_request request;
    aiv_case keys; /* what --set has changed */
    aiv_sim *sim;
    int64_t launches, errors;
    double seconds; /* estimated, of all the launches */

    aclError last_error, kernel_error;
    bool has_message;
    char message[1024];
} program;

/* Every call of the runtime lies between these two, so host threads take turns. */
program *program_enter(void);
aclError program_leave(aclError error);

/* The return address of an entry of the runtime, which leads to the user's line. */
#define PROGRAM_CALLER __builtin_return_address(0)
/* The user's line. Its file is "" if that code has no line tables. */
aiv_source_line program_line_of(const void *caller);

/* An entry of the reports, for a launch or another call. */
case_result *program_new_result(program *p, const char *name, aiv_source_line at);
void program_add_finding(case_result *result, aiv_finding finding);
/* Gives it its status, unless it has a message, then shows or sends it, and frees it. */
void program_publish(program *p, case_result *result);

/* Notes the error for aclrtGetLastError and aclGetRecentErrMsg, and returns it. */
aclError program_set_error(program *p, aclError error, const char *message);

#endif
