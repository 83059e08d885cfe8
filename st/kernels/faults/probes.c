/* Kernels whose results, and not their findings, show how the simulator behaves. */
#include "harness.h"

/* The first half of y is fresh UB, and the second half fresh workspace. */
static void fresh_memory(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    LOAD(aiv_local_at(a, HALF), k->workspace, HALF);
    STORE(k->y, a, N);
}

/* Divides 5 subnormals, and the 3 copies of the first that DataCopyPad leaves after them. */
static void subnormal_padding(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", 8);
    const aiv_local ones = FLOATS("ones", 8);
    LOAD(a, k->x, 5);
    aiv_duplicate(core, ones, 1, 8);
    aiv_div(core, a, a, ones, 8, aiv_site("quotient", AIV_INTRINSIC));
}

/* Core i adds x / (i + 1). The lower cores are the slower, so host order would differ. */
static void atomic_sum(aiv_core *core, const context *k) {
    const int64_t me = aiv_get_block_idx(core);
    const aiv_local a = FLOATS("a", N);
    LOAD(a, k->x, N);
    for (int64_t i = me * 200; i < aiv_get_block_num(core) * 200; i++) {
        aiv_muls(core, a, a, 1, N);
    }
    aiv_muls(core, a, a, 1.0F / (float)(me + 1), N);
    aiv_set_atomic_add(core, AIV_FLOAT32);
    STORE(k->y, a, N);
    aiv_set_atomic_none(core);
}

static void through_queues(aiv_core *core, const context *k, int64_t buffers) {
    const aiv_queue in = QUEUE("in", AIV_VECIN, buffers);
    const aiv_queue out = QUEUE("out", AIV_VECOUT, buffers);
    for (int64_t at = 0; at < N; at += 8) {
        aiv_local a = aiv_alloc_tensor(core, in, AIV_FLOAT32);
        COPY(a, aiv_global_at(k->x, at), 8);
        aiv_enque(core, in, a);
        a = aiv_deque(core, in);
        aiv_local b = aiv_alloc_tensor(core, out, AIV_FLOAT32);
        aiv_muls(core, b, a, 2, 8);
        aiv_enque(core, out, b);
        aiv_free_tensor(core, in, a);
        b = aiv_deque(core, out);
        COPY(aiv_global_at(k->y, at), b, 8);
        aiv_free_tensor(core, out, b);
    }
}

static void single_buffered(aiv_core *core, const context *k) {
    through_queues(core, k, 1);
}

static void double_buffered(aiv_core *core, const context *k) {
    through_queues(core, k, 2);
}

#define EXAMPLES(X)      \
    X(fresh_memory)      \
    X(subnormal_padding) \
    X(atomic_sum)        \
    X(single_buffered)   \
    X(double_buffered)

EXPORT_EXAMPLES(EXAMPLES)
