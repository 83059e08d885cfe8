#include "host/run/worker.h"

#include "host/process/scratch.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Takes along whatever the case started: a compiler, or a reference command. */
static void end_group(int number) {
    (void)number;
    scratch_remove(); /* NOLINT(bugprone-signal-handler): it makes only system calls */
    (void)kill(-getpid(), SIGKILL);
    _exit(1);
}

static void detach(pid_t supervisor) {
    sigset_t none;
    (void)setpgid(0, 0);
    (void)signal(SIGINT, SIG_DFL);
    (void)signal(SIGQUIT, SIG_DFL);
    (void)signal(SIGPIPE, end_group);
    (void)signal(SIGHUP, end_group);
    (void)signal(SIGTERM, end_group);
    (void)signal(SIGTTOU, SIG_IGN); /* this group is in the terminal's background */
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    if (getppid() != supervisor) {
        end_group(0);
    }
    /* What a kernel prints by itself must not mix with a report. */
    (void)dup2(STDERR_FILENO, STDOUT_FILENO);
}

_Noreturn void worker_serve(const suite *s, const run_settings *settings, run_watch *watch,
                            int channel, pid_t supervisor) {
    detach(supervisor);
    FILE *jobs = aiv_allocated(fdopen(channel, "r"));
    FILE *answers = aiv_allocated(fdopen(channel, "w"));
    runner r = runner_create(s, settings, watch);
    r.cursor = suite_cursor_inherit(s);
    watch_signals(watch, r.sim);
    run_job job;
    while (fread(&job, sizeof job, 1, jobs) == 1) {
        json_t *record = runner_run(&r, &job);
        (void)fflush(stdout);
        (void)json_dumpf(record != NULL ? record : json_null(), answers,
                         JSON_COMPACT | JSON_ENCODE_ANY);
        (void)fputc('\n', answers);
        (void)fflush(answers);
        json_decref(record);
    }
    end_group(0);
    _exit(0);
}
