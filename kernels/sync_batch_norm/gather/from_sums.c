/* The gather from each rank's sum S and sum of squares Q. The variance is the difference of two
 * values that may be close, so the sums keep their rounding errors until it has been taken. */
#include "kernels/sync_batch_norm/gather/gather.h"

static void add_sums(const aiv_gatherer *self, aiv_sum sum, aiv_range span) {
    aiv_add_matrix(&self->ub, self->job->tiling, sum, self->job->centres, self->rows, span);
}

static void add_squares(const aiv_gatherer *self, aiv_sum sum, aiv_local first, aiv_range span) {
    (void)first;
    aiv_add_matrix(&self->ub, self->job->tiling, sum, self->job->spreads, self->rows, span);
}

/* With m = S / T as rounded and r = S - m * T, the deviations Q - S * S / T are Q - m * (S + r) to
 * within r * r / T. Fused multiply-adds give r exactly, and round Q - m * S only once. */
static void to_moments(const aiv_gatherer *self, aiv_sum sum, aiv_sum squares, int64_t count) {
    const aiv_norm_ub *ub = &self->ub;
    aiv_core *core = ub->core;
    const aiv_local negated_mean = aiv_spare_row(ub, 1);
    const aiv_local total = aiv_constant(ub, self->total, count);
    aiv_div(core, negated_mean, sum.high, total, count, aiv_site("mean", ub->precise));
    aiv_muls(core, negated_mean, negated_mean, -1, count);
    aiv_mul_add_dst(core, squares.high, negated_mean, sum.high, count);

    const aiv_local rest = sum.high; /* r, plus the low part of S for the term above */
    aiv_mul_add_dst(core, rest, negated_mean, total, count);
    aiv_axpy(core, rest, sum.low, 2, count);
    aiv_mul_add_dst(core, squares.low, negated_mean, rest, count);
    aiv_muls(core, sum.high, negated_mean, -1, count);
    aiv_sum_settle(ub, squares, count);
}

const aiv_gather_method aiv_gather_from_sums = {add_sums, add_squares, to_moments};
