#include "host/process/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DEPTH = 32, ENTRY_BYTES = 1024 };

static char folder[PATH_MAX];

static const char *parent_folder(void) {
    const char *parent = getenv("TMPDIR");
    return parent != NULL && parent[0] == '/' && strlen(parent) < PATH_MAX / 2 ? parent : "/tmp";
}

void scratch_choose_name(void) {
    uint64_t unique = 0;
    if (folder[0] == '\0') {
        if (getrandom(&unique, sizeof unique, 0) != sizeof unique) {
            unique = (uint64_t)getpid();
        }
        (void)snprintf(folder, sizeof folder, "%s/aivsim-%016jx", parent_folder(),
                       (uintmax_t)unique);
    }
}

void scratch_forget_name(void) {
    folder[0] = '\0';
}

const char *scratch_create(aiv_error *error) {
    scratch_choose_name();
    if (mkdir(folder, S_IRWXU) != 0) {
        aiv_error_set(error, aiv_whole_file(folder), "cannot make this folder: %s; set TMPDIR",
                      strerror(errno));
        return NULL;
    }
    return folder;
}

/* By system calls alone, since nftw and readdir allocate. It follows no link. */
static void remove_tree(int parent, const char *name, int depth) {
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || unlinkat(parent, name, 0) == 0 ||
        depth == MOST_DEPTH) {
        return;
    }
    const int inside = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (inside < 0) {
        return;
    }
    alignas(struct dirent64) char entries[ENTRY_BYTES];
    for (ssize_t size = 0; (size = getdents64(inside, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            remove_tree(inside, entry->d_name, depth + 1);
            at += entry->d_reclen;
        }
    }
    (void)close(inside);
    (void)unlinkat(parent, name, AT_REMOVEDIR);
}

void scratch_remove(void) {
    if (folder[0] != '\0') {
        remove_tree(AT_FDCWD, folder, 0);
    }
}
