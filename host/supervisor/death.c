#include "host/supervisor/death.h"

#include "host/base/error.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

static const char *phase_name(run_phase phase) {
    static const char *const names[PHASE_COUNT] = {
        "loading the case", "compiling the kernel", "shape inference",    "tiling",
        "the kernel",       "the reference",        "writing the results"};
    return (unsigned)phase < PHASE_COUNT ? names[phase] : "the case";
}

static const char *signal_name(int number) {
    static const char *const names[] = {
        [SIGSEGV] = "SIGSEGV", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",  [SIGILL] = "SIGILL",
        [SIGABRT] = "SIGABRT", [SIGTRAP] = "SIGTRAP", [SIGKILL] = "SIGKILL"};
    const bool is_known = (size_t)number < sizeof names / sizeof names[0] && names[number] != NULL;
    return is_known ? names[number] : "a signal";
}

static void explain_crash(aiv_error *text, result_stop *stop, const run_watch *watch, int status) {
    const int number =
        watch->signal != 0 ? watch->signal : (WIFSIGNALED(status) ? WTERMSIG(status) : 0);
    aiv_error_append(text, "%s crashed", phase_name(watch->phase));
    if (number == 0) {
        aiv_error_append(text, ": the process exited with status %d", WEXITSTATUS(status));
        return;
    }
    aiv_error_append(text, " with %s (%s)", signal_name(number),
                     watch->stack_overflow ? "stack overflow" : strsignal(number));
    if (number == SIGKILL) {
        aiv_error_append(text, ", perhaps for lack of memory");
    } else if (number == SIGILL || number == SIGTRAP) {
        aiv_error_append(text, ", perhaps for a missing `return`,");
    }
    stop->signal = number;
    stop->stack_overflow = watch->stack_overflow;
}

static void explain_place(aiv_error *text, case_result *result, const run_watch *watch) {
    if (watch->kernel_line[0] != '\0') {
        aiv_error_append(text, " at %s", watch->kernel_line);
    }
    if (watch->has_core) {
        aiv_error_append(text, " on core %jd", (intmax_t)watch->core);
        result->stop.has_core = true;
        result->stop.core = watch->core;
    }
    if (watch->last_call[0] != '\0') {
        aiv_error_append(text, "%s at %s", watch->has_core ? ", whose last call was" : "",
                         watch->last_call);
        result->stop.last_call = result_text(result, watch->last_call);
    }
}

case_result *death_result(run_watch *watch, bool timed_out, int wait_status) {
    /* A wild kernel may have written anywhere, here too. */
    watch->op[sizeof watch->op - 1] = '\0';
    watch->expect_failure[sizeof watch->expect_failure - 1] = '\0';
    watch->last_call[sizeof watch->last_call - 1] = '\0';
    watch->kernel_line[sizeof watch->kernel_line - 1] = '\0';

    case_result *result = result_create();
    aiv_error text = {0};
    if (timed_out) {
        aiv_error_append(&text, "%s timed out after %.3g s", phase_name(watch->phase),
                         watch->limit);
    } else {
        explain_crash(&text, &result->stop, watch, wait_status);
    }
    explain_place(&text, result, watch);
    aiv_error_append(&text, timed_out ? "; if it is only slow, raise the case's `timeout`"
                                      : "; to debug it, run it under gdb with --in-process");

    const char *wanted = watch->expect_failure[0] != '\0' ? watch->expect_failure : NULL;
    result->op = result_text(result, watch->op);
    result->expect_failure = result_text(result, wanted);
    result->stop.present = true;
    result->cause = watch->phase == PHASE_REFERENCE ? CAUSE_GOLDEN
                    : watch->phase == PHASE_COMPILE ? CAUSE_BUILD
                                                    : CAUSE_NONE;
    result_fail(result, timed_out ? "timeout" : "crash", wanted, text.message);
    return result;
}
