#include "vector_isa/instructions/masks.h"

#include "vector_isa/numerics/formats.h"

static void need_mask(aiv_core *core, aiv_mask mask) {
    aiv_need_range(core, "the kind of mask", mask.kind, AIV_MASK_LANES, AIV_MASK_PLACEHOLDER);
    if (mask.kind == AIV_MASK_LANES) {
        aiv_need_range(core, "the mask", (int64_t)mask.low, 0, INT32_MAX);
    }
}

void aiv_set_vector_mask_fn(aiv_core *core, aiv_where where, aiv_mask mask) {
    aiv_begin(core, "SetVectorMask", where);
    need_mask(core, mask);
    core->mask = mask.kind == AIV_MASK_PLACEHOLDER ? core->mask : mask;
}

void aiv_reset_mask_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "ResetMask", where);
    core->mask = aiv_mask_lanes(AIV_REPEAT);
}

void aiv_set_mask_count_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "SetMaskCount", where);
    core->counter_mode_at = where;
}

void aiv_set_mask_norm_fn(aiv_core *core, aiv_where where) {
    aiv_begin(core, "SetMaskNorm", where);
    core->counter_mode_at = NULL;
}

static void take_bit_mask(aiv_core *core, aiv_mask mask, bool is_argument, aiv_repeats *repeats) {
    const uint64_t low =
        repeats->lanes >= 64 ? mask.low : mask.low & ((UINT64_C(1) << repeats->lanes) - 1);
    const uint64_t high = repeats->lanes > 64 ? mask.high : 0;
    if (is_argument && (low != mask.low || high != mask.high)) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT, .fix = "clear the bits past the last lane"},
                  "%s: the mask has bits past the %" PRId64 " lanes of a repeat", core->instruction,
                  repeats->lanes);
    }
    repeats->bits[0] = low;
    repeats->bits[1] = high;
    repeats->active = high != 0  ? 128 - __builtin_clzll(high)
                      : low != 0 ? 64 - __builtin_clzll(low)
                                 : 0;
    repeats->is_sparse = __builtin_popcountll(low) + __builtin_popcountll(high) != repeats->active;
}

aiv_repeats aiv_repeats_of_mask(aiv_core *core, aiv_mask mask, int64_t repeat_times,
                                int64_t most_repeats, int64_t width) {
    need_mask(core, mask);
    aiv_need_range(core, "repeat_times", repeat_times, 0, most_repeats);
    const bool is_argument = mask.kind != AIV_MASK_PLACEHOLDER;
    core->mask = mask = is_argument ? mask : core->mask;
    if (core->counter_mode_at != NULL) {
        aiv_need_range(core, "the count in counter mode", (int64_t)mask.low, 0, INT32_MAX);
        return aiv_repeats_of_count((int64_t)mask.low, width);
    }
    if (repeat_times == 0) {
        aiv_note_empty(core);
    }
    aiv_repeats repeats = {.lanes = AIV_REPEAT >> log2_of(width)};
    if (mask.kind == AIV_MASK_BITS) {
        take_bit_mask(core, mask, is_argument, &repeats);
    } else {
        repeats.active = min64((int64_t)mask.low, repeats.lanes);
    }
    repeats.last_active = repeats.active;
    repeats.count = repeats.active == 0 ? 0 : repeat_times;
    return repeats;
}

void aiv_fault_folded_dst(aiv_core *core) {
    aiv_fault(core,
              (aiv_note){.kind = AIV_BAD_ARGUMENT, .fix = "give dst a block stride of at least 1"},
              "%s: with a dst block stride of 0, the result is undefined", core->instruction);
}

void aiv_check_binary_strides(aiv_core *core, const aiv_binary_repeat_params *params) {
    aiv_need_range(core, "dst_blk_stride", params->dst_blk_stride, 0, UINT8_MAX);
    aiv_need_range(core, "src0_blk_stride", params->src0_blk_stride, 0, UINT8_MAX);
    aiv_need_range(core, "src1_blk_stride", params->src1_blk_stride, 0, UINT8_MAX);
    aiv_need_range(core, "dst_rep_stride", params->dst_rep_stride, 0, UINT8_MAX);
    aiv_need_range(core, "src0_rep_stride", params->src0_rep_stride, 0, UINT8_MAX);
    aiv_need_range(core, "src1_rep_stride", params->src1_rep_stride, 0, UINT8_MAX);
}

void aiv_need_even(aiv_core *core, const char *name, int64_t value) {
    if (value % 2 != 0) {
        aiv_fault(core, (aiv_note){.kind = AIV_BAD_ARGUMENT, .fix = "round it up"},
                  "%s: %s is %" PRId64 ", but must be even", core->instruction, name, value);
    }
}

void aiv_need_form(aiv_core *core, bool chip_has_it) {
    if (!chip_has_it) {
        aiv_fault(core, (aiv_note){.kind = AIV_UNSUPPORTED, .fix = "use a call that this chip has"},
                  "%s does not have this form of %s", core->sim->options.device->name,
                  core->instruction);
    }
}

bool aiv_lanes_are_defined(aiv_core *core, const aiv_operand *operand, const aiv_repeats *repeats) {
    const bool all_is = aiv_is_defined(core, operand, operand->bytes.hull);
    for (aiv_lane_run run = {0};
         !all_is && aiv_next_lanes(repeats, AIV_BLOCK / operand->width, &run);) {
        const int64_t address = aiv_lane_address(operand, run.repeat, run.first);
        if (!aiv_is_defined(core, operand,
                            (aiv_span){address, address + run.count * operand->width})) {
            return false;
        }
    }
    return true;
}

uint64_t aiv_take_scalar(aiv_core *core, aiv_view like, aiv_scalar scalar) {
    aiv_need_form(core, core->chip->has_flexible_scalars);
    if (scalar.element == NULL) {
        return aiv_element_bits(like, scalar.bits);
    }
    const int64_t width = aiv_width_of(like);
    aiv_need_same_dtype(core, like, scalar.element->view);
    aiv_operand element;
    aiv_place_dense(core, "the scalar", &element, scalar.element->view, AIV_READ, width, width);
    aiv_effect effect;
    aiv_effect_init(&effect, AIV_FLOW_TAKES, AIV_PIPE_V, NULL, &element, 1);
    aiv_declare(core, &effect);
    return aiv_read_bits(core->ub + element.address, 0, width);
}
