/* From one coordinate of a tile of points to their taps along that axis, by vector instructions. */
#ifndef AIV_KERNELS_GRID_SAMPLE_AXIS_H
#define AIV_KERNELS_GRID_SAMPLE_AXIS_H

#include "aivsim/kernel.h"
#include "tiling/grid_sample.h"

/* Vectors with a lane per point. */
typedef struct aiv_grid_axis {
    aiv_local index[AIV_GRID_MAX_AXIS_TAPS];  /* int32 */
    aiv_local inside[AIV_GRID_MAX_AXIS_TAPS]; /* bits: whether the index is on the axis */
    aiv_local weight[AIV_GRID_MAX_AXIS_TAPS];
    aiv_local derivative[AIV_GRID_MAX_AXIS_TAPS]; /* of the weight, by the position */
    aiv_local slope;                              /* of the position, by the grid's value */
} aiv_grid_axis;

/* What locating works with. The vectors may be read up to a repeat past `count`. */
typedef struct aiv_grid_locator {
    aiv_core *core;
    const aiv_grid_geometry *geometry;
    bool derivatives; /* whether they are wanted */
    int64_t count;    /* of points */
    aiv_local coordinate, fraction, spare;
    aiv_local cell, shift, spare_int; /* int32 */
    aiv_local bits;
} aiv_grid_locator;

/* `grid` holds the points as float32, with their coordinates interleaved. */
void aiv_grid_locate(const aiv_grid_locator *locator, aiv_local grid, int32_t axis_number,
                     const aiv_grid_axis *axis);

/* Sets the bits of the int32 values within the range. `spare` is as long as they are. */
void aiv_grid_mark_range(aiv_core *core, aiv_local bits, aiv_local values, aiv_local spare,
                         aiv_range range, int64_t count);

/* Replaces the 32-bit lanes of dst whose bit is clear with those of `other`. */
void aiv_grid_replace_unless(aiv_core *core, aiv_local dst, aiv_local bits, aiv_local other,
                             int64_t count);

/* The byte offsets 0, step, 2 * step, ... for Gather, written over `dst`. */
aiv_local aiv_grid_ramp(aiv_core *core, aiv_local dst, int64_t step, int64_t count);

#endif
