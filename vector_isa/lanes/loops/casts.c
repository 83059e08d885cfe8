/* Casts among the float types, int16 and int32, by way of float32. */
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

/* Whole numbers as int16 or int32. They saturate, and NaN gives 0. */
INLINE vbits saturated(aiv_dtype to, vfloat x) {
    const vfloat limit = v_splat_float(to == AIV_INT16 ? 0x1p15F : 0x1p31F);
    const vbits greatest = v_splat(to == AIV_INT16 ? INT16_MAX : INT32_MAX);
    const vfloat inside = v_select_float(v_less(v_abs(x), limit), x, v_splat_float(0));
    const vbits converted = (vbits) __builtin_convertvector(inside, vint);
    return v_select(v_less_equal(limit, v_abs(x)), greatest + ((vbits)x >> 31), converted);
}

INLINE void cast_step(span at, aiv_dtype to, aiv_dtype from) {
    const uint8_t *src = a_of(at, aiv_dtype_bytes(from));
    uint8_t *dst = dst_of(at, aiv_dtype_bytes(to));
    if (!aiv_dtype_is_float(from)) {
        store_floats(to, dst, __builtin_convertvector(load_ints(from, src, at.count), vfloat),
                     at.count);
        return;
    }
    const vfloat x = load_floats(from, src, at.count);
    if (aiv_dtype_is_float(to)) {
        store_floats(to, dst, with_device_nans(to == from ? whole(x, at.job->round) : x), at.count);
    } else {
        store_bits(aiv_dtype_bytes(to), dst, saturated(to, whole(x, at.job->round)), at.count);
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
    X(FLOAT32, INT32) X(FLOAT16, INT32) X(FLOAT32, INT16) X(FLOAT16, INT16)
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
