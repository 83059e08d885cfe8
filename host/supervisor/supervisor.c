#include "host/supervisor/supervisor.h"

#include "host/base/notice.h"
#include "host/process/scratch.h"
#include "host/result/transfer.h"
#include "host/run/save.h"
#include "host/supervisor/death.h"
#include "host/supervisor/worker.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { TICK_MS = 20, GRACE_MS = 2000 };

/* A longer tick means that the job was suspended, which is not the case's doing. */
static const double LONGEST_TICK_SECONDS = 0.25;
/* Of the time that the listener takes over one piece of output, this much counts, so that a kernel
 * that prints for ever runs out of time too. */
static const double OUTPUT_SECONDS = 1e-3;
/* Far above any result, so that a damaged worker cannot ask for all memory. */
static const size_t MOST_ANSWER_BYTES = (size_t)1 << 32;

typedef enum wait_end { ANSWERED, DIED, TIMED_OUT } wait_end;

/* The wait for one job's answer. */
typedef struct waiting {
    supervisor *supervisor;
    int64_t step, progress_count; /* as the watch last had them */
    double spent;                 /* on that step */
    bool is_output_closed;
} waiting;

supervisor supervisor_create(const suite *s, const run_settings *settings) {
    void *shared =
        mmap(NULL, sizeof(run_watch), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    supervisor self = {.suite = s,
                       .settings = settings,
                       .watch = aiv_allocated(shared != MAP_FAILED ? shared : NULL),
                       .worker = {-1, -1}};
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
    scratch_choose_name();
    if (settings->in_process) {
        self.own = runner_create(s, settings, self.watch);
    }
    return self;
}

void supervisor_destroy(supervisor *self) {
    (void)worker_stop(&self->worker);
    if (self->settings->in_process) {
        runner_destroy(&self->own);
    }
    (void)munmap(self->watch, sizeof(run_watch));
}

static void pass_progress(waiting *w) {
    const run_watch *watch = w->supervisor->watch;
    if (watch->progress_count != w->progress_count) {
        char text[sizeof watch->progress] = {0};
        w->progress_count = watch->progress_count;
        aiv_notice_progress(memcpy(text, watch->progress, sizeof text - 1));
    }
}

static bool is_out_of_time(waiting *w, double seconds) {
    const double limit = w->supervisor->watch->limit;
    const int64_t step = w->supervisor->watch->step;
    w->spent = step == w->step ? w->spent + seconds : 0;
    w->step = step;
    return limit > 0 && w->spent > limit;
}

static wait_end await_bytes(waiting *w, void *bytes, size_t size) {
    const worker_link *link = &w->supervisor->worker;
    for (size_t received = 0; received < size;) {
        struct pollfd ends[] = {{.fd = link->channel, .events = POLLIN},
                                {.fd = w->is_output_closed ? -1 : link->output, .events = POLLIN}};
        const double before = watch_now();
        (void)poll(ends, 2, TICK_MS);
        const double polled = watch_now();
        if (ends[1].revents != 0) {
            w->is_output_closed = !worker_pass_output(link);
        }
        const bool is_late = is_out_of_time(w, fmin(polled - before, LONGEST_TICK_SECONDS) +
                                                   fmin(watch_now() - polled, OUTPUT_SECONDS));
        if (ends[0].revents != 0) {
            const ssize_t count = read(link->channel, (char *)bytes + received, size - received);
            if (count <= 0) {
                return DIED;
            }
            received += (size_t)count;
        } else if (worker_is_dead()) {
            return DIED;
        } else if (is_late) {
            return TIMED_OUT;
        } else {
            pass_progress(w);
        }
    }
    return ANSWERED;
}

static case_result *explain_death(supervisor *self, bool timed_out) {
    if (timed_out) {
        worker_time_out();
    }
    /* Lets the worker's handler note where the kernel is, or lets it finish dying. */
    for (int waited = 0; waited < GRACE_MS && !worker_is_dead(); waited++) {
        (void)worker_pass_output(&self->worker);
        (void)poll(NULL, 0, 1);
    }
    const int status = worker_stop(&self->worker);
    return death_result(self->watch, timed_out, status);
}

/* NULL if the worker asks for a fresh process. */
static case_result *await_result(supervisor *self) {
    waiting w = {.supervisor = self};
    size_t size = 0;
    wait_end end = await_bytes(&w, &size, sizeof size);
    if (end == ANSWERED && size == 0) {
        return NULL;
    }
    case_result *result = NULL;
    if (end == ANSWERED && size <= MOST_ANSWER_BYTES) {
        char *bytes = aiv_allocated(malloc(size));
        end = await_bytes(&w, bytes, size);
        result = end == ANSWERED ? result_read(bytes, size) : NULL;
        free(bytes);
    }
    return result != NULL ? result : explain_death(self, end == TIMED_OUT);
}

static case_result *run_in_worker(supervisor *self, const run_job *job) {
    for (;;) {
        memset(self->watch, 0, sizeof *self->watch);
        if (self->worker.channel < 0 &&
            !worker_start(&self->worker, self->suite, self->settings, self->watch)) {
            const char *cause = strerror(errno);
            case_result *result = result_create();
            result_set_status(result, STATUS_ERROR, "cannot start a process: %s; try --in-process",
                              cause);
            return result;
        }
        /* A death shows next. */
        (void)parcel_send(self->worker.channel, job, sizeof *job, &job->loan.files);
        (void)parcel_send(self->worker.channel, job->text, job->text_size, &(parcel_files){0});
        case_result *result = await_result(self);
        if (result != NULL) {
            return result;
        }
        (void)worker_stop(&self->worker);
    }
}

/* By way of bytes too, which gives the result its own texts. */
static case_result *run_here(supervisor *self, const run_job *job) {
    size_t size = 0;
    char *bytes = worker_answer(&self->own, job, &size);
    case_result *result = result_read(bytes, size);
    free(bytes);
    return aiv_allocated(result);
}

void supervisor_name_result(case_result *result, const suite_case *c) {
    result->name = result_text(result, c->name);
    result->file = result_text(result, c->path);
    result->line = c->line;
}

case_result *supervisor_run(supervisor *self, const suite_case *c, const run_variation *variation) {
    return supervisor_run_text(self, c, NULL, variation);
}

case_result *supervisor_run_text(supervisor *self, const suite_case *c, const char *text,
                                 const run_variation *variation) {
    const double start = watch_now();
    case_result *result = NULL;
    if (c->problem != NULL) {
        result = result_create();
        result_set_status(result, STATUS_ERROR, "%s", c->problem);
    } else {
        run_job job = {.ref = c->ref,
                       .serial = ++self->jobs,
                       .loan = self->loan,
                       .text = text,
                       .text_size = text != NULL ? strlen(text) : 0};
        save_file_name(c->name, job.folder);
        if (c->build != NULL) {
            job.build = *c->build;
        }
        if (variation != NULL) {
            job.variation = *variation;
        }
        result = self->settings->in_process ? run_here(self, &job) : run_in_worker(self, &job);
    }
    supervisor_name_result(result, c);
    result->seconds = watch_now() - start;
    return result;
}
