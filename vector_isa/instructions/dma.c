/* DataCopy and DataCopyPad between GM and UB. */
#include "aivsim/dma.h"

#include "aivsim/bits.h"
#include "vector_isa/instructions/atomics.h"
#include "vector_isa/support/transfer.h"

#include <string.h>

enum { MOST_BURSTS = 4095, MOST_PAD_BYTES = 2097151 };

/* An output this large would only push everything else out of the host's caches. */
enum { LEAST_STREAMED_RESULT = 8 << 20 };

typedef struct padding {
    aiv_padding bytes;
    bool repeats_first; /* of the burst's elements, in place of `value` */
    uint64_t value;
} padding;

static void fill_elements(uint8_t *to, int64_t bytes, const void *element, int64_t width) {
    for (int64_t at = 0; at < bytes; at++) {
        to[at] = ((const uint8_t *)element)[at & (width - 1)];
    }
}

static void pad_bursts(uint8_t *to, int64_t width, const aiv_bursts *copy, const padding *pad) {
    for (int64_t k = pad->bytes.only_at_end ? copy->count - 1 : 0; k < copy->count; k++) {
        uint8_t *start = to + k * copy->dst_step;
        const void *element = pad->repeats_first ? (const void *)start : (const void *)&pad->value;
        fill_elements(start, pad->bytes.left, element, width);
        fill_elements(start + pad->bytes.left + copy->bytes, pad->bytes.after, element, width);
    }
}

typedef struct sides {
    aiv_operand dst, src;
} sides;

/* `added` is the padding of each burst in dst. */
AIV_ALWAYS_INLINE void place_sides(aiv_core *core, sides *at, aiv_view dst, aiv_view src,
                                   const aiv_bursts *copy, int64_t added, int64_t gm_align) {
    at->src.view = src;
    aiv_set_bursts(&at->src.bytes, copy->count, copy->src_step, copy->bytes);
    aiv_place_operand(core, "src", &at->src, AIV_READ, aiv_space_of(src) == AIV_GM ? 1 : AIV_BLOCK);
    at->dst.view = dst;
    aiv_set_bursts(&at->dst.bytes, copy->count, copy->dst_step, copy->bytes + added);
    aiv_place_operand(core, "dst", &at->dst, AIV_WRITE,
                      aiv_space_of(dst) == AIV_GM ? gm_align : AIV_BLOCK);
}

AIV_ALWAYS_INLINE void copy_effect(aiv_effect *effect, aiv_pipe pipe, const sides *at,
                                   const aiv_bursts *copy) {
    aiv_effect_init(effect, AIV_FLOW_BURSTS, pipe, &at->dst, &at->src, 1);
    effect->work = copy->count * copy->bytes;
    effect->copy.bursts = copy;
    effect->copy.padding = NULL;
}

static void copy_in(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy,
                    const padding *pad) {
    const int64_t added = pad->bytes.left + pad->bytes.after;
    sides at;
    place_sides(core, &at, dst, src, copy, added, 1);
    aiv_effect effect;
    copy_effect(&effect, AIV_PIPE_MTE2, &at, copy);
    effect.copy.padding = &pad->bytes;
    aiv_declare(core, &effect);
    uint8_t *to = core->ub + at.dst.address;
    aiv_transfer(to + pad->bytes.left, aiv_memory_of(core, &at.src), copy);
    if (added > 0) {
        pad_bursts(to, aiv_width_of(dst), copy, pad);
    }
}

static void copy_out(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy) {
    const bool is_atomic = aiv_writes_atomically(core, dst);
    if (copy->count > 1 && copy->bytes % AIV_BLOCK != 0) {
        core->spaced_rows_serial = core->serial;
    }
    sides at;
    place_sides(core, &at, dst, src, copy, 0, is_atomic ? aiv_width_of(dst) : 1);
    aiv_effect effect;
    copy_effect(&effect, AIV_PIPE_MTE3, &at, copy);
    if (is_atomic) {
        effect.traits = AIV_ATOMIC;
        aiv_await_atomic_turn(core);
    }
    aiv_declare(core, &effect);
    uint8_t *to = aiv_memory_of(core, &at.dst);
    const uint8_t *from = core->ub + at.src.address;
    if (is_atomic) {
        aiv_combine_bursts(core, to, from, copy);
    } else if (at.dst.gm->role == AIV_GM_RESULT && at.dst.gm->bytes >= LEAST_STREAMED_RESULT) {
        aiv_transfer_streaming(to, from, copy);
    } else {
        aiv_transfer(to, from, copy);
    }
}

static void copy_within_ub(aiv_core *core, aiv_view dst, aiv_view src, const aiv_bursts *copy) {
    sides at;
    place_sides(core, &at, dst, src, copy, 0, 1);
    aiv_effect effect;
    copy_effect(&effect, AIV_PIPE_V, &at, copy);
    effect.cost = &core->costs[AIV_COST_MOVE];
    effect.work = copy->count * units_of(copy->bytes, AIV_REPEAT);
    /* Moving data down is safe, since each repeat reads before it writes; moving it up is not. */
    effect.traits =
        at.dst.address > at.src.address || copy->dst_step > copy->src_step ? AIV_APART_ONLY : 0;
    aiv_declare(core, &effect);
    for (int64_t k = 0; k < copy->count; k++) {
        memmove(core->ub + at.dst.address + k * copy->dst_step,
                core->ub + at.src.address + k * copy->src_step, (size_t)copy->bytes);
    }
}

/* Whether there is anything to copy. */
static bool has_bursts(aiv_core *core, aiv_view dst, aiv_view src,
                       const aiv_data_copy_params *params) {
    if (params->block_count > 0 && params->block_len > 0) {
        return true;
    }
    aiv_need_in_ub(core, "dst", dst);
    aiv_need_in_ub(core, "src", src);
    return false;
}

static void begin_copy(aiv_core *core, const char *instruction, aiv_where where, aiv_view dst,
                       aiv_view src) {
    aiv_begin(core, instruction, where);
    (void)aiv_need_dtype(core, dst, AIV_ANY);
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
    if (!has_bursts(core, dst, src, &params)) {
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
        const char *name = aiv_space_of(dst) == AIV_GM
                               ? aiv_locate_gm(core, "dst", dst, 0, 1)->name
                               : (aiv_locate(core, "dst", dst, 0, AIV_BLOCK),
                                  aiv_buffer_name(aiv_buffer_of(core, dst)));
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
static bool begin_padded(aiv_core *core, aiv_view dst, aiv_view src,
                         const aiv_data_copy_params *params) {
    const bool is_inward = aiv_space_of(dst) == AIV_UB;
    aiv_need_range(core, "block_count", params->block_count, 0, MOST_BURSTS);
    aiv_need_range(core, "block_len", params->block_len, 0, MOST_PAD_BYTES);
    aiv_need_range(core, "src_stride", params->src_stride,
                   is_inward && core->chip->has_negative_gm_gap ? -params->block_len : 0,
                   is_inward ? core->chip->most_gm_gap : core->chip->most_ub_gap);
    aiv_need_range(core, "dst_stride", params->dst_stride, 0,
                   is_inward ? core->chip->most_ub_gap : core->chip->most_gm_gap);
    if ((params->block_len & (aiv_width_of(dst) - 1)) != 0) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "give block_len in bytes: the count times the element's size"},
                  "DataCopyPad: a block_len of %" PRId64 " bytes is no whole number of elements",
                  params->block_len);
    }
    return has_bursts(core, dst, src, params);
}

/* `bits` replaces pad->padding_value, unless it is NULL. */
static padding padding_of(aiv_core *core, aiv_view dst, const aiv_data_copy_params *params,
                          const aiv_pad_params *pad, const uint64_t *bits) {
    const int64_t width = aiv_width_of(dst);
    aiv_need_range(core, "left_padding", pad->left_padding, 0, AIV_BLOCK / width);
    aiv_need_range(core, "right_padding", pad->right_padding, 0, AIV_BLOCK / width);
    if (pad->compact) {
        if (!core->chip->has_compact_copy) {
            aiv_fault(
                core,
                (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "copy each row to a block of its own"},
                "%s has no compact DataCopyPad", core->sim->options.device->name);
        }
        const int64_t total = params->block_count * params->block_len;
        return (padding){.bytes = {.after = whole_blocks(total) - total, .only_at_end = true},
                         .value = UINT64_MAX};
    }
    const int64_t left = pad->left_padding * width;
    const int64_t end = whole_blocks(left + params->block_len + pad->right_padding * width);
    const bool is_asked_for = pad->left_padding + pad->right_padding > 0;
    padding result = {.bytes = {.left = left,
                                .after = end - left - params->block_len,
                                .is_defined = is_asked_for && pad->is_pad},
                      .repeats_first = !is_asked_for,
                      .value = UINT64_MAX};
    if (result.bytes.is_defined) {
        result.value =
            bits != NULL ? *bits : aiv_scalar_bits(core, aiv_view_dtype(dst), pad->padding_value);
        aiv_need_range(core, "a 64-bit padding_value", width == 8 ? (int64_t)result.value : 0, 0,
                       0);
    }
    return result;
}

static void copy_padded(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src,
                        const aiv_data_copy_params *params, const aiv_pad_params *asked,
                        const uint64_t *bits) {
    begin_copy(core, "DataCopyPad", where, dst, src);
    if (!begin_padded(core, dst, src, params)) {
        return;
    }
    const bool is_inward = aiv_space_of(dst) == AIV_UB;
    if (is_inward && aiv_space_of(src) != AIV_GM) {
        (void)aiv_locate_gm(core, "src", src, 0, 1);
    }
    const int64_t bytes = params->block_len;
    if (!is_inward) {
        copy_out(core, dst, src,
                 &(aiv_bursts){params->block_count, bytes, bytes + params->dst_stride,
                               whole_blocks(bytes) + params->src_stride * AIV_BLOCK});
        return;
    }
    const padding pad = padding_of(core, dst, params, asked, bits);
    const int64_t step = pad.bytes.only_at_end ? bytes
                                               : pad.bytes.left + bytes + pad.bytes.after +
                                                     params->dst_stride * AIV_BLOCK;
    copy_in(core, dst, src,
            &(aiv_bursts){params->block_count, bytes, step, bytes + params->src_stride}, &pad);
}

void aiv_data_copy_pad_ext_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_global src,
                              aiv_data_copy_params params, aiv_pad_params pad) {
    copy_padded(core, where, dst.view, src.view, &params, &pad, NULL);
}

void aiv_data_copy_pad_bits_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_global src,
                               aiv_data_copy_params params, aiv_pad_params pad, uint64_t bits) {
    copy_padded(core, where, dst.view, src.view, &params, &pad, &bits);
}

void aiv_data_copy_pad_fn(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src,
                          aiv_data_copy_params params) {
    copy_padded(core, where, dst, src, &params, &(aiv_pad_params){0}, NULL);
}
