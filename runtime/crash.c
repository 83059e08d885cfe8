#include "runtime/crash.h"

#include "runtime/allocations.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_TO_EXPLAIN = 10 };

static const aiv_sim *watched;

static void say(const char *text) {
    (void)!write(STDERR_FILENO, text, strlen(text));
}

static void explain(int number, siginfo_t *info, void *context) {
    if (number == SIGFPE && info->si_code == FPE_INTDIV && aiv_finish_division(context)) {
        return;
    }
    (void)signal(number, SIG_DFL);   /* so that it ends the program as usual */
    (void)alarm(SECONDS_TO_EXPLAIN); /* reading line tables is not safe here, and may hang */
    const aiv_position_report position = aiv_sim_position(watched, info->si_addr);
    const allocation *memory = allocation_at(watched, info->si_addr);
    if (position.core >= 0) {
        const bool has_line = position.last_call != NULL && position.last_call[0] != ':';
        say("aivsim: a kernel crashed; its last call was at ");
        say(has_line ? position.last_call : "its start");
        say("\n");
    } else if (memory != NULL) {
        say("aivsim: host code used device memory, ");
        say(memory->name);
        say(memory->is_freed    ? ", after it was freed\n"
            : memory->is_shared ? ", outside its bounds\n"
                                : "; copy it with aclrtMemcpy\n");
    }
    (void)raise(number);
}

void crash_watch(const aiv_sim *sim) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    const struct sigaction action = {.sa_sigaction = explain, .sa_flags = SA_SIGINFO};
    watched = sim;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) {
            (void)sigaction(numbers[i], &action, NULL);
        }
    }
}
