#include "ut/vector_isa/lanes/fence.h"

#include "ut/vector_isa/numerics/probe.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/mman.h>

fence fence_open(void) {
    /* FENCE_BYTES is a whole number of pages on every host. */
    uint8_t *all =
        mmap(NULL, 3 * (size_t)FENCE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert_eq(mprotect(all + FENCE_BYTES, FENCE_BYTES, PROT_READ | PROT_WRITE), 0);
    return (fence){all + FENCE_BYTES, all + 2 * (size_t)FENCE_BYTES};
}

void fence_fill(fence memory, aiv_dtype dtype, uint64_t seed) {
    const int64_t count = FENCE_BYTES / aiv_dtype_bytes(dtype);
    uint64_t *elements = probe_operands(dtype, count, seed);
    for (int64_t i = 0; i < count; i++) {
        aiv_write_bits(memory.begin, i, aiv_dtype_bytes(dtype), elements[i]);
    }
    free(elements);
}

void fence_copy(fence to, fence from, int64_t bytes) {
    bytes += FENCE_MARGIN;
    memcpy(fence_last(to, bytes), fence_last(from, bytes), (size_t)bytes);
}

bool fence_equal(fence a, fence b, int64_t bytes) {
    bytes += FENCE_MARGIN;
    return memcmp(fence_last(a, bytes), fence_last(b, bytes), (size_t)bytes) == 0;
}
