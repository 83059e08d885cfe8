/* Long sums whose error does not grow with their length: a tree within each tile, and the rounding
 * errors between tiles kept in a second row. Adding a tile to a sum clobbers the tile. */
#ifndef AIV_KERNELS_SYNC_BATCH_NORM_SUMS_H
#define AIV_KERNELS_SYNC_BATCH_NORM_SUMS_H

#include "kernels/sync_batch_norm/rows/rows.h"

/* A row of sums, each high + low. */
typedef struct aiv_sum {
    aiv_local high, low;
} aiv_sum;

/* Sum `index` takes UB rows 2 * index and 2 * index + 1. */
static inline aiv_sum aiv_ub_sum(const aiv_norm_ub *ub, int64_t index) {
    return (aiv_sum){aiv_ub_row(ub, 2 * index), aiv_ub_row(ub, 2 * index + 1)};
}

void aiv_sum_clear(const aiv_norm_ub *ub, aiv_sum sum, int64_t count);

/* Leaves the sum of a tile's rows in its first row. */
void aiv_fold_rows(aiv_core *core, aiv_local tile, aiv_rows shape);

/* Adds each column of a tile to its sum. The _exactly form keeps the errors of the tree too, for
 * sums that will cancel later, and clobbers the scratch tile. */
void aiv_sum_add_rows(const aiv_norm_ub *ub, aiv_sum sum, aiv_local tile, aiv_rows shape);
void aiv_sum_add_rows_exactly(const aiv_norm_ub *ub, aiv_sum sum, aiv_local tile, aiv_rows shape);

/* Adds a whole tile to a sum of one repeat's lanes, and at the end those lanes into dst[0]. */
void aiv_sum_add_all(const aiv_norm_ub *ub, aiv_sum sum, aiv_local tile, aiv_rows shape);
void aiv_sum_total(const aiv_norm_ub *ub, aiv_local dst, aiv_sum sum);

/* Makes `high` the rounded sum, and `low` the rest, which is 0 where the sum is not finite. */
void aiv_sum_settle(const aiv_norm_ub *ub, aiv_sum sum, int64_t count);

#endif
