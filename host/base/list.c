#include "host/base/list.h"

#include <string.h>

void *aiv_list_grow(aiv_arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity) {
        return items;
    }
    void *larger = aiv_arena_allocate(arena, 2 * count + 1, size);
    *capacity = 2 * count + 1;
    return count > 0 ? memcpy(larger, items, count * size) : larger;
}
