/* The scalar unit. */
#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/core/access.h"

#include <math.h>
#include <string.h>

static const aiv_dtypes FLOATS = {AIV_REALS | AIV_BF16, AIV_REALS | AIV_BF16};
static const aiv_dtypes INTEGERS = {AIV_INTS, AIV_INTS};

AIV_ALWAYS_INLINE aiv_view begin_access(aiv_core *core, const char *instruction, aiv_where where,
                                        aiv_view tensor, int64_t index, aiv_dtypes dtypes) {
    aiv_begin(core, instruction, where);
    if (AIV_UNLIKELY((dtypes.on_3510 >> aiv_view_dtype(tensor) & 1) == 0)) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "use the _int form for integer tensors, and the plain one for "
                                    "floating tensors"},
                  "%s: this form does not take the tensor's type", instruction);
    }
    aiv_need_range(core, "the index", index, -(INT64_C(1) << 59), INT64_C(1) << 59);
    core->timeline.scalar_accesses++;
    if (core->auto_sync && aiv_space_of(tensor) == AIV_UB) {
        aiv_timeline_stall(&core->timeline, AIV_PIPE_S, aiv_buffer_of(core, tensor)->written_at);
    }
    (void)aiv_charge(core, AIV_PIPE_S, core->timing->scalar_access - core->timing->issue);
    tensor.offset = (int64_t)((uint64_t)tensor.offset + (uint64_t)(index * aiv_width_of(tensor)));
    return tensor;
}

static void report_undefined(aiv_core *core, aiv_note note, const aiv_origin *origin) {
    note.other = aiv_origin_line(origin);
    note.fix = aiv_origin_fix(origin);
    note.at = core->where;
    if (aiv_findings_find(&core->block->findings, &note) == NULL) {
        char source[AIV_TEXT_BYTES];
        aiv_origin_describe(origin, source, sizeof source);
        aiv_report(core, note, "GetValue reads undefined data from '%s'; it comes from %s",
                   note.buffer, source);
    }
}

static const uint8_t *read_gm(aiv_core *core, aiv_view element) {
    aiv_footprint bytes = aiv_dense(0, aiv_width_of(element));
    const aiv_gm *gm =
        aiv_touch_gm(core, "the element", element, AIV_S_READ, &bytes, aiv_width_of(element));
    if (aiv_gm_find_undefined(gm, bytes.hull) < bytes.hull.end) {
        const aiv_note note = {.kind = AIV_UNDEFINED_DATA,
                               .buffer = gm->name,
                               .bytes = bytes.hull,
                               .fix = "write the element first"};
        aiv_report(
            core, note,
            "GetValue reads an element of '%s' that was never written, or holds undefined data",
            gm->name);
    }
    return gm->data + element.offset;
}

AIV_ALWAYS_INLINE const uint8_t *read_element(aiv_core *core, aiv_view element) {
    if (aiv_space_of(element) == AIV_GM) {
        return read_gm(core, element);
    }
    const int64_t width = aiv_width_of(element);
    const aiv_span span = aiv_touch_dense(core, "the element", element, AIV_S_READ, width, width);
    if (core->checking && core->shadow.blocks[span.begin / AIV_BLOCK] != 0) {
        const aiv_origin_id origin = aiv_shadow_of_span(&core->shadow, span);
        if (origin != 0) {
            report_undefined(core, aiv_ub_note(core, AIV_UNDEFINED_DATA, element, span),
                             &core->shadow.origins[origin]);
        }
    }
    return core->ub + span.begin;
}

static void write_element(aiv_core *core, aiv_view element, uint64_t bits) {
    const int64_t width = aiv_width_of(element);
    if (aiv_space_of(element) == AIV_GM) {
        aiv_footprint bytes = aiv_dense(0, width);
        aiv_gm *gm = aiv_touch_gm(core, "the element", element, AIV_S_WRITE, &bytes, width);
        memcpy(gm->data + element.offset, &bits, (size_t)width);
        if (core->checking) {
            aiv_gm_shadow_define(core, gm, bytes.hull, false);
        }
        return;
    }
    const aiv_span span = aiv_touch_dense(core, "the element", element, AIV_S_WRITE, width, width);
    memcpy(core->ub + span.begin, &bits, (size_t)width);
    if (core->checking && core->shadow.blocks[span.begin / AIV_BLOCK] != 0) {
        aiv_shadow_fill(&core->shadow, span, 0);
    }
}

float aiv_get_value_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index) {
    const uint8_t *element =
        read_element(core, begin_access(core, "GetValue", where, tensor, index, FLOATS));
    if (aiv_view_dtype(tensor) != AIV_FLOAT32) {
        return (float)aiv_load(aiv_view_dtype(tensor), element, 0);
    }
    float value;
    memcpy(&value, element, sizeof value);
    return value;
}

int64_t aiv_get_value_int_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index) {
    const uint8_t *element =
        read_element(core, begin_access(core, "GetValue", where, tensor, index, INTEGERS));
    if (aiv_view_dtype(tensor) == AIV_INT32) {
        int32_t value;
        memcpy(&value, element, sizeof value);
        return value;
    }
    if (aiv_width_of(tensor) < 8) {
        return (int64_t)aiv_load(aiv_view_dtype(tensor), element, 0);
    }
    int64_t value;
    memcpy(&value, element, sizeof value);
    return value;
}

void aiv_set_value_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index,
                      float value) {
    const aiv_view element = begin_access(core, "SetValue", where, tensor, index, FLOATS);
    write_element(core, element, aiv_scalar_bits(core, aiv_view_dtype(tensor), value));
}

void aiv_set_value_int_fn(aiv_core *core, aiv_where where, aiv_view tensor, int64_t index,
                          int64_t value) {
    const aiv_view element = begin_access(core, "SetValue", where, tensor, index, INTEGERS);
    write_element(core, element,
                  aiv_width_of(tensor) == 8
                      ? (uint64_t)value
                      : aiv_scalar_bits(core, aiv_view_dtype(tensor), (double)value));
}

float aiv_scalar_sqrt_fn(aiv_core *core, aiv_where where, float value) {
    aiv_begin(core, "sqrt", where);
    (void)aiv_charge(core, AIV_PIPE_S, core->timing->scalar_access);
    return value >= 0 ? sqrtf(value) : NAN;
}

void aiv_data_cache_clean_and_invalid_fn(aiv_core *core, aiv_where where, aiv_global tensor,
                                         aiv_cache_line extent) {
    aiv_begin(core, "DataCacheCleanAndInvalid", where);
    aiv_need_range(core, "the extent", extent, AIV_SINGLE_CACHE_LINE, AIV_ENTIRE_DATA_CACHE);
    (void)aiv_charge(core, AIV_PIPE_S, core->timing->scalar_access);
    if (extent == AIV_ENTIRE_DATA_CACHE) {
        aiv_cache_forget(&core->cache);
    } else {
        aiv_cache_flush_line(&core->cache, aiv_locate_gm(core, "the tensor", tensor.view, 0, 1),
                             tensor.view.offset);
    }
}
