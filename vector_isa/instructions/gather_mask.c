/* GatherMask: packing the lanes that a pattern or a tensor of bits chooses. */
#include "vector_isa/instructions/permute.h"

#include <string.h>

typedef struct packing {
    aiv_view dst;
    aiv_operand src;
    aiv_repeats repeats; /* a repeat may be longer than 256 bytes here */
    int64_t first, step; /* of a built-in pattern */
    const uint8_t *bits; /* NULL with a built-in pattern */
    int64_t bits_step;
} packing;

/* False if there is nothing to do. */
static bool prepare(aiv_core *core, packing *pack, aiv_local dst, aiv_local src, bool reduce_mode,
                    int64_t mask, aiv_gather_mask_params params) {
    (void)aiv_need_dtype(core, dst.view, AIV_MOVABLE);
    aiv_need_same_dtype(core, dst.view, src.view);
    aiv_need_range(core, "src0_blk_stride", params.src0_blk_stride, 0, UINT8_MAX);
    aiv_need_range(core, "repeat_times", params.repeat_times, 0, UINT16_MAX);
    aiv_need_range(core, "src0_rep_stride", params.src0_rep_stride, 0, UINT16_MAX);
    aiv_need_range(core, "src1_rep_stride", params.src1_rep_stride, 0, UINT8_MAX);
    aiv_need_range(core, "mask", reduce_mode ? mask : 0, 0, AIV_MAX_UB_BYTES);
    core->counter_mode_at = NULL;
    *pack = (packing){.dst = dst.view, .step = 1, .bits_step = params.src1_rep_stride * AIV_BLOCK};
    aiv_operand_init(&pack->src, src.view, params.src0_blk_stride, params.src0_rep_stride);
    const int64_t lanes = reduce_mode ? mask : AIV_REPEAT / pack->src.width;
    pack->repeats = (aiv_repeats){
        .count = params.repeat_times, .lanes = lanes, .active = lanes, .last_active = lanes};
    if (lanes == 0 || params.repeat_times == 0) {
        return false;
    }
    aiv_touch_operand(core, "src", &pack->src, AIV_V_READ, &pack->repeats);
    return true;
}

/* Bit i is set if lane `first` + i of the repeat is kept. `first` is a multiple of 64. */
static inline uint64_t chosen_from(const packing *pack, int64_t repeat, int64_t first) {
    const int64_t lanes = min64(pack->repeats.lanes - first, 64);
    uint64_t chosen = 0;
    if (pack->bits == NULL) {
        chosen = UINT64_MAX / ((1U << pack->step) - 1) << pack->first;
    } else if (lanes == 64) {
        memcpy(&chosen, pack->bits + repeat * pack->bits_step + first / 8, sizeof chosen);
    } else {
        memcpy(&chosen, pack->bits + repeat * pack->bits_step + first / 8,
               (size_t)units_of(lanes, 8));
    }
    return chosen & UINT64_MAX >> (64 - lanes);
}

static int64_t count_chosen(const packing *pack) {
    int64_t kept = 0;
    for (int64_t repeat = 0; repeat < pack->repeats.count; repeat++) {
        for (int64_t first = 0; first < pack->repeats.lanes; first += 64) {
            kept += __builtin_popcountll(chosen_from(pack, repeat, first));
        }
    }
    return kept;
}

/* Packs from `memory`, which is UB or its shadow. */
AIV_ALWAYS_INLINE void pack_lanes(const packing *pack, uint8_t *to, const uint8_t *memory,
                                  int64_t width) {
    const packing local = *pack;
    for (int64_t repeat = 0; repeat < local.repeats.count; repeat++) {
        for (int64_t first = 0; first < local.repeats.lanes; first += 64) {
            for (uint64_t left = chosen_from(&local, repeat, first); left != 0; left &= left - 1) {
                const int64_t lane = first + __builtin_ctzll(left);
                memcpy(to, memory + aiv_lane_address(&local.src, repeat, lane), (size_t)width);
                to += width;
            }
        }
    }
}

static void propagate(aiv_core *core, const packing *pack, aiv_span dst) {
    if (aiv_shadow_of(&core->shadow, &pack->src.bytes) == 0) {
        aiv_shadow_fill(&core->shadow, dst, 0);
        return;
    }
    const aiv_span hull = pack->src.bytes.hull;
    uint8_t *packed = core->scratch + core->ub_capacity + AIV_BLOCK;
    const aiv_origin_id origin = aiv_shadow_load(&core->shadow, hull, core->scratch + hull.begin);
    pack_lanes(pack, packed, core->scratch, pack->src.width);
    aiv_shadow_store(&core->shadow, dst, packed, origin);
}

static int64_t run(aiv_core *core, const packing *pack) {
    const int64_t kept = count_chosen(pack);
    const int64_t width = pack->src.width;
    aiv_charge_class(core, pack->dst, AIV_COST_GATHER_MASK,
                     pack->repeats.count * units_of(pack->repeats.lanes * width, AIV_REPEAT));
    if (kept == 0) {
        return 0;
    }
    const aiv_span dst =
        aiv_touch_dense(core, "dst", pack->dst, AIV_V_WRITE, kept * width, AIV_BLOCK);
    if (core->checking) {
        propagate(core, pack, dst);
    }
    if (width == 4) {
        pack_lanes(pack, core->scratch, core->ub, 4);
    } else {
        pack_lanes(pack, core->scratch, core->ub, width);
    }
    memcpy(core->ub + dst.begin, core->scratch, (size_t)(kept * width));
    return kept;
}

int64_t aiv_gather_mask_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                           int64_t pattern, bool reduce_mode, int64_t mask,
                           aiv_gather_mask_params params) {
    static const struct {
        int64_t first, step;
    } patterns[] = {{0, 2}, {1, 2}, {0, 4}, {1, 4}, {2, 4}, {3, 4}, {0, 1}};
    aiv_begin(core, "GatherMask", where);
    aiv_need_range(core, "pattern", pattern, 1, 7);
    packing pack;
    if (!prepare(core, &pack, dst, src, reduce_mode, mask, params)) {
        return 0;
    }
    pack.first = patterns[pattern - 1].first;
    pack.step = patterns[pattern - 1].step;
    return run(core, &pack);
}

/* The number kept goes to the scalar unit, and every later element's place depends on each bit. */
static void check_bits(aiv_core *core, const packing *pack, aiv_view bits,
                       const aiv_footprint *read) {
    if (!core->checking || aiv_shadow_of(&core->shadow, read) == 0) {
        return;
    }
    for (int64_t repeat = 0; repeat < pack->repeats.count; repeat++) {
        for (int64_t lane = 0; lane < pack->repeats.lanes; lane++) {
            const int64_t byte = read->hull.begin + repeat * pack->bits_step + lane / 8;
            if ((aiv_shadow_byte(&core->shadow, byte) >> lane % 8 & 1) != 0) {
                aiv_note note =
                    aiv_ub_note(core, AIV_UNDEFINED_DATA, bits, (aiv_span){byte, byte + 1});
                note.other =
                    aiv_origin_line(&core->shadow.origins[core->shadow.blocks[byte / AIV_BLOCK]]);
                aiv_report(core, note,
                           "GatherMask chooses by an undefined bit of '%s', so the number kept is "
                           "undefined",
                           note.buffer);
                return;
            }
        }
    }
}

int64_t aiv_gather_mask_bits_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                aiv_local bits, bool reduce_mode, int64_t mask,
                                aiv_gather_mask_params params) {
    aiv_begin(core, "GatherMask", where);
    packing pack;
    if (!prepare(core, &pack, dst, src, reduce_mode, mask, params)) {
        return 0;
    }
    aiv_footprint read;
    aiv_set_bursts(&read, pack.repeats.count, pack.bits_step, units_of(pack.repeats.lanes, 8));
    pack.bits = core->ub + aiv_touch(core, "the bits", bits.view, AIV_V_READ, &read, AIV_BLOCK);
    check_bits(core, &pack, bits.view, &read);
    return run(core, &pack);
}
