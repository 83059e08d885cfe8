#include "tiling/grid_sample.h"

#include <string.h>

enum {
    ALIGN = 16, /* elements that fill whole blocks in every dtype */
    MAX_TILE = 4096,
    MAX_WINDOW = 1 << 20,
    /* Each window costs a Gather of every tap. Past this many, a DMA per tap is cheaper. */
    MAX_WINDOWS = 16,
    /* Together these keep the staged taps within the 128 KiB that a 16-bit Gather can reach. */
    MAX_DIRECT_TILE = 128,
    MAX_STAGED = 32,
    MAX_DIRECT_WINDOW = 1 << 15,
    MAX_SUMMING_TILE = 1024,
    TRANSPOSE_TILE_BYTES = 512,
    /* Every band's owner locates all the points again, so more bands soon stop paying. */
    MAX_SPREAD_BANDS = 4,
    MIN_SPREAD_BAND = 64,
    /* The checker logs each pixel of a band, so large planes get more bands, up to a point. */
    SHORT_BAND = 1 << 15,
    MAX_SHORT_BANDS = 64,
    FREE_WORKSPACE_BYTES = 32 << 20
};

const char *const aiv_grid_variants[] = {"gather", "direct", NULL};

/* ---- The UB map ---- */

static void reserve_floats(aiv_grid_plan *plan, const char *name, int64_t count) {
    aiv_plan_reserve(&plan->base, name, 1, count * AIV_FLOAT_BYTES);
}

/* `borrowed` is the number of tables that the taps' user keeps in their scratch between tiles.
 * Compare and the batches of grad_x read up to a repeat past the end of what they are given. */
static void reserve_taps(aiv_grid_plan *plan, int64_t tile, bool derivatives, int64_t borrowed) {
    const aiv_grid_geometry *geometry = &plan->geometry;
    const int64_t taps = aiv_grid_point_taps(geometry);
    const int64_t axis_taps = (int64_t)geometry->axes * aiv_grid_axis_taps(geometry);
    const int64_t vectors = AIV_GRID_TEMPORARIES + axis_taps * (derivatives ? 3 : 2);
    reserve_floats(plan, "grid", geometry->axes * tile);
    reserve_floats(plan, "scratch",
                   aiv_greater(vectors, borrowed * taps) * tile + AIV_REPEAT_FLOATS);
    aiv_plan_reserve(&plan->base, "bits", 1, (axis_taps + 1) * aiv_grid_bits_bytes(tile));
    reserve_floats(plan, "slopes", geometry->axes * tile);
    reserve_floats(plan, "pixels", taps * tile + AIV_REPEAT_FLOATS);
    reserve_floats(plan, "weights",
                   (derivatives ? geometry->axes : 1) * taps * tile + AIV_REPEAT_FLOATS);
}

static void reserve_reading(aiv_grid_plan *plan) {
    const aiv_grid_geometry *geometry = &plan->geometry;
    const aiv_grid_reading *reading = &plan->reading;
    const int64_t tile = reading->tile;
    reserve_taps(plan, tile, geometry->gradient, reading->windows > 1 ? 3 : 2);
    reserve_floats(plan, "x", reading->window + AIV_BLOCK_FLOATS);
    if (reading->direct) {
        reserve_floats(plan, "values", reading->staged * aiv_grid_point_taps(geometry) * tile);
    }
    if (!geometry->gradient) {
        aiv_plan_reserve(&plan->base, "y", 2, tile * AIV_FLOAT_BYTES);
        return;
    }
    reserve_floats(plan, "grad_y", tile);
    const int64_t lanes = aiv_align_up(geometry->axes * tile, AIV_REPEAT_FLOATS);
    reserve_floats(plan, "terms", lanes);
    reserve_floats(plan, "sums", aiv_grid_sum_parts(geometry) * lanes);
    reserve_floats(plan, "grad_grid", geometry->axes * tile);
}

static void reserve_summing(aiv_grid_plan *plan) {
    const aiv_grid_summing *summing = &plan->summing;
    const int64_t table = aiv_grid_point_taps(&plan->geometry) * summing->tile;
    const int64_t width = aiv_align_up(summing->channels, AIV_BLOCK_FLOATS);
    reserve_taps(plan, summing->tile, false, 1);
    reserve_floats(plan, "point_offsets", table);
    aiv_plan_reserve(&plan->base, "owned", 1, aiv_grid_bits_bytes(table));
    reserve_floats(plan, "grad_y", summing->channels * (summing->tile + AIV_GRID_ROW_GAP));
    reserve_floats(plan, "channel_offsets", width * summing->rows);
    reserve_floats(plan, "products", width * summing->rows);
    aiv_plan_reserve(&plan->base, "transpose", 1, (width + 2) * TRANSPOSE_TILE_BYTES);
    reserve_floats(plan, "terms", summing->rows * width);
    reserve_floats(plan, "sums", aiv_grid_sum_parts(&plan->geometry) * summing->rows * width);
    reserve_floats(plan, "grad_x", summing->tile);
}

/* ---- Derived fields ---- */

static void lay_out_reading(aiv_grid_plan *plan) {
    const aiv_grid_geometry *geometry = &plan->geometry;
    aiv_grid_reading *reading = &plan->reading;
    const int64_t most = reading->direct ? MAX_DIRECT_TILE : MAX_TILE;
    reading->tile = aiv_align_up(aiv_clamp(reading->tile, 1, most), ALIGN);
    reading->staged = aiv_clamp(reading->staged, 1, MAX_STAGED);
    /* Staged taps take a block each in the window's buffer. */
    const int64_t least = reading->direct ? reading->staged * reading->tile * AIV_BLOCK_FLOATS : 1;
    reading->window = aiv_align_up(aiv_clamp(reading->window, least, MAX_WINDOW), ALIGN);
    reading->windows = aiv_ceil_div(geometry->plane, reading->window);
    reading->tiles = aiv_ceil_div(geometry->points, reading->tile);
    /* The gradient of a nearest sample does not depend on x: grad_grid stays zero. */
    const bool idle =
        geometry->channels == 0 || (geometry->gradient && geometry->mode == AIV_GRID_NEAREST);
    const int64_t total = idle ? 0 : geometry->batch * reading->tiles;
    reading->split = aiv_split_items(total, plan->max_cores, 1, 1);
    if (total > 0) {
        reserve_reading(plan);
    }
}

static int64_t pixel_sum_bytes(const aiv_grid_plan *plan) {
    return aiv_grid_sum_parts(&plan->geometry) * plan->summing.channels * AIV_FLOAT_BYTES;
}

static void lay_out_summing(aiv_grid_plan *plan) {
    const aiv_grid_geometry *geometry = &plan->geometry;
    aiv_grid_summing *summing = &plan->summing;
    summing->tile = aiv_align_up(aiv_clamp(summing->tile, 1, MAX_TILE), ALIGN);
    summing->channels = aiv_clamp(summing->channels, 1, AIV_REPEAT_FLOATS);
    summing->band = aiv_clamp(summing->band, 1, geometry->plane);
    summing->rows = aiv_align_up(aiv_clamp(summing->rows, 1, AIV_GRID_MAX_ROWS), AIV_BLOCK_FLOATS);
    summing->owners = aiv_clamp(summing->owners, 1, plan->max_cores);
    summing->groups = aiv_ceil_div(geometry->channels, summing->channels);
    summing->bands = aiv_ceil_div(geometry->plane, summing->band);
    const int64_t shares = geometry->batch * summing->groups * summing->bands;
    summing->split = aiv_split_items(shares, summing->owners, 1, 1);
    plan->base.workspace_bytes = summing->split.cores * summing->band * pixel_sum_bytes(plan);
    if (shares > 0) {
        reserve_summing(plan);
    }
}

void aiv_grid_layout(aiv_grid_plan *plan) {
    plan->base.variant = aiv_grid_variants[plan->reading.direct ? 1 : 0];
    plan->base.slot_count = 0;
    plan->base.phase = 0;
    lay_out_reading(plan);
    if (plan->geometry.gradient) {
        plan->base.phase = 1;
        lay_out_summing(plan);
    }
    plan->base.cores = aiv_greater(plan->reading.split.cores, plan->summing.split.cores);
}

/* ---- Choices ---- */

typedef void phase_layout(aiv_grid_plan *plan);

static bool fits(const aiv_grid_plan *plan, phase_layout *lay_out, int64_t ub_bytes) {
    aiv_grid_plan trial = *plan;
    trial.base.slot_count = 0;
    lay_out(&trial);
    return aiv_plan_ub_bytes(&trial.base) <= ub_bytes;
}

/* Sets a field of the plan to the largest value up to `most` with which the phase fits, or to 1. */
static void grow(aiv_grid_plan *plan, int64_t *field, int64_t most, phase_layout *lay_out,
                 int64_t ub_bytes) {
    int64_t least = 1;
    while (least < most) {
        *field = least + (most - least + 1) / 2;
        if (fits(plan, lay_out, ub_bytes)) {
            least = *field;
        } else {
            most = *field - 1;
        }
    }
    *field = least;
}

/* A whole plane may take two thirds of UB, and a part of one half. */
static void choose_window(aiv_grid_plan *plan, int64_t ub_bytes) {
    const int64_t plane = plan->geometry.plane;
    const int64_t room = aiv_lesser(ub_bytes / AIV_FLOAT_BYTES, MAX_WINDOW);
    aiv_grid_reading *reading = &plan->reading;
    grow(plan, &reading->window, plane <= room / 3 * 2 ? plane : room / 2, lay_out_reading,
         ub_bytes);
    reading->window = aiv_even_piece(plane, reading->window);
}

static void choose_tile(aiv_grid_plan *plan, int64_t most, int64_t ub_bytes) {
    aiv_grid_reading *reading = &plan->reading;
    grow(plan, &reading->tile, aiv_clamp(most, AIV_REPEAT_FLOATS, MAX_TILE), lay_out_reading,
         ub_bytes);
    reading->tile = aiv_even_piece(plan->geometry.points, reading->tile);
}

static void choose_reading(aiv_grid_plan *plan, const aiv_limits *limits) {
    const aiv_grid_geometry *geometry = &plan->geometry;
    const int64_t ub_bytes = limits->ub_bytes_with_select;
    const int64_t per_core = aiv_ceil_div(geometry->batch * geometry->points, limits->cores);
    aiv_grid_reading *reading = &plan->reading;
    choose_window(plan, ub_bytes);
    reading->direct = limits->variant != NULL ? strcmp(limits->variant, aiv_grid_variants[1]) == 0
                                              : geometry->plane > MAX_WINDOWS * reading->window;
    if (!reading->direct) {
        /* Every tile loads the planes again, which a tile much smaller than they cannot repay. */
        choose_tile(plan, aiv_greater(per_core, geometry->plane / ALIGN), ub_bytes);
        return;
    }
    reading->window = 1;
    grow(plan, &reading->staged, aiv_lesser(geometry->channels, MAX_STAGED), lay_out_reading,
         ub_bytes);
    reading->staged = aiv_even_piece(geometry->channels, reading->staged);
    choose_tile(plan, aiv_lesser(per_core, MAX_DIRECT_TILE), ub_bytes);
    grow(plan, &reading->window, aiv_lesser(geometry->plane, MAX_DIRECT_WINDOW), lay_out_reading,
         ub_bytes);
}

/* Bands give every core a share, and keep the workspace to a fraction of x. */
static void choose_bands(aiv_grid_plan *plan) {
    const aiv_grid_geometry *geometry = &plan->geometry;
    aiv_grid_summing *summing = &plan->summing;
    const int64_t slabs =
        aiv_greater(geometry->batch * aiv_ceil_div(geometry->channels, summing->channels), 1);
    const int64_t most = aiv_clamp(geometry->plane / MIN_SPREAD_BAND, 1, MAX_SPREAD_BANDS);
    const int64_t bands = aiv_clamp(plan->max_cores / slabs, 1, most);
    summing->owners = aiv_lesser(slabs * bands, plan->max_cores);
    const int64_t x_bytes =
        geometry->batch * geometry->channels * geometry->plane * geometry->element_bytes;
    const int64_t budget = aiv_greater(x_bytes / 2, FREE_WORKSPACE_BYTES);
    const int64_t affordable = budget / (summing->owners * pixel_sum_bytes(plan));
    const int64_t wanted = aiv_ceil_div(
        geometry->plane, aiv_clamp(geometry->plane / SHORT_BAND, bands, MAX_SHORT_BANDS));
    summing->band = aiv_even_piece(geometry->plane, aiv_clamp(wanted, 1, affordable));
}

static void choose_summing(aiv_grid_plan *plan, int64_t ub_bytes) {
    const aiv_grid_geometry *geometry = &plan->geometry;
    aiv_grid_summing *summing = &plan->summing;
    /* The channels leave half of UB for rows and tiles to grow into. */
    grow(plan, &summing->channels, aiv_lesser(geometry->channels, AIV_REPEAT_FLOATS),
         lay_out_summing, ub_bytes / 2);
    summing->channels = aiv_even_piece(geometry->channels, summing->channels);
    grow(plan, &summing->rows, AIV_GRID_MAX_ROWS, lay_out_summing, ub_bytes / 4 * 3);
    choose_bands(plan);
    /* A tile's buffers also carry the finished band out. */
    grow(plan, &summing->tile,
         aiv_lesser(aiv_greater(geometry->points, summing->band), MAX_SUMMING_TILE),
         lay_out_summing, ub_bytes);
}

void aiv_grid_tile(aiv_grid_plan *plan, const aiv_limits *limits) {
    plan->max_cores = limits->cores;
    choose_reading(plan, limits);
    if (plan->geometry.gradient) {
        /* InitOutput needs a free block of UB. */
        choose_summing(plan, limits->ub_bytes_with_select - AIV_BLOCK_BYTES);
    }
}
