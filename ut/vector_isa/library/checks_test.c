/* What the checker sees of a high-level call. */
#include "ascendc/adv/library.h"
#include "ut/vector_isa/instructions/small_kernels.h"

static const aiv_scratch spare = {0};

static aiv_scratch scratch_of(aiv_local tensor, int64_t bytes) {
    return (aiv_scratch){true, tensor, bytes, false};
}

static aiv_local filled(aiv_core *core, double value, int64_t count) {
    const aiv_local buffer = FRESH(AIV_FLOAT32);
    aiv_duplicate(core, buffer, value, count);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    return buffer;
}

static void apply(aiv_core *core, aiv_function function, aiv_local dst, aiv_local src,
                  aiv_scratch scratch) {
    aiv_library_apply(core, AIV_HERE, function, dst, &(aiv_argument){.tensor = src}, 100, scratch);
}

/* It faults if the element is undefined. */
static void look_at(aiv_core *core, aiv_local tensor, int64_t index) {
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    (void)aiv_get_value(core, tensor, index);
}

#define UNDEFINED "undefined_data"

SMALL_KERNEL(reads_the_scratch_afterwards) {
    const aiv_local tmp = filled(core, 1, 512);
    apply(core, AIV_FN_SIGMOID, FRESH(AIV_FLOAT32), filled(core, 1, 100), scratch_of(tmp, 2048));
    look_at(core, tmp, variant);
}

Test(library_checks, the_scratch_is_undefined_as_far_as_the_call_can_use_it) {
    EXPECT_910B(reads_the_scratch_afterwards, 99, UNDEFINED);
    EXPECT_950(reads_the_scratch_afterwards, 0, UNDEFINED);
    EXPECT_910B(reads_the_scratch_afterwards, 100, "");
}

SMALL_KERNEL(has_little_scratch) {
    apply(core, AIV_FN_SIN, FRESH(AIV_FLOAT32), filled(core, 1, 100),
          scratch_of(FRESH(AIV_UINT8), variant));
}

SMALL_KERNEL(has_little_spare_ub) {
    const aiv_local src = filled(core, 1, 100);
    const aiv_local dst = FRESH(AIV_FLOAT32);
    const int64_t rest = aiv_local_bytes(core, aiv_spare_ub(core, AIV_UINT8));
    (void)aiv_init_buffer(core, "rest", AIV_UINT8, rest - variant);
    apply(core, AIV_FN_SIN, dst, src, spare);
}

Test(library_checks, the_910b_needs_the_least_scratch_that_the_host_reports) {
    EXPECT_910B(has_little_scratch, 768, "");
    EXPECT_910B(has_little_scratch, 512, "bad_argument?");
    EXPECT_910B(has_little_scratch, 64, "bad_argument");
    EXPECT_950(has_little_scratch, 0, "");
    EXPECT_910B(has_little_spare_ub, 768, "");
    EXPECT_910B(has_little_spare_ub, 0, "bad_argument");
    EXPECT_950(has_little_spare_ub, 0, "");
}

SMALL_KERNEL(has_no_barrier_before) {
    const aiv_local src = FRESH(AIV_FLOAT32);
    aiv_duplicate(core, src, 1, 100);
    apply(core, (aiv_function)variant, FRESH(AIV_FLOAT32), src, spare);
}

SMALL_KERNEL(has_no_barrier_after) {
    const aiv_local dst = FRESH(AIV_FLOAT32);
    apply(core, (aiv_function)variant, dst, filled(core, 1, 100), spare);
    aiv_abs(core, dst, dst, 100);
}

Test(library_checks, a_call_has_the_barriers_of_the_device_and_no_more) {
    EXPECT_910B(has_no_barrier_before, AIV_FN_SIGMOID, "");
    EXPECT_910B(has_no_barrier_before, AIV_FN_TANH, "pipe_race");
    EXPECT_910B(has_no_barrier_after, AIV_FN_TANH, "");
    EXPECT_910B(has_no_barrier_after, AIV_FN_LOG, "pipe_race");
    EXPECT_910B(has_no_barrier_after, AIV_FN_LOG2, "pipe_race");
    EXPECT_950(has_no_barrier_after, AIV_FN_LOG, "");
}

SMALL_KERNEL(works_in_place) {
    const aiv_local both = filled(core, 1, 100);
    apply(core, (aiv_function)variant, both, both, spare);
}

SMALL_KERNEL(shares_the_scratch) {
    const aiv_local operands[] = {FRESH(AIV_FLOAT32), filled(core, 1, 100)};
    apply(core, AIV_FN_TANH, operands[0], operands[1], scratch_of(operands[variant], 2048));
}

Test(library_checks, overlap_is_reported_where_the_steps_do_not_survive_it) {
    EXPECT_910B(works_in_place, AIV_FN_TANH, "");
    EXPECT_910B(works_in_place, AIV_FN_SIGN, "overlap");
    EXPECT_950(works_in_place, AIV_FN_SIGN, "");
    EXPECT_910B(shares_the_scratch, 0, "overlap");
    EXPECT_910B(shares_the_scratch, 1, "overlap?");
    EXPECT_950(shares_the_scratch, 0, "");
}

SMALL_KERNEL(has_an_undefined_tail) {
    const aiv_local dst = FRESH(AIV_FLOAT32);
    apply(core, AIV_FN_ERF, dst, filled(core, 1, 50), spare);
    look_at(core, dst, variant);
}

/* Three rows of 5, padded to 8, and the last element is undefined. */
static aiv_local rows_with_a_hole(aiv_core *core) {
    const aiv_local src = FRESH(AIV_FLOAT32);
    for (int64_t row = 0; row < 3; row++) {
        aiv_duplicate(core, aiv_local_at(src, 8 * row), 1, row == 2 ? 4 : 5);
    }
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    return src;
}

SMALL_KERNEL(reduces_a_hole) {
    const aiv_local dst = FRESH(AIV_FLOAT32);
    aiv_library_reduce(core, AIV_HERE, AIV_FOLD_SUM, dst, rows_with_a_hole(core),
                       (const uint32_t[]){3, 5}, variant < 10, true, spare);
    look_at(core, dst, variant % 10);
}

SMALL_KERNEL(takes_the_softmax_of_a_hole) {
    const aiv_local dst = FRESH(AIV_FLOAT32);
    aiv_library_softmax(core, AIV_HERE, dst, NULL, 0, rows_with_a_hole(core),
                        (aiv_row_shape){3, 5, 8}, false, spare);
    look_at(core, dst, variant);
}

Test(library_checks, undefined_data_reaches_only_the_results_that_depend_on_it) {
    EXPECT_910B(has_an_undefined_tail, 49, "");
    EXPECT_910B(has_an_undefined_tail, 50, UNDEFINED);
    EXPECT_910B(reduces_a_hole, 1, "");
    EXPECT_910B(reduces_a_hole, 2, UNDEFINED);
    EXPECT_950(reduces_a_hole, 13, "");
    EXPECT_950(reduces_a_hole, 14, UNDEFINED);
    EXPECT_950(takes_the_softmax_of_a_hole, 12, "");
    EXPECT_950(takes_the_softmax_of_a_hole, 16, UNDEFINED);
}

SMALL_KERNEL(reuses_the_source) {
    const aiv_local both = filled(core, 1, 400);
    aiv_library_reduce(core, AIV_HERE, AIV_FOLD_SUM, both, both, (const uint32_t[]){2, 200}, true,
                       true, (aiv_scratch){.reuses_source = true});
    HOLDS(both, 200, 200);
    look_at(core, both, variant);
}

Test(library_checks, a_reused_source_is_undefined_afterwards) {
    EXPECT_950(reuses_the_source, 1, "");
    EXPECT_950(reuses_the_source, 8, UNDEFINED);
}

SMALL_KERNEL(repeats_a_row) {
    const uint32_t length = (uint32_t)variant;
    aiv_library_broadcast(core, AIV_HERE, FRESH(AIV_FLOAT32), filled(core, 1, 100), 2, 0,
                          (const uint32_t[]){7, length}, (const uint32_t[]){1, length}, spare);
}

Test(library_checks, a_broadcast_is_held_to_its_buffer_and_to_the_chip) {
    EXPECT_910B(repeats_a_row, 16, "");
    EXPECT_910B(repeats_a_row, 5, "misaligned");
    EXPECT_950(repeats_a_row, 5, "");
    EXPECT_950(repeats_a_row, 80, "ub_overrun");
}
