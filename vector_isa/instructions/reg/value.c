/* Reading and writing registers. */
#include "vector_isa/instructions/reg/value.h"

const uint8_t aiv_zeros[AIV_MOST_REG_BYTES + 8];

static uint32_t unset_origin(aiv_core *core) {
    const aiv_reg_observer *observer = core->vector.observer;
    return observer != NULL ? observer->unset_origin(aiv_reg_locate(core)) : 0;
}

/* A register gets its poison only when it is read, which spares that for most. */
static const aiv_reg *settled(aiv_core *core, const aiv_reg *reg) {
    if (AIV_UNLIKELY(reg->past.origin == AIV_NEVER_SET)) {
        aiv_reg *unset = (aiv_reg *)reg;
        memset(unset->data, AIV_POISON, AIV_REG_BYTES);
        memset(unset->undefined, 0xFF, AIV_REG_BYTES);
        unset->past.origin = unset_origin(core);
    }
    return reg;
}

static const uint8_t *plane_of(const aiv_reg *reg, int plane) {
    if (plane == AIV_DATA) {
        return reg->data;
    }
    return reg->past.origin != 0 ? reg->undefined : aiv_zeros;
}

void aiv_source_of(aiv_core *core, aiv_source *source, aiv_reg_type type, const aiv_reg *reg) {
    source->plane[AIV_DATA] = source->plane[AIV_UNDEFINED] = aiv_zeros;
    source->past = reg != NULL ? settled(core, reg)->past : (aiv_reg_past){0, 0};
    if (reg != NULL && (type & AIV_REG_PAIR) == 0) {
        source->plane[AIV_DATA] = reg->data;
        source->plane[AIV_UNDEFINED] = plane_of(reg, AIV_UNDEFINED);
    } else if (reg != NULL) {
        const int64_t half = aiv_reg_width(type) / 2;
        source->past = aiv_past_of_both(source->past, settled(core, reg + 1)->past);
        for (int plane = 0; plane < aiv_planes_of(source->past); plane++) {
            uint8_t *joined = source->joined.plane[plane];
            for (int64_t i = 0; i < 2; i++) {
                aiv_pick(joined + i * half, 2 * half, plane_of(reg + i, plane), half, half,
                         AIV_REG_BYTES / half);
            }
            source->plane[plane] = joined;
        }
    }
}

aiv_reg_mask aiv_mask_of(aiv_core *core, const aiv_reg_mask *mask) {
    if (mask != NULL && mask->past.origin != AIV_NEVER_SET) {
        return *mask;
    }
    aiv_reg_mask full = {.past = {0, mask != NULL ? unset_origin(core) : 0}};
    memset(full.bits, 0xFF, sizeof full.bits);
    memset(full.undefined, full.past.origin != 0 ? 0xFF : 0, sizeof full.undefined);
    return full;
}

void aiv_set_mask(aiv_reg_mask *dst, const aiv_reg_mask *value) {
    *dst = *value;
    if ((dst->undefined[0] | dst->undefined[1] | dst->undefined[2] | dst->undefined[3]) == 0) {
        dst->past.origin = 0;
    }
}

/* Returns the bits of all words, ORed. */
AIV_ALWAYS_INLINE uint64_t to_bytes(uint64_t *bytes, const uint64_t *mask, aiv_reg_type type) {
    const int64_t width = aiv_reg_width(type);
    const uint64_t lane = (UINT64_C(1) << width) - 1;
    const uint64_t firsts = aiv_every_nth_bit(width);
    uint64_t any = 0;
    if ((type & AIV_REG_PAIR) == 0) {
        for (int word = 0; word < 4; word++) {
            any |= bytes[word] = (mask[word] & firsts) * lane;
        }
        return any;
    }
    for (int word = 0; word < AIV_ON_WORDS; word++) {
        any |= bytes[word] = (aiv_spread_bits(mask[word / 2] >> (word % 2 * 32)) & firsts) * lane;
    }
    return any;
}

void aiv_on_of(aiv_core *core, aiv_on *on, aiv_reg_type type, const aiv_reg_mask *mask) {
    aiv_reg_mask filled;
    if (mask == NULL || mask->past.origin == AIV_NEVER_SET) {
        filled = aiv_mask_of(core, mask);
        mask = &filled;
    }
    on->past = mask->past;
    if (on->past.origin != 0 && to_bytes(on->unsure, mask->undefined, type) == 0) {
        on->past.origin = 0;
    }
    on->is_empty = to_bytes(on->bits, mask->bits, type) == 0 && on->past.origin == 0;
    uint64_t all = UINT64_MAX;
    for (int64_t word = 0; word < aiv_reg_size(type) / 64; word++) {
        all &= on->bits[word];
    }
    on->is_full = all == UINT64_MAX && on->past.origin == 0;
}

/* A value has one origin. That of its first lane is kept, since that lane is hardly ever spare. */
static void add_origin(aiv_value *value, uint32_t origin, bool has_first_lane) {
    if (value->past.origin == 0) {
        memset(value->plane[AIV_UNDEFINED], 0, AIV_MOST_REG_BYTES);
    }
    const bool had_first_lane = value->plane[AIV_UNDEFINED][0] != 0;
    if (has_first_lane == had_first_lane ? origin > value->past.origin : has_first_lane) {
        value->past.origin = origin;
    }
}

void aiv_make_undefined(aiv_value *value, int64_t offset, int64_t bytes, uint32_t origin) {
    add_origin(value, origin, offset == 0 && bytes > 0);
    memset(value->plane[AIV_UNDEFINED] + offset, 0xFF, (size_t)bytes);
}

void aiv_add_unsure(aiv_value *value, const aiv_on *on, int64_t size) {
    for (aiv_span run = {0, 0}; on->past.origin != 0 && aiv_next_bits(on->unsure, size, &run);) {
        aiv_make_undefined(value, run.begin, run.end - run.begin, on->past.origin);
    }
}

void aiv_value_of_source(aiv_value *value, const aiv_source *source, int64_t size) {
    value->past = source->past;
    for (int plane = 0; plane < aiv_planes_of(source->past); plane++) {
        memcpy(value->plane[plane], source->plane[plane], (size_t)size);
    }
}

static void apply_mask(aiv_core *core, aiv_reg_type type, const aiv_reg *dst, aiv_value *value,
                       const aiv_on *on) {
    const int64_t size = aiv_reg_size(type);
    aiv_source old;
    aiv_source_of(core, &old, type, (type & AIV_REG_MERGING) != 0 ? dst : NULL);
    if (on->is_empty) {
        value->past = (aiv_reg_past){0, 0};
    }
    if (old.past.origin != 0) {
        const bool keeps_first = (on->bits[0] & 1) == 0;
        add_origin(value, old.past.origin, keeps_first && old.plane[AIV_UNDEFINED][0] != 0);
    }
    value->past.loads |= old.past.loads;
    for (int plane = 0; plane < aiv_planes_of(value->past); plane++) {
        aiv_blend(value->plane[plane], old.plane[plane], on->bits, size);
    }
    aiv_add_unsure(value, on, size);
}

static void write_part(aiv_reg *dst, const aiv_value *value, int64_t offset, int64_t half) {
    dst->past = value->past;
    for (int plane = 0; plane < aiv_planes_of(value->past); plane++) {
        uint8_t *to = plane == AIV_DATA ? dst->data : dst->undefined;
        if (half == 0) {
            memcpy(to, value->plane[plane], AIV_REG_BYTES);
        } else {
            aiv_pick(to, half, value->plane[plane] + offset, 2 * half, half, AIV_REG_BYTES / half);
        }
    }
}

void aiv_set_register(aiv_core *core, aiv_reg_type type, aiv_reg *dst, aiv_value *value,
                      const aiv_on *on) {
    if (on != NULL) {
        if (!on->is_full) {
            apply_mask(core, type, dst, value, on);
        }
        value->past.loads |= on->past.loads;
    }
    if (value->past.origin != 0 && aiv_is_zero(value->plane[AIV_UNDEFINED], aiv_reg_size(type))) {
        value->past.origin = 0;
    }
    const int64_t half = (type & AIV_REG_PAIR) != 0 ? aiv_reg_width(type) / 2 : 0;
    write_part(dst, value, 0, half);
    if (half != 0) {
        write_part(dst + 1, value, half, half);
    }
}

void aiv_inherit(aiv_value *value, const aiv_source *source, const aiv_on *on, int64_t size) {
    value->past.loads |= source->past.loads;
    if (source->past.origin == 0) {
        return;
    }
    uint8_t undefined[AIV_MOST_REG_BYTES];
    memcpy(undefined, source->plane[AIV_UNDEFINED], (size_t)size);
    aiv_blend(undefined, aiv_zeros, on->bits, size);
    if (!aiv_is_zero(undefined, size)) {
        add_origin(value, source->past.origin, undefined[0] != 0);
        uint8_t *own = value->plane[AIV_UNDEFINED];
        for (int64_t i = 0; i < size / 8; i++) {
            aiv_write_bits(own, i, 8, aiv_read_bits(own, i, 8) | aiv_read_bits(undefined, i, 8));
        }
    }
}

void aiv_spread_undefined(aiv_value *value, int64_t width, int64_t size) {
    const uint64_t lane = UINT64_MAX >> (64 - 8 * width);
    const uint64_t tops = UINT64_MAX / lane << (8 * width - 1);
    uint8_t *undefined = value->plane[AIV_UNDEFINED];
    for (int64_t i = 0; value->past.origin != 0 && i < size / 8; i++) {
        const uint64_t word = aiv_read_bits(undefined, i, 8);
        const uint64_t any = (((word & ~tops) + ~tops) | word) & tops;
        aiv_write_bits(undefined, i, 8, (any >> (8 * width - 1)) * lane);
    }
}
