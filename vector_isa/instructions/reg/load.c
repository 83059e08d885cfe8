/* Aligned loads. They take no mask, so a tail reads whatever lies after its data. */
#include "vector_isa/instructions/reg/value.h"

static int64_t bytes_read(aiv_reg_load_kind kind, int64_t width) {
    switch (kind) {
    case AIV_LOAD_BROADCAST:
        return width;
    case AIV_LOAD_TWICE:
    case AIV_LOAD_UNPACK:
        return AIV_REG_BYTES / 2;
    case AIV_LOAD_UNPACK4:
        return AIV_REG_BYTES / 4;
    case AIV_LOAD_EVERY_OTHER:
    case AIV_LOAD_DEINTERLEAVE:
        return AIV_MOST_REG_BYTES;
    case AIV_LOAD_BLOCK:
        return AIV_BLOCK;
    case AIV_LOAD_FILL_BLOCKS:
        return AIV_BLOCKS_PER_REPEAT * width;
    default:
        return AIV_REG_BYTES;
    }
}

/* Fills `bytes` bytes with one element. */
static void fill(uint8_t *to, const uint8_t *element, int64_t width, int64_t bytes) {
    uint64_t word = aiv_read_bits(element, 0, width);
    for (int64_t filled = width; filled < 8; filled *= 2) {
        word |= word << 8 * filled;
    }
    const uint64_t block[] = {word, word, word, word};
    for (int64_t at = 0; at < bytes; at += AIV_BLOCK) {
        memcpy(to + at, block, sizeof block);
    }
}

static void distribute(aiv_reg_load_kind kind, int64_t width, uint8_t *to, const uint8_t *from) {
    switch (kind) {
    case AIV_LOAD_BROADCAST:
        fill(to, from, width, AIV_REG_BYTES);
        break;
    case AIV_LOAD_TWICE:
        aiv_pick(to, 2 * width, from, width, width, AIV_REG_BYTES / 2 / width);
        aiv_pick(to + width, 2 * width, from, width, width, AIV_REG_BYTES / 2 / width);
        break;
    case AIV_LOAD_EVERY_OTHER:
    case AIV_LOAD_DEINTERLEAVE:
        aiv_pick(to, width, from, 2 * width, width, AIV_REG_BYTES / width);
        break;
    case AIV_LOAD_UNPACK:
    case AIV_LOAD_UNPACK4:
        aiv_widen(to, (kind == AIV_LOAD_UNPACK ? 2 : 4) * width, from, width);
        break;
    case AIV_LOAD_BLOCK:
        aiv_pick(to, AIV_BLOCK, from, 0, AIV_BLOCK, AIV_BLOCKS_PER_REPEAT);
        break;
    case AIV_LOAD_FILL_BLOCKS:
        for (int64_t i = 0; i < AIV_BLOCKS_PER_REPEAT; i++) {
            fill(to + i * AIV_BLOCK, from + i * width, width, AIV_BLOCK);
        }
        break;
    default:
        memcpy(to, from, AIV_REG_BYTES);
    }
}

AIV_ALWAYS_INLINE void set_loaded(const aiv_core *core, aiv_reg_load_kind kind, int64_t width,
                                  aiv_reg *dst, const uint8_t *data, const uint8_t *undefined,
                                  aiv_reg_past past) {
    dst->past = past;
    if (kind == AIV_LOAD_NORM) {
        core->lanes->reg.copy(dst->data, data);
    } else if (kind == AIV_LOAD_UNPACK && width == 2) {
        core->lanes->reg.unpack(dst->data, data);
    } else {
        distribute(kind, width, dst->data, data);
    }
    if (past.origin != 0) {
        distribute(kind, width, dst->undefined, undefined);
    }
}

void aiv_reg_load(aiv_reg_load_kind kind, int32_t width, aiv_reg *dst, aiv_reg *odd,
                  const void *address) {
    aiv_core *core = AIV_REG_ENTER("Reg::LoadAlign");
    core->vector.loads++;
    uint8_t undefined[AIV_MOST_REG_BYTES];
    aiv_reg_access access;
    access.bytes = bytes_read(kind, width);
    access.base = access.address = aiv_reg_address(core, address, min64(access.bytes, AIV_BLOCK));
    access.reg = dst->identity;
    access.is_indexed = false;
    access.undefined = undefined;
    const uint8_t *data = aiv_reg_read_ub(core, &access);
    set_loaded(core, kind, width, dst, data, undefined, access.past);
    if (kind == AIV_LOAD_DEINTERLEAVE) {
        set_loaded(core, kind, width, odd, data + width, undefined + width, access.past);
    }
}

void aiv_load_value(aiv_core *core, aiv_value *value, int64_t offset, aiv_reg_access access) {
    uint8_t undefined[AIV_MOST_REG_BYTES];
    access.undefined = undefined;
    memcpy(value->plane[AIV_DATA] + offset, aiv_reg_read_ub(core, &access), (size_t)access.bytes);
    value->past.loads |= access.past.loads;
    if (access.past.origin != 0) {
        aiv_make_undefined(value, 0, 0, access.past.origin);
        memcpy(value->plane[AIV_UNDEFINED] + offset, undefined, (size_t)access.bytes);
    }
}

void aiv_reg_load_blocks(aiv_reg_type type, aiv_reg *dst, const void *address, int32_t stride,
                         const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::LoadAlign");
    core->vector.loads++;
    aiv_on on;
    aiv_value value;
    aiv_on_of(core, &on, type, mask);
    const int64_t base = aiv_reg_address(core, address, AIV_BLOCK);
    memset(value.plane[AIV_DATA], 0, AIV_REG_BYTES);
    value.past = (aiv_reg_past){on.past.loads, 0};
    for (int64_t i = 0; i < AIV_BLOCKS_PER_REPEAT; i++) {
        if (aiv_read_bits(on.bits, i, 4) != 0) {
            aiv_load_value(core, &value, i * AIV_BLOCK,
                           (aiv_reg_access){.address = base + i * stride * AIV_BLOCK,
                                            .bytes = AIV_BLOCK,
                                            .base = base,
                                            .reg = dst->identity});
        }
    }
    aiv_add_unsure(&value, &on, AIV_REG_BYTES);
    aiv_set_register(core, AIV_UINT8, dst, &value, NULL);
}
