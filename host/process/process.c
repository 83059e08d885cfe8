#include "host/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT_BYTES = 256 << 20, MOST_RUN_OUTPUT_MIB = 16 };

void words_add(aiv_arena *arena, aiv_strings *words, const char *word) {
    const char **items = AIV_NEW(arena, const char *, words->count + 2);
    for (size_t i = 0; i < words->count; i++) {
        items[i] = words->items[i];
    }
    items[words->count++] = word;
    words->items = items;
}

void words_add_split(aiv_arena *arena, aiv_strings *words, const char *text) {
    static const char spaces[] = " \t\r\n";
    while (text != NULL && *(text += strspn(text, spaces)) != '\0') {
        const size_t length = strcspn(text, spaces);
        words_add(arena, words, aiv_arena_copy(arena, text, length));
        text += length;
    }
}

/* Returns 0 or an errno. */
static int spawn(pid_t *child, const char *const *argv, const char *folder,
                 char *const *environment, int output, bool is_attached) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    (void)posix_spawn_file_actions_init(&actions);
    (void)posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (!is_attached) {
        (void)posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        (void)posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    }
    if (folder != NULL) {
        (void)posix_spawn_file_actions_addchdir_np(&actions, folder);
    }
    /* The signals that aivsim ignores would otherwise stay ignored. */
    (void)sigfillset(&all);
    (void)posix_spawnattr_init(&attributes);
    (void)posix_spawnattr_setsigdefault(&attributes, &all);
    (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    const int cause =
        posix_spawnp(child, argv[0], &actions, &attributes, (char *const *)argv, environment);
    (void)posix_spawnattr_destroy(&attributes);
    (void)posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static const char *start_failure(aiv_arena *arena, int cause) {
    return aiv_arena_printf(arena, "could not be started: %s", strerror(cause));
}

static const char *await(aiv_arena *arena, pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) {
            return aiv_arena_printf(arena, "was lost: %s", strerror(errno));
        }
    }
    if (WIFSIGNALED(status)) {
        return aiv_arena_printf(arena, "was ended by a signal: %s", strsignal(WTERMSIG(status)));
    }
    return WEXITSTATUS(status) == 0
               ? NULL
               : aiv_arena_printf(arena, "exited with status %d", WEXITSTATUS(status));
}

/* Output goes to a file, not a pipe, which a child that outlives the program could hold open. */
static process with_output(void) {
    const int output = memfd_create("output", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    return (process){.output = output, .cause = output < 0 ? errno : 0};
}

static process start(const char *const *argv, const char *folder, char *const *environment) {
    process child = with_output();
    if (child.cause == 0) {
        child.cause = spawn(&child.id, argv, folder, environment, child.output, false);
    }
    return child;
}

const char *process_run_attached(aiv_arena *arena, const char *const *argv, int output) {
    pid_t child = 0;
    const int cause = spawn(&child, argv, NULL, environ, output, true);
    return cause != 0 ? start_failure(arena, cause) : await(arena, child);
}

process process_start_tool(aiv_arena *arena, const char *const *argv, const char *scratch) {
    size_t count = 0;
    while (environ[count] != NULL) {
        count++;
    }
    char **environment = AIV_NEW(arena, char *, count + 3);
    environment[0] = "LC_ALL=C";
    environment[1] = aiv_arena_printf(arena, "TMPDIR=%s", scratch);
    for (size_t from = 0, to = 2; from < count; from++) {
        if (strncmp(environ[from], "LC_ALL=", strlen("LC_ALL=")) != 0 &&
            strncmp(environ[from], "TMPDIR=", strlen("TMPDIR=")) != 0) {
            environment[to++] = environ[from];
        }
    }
    return start(argv, NULL, environment);
}

bool process_has_ended(process child) {
    siginfo_t state = {0};
    return child.cause != 0 ||
           waitid(P_PID, (id_t)child.id, &state, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           state.si_pid != 0;
}

static aiv_text read_and_close(aiv_arena *arena, int file) {
    const size_t size =
        (size_t)aiv_lesser(aiv_greater(lseek(file, 0, SEEK_END), 0), MOST_OUTPUT_BYTES);
    char *bytes = AIV_NEW(arena, char, size + 1);
    const aiv_text text = {"", bytes, (size_t)aiv_greater(pread(file, bytes, size, 0), 0)};
    if (file >= 0) {
        (void)close(file);
    }
    return text;
}

process_result process_finish(aiv_arena *arena, process child) {
    const char *failure =
        child.cause != 0 ? start_failure(arena, child.cause) : await(arena, child.id);
    const aiv_text output = read_and_close(arena, child.output);
    return (process_result){.failure = failure, .output = output.bytes, .size = output.size};
}

process_result process_run(aiv_arena *arena, const char *const *argv, const char *folder) {
    const process child = start(argv, folder, environ);
    struct stat output;
    bool floods = false;
    while (!floods && !process_has_ended(child)) {
        (void)poll(NULL, 0, 1);
        floods = fstat(child.output, &output) == 0 && output.st_size > MOST_RUN_OUTPUT_MIB << 20;
    }
    if (floods) {
        (void)fcntl(child.output, F_ADD_SEALS, F_SEAL_GROW); /* which stops its children too */
        (void)kill(child.id, SIGKILL);
    }
    process_result result = process_finish(arena, child);
    if (floods) {
        result.failure = aiv_arena_printf(
            arena, "printed more than %d MiB of output, and was stopped", MOST_RUN_OUTPUT_MIB);
    }
    return result;
}

/* The caller's handlers would report the child's end as the caller's own. */
static void become_child(int output, unsigned seconds) {
    sigset_t none;
    for (int number = 1; number < SIGRTMIN; number++) {
        (void)signal(number, SIG_DFL);
    }
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    (void)dup2(output, STDOUT_FILENO);
    (void)dup2(output, STDERR_FILENO);
    (void)alarm(seconds);
}

process_result process_call(aiv_arena *arena, void (*function)(FILE *, const void *),
                            const void *argument, unsigned seconds, aiv_text *answer) {
    const process channel = with_output();
    process child = channel.cause == 0 ? with_output() : channel;
    (void)fflush(NULL);
    if (child.cause == 0 && (child.id = fork()) < 0) {
        child.cause = errno;
    }
    if (child.cause == 0 && child.id == 0) {
        become_child(child.output, seconds);
        FILE *stream = aiv_allocated(fdopen(channel.output, "w"));
        function(stream, argument);
        _exit(fflush(stream) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    const process_result result = process_finish(arena, child);
    *answer = read_and_close(arena, channel.output);
    return result;
}
