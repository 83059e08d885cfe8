#include "host/run/supervisor.h"

#include "host/process/scratch.h"
#include "host/report/record.h"
#include "host/run/death.h"
#include "host/run/save.h"
#include "host/run/worker.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 20, GRACE_TICKS = 100, READ_BYTES = 1 << 16 };

typedef enum wait_result { ANSWERED, DIED, TIMED_OUT } wait_result;

/* Also its process group. Global, for the signal handlers. */
static volatile sig_atomic_t worker_id;

/* Returns the worker's wait status. */
static int end_worker(void) {
    const pid_t id = worker_id;
    int status = 0;
    if (id > 0) {
        (void)kill(-id, SIGKILL);
        worker_id = 0;
        (void)waitpid(id, &status, 0);
        while (waitpid(-id, NULL, 0) > 0) { /* its orphans, which are ours as their subreaper */
        }
    }
    scratch_remove();
    return status;
}

void supervisor_kill_worker(void) {
    (void)end_worker();
}

static int dismiss(supervisor *boss) {
    const int status = end_worker();
    if (boss->channel >= 0) {
        (void)close(boss->channel);
        boss->channel = -1;
    }
    return status;
}

supervisor supervisor_create(const suite *s, const run_settings *settings) {
    void *shared =
        mmap(NULL, sizeof(run_watch), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    supervisor boss = {.suite = s,
                       .settings = settings,
                       .watch = aiv_allocated(shared != MAP_FAILED ? shared : NULL),
                       .channel = -1};
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
    scratch_choose_name();
    if (settings->in_process) {
        boss.own = runner_create(s, settings, boss.watch);
    }
    return boss;
}

void supervisor_destroy(supervisor *boss) {
    (void)dismiss(boss);
    if (boss->settings->in_process) {
        runner_destroy(&boss->own);
    }
    (void)munmap(boss->watch, sizeof(run_watch));
}

static bool hire(supervisor *boss) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    /* No signal may come between the fork and the note of whom to kill. */
    sigset_t all;
    sigset_t before;
    const pid_t self = getpid();
    (void)fflush(NULL);
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t id = fork();
    const int cause = errno;
    if (id == 0) {
        (void)close(ends[0]);
        worker_serve(boss->suite, boss->settings, boss->watch, ends[1], self);
    }
    (void)close(ends[1]);
    boss->channel = ends[0];
    if (id > 0) {
        (void)setpgid(id, id);
        worker_id = id;
    } else {
        (void)dismiss(boss);
    }
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return id > 0;
}

/* The channel alone cannot tell, since a child of the worker may hold it open. */
static bool worker_is_dead(void) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)worker_id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

/* Lets the worker's handler note where the kernel is, or lets it finish dying. */
static void await_death(void) {
    for (int tick = 0; tick < GRACE_TICKS * TICK_MS && !worker_is_dead(); tick++) {
        (void)poll(NULL, 0, 1);
    }
}

static wait_result await_line(const supervisor *boss, FILE *line) {
    int64_t step = boss->watch->step;
    double spent = 0;
    for (;;) {
        struct pollfd channel = {.fd = boss->channel, .events = POLLIN};
        const double before = watch_now();
        if (poll(&channel, 1, TICK_MS) > 0) {
            char bytes[READ_BYTES];
            const ssize_t count = read(boss->channel, bytes, sizeof bytes);
            if (count <= 0) {
                return DIED;
            }
            (void)fwrite(bytes, 1, (size_t)count, line);
            if (bytes[count - 1] == '\n') {
                return ANSWERED;
            }
            continue;
        }
        if (worker_is_dead()) {
            return DIED;
        }
        /* A very long tick means that the job was suspended, which is not the case's doing. */
        const double limit = boss->watch->limit;
        const int64_t now_at = boss->watch->step;
        spent = now_at == step ? spent + fmin(watch_now() - before, 1) : 0;
        step = now_at;
        if (limit > 0 && spent > limit) {
            return TIMED_OUT;
        }
    }
}

static json_t *await_record(supervisor *boss) {
    char *text = NULL;
    size_t size = 0;
    FILE *line = aiv_allocated(open_memstream(&text, &size));
    const wait_result result = await_line(boss, line);
    (void)fclose(line);
    json_t *record = result == ANSWERED ? json_loadb(text, size, JSON_DECODE_ANY, NULL) : NULL;
    free(text);
    if (record != NULL) {
        return record;
    }
    if (result == TIMED_OUT) {
        (void)kill(worker_id, SIGALRM);
    }
    await_death();
    const int status = dismiss(boss);
    return death_record(boss->watch, result == TIMED_OUT, status);
}

static json_t *run_in_worker(supervisor *boss, const run_job *job) {
    for (;;) {
        memset(boss->watch, 0, sizeof *boss->watch);
        if (boss->channel < 0 && !hire(boss)) {
            json_t *record = record_create();
            record_set_status(record, STATUS_ERROR, "cannot start a process: %s; try --in-process",
                              strerror(errno));
            return record;
        }
        (void)send(boss->channel, job, sizeof *job, MSG_NOSIGNAL); /* a death shows next */
        json_t *record = await_record(boss);
        if (!json_is_null(record)) {
            return record;
        }
        (void)dismiss(boss);
    }
}

json_t *supervisor_run(supervisor *boss, const suite_case *c, const run_variation *variation) {
    const double start = watch_now();
    json_t *record = NULL;
    if (c->problem != NULL) {
        record = record_create();
        record_set_status(record, STATUS_ERROR, "%s", c->problem);
    } else {
        run_job job = {.ref = c->ref, .serial = ++boss->jobs};
        save_file_name(c->name, job.folder);
        if (variation != NULL) {
            job.variation = *variation;
        }
        record =
            boss->settings->in_process ? runner_run(&boss->own, &job) : run_in_worker(boss, &job);
    }
    record_set_text(record, "name", c->name);
    record_set_text(record, "file", c->path);
    record_set(record, "line", json_integer(c->line));
    record_set(record, "seconds", json_real(watch_now() - start));
    return record;
}
