/* TQue. A queue gives two edges and no more: EnQue to DeQue, and FreeTensor to the next AllocTensor
 * of that buffer. They are flags, or one mutex for each buffer on a chip that has those. */
#include "vector_isa/core/access.h"
#include "vector_isa/core/buffers.h"
#include "vector_isa/core/flags.h"

enum { MOST_BUFFERS = 64 };

/* A queue, and its first buffer, which has its name. */
typedef struct queue_ref {
    aiv_queue_state *state;
    aiv_buffer *buffers;
} queue_ref;

static const char *name_of(queue_ref queue) {
    return aiv_buffer_name(queue.buffers);
}

static aiv_note misuse(queue_ref queue, aiv_where other, const char *fix) {
    return (aiv_note){
        .kind = AIV_QUEUE_MISUSE, .other = other, .buffer = name_of(queue), .fix = fix};
}

static queue_ref queue_at(aiv_core *core, int32_t index) {
    return (queue_ref){&core->queues[index], &core->buffers[index]};
}

static queue_ref begin_on_queue(aiv_core *core, const char *instruction, aiv_where where,
                                aiv_queue queue) {
    aiv_begin(core, instruction, where);
    const aiv_buffer *first = aiv_buffer_of(core, (aiv_view){0, queue.handle});
    if (AIV_UNLIKELY(first->tag != queue.handle || first->queue < 0)) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_QUEUE_MISUSE,
                       .fix =
                           "call aiv_init_queue first, on this core and after any aiv_pipe_reset"},
            "%s: the queue has no buffers", instruction);
    }
    return queue_at(core, first->queue);
}

static void need_route(aiv_core *core, aiv_route route) {
    aiv_need_range(core, "the producer", route.producer, AIV_PIPE_V, AIV_PIPE_MTE3);
    aiv_need_range(core, "the consumer", route.consumer, AIV_PIPE_V, AIV_PIPE_MTE3);
}

aiv_queue aiv_pool_queue_fn(aiv_core *core, aiv_where where, aiv_pool pool, const char *name,
                            aiv_route route, int64_t depth, int64_t num, int64_t bytes) {
    aiv_begin(core, "InitBuffer", where);
    need_route(core, route);
    aiv_need_range(core, "num", num, 1, MOST_BUFFERS);
    aiv_need_range(core, "depth", depth, 0, MOST_BUFFERS);
    aiv_buffer *buffers =
        aiv_make_buffers(core, aiv_pool_index(core, pool), name, (int32_t)num, bytes);
    const int32_t first = (int32_t)(buffers - core->buffers);
    for (int64_t i = 0; i < num; i++) {
        buffers[i].queue = first;
        buffers[i].usable_tag = AIV_UNUSABLE;
        buffers[i].mutex = core->chip->mutexes > 0 ? aiv_take_mutex(core) : -1;
    }
    core->queues[first] =
        (aiv_queue_state){.route = route, .buffer_count = (int32_t)num, .depth = depth};
    return (aiv_queue){buffers->tag};
}

/* Each freed buffer holds an event id, so more buffers than ids run out of them sooner or later. */
static void check_event_budget(aiv_core *core, const aiv_buffer *newest) {
    const aiv_route route = core->queues[newest->queue].route;
    int32_t count = 0;
    for (const aiv_buffer *buffer = core->buffers; buffer < core->buffers + core->buffer_count;
         buffer++) {
        const aiv_route other =
            buffer->queue >= 0 ? core->queues[buffer->queue].route : (aiv_route){0};
        count += other.producer == route.producer && other.consumer == route.consumer ? 1 : 0;
    }
    if (count > AIV_EVENT_IDS) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_QUEUE_MISUSE,
                             .buffer = aiv_buffer_name(newest),
                             .fix = "let several tensors share one queue's buffer"},
                  "InitBuffer: the queues of one position can have %d buffers in all",
                  AIV_EVENT_IDS);
    }
}

aiv_queue aiv_init_queue_fn(aiv_core *core, aiv_where where, const char *name,
                            aiv_position position, int64_t depth, int64_t num, int64_t bytes) {
    static const aiv_route routes[] = {[AIV_VECIN] = {AIV_PIPE_MTE2, AIV_PIPE_V},
                                       [AIV_VECOUT] = {AIV_PIPE_V, AIV_PIPE_MTE3},
                                       [AIV_VECIN_VECOUT] = {AIV_PIPE_MTE2, AIV_PIPE_MTE3}};
    core->instruction = "InitBuffer";
    core->where = where;
    aiv_need_range(core, "position", position, AIV_VECIN, AIV_VECIN_VECOUT);
    const aiv_queue queue =
        aiv_pool_queue_fn(core, where, (aiv_pool){0}, name, routes[position], depth, num, bytes);
    if (core->chip->mutexes == 0) {
        check_event_budget(core, aiv_buffer_of(core, (aiv_view){0, queue.handle}));
    }
    return queue;
}

static void hand_over(aiv_core *core, aiv_buffer *buffer, aiv_pipe from, aiv_pipe to) {
    if (buffer->mutex >= 0) {
        aiv_signal_mutex(core, from, buffer->mutex);
        return;
    }
    buffer->event = (aiv_event)(4 * from + to);
    buffer->event_id = aiv_take_event_id(core, buffer->event);
    aiv_raise_flag(core, buffer->event, buffer->event_id);
}

static void await_held_flag(aiv_core *core, aiv_buffer *buffer) {
    if (buffer->event_id >= 0) {
        aiv_await_flag(core, buffer->event, buffer->event_id);
        aiv_give_event_id(core, buffer->event, buffer->event_id);
        buffer->event_id = -1;
    }
}

static void change_state(aiv_core *core, aiv_buffer *buffer, aiv_buffer_state state) {
    buffer->state = state;
    buffer->last_change = core->where;
    buffer->usable_tag = state == AIV_BUFFER_FREE ? AIV_UNUSABLE : buffer->tag;
}

static void take_over(aiv_core *core, aiv_buffer *buffer, aiv_pipe pipe) {
    if (buffer->mutex >= 0) {
        aiv_await_mutex(core, pipe, buffer->mutex);
    }
    await_held_flag(core, buffer);
    change_state(core, buffer, AIV_BUFFER_HELD);
}

aiv_local aiv_alloc_tensor_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_dtype dtype) {
    const queue_ref from = begin_on_queue(core, "AllocTensor", where, queue);
    aiv_queue_state *state = from.state;
    for (int32_t tried = 0; tried < state->buffer_count; tried++) {
        aiv_buffer *buffer = &from.buffers[state->next_buffer];
        state->next_buffer =
            state->next_buffer + 1 == state->buffer_count ? 0 : state->next_buffer + 1;
        if (buffer->state == AIV_BUFFER_FREE) {
            take_over(core, buffer, state->route.producer);
            return (aiv_local){aiv_view_of(buffer->tag, dtype)};
        }
    }
    aiv_fault(core,
              misuse(from, from.buffers->last_change,
                     "call aiv_free_tensor after each tensor's last use"),
              "AllocTensor: all %d buffers of '%s' are in use; the device would spin forever",
              state->buffer_count, name_of(from));
}

/* The buffer of a tensor of this queue, which must be in this state. */
static aiv_buffer *buffer_in(aiv_core *core, queue_ref queue, aiv_view tensor,
                             aiv_buffer_state state) {
    static const char *const changes[] = {[AIV_BUFFER_FREE] = "already freed",
                                          [AIV_BUFFER_HELD] = "taken, and not enqueued since,",
                                          [AIV_BUFFER_QUEUED] =
                                              "enqueued, and not dequeued since,"};
    aiv_buffer *buffer = aiv_buffer_of(core, tensor);
    if (buffer->tag != aiv_tag_of(tensor) || buffer->queue != queue.buffers->queue) {
        aiv_fault(core,
                  misuse(queue, queue.buffers->made_at,
                         "pass the queue that the tensor was allocated from"),
                  "%s: the tensor is not from '%s'", core->instruction, name_of(queue));
    }
    if (buffer->state != state) {
        aiv_fault(core, misuse(queue, buffer->last_change, NULL),
                  "%s: this tensor of '%s' was %s at %s", core->instruction, name_of(queue),
                  changes[buffer->state], aiv_where_brief(buffer->last_change));
    }
    return buffer;
}

static void enque(aiv_core *core, queue_ref queue, aiv_view tensor, aiv_route route) {
    aiv_buffer *buffer = buffer_in(core, queue, tensor, AIV_BUFFER_HELD);
    if (queue.state->depth > 0 && queue.state->queued_count >= queue.state->depth) {
        aiv_fault(core,
                  misuse(queue, queue.buffers->made_at,
                         "dequeue first, or give the queue a greater depth"),
                  "EnQue: '%s' is full at its depth of %" PRId64, name_of(queue),
                  queue.state->depth);
    }
    queue.state->queued_count++;
    buffer->queued = tensor;
    buffer->queued_by = core->serial;
    hand_over(core, buffer, route.producer, route.consumer);
    change_state(core, buffer, AIV_BUFFER_QUEUED);
}

void aiv_enque_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor) {
    const queue_ref into = begin_on_queue(core, "EnQue", where, queue);
    enque(core, into, tensor.view, into.state->route);
}

void aiv_enque_by_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor,
                     aiv_route route) {
    const queue_ref into = begin_on_queue(core, "EnQue", where, queue);
    need_route(core, route);
    enque(core, into, tensor.view, route);
}

static aiv_buffer *oldest_queued(aiv_core *core, queue_ref queue) {
    aiv_buffer *oldest = NULL;
    for (aiv_buffer *buffer = queue.buffers; buffer < queue.buffers + queue.state->buffer_count;
         buffer++) {
        if (buffer->state == AIV_BUFFER_QUEUED &&
            (oldest == NULL || buffer->queued_by < oldest->queued_by)) {
            oldest = buffer;
        }
    }
    if (oldest == NULL) {
        aiv_fault(
            core,
            misuse(queue, queue.buffers->made_at, "call aiv_enque on the filled tensor first"),
            "DeQue: '%s' is empty", name_of(queue));
    }
    return oldest;
}

static aiv_local deque(aiv_core *core, queue_ref queue, aiv_buffer *buffer, aiv_route route) {
    if (buffer->event_id >= 0 &&
        buffer->event != (aiv_event)(4 * route.producer + route.consumer)) {
        aiv_report(
            core,
            (aiv_note){.kind = AIV_WAIT_WITHOUT_SET,
                       .other = buffer->last_change,
                       .buffer = name_of(queue),
                       .fix = "give EnQue and DeQue the same two positions"},
            "DeQue waits for another flag of '%s' than the EnQue at %s set; the device would hang",
            name_of(queue), aiv_where_brief(buffer->last_change));
    }
    queue.state->queued_count--;
    take_over(core, buffer, route.consumer);
    return (aiv_local){buffer->queued};
}

aiv_local aiv_deque_fn(aiv_core *core, aiv_where where, aiv_queue queue) {
    const queue_ref from = begin_on_queue(core, "DeQue", where, queue);
    return deque(core, from, oldest_queued(core, from), from.state->route);
}

aiv_local aiv_deque_by_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_route route) {
    const queue_ref from = begin_on_queue(core, "DeQue", where, queue);
    need_route(core, route);
    return deque(core, from, oldest_queued(core, from), route);
}

void aiv_deque_tensor_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor) {
    const queue_ref from = begin_on_queue(core, "DeQue", where, queue);
    (void)deque(core, from, buffer_in(core, from, tensor.view, AIV_BUFFER_QUEUED),
                from.state->route);
}

/* A mutex leaves no flag set, and at depth 1 the next EnQue replaces the entry that stays behind.
 */
static void forgive_missing_deque(aiv_core *core, queue_ref queue, aiv_buffer *buffer) {
    if (buffer->queue == queue.buffers->queue && buffer->state == AIV_BUFFER_QUEUED &&
        buffer->mutex >= 0 && queue.state->depth <= 1) {
        aiv_note note = misuse(queue, buffer->last_change, "call aiv_deque first");
        note.is_warning = true;
        aiv_report(core, note, "FreeTensor: this tensor of '%s' is still in the queue",
                   name_of(queue));
        queue.state->queued_count--;
        buffer->state = AIV_BUFFER_HELD;
    }
}

void aiv_free_tensor_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor) {
    const queue_ref into = begin_on_queue(core, "FreeTensor", where, queue);
    forgive_missing_deque(core, into, aiv_buffer_of(core, tensor.view));
    aiv_buffer *buffer = buffer_in(core, into, tensor.view, AIV_BUFFER_HELD);
    hand_over(core, buffer, into.state->route.consumer, into.state->route.producer);
    change_state(core, buffer, AIV_BUFFER_FREE);
}

void aiv_free_all_event_fn(aiv_core *core, aiv_where where, aiv_queue queue) {
    const queue_ref of = begin_on_queue(core, "FreeAllEvent", where, queue);
    for (int32_t i = 0; i < of.state->buffer_count; i++) {
        if (of.buffers[i].state == AIV_BUFFER_FREE) {
            await_held_flag(core, &of.buffers[i]);
        }
    }
}

int64_t aiv_queued_count_fn(aiv_core *core, aiv_where where, aiv_queue queue) {
    return begin_on_queue(core, "GetTensorCountInQue", where, queue).state->queued_count;
}

int64_t aiv_idle_count_fn(aiv_core *core, aiv_where where, aiv_queue queue) {
    const queue_ref of = begin_on_queue(core, "HasIdleBuffer", where, queue);
    int64_t count = 0;
    for (int32_t i = 0; i < of.state->buffer_count; i++) {
        count += of.buffers[i].state == AIV_BUFFER_FREE ? 1 : 0;
    }
    return count;
}

void aiv_drain_queues(aiv_core *core, int32_t pool) {
    for (aiv_buffer *buffer = core->buffers; buffer < core->buffers + core->buffer_count;
         buffer++) {
        if (buffer->queue < 0 || (pool != AIV_EVERY_POOL && buffer->pool != pool)) {
            continue;
        }
        /* A tensor that is still queued leaves its flag set, which is reported as that. */
        if (buffer->state == AIV_BUFFER_FREE) {
            await_held_flag(core, buffer);
        } else if (buffer->event_id < 0) {
            const queue_ref queue = queue_at(core, buffer->queue);
            aiv_note note =
                misuse(queue, buffer->made_at, "call aiv_free_tensor after its last use");
            note.at = buffer->last_change;
            note.is_warning = true;
            aiv_report(core, note, "a tensor of '%s' is never freed", name_of(queue));
        }
    }
}
