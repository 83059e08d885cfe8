/* The sums of grad_x that one core owns: a band of pixels, kept in its part of the workspace. Each
 * pixel has the sums of its channels side by side, then their errors if they are compensated. */
#ifndef AIV_KERNELS_GRID_SAMPLE_BAND_H
#define AIV_KERNELS_GRID_SAMPLE_BAND_H

#include "kernels/grid_sample/sums.h"
#include "tiling/grid_sample.h"

typedef struct aiv_grid_band {
    aiv_core *core;
    const aiv_grid_plan *plan;
    aiv_global home;
    aiv_local slots; /* where the pixels of a batch are while they are added to */
    aiv_range pixels;
    int64_t channels;
} aiv_grid_band;

/* Lanes per row of a batch. */
static inline int64_t aiv_grid_band_width(const aiv_grid_band *band) {
    return aiv_align_up(band->channels, AIV_BLOCK_FLOATS);
}

/* Floats per pixel in the workspace. */
static inline int64_t aiv_grid_band_step(const aiv_grid_band *band) {
    return aiv_grid_sum_parts(&band->plan->geometry) * band->channels;
}

void aiv_grid_clear_band(const aiv_grid_band *band);

/* Adds each row of terms to the pixel that `pixels` names for it. Clobbers the terms. */
void aiv_grid_add_to_band(const aiv_grid_band *band, aiv_local pixels, aiv_local terms,
                          int64_t rows);

#endif
