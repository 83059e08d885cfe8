/* y: for each tile of points and each channel, the weighted sum of x at the taps. */
#include "kernels/common/tiles.h"
#include "kernels/grid_sample/grid_sample.h"
#include "kernels/grid_sample/reader.h"

void aiv_grid_sample_kernel(aiv_core *core, const aiv_args *args) {
    const aiv_grid_plan *plan = args->tiling;
    const aiv_range tiles = aiv_split_range(&plan->reading.split, aiv_get_block_idx(core));
    if (tiles.begin == tiles.end) {
        return;
    }
    aiv_grid_reader reader = aiv_grid_open_reader(core, args);
    const aiv_grid_taps *taps = &reader.taps;
    const aiv_queue y_queue = aiv_planned_queue(core, &plan->base, "y", AIV_VECOUT);
    for (int64_t tile = tiles.begin; tile < tiles.end; tile++) {
        aiv_grid_start_tile(&reader, tile);
        for (int64_t channel = 0; channel < plan->geometry.channels; channel++) {
            const aiv_local values = aiv_grid_read_channel(&reader, channel);
            const aiv_local y = aiv_alloc_tensor(core, y_queue, AIV_FLOAT32);
            aiv_grid_blend(&reader, y, taps->weights, values);
            aiv_write_tile(core, y_queue, aiv_grid_points_in(taps, args->outputs[0], channel), y,
                           aiv_one_row(taps->count));
        }
    }
}
