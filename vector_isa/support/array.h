/* Growable arrays whose memory is kept when they are emptied. */
#ifndef AIV_SUPPORT_ARRAY_H
#define AIV_SUPPORT_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `type` is a type. */
#define AIV_ARRAY(type)         \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* `items` is the address of an array's pointer. False, with nothing changed, when out of memory. */
bool aiv_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#define AIV_RESERVE(array, wanted)    \
    ((wanted) <= (array)->capacity || \
     aiv_array_grow(&(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))

/* The new last item, uninitialised; NULL when out of memory. */
#define AIV_APPEND(array) \
    (AIV_RESERVE(array, (array)->count + 1) ? &(array)->items[(array)->count++] : NULL)

typedef AIV_ARRAY(uint8_t) aiv_bytes;

/* `size` bytes of this value, on a cache line; NULL when out of memory. What it held is lost. */
uint8_t *aiv_bytes_filled(aiv_bytes *bytes, size_t size, int value);
/* Frees them if they are too many to be worth keeping. */
void aiv_bytes_release(aiv_bytes *bytes);

#endif
