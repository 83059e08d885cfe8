/* DataCopy and DataCopyPad between GM and UB. */
#include "aivsim/dma.h"

#include "vector_isa/check/gm_shadow.h"
#include "vector_isa/core/flags.h"
#include "vector_isa/instructions/atomics.h"
#include "vector_isa/instructions/permute.h"
#include "vector_isa/support/transfer.h"

#include <string.h>

enum { MOST_BURSTS = 4095, MOST_PAD_BYTES = 2097151 };

/* An output this large would only push everything else out of the host's caches. */
enum { LEAST_STREAMED_RESULT = 8 << 20 };

/* What DataCopyPad puts around each burst in UB. */
typedef struct padding {
    int64_t left;
    int64_t after; /* the right padding and the bytes that round the burst up to a block */
    bool only_at_end;
    bool has_value, repeats_first;
    uint64_t value;
} padding;

static void fill_elements(uint8_t *to, int64_t bytes, const void *element, int64_t width) {
    for (int64_t at = 0; at < bytes; at++) {
        to[at] = ((const uint8_t *)element)[at & (width - 1)];
    }
}

static void pad_bursts(aiv_core *core, aiv_view dst, int64_t address, const aiv_bursts *copy,
                       const padding *pad) {
    const int64_t width = aiv_width_of(dst);
    const aiv_origin source = {AIV_DMA_PADDING, aiv_buffer_of(core, dst)->name, core->where, NULL};
    const aiv_origin_id origin =
        core->checking && !pad->has_value ? aiv_shadow_origin(&core->shadow, source) : 0;
    for (int64_t k = pad->only_at_end ? copy->count - 1 : 0; k < copy->count; k++) {
        const int64_t start = address + k * copy->dst_step;
        const aiv_span parts[2] = {
            {start, start + pad->left},
            {start + pad->left + copy->bytes, start + pad->left + copy->bytes + pad->after}};
        const void *element =
            pad->repeats_first ? (const void *)(core->ub + start) : (const void *)&pad->value;
        for (int i = pad->left > 0 ? 0 : 1; i < 2; i++) {
            fill_elements(core->ub + parts[i].begin, parts[i].end - parts[i].begin, element, width);
            if (core->checking) {
                aiv_shadow_fill(&core->shadow, parts[i], origin);
            }
        }
    }
}

static void copy_in(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy,
                    const padding *pad) {
    aiv_footprint read;
    aiv_set_bursts(&read, copy->count, copy->src_step, copy->bytes);
    const aiv_gm *gm = aiv_touch_gm(core, "src", src, AIV_MTE2_READ, &read, 1);
    aiv_footprint written;
    aiv_set_bursts(&written, copy->count, copy->dst_step, pad->left + copy->bytes + pad->after);
    const int64_t address = aiv_touch(core, "dst", dst, AIV_MTE2_WRITE, &written, AIV_BLOCK);
    aiv_buffer_of(core, dst)->written_at =
        aiv_charge_copy(core, AIV_PIPE_MTE2, copy->count * copy->bytes);
    aiv_transfer(core->ub + address + pad->left, gm->data + src.offset, copy);
    if (core->checking && gm->defined == NULL) {
        aiv_define(core, dst, &written);
    }
    for (int64_t k = 0; gm->defined != NULL && k < copy->count; k++) {
        const int64_t from = src.offset + k * copy->src_step;
        aiv_gm_shadow_read(core, address + pad->left + k * copy->dst_step, gm,
                           (aiv_span){from, from + copy->bytes});
    }
    if (pad->left + pad->after > 0) {
        pad_bursts(core, dst, address, copy, pad);
    }
}

static void follow_copy_out(aiv_core *core, aiv_gm *gm, aiv_view src, const aiv_footprint *written,
                            const aiv_footprint *read, const aiv_bursts *copy) {
    const bool is_atomic = core->atomic.set_at != NULL;
    if (aiv_is_defined(core, src, read)) {
        for (aiv_run_cursor cursor = {0}; aiv_next_run(written, &cursor);) {
            aiv_gm_shadow_define(core, gm, cursor.run, is_atomic);
        }
        return;
    }
    for (int64_t k = 0; k < copy->count; k++) {
        const int64_t to = written->hull.begin + k * copy->dst_step;
        aiv_gm_shadow_write(core, gm, (aiv_span){to, to + copy->bytes},
                            read->hull.begin + k * copy->src_step, is_atomic);
    }
}

static void copy_out(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy) {
    const bool is_atomic = aiv_writes_atomically(core, dst);
    if (copy->count > 1 && copy->bytes % AIV_BLOCK != 0) {
        core->spaced_rows_serial = core->serial;
    }
    aiv_footprint read;
    aiv_set_bursts(&read, copy->count, copy->src_step, copy->bytes);
    const int64_t address = aiv_touch(core, "src", src, AIV_MTE3_READ, &read, AIV_BLOCK);
    aiv_footprint written;
    aiv_set_bursts(&written, copy->count, copy->dst_step, copy->bytes);
    aiv_gm *gm = aiv_touch_gm(core, "dst", dst, is_atomic ? AIV_ATOMIC_WRITE : AIV_MTE3_WRITE,
                              &written, is_atomic ? aiv_width_of(dst) : 1);
    (void)aiv_charge_copy(core, AIV_PIPE_MTE3, copy->count * copy->bytes);
    if (is_atomic) {
        aiv_combine_bursts(core, gm->data + dst.offset, core->ub + address, copy);
    } else if (gm->role == AIV_GM_RESULT && gm->bytes >= LEAST_STREAMED_RESULT) {
        aiv_transfer_streaming(gm->data + dst.offset, core->ub + address, copy);
    } else {
        aiv_transfer(gm->data + dst.offset, core->ub + address, copy);
    }
    if (core->checking) {
        follow_copy_out(core, gm, src, &written, &read, copy);
    }
}

static void copy_within_ub(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy) {
    aiv_footprint read;
    aiv_set_bursts(&read, copy->count, copy->src_step, copy->bytes);
    const int64_t from = aiv_touch(core, "src", src, AIV_V_READ, &read, AIV_BLOCK);
    aiv_footprint written;
    aiv_set_bursts(&written, copy->count, copy->dst_step, copy->bytes);
    const int64_t to = aiv_touch(core, "dst", dst, AIV_V_WRITE, &written, AIV_BLOCK);
    aiv_charge_class(core, dst, AIV_COST_MOVE, copy->count * units_of(copy->bytes, AIV_REPEAT));
    const bool is_defined = !core->checking || aiv_is_defined(core, src, &read);
    /* Moving data down is safe, since each repeat reads before it writes; moving it up is not. */
    if (to > from || copy->dst_step > copy->src_step) {
        aiv_check_apart(core, dst, &written, &read);
    }
    for (int64_t k = 0; k < copy->count; k++) {
        memmove(core->ub + to + k * copy->dst_step, core->ub + from + k * copy->src_step,
                (size_t)copy->bytes);
        if (!is_defined) {
            aiv_shadow_copy(&core->shadow, to + k * copy->dst_step, from + k * copy->src_step,
                            copy->bytes);
        }
    }
    if (core->checking && is_defined) {
        aiv_define(core, dst, &written);
    }
}

static void begin_copy(aiv_core *core, const char *instruction, aiv_where where, aiv_view dst,
                       aiv_view src) {
    aiv_begin(core, instruction, where);
    (void)aiv_need_dtype(core, dst, (aiv_dtypes){AIV_ANY, AIV_ANY});
    if (aiv_space_of(dst) == AIV_NOWHERE || aiv_space_of(src) == AIV_NOWHERE ||
        (aiv_space_of(dst) == AIV_GM && aiv_space_of(src) == AIV_GM)) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_BAD_ARGUMENT,
                       .fix = "copy through UB, and skip optional tensors that were not given"},
            "%s needs a tensor in UB on one side, and one in UB or GM on the other", instruction);
    }
    aiv_need_same_dtype(core, dst, src);
}

static void copy_blocks(aiv_core *core, aiv_view dst, aiv_view src, aiv_data_copy_params params) {
    aiv_need_range(core, "block_count", params.block_count, 0, MOST_BURSTS);
    aiv_need_range(core, "block_len", params.block_len, 0, UINT16_MAX);
    aiv_need_range(core, "src_stride", params.src_stride, 0, UINT16_MAX);
    aiv_need_range(core, "dst_stride", params.dst_stride, 0, UINT16_MAX);
    if (params.block_count == 0 || params.block_len == 0) {
        return;
    }
    const aiv_bursts copy = {params.block_count, params.block_len * AIV_BLOCK,
                             (params.block_len + params.dst_stride) * AIV_BLOCK,
                             (params.block_len + params.src_stride) * AIV_BLOCK};
    if (aiv_space_of(src) == AIV_GM) {
        (void)aiv_locate_gm(core, "src", src, 0, aiv_width_of(src));
        copy_in(core, dst, src, &copy, &(padding){0});
    } else if (aiv_space_of(dst) == AIV_GM) {
        (void)aiv_locate_gm(core, "dst", dst, 0, aiv_width_of(dst));
        copy_out(core, dst, src, &copy);
    } else {
        copy_within_ub(core, dst, src, &copy);
    }
}

void aiv_data_copy_blocks_fn(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src,
                             aiv_data_copy_params params) {
    begin_copy(core, "DataCopy", where, dst, src);
    copy_blocks(core, dst, src, params);
}

void aiv_data_copy_fn(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src, int64_t count) {
    begin_copy(core, "DataCopy", where, dst, src);
    aiv_need_range(core, "count", count, 0, UINT32_MAX);
    const int64_t bytes = count * aiv_width_of(dst);
    const int64_t lost = bytes % AIV_BLOCK;
    if (lost != 0) {
        const char *name =
            aiv_space_of(dst) == AIV_GM
                ? aiv_locate_gm(core, "dst", dst, 0, 1)->name
                : (aiv_locate(core, "dst", dst, 0, AIV_BLOCK), aiv_buffer_of(core, dst)->name);
        aiv_report(core,
                   (aiv_note){.kind = AIV_DROPPED_TAIL,
                              .buffer = name,
                              .bytes = {dst.offset + bytes - lost, dst.offset + bytes}},
                   "DataCopy moves whole 32-byte blocks, so the last %" PRId64 " of %" PRId64
                   " elements never reach '%s'",
                   lost / aiv_width_of(dst), count, name);
    }
    copy_blocks(core, dst, src, (aiv_data_copy_params){1, bytes / AIV_BLOCK, 0, 0});
}

/* Checks DataCopyPad's parameters, and says whether there is anything to do. */
static bool begin_padded(aiv_core *core, aiv_view dst, const aiv_data_copy_params *params) {
    const bool is_inward = aiv_space_of(dst) == AIV_UB;
    const bool is_3510 = core->arch == AIV_ARCH_3510;
    aiv_need_range(core, "block_count", params->block_count, 0, MOST_BURSTS);
    aiv_need_range(core, "block_len", params->block_len, 0, MOST_PAD_BYTES);
    const int64_t most_gm_gap = is_3510 ? (INT64_C(1) << 40) - 1 : UINT32_MAX;
    const int64_t most_ub_gap = is_3510 ? UINT16_MAX : UINT32_MAX;
    aiv_need_range(core, "src_stride", params->src_stride,
                   is_inward && is_3510 ? -params->block_len : 0,
                   is_inward ? most_gm_gap : most_ub_gap);
    aiv_need_range(core, "dst_stride", params->dst_stride, 0,
                   is_inward ? most_ub_gap : most_gm_gap);
    if ((params->block_len & (aiv_width_of(dst) - 1)) != 0) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "give block_len in bytes: the count times the element's size"},
                  "DataCopyPad: a block_len of %" PRId64 " bytes is no whole number of elements",
                  params->block_len);
    }
    return params->block_count > 0 && params->block_len > 0;
}

static padding padding_of(aiv_core *core, aiv_view dst, const aiv_data_copy_params *params,
                          const aiv_pad_params *pad) {
    const int64_t width = aiv_width_of(dst);
    aiv_need_range(core, "left_padding", pad->left_padding, 0, AIV_BLOCK / width);
    aiv_need_range(core, "right_padding", pad->right_padding, 0, AIV_BLOCK / width);
    if (pad->compact) {
        if (core->arch != AIV_ARCH_3510) {
            aiv_fault(
                core,
                (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "copy each row to a block of its own"},
                "%s has no compact DataCopyPad", core->sim->options.device->name);
        }
        const int64_t total = params->block_count * params->block_len;
        return (padding){
            .after = whole_blocks(total) - total, .only_at_end = true, .value = UINT64_MAX};
    }
    const int64_t left = pad->left_padding * width;
    const bool is_asked_for = pad->left_padding + pad->right_padding > 0;
    padding result = {.left = left,
                      .after = whole_blocks(left + params->block_len + pad->right_padding * width) -
                               left - params->block_len,
                      .has_value = is_asked_for && pad->is_pad,
                      .repeats_first = !is_asked_for,
                      .value = UINT64_MAX};
    if (result.has_value) {
        result.value = aiv_scalar_bits(core, aiv_view_dtype(dst), pad->padding_value);
        aiv_need_range(core, "a 64-bit padding_value", width == 8 ? (int64_t)result.value : 0, 0,
                       0);
    }
    return result;
}

static void copy_in_padded(aiv_core *core, aiv_view dst, aiv_view src,
                           const aiv_data_copy_params *params, const aiv_pad_params *asked) {
    const padding pad = padding_of(core, dst, params, asked);
    const int64_t step =
        pad.only_at_end ? params->block_len
                        : pad.left + params->block_len + pad.after + params->dst_stride * AIV_BLOCK;
    copy_in(core, dst, src,
            &(aiv_bursts){params->block_count, params->block_len, step,
                          params->block_len + params->src_stride},
            &pad);
}

void aiv_data_copy_pad_ext_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_global src,
                              aiv_data_copy_params params, aiv_pad_params pad) {
    begin_copy(core, "DataCopyPad", where, dst.view, src.view);
    if (begin_padded(core, dst.view, &params)) {
        copy_in_padded(core, dst.view, src.view, &params, &pad);
    }
}

void aiv_data_copy_pad_fn(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src,
                          aiv_data_copy_params params) {
    begin_copy(core, "DataCopyPad", where, dst, src);
    if (!begin_padded(core, dst, &params)) {
        return;
    }
    if (aiv_space_of(dst) == AIV_UB) {
        copy_in_padded(core, dst, src, &params, &(aiv_pad_params){0});
    } else {
        const int64_t step = whole_blocks(params.block_len) + params.src_stride * AIV_BLOCK;
        copy_out(core, dst, src,
                 &(aiv_bursts){params.block_count, params.block_len,
                               params.block_len + params.dst_stride, step});
    }
}
