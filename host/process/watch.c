#include "host/process/watch.h"

#include "host/process/host_line.h"
#include "vector_isa/inspect.h"

#include <omp.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Reading line tables takes a few hundred KiB of stack. */
enum { HANDLER_STACK_BYTES = 1 << 19, MAX_WATCHED_THREADS = 256, SEARCH_SECONDS = 15 };

/* A signal handler has no arguments of ours. */
static run_watch *watched;
static const aiv_sim *watched_sim;
static atomic_flag reporting = ATOMIC_FLAG_INIT;

/* The search allocates, so it hangs if the signal came from inside malloc. */
static void find_line_or_die(char *text, size_t size) {
    sigset_t alarms;
    (void)sigemptyset(&alarms);
    (void)sigaddset(&alarms, SIGALRM);
    (void)signal(SIGALRM, SIG_DFL);
    (void)pthread_sigmask(SIG_UNBLOCK, &alarms, NULL);
    (void)alarm(SEARCH_SECONDS);
    host_line_find(text, size);
}

static void note_and_die(int number, siginfo_t *info, void *context) {
    if (number == SIGFPE && info->si_code == FPE_INTDIV && aiv_finish_division(context)) {
        return;
    }
    while (atomic_flag_test_and_set(&reporting)) {
        (void)pause(); /* another thread crashed first, and is about to end the process */
    }
    watched->signal = number;
    const bool has_address = number == SIGSEGV || number == SIGBUS;
    const aiv_position_report at =
        aiv_sim_position(watched_sim, has_address ? info->si_addr : NULL);
    watched->has_core = at.core >= 0;
    watched->core = at.core;
    watched->stack_overflow = at.stack_overflow;
    if (at.last_call != NULL) {
        (void)strncpy(watched->last_call, at.last_call, sizeof watched->last_call - 1);
    }
    if (watched->phase == PHASE_INFER || watched->phase == PHASE_TILE) {
        find_line_or_die(watched->last_call, sizeof watched->last_call);
    } else if (watched->has_core) {
        find_line_or_die(watched->kernel_line, sizeof watched->kernel_line);
    }
    _exit(128 + number);
}

void watch_signals(run_watch *watch, const aiv_sim *sim) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGALRM};
    struct sigaction action = {.sa_sigaction = note_and_die, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    watched = watch;
    watched_sim = sim;
    (void)sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
        (void)sigaction(fatal[i], &action, NULL);
    }
}

void watch_this_thread(void) {
    static char stacks[MAX_WATCHED_THREADS][HANDLER_STACK_BYTES]; /* untouched until a crash */
    const int thread = omp_get_thread_num();
    stack_t stack;
    /* ASan gives each thread a small one, and unmaps whichever is there when a thread ends. */
    if (thread < MAX_WATCHED_THREADS && sigaltstack(NULL, &stack) == 0 &&
        ((stack.ss_flags & SS_DISABLE) != 0 ||
         (thread == 0 && stack.ss_size < HANDLER_STACK_BYTES))) {
        stack = (stack_t){.ss_sp = stacks[thread], .ss_size = HANDLER_STACK_BYTES};
        (void)sigaltstack(&stack, NULL);
    }
}

void watch_threads(void) {
#pragma omp parallel if (watched != NULL)
    watch_this_thread();
}

double watch_now(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
