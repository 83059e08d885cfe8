#include "tiling/interpolate/table.h"

#include <string.h>

typedef struct block {
    const aiv_resample_plan *plan;
    const aiv_resample_dim *dim;
    aiv_range targets;
    int64_t piece;
    aiv_resample_table table; /* from this block on */
} block;

static aiv_range piece_taps(const block *b, int64_t target) {
    const aiv_range all = aiv_axis_taps(&b->dim->map, target);
    const int64_t begin = aiv_lesser(all.begin + b->piece * b->dim->taps, all.end);
    return (aiv_range){begin, aiv_lesser(begin + b->dim->taps, all.end)};
}

static void start_header(const block *b) {
    const int64_t begin = piece_taps(b, b->targets.begin).begin;
    const int64_t end = piece_taps(b, b->targets.end - 1).end;
    const int64_t first = aiv_axis_clamp(&b->dim->map, begin);
    int64_t *header = b->table.headers;
    header[AIV_HEADER_FIRST] = first;
    header[AIV_HEADER_SOURCES] =
        end > begin ? aiv_axis_clamp(&b->dim->map, end - 1) + 1 - first : 0;
    header[AIV_HEADER_TAPS] = 0;
}

/* A target's taps, of which the header takes note. */
static aiv_range take_taps(const block *b, int64_t target) {
    const aiv_range taps = piece_taps(b, target);
    int64_t *most = &b->table.headers[AIV_HEADER_TAPS];
    *most = aiv_greater(*most, taps.end - taps.begin);
    return taps;
}

static int64_t place_in_box(const block *b, int64_t tap) {
    return aiv_axis_clamp(&b->dim->map, tap) - b->table.headers[AIV_HEADER_FIRST];
}

static void fill_rows(const block *b) {
    for (int64_t target = b->targets.begin; target < b->targets.end; target++) {
        const aiv_range taps = take_taps(b, target);
        const int64_t entry = (target - b->targets.begin) * b->dim->taps;
        aiv_axis_weights(&b->dim->map, target, taps, b->table.weights + entry);
        for (int64_t k = 0; k < b->dim->taps; k++) {
            const int64_t tap = taps.begin + k;
            b->table.offsets[entry + k] =
                tap < taps.end ? (uint32_t)place_in_box(b, tap) : AIV_NO_TAP;
        }
    }
}

/* Tap k of a target, for each of its channels in each row of the batch. */
static void put_lanes(const block *b, int64_t target, int64_t k, int64_t source, float weight) {
    const aiv_resample_plan *plan = b->plan;
    const int64_t from_pitch = aiv_resample_pitch(plan, b->table.headers[AIV_HEADER_SOURCES]);
    const int64_t to_pitch = aiv_resample_pitch(plan, b->targets.end - b->targets.begin);
    const int64_t first = k / plan->tree * plan->slice + k % plan->tree;
    for (int64_t row = 0; row < plan->batch; row++) {
        const int64_t from = row * from_pitch + source * plan->group;
        const int64_t to = row * to_pitch + (target - b->targets.begin) * plan->group;
        for (int64_t channel = 0; channel < plan->group; channel++) {
            const int64_t entry = first + (to + channel) * plan->tree;
            b->table.offsets[entry] = (uint32_t)(from + channel) * (uint32_t)sizeof(float);
            b->table.weights[entry] = weight;
        }
    }
}

/* Where only the lanes past the end of a row are padding, any offset will do. */
static void pad_lanes(const block *b) {
    const int64_t pitch = aiv_resample_pitch(b->plan, b->table.headers[AIV_HEADER_SOURCES]);
    const int64_t zeros = aiv_resample_is_ragged(b->dim) ? b->plan->batch * pitch : 0;
    for (int64_t entry = 0; entry < b->dim->entries; entry++) {
        b->table.offsets[entry] = (uint32_t)zeros * (uint32_t)sizeof(float);
    }
    memset(b->table.weights, 0, (size_t)b->dim->entries * sizeof(float));
}

static void fill_lanes(const block *b) {
    pad_lanes(b);
    for (int64_t target = b->targets.begin; target < b->targets.end; target++) {
        const aiv_range taps = take_taps(b, target);
        for (int64_t begin = taps.begin; begin < taps.end; begin += AIV_RESAMPLE_TREE) {
            const aiv_range some = {begin, aiv_lesser(begin + AIV_RESAMPLE_TREE, taps.end)};
            float weights[AIV_RESAMPLE_TREE];
            aiv_axis_weights(&b->dim->map, target, some, weights);
            for (int64_t tap = some.begin; tap < some.end; tap++) {
                put_lanes(b, target, tap - taps.begin, place_in_box(b, tap), weights[tap - begin]);
            }
        }
    }
}

void aiv_resample_fill_table(const aiv_resample_plan *plan, aiv_resample_dim_id id,
                             aiv_resample_window window, aiv_resample_table table) {
    block b = {.plan = plan, .dim = &plan->dims[id], .table = table};
    for (int64_t tile = window.tiles.begin; tile < window.tiles.end; tile++) {
        b.targets = aiv_resample_tile_range(b.dim, tile);
        for (b.piece = window.pieces.begin; b.piece < window.pieces.end; b.piece++) {
            start_header(&b);
            if (id == AIV_DIM_LANES) {
                fill_lanes(&b);
            } else {
                fill_rows(&b);
            }
            b.table.headers += AIV_HEADER_WORDS;
            b.table.offsets += b.dim->entries;
            b.table.weights += b.dim->entries;
        }
    }
}
