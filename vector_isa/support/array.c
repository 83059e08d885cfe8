#include "vector_isa/support/array.h"

#include <stdlib.h>
#include <string.h>

bool aiv_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    const size_t doubled = *capacity == 0 ? 4 : 2 * *capacity;
    const size_t grown = wanted > doubled ? wanted : doubled;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = reallocarray(memory, grown, item_size);
    if (memory == NULL) {
        return false;
    }
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}
