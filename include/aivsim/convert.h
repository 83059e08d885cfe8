/* Conversions beside Cast, and the registers that steer them all. */
#ifndef AIVSIM_CONVERT_H
#define AIVSIM_CONVERT_H

#include "aivsim/vector.h"

/* Rounds floats to whole numbers of the same type. On the 950 only. */
AIV_API void aiv_truncate_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                             aiv_round_mode mode, int64_t count);

/* SetDeqScale writes the DEQSCALE register. Casts from int32 to half multiply by the half in its
 * low 16 bits, which is 1 at first. For CastDeq from int16 it holds an aiv_deq_factor. */
AIV_API void aiv_set_deq_scale_fn(aiv_core *core, aiv_where where, uint64_t bits);
/* The form with a table: 16 uint64 factors, one for each lane of a block, which CastDeq reads. */
AIV_API void aiv_set_deq_table_fn(aiv_core *core, aiv_where where, aiv_local table);

/* src * scale + offset, saturated to 8 bits. `scale_bits` are a float's; the offset has 9 bits. */
static inline uint64_t aiv_deq_factor(uint32_t scale_bits, int64_t offset, bool is_signed) {
    return scale_bits | ((uint64_t)offset & 0x1FFU) << 37U | (uint64_t)is_signed << 46U;
}

/* For an int16 source. Each block of it fills one half of a block of dst; the other half stays. */
typedef struct aiv_deq_params {
    bool uses_table; /* isVecDeq */
    bool high_half;  /* halfBlock */
} aiv_deq_params;

/* CastDeq, now also named CastDequant: int32 to half, or int16 to int8 or uint8. */
AIV_API void aiv_cast_deq_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                             aiv_deq_params deq, int64_t count);
AIV_API void aiv_cast_deq_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                    aiv_deq_params deq, aiv_mask mask, int64_t repeat_times,
                                    aiv_unary_repeat_params params);

typedef enum aiv_before_cast { AIV_ADD_RELU_CAST, AIV_SUB_RELU_CAST, AIV_MUL_CAST } aiv_before_cast;

/* An instruction in the sources' type, and then a Cast to the narrower dst with CAST_RINT. */
AIV_API void aiv_then_cast_fn(aiv_core *core, aiv_where where, aiv_before_cast which, aiv_local dst,
                              aiv_local src0, aiv_local src1, int64_t count);
AIV_API void aiv_then_cast_repeat_fn(aiv_core *core, aiv_where where, aiv_before_cast which,
                                     aiv_local dst, aiv_local src0, aiv_local src1, aiv_mask mask,
                                     int64_t repeat_times, aiv_binary_repeat_params params);

/* Bits of the control register. A kernel starts with 48 and 60 set. */
enum {
    AIV_CTRL_KEEPS_INFINITY = 48,    /* else floats of 16 and 8 bits saturate */
    AIV_CTRL_FLOAT8_KEEPS_NAN = 50,  /* when a Cast saturates */
    AIV_CTRL_INTEGERS_SATURATE = 53, /* in arithmetic */
    AIV_CTRL_CASTS_WRAP = 59,        /* those to an integer */
    AIV_CTRL_IS_GLOBAL = 60 /* else 48 and 59 do not count, and each Cast has its own mode */
};

/* SetCtrlSpr and GetCtrlSpr: bits `first` to `last` of the control register. */
AIV_API void aiv_set_ctrl_fn(aiv_core *core, aiv_where where, int64_t first, int64_t last,
                             int64_t value);
AIV_API int64_t aiv_get_ctrl_fn(aiv_core *core, aiv_where where, int64_t first, int64_t last);

#define aiv_truncate(core, ...) aiv_truncate_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_set_deq_scale(core, ...) aiv_set_deq_scale_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_set_deq_table(core, ...) aiv_set_deq_table_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_cast_deq(core, ...) aiv_cast_deq_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_cast_deq_repeat(core, ...) aiv_cast_deq_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_then_cast(core, ...) aiv_then_cast_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_then_cast_repeat(core, ...) aiv_then_cast_repeat_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_set_ctrl(core, ...) aiv_set_ctrl_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_get_ctrl(core, ...) aiv_get_ctrl_fn(core, AIV_HERE, __VA_ARGS__)

#endif
