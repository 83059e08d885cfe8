/* The rarer ways to get UB and to hand it over: pools, fixed addresses, queues between any two
 * pipes, and the 950's mutexes. With a `where` from aiv_here, a name may be NULL: it is then read
 * from the source line. */
#ifndef AIVSIM_BUFFERS_H
#define AIVSIM_BUFFERS_H

#include "aivsim/core.h"

/* TBufPool. All zeros stands for the pipe itself. */
typedef struct aiv_pool {
    uint64_t handle;
} aiv_pool;

/* InitBufPool: the next `bytes` of `parent`, or with `shared` not NULL, the bytes of that pool. */
AIV_API aiv_pool aiv_init_pool_fn(aiv_core *core, aiv_where where, aiv_pool parent, int64_t bytes,
                                  const aiv_pool *shared);
/* TBufPool::Reset: its buffers and queues end, and its bytes can be given out again. */
AIV_API void aiv_pool_reset_fn(aiv_core *core, aiv_where where, aiv_pool pool);
AIV_API aiv_local aiv_pool_buffer_fn(aiv_core *core, aiv_where where, aiv_pool pool,
                                     const char *name, aiv_dtype dtype, int64_t bytes);

/* Who fills a queue's tensors, and who reads them. */
typedef struct aiv_route {
    aiv_pipe producer, consumer;
} aiv_route;

/* TQueBind. With a depth of 0 its tensors stay in place, and aiv_deque_tensor takes them back. */
AIV_API aiv_queue aiv_pool_queue_fn(aiv_core *core, aiv_where where, aiv_pool pool,
                                    const char *name, aiv_route route, int64_t depth, int64_t num,
                                    int64_t bytes);
/* EnQue<from, to> and DeQue<from, to>: one hand-over by another route than the queue's. */
AIV_API void aiv_enque_by_fn(aiv_core *core, aiv_where where, aiv_queue queue, aiv_local tensor,
                             aiv_route route);
AIV_API aiv_local aiv_deque_by_fn(aiv_core *core, aiv_where where, aiv_queue queue,
                                  aiv_route route);
AIV_API void aiv_deque_tensor_fn(aiv_core *core, aiv_where where, aiv_queue queue,
                                 aiv_local tensor);
/* FreeAllEvent: waits for the flags of the queue's freed tensors. */
AIV_API void aiv_free_all_event_fn(aiv_core *core, aiv_where where, aiv_queue queue);
/* How many tensors are queued, and how many buffers are free. */
AIV_API int64_t aiv_queued_count_fn(aiv_core *core, aiv_where where, aiv_queue queue);
AIV_API int64_t aiv_idle_count_fn(aiv_core *core, aiv_where where, aiv_queue queue);
/* TPipe::Destroy, and a TPipe's end: waits for the flags of freed tensors, then ends all buffers.
 */
AIV_API void aiv_pipe_destroy_fn(aiv_core *core, aiv_where where);

/* LocalTensor(position, address, size): bytes of UB that the kernel lays out by itself. */
AIV_API aiv_local aiv_local_at_address_fn(aiv_core *core, aiv_where where, const char *name,
                                          aiv_dtype dtype, int64_t address, int64_t bytes);
/* PopStackBuffer: all the UB that the pipe has not given out. It stays free. */
AIV_API aiv_local aiv_spare_ub_fn(aiv_core *core, aiv_where where, aiv_dtype dtype);
/* From the tensor's start to the end of its buffer; 0 if it has none. */
AIV_API int64_t aiv_local_bytes(aiv_core *core, aiv_local tensor);

/* Mutex::Lock and Unlock, on the 950. A lock waits for the last unlock of that id on another pipe.
 */
AIV_API void aiv_mutex_lock_fn(aiv_core *core, aiv_where where, aiv_pipe pipe, int64_t id);
AIV_API void aiv_mutex_unlock_fn(aiv_core *core, aiv_where where, aiv_pipe pipe, int64_t id);
AIV_API int64_t aiv_alloc_mutex_id_fn(aiv_core *core, aiv_where where);
AIV_API void aiv_release_mutex_id_fn(aiv_core *core, aiv_where where, int64_t id);

#define aiv_init_pool(core, ...) aiv_init_pool_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_pool_reset(core, ...) aiv_pool_reset_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_pool_buffer(core, ...) aiv_pool_buffer_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_pool_queue(core, ...) aiv_pool_queue_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_enque_by(core, ...) aiv_enque_by_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_deque_by(core, ...) aiv_deque_by_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_deque_tensor(core, ...) aiv_deque_tensor_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_free_all_event(core, ...) aiv_free_all_event_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_queued_count(core, ...) aiv_queued_count_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_idle_count(core, ...) aiv_idle_count_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_pipe_destroy(core) aiv_pipe_destroy_fn(core, AIV_HERE)
#define aiv_local_at_address(core, ...) aiv_local_at_address_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_spare_ub(core, ...) aiv_spare_ub_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mutex_lock(core, ...) aiv_mutex_lock_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_mutex_unlock(core, ...) aiv_mutex_unlock_fn(core, AIV_HERE, __VA_ARGS__)
#define aiv_alloc_mutex_id(core) aiv_alloc_mutex_id_fn(core, AIV_HERE)
#define aiv_release_mutex_id(core, ...) aiv_release_mutex_id_fn(core, AIV_HERE, __VA_ARGS__)

#endif
