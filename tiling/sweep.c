#include "tiling/sweep.h"

#include "tiling/arithmetic.h"

/* Beyond any UB, yet safe to multiply by a size in bytes. */
static const int64_t TOO_MANY = INT64_C(1) << 40;

int64_t aiv_box_count(aiv_box box) {
    return aiv_box_steps(box).on[0] * box.on[0];
}

aiv_box aiv_box_steps(aiv_box box) {
    aiv_box steps = {.on[AIV_POOL_AXES - 1] = 1};
    for (int32_t a = AIV_POOL_AXES - 1; a > 0; a--) {
        steps.on[a - 1] = steps.on[a] * box.on[a];
    }
    return steps;
}

/* The largest box of at most `limit` elements that is contiguous in `whole`. Groups of taps are
 * such boxes too, and so come in the order that the tie rules need. */
static aiv_box leading_box(aiv_box whole, int64_t limit) {
    limit = aiv_lesser(limit, TOO_MANY);
    aiv_box box;
    for (int32_t a = AIV_POOL_AXES - 1; a >= 0; a--) {
        box.on[a] = aiv_lesser(whole.on[a], limit);
        limit /= box.on[a];
    }
    return box;
}

static aiv_box taps_of(const aiv_sweep_plan *sweep) {
    aiv_box taps;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        taps.on[a] = sweep->axes[a].window.taps;
    }
    return taps;
}

static aiv_box tile_grid(const aiv_sweep_plan *sweep) {
    aiv_box grid;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        grid.on[a] = aiv_ceil_div(sweep->result.on[a], sweep->tile.on[a]);
    }
    return grid;
}

aiv_box aiv_sweep_tile_begin(const aiv_sweep_plan *sweep, int64_t index) {
    const aiv_box grid = tile_grid(sweep);
    aiv_box begin;
    for (int32_t a = AIV_POOL_AXES - 1; a >= 0; a--) {
        begin.on[a] = index % grid.on[a] * sweep->tile.on[a];
        index /= grid.on[a];
    }
    return begin;
}

static void shape_tile(aiv_sweep_plan *sweep) {
    sweep->tile = leading_box(sweep->result, sweep->reduces ? 1 : sweep->tile_elements);
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        /* Tiles that start at multiples of the divisor share their tables. */
        if (sweep->tile.on[a] < sweep->result.on[a] && sweep->tile.on[a] > sweep->axes[a].divisor) {
            sweep->tile.on[a] = aiv_align_down(sweep->tile.on[a], sweep->axes[a].divisor);
        }
    }
    sweep->lanes = aiv_box_count(sweep->tile);
}

static int64_t patch_size(const aiv_sweep_plan *sweep, int32_t a) {
    const aiv_sweep_axis *axis = &sweep->axes[a];
    const int64_t tile = sweep->tile.on[a];
    const bool one_phase = tile == sweep->result.on[a] || tile % axis->divisor == 0;
    const int64_t phase = one_phase ? axis->shift % axis->divisor : axis->divisor - 1;
    const int64_t last_window = (phase + tile - 1) / axis->divisor;
    const int64_t last = aiv_window_position(&axis->window, last_window, sweep->group.on[a] - 1);
    return aiv_lesser(last + axis->window.before + 1, axis->window.size);
}

static void shape_patch(aiv_sweep_plan *sweep) {
    sweep->group = leading_box(taps_of(sweep), sweep->patch_taps);
    sweep->run_axis = 0;
    sweep->tap_lanes = 1;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        sweep->patch.on[a] = patch_size(sweep, a);
        sweep->tap_lanes *= aiv_lesser(
            sweep->group.on[a], aiv_ceil_div(sweep->patch.on[a], sweep->axes[a].window.dilation));
        sweep->run_axis = sweep->patch.on[a] < sweep->axes[a].window.size ? a : sweep->run_axis;
    }
    int64_t elements = 1;
    for (int32_t a = AIV_POOL_AXES - 1; a >= 0; a--) {
        sweep->pitch.on[a] = elements;
        elements = aiv_product_up_to(elements, sweep->patch.on[a], TOO_MANY);
        elements = a == sweep->run_axis ? aiv_align_up(elements, sweep->row_align) : elements;
    }
    sweep->patch_elements = elements;
}

void aiv_sweep_shape(aiv_sweep_plan *sweep) {
    shape_tile(sweep);
    shape_patch(sweep);
}

int64_t aiv_sweep_tiles(const aiv_sweep_plan *sweep) {
    return aiv_box_count(tile_grid(sweep));
}

int64_t aiv_sweep_taps(const aiv_sweep_plan *sweep) {
    return aiv_box_count(leading_box(taps_of(sweep), TOO_MANY));
}
