/* The device's rules for a dst that overlaps a source: within a repeat the two coincide or are
 * disjoint, and a later repeat does not read what an earlier one wrote. */
#include "vector_isa/instructions/map.h"
#include "vector_isa/support/bitmap.h"

#include <string.h>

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

static bool may_accumulate(const aiv_mapping *mapping, int32_t source) {
    const uint32_t type = 1U << aiv_view_dtype(mapping->dst.view);
    return (mapping->map->traits & AIV_ACCUMULATES) != 0 && source == 1 &&
           (type & (AIV_REALS | AIV_I32)) != 0 &&
           (mapping->src[1].rep_step == 0 || mapping->dst.rep_step == 0);
}

static void check_within_repeats(aiv_core *core, const aiv_mapping *mapping,
                                 const aiv_operand *src) {
    const aiv_operand *dst = &mapping->dst;
    for (int64_t repeat = 0; repeat < mapping->repeats->count; repeat++) {
        const aiv_footprint written =
            aiv_operand_bytes(dst, dst->address, mapping->repeats, repeat, 1);
        const aiv_footprint read =
            aiv_operand_bytes(src, src->address, mapping->repeats, repeat, 1);
        aiv_span shared;
        if (!aiv_footprints_equal(&written, &read) &&
            aiv_footprints_meet(&written, &read, &shared)) {
            aiv_note note = aiv_ub_note(core, AIV_OVERLAP, dst->view, shared);
            note.is_warning = true;
            aiv_report(core, note,
                       "%s: in repeat %" PRId64
                       ", dst and a source overlap in '%s' without coinciding, which the device "
                       "does not promise to handle",
                       core->instruction, repeat, note.buffer);
            return;
        }
    }
}

static void check_across_repeats(aiv_core *core, const aiv_mapping *mapping,
                                 const aiv_operand *src) {
    const aiv_operand *dst = &mapping->dst;
    const aiv_span hull = aiv_span_union(dst->bytes.hull, src->bytes.hull);
    uint64_t *written = (void *)core->scratch;
    memset(written + hull.begin / 64, 0,
           (size_t)(hull.end / 64 - hull.begin / 64 + 1) * sizeof *written);
    for (int64_t repeat = 1; repeat < mapping->repeats->count; repeat++) {
        const aiv_footprint last =
            aiv_operand_bytes(dst, dst->address, mapping->repeats, repeat - 1, 1);
        for (aiv_run_cursor cursor = {0}; aiv_next_run(&last, &cursor);) {
            aiv_bitmap_fill(written, cursor.run.begin, cursor.run.end, true);
        }
        const aiv_footprint read =
            aiv_operand_bytes(src, src->address, mapping->repeats, repeat, 1);
        for (aiv_run_cursor cursor = {0}; aiv_next_run(&read, &cursor);) {
            const int64_t first = aiv_bitmap_find(written, cursor.run.begin, cursor.run.end, true);
            if (first < cursor.run.end) {
                const aiv_note note = aiv_ub_note(
                    core, AIV_OVERLAP, dst->view,
                    (aiv_span){first, aiv_bitmap_find(written, first, cursor.run.end, false)});
                aiv_report(core, note,
                           "%s: repeat %" PRId64
                           " reads bytes of '%s' that an earlier repeat wrote",
                           core->instruction, repeat, note.buffer);
                return;
            }
        }
    }
}

static aiv_aliasing classify(const aiv_mapping *mapping, const aiv_operand *src) {
    const aiv_operand *dst = &mapping->dst;
    const aiv_repeats *repeats = mapping->repeats;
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
    if ((mapping->map->traits & AIV_CONVERTS) != 0 && is_cast_in_place(dst, src, repeats)) {
        return AIV_CAST_IN_PLACE;
    }
    aiv_span shared;
    return aiv_footprints_meet(&dst->bytes, &src->bytes, &shared) ? AIV_TANGLED : AIV_APART;
}

aiv_aliasing aiv_map_aliasing(aiv_core *core, const aiv_mapping *mapping) {
    aiv_aliasing worst = AIV_APART;
    for (int32_t i = 0; i < mapping->map->sources; i++) {
        const aiv_aliasing aliasing = classify(mapping, &mapping->src[i]);
        if (core->checking && aliasing == AIV_TANGLED) {
            check_within_repeats(core, mapping, &mapping->src[i]);
        }
        if (core->checking && (aliasing == AIV_TANGLED || aliasing == AIV_REVISITS) &&
            !may_accumulate(mapping, i)) {
            check_across_repeats(core, mapping, &mapping->src[i]);
        }
        worst = aliasing > worst ? aliasing : worst;
    }
    return worst;
}
