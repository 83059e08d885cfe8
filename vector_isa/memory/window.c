#include "vector_isa/memory/window.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ALIGNMENT = 512, UNBACKED = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };

static const int64_t HALF_SLOT = INT64_C(1) << (AIV_SLOT_SHIFT - 1);

static bool reserve(aiv_window *window) {
    const uint64_t size = (uint64_t)AIV_SLOT_COUNT << AIV_SLOT_SHIFT;
    aiv_slot *slots = calloc(AIV_SLOT_COUNT, sizeof *slots);
    void *base = slots == NULL ? MAP_FAILED : mmap(NULL, size, PROT_NONE, UNBACKED, -1, 0);
    if (base == MAP_FAILED) {
        free(slots);
        return false;
    }
    *window = (aiv_window){base, size, slots};
    return true;
}

static int64_t pages_for(int64_t bytes) {
    const int64_t page = sysconf(_SC_PAGESIZE);
    return units_of(bytes, page) * page;
}

static uint8_t *first_page(const aiv_window *window, const aiv_slot *slot) {
    return window->base + ((slot - window->slots) << AIV_SLOT_SHIFT) + HALF_SLOT;
}

uint8_t *aiv_window_allocate(aiv_window *window, int64_t bytes) {
    if (bytes < 0 || bytes > HALF_SLOT - (1 << 20) || (window->base == NULL && !reserve(window))) {
        return NULL;
    }
    aiv_slot *slot = window->slots;
    while (slot < window->slots + AIV_SLOT_COUNT && slot->start != NULL) {
        slot++;
    }
    const int64_t mapped = pages_for(bytes);
    if (slot == window->slots + AIV_SLOT_COUNT ||
        mprotect(first_page(window, slot), (size_t)mapped, PROT_READ | PROT_WRITE) != 0) {
        return NULL;
    }
    (void)madvise(first_page(window, slot), (size_t)mapped, MADV_HUGEPAGE);
    /* As near to the guard page behind it as the device's alignment allows. */
    uint8_t *start = first_page(window, slot) + (mapped - bytes) / ALIGNMENT * ALIGNMENT;
    *slot = (aiv_slot){start, bytes, NULL};
    return start;
}

void aiv_window_free(aiv_window *window, void *memory) {
    aiv_slot *slot = aiv_slot_at(window, memory);
    if (slot != NULL && slot->start == memory) {
        (void)mmap(first_page(window, slot), (size_t)pages_for(slot->bytes), PROT_NONE,
                   UNBACKED | MAP_FIXED, -1, 0);
        *slot = (aiv_slot){0};
    }
}

void aiv_window_destroy(aiv_window *window) {
    if (window->base != NULL) {
        (void)munmap(window->base, window->size);
    }
    free(window->slots);
}
