/* Instructions that move elements between lanes. */
#include "vector_isa/instructions/reg/value.h"

void aiv_reg_broadcast(bool is_high, aiv_reg_type type, aiv_reg *dst, const aiv_reg *src,
                       const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::Duplicate");
    aiv_reg_charge(core, AIV_COST_MOVE);
    const int64_t width = aiv_reg_width(type);
    aiv_on on;
    aiv_source in;
    aiv_value value;
    aiv_on_of(core, &on, type, mask);
    aiv_source_of(core, &in, type, src);
    value.past = in.past;
    for (int plane = 0; plane < aiv_planes_of(in.past); plane++) {
        aiv_pick(value.plane[plane], width,
                 in.plane[plane] + (is_high ? aiv_reg_size(type) - width : 0), 0, width,
                 aiv_reg_lanes(type));
    }
    aiv_set_register(core, type, dst, &value, &on);
}

void aiv_reg_interleave(bool undoes, aiv_reg_type type, aiv_reg *dst0, aiv_reg *dst1,
                        const aiv_reg *src0, const aiv_reg *src1) {
    aiv_core *core = AIV_REG_ENTER(undoes ? "Reg::DeInterleave" : "Reg::Interleave");
    aiv_reg_charge(core, AIV_COST_BINARY);
    const int64_t width = aiv_reg_width(type);
    const int64_t half = aiv_reg_size(type) / 2;
    aiv_source in[2];
    aiv_value out[2];
    aiv_source_of(core, &in[0], type, src0);
    aiv_source_of(core, &in[1], type, src1);
    out[0].past = out[1].past = aiv_past_of_both(in[0].past, in[1].past);
    for (int plane = 0; plane < aiv_planes_of(out[0].past); plane++) {
        for (int64_t i = 0; i < 4; i++) {
            const int64_t to = i / 2;
            const int64_t from = i % 2;
            if (undoes) {
                aiv_pick(out[to].plane[plane] + from * half, width,
                         in[from].plane[plane] + to * width, 2 * width, width, half / width);
            } else {
                aiv_pick(out[to].plane[plane] + from * width, 2 * width,
                         in[from].plane[plane] + to * half, width, width, half / width);
            }
        }
    }
    aiv_set_register(core, type, dst0, &out[0], NULL);
    aiv_set_register(core, type, dst1, &out[1], NULL);
}

static int64_t half_offset(bool is_high, aiv_reg_type wide) {
    return is_high && (wide & AIV_REG_PAIR) == 0 ? AIV_REG_BYTES / 2 : 0;
}

void aiv_reg_pack(bool is_high, aiv_reg_type wide, aiv_reg *dst, const aiv_reg *src) {
    aiv_core *core = AIV_REG_ENTER("Reg::Pack");
    aiv_reg_charge(core, AIV_COST_MOVE);
    const int64_t width = aiv_reg_width(wide);
    aiv_source in;
    aiv_value value;
    aiv_source_of(core, &in, wide, src);
    value.past = in.past;
    for (int plane = 0; plane < aiv_planes_of(in.past); plane++) {
        memset(value.plane[plane], 0, AIV_REG_BYTES);
        aiv_pick(value.plane[plane] + half_offset(is_high, wide), width / 2, in.plane[plane], width,
                 width / 2, aiv_reg_lanes(wide));
    }
    aiv_set_register(core, AIV_UINT8, dst, &value, NULL);
}

void aiv_reg_unpack(bool is_high, aiv_reg_type wide, aiv_reg *dst, const aiv_reg *src) {
    aiv_core *core = AIV_REG_ENTER("Reg::UnPack");
    aiv_reg_charge(core, AIV_COST_MOVE);
    const int64_t width = aiv_reg_width(wide);
    const bool is_signed = aiv_dtype_is_signed_integer(aiv_reg_dtype(wide));
    aiv_source in;
    aiv_value value;
    aiv_source_of(core, &in, AIV_UINT8, src);
    value.past = in.past;
    for (int plane = 0; plane < aiv_planes_of(in.past); plane++) {
        for (int64_t i = 0; i < aiv_reg_lanes(wide); i++) {
            const uint64_t bits =
                aiv_read_bits(in.plane[plane] + half_offset(is_high, wide), i, width / 2);
            aiv_write_bits(value.plane[plane], i, width,
                           is_signed ? (uint64_t)aiv_sign_extend(bits, width / 2) : bits);
        }
    }
    aiv_set_register(core, wide, dst, &value, NULL);
}

/* The first byte of a lane that may be on or off, or `size`. */
static int64_t first_unsure(const aiv_on *on, int64_t size) {
    aiv_span run = {0, 0};
    return on->past.origin != 0 && aiv_next_bits(on->unsure, size, &run) ? run.begin : size;
}

static void count_for_store(aiv_core *core, int64_t bytes) {
    if (core->vector.awaits_store) {
        aiv_report(
            aiv_reg_locate(core),
            (aiv_note){.kind = AIV_UNALIGNED_MISUSE,
                       .fix = "store each result before the next Squeeze, or use NO_STORE_REG"},
            "%s with STORE_REG follows another, with no StoreUnAlign between the two",
            core->instruction);
    }
    core->vector.squeezed_bytes = bytes;
    core->vector.awaits_store = true;
}

void aiv_reg_squeeze(bool counts, aiv_reg_type type, aiv_reg *dst, const aiv_reg *src,
                     const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::Squeeze");
    aiv_reg_charge(core, AIV_COST_GATHER_MASK);
    const int64_t size = aiv_reg_size(type);
    aiv_on on;
    aiv_source in;
    aiv_value value;
    aiv_on_of(core, &on, type, mask);
    aiv_source_of(core, &in, type, src);
    value.past = (aiv_reg_past){in.past.loads | on.past.loads, in.past.origin};
    memset(value.plane, 0, sizeof value.plane);
    int64_t bytes = 0;
    for (aiv_span run = {0, 0}; aiv_next_bits(on.bits, first_unsure(&on, size), &run);) {
        for (int plane = 0; plane < aiv_planes_of(in.past); plane++) {
            memcpy(value.plane[plane] + bytes, in.plane[plane] + run.begin,
                   (size_t)(run.end - run.begin));
        }
        bytes += run.end - run.begin;
    }
    if (on.past.origin != 0) {
        aiv_make_undefined(&value, bytes, size - bytes, on.past.origin);
    }
    if (counts) {
        aiv_reg_need_defined(core, on.past.origin, "its mask");
        count_for_store(core, bytes);
    }
    aiv_set_register(core, type, dst, &value, NULL);
}

void aiv_reg_unsqueeze(aiv_reg_type type, aiv_reg *dst, const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::Unsqueeze");
    aiv_reg_charge(core, AIV_COST_GATHER_MASK);
    const int64_t size = aiv_reg_size(type);
    const int64_t width = aiv_reg_width(type);
    aiv_on on;
    aiv_value value;
    aiv_on_of(core, &on, type, mask);
    uint64_t count = 0;
    for (int64_t i = 0; i < aiv_reg_lanes(type); i++) {
        aiv_write_bits(value.plane[AIV_DATA], i, width, count);
        count += aiv_bit_of(on.bits, i * width) ? 1 : 0;
    }
    value.past = (aiv_reg_past){on.past.loads, 0};
    if (on.past.origin != 0) {
        const int64_t first = first_unsure(&on, size) + width;
        aiv_make_undefined(&value, first, size - first, on.past.origin);
    }
    aiv_set_register(core, type, dst, &value, NULL);
}

void aiv_reg_shuffle(aiv_reg_type type, aiv_reg *dst, const aiv_reg *src, const aiv_reg *index) {
    aiv_core *core = AIV_REG_ENTER("Reg::Gather");
    aiv_reg_charge(core, AIV_COST_BINARY);
    const int64_t width = aiv_reg_width(type);
    const int64_t lanes = aiv_reg_lanes(type);
    aiv_source in;
    aiv_source indices;
    aiv_value value;
    aiv_source_of(core, &in, type, src);
    aiv_source_of(core, &indices, type, index);
    value.past = aiv_past_of_both(in.past, indices.past);
    for (int64_t i = 0; i < lanes; i++) {
        const int64_t from =
            (int64_t)aiv_read_bits(indices.plane[AIV_DATA], i, width) & (lanes - 1);
        for (int plane = 0; plane < aiv_planes_of(value.past); plane++) {
            aiv_copy_element(value.plane[plane] + i * width, in.plane[plane] + from * width, width);
        }
        if (aiv_read_bits(indices.plane[AIV_UNDEFINED], i, width) != 0) {
            aiv_make_undefined(&value, i * width, width, indices.past.origin);
        }
    }
    aiv_set_register(core, type, dst, &value, NULL);
}
