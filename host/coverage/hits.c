/* A hash set that threads share without a lock. The hook has no argument, so the set is global. */
#include "host/coverage/hits.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { SLOT_BITS = 19, SLOTS = 1 << SLOT_BITS, MOST_PROBES = 256 };

static _Atomic uintptr_t slots[SLOTS];
static atomic_bool is_full;

__attribute__((visibility("default"))) void hits_add(void) __asm__(HITS_HOOK);

void hits_add(void) {
    const uintptr_t address = (uintptr_t)__builtin_return_address(0);
    const size_t home = (size_t)((uint64_t)address * 0x9E3779B97F4A7C15U >> (64 - SLOT_BITS));
    for (size_t i = 0; i < MOST_PROBES; i++) {
        _Atomic uintptr_t *slot = &slots[(home + i) % SLOTS];
        uintptr_t held = atomic_load_explicit(slot, memory_order_relaxed);
        if ((held == 0 && atomic_compare_exchange_strong(slot, &held, address)) ||
            held == address) {
            return;
        }
    }
    is_full = true;
}

void hits_clear(void) {
    for (size_t i = 0; i < SLOTS; i++) {
        atomic_store_explicit(&slots[i], 0, memory_order_relaxed);
    }
    is_full = false;
}

bool hits_list(aiv_arena *arena, address_list *hits) {
    *hits = (address_list){0};
    for (size_t i = 0; i < SLOTS; i++) {
        const uintptr_t address = atomic_load_explicit(&slots[i], memory_order_relaxed);
        if (address != 0) {
            *AIV_LIST_ADD(arena, *hits) = address;
        }
    }
    addresses_sort(*hits);
    return !is_full;
}

static int compare(const void *a, const void *b) {
    const uintptr_t first = *(const uintptr_t *)a;
    const uintptr_t second = *(const uintptr_t *)b;
    return (first > second) - (first < second);
}

void addresses_sort(address_list list) {
    if (list.count > 0) {
        qsort(list.items, list.count, sizeof *list.items, compare);
    }
}

size_t addresses_up_to(address_list list, uintptr_t address) {
    size_t low = 0;
    for (size_t high = list.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (list.items[middle] <= address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
