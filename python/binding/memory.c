#include "host/tensor/shared.h"
#include "python/binding/binding.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void aivpy_free(char *text) {
    free(text);
}

/* Addresses that start at a huge page, for a mapping to replace. */
static char *reserve(size_t bytes) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t size = (bytes + page - 1) / page * page;
    char *start =
        mmap(NULL, size + SHARED_HUGE_PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    const size_t lead = -(uintptr_t)start % SHARED_HUGE_PAGE;
    if (lead > 0) {
        (void)munmap(start, lead);
    }
    (void)munmap(start + lead + size, SHARED_HUGE_PAGE - lead);
    return start + lead;
}

int aivpy_create_file(void) {
    return memfd_create("aivsim", MFD_CLOEXEC);
}

void *aivpy_map(int file, int64_t bytes, bool is_shared) {
    char *memory = reserve((size_t)bytes);
    const int flags = MAP_FIXED | (is_shared ? MAP_SHARED : MAP_PRIVATE);
    if (memory != NULL &&
        mmap(memory, (size_t)bytes, PROT_READ | PROT_WRITE, flags, file, 0) == MAP_FAILED) {
        aivpy_unmap(memory, bytes);
        return NULL;
    }
    if (memory != NULL && is_shared) {
        (void)shared_use_huge_pages(memory, bytes);
    }
    return memory;
}

void aivpy_unmap(void *memory, int64_t bytes) {
    (void)munmap(memory, (size_t)bytes);
}
