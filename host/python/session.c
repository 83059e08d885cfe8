#include "host/python/session.h"

#include "host/base/notice.h"
#include "host/process/watch.h"
#include "host/python/server.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    TICK_MS = 50,
    START_SECONDS = 300,
    PIECE_BYTES = 1 << 16,
    MOST_SHOWN_BYTES = 1 << 16,
    MOST_OUTPUT_MIB = 16
};

/* A longer tick means that the job was suspended, which is not the golden's doing. */
static const double LONGEST_TICK_SECONDS = 0.25;

typedef struct waiting {
    python_session *session;
    aiv_arena *arena;
    size_t printed;
} waiting;

void python_session_close(python_session *session) {
    if (session->path != NULL) {
        (void)close(session->channel);
        (void)close(session->output);
        free(session->path);
    }
    *session = (python_session){0};
}

static void pass_output(waiting *w) {
    char bytes[PIECE_BYTES];
    const ssize_t count = read(w->session->output, bytes, sizeof bytes);
    if (count <= 0) {
        return;
    }
    if (w->printed < MOST_SHOWN_BYTES) {
        aiv_notice_bytes(bytes, (size_t)count);
        if (w->printed + (size_t)count >= MOST_SHOWN_BYTES) {
            aiv_notice("\n(the rest of the golden's output is left out)\n");
        }
    }
    w->printed += (size_t)count;
}

/* Any packet but `wanted` says how the process ended. */
static const char *read_packet(waiting *w, const char *wanted) {
    char text[128] = {0};
    ssize_t count = recv(w->session->channel, text, sizeof text - 1, 0);
    if (count < 0) { /* it died with our request unread, which is reported first */
        count = recv(w->session->channel, text, sizeof text - 1, MSG_DONTWAIT);
    }
    pass_output(w);
    if (strcmp(text, wanted) == 0) {
        return NULL;
    }
    return count > 0 ? aiv_arena_printf(w->arena, "%s", text) : "lost its Python process";
}

/* NULL, or what happened instead. */
static const char *await(waiting *w, const char *wanted, double seconds, bool needs_server) {
    for (double spent = 0; spent <= seconds;) {
        struct pollfd ends[] = {{.fd = w->session->channel, .events = POLLIN},
                                {.fd = w->session->output, .events = POLLIN}};
        const double before = watch_now();
        (void)poll(ends, 2, TICK_MS);
        spent += fmin(watch_now() - before, LONGEST_TICK_SECONDS);
        const char *failure = needs_server ? python_server_failure(w->arena) : NULL;
        if (failure != NULL) {
            return failure;
        }
        if (ends[0].revents != 0) {
            return read_packet(w, wanted);
        }
        pass_output(w);
        if (w->printed > (size_t)MOST_OUTPUT_MIB << 20) {
            return aiv_arena_printf(w->arena, "printed more than %d MiB of output, and was stopped",
                                    MOST_OUTPUT_MIB);
        }
    }
    return aiv_arena_printf(
        w->arena, "timed out after %.3g s; if it is only slow, raise the case's `timeout`",
        seconds);
}

static const char *cannot_run(aiv_arena *arena) {
    return aiv_arena_printf(arena, "could not be run: %s", strerror(errno));
}

static const char *open_session(waiting *w, const char *path) {
    int channel[2] = {-1, -1};
    int output[2] = {-1, -1};
    python_session_close(w->session);
    const bool is_linked = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) == 0 &&
                           pipe2(output, O_CLOEXEC) == 0 &&
                           fcntl(output[0], F_SETFL, O_NONBLOCK) == 0;
    const char *failure = is_linked
                              ? python_server_ask(w->arena, path, (int[]){channel[1], output[1]})
                              : cannot_run(w->arena);
    (void)close(channel[1]);
    (void)close(output[1]);
    *w->session = (python_session){aiv_allocated(strdup(path)), channel[0], output[0]};
    return failure != NULL ? failure : await(w, "ready", START_SECONDS, true);
}

/* The request goes into `text`, and the answer replaces it. */
static const char *exchange(waiting *w, python_call call, int text) {
    char *request = aiv_allocated(json_dumps(call.request, JSON_COMPACT));
    const size_t size = strlen(request);
    const bool is_written = pwrite(text, request, size, 0) == (ssize_t)size;
    free(request);
    if (!is_written) {
        return cannot_run(w->arena);
    }
    (void)python_send(w->session->channel, "call", (int[]){text, call.data}); /* a death shows */
    return await(w, "done", call.seconds, false);
}

json_t *python_session_call(python_session *session, aiv_arena *arena, python_call call,
                            const char **failure) {
    waiting w = {session, arena, 0};
    const bool is_open = session->path != NULL && strcmp(session->path, call.path) == 0;
    *failure = is_open ? NULL : open_session(&w, call.path);
    const int text = memfd_create("request", MFD_CLOEXEC);
    *failure = *failure != NULL ? *failure : exchange(&w, call, text);
    json_t *answer =
        *failure == NULL && lseek(text, 0, SEEK_SET) == 0 ? json_loadfd(text, 0, NULL) : NULL;
    (void)close(text);
    if (answer == NULL) {
        *failure = *failure != NULL ? *failure : "gave an answer that cannot be read";
        python_session_close(session);
        return NULL;
    }
    const char *error = json_string_value(json_object_get(answer, "error"));
    if (error != NULL) {
        *failure = aiv_arena_printf(arena, "%s", error);
        json_decref(answer);
        return NULL;
    }
    return answer;
}
