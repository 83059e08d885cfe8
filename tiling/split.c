/* Splitting items over cores and into chunks. */
#include "aivsim/tiling.h"

int64_t aiv_chunk_that_fits(int64_t ub_bytes, int64_t bytes_per_item, int64_t align) {
    if (ub_bytes <= 0 || bytes_per_item <= 0 || align <= 0) {
        return 0;
    }
    return aiv_align_down(ub_bytes / bytes_per_item, align);
}

static int64_t tail_of(int64_t items, int64_t chunk) {
    return items == 0 ? 0 : items - (aiv_ceil_div(items, chunk) - 1) * chunk;
}

void aiv_split_refresh(aiv_split *split) {
    split->per_core = aiv_greater(split->per_core, 1);
    split->chunk = aiv_greater(split->chunk, 1);
    const int64_t full_core = aiv_lesser(split->per_core, split->total);
    split->cores = aiv_ceil_div(split->total, split->per_core);
    split->chunks = aiv_ceil_div(full_core, split->chunk);
    split->tail = tail_of(full_core, split->chunk);
    split->last_core = tail_of(split->total, split->per_core);
    split->last_chunks = aiv_ceil_div(split->last_core, split->chunk);
    split->last_tail = tail_of(split->last_core, split->chunk);
}

aiv_split aiv_split_items(int64_t total, int64_t max_cores, int64_t align, int64_t max_chunk) {
    align = aiv_greater(align, 1);
    const int64_t units = aiv_greater(aiv_ceil_div(total, align), 1);
    const int64_t per_core = aiv_ceil_div(units, aiv_greater(max_cores, 1));
    const int64_t chunk = aiv_lesser(per_core, aiv_greater(max_chunk / align, 1));
    aiv_split split = {.total = total, .per_core = per_core * align, .chunk = chunk * align};
    aiv_split_refresh(&split);
    return split;
}
