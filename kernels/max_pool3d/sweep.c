#include "kernels/max_pool3d/sweep.h"

#include "kernels/common/coordinates.h"
#include "kernels/common/tiles.h"

static const aiv_box ONES = {{1, 1, 1, 1, 1}};

/* `axes` is NULL, or those of a walk over taps. */
static int64_t next_stop(const aiv_sweep_axis *axes, int32_t a, int64_t from) {
    return axes == NULL ? from : aiv_sweep_skip_gap(&axes[a], from);
}

static bool walk_on(aiv_walk *walk, const aiv_box *step, const aiv_sweep_axis *axes) {
    if (!walk->started) {
        bool any = true;
        for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
            walk->begin.on[a] = next_stop(axes, a, walk->begin.on[a]);
            any = any && walk->begin.on[a] < walk->end.on[a];
        }
        walk->at = walk->begin;
        walk->started = true;
        return any;
    }
    for (int32_t a = AIV_POOL_AXES - 1; a >= 0; a--) {
        walk->at.on[a] = next_stop(axes, a, walk->at.on[a] + step->on[a]);
        if (walk->at.on[a] < walk->end.on[a]) {
            return true;
        }
        walk->at.on[a] = walk->begin.on[a];
    }
    return false;
}

static int64_t dot(aiv_box position, aiv_box steps) {
    int64_t sum = 0;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        sum += position.on[a] * steps.on[a];
    }
    return sum;
}

aiv_sweep aiv_sweep_open(aiv_core *core, const aiv_plan *map, const aiv_sweep_plan *plan,
                         const aiv_sweep_names *names) {
    aiv_sweep sweep = {.core = core, .plan = plan, .phase = {{-1}}};
    sweep.tiles = aiv_split_range(&plan->split, aiv_get_block_idx(core));
    const aiv_local coordinates = aiv_planned_buffer(core, map, names->coordinates, AIV_FLOAT32);
    for (int32_t a = AIV_POOL_D; a <= AIV_POOL_W; a++) {
        sweep.coordinates[a] =
            aiv_local_at(coordinates, (a - AIV_POOL_D) * aiv_whole_repeats(plan->lanes));
    }
    sweep.offsets = aiv_planned_buffer(core, map, names->offsets, AIV_INT32);
    sweep.positions = aiv_planned_buffer(core, map, names->positions, AIV_INT32);
    sweep.scratch = aiv_planned_buffer(core, map, names->scratch, AIV_INT32);

    const aiv_local bits = aiv_planned_buffer(core, map, names->bits, AIV_UINT16);
    const int64_t line = aiv_bit_line_bytes(plan->lanes) / 2;
    aiv_duplicate(core, bits, 0, AIV_SWEEP_BIT_LINES * line);
    sweep.inside = bits;
    sweep.bound = aiv_local_at(bits, line);
    for (int32_t i = 2; i < AIV_SWEEP_BIT_LINES; i++) {
        sweep.bits[i - 2] = aiv_local_at(bits, i * line);
    }
    return sweep;
}

/* ---- Tiles ---- */

static void add_axis_to_tables(const aiv_sweep *sweep, int32_t a, aiv_local values) {
    const aiv_sweep_plan *plan = sweep->plan;
    const aiv_sweep_axis *axis = &plan->axes[a];
    const int64_t size = plan->tile.on[a];
    const aiv_coordinates lanes = {values, sweep->scratch, aiv_whole_repeats(plan->lanes)};
    aiv_coordinates_of_axis(sweep->core, lanes, aiv_box_steps(plan->tile).on[a], size);
    if (axis->index_step != 0) {
        aiv_coordinates_add_to(sweep->core, sweep->positions, lanes, axis->index_step);
    }
    /* A divisor beyond the tile's size acts as that size, which float32 is sure to hold. */
    const int64_t divisor = aiv_lesser(axis->divisor, size);
    const int64_t phase = aiv_greater(sweep->phase.on[a] - (axis->divisor - divisor), 0);
    aiv_coordinates_divide(sweep->core, lanes, phase, divisor);
    aiv_coordinates_add_to(sweep->core, sweep->offsets, lanes,
                           axis->window.stride * plan->pitch.on[a] * plan->element_bytes);
}

static void build_tables(const aiv_sweep *sweep) {
    /* Planes and channels have no padding, so they go first and borrow D's coordinates. */
    static const int32_t order[AIV_POOL_AXES] = {0, 4, AIV_POOL_D, AIV_POOL_H, AIV_POOL_W};
    const int64_t count = aiv_whole_repeats(sweep->plan->lanes);
    aiv_duplicate(sweep->core, sweep->offsets, 0, count);
    aiv_duplicate(sweep->core, sweep->positions, 0, count);
    for (int32_t i = 0; i < AIV_POOL_AXES; i++) {
        const int32_t a = order[i];
        if (sweep->plan->tile.on[a] > 1) {
            add_axis_to_tables(sweep, a, sweep->coordinates[i < 2 ? AIV_POOL_D : a]);
        }
    }
}

bool aiv_sweep_next_tile(aiv_sweep *sweep) {
    const aiv_sweep_plan *plan = sweep->plan;
    if (sweep->tiles.begin == sweep->tiles.end) {
        return false;
    }
    sweep->begin = aiv_sweep_tile_begin(plan, sweep->tiles.begin++);
    sweep->first = dot(sweep->begin, aiv_box_steps(plan->result));
    sweep->count = 1;
    sweep->groups.started = false;
    bool stale = false;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        const aiv_sweep_axis *axis = &plan->axes[a];
        const int64_t size = aiv_lesser(plan->tile.on[a], plan->result.on[a] - sweep->begin.on[a]);
        const int64_t shifted = sweep->begin.on[a] + axis->shift;
        const aiv_range windows = {shifted / axis->divisor,
                                   (shifted + size - 1) / axis->divisor + 1};
        const int64_t phase = plan->tile.on[a] > 1 ? shifted % axis->divisor : 0;
        sweep->count *= size;
        sweep->windows[a] = windows;
        sweep->groups.begin.on[a] = aiv_window_taps_inside(&axis->window, windows.end - 1).begin;
        sweep->groups.end.on[a] = aiv_window_taps_inside(&axis->window, windows.begin).end;
        stale = stale || phase != sweep->phase.on[a];
        sweep->phase.on[a] = phase;
    }
    if (stale) {
        build_tables(sweep);
    }
    return true;
}

/* ---- Patches ---- */

bool aiv_sweep_next_patch(aiv_sweep *sweep) {
    const aiv_sweep_plan *plan = sweep->plan;
    if (!walk_on(&sweep->groups, &plan->group, plan->axes)) {
        return false;
    }
    sweep->taps = (aiv_walk){.begin = sweep->groups.at};
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        const aiv_window *window = &plan->axes[a].window;
        const int64_t tap = sweep->groups.at.on[a];
        sweep->taps.end.on[a] = aiv_lesser(tap + plan->group.on[a], sweep->groups.end.on[a]);
        /* At an edge the patch slides inward, and keeps its shape. */
        const int64_t start = aiv_window_position(window, sweep->windows[a].begin, tap);
        sweep->origin.on[a] = aiv_lesser(aiv_greater(start, 0), window->size - plan->patch.on[a]);
    }
    return true;
}

aiv_local aiv_sweep_read_patch(const aiv_sweep *sweep, aiv_queue queue, aiv_global source) {
    const aiv_sweep_plan *plan = sweep->plan;
    aiv_box sizes;
    aiv_walk outer = {.end = ONES};
    int32_t longest = 0;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        sizes.on[a] = plan->axes[a].window.size;
        outer.end.on[a] = a < plan->run_axis ? plan->patch.on[a] : 1;
        longest = outer.end.on[a] > outer.end.on[longest] ? a : longest;
    }
    /* One copy takes all the runs along the longest of the outer axes. */
    const aiv_box steps = aiv_box_steps(sizes);
    const aiv_rows rows = {outer.end.on[longest],
                           plan->patch.on[plan->run_axis] * steps.on[plan->run_axis],
                           steps.on[longest], plan->pitch.on[longest]};
    outer.end.on[longest] = 1;

    const aiv_local patch = aiv_alloc_tensor(sweep->core, queue, aiv_dtype_of(source));
    const aiv_global corner = aiv_global_at(source, dot(sweep->origin, steps));
    while (walk_on(&outer, &ONES, NULL)) {
        aiv_copy_rows_in(sweep->core, aiv_local_at(patch, dot(outer.at, plan->pitch)),
                         aiv_global_at(corner, dot(outer.at, steps)), rows);
    }
    aiv_enque(sweep->core, queue, patch);
    return aiv_deque(sweep->core, queue);
}

/* ---- Taps ---- */

/* The tile's windows whose tap is not padding. False if an axis has none. */
static bool find_inside(aiv_sweep *sweep, aiv_range inside[AIV_POOL_AXES]) {
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        const aiv_window *window = &sweep->plan->axes[a].window;
        const int64_t tap = sweep->taps.at.on[a];
        inside[a] = sweep->windows[a];
        sweep->position.on[a] = aiv_window_position(window, inside[a].begin, tap);
        if (sweep->position.on[a] < 0 ||
            aiv_window_position(window, inside[a].end - 1, tap) >= window->size) {
            inside[a] =
                aiv_windows_with_tap_in(window, inside[a], tap, (aiv_range){0, window->size});
        }
        if (inside[a].begin == inside[a].end) {
            return false;
        }
    }
    return true;
}

static void keep_lanes(aiv_sweep *sweep, int32_t a, aiv_cmp_mode mode, int64_t window) {
    const aiv_local bits = sweep->padded ? sweep->bound : sweep->inside;
    aiv_compare_scalar(sweep->core, bits, sweep->coordinates[a],
                       (float)(window - sweep->windows[a].begin), mode, aiv_sweep_compared(sweep));
    if (sweep->padded) {
        aiv_and(sweep->core, sweep->inside, sweep->inside, bits, aiv_sweep_words(sweep));
    }
    sweep->padded = true;
}

bool aiv_sweep_next_tap(aiv_sweep *sweep) {
    aiv_range inside[AIV_POOL_AXES];
    do {
        if (!walk_on(&sweep->taps, &ONES, sweep->plan->axes)) {
            return false;
        }
    } while (!find_inside(sweep, inside));

    sweep->padded = false;
    for (int32_t a = AIV_POOL_D; a <= AIV_POOL_W; a++) {
        if (inside[a].begin > sweep->windows[a].begin) {
            keep_lanes(sweep, a, AIV_CMP_GE, inside[a].begin);
        }
        if (inside[a].end < sweep->windows[a].end) {
            keep_lanes(sweep, a, AIV_CMP_LT, inside[a].end);
        }
    }
    const aiv_sweep_plan *plan = sweep->plan;
    sweep->base = -dot(sweep->origin, plan->pitch) + dot(sweep->position, plan->pitch);
    sweep->base *= plan->element_bytes;
    if (sweep->padded) {
        const aiv_local words = aiv_local_as(sweep->scratch, AIV_FLOAT32);
        aiv_adds(sweep->core, sweep->scratch, sweep->offsets, aiv_wrap_int32(sweep->base),
                 sweep->count);
        aiv_select_scalar(sweep->core, words, sweep->inside, words, 0, sweep->count);
    }
    return true;
}

void aiv_sweep_gather(const aiv_sweep *sweep, aiv_local dst, aiv_local patch) {
    const aiv_local offsets = sweep->padded ? sweep->scratch : sweep->offsets;
    aiv_gather(sweep->core, dst, patch, aiv_local_as(offsets, AIV_UINT32),
               sweep->padded ? 0 : sweep->base, sweep->count);
}

void aiv_sweep_drop_padding(const aiv_sweep *sweep, aiv_local bits) {
    if (sweep->padded) {
        aiv_and(sweep->core, bits, bits, sweep->inside, aiv_sweep_words(sweep));
    }
}
