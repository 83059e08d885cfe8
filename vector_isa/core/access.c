/* The slow and the failing ends of the access path. */
#include "vector_isa/core/access.h"

enum { MOST_TRACED_PER_LAUNCH = 4096 };

static const char *dtype_name(aiv_dtype dtype) {
    return (int)dtype < AIV_DTYPE_COUNT ? aiv_dtype_name(dtype) : "an unknown type";
}

void aiv_fault_range(aiv_core *core, const char *name, int64_t value, int64_t least, int64_t most) {
    aiv_fault(core, (aiv_note){.kind = AIV_BAD_ARGUMENT},
              "%s: %s is %" PRId64 ", but the device takes %" PRId64 " to %" PRId64,
              core->instruction, name, value, least, most);
}

void aiv_fault_dtype(aiv_core *core, aiv_dtype dtype) {
    aiv_fault(core, (aiv_note){.kind = AIV_UNSUPPORTED}, "%s has no %s for %s in this form",
              core->sim->options.device->name, core->instruction, dtype_name(dtype));
}

void aiv_fault_mixed(aiv_core *core, aiv_view a, aiv_view b) {
    aiv_fault(
        core,
        (aiv_note){.kind = AIV_BAD_ARGUMENT,
                   .fix =
                       "convert with aiv_cast, or reinterpret with aiv_local_as or aiv_global_as"},
        "%s: its operands must have one type, but they are %s and %s", core->instruction,
        dtype_name(aiv_view_dtype(a)), dtype_name(aiv_view_dtype(b)));
}

uint64_t aiv_any_scalar_bits(aiv_core *core, aiv_dtype dtype, double value) {
    uint64_t bits = 0;
    aiv_store(dtype, &bits, 0, value);
    if (!aiv_dtype_is_float(dtype) && aiv_load(dtype, &bits, 0) != value) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "pass a whole number in the range of the tensor's type"},
                  "%s: the scalar %.17g is no %s", core->instruction, value, aiv_dtype_name(dtype));
    }
    return bits;
}

void aiv_note_empty(aiv_core *core) {
    if (core->arch == AIV_ARCH_3510) {
        aiv_report(core, (aiv_note){.kind = AIV_EMPTY_INSTRUCTION, .is_warning = true},
                   "%s has a count of 0, which this chip does not promise to ignore",
                   core->instruction);
    }
}

void aiv_report_unusable(aiv_core *core, const char *operand, aiv_view view) {
    const aiv_buffer *buffer = aiv_buffer_of(core, view);
    if (aiv_space_of(view) != AIV_UB) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_BAD_ARGUMENT,
                       .fix = "pass a tensor from aiv_init_buffer, aiv_alloc_tensor or aiv_deque"},
            "%s: %s is not a tensor in UB", core->instruction, operand);
    }
    if (buffer->tag != aiv_tag_of(view)) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_QUEUE_MISUSE,
                       .fix = "make the buffer again, and keep tensors out of static variables"},
            "%s: %s is from before aiv_pipe_reset, or from another core", core->instruction,
            operand);
    }
    aiv_report(core,
               (aiv_note){.kind = AIV_QUEUE_MISUSE,
                          .other = buffer->last_change,
                          .buffer = buffer->name,
                          .bytes = {0, buffer->bytes},
                          .fix = "move aiv_free_tensor after the tensor's last use"},
               "%s: %s is a tensor of '%s' that was freed at %s", core->instruction, operand,
               buffer->name, aiv_where_brief(buffer->last_change));
}

typedef struct place {
    const char *memory, *name;
    int64_t size;
    aiv_kind overrun;
    aiv_where made_at;
    const char *overrun_fix; /* NULL: the usual one */
} place;

static _Noreturn void fault_in(aiv_core *core, const char *operand, place buffer, int64_t offset,
                               int64_t bytes, int64_t align) {
    const int64_t end = offset > INT64_MAX - bytes ? INT64_MAX : offset + bytes;
    aiv_note note = {.kind = buffer.overrun,
                     .other = buffer.made_at,
                     .buffer = buffer.name,
                     .bytes = {offset, end}};
    if (offset % align != 0) {
        note.kind = AIV_MISALIGNED;
        aiv_fault(core, note,
                  "%s: %s starts at byte %" PRId64 " of '%s', which is not a multiple of %" PRId64,
                  core->instruction, operand, offset, buffer.name, align);
    }
    note.fix = buffer.overrun_fix;
    aiv_fault(core, note,
              "%s: %s spans bytes %" PRId64 " to %" PRId64
              " of the %s buffer '%s', which has %" PRId64,
              core->instruction, operand, offset, end, buffer.memory, buffer.name, buffer.size);
}

void aiv_fault_in_ub(aiv_core *core, const char *operand, aiv_view view, int64_t bytes,
                     int64_t align) {
    const aiv_buffer *buffer = aiv_buffer_of(core, view);
    fault_in(core, operand,
             (place){"UB", buffer->name, buffer->bytes, AIV_UB_OVERRUN, buffer->made_at, NULL},
             view.offset, bytes, align);
}

bool aiv_find_defined(aiv_core *core, aiv_buffer *buffer, aiv_span span) {
    if (buffer->defined_as_of != core->shadow.spoilings) {
        buffer->defined_as_of = core->shadow.spoilings;
        buffer->defined_end = buffer->address;
    }
    buffer->defined_end = aiv_shadow_find(&core->shadow, (aiv_span){buffer->defined_end, span.end});
    return buffer->defined_end == span.end ||
           (buffer->defined_end < span.begin && aiv_shadow_find(&core->shadow, span) == span.end);
}

aiv_note aiv_ub_note(aiv_core *core, aiv_kind kind, aiv_view view, aiv_span addresses) {
    const aiv_buffer *buffer = aiv_buffer_of(core, view);
    return (aiv_note){
        .kind = kind,
        .buffer = buffer->name,
        .bytes = {addresses.begin - buffer->address, addresses.end - buffer->address}};
}

aiv_gm *aiv_locate_gm(aiv_core *core, const char *operand, aiv_view view, int64_t bytes,
                      int64_t align) {
    aiv_gm *gm = &core->sim->gm[aiv_index_of(view)];
    if (AIV_UNLIKELY(aiv_space_of(view) != AIV_GM || gm->tag != aiv_tag_of(view))) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "pass one of the kernel's arguments, and skip optional tensors "
                                    "that were not given"},
                  "%s: %s is not a tensor in GM", core->instruction, operand);
    }
    if (AIV_UNLIKELY(view.offset < 0 || view.offset > gm->bytes - bytes ||
                     (view.offset & (align - 1)) != 0)) {
        const char *fix =
            gm->role == AIV_GM_SCRATCH
                ? "raise base.workspace_bytes in the plan, or reduce the offset or count"
                : NULL;
        fault_in(core, operand, (place){"GM", gm->name, gm->bytes, AIV_GM_OVERRUN, NULL, fix},
                 view.offset, bytes, align);
    }
    return gm;
}

aiv_gm *aiv_touch_gm(aiv_core *core, const char *operand, aiv_view view, aiv_use use,
                     aiv_footprint *bytes, int64_t align) {
    aiv_gm *gm = aiv_locate_gm(core, operand, view, bytes->hull.end, align);
    bytes->hull = (aiv_span){view.offset, view.offset + bytes->hull.end};
    if (gm->role != AIV_GM_CONSTANT) {
        if (core->checking) {
            aiv_check_gm_access(core, gm, use, bytes);
        }
    } else if (aiv_is_write(use)) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_INPUT_WRITTEN, .buffer = gm->name, .bytes = bytes->hull},
                  "%s writes to the input '%s'", core->instruction, gm->name);
    }
    return gm;
}

void aiv_trace_add(aiv_core *core, aiv_pipe pipe, aiv_interval held) {
    aiv_block *block = core->block;
    if (block->traced++ >= MOST_TRACED_PER_LAUNCH) {
        return;
    }
    aiv_trace_event *event = AIV_APPEND(&block->trace);
    aiv_need_memory(core, event != NULL);
    *event = (aiv_trace_event){core->instruction, core->where,          block->index, pipe,
                               held.start,        held.end - held.start};
}

double aiv_charge_copy(aiv_core *core, aiv_pipe pipe, int64_t bytes) {
    const aiv_interval held = aiv_timeline_copy(&core->timeline, core->timing, pipe, bytes);
    if (AIV_UNLIKELY(core->tracing)) {
        aiv_trace_add(core, pipe, held);
    }
    return core->timeline.done_at[pipe];
}
