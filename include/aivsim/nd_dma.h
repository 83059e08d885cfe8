/* The 950's copies with more than two dimensions. */
#ifndef AIVSIM_ND_DMA_H
#define AIVSIM_ND_DMA_H

#include "aivsim/dma.h"

enum { AIV_ND_DMA_MOST_LOOPS = 5 };

/* One dimension of NdDmaLoopInfo. All are in elements, and strides go from start to start. */
typedef struct aiv_nd_loop {
    int64_t src_stride, dst_stride;
    int64_t size;
    int64_t left_padding, right_padding; /* at most 255 */
} aiv_nd_loop;

typedef struct aiv_nd_params {
    int64_t rank;
    aiv_nd_loop loops[AIV_ND_DMA_MOST_LOOPS]; /* the innermost first */
    bool pads_with_nearest;                   /* isNearestValueMode */
    uint64_t padding_bits;                    /* constantValue, as the bits of an element */
} aiv_nd_params;

/* DataCopy with NdDmaParams or MultiCopyParams, from GM to UB. */
AIV_API void aiv_data_copy_nd_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_global src,
                                 const aiv_nd_params *params);

/* DataCopyMVType */
typedef enum aiv_copy_direction { AIV_UB_TO_OUT, AIV_OUT_TO_UB } aiv_copy_direction;

/* LoopModeParams. Strides are in bytes, from start to start; in UB they are whole blocks. */
typedef struct aiv_loop_mode_params {
    int64_t loop1_size, loop2_size; /* the inner loop, and the outer */
    int64_t loop1_src_stride, loop1_dst_stride;
    int64_t loop2_src_stride, loop2_dst_stride;
} aiv_loop_mode_params;

/* Puts two loops around every later DataCopy and DataCopyPad in that direction, until the reset. */
AIV_API void aiv_set_loop_mode_fn(aiv_core *core, aiv_where where, aiv_loop_mode_params params,
                                  aiv_copy_direction direction);
AIV_API void aiv_reset_loop_mode_fn(aiv_core *core, aiv_where where, aiv_copy_direction direction);

#define aiv_data_copy_nd(core, ...) aiv_data_copy_nd_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_set_loop_mode(core, ...) aiv_set_loop_mode_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_reset_loop_mode(core, ...) aiv_reset_loop_mode_fn(core, AIV_HERE, __VA_ARGS__)

#endif
