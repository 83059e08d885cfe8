#include "kernels/sync_batch_norm/rows/sums.h"

#include "kernels/common/two_sum.h"

void aiv_sum_clear(const aiv_norm_ub *ub, aiv_sum sum, int64_t count) {
    aiv_duplicate(ub->core, sum.high, 0, count);
    aiv_duplicate(ub->core, sum.low, 0, count);
}

/* The high part takes `row`, which is left with the error. */
static void add_to_high(const aiv_norm_ub *ub, aiv_sum sum, aiv_local row, int64_t count) {
    const aiv_local spare[] = {aiv_spare_row(ub, 0), aiv_spare_row(ub, 1)};
    aiv_two_sum(ub->core, sum.high, row, spare, count);
}

static void add_row(const aiv_norm_ub *ub, aiv_sum sum, aiv_local row, int64_t count) {
    add_to_high(ub, sum, row, count);
    aiv_add(ub->core, sum.low, sum.low, row, count);
}

/* One level of a tree over the rows: the last half of them go onto the first half. */
typedef struct fold_step {
    int64_t from, count; /* in elements */
    int64_t rows_left;
} fold_step;

static fold_step halve(aiv_rows shape) {
    const int64_t left = aiv_ceil_div(shape.rows, 2);
    shape.rows -= left;
    return (fold_step){left * shape.ub_step, aiv_tile_span(shape), left};
}

void aiv_fold_rows(aiv_core *core, aiv_local tile, aiv_rows shape) {
    while (shape.rows > 1) {
        const fold_step step = halve(shape);
        aiv_add(core, tile, tile, aiv_local_at(tile, step.from), step.count);
        shape.rows = step.rows_left;
    }
}

void aiv_sum_add_rows(const aiv_norm_ub *ub, aiv_sum sum, aiv_local tile, aiv_rows shape) {
    aiv_fold_rows(ub->core, tile, shape);
    add_row(ub, sum, tile, shape.count);
}

void aiv_sum_add_rows_exactly(const aiv_norm_ub *ub, aiv_sum sum, aiv_local tile, aiv_rows shape) {
    const aiv_local spare[] = {ub->scratch,
                               aiv_local_at(ub->scratch, shape.rows / 2 * shape.ub_step)};
    for (aiv_rows rest = shape; rest.rows > 1;) {
        const fold_step step = halve(rest);
        aiv_two_sum(ub->core, tile, aiv_local_at(tile, step.from), spare, step.count);
        rest.rows = step.rows_left;
    }
    add_row(ub, sum, tile, shape.count);
    if (shape.rows > 1) {
        /* Every row but the first now holds errors. */
        const aiv_local errors = aiv_local_at(tile, shape.ub_step);
        shape.rows--;
        aiv_fold_rows(ub->core, errors, shape);
        aiv_add(ub->core, sum.low, sum.low, errors, shape.count);
    }
}

void aiv_sum_add_all(const aiv_norm_ub *ub, aiv_sum sum, aiv_local tile, aiv_rows shape) {
    aiv_fold_rows(ub->core, tile, shape);
    int64_t count = shape.count;
    while (count > AIV_REPEAT_FLOATS) {
        const int64_t left = aiv_align_up(aiv_ceil_div(count, 2), AIV_REPEAT_FLOATS);
        aiv_add(ub->core, tile, tile, aiv_local_at(tile, left), count - left);
        count = left;
    }
    add_row(ub, sum, tile, count);
}

void aiv_sum_total(const aiv_norm_ub *ub, aiv_local dst, aiv_sum sum) {
    aiv_zero_non_finite(ub, sum.low, AIV_REPEAT_FLOATS);
    aiv_add(ub->core, sum.low, sum.low, sum.high, AIV_REPEAT_FLOATS);
    aiv_whole_reduce_sum(ub->core, dst, sum.low, aiv_mask_lanes(AIV_REPEAT_FLOATS), 1, 1, 1, 8);
}

/* The error of an infinite sum comes out as NaN, which must not reach the sum. */
void aiv_sum_settle(const aiv_norm_ub *ub, aiv_sum sum, int64_t count) {
    aiv_zero_non_finite(ub, sum.low, count);
    add_to_high(ub, sum, sum.low, count);
    aiv_zero_non_finite(ub, sum.low, count);
}
