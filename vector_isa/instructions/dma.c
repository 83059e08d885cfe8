/* DataCopy and DataCopyPad between GM and UB. */
#include "aivsim/dma.h"

#include "aivsim/bits.h"
#include "vector_isa/instructions/bursts.h"

enum { MOST_BURSTS = 4095, MOST_PAD_BYTES = 2097151 };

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
        aiv_copy_in(core, dst, src, &copy, &(aiv_pad){0});
    } else if (aiv_space_of(dst) == AIV_GM) {
        (void)aiv_locate_gm(core, "dst", dst, 0, aiv_width_of(dst));
        aiv_copy_out(core, dst, src, &copy);
    } else {
        aiv_copy_within_ub(core, dst, src, &copy);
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
    const int64_t bytes = aiv_array_bytes(aiv_view_dtype(dst), count);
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

static void need_compact(aiv_core *core) {
    if (!core->chip->has_compact_copy) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "copy each row to a block of its own"},
                  "%s has no compact DataCopyPad", core->sim->options.device->name);
    }
}

/* `bits` replaces pad->padding_value, unless it is NULL. */
static aiv_pad padding_of(aiv_core *core, aiv_view dst, const aiv_data_copy_params *params,
                          const aiv_pad_params *pad, const uint64_t *bits) {
    const int64_t width = aiv_width_of(dst);
    aiv_need_range(core, "left_padding", pad->left_padding, 0, AIV_BLOCK / width);
    aiv_need_range(core, "right_padding", pad->right_padding, 0, AIV_BLOCK / width);
    if (pad->compact) {
        need_compact(core);
    }
    const int64_t left = pad->compact ? 0 : pad->left_padding * width;
    const int64_t right = pad->compact ? 0 : pad->right_padding * width;
    const int64_t data = params->block_len * (pad->compact ? params->block_count : 1);
    aiv_pad result = {.bytes = {.left = left,
                                .after = whole_blocks(left + data + right) - left - data,
                                .only_at_end = pad->compact,
                                .repeats_first = !pad->compact && left + right == 0},
                      .value = UINT64_MAX};
    aiv_registers *registers = &core->registers;
    const bool takes_value = left + right > 0 || (pad->is_pad && core->chip->is_pad_fills_block &&
                                                  result.bytes.after > 0);
    if (pad->is_pad && (takes_value || registers->has_pad_value)) {
        registers->pad_value =
            bits != NULL ? *bits : aiv_scalar_bits(core, aiv_view_dtype(dst), pad->padding_value);
    }
    if (takes_value && (pad->is_pad || registers->has_pad_value)) {
        result.bytes.is_defined = true;
        result.bytes.repeats_first = false;
        result.value = registers->pad_value;
        aiv_need_range(core, "a 64-bit padding_value", width == 8 ? (int64_t)result.value : 0, 0,
                       0);
    }
    return result;
}

static void copy_padded(aiv_core *core, aiv_where where, aiv_view dst, aiv_view src,
                        const aiv_data_copy_params *params, const aiv_pad_params *asked,
                        const uint64_t *bits) {
    begin_copy(core, "DataCopyPad", where, dst, src);
    /* One burst uses no stride, and the vendor's templates then pass ones that have wrapped. */
    const aiv_data_copy_params one_burst = {.block_count = 1, .block_len = params->block_len};
    params = core->sim->is_ascend_c && params->block_count == 1 ? &one_burst : params;
    if (!begin_padded(core, dst, src, params)) {
        return;
    }
    const bool is_inward = aiv_space_of(dst) == AIV_UB;
    if (is_inward && aiv_space_of(src) != AIV_GM) {
        (void)aiv_locate_gm(core, "src", src, 0, 1);
    }
    const int64_t bytes = params->block_len;
    if (!is_inward) {
        const int64_t ub_step =
            asked->compact ? bytes : whole_blocks(bytes) + params->src_stride * AIV_BLOCK;
        aiv_copy_out(
            core, dst, src,
            &(aiv_bursts){params->block_count, bytes, bytes + params->dst_stride, ub_step});
        return;
    }
    const aiv_pad pad = padding_of(core, dst, params, asked, bits);
    const int64_t step = pad.bytes.only_at_end ? bytes
                                               : pad.bytes.left + bytes + pad.bytes.after +
                                                     params->dst_stride * AIV_BLOCK;
    aiv_copy_in(core, dst, src,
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

void aiv_data_copy_pad_compact_fn(aiv_core *core, aiv_where where, aiv_global dst, aiv_local src,
                                  aiv_data_copy_params params) {
    aiv_begin(core, "DataCopyPad", where);
    need_compact(core);
    copy_padded(core, where, dst.view, src.view, &params, &(aiv_pad_params){.compact = true}, NULL);
}

void aiv_set_pad_value_fn(aiv_core *core, aiv_where where, uint64_t bits) {
    aiv_begin(core, "SetPadValue", where);
    core->registers.has_pad_value = true;
    core->registers.pad_value = bits;
}
