#include "host/process/machine.h"

#include "aivsim/operator.h"
#include "host/base/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

/* A compiler on a large kernel, or a worker with PyTorch beside it. */
static const int64_t BYTES_PER_JOB = (int64_t)1 << 30;

/* Each lock is one byte of a file with no name. The first byte stands for the memory. */
enum { MEMORY_LOCK = 0 };

static struct {
    _Atomic int32_t *busy; /* in shared memory; NULL if nothing is shared */
    int locks;
    int32_t jobs;
} sharing;

/* The file's number, divided by its second one if there is any. Infinite for "max" and -1. */
static double read_limit(const char *folder, const char *name) {
    char path[2 * PATH_MAX];
    char line[64] = "";
    (void)snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file != NULL) {
        (void)!fgets(line, sizeof line, file);
        (void)fclose(file);
    }
    char *end = NULL;
    const double limit = strtod(line, &end);
    return limit > 0 ? limit / fmax(strtod(end, NULL), 1) : HUGE_VAL;
}

/* The least limit of this process's control group and of those above it, in version 2. */
static double group_limit(const char *name) {
    static const char mark[] = "0::";
    char line[PATH_MAX] = "";
    double least = HUGE_VAL;
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (file == NULL) {
        return read_limit("", name);
    }
    while (fgets(line, sizeof line, file) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        for (char *end = strchr(line, '\0'); strncmp(line, mark, strlen(mark)) == 0 && end != NULL;
             end = strrchr(line, '/')) {
            *end = '\0';
            least = fmin(least, read_limit(line + strlen(mark), name));
        }
    }
    (void)fclose(file);
    return least;
}

int64_t machine_memory(void) {
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double version_1 = read_limit("/memory", "memory.limit_in_bytes");
    return (int64_t)fmin(installed, fmin(group_limit("memory.max"), version_1));
}

static int32_t cores(void) {
    static int32_t count;
    if (count == 0) {
        cpu_set_t allowed;
        const int all =
            sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
        const double version_1 =
            read_limit("/cpu", "cpu.cfs_quota_us") / read_limit("/cpu", "cpu.cfs_period_us");
        count = (int32_t)fmax(ceil(fmin(all, fmin(group_limit("cpu.max"), version_1))), 1);
    }
    return count;
}

int32_t machine_jobs(void) {
    static int32_t count;
    if (count == 0) {
        count = (int32_t)aiv_greater(aiv_lesser(cores(), machine_memory() / BYTES_PER_JOB), 1);
    }
    return count;
}

void machine_share(int32_t jobs) {
    if (!machine_is_shared()) {
        sharing.locks = memfd_create("locks", MFD_CLOEXEC);
        void *shared = mmap(NULL, sizeof *sharing.busy, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        sharing.busy = aiv_allocated(shared != MAP_FAILED ? shared : NULL);
    }
    sharing.jobs = jobs;
    machine_set_busy(jobs);
}

bool machine_is_shared(void) {
    return sharing.busy != NULL;
}

void machine_set_busy(int32_t workers) {
    if (machine_is_shared()) {
        *sharing.busy = workers;
    }
}

static int32_t part_of(int32_t all) {
    return (int32_t)aiv_greater(all / aiv_greater(machine_is_shared() ? *sharing.busy : 1, 1), 1);
}

int32_t machine_threads(void) {
    return part_of(cores());
}

int32_t machine_compilers(void) {
    return part_of(machine_jobs());
}

/* False only if another process holds the byte. */
static bool set_lock(int command, short kind, off_t byte) {
    struct flock lock = {.l_type = kind, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    while (machine_is_shared() && fcntl(sharing.locks, command, &lock) != 0) {
        if (errno != EINTR) {
            return errno != EAGAIN && errno != EACCES;
        }
    }
    return true;
}

void machine_reserve(double bytes) {
    if (machine_is_shared()) {
        /* The estimate leaves out the checker's state and the goldens, which get the other half. */
        const bool fits = bytes * 2 * sharing.jobs <= (double)machine_memory();
        machine_release();
        (void)set_lock(F_SETLKW, fits ? F_RDLCK : F_WRLCK, MEMORY_LOCK);
    }
}

void machine_release(void) {
    (void)set_lock(F_SETLK, F_UNLCK, MEMORY_LOCK);
}

static off_t byte_of(const char *name) {
    return (off_t)(XXH3_64bits(name, strlen(name)) >> 2) + 1;
}

bool machine_try_lock(const char *name) {
    return set_lock(F_SETLK, F_WRLCK, byte_of(name));
}

void machine_unlock(const char *name) {
    (void)set_lock(F_SETLK, F_UNLCK, byte_of(name));
}
