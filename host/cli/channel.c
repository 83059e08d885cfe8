#include "host/cli/channel.h"

#include "host/cli/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Any number of outputs come before the answer to a request. */
typedef enum reply_kind { REPLY_OUTPUT, REPLY_ANSWER } reply_kind;

static void reply(const channel *self, reply_kind kind, const char *bytes, size_t size) {
    const int64_t head[] = {kind, (int64_t)size};
    char *whole = aiv_allocated(malloc(sizeof head + size));
    memcpy(whole, head, sizeof head);
    memcpy(whole + sizeof head, bytes, size);
    (void)parcel_send(self->socket, whole, sizeof head + size, &(parcel_files){0});
    free(whole);
}

static void pass_output(void *context, const char *bytes, size_t size) {
    reply(context, REPLY_OUTPUT, bytes, size);
}

void channel_answer(const channel *self, json_t *answer) {
    char *text = aiv_allocated(json_dumps(answer, JSON_COMPACT));
    json_decref(answer);
    reply(self, REPLY_ANSWER, text, strlen(text));
    free(text);
}

/* Moves a standard stream out of the reach of compilers and goldens. */
static int take_stream(int stream) {
    const int moved = fcntl(stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    (void)dup2(nothing, stream);
    (void)close(nothing);
    return moved;
}

/* The interpreter may have ignored or blocked the signal. */
static bool end_with_pipe(int pipe) {
    sigset_t none;
    (void)signal(SIGTERM, SIG_DFL);
    cli_catch_signals();
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    char byte = 0;
    const bool is_set = fcntl(pipe, F_SETOWN, getpid()) == 0 &&
                        fcntl(pipe, F_SETSIG, SIGTERM) == 0 &&
                        fcntl(pipe, F_SETFL, O_ASYNC | O_NONBLOCK) == 0;
    if (is_set && read(pipe, &byte, 1) == 0) {
        (void)raise(SIGTERM);
    }
    return is_set;
}

bool channel_open(channel *self, aiv_error *error) {
    struct stat output;
    if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISSOCK(output.st_mode)) {
        return aiv_fail(error, aiv_whole_file(NULL),
                        "only the Python module uses `aivsim serve`; write `import aivsim`");
    }
    self->socket = take_stream(STDOUT_FILENO);
    (void)aiv_listen((aiv_listener){.output = pass_output, .context = self});
    return (self->socket >= 0 && end_with_pipe(take_stream(STDIN_FILENO))) ||
           aiv_fail(error, aiv_whole_file(NULL), "cannot link to Python: %s", strerror(errno));
}
