#include "aivsim/tiling.h"
#include "ut/support/random.h"

#include <criterion/criterion.h>

/* Walks a core's chunks as a kernel does, and returns where they end. */
static int64_t check_core(const aiv_split *split, int64_t core, int64_t next, int64_t align) {
    const aiv_range range = aiv_split_range(split, core);
    cr_assert(range.begin == next && range.begin < range.end, "a gap, an overlap or an idle core");
    int64_t chunks = 0;
    int64_t tail = 0;
    bool aligned = true;
    for (int64_t at = range.begin; at < range.end; at += split->chunk) {
        aligned = aligned && at % align == 0;
        tail = aiv_lesser(split->chunk, range.end - at);
        chunks++;
    }
    const bool last = core == split->cores - 1;
    cr_assert(aligned);
    cr_assert_eq(chunks, last ? split->last_chunks : split->chunks);
    cr_assert_eq(tail, last ? split->last_tail : split->tail);
    cr_assert_eq(range.end - range.begin, last ? split->last_core : split->per_core);
    return range.end;
}

static void check_coverage(const aiv_split *split, int64_t align) {
    int64_t next = 0;
    for (int64_t core = 0; core < split->cores; core++) {
        next = check_core(split, core, next, align);
    }
    cr_assert_eq(next, split->total);
    cr_assert_eq(aiv_split_range(split, split->cores).begin, split->total);
}

Test(split, covers_each_item_once_aligned_and_within_limits) {
    ut_rng rng = {1};
    for (int trial = 0; trial < 2000; trial++) {
        const int64_t total = ut_int(&rng, 0, ut_one_in(&rng, 2) ? 100 : 50000);
        const int64_t cores = ut_int(&rng, 1, 72);
        const int64_t align = INT64_C(1) << ut_int(&rng, 0, 6);
        const int64_t max_chunk = ut_int(&rng, align, 3000);
        const aiv_split split = aiv_split_items(total, cores, align, max_chunk);
        cr_assert(split.cores <= cores && split.chunk <= max_chunk);
        cr_assert((split.per_core - align) * cores < aiv_greater(total, 1), "it is not even");
        check_coverage(&split, align);
    }
}

Test(split, covers_each_item_once_after_a_change_by_hand) {
    ut_rng rng = {2};
    for (int trial = 0; trial < 500; trial++) {
        aiv_split split = aiv_split_items(ut_int(&rng, 0, 1000), 8, 8, 64);
        split.per_core = ut_int(&rng, 20, 1500);
        split.chunk = ut_int(&rng, 1, 1500);
        aiv_split_refresh(&split);
        check_coverage(&split, 1);
    }
}

Test(split, counts_beyond_32_bits) {
    const aiv_split split = aiv_split_items((INT64_C(1) << 40) + 3, 48, 8, INT64_C(1) << 33);
    cr_assert_eq(split.cores, 48);
    check_coverage(&split, 8);
}

Test(split, the_chunk_that_fits_is_the_largest) {
    cr_assert_eq(aiv_chunk_that_fits(16384, 24, 8), 680);
    cr_assert_eq(aiv_chunk_that_fits(192, 24, 8), 8);
    cr_assert_eq(aiv_chunk_that_fits(191, 24, 8), 0);
}
