/* How the statistics of N ranks, a row of C channels each, are summed into one row. */
#ifndef AIV_TILING_GATHER_STATS_H
#define AIV_TILING_GATHER_STATS_H

#include "aivsim/tiling.h"
#include "tiling/arithmetic.h"

enum {
    AIV_TILE_FLOATS = 16384, /* at most, where UB has the room */
    AIV_TILE_ROWS = 248,     /* whole blocks of counts, within the 255 repeats of an instruction */
    AIV_GATHER_WORK_ROWS = 6
};

typedef enum aiv_gather_variant {
    AIV_GATHER_COMMON,
    AIV_GATHER_WORKSPACE,
    AIV_GATHER_FIRST_AXIS_COMMON,
    AIV_GATHER_FIRST_AXIS_WORKSPACE
} aiv_gather_variant;

/* In the order of the enum; ends with NULL. */
extern const char *const aiv_gather_variant_names[];

typedef struct aiv_gather_tiling {
    aiv_gather_variant variant;
    aiv_split channels; /* that each core sums; its chunk is the width of a tile */
    aiv_split rows;     /* likewise; its chunk is the height of a tile */
    /* These follow from the above. */
    aiv_split owners; /* the channels whose sums each core merges and finishes */
    int64_t parts;    /* partial sums of each channel in the workspace */
    int64_t cores;
    int64_t row_floats, tile_floats; /* the sizes of the UB buffers */
    int64_t workspace_bytes;
} aiv_gather_tiling;

static inline bool aiv_gather_splits_rows(aiv_gather_variant variant) {
    return variant >= AIV_GATHER_FIRST_AXIS_COMMON;
}

/* Follows limits->variant, if there is one. A variant that does not fit gives a UB map that is too
 * large. */
aiv_gather_tiling aiv_tile_gather(int64_t rows, int64_t channels, const aiv_limits *limits);

/* Fills in the derived fields, and adds the buffers to the current phase of `plan`. */
void aiv_layout_gather(aiv_gather_tiling *tiling, aiv_plan *plan);

/* The room that a row of `floats` needs for the bits of a Compare. */
static inline int64_t aiv_compare_bytes(int64_t floats) {
    return floats / 8;
}

#endif
