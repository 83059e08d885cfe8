/* UB buffers, the pools that they come from, and the queues that hand them out. */
#ifndef AIV_CORE_BUFFERS_H
#define AIV_CORE_BUFFERS_H

#include "vector_isa/core/core.h"

/* No view has this tag. */
#define AIV_UNUSABLE UINT64_MAX

enum { AIV_PIPE_POOL = 0, AIV_EVERY_POOL = -2, AIV_VARIABLE_POOL = -3 };

/* The index of a pool that is still there. */
int32_t aiv_pool_index(aiv_core *core, aiv_pool pool);

/* Takes the next bytes of a pool for `count` buffers, whose entries follow the one returned. */
aiv_buffer *aiv_make_buffers(aiv_core *core, int32_t pool, const char *name, int32_t count,
                             int64_t bytes);
/* Makes its views stale. */
void aiv_end_buffer(aiv_buffer *buffer);

/* The buffer of a `__ubuf__` variable, which lasts as long as the kernel. */
aiv_buffer *aiv_make_ub_variable(aiv_core *core, const char *name, aiv_span span);

static inline bool aiv_is_ub_variable(const aiv_buffer *buffer) {
    return buffer->tag != AIV_UNUSABLE && buffer->pool == AIV_VARIABLE_POOL;
}

/* Reports it if too little of UB is left for the cache of SIMT threads. */
void aiv_check_room_for_threads(aiv_core *core);

/* Rewinds the pipe, and makes every view, queue and pool stale. */
void aiv_forget_buffers(aiv_core *core);

/* The newest buffer that holds a UB address, or else the one that ends nearest below it, or else
 * the lowest. NULL if there is none at all. */
aiv_buffer *aiv_buffer_near(aiv_core *core, int64_t address);

/* Waits for the flags of a pool's freed tensors, and reports those never freed. */
void aiv_drain_queues(aiv_core *core, int32_t pool);

#endif
