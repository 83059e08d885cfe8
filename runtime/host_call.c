#include "runtime/host_call.h"

host_call call_begin(const char *name, const void *caller) {
    return (host_call){.p = program_enter(), .name = name, .caller = caller};
}

aclError call_end(host_call *call) {
    if (call->result != NULL) {
        program_publish(call->p, call->result);
    }
    return program_leave(call->error);
}

case_result *call_result(host_call *call) {
    if (call->result == NULL) {
        call->result = program_new_result(call->p, call->name, program_line_of(call->caller));
    }
    return call->result;
}

bool call_reject(host_call *call, aiv_finding finding) {
    finding.severity = AIV_ERROR;
    program_add_finding(call_result(call), finding);
    call->error = program_set_error(call->p, ACL_ERROR_INVALID_PARAM, finding.message);
    return false;
}

bool call_reject_argument(host_call *call, const char *message, const char *fix) {
    return call_reject(call, (aiv_finding){.kind = "bad_argument", .message = message, .fix = fix});
}
