/* Memory between two pages that fault, so that a loop cannot touch a byte beyond it unseen. */
#ifndef UT_LANES_FENCE_H
#define UT_LANES_FENCE_H

#include "aivsim/types.h"

enum { FENCE_BYTES = 1 << 16, FENCE_MARGIN = 128 };

typedef struct fence {
    uint8_t *begin, *end;
} fence;

/* FENCE_BYTES of zeros, which last until the test's process ends. */
fence fence_open(void);
/* Fills it with awkward elements. */
void fence_fill(fence memory, aiv_dtype dtype, uint64_t seed);

/* The last `bytes` of the memory. */
static inline uint8_t *fence_last(fence memory, int64_t bytes) {
    return memory.end - bytes;
}

/* Makes the last `bytes` of `to`, and a margin before them, the same as those of `from`. */
void fence_copy(fence to, fence from, int64_t bytes);
bool fence_equal(fence a, fence b, int64_t bytes);

#endif
