/* Gather and Scatter. */
#include "aivsim/permute.h"
#include "vector_isa/instructions/masks.h"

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

static aiv_offset_summary summary_of(aiv_core *core, const indexing *index, stretch part) {
    const uint64_t mixed = (uint64_t)part.offsets * 0x9E3779B97F4A7C15U;
    aiv_known_offsets *known = &core->known_offsets[(mixed >> 48) % AIV_KNOWN_OFFSETS];
    if (known->address != part.offsets || known->count != part.count || core->ub_has_aliases ||
        known->read_by <= aiv_buffer_of(core, index->offsets.view)->written_by) {
        *known =
            (aiv_known_offsets){part.offsets, part.count, core->serial,
                                core->lanes->summarise_offsets(offsets_of(core, part), part.count)};
    }
    return known->summary;
}

static void place_table(aiv_core *core, const indexing *index, stretch part, aiv_operand *table) {
    const int64_t width = index->lanes.width;
    const aiv_offset_summary summary = summary_of(core, index, part);
    const char *name = index->scatters ? "dst" : "src";
    const int64_t base = aiv_locate(core, name, index->table, 0, AIV_BLOCK) + index->base;
    if (((summary.ored | (uint64_t)index->base) & (uint64_t)(width - 1)) != 0) {
        aiv_fault(
            core,
            (aiv_note){.kind = AIV_MISALIGNED,
                       .buffer = aiv_buffer_name(aiv_buffer_of(core, index->table)),
                       .fix = "offsets are in bytes: multiply the indices by the element's size"},
            "%s: the base or an offset is not a multiple of %" PRId64 " bytes", core->instruction,
            width);
    }
    table->view = index->table;
    table->view.offset += index->base + summary.least;
    table->bytes.hull = (aiv_span){0, summary.greatest - summary.least + width};
    table->bytes.layout = AIV_INDEXED;
    table->bytes.indexed = (aiv_index_pattern){offsets_of(core, part), part.count, base, width};
    aiv_place_in_ub(core, name, table, index->scatters ? AIV_WRITE : AIV_READ, width);
    if (core->chip->narrow_gather_has_16_bit_indices && width <= 2) {
        aiv_need_range(core, "an offset", summary.greatest, 0, (INT64_C(1) << 16) * width - 1);
    }
}

/* Where dst overlaps what is read, both read all of it before they write. */
static void gather(aiv_core *core, const aiv_operand *dst, const aiv_operand src[2]) {
    const aiv_index_pattern *table = &src[0].bytes.indexed;
    const bool overlaps = aiv_spans_meet(dst->bytes.hull, src[0].bytes.hull) ||
                          aiv_spans_meet(dst->bytes.hull, src[1].bytes.hull);
    core->lanes->gather[log2_of(table->element_bytes)](
        overlaps ? core->scratch : core->ub + dst->address, core->ub + table->base, table->offsets,
        table->count);
    if (overlaps) {
        memcpy(core->ub + dst->address, core->scratch,
               (size_t)(table->count * table->element_bytes));
    }
}

static void scatter(aiv_core *core, const aiv_operand *dst, const aiv_operand src[2]) {
    const aiv_index_pattern *table = &dst->bytes.indexed;
    const int64_t width = table->element_bytes;
    const uint32_t *offsets =
        memcpy(core->scratch, table->offsets, (size_t)table->count * sizeof *offsets);
    const uint8_t *from = memcpy(core->scratch + core->ub_capacity, core->ub + src[0].address,
                                 (size_t)(table->count * width));
    for (int64_t i = 0; i < table->count; i++) {
        memcpy(core->ub + table->base + offsets[i], from + i * width, (size_t)width);
    }
}

static void take_part(aiv_operand *part, const aiv_operand *whole, int64_t address, int64_t bytes) {
    part->view = whole->view;
    part->gm = NULL;
    part->address = address;
    part->bytes.hull = (aiv_span){address, address + bytes};
    part->bytes.layout = AIV_DENSE;
}

/* The first stretch takes the time of them all. */
static void move(aiv_core *core, const indexing *index, stretch part, bool is_first) {
    aiv_operand dst;
    aiv_operand src[2]; /* the elements, and the offsets */
    take_part(index->scatters ? &src[0] : &dst, &index->lanes, part.elements,
              part.count * index->lanes.width);
    take_part(&src[1], &index->offsets, part.offsets, 4 * part.count);
    place_table(core, index, part, index->scatters ? &dst : &src[0]);
    aiv_effect effect;
    const bool meets_offsets = aiv_spans_meet(dst.bytes.hull, src[1].bytes.hull);
    aiv_vector_effect(core, &effect, AIV_FLOW_INDEXED, &dst, src, meets_offsets ? 2 : 1,
                      AIV_COST_GATHER, is_first ? index->repeats.count : 0);
    effect.traits = AIV_APART_ONLY;
    aiv_declare(core, &effect);
    (index->scatters ? scatter : gather)(core, &dst, src);
}

static void run(aiv_core *core, indexing *index, aiv_view offsets) {
    const aiv_repeats *repeats = &index->repeats;
    if (repeats->count == 0) {
        aiv_need_in_ub(core, index->scatters ? "src" : "dst", index->lanes.view);
        aiv_need_in_ub(core, "offsets", offsets);
        return;
    }
    /* The offsets are always packed, a repeat's worth after another. */
    aiv_operand_init_packed(&index->offsets, offsets, repeats);
    aiv_place_repeats(core, "offsets", &index->offsets, AIV_READ, repeats);
    aiv_place_repeats(core, index->scatters ? "src" : "dst", &index->lanes,
                      index->scatters ? AIV_READ : AIV_WRITE, repeats);
    aiv_effect takes;
    aiv_effect_init(&takes, AIV_FLOW_TAKES, AIV_PIPE_V, NULL, &index->offsets, 1);
    takes.traits = AIV_ADDRESSES;
    aiv_declare(core, &takes);
    if (!repeats->is_sparse && (repeats->count == 1 || (repeats->active == repeats->lanes &&
                                                        index->lanes.rep_step == AIV_REPEAT))) {
        move(core, index,
             (stretch){index->offsets.address, index->lanes.address,
                       (repeats->count - 1) * repeats->lanes + repeats->last_active},
             true);
        return;
    }
    bool is_first = true;
    for (aiv_lane_run lanes = {0}; aiv_next_lanes(repeats, repeats->lanes, &lanes);
         is_first = false) {
        move(core, index,
             (stretch){aiv_lane_address(&index->offsets, lanes.repeat, lanes.first),
                       aiv_lane_address(&index->lanes, lanes.repeat, lanes.first), lanes.count},
             is_first);
    }
}

static void prepare(aiv_core *core, aiv_where where, indexing *index, bool scatters, aiv_local dst,
                    aiv_local src, aiv_local offsets, int64_t base, int64_t rep_stride) {
    aiv_begin(core, scatters ? "Scatter" : "Gather", where);
    (void)aiv_need_dtype(core, dst.view,
                         scatters ? core->chip->dtypes.scatter : core->chip->dtypes.gather);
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
    index->repeats =
        aiv_repeats_of_count(aiv_begin_count(core, count) ? count : 0, index->lanes.width);
    run(core, index, offsets.view);
}

static void run_masked(aiv_core *core, indexing *index, aiv_local offsets, aiv_mask mask,
                       int64_t repeat_times) {
    (void)aiv_need_dtype(core, index->table, core->chip->dtypes.gather_repeat);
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
