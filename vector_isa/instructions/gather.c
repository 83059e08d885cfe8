/* Gather and Scatter. */
#include "vector_isa/instructions/permute.h"
#include "vector_isa/support/bitmap.h"

#include <string.h>

/* One side is addressed by lanes, and the other, the table, by byte offsets. */
typedef struct indexing {
    bool scatters;
    aiv_view table;
    int64_t base;
    aiv_operand lanes, offsets;
    aiv_repeats repeats;
} indexing;

/* Consecutive lanes: where their offsets are, and where their elements are. */
typedef struct stretch {
    int64_t offsets, elements, count;
} stretch;

static const uint32_t *offsets_of(const aiv_core *core, stretch part) {
    return (const void *)(core->ub + part.offsets);
}

static void need_defined_offsets(aiv_core *core, const indexing *index, aiv_span span) {
    if (core->checking && !aiv_is_defined_span(core, index->offsets.view, span)) {
        const int64_t byte = aiv_shadow_find(&core->shadow, span);
        const aiv_origin *origin = &core->shadow.origins[core->shadow.blocks[byte / AIV_BLOCK]];
        aiv_note note =
            aiv_ub_note(core, AIV_UNDEFINED_DATA, index->offsets.view, (aiv_span){byte, byte + 4});
        note.other = aiv_origin_line(origin);
        note.fix = aiv_origin_fix(origin);
        char source[AIV_TEXT_BYTES];
        aiv_origin_describe(origin, source, sizeof source);
        aiv_fault(core, note, "%s takes an undefined offset from '%s'; it comes from %s",
                  core->instruction, note.buffer, source);
    }
}

static aiv_offset_summary summary_of(aiv_core *core, const indexing *index, stretch part) {
    const uint64_t mixed = (uint64_t)part.offsets * 0x9E3779B97F4A7C15U;
    aiv_known_offsets *known = &core->known_offsets[(mixed >> 48) % AIV_KNOWN_OFFSETS];
    if (known->address != part.offsets || known->count != part.count ||
        known->read_by <= aiv_buffer_of(core, index->offsets.view)->written_by) {
        *known =
            (aiv_known_offsets){part.offsets, part.count, core->serial,
                                core->lanes->summarise_offsets(offsets_of(core, part), part.count)};
    }
    return known->summary;
}

static aiv_footprint touch_table(aiv_core *core, const indexing *index, stretch part) {
    const int64_t width = index->lanes.width;
    const aiv_offset_summary summary = summary_of(core, index, part);
    const char *name = index->scatters ? "dst" : "src";
    const int64_t base = aiv_locate(core, name, index->table, 0, AIV_BLOCK) + index->base;
    if (((summary.ored | (uint64_t)index->base) & (uint64_t)(width - 1)) != 0) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_MISALIGNED,
                       .buffer = aiv_buffer_of(core, index->table)->name,
                       .fix = "offsets are in bytes: multiply the indices by the element's size"},
            "%s: the base or an offset is not a multiple of %" PRId64 " bytes", core->instruction,
            width);
    }
    aiv_view first = index->table;
    first.offset += index->base + summary.least;
    aiv_footprint bytes = {.hull = {0, summary.greatest - summary.least + width},
                           .layout = AIV_INDEXED,
                           .indexed = {offsets_of(core, part), part.count, base, width}};
    (void)aiv_touch(core, name, first, index->scatters ? AIV_V_WRITE : AIV_V_READ, &bytes, width);
    if (core->arch == AIV_ARCH_3510 && width <= 2) {
        aiv_need_range(core, "an offset", summary.greatest, 0, (INT64_C(1) << 16) * width - 1);
    }
    return bytes;
}

static void gather(aiv_core *core, const indexing *index, stretch part,
                   const aiv_footprint *table) {
    const int64_t width = index->lanes.width;
    const aiv_footprint written = aiv_dense(part.elements, part.count * width);
    const uint32_t *offsets = offsets_of(core, part);
    aiv_need_apart(core, index->lanes.view, &written, table);
    aiv_need_apart(core, index->lanes.view, &written, &index->offsets.bytes);
    core->lanes->gather[log2_of(width)](core->ub + part.elements, core->ub + table->indexed.base,
                                        offsets, part.count);
    if (!core->checking) {
        return;
    }
    aiv_define_span(core, index->lanes.view, written.hull);
    if (aiv_is_defined_span(core, index->table, table->hull)) {
        return;
    }
    for (int64_t i = 0; i < part.count; i++) {
        const int64_t from = table->indexed.base + offsets[i];
        if (core->shadow.blocks[from >> 5] != 0) {
            aiv_shadow_copy(&core->shadow, part.elements + i * width, from, width);
        }
    }
}

/* The core's scratch has a bit for each byte of UB that this instruction has written. */
static void check_first_write(aiv_core *core, const indexing *index, aiv_span element) {
    uint64_t *written = (void *)core->scratch;
    if (aiv_bitmap_find(written, element.begin, element.end, true) < element.end) {
        aiv_note note = aiv_ub_note(core, AIV_OVERLAP, index->table, element);
        note.fix = "give each lane an offset of its own";
        aiv_report(core, note,
                   "Scatter: two lanes have the same offset into '%s', and the device keeps either",
                   note.buffer);
    }
    aiv_bitmap_fill(written, element.begin, element.end, true);
}

static void scatter(aiv_core *core, const indexing *index, stretch part,
                    const aiv_footprint *table) {
    const int64_t width = index->lanes.width;
    aiv_need_apart(core, index->table, table, &index->lanes.bytes);
    aiv_need_apart(core, index->table, table, &index->offsets.bytes);
    for (int64_t i = 0; i < part.count; i++) {
        const int64_t to = table->indexed.base + offsets_of(core, part)[i];
        const int64_t from = part.elements + i * width;
        memcpy(core->ub + to, core->ub + from, (size_t)width);
        if (core->checking) {
            check_first_write(core, index, (aiv_span){to, to + width});
            aiv_shadow_copy(&core->shadow, to, from, width);
        }
    }
}

static void move(aiv_core *core, const indexing *index, stretch part) {
    need_defined_offsets(core, index, (aiv_span){part.offsets, part.offsets + 4 * part.count});
    const aiv_footprint table = touch_table(core, index, part);
    (index->scatters ? scatter : gather)(core, index, part, &table);
}

static void run(aiv_core *core, indexing *index, aiv_view offsets) {
    const aiv_repeats *repeats = &index->repeats;
    if (repeats->count == 0) {
        return;
    }
    /* The offsets are always packed, a repeat's worth after another. */
    aiv_operand_init_packed(&index->offsets, offsets, repeats);
    aiv_touch_operand(core, "offsets", &index->offsets, AIV_V_READ, repeats);
    aiv_touch_operand(core, index->scatters ? "src" : "dst", &index->lanes,
                      index->scatters ? AIV_V_READ : AIV_V_WRITE, repeats);
    aiv_charge_class(core, index->scatters ? index->table : index->lanes.view, AIV_COST_GATHER,
                     repeats->count);
    if (index->scatters && core->checking) {
        memset(core->scratch, 0, aiv_bitmap_words(core->ub_used) * sizeof(uint64_t));
    }
    if (!repeats->is_sparse && (repeats->count == 1 || (repeats->active == repeats->lanes &&
                                                        index->lanes.rep_step == AIV_REPEAT))) {
        move(core, index,
             (stretch){index->offsets.address, index->lanes.address,
                       (repeats->count - 1) * repeats->lanes + repeats->last_active});
        return;
    }
    for (aiv_lane_run lanes = {0}; aiv_next_lanes(repeats, repeats->lanes, &lanes);) {
        move(core, index,
             (stretch){aiv_lane_address(&index->offsets, lanes.repeat, lanes.first),
                       aiv_lane_address(&index->lanes, lanes.repeat, lanes.first), lanes.count});
    }
}

static void prepare(aiv_core *core, aiv_where where, indexing *index, bool scatters, aiv_local dst,
                    aiv_local src, aiv_local offsets, int64_t base, int64_t rep_stride) {
    aiv_begin(core, scatters ? "Scatter" : "Gather", where);
    (void)aiv_need_dtype(core, dst.view, scatters ? (aiv_dtypes){0, AIV_ANY} : AIV_MOVABLE);
    aiv_need_same_dtype(core, dst.view, src.view);
    if (aiv_dtype_of(offsets) != AIV_UINT32) {
        aiv_fault(core,
                  (aiv_note){.kind = AIV_BAD_ARGUMENT,
                             .fix = "reinterpret them with aiv_local_as(offsets, AIV_UINT32)"},
                  "%s: the offsets must be uint32", core->instruction);
    }
    aiv_need_range(core, "base", base, 0, UINT32_MAX);
    aiv_need_range(core, "the repeat stride", rep_stride, 0, UINT16_MAX);
    index->scatters = scatters;
    index->table = scatters ? dst.view : src.view;
    index->base = base;
    aiv_operand_init(&index->lanes, scatters ? src.view : dst.view, 1, rep_stride);
}

static void run_count(aiv_core *core, indexing *index, aiv_local offsets, int64_t count) {
    if (aiv_begin_count(core, count)) {
        index->repeats = aiv_repeats_of_count(count, index->lanes.width);
        run(core, index, offsets.view);
    }
}

static void run_masked(aiv_core *core, indexing *index, aiv_local offsets, aiv_mask mask,
                       int64_t repeat_times) {
    (void)aiv_need_dtype(core, index->table, (aiv_dtypes){AIV_ANY, AIV_ANY & ~AIV_INTS8});
    index->repeats =
        aiv_repeats_of_mask(core, mask, repeat_times, AIV_MOST_REPEATS, index->lanes.width);
    run(core, index, offsets.view);
}

void aiv_gather_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src, aiv_local offsets,
                   int64_t base, int64_t count) {
    indexing index;
    prepare(core, where, &index, false, dst, src, offsets, base, AIV_BLOCKS_PER_REPEAT);
    run_count(core, &index, offsets, count);
}

void aiv_gather_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                          aiv_local offsets, int64_t base, aiv_mask mask, int64_t repeat_times,
                          int64_t dst_rep_stride) {
    indexing index;
    prepare(core, where, &index, false, dst, src, offsets, base, dst_rep_stride);
    run_masked(core, &index, offsets, mask, repeat_times);
}

void aiv_scatter_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                    aiv_local offsets, int64_t base, int64_t count) {
    indexing index;
    prepare(core, where, &index, true, dst, src, offsets, base, AIV_BLOCKS_PER_REPEAT);
    run_count(core, &index, offsets, count);
}

void aiv_scatter_repeat_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                           aiv_local offsets, int64_t base, aiv_mask mask, int64_t repeat_times,
                           int64_t src_rep_stride) {
    indexing index;
    prepare(core, where, &index, true, dst, src, offsets, base, src_rep_stride);
    run_masked(core, &index, offsets, mask, repeat_times);
}
