/* grad_grid: the forward pass with the weights' derivatives, times grad_y, summed over channels. */
#include "kernels/common/coordinates.h"
#include "kernels/common/tiles.h"
#include "kernels/grid_sample/grid_sample.h"
#include "kernels/grid_sample/reader.h"
#include "kernels/grid_sample/sums.h"

/* Terms and sums have a row per axis. */
typedef struct grid_gradient {
    aiv_core *core;
    const aiv_args *args;
    const aiv_grid_geometry *geometry;
    aiv_grid_reader reader;
    int64_t lanes; /* of all rows, in whole repeats */
    aiv_local terms;
    aiv_grid_sums running;
    aiv_queue grad_y_queue, out_queue;
} grid_gradient;

static void scale_rows(const grid_gradient *job, aiv_local table, int64_t rows, aiv_local factors) {
    const aiv_grid_taps *taps = &job->reader.taps;
    for (int64_t number = 0; number < rows; number++) {
        const aiv_local row = aiv_grid_row(taps, table, number);
        aiv_mul(job->core, row, row, factors, taps->count);
    }
}

static void add_channel(const grid_gradient *job, int64_t channel) {
    const aiv_grid_taps *taps = &job->reader.taps;
    const aiv_local values = aiv_grid_read_channel(&job->reader, channel);
    const aiv_local grad_y =
        aiv_read_tile(job->core, job->grad_y_queue,
                      aiv_grid_points_in(taps, job->args->inputs[AIV_GRID_IN_GRAD_Y], channel),
                      aiv_one_row(taps->count));
    /* Bicubic taps that share a pixel cancel up to noise, whose sign an infinite grad_y would take.
     * Multiplied in first, as in PyTorch, it gives NaN. */
    const bool multiply_first = job->geometry->mode == AIV_GRID_BICUBIC;
    if (multiply_first) {
        scale_rows(job, values, taps->rows, grad_y);
    }
    for (int64_t axis = 0; axis < job->geometry->axes; axis++) {
        aiv_grid_blend(&job->reader, aiv_grid_row(taps, job->terms, axis),
                       aiv_grid_row(taps, taps->weights, axis * taps->rows), values);
    }
    if (!multiply_first) {
        scale_rows(job, job->terms, job->geometry->axes, grad_y);
    }
    aiv_free_tensor(job->core, job->grad_y_queue, grad_y);
    aiv_grid_accumulate(job->core, &job->running, job->terms, job->lanes / AIV_REPEAT_FLOATS);
}

/* Offsets that interleave the rows: element i is lane i / axes of row i % axes. */
static aiv_local interleaving(const grid_gradient *job, int64_t count) {
    const aiv_grid_taps *taps = &job->reader.taps;
    const int64_t bytes = aiv_dtype_bytes(AIV_FLOAT32);
    const aiv_coordinates place = {taps->scratch, aiv_local_at(taps->scratch, job->lanes), count};
    aiv_duplicate(job->core, job->terms, 0, count);
    aiv_coordinates_of_axis(job->core, place, job->geometry->axes, taps->count);
    aiv_coordinates_add_to(job->core, job->terms, place, bytes);
    aiv_coordinates_of_axis(job->core, place, 1, job->geometry->axes);
    aiv_coordinates_add_to(job->core, job->terms, place, taps->tile * bytes);
    return aiv_local_as(job->terms, AIV_UINT32);
}

static void write_tile(const grid_gradient *job) {
    const aiv_grid_taps *taps = &job->reader.taps;
    const int32_t axes = job->geometry->axes;
    for (int32_t axis = 0; axis < axes; axis++) {
        const aiv_local sums = aiv_grid_row(taps, job->running.sums, axis);
        aiv_mul(job->core, sums, sums, taps->axes[axis].slope, taps->count);
    }
    const int64_t count = taps->count * axes;
    const int64_t first = (taps->image * job->geometry->points + taps->first) * axes;
    const aiv_local out = aiv_alloc_tensor(job->core, job->out_queue, AIV_FLOAT32);
    aiv_gather(job->core, out, job->running.sums, interleaving(job, count), 0, count);
    aiv_write_tile(job->core, job->out_queue,
                   aiv_global_at(job->args->outputs[AIV_GRID_OUT_GRAD_GRID], first), out,
                   aiv_one_row(count));
}

void aiv_grid_grad_grid_kernel(aiv_core *core, const aiv_args *args) {
    const aiv_grid_plan *plan = args->tiling;
    const aiv_range tiles = aiv_split_range(&plan->reading.split, aiv_get_block_idx(core));
    if (tiles.begin == tiles.end) {
        return;
    }
    grid_gradient job = {
        .core = core,
        .args = args,
        .geometry = &plan->geometry,
        .lanes = aiv_align_up(plan->geometry.axes * plan->reading.tile, AIV_REPEAT_FLOATS)};
    job.reader = aiv_grid_open_reader(core, args);
    job.grad_y_queue = aiv_planned_queue(core, &plan->base, "grad_y", AIV_VECIN);
    job.terms = aiv_planned_zeros(core, &plan->base, "terms", AIV_FLOAT32);
    const aiv_local sums = aiv_planned_buffer(core, &plan->base, "sums", AIV_FLOAT32);
    job.running = (aiv_grid_sums){plan->geometry.compensated, sums, aiv_local_at(sums, job.lanes),
                                  AIV_REPEAT_FLOATS, AIV_REPEAT_FLOATS};
    job.out_queue = aiv_planned_queue(core, &plan->base, "grad_grid", AIV_VECOUT);
    for (int64_t tile = tiles.begin; tile < tiles.end; tile++) {
        aiv_grid_start_tile(&job.reader, tile);
        aiv_duplicate(core, sums, 0, aiv_grid_sum_parts(&plan->geometry) * job.lanes);
        for (int64_t channel = 0; channel < plan->geometry.channels; channel++) {
            add_channel(&job, channel);
        }
        write_tile(&job);
    }
}
