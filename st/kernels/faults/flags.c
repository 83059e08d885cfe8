/* Flags that do not pair up, and queues that are misused. */
#include "harness.h"

/* Each tile starts with a wait, and none ends with the set.
 * Reports: error wait_without_set, fix "at the end of each tile". */
static void no_set_at_the_end_of_a_tile(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", 32);
    aiv_set_flag(core, AIV_MTE3_MTE2, 0);
    for (int64_t at = 0; at < N; at += 32) {
        aiv_wait_flag(core, AIV_MTE3_MTE2, 0); /* FAULT */
        LOAD(a, aiv_global_at(k->x, at), 32);
        aiv_muls(core, a, a, 2, 32);
        STORE(aiv_global_at(k->y, at), a, 32);
        if (k->fixed && at + 32 < N) {
            aiv_set_flag(core, AIV_MTE3_MTE2, 0);
        }
    }
}

/* Fetching an id does not reserve it, so two fetches give the same one.
 * Reports: error flag_set_twice, fix "aiv_alloc_event_id". Also: wait_without_set. */
static void two_fetches(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const int64_t first =
        k->fixed ? aiv_alloc_event_id(core, AIV_V_MTE3) : aiv_fetch_event_id(core, AIV_V_MTE3);
    const int64_t second = aiv_fetch_event_id(core, AIV_V_MTE3);
    aiv_set_flag(core, AIV_V_MTE3, first);  /* OTHER */
    aiv_set_flag(core, AIV_V_MTE3, second); /* FAULT */
    aiv_wait_flag(core, AIV_V_MTE3, first);
    aiv_wait_flag(core, AIV_V_MTE3, second);
    COPY(k->y, a, N);
}

/* The last tile's flag would let the next kernel's first wait through.
 * Reports: error flag_left_set, fix "wait for the flag". */
static void no_wait_after_the_loop(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N);
    aiv_set_flag(core, AIV_MTE3_MTE2, 0); /* FAULT */
    if (k->fixed) {
        aiv_wait_flag(core, AIV_MTE3_MTE2, 0);
    }
}

/* On the 910B, EnQue sets a flag too.
 * Reports: error flag_left_set, fix "dequeue the tensor". */
static void prefetch_never_used(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_queue in = QUEUE("in", AIV_VECIN, 1);
    STORE(k->y, a, N);
    aiv_enque(core, in, aiv_alloc_tensor(core, in, AIV_FLOAT32)); /* FAULT */
    if (k->fixed) {
        aiv_free_tensor(core, in, aiv_deque(core, in));
    }
}

/* Copies `count` floats from `at` through the queue, and returns the tensor that holds them. */
static aiv_local fetched(aiv_core *core, const context *k, aiv_queue in, int64_t at,
                         int64_t count) {
    const aiv_local tile = aiv_alloc_tensor(core, in, AIV_FLOAT32);
    COPY(tile, aiv_global_at(k->x, at), count);
    aiv_enque(core, in, tile);
    return aiv_deque(core, in);
}

/* With no buffer free, the device spins forever.
 * Reports: error queue_misuse in 'in', fix "aiv_free_tensor". */
static void no_free_in_the_loop(aiv_core *core, const context *k) {
    const aiv_queue in = QUEUE("in", AIV_VECIN, 2);
    const aiv_local b = FLOATS("b", N);
    for (int64_t at = 0; at < N; at += 32) {
        const aiv_local filled = aiv_alloc_tensor(core, in, AIV_FLOAT32); /* FAULT */
        COPY(filled, aiv_global_at(k->x, at), 32);
        aiv_enque(core, in, filled);
        const aiv_local a = aiv_deque(core, in); /* OTHER */
        aiv_muls(core, aiv_local_at(b, at), a, 2, 32);
        if (k->fixed) {
            aiv_free_tensor(core, in, a);
        }
    }
    STORE(k->y, b, N);
}

/* Harmless while nothing else is allocated.
 * Reports: warning queue_misuse in 'out', fix "aiv_free_tensor". */
static void no_free_at_the_end(aiv_core *core, const context *k) {
    const aiv_queue out = QUEUE("out", AIV_VECOUT, 1);            /* OTHER */
    const aiv_local b = aiv_alloc_tensor(core, out, AIV_FLOAT32); /* FAULT */
    aiv_data_copy(core, b, doubled(core, k), N);
    STORE(k->y, b, N);
    if (k->fixed) {
        aiv_free_tensor(core, out, b);
    }
}

/* DeQue without an EnQue.
 * Reports: error queue_misuse in 'out', fix "aiv_enque". */
static void empty_queue(aiv_core *core, const context *k) {
    const aiv_queue out = QUEUE("out", AIV_VECOUT, 1); /* OTHER */
    const aiv_local b = aiv_alloc_tensor(core, out, AIV_FLOAT32);
    aiv_data_copy(core, b, doubled(core, k), N);
    if (k->fixed) {
        aiv_enque(core, out, b);
    }
    const aiv_local ready = aiv_deque(core, out); /* FAULT */
    COPY(k->y, ready, N);
    aiv_free_tensor(core, out, ready);
}

/* The depth limits the pending tensors, whatever the number of buffers.
 * Reports: error queue_misuse in 'in', fix "depth". */
static void shallow_queue(aiv_core *core, const context *k) {
    const int64_t depth = k->fixed ? 2 : 1;
    const aiv_queue in = aiv_init_queue(core, "in", AIV_VECIN, depth, 2, 32); /* OTHER */
    for (int i = 0; i < 2; i++) {
        aiv_enque(core, in, aiv_alloc_tensor(core, in, AIV_FLOAT32)); /* FAULT */
    }
    for (int i = 0; i < 2; i++) {
        aiv_free_tensor(core, in, aiv_deque(core, in));
    }
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N);
}

/* FreeTensor's flag does not cover a later use.
 * Reports: error queue_misuse in 'in' 0..512, fix "after the tensor's last use". */
static void use_after_free(aiv_core *core, const context *k) {
    const aiv_queue in = QUEUE("in", AIV_VECIN, 1);
    const aiv_local b = FLOATS("b", N);
    const aiv_local a = fetched(core, k, in, 0, N);
    if (!k->fixed) {
        aiv_free_tensor(core, in, a); /* OTHER */
    }
    aiv_muls(core, b, a, 2, N); /* FAULT */
    if (k->fixed) {
        aiv_free_tensor(core, in, a);
    }
    STORE(k->y, b, N);
}

/* One tensor is freed twice, and the other never.
 * Reports: error queue_misuse in 'in', fix "keep to the order". */
static void double_free(aiv_core *core, const context *k) {
    const aiv_queue in = QUEUE("in", AIV_VECIN, 2);
    const aiv_local b = FLOATS("b", N);
    const aiv_local first = fetched(core, k, in, 0, HALF);
    const aiv_local second = fetched(core, k, in, HALF, HALF);
    aiv_muls(core, b, first, 2, HALF);
    aiv_muls(core, aiv_local_at(b, HALF), second, 2, HALF);
    aiv_free_tensor(core, in, first);                     /* OTHER */
    aiv_free_tensor(core, in, k->fixed ? second : first); /* FAULT */
    STORE(k->y, b, N);
}

/* aiv_pipe_reset ends every buffer's life, though UB keeps its contents.
 * Reports: error queue_misuse, fix "make the buffer again". */
static void tensor_from_before_a_reset(aiv_core *core, const context *k) {
    aiv_local a = doubled(core, k);
    aiv_pipe_reset(core);
    if (k->fixed) {
        a = FLOATS("a", N);
    }
    STORE(k->y, a, N); /* FAULT */
}

/* A pair of pipes has eight ids.
 * Reports: error queue_misuse, fix "aiv_release_event_id". */
static void ids_never_released(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    for (int64_t at = 0; at < N; at += 8) {
        const int64_t id = aiv_alloc_event_id(core, AIV_V_MTE3); /* FAULT */
        aiv_set_flag(core, AIV_V_MTE3, id);
        aiv_wait_flag(core, AIV_V_MTE3, id);
        COPY(aiv_global_at(k->y, at), aiv_local_at(a, at), 8);
        if (k->fixed) {
            aiv_release_event_id(core, AIV_V_MTE3, id);
        }
    }
}

/* Reports: error assert, fix "check the tiling data". */
static void failed_assert(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    if (!k->fixed) {
        aiv_trap(core, "there are %d rows", 0); /* FAULT */
    }
    STORE(k->y, a, N);
}

#define EXAMPLES(X)                \
    X(no_set_at_the_end_of_a_tile) \
    X(two_fetches)                 \
    X(no_wait_after_the_loop)      \
    X(prefetch_never_used)         \
    X(no_free_in_the_loop)         \
    X(no_free_at_the_end)          \
    X(empty_queue)                 \
    X(shallow_queue)               \
    X(use_after_free)              \
    X(double_free)                 \
    X(tensor_from_before_a_reset)  \
    X(failed_assert)               \
    X(ids_never_released)

EXPORT_EXAMPLES(EXAMPLES)
