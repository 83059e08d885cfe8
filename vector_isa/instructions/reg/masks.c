/* Making masks, rearranging them, and moving them to and from UB. */
#include "vector_isa/instructions/reg/value.h"

static const int64_t MASK_BITS = AIV_REG_BYTES;

static uint64_t *plane_of(aiv_reg_mask *mask, int plane) {
    return plane == AIV_DATA ? mask->bits : mask->undefined;
}

static void set_bit(uint64_t *words, int64_t bit, bool value) {
    words[bit / 64] |= (uint64_t)value << bit % 64;
}

void aiv_reg_declare_lanes(aiv_reg_mask *dst, int32_t width, uint32_t lanes, int32_t step) {
    aiv_reg_declare_mask(dst);
    const int64_t end = min64((int64_t)lanes * width, MASK_BITS);
    if (step == 1 && end == MASK_BITS) {
        const uint64_t all = aiv_every_nth_bit(width);
        const uint64_t bits[] = {all, all, all, all};
        memcpy(dst->bits, bits, sizeof bits);
        memset(dst->undefined, 0, sizeof dst->undefined);
        memset(&dst->past, 0, sizeof dst->past);
        return;
    }
    *dst = (aiv_reg_mask){0};
    for (int64_t i = 0; step == 1 && 64 * i < end; i++) {
        dst->bits[i] = aiv_every_nth_bit(width) & UINT64_MAX >> max64(64 * (i + 1) - end, 0);
    }
    for (int64_t bit = 0; step > 1 && bit < end; bit += (int64_t)width * step) {
        set_bit(dst->bits, bit, true);
    }
}

void aiv_reg_mask_interleave(bool undoes, int32_t width, aiv_reg_mask *dst0, aiv_reg_mask *dst1,
                             const aiv_reg_mask *src0, const aiv_reg_mask *src1) {
    aiv_core *core = AIV_REG_ENTER(undoes ? "Reg::DeInterleave" : "Reg::Interleave");
    aiv_reg_charge(core, AIV_COST_MOVE);
    aiv_reg_mask in[2] = {aiv_mask_of(core, src0), aiv_mask_of(core, src1)};
    const aiv_reg_past past = aiv_past_of_both(in[0].past, in[1].past);
    aiv_reg_mask out[2] = {{.past = past}, {.past = past}};
    const uint64_t lane = (UINT64_C(1) << width) - 1;
    for (int plane = 0; plane < aiv_planes_of(past); plane++) {
        for (int64_t zipped = 0, i = 0; zipped < 2 * MASK_BITS; zipped += width, i++) {
            const int64_t apart = i % 2 * MASK_BITS + i / 2 * width;
            const int64_t from = undoes ? zipped : apart;
            const int64_t to = undoes ? apart : zipped;
            const uint64_t word = plane_of(&in[from / MASK_BITS], plane)[from % MASK_BITS / 64];
            plane_of(&out[to / MASK_BITS], plane)[to % MASK_BITS / 64] |= (word >> from % 64 & lane)
                                                                          << to % 64;
        }
    }
    aiv_set_mask(dst0, &out[0]);
    aiv_set_mask(dst1, &out[1]);
}

/* The even bits of `words` words, side by side. */
static void keep_even_bits(void *to, const void *from, int64_t words) {
    for (int64_t i = 0; i < words; i++) {
        aiv_write_bits(to, i, 4, aiv_even_bits(aiv_read_bits(from, i, 8)));
    }
}

void aiv_reg_mask_pack(bool is_high, aiv_reg_mask *dst, const aiv_reg_mask *src) {
    aiv_core *core = AIV_REG_ENTER("Reg::Pack");
    aiv_reg_charge(core, AIV_COST_MOVE);
    aiv_reg_mask in = aiv_mask_of(core, src);
    aiv_reg_mask out = {.past = in.past};
    for (int plane = 0; plane < AIV_PLANES; plane++) {
        keep_even_bits(plane_of(&out, plane) + (is_high ? 2 : 0), plane_of(&in, plane), 4);
    }
    aiv_set_mask(dst, &out);
}

void aiv_reg_mask_unpack(bool is_high, aiv_reg_mask *dst, const aiv_reg_mask *src) {
    aiv_core *core = AIV_REG_ENTER("Reg::UnPack");
    aiv_reg_charge(core, AIV_COST_MOVE);
    aiv_reg_mask in = aiv_mask_of(core, src);
    aiv_reg_mask out = {.past = in.past};
    for (int plane = 0; plane < AIV_PLANES; plane++) {
        for (int64_t i = 0; i < 4; i++) {
            plane_of(&out, plane)[i] =
                aiv_spread_bits(aiv_read_bits(plane_of(&in, plane), i + (is_high ? 4 : 0), 4));
        }
    }
    aiv_set_mask(dst, &out);
}

/* Each bit `width` times, to fill a mask. */
static void repeat_bits(uint64_t *to, const uint8_t *from, int64_t width) {
    for (int64_t i = 0; i < 4; i++) {
        to[i] = aiv_read_bits(from, i, 8 / width);
        for (int64_t done = 1; done < width; done *= 2) {
            to[i] = aiv_spread_bits(to[i]) * 3;
        }
    }
}

static void vector_mask_bits(const aiv_core *core, uint64_t bits[2]) {
    bits[0] = core->mask.low;
    bits[1] = core->mask.high;
    if (core->mask.kind == AIV_MASK_LANES) {
        bits[0] = bits[1] = 0;
        for (int64_t i = 0; i < 128; i++) {
            set_bit(bits, i, (uint64_t)i < core->mask.low);
        }
    }
}

void aiv_reg_mask_from_bits(int32_t width, aiv_reg_mask *dst, const aiv_reg *src, int32_t index) {
    aiv_core *core = AIV_REG_ENTER(src != NULL ? "Reg::MaskGenWithRegTensor" : "Reg::MoveMask");
    aiv_reg_charge(core, AIV_COST_MOVE);
    const int64_t bytes = AIV_REG_MASK_BYTES / width;
    aiv_need_range(aiv_reg_locate(core), "the offset", index, 0, AIV_REG_BYTES / bytes - 1);
    aiv_source in;
    aiv_source_of(core, &in, AIV_UINT8, src);
    uint64_t bits[2];
    if (src == NULL) {
        vector_mask_bits(core, bits);
        in.plane[AIV_DATA] = (const uint8_t *)bits;
    }
    aiv_reg_mask out = {.past = in.past};
    for (int plane = 0; plane < AIV_PLANES; plane++) {
        repeat_bits(plane_of(&out, plane), in.plane[plane] + index * bytes, width);
    }
    aiv_set_mask(dst, &out);
}

void aiv_reg_load_mask(aiv_reg_mask *dst, const void *address, int32_t bytes) {
    aiv_core *core = AIV_REG_ENTER("Reg::LoadAlign");
    core->vector.loads++;
    uint8_t undefined[2 * AIV_REG_MASK_BYTES];
    const int64_t at = aiv_reg_address(core, address, min64(bytes, AIV_BLOCK));
    aiv_reg_access access = {
        .address = at, .bytes = bytes, .base = at, .reg = (uintptr_t)dst, .undefined = undefined};
    const uint8_t *in[AIV_PLANES] = {aiv_reg_read_ub(core, &access), undefined};
    aiv_reg_mask out = {.past = access.past};
    for (int plane = 0; plane < aiv_planes_of(out.past); plane++) {
        if (bytes > AIV_REG_MASK_BYTES) {
            keep_even_bits(plane_of(&out, plane), in[plane], 8);
        } else {
            repeat_bits(plane_of(&out, plane), in[plane], AIV_REG_MASK_BYTES / bytes);
        }
    }
    aiv_set_mask(dst, &out);
}

void aiv_value_of_mask(aiv_core *core, aiv_value *value, const aiv_reg_mask *mask, int64_t bytes) {
    aiv_reg_mask in = aiv_mask_of(core, mask);
    value->past = in.past;
    for (int plane = 0; plane < AIV_PLANES; plane++) {
        memcpy(value->plane[plane], plane_of(&in, plane), AIV_REG_MASK_BYTES);
        for (int64_t left = AIV_REG_MASK_BYTES; left > bytes; left /= 2) {
            keep_even_bits(value->plane[plane], value->plane[plane], left / 8);
        }
    }
}

void aiv_reg_store_mask(void *address, const aiv_reg_mask *src, int32_t bytes) {
    aiv_core *core = AIV_REG_ENTER("Reg::StoreAlign");
    core->vector.stores++;
    aiv_value value;
    aiv_value_of_mask(core, &value, src, bytes);
    const int64_t at = aiv_reg_address(core, address, bytes);
    aiv_store_value(
        core, &value, 0,
        (aiv_reg_access){.address = at, .bytes = bytes, .base = at, .reg = (uintptr_t)src});
}
