/* The one path from an instruction to memory. An instruction announces itself, touches each operand
 * with the exact bytes that it uses, and charges its cost. Bounds, alignment, race detection and
 * the timeline all follow from that. */
#ifndef AIV_CORE_ACCESS_H
#define AIV_CORE_ACCESS_H

#include "vector_isa/check/pipe_races.h"
#include "vector_isa/core/core.h"

AIV_ALWAYS_INLINE void aiv_begin(aiv_core *core, const char *instruction, aiv_where where) {
    core->instruction = instruction;
    core->where = where;
    core->serial++;
}

AIV_ALWAYS_INLINE int64_t aiv_width_of(aiv_view view) {
    /* aiv_dtype_bytes, as a table of nibbles that covers any four bits. */
    return (int64_t)(UINT64_C(0x4444888442211224) >> (4 * (view.handle & 0xF)) & 0xF);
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

/* The types that an instruction takes on each chip, a bit per aiv_dtype. */
typedef struct aiv_dtypes {
    uint16_t on_2201, on_3510;
} aiv_dtypes;

enum {
    AIV_F32 = 1 << AIV_FLOAT32,
    AIV_F16 = 1 << AIV_FLOAT16,
    AIV_BF16 = 1 << AIV_BFLOAT16,
    AIV_I16 = 1 << AIV_INT16,
    AIV_I32 = 1 << AIV_INT32,
    AIV_INTS8 = 1 << AIV_INT8 | 1 << AIV_UINT8,
    AIV_INTS16 = AIV_I16 | 1 << AIV_UINT16,
    AIV_INTS32 = AIV_I32 | 1 << AIV_UINT32,
    AIV_INTS64 = 1 << AIV_INT64 | 1 << AIV_UINT64,
    AIV_INTS = AIV_INTS8 | AIV_INTS16 | AIV_INTS32 | AIV_INTS64,
    AIV_REALS = AIV_F32 | AIV_F16,
    AIV_B16 = AIV_F16 | AIV_BF16 | AIV_INTS16,
    AIV_B32 = AIV_F32 | AIV_INTS32,
    AIV_ANY = AIV_REALS | AIV_BF16 | AIV_INTS
};

AIV_ALWAYS_INLINE aiv_dtype aiv_need_dtype(aiv_core *core, aiv_view view, aiv_dtypes dtypes) {
    const aiv_dtype dtype = aiv_view_dtype(view);
    const uint32_t allowed = core->arch == AIV_ARCH_2201 ? dtypes.on_2201 : dtypes.on_3510;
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

/* Warns on the 950, where a count of 0 is not promised to do nothing. */
void aiv_note_empty(aiv_core *core) __attribute__((cold));

/* ---- UB ---- */

/* Reports a view that is not usable, and faults unless its buffer is still there. */
void aiv_report_unusable(aiv_core *core, const char *operand, aiv_view view) __attribute__((cold));
_Noreturn void aiv_fault_in_ub(aiv_core *core, const char *operand, aiv_view view, int64_t bytes,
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

AIV_ALWAYS_INLINE void aiv_note_use(aiv_core *core, aiv_view view, aiv_use use) {
    if (aiv_is_write(use)) {
        aiv_buffer_of(core, view)->written_by = core->serial;
    }
}

/* `bytes` is relative to the view, and is moved to UB addresses. Returns the first. */
AIV_ALWAYS_INLINE int64_t aiv_touch(aiv_core *core, const char *operand, aiv_view view, aiv_use use,
                                    aiv_footprint *bytes, int64_t align) {
    const int64_t address = aiv_locate(core, operand, view, bytes->hull.end, align);
    bytes->hull = (aiv_span){address, address + bytes->hull.end};
    aiv_note_use(core, view, use);
    if (core->checking) {
        aiv_check_ub_access(core, aiv_index_of(view), use, bytes);
    }
    return address;
}

AIV_ALWAYS_INLINE aiv_span aiv_touch_dense(aiv_core *core, const char *operand, aiv_view view,
                                           aiv_use use, int64_t bytes, int64_t align) {
    const int64_t address = aiv_locate(core, operand, view, bytes, align);
    aiv_note_use(core, view, use);
    if (core->checking) {
        aiv_check_ub_span(core, aiv_index_of(view), use, address, address + bytes);
    }
    return (aiv_span){address, address + bytes};
}

/* These are for the checker only. A buffer remembers how far it is defined from its start, which in
 * a loop's later passes spares them the shadow. */
bool aiv_find_defined(aiv_core *core, aiv_buffer *buffer, aiv_span span);

AIV_ALWAYS_INLINE bool aiv_is_known_defined(const aiv_core *core, const aiv_buffer *buffer,
                                            aiv_span span) {
    return buffer->defined_as_of == core->shadow.spoilings && span.end <= buffer->defined_end;
}

AIV_ALWAYS_INLINE bool aiv_is_defined_span(aiv_core *core, aiv_view view, aiv_span span) {
    aiv_buffer *buffer = aiv_buffer_of(core, view);
    return aiv_is_known_defined(core, buffer, span) || aiv_find_defined(core, buffer, span);
}

AIV_ALWAYS_INLINE bool aiv_is_defined(aiv_core *core, aiv_view view, const aiv_footprint *bytes) {
    return aiv_is_defined_span(core, view, bytes->hull) ||
           (bytes->layout != AIV_DENSE && aiv_shadow_of(&core->shadow, bytes) == 0);
}

AIV_ALWAYS_INLINE void aiv_define_span(aiv_core *core, aiv_view view, aiv_span span) {
    if (!aiv_is_known_defined(core, aiv_buffer_of(core, view), span)) {
        aiv_shadow_fill(&core->shadow, span, 0);
    }
}

AIV_ALWAYS_INLINE void aiv_define(aiv_core *core, aiv_view view, const aiv_footprint *bytes) {
    if (!aiv_is_known_defined(core, aiv_buffer_of(core, view), bytes->hull)) {
        aiv_shadow_define(&core->shadow, bytes);
    }
}

/* A note about these UB addresses, in terms of the view's buffer. */
aiv_note aiv_ub_note(aiv_core *core, aiv_kind kind, aiv_view view, aiv_span addresses);

/* ---- GM ---- */

/* The buffer of a view that has `bytes` bytes of it ahead. */
aiv_gm *aiv_locate_gm(aiv_core *core, const char *operand, aiv_view view, int64_t bytes,
                      int64_t align);

/* `bytes` is relative to the view, and is moved to offsets in the buffer. */
aiv_gm *aiv_touch_gm(aiv_core *core, const char *operand, aiv_view view, aiv_use use,
                     aiv_footprint *bytes, int64_t align);

/* ---- Time ---- */

void aiv_trace_add(aiv_core *core, aiv_pipe pipe, aiv_interval held);

AIV_ALWAYS_INLINE double aiv_charge(aiv_core *core, aiv_pipe pipe, double cycles) {
    const aiv_interval held = aiv_timeline_run(&core->timeline, pipe, core->timing->issue, cycles);
    if (AIV_UNLIKELY(core->tracing)) {
        aiv_trace_add(core, pipe, held);
    }
    return held.end;
}

/* Charges pipe V for an instruction that writes `dst`, and returns the cycles. */
AIV_ALWAYS_INLINE double aiv_charge_vector(aiv_core *core, aiv_view dst,
                                           const aiv_vector_cost *cost, int64_t repeats) {
    const double cycles = cost->fixed + cost->per_repeat * (double)repeats;
    aiv_buffer_of(core, dst)->written_at = aiv_charge(core, AIV_PIPE_V, cycles);
    return cycles;
}

AIV_ALWAYS_INLINE void aiv_charge_class(aiv_core *core, aiv_view dst, aiv_cost_class cost,
                                        int64_t repeats) {
    (void)aiv_charge_vector(core, dst, &core->timing->vector[cost], repeats);
}

/* Charges a copy between GM and UB, and returns when it arrives. */
double aiv_charge_copy(aiv_core *core, aiv_pipe pipe, int64_t bytes);

#endif
