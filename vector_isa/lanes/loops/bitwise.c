/* The instructions that move or combine bits, whatever they mean. */
#include "vector_isa/lanes/loops/loop.h"

/* The low `bytes` bytes of `bits`, over and over. */
INLINE vbits repeated(uint64_t bits, int64_t bytes) {
    if (bytes == 8) {
        typedef uint64_t vlong __attribute__((vector_size(VECTOR_BYTES)));
        return (vbits)((vlong){0} + bits);
    }
    const uint32_t element = UINT32_MAX >> (32 - 8 * bytes);
    return v_splat(((uint32_t)bits & element) * (UINT32_MAX / element));
}

INLINE vbits load_a(span at, int64_t bytes) {
    return v_load_bytes(a_of(at, bytes), at.count * bytes);
}

INLINE vbits bitwise_result(span at, aiv_lane_op op, int64_t bytes) {
    switch (op) {
    case AIV_LANE_AND:
        return load_a(at, bytes) & v_load_bytes(b_of(at, bytes), at.count * bytes);
    case AIV_LANE_OR:
        return load_a(at, bytes) | v_load_bytes(b_of(at, bytes), at.count * bytes);
    case AIV_LANE_NOT:
        return ~load_a(at, bytes);
    case AIV_LANE_ABS: /* of a float type */
        return load_a(at, bytes) & ~repeated(UINT64_C(1) << (8 * bytes - 1), bytes);
    case AIV_LANE_DUPLICATE:
        return repeated(at.job->scalar, bytes);
    default:
        return load_a(at, bytes);
    }
}

INLINE void bitwise_step(span at, aiv_lane_op op, int64_t bytes) {
    const vbits result = bitwise_result(at, op, bytes);
    v_store_bytes(dst_of(at, bytes), result, at.count * bytes);
}

/* An unsigned type's lanes are shifted as they load; a signed type's are extended first. */
INLINE void shift_step(span at, aiv_lane_op op, aiv_dtype dtype) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    const vbits a = load_bits(bytes, a_of(at, bytes), at.count);
    const int distance = at.job->scalar < 32 ? (int)at.job->scalar : 31;
    const uint32_t kept = at.job->scalar < 32 ? UINT32_MAX : 0;
    vbits result = (op == AIV_LANE_SHIFT_LEFT ? a << distance : a >> distance) & kept;
    if (op == AIV_LANE_SHIFT_RIGHT && aiv_dtype_is_signed_integer(dtype)) {
        result = (vbits)(sign_extended(dtype, a) >> distance);
    }
    store_bits(bytes, dst_of(at, bytes), result, at.count);
}

/* clang-format off */
#define EACH_WIDTH(X, op) X(op, 1) X(op, 2) X(op, 4) X(op, 8)
#define EACH_BITWISE_LOOP(X)                                   \
    EACH_WIDTH(X, AND) EACH_WIDTH(X, OR) EACH_WIDTH(X, NOT)    \
    EACH_WIDTH(X, COPY) EACH_WIDTH(X, DUPLICATE) X(ABS, 2) X(ABS, 4)
#define EACH_SHIFT(X, op) X(op, INT16) X(op, UINT16) X(op, INT32) X(op, UINT32)
#define EACH_SHIFT_LOOP(X) EACH_SHIFT(X, SHIFT_LEFT) EACH_SHIFT(X, SHIFT_RIGHT)
/* clang-format on */

#define DEFINE_BITWISE(op, bytes)                                                       \
    static void loop_##op##_##bytes(const aiv_lane_job *job) {                          \
        FOR_EACH_SPAN(job, VECTOR_BYTES / (bytes), bitwise_step, AIV_LANE_##op, bytes); \
    }
#define DEFINE_SHIFT(op, type)                                            \
    static void loop_##op##_##type(const aiv_lane_job *job) {             \
        FOR_EACH_SPAN(job, LANES, shift_step, AIV_LANE_##op, AIV_##type); \
    }

EACH_BITWISE_LOOP(DEFINE_BITWISE)
EACH_SHIFT_LOOP(DEFINE_SHIFT)

/* Gives `loop` to every type of its width that has the instruction. */
static void install_by_width(aiv_lanes *table, aiv_lane_op op, int64_t bytes, aiv_lane_fn *loop) {
    for (int type = 0; type < AIV_DTYPE_COUNT; type++) {
        const bool is_bitwise = op != AIV_LANE_ABS || aiv_dtype_is_float((aiv_dtype)type);
        if (table->map[op][type] != NULL && aiv_dtype_bytes((aiv_dtype)type) == bytes &&
            is_bitwise) {
            table->map[op][type] = loop;
        }
    }
}

#define INSTALL_BITWISE(op, bytes) \
    install_by_width(table, AIV_LANE_##op, bytes, loop_##op##_##bytes);
#define INSTALL_SHIFT(op, type) table->map[AIV_LANE_##op][AIV_##type] = loop_##op##_##type;

void TARGETED(aiv_install_bitwise)(aiv_lanes *table) {
    EACH_BITWISE_LOOP(INSTALL_BITWISE)
    EACH_SHIFT_LOOP(INSTALL_SHIFT)
}
