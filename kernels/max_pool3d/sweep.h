/* Device code that walks a sweep (tiling/sweep.h): tiles, their patches, and the taps of each.
 *
 *     while (aiv_sweep_next_tile(sweep))
 *         while (aiv_sweep_next_patch(sweep))    then aiv_sweep_read_patch
 *             while (aiv_sweep_next_tap(sweep))  then aiv_sweep_gather
 *
 * Taps come in C order. Those that are padding in every lane are skipped. */
#ifndef AIV_KERNELS_MAX_POOL3D_SWEEP_H
#define AIV_KERNELS_MAX_POOL3D_SWEEP_H

#include "aivsim/kernel.h"
#include "tiling/max_pool3d.h"

/* A place in a walk over a box, in C order. */
typedef struct aiv_walk {
    aiv_box begin, end, at;
    bool started;
} aiv_walk;

typedef struct aiv_sweep {
    aiv_core *core;
    const aiv_sweep_plan *plan;
    aiv_local
        coordinates[AIV_POOL_AXES]; /* D, H and W: each lane's window, from the tile's first */
    aiv_local offsets;              /* of each lane's tap in a patch, from the first lane's */
    aiv_local positions;            /* each lane's flat position in x, likewise */
    aiv_local scratch;              /* the kernel's too, once a tap is gathered */
    aiv_local inside, bound;        /* bits */
    aiv_local bits[AIV_SWEEP_BIT_LINES - 2]; /* for the kernel, as uint16 */
    aiv_range tiles;                         /* still to do */
    aiv_box phase;                           /* that the tables were built for */

    /* The tile */
    aiv_box begin;
    int64_t first, count; /* in the result */
    aiv_range windows[AIV_POOL_AXES];
    /* The patch */
    aiv_walk groups;
    aiv_box origin;
    /* The tap */
    aiv_walk taps;
    aiv_box position; /* of the first lane's, in the source */
    bool padded;      /* in some lanes; `inside` then marks the others */
    int64_t base;
} aiv_sweep;

/* Takes its buffers from the UB map, and this core's share of the tiles. */
aiv_sweep aiv_sweep_open(aiv_core *core, const aiv_plan *map, const aiv_sweep_plan *plan,
                         const aiv_sweep_names *names);

bool aiv_sweep_next_tile(aiv_sweep *sweep);
bool aiv_sweep_next_patch(aiv_sweep *sweep);
bool aiv_sweep_next_tap(aiv_sweep *sweep);

/* Brings the patch through a VECIN queue. The caller frees it. */
aiv_local aiv_sweep_read_patch(const aiv_sweep *sweep, aiv_queue queue, aiv_global source);

/* The tap of each lane. Where that is padding, the lane gets the patch's first element. */
void aiv_sweep_gather(const aiv_sweep *sweep, aiv_local dst, aiv_local patch);

/* Clears the bits of the lanes whose tap is padding. */
void aiv_sweep_drop_padding(const aiv_sweep *sweep, aiv_local bits);

/* The count that Compare takes for the tile, and the count of 16-bit words in its result. */
static inline int64_t aiv_sweep_compared(const aiv_sweep *sweep) {
    return aiv_whole_repeats(sweep->count);
}

static inline int64_t aiv_sweep_words(const aiv_sweep *sweep) {
    return aiv_sweep_compared(sweep) / 16;
}

#endif
