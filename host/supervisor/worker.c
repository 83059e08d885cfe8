#include "host/supervisor/worker.h"

#include "host/base/notice.h"
#include "host/base/temporary.h"
#include "host/process/machine.h"
#include "host/process/scratch.h"
#include "host/result/transfer.h"
#include "host/supervisor/build_job.h"

#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Takes along whatever the case started: a compiler, or a reference command. */
static void end_group(int number) {
    (void)number;
    /* NOLINTBEGIN(bugprone-signal-handler): they make only system calls */
    scratch_remove();
    aiv_temporaries_remove();
    /* NOLINTEND(bugprone-signal-handler) */
    (void)kill(-getpid(), SIGKILL);
    _exit(1);
}

static void detach(const worker_setup *setup) {
    sigset_t none;
    (void)setpgid(0, 0);
    (void)signal(SIGINT, SIG_DFL);
    (void)signal(SIGQUIT, SIG_DFL);
    (void)signal(SIGTSTP, SIG_DFL);
    (void)signal(SIGPIPE, end_group);
    (void)signal(SIGHUP, end_group);
    (void)signal(SIGTERM, end_group);
    (void)signal(SIGTTOU, SIG_IGN); /* this group is in the terminal's background */
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    if (getppid() != setup->supervisor) {
        end_group(0);
    }
    (void)dup2(setup->output, STDOUT_FILENO);
    (void)dup2(setup->output, STDERR_FILENO);
    (void)close(setup->output);
    (void)setvbuf(stdout, NULL, _IOLBF, 0); /* a kernel's last lines must outlive its crash */
}

static void pass_output(void *context, const char *bytes, size_t size) {
    (void)context;
    (void)fwrite(bytes, 1, size, stderr);
}

static void pass_progress(void *context, const char *text) {
    run_watch *watch = context;
    (void)snprintf(watch->progress, sizeof watch->progress, "%s", text);
    watch->progress_count++;
}

char *worker_answer(runner *r, const run_job *job, size_t *size) {
    char *bytes = NULL;
    case_result *result =
        job->build.folder[0] != '\0' ? build_job_run(r, &job->build) : runner_run(r, job);
    machine_release();
    FILE *stream = aiv_allocated(open_memstream(&bytes, size));
    if (result != NULL) {
        result_write(result, stream);
    }
    result_free(result);
    const bool is_whole = !ferror(stream);
    if (fclose(stream) != 0 || !is_whole) {
        free(bytes);
        bytes = NULL;
    }
    return aiv_allocated(bytes);
}

/* The first job was made before the fork, so this process has inherited its files as well. */
static bool receive_job(const worker_setup *setup, run_job *job, bool is_first) {
    parcel_files files;
    if (!parcel_receive(setup->channel, job, sizeof *job, &files)) {
        return false;
    }
    if (is_first) {
        parcel_close(&job->loan.files);
    }
    job->loan.files = files;
    return true;
}

/* The job's text follows it, and is kept in `arena` until the next. */
static bool receive_text(const worker_setup *setup, aiv_arena *arena, run_job *job) {
    parcel_files none;
    aiv_arena_clear(arena);
    char *text = job->text_size > 0 ? AIV_NEW(arena, char, job->text_size) : NULL;
    job->text = text;
    return parcel_receive(setup->channel, text, job->text_size, &none);
}

static void serve(void *context) {
    const worker_setup *setup = context;
    FILE *answers = aiv_allocated(fdopen(setup->channel, "w"));
    runner r = runner_create(setup->suite, setup->settings, setup->watch);
    r.cursor = suite_cursor_inherit(setup->suite);
    watch_signals(setup->watch, r.sim);
    run_job job;
    aiv_arena texts = {0};
    for (bool is_first = true;
         receive_job(setup, &job, is_first) && receive_text(setup, &texts, &job);
         is_first = false) {
        size_t size = 0;
        if (setup->settings->threads == 0 && getenv("OMP_NUM_THREADS") == NULL) {
            omp_set_num_threads(machine_threads());
        }
        char *bytes = worker_answer(&r, &job, &size);
        parcel_close(&job.loan.files);
        (void)fflush(stdout);
        (void)fwrite(&size, sizeof size, 1, answers);
        (void)fwrite(bytes, 1, size, answers);
        (void)fflush(answers);
        free(bytes);
    }
}

_Noreturn void worker_serve(worker_setup *setup) {
    aiv_error error;
    detach(setup);
    (void)aiv_listen((aiv_listener){pass_output, pass_progress, setup->watch});
    /* A failure shows as a SIGKILL, which the supervisor puts down to a lack of memory. */
    (void)aiv_try(serve, setup, &error);
    end_group(0);
    _exit(0);
}
