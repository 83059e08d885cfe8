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

/* ---- By window: the tile's span passes through a buffer that ends with a zero ---- */

/* Only floats can be reduced, so the ends are rounded outwards. */
static aiv_range span_of_taps(const aiv_grid_reader *reader) {
    aiv_core *core = reader->core;
    const int64_t lanes = aiv_grid_table_lanes(&reader->taps);
    const aiv_local floats = scratch_table(reader, 0);
    const aiv_local space = scratch_table(reader, 1);
    const aiv_local extreme = scratch_table(reader, 2);
    aiv_cast(core, floats, reader->taps.pixels, AIV_CAST_FLOOR, lanes);
    aiv_reduce_min(core, extreme, floats, space, lanes, false);
    const int64_t begin = (int64_t)aiv_get_value(core, extreme, 0);
    /* AIV_GRID_NO_PIXEL wraps around to the least int32. */
    aiv_adds(core, aiv_local_as(space, AIV_INT32), reader->taps.pixels, 1, lanes);
    aiv_cast(core, floats, aiv_local_as(space, AIV_INT32), AIV_CAST_CEIL, lanes);
    aiv_reduce_max(core, extreme, floats, space, lanes, false);
    const int64_t end =
        aiv_lesser((int64_t)aiv_get_value(core, extreme, 0), reader->plan->geometry.plane);
    return begin < end ? (aiv_range){begin, end} : (aiv_range){0, 1};
}

static bool spans_one_window(const aiv_grid_reader *reader) {
    return reader->span.end - reader->span.begin <= reader->plan->reading.window;
}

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
    const int64_t length = aiv_lesser(reader->plan->reading.window, reader->span.end - start);
    const aiv_local window =
        aiv_read_tile(reader->core, reader->x_queue,
                      aiv_global_at(plane_of(reader, channel), start), aiv_one_row(length));
    /* A single window needs one set of offsets for all channels. */
    if (!spans_one_window(reader) || channel == 0) {
        aim_at_window(reader, start);
    }
    aiv_gather(reader->core, dst, window, aiv_local_as(scratch_table(reader, 1), AIV_UINT32), 0,
               aiv_grid_table_lanes(&reader->taps));
    aiv_free_tensor(reader->core, reader->x_queue, window);
}

/* Every window but one gives a tap zero bits, so Or merges them exactly. */
static void sweep_span(const aiv_grid_reader *reader, int64_t channel) {
    const int64_t window = reader->plan->reading.window;
    const aiv_local merged = aiv_local_as(reader->values, AIV_UINT16);
    gather_window(reader, reader->values, channel, reader->span.begin);
    for (int64_t start = reader->span.begin + window; start < reader->span.end; start += window) {
        const aiv_local part = scratch_table(reader, 2);
        gather_window(reader, part, channel, start);
        aiv_or(reader->core, merged, merged, aiv_local_as(part, AIV_UINT16),
               2 * aiv_grid_table_lanes(&reader->taps));
    }
}

/* ---- By tap: one strided DMA brings a tap's pixel from several planes ---- */

/* Block `point * channels + c` of the result starts with that point's value in channel c. */
static aiv_local stage_row(const aiv_grid_reader *reader, int32_t row, int64_t first_channel,
                           int64_t channels) {
    aiv_core *core = reader->core;
    const aiv_grid_taps *taps = &reader->taps;
    const aiv_dtype dtype = aiv_dtype_of(reader->x);
    const int64_t block = AIV_BLOCK_BYTES / aiv_dtype_bytes(dtype);
    const aiv_rows rows = {channels, 1, reader->plan->geometry.plane, block};
    const aiv_global planes = plane_of(reader, first_channel);
    clear_x(reader, taps->count * channels * AIV_BLOCK_FLOATS);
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
    reader.values = plan->reading.direct
                        ? aiv_planned_buffer(core, &plan->base, "values", AIV_FLOAT32)
                        : scratch_table(&reader, 0);
    reader.span = (aiv_range){0, plan->geometry.plane};
    clear_x(&reader, plan->reading.window + AIV_BLOCK_FLOATS);
    return reader;
}

void aiv_grid_start_tile(aiv_grid_reader *reader, int64_t tile) {
    const aiv_grid_reading *reading = &reader->plan->reading;
    aiv_grid_find_taps(&reader->taps, tile / reading->tiles, tile % reading->tiles * reading->tile);
    reader->by_tap = reading->direct;
    if (reading->windows > 1) {
        /* The taps of a smooth grid lie close together, however large the plane. */
        reader->span = span_of_taps(reader);
        reader->by_tap = reading->direct && !spans_one_window(reader);
    }
}

aiv_local aiv_grid_read_channel(const aiv_grid_reader *reader, int64_t channel) {
    if (!reader->by_tap) {
        sweep_span(reader, channel);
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
