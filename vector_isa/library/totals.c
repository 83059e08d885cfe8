#include "vector_isa/library/totals.h"

#include <string.h>

/* Gives the number of sums. `terms` has room to be filled up to a repeat. */
static int64_t sum_repeats(const aiv_core *core, aiv_dtype dtype, uint8_t *sums, uint8_t *terms,
                           int64_t count) {
    const int64_t width = aiv_dtype_bytes(dtype);
    const int64_t repeats = units_of(count * width, AIV_REPEAT);
    memset(terms + count * width, 0, (size_t)(repeats * AIV_REPEAT - count * width));
    core->lanes->tree[AIV_TREE_SUM][dtype](sums, terms, repeats, AIV_REPEAT / width);
    return repeats;
}

void aiv_total_add(aiv_total *total, aiv_value chunk) {
    aiv_routine *routine = chunk.steps->routine;
    const int64_t width = aiv_dtype_bytes(chunk.dtype);
    const int64_t bytes = chunk.steps->count * width;
    aiv_need_range(routine->core, "the number of repeats in a row",
                   total->count + units_of(bytes, AIV_REPEAT), 1, AIV_MOST_PARTIAL_SUMS);
    uint8_t *terms = memcpy(chunk.steps->next, chunk.data, (size_t)bytes);
    total->count += sum_repeats(routine->core, chunk.dtype, total->partial + total->count * width,
                                terms, chunk.steps->count);
    aiv_routine_charge(routine, &routine->core->costs[AIV_COST_WHOLE_REDUCE], bytes);
}

double aiv_total_sum(aiv_total *total, const aiv_core *core, aiv_dtype dtype) {
    while (total->count > 1) {
        _Alignas(AIV_BLOCK) uint8_t sums[AIV_REPEAT];
        total->count = sum_repeats(core, dtype, sums, total->partial, total->count);
        memcpy(total->partial, sums, (size_t)(total->count * aiv_dtype_bytes(dtype)));
    }
    total->count = 0;
    return aiv_load(dtype, total->partial, 0);
}
