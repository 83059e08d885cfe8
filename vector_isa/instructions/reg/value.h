/* Registers as instructions work on them: a pair is joined into one row of elements, and the
 * undefined bits are a second plane, which a move treats as it does the first. */
#ifndef AIV_INSTRUCTIONS_REG_VALUE_H
#define AIV_INSTRUCTIONS_REG_VALUE_H

#include "vector_isa/instructions/reg/function.h"
#include "vector_isa/numerics/formats.h"
#include "vector_isa/support/bit_words.h"

enum { AIV_DATA, AIV_UNDEFINED, AIV_PLANES, AIV_ON_WORDS = AIV_MOST_REG_BYTES / 64 };

extern const uint8_t aiv_zeros[AIV_MOST_REG_BYTES + 8];

AIV_ALWAYS_INLINE aiv_dtype aiv_reg_dtype(aiv_reg_type type) {
    const aiv_dtype dtype = (aiv_dtype)(type & 0xFF);
    return dtype == AIV_BOOL ? AIV_UINT8 : dtype;
}

AIV_ALWAYS_INLINE int64_t aiv_reg_width(aiv_reg_type type) {
    return aiv_dtype_bytes((aiv_dtype)(type & 0xFF));
}

AIV_ALWAYS_INLINE int64_t aiv_reg_size(aiv_reg_type type) {
    return (type & AIV_REG_PAIR) != 0 ? AIV_MOST_REG_BYTES : AIV_REG_BYTES;
}

AIV_ALWAYS_INLINE int64_t aiv_reg_lanes(aiv_reg_type type) {
    return aiv_reg_size(type) >> log2_of(aiv_reg_width(type));
}

AIV_ALWAYS_INLINE aiv_reg_past aiv_past_of_both(aiv_reg_past a, aiv_reg_past b) {
    return (aiv_reg_past){a.loads | b.loads, a.origin > b.origin ? a.origin : b.origin};
}

/* The planes that a move has to work on. */
AIV_ALWAYS_INLINE int aiv_planes_of(aiv_reg_past past) {
    return past.origin != 0 ? AIV_PLANES : 1;
}

/* A result. Its second plane counts only with an origin. Each has room for a move to overshoot. */
typedef struct aiv_value {
    _Alignas(AIV_BLOCK) uint8_t plane[AIV_PLANES][AIV_MOST_REG_BYTES + AIV_BLOCK];
    aiv_reg_past past;
} aiv_value;

/* An operand. Both planes can always be read. */
typedef struct aiv_source {
    const uint8_t *plane[AIV_PLANES];
    aiv_reg_past past;
    aiv_value joined;
} aiv_source;

/* A mask, with a bit for each byte of the lanes that are on. */
typedef struct aiv_on {
    uint64_t bits[AIV_ON_WORDS];
    uint64_t unsure[AIV_ON_WORDS]; /* counts only with an origin */
    aiv_reg_past past;
    bool is_full, is_empty;
} aiv_on;

/* A NULL register reads as zeros. */
void aiv_source_of(aiv_core *core, aiv_source *source, aiv_reg_type type, const aiv_reg *reg);
/* The mask, with its undefined bits filled in even if it has none. */
aiv_reg_mask aiv_mask_of(aiv_core *core, const aiv_reg_mask *mask);
void aiv_on_of(aiv_core *core, aiv_on *on, aiv_reg_type type, const aiv_reg_mask *mask);

/* Drops the origin if no bit is undefined. */
void aiv_set_mask(aiv_reg_mask *dst, const aiv_reg_mask *value);

/* Writes the lanes that are on, and zeros or keeps the others. With `on` NULL, writes them all. */
void aiv_set_register(aiv_core *core, aiv_reg_type type, aiv_reg *dst, aiv_value *value,
                      const aiv_on *on);

/* Adds the undefined bits in the lanes of `source` that are on, and its loads. */
void aiv_inherit(aiv_value *value, const aiv_source *source, const aiv_on *on, int64_t size);
/* Makes each lane that has an undefined bit wholly undefined. */
void aiv_spread_undefined(aiv_value *value, int64_t width, int64_t size);
/* Starts the second plane if need be, and makes some bytes undefined. */
void aiv_make_undefined(aiv_value *value, int64_t offset, int64_t bytes, uint32_t origin);

/* Makes the lanes undefined that may be on or off. */
void aiv_add_unsure(aiv_value *value, const aiv_on *on, int64_t size);
void aiv_value_of_source(aiv_value *value, const aiv_source *source, int64_t size);

/* logic.c: a mask from a bit for each lane, which is undefined where `operands` is. */
void aiv_set_mask_by_lane(aiv_core *core, aiv_reg_type type, aiv_reg_mask *dst,
                          const uint64_t *lanes, const aiv_value *operands,
                          const aiv_reg_mask *mask);
/* masks.c: every bit of a mask, or every second or fourth, to fill `bytes` bytes. */
void aiv_value_of_mask(aiv_core *core, aiv_value *value, const aiv_reg_mask *mask, int64_t bytes);

/* load.c and store.c: between UB and the bytes of a value from `offset` on. */
void aiv_load_value(aiv_core *core, aiv_value *value, int64_t offset, aiv_reg_access access);
void aiv_store_value(aiv_core *core, aiv_value *value, int64_t offset, aiv_reg_access access);

/* For a mask that has been set. */
AIV_ALWAYS_INLINE bool aiv_has_every_lane(const aiv_reg_mask *mask, int64_t width) {
    const uint64_t lanes = aiv_every_nth_bit(width);
    return mask == NULL ||
           (mask->bits[0] & mask->bits[1] & mask->bits[2] & mask->bits[3] & lanes) == lanes;
}

/* ---- bytes.c ---- */

bool aiv_is_zero(const uint8_t *bytes, int64_t size);
/* Takes from `other` each byte whose bit is clear. */
void aiv_blend(uint8_t *bytes, const uint8_t *other, const uint64_t *kept, int64_t size);
/* Copies `count` elements. The steps are in bytes. */
void aiv_pick(uint8_t *to, int64_t to_step, const uint8_t *from, int64_t from_step, int64_t width,
              int64_t count);
/* Between elements side by side, and the low ends of the wider lanes of 256 bytes. */
void aiv_widen(uint8_t *to, int64_t wide, const uint8_t *from, int64_t narrow);
void aiv_narrow(uint8_t *to, int64_t narrow, const uint8_t *from, int64_t wide);

/* A loop of the lanes table, or a fault if the type has none. */
AIV_ALWAYS_INLINE aiv_lane_fn *aiv_need_loop(aiv_core *core, aiv_lane_fn *loop, aiv_reg_type type) {
    if (AIV_UNLIKELY(loop == NULL)) {
        aiv_fault_dtype(aiv_reg_locate(core), aiv_reg_dtype(type));
    }
    return loop;
}

/* One row. Member by member, since gcc clears a struct of this size slowly. */
AIV_ALWAYS_INLINE void aiv_row_job(aiv_lane_job *job, uint8_t *dst, const uint8_t *a,
                                   const uint8_t *b, int64_t count) {
    job->dst = dst;
    job->a = a;
    job->b = b;
    job->count = count;
    job->rows = 1;
    job->dst_step = job->a_step = job->b_step = 0;
    job->scalar = 0;
    job->first_index = job->index_step = 0;
}

#endif
