/* The arithmetic that the control register makes saturate. A core takes one of these tables in
 * place of the usual one, so no instruction has to ask. */
#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/numerics/formats.h"

#include <pthread.h>

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, MOST_TREE_WIDTH = 128 };

static uint16_t saturated_half(uint64_t bits) {
    const uint64_t size = bits & (HALF_SIGN - 1);
    return size > HALF_INFINITY ? 0 : (uint16_t)(bits - (size == HALF_INFINITY ? 1 : 0));
}

/* Row by row, since a row may read what an earlier one wrote. */
static void half_map(const aiv_lane_job *job, aiv_lane_op op) {
    aiv_lane_job row = *job;
    row.rows = 1;
    for (int64_t done = 0; done < job->rows; done++) {
        row.dst = job->dst + done * job->dst_step;
        row.a = job->a + done * job->a_step;
        row.b = aiv_lane_reads_b(op) ? job->b + done * job->b_step : NULL;
        aiv_lanes_active()->map[op][AIV_FLOAT16](&row);
        for (int64_t i = 0; i < row.count; i++) {
            aiv_write_bits(row.dst, i, 2, saturated_half(aiv_read_bits(row.dst, i, 2)));
        }
    }
}

static void half_sum(void *dst, const void *src, int64_t groups, int64_t width) {
    uint16_t level[MOST_TREE_WIDTH];
    for (int64_t group = 0; group < groups; group++) {
        memcpy(level, (const uint8_t *)src + group * width * 2, (size_t)width * 2);
        for (int64_t count = width / 2; count > 0; count /= 2) {
            for (int64_t i = 0; i < count; i++) {
                const aiv_operands pair = {level[2 * i], level[2 * i + 1], 0};
                level[i] = saturated_half(aiv_float_element(AIV_LANE_ADD, AIV_FLOAT16, pair));
            }
        }
        aiv_write_bits(dst, group, 2, level[0]);
    }
}

/* The types have at most 32 bits, so only the product of two uint32 can pass INT64_MAX. */
static uint64_t integer_element(aiv_lane_op op, aiv_dtype dtype, aiv_operands in) {
    const aiv_operands wide = {aiv_extend(dtype, in.a), aiv_extend(dtype, in.b), 0};
    const int64_t exact = (int64_t)aiv_integer_element(op, AIV_INT64, wide);
    const bool is_huge = exact < 0 && dtype == AIV_UINT32 && op != AIV_LANE_SUB;
    return aiv_encode_integer(dtype, is_huge ? INT64_MAX : exact, AIV_CAST_RINT);
}

/* clang-format off */
#define EACH_HALF_OP(X)                                                                        \
    X(ADD) X(SUB) X(MUL) X(ADDS) X(MULS) X(AXPY) X(MUL_ADD_DST) X(FUSED_MUL_ADD) X(ADD_RELU)   \
    X(SUB_RELU) X(MUL_ADD_RELU) X(ABS_SUB) X(PRELU) X(LEAKY_RELU) X(DIV) X(SQRT) X(RSQRT)      \
    X(RECIPROCAL) X(EXP) X(LN) X(MAX) X(MIN) X(MAXS) X(MINS) X(RELU) X(ABS) X(NEG)
#define EACH_INTEGER(X, op) X(op, INT8) X(op, UINT8) X(op, INT16) X(op, UINT16) X(op, INT32) X(op, UINT32)
#define EACH_INTEGER_OP(X)                                                                     \
    EACH_INTEGER(X, ADD) EACH_INTEGER(X, SUB) EACH_INTEGER(X, MUL) EACH_INTEGER(X, ADDS)       \
    EACH_INTEGER(X, MULS) EACH_INTEGER(X, ABS) EACH_INTEGER(X, NEG)
/* clang-format on */

#define DEFINE_HALF(op)                              \
    static void half_##op(const aiv_lane_job *job) { \
        half_map(job, AIV_LANE_##op);                \
    }
#define DEFINE_INTEGER(op, type)                                            \
    static void op##_##type(const aiv_lane_job *job) {                      \
        aiv_scalar_map_by(integer_element, job, AIV_LANE_##op, AIV_##type); \
    }
#define INSTALL_HALF(op) table->map[AIV_LANE_##op][AIV_FLOAT16] = half_##op;
#define INSTALL_INTEGER(op, type) table->map[AIV_LANE_##op][AIV_##type] = op##_##type;

EACH_HALF_OP(DEFINE_HALF)
EACH_INTEGER_OP(DEFINE_INTEGER)

static aiv_lanes tables[2][2]; /* [halves][integers] */

static void saturate_halves(aiv_lanes *table) {
    EACH_HALF_OP(INSTALL_HALF)
    table->tree[AIV_TREE_SUM][AIV_FLOAT16] = half_sum;
}

static void saturate_integers(aiv_lanes *table) {
    EACH_INTEGER_OP(INSTALL_INTEGER)
}

static void build_tables(void) {
    tables[0][1] = tables[1][0] = *aiv_lanes_active();
    saturate_integers(&tables[0][1]);
    saturate_halves(&tables[1][0]);
    tables[1][1] = tables[0][1];
    saturate_halves(&tables[1][1]);
}

const aiv_lanes *aiv_lanes_saturating(bool halves, bool integers) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    (void)pthread_once(&once, build_tables);
    return &tables[halves][integers];
}
