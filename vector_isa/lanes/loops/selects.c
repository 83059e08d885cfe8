/* Compare and Select. */
#include "vector_isa/lanes/loops/loop.h"

enum { COMPARED_AT_ONCE = 32 };

/* NE is computed as EQ here, and inverted when the bits are packed. */
INLINE vmask float_relation(aiv_cmp_mode mode, vfloat a, vfloat b) {
    switch (mode) {
    case AIV_CMP_LT:
        return v_less(a, b);
    case AIV_CMP_GT:
        return v_less(b, a);
    case AIV_CMP_LE:
        return v_less_equal(a, b);
    case AIV_CMP_GE:
        return v_less_equal(b, a);
    default:
        return v_equal(a, b);
    }
}

/* Likewise, GE is computed as LT, and LE as GT. */
INLINE vmask integer_relation(aiv_cmp_mode mode, vint a, vint b) {
    switch (mode) {
    case AIV_CMP_LT:
    case AIV_CMP_GE:
        return v_less_int(a, b);
    case AIV_CMP_GT:
    case AIV_CMP_LE:
        return v_less_int(b, a);
    default:
        return v_equal_int(a, b);
    }
}

INLINE void compare_step(span at, aiv_cmp_mode mode, aiv_dtype dtype, bool has_b) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    const bool is_integer = dtype == AIV_INT32;
    uint32_t packed = 0;
#pragma GCC unroll 4
    for (int64_t i = 0; i < COMPARED_AT_ONCE; i += LANES) {
        const vfloat a = load_floats(dtype, a_of(at, bytes) + i * bytes, LANES);
        const vfloat b = has_b ? load_floats(dtype, b_of(at, bytes) + i * bytes, LANES)
                               : splat_scalar(dtype, at.job->scalar);
        packed |= v_mask_bits(is_integer ? integer_relation(mode, (vint)a, (vint)b)
                                         : float_relation(mode, a, b))
                  << i;
    }
    const bool inverted =
        mode == AIV_CMP_NE || (is_integer && (mode == AIV_CMP_GE || mode == AIV_CMP_LE));
    aiv_write_bits(dst_of(at, 0), at.first / COMPARED_AT_ONCE, 4, inverted ? ~packed : packed);
}

INLINE void compare_rows(const aiv_lane_job *job, aiv_cmp_mode mode, aiv_dtype dtype, bool has_b) {
    aiv_lane_job whole_words = *job;
    whole_words.count &= -COMPARED_AT_ONCE; /* as promised; this spares the code for a tail */
    FOR_EACH_SPAN(&whole_words, COMPARED_AT_ONCE, compare_step, mode, dtype, has_b);
}

INLINE void select_step(span at, int64_t bytes, bool has_b) {
    const uint8_t *packed = at.job->bits + at.row * at.job->bits_step + (at.first >> 3);
    const uint32_t bits = (uint32_t)aiv_read_bits(packed, 0, at.count > 8 ? 2 : 1);
    const vmask takes_a = v_mask_from_bits(LANES < 8 ? bits >> (at.first & 7) : bits);
    const vbits a = load_bits(bytes, a_of(at, bytes), at.count);
    const vbits b =
        has_b ? load_bits(bytes, b_of(at, bytes), at.count) : v_splat((uint32_t)at.job->scalar);
    store_bits(bytes, dst_of(at, bytes), v_select(takes_a, a, b), at.count);
}

INLINE void select_rows(const aiv_lane_job *job, int64_t bytes, bool has_b) {
    FOR_EACH_SPAN(job, LANES, select_step, bytes, has_b);
}

#define DEFINE(name, rows, ...)                 \
    static void name(const aiv_lane_job *job) { \
        if (job->b != NULL) {                   \
            rows(job, __VA_ARGS__, true);       \
        } else {                                \
            rows(job, __VA_ARGS__, false);      \
        }                                       \
    }
#define EACH_MODE(X, type) X(LT, type) X(GT, type) X(EQ, type) X(LE, type) X(GE, type) X(NE, type)
#define EACH_COMPARE(X) EACH_MODE(X, FLOAT32) EACH_MODE(X, FLOAT16) EACH_MODE(X, INT32)
#define DEFINE_COMPARE(mode, type) \
    DEFINE(compare_##mode##_##type, compare_rows, AIV_CMP_##mode, AIV_##type)
#define INSTALL_COMPARE(mode, type) \
    table->compare[AIV_CMP_##mode][AIV_##type] = compare_##mode##_##type;

EACH_COMPARE(DEFINE_COMPARE)
DEFINE(select_16, select_rows, 2)
DEFINE(select_32, select_rows, 4)

void TARGETED(aiv_install_selects)(aiv_lanes *table) {
    EACH_COMPARE(INSTALL_COMPARE)
    table->select[1] = select_16;
    table->select[2] = select_32;
}
