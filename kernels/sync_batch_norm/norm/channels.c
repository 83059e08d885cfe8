/* The launches that work on a value or two per channel. They share the gather's tiling. */
#include "kernels/sync_batch_norm/norm/norm.h"

typedef void channel_task(const aiv_norm_ub *ub, const aiv_args *args, aiv_range span);

static void each_span(aiv_core *core, const aiv_args *args, channel_task *task) {
    const aiv_norm_plan *plan = args->tiling;
    const aiv_norm_ub ub = aiv_gather_ub(core, &plan->plan, &plan->gather);
    const aiv_split *owners = &plan->gather.owners;
    const aiv_range owned = aiv_split_range(owners, aiv_get_block_idx(core));
    for (int64_t begin = owned.begin; begin < owned.end; begin += owners->chunk) {
        task(&ub, args, aiv_piece(owned, begin, owners->chunk));
    }
}

static float elements_of_a_channel(const aiv_norm_plan *plan) {
    return (float)(plan->geometry.batch * plan->geometry.spatial);
}

/* The weighted mean of the slices' means. Measuring them from the first makes it exact when they
 * are equal, so that a constant channel has a variance of exactly 0. */
static void estimate_origin(const aiv_norm_ub *ub, const aiv_args *args, aiv_local origin,
                            aiv_range span) {
    const aiv_norm_plan *plan = args->tiling;
    const aiv_local shift = aiv_ub_row(ub, 1);
    const aiv_local gap = aiv_ub_row(ub, 2);
    const int64_t count = aiv_length(span);
    aiv_load_row(ub, origin, aiv_slice_row_in(args, AIV_SLICE_MEAN_HIGH, 0), span);
    aiv_duplicate(ub->core, shift, 0, count);
    for (int64_t slice = 1; slice < plan->slices; slice++) {
        const float weight = aiv_get_value(ub->core, args->inputs[AIV_NORM_SLICE_COUNTS], slice);
        aiv_load_row(ub, gap, aiv_slice_row_in(args, AIV_SLICE_MEAN_HIGH, slice), span);
        aiv_sub(ub->core, gap, gap, origin, count);
        aiv_axpy(ub->core, shift, gap, weight / elements_of_a_channel(plan), count);
    }
    aiv_add(ub->core, origin, origin, shift, count);
    aiv_zero_non_finite(ub, origin, count);
}

/* Measured from an origin near them all, the slices' means fit a float32 with their low parts. */
static void move_to_origin(const aiv_norm_ub *ub, const aiv_args *args, aiv_range span) {
    const aiv_norm_plan *plan = args->tiling;
    const aiv_local origin = aiv_ub_row(ub, 0);
    const aiv_sum mean = aiv_ub_sum(ub, 1);
    estimate_origin(ub, args, origin, span);
    aiv_store_row(ub, aiv_channel_row_in(args, AIV_ROW_ORIGIN), origin, span);
    for (int64_t slice = 0; slice < plan->slices; slice++) {
        aiv_load_row(ub, mean.high, aiv_slice_row_in(args, AIV_SLICE_MEAN_HIGH, slice), span);
        aiv_load_row(ub, mean.low, aiv_slice_row_in(args, AIV_SLICE_MEAN_LOW, slice), span);
        aiv_sub(ub->core, mean.high, mean.high, origin, aiv_length(span));
        aiv_add(ub->core, mean.high, mean.high, mean.low, aiv_length(span));
        aiv_store_row(ub, aiv_slice_row_in(args, AIV_SLICE_MEAN, slice), mean.high, span);
    }
}

void aiv_norm_choose_origin(aiv_core *core, const aiv_args *args) {
    each_span(core, args, move_to_origin);
}

void aiv_norm_gather(aiv_core *core, const aiv_args *args) {
    const aiv_norm_job *norm = args->tiling;
    const aiv_gather_job job = {
        .plan = &norm->tiling.plan,
        .tiling = &norm->tiling.gather,
        .scalars = norm->scalars,
        .centres = aiv_slice_row_in(args, AIV_SLICE_MEAN, 0),
        .spreads = aiv_slice_row_in(args, AIV_SLICE_INVSTD, 0),
        .counts = args->inputs[AIV_NORM_SLICE_COUNTS],
        .mean_all = aiv_channel_row_in(args, AIV_ROW_MEAN),
        .invstd_all = aiv_channel_row_in(args, AIV_ROW_INVSTD),
        .running_mean = {norm->has[AIV_NORM_RUNNING_MEAN], args->inputs[AIV_NORM_RUNNING_MEAN],
                         args->outputs[AIV_NORM_RUNNING_MEAN_OUT]},
        .running_var = {norm->has[AIV_NORM_RUNNING_VAR], args->inputs[AIV_NORM_RUNNING_VAR],
                        args->outputs[AIV_NORM_RUNNING_VAR_OUT]},
        .has_origin = true,
        .origin = aiv_channel_row_in(args, AIV_ROW_ORIGIN),
        .workspace = aiv_slice_row_in(args, AIV_SLICE_ROWS, 0)};
    aiv_gather_statistics(core, &job, &aiv_gather_from_moments);
}

/* As in PyTorch, a constant channel has an invstd of 0 when eps is 0. */
static void load_invstd(const aiv_norm_ub *ub, const aiv_args *args, aiv_local row,
                        aiv_range span) {
    aiv_load_row(ub, row, aiv_channel_row_in(args, AIV_ROW_INVSTD), span);
    aiv_zero_infinite(ub, row, aiv_length(span));
}

/* row = row op input, if the call has that input. */
static void apply_input(const aiv_norm_ub *ub, const aiv_args *args, aiv_local row, aiv_row_op op,
                        aiv_norm_input input, aiv_range span) {
    const aiv_norm_job *job = args->tiling;
    if (job->has[input]) {
        aiv_load_row(ub, ub->scratch, args->inputs[input], span);
        aiv_apply_row(ub->core, op, row, row, ub->scratch, aiv_one_row(aiv_length(span)));
    }
}

/* y = (x - origin - mean) * invstd * weight + bias */
static void find_coefficients(const aiv_norm_ub *ub, const aiv_args *args, aiv_range span) {
    const aiv_local slope = aiv_ub_row(ub, 0);
    const aiv_local intercept = aiv_ub_row(ub, 1);
    load_invstd(ub, args, slope, span);
    apply_input(ub, args, slope, AIV_ROW_MUL, AIV_NORM_WEIGHT, span);
    aiv_store_row(ub, aiv_channel_row_in(args, AIV_ROW_SLOPE), slope, span);
    aiv_load_row(ub, intercept, aiv_channel_row_in(args, AIV_ROW_MEAN), span);
    aiv_mul(ub->core, intercept, intercept, slope, aiv_length(span));
    aiv_muls(ub->core, intercept, intercept, -1, aiv_length(span));
    /* The mean is tiny beside x - origin, so under an infinite slope it must not decide. */
    aiv_zero_non_finite(ub, intercept, aiv_length(span));
    apply_input(ub, args, intercept, AIV_ROW_ADD, AIV_NORM_BIAS, span);
    aiv_store_row(ub, aiv_channel_row_in(args, AIV_ROW_INTERCEPT), intercept, span);
}

void aiv_norm_coefficients(aiv_core *core, const aiv_args *args) {
    each_span(core, args, find_coefficients);
}

static aiv_local merge_slices(const aiv_norm_ub *ub, const aiv_args *args, int64_t index,
                              aiv_slice_row row, aiv_range span) {
    const aiv_norm_plan *plan = args->tiling;
    const aiv_sum sum = aiv_ub_sum(ub, index);
    aiv_sum_clear(ub, sum, aiv_length(span));
    aiv_add_matrix(ub, &plan->gather, sum, aiv_slice_row_in(args, row, 0),
                   (aiv_range){0, plan->slices}, span);
    aiv_sum_settle(ub, sum, aiv_length(span));
    return sum.high;
}

/* Rows in UB, which find_grad_coefficients clobbers. */
typedef struct grad_rows {
    aiv_local grad_bias, grad_weight, invstd;
} grad_rows;

/* grad_x = (grad_y - grad_bias / T - (x - origin - mean) * invstd * grad_weight / T) * gain */
static void find_grad_coefficients(const aiv_norm_ub *ub, const aiv_args *args, grad_rows rows,
                                   aiv_range span) {
    aiv_core *core = ub->core;
    const int64_t count = aiv_length(span);
    const aiv_local intercept = rows.grad_bias;
    const aiv_local slope = rows.grad_weight;
    const aiv_local gain = rows.invstd;
    const aiv_local minus_total = aiv_constant(ub, -elements_of_a_channel(args->tiling), count);
    aiv_div(core, intercept, intercept, minus_total, count, aiv_site("grad_mean", ub->precise));
    aiv_div(core, slope, slope, minus_total, count, aiv_site("grad_slope", ub->precise));
    aiv_mul(core, slope, slope, rows.invstd, count);
    aiv_load_row(ub, ub->scratch, aiv_channel_row_in(args, AIV_ROW_MEAN), span);
    aiv_mul(core, ub->scratch, ub->scratch, slope, count);
    aiv_zero_non_finite(ub, ub->scratch, count);
    aiv_sub(core, intercept, intercept, ub->scratch, count);

    apply_input(ub, args, gain, AIV_ROW_MUL, AIV_NORM_WEIGHT, span);
    aiv_store_row(ub, aiv_channel_row_in(args, AIV_ROW_SLOPE), slope, span);
    aiv_store_row(ub, aiv_channel_row_in(args, AIV_ROW_INTERCEPT), intercept, span);
    aiv_store_row(ub, aiv_channel_row_in(args, AIV_ROW_GAIN), gain, span);
}

static void merge_grad_sums(const aiv_norm_ub *ub, const aiv_args *args, aiv_range span) {
    const aiv_norm_job *job = args->tiling;
    grad_rows rows = {.invstd = aiv_ub_sum(ub, 0).low};
    rows.grad_bias = merge_slices(ub, args, 0, AIV_SLICE_GRAD_SUM, span);
    rows.grad_weight = merge_slices(ub, args, 1, AIV_SLICE_GRAD_DOT, span);
    load_invstd(ub, args, rows.invstd, span);
    aiv_mul(ub->core, rows.grad_weight, rows.grad_weight, rows.invstd, aiv_length(span));
    if (job->has[AIV_NORM_WEIGHT]) {
        aiv_store_row(ub, args->outputs[AIV_NORM_GRAD_WEIGHT], rows.grad_weight, span);
    }
    if (job->has[AIV_NORM_BIAS]) {
        aiv_store_row(ub, args->outputs[AIV_NORM_GRAD_BIAS], rows.grad_bias, span);
    }
    if (job->tiling.slices > 0) {
        find_grad_coefficients(ub, args, rows, span);
    }
}

void aiv_norm_merge_grad_sums(aiv_core *core, const aiv_args *args) {
    each_span(core, args, merge_grad_sums);
}
