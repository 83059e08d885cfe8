/* The geometry of pooling: each element of a result looks at some taps of a source.
 *
 * Tensors have five axes, [planes, D, H, W, channels], which covers both layouts. A tile of the
 * result is contiguous in GM, and has a vector lane per element. Its taps come in groups; a group
 * reads one patch, a box of the source. Every patch has the same shape, so one table of offsets
 * serves every tap of every tile. */
#ifndef AIV_TILING_SWEEP_H
#define AIV_TILING_SWEEP_H

#include "tiling/window.h"

enum { AIV_POOL_AXES = 5, AIV_POOL_D = 1, AIV_POOL_H = 2, AIV_POOL_W = 3 };

/* A size or a position on each axis. */
typedef struct aiv_box {
    int64_t on[AIV_POOL_AXES];
} aiv_box;

/* Element i of the result uses window (i + shift) / divisor. */
typedef struct aiv_sweep_axis {
    aiv_window window; /* over the source */
    int64_t shift, divisor;
    int64_t index_step; /* from one element of the result to the next, in flat positions of x */
    /* If not 0, the pooling's dilation, which leaves gaps among the gradient's taps. */
    int64_t gap_dilation;
} aiv_sweep_axis;

typedef struct aiv_sweep_plan {
    aiv_sweep_axis axes[AIV_POOL_AXES];
    aiv_box result;
    int64_t element_bytes; /* that Gather reads */
    int64_t row_align;     /* of a patch's rows in UB, in elements */

    /* The choices: upper limits on a tile and a group, and the tiles that each core takes. */
    int64_t tile_elements, patch_taps;
    bool reduces; /* a tile is one element, and the taps of a group are lanes too */
    aiv_split split;

    aiv_box tile, group, patch;
    aiv_box pitch;    /* the patch's steps in UB */
    int32_t run_axis; /* from this axis inward, a patch is contiguous in GM */
    int64_t lanes, tap_lanes, patch_elements;
} aiv_sweep_plan;

int64_t aiv_box_count(aiv_box box);
/* The steps of a packed box in C order. */
aiv_box aiv_box_steps(aiv_box box);

/* Compare takes whole repeats, so vectors have room for this many lanes. */
static inline int64_t aiv_whole_repeats(int64_t lanes) {
    return aiv_align_up(lanes, AIV_REPEAT_BYTES / 4);
}

static inline int64_t aiv_bit_line_bytes(int64_t lanes) {
    return aiv_align_up(aiv_whole_repeats(lanes) / 8, AIV_BLOCK_BYTES);
}

/* The first tap from `tap` on that is not in a gap. */
static inline int64_t aiv_sweep_skip_gap(const aiv_sweep_axis *axis, int64_t tap) {
    if (axis->gap_dilation == 0 || tap >= axis->window.taps) {
        return tap;
    }
    /* How far into that tap's window an element can lie. */
    const int64_t reach = (axis->window.taps - tap) * axis->divisor - 1;
    return axis->window.taps - 1 - aiv_align_down(reach, axis->gap_dilation) / axis->divisor;
}

/* Where tile `index` starts in the result. */
aiv_box aiv_sweep_tile_begin(const aiv_sweep_plan *sweep, int64_t index);

/* The tiles in all, and the taps of a window. The second stops short of overflow. */
int64_t aiv_sweep_tiles(const aiv_sweep_plan *sweep);
int64_t aiv_sweep_taps(const aiv_sweep_plan *sweep);

/* Derives the tile, the group and the patch from the choices. */
void aiv_sweep_shape(aiv_sweep_plan *sweep);

#endif
