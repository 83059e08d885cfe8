/* Gatherb: whole blocks, by their byte offsets. */
#include "aivsim/permute.h"
#include "vector_isa/instructions/permute.h"

#include <string.h>

/* One repeat. */
typedef struct gathering {
    aiv_operand dst, src[AIV_BLOCKS_PER_REPEAT];
} gathering;

static void move_blocks(const aiv_core *core, const void *context, uint8_t *to,
                        const uint8_t *from) {
    (void)core;
    const gathering *self = context;
    uint8_t blocks[AIV_BLOCKS_PER_REPEAT][AIV_BLOCK];
    for (int64_t i = 0; i < AIV_BLOCKS_PER_REPEAT; i++) {
        memcpy(blocks[i], from + self->src[i].address, AIV_BLOCK);
    }
    for (int64_t i = 0; i < AIV_BLOCKS_PER_REPEAT; i++) {
        memcpy(to + self->dst.address + i * self->dst.blk_step, blocks[i], AIV_BLOCK);
    }
}

static void gather_repeat(aiv_core *core, aiv_view dst, aiv_view src, const uint8_t *offsets,
                          int64_t dst_blk_stride) {
    gathering self;
    for (int64_t i = 0; i < AIV_BLOCKS_PER_REPEAT; i++) {
        uint32_t offset = 0;
        memcpy(&offset, offsets + i * 4, sizeof offset);
        const aiv_view block = aiv_view_at(aiv_view_as(src, AIV_UINT8), offset);
        aiv_place_dense(core, "src", &self.src[i], aiv_view_as(block, aiv_view_dtype(src)),
                        AIV_READ, AIV_BLOCK, AIV_BLOCK);
    }
    aiv_operand_init(&self.dst, dst, dst_blk_stride, 0);
    aiv_set_bursts(&self.dst.bytes, AIV_BLOCKS_PER_REPEAT, self.dst.blk_step, AIV_BLOCK);
    aiv_place_in_ub(core, "dst", &self.dst, AIV_WRITE, AIV_BLOCK);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_PERMUTE, &self.dst, self.src, AIV_BLOCKS_PER_REPEAT,
                      AIV_COST_UNARY, 0);
    effect.traits = AIV_APART_ONLY;
    aiv_run_permute(core, &effect, move_blocks, &self);
}

void aiv_gatherb_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                    aiv_local offsets, int64_t repeat_times, int64_t dst_blk_stride,
                    int64_t dst_rep_stride) {
    aiv_begin(core, "Gatherb", where);
    (void)aiv_need_dtype(core, dst.view, core->chip->dtypes.gather);
    aiv_need_same_dtype(core, dst.view, src.view);
    (void)aiv_need_dtype(core, offsets.view, 1U << AIV_UINT32);
    aiv_need_range(core, "repeat_times", repeat_times, 0, AIV_MOST_REPEATS);
    aiv_need_range(core, "dst_blk_stride", dst_blk_stride, 0, UINT8_MAX);
    aiv_need_range(core, "dst_rep_stride", dst_rep_stride, 0, UINT8_MAX);
    if (repeat_times == 0) {
        aiv_note_empty(core);
        return;
    }
    aiv_operand table;
    aiv_place_dense(core, "offsets", &table, offsets.view, AIV_READ, repeat_times * AIV_BLOCK,
                    AIV_BLOCK);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_TAKES, NULL, &table, 1, AIV_COST_UNARY, repeat_times);
    effect.traits = AIV_ADDRESSES;
    aiv_declare(core, &effect);
    for (int64_t repeat = 0; repeat < repeat_times; repeat++) {
        gather_repeat(core, dst.view, src.view, core->ub + table.address + repeat * AIV_BLOCK,
                      max64(dst_blk_stride, 1));
        dst.view.offset += dst_rep_stride * AIV_BLOCK;
    }
}
