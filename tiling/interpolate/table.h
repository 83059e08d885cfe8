/* The tables of taps that the host builds for the kernel, a block at a time.
 *
 * On a row axis, entry `target * taps + k` holds a row of the box, or AIV_NO_TAP. On the lanes, the
 * entries are Gather's byte offsets, in slices of [batch][lane][tree]. A padded tap points just
 * past the batch, where the kernel keeps zeros: a weight of 0 alone would spread infinities. */
#ifndef AIV_TILING_INTERPOLATE_TABLE_H
#define AIV_TILING_INTERPOLATE_TABLE_H

#include "tiling/interpolate.h"

#define AIV_NO_TAP UINT32_MAX

/* A block's header: the sources that it reads, and the most taps that any of its targets has. */
enum { AIV_HEADER_FIRST, AIV_HEADER_SOURCES, AIV_HEADER_TAPS, AIV_HEADER_WORDS };

typedef struct aiv_resample_table {
    int64_t *headers;
    uint32_t *offsets;
    float *weights;
} aiv_resample_table;

/* The part of one dimension that a launch covers. Its blocks are in the order [tile][piece]. */
typedef struct aiv_resample_window {
    aiv_range tiles, pieces;
} aiv_resample_window;

static inline int64_t aiv_resample_block_bytes(const aiv_resample_dim *dim) {
    return AIV_HEADER_WORDS * (int64_t)sizeof(int64_t) +
           dim->entries * (int64_t)(sizeof(uint32_t) + sizeof(float));
}

void aiv_resample_fill_table(const aiv_resample_plan *plan, aiv_resample_dim_id id,
                             aiv_resample_window window, aiv_resample_table table);

#endif
