/* Walks a job's rows, an element at a time. */
#include "vector_isa/lanes/scalar/scalar.h"
#include "vector_isa/numerics/formats.h"

static uint64_t map_element(const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype,
                            aiv_operands in) {
    if (aiv_dtype_is_complex(dtype)) {
        return aiv_complex_element(job, op, dtype, in);
    }
    if (!aiv_dtype_is_float(dtype)) {
        return aiv_integer_element(op, dtype, in);
    }
    return op < AIV_LANE_DIV ? aiv_float_element(op, dtype, in)
                             : aiv_math_element(op, dtype, (uint32_t)in.a, (uint32_t)in.b,
                                                job->mode, job->counts);
}

void aiv_scalar_map(const aiv_lane_job *job, aiv_lane_op op, aiv_dtype dtype) {
    aiv_scalar_map_by(NULL, job, op, dtype);
}

void aiv_scalar_map_by(aiv_element_fn *element, const aiv_lane_job *job, aiv_lane_op op,
                       aiv_dtype dtype) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    for (int64_t row = 0; row < job->rows; row++) {
        for (int64_t i = 0; i < job->count; i++) {
            uint8_t *dst = job->dst + row * job->dst_step;
            aiv_operands in = {0, aiv_lane_takes_scalar(op) ? job->scalar : 0, 0};
            if (aiv_lane_reads_a(op)) {
                in.a = aiv_read_bits(job->a + row * job->a_step, i, bytes);
            } else if (op == AIV_LANE_INDEX) {
                in.a = (uint64_t)(job->first_index + row * job->index_step + i);
            }
            if (aiv_lane_reads_b(op)) {
                in.b = aiv_read_bits(job->b + row * job->b_step, i, bytes);
            }
            if (aiv_lane_reads_dst(op)) {
                in.dst = aiv_read_bits(dst, i, bytes);
            }
            aiv_write_bits(dst, i, bytes,
                           element != NULL ? element(op, dtype, in)
                                           : map_element(job, op, dtype, in));
        }
    }
}

static uint64_t cast_element(aiv_dtype to, aiv_dtype from, uint64_t bits, aiv_round_mode mode) {
    if (from == AIV_INT64) {
        return aiv_encode_integer(to, (int64_t)bits, mode);
    }
    const double value = aiv_decode(from, bits);
    if (from == AIV_INT32 && to == AIV_FLOAT16) {
        return aiv_encode(to, value, AIV_CAST_RINT); /* the device ignores the mode here */
    }
    return aiv_encode(to, to == from ? aiv_round_to_whole(value, mode) : value, mode);
}

void aiv_scalar_cast(const aiv_lane_job *job, aiv_dtype to, aiv_dtype from) {
    for (int64_t row = 0; row < job->rows; row++) {
        for (int64_t i = 0; i < job->count; i++) {
            const uint64_t bits = aiv_read_element(from, job->a + row * job->a_step, i);
            aiv_write_element(to, job->dst + row * job->dst_step, i,
                              cast_element(to, from, bits, job->round));
        }
    }
}

static uint64_t b_or_scalar(const aiv_lane_job *job, int64_t row, int64_t i, int64_t bytes) {
    return job->b != NULL ? aiv_read_bits(job->b + row * job->b_step, i, bytes)
                          : aiv_read_bits(&job->scalar, 0, bytes);
}

static uint64_t widened(uint64_t half) {
    return cast_element(AIV_FLOAT32, AIV_FLOAT16, half, AIV_CAST_NONE);
}

void aiv_scalar_widening_mul_add(const aiv_lane_job *job) {
    for (int64_t row = 0; row < job->rows; row++) {
        uint8_t *dst = job->dst + row * job->dst_step;
        for (int64_t i = 0; i < job->count; i++) {
            const aiv_operands in = {widened(aiv_read_bits(job->a + row * job->a_step, i, 2)),
                                     widened(b_or_scalar(job, row, i, 2)),
                                     aiv_read_bits(dst, i, 4)};
            aiv_write_bits(dst, i, 4, aiv_float_element(AIV_LANE_MUL_ADD_DST, AIV_FLOAT32, in));
        }
    }
}

void aiv_scalar_tree(aiv_tree_op op, aiv_dtype dtype, void *dst, const void *src, int64_t groups,
                     int64_t width) {
    static const aiv_lane_op steps[AIV_TREE_OP_COUNT] = {AIV_LANE_ADD, AIV_LANE_MAX, AIV_LANE_MIN};
    const int64_t bytes = aiv_dtype_bytes(dtype);
    for (int64_t group = 0; group < groups; group++) {
        aiv_operands in = {aiv_read_bits(src, group * width, bytes), 0, 0};
        for (int64_t i = 1; i < width; i++) {
            in.b = aiv_read_bits(src, group * width + i, bytes);
            in.a = aiv_integer_element(steps[op], dtype, in);
        }
        aiv_write_bits(dst, group, bytes, in.a);
    }
}

/* A number whose relation to zero is that of a to b; NaN if they are unordered. */
static double order_of(aiv_dtype dtype, uint64_t a, uint64_t b) {
    if (aiv_dtype_bytes(dtype) == 8) {
        const uint64_t bias = dtype == AIV_INT64 ? UINT64_C(1) << 63 : 0;
        return (a + bias > b + bias) - (a + bias < b + bias);
    }
    const double x = aiv_decode(dtype, a);
    const double y = aiv_decode(dtype, b);
    return x == y ? 0 : x - y;
}

static bool holds(aiv_cmp_mode mode, double order) {
    switch (mode) {
    case AIV_CMP_LT:
        return order < 0;
    case AIV_CMP_GT:
        return order > 0;
    case AIV_CMP_EQ:
        return order == 0;
    case AIV_CMP_LE:
        return order <= 0;
    case AIV_CMP_GE:
        return order >= 0;
    default:
        return order != 0;
    }
}

void aiv_scalar_compare(const aiv_lane_job *job, aiv_cmp_mode mode, aiv_dtype dtype) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    for (int64_t row = 0; row < job->rows; row++) {
        for (int64_t first = 0; first < job->count; first += 8) {
            unsigned packed = 0;
            for (int64_t i = first; i < first + 8; i++) {
                const uint64_t a = aiv_read_bits(job->a + row * job->a_step, i, bytes);
                const double order = order_of(dtype, a, b_or_scalar(job, row, i, bytes));
                packed |= (holds(mode, order) ? 1U : 0U) << (i - first);
            }
            job->dst[row * job->dst_step + first / 8] = (uint8_t)packed;
        }
    }
}

void aiv_scalar_select(const aiv_lane_job *job, int64_t bytes) {
    for (int64_t row = 0; row < job->rows; row++) {
        for (int64_t i = 0; i < job->count; i++) {
            const bool takes_a = (job->bits[row * job->bits_step + i / 8] >> i % 8 & 1) != 0;
            aiv_write_bits(job->dst + row * job->dst_step, i, bytes,
                           takes_a ? aiv_read_bits(job->a + row * job->a_step, i, bytes)
                                   : b_or_scalar(job, row, i, bytes));
        }
    }
}
