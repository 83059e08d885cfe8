#include "host/supervisor/lane.h"

#include "host/base/notice.h"
#include "host/base/temporary.h"
#include "host/process/scratch.h"
#include "host/result/transfer.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Output waits in memory for its case's turn. */
enum { MOST_OUTPUT_BYTES = 1 << 20 };

/* The first bytes of an answer. The output and the result follow. */
typedef struct answer_sizes {
    size_t output, result;
} answer_sizes;

/* Global, for the signal handlers. */
static volatile sig_atomic_t lane_ids[MAX_LANES];

static bool receive(int channel, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(channel, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static void keep_output(void *context, const char *bytes, size_t size) {
    FILE *stream = context;
    if (ftell(stream) < MOST_OUTPUT_BYTES) {
        (void)fwrite(bytes, 1, size, stream);
        if (ftell(stream) >= MOST_OUTPUT_BYTES) {
            (void)fputs("\naivsim: the rest of this case's output needs --jobs 1\n", stream);
        }
    }
}

static void answer(const lane *l, supervisor *own, size_t task, FILE *answers) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = aiv_allocated(open_memstream(&bytes, &size));
    (void)aiv_listen((aiv_listener){.output = keep_output, .context = stream});
    case_result *result = l->run(l->context, own, task);
    (void)aiv_listen((aiv_listener){0});
    const size_t printed = (size_t)ftell(stream);
    result_write(result, stream);
    result_free(result);
    (void)aiv_allocated(fclose(stream) == 0 ? bytes : NULL);
    (void)fwrite(&(answer_sizes){printed, size - printed}, sizeof(answer_sizes), 1, answers);
    (void)fwrite(bytes, 1, size, answers);
    (void)fflush(answers);
    free(bytes);
}

static void serve(void *context) {
    const lane *l = context;
    FILE *answers = aiv_allocated(fdopen(l->channel, "w"));
    supervisor own = supervisor_create(l->model->suite, l->model->settings);
    for (size_t task = 0; receive(l->channel, &task, sizeof task);) {
        answer(l, &own, task, answers);
    }
}

static void end_lane(int number) {
    (void)number;
    worker_kill(); /* NOLINT(bugprone-signal-handler): it makes only system calls */
    _exit(0);
}

/* Signals are blocked until it has forgotten what belongs to its parent. */
static _Noreturn void become_lane(lane l, pid_t parent, const sigset_t *mask) {
    struct sigaction action = {.sa_handler = end_lane};
    sigset_t ours = *mask;
    aiv_error error;
    for (size_t i = 0; i < MAX_LANES; i++) {
        lane_ids[i] = 0;
    }
    aiv_temporaries_separate();
    scratch_forget_name();
    (void)sigfillset(&action.sa_mask);
    (void)sigaction(SIGTERM, &action, NULL);
    (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
    (void)sigdelset(&ours, SIGTERM);
    (void)sigprocmask(SIG_SETMASK, &ours, NULL);
    if (getppid() == parent) {
        (void)aiv_try(serve, &l, &error);
    }
    end_lane(0);
    _exit(0);
}

static bool start(lane *l) {
    int ends[2];
    sigset_t all;
    sigset_t before;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    (void)fflush(NULL);
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_SETMASK, &all, &before);
    const pid_t parent = getpid();
    const pid_t id = fork();
    const int cause = errno;
    if (id == 0) {
        (void)close(ends[0]);
        l->channel = ends[1];
        become_lane(*l, parent, &before);
    }
    lane_ids[l->number] = id > 0 ? id : 0;
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    (void)close(ends[1]);
    l->channel = ends[0];
    if (id < 0) {
        lane_stop(l);
    }
    errno = cause;
    return id > 0;
}

bool lane_send(lane *l, size_t task) {
    if (l->channel < 0 && !start(l)) {
        return false;
    }
    (void)send(l->channel, &task, sizeof task, MSG_NOSIGNAL); /* a death shows in the answer */
    return true;
}

case_result *lane_receive(lane *l, lane_output *output) {
    answer_sizes sizes;
    case_result *result = NULL;
    *output = (lane_output){0};
    if (receive(l->channel, &sizes, sizeof sizes)) {
        char *bytes = aiv_allocated(malloc(sizes.output + sizes.result));
        if (receive(l->channel, bytes, sizes.output + sizes.result)) {
            result = result_read(bytes + sizes.output, sizes.result);
            output->bytes = memcpy(aiv_allocated(malloc(sizes.output + 1)), bytes, sizes.output);
            output->size = sizes.output;
        }
        free(bytes);
    }
    if (result == NULL) {
        lane_stop(l);
    }
    return result;
}

static void end_process(size_t number) {
    const pid_t id = lane_ids[number];
    if (id > 0) {
        (void)kill(id, SIGTERM);
        (void)kill(id, SIGCONT);
        (void)waitpid(id, NULL, 0);
        lane_ids[number] = 0;
    }
}

void lane_stop(lane *l) {
    end_process((size_t)l->number);
    if (l->channel >= 0) {
        (void)close(l->channel);
        l->channel = -1;
    }
}

void lanes_kill(void) {
    for (size_t i = 0; i < MAX_LANES; i++) {
        end_process(i);
    }
}
