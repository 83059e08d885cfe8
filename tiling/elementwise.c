#include "tiling/elementwise.h"

/* Past this, copies get no quicker on the device or on the host, and only take up UB. */
enum { TILE_BYTES = 32768, WORD_BYTES = 4, BUFFERS = 2 };

static const aiv_elementwise_names NAMES[AIV_ELEMENTWISE_INPUTS] = {
    {"x", "x_offsets", "x_expanded", "x_widened"}, {"y", "y_offsets", "y_expanded", "y_widened"}};

static bool alike(const aiv_elementwise_axis *a, const aiv_elementwise_axis *b) {
    return a->repeats[0] == b->repeats[0] && a->repeats[1] == b->repeats[1];
}

static bool is_empty(const aiv_elementwise_geometry *geometry) {
    bool empty = false;
    for (int32_t i = 0; i < geometry->rank; i++) {
        empty = empty || geometry->axes[i].size == 0;
    }
    return empty;
}

/* Drops axes of size 1, and joins neighbours that broadcast alike. At least one axis is left. */
static aiv_elementwise_geometry merge_axes(const aiv_elementwise_geometry *geometry) {
    const bool empty = is_empty(geometry);
    aiv_elementwise_geometry merged = *geometry;
    merged.rank = 1;
    merged.axes[0] = (aiv_elementwise_axis){.size = empty ? 0 : 1};
    for (int32_t i = 0; i < geometry->rank && !empty; i++) {
        const aiv_elementwise_axis *axis = &geometry->axes[i];
        aiv_elementwise_axis *last = &merged.axes[merged.rank - 1];
        if (axis->size == 1 || alike(axis, last)) {
            last->size *= axis->size;
        } else if (last->size == 1) {
            *last = *axis;
        } else {
            merged.axes[merged.rank++] = *axis;
        }
    }
    return merged;
}

/* Over all buffers, and assuming the worst of a broadcast. */
static int64_t bytes_per_element(const aiv_elementwise_geometry *geometry) {
    const bool broadcast =
        geometry->rank > 1 || geometry->axes[0].repeats[0] || geometry->axes[0].repeats[1];
    const int64_t per_input = BUFFERS * geometry->input_bytes +
                              (broadcast ? geometry->input_bytes + WORD_BYTES : 0) +
                              (geometry->widened ? WORD_BYTES : 0);
    const int64_t table_scratch = broadcast ? 2 * WORD_BYTES : 0;
    return geometry->inputs * per_input + BUFFERS * geometry->output_bytes + table_scratch;
}

static aiv_elementwise_input plan_input(const aiv_elementwise_plan *plan, int32_t index) {
    aiv_elementwise_input input = {.names = NAMES[index]};
    bool repeats = false;
    bool varies = false;
    int64_t step = 1;
    for (int32_t i = plan->geometry.rank - 1; i >= 0; i--) {
        const aiv_elementwise_axis *axis = &plan->geometry.axes[i];
        if (i >= plan->axis) {
            input.row = step;
            repeats = repeats || axis->repeats[index];
            varies = varies || !axis->repeats[index];
        }
        input.steps[i] = axis->repeats[index] ? 0 : step;
        step *= axis->repeats[index] ? 1 : axis->size;
    }
    if (repeats) {
        input.expansion = varies ? AIV_EXPAND_GATHER : AIV_EXPAND_DUPLICATE;
    }
    return input;
}

void aiv_elementwise_choose(const aiv_elementwise_geometry *geometry, const aiv_limits *limits,
                            aiv_elementwise_plan *plan) {
    plan->base.variant = "elementwise";
    plan->geometry = merge_axes(geometry);
    const int64_t align =
        AIV_BLOCK_BYTES / aiv_lesser(geometry->input_bytes, geometry->output_bytes);
    const int64_t fitting =
        aiv_chunk_that_fits(limits->ub_bytes, bytes_per_element(&plan->geometry), align);
    const int64_t most =
        aiv_lesser(aiv_greater(fitting, align), TILE_BYTES / geometry->input_bytes);

    const aiv_elementwise_axis *axes = plan->geometry.axes;
    plan->axis = plan->geometry.rank - 1;
    plan->row = 1;
    while (plan->axis > 0 && plan->row * axes[plan->axis].size <= most) {
        plan->row *= axes[plan->axis--].size;
    }
    int64_t rows = 1;
    for (int32_t i = 0; i <= plan->axis; i++) {
        rows *= axes[i].size;
    }
    plan->split =
        aiv_split_items(rows, limits->cores, plan->row == 1 ? align : 1, most / plan->row);
    plan->base.cores = plan->split.cores;
    for (int32_t i = 0; i < geometry->inputs; i++) {
        plan->inputs[i] = plan_input(plan, i);
    }
}

static int64_t most_rows(const aiv_elementwise_plan *plan) {
    return aiv_lesser(plan->split.chunk, plan->geometry.axes[plan->axis].size);
}

int64_t aiv_elementwise_tile_size(const aiv_elementwise_plan *plan) {
    return most_rows(plan) * plan->row;
}

static int64_t run_length(const aiv_elementwise_plan *plan, int32_t input, int64_t rows) {
    return plan->inputs[input].row * (plan->inputs[input].steps[plan->axis] == 0 ? 1 : rows);
}

static void reserve_input(aiv_elementwise_plan *plan, int32_t index, int64_t tile) {
    const aiv_elementwise_input *input = &plan->inputs[index];
    const int64_t bytes = plan->geometry.input_bytes;
    aiv_plan_reserve(&plan->base, input->names.queue, BUFFERS,
                     run_length(plan, index, most_rows(plan)) * bytes);
    if (input->expansion == AIV_EXPAND_GATHER) {
        aiv_plan_reserve(&plan->base, input->names.offsets, 1, tile * WORD_BYTES);
    }
    if (input->expansion != AIV_EXPAND_NONE) {
        aiv_plan_reserve(&plan->base, input->names.expanded, 1, tile * bytes);
    }
    if (plan->geometry.widened) {
        aiv_plan_reserve(&plan->base, input->names.widened, 1, tile * WORD_BYTES);
    }
}

void aiv_elementwise_lay_out(aiv_elementwise_plan *plan) {
    aiv_split_refresh(&plan->split);
    plan->base.cores = plan->split.cores;
    /* A chunk that was set by hand may be of any size. */
    const int64_t tile = aiv_lesser(aiv_elementwise_tile_size(plan), INT64_MAX / 8);
    bool gathers = false;
    for (int32_t i = 0; i < plan->geometry.inputs; i++) {
        reserve_input(plan, i, tile);
        gathers = gathers || plan->inputs[i].expansion == AIV_EXPAND_GATHER;
    }
    aiv_plan_reserve(&plan->base, "out", BUFFERS, tile * plan->geometry.output_bytes);
    if (gathers) {
        aiv_plan_reserve(&plan->base, "coordinates", 1, tile * WORD_BYTES);
        aiv_plan_reserve(&plan->base, "scratch", 1, tile * WORD_BYTES);
    }
}

aiv_elementwise_tile aiv_elementwise_first_tile(const aiv_elementwise_plan *plan, aiv_range rows) {
    const aiv_elementwise_axis *axes = plan->geometry.axes;
    const int64_t left_on_axis = axes[plan->axis].size - rows.begin % axes[plan->axis].size;
    aiv_elementwise_tile tile = {
        .rows = aiv_lesser(aiv_lesser(rows.end - rows.begin, plan->split.chunk), left_on_axis)};
    tile.output = (aiv_elementwise_run){rows.begin * plan->row, tile.rows * plan->row};
    for (int32_t input = 0; input < plan->geometry.inputs; input++) {
        int64_t rest = rows.begin;
        for (int32_t i = plan->axis; i >= 0; i--) {
            tile.inputs[input].first += rest % axes[i].size * plan->inputs[input].steps[i];
            rest /= axes[i].size;
        }
        tile.inputs[input].count = run_length(plan, input, tile.rows);
    }
    return tile;
}
