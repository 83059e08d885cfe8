/* Plans for one instruction over one or two inputs, which may be broadcast.
 *
 * The output is cut into rows: all that lies inside one axis, the split axis. A tile is a run of
 * rows along that axis, so it needs one contiguous run of each input. Without broadcasting there is
 * only one axis, and a row is an element. */
#ifndef AIV_TILING_ELEMENTWISE_H
#define AIV_TILING_ELEMENTWISE_H

#include "aivsim/tiling.h"

enum { AIV_ELEMENTWISE_AXES = 8, AIV_ELEMENTWISE_INPUTS = 2 };

typedef struct aiv_elementwise_axis {
    int64_t size;
    bool repeats[AIV_ELEMENTWISE_INPUTS]; /* the input is broadcast along it */
} aiv_elementwise_axis;

typedef struct aiv_elementwise_geometry {
    int32_t inputs;
    int32_t rank;
    aiv_elementwise_axis axes[AIV_ELEMENTWISE_AXES]; /* the output's */
    int64_t input_bytes, output_bytes;               /* of an element */
    bool widened;                                    /* the instruction runs on float32 copies */
} aiv_elementwise_geometry;

/* How the run that was read becomes a tile. */
typedef enum aiv_expansion {
    AIV_EXPAND_NONE,
    AIV_EXPAND_DUPLICATE, /* it is one element */
    AIV_EXPAND_GATHER
} aiv_expansion;

/* The names of one input's lines in the UB map. */
typedef struct aiv_elementwise_names {
    const char *queue, *offsets, *expanded, *widened;
} aiv_elementwise_names;

typedef struct aiv_elementwise_input {
    aiv_elementwise_names names;
    aiv_expansion expansion;
    int64_t steps[AIV_ELEMENTWISE_AXES]; /* in elements; 0 where it repeats */
    int64_t row;                         /* its elements in a row of the output */
} aiv_elementwise_input;

typedef struct aiv_elementwise_plan {
    aiv_plan base;
    aiv_elementwise_geometry geometry; /* with like axes merged */
    int32_t axis;                      /* the split axis */
    int64_t row;                       /* elements */
    aiv_split split;                   /* of rows */
    aiv_elementwise_input inputs[AIV_ELEMENTWISE_INPUTS];
} aiv_elementwise_plan;

/* A run of a tensor's elements. */
typedef struct aiv_elementwise_run {
    int64_t first, count;
} aiv_elementwise_run;

typedef struct aiv_elementwise_tile {
    int64_t rows;
    aiv_elementwise_run output, inputs[AIV_ELEMENTWISE_INPUTS];
} aiv_elementwise_tile;

void aiv_elementwise_choose(const aiv_elementwise_geometry *geometry, const aiv_limits *limits,
                            aiv_elementwise_plan *plan);
void aiv_elementwise_lay_out(aiv_elementwise_plan *plan);

/* The elements of the largest tile. */
int64_t aiv_elementwise_tile_size(const aiv_elementwise_plan *plan);

/* The tile that starts at rows.begin. */
aiv_elementwise_tile aiv_elementwise_first_tile(const aiv_elementwise_plan *plan, aiv_range rows);

#endif
