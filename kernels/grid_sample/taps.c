#include "kernels/grid_sample/taps.h"

#include "kernels/common/tiles.h"
#include "kernels/grid_sample/grid_sample.h"

/* Hands out consecutive pieces of a buffer. */
static aiv_local take(aiv_local *rest, int64_t count, aiv_dtype dtype) {
    const aiv_local piece = aiv_local_as(*rest, dtype);
    *rest = aiv_local_at(*rest, count);
    return piece;
}

static void share_out(aiv_grid_taps *taps, aiv_local bits, aiv_local slopes) {
    aiv_grid_locator *locator = &taps->locator;
    const int64_t tile = taps->tile;
    aiv_local rest = taps->scratch;
    locator->coordinate = take(&rest, tile, AIV_FLOAT32);
    locator->fraction = take(&rest, tile, AIV_FLOAT32);
    locator->spare = take(&rest, tile, AIV_FLOAT32);
    locator->cell = take(&rest, tile, AIV_INT32);
    locator->shift = take(&rest, tile, AIV_INT32);
    locator->spare_int = take(&rest, tile, AIV_INT32);
    locator->bits = take(&bits, aiv_grid_bits_bytes(tile), AIV_UINT8);
    for (int32_t number = 0; number < locator->geometry->axes; number++) {
        aiv_grid_axis *axis = &taps->axes[number];
        axis->slope = take(&slopes, tile, AIV_FLOAT32);
        for (int32_t tap = 0; tap < aiv_grid_axis_taps(locator->geometry); tap++) {
            axis->inside[tap] = take(&bits, aiv_grid_bits_bytes(tile), AIV_UINT8);
            axis->index[tap] = take(&rest, tile, AIV_INT32);
            axis->weight[tap] = take(&rest, tile, AIV_FLOAT32);
            axis->derivative[tap] = take(&rest, locator->derivatives ? tile : 0, AIV_FLOAT32);
        }
    }
}

aiv_grid_taps aiv_grid_open_taps(aiv_core *core, const aiv_args *args, const aiv_plan *map,
                                 int64_t tile, bool derivatives) {
    const aiv_grid_geometry *geometry = &((const aiv_grid_plan *)args->tiling)->geometry;
    aiv_grid_taps taps = {
        .rows = aiv_grid_point_taps(geometry),
        .tile = tile,
        .locator = {.core = core, .geometry = geometry, .derivatives = derivatives},
        .grid = args->inputs[AIV_GRID_IN_GRID]};
    taps.grid_queue = aiv_planned_queue(core, map, "grid", AIV_VECIN);
    taps.scratch = aiv_planned_zeros(core, map, "scratch", AIV_FLOAT32);
    const aiv_local bits = aiv_planned_buffer(core, map, "bits", AIV_UINT8);
    share_out(&taps, bits, aiv_planned_buffer(core, map, "slopes", AIV_FLOAT32));
    taps.pixels = aiv_planned_zeros(core, map, "pixels", AIV_INT32);
    taps.weights = aiv_planned_zeros(core, map, "weights", AIV_FLOAT32);
    return taps;
}

/* Which of an axis's taps a row of the tables takes. The x axis varies fastest. */
static int32_t tap_on_axis(const aiv_grid_taps *taps, int32_t row, int32_t axis) {
    const int32_t axis_taps = aiv_grid_axis_taps(taps->locator.geometry);
    for (int32_t passed = 0; passed < axis; passed++) {
        row /= axis_taps;
    }
    return row % axis_taps;
}

/* An index that is outside may wrap around here; its pixel is replaced afterwards. */
static void find_pixels(const aiv_grid_taps *taps, int32_t row, aiv_local no_pixel) {
    aiv_core *core = taps->locator.core;
    const aiv_grid_geometry *geometry = taps->locator.geometry;
    const aiv_local pixels = aiv_grid_row(taps, taps->pixels, row);
    const int32_t last = geometry->axes - 1;
    aiv_local outer = taps->axes[last].index[tap_on_axis(taps, row, last)];
    for (int32_t axis = last - 1; axis >= 0; axis--) {
        aiv_muls(core, pixels, outer, (int32_t)geometry->size[axis], taps->count);
        aiv_add(core, pixels, pixels, taps->axes[axis].index[tap_on_axis(taps, row, axis)],
                taps->count);
        outer = pixels;
    }
    for (int32_t axis = 0; axis <= last; axis++) {
        const aiv_local inside = taps->axes[axis].inside[tap_on_axis(taps, row, axis)];
        aiv_grid_replace_unless(core, pixels, inside, no_pixel, taps->count);
    }
}

static aiv_local factor_of(const aiv_grid_taps *taps, int32_t row, int32_t axis, int32_t table) {
    const int32_t tap = tap_on_axis(taps, row, axis);
    const bool derived = taps->locator.derivatives && axis == table;
    return derived ? taps->axes[axis].derivative[tap] : taps->axes[axis].weight[tap];
}

static void find_weights(const aiv_grid_taps *taps, int32_t row, int32_t table) {
    const aiv_local weights = aiv_grid_row(taps, taps->weights, table * taps->rows + row);
    aiv_local product = factor_of(taps, row, 0, table);
    for (int32_t axis = 1; axis < taps->locator.geometry->axes; axis++) {
        aiv_mul(taps->locator.core, weights, product, factor_of(taps, row, axis, table),
                taps->count);
        product = weights;
    }
}

static void locate_axes(const aiv_grid_taps *taps) {
    aiv_core *core = taps->locator.core;
    const aiv_grid_geometry *geometry = taps->locator.geometry;
    const int64_t point = taps->image * geometry->points + taps->first;
    const aiv_local grid =
        aiv_read_tile(core, taps->grid_queue, aiv_global_at(taps->grid, point * geometry->axes),
                      aiv_one_row(taps->count * geometry->axes));
    for (int32_t axis = 0; axis < geometry->axes; axis++) {
        aiv_grid_locate(&taps->locator, grid, axis, &taps->axes[axis]);
    }
    aiv_free_tensor(core, taps->grid_queue, grid);
}

void aiv_grid_find_taps(aiv_grid_taps *taps, int64_t image, int64_t first) {
    aiv_core *core = taps->locator.core;
    const aiv_grid_geometry *geometry = taps->locator.geometry;
    taps->image = image;
    taps->first = first;
    taps->count = aiv_lesser(taps->tile, geometry->points - first);
    taps->locator.count = taps->count;
    locate_axes(taps);

    const aiv_local no_pixel = taps->locator.spare_int;
    aiv_duplicate(core, no_pixel, AIV_GRID_NO_PIXEL, taps->count);
    if (taps->count < taps->tile) {
        aiv_duplicate(core, taps->pixels, AIV_GRID_NO_PIXEL, aiv_grid_table_lanes(taps));
    }
    const int32_t tables = taps->locator.derivatives ? geometry->axes : 1;
    for (int32_t row = 0; row < taps->rows; row++) {
        find_pixels(taps, row, no_pixel);
        for (int32_t table = 0; table < tables; table++) {
            find_weights(taps, row, table);
        }
    }
}
