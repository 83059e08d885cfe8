/* Plans for conv2d_transpose and its gradients.
 *
 * Three tensors meet in one sum of products, and a pass computes one of them from the other two.
 * It cuts eight axes into chunks. The axes that index its result make tiles, each owned by one
 * core; the others make the steps that the owner sums, in order. No plan depends on the layout. */
#ifndef AIV_TILING_CONV2D_TRANSPOSE_H
#define AIV_TILING_CONV2D_TRANSPOSE_H

#include "tiling/arithmetic.h"
#include "tiling/window.h"

enum {
    AIV_CONV_CHAIN = 256,       /* the most terms that are summed without compensation */
    AIV_CONV_MAX_CHANNELS = 128 /* in a chunk */
};

typedef struct aiv_conv_geometry {
    int64_t images, groups;
    int64_t in_channels, out_channels; /* of one group */
    int64_t in_size[2];
    aiv_window window[2]; /* on the output's rows and columns */
    bool channels_last;
} aiv_conv_geometry;

/* Each stands for its gradient too. */
typedef enum aiv_conv_operand {
    AIV_CONV_X,
    AIV_CONV_Y,
    AIV_CONV_WEIGHT,
    AIV_CONV_OPERANDS
} aiv_conv_operand;

/* Outermost first. Rows and columns are those of y where it is the result, else those of x. */
typedef enum aiv_conv_axis {
    AIV_CONV_GROUP,
    AIV_CONV_IN_CHANNEL,
    AIV_CONV_OUT_CHANNEL,
    AIV_CONV_TAP_ROW,
    AIV_CONV_TAP_COLUMN,
    AIV_CONV_IMAGE,
    AIV_CONV_ROW,
    AIV_CONV_COLUMN,
    AIV_CONV_AXES
} aiv_conv_axis;

typedef enum aiv_conv_output {
    AIV_CONV_FORWARD,
    AIV_CONV_GRAD_X,
    AIV_CONV_GRAD_WEIGHT,
    AIV_CONV_GRAD_BIAS, /* the weight gradient of a 1x1 kernel whose one input channel is all 1 */
    AIV_CONV_OUTPUTS
} aiv_conv_output;

/* A pass's names in the UB map. */
typedef struct aiv_conv_buffers {
    const char *tile[AIV_CONV_OPERANDS];
    const char *in, *out, *offsets, *total, *scratch;
} aiv_conv_buffers;

/* In UB a tile is float32 vectors of channels: one per pixel, or per tap and other channel. */
typedef struct aiv_conv_tile {
    aiv_conv_axis lanes; /* the axis along a vector */
    int64_t pitch;       /* from one vector to the next */
    int64_t floats;
    int64_t run; /* how many vectors are adjacent in GM, were channels first */
} aiv_conv_tile;

typedef struct aiv_conv_pass {
    aiv_conv_geometry geometry;
    aiv_conv_output output;
    aiv_conv_operand result;
    bool depthwise; /* lanes run across groups, and the matrix instruction is not used */
    int64_t least_stage_floats;
    int64_t extent[AIV_CONV_AXES];
    int64_t chunk[AIV_CONV_AXES];
    /* These follow from the above. */
    int64_t tiles, steps;
    int64_t steps_per_chain;
    int64_t stage_floats, scratch_floats, offset_count;
    int64_t weight_row; /* in the weights' tile, the floats for all the taps of one channel */
    aiv_conv_tile tile[AIV_CONV_OPERANDS];
} aiv_conv_pass;

typedef struct aiv_conv_plan {
    aiv_plan base;
    bool has_bias;
    aiv_conv_pass passes[AIV_CONV_OUTPUTS]; /* one that is not needed has no tiles */
} aiv_conv_plan;

extern const char *const aiv_conv_variants[];

/* Whether `axis` indexes the pass's result, rather than being summed over. */
bool aiv_conv_owns(const aiv_conv_pass *pass, aiv_conv_axis axis);

/* Whether sums are long enough to be cut into several chains. */
static inline bool aiv_conv_compensates(const aiv_conv_pass *pass) {
    return pass->steps > pass->steps_per_chain;
}

const aiv_conv_buffers *aiv_conv_buffers_of(aiv_conv_output output);

/* Adds the pass that computes `output` to a plan that started as zeros. */
void aiv_conv_add_pass(aiv_conv_plan *plan, const aiv_conv_geometry *geometry,
                       aiv_conv_output output, const aiv_limits *limits);

/* Lowers chunks to what the instructions allow, and derives the rest, with the UB map. */
void aiv_conv_layout(aiv_conv_plan *plan);

/* ---- For the search in conv2d_transpose_search.c ---- */

/* Brings the chunks within bounds, and works out what follows from them. */
void aiv_conv_derive(aiv_conv_pass *pass);
/* The most terms that one step adds to an element of the result. */
int64_t aiv_conv_terms_per_step(const aiv_conv_pass *pass);
void aiv_conv_reserve(aiv_plan *plan, const aiv_conv_pass *pass);

#endif
