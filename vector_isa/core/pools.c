/* TBufPool, and the ends of a TPipe. */
#include "vector_isa/core/access.h"
#include "vector_isa/core/buffers.h"
#include "vector_isa/core/flags.h"

int32_t aiv_pool_index(aiv_core *core, aiv_pool pool) {
    const uint32_t index = (uint32_t)pool.handle;
    if (pool.handle != 0 &&
        (index >= AIV_MAX_POOLS || core->pools[index].generation != pool.handle >> 32)) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_QUEUE_MISUSE,
                             .fix = "make the pool again after a reset of what it came from"},
                  "%s: the pool has no memory", core->instruction);
    }
    return (int32_t)index;
}

static aiv_span span_for(aiv_core *core, aiv_pool_state *parent, int64_t bytes,
                         const aiv_pool *shared) {
    const aiv_pool_state *twin =
        shared != NULL ? &core->pools[aiv_pool_index(core, *shared)] : NULL;
    const aiv_span room =
        twin != NULL ? (aiv_span){twin->begin, twin->end} : (aiv_span){parent->used, parent->end};
    if (bytes < 0 || bytes > room.end - room.begin) {
        aiv_fault(core, (aiv_note){.kind = AIV_UB_BUDGET, .bytes = {0, bytes}},
                  "InitBufPool asks for %" PRId64 " bytes, but there is room for %" PRId64, bytes,
                  room.end - room.begin);
    }
    parent->used += twin != NULL ? 0 : whole_blocks(bytes);
    return (aiv_span){room.begin, room.begin + whole_blocks(bytes)};
}

aiv_pool aiv_init_pool_fn(aiv_core *core, aiv_where where, aiv_pool parent, int64_t bytes,
                          const aiv_pool *shared) {
    aiv_begin(core, "InitBufPool", where);
    const int32_t from = aiv_pool_index(core, parent);
    const aiv_span span = span_for(core, &core->pools[from], bytes, shared);
    uint32_t index = AIV_PIPE_POOL + 1;
    while (index < AIV_MAX_POOLS && core->pools[index].generation != 0) {
        index++;
    }
    aiv_need_range(core, "the number of pools", index, 1, AIV_MAX_POOLS - 1);
    core->ub_has_aliases = true;
    core->pools[index] =
        (aiv_pool_state){++core->generation, from, span.begin, span.begin, span.end, 0};
    return (aiv_pool){(uint64_t)core->generation << 32 | index};
}

static void empty_pool(aiv_core *core, int32_t pool) {
    aiv_drain_queues(core, pool);
    for (aiv_buffer *buffer = core->buffers; buffer < core->buffers + core->buffer_count;
         buffer++) {
        if (buffer->tag != AIV_UNUSABLE && buffer->pool == pool) {
            if (buffer->mutex >= 0) {
                aiv_give_mutex(core, buffer->mutex);
            }
            aiv_end_buffer(buffer);
        }
    }
    for (int32_t child = AIV_PIPE_POOL + 1; child < AIV_MAX_POOLS; child++) {
        if (core->pools[child].generation != 0 && core->pools[child].parent == pool) {
            empty_pool(core, child);
            core->pools[child].generation = 0;
        }
    }
    core->pools[pool].used = core->pools[pool].begin;
    core->pools[pool].buffer_count = 0;
}

static void put_barriers_on_copies(aiv_core *core) {
    aiv_sync_pipes(core, AIV_PIPE_MTE2, AIV_PIPE_MTE2);
    aiv_sync_pipes(core, AIV_PIPE_MTE3, AIV_PIPE_MTE3);
}

void aiv_pool_reset_fn(aiv_core *core, aiv_where where, aiv_pool pool) {
    aiv_begin(core, "Reset", where);
    empty_pool(core, aiv_pool_index(core, pool));
    if (core->chip->mutexes > 0) {
        put_barriers_on_copies(core);
    }
}

void aiv_pipe_reset_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "Reset", where);
    aiv_drain_queues(core, AIV_EVERY_POOL);
    if (core->chip->mutexes > 0) {
        aiv_signal_mutex(core, AIV_PIPE_V, 0);
        aiv_await_mutex(core, AIV_PIPE_MTE3, 0);
        put_barriers_on_copies(core);
    }
    aiv_forget_buffers(core);
    aiv_core_reset_modes(core);
}

void aiv_pipe_destroy_fn(aiv_core *core, aiv_where where) {
    const aiv_where last_call = core->where;
    aiv_begin(core, "Destroy", where);
    aiv_drain_queues(core, AIV_EVERY_POOL);
    aiv_drain_pipes(core);
    aiv_forget_buffers(core);
    /* TPipe's destructor ends every kernel, so its line would not say how far a core got. */
    core->where = last_call;
}
