#include "host/process/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT_BYTES = 256 << 20 };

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
static int spawn(pid_t *child, const char *const *argv, const char *folder, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;
    (void)posix_spawn_file_actions_init(&actions);
    (void)posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    (void)posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    (void)posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (folder != NULL) {
        (void)posix_spawn_file_actions_addchdir_np(&actions, folder);
    }
    /* The signals that aivsim ignores would otherwise stay ignored. */
    (void)sigfillset(&all);
    (void)posix_spawnattr_init(&attributes);
    (void)posix_spawnattr_setsigdefault(&attributes, &all);
    (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    const int cause =
        posix_spawnp(child, argv[0], &actions, &attributes, (char *const *)argv, environ);
    (void)posix_spawnattr_destroy(&attributes);
    (void)posix_spawn_file_actions_destroy(&actions);
    return cause;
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

process_result process_run(aiv_arena *arena, const char *const *argv, const char *folder) {
    process_result result = {.output = ""};
    /* A file, not a pipe, which a child that outlives the program could hold open. */
    const int output = memfd_create("output", MFD_CLOEXEC);
    pid_t child = 0;
    const int cause = output < 0 ? errno : spawn(&child, argv, folder, output);
    if (cause != 0) {
        result.failure = aiv_arena_printf(arena, "could not be started: %s", strerror(cause));
    } else {
        result.failure = await(arena, child);
        const size_t size =
            (size_t)aiv_lesser(aiv_greater(lseek(output, 0, SEEK_END), 0), MOST_OUTPUT_BYTES);
        char *text = AIV_NEW(arena, char, size + 1);
        result.size = (size_t)aiv_greater(pread(output, text, size, 0), 0);
        result.output = text;
    }
    if (output >= 0) {
        (void)close(output);
    }
    return result;
}
