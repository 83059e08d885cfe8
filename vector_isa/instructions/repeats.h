/* Masks, repeats and strides: which lanes a vector instruction works on, and where they are. */
#ifndef AIV_INSTRUCTIONS_REPEATS_H
#define AIV_INSTRUCTIONS_REPEATS_H

#include "vector_isa/core/access.h"

enum { AIV_MOST_REPEATS = 255, AIV_BLOCKS_PER_REPEAT = 8 };

typedef struct aiv_repeats {
    int64_t count;               /* 0 if there is nothing to do */
    int64_t lanes;               /* of a whole repeat */
    int64_t active, last_active; /* the lanes up to the last one that is on */
    bool is_sparse;              /* some of those are off, as `bits` says */
    uint64_t bits[2];
} aiv_repeats;

static inline int64_t aiv_active_lanes(const aiv_repeats *repeats, int64_t repeat) {
    return repeat == repeats->count - 1 ? repeats->last_active : repeats->active;
}

static inline bool aiv_lane_is_on(const aiv_repeats *repeats, int64_t repeat, int64_t lane) {
    return lane < aiv_active_lanes(repeats, repeat) &&
           (!repeats->is_sparse || (repeats->bits[lane >> 6] >> (lane & 63) & 1) != 0);
}

/* Checks the argument of a count form, and says whether there is anything to do. */
AIV_ALWAYS_INLINE bool aiv_begin_count(aiv_core *core, int64_t count) {
    if (core->arch == AIV_ARCH_2201) {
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
aiv_repeats aiv_repeats_of_count(int64_t count, int64_t width);
aiv_repeats aiv_repeats_of_mask(aiv_core *core, aiv_mask mask, int64_t repeat_times,
                                int64_t most_repeats, int64_t width);

typedef struct aiv_operand {
    aiv_view view;
    int64_t width;
    int64_t blk_step, rep_step; /* in bytes */
    int64_t address;            /* these two are set when it is touched */
    aiv_footprint bytes;
} aiv_operand;

static inline void aiv_operand_init(aiv_operand *operand, aiv_view view, int64_t blk_stride,
                                    int64_t rep_stride) {
    operand->view = view;
    operand->width = aiv_width_of(view);
    operand->blk_step = blk_stride * AIV_BLOCK;
    operand->rep_step = rep_stride * AIV_BLOCK;
    operand->address = 0;
    operand->bytes.hull = (aiv_span){0, 0};
}

/* An operand of a count form. */
static inline void aiv_operand_init_packed(aiv_operand *operand, aiv_view view,
                                           const aiv_repeats *repeats) {
    aiv_operand_init(operand, view, 1, repeats->lanes * aiv_width_of(view) / AIV_BLOCK);
}

/* The bytes of repeats first to first + count - 1, when the operand starts at `address`. */
aiv_footprint aiv_operand_bytes(const aiv_operand *operand, int64_t address,
                                const aiv_repeats *repeats, int64_t first, int64_t count);

static inline int64_t aiv_lane_address(const aiv_operand *operand, int64_t repeat, int64_t lane) {
    const int64_t byte = lane * operand->width;
    return operand->address + repeat * operand->rep_step + (byte >> 5) * operand->blk_step +
           (byte & 31);
}

/* Whether the active lanes of a repeat are next to each other. */
static inline bool aiv_is_contiguous(const aiv_operand *operand, const aiv_repeats *repeats) {
    return operand->blk_step == AIV_BLOCK || repeats->active * operand->width <= AIV_BLOCK;
}

AIV_ALWAYS_INLINE aiv_row_pattern aiv_rows_of(const aiv_operand *operand,
                                              const aiv_repeats *repeats, int64_t first,
                                              int64_t count) {
    const int64_t last_bytes = aiv_active_lanes(repeats, first + count - 1) * operand->width;
    return (aiv_row_pattern){
        .count = count,
        .step = operand->rep_step,
        .bytes = (int32_t)(count == 1 ? last_bytes : repeats->active * operand->width),
        .last_bytes = (int32_t)last_bytes,
        .block_step = (int32_t)operand->blk_step,
        .lane_bytes = repeats->is_sparse ? (int32_t)operand->width : 0,
        .lanes = {repeats->bits[0], repeats->bits[1]},
    };
}

_Noreturn void aiv_fault_folded_dst(aiv_core *core) __attribute__((cold));

AIV_ALWAYS_INLINE void aiv_touch_operand(aiv_core *core, const char *name, aiv_operand *operand,
                                         aiv_use use, const aiv_repeats *repeats) {
    if (AIV_UNLIKELY(aiv_is_write(use) && operand->blk_step == 0 &&
                     !aiv_is_contiguous(operand, repeats))) {
        aiv_fault_folded_dst(core);
    }
    aiv_set_rows(&operand->bytes, 0, aiv_rows_of(operand, repeats, 0, repeats->count));
    operand->address = aiv_touch(core, name, operand->view, use, &operand->bytes, AIV_BLOCK);
}

/* Copies `count` repeats from `first` on into rows of 256 bytes; lanes that are off hold anything.
 */
void aiv_stage(const uint8_t *ub, const aiv_operand *operand, const aiv_repeats *repeats,
               int64_t first, int64_t count, uint8_t *rows);
/* The reverse, for the lanes that are on. */
void aiv_unstage(uint8_t *ub, const aiv_operand *operand, const aiv_repeats *repeats, int64_t first,
                 int64_t count, const uint8_t *rows);

/* Walks the runs of lanes that are on. Start from zeros. */
typedef struct aiv_lane_run {
    int64_t repeat, first, count;
} aiv_lane_run;

/* No run crosses a multiple of `piece`, a power of two. */
static inline bool aiv_next_lanes(const aiv_repeats *repeats, int64_t piece, aiv_lane_run *run) {
    for (run->first += run->count; run->repeat < repeats->count; run->repeat++, run->first = 0) {
        const int64_t active = aiv_active_lanes(repeats, run->repeat);
        while (repeats->is_sparse && run->first < active &&
               !aiv_lane_is_on(repeats, run->repeat, run->first)) {
            run->first++;
        }
        if (run->first < active) {
            int64_t end = min64(active, (run->first | (piece - 1)) + 1);
            for (int64_t lane = run->first; repeats->is_sparse && lane < end; lane++) {
                end = aiv_lane_is_on(repeats, run->repeat, lane) ? end : lane;
            }
            run->count = end - run->first;
            return true;
        }
    }
    return false;
}

/* The origin of one lane, or 0 if it is defined. */
static inline aiv_origin_id aiv_lane_origin(const aiv_core *core, const aiv_operand *operand,
                                            int64_t repeat, int64_t lane) {
    const int64_t address = aiv_lane_address(operand, repeat, lane);
    return core->shadow.blocks[address / AIV_BLOCK] == 0
               ? 0
               : aiv_shadow_of_span(&core->shadow, (aiv_span){address, address + operand->width});
}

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
