/* InitOutput and InitGlobalMemory. The device fills a piece of UB on pipe V, and copies that out.
 */
#include "aivsim/bits.h"

#include "vector_isa/core/buffers.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/atomics.h"

#include <string.h>

enum { INIT_OUTPUT_UB = 255 * AIV_BLOCK, INIT_GLOBAL_MEMORY_UB = 255 * AIV_REPEAT };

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

static aiv_dtype begin(aiv_core *core, const char *instruction, aiv_where where, aiv_global dst,
                       int64_t count) {
    aiv_begin(core, instruction, where);
    aiv_need_range(core, "count", count, 0, UINT32_MAX);
    return aiv_need_dtype(core, dst.view, core->chip->dtypes.init_output);
}

/* Fills up to `most` bytes just above the buffers made so far. Filling them again with what they
 * hold cannot harm a copy that is still reading them, so that is not declared. */
static aiv_view stage_value(aiv_core *core, aiv_dtype dtype, uint64_t bits, int64_t most) {
    const aiv_pool_state *pipe = &core->pools[AIV_PIPE_POOL];
    const int64_t bytes = min64(pipe->end - pipe->used, most);
    const char *instruction = core->instruction;
    if (bytes < AIV_BLOCK) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_UB_BUDGET,
                             .fix = "call it before InitBuffer, or leave some UB free"},
                  "%s needs free UB for its value, but the buffers take all of it", instruction);
    }
    const aiv_view spare = aiv_spare_ub_fn(core, core->where, dtype).view;
    core->instruction = instruction;
    aiv_operand staged;
    aiv_place_dense(core, "its scratch", &staged, spare, AIV_WRITE, bytes, AIV_BLOCK);
    fill(core, dtype, core->scratch, bytes / aiv_dtype_bytes(dtype), bits);
    aiv_registers *registers = &core->registers;
    if (registers->filled_at != staged.address || registers->filled_bytes == 0 ||
        memcmp(core->ub + staged.address, core->scratch,
               (size_t)min64(bytes, registers->filled_bytes)) != 0) {
        aiv_effect effect;
        aiv_vector_effect(core, &effect, AIV_FLOW_NONE, NULL, NULL, 0, AIV_COST_MOVE,
                          units_of(bytes, AIV_REPEAT));
        effect.tmp = &staged;
        aiv_declare(core, &effect);
    }
    memcpy(core->ub + staged.address, core->scratch, (size_t)bytes);
    registers->filled_at = staged.address;
    registers->filled_bytes = bytes;
    return spare;
}

static void run(aiv_core *core, aiv_view view, int64_t count, uint64_t bits, int64_t most_ub) {
    if (count == 0) {
        return;
    }
    const bool is_atomic = aiv_writes_atomically(core, view);
    const aiv_view spare = stage_value(core, aiv_view_dtype(view), bits, most_ub);
    aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_MTE3);
    const int64_t width = aiv_width_of(view);
    aiv_operand src;
    aiv_place_dense(core, "its scratch", &src, spare, AIV_READ,
                    min64(count * width, core->registers.filled_bytes), AIV_BLOCK);
    aiv_operand dst;
    aiv_operand_dense(&dst, view, count * width);
    aiv_place_in_gm(core, "dst", &dst, AIV_WRITE, 1); /* it copies with DataCopyPad */
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_NONE, AIV_PIPE_MTE3, &dst, &src, 1);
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
    const aiv_dtype dtype = begin(core, "InitOutput", where, dst, count);
    run(core, dst.view, count, aiv_scalar_bits(core, dtype, value), INIT_OUTPUT_UB);
}

void aiv_init_output_bits_fn(aiv_core *core, aiv_where where, aiv_global dst, int64_t count,
                             uint64_t bits) {
    (void)begin(core, "InitOutput", where, dst, count);
    run(core, dst.view, count, aiv_element_bits(dst.view, bits), INIT_OUTPUT_UB);
}

void aiv_init_global_memory_fn(aiv_core *core, aiv_where where, aiv_global dst, int64_t count,
                               uint64_t bits) {
    (void)begin(core, "InitGlobalMemory", where, dst, count);
    run(core, dst.view, count, aiv_element_bits(dst.view, bits), INIT_GLOBAL_MEMORY_UB);
    aiv_sync_pipes(core, AIV_PIPE_MTE3, AIV_PIPE_MTE3);
}
