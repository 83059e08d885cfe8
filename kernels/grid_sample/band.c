/* A tap costs a scalar read and at most one DMA each way; the arithmetic is done for a batch at
 * once. */
#include "kernels/grid_sample/band.h"

enum { HASH_BITS = 9, HASH_SIZE = 1 << HASH_BITS };

/* The scalar unit's record of a batch. A pixel lives in the slot of the first row that names it. */
typedef struct batch {
    int64_t rows;
    int32_t pixel[AIV_GRID_MAX_ROWS]; /* counted from the start of the band */
    uint8_t slot[AIV_GRID_MAX_ROWS];
} batch;

static void assign_slots(const aiv_grid_band *band, aiv_local pixels, batch *taps) {
    uint8_t seen[HASH_SIZE] = {0}; /* 1 + the slot, by open addressing */
    for (int64_t row = 0; row < taps->rows; row++) {
        const int32_t pixel =
            (int32_t)(aiv_get_value_int(band->core, pixels, row) - band->pixels.begin);
        uint32_t hash = ((uint32_t)pixel * 0x9E3779B1U) >> (32 - HASH_BITS);
        while (seen[hash] != 0 && taps->pixel[seen[hash] - 1] != pixel) {
            hash = (hash + 1) % HASH_SIZE;
        }
        if (seen[hash] == 0) {
            seen[hash] = (uint8_t)(row + 1);
        }
        taps->pixel[row] = pixel;
        taps->slot[row] = (uint8_t)(seen[hash] - 1);
    }
}

/* How many rows from `first` on hold consecutive pixels in their own slots. A smooth grid has long
 * runs of them, and each run takes one DMA. */
static int64_t run_from(const batch *taps, int64_t first) {
    int64_t row = first;
    while (row < taps->rows && taps->slot[row] == row &&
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

/* Rows that repeat a pixel go one by one. Then all rows go at once, each to its own slot; those of
 * the repeats are never written back. */
static void add_rows(const aiv_grid_band *band, const batch *taps, aiv_local terms) {
    const int64_t width = aiv_grid_band_width(band);
    const aiv_grid_geometry *geometry = &band->plan->geometry;
    const aiv_grid_sums running = {geometry->compensated, band->slots,
                                   aiv_local_at(band->slots, width), width,
                                   aiv_grid_sum_parts(geometry) * width};
    for (int64_t row = 0; row < taps->rows; row++) {
        if (taps->slot[row] != row) {
            aiv_grid_accumulate(band->core, &running, taps->slot[row],
                                aiv_local_at(terms, row * width), 1);
        }
    }
    aiv_grid_accumulate(band->core, &running, 0, terms, taps->rows);
}

void aiv_grid_clear_band(const aiv_grid_band *band) {
    const int64_t pixels = band->pixels.end - band->pixels.begin;
    aiv_init_output(band->core, band->home, pixels * aiv_grid_band_step(band), 0);
    aiv_pipe_barrier(band->core, AIV_PIPE_ALL);
}

void aiv_grid_add_to_band(const aiv_grid_band *band, aiv_local pixels, aiv_local terms,
                          int64_t rows) {
    batch taps = {.rows = rows};
    assign_slots(band, pixels, &taps);
    move_pixels(band, &taps, true);
    aiv_set_wait_flag(band->core, AIV_MTE2_V);
    add_rows(band, &taps, terms);
    aiv_set_wait_flag(band->core, AIV_V_MTE3);
    move_pixels(band, &taps, false);
    aiv_set_wait_flag(band->core, AIV_MTE3_MTE2);
}
