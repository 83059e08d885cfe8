#include "tiling/max_pool3d.h"

enum {
    WORD_BYTES = 4,
    BUFFERS = 2,
    MOST_LANES = 2048,
    FEWEST_LANES = 256, /* worth a core of their own */
    MOST_PLAIN_TERMS = 8,
    MOST_PATCH_ELEMENTS = 1 << 16 /* that the 950's Gather reaches in a 16-bit type */
};

/* Beyond any UB, yet safe to multiply by a size in bytes. */
static const int64_t TOO_MANY = INT64_C(1) << 40;

const aiv_sweep_names aiv_search_names = {"x_coordinates", "x_offsets", "x_positions", "x_scratch",
                                          "x_bits"};
const aiv_sweep_names aiv_route_names = {"y_coordinates", "y_offsets", "y_positions", "y_scratch",
                                         "y_bits"};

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
    sweep->tile = leading_box(sweep->result, sweep->tile_elements);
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
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        sweep->patch.on[a] = patch_size(sweep, a);
        sweep->run_axis = sweep->patch.on[a] < sweep->axes[a].window.size ? a : sweep->run_axis;
    }
    int64_t elements = 1;
    for (int32_t a = AIV_POOL_AXES - 1; a >= 0; a--) {
        sweep->pitch.on[a] = elements;
        elements =
            sweep->patch.on[a] > TOO_MANY / elements ? TOO_MANY : elements * sweep->patch.on[a];
        elements = a == sweep->run_axis ? aiv_align_up(elements, sweep->row_align) : elements;
    }
    sweep->patch_elements = elements;
}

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

static void reserve_search(const aiv_pool_plan *plan, const aiv_sweep_plan *sweep, aiv_plan *base) {
    const int64_t bytes = plan->geometry.element_bytes;
    aiv_plan_reserve(base, "x", BUFFERS, sweep->patch_elements * bytes);
    reserve_sweep(base, sweep, &aiv_search_names);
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
    shape_patch(sweep);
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
    int64_t too_many = aiv_box_count(leading_box(taps_of(sweep), TOO_MANY)) + 1;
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
    return (double)aiv_box_count(tile_grid(sweep)) *
           ((taps + 2) * (double)(256 + sweep->lanes) + patches * patch);
}

/* Tries ever smaller tiles, and keeps the cheapest. If none fits, the smallest is left. */
static void choose_sweep(const chooser *self, aiv_sweep_plan *sweep) {
    const int64_t share = aiv_ceil_div(aiv_box_count(sweep->result), self->limits->cores);
    aiv_sweep_plan trial = *sweep;
    bool found = false;
    for (int64_t lanes = aiv_lesser(aiv_greater(share, FEWEST_LANES), MOST_LANES); lanes > 0;
         lanes = trial.lanes * 3 / 4) {
        trial.tile_elements = lanes;
        shape_tile(&trial);
        trial.tile_elements = trial.lanes;
        const bool fits = fit_group(self, &trial);
        if (!found || (fits && cost_of(&trial) < cost_of(sweep))) {
            *sweep = trial;
            found = fits;
        }
    }
    sweep->split = aiv_split_items(aiv_box_count(tile_grid(sweep)), self->limits->cores, 1, 1);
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

static bool is_empty(const aiv_pool_geometry *geometry) {
    bool empty = false;
    for (int32_t a = 0; a < AIV_POOL_AXES; a++) {
        empty = empty || geometry->outputs.on[a] == 0;
    }
    return empty;
}

void aiv_pool_choose(const aiv_pool_geometry *geometry, bool gradient, const aiv_limits *limits,
                     aiv_pool_plan *plan) {
    plan->base.variant = "gather";
    plan->geometry = *geometry;
    plan->gradient = gradient;
    if (is_empty(geometry)) {
        return;
    }
    plan->search = search_sweep(geometry);
    choose_sweep(&(chooser){plan, limits, reserve_search}, &plan->search);
    if (gradient) {
        plan->route = route_sweep(geometry);
        plan->compensated =
            aiv_box_count(leading_box(taps_of(&plan->route), TOO_MANY)) > MOST_PLAIN_TERMS;
        choose_sweep(&(chooser){plan, limits, reserve_route}, &plan->route);
    }
}

/* A smaller tile, set by hand, gives each core more tiles and does not ask for more cores. */
static void derive_sweep(aiv_sweep_plan *sweep) {
    shape_tile(sweep);
    shape_patch(sweep);
    sweep->split = aiv_split_items(aiv_box_count(tile_grid(sweep)), sweep->split.cores, 1, 1);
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
