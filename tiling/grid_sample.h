/* The plan of grid_sample and its gradient. A point is one entry of the grid, a pixel one position
 * of x, a plane the pixels of one channel, and a tap one pixel that a point reads. */
#ifndef AIV_TILING_GRID_SAMPLE_H
#define AIV_TILING_GRID_SAMPLE_H

#include "aivsim/tiling.h"
#include "tiling/arithmetic.h"

enum {
    AIV_GRID_MAX_AXES = 3,
    AIV_GRID_MAX_AXIS_TAPS = 4,
    /* Pixels are numbered in int32 lanes, with room for a window or a reflection beyond them. */
    AIV_GRID_MAX_SIZE = 1 << 29,
    AIV_GRID_MAX_PLANE = 2000000000,
    AIV_GRID_TEMPORARIES = 6, /* vectors that locating one axis needs */
    AIV_GRID_MAX_ROWS = 64,   /* taps in a batch: a repeat of them */
    AIV_GRID_ROW_GAP = 16,    /* elements between rows of grad_y, to keep them off one UB bank */
};

typedef enum aiv_grid_mode { AIV_GRID_BILINEAR, AIV_GRID_NEAREST, AIV_GRID_BICUBIC } aiv_grid_mode;

typedef enum aiv_grid_padding {
    AIV_GRID_ZEROS,
    AIV_GRID_BORDER,
    AIV_GRID_REFLECTION
} aiv_grid_padding;

typedef struct aiv_grid_geometry {
    int64_t batch, channels;
    int32_t axes;
    int64_t size[AIV_GRID_MAX_AXES]; /* of x, in the grid's order: W, H, D */
    int64_t plane, points;           /* per image */
    int64_t element_bytes;
    aiv_grid_mode mode;
    aiv_grid_padding padding;
    bool align_corners, fused;
    bool gradient, compensated;
} aiv_grid_geometry;

/* Reading x at the taps, for y or for grad_grid. Cores split the tiles of all images. */
typedef struct aiv_grid_reading {
    bool direct;     /* whether taps that lie far apart take a DMA each */
    int64_t tile;    /* points */
    int64_t window;  /* pixels in UB at once */
    int64_t staged;  /* channels per DMA; only for `direct` */
    int64_t windows; /* per plane */
    int64_t tiles;   /* per image */
    aiv_split split;
} aiv_grid_reading;

/* Summing grad_x. Cores split the shares: a band of pixels of some channels of one image. */
typedef struct aiv_grid_summing {
    int64_t tile;     /* points */
    int64_t channels; /* per share */
    int64_t band;     /* pixels per share */
    int64_t rows;     /* taps added at once */
    int64_t owners;   /* the most cores that take shares */
    int64_t groups, bands;
    aiv_split split;
} aiv_grid_summing;

typedef struct aiv_grid_plan {
    aiv_plan base;
    aiv_grid_geometry geometry;
    int64_t max_cores;
    aiv_grid_reading reading;
    aiv_grid_summing summing;
} aiv_grid_plan;

/* Ends with NULL. */
extern const char *const aiv_grid_variants[];

static inline int32_t aiv_grid_axis_taps(const aiv_grid_geometry *geometry) {
    if (geometry->mode == AIV_GRID_NEAREST) {
        return 1;
    }
    return geometry->mode == AIV_GRID_BILINEAR ? 2 : 4;
}

static inline int32_t aiv_grid_point_taps(const aiv_grid_geometry *geometry) {
    const int32_t taps = aiv_grid_axis_taps(geometry);
    return geometry->axes == 2 ? taps * taps : taps * taps * taps;
}

/* Floats per sum: a compensated one carries its error beside it. */
static inline int64_t aiv_grid_sum_parts(const aiv_grid_geometry *geometry) {
    return geometry->compensated ? 2 : 1;
}

/* The size of the result of comparing `count` floats. */
static inline int64_t aiv_grid_bits_bytes(int64_t count) {
    return aiv_align_up(aiv_ceil_div(count, 8), AIV_BLOCK_BYTES);
}

/* Chooses the plan's fields for plan->geometry. If nothing fits, it chooses the smallest. */
void aiv_grid_tile(aiv_grid_plan *plan, const aiv_limits *limits);

/* Derives the rest from those fields, which it first brings to values that the kernel can use. */
void aiv_grid_layout(aiv_grid_plan *plan);

#endif
