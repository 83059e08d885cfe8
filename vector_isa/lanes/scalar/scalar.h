/* The meaning of every loop that takes a job, one element at a time. These fill the table first;
 * the vector loops replace the entries that must be fast, and come back here for what is rare. */
#ifndef AIV_LANES_SCALAR_SCALAR_H
#define AIV_LANES_SCALAR_SCALAR_H

#include "vector_isa/lanes/lanes.h"

void aiv_scalar_fill(aiv_lanes *table);

void aiv_scalar_map(const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype);
void aiv_scalar_cast(const aiv_lane_job *job, aiv_dtype to, aiv_dtype from);
void aiv_scalar_widening_mul_add(const aiv_lane_job *job);
/* An aiv_tree_fn for an integer type. Sums wrap. */
void aiv_scalar_tree(aiv_tree_op op, aiv_dtype dtype, void *dst, const void *src, int64_t groups,
                     int64_t width);
void aiv_scalar_compare(const aiv_lane_job *job, aiv_cmp_mode mode, aiv_dtype dtype);
void aiv_scalar_select(const aiv_lane_job *job, int64_t bytes);

/* The bits of one element's operands. `b` is the scalar where the instruction has one, and `dst`
 * is what the destination held. For Index, `a` is the index. */
typedef struct aiv_operands {
    uint64_t a, b, dst;
} aiv_operands;

typedef uint64_t aiv_element_fn(aiv_lane_op op, aiv_dtype dtype, aiv_operands in);

aiv_element_fn aiv_float_element, aiv_integer_element;

/* aiv_scalar_map, with another meaning for an element. */
void aiv_scalar_map_by(aiv_element_fn *element, const aiv_lane_job *job, aiv_lane_op op,
                       aiv_dtype dtype);

/* Add, Sub, Mul, Adds, Muls or Div, whose two real divisions take the job's mode. */
uint64_t aiv_complex_element(const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype,
                             aiv_operands in);

/* An instruction with a precision mode, on float32 or float16. Only Div reads `b`. */
uint32_t aiv_math_element(aiv_lane_op op, aiv_dtype dtype, uint32_t a, uint32_t b,
                          const aiv_math_mode *mode, aiv_lane_counts *counts);

/* The vendor promises its 0 ULP roots up to here. */
#define AIV_EXACT_ROOT_LIMIT 0x1p126F

static inline bool aiv_lane_takes_scalar(aiv_lane_op op) {
    return (op >= AIV_LANE_ADDS && op <= AIV_LANE_SHIFT_RIGHT) || op == AIV_LANE_DUPLICATE ||
           op == AIV_LANE_INDEX;
}

static inline bool aiv_lane_reads_a(aiv_lane_op op) {
    return op != AIV_LANE_DUPLICATE && op != AIV_LANE_INDEX;
}

static inline bool aiv_lane_reads_b(aiv_lane_op op) {
    return op < AIV_LANE_ADDS || op == AIV_LANE_DIV;
}

static inline bool aiv_lane_reads_dst(aiv_lane_op op) {
    return op == AIV_LANE_MUL_ADD_DST || op == AIV_LANE_FUSED_MUL_ADD ||
           op == AIV_LANE_MUL_ADD_RELU || op == AIV_LANE_AXPY;
}

#endif
