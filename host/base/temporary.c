#include "host/base/temporary.h"

#include "host/base/arena.h"

#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ENTRIES = 8 };

/* A wild kernel may write here, so a path counts only while both copies agree. */
typedef struct entry {
    char path[PATH_MAX], copy[PATH_MAX];
} entry;

static entry *entries;

void aiv_temporaries_share(void) {
    if (entries == NULL) {
        void *shared = mmap(NULL, ENTRIES * sizeof *entries, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        entries = aiv_allocated(shared != MAP_FAILED ? shared : NULL);
    }
}

void aiv_temporaries_separate(void) {
    entries = NULL;
}

static void replace(const char *old, const char *new) {
    const size_t size = strlen(new) + 1;
    aiv_temporaries_share();
    for (entry *e = entries; size <= PATH_MAX && e < entries + ENTRIES; e++) {
        if (strncmp(e->path, old, PATH_MAX) == 0) {
            memcpy(e->copy, new, size);
            memcpy(e->path, new, size);
            return;
        }
    }
}

void aiv_temporary_add(const char *path) {
    replace("", path);
}

void aiv_temporary_forget(const char *path) {
    replace(path, "");
}

void aiv_temporaries_remove(void) {
    for (size_t i = 0; entries != NULL && i < ENTRIES; i++) {
        entry *e = &entries[i];
        e->path[PATH_MAX - 1] = '\0';
        if (e->path[0] != '\0' && strncmp(e->path, e->copy, PATH_MAX) == 0) {
            (void)unlink(e->path);
        }
        e->path[0] = '\0';
    }
}
