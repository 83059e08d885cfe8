#include "host/cli/signals.h"

#include "host/supervisor/lane.h"

#include <errno.h>
#include <signal.h>

static void interrupt(int number) {
    lanes_kill();
    worker_kill();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* The worker is in a process group of its own, which the terminal's Ctrl-Z does not reach. */
static void suspend(int number) {
    const int cause = errno;
    struct sigaction stop = {.sa_handler = SIG_DFL};
    struct sigaction ours;
    sigset_t just_this;
    (void)sigemptyset(&just_this);
    (void)sigaddset(&just_this, number);
    worker_pause();
    (void)sigaction(number, &stop, &ours);
    (void)raise(number);
    (void)sigprocmask(SIG_UNBLOCK, &just_this, NULL); /* it returns when the job is continued */
    (void)sigprocmask(SIG_BLOCK, &just_this, NULL);
    (void)sigaction(number, &ours, NULL);
    worker_resume();
    errno = cause;
}

/* One that is ignored, as under nohup, stays so. */
static void catch_signal(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    struct sigaction before;
    (void)sigfillset(&action.sa_mask);
    if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
        (void)sigaction(number, &action, NULL);
    }
}

void cli_catch_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        catch_signal(numbers[i], interrupt);
    }
    catch_signal(SIGTSTP, suspend);
}
