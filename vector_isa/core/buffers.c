#include "vector_isa/core/buffers.h"

#include "vector_isa/core/access.h"

#include <string.h>

static void check_budget(aiv_core *core, const char *name, int64_t bytes) {
    const int64_t left = core->ub_limit - core->ub_used;
    if (bytes < 0 || bytes > left || whole_blocks(bytes) > left) {
        const bool has_wrapped = bytes < 0 || bytes > INT32_MAX / 16;
        aiv_fault(core, (aiv_note){.kind = AIV_UB_BUDGET, .buffer = name, .bytes = {0, bytes}},
                  "InitBuffer: '%s' asks for %" PRId64 " bytes, but %" PRId64 " of UB's %" PRId64
                  " are left%s",
                  name, bytes, left, core->ub_limit,
                  has_wrapped ? "; a size like this comes from a subtraction that went below zero"
                              : "");
    }
    if (core->buffer_count == AIV_MAX_BUFFERS) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_UB_BUDGET,
                             .buffer = name,
                             .fix = "carve several tensors out of one buffer with aiv_local_at"},
                  "InitBuffer: '%s' is one more than the %d buffers that a pipe can have", name,
                  AIV_MAX_BUFFERS);
    }
}

/* Bytes that an earlier buffer had keep their contents, as on the device. */
static void poison_fresh_bytes(aiv_core *core, const aiv_buffer *buffer) {
    const aiv_span fresh = {core->ub_poisoned, buffer->address + buffer->bytes};
    if (fresh.begin >= fresh.end) {
        return;
    }
    memset(core->ub + fresh.begin, AIV_POISON, (size_t)(fresh.end - fresh.begin));
    core->ub_poisoned = fresh.end;
    if (core->checking) {
        const aiv_origin origin = {AIV_NEVER_WRITTEN, buffer->name, buffer->made_at, NULL};
        aiv_shadow_fill(&core->shadow, fresh, aiv_shadow_origin(&core->shadow, origin));
    }
}

aiv_buffer *aiv_make_buffer(aiv_core *core, const char *name, int64_t bytes) {
    name = name == NULL ? "unnamed" : name;
    check_budget(core, name, bytes);
    const uint64_t tag = aiv_make_tag(AIV_UB, core->buffer_count, core->generation);
    aiv_buffer *buffer = &core->buffers[core->buffer_count++];
    *buffer = (aiv_buffer){.usable_tag = tag,
                           .address = core->ub_used,
                           .bytes = whole_blocks(bytes),
                           .written_by = core->serial,
                           .defined_as_of = -1,
                           .tag = tag,
                           .name = name,
                           .made_at = core->where,
                           .queue = -1,
                           .event_id = -1};
    core->ub_used += buffer->bytes;
    poison_fresh_bytes(core, buffer);
    return buffer;
}

void aiv_forget_buffers(aiv_core *core) {
    for (int i = 0; i < AIV_MAX_BUFFERS; i++) {
        core->buffers[i].usable_tag = AIV_UNUSABLE;
        core->buffers[i].tag = AIV_UNUSABLE;
    }
    core->generation++;
    core->buffer_count = 0;
    core->queue_count = 0;
    core->ub_used = 0;
}

aiv_local aiv_init_buffer_fn(aiv_core *core, aiv_where where, const char *name, aiv_dtype dtype,
                             int64_t bytes) {
    aiv_begin(core, "InitBuffer", where);
    return (aiv_local){aiv_view_of(aiv_make_buffer(core, name, bytes)->tag, dtype)};
}

void aiv_pipe_reset_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "Reset", where);
    aiv_drain_queues(core);
    for (int32_t i = 0; i < core->buffer_count; i++) {
        aiv_need_memory(core, aiv_history_absorb(&core->retired, &core->histories[i]));
    }
    aiv_forget_buffers(core);
    for (int event = 0; event < AIV_EVENT_COUNT; event++) {
        core->events[event].reserved = 0;
    }
    core->atomic.set_at = NULL;
}
