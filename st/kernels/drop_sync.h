/* Include this before a kernel's source, to skip the flag, barrier or queue operation on the line
 * that the environment variable DROPPED_LINE names. */
#ifndef DROP_SYNC_H
#define DROP_SYNC_H

#include <aivsim/aivsim.h>

#include <stdlib.h>

static inline bool is_dropped(long line) {
    const char *wanted = getenv("DROPPED_LINE");
    return wanted != NULL && strtol(wanted, NULL, 10) == line;
}

/* Without AllocTensor or DeQue, a kernel goes on with the tensor last allocated from the queue. */
static inline aiv_local *last_allocated(aiv_core *core, aiv_queue queue) {
    static aiv_local tensors[128][AIV_MAX_UB_SLOTS];
    return &tensors[aiv_get_block_idx(core)][queue.handle % AIV_MAX_UB_SLOTS];
}

/* The first call is always made, since the kernel needs some tensor to go on with. */
static inline aiv_local alloc_unless(bool skip, aiv_core *core, aiv_where where, aiv_queue queue,
                                     aiv_dtype dtype) {
    aiv_local *last = last_allocated(core, queue);
    if (!skip || last->view.handle == 0) {
        *last = aiv_alloc_tensor_fn(core, where, queue, dtype);
    }
    return *last;
}

static inline aiv_queue with_no_tensor(aiv_core *core, aiv_queue queue) {
    *last_allocated(core, queue) = (aiv_local){{0, 0}};
    return queue;
}

#define UNLESS_DROPPED(function, core, ...) \
    (is_dropped(__LINE__) ? (void)0 : function(core, AIV_HERE, __VA_ARGS__))

#undef aiv_set_flag
#undef aiv_wait_flag
#undef aiv_set_wait_flag
#undef aiv_pipe_barrier
#undef aiv_init_queue
#undef aiv_alloc_tensor
#undef aiv_enque
#undef aiv_deque
#undef aiv_free_tensor

#define aiv_set_flag(...) UNLESS_DROPPED(aiv_set_flag_fn, __VA_ARGS__)
#define aiv_wait_flag(...) UNLESS_DROPPED(aiv_wait_flag_fn, __VA_ARGS__)
#define aiv_set_wait_flag(...) UNLESS_DROPPED(aiv_set_wait_flag_fn, __VA_ARGS__)
#define aiv_pipe_barrier(...) UNLESS_DROPPED(aiv_pipe_barrier_fn, __VA_ARGS__)
#define aiv_enque(...) UNLESS_DROPPED(aiv_enque_fn, __VA_ARGS__)
#define aiv_free_tensor(...) UNLESS_DROPPED(aiv_free_tensor_fn, __VA_ARGS__)
#define aiv_init_queue(core, ...) \
    with_no_tensor(core, aiv_init_queue_fn(core, AIV_HERE, __VA_ARGS__))
#define aiv_alloc_tensor(core, ...) alloc_unless(is_dropped(__LINE__), core, AIV_HERE, __VA_ARGS__)
#define aiv_deque(core, queue) \
    (is_dropped(__LINE__) ? *last_allocated(core, queue) : aiv_deque_fn(core, AIV_HERE, queue))

#endif
