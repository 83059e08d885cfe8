/* What the descriptors of grid_sample and its gradient are made of. */
#ifndef AIV_KERNELS_GRID_SAMPLE_H
#define AIV_KERNELS_GRID_SAMPLE_H

#include "aivsim/operator.h"
#include "tiling/grid_sample.h"

enum { AIV_GRID_IN_X, AIV_GRID_IN_GRID, AIV_GRID_IN_GRAD_Y };
enum { AIV_GRID_OUT_GRAD_X, AIV_GRID_OUT_GRAD_GRID };
enum {
    AIV_GRID_ATTR_MODE,
    AIV_GRID_ATTR_PADDING,
    AIV_GRID_ATTR_ALIGN_CORNERS,
    AIV_GRID_ATTR_ROUNDING,
    AIV_GRID_ATTR_ACCUMULATE
};
enum { AIV_GRID_FUSED, AIV_GRID_SEPARATE };

/* A coordinate at least this many pixels from 0 is huge, and is treated as an infinity is. */
#define AIV_GRID_HUGE 0x1p30F

/* y, grad_grid and grad_x. Each takes UB for itself. */
aiv_kernel aiv_grid_sample_kernel, aiv_grid_grad_grid_kernel, aiv_grid_grad_x_kernel;

aiv_status aiv_grid_sample_reference(const aiv_call *call, int32_t output, int64_t first,
                                     int64_t count, aiv_golden golden);
aiv_status aiv_grid_sample_grad_reference(const aiv_call *call, const aiv_golden *goldens);

#endif
