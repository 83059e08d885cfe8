/* Device code: resamples one axis of a box in UB. */
#include "kernels/common/tiles.h"
#include "kernels/common/two_sum.h"
#include "kernels/interpolate/kernel.h"

void aiv_resample_accumulate(const aiv_resampler *resampler, aiv_local sum, aiv_local error,
                             aiv_local term, int64_t count) {
    if (resampler->plan->compensated) {
        aiv_add(resampler->core, error, error, term, count);
        aiv_fast_two_sum(resampler->core, sum, error, term, count);
    } else {
        aiv_add(resampler->core, sum, sum, term, count);
    }
}

/* The part of a fold that this pass has, in its own targets and taps. */
static aiv_axis_fold fold_in_pass(const aiv_resampler *r, const aiv_resample_pass *pass, int end) {
    const aiv_axis_fold *fold = &r->job->folds[pass->dim][end];
    const int64_t target = fold->target - pass->first_target;
    const int64_t most = target >= 0 && target < pass->targets ? pass->taps : 0;
    return (aiv_axis_fold){target,
                           {aiv_greater(fold->taps.begin - pass->first_tap, 0),
                            aiv_lesser(fold->taps.end - pass->first_tap, most)}};
}

/* ---- An axis whose indices are whole rows: one instruction per tap, with a scalar weight ---- */

typedef struct tap_run {
    int64_t count;
    int64_t rows[AIV_RESAMPLE_RUN];
    float weights[AIV_RESAMPLE_RUN];
} tap_run;

static tap_run read_run(const aiv_resampler *r, const aiv_resample_pass *pass, int64_t target,
                        int64_t first_tap) {
    const aiv_resample_dim *dim = &r->plan->dims[pass->dim];
    const aiv_resample_gm_table *table = &r->job->tables[pass->dim];
    const int64_t entry = pass->block * dim->entries + target * dim->taps + first_tap;
    const int64_t most = aiv_lesser(pass->taps - first_tap, AIV_RESAMPLE_RUN);
    tap_run run;
    for (run.count = 0; run.count < most; run.count++) {
        run.rows[run.count] = aiv_get_value_int(r->core, table->offsets, entry + run.count);
        if (run.rows[run.count] == AIV_NO_TAP) {
            break;
        }
        run.weights[run.count] = aiv_get_value(r->core, table->weights, entry + run.count);
    }
    return run;
}

static void add_rows(aiv_core *core, aiv_local sum, aiv_local rows, const tap_run *run,
                     int64_t first, int64_t length) {
    for (int64_t k = first; k < run->count; k++) {
        aiv_axpy(core, sum, aiv_local_at(rows, run->rows[k] * length), run->weights[k], length);
    }
}

static void sum_rows(aiv_core *core, aiv_local sum, aiv_local rows, const tap_run *run,
                     int64_t length) {
    if (run->count == 0) {
        aiv_duplicate(core, sum, 0, length);
    } else if (run->weights[0] == 1) {
        aiv_copy(core, sum, aiv_local_at(rows, run->rows[0] * length), length);
    } else {
        aiv_muls(core, sum, aiv_local_at(rows, run->rows[0] * length), run->weights[0], length);
    }
    add_rows(core, sum, rows, run, 1, length);
}

static void resample_rows(const aiv_resampler *r, const aiv_resample_pass *pass) {
    const int64_t outer = aiv_resample_outer(pass->box, pass->dim);
    const int64_t length = aiv_resample_inner(r->plan, pass->box, pass->dim);
    const int64_t sources = pass->box->counts[pass->dim];
    for (int64_t target = 0; target < pass->targets; target++) {
        for (int64_t tap = 0; tap == 0 || tap < pass->taps; tap += AIV_RESAMPLE_RUN) {
            const tap_run run = read_run(r, pass, target, tap);
            if (tap == AIV_RESAMPLE_RUN && r->plan->compensated) {
                aiv_duplicate(r->core, r->run_error, 0, outer * length);
            }
            for (int64_t i = 0; i < outer; i++) {
                const aiv_local rows = aiv_local_at(pass->from, i * sources * length);
                const aiv_local sum = aiv_local_at(pass->to, (i * pass->targets + target) * length);
                if (tap == 0) {
                    sum_rows(r->core, sum, rows, &run, length);
                } else if (!r->plan->compensated) {
                    add_rows(r->core, sum, rows, &run, 0, length);
                } else if (run.count > 0) {
                    sum_rows(r->core, r->run, rows, &run, length);
                    aiv_resample_accumulate(r, sum, aiv_local_at(r->run_error, i * length), r->run,
                                            length);
                }
            }
        }
    }
}

/* Adds each folded source again with a weight of 0, which turns an infinity into NaN. */
static void unfold_rows(const aiv_resampler *r, const aiv_resample_pass *pass, aiv_axis_fold fold) {
    const int64_t length = aiv_resample_inner(r->plan, pass->box, pass->dim);
    const int64_t sources = pass->box->counts[pass->dim];
    for (int64_t tap = fold.taps.begin; tap < fold.taps.end; tap++) {
        const int64_t row = read_run(r, pass, fold.target, tap).rows[0];
        for (int64_t i = 0; i < aiv_resample_outer(pass->box, pass->dim); i++) {
            aiv_axpy(r->core, aiv_local_at(pass->to, (i * pass->targets + fold.target) * length),
                     aiv_local_at(pass->from, (i * sources + row) * length), 0, length);
        }
    }
}

/* ---- The lanes: Gather, with a vector of weights ---- */

/* Some rows that are gathered together. */
typedef struct batch {
    aiv_local from;
    int64_t base;  /* in bytes */
    int64_t lanes; /* of all their targets */
    int64_t pitch; /* of the targets */
    aiv_axis_fold folds[2];
} batch;

static void load_block(aiv_resampler *r, const aiv_resample_pass *pass) {
    if (r->loaded_block == pass->block) {
        return;
    }
    const aiv_resample_gm_table *table = &r->job->tables[AIV_DIM_LANES];
    const int64_t first = pass->block * r->plan->dims[AIV_DIM_LANES].entries;
    const aiv_rows used = aiv_one_row(aiv_ceil_div(pass->taps, r->plan->tree) * r->plan->slice);
    aiv_set_wait_flag(r->core, AIV_V_MTE2);
    aiv_copy_rows_in(r->core, r->offsets, aiv_global_at(table->offsets, first), used);
    aiv_copy_rows_in(r->core, r->weights, aiv_global_at(table->weights, first), used);
    aiv_set_wait_flag(r->core, AIV_MTE2_V);
    r->loaded_block = pass->block;
}

/* x += 0 * x, on `lanes` of each of `rows` rows that lie `pitch` floats apart. */
static void infinities_to_nan(aiv_core *core, aiv_local x, aiv_range lanes, int64_t rows,
                              int64_t pitch) {
    const int64_t block = AIV_BLOCK_BYTES / sizeof(float);
    const int64_t width = AIV_REPEAT_BYTES / sizeof(float);
    const int64_t together = pitch / block <= UINT8_MAX ? UINT8_MAX : 1;
    const int64_t stride = together > 1 ? pitch / block : 0;
    const aiv_unary_repeat_params strides = {1, 1, stride, stride};
    for (int64_t first = lanes.begin / block * block; first < lanes.end; first += width) {
        const int64_t after = aiv_greater(first + width - lanes.end, 0);
        const uint64_t bits =
            UINT64_MAX << aiv_greater(lanes.begin - first, 0) & UINT64_MAX >> after;
        for (int64_t row = 0; row < rows; row += together) {
            const aiv_local at = aiv_local_at(x, row * pitch + first);
            aiv_axpy_repeat(core, at, at, 0, aiv_mask_bits(bits, 0),
                            aiv_lesser(rows - row, together), strides);
        }
    }
}

static void unfold_lanes(const aiv_resampler *r, aiv_local gathered, const batch *b,
                         aiv_axis_fold fold, int64_t slice) {
    const int64_t tree = r->plan->tree;
    const aiv_range taps = {aiv_greater(fold.taps.begin - slice * tree, 0),
                            aiv_lesser(fold.taps.end - slice * tree, tree)};
    const aiv_range lanes = {fold.target * r->plan->group, (fold.target + 1) * r->plan->group};
    if (taps.begin < taps.end && tree > 1) {
        infinities_to_nan(r->core, aiv_local_at(gathered, lanes.begin * tree), taps, r->plan->group,
                          tree);
    } else if (taps.begin < taps.end) {
        infinities_to_nan(r->core, gathered, lanes, b->lanes / b->pitch, b->pitch);
    }
}

/* Returns the weights of what it gathered. */
static aiv_local gather_slice(const aiv_resampler *r, aiv_local to, const batch *b, int64_t slice) {
    const int64_t entry = slice * r->plan->slice;
    aiv_gather(r->core, to, b->from, aiv_local_at(r->offsets, entry), b->base,
               b->lanes * r->plan->tree);
    unfold_lanes(r, to, b, b->folds[0], slice);
    unfold_lanes(r, to, b, b->folds[1], slice);
    return aiv_local_at(r->weights, entry);
}

static void sum_by_tree(const aiv_resampler *r, aiv_local sum, const batch *b, int64_t slice) {
    const aiv_local weights = gather_slice(r, r->gathered, b, slice);
    aiv_mul(r->core, r->gathered, r->gathered, weights, b->lanes * AIV_RESAMPLE_TREE);
    aiv_whole_reduce_sum(r->core, sum, r->gathered, aiv_mask_lanes(AIV_RESAMPLE_TREE), b->lanes, 1,
                         1, AIV_REPEAT_BYTES / AIV_BLOCK_BYTES);
}

static void sum_by_tap(const aiv_resampler *r, aiv_local sum, const batch *b, aiv_range taps) {
    const aiv_axis_rule rule = r->plan->dims[AIV_DIM_LANES].map.rule;
    const aiv_local first_weights = gather_slice(r, sum, b, taps.begin);
    if (rule != AIV_AXIS_NEAREST && rule != AIV_AXIS_NEAREST_EXACT) {
        aiv_mul(r->core, sum, sum, first_weights, b->lanes);
    }
    for (int64_t tap = taps.begin + 1; tap < taps.end; tap++) {
        const aiv_local weights = gather_slice(r, r->gathered, b, tap);
        aiv_mul_add_dst(r->core, sum, r->gathered, weights, b->lanes);
    }
}

static void resample_batch(const aiv_resampler *r, aiv_local to, const batch *b, int64_t taps) {
    const int64_t by_tap = r->plan->compensated ? AIV_RESAMPLE_RUN : taps;
    const int64_t run = r->plan->tree > 1 ? r->plan->tree : by_tap;
    if (taps > run) {
        aiv_duplicate(r->core, r->run_error, 0, b->lanes);
    }
    for (int64_t tap = 0; tap < taps; tap += run) {
        const aiv_local sum = tap == 0 ? to : r->run;
        if (r->plan->tree > 1) {
            sum_by_tree(r, sum, b, tap / run);
        } else {
            sum_by_tap(r, sum, b, (aiv_range){tap, aiv_lesser(tap + run, taps)});
        }
        if (tap > 0) {
            aiv_resample_accumulate(r, to, r->run_error, r->run, b->lanes);
        }
    }
}

/* From the last batch to the first, so that each can keep its zeros in rows that are done with. */
static void resample_lanes(aiv_resampler *r, const aiv_resample_pass *pass) {
    const aiv_resample_plan *plan = r->plan;
    const int64_t from_pitch = aiv_resample_pitch(plan, pass->box->counts[AIV_DIM_LANES]);
    const int64_t to_pitch = aiv_resample_pitch(plan, pass->targets);
    const int64_t rows = aiv_resample_outer(pass->box, AIV_DIM_LANES);
    load_block(r, pass);
    if (plan->tree > 1) { /* a reduction would leave the ends of the rows undefined */
        aiv_duplicate(r->core, pass->to, 0, rows * to_pitch);
    }
    for (int64_t end = rows; end > 0; end -= plan->batch) {
        const int64_t row = aiv_greater(end - plan->batch, 0);
        if (aiv_resample_is_ragged(&plan->dims[AIV_DIM_LANES])) {
            const aiv_local zeros = aiv_local_at(pass->from, (row + plan->batch) * from_pitch);
            aiv_duplicate(r->core, zeros, 0, AIV_RESAMPLE_ZEROS);
        }
        const batch b = {pass->from,
                         row * from_pitch * (int64_t)sizeof(float),
                         plan->tree > 1 ? pass->targets * plan->group : (end - row) * to_pitch,
                         to_pitch,
                         {fold_in_pass(r, pass, 0), fold_in_pass(r, pass, 1)}};
        resample_batch(r, aiv_local_at(pass->to, row * to_pitch), &b, pass->taps);
    }
}

void aiv_resample_axis(aiv_resampler *resampler, const aiv_resample_pass *pass) {
    if (pass->dim == AIV_DIM_LANES) {
        resample_lanes(resampler, pass);
    } else {
        resample_rows(resampler, pass);
        unfold_rows(resampler, pass, fold_in_pass(resampler, pass, 0));
        unfold_rows(resampler, pass, fold_in_pass(resampler, pass, 1));
    }
}
