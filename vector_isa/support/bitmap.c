#include "vector_isa/support/bitmap.h"

#include "vector_isa/support/numbers.h"

#include <string.h>

/* A word that the range covers only in part may be shared with another thread. */
static void fill_part(uint64_t *word, uint64_t bits, bool value) {
    if (bits == UINT64_MAX) {
        __atomic_store_n(word, value ? UINT64_MAX : 0, __ATOMIC_RELAXED);
    } else if (value) {
        (void)__atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
    } else {
        (void)__atomic_fetch_and(word, ~bits, __ATOMIC_RELAXED);
    }
}

void aiv_bitmap_fill(uint64_t *words, int64_t begin, int64_t end, bool value) {
    if (begin >= end) {
        return;
    }
    const int64_t first = begin >> 6;
    const int64_t last = (end - 1) >> 6;
    const uint64_t head = UINT64_MAX << (begin & 63);
    const uint64_t tail = UINT64_MAX >> (63 - ((end - 1) & 63));
    if (first == last) {
        fill_part(&words[first], head & tail, value);
        return;
    }
    fill_part(&words[first], head, value);
    memset(&words[first + 1], value ? 0xFF : 0, (size_t)(last - first - 1) * sizeof *words);
    fill_part(&words[last], tail, value);
}

int64_t aiv_bitmap_find(const uint64_t *words, int64_t begin, int64_t end, bool value) {
    const uint64_t flip = value ? 0 : UINT64_MAX;
    uint64_t wanted = UINT64_MAX << (begin & 63);
    for (int64_t word = begin >> 6; word * 64 < end; word++) {
        const uint64_t hits = (__atomic_load_n(&words[word], __ATOMIC_RELAXED) ^ flip) & wanted;
        if (hits != 0) {
            return min64(word * 64 + __builtin_ctzll(hits), end);
        }
        wanted = UINT64_MAX;
    }
    return end;
}
