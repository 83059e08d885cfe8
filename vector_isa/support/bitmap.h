/* Bitmaps worked on in ranges [begin, end). Threads may set and clear disjoint ranges at once. */
#ifndef AIV_SUPPORT_BITMAP_H
#define AIV_SUPPORT_BITMAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t aiv_bitmap_words(int64_t bits) {
    return (size_t)(bits / 64 + 1);
}

void aiv_bitmap_fill(uint64_t *words, int64_t begin, int64_t end, bool value);

/* The first bit that equals `value`, or `end`. */
int64_t aiv_bitmap_find(const uint64_t *words, int64_t begin, int64_t end, bool value);

#endif
