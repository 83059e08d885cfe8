/* Plans for max_pool3d and its gradient, which are one sweep and two. */
#ifndef AIV_TILING_MAX_POOL3D_H
#define AIV_TILING_MAX_POOL3D_H

#include "tiling/sweep.h"

typedef struct aiv_pool_geometry {
    aiv_window windows[AIV_POOL_AXES]; /* over x; planes and channels have one tap */
    aiv_box outputs;
    int64_t element_bytes;
} aiv_pool_geometry;

typedef struct aiv_pool_plan {
    aiv_plan base;
    aiv_pool_geometry geometry;
    bool gradient;
    bool compensated;      /* the gradient's sums are long */
    aiv_sweep_plan search; /* x to the winners */
    aiv_sweep_plan route;  /* the winners and grad_y to grad_x */
} aiv_pool_plan;

/* The names of a sweep's own lines in the UB map. Each launch has its own. */
typedef struct aiv_sweep_names {
    const char *coordinates, *offsets, *positions, *scratch, *bits;
} aiv_sweep_names;

extern const aiv_sweep_names aiv_search_names, aiv_route_names;

/* Lines of bits in a sweep's `bits`: two of its own, and three for the kernel. */
enum { AIV_SWEEP_BIT_LINES = 5 };

void aiv_pool_choose(const aiv_pool_geometry *geometry, bool gradient, const aiv_limits *limits,
                     aiv_pool_plan *plan);
void aiv_pool_lay_out(aiv_pool_plan *plan);

#endif
