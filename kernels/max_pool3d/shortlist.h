/* The `reduce` variant, for windows that are large and few. A tile is one window, and a lane is one
 * of its taps. Reductions find the best tap of each patch, and the kernel then visits only that. */
#ifndef AIV_KERNELS_MAX_POOL3D_SHORTLIST_H
#define AIV_KERNELS_MAX_POOL3D_SHORTLIST_H

#include "kernels/max_pool3d/sweep.h"

typedef struct aiv_shortlist {
    aiv_local offsets; /* of a group's taps in the patch, from the first */
    aiv_local numbers; /* 0, 1, 2, ... */
    aiv_local values, scratch, bits, result;
    aiv_box taps; /* that the tables were built for */
} aiv_shortlist;

aiv_shortlist aiv_shortlist_open(const aiv_sweep *sweep, const aiv_plan *map);

/* Between aiv_sweep_read_patch and aiv_sweep_next_tap: leaves only the patch's best tap to walk. */
void aiv_shortlist_best_tap(aiv_shortlist *self, aiv_sweep *sweep, aiv_local patch);

#endif
