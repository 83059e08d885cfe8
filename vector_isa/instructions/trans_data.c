/* TransDataTo5HD: each repeat transposes 16 blocks, wherever they lie. */
#include "aivsim/address.h"
#include "aivsim/bits.h"
#include "aivsim/permute.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/permute.h"
#include "vector_isa/numerics/formats.h"

enum { BLOCKS = AIV_5HD_BLOCKS, HALF_BLOCK = AIV_BLOCK / 2 };

typedef struct transposition {
    aiv_operand dst[BLOCKS], src[BLOCKS];
    aiv_5hd_params params;
    int64_t width;
    int64_t piece; /* the bytes of each block that take part */
} transposition;

static void transpose_blocks(const aiv_core *core, const void *context, uint8_t *to,
                             const uint8_t *from) {
    const transposition *self = context;
    const int64_t columns = self->piece / self->width;
    const size_t piece = (size_t)self->piece;
    for (int64_t repeat = 0; repeat < self->params.repeat_times; repeat++) {
        const int64_t src_offset = repeat * self->params.src_rep_stride * AIV_BLOCK;
        const int64_t dst_offset = repeat * self->params.dst_rep_stride * AIV_BLOCK;
        uint8_t rows[BLOCKS * AIV_BLOCK];
        uint8_t transposed[BLOCKS * AIV_BLOCK];
        for (size_t i = 0; i < BLOCKS; i++) {
            memcpy(rows + i * piece, from + self->src[i].address + src_offset, piece);
        }
        core->lanes->transpose[__builtin_ctzll((uint64_t)self->width)](transposed, BLOCKS, rows,
                                                                       columns, BLOCKS, columns);
        for (size_t i = 0; i < BLOCKS; i++) {
            memcpy(to + self->dst[i].address + dst_offset, transposed + i * piece, piece);
        }
    }
}

static void place_list(aiv_core *core, transposition *self, const aiv_local *list,
                       aiv_direction direction) {
    const aiv_5hd_params *params = &self->params;
    const bool writes = direction == AIV_WRITE;
    const char *name = writes ? "dst" : "src";
    const int64_t step = (writes ? params->dst_rep_stride : params->src_rep_stride) * AIV_BLOCK;
    const bool is_high = writes ? params->dst_high_half : params->src_high_half;
    const int64_t skipped =
        (params->repeat_times == 1 ? step : 0) + (self->width == 1 && is_high ? HALF_BLOCK : 0);
    for (int32_t i = 0; i < BLOCKS; i++) {
        aiv_operand *operand = writes ? &self->dst[i] : &self->src[i];
        (void)aiv_locate(core, name, list[i].view, 0, AIV_BLOCK);
        aiv_operand_init(operand, list[i].view, 1, step / AIV_BLOCK);
        operand->view.offset += skipped;
        aiv_set_bursts(&operand->bytes, params->repeat_times, step, self->piece);
        if (!writes) {
            aiv_allow_overhang(core, name, operand);
        }
        aiv_place_in_ub(core, name, operand, direction, HALF_BLOCK);
    }
}

void aiv_trans_data_to_5hd_fn(aiv_core *core, aiv_where where, const aiv_local dst[BLOCKS],
                              const aiv_local src[BLOCKS], aiv_5hd_params params) {
    aiv_begin(core, "TransDataTo5HD", where);
    (void)aiv_need_dtype(core, dst[0].view, core->chip->dtypes.transpose_ext);
    for (int32_t i = 0; i < BLOCKS; i++) {
        aiv_need_same_dtype(core, dst[0].view, dst[i].view);
        aiv_need_same_dtype(core, dst[0].view, src[i].view);
    }
    aiv_need_range(core, "repeat_times", params.repeat_times, 0, AIV_MOST_REPEATS);
    aiv_need_range(core, "dst_rep_stride", params.dst_rep_stride, 0, UINT16_MAX);
    aiv_need_range(core, "src_rep_stride", params.src_rep_stride, 0, UINT16_MAX);
    if (params.repeat_times == 0) {
        return;
    }
    transposition self;
    self.params = params;
    self.width = aiv_width_of(dst[0].view);
    self.piece = self.width == 1 ? HALF_BLOCK : AIV_BLOCK;
    place_list(core, &self, src, AIV_READ);
    place_list(core, &self, dst, AIV_WRITE);

    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_PERMUTE, self.dst, self.src, BLOCKS,
                      AIV_COST_TRANSPOSE, params.repeat_times);
    effect.results = BLOCKS;
    aiv_run_permute(core, &effect, transpose_blocks, &self);
}

/* The scalar unit reads the addresses, and packs their block numbers over the first four entries.
 */
static void read_list(aiv_core *core, aiv_where where, aiv_dtype dtype, aiv_local list,
                      aiv_local blocks[BLOCKS]) {
    uint64_t packed[BLOCKS / 4] = {0};
    for (int32_t i = 0; i < BLOCKS; i++) {
        const uint32_t address = (uint32_t)aiv_get_value_bits_fn(core, where, list.view, i);
        const uint32_t within_ub = (uint32_t)min64(address, core->ub_capacity);
        blocks[i].view = aiv_view_of_address(core, core->ub + within_ub, dtype);
        packed[i / 4] |= (uint64_t)(address / AIV_BLOCK & 0x1FFFU) << 16 * (i % 4);
    }
    for (int32_t i = 0; i < BLOCKS / 4; i++) {
        aiv_set_value_bits_fn(core, where, list.view, i, packed[i]);
    }
}

void aiv_trans_data_to_5hd_lists_fn(aiv_core *core, aiv_where where, aiv_dtype dtype,
                                    aiv_local dst_list, aiv_local src_list, aiv_5hd_params params) {
    aiv_begin(core, "TransDataTo5HD", where);
    (void)aiv_need_dtype(core, dst_list.view, 1U << AIV_UINT64);
    aiv_need_same_dtype(core, dst_list.view, src_list.view);
    aiv_local dst[BLOCKS];
    aiv_local src[BLOCKS];
    read_list(core, where, dtype, dst_list, dst);
    read_list(core, where, dtype, src_list, src);
    aiv_sync_pipes(core, AIV_PIPE_S, AIV_PIPE_V);
    aiv_trans_data_to_5hd_fn(core, where, dst, src, params);
}
