/* Races between the pipes of one core. Unless a case says otherwise, auto_sync is off. */
#include "harness.h"

/* Pipe V may start before the data has arrived.
 * Reports: error pipe_race in 'a' 0..512, fix "AIV_MTE2_V". */
static void compute_before_arrival(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local b = FLOATS("b", N);
    COPY(a, k->x, N); /* OTHER */
    if (k->fixed) {
        aiv_set_wait_flag(core, AIV_MTE2_V);
    }
    aiv_muls(core, b, a, 2, N); /* FAULT */
    STORE(k->y, b, N);
}

/* A flag covers what came before its set, and not what came before its wait.
 * Reports: error pipe_race in 'a' 256..512, fix "AIV_MTE2_V". */
static void set_too_early(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    COPY(a, k->x, HALF);
    if (!k->fixed) {
        aiv_set_flag(core, AIV_MTE2_V, 0);
    }
    COPY(aiv_local_at(a, HALF), aiv_global_at(k->x, HALF), HALF); /* OTHER */
    if (k->fixed) {
        aiv_set_flag(core, AIV_MTE2_V, 0);
    }
    aiv_wait_flag(core, AIV_MTE2_V, 0);
    const aiv_local b = FLOATS("b", N);
    aiv_muls(core, b, a, 2, N); /* FAULT */
    STORE(k->y, b, N);
}

/* An input queue orders MTE2 with V, and knows nothing of MTE3.
 * Reports: error pipe_race in 'in' 0..512, fix "AIV_V_MTE3". */
static void copy_out_of_an_input_queue(aiv_core *core, const context *k) {
    const aiv_queue in = QUEUE("in", AIV_VECIN, 1);
    const aiv_local filled = aiv_alloc_tensor(core, in, AIV_FLOAT32);
    COPY(filled, k->x, N);
    aiv_enque(core, in, filled);
    const aiv_local a = aiv_deque(core, in);
    aiv_muls(core, a, a, 2, N); /* OTHER */
    if (k->fixed) {
        aiv_set_wait_flag(core, AIV_V_MTE3);
    }
    COPY(k->y, a, N); /* FAULT */
    aiv_free_tensor(core, in, a);
}

/* The next tile's input may land on one that V still reads.
 * Reports: error pipe_race in 'a' 0..256, fix "AIV_V_MTE2". */
static void refill_while_reading(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", HALF);
    const aiv_local b = FLOATS("b", N);
    for (int64_t at = 0; at < N; at += HALF) {
        LOAD(a, aiv_global_at(k->x, at), HALF);          /* FAULT */
        aiv_muls(core, aiv_local_at(b, at), a, 2, HALF); /* OTHER */
        if (k->fixed) {
            aiv_set_wait_flag(core, AIV_V_MTE2);
        } else {
            aiv_pipe_barrier(core, AIV_PIPE_MTE2);
        }
    }
    STORE(k->y, b, N);
}

/* The next tile's result may replace one that is still being copied out.
 * Reports: error pipe_race in 'b' 0..256, fix "AIV_MTE3_V". */
static void overwrite_while_leaving(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local b = FLOATS("b", HALF);
    LOAD(a, k->x, N);
    for (int64_t at = 0; at < N; at += HALF) {
        aiv_muls(core, b, aiv_local_at(a, at), 2, HALF); /* FAULT */
        aiv_pipe_barrier(core, AIV_PIPE_V);
        STORE(aiv_global_at(k->y, at), b, HALF); /* OTHER */
        if (k->fixed) {
            aiv_set_wait_flag(core, AIV_MTE3_V);
        }
    }
}

/* On the 910B, vector instructions overlap. The 950 orders them, and so does auto_sync.
 * Reports: error pipe_race in 'a' 0..512, fix "aiv_pipe_barrier(core, AIV_PIPE_V)". */
static void dependent_vector_calls(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local b = FLOATS("b", N);
    LOAD(a, k->x, N);
    aiv_muls(core, a, a, 4, N); /* OTHER */
    if (k->fixed) {
        aiv_pipe_barrier(core, AIV_PIPE_V);
    }
    aiv_muls(core, b, a, 0.5, N); /* FAULT */
    STORE(k->y, b, N);
}

/* Likewise when the second call works in place on what the first one reads.
 * Reports: error pipe_race in 'a' 0..512, fix "aiv_pipe_barrier(core, AIV_PIPE_V)". */
static void in_place_after_a_read(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local b = FLOATS("b", N);
    LOAD(a, k->x, N);
    aiv_muls(core, b, a, 2, N); /* OTHER */
    if (k->fixed) {
        aiv_pipe_barrier(core, AIV_PIPE_V);
    }
    aiv_add(core, a, a, a, N); /* FAULT */
    STORE(k->y, b, N);
}

/* The same for a reduction, whose one result lands on its source.
 * Reports: error pipe_race in 'a' 0..4, fix "aiv_pipe_barrier(core, AIV_PIPE_V)". */
static void reduction_after_a_read(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local b = FLOATS("b", N);
    LOAD(a, k->x, N);
    aiv_muls(core, b, a, 2, N); /* OTHER */
    if (k->fixed) {
        aiv_pipe_barrier(core, AIV_PIPE_V);
    }
    aiv_reduce_max(core, a, a, FLOATS("scratch", 8), N, false); /* FAULT */
    STORE(k->y, b, N);
}

/* Two copies on one pipe are not ordered. One flag does not order them, but a round trip does.
 * Reports: error pipe_race in 'a' 0..32, fix "aiv_pipe_barrier(core, AIV_PIPE_MTE2)". */
static void half_a_round_trip(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    LOAD(a, aiv_global_at(k->x, HALF), 8); /* OTHER */
    if (k->fixed) {
        aiv_set_wait_flag(core, AIV_V_MTE2);
    }
    LOAD(a, k->x, N); /* FAULT */
    aiv_muls(core, a, a, 2, N);
    STORE(k->y, a, N);
}

/* MTE2_V and then V_MTE3 order MTE2 with MTE3. In the other order they do not.
 * Reports: error pipe_race in 'a' 0..512, fix "AIV_MTE2_MTE3". */
static void chain_in_the_wrong_order(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    COPY(a, k->x, N); /* OTHER */
    aiv_set_wait_flag(core, k->fixed ? AIV_MTE2_V : AIV_V_MTE3);
    aiv_set_wait_flag(core, k->fixed ? AIV_V_MTE3 : AIV_MTE2_V);
    COPY(k->workspace, a, N); /* FAULT */
    const aiv_local b = FLOATS("b", N);
    aiv_muls(core, b, a, 2, N);
    STORE(k->y, b, N);
}

/* A wait on S holds up every later instruction, but only for the flag's source pipe.
 * Reports: error pipe_race in 'a' 0..512, fix "AIV_V_MTE3". */
static void scalar_waits_for_the_wrong_pipe(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    LOAD(a, k->x, N);
    aiv_muls(core, a, a, 2, N); /* OTHER */
    aiv_set_wait_flag(core, k->fixed ? AIV_V_S : AIV_MTE2_S);
    COPY(k->y, a, N); /* FAULT */
}

/* GetValue does not wait for pipe V, unless auto_sync is on.
 * Reports: error pipe_race in 'factor' 4..8, fix "AIV_V_S". */
static void scalar_read_too_soon(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local factor = FLOATS("factor", 8);
    LOAD(a, k->x, N);
    aiv_duplicate(core, factor, 2, 8); /* OTHER */
    if (k->fixed) {
        aiv_set_wait_flag(core, AIV_V_S);
    }
    aiv_muls(core, a, a, aiv_get_value(core, factor, 1), N); /* FAULT */
    STORE(k->y, a, N);
}

/* Nor does pipe V wait for SetValue.
 * Reports: error pipe_race in 'factors' 0..512, fix "AIV_S_V". */
static void scalar_write_too_late(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    const aiv_local factors = FLOATS("factors", N);
    LOAD(a, k->x, N);
    for (int64_t i = 0; i < N; i++) {
        aiv_set_value(core, factors, i, 2); /* OTHER */
    }
    if (k->fixed) {
        aiv_set_wait_flag(core, AIV_S_V);
    }
    aiv_mul(core, a, a, factors, N); /* FAULT */
    STORE(k->y, a, N);
}

/* The rules hold in GM too.
 * Reports: error pipe_race in 'workspace' 0..512, fix "AIV_MTE3_MTE2". */
static void read_back_too_soon(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    const aiv_local b = FLOATS("b", N);
    STORE(k->workspace, a, N); /* OTHER */
    if (k->fixed) {
        aiv_set_wait_flag(core, AIV_MTE3_MTE2);
    }
    LOAD(b, k->workspace, N); /* FAULT */
    STORE(k->y, b, N);
}

/* An atomic copy may overtake the same core's clearing write.
 * Reports: error pipe_race in 'y' 0..512, fix "aiv_pipe_barrier(core, AIV_PIPE_MTE3)". */
static void atomic_overtakes_clearing(aiv_core *core, const context *k) {
    const aiv_local a = FLOATS("a", N);
    LOAD(a, k->x, N);
    aiv_init_output(core, k->y, N, 0); /* OTHER */
    if (k->fixed) {
        aiv_pipe_barrier(core, AIV_PIPE_MTE3);
    }
    aiv_set_atomic_add(core, AIV_FLOAT32);
    for (int i = 0; i < 2; i++) {
        STORE(k->y, a, N); /* FAULT */
    }
    aiv_set_atomic_none(core);
}

/* aiv_pipe_reset is no barrier, and the new buffer has bytes of the old one.
 * Reports: error pipe_race in 'next' 0..256, fix "AIV_MTE3_MTE2". */
static void reset_as_a_barrier(aiv_core *core, const context *k) {
    const aiv_local a = doubled(core, k);
    STORE(k->y, a, N); /* OTHER */
    aiv_set_wait_flag(core, AIV_V_MTE2);
    if (k->fixed) {
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
    }
    aiv_pipe_reset(core);
    (void)FLOATS("first", HALF);
    COPY(FLOATS("next", N), k->x, N); /* FAULT */
}

#define EXAMPLES(X)                    \
    X(compute_before_arrival)          \
    X(set_too_early)                   \
    X(copy_out_of_an_input_queue)      \
    X(refill_while_reading)            \
    X(overwrite_while_leaving)         \
    X(dependent_vector_calls)          \
    X(in_place_after_a_read)           \
    X(reduction_after_a_read)          \
    X(half_a_round_trip)               \
    X(chain_in_the_wrong_order)        \
    X(scalar_waits_for_the_wrong_pipe) \
    X(scalar_read_too_soon)            \
    X(scalar_write_too_late)           \
    X(read_back_too_soon)              \
    X(atomic_overtakes_clearing)       \
    X(reset_as_a_barrier)

EXPORT_EXAMPLES(EXAMPLES)
