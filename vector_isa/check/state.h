/* What the checker keeps of a core, a block and a GM buffer. */
#ifndef AIV_CHECK_STATE_H
#define AIV_CHECK_STATE_H

#include "vector_isa/check/regions.h"
#include "vector_isa/check/scalar_cache.h"
#include "vector_isa/check/shadow.h"
#include "vector_isa/core/access.h"

/* For each pipe, the serial up to which its instructions are known to be over. */
typedef struct aiv_clock {
    int64_t finished[AIV_PIPE_COUNT];
} aiv_clock;

typedef struct aiv_buffer_check {
    /* All of it below this address was defined when the shadow had this many losses. In a loop's
     * later passes, that spares a look at the shadow. */
    int64_t defined_end, defined_as_of;
    size_t region; /* that its last access fell in */
} aiv_buffer_check;

/* A race that has been reported. */
typedef struct aiv_known_race {
    aiv_where earlier;
    aiv_pipe pipe;   /* that did not wait for it */
    uint64_t buffer; /* the tag */
} aiv_known_race;

typedef struct aiv_core_check {
    aiv_clock clocks[AIV_PIPE_COUNT];
    int64_t released[AIV_PIPE_COUNT]; /* the serial of each pipe's last flag or barrier */
    bool orders_vector_calls;
    int64_t scattered_by; /* the serial of the last Scatter */
    aiv_regions regions;
    AIV_ARRAY(aiv_known_race) races;
    aiv_scalar_cache cache;
    struct aiv_thread_check *threads; /* made on first use */
    struct aiv_reg_check *vector;     /* made on first use */
    uint8_t *scratch;                 /* twice the size of UB */
    aiv_buffer_check buffers[AIV_MAX_BUFFERS];
    aiv_clock tokens[AIV_TOKEN_COUNT];
    aiv_shadow shadow;
} aiv_core_check;

/* The accesses of this round, by GM buffer. */
typedef struct aiv_block_check {
    AIV_ARRAY(aiv_history) histories;
} aiv_block_check;

/* The pointers are NULL for a constant. */
typedef struct aiv_gm_shadow {
    uint64_t *defined;     /* a bit per byte */
    uint64_t *tainted;     /* results: a bit per byte that has received undefined data */
    uint8_t *blame;        /* results, once tainted: for each such byte, its finding's mark */
    uint8_t *known_bits;   /* scratch: the defined bits of bytes that are not wholly so */
    aiv_bytes own_defined; /* kept from run to run */
} aiv_gm_shadow;

/* NULL if the block has never used the buffer. */
static inline aiv_history *aiv_gm_history_of(const aiv_block *block, const aiv_gm *gm) {
    const bool has_one = block->check != NULL && (size_t)gm->index < block->check->histories.count;
    return has_one ? &block->check->histories.items[gm->index] : NULL;
}

/* ---- The shadow of an operand in UB ---- */

bool aiv_find_defined(aiv_core *core, aiv_view view, aiv_span span);

AIV_ALWAYS_INLINE bool aiv_is_known_defined(const aiv_core_check *check, aiv_view view,
                                            aiv_span span) {
    const aiv_buffer_check *buffer = &check->buffers[aiv_index_of(view) % AIV_MAX_BUFFERS];
    return buffer->defined_as_of == check->shadow.losses && span.end <= buffer->defined_end;
}

AIV_ALWAYS_INLINE bool aiv_span_is_defined(aiv_core *core, aiv_view view, aiv_span span) {
    return aiv_is_known_defined(core->check, view, span) || aiv_find_defined(core, view, span);
}

AIV_ALWAYS_INLINE bool aiv_operand_is_defined(aiv_core *core, const aiv_operand *operand) {
    return aiv_span_is_defined(core, operand->view, operand->bytes.hull) ||
           (operand->bytes.layout != AIV_DENSE &&
            aiv_shadow_of(&core->check->shadow, &operand->bytes) == 0);
}

/* The origin of its first undefined bit, or 0. */
static inline aiv_origin_id aiv_origin_of(aiv_core *core, const aiv_operand *operand) {
    return aiv_span_is_defined(core, operand->view, operand->bytes.hull)
               ? 0
               : aiv_shadow_of(&core->check->shadow, &operand->bytes);
}

AIV_ALWAYS_INLINE void aiv_define(aiv_core *core, const aiv_operand *operand) {
    if (!aiv_is_known_defined(core->check, operand->view, operand->bytes.hull)) {
        aiv_shadow_define(&core->check->shadow, &operand->bytes);
    }
}

/* The origin of one lane, or 0 if it is defined. */
static inline aiv_origin_id aiv_lane_origin(const aiv_core *core, const aiv_operand *operand,
                                            int64_t repeat, int64_t lane) {
    const aiv_shadow *shadow = &core->check->shadow;
    const aiv_span span = aiv_lane_span(operand, repeat, lane);
    return shadow->blocks[span.begin / AIV_BLOCK] == 0 ? 0 : aiv_shadow_of_span(shadow, span);
}

/* Makes bytes of an operand's buffer undefined, with the running instruction as the origin. */
void aiv_undefine(aiv_core *core, aiv_view view, aiv_span span, aiv_cause cause);

#endif
