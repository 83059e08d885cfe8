#include "kernels/grid_sample/reader.h"

#include "kernels/common/tiles.h"
#include "kernels/grid_sample/grid_sample.h"

static aiv_global plane_of(const aiv_grid_reader *reader, int64_t channel) {
    const aiv_grid_geometry *geometry = &reader->plan->geometry;
    return aiv_global_at(reader->x,
                         (reader->taps.image * geometry->channels + channel) * geometry->plane);
}

static aiv_local scratch_table(const aiv_grid_reader *reader, int64_t number) {
    return aiv_local_at(reader->taps.scratch, number * aiv_grid_table_lanes(&reader->taps));
}

static void clear_x(const aiv_grid_reader *reader, int64_t floats) {
    const aiv_local buffer = aiv_alloc_tensor(reader->core, reader->x_queue, AIV_FLOAT32);
    aiv_duplicate(reader->core, buffer, 0, floats);
    aiv_free_tensor(reader->core, reader->x_queue, buffer);
}

/* ---- Variant `gather`: the plane passes through UB in windows, with a zero after them ---- */

/* The offsets into the window at `start`. A pixel beyond either end gets that of the zero. */
static void aim_at_window(const aiv_grid_reader *reader, int64_t start) {
    aiv_core *core = reader->core;
    const int64_t lanes = aiv_grid_table_lanes(&reader->taps);
    const aiv_local offsets = aiv_local_as(scratch_table(reader, 1), AIV_INT32);
    const aiv_local bits = aiv_local_as(offsets, AIV_UINT32);
    aiv_adds(core, offsets, reader->taps.pixels, (int32_t)-start, lanes);
    /* Without its sign bit, a negative offset is a large one. */
    aiv_shift_left(core, bits, bits, 1, lanes);
    aiv_shift_right(core, bits, bits, 1, lanes);
    aiv_mins(core, offsets, offsets, (int32_t)reader->plan->reading.window, lanes);
    aiv_muls(core, offsets, offsets, sizeof(float), lanes);
}

static void gather_window(const aiv_grid_reader *reader, aiv_local dst, int64_t channel,
                          int64_t start) {
    const aiv_grid_plan *plan = reader->plan;
    const int64_t length = aiv_lesser(plan->reading.window, plan->geometry.plane - start);
    const aiv_local window =
        aiv_read_tile(reader->core, reader->x_queue,
                      aiv_global_at(plane_of(reader, channel), start), aiv_one_row(length));
    /* A plane that fits needs one set of offsets for all channels. */
    if (plan->reading.windows > 1 || channel == 0) {
        aim_at_window(reader, start);
    }
    aiv_gather(reader->core, dst, window, aiv_local_as(scratch_table(reader, 1), AIV_UINT32), 0,
               aiv_grid_table_lanes(&reader->taps));
    aiv_free_tensor(reader->core, reader->x_queue, window);
}

/* Every window but one gives a tap zero bits, so Or merges them exactly. */
static void sweep_plane(const aiv_grid_reader *reader, int64_t channel) {
    const aiv_grid_reading *reading = &reader->plan->reading;
    const aiv_local merged = aiv_local_as(reader->values, AIV_UINT16);
    gather_window(reader, reader->values, channel, 0);
    for (int64_t window = 1; window < reading->windows; window++) {
        const aiv_local part = scratch_table(reader, 2);
        gather_window(reader, part, channel, window * reading->window);
        aiv_or(reader->core, merged, merged, aiv_local_as(part, AIV_UINT16),
               2 * aiv_grid_table_lanes(&reader->taps));
    }
}

/* ---- Variant `direct`: one strided DMA brings a tap's pixel from several planes ---- */

/* Block `point * channels + c` of the result starts with that point's value in channel c. */
static aiv_local stage_row(const aiv_grid_reader *reader, int32_t row, int64_t first_channel,
                           int64_t channels) {
    aiv_core *core = reader->core;
    const aiv_grid_taps *taps = &reader->taps;
    const aiv_dtype dtype = aiv_dtype_of(reader->x);
    const int64_t block = AIV_BLOCK_BYTES / aiv_dtype_bytes(dtype);
    const aiv_rows rows = {channels, 1, reader->plan->geometry.plane, block};
    const aiv_global planes = plane_of(reader, first_channel);
    clear_x(reader, taps->count * channels * AIV_GRID_BLOCK_LANES);
    const aiv_local stage = aiv_alloc_tensor(core, reader->x_queue, dtype);
    for (int64_t point = 0; point < taps->count; point++) {
        const int64_t pixel = aiv_get_value_int(core, aiv_grid_row(taps, taps->pixels, row), point);
        if (pixel != AIV_GRID_NO_PIXEL) {
            aiv_copy_rows_in(core, aiv_local_at(stage, point * channels * block),
                             aiv_global_at(planes, pixel), rows);
        }
    }
    aiv_enque(core, reader->x_queue, stage);
    return aiv_deque(core, reader->x_queue);
}

static void fetch_channels(const aiv_grid_reader *reader, int64_t first_channel) {
    aiv_core *core = reader->core;
    const aiv_grid_taps *taps = &reader->taps;
    const int64_t channels =
        aiv_lesser(reader->plan->reading.staged, reader->plan->geometry.channels - first_channel);
    const aiv_dtype dtype = aiv_dtype_of(reader->x);
    const aiv_local narrow = aiv_local_as(scratch_table(reader, 1), dtype);
    const aiv_local offsets =
        aiv_grid_ramp(core, scratch_table(reader, 0), channels * AIV_BLOCK_BYTES, taps->count);
    for (int32_t row = 0; row < taps->rows; row++) {
        const aiv_local stage = stage_row(reader, row, first_channel, channels);
        for (int64_t channel = 0; channel < channels; channel++) {
            const aiv_local values = aiv_grid_row(taps, reader->values, channel * taps->rows + row);
            aiv_gather(core, dtype == AIV_FLOAT32 ? values : narrow, stage, offsets,
                       channel * AIV_BLOCK_BYTES, taps->count);
            if (dtype != AIV_FLOAT32) {
                aiv_cast(core, values, narrow, AIV_CAST_NONE, taps->count);
            }
        }
        aiv_free_tensor(core, reader->x_queue, stage);
    }
}

/* ---- Both ---- */

aiv_grid_reader aiv_grid_open_reader(aiv_core *core, const aiv_args *args) {
    const aiv_grid_plan *plan = args->tiling;
    aiv_grid_reader reader = {.core = core, .plan = plan, .x = args->inputs[AIV_GRID_IN_X]};
    reader.taps =
        aiv_grid_open_taps(core, args, &plan->base, plan->reading.tile, plan->geometry.gradient);
    reader.x_queue = aiv_planned_queue(core, &plan->base, "x", AIV_VECIN);
    if (plan->reading.direct) {
        reader.values = aiv_planned_buffer(core, &plan->base, "values", AIV_FLOAT32);
    } else {
        reader.values = scratch_table(&reader, 0);
        clear_x(&reader, plan->reading.window + AIV_GRID_BLOCK_LANES);
    }
    return reader;
}

void aiv_grid_start_tile(aiv_grid_reader *reader, int64_t tile) {
    const aiv_grid_reading *reading = &reader->plan->reading;
    aiv_grid_find_taps(&reader->taps, tile / reading->tiles, tile % reading->tiles * reading->tile);
}

aiv_local aiv_grid_read_channel(const aiv_grid_reader *reader, int64_t channel) {
    if (!reader->plan->reading.direct) {
        sweep_plane(reader, channel);
        return reader->values;
    }
    const int64_t staged = channel % reader->plan->reading.staged;
    if (staged == 0) {
        fetch_channels(reader, channel);
    }
    return aiv_grid_row(&reader->taps, reader->values, staged * reader->taps.rows);
}

void aiv_grid_blend(const aiv_grid_reader *reader, aiv_local dst, aiv_local weights,
                    aiv_local values) {
    const aiv_grid_taps *taps = &reader->taps;
    aiv_mul(reader->core, dst, weights, values, taps->count);
    for (int32_t row = 1; row < taps->rows; row++) {
        aiv_mul_add_dst(reader->core, dst, aiv_grid_row(taps, weights, row),
                        aiv_grid_row(taps, values, row), taps->count);
    }
}
