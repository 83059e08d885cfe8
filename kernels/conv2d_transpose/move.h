/* Device code that moves a box of a tensor between GM, where it has any strides and any floating
 * type, and UB, where it is float32 vectors. */
#ifndef AIV_KERNELS_CONV2D_TRANSPOSE_MOVE_H
#define AIV_KERNELS_CONV2D_TRANSPOSE_MOVE_H

#include "kernels/common/tiles.h"

typedef struct aiv_conv_mover {
    aiv_core *core;
    aiv_queue in, out; /* buffers of stage_floats, which is at least 16 for each lane */
    int64_t stage_floats;
    aiv_local offsets;    /* int32, for Gather */
    int64_t offset_count; /* at least AIV_CONV_MAX_CHANNELS */
} aiv_conv_mover;

/* Steps are in elements. Those in UB fill whole blocks. */
typedef struct aiv_conv_run {
    int64_t count, gm_step, ub_step;
} aiv_conv_run;

typedef struct aiv_conv_box {
    int64_t gm_offset;
    int64_t lanes, lane_gm_step;
    aiv_conv_run runs[3]; /* of vectors, innermost first */
} aiv_conv_box;

void aiv_conv_load(const aiv_conv_mover *mover, aiv_local dst, aiv_global src, aiv_conv_box box);
void aiv_conv_store(const aiv_conv_mover *mover, aiv_global dst, aiv_local src, aiv_conv_box box);

#endif
