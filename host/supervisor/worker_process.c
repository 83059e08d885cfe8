#include "host/supervisor/worker_process.h"

#include "host/base/notice.h"
#include "host/base/temporary.h"
#include "host/process/scratch.h"
#include "host/supervisor/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* All that a pipe holds, so that one read empties it. */
enum { PIPE_BYTES = 1 << 16 };

/* Also its process group. Global, for the signal handlers. */
static volatile sig_atomic_t worker_id;

static void signal_group(int number) {
    const pid_t id = worker_id;
    if (id > 0) {
        (void)kill(-id, number);
    }
}

/* Returns the worker's wait status. */
static int end_group(void) {
    const pid_t id = worker_id;
    int status = 0;
    if (id > 0) {
        signal_group(SIGKILL);
        worker_id = 0;
        (void)waitpid(id, &status, 0);
        while (waitpid(-id, NULL, 0) > 0) { /* its orphans, which are ours as their subreaper */
        }
    }
    scratch_remove();
    aiv_temporaries_remove();
    return status;
}

void worker_kill(void) {
    (void)end_group();
}

void worker_pause(void) {
    signal_group(SIGSTOP);
}

void worker_resume(void) {
    signal_group(SIGCONT);
}

void worker_time_out(void) {
    (void)kill(worker_id, SIGALRM);
}

/* The channel alone cannot tell, since a child of the worker may hold it open. */
bool worker_is_dead(void) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)worker_id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

bool worker_pass_output(const worker_link *link) {
    char bytes[PIPE_BYTES];
    const ssize_t count = read(link->output, bytes, sizeof bytes);
    if (count > 0) {
        aiv_notice_bytes(bytes, (size_t)count);
    }
    return count != 0;
}

static void close_end(int *end) {
    if (*end >= 0) {
        (void)close(*end);
        *end = -1;
    }
}

int worker_stop(worker_link *link) {
    const int status = end_group();
    if (link->output >= 0) {
        (void)worker_pass_output(link);
    }
    close_end(&link->channel);
    close_end(&link->output);
    return status;
}

static bool fork_worker(worker_link *link, worker_setup *setup) {
    /* No signal may come between the fork and the note of whom to kill. */
    sigset_t all;
    sigset_t before;
    aiv_temporaries_share();
    (void)fflush(NULL);
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t id = fork();
    if (id == 0) {
        close_end(&link->channel);
        close_end(&link->output);
        worker_serve(setup);
    }
    if (id > 0) {
        (void)setpgid(id, id);
        worker_id = id;
    }
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    return id > 0;
}

bool worker_start(worker_link *link, const suite *s, const run_settings *settings,
                  run_watch *watch) {
    int channel[2] = {-1, -1};
    int output[2] = {-1, -1};
    const bool is_linked = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 &&
                           pipe2(output, O_CLOEXEC) == 0 &&
                           fcntl(output[0], F_SETFL, O_NONBLOCK) == 0;
    worker_setup setup = {s, settings, watch, channel[1], output[1], getpid()};
    *link = (worker_link){channel[0], output[0]};
    const bool started = is_linked && fork_worker(link, &setup);
    const int cause = errno;
    close_end(&channel[1]);
    close_end(&output[1]);
    if (!started) {
        (void)worker_stop(link);
    }
    errno = cause;
    return started;
}
