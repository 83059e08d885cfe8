/* InitOutput. The device fills a piece of UB on pipe V, and copies that out. */
#include "aivsim/bits.h"

#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/atomics.h"

static void fill(const aiv_core *core, aiv_dtype dtype, void *to, int64_t count, uint64_t bits) {
    core->lanes->map[AIV_LANE_DUPLICATE][dtype](
        &(aiv_lane_job){.dst = to, .count = count, .rows = 1, .scalar = bits});
}

static void combine(aiv_core *core, aiv_dtype dtype, uint8_t *to, int64_t bytes, uint64_t bits) {
    fill(core, dtype, core->scratch, AIV_REPEAT / aiv_dtype_bytes(dtype), bits);
    for (int64_t at = 0; at < bytes; at += AIV_REPEAT) {
        aiv_combine_bursts(core, to + at, core->scratch,
                           &(aiv_bursts){1, min64(AIV_REPEAT, bytes - at), 0, 0});
    }
}

static aiv_dtype begin(aiv_core *core, aiv_where where, aiv_global dst, int64_t count) {
    aiv_begin(core, "InitOutput", where);
    aiv_need_range(core, "count", count, 0, UINT32_MAX);
    return aiv_need_dtype(core, dst.view, core->chip->dtypes.init_output);
}

static void run(aiv_core *core, aiv_view view, int64_t count, uint64_t bits) {
    if (count == 0) {
        return;
    }
    const bool is_atomic = aiv_writes_atomically(core, view);
    aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_MTE3);
    const int64_t width = aiv_width_of(view);
    aiv_operand dst;
    aiv_operand_dense(&dst, view, count * width);
    aiv_place_in_gm(core, "dst", &dst, AIV_WRITE, width);
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_MTE3, &dst, NULL, 0);
    effect.work = count * width;
    if (is_atomic) {
        effect.traits = AIV_ATOMIC;
        aiv_await_atomic_turn(core);
    }
    aiv_declare(core, &effect);
    if (is_atomic) {
        combine(core, aiv_view_dtype(view), aiv_memory_of(core, &dst), count * width, bits);
    } else {
        fill(core, aiv_view_dtype(view), aiv_memory_of(core, &dst), count, bits);
    }
}

void aiv_init_output_fn(aiv_core *core, aiv_where where, aiv_global dst, int64_t count,
                        double value) {
    const aiv_dtype dtype = begin(core, where, dst, count);
    run(core, dst.view, count, aiv_scalar_bits(core, dtype, value));
}

void aiv_init_output_bits_fn(aiv_core *core, aiv_where where, aiv_global dst, int64_t count,
                             uint64_t bits) {
    (void)begin(core, where, dst, count);
    run(core, dst.view, count, aiv_element_bits(dst.view, bits));
}
