#include "host/python/server.h"

#include "host/base/json.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LAST_WORDS_BYTES = 600 };

extern const char python_arrays[], python_ttk[], python_compare[], python_golden[], python_server[];

/* It reads the modules from standard input. The working folder must not hide a library. */
static const char bootstrap[] = "import sys\n"
                                "sys.path = [folder for folder in sys.path if folder]\n"
                                "import json, types\n"
                                "for name, text in json.load(sys.stdin):\n"
                                "    module = sys.modules[name] = types.ModuleType(name)\n"
                                "    exec(compile(text, '<%s>' % name, 'exec'), vars(module))\n"
                                "module.main(int(sys.argv[1]))\n";

static struct {
    bool is_open;
    int requests[2]; /* the workers' end, and the server's */
    int log;         /* the server's output, which it keeps locked while it lives */
} shared;

void python_share(void) {
    if (!shared.is_open && (shared.log = memfd_create("python", MFD_CLOEXEC)) >= 0) {
        shared.is_open =
            socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, shared.requests) == 0;
    }
}

bool python_send(int socket, const char *text, const int files[2]) {
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(2 * sizeof(int))];
    } control = {.bytes = {0}};
    struct iovec part = {(char *)text, strlen(text)};
    const struct msghdr message = {.msg_iov = &part,
                                   .msg_iovlen = 1,
                                   .msg_control = control.bytes,
                                   .msg_controllen = sizeof control.bytes};
    control.header.cmsg_len = CMSG_LEN(2 * sizeof(int));
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&control.header), files, 2 * sizeof(int));
    return sendmsg(socket, &message, MSG_NOSIGNAL | MSG_DONTWAIT) > 0;
}

static const char *interpreter(void) {
    const char *name = getenv("AIVSIM_PYTHON");
    return name != NULL && name[0] != '\0' ? name : "python3";
}

/* The log, locked, if no server lives; else -1. A lock belongs to one opening of a file. */
static int lock_log(aiv_arena *arena) {
    const int log = open(aiv_arena_printf(arena, "/proc/self/fd/%d", shared.log),
                         O_WRONLY | O_APPEND | O_CLOEXEC);
    if (log >= 0 && flock(log, LOCK_EX | LOCK_NB) != 0) {
        (void)close(log);
        return -1;
    }
    return log;
}

static int modules_file(void) {
    const int file = memfd_create("modules", MFD_CLOEXEC);
    json_t *modules = json_pack("[[ss][ss][ss][ss][ss]]", "aivsim_arrays", python_arrays,
                                "aivsim_ttk", python_ttk, "aivsim_compare", python_compare,
                                "aivsim_golden", python_golden, "aivsim_server", python_server);
    char *text = aiv_allocated(json_dumps(modules, 0));
    (void)!pwrite(file, text, strlen(text), 0); /* a failure shows as the server's */
    free(text);
    json_decref(modules);
    return file;
}

/* In a process group of its own, since it outlives this worker. Returns 0 or an errno. */
static int start(aiv_arena *arena, int log) {
    const int end = shared.requests[1];
    const char *argv[] = {interpreter(), "-Bu", "-c", bootstrap, aiv_arena_printf(arena, "%d", end),
                          NULL};
    const int modules = modules_file();
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    pid_t id = 0;
    (void)posix_spawn_file_actions_init(&actions);
    (void)posix_spawn_file_actions_adddup2(&actions, modules, STDIN_FILENO);
    (void)posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    (void)posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    (void)posix_spawn_file_actions_adddup2(&actions, end, end);
    (void)posix_spawnattr_init(&attributes);
    (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int cause = posix_spawnp(&id, argv[0], &actions, &attributes, (char **)argv, environ);
    (void)posix_spawnattr_destroy(&attributes);
    (void)posix_spawn_file_actions_destroy(&actions);
    (void)close(modules);
    return cause;
}

/* A request that no server took holds its files open. */
static void drop_requests(void) {
    char byte = 0;
    while (recv(shared.requests[1], &byte, 1, MSG_DONTWAIT) > 0) {
    }
}

static const char *cannot_start(aiv_arena *arena, const char *cause) {
    return aiv_arena_printf(arena,
                            "could not be run by '%s' (AIVSIM_PYTHON names the interpreter, which "
                            "needs Python 3.10 and NumPy): %s",
                            interpreter(), cause);
}

const char *python_server_ask(aiv_arena *arena, const char *path, const int files[2]) {
    python_share();
    const int log = shared.is_open ? lock_log(arena) : -1;
    int cause = shared.is_open ? 0 : errno;
    if (log >= 0) {
        drop_requests();
        cause = start(arena, log);
        (void)close(log);
    }
    if (cause == 0 && !python_send(shared.requests[0], path, files)) {
        cause = errno;
    }
    return cause != 0 ? cannot_start(arena, strerror(cause)) : NULL;
}

const char *python_server_failure(aiv_arena *arena) {
    const int log = lock_log(arena);
    if (log < 0) {
        return NULL;
    }
    char text[LAST_WORDS_BYTES + 1] = {0};
    const off_t size = lseek(log, 0, SEEK_END);
    const ssize_t count = pread(shared.log, text, LAST_WORDS_BYTES,
                                size > LAST_WORDS_BYTES ? size - LAST_WORDS_BYTES : 0);
    (void)close(log);
    if (count <= 0) {
        return cannot_start(arena, "it ended at once");
    }
    text[text[count - 1] == '\n' ? count - 1 : count] = '\0';
    const char *last_line = strrchr(text, '\n');
    return cannot_start(arena, last_line != NULL ? last_line + 1 : text);
}
