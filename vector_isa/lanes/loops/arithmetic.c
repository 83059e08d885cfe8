/* Arithmetic without a precision mode, on the float types, int16 and int32. */
#include "vector_isa/lanes/loops/loop.h"

#include <stdlib.h>

/* a * b + c for halves, rounded to odd so that the store's rounding is the only one that counts.
 * The product is exact in float32, and Knuth's two-sum gives the error of the sum. */
INLINE vfloat half_fma(vfloat a, vfloat b, vfloat c) {
    const vfloat product = a * b;
    const vfloat sum = product + c;
    const vfloat c_part = sum - product;
    const vfloat error = (product - (sum - c_part)) + (c - c_part);
    const vbits truncated = (vbits)sum - (((vbits)sum ^ (vbits)error) >> 31);
    return v_select_float(v_less(v_splat_float(0), v_abs(error)), (vfloat)(truncated | 1U), sum);
}

INLINE vfloat fused(aiv_dtype dtype, vfloat a, vfloat b, vfloat c) {
    return with_device_nans(dtype == AIV_FLOAT16 ? half_fma(a, b, c) : v_fma(a, b, c));
}

/* float32 has over twice the bits of a 16-bit type, so a sum or product may be rounded twice. */
INLINE vfloat float_result(aiv_lane_op op, aiv_dtype dtype, vfloat a, vfloat b, vfloat dst) {
    switch (op) {
    case AIV_LANE_SUB:
        return with_device_nans(a - b);
    case AIV_LANE_MUL:
    case AIV_LANE_MULS:
        return with_device_nans(a * b);
    case AIV_LANE_MAX:
    case AIV_LANE_MAXS:
    case AIV_LANE_RELU:
        return device_max(a, b);
    case AIV_LANE_MIN:
    case AIV_LANE_MINS:
        return device_min(a, b);
    case AIV_LANE_MUL_ADD_DST:
        return fused(dtype, a, b, dst);
    case AIV_LANE_FUSED_MUL_ADD:
        return fused(dtype, a, dst, b);
    case AIV_LANE_AXPY:
        return dtype == AIV_BFLOAT16 ? with_device_nans(rounded_to(dtype, a * b) + dst)
                                     : fused(dtype, a, b, dst);
    case AIV_LANE_ADD_RELU:
        return device_max(a + b, v_splat_float(0));
    case AIV_LANE_SUB_RELU:
        return device_max(a - b, v_splat_float(0));
    case AIV_LANE_PRELU:
    case AIV_LANE_LEAKY_RELU:
        return with_device_nans(v_select_float(v_less(a, v_splat_float(0)), a * b, a));
    default: /* Add and Adds */
        return with_device_nans(a + b);
    }
}

INLINE void float_step(span at, aiv_lane_op op, aiv_dtype dtype, vfloat scalar) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    const vfloat a = load_floats(dtype, a_of(at, bytes), at.count);
    const vfloat b = aiv_lane_reads_b(op) ? load_floats(dtype, b_of(at, bytes), at.count) : scalar;
    const vfloat dst = aiv_lane_reads_dst(op) ? load_floats(dtype, dst_of(at, bytes), at.count) : a;
    store_floats(dtype, dst_of(at, bytes), float_result(op, dtype, a, b, dst), at.count);
}

/* A product of two halves is exact in float32. */
INLINE void widening_step(span at, vfloat scalar) {
    const vfloat a = v_load_half(a_of(at, 2), at.count);
    const vfloat b = at.job->b != NULL ? v_load_half(b_of(at, 2), at.count) : scalar;
    const vfloat dst = load_floats(AIV_FLOAT32, dst_of(at, 4), at.count);
    store_floats(AIV_FLOAT32, dst_of(at, 4), with_device_nans(a * b + dst), at.count);
}

static void widening_mul_add(const aiv_lane_job *job) {
    const vfloat scalar = splat_scalar(AIV_FLOAT16, job->scalar);
    FOR_EACH_SPAN(job, LANES, widening_step, scalar);
}

INLINE vbits integer_result(aiv_lane_op op, vbits a, vbits b) {
    switch (op) {
    case AIV_LANE_SUB:
        return a - b;
    case AIV_LANE_MUL:
    case AIV_LANE_MULS:
        return a * b;
    case AIV_LANE_MAX:
    case AIV_LANE_MAXS:
        return v_select(v_less_int((vint)a, (vint)b), b, a);
    case AIV_LANE_MIN:
    case AIV_LANE_MINS:
        return v_select(v_less_int((vint)a, (vint)b), a, b);
    default: /* Add and Adds */
        return a + b;
    }
}

INLINE void integer_step(span at, aiv_lane_op op, aiv_dtype dtype) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    const vint a = load_ints(dtype, a_of(at, bytes), at.count);
    const vint b = aiv_lane_reads_b(op) ? load_ints(dtype, b_of(at, bytes), at.count)
                                        : sign_extended(dtype, v_splat((uint32_t)at.job->scalar));
    store_bits(bytes, dst_of(at, bytes), integer_result(op, (vbits)a, (vbits)b), at.count);
}

INLINE void index_step(span at, aiv_dtype dtype) {
    const int64_t first = at.job->first_index + at.row * at.job->index_step + at.first;
    const vbits index = v_lane_numbers() + (uint32_t)first;
    vbits result = index + (uint32_t)at.job->scalar;
    if (dtype == AIV_FLOAT32) {
        const vfloat exact = __builtin_convertvector((vint)index, vfloat);
        result = (vbits)with_device_nans(exact + splat_scalar(dtype, at.job->scalar));
    }
    v_store32(dst_of(at, 4), result, at.count);
}

static void index_int32(const aiv_lane_job *job) {
    FOR_EACH_SPAN(job, LANES, index_step, AIV_INT32);
}

static void index_float32(const aiv_lane_job *job) {
    const int64_t reach = llabs(job->first_index) + job->rows * llabs(job->index_step) + job->count;
    if (reach <= 1 << 24) { /* float32 holds every index */
        FOR_EACH_SPAN(job, LANES, index_step, AIV_FLOAT32);
    } else {
        aiv_scalar_map(job, AIV_LANE_INDEX, AIV_FLOAT32);
    }
}

/* clang-format off */
#define EACH_BASIC_OP(X, type)                                        \
    X(ADD, type) X(SUB, type) X(MUL, type) X(MAX, type) X(MIN, type)  \
    X(ADDS, type) X(MULS, type) X(MAXS, type) X(MINS, type)
#define EACH_FLOAT_OP(X, type)                                        \
    EACH_BASIC_OP(X, type) X(RELU, type) X(LEAKY_RELU, type)          \
    X(MUL_ADD_DST, type) X(FUSED_MUL_ADD, type) X(AXPY, type)      \
    X(ADD_RELU, type) X(SUB_RELU, type) X(PRELU, type)
#define EACH_FLOAT_LOOP(X) \
    EACH_FLOAT_OP(X, FLOAT32) EACH_FLOAT_OP(X, FLOAT16) EACH_FLOAT_OP(X, BFLOAT16)
#define EACH_INTEGER_LOOP(X) EACH_BASIC_OP(X, INT32) EACH_BASIC_OP(X, INT16)
/* clang-format on */

#define DEFINE_FLOAT(op, type)                                                                \
    static void loop_##op##_##type(const aiv_lane_job *job) {                                 \
        const vfloat scalar =                                                                 \
            splat_scalar(AIV_##type, aiv_lane_takes_scalar(AIV_LANE_##op) ? job->scalar : 0); \
        FOR_EACH_SPAN(job, LANES, float_step, AIV_LANE_##op, AIV_##type, scalar);             \
    }
#define DEFINE_INTEGER(op, type)                                            \
    static void loop_##op##_##type(const aiv_lane_job *job) {               \
        FOR_EACH_SPAN(job, LANES, integer_step, AIV_LANE_##op, AIV_##type); \
    }
#define INSTALL(op, type) table->map[AIV_LANE_##op][AIV_##type] = loop_##op##_##type;

EACH_FLOAT_LOOP(DEFINE_FLOAT)
EACH_INTEGER_LOOP(DEFINE_INTEGER)

void TARGETED(aiv_install_arithmetic)(aiv_lanes *table) {
    EACH_FLOAT_LOOP(INSTALL)
    EACH_INTEGER_LOOP(INSTALL)
    table->widening_mul_add = widening_mul_add;
    table->map[AIV_LANE_INDEX][AIV_FLOAT32] = index_float32;
    table->map[AIV_LANE_INDEX][AIV_INT32] = index_int32;
    /* Wrapping sums and products do not depend on the sign. */
    static const aiv_lane_op signless[] = {AIV_LANE_ADD,  AIV_LANE_SUB,  AIV_LANE_MUL,
                                           AIV_LANE_ADDS, AIV_LANE_MULS, AIV_LANE_INDEX};
    for (size_t i = 0; i < sizeof signless / sizeof signless[0]; i++) {
        table->map[signless[i]][AIV_UINT32] = table->map[signless[i]][AIV_INT32];
        table->map[signless[i]][AIV_UINT16] = table->map[signless[i]][AIV_INT16];
    }
}
