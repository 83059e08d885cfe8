/* The arithmetic of the instructions: loops over plain memory that know nothing of cores, bounds or
 * the checker. They are compiled once per SIMD target, and every target gives the same bits.
 *
 * A loop touches exactly the elements that it is given, at any alignment, and a count may be 0. dst
 * is either the very same memory as a source of its width, or disjoint from it. Loops assume the
 * default floating-point environment. */
#ifndef AIV_LANES_LANES_H
#define AIV_LANES_LANES_H

#include "aivsim/select.h"
#include "vector_isa/numerics/names.h"
#include "vector_isa/numerics/precision.h"

typedef enum aiv_lane_op {
    /* dst = f(a, b) */
    AIV_LANE_ADD,
    AIV_LANE_SUB,
    AIV_LANE_MUL,
    AIV_LANE_MAX,
    AIV_LANE_MIN,
    AIV_LANE_AND,
    AIV_LANE_OR,
    AIV_LANE_MUL_ADD_DST,
    AIV_LANE_FUSED_MUL_ADD,
    AIV_LANE_ADD_RELU,
    AIV_LANE_SUB_RELU,
    AIV_LANE_MUL_ADD_RELU,
    AIV_LANE_ABS_SUB,
    AIV_LANE_PRELU,
    AIV_LANE_SHIFT_LEFT_BY,
    AIV_LANE_SHIFT_RIGHT_BY,
    AIV_LANE_MUL_HIGH, /* the upper half of the product */
    /* dst = f(a, scalar) */
    AIV_LANE_ADDS,
    AIV_LANE_MULS,
    AIV_LANE_MAXS,
    AIV_LANE_MINS,
    AIV_LANE_AXPY,
    AIV_LANE_LEAKY_RELU,
    AIV_LANE_SHIFT_LEFT,
    AIV_LANE_SHIFT_RIGHT,
    /* dst = f(a) */
    AIV_LANE_ABS,
    AIV_LANE_RELU,
    AIV_LANE_NEG,
    AIV_LANE_NOT,
    AIV_LANE_COPY,
    /* dst = scalar, and dst[i] = scalar + (first_index + i), rounded once */
    AIV_LANE_DUPLICATE,
    AIV_LANE_INDEX,
    /* With a precision mode, in the order of aiv_math. Div and Reciprocal take integers too, with
       no mode. */
    AIV_LANE_DIV,
    AIV_LANE_SQRT,
    AIV_LANE_RSQRT,
    AIV_LANE_RECIPROCAL,
    AIV_LANE_EXP,
    AIV_LANE_LN,
    AIV_LANE_OP_COUNT
} aiv_lane_op;

/* What the loops with a precision mode add to. */
typedef struct aiv_lane_counts {
    int64_t flushed_inputs;  /* subnormal operands taken as zero */
    int64_t flushed_outputs; /* subnormal results given as zero */
    int64_t out_of_range;    /* finite operands of a 0 ULP Sqrt or Rsqrt above the promised range */
} aiv_lane_counts;

/* `rows` runs of `count` elements, done in ascending order; a row may read what an earlier one
 * wrote. Steps are the bytes from one row's start to the next, and may be 0. */
typedef struct aiv_lane_job {
    uint8_t *dst;
    const uint8_t *a;
    const uint8_t *b;
    int64_t count;
    int64_t rows;
    int64_t dst_step, a_step, b_step;
    uint64_t scalar; /* the bits of an element, in the low end; for a shift, the distance */
    union {
        const uint8_t *bits; /* Select: bit i of a row chooses a over b */
        aiv_round_mode round;
        int64_t first_index; /* Index: a row starts `index_step` after the last */
        const aiv_math_mode *mode;
    };
    union {
        int64_t bits_step;
        int64_t index_step;
        aiv_lane_counts *counts;
    };
} aiv_lane_job;

typedef void aiv_lane_fn(const aiv_lane_job *job);

/* dst[g] is the tree over adjacent pairs of src[g * width ...]; width is a power of two, 2 to 128.
 */
typedef void aiv_tree_fn(void *dst, const void *src, int64_t groups, int64_t width);

typedef enum aiv_tree_op {
    AIV_TREE_SUM,
    AIV_TREE_MAX,
    AIV_TREE_MIN,
    AIV_TREE_OP_COUNT
} aiv_tree_op;

typedef struct aiv_offset_summary {
    uint32_t least, greatest;
    uint32_t ored;
} aiv_offset_summary;

/* Steps are in elements. Element (i, p) of a is a[i * a_row_step + p * a_column_step]. */
typedef struct aiv_matrix_job {
    float *dst;
    const float *a;
    const float *b;
    int64_t m, n, k;
    int64_t dst_row_step, a_row_step, a_column_step, b_row_step;
    bool accumulate;
} aiv_matrix_job;

/* Converts in 32-bit lanes, to nearest. The 16-bit element lies `shift` bits up in its lane. */
typedef void aiv_register_cast_fn(uint8_t *to, const uint8_t *from, uint32_t shift);

/* Each works on the 256 bytes of a register. */
typedef struct aiv_register_loops {
    void (*copy)(uint8_t *to, const uint8_t *from);
    /* Between 16-bit elements side by side, and the low ends of 32-bit lanes. */
    void (*unpack)(uint8_t *to, const uint8_t *from);
    void (*pack)(uint8_t *to, const uint8_t *from);
    /* To float32 and from it, by the other type; NULL but for the 16-bit floats. */
    aiv_register_cast_fn *widen[AIV_DTYPE_COUNT], *narrow[AIV_DTYPE_COUNT];
} aiv_register_loops;

/* Tables by width are indexed by log2 of the element's bytes. */
enum { AIV_WIDTH_COUNT = 4, AIV_CMP_MODE_COUNT = AIV_CMP_NE + 1 };

/* An entry may be NULL only where no chip has that instruction for that type. */
typedef struct aiv_lanes {
    const char *name;
    aiv_lane_fn *map[AIV_LANE_OP_COUNT][AIV_DTYPE_COUNT];
    aiv_lane_fn *cast[AIV_DTYPE_COUNT][AIV_DTYPE_COUNT]; /* [to][from]; the common types */
    /* dst += a * b, with a float32 dst and float16 sources. With b NULL, it takes the scalar. */
    aiv_lane_fn *widening_mul_add;
    /* dst is packed bits, and count a multiple of 32. With b NULL, it compares with the scalar. */
    aiv_lane_fn *compare[AIV_CMP_MODE_COUNT][AIV_DTYPE_COUNT];
    /* With b NULL, a clear bit takes the scalar. */
    aiv_lane_fn *select[AIV_WIDTH_COUNT];
    aiv_tree_fn *tree[AIV_TREE_OP_COUNT][AIV_DTYPE_COUNT]; /* not for 8 bits, nor bfloat16 */
    /* count is at least 1. */
    aiv_offset_summary (*summarise_offsets)(const uint32_t *offsets, int64_t count);
    /* dst[i] is the element at byte offsets[i] of src. The offsets are in bounds, and what lies
     * between two of them may be read too. */
    void (*gather[AIV_WIDTH_COUNT])(void *dst, const void *src, const uint32_t *offsets,
                                    int64_t count);
    /* dst[c * dst_step + r] = src[r * src_step + c], in elements. */
    void (*transpose[AIV_WIDTH_COUNT])(void *dst, int64_t dst_step, const void *src,
                                       int64_t src_step, int64_t rows, int64_t columns);
    void (*matrix)(const aiv_matrix_job *job);
    aiv_register_loops reg;
} aiv_lanes;

/* The best table for this CPU, or the one that AIVSIM_SIMD names; chosen once. NULL if AIVSIM_SIMD
 * names none that can run here. */
const aiv_lanes *aiv_lanes_active(void);

/* The active table, but with float16 or integer arithmetic that saturates. At least one does. */
const aiv_lanes *aiv_lanes_saturating(bool halves, bool integers);

/* The tables that can run here, "portable" first; NULL past the last. */
const aiv_lanes *aiv_lanes_at(size_t index);

#endif
