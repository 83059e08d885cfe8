/* What a core keeps of the block of SIMT threads that it runs, and what an observer sees of it. */
#ifndef AIV_CORE_THREAD_BLOCK_H
#define AIV_CORE_THREAD_BLOCK_H

#include "aivsim/simt.h"
#include "vector_isa/core/fiber.h"

typedef enum aiv_touch {
    AIV_LOADS,
    AIV_STORES,
    /* Atomics */
    AIV_UPDATES,
    AIV_EXCHANGES, /* what it leaves does not depend on what was there */
    AIV_COMPARES   /* it checks what an earlier load saw */
} aiv_touch;

typedef struct aiv_thread_observer {
    /* Before memory changes. The address may be any. `call` tells the accesses in the source apart:
     * it is a return address into the function that has `frame`, or else core->where. */
    void (*access)(aiv_core *core, const uint8_t *address, int64_t bytes, aiv_touch touch,
                   const void *call, const void *frame);
    /* All threads are at a barrier, or have ended. */
    void (*met)(aiv_core *core, bool have_ended);
} aiv_thread_observer;

typedef enum aiv_thread_state {
    AIV_THREAD_UNSTARTED,
    AIV_THREAD_READY,
    AIV_THREAD_AT_EXCHANGE,
    AIV_THREAD_AT_BARRIER,
    AIV_THREAD_ENDED
} aiv_thread_state;

typedef struct aiv_thread {
    aiv_thread_state state;
    aiv_where waits_at;
    uint64_t offered; /* to an exchange */
    aiv_stack_copy stack;
} aiv_thread;

typedef struct aiv_known_site {
    const void *call;
    int32_t kind;
    size_t tally;
} aiv_known_site;

enum { AIV_KNOWN_SITES = 64 };

typedef struct aiv_thread_block {
    bool is_running;
    bool has_waited; /* until a thread has, `threads` is not in use */
    bool is_chosen;  /* `thread` is yet to start */
    bool has_fence;
    int32_t thread, count;
    uint64_t joined_warps; /* a bit for each that has had an exchange since the last barrier */
    const aiv_thread_observer *observer; /* or NULL */
    aiv_where begun_at;
    void *stack_top;
    int64_t dynamic_ub_bytes; /* -1 if the launch did not say */
    aiv_known_site sites[AIV_KNOWN_SITES];
    aiv_warp_values exchanged;
    /* These keep their memory from block to block. */
    aiv_stack_copy loop; /* as it was before the first thread */
    aiv_thread *threads; /* NULL, or AIV_MOST_THREADS of them */
} aiv_thread_block;

#endif
