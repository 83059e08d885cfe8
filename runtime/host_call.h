/* A call that host code makes, and its findings. */
#ifndef AIV_RUNTIME_HOST_CALL_H
#define AIV_RUNTIME_HOST_CALL_H

#include "runtime/program.h"

/* It gets an entry in the reports with its first finding. */
typedef struct host_call {
    program *p;
    const char *name;
    const void *caller;
    case_result *result;
    aclError error;
} host_call;

/* These enter and leave the runtime. */
host_call call_begin(const char *name, const void *caller);
aclError call_end(host_call *call);

case_result *call_result(host_call *call);
#define CALL_TEXT(call, ...) aiv_arena_printf(&call_result(call)->arena, __VA_ARGS__)

/* These report an error, after which the call does nothing. They return false. */
bool call_reject(host_call *call, aiv_finding finding);
bool call_reject_argument(host_call *call, const char *message, const char *fix);

#endif
