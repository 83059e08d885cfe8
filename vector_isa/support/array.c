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

uint8_t *aiv_bytes_filled(aiv_bytes *bytes, size_t size, int value) {
    if (bytes->items == NULL || size > bytes->capacity) {
        free(bytes->items);
        bytes->items = aligned_alloc(64, size / 64 * 64 + 64);
        bytes->capacity = bytes->items == NULL ? 0 : size;
    }
    return bytes->items == NULL ? NULL : memset(bytes->items, value, size);
}

void aiv_bytes_release(aiv_bytes *bytes) {
    if (bytes->capacity > (size_t)64 << 20) {
        free(bytes->items);
        *bytes = (aiv_bytes){0};
    }
}
