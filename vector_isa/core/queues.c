/* TQue. A queue gives two edges and no more: EnQue to DeQue, and FreeTensor to the next AllocTensor
 * of that buffer. */
#include "vector_isa/core/access.h"
#include "vector_isa/core/buffers.h"
#include "vector_isa/core/flags.h"

#include <string.h>

static const struct {
    aiv_event filled, emptied;
} events[] = {
    [AIV_VECIN] = {AIV_MTE2_V, AIV_V_MTE2},
    [AIV_VECOUT] = {AIV_V_MTE3, AIV_MTE3_V},
    [AIV_VECIN_VECOUT] = {AIV_MTE2_MTE3, AIV_MTE3_MTE2},
};

static aiv_note misuse(const aiv_queue_state *queue, aiv_where other, const char *fix) {
    return (aiv_note){.kind = AIV_QUEUE_MISUSE, .other = other, .buffer = queue->name, .fix = fix};
}

static aiv_queue_state *begin_on_queue(aiv_core *core, const char *instruction, aiv_where where,
                                       aiv_queue queue) {
    aiv_begin(core, instruction, where);
    const uint32_t index = (uint32_t)queue.handle;
    if (AIV_UNLIKELY(queue.handle >> 32 != core->generation ||
                     index >= (uint32_t)core->queue_count)) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_QUEUE_MISUSE,
                       .fix =
                           "call aiv_init_queue first, on this core and after any aiv_pipe_reset"},
            "%s: the queue has no buffers", instruction);
    }
    return &core->queues[index];
}

static int64_t buffers_at(const aiv_core *core, aiv_position position) {
    int64_t count = 0;
    for (int32_t i = 0; i < core->queue_count; i++) {
        count += core->queues[i].position == position ? core->queues[i].buffer_count : 0;
    }
    return count;
}

aiv_queue aiv_init_queue_fn(aiv_core *core, aiv_where where, const char *name,
                            aiv_position position, int64_t depth, int64_t num, int64_t bytes) {
    aiv_begin(core, "InitBuffer", where);
    aiv_need_range(core, "position", position, AIV_VECIN, AIV_VECIN_VECOUT);
    aiv_need_range(core, "num", num, 1, AIV_MAX_QUEUE_BUFFERS);
    aiv_need_range(core, "depth", depth, 1, AIV_MAX_BUFFERS);
    if (buffers_at(core, position) + num > AIV_MAX_QUEUE_BUFFERS) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_QUEUE_MISUSE,
                             .buffer = name,
                             .fix = "let several tensors share one queue's buffer"},
                  "InitBuffer: the queues of one position can have %d buffers in all",
                  AIV_MAX_QUEUE_BUFFERS);
    }
    const int32_t first = core->buffer_count;
    for (int64_t i = 0; i < num; i++) {
        aiv_buffer *buffer = aiv_make_buffer(core, name, bytes);
        buffer->queue = core->queue_count;
        buffer->usable_tag = AIV_UNUSABLE;
    }
    core->queues[core->queue_count] = (aiv_queue_state){.name = core->buffers[first].name,
                                                        .made_at = where,
                                                        .position = position,
                                                        .first_buffer = first,
                                                        .buffer_count = (int32_t)num,
                                                        .depth = depth};
    return (aiv_queue){(uint64_t)core->generation << 32 | (uint32_t)core->queue_count++};
}

static void set_held_flag(aiv_core *core, aiv_buffer *buffer, aiv_event event) {
    buffer->event_id = aiv_take_event_id(core, event);
    aiv_raise_flag(core, event, buffer->event_id);
}

static void wait_held_flag(aiv_core *core, aiv_buffer *buffer, aiv_event event) {
    if (buffer->event_id >= 0) {
        aiv_await_flag(core, event, buffer->event_id);
        aiv_give_event_id(core, event, buffer->event_id);
        buffer->event_id = -1;
    }
}

static void change_state(aiv_core *core, aiv_buffer *buffer, aiv_buffer_state state) {
    buffer->state = state;
    buffer->last_change = core->where;
    buffer->usable_tag = state == AIV_BUFFER_FREE ? AIV_UNUSABLE : buffer->tag;
}

aiv_local aiv_alloc_tensor_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_dtype dtype) {
    aiv_queue_state *state = begin_on_queue(core, "AllocTensor", where, queue);
    for (int32_t tried = 0; tried < state->buffer_count; tried++) {
        aiv_buffer *buffer = &core->buffers[state->first_buffer + state->next_buffer];
        state->next_buffer =
            state->next_buffer + 1 == state->buffer_count ? 0 : state->next_buffer + 1;
        if (buffer->state == AIV_BUFFER_FREE) {
            wait_held_flag(core, buffer, events[state->position].emptied);
            change_state(core, buffer, AIV_BUFFER_HELD);
            return (aiv_local){aiv_view_of(buffer->tag, dtype)};
        }
    }
    aiv_fault(core,
              misuse(state, core->buffers[state->first_buffer].last_change,
                     "call aiv_free_tensor after each tensor's last use"),
              "AllocTensor: all %d buffers of '%s' are in use; the device would spin forever",
              state->buffer_count, state->name);
}

/* The buffer of a tensor that the kernel holds from this queue. */
static aiv_buffer *held_buffer(aiv_core *core, const aiv_queue_state *queue, aiv_view tensor) {
    aiv_buffer *buffer = aiv_buffer_of(core, tensor);
    if (buffer->tag != aiv_tag_of(tensor) || buffer->queue != queue - core->queues) {
        aiv_fault(
            core,
            misuse(queue, queue->made_at, "pass the queue that the tensor was allocated from"),
            "%s: the tensor is not from '%s'", core->instruction, queue->name);
    }
    if (buffer->state != AIV_BUFFER_HELD) {
        aiv_fault(core, misuse(queue, buffer->last_change, NULL),
                  "%s: this tensor of '%s' was %s at %s", core->instruction, queue->name,
                  buffer->state == AIV_BUFFER_FREE ? "already freed"
                                                   : "enqueued, and not dequeued since,",
                  aiv_where_brief(buffer->last_change));
    }
    return buffer;
}

void aiv_enque_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor) {
    aiv_queue_state *state = begin_on_queue(core, "EnQue", where, queue);
    aiv_buffer *buffer = held_buffer(core, state, tensor.view);
    if (state->pending_count >= state->depth) {
        aiv_fault(core,
                  misuse(state, state->made_at, "dequeue first, or give the queue a greater depth"),
                  "EnQue: '%s' is full at its depth of %" PRId64, state->name, state->depth);
    }
    state->pending[state->pending_count++] = tensor.view;
    set_held_flag(core, buffer, events[state->position].filled);
    change_state(core, buffer, AIV_BUFFER_QUEUED);
}

aiv_local aiv_deque_fn(aiv_core *core, aiv_where where, aiv_queue queue) {
    aiv_queue_state *state = begin_on_queue(core, "DeQue", where, queue);
    if (state->pending_count == 0) {
        aiv_fault(core, misuse(state, state->made_at, "call aiv_enque on the filled tensor first"),
                  "DeQue: '%s' is empty", state->name);
    }
    const aiv_view tensor = state->pending[0];
    state->pending_count--;
    for (int32_t i = 0; i < state->pending_count; i++) {
        state->pending[i] = state->pending[i + 1];
    }
    aiv_buffer *buffer = aiv_buffer_of(core, tensor);
    wait_held_flag(core, buffer, events[state->position].filled);
    change_state(core, buffer, AIV_BUFFER_HELD);
    return (aiv_local){tensor};
}

void aiv_free_tensor_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor) {
    const aiv_queue_state *state = begin_on_queue(core, "FreeTensor", where, queue);
    aiv_buffer *buffer = held_buffer(core, state, tensor.view);
    set_held_flag(core, buffer, events[state->position].emptied);
    change_state(core, buffer, AIV_BUFFER_FREE);
}

void aiv_drain_queues(aiv_core *core) {
    for (int32_t i = 0; i < core->buffer_count; i++) {
        aiv_buffer *buffer = &core->buffers[i];
        if (buffer->queue < 0) {
            continue;
        }
        const aiv_queue_state *queue = &core->queues[buffer->queue];
        if (buffer->state == AIV_BUFFER_FREE) {
            wait_held_flag(core, buffer, events[queue->position].emptied);
        } else if (buffer->state == AIV_BUFFER_HELD) {
            aiv_note note =
                misuse(queue, queue->made_at, "call aiv_free_tensor after its last use");
            note.at = buffer->last_change;
            note.is_warning = true;
            aiv_report(core, note, "a tensor of '%s' is never freed", queue->name);
        }
    }
}
