/* Builds the tables and launches the kernel. The table of a long axis would outweigh the tensors,
 * so it is refilled, a window at a time, between launches. */
#include "kernels/interpolate/interpolate.h"
#include "kernels/interpolate/kernel.h"
#include "vector_isa/numerics/fp_env.h"

#include <string.h>

typedef struct launcher {
    aiv_resample_job job;
    aiv_resample_table tables[AIV_DIM_COUNT];
    aiv_resample_window filled[AIV_DIM_COUNT];
} launcher;

static bool create_table(aiv_sim *sim, launcher *l, aiv_resample_dim_id id) {
    const aiv_resample_dim *dim = &l->job.plan->dims[id];
    const int64_t blocks = dim->window_tiles * dim->window_pieces;
    void *headers = NULL;
    void *offsets = NULL;
    void *weights = NULL;
    aiv_resample_gm_table *table = &l->job.tables[id];
    table->headers =
        aiv_sim_table(sim, "tap_headers", AIV_INT64, blocks * AIV_HEADER_WORDS, &headers);
    table->offsets = aiv_sim_table(sim, "tap_offsets", AIV_UINT32, blocks * dim->entries, &offsets);
    table->weights =
        aiv_sim_table(sim, "tap_weights", AIV_FLOAT32, blocks * dim->entries, &weights);
    l->tables[id] = (aiv_resample_table){headers, offsets, weights};
    return headers != NULL && offsets != NULL && weights != NULL;
}

static void fill_tables(launcher *l) {
    const fenv_t callers = aiv_fp_env_enter();
    for (int32_t pass = 0; pass < l->job.plan->pass_count; pass++) {
        const aiv_resample_dim_id id = l->job.plan->passes[pass];
        if (memcmp(&l->filled[id], &l->job.windows[id], sizeof l->filled[id]) != 0) {
            l->filled[id] = l->job.windows[id];
            aiv_resample_fill_table(l->job.plan, id, l->filled[id], l->tables[id]);
        }
    }
    aiv_fp_env_leave(&callers);
}

static void find_folds(const aiv_axis_map *map, aiv_axis_fold folds[2]) {
    const fenv_t callers = aiv_fp_env_enter();
    folds[0] = aiv_axis_fold_at(map, false);
    folds[1] = aiv_axis_fold_at(map, true);
    aiv_fp_env_leave(&callers);
}

/* Moves on by `step`. After the last range it returns to the first, and gives false. */
static bool advance(aiv_range *range, int64_t step, int64_t total) {
    const int64_t begin = range->end < total ? range->end : 0;
    *range = (aiv_range){begin, aiv_lesser(begin + step, total)};
    return begin > 0;
}

/* All the pieces of some tiles come before the next tiles. */
static bool next_window(aiv_resample_job *job) {
    const aiv_resample_dim *dims = job->plan->dims;
    bool moved = false;
    for (int32_t id = AIV_DIM_COUNT - 1; id >= 0 && !moved; id--) {
        moved = advance(&job->windows[id].pieces, dims[id].window_pieces, dims[id].pieces);
    }
    for (int32_t id = AIV_DIM_COUNT - 1; id >= 0 && !moved; id--) {
        moved = advance(&job->windows[id].tiles, dims[id].window_tiles, dims[id].tiles);
    }
    return moved;
}

aiv_status aiv_interpolate_launch(aiv_sim *sim, const aiv_call *call, const aiv_launch *first) {
    const aiv_resample_plan *plan = first->args.tiling;
    if (plan->tiles == 0) {
        return AIV_OK;
    }
    launcher l = {.job.plan = plan};
    aiv_launch launch = *first;
    launch.args.inputs += aiv_interpolate_source(call);
    launch.args.tiling = &l.job;
    for (int32_t id = 0; id < AIV_DIM_COUNT; id++) {
        const aiv_resample_dim *dim = &plan->dims[id];
        l.job.windows[id] = (aiv_resample_window){{0, dim->window_tiles}, {0, dim->window_pieces}};
        find_folds(&dim->map, l.job.folds[id]);
        if (aiv_resample_has_table(dim) && !create_table(sim, &l, (aiv_resample_dim_id)id)) {
            return aiv_sim_launch(sim, &launch); /* which reports the failure, and runs nothing */
        }
    }
    aiv_status status = AIV_OK;
    do {
        fill_tables(&l);
        status = aiv_sim_launch(sim, &launch);
    } while (status == AIV_OK && next_window(&l.job));
    return status;
}
