/* The host's part: the constant tables, and the order of the launches. */
#include "kernels/sync_batch_norm/norm/norm.h"
#include "kernels/sync_batch_norm/norm/signature.h"

static void add_slice_tables(aiv_sim *sim, const aiv_call *call, const aiv_norm_plan *plan,
                             aiv_global *inputs) {
    void *start_data = NULL;
    void *count_data = NULL;
    inputs[AIV_NORM_SLICE_STARTS] =
        aiv_sim_table(sim, "slice_starts", AIV_INT64, plan->slices + 1, &start_data);
    inputs[AIV_NORM_SLICE_COUNTS] =
        aiv_sim_table(sim, "slice_counts", AIV_FLOAT32, plan->slices, &count_data);
    int64_t *starts = start_data;
    float *counts = count_data;
    if (starts == NULL || counts == NULL || plan->slices == 0) {
        return;
    }
    starts[0] = 0;
    for (int64_t rank = 0, slice = 0; rank < aiv_rank_count(call); rank++) {
        for (int64_t left = aiv_rank_size(call, rank); left > 0; slice++) {
            const int64_t samples = aiv_lesser(left, plan->slice_samples);
            starts[slice + 1] = starts[slice] + samples;
            counts[slice] = (float)(samples * plan->geometry.spatial);
            left -= samples;
        }
    }
}

static aiv_global offset_tables(aiv_sim *sim, const aiv_norm_plan *plan) {
    void *data = NULL;
    const int64_t columns = plan->tile_columns;
    const aiv_global table = aiv_sim_table(sim, "offsets", AIV_UINT32, 2 * columns, &data);
    const int64_t spatial = columns / plan->group;
    uint32_t *offsets = data;
    for (int64_t i = 0; offsets != NULL && i < columns; i++) {
        const int64_t transposed = i % plan->group * spatial + i / plan->group;
        offsets[i] = (uint32_t)(i / spatial * AIV_FLOAT_BYTES);
        offsets[columns + i] = (uint32_t)(transposed * AIV_FLOAT_BYTES);
    }
    return table;
}

/* After a failure, the later launches do nothing and return it again. */
static aiv_status run(aiv_sim *sim, aiv_launch launch, aiv_kernel *kernel, int64_t cores) {
    launch.kernel = kernel;
    launch.cores = aiv_lesser(launch.cores, cores);
    return aiv_sim_launch(sim, &launch);
}

aiv_status aiv_norm_launch(aiv_sim *sim, const aiv_call *call, const aiv_launch *first) {
    const aiv_norm_plan *plan = first->args.tiling;
    aiv_global inputs[AIV_NORM_INPUTS] = {0};
    for (int32_t i = 0; call->op->inputs[i].name != NULL; i++) {
        const bool is_grad_y = plan->geometry.backward && i == IN_GRAD_Y;
        inputs[is_grad_y ? AIV_NORM_GRAD_Y : i] = first->args.inputs[i];
    }
    add_slice_tables(sim, call, plan, inputs);
    if (plan->across_channels) {
        inputs[AIV_NORM_OFFSETS] = offset_tables(sim, plan);
    }
    aiv_launch launch = *first;
    launch.args.inputs = inputs;

    const int64_t channel_cores = plan->gather.owners.cores;
    (void)run(sim, launch, aiv_norm_rank_statistics, plan->sums.cores);
    (void)run(sim, launch, aiv_norm_choose_origin, plan->slices > 0 ? channel_cores : 0);
    (void)run(sim, launch, aiv_norm_gather, plan->gather.cores);
    if (plan->geometry.backward) {
        (void)run(sim, launch, aiv_norm_rank_grad_sums, plan->sums.cores);
        (void)run(sim, launch, aiv_norm_merge_grad_sums, channel_cores);
    } else {
        (void)run(sim, launch, aiv_norm_coefficients, channel_cores);
    }
    return run(sim, launch, aiv_norm_elements, plan->elements.cores);
}
