/* Brcb and Transpose. */
#include "vector_isa/instructions/permute.h"

#include <string.h>

static bool overlap_note(aiv_core *core, aiv_view dst, const aiv_footprint *written,
                         const aiv_footprint *read, aiv_note *note) {
    aiv_span shared;
    if (!aiv_spans_meet(written->hull, read->hull) ||
        !aiv_footprints_meet(written, read, &shared)) {
        return false;
    }
    *note = aiv_ub_note(core, AIV_OVERLAP, dst, shared);
    note->fix = "write to a separate buffer";
    return true;
}

#define OVERLAP_MESSAGE "%s: dst overlaps a source in '%s', which this instruction does not allow"

void aiv_check_apart(aiv_core *core, aiv_view dst, const aiv_footprint *written,
                     const aiv_footprint *read) {
    aiv_note note;
    if (core->checking && overlap_note(core, dst, written, read, &note)) {
        aiv_report(core, note, OVERLAP_MESSAGE, core->instruction, note.buffer);
    }
}

void aiv_need_apart(aiv_core *core, aiv_view dst, const aiv_footprint *written,
                    const aiv_footprint *read) {
    aiv_note note;
    if (overlap_note(core, dst, written, read, &note)) {
        aiv_fault(core, note, OVERLAP_MESSAGE, core->instruction, note.buffer);
    }
}

void aiv_clobber(aiv_core *core, aiv_view tmp, int64_t bytes) {
    const aiv_span span = aiv_touch_dense(core, "tmp", tmp, AIV_V_WRITE, bytes, AIV_BLOCK);
    memset(core->ub + span.begin, AIV_POISON, (size_t)bytes);
    if (core->checking) {
        const aiv_origin origin = {AIV_CLOBBERED, aiv_buffer_of(core, tmp)->name, core->where,
                                   NULL};
        aiv_shadow_fill(&core->shadow, span, aiv_shadow_origin(&core->shadow, origin));
    }
}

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

void aiv_brcb_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                 int64_t repeat_times, int64_t dst_blk_stride, int64_t dst_rep_stride) {
    aiv_begin(core, "Brcb", where);
    (void)aiv_need_dtype(core, dst.view, AIV_MOVABLE);
    aiv_need_same_dtype(core, dst.view, src.view);
    aiv_need_range(core, "repeat_times", repeat_times, 0, AIV_MOST_REPEATS);
    aiv_need_unary_strides(core, &(aiv_unary_repeat_params){dst_blk_stride, 0, dst_rep_stride, 0},
                           4095);
    if (repeat_times == 0) {
        return;
    }
    const int64_t width = aiv_width_of(dst.view);
    const int64_t elements = repeat_times * AIV_BLOCKS_PER_REPEAT;
    aiv_footprint read = aiv_dense(0, elements * width);
    const int64_t from = aiv_touch(core, "src", src.view, AIV_V_READ, &read, AIV_BLOCK);
    const aiv_repeats repeats = aiv_repeats_of_count(repeat_times * AIV_REPEAT / width, width);
    aiv_operand out;
    aiv_operand_init(&out, dst.view, dst_blk_stride, dst_rep_stride);
    aiv_touch_operand(core, "dst", &out, AIV_V_WRITE, &repeats);
    aiv_need_apart(core, dst.view, &out.bytes, &read);
    aiv_charge_class(core, dst.view, AIV_COST_MOVE, repeat_times);
    const bool is_defined = !core->checking || aiv_shadow_of(&core->shadow, &read) == 0;
    for (int64_t i = 0; i < elements; i++) {
        const int64_t to = out.address + (i >> 3) * out.rep_step + (i & 7) * out.blk_step;
        fill_block(core->ub + to, core->ub + from + i * width, width);
        if (!is_defined) {
            aiv_shadow_fill(&core->shadow, (aiv_span){to, to + AIV_BLOCK},
                            aiv_shadow_of_span(&core->shadow, (aiv_span){from + i * width,
                                                                         from + (i + 1) * width}));
        }
    }
    if (core->checking && is_defined) {
        aiv_shadow_define(&core->shadow, &out.bytes);
    }
}

/* `count` packed matrices, each transposed. */
typedef struct matrices {
    int64_t count, rows, columns, width;
} matrices;

static void transpose_all(const aiv_core *core, uint8_t *to, const uint8_t *from, matrices shape) {
    const int64_t bytes = shape.rows * shape.columns * shape.width;
    for (int64_t i = 0; i < shape.count; i++) {
        core->lanes->transpose[log2_of(shape.width)](to + i * bytes, shape.rows, from + i * bytes,
                                                     shape.columns, shape.rows, shape.columns);
    }
}

static void transpose_shadow(aiv_core *core, aiv_span written, aiv_span read, matrices shape) {
    if (aiv_shadow_of_span(&core->shadow, read) == 0) {
        aiv_shadow_fill(&core->shadow, written, 0);
        return;
    }
    uint8_t *moved = core->scratch + (read.end - read.begin);
    const aiv_origin_id origin = aiv_shadow_load(&core->shadow, read, core->scratch);
    transpose_all(core, moved, core->scratch, shape);
    aiv_shadow_store(&core->shadow, written, moved, origin);
}

static void transpose(aiv_core *core, aiv_view dst, aiv_view src, matrices shape,
                      bool may_be_in_place) {
    aiv_need_same_dtype(core, dst, src);
    const int64_t bytes = shape.count * shape.rows * shape.columns * shape.width;
    aiv_footprint read = aiv_dense(0, bytes);
    aiv_footprint written = read;
    const int64_t from = aiv_touch(core, "src", src, AIV_V_READ, &read, AIV_BLOCK);
    const int64_t to = aiv_touch(core, "dst", dst, AIV_V_WRITE, &written, AIV_BLOCK);
    const bool is_in_place = may_be_in_place && to == from;
    if (!is_in_place) {
        aiv_need_apart(core, dst, &written, &read);
    }
    aiv_charge_class(core, dst, AIV_COST_TRANSPOSE, units_of(bytes, AIV_REPEAT));
    if (core->checking) {
        transpose_shadow(core, written.hull, read.hull, shape);
    }
    transpose_all(core, core->ub + to,
                  is_in_place ? memcpy(core->scratch, core->ub + from, (size_t)bytes)
                              : core->ub + from,
                  shape);
}

void aiv_transpose_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src) {
    enum { DTYPES = AIV_B16 & ~AIV_BF16 };
    aiv_begin(core, "Transpose", where);
    (void)aiv_need_dtype(core, dst.view, (aiv_dtypes){DTYPES, DTYPES});
    transpose(core, dst.view, src.view, (matrices){1, 16, 16, 2}, true);
}

void aiv_transpose_ext_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                          aiv_local tmp, aiv_transpose_params params) {
    enum { DTYPES = AIV_INTS8 | AIV_B16 | AIV_B32, MOST = 4095 };
    aiv_begin(core, "Transpose", where);
    const aiv_dtype dtype =
        aiv_need_dtype(core, dst.view, (aiv_dtypes){DTYPES & ~AIV_BF16, DTYPES});
    aiv_need_range(core, "type", params.type, AIV_TRANSPOSE_NCHW2NHWC, AIV_TRANSPOSE_NHWC2NCHW);
    aiv_need_range(core, "n", params.n, 0, UINT16_MAX);
    aiv_need_range(core, "c", params.c, 0, MOST);
    aiv_need_range(core, "h", params.h, 0, MOST);
    aiv_need_range(core, "w", params.w, 0, MOST);
    const int64_t plane = params.h * params.w;
    const int64_t width = aiv_width_of(dst.view);
    aiv_need_range(core, "h * w", plane, 0, MOST);
    if (params.n * params.c * plane == 0) {
        return;
    }
    if (plane * width % AIV_BLOCK != 0) {
        aiv_fault(core, (aiv_note){.kind = AIV_MISALIGNED},
                  "Transpose: h * w is %" PRId64 " bytes, which is not a multiple of 32",
                  plane * width);
    }
    aiv_clobber(core, tmp.view, aiv_transpose_tmp_bytes(dtype, params.type, params.c));
    const bool to_last = params.type == AIV_TRANSPOSE_NCHW2NHWC;
    transpose(core, dst.view, src.view,
              (matrices){params.n, to_last ? params.c : plane, to_last ? plane : params.c, width},
              false);
}
