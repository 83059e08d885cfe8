#include "tiling/max_pool3d.h"

#include <string.h>

enum {
    WORD_BYTES = 4,
    BUFFERS = 2,
    MOST_LANES = 2048,
    FEWEST_LANES = 256, /* worth a core of their own */
    MOST_PLAIN_TERMS = 8,
    MOST_PATCH_ELEMENTS = 1 << 16 /* that the 950's Gather reaches in a 16-bit type */
};

const aiv_sweep_names aiv_search_names = {"x_coordinates", "x_offsets", "x_positions", "x_scratch",
                                          "x_bits"};
const aiv_sweep_names aiv_route_names = {"y_coordinates", "y_offsets", "y_positions", "y_scratch",
                                         "y_bits"};

/* ---- The UB map ---- */

static void reserve_lanes(aiv_plan *base, const char *name, int32_t count,
                          const aiv_sweep_plan *sweep, int64_t bytes) {
    aiv_plan_reserve(base, name, count, aiv_whole_repeats(sweep->lanes) * bytes);
}

static void reserve_sweep(aiv_plan *base, const aiv_sweep_plan *sweep,
                          const aiv_sweep_names *names) {
    reserve_lanes(base, names->coordinates, 3, sweep, WORD_BYTES);
    reserve_lanes(base, names->offsets, 1, sweep, WORD_BYTES);
    reserve_lanes(base, names->positions, 1, sweep, WORD_BYTES);
    reserve_lanes(base, names->scratch, 1, sweep, WORD_BYTES);
    aiv_plan_reserve(base, names->bits, AIV_SWEEP_BIT_LINES, aiv_bit_line_bytes(sweep->lanes));
}

static void reserve_shortlist(aiv_plan *base, const aiv_sweep_plan *sweep) {
    const int64_t bytes = aiv_whole_repeats(sweep->tap_lanes) * WORD_BYTES;
    aiv_plan_reserve(base, "tap_offsets", 1, bytes);
    aiv_plan_reserve(base, "tap_numbers", 1, bytes);
    aiv_plan_reserve(base, "tap_values", 1, bytes);
    aiv_plan_reserve(base, "tap_scratch", 1, bytes);
    aiv_plan_reserve(base, "tap_bits", 1, aiv_bit_line_bytes(sweep->tap_lanes));
    aiv_plan_reserve(base, "tap_result", 1, WORD_BYTES);
}

static void reserve_search(const aiv_pool_plan *plan, const aiv_sweep_plan *sweep, aiv_plan *base) {
    const int64_t bytes = plan->geometry.element_bytes;
    aiv_plan_reserve(base, "x", BUFFERS, sweep->patch_elements * bytes);
    reserve_sweep(base, sweep, &aiv_search_names);
    if (sweep->reduces) {
        reserve_shortlist(base, sweep);
    }
    reserve_lanes(base, "tap", 1, sweep, bytes);
    if (bytes < WORD_BYTES) {
        reserve_lanes(base, "tap_widened", 1, sweep, WORD_BYTES);
        reserve_lanes(base, "y_widened", 1, sweep, WORD_BYTES);
    }
    reserve_lanes(base, "y", BUFFERS, sweep, bytes);
    reserve_lanes(base, "winners", BUFFERS, sweep, WORD_BYTES);
    if (!plan->gradient) {
        reserve_lanes(base, "indices", 1, sweep, sizeof(int64_t));
    }
}

static void reserve_route(const aiv_pool_plan *plan, const aiv_sweep_plan *sweep, aiv_plan *base) {
    const int64_t bytes = plan->geometry.element_bytes;
    aiv_plan_reserve(base, "claims", BUFFERS, sweep->patch_elements * WORD_BYTES);
    aiv_plan_reserve(base, "grad_y", BUFFERS, sweep->patch_elements * bytes);
    if (bytes < WORD_BYTES) {
        aiv_plan_reserve(base, "grad_y_widened", 1, sweep->patch_elements * WORD_BYTES);
    }
    reserve_sweep(base, sweep, &aiv_route_names);
    reserve_lanes(base, "own", 1, sweep, WORD_BYTES);
    reserve_lanes(base, "term", 1, sweep, WORD_BYTES);
    if (plan->compensated) {
        reserve_lanes(base, "compensation", 3, sweep, WORD_BYTES);
    }
    reserve_lanes(base, "grad_x", BUFFERS, sweep, WORD_BYTES);
}

/* ---- Choosing ---- */

typedef struct chooser {
    const aiv_pool_plan *plan;
    const aiv_limits *limits;
    void (*reserve)(const aiv_pool_plan *plan, const aiv_sweep_plan *sweep, aiv_plan *base);
} chooser;

static bool fits_with(const chooser *self, aiv_sweep_plan *sweep, int64_t patch_taps) {
    sweep->patch_taps = patch_taps;
    aiv_sweep_shape(sweep);
    aiv_plan map;
    map.phase = 0;
    map.slot_count = 0;
    self->reserve(self->plan, sweep, &map);
    return sweep->patch_elements <= MOST_PATCH_ELEMENTS &&
           aiv_plan_ub_bytes(&map) <= self->limits->ub_bytes_with_select;
}

/* Gives the tile the largest group that fits, by bisection. */
static bool fit_group(const chooser *self, aiv_sweep_plan *sweep) {
    int64_t fitting = 1;
    int64_t too_many = aiv_sweep_taps(sweep) + 1;
    while (too_many - fitting > 1) {
        const int64_t middle = fitting + (too_many - fitting) / 2;
        *(fits_with(self, sweep, middle) ? &fitting : &too_many) = middle;
    }
    return fits_with(self, sweep, fitting);
}

/* A rough cost, in units of one tap of one lane: vector work, copies, and the issue of both. */
static double cost_of(const aiv_sweep_plan *sweep) {
    double taps = 1;
    double patches = 1;
    double bursts = 1;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        taps *= (double)sweep->axes[a].window.taps;
        patches *= (double)aiv_ceil_div(sweep->axes[a].window.taps, sweep->group.on[a]);
        bursts *= a < sweep->run_axis ? (double)sweep->patch.on[a] : 1;
    }
    const double patch = 256 + 16 * bursts + 0.5 * (double)sweep->patch_elements;
    const double visits = sweep->reduces ? 4 * patches : taps;
    const double reductions = sweep->reduces ? 2 * taps : 0;
    return (double)aiv_sweep_tiles(sweep) *
           ((visits + 2) * (double)(256 + sweep->lanes) + reductions + patches * patch);
}

/* Tries ever smaller tiles, and keeps the cheapest. If none fits, the smallest is left. */
static void choose_sweep(const chooser *self, aiv_sweep_plan *sweep) {
    const int64_t share = aiv_ceil_div(aiv_box_count(sweep->result), self->limits->cores);
    aiv_sweep_plan trial = *sweep;
    bool found = false;
    for (int64_t lanes = aiv_lesser(aiv_greater(share, FEWEST_LANES), MOST_LANES); lanes > 0;
         lanes = trial.lanes * 3 / 4) {
        trial.tile_elements = lanes;
        const bool fits = fit_group(self, &trial);
        trial.tile_elements = trial.lanes;
        if (!found || (fits && cost_of(&trial) < cost_of(sweep))) {
            *sweep = trial;
            found = fits;
        }
    }
    sweep->split = aiv_split_items(aiv_sweep_tiles(sweep), self->limits->cores, 1, 1);
}

static aiv_box input_sizes(const aiv_pool_geometry *geometry) {
    aiv_box sizes;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        sizes.on[a] = geometry->windows[a].size;
    }
    return sizes;
}

/* The step of the flat D * H * W position along an axis of x. */
static int64_t flat_step(const aiv_pool_geometry *geometry, int32_t a) {
    const aiv_box steps = aiv_box_steps(input_sizes(geometry));
    return a < AIV_POOL_D || a > AIV_POOL_W ? 0 : steps.on[a] / steps.on[AIV_POOL_W];
}

static aiv_sweep_plan search_sweep(const aiv_pool_geometry *geometry) {
    aiv_sweep_plan sweep = {.result = geometry->outputs,
                            .element_bytes = geometry->element_bytes,
                            .row_align = AIV_BLOCK_BYTES / geometry->element_bytes};
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        const aiv_window *window = &geometry->windows[a];
        sweep.axes[a] = (aiv_sweep_axis){*window, 0, 1, window->stride * flat_step(geometry, a), 0};
    }
    return sweep;
}

/* An element's taps are the windows that may hold it: the last that starts at or before it, and
 * some earlier ones. Whether one does hold it shows when its winner is compared. */
static aiv_sweep_plan route_sweep(const aiv_pool_geometry *geometry) {
    aiv_sweep_plan sweep = {.result = input_sizes(geometry),
                            .element_bytes = WORD_BYTES,
                            .row_align = AIV_BLOCK_BYTES / geometry->element_bytes};
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        const aiv_window *window = &geometry->windows[a];
        const int64_t apart =
            window->dilation % window->stride == 0 ? window->dilation / window->stride : 1;
        const bool gaps = apart == 1 && window->dilation > window->stride;
        const int64_t earlier = (aiv_window_extent(window) - 1) / window->stride;
        const aiv_window holders = {
            geometry->outputs.on[a], earlier / apart + 1, 1, apart, earlier, 0};
        sweep.axes[a] = (aiv_sweep_axis){holders, window->before, window->stride,
                                         flat_step(geometry, a), gaps ? window->dilation : 0};
    }
    return sweep;
}

static aiv_sweep_plan choose_search(const aiv_pool_plan *plan, const aiv_limits *limits) {
    const chooser search = {plan, limits, reserve_search};
    aiv_sweep_plan gather = search_sweep(&plan->geometry);
    aiv_sweep_plan reduce = gather;
    reduce.reduces = true;
    choose_sweep(&search, &gather);
    choose_sweep(&search, &reduce);
    if (limits->variant != NULL) {
        return strcmp(limits->variant, "reduce") == 0 ? reduce : gather;
    }
    const bool fits = fits_with(&search, &reduce, reduce.patch_taps);
    return fits && cost_of(&reduce) < cost_of(&gather) ? reduce : gather;
}

static bool is_empty(const aiv_pool_geometry *geometry) {
    bool empty = false;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        empty = empty || geometry->outputs.on[a] == 0;
    }
    return empty;
}

void aiv_pool_choose(const aiv_pool_geometry *geometry, bool gradient, const aiv_limits *limits,
                     aiv_pool_plan *plan) {
    plan->base.variant = limits->variant != NULL ? limits->variant : "gather";
    plan->geometry = *geometry;
    plan->gradient = gradient;
    if (is_empty(geometry)) {
        return;
    }
    plan->search = choose_search(plan, limits);
    plan->base.variant = plan->search.reduces ? "reduce" : "gather";
    if (gradient) {
        plan->route = route_sweep(geometry);
        plan->compensated = aiv_sweep_taps(&plan->route) > MOST_PLAIN_TERMS;
        choose_sweep(&(chooser){plan, limits, reserve_route}, &plan->route);
    }
}

/* A smaller tile, set by hand, gives each core more tiles and does not ask for more cores. */
static void derive_sweep(aiv_sweep_plan *sweep) {
    aiv_sweep_shape(sweep);
    sweep->split = aiv_split_items(aiv_sweep_tiles(sweep), sweep->split.cores, 1, 1);
}

void aiv_pool_lay_out(aiv_pool_plan *plan) {
    if (is_empty(&plan->geometry)) {
        return;
    }
    derive_sweep(&plan->search);
    reserve_search(plan, &plan->search, &plan->base);
    plan->base.cores = plan->search.split.cores;
    if (plan->gradient) {
        plan->base.phase++;
        derive_sweep(&plan->route);
        reserve_route(plan, &plan->route, &plan->base);
        plan->base.cores = aiv_greater(plan->base.cores, plan->route.split.cores);
        plan->base.workspace_bytes = aiv_box_count(plan->geometry.outputs) * WORD_BYTES;
    }
}
