/* Aligned stores. */
#include "vector_isa/instructions/reg/value.h"

void aiv_store_value(aiv_core *core, aiv_value *value, int64_t offset, aiv_reg_access access) {
    access.data = value->plane[AIV_DATA] + offset;
    access.undefined = value->plane[AIV_UNDEFINED] + offset;
    access.past = value->past;
    aiv_reg_write_ub(core, &access);
}

/* Limits a store of `bytes` bytes to those that are on. False if none is. */
static bool limit(aiv_reg_access *access, const uint64_t *on, int64_t bytes) {
    int runs = 0;
    bool is_prefix = false;
    access->bytes = 0;
    for (aiv_span run = {0, 0}; aiv_next_bits(on, bytes, &run); runs++) {
        is_prefix = run.begin == 0;
        access->bytes = run.end;
    }
    access->on = is_prefix ? NULL : on;
    return runs > 0;
}

/* The source in a value. A lane that may be on or off is stored as undefined, and
 * stays in `unsure` only if it is off. */
static void stage(aiv_core *core, aiv_value *value, aiv_on *on, aiv_reg_type type,
                  const aiv_reg *src) {
    const int64_t size = aiv_reg_size(type);
    aiv_source in;
    aiv_source_of(core, &in, type, src);
    aiv_value_of_source(value, &in, size);
    value->past.loads |= on->past.loads;
    aiv_add_unsure(value, on, size);
    for (int64_t i = 0; on->past.origin != 0 && i < size / 64; i++) {
        on->unsure[i] &= ~on->bits[i];
        on->bits[i] |= on->unsure[i];
    }
}

static void pack(aiv_value *value, aiv_on *on, int64_t width, int64_t ratio) {
    for (int plane = 0; plane < aiv_planes_of(value->past); plane++) {
        aiv_narrow(value->plane[plane], width / ratio, value->plane[plane], width);
    }
    for (int64_t words = 4; words > 4 / ratio; words /= 2) {
        for (int64_t i = 0; i < words; i++) {
            aiv_write_bits(on->bits, i, 4, aiv_even_bits(on->bits[i]));
            if (on->past.origin != 0) {
                aiv_write_bits(on->unsure, i, 4, aiv_even_bits(on->unsure[i]));
            }
        }
    }
}

static void interleave(aiv_core *core, aiv_value *value, int64_t width, const aiv_reg *even,
                       const aiv_reg *odd) {
    aiv_source in[2];
    aiv_source_of(core, &in[0], AIV_UINT8, even);
    aiv_source_of(core, &in[1], AIV_UINT8, odd);
    value->past = aiv_past_of_both(in[0].past, in[1].past);
    for (int plane = 0; plane < aiv_planes_of(value->past); plane++) {
        for (int64_t i = 0; i < 2; i++) {
            aiv_pick(value->plane[plane] + i * width, 2 * width, in[i].plane[plane], width, width,
                     AIV_REG_BYTES / width);
        }
    }
}

__attribute__((noinline)) static void store_any(aiv_core *core, aiv_reg_store_kind kind,
                                                aiv_reg_type type, const void *address,
                                                const aiv_reg *const src[2],
                                                const aiv_reg_mask *mask) {
    const int64_t width = aiv_reg_width(type);
    aiv_reg_access access = {.bytes = AIV_MOST_REG_BYTES, .reg = src[0]->identity};
    aiv_value value;
    aiv_on on;
    if (kind == AIV_STORE_INTERLEAVE) {
        interleave(core, &value, width, src[0], src[1]);
    } else {
        aiv_on_of(core, &on, type, kind == AIV_STORE_FIRST ? NULL : mask);
        stage(core, &value, &on, type, src[0]);
        const int64_t ratio = kind == AIV_STORE_PACK4 ? 4 : (kind == AIV_STORE_PACK ? 2 : 1);
        if (ratio > 1) {
            pack(&value, &on, width, ratio);
        }
        if (!limit(&access, on.bits,
                   kind == AIV_STORE_FIRST ? width : aiv_reg_size(type) / ratio)) {
            return;
        }
    }
    access.base = access.address =
        aiv_reg_address(core, address, kind == AIV_STORE_FIRST ? width : AIV_BLOCK);
    if (kind != AIV_STORE_INTERLEAVE && on.past.origin != 0) {
        /* Those lanes keep their bytes, as they do with the checker off. */
        aiv_reg_need_in_ub(core, access.address, access.bytes);
        for (aiv_span run = {0, 0}; aiv_next_bits(on.unsure, access.bytes, &run);) {
            memcpy(value.plane[AIV_DATA] + run.begin, core->ub + access.address + run.begin,
                   (size_t)(run.end - run.begin));
        }
    }
    aiv_store_value(core, &value, 0, access);
}

void aiv_reg_store(aiv_reg_store_kind kind, aiv_reg_type type, void *address, const aiv_reg *src,
                   const aiv_reg *odd, const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::StoreAlign");
    core->vector.stores++;
    aiv_reg_access access;
    access.past = mask != NULL ? aiv_past_of_both(src->past, mask->past) : src->past;
    const bool packs = kind == AIV_STORE_PACK;
    if ((kind != AIV_STORE_NORM && !packs) || access.past.origin != 0 ||
        (type & AIV_REG_PAIR) != 0 || !aiv_has_every_lane(mask, aiv_reg_width(type))) {
        store_any(core, kind, type, address, (const aiv_reg *const[]){src, odd}, mask);
        return;
    }
    access.base = access.address = aiv_reg_address(core, address, AIV_BLOCK);
    uint8_t packed[AIV_REG_BYTES / 2];
    if (packs && aiv_reg_width(type) == 4) {
        core->lanes->reg.pack(packed, src->data);
    } else if (packs) {
        aiv_narrow(packed, aiv_reg_width(type) / 2, src->data, aiv_reg_width(type));
    }
    access.bytes = packs ? AIV_REG_BYTES / 2 : AIV_REG_BYTES;
    access.reg = src->identity;
    access.is_indexed = false;
    access.data = packs ? packed : src->data;
    access.undefined = NULL;
    access.on = NULL;
    aiv_reg_write_ub(core, &access);
}

void aiv_reg_store_blocks(aiv_reg_type type, void *address, const aiv_reg *src, int32_t stride,
                          const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::StoreAlign");
    core->vector.stores++;
    aiv_value value;
    aiv_on on;
    aiv_on_of(core, &on, type, mask);
    stage(core, &value, &on, type, src);
    const int64_t base = aiv_reg_address(core, address, AIV_BLOCK);
    for (int64_t i = 0; i < AIV_BLOCKS_PER_REPEAT; i++) {
        const uint64_t bits = aiv_read_bits(on.bits, i, 4);
        aiv_reg_access access = {
            .address = base + i * stride * AIV_BLOCK, .base = base, .reg = src->identity};
        if (limit(&access, &bits, AIV_BLOCK)) {
            aiv_store_value(core, &value, i * AIV_BLOCK, access);
        }
    }
}
