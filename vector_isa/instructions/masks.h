/* Masks, counts and strides, as instructions take them. */
#ifndef AIV_INSTRUCTIONS_MASKS_H
#define AIV_INSTRUCTIONS_MASKS_H

#include "vector_isa/core/access.h"
#include "vector_isa/core/flags.h"

/* Checks the argument of a count form, and says whether there is anything to do. */
AIV_ALWAYS_INLINE bool aiv_begin_count(aiv_core *core, int64_t count) {
    if (core->chip->count_form_resets_mask) {
        /* There the count form runs in counter mode, and then restores the defaults. */
        core->mask = aiv_mask_lanes(AIV_REPEAT);
        core->counter_mode_at = NULL;
    }
    if (AIV_UNLIKELY(count <= 0 || count > INT32_MAX)) {
        aiv_need_range(core, "count", count, 0, INT32_MAX);
        aiv_note_empty(core);
        return false;
    }
    return true;
}

/* `width` is that of the widest operand, in bytes. */
aiv_repeats aiv_repeats_of_mask(aiv_core *core, aiv_mask mask, int64_t repeat_times,
                                int64_t most_repeats, int64_t width);

_Noreturn void aiv_fault_folded_dst(aiv_core *core) __attribute__((cold));

/* Places an operand that has its strides. */
AIV_ALWAYS_INLINE void aiv_place_repeats(aiv_core *core, const char *name, aiv_operand *operand,
                                         aiv_direction direction, const aiv_repeats *repeats) {
    if (AIV_UNLIKELY(direction == AIV_WRITE && operand->blk_step == 0 &&
                     !aiv_is_contiguous(operand, repeats))) {
        aiv_fault_folded_dst(core);
    }
    aiv_set_rows(&operand->bytes, 0, aiv_rows_of(operand, repeats, 0, repeats->count));
    aiv_place_in_ub(core, name, operand, direction, AIV_BLOCK);
}

/* For an instruction with nothing to do. */
static inline void aiv_need_both_in_ub(aiv_core *core, aiv_view dst, aiv_view src) {
    aiv_need_in_ub(core, "dst", dst);
    aiv_need_in_ub(core, "src", src);
}

/* A barrier on V inside an instruction. What it declares afterwards counts as later work. */
static inline void aiv_inner_barrier(aiv_core *core) {
    aiv_sync_pipes(core, AIV_PIPE_V, AIV_PIPE_V);
    core->serial++;
}

void aiv_need_even(aiv_core *core, const char *name, int64_t value);
/* Faults unless the chip has this form of the instruction. */
void aiv_need_form(aiv_core *core, bool chip_has_it);

/* Whether every lane that is on is defined, in an operand that has been placed. */
bool aiv_lanes_are_defined(aiv_core *core, const aiv_operand *operand, const aiv_repeats *repeats);

/* The bits of a scalar, which V reads if it is an element in UB. `like` has its type. */
uint64_t aiv_take_scalar(aiv_core *core, aiv_view like, aiv_scalar scalar);

void aiv_check_binary_strides(aiv_core *core, const aiv_binary_repeat_params *params)
    __attribute__((cold));

AIV_ALWAYS_INLINE void aiv_need_binary_strides(aiv_core *core,
                                               const aiv_binary_repeat_params *params) {
    const int64_t all = params->dst_blk_stride | params->src0_blk_stride | params->src1_blk_stride |
                        params->dst_rep_stride | params->src0_rep_stride | params->src1_rep_stride;
    if (AIV_UNLIKELY((uint64_t)all > UINT8_MAX)) {
        aiv_check_binary_strides(core, params);
    }
}

AIV_ALWAYS_INLINE void aiv_need_unary_strides(aiv_core *core, const aiv_unary_repeat_params *params,
                                              int64_t most_rep_stride) {
    aiv_need_range(core, "dst_blk_stride", params->dst_blk_stride, 0, UINT16_MAX);
    aiv_need_range(core, "src_blk_stride", params->src_blk_stride, 0, UINT16_MAX);
    aiv_need_range(core, "dst_rep_stride", params->dst_rep_stride, 0, most_rep_stride);
    aiv_need_range(core, "src_rep_stride", params->src_rep_stride, 0, most_rep_stride);
}

#endif
