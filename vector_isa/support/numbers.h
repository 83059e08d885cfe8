/* The device's fixed sizes, and small arithmetic. */
#ifndef AIV_SUPPORT_NUMBERS_H
#define AIV_SUPPORT_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

#define AIV_BLOCK INT64_C(32)
#define AIV_REPEAT INT64_C(256)
/* NaN in every floating type, and an offset that no Gather accepts. */
#define AIV_POISON 0xFF

#define AIV_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define AIV_ALWAYS_INLINE static inline __attribute__((always_inline))

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline double later(double a, double b) {
    return a > b ? a : b;
}

/* For a value that is not negative. */
static inline int64_t units_of(int64_t value, int64_t unit) {
    return (value + unit - 1) / unit;
}

static inline int64_t whole_blocks(int64_t bytes) {
    return (bytes + AIV_BLOCK - 1) & ~(AIV_BLOCK - 1);
}

static inline int log2_of(int64_t power_of_two) {
    return __builtin_ctzll((uint64_t)power_of_two);
}

/* Bit `index` of packed bytes, least significant first. */
static inline bool bit_at(const uint8_t *bits, int64_t index) {
    return (bits[index >> 3] >> (index & 7) & 1) != 0;
}

#endif
