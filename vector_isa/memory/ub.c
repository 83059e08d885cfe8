#include "vector_isa/memory/ub.h"

#include <stddef.h>
#include <sys/mman.h>

enum { UNBACKED = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, MOST_TRIES = 1 << 14 };

static const uintptr_t ALIGNMENT = (uintptr_t)1 << 32;

static size_t with_guards(int64_t bytes) {
    return (size_t)(bytes + 2 * AIV_UB_GUARD_BYTES);
}

/* Trying aligned places one by one needs no large reservation, which `ulimit -v` would refuse. */
static uint8_t *map_aligned(size_t size) {
    uint8_t *mapping = mmap(NULL, size, PROT_NONE, UNBACKED, -1, 0);
    uintptr_t wanted = (uintptr_t)mapping & ~(ALIGNMENT - 1);
    for (int tries = 0; mapping != MAP_FAILED; tries++, wanted -= ALIGNMENT) {
        if (((uintptr_t)mapping + AIV_UB_GUARD_BYTES) % ALIGNMENT == 0) {
            return mapping;
        }
        (void)munmap(mapping, size);
        if (tries == MOST_TRIES || wanted == 0) {
            return NULL;
        }
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): a hint to mmap. */
        mapping = mmap((void *)(wanted - AIV_UB_GUARD_BYTES), size, PROT_NONE, UNBACKED, -1, 0);
    }
    return NULL;
}

uint8_t *aiv_ub_map(int64_t bytes) {
    uint8_t *mapping = map_aligned(with_guards(bytes));
    if (mapping == NULL) {
        return NULL;
    }
    uint8_t *ub = mapping + AIV_UB_GUARD_BYTES;
    if (mprotect(ub, (size_t)bytes, PROT_READ | PROT_WRITE) != 0) {
        aiv_ub_unmap(ub, bytes);
        return NULL;
    }
    return ub;
}

void aiv_ub_unmap(uint8_t *ub, int64_t bytes) {
    if (ub != NULL) {
        (void)munmap(ub - AIV_UB_GUARD_BYTES, with_guards(bytes));
    }
}
