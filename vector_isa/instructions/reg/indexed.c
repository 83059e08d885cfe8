/* Gather and Scatter between a register and UB. */
#include "vector_isa/instructions/reg/value.h"

/* Where each lane goes. Addresses have 32 bits on the device, so they wrap. */
typedef struct targets {
    int64_t lanes, step; /* `step` is the bytes from one lane of data to the next */
    int64_t base;
    int64_t address[AIV_REG_BYTES]; /* or one of the next two */
    aiv_span hull;
    aiv_reg_past past; /* with an origin if any lane is UNKNOWN */
} targets;

enum { OFF = -1, UNKNOWN = -2 };

static void find_targets(aiv_core *core, targets *to, aiv_reg_indexing how, const void *base,
                         const aiv_reg *index, const aiv_reg_mask *mask) {
    const int64_t index_width = aiv_reg_width(how.index_type);
    aiv_on on;
    aiv_source indices;
    aiv_on_of(core, &on, how.type, mask);
    aiv_source_of(core, &indices, how.index_type, index);
    to->base = aiv_reg_address(core, base, how.element_bytes);
    to->lanes = min64(aiv_reg_lanes(how.type), aiv_reg_lanes(how.index_type));
    to->step = aiv_reg_width(how.type) < 8 ? aiv_reg_size(how.type) / to->lanes : 8;
    to->hull = (aiv_span){INT64_MAX, 0};
    to->past = (aiv_reg_past){indices.past.loads | on.past.loads, 0};
    for (int64_t i = 0; i < to->lanes; i++) {
        const bool is_unsure = on.past.origin != 0 && aiv_bit_of(on.unsure, i * to->step);
        if (!is_unsure && !aiv_bit_of(on.bits, i * to->step)) {
            to->address[i] = OFF;
        } else if (is_unsure || aiv_read_bits(indices.plane[AIV_UNDEFINED], i, index_width) != 0) {
            to->address[i] = UNKNOWN;
            to->past.origin = is_unsure ? on.past.origin : indices.past.origin;
        } else {
            const uint64_t element = aiv_read_bits(indices.plane[AIV_DATA], i, index_width);
            const int64_t at =
                (uint32_t)((uint64_t)to->base + element * (uint64_t)how.element_bytes);
            to->address[i] = at;
            to->hull = aiv_span_union(to->hull, (aiv_span){at, at + how.element_bytes});
        }
    }
    if (to->hull.end > 0) {
        aiv_reg_need_in_ub(core, to->hull.begin, to->hull.end - to->hull.begin);
    }
}

void aiv_reg_gather(aiv_reg_indexing how, aiv_reg *dst, const void *base, const aiv_reg *index,
                    const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::Gather");
    aiv_reg_charge(core, AIV_COST_GATHER);
    targets from;
    find_targets(core, &from, how, base, index, mask);
    aiv_value value;
    memset(value.plane[AIV_DATA], 0, AIV_MOST_REG_BYTES);
    value.past = (aiv_reg_past){from.past.loads, 0};
    aiv_reg_access access = {.address = from.hull.begin,
                             .bytes = from.hull.end - from.hull.begin,
                             .base = from.base,
                             .reg = dst->identity,
                             .is_indexed = true};
    const aiv_reg_observer *observer = core->vector.observer;
    const bool is_plain =
        observer == NULL || from.hull.end == 0 || observer->load_if_plain(core, &access);
    access.bytes = how.element_bytes;
    for (int64_t i = 0; i < from.lanes; i++) {
        access.address = from.address[i];
        if (access.address == UNKNOWN) {
            aiv_make_undefined(&value, i * from.step, from.step, from.past.origin);
        } else if (access.address != OFF && is_plain) {
            aiv_copy_element(value.plane[AIV_DATA] + i * from.step, core->ub + access.address,
                             access.bytes);
        } else if (access.address != OFF) {
            aiv_load_value(core, &value, i * from.step, access);
        }
    }
    aiv_set_register(core, how.type, dst, &value, NULL);
}

/* The device keeps any one of the lanes that share an address. The last is stored last here, so it
 * is the one to make undefined, unless all are alike. */
static void undefine_clashes(aiv_core *core, aiv_value *value, const targets *to, int64_t bytes) {
    enum { SLOTS = 2 * AIV_REG_BYTES };
    int16_t holder[SLOTS] = {0}; /* a hash table by address: one more than its last lane so far */
    for (int64_t i = 0; i < to->lanes; i++) {
        if (to->address[i] < 0) {
            continue;
        }
        uint32_t slot = (uint32_t)((uint64_t)to->address[i] * 0x9E3779B97F4A7C15U >> 40) % SLOTS;
        while (holder[slot] != 0 && to->address[holder[slot] - 1] != to->address[i]) {
            slot = (slot + 1) % SLOTS;
        }
        const int64_t other = (holder[slot] - 1) * to->step;
        holder[slot] = (int16_t)(i + 1);
        const uint8_t *data = value->plane[AIV_DATA];
        if (other >= 0 && (memcmp(data + other, data + i * to->step, (size_t)bytes) != 0 ||
                           (value->past.origin != 0 &&
                            !aiv_is_zero(value->plane[AIV_UNDEFINED] + other, bytes)))) {
            aiv_make_undefined(value, i * to->step, bytes,
                               core->vector.observer->clash_origin(core, to->base));
        }
    }
}

void aiv_reg_scatter(aiv_reg_indexing how, void *base, const aiv_reg *src, const aiv_reg *index,
                     const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::Scatter");
    aiv_reg_charge(core, AIV_COST_GATHER);
    targets to;
    find_targets(core, &to, how, base, index, mask);
    aiv_reg_need_defined(core, to.past.origin, "its indices and its mask");
    aiv_source in;
    aiv_value value;
    aiv_source_of(core, &in, how.type, src);
    aiv_value_of_source(&value, &in, aiv_reg_size(how.type));
    value.past.loads |= to.past.loads;
    if (core->vector.observer != NULL) {
        undefine_clashes(core, &value, &to, how.element_bytes);
    }
    aiv_reg_access access = {
        .bytes = how.element_bytes, .base = to.base, .reg = src->identity, .is_indexed = true};
    for (int64_t i = 0; i < to.lanes; i++) {
        access.address = to.address[i];
        if (access.address >= 0) {
            aiv_store_value(core, &value, i * to.step, access);
        }
    }
}

void aiv_reg_gather_blocks(aiv_reg_type type, aiv_reg *dst, const void *base, const aiv_reg *index,
                           const aiv_reg_mask *mask) {
    aiv_core *core = AIV_REG_ENTER("Reg::GatherB");
    core->vector.loads++;
    aiv_on on;
    aiv_source offsets;
    aiv_value value;
    aiv_on_of(core, &on, type, mask);
    aiv_source_of(core, &offsets, AIV_UINT32, index);
    aiv_reg_access access = {.bytes = AIV_BLOCK, .reg = dst->identity, .is_indexed = true};
    access.base = aiv_reg_address(core, base, AIV_BLOCK);
    memset(value.plane[AIV_DATA], 0, AIV_REG_BYTES);
    value.past = (aiv_reg_past){offsets.past.loads, 0};
    for (int64_t i = 0; i < AIV_BLOCKS_PER_REPEAT; i++) {
        if (aiv_read_bits(offsets.plane[AIV_UNDEFINED], i, 4) != 0) {
            aiv_make_undefined(&value, i * AIV_BLOCK, AIV_BLOCK, offsets.past.origin);
        } else if (aiv_read_bits(on.bits, i, 4) != 0) {
            const uint64_t offset = aiv_read_bits(offsets.plane[AIV_DATA], i, 4);
            access.address = aiv_reg_address(
                core, core->ub + (uint32_t)((uint64_t)access.base + offset), AIV_BLOCK);
            aiv_load_value(core, &value, i * AIV_BLOCK, access);
        }
    }
    aiv_set_register(core, type, dst, &value, &on);
}
