/* The device's rules for a dst that overlaps a source. A later repeat does not read what an earlier
 * one wrote. Within a lane-wise repeat, the two coincide or are disjoint. Some allow no overlap. */
#include "vector_isa/check/flows.h"

#include "vector_isa/support/bitmap.h"

#include <string.h>

static aiv_footprint bytes_of_repeat(const aiv_operand *operand, const aiv_repeats *repeats,
                                     int64_t repeat) {
    return aiv_operand_bytes(operand, operand->address, repeats, repeat, 1);
}

static void check_within_repeats(aiv_core *core, const aiv_effect *effect, const aiv_operand *src) {
    for (int64_t repeat = 0; repeat < effect->repeats->count; repeat++) {
        const aiv_footprint written = bytes_of_repeat(effect->dst, effect->repeats, repeat);
        const aiv_footprint read = bytes_of_repeat(src, effect->repeats, repeat);
        aiv_span shared;
        if (!aiv_footprints_equal(&written, &read) &&
            aiv_footprints_meet(&written, &read, &shared)) {
            aiv_note note = aiv_ub_note(core, AIV_OVERLAP, effect->dst->view, shared);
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

/* What a repeat writes into `out`. Call it for each in turn, with `packed` starting at 0. */
static aiv_footprint written_by(const aiv_effect *effect, const aiv_operand *out, int64_t repeat,
                                int64_t *packed) {
    int64_t bytes = (out->bytes.hull.end - out->address) / effect->repeats->count;
    switch (effect->flow) {
    case AIV_FLOW_GROUPS:
        return bytes_of_repeat(out, effect->groups.written, repeat);
    case AIV_FLOW_TOTAL:
        bytes = min64(bytes, out->width);
        break;
    case AIV_FLOW_PERMUTE:
        bytes = effect->permute.packed_bytes(effect->permute.context, repeat);
        break;
    case AIV_FLOW_COMPARE:
        break;
    default:
        return bytes_of_repeat(out, effect->repeats, repeat);
    }
    *packed += bytes;
    return aiv_dense(out->address + *packed - bytes, bytes);
}

static void check_across_repeats(aiv_core *core, const aiv_effect *effect, const aiv_operand *out,
                                 const aiv_operand *src) {
    const aiv_span hull = aiv_span_union(out->bytes.hull, src->bytes.hull);
    uint64_t *written = (void *)core->check->scratch;
    memset(written + hull.begin / 64, 0,
           (size_t)(hull.end / 64 - hull.begin / 64 + 1) * sizeof *written);
    int64_t packed = 0;
    for (int64_t repeat = 1; repeat < effect->repeats->count; repeat++) {
        const aiv_footprint last = written_by(effect, out, repeat - 1, &packed);
        for (aiv_run_cursor cursor = {0}; aiv_next_run(&last, &cursor);) {
            aiv_bitmap_fill(written, cursor.run.begin, cursor.run.end, true);
        }
        const aiv_footprint read = bytes_of_repeat(src, effect->repeats, repeat);
        for (aiv_run_cursor cursor = {0}; aiv_next_run(&read, &cursor);) {
            const int64_t first = aiv_bitmap_find(written, cursor.run.begin, cursor.run.end, true);
            if (first < cursor.run.end) {
                aiv_note note = aiv_ub_note(
                    core, AIV_OVERLAP, out->view,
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

static bool may_accumulate(const aiv_effect *effect, const aiv_operand *src) {
    const uint32_t type = 1U << aiv_view_dtype(effect->dst->view);
    return (effect->traits & AIV_ACCUMULATES) != 0 && src == &effect->src[1] &&
           (type & (AIV_REALS | AIV_I32)) != 0 &&
           (src->rep_step == 0 || effect->dst->rep_step == 0);
}

static void check_lane_wise(aiv_core *core, const aiv_effect *effect, const aiv_operand *src) {
    const aiv_aliasing aliasing = aiv_aliasing_of(effect->dst, src, effect->repeats);
    if (aliasing == AIV_PARTLY_OVERLAPS) {
        check_within_repeats(core, effect, src);
    }
    if ((aliasing == AIV_PARTLY_OVERLAPS || aliasing == AIV_REVISITS) &&
        !may_accumulate(effect, src)) {
        check_across_repeats(core, effect, effect->dst, src);
    }
}

static void check_apart(aiv_core *core, const aiv_operand *dst, const aiv_operand *src) {
    aiv_span shared;
    if (aiv_footprints_meet(&dst->bytes, &src->bytes, &shared)) {
        aiv_note note = aiv_ub_note(core, AIV_OVERLAP, dst->view, shared);
        note.fix = "write to a separate buffer";
        aiv_report(core, note,
                   "%s: dst overlaps a source in '%s', which this instruction does not allow",
                   core->instruction, note.buffer);
    }
}

static void check_pair(aiv_core *core, const aiv_effect *effect, const aiv_operand *out,
                       const aiv_operand *src) {
    if (out->gm != NULL || src->gm != NULL || !aiv_spans_meet(out->bytes.hull, src->bytes.hull)) {
        return;
    }
    const bool is_lane_wise = effect->flow == AIV_FLOW_LANES || effect->flow == AIV_FLOW_SELECT;
    if ((effect->traits & AIV_APART_ONLY) != 0) {
        check_apart(core, out, src);
    } else if (effect->repeats != NULL && is_lane_wise) {
        check_lane_wise(core, effect, src);
    } else if (effect->repeats != NULL) {
        check_across_repeats(core, effect, out, src);
    }
}

/* Within one instruction, the bitmap has a bit for each byte that a lane has written. */
static void check_offsets_differ(aiv_core *core, const aiv_operand *table) {
    aiv_core_check *check = core->check;
    uint64_t *written = (void *)(check->scratch + core->ub_capacity);
    if (check->scattered_by != core->serial) {
        check->scattered_by = core->serial;
        memset(written, 0, aiv_bitmap_words(core->ub_poisoned) * sizeof *written);
    }
    for (aiv_run_cursor cursor = {0}; aiv_next_run(&table->bytes, &cursor);) {
        if (aiv_bitmap_find(written, cursor.run.begin, cursor.run.end, true) < cursor.run.end) {
            aiv_note note = aiv_ub_note(core, AIV_OVERLAP, table->view, cursor.run);
            note.fix = "give each lane an offset of its own";
            aiv_report(core, note,
                       "%s: two lanes have the same offset into '%s', and the device keeps either",
                       core->instruction, note.buffer);
        }
        aiv_bitmap_fill(written, cursor.run.begin, cursor.run.end, true);
    }
}

void aiv_check_overlap(aiv_core *core, const aiv_effect *effect) {
    /* A total is written after all is read; on the way, its repeats write to tmp. */
    const bool is_total = effect->flow == AIV_FLOW_TOTAL && (effect->traits & AIV_APART_ONLY) == 0;
    const aiv_operand *outs = is_total ? effect->tmp : effect->dst;
    const int32_t count = outs == NULL ? 0 : is_total ? 1 : effect->results;
    for (int32_t out = 0; out < count; out++) {
        for (int32_t i = 0; i < effect->sources; i++) {
            check_pair(core, effect, &outs[out], &effect->src[i]);
        }
        if (outs[out].bytes.layout == AIV_INDEXED) {
            check_offsets_differ(core, &outs[out]);
        }
    }
}
