/* The common casts, by way of float32 and int32 lanes. */
#include "vector_isa/lanes/loops/loop.h"

/* The magnitude of x as a whole number, rounded as `mode` rounds x. */
INLINE vfloat whole_magnitude(vfloat x, aiv_round_mode mode) {
    const vfloat size = v_abs(x);
    const vfloat nearest =
        v_select_float(v_less(size, v_splat_float(0x1p23F)), (size + 0x1p23F) - 0x1p23F, size);
    const vfloat down = v_select_float(v_less(size, nearest), nearest - 1.0F, nearest);
    const vfloat up = v_select_float(v_less(nearest, size), nearest + 1.0F, nearest);
    const vmask negative = v_less(x, v_splat_float(0));
    switch (mode) {
    case AIV_CAST_FLOOR:
        return v_select_float(negative, up, down);
    case AIV_CAST_CEIL:
        return v_select_float(negative, down, up);
    case AIV_CAST_ROUND:
        return v_select_float(v_less(size - down, v_splat_float(0.5F)), down, up);
    case AIV_CAST_TRUNC:
        return down;
    default:
        return nearest;
    }
}

INLINE vfloat whole(vfloat x, aiv_round_mode mode) {
    return (vfloat)((vbits)whole_magnitude(x, mode) | ((vbits)x & SIGN_BIT));
}

/* Whole numbers as int32. They saturate, and NaN gives 0. */
INLINE vint to_int32(vfloat x) {
    const vfloat limit = v_splat_float(0x1p31F);
    const vfloat inside = v_select_float(v_less(v_abs(x), limit), x, v_splat_float(0));
    const vbits converted = (vbits) __builtin_convertvector(inside, vint);
    return (vint)v_select(v_less_equal(limit, v_abs(x)), ((vbits)x >> 31) + INT32_MAX, converted);
}

INLINE vbits saturated(aiv_dtype to, vint x) {
    if (aiv_dtype_bytes(to) >= 4) {
        return (vbits)x;
    }
    const uint32_t most = to == AIV_INT16 ? INT16_MAX : (to == AIV_INT8 ? INT8_MAX : UINT8_MAX);
    const vint greatest = (vint)v_splat(most);
    const vint least = (vint)v_splat(to == AIV_UINT8 ? 0 : ~most);
    const vbits capped = v_select(v_less_int(greatest, x), (vbits)greatest, (vbits)x);
    return v_select(v_less_int(x, least), (vbits)least, capped);
}

/* Elements of 8 and 64 bits enter and leave their lanes one by one. An int64 saturates. */
INLINE vint load_any_ints(aiv_dtype from, const uint8_t *src, int64_t count) {
    const int64_t bytes = aiv_dtype_bytes(from);
    if (bytes == 2 || bytes == 4) {
        return load_ints(from, src, count);
    }
    int32_t lanes[LANES] = {0};
    for (int64_t i = 0; i < count; i++) {
        const int64_t value =
            from == AIV_UINT8 ? src[i] : aiv_sign_extend(aiv_read_bits(src, i, bytes), bytes);
        lanes[i] = (int32_t)(value < INT32_MIN ? INT32_MIN : lesser(value, INT32_MAX));
    }
    return (vint)v_load32((const uint8_t *)lanes, LANES);
}

INLINE void store_any_ints(aiv_dtype to, uint8_t *dst, vint x, int64_t count) {
    const int64_t bytes = aiv_dtype_bytes(to);
    if (bytes == 2 || bytes == 4) {
        store_bits(bytes, dst, saturated(to, x), count);
        return;
    }
    int32_t lanes[LANES];
    v_store32((uint8_t *)lanes, saturated(to, x), LANES);
    for (int64_t i = 0; i < count; i++) {
        aiv_write_bits(dst, i, bytes, (uint64_t)(int64_t)lanes[i]);
    }
}

INLINE void cast_step(span at, aiv_dtype to, aiv_dtype from) {
    const uint8_t *src = a_of(at, aiv_dtype_bytes(from));
    uint8_t *dst = dst_of(at, aiv_dtype_bytes(to));
    if (aiv_dtype_is_float(from)) {
        const vfloat x = load_floats(from, src, at.count);
        if (aiv_dtype_is_float(to)) {
            store_floats(to, dst, with_device_nans(to == from ? whole(x, at.job->round) : x),
                         at.count);
        } else {
            store_any_ints(to, dst, to_int32(whole(x, at.job->round)), at.count);
        }
    } else if (aiv_dtype_is_float(to)) {
        store_floats(to, dst, __builtin_convertvector(load_any_ints(from, src, at.count), vfloat),
                     at.count);
    } else {
        store_any_ints(to, dst, load_any_ints(from, src, at.count), at.count);
    }
}

/* Rounding to a whole number is done here in five modes; to a float type, only to nearest. */
INLINE bool has_vector_form(aiv_dtype to, aiv_dtype from, aiv_round_mode mode) {
    if (to == from || !aiv_dtype_is_float(to)) {
        return mode != AIV_CAST_ODD;
    }
    return mode == AIV_CAST_NONE || mode == AIV_CAST_RINT;
}

/* clang-format off */
#define EACH_CAST(X) /* to, from */                                                    \
    X(FLOAT32, FLOAT32) X(FLOAT16, FLOAT32) X(BFLOAT16, FLOAT32) X(INT32, FLOAT32)     \
    X(INT16, FLOAT32) X(FLOAT32, FLOAT16) X(BFLOAT16, FLOAT16) X(INT32, FLOAT16)       \
    X(INT16, FLOAT16) X(FLOAT32, BFLOAT16) X(FLOAT16, BFLOAT16) X(INT32, BFLOAT16)     \
    X(FLOAT32, INT32) X(FLOAT16, INT32) X(FLOAT32, INT16) X(FLOAT16, INT16)          \
    X(INT8, FLOAT16) X(UINT8, FLOAT16) X(FLOAT16, INT8) X(FLOAT16, UINT8)              \
    X(INT16, INT32) X(INT32, INT16) X(INT64, INT32) X(INT32, INT64)
/* clang-format on */

#define DEFINE(to, from)                                                \
    static void cast_##to##_##from(const aiv_lane_job *job) {           \
        if (has_vector_form(AIV_##to, AIV_##from, job->round)) {        \
            FOR_EACH_SPAN(job, LANES, cast_step, AIV_##to, AIV_##from); \
        } else {                                                        \
            aiv_scalar_cast(job, AIV_##to, AIV_##from);                 \
        }                                                               \
    }
#define INSTALL(to, from) table->cast[AIV_##to][AIV_##from] = cast_##to##_##from;

EACH_CAST(DEFINE)

void TARGETED(aiv_install_casts)(aiv_lanes *table) {
    EACH_CAST(INSTALL)
}
