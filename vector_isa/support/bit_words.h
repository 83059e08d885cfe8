/* Short rows of bits in 64-bit words. */
#ifndef AIV_SUPPORT_BIT_WORDS_H
#define AIV_SUPPORT_BIT_WORDS_H

#include "vector_isa/memory/footprint.h"

static inline bool aiv_bit_of(const uint64_t *words, int64_t bit) {
    return (words[bit >> 6] >> (bit & 63) & 1) != 0;
}

/* Bits 0, n, 2n and so on; n is 1, 2, 4 or 8. */
static inline uint64_t aiv_every_nth_bit(int64_t n) {
    static const uint64_t bits[] = {UINT64_MAX, 0x5555555555555555U, 0x1111111111111111U,
                                    0x0101010101010101U};
    return bits[log2_of(n)];
}

/* Bit i of the low half goes to bit 2i. */
static inline uint64_t aiv_spread_bits(uint64_t bits) {
    bits &= UINT32_MAX;
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

/* The reverse. */
static inline uint64_t aiv_even_bits(uint64_t bits) {
    bits &= 0x5555555555555555U;
    bits = (bits | bits >> 1) & 0x3333333333333333U;
    bits = (bits | bits >> 2) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits >> 4) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits >> 8) & 0x0000FFFF0000FFFFU;
    return (bits | bits >> 16) & UINT32_MAX;
}

/* The first bit from `at` on that has `value`, or `count`. */
static inline int64_t aiv_find_bit(const uint64_t *words, int64_t at, int64_t count, bool value) {
    for (; at < count; at = (at | 63) + 1) {
        const uint64_t rest = (value ? words[at >> 6] : ~words[at >> 6]) >> (at & 63);
        if (rest != 0) {
            return min64(at + __builtin_ctzll(rest), count);
        }
    }
    return count;
}

/* Walks the runs of ones among `count` bits. Start from zeros. */
static inline bool aiv_next_bits(const uint64_t *words, int64_t count, aiv_span *run) {
    run->begin = aiv_find_bit(words, run->end, count, true);
    run->end = aiv_find_bit(words, run->begin, count, false);
    return run->begin < count;
}

#endif
