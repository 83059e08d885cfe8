/* A tap costs a scalar read and at most one DMA each way; the arithmetic is done for a batch at
 * once. */
#include "kernels/grid_sample/band.h"

enum { HASH_BITS = 9, HASH_SIZE = 1 << HASH_BITS };

/* The scalar unit's record of a batch. A pixel lives in the slot of the first row that names it. */
typedef struct batch {
    int64_t rows;
    int32_t pixel[AIV_GRID_MAX_ROWS]; /* counted from the start of the band */
    bool repeats[AIV_GRID_MAX_ROWS];  /* the pixel of an earlier row */
    uint8_t next[AIV_GRID_MAX_ROWS];  /* the next row with the same pixel, or 0 */
} batch;

static void link_rows(const aiv_grid_band *band, aiv_local pixels, batch *taps) {
    uint8_t latest[HASH_SIZE] = {0}; /* 1 + a pixel's latest row, by open addressing */
    for (int64_t row = 0; row < taps->rows; row++) {
        const int32_t pixel =
            (int32_t)(aiv_get_value_int(band->core, pixels, row) - band->pixels.begin);
        uint32_t hash = ((uint32_t)pixel * 0x9E3779B1U) >> (32 - HASH_BITS);
        while (latest[hash] != 0 && taps->pixel[latest[hash] - 1] != pixel) {
            hash = (hash + 1) % HASH_SIZE;
        }
        if (latest[hash] != 0) {
            taps->repeats[row] = true;
            taps->next[latest[hash] - 1] = (uint8_t)row;
        }
        latest[hash] = (uint8_t)(row + 1);
        taps->pixel[row] = pixel;
    }
}

/* How many rows from `first` on hold consecutive pixels in their own slots. A smooth grid has long
 * runs of them, and each run takes one DMA. */
static int64_t run_from(const batch *taps, int64_t first) {
    int64_t row = first;
    while (row < taps->rows && !taps->repeats[row] &&
           taps->pixel[row] - taps->pixel[first] == row - first) {
        row++;
    }
    return row - first;
}

static void move_pixels(const aiv_grid_band *band, const batch *taps, bool inward) {
    const int64_t width = aiv_grid_band_width(band);
    const int64_t step = aiv_grid_band_step(band);
    const int64_t parts = aiv_grid_sum_parts(&band->plan->geometry);
    const aiv_pad_params zeros = {.is_pad = true, .right_padding = width - band->channels};
    for (int64_t row = 0; row < taps->rows;) {
        const int64_t run = run_from(taps, row);
        if (run == 0) {
            row++;
            continue;
        }
        /* Sums and errors start on a block in UB. Unless they do anyway, each takes a burst. */
        const aiv_data_copy_params bursts =
            band->channels == width
                ? aiv_burst(AIV_FLOAT32, run * step)
                : (aiv_data_copy_params){run * parts, band->channels * aiv_dtype_bytes(AIV_FLOAT32),
                                         0, 0};
        const aiv_local slot = aiv_local_at(band->slots, row * parts * width);
        const aiv_global home = aiv_global_at(band->home, taps->pixel[row] * step);
        if (inward) {
            aiv_data_copy_pad_ext(band->core, slot, home, bursts, zeros);
        } else {
            aiv_data_copy_pad(band->core, home, slot, bursts);
        }
        row += run;
    }
}

/* Adds the later terms of a pixel to its first, in pairs, which keeps them accurate. */
static void merge_in_pairs(const aiv_grid_band *band, batch *taps, aiv_local terms, int64_t first) {
    const int64_t width = aiv_grid_band_width(band);
    uint8_t *next = taps->next;
    for (int64_t row = first; next[first] != 0;) {
        const aiv_local term = aiv_local_at(terms, row * width);
        aiv_add(band->core, term, term, aiv_local_at(terms, next[row] * width), width);
        next[row] = next[next[row]];
        row = next[row] != 0 && next[next[row]] != 0 ? next[row] : first;
    }
}

/* Plain sums take those terms one by one, as a naive kernel's would. */
static void add_in_turn(const aiv_grid_band *band, const batch *taps, aiv_local terms,
                        int64_t first) {
    const int64_t width = aiv_grid_band_width(band);
    const aiv_local sums = aiv_local_at(band->slots, first * width);
    for (int64_t row = taps->next[first]; row != 0; row = taps->next[row]) {
        aiv_add(band->core, sums, sums, aiv_local_at(terms, row * width), width);
    }
}

/* Every row goes to its own slot; those of the repeats are never written back. */
static void add_rows(const aiv_grid_band *band, batch *taps, aiv_local terms) {
    const int64_t width = aiv_grid_band_width(band);
    const aiv_grid_geometry *geometry = &band->plan->geometry;
    const aiv_grid_sums running = {geometry->compensated, band->slots,
                                   aiv_local_at(band->slots, width), width,
                                   aiv_grid_sum_parts(geometry) * width};
    for (int64_t row = 0; row < taps->rows; row++) {
        if (taps->repeats[row] || taps->next[row] == 0) {
            continue;
        }
        if (geometry->compensated) {
            merge_in_pairs(band, taps, terms, row);
        } else {
            add_in_turn(band, taps, terms, row);
        }
    }
    aiv_grid_accumulate(band->core, &running, terms, taps->rows);
}

void aiv_grid_clear_band(const aiv_grid_band *band) {
    const int64_t pixels = band->pixels.end - band->pixels.begin;
    aiv_init_output(band->core, band->home, pixels * aiv_grid_band_step(band), 0);
    aiv_pipe_barrier(band->core, AIV_PIPE_ALL);
}

void aiv_grid_add_to_band(const aiv_grid_band *band, aiv_local pixels, aiv_local terms,
                          int64_t rows) {
    batch taps = {.rows = rows};
    link_rows(band, pixels, &taps);
    move_pixels(band, &taps, true);
    aiv_set_wait_flag(band->core, AIV_MTE2_V);
    add_rows(band, &taps, terms);
    aiv_set_wait_flag(band->core, AIV_V_MTE3);
    move_pixels(band, &taps, false);
    aiv_set_wait_flag(band->core, AIV_MTE3_MTE2);
}
