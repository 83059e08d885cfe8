/* The one path from an instruction to memory. An instruction announces itself, and places each
 * operand with the exact bytes that it uses, which checks their bounds and alignment. */
#ifndef AIV_CORE_ACCESS_H
#define AIV_CORE_ACCESS_H

#include "vector_isa/core/core.h"

AIV_ALWAYS_INLINE void aiv_begin(aiv_core *core, const char *instruction, aiv_where where) {
    core->instruction = instruction;
    core->where = where;
    core->serial++;
}

/* ---- Arguments ---- */

_Noreturn void aiv_fault_range(aiv_core *core, const char *name, int64_t value, int64_t least,
                               int64_t most) __attribute__((cold));
_Noreturn void aiv_fault_dtype(aiv_core *core, aiv_dtype dtype) __attribute__((cold));
_Noreturn void aiv_fault_mixed(aiv_core *core, aiv_view a, aiv_view b) __attribute__((cold));

AIV_ALWAYS_INLINE void aiv_need_range(aiv_core *core, const char *name, int64_t value,
                                      int64_t least, int64_t most) {
    if (AIV_UNLIKELY(value < least || value > most)) {
        aiv_fault_range(core, name, value, least, most);
    }
}

AIV_ALWAYS_INLINE aiv_dtype aiv_need_dtype(aiv_core *core, aiv_view view, aiv_dtype_set allowed) {
    const aiv_dtype dtype = aiv_view_dtype(view);
    if (AIV_UNLIKELY((allowed >> dtype & 1) == 0)) {
        aiv_fault_dtype(core, dtype);
    }
    return dtype;
}

AIV_ALWAYS_INLINE void aiv_need_same_dtype(aiv_core *core, aiv_view a, aiv_view b) {
    if (AIV_UNLIKELY(aiv_view_dtype(a) != aiv_view_dtype(b))) {
        aiv_fault_mixed(core, a, b);
    }
}

uint64_t aiv_any_scalar_bits(aiv_core *core, aiv_dtype dtype, double value);

/* A scalar argument as the bits of an element; an integer must fit its type. */
AIV_ALWAYS_INLINE uint64_t aiv_scalar_bits(aiv_core *core, aiv_dtype dtype, double value) {
    if (dtype == AIV_FLOAT32) {
        const union {
            float value;
            uint32_t bits;
        } narrow = {(float)value};
        return narrow.bits;
    }
    if (dtype == AIV_INT32 && value >= INT32_MIN && value <= INT32_MAX && (int32_t)value == value) {
        return (uint32_t)(int32_t)value;
    }
    return aiv_any_scalar_bits(core, dtype, value);
}

/* The same from a caller's bits, whose upper end may hold anything. */
AIV_ALWAYS_INLINE uint64_t aiv_element_bits(aiv_view view, uint64_t bits) {
    return bits & UINT64_MAX >> (64 - 8 * aiv_width_of(view));
}

/* Warns where a count of 0 is not promised to do nothing. */
void aiv_note_empty(aiv_core *core) __attribute__((cold));

/* ---- UB ---- */

/* Reports a view that is not usable, and faults unless its buffer is still there. */
void aiv_report_unusable(aiv_core *core, const char *operand, aiv_view view) __attribute__((cold));
/* It returns only for Ascend C with the checker off, if the bytes are aligned and lie within UB. */
void aiv_fault_in_ub(aiv_core *core, const char *operand, aiv_view view, int64_t bytes,
                     int64_t align) __attribute__((cold));

AIV_ALWAYS_INLINE aiv_buffer *aiv_buffer_of(aiv_core *core, aiv_view view) {
    return &core->buffers[aiv_index_of(view) % AIV_MAX_BUFFERS];
}

/* The UB address of a view that is aligned, and has `bytes` bytes of its buffer ahead of it. */
AIV_ALWAYS_INLINE int64_t aiv_locate(aiv_core *core, const char *operand, aiv_view view,
                                     int64_t bytes, int64_t align) {
    const aiv_buffer *buffer = aiv_buffer_of(core, view);
    if (AIV_UNLIKELY(buffer->usable_tag != aiv_tag_of(view))) {
        aiv_report_unusable(core, operand, view);
    }
    if (AIV_UNLIKELY(view.offset < 0 || view.offset > buffer->bytes - bytes ||
                     (view.offset & (align - 1)) != 0)) {
        aiv_fault_in_ub(core, operand, view, bytes, align);
    }
    return buffer->address + view.offset;
}

/* An instruction with nothing to do still faults on an address outside UB. */
void aiv_need_in_ub(aiv_core *core, const char *operand, aiv_view view) __attribute__((cold));

/* A note about these UB addresses, in terms of the view's buffer. */
aiv_note aiv_ub_note(aiv_core *core, aiv_kind kind, aiv_view view, aiv_span addresses);

/* ---- GM ---- */

/* NULL unless the view is of a GM buffer of this run. */
static inline aiv_gm *aiv_gm_of(const aiv_core *core, aiv_view view) {
    aiv_gm *gm = core->sim->gm[aiv_index_of(view)];
    return aiv_space_of(view) == AIV_GM && gm != NULL && gm->tag == aiv_tag_of(view) ? gm : NULL;
}

/* The buffer of a view that has `bytes` bytes of it ahead. */
aiv_gm *aiv_locate_gm(aiv_core *core, const char *operand, aiv_view view, int64_t bytes,
                      int64_t align);

/* ---- Operands ---- */

typedef enum aiv_direction { AIV_READ, AIV_WRITE } aiv_direction;

/* operand->bytes is relative to its view, and is moved to UB addresses. */
AIV_ALWAYS_INLINE void aiv_place_in_ub(aiv_core *core, const char *name, aiv_operand *operand,
                                       aiv_direction direction, int64_t align) {
    const int64_t bytes = operand->bytes.hull.end;
    operand->gm = NULL;
    operand->address = aiv_locate(core, name, operand->view, bytes, align);
    operand->bytes.hull = (aiv_span){operand->address, operand->address + bytes};
    if (direction == AIV_WRITE) {
        aiv_buffer_of(core, operand->view)->written_by = core->serial;
    }
}

/* For a source that can be read only in whole repeats or tiles. Call it before placing the operand.
 * In Ascend C, one that runs from its buffer on into UB is reported, and goes on with a view of all
 * UB. */
void aiv_allow_overhang(aiv_core *core, const char *name, aiv_operand *operand);

/* As aiv_place_in_ub, to offsets in a GM buffer. */
void aiv_place_in_gm(aiv_core *core, const char *name, aiv_operand *operand,
                     aiv_direction direction, int64_t align);

/* In whichever memory its view is. */
AIV_ALWAYS_INLINE void aiv_place_operand(aiv_core *core, const char *name, aiv_operand *operand,
                                         aiv_direction direction, int64_t align) {
    if (aiv_space_of(operand->view) == AIV_GM) {
        aiv_place_in_gm(core, name, operand, direction, align);
    } else {
        aiv_place_in_ub(core, name, operand, direction, align);
    }
}

/* The first byte of an operand that has been placed. */
AIV_ALWAYS_INLINE uint8_t *aiv_memory_of(const aiv_core *core, const aiv_operand *operand) {
    return (operand->gm != NULL ? operand->gm->data : core->ub) + operand->address;
}

/* An operand that is `bytes` contiguous bytes, and is not placed yet. It gets no strides. */
AIV_ALWAYS_INLINE void aiv_operand_dense(aiv_operand *operand, aiv_view view, int64_t bytes) {
    operand->view = view;
    operand->bytes.hull = (aiv_span){0, bytes};
    operand->bytes.layout = AIV_DENSE;
}

AIV_ALWAYS_INLINE void aiv_place_dense(aiv_core *core, const char *name, aiv_operand *operand,
                                       aiv_view view, aiv_direction direction, int64_t bytes,
                                       int64_t align) {
    aiv_operand_dense(operand, view, bytes);
    aiv_place_in_ub(core, name, operand, direction, align);
}

/* Places the first `bytes` of a scratch tensor. Declare it as the effect's `tmp`, then clobber it.
 */
static inline void aiv_place_tmp(aiv_core *core, aiv_operand *tmp, aiv_view view, int64_t bytes) {
    aiv_place_dense(core, "tmp", tmp, view, AIV_WRITE, bytes, AIV_BLOCK);
}

void aiv_clobber(aiv_core *core, const aiv_operand *tmp);

/* An effect on pipe V with one dst, which takes `repeats` of a class's time. */
AIV_ALWAYS_INLINE void aiv_vector_effect(const aiv_core *core, aiv_effect *effect, aiv_flow flow,
                                         const aiv_operand *dst, const aiv_operand *src,
                                         int32_t sources, aiv_cost_class cost, int64_t repeats) {
    aiv_effect_init(effect, flow, AIV_PIPE_V, dst, src, sources);
    effect->cost = &core->costs[cost];
    effect->work = repeats;
}

#endif
