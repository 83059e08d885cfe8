/* The 950's N-dimensional DataCopy, and the loop mode of its other copies. */
#include "aivsim/nd_dma.h"

#include "vector_isa/instructions/masks.h"
#include "vector_isa/numerics/formats.h"

#define MOST_GM_STRIDE ((INT64_C(1) << 40) - 1)
enum { MOST_ND_SIZE = (1 << 20) - 1, MOST_LOOP_SIZE = (1 << 21) - 1 };

typedef struct nd_copy {
    aiv_core *core;
    const aiv_nd_params *params;
    aiv_view dst, src;
    int64_t width;
    int64_t uncharged_bytes; /* the first piece takes the time of them all */
} nd_copy;

/* Offsets are in elements. With `is_constant`, each burst is one element of the padding value. */
static void copy_piece(nd_copy *self, int64_t to, int64_t from, aiv_bursts copy, bool is_constant) {
    if (copy.count == 0) {
        return;
    }
    aiv_core *core = self->core;
    aiv_operand dst = {.view = aiv_view_at(self->dst, to)};
    aiv_operand src = {.view = aiv_view_at(self->src, from)};
    aiv_set_bursts(&dst.bytes, copy.count, copy.dst_step, copy.bytes);
    aiv_place_in_ub(core, "dst", &dst, AIV_WRITE, 1);
    if (!is_constant) {
        aiv_set_bursts(&src.bytes, copy.count, copy.src_step, copy.bytes);
        aiv_place_in_gm(core, "src", &src, AIV_READ, 1);
    }
    aiv_effect effect;
    aiv_effect_init(&effect, is_constant ? AIV_FLOW_NONE : AIV_FLOW_BURSTS, AIV_PIPE_MTE2, &dst,
                    &src, is_constant ? 0 : 1);
    effect.work = self->uncharged_bytes;
    effect.copy.bursts = &copy;
    effect.copy.padding = NULL;
    self->uncharged_bytes = 0;
    aiv_declare(core, &effect);
    for (int64_t k = 0; is_constant && k < copy.count; k++) {
        aiv_write_bits(core->ub + dst.address + k * copy.dst_step, 0, self->width,
                       self->params->padding_bits);
    }
    if (!is_constant) {
        aiv_transfer(core->ub + dst.address, aiv_memory_of(core, &src), &copy);
    }
}

static int64_t padded_size(const aiv_nd_loop *loop) {
    return loop->left_padding + loop->size + loop->right_padding;
}

static void copy_row(nd_copy *self, int64_t to, int64_t from, bool is_padding) {
    const aiv_nd_loop *loop = &self->params->loops[0];
    const int64_t width = self->width;
    const int64_t dst_step = loop->dst_stride * width;
    const bool has_constant_sides = !self->params->pads_with_nearest;
    const bool is_solid = loop->dst_stride == 1 && loop->src_stride == 1 && !is_padding;
    copy_piece(self, to, from, (aiv_bursts){loop->left_padding, width, dst_step, 0},
               has_constant_sides);
    to += loop->left_padding * loop->dst_stride;
    copy_piece(self, to, from,
               is_solid ? (aiv_bursts){1, loop->size * width, 0, 0}
                        : (aiv_bursts){loop->size, width, dst_step, loop->src_stride * width},
               is_padding);
    copy_piece(self, to + loop->size * loop->dst_stride, from + (loop->size - 1) * loop->src_stride,
               (aiv_bursts){loop->right_padding, width, dst_step, 0}, has_constant_sides);
}

static void copy_rows(nd_copy *self, int64_t rows) {
    const aiv_nd_params *params = self->params;
    for (int64_t row = 0; row < rows; row++) {
        int64_t to = 0;
        int64_t from = 0;
        bool is_outside = false;
        for (int64_t axis = 1, rest = row; axis < params->rank; axis++) {
            const aiv_nd_loop *loop = &params->loops[axis];
            const int64_t place = rest % padded_size(loop);
            const int64_t nearest = min64(max64(place - loop->left_padding, 0), loop->size - 1);
            rest /= padded_size(loop);
            to += place * loop->dst_stride;
            from += nearest * loop->src_stride;
            is_outside = is_outside || nearest != place - loop->left_padding;
        }
        copy_row(self, to, from, is_outside && !params->pads_with_nearest);
    }
}

void aiv_data_copy_nd_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_global src,
                         const aiv_nd_params *params) {
    aiv_begin(core, "DataCopy", where);
    aiv_need_form(core, core->chip->has_nd_copies);
    const int64_t width = aiv_dtype_bytes(aiv_need_dtype(core, dst.view, AIV_ANY & ~AIV_B4));
    aiv_need_same_dtype(core, dst.view, src.view);
    aiv_need_range(core, "the rank", params->rank, 1, AIV_ND_DMA_MOST_LOOPS);
    int64_t elements = 1;
    for (const aiv_nd_loop *loop = params->loops; loop < params->loops + params->rank; loop++) {
        aiv_need_range(core, "a loop's src_stride", loop->src_stride, 0, MOST_GM_STRIDE);
        aiv_need_range(core, "a loop's dst_stride", loop->dst_stride, 0, MOST_ND_SIZE);
        aiv_need_range(core, "a loop's size", loop->size, 0, MOST_ND_SIZE);
        aiv_need_range(core, "a loop's left_padding", loop->left_padding, 0, UINT8_MAX);
        aiv_need_range(core, "a loop's right_padding", loop->right_padding, 0, UINT8_MAX);
        aiv_need_range(core, "a loop's reach in GM", max64(loop->size - 1, 0) * loop->src_stride, 0,
                       MOST_GM_STRIDE);
        elements = loop->size == 0 ? 0 : min64(elements * padded_size(loop), INT32_MAX);
    }
    if (elements == 0) {
        aiv_need_in_ub(core, "dst", dst.view);
        return;
    }
    (void)aiv_locate(core, "dst", dst.view, 0, AIV_BLOCK);
    aiv_need_range(core, "the number of elements", elements, 1, core->ub_capacity / width);
    nd_copy self = {core, params, dst.view, src.view, width, elements * width};
    copy_rows(&self, elements / padded_size(&params->loops[0]));
}

static void begin_loop_mode(aiv_core *core, const char *instruction, aiv_where where,
                            aiv_copy_direction direction) {
    aiv_begin(core, instruction, where);
    aiv_need_form(core, core->chip->has_nd_copies);
    aiv_need_range(core, "the direction", direction, AIV_UB_TO_OUT, AIV_OUT_TO_UB);
}

void aiv_set_loop_mode_fn(aiv_core *core, aiv_where where, aiv_loop_mode_params params,
                          aiv_copy_direction direction) {
    begin_loop_mode(core, "SetLoopModePara", where, direction);
    const int64_t most_src = direction == AIV_OUT_TO_UB ? MOST_GM_STRIDE : MOST_LOOP_SIZE;
    const int64_t most_dst = direction == AIV_OUT_TO_UB ? MOST_LOOP_SIZE : MOST_GM_STRIDE;
    aiv_need_range(core, "loop1_size", params.loop1_size, 0, MOST_LOOP_SIZE);
    aiv_need_range(core, "loop2_size", params.loop2_size, 0, MOST_LOOP_SIZE);
    aiv_need_range(core, "loop1_src_stride", params.loop1_src_stride, 0, most_src);
    aiv_need_range(core, "loop1_dst_stride", params.loop1_dst_stride, 0, most_dst);
    aiv_need_range(core, "loop2_src_stride", params.loop2_src_stride, 0, most_src);
    aiv_need_range(core, "loop2_dst_stride", params.loop2_dst_stride, 0, most_dst);
    core->registers.has_loops[direction] = true;
    core->registers.loops[direction] = params;
}

void aiv_reset_loop_mode_fn(aiv_core *core, aiv_where where, aiv_copy_direction direction) {
    begin_loop_mode(core, "ResetLoopModePara", where, direction);
    core->registers.has_loops[direction] = false;
}
