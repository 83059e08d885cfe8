/* Brcb and Transpose. */
#include "aivsim/permute.h"
#include "vector_isa/instructions/permute.h"

#include <string.h>

static void fill_block(uint8_t *block, const uint8_t *element, int64_t width) {
    uint64_t word = 0;
    if (width == 4) {
        memcpy(&word, element, 4);
        word |= word << 32;
    } else {
        memcpy(&word, element, (size_t)width);
        word *= width == 1 ? 0x0101010101010101U : width == 2 ? 0x0001000100010001U : 1;
    }
    const uint64_t words[] = {word, word, word, word};
    memcpy(block, words, sizeof words);
}

/* The source's bytes: a copy, if dst overlaps them. */
static const uint8_t *read_first(const aiv_core *core, const aiv_operand *dst,
                                 const aiv_operand *src, const uint8_t *memory) {
    const aiv_span hull = src->bytes.hull;
    return aiv_spans_meet(dst->bytes.hull, hull)
               ? memcpy(core->scratch, memory + hull.begin, (size_t)(hull.end - hull.begin))
               : memory + hull.begin;
}

void aiv_run_permute(aiv_core *core, aiv_effect *effect, aiv_move_fn *move, const void *context) {
    effect->permute.move = move;
    effect->permute.context = context;
    aiv_declare(core, effect);
    if (effect->tmp != NULL) {
        aiv_clobber(core, effect->tmp);
    }
    move(core, context, core->ub, core->ub);
}

typedef struct broadcast {
    aiv_operand dst, src;
    int64_t elements;
} broadcast;

static void spread_elements(const aiv_core *core, const void *context, uint8_t *to,
                            const uint8_t *from) {
    const broadcast *call = context;
    const aiv_operand dst = call->dst;
    const int64_t elements = call->elements;
    from = read_first(core, &dst, &call->src, from);
    for (int64_t i = 0; i < elements; i++) {
        fill_block(to + dst.address + (i >> 3) * dst.rep_step + (i & 7) * dst.blk_step,
                   from + i * dst.width, dst.width);
    }
}

void aiv_brcb_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                 int64_t repeat_times, int64_t dst_blk_stride, int64_t dst_rep_stride) {
    aiv_begin(core, "Brcb", where);
    (void)aiv_need_dtype(core, dst.view, core->chip->dtypes.brcb);
    aiv_need_same_dtype(core, dst.view, src.view);
    aiv_need_range(core, "repeat_times", repeat_times, 0, AIV_MOST_REPEATS);
    aiv_need_unary_strides(core, &(aiv_unary_repeat_params){dst_blk_stride, 0, dst_rep_stride, 0},
                           4095);
    if (repeat_times == 0) {
        aiv_need_both_in_ub(core, dst.view, src.view);
        return;
    }
    const int64_t width = aiv_width_of(dst.view);
    const aiv_repeats repeats = aiv_repeats_of_count(repeat_times * AIV_REPEAT / width, width);
    broadcast call;
    call.elements = repeat_times * AIV_BLOCKS_PER_REPEAT;
    aiv_place_dense(core, "src", &call.src, src.view, AIV_READ, call.elements * width, AIV_BLOCK);
    aiv_operand_init(&call.dst, dst.view, dst_blk_stride, dst_rep_stride);
    aiv_place_repeats(core, "dst", &call.dst, AIV_WRITE, &repeats);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_PERMUTE, &call.dst, &call.src, 1, AIV_COST_MOVE,
                      repeat_times);
    effect.traits = AIV_APART_ONLY;
    aiv_run_permute(core, &effect, spread_elements, &call);
}

/* `count` packed matrices, each transposed. */
typedef struct matrices {
    int64_t count, rows, columns, width;
} matrices;

typedef struct transposition {
    aiv_operand dst, src;
    matrices shape;
} transposition;

static void transpose_all(const aiv_core *core, const void *context, uint8_t *to,
                          const uint8_t *from) {
    const transposition *call = context;
    const matrices shape = call->shape;
    const int64_t bytes = shape.rows * shape.columns * shape.width;
    from = read_first(core, &call->dst, &call->src, from);
    for (int64_t i = 0; i < shape.count; i++) {
        core->lanes->transpose[log2_of(shape.width)](to + call->dst.address + i * bytes, shape.rows,
                                                     from + i * bytes, shape.columns, shape.rows,
                                                     shape.columns);
    }
}

/* Only the form without a tmp may work in place. */
static void transpose(aiv_core *core, aiv_view dst, aiv_view src, matrices shape,
                      const aiv_operand *tmp) {
    aiv_need_same_dtype(core, dst, src);
    const int64_t bytes = shape.count * shape.rows * shape.columns * shape.width;
    transposition call;
    call.shape = shape;
    aiv_place_dense(core, "src", &call.src, src, AIV_READ, bytes, AIV_BLOCK);
    aiv_place_dense(core, "dst", &call.dst, dst, AIV_WRITE, bytes, AIV_BLOCK);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_PERMUTE, &call.dst, &call.src, 1, AIV_COST_TRANSPOSE,
                      units_of(bytes, AIV_REPEAT));
    effect.traits = tmp == NULL && call.dst.address == call.src.address ? 0 : AIV_APART_ONLY;
    effect.tmp = tmp;
    aiv_run_permute(core, &effect, transpose_all, &call);
}

void aiv_transpose_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src) {
    aiv_begin(core, "Transpose", where);
    (void)aiv_need_dtype(core, dst.view, core->chip->dtypes.transpose);
    transpose(core, dst.view, src.view, (matrices){1, 16, 16, 2}, NULL);
}

void aiv_transpose_ext_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                          aiv_local tmp, aiv_transpose_params params) {
    enum { MOST = 4095 };
    aiv_begin(core, "Transpose", where);
    const aiv_dtype dtype = aiv_need_dtype(core, dst.view, core->chip->dtypes.transpose_ext);
    aiv_need_range(core, "type", params.type, AIV_TRANSPOSE_NCHW2NHWC, AIV_TRANSPOSE_NHWC2NCHW);
    aiv_need_range(core, "n", params.n, 0, UINT16_MAX);
    aiv_need_range(core, "c", params.c, 0, MOST);
    aiv_need_range(core, "h", params.h, 0, MOST);
    aiv_need_range(core, "w", params.w, 0, MOST);
    const int64_t plane = params.h * params.w;
    const int64_t width = aiv_width_of(dst.view);
    aiv_need_range(core, "h * w", plane, 0, MOST);
    if (params.n * params.c * plane == 0) {
        aiv_need_both_in_ub(core, dst.view, src.view);
        return;
    }
    if (plane * width % AIV_BLOCK != 0) {
        aiv_fault(core, (aiv_note){.kind = AIV_MISALIGNED},
                  "Transpose: h * w is %" PRId64 " bytes, which is not a multiple of 32",
                  plane * width);
    }
    aiv_operand scratch;
    aiv_place_tmp(core, &scratch, tmp.view, aiv_transpose_tmp_bytes(dtype, params.type, params.c));
    const bool to_last = params.type == AIV_TRANSPOSE_NCHW2NHWC;
    transpose(core, dst.view, src.view,
              (matrices){params.n, to_last ? params.c : plane, to_last ? plane : params.c, width},
              &scratch);
}
