#include "vector_isa/memory/operand.h"

#include <string.h>

aiv_repeats aiv_repeats_of_count(int64_t count, int64_t width) {
    const int shift = log2_of(AIV_REPEAT) - log2_of(width);
    const int64_t lanes = INT64_C(1) << shift;
    const int64_t repeats = (count + lanes - 1) >> shift;
    return (aiv_repeats){.count = repeats,
                         .lanes = lanes,
                         .active = min64(count, lanes),
                         .last_active = count - (repeats - 1) * lanes};
}

aiv_footprint aiv_operand_bytes(const aiv_operand *operand, int64_t address,
                                const aiv_repeats *repeats, int64_t first, int64_t count) {
    aiv_footprint bytes;
    aiv_set_rows(&bytes, address + first * operand->rep_step,
                 aiv_rows_of(operand, repeats, first, count));
    return bytes;
}

void aiv_stage(const uint8_t *ub, const aiv_operand *operand, const aiv_repeats *repeats,
               int64_t first, int64_t count, uint8_t *rows) {
    const int64_t step = operand->blk_step;
    for (int64_t repeat = first; repeat < first + count; repeat++, rows += AIV_REPEAT) {
        const uint8_t *from = ub + operand->address + repeat * operand->rep_step;
        const int64_t blocks =
            whole_blocks(aiv_active_lanes(repeats, repeat) * operand->width) / AIV_BLOCK;
        for (int64_t block = 0; block < blocks; block++) {
            memcpy(rows + block * AIV_BLOCK, from + block * step, AIV_BLOCK);
        }
    }
}

void aiv_unstage(uint8_t *ub, const aiv_operand *operand, const aiv_repeats *repeats, int64_t first,
                 int64_t count, const uint8_t *rows) {
    const int64_t piece = AIV_BLOCK >> log2_of(operand->width);
    for (aiv_lane_run run = {.repeat = first};
         aiv_next_lanes(repeats, piece, &run) && run.repeat < first + count;) {
        uint8_t *to = ub + aiv_lane_address(operand, run.repeat, run.first);
        const uint8_t *from = rows + (run.repeat - first) * AIV_REPEAT + run.first * operand->width;
        if (run.count == piece) {
            memcpy(to, from, AIV_BLOCK);
        } else {
            memcpy(to, from, (size_t)(run.count * operand->width));
        }
    }
}

static bool is_lane_for_lane(const aiv_operand *dst, const aiv_operand *src,
                             const aiv_repeats *repeats) {
    return dst->address == src->address && dst->width == src->width &&
           (dst->rep_step == src->rep_step || repeats->count == 1) &&
           (dst->blk_step == src->blk_step || repeats->active * dst->width <= AIV_BLOCK);
}

static bool is_packed(const aiv_operand *operand, const aiv_repeats *repeats) {
    return operand->blk_step == AIV_BLOCK &&
           (repeats->count == 1 || operand->rep_step == repeats->lanes * operand->width);
}

/* Shipped kernels narrow at the same address, and widen from the upper half of dst. */
static bool is_cast_in_place(const aiv_operand *dst, const aiv_operand *src,
                             const aiv_repeats *repeats) {
    if (dst->width == src->width || !is_packed(dst, repeats) || !is_packed(src, repeats)) {
        return false;
    }
    return dst->width < src->width ? dst->address == src->address
                                   : src->bytes.hull.end >= dst->bytes.hull.end;
}

aiv_aliasing aiv_aliasing_of(const aiv_operand *dst, const aiv_operand *src,
                             const aiv_repeats *repeats) {
    if (!aiv_spans_meet(dst->bytes.hull, src->bytes.hull)) {
        return AIV_APART;
    }
    if (is_lane_for_lane(dst, src, repeats)) {
        const int64_t blocks = whole_blocks(repeats->active * dst->width) / AIV_BLOCK;
        const bool rows_follow = dst->rep_step > (blocks - 1) * dst->blk_step;
        const bool rows_interleave =
            dst->rep_step > 0 && dst->blk_step > (repeats->count - 1) * dst->rep_step;
        return repeats->count == 1 || rows_follow || rows_interleave ? AIV_IN_PLACE : AIV_REVISITS;
    }
    if (is_cast_in_place(dst, src, repeats)) {
        return AIV_CAST_IN_PLACE;
    }
    aiv_span shared;
    return aiv_footprints_meet(&dst->bytes, &src->bytes, &shared) ? AIV_PARTLY_OVERLAPS : AIV_APART;
}
