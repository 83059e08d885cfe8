/* grad_x, without atomics. The core that owns a share goes through all the points of its image,
 * keeps the taps that fall in its band, and adds weight times grad_y to their pixels. */
#include "kernels/common/tiles.h"
#include "kernels/grid_sample/band.h"
#include "kernels/grid_sample/grid_sample.h"
#include "kernels/grid_sample/taps.h"

typedef struct owner {
    aiv_core *core;
    const aiv_args *args;
    const aiv_grid_plan *plan;
    aiv_grid_taps taps;
    aiv_grid_band band;
    int64_t image, first_channel; /* of the current share */
    aiv_local point_offsets;      /* a table: each tap's point, as an offset into grad_y's tile */
    aiv_local channel_offsets;    /* a row per channel, filled with its offset in that tile */
    aiv_local owned, products, transpose_space, terms;
    aiv_queue in_queue, out_queue;
} owner;

static int64_t grad_y_step(const owner *job) {
    return job->taps.tile + AIV_GRID_ROW_GAP;
}

static int64_t pack(const owner *job, aiv_local dst, aiv_local table) {
    const aiv_gather_mask_params one_repeat = AIV_GATHER_MASK_PARAMS_INIT;
    return aiv_gather_mask_bits(job->core, dst, table, job->owned, true,
                                aiv_grid_table_lanes(&job->taps), one_repeat);
}

/* Packs the pixels and weights of the band's taps in place, and their point offsets into the
 * scratch. Returns their number. */
static int64_t keep_owned_taps(const owner *job) {
    const aiv_grid_taps *taps = &job->taps;
    const aiv_local scratch = aiv_local_as(taps->scratch, AIV_INT32);
    aiv_grid_mark_range(job->core, job->owned, taps->pixels, scratch, job->band.pixels,
                        aiv_grid_table_lanes(taps));
    const int64_t kept = pack(job, taps->pixels, taps->pixels);
    if (kept > 0) {
        pack(job, taps->weights, taps->weights);
        /* The last batch is made in full, so the offsets past its end must be harmless. */
        aiv_duplicate(job->core, scratch, 0, aiv_align_up(kept, job->plan->summing.rows));
        pack(job, scratch, job->point_offsets);
    }
    return kept;
}

/* A row per kept tap, from `first` on: its weight times its point's grad_y in every channel. They
 * are made with a row per channel, which needs no broadcast, and then transposed. */
static void make_terms(const owner *job, aiv_local grad_y, int64_t first) {
    const int64_t width = aiv_grid_band_width(&job->band);
    const int64_t rows = job->plan->summing.rows;
    const int64_t blocks = rows / AIV_BLOCK_FLOATS;
    const aiv_binary_repeat_params each_channel = {1, 1, 1, blocks, blocks, 0};
    const aiv_local points = aiv_local_at(aiv_local_as(job->taps.scratch, AIV_INT32), first);
    const aiv_local offsets = aiv_local_as(job->terms, AIV_INT32);
    aiv_add_repeat(job->core, offsets, job->channel_offsets, points, aiv_mask_lanes(rows), width,
                   each_channel);
    aiv_gather(job->core, job->products, grad_y, aiv_local_as(offsets, AIV_UINT32), 0,
               width * rows);
    aiv_mul_repeat(job->core, job->products, job->products, aiv_local_at(job->taps.weights, first),
                   aiv_mask_lanes(rows), width, each_channel);
    aiv_transpose_ext(job->core, job->terms, job->products, job->transpose_space,
                      (aiv_transpose_params){1, width, 1, rows, AIV_TRANSPOSE_NCHW2NHWC});
}

static void add_tile(owner *job, int64_t first_point) {
    const aiv_grid_taps *taps = &job->taps;
    aiv_grid_find_taps(&job->taps, job->image, first_point);
    const int64_t kept = keep_owned_taps(job);
    if (kept == 0) {
        return;
    }
    const aiv_local grad_y = aiv_read_tile(
        job->core, job->in_queue,
        aiv_grid_points_in(taps, job->args->inputs[AIV_GRID_IN_GRAD_Y], job->first_channel),
        (aiv_rows){job->band.channels, taps->count, job->plan->geometry.points, grad_y_step(job)});
    for (int64_t first = 0; first < kept; first += job->plan->summing.rows) {
        const int64_t rows = aiv_lesser(job->plan->summing.rows, kept - first);
        make_terms(job, grad_y, first);
        aiv_grid_add_to_band(&job->band, aiv_local_at(taps->pixels, first), job->terms, rows);
    }
    aiv_free_tensor(job->core, job->in_queue, grad_y);
}

/* Turns the finished band back into planes. */
static void write_band(const owner *job) {
    aiv_core *core = job->core;
    const aiv_grid_geometry *geometry = &job->plan->geometry;
    const aiv_grid_band *band = &job->band;
    const int64_t bytes = aiv_dtype_bytes(AIV_FLOAT32);
    const int64_t step = aiv_grid_band_step(band);
    const int64_t chunk = job->taps.tile / aiv_grid_sum_parts(geometry);
    const aiv_local offsets = aiv_grid_ramp(core, job->taps.scratch, step * bytes, chunk);
    const aiv_global planes =
        aiv_global_at(job->args->outputs[AIV_GRID_OUT_GRAD_X],
                      (job->image * geometry->channels + job->first_channel) * geometry->plane);
    for (int64_t pixel = band->pixels.begin; pixel < band->pixels.end; pixel += chunk) {
        const int64_t count = aiv_lesser(chunk, band->pixels.end - pixel);
        const aiv_global home = aiv_global_at(band->home, (pixel - band->pixels.begin) * step);
        const aiv_local sums = aiv_read_tile(core, job->in_queue, home, aiv_one_row(count * step));
        for (int64_t channel = 0; channel < band->channels; channel++) {
            const aiv_local out = aiv_alloc_tensor(core, job->out_queue, AIV_FLOAT32);
            aiv_gather(core, out, sums, offsets, channel * bytes, count);
            aiv_write_tile(core, job->out_queue,
                           aiv_global_at(planes, channel * geometry->plane + pixel), out,
                           aiv_one_row(count));
        }
        aiv_free_tensor(core, job->in_queue, sums);
    }
}

static void start_share(owner *job, int64_t share) {
    const aiv_grid_geometry *geometry = &job->plan->geometry;
    const aiv_grid_summing *summing = &job->plan->summing;
    const int64_t begin = share % summing->bands * summing->band;
    job->image = share / summing->bands / summing->groups;
    job->first_channel = share / summing->bands % summing->groups * summing->channels;
    job->band.pixels = (aiv_range){begin, aiv_lesser(begin + summing->band, geometry->plane)};
    job->band.channels = aiv_lesser(summing->channels, geometry->channels - job->first_channel);
    aiv_grid_clear_band(&job->band);

    /* The channels that round the width up repeat the last one. */
    const int64_t row_bytes = grad_y_step(job) * aiv_dtype_bytes(AIV_FLOAT32);
    for (int64_t channel = 0; channel < aiv_grid_band_width(&job->band); channel++) {
        aiv_duplicate(job->core, aiv_local_at(job->channel_offsets, channel * summing->rows),
                      (int32_t)(aiv_lesser(channel, job->band.channels - 1) * row_bytes),
                      summing->rows);
    }
}

static owner open_owner(aiv_core *core, const aiv_args *args) {
    const aiv_grid_plan *plan = args->tiling;
    const aiv_grid_summing *summing = &plan->summing;
    const aiv_plan map = aiv_plan_of_phase(&plan->base, 1);
    const int64_t home = aiv_get_block_idx(core) * summing->band * summing->channels *
                         aiv_grid_sum_parts(&plan->geometry);
    owner job = {.core = core, .args = args, .plan = plan, .band = {.core = core, .plan = plan}};
    job.band.home = aiv_global_at(aiv_global_as(args->workspace, AIV_FLOAT32), home);
    job.taps = aiv_grid_open_taps(core, args, &map, summing->tile, false);
    job.point_offsets = aiv_planned_buffer(core, &map, "point_offsets", AIV_INT32);
    job.owned = aiv_planned_buffer(core, &map, "owned", AIV_UINT32);
    job.in_queue = aiv_planned_queue(core, &map, "grad_y", AIV_VECIN);
    job.channel_offsets = aiv_planned_buffer(core, &map, "channel_offsets", AIV_INT32);
    job.products = aiv_planned_buffer(core, &map, "products", AIV_FLOAT32);
    job.transpose_space = aiv_planned_buffer(core, &map, "transpose", AIV_UINT8);
    job.terms = aiv_planned_buffer(core, &map, "terms", AIV_FLOAT32);
    job.band.slots = aiv_planned_zeros(core, &map, "sums", AIV_FLOAT32);
    job.out_queue = aiv_planned_queue(core, &map, "grad_x", AIV_VECOUT);
    for (int32_t row = 0; row < job.taps.rows; row++) {
        aiv_grid_ramp(core, aiv_grid_row(&job.taps, job.point_offsets, row),
                      aiv_dtype_bytes(AIV_FLOAT32), summing->tile);
    }
    return job;
}

void aiv_grid_grad_x_kernel(aiv_core *core, const aiv_args *args) {
    const aiv_grid_plan *plan = args->tiling;
    const aiv_range shares = aiv_split_range(&plan->summing.split, aiv_get_block_idx(core));
    if (shares.begin == shares.end) {
        return;
    }
    owner job = open_owner(core, args);
    for (int64_t share = shares.begin; share < shares.end; share++) {
        start_share(&job, share);
        for (int64_t first = 0; first < plan->geometry.points; first += plan->summing.tile) {
            add_tile(&job, first);
        }
        write_band(&job);
    }
}
