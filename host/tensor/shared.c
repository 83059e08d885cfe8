#include "host/tensor/shared.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LEAST_MAPPED = 1 << 20 };

#ifndef MADV_COLLAPSE
#define MADV_COLLAPSE 25 /* since Linux 6.1 */
#endif

bool shared_read(shared_place from, void *data, int64_t bytes) {
    for (int64_t done = 0; done < bytes;) {
        const ssize_t count =
            pread(from.file, (char *)data + done, (size_t)(bytes - done), from.offset + done);
        if (count <= 0) {
            errno = count == 0 ? ENODATA : errno;
            return false;
        }
        done += count;
    }
    return true;
}

bool shared_write(shared_place to, const void *data, int64_t bytes) {
    for (int64_t done = 0; done < bytes;) {
        const ssize_t count =
            pwrite(to.file, (const char *)data + done, (size_t)(bytes - done), to.offset + done);
        if (count < 0) {
            return false;
        }
        done += count;
    }
    return true;
}

static int64_t within_page(uintptr_t address) {
    return (int64_t)(address % (uintptr_t)sysconf(_SC_PAGESIZE));
}

bool shared_can_map(shared_place place, const void *data, int64_t bytes) {
    return bytes >= LEAST_MAPPED &&
           within_page((uintptr_t)data) == within_page((uintptr_t)place.offset);
}

static bool make_room(int file, int64_t end) {
    struct stat status;
    return fstat(file, &status) == 0 && (status.st_size >= end || ftruncate(file, end) == 0);
}

static bool map_over(shared_place place, void *data, int64_t bytes, int flags) {
    const int64_t lead = within_page((uintptr_t)data);
    return mmap((char *)data - lead, (size_t)(lead + bytes), PROT_READ | PROT_WRITE,
                flags | MAP_FIXED, place.file, place.offset - lead) != MAP_FAILED;
}

/* Most systems give shared memory no huge pages unless they are asked in this way, which works only
 * where the file has a page already. */
bool shared_use_huge_pages(void *data, int64_t bytes) {
    const int64_t lead = (int64_t)(-(uintptr_t)data % SHARED_HUGE_PAGE);
    const int64_t whole = (bytes - lead) / SHARED_HUGE_PAGE * SHARED_HUGE_PAGE;
    for (int64_t at = 0; at < whole; at += SHARED_HUGE_PAGE) {
        (void)((const volatile char *)data)[lead + at];
    }
    return whole > 0 && madvise((char *)data + lead, (size_t)whole, MADV_COLLAPSE) == 0;
}

/* Small pages that are read come many at a time. Writing has no such shortcut, so an output that
 * lacks huge pages is mapped again, with all its pages at once. */
static bool map_pages(shared_place place, void *data, int64_t bytes, bool is_output) {
    if (!is_output) {
        return map_over(place, data, bytes, MAP_PRIVATE);
    }
    return make_room(place.file, place.offset + bytes) &&
           map_over(place, data, bytes, MAP_SHARED) &&
           (shared_use_huge_pages(data, bytes) ||
            map_over(place, data, bytes, MAP_SHARED | MAP_POPULATE));
}

/* A SIMT load may take the whole word that holds the last bytes, and must find there what it would
 * behind any other tensor. */
bool shared_map(shared_place place, void *data, int64_t bytes, bool is_output) {
    if (!map_pages(place, data, bytes, is_output)) {
        return false;
    }
    char *end = (char *)data + bytes;
    memset(end, 0, (size_t)within_page(-(uintptr_t)end));
    return true;
}

int64_t shared_offset_like(int64_t least, const void *data, int64_t bytes) {
    const int64_t page = bytes < SHARED_HUGE_PAGE ? sysconf(_SC_PAGESIZE) : SHARED_HUGE_PAGE;
    return (least + page - 1) / page * page + (int64_t)((uintptr_t)data % (uintptr_t)page);
}
