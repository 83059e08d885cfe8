/* The slow and the failing ends of the access path. */
#include "vector_isa/core/access.h"

#include "vector_isa/core/polling.h"
#include <string.h>

static const char *dtype_name(aiv_dtype dtype) {
    return (int)dtype < AIV_DTYPE_COUNT ? aiv_dtype_name(dtype) : "an unknown type";
}

void aiv_fault_range(aiv_core *core, const char *name, int64_t value, int64_t least, int64_t most) {
    char reworded[AIV_NAME_BYTES];
    aiv_reword(aiv_language_of(core->sim), name, reworded, sizeof reworded);
    aiv_fault(core, (aiv_note){.kind = AIV_BAD_ARGUMENT},
              "%s: %s is %" PRId64 ", but the device takes %" PRId64 " to %" PRId64,
              core->instruction, reworded, value, least, most);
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
    if (!aiv_dtype_is_float(aiv_dtype_part(dtype)) && aiv_load(dtype, &bits, 0) != value) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "pass a whole number in the range of the tensor's type"},
                  "%s: the scalar %.17g is no %s", core->instruction, value, aiv_dtype_name(dtype));
    }
    return bits;
}

void aiv_note_empty(aiv_core *core) {
    if (core->chip->warns_of_empty_calls) {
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
                          .buffer = aiv_buffer_name(buffer),
                          .bytes = {0, buffer->bytes},
                          .fix = "move aiv_free_tensor after the tensor's last use"},
               "%s: %s is a tensor of '%s' that was freed at %s", core->instruction, operand,
               aiv_buffer_name(buffer), aiv_where_brief(buffer->last_change));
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
    if (end == offset) {
        aiv_fault(core, note,
                  "%s: %s starts at byte %" PRId64 " of the %s buffer '%s', which has %" PRId64,
                  core->instruction, operand, offset, buffer.memory, buffer.name, buffer.size);
    }
    aiv_fault(core, note,
              "%s: %s spans bytes %" PRId64 " to %" PRId64
              " of the %s buffer '%s', which has %" PRId64,
              core->instruction, operand, offset, end, buffer.memory, buffer.name, buffer.size);
}

void aiv_fault_in_ub(aiv_core *core, const char *operand, aiv_view view, int64_t bytes,
                     int64_t align) {
    const aiv_buffer *buffer = aiv_buffer_of(core, view);
    if (core->sim->options.no_check && aiv_language_of(core->sim) == AIV_ASCEND_C &&
        view.offset % align == 0 && view.offset >= 0 &&
        view.offset <= core->ub_capacity - buffer->address - bytes) {
        core->ub_has_aliases = true;
        return;
    }
    fault_in(core, operand,
             (place){"UB", aiv_buffer_name(buffer), buffer->bytes, AIV_UB_OVERRUN, buffer->made_at,
                     NULL},
             view.offset, bytes, align);
}

void aiv_allow_overhang(aiv_core *core, const char *name, aiv_operand *operand) {
    const aiv_view view = operand->view;
    const aiv_buffer *buffer = aiv_buffer_of(core, view);
    const int64_t end = view.offset + operand->bytes.hull.end;
    const int64_t limit = aiv_ub_capacity_of(core->sim->options.device);
    if (aiv_language_of(core->sim) != AIV_ASCEND_C || buffer->usable_tag != aiv_tag_of(view) ||
        view.offset < 0 || view.offset >= buffer->bytes || end <= buffer->bytes ||
        end > limit - buffer->address) {
        return;
    }
    const char *instruction = core->instruction;
    const aiv_note note = {.kind = AIV_UB_OVERRUN,
                           .other = buffer->made_at,
                           .buffer = aiv_buffer_name(buffer),
                           .bytes = {buffer->bytes, end},
                           .fix = "make the buffer large enough for whole repeats or tiles"};
    aiv_report(core, note, "%s: %s runs %" PRId64 " bytes past the end of the UB buffer '%s'",
               instruction, name, end - buffer->bytes, note.buffer);
    operand->view =
        aiv_local_at_address_fn(core, core->where, "UB", aiv_view_dtype(view), 0, limit).view;
    operand->view.offset = buffer->address + view.offset;
    core->instruction = instruction;
}

void aiv_need_in_ub(aiv_core *core, const char *operand, aiv_view view) {
    const aiv_buffer *buffer = aiv_buffer_of(core, view);
    const int64_t limit = aiv_ub_capacity_of(core->sim->options.device);
    if (buffer->tag == aiv_tag_of(view) &&
        (view.offset < -buffer->address || view.offset >= limit - buffer->address)) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_UB_OVERRUN,
                             .other = buffer->made_at,
                             .buffer = aiv_buffer_name(buffer),
                             .bytes = {view.offset, view.offset},
                             .fix = "skip the call when there is nothing to do"},
                  "%s: %s starts at byte %" PRId64
                  " of '%s', which is outside UB; the device faults on that even with no elements",
                  core->instruction, operand, view.offset, aiv_buffer_name(buffer));
    }
}

void aiv_clobber(aiv_core *core, const aiv_operand *tmp) {
    memset(core->ub + tmp->address, AIV_POISON, (size_t)(tmp->bytes.hull.end - tmp->address));
}

aiv_note aiv_ub_note(aiv_core *core, aiv_kind kind, aiv_view view, aiv_span addresses) {
    const aiv_buffer *buffer = aiv_buffer_of(core, view);
    return (aiv_note){
        .kind = kind,
        .buffer = aiv_buffer_name(buffer),
        .bytes = {addresses.begin - buffer->address, addresses.end - buffer->address}};
}

aiv_gm *aiv_locate_gm(aiv_core *core, const char *operand, aiv_view view, int64_t bytes,
                      int64_t align) {
    aiv_gm *gm = aiv_gm_of(core, view);
    if (AIV_UNLIKELY(gm == NULL)) {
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

void aiv_place_in_gm(aiv_core *core, const char *name, aiv_operand *operand,
                     aiv_direction direction, int64_t align) {
    const int64_t bytes = operand->bytes.hull.end;
    aiv_gm *gm = aiv_locate_gm(core, name, operand->view, bytes, align);
    operand->gm = gm;
    operand->address = operand->view.offset;
    operand->bytes.hull = (aiv_span){operand->address, operand->address + bytes};
    if (gm->role == AIV_GM_CONSTANT && direction == AIV_WRITE) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_INPUT_WRITTEN, .buffer = gm->name, .bytes = operand->bytes.hull},
            "%s writes to the input '%s'", core->instruction, gm->name);
    }
    aiv_watch_for_polling(core, operand, direction);
}
