/* GatherMask: packing the lanes that a pattern or a tensor of bits chooses. */
#include "aivsim/permute.h"
#include "vector_isa/instructions/masks.h"

#include <string.h>

typedef struct packing {
    aiv_operand dst;
    aiv_operand src;
    aiv_repeats repeats; /* a repeat may be longer than 256 bytes here */
    int64_t first, step; /* of a built-in pattern */
    const uint8_t *bits; /* NULL with a built-in pattern */
    int64_t bits_step;
} packing;

/* False if there is nothing to do. */
static bool prepare(aiv_core *core, packing *pack, aiv_local dst, aiv_local src, bool reduce_mode,
                    int64_t mask, aiv_gather_mask_params params) {
    (void)aiv_need_dtype(core, dst.view, core->chip->dtypes.gather_mask);
    aiv_need_same_dtype(core, dst.view, src.view);
    aiv_need_range(core, "src0_blk_stride", params.src0_blk_stride, 0, UINT8_MAX);
    aiv_need_range(core, "repeat_times", params.repeat_times, 0, UINT16_MAX);
    aiv_need_range(core, "src0_rep_stride", params.src0_rep_stride, 0, UINT16_MAX);
    aiv_need_range(core, "src1_rep_stride", params.src1_rep_stride, 0, UINT8_MAX);
    aiv_need_range(core, "mask", reduce_mode ? mask : 0, 0, AIV_MAX_UB_BYTES);
    core->counter_mode_at = NULL;
    if (core->chip->gather_mask_keeps_count) {
        core->mask = aiv_mask_bits((uint32_t)mask, 0);
    }
    *pack =
        (packing){.dst.view = dst.view, .step = 1, .bits_step = params.src1_rep_stride * AIV_BLOCK};
    aiv_operand_init(&pack->src, src.view, params.src0_blk_stride, params.src0_rep_stride);
    const int64_t lanes = reduce_mode ? mask : AIV_REPEAT / pack->src.width;
    pack->repeats = (aiv_repeats){
        .count = params.repeat_times, .lanes = lanes, .active = lanes, .last_active = lanes};
    if (lanes == 0 || params.repeat_times == 0) {
        aiv_need_both_in_ub(core, dst.view, src.view);
        return false;
    }
    aiv_place_repeats(core, "src", &pack->src, AIV_READ, &pack->repeats);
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

static int64_t packed_bytes(const void *context, int64_t repeat) {
    const packing *pack = context;
    int64_t kept = 0;
    for (int64_t first = 0; first < pack->repeats.lanes; first += 64) {
        kept += __builtin_popcountll(chosen_from(pack, repeat, first));
    }
    return kept * pack->src.width;
}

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

/* Through the scratch, since dst may overlap the source or the bits. */
static void move(const aiv_core *core, const void *context, uint8_t *to, const uint8_t *from) {
    const packing *pack = context;
    if (pack->src.width == 4) {
        pack_lanes(pack, core->scratch, from, 4);
    } else {
        pack_lanes(pack, core->scratch, from, pack->src.width);
    }
    memcpy(to + pack->dst.address, core->scratch,
           (size_t)(pack->dst.bytes.hull.end - pack->dst.address));
}

static int64_t run(aiv_core *core, packing *pack) {
    const aiv_repeats *repeats = &pack->repeats;
    int64_t bytes = 0;
    for (int64_t repeat = 0; repeat < repeats->count; repeat++) {
        bytes += packed_bytes(pack, repeat);
    }
    if (bytes > 0) {
        aiv_place_dense(core, "dst", &pack->dst, pack->dst.view, AIV_WRITE, bytes, AIV_BLOCK);
    }
    aiv_effect effect;
    aiv_vector_effect(core, &effect, bytes > 0 ? AIV_FLOW_PERMUTE : AIV_FLOW_NONE,
                      bytes > 0 ? &pack->dst : NULL, &pack->src, 1, AIV_COST_GATHER_MASK,
                      repeats->count * units_of(repeats->lanes * pack->src.width, AIV_REPEAT));
    effect.repeats = repeats;
    effect.permute.move = move;
    effect.permute.context = pack;
    effect.permute.packed_bytes = packed_bytes;
    aiv_declare(core, &effect);
    if (bytes > 0) {
        move(core, pack, core->ub, core->ub);
    }
    return bytes / pack->src.width;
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
    if (!core->chip->gather_mask_keeps_count && !reduce_mode && pack.step > 1 &&
        pack.src.width > 1) {
        const uint64_t chosen = chosen_from(&pack, 0, 0);
        core->mask = aiv_mask_bits(chosen, pack.src.width == 2 ? chosen : 0);
    }
    return run(core, &pack);
}

int64_t aiv_gather_mask_bits_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                                aiv_local bits, bool reduce_mode, int64_t mask,
                                aiv_gather_mask_params params) {
    aiv_begin(core, "GatherMask", where);
    packing pack;
    if (!prepare(core, &pack, dst, src, reduce_mode, mask, params)) {
        return 0;
    }
    aiv_operand choices;
    choices.view = bits.view;
    aiv_set_bursts(&choices.bytes, pack.repeats.count, pack.bits_step,
                   units_of(pack.repeats.lanes, 8));
    aiv_place_in_ub(core, "the bits", &choices, AIV_READ, AIV_BLOCK);
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_TAKES, AIV_PIPE_V, NULL, NULL, 0);
    effect.choices = &choices;
    effect.choices_step = pack.bits_step;
    effect.repeats = &pack.repeats;
    aiv_declare(core, &effect);
    pack.bits = core->ub + choices.address;
    return run(core, &pack);
}
