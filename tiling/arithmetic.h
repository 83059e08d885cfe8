/* Integer arithmetic and sizes that the tilings share. */
#ifndef AIV_TILING_ARITHMETIC_H
#define AIV_TILING_ARITHMETIC_H

#include "aivsim/tiling.h"

enum {
    AIV_FLOAT_BYTES = 4,
    AIV_BLOCK_FLOATS = AIV_BLOCK_BYTES / AIV_FLOAT_BYTES,
    AIV_REPEAT_FLOATS = AIV_REPEAT_BYTES / AIV_FLOAT_BYTES
};

static inline int64_t aiv_length(aiv_range range) {
    return range.end - range.begin;
}

/* `least` wins where it is above `most`. */
static inline int64_t aiv_clamp(int64_t value, int64_t least, int64_t most) {
    return aiv_greater(aiv_lesser(value, most), least);
}

/* The size of the fewest equal pieces of at most `most` that cover `total`. */
static inline int64_t aiv_even_piece(int64_t total, int64_t most) {
    return total <= 0 ? 1 : aiv_ceil_div(total, aiv_ceil_div(total, most));
}

/* a * b, or `most` if that is less. Neither factor is negative. */
static inline int64_t aiv_product_up_to(int64_t a, int64_t b, int64_t most) {
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? most : aiv_lesser(product, most);
}

#endif
