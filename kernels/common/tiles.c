#include "kernels/common/tiles.h"

#include <string.h>

enum { MAX_BURSTS = 4095 };

/* A name that the plan lacks gives an empty slot, which the device then refuses. */
static aiv_ub_slot find_slot(const aiv_plan *plan, const char *name) {
    for (int32_t i = 0; i < plan->slot_count; i++) {
        if (strcmp(plan->slots[i].name, name) == 0) {
            return plan->slots[i];
        }
    }
    return (aiv_ub_slot){.name = name};
}

aiv_queue aiv_planned_queue(aiv_core *core, const aiv_plan *plan, const char *name,
                            aiv_position position) {
    const aiv_ub_slot slot = find_slot(plan, name);
    return aiv_init_queue(core, name, position, slot.count, slot.count, slot.bytes);
}

aiv_local aiv_planned_buffer(aiv_core *core, const aiv_plan *plan, const char *name,
                             aiv_dtype dtype) {
    const aiv_ub_slot slot = find_slot(plan, name);
    return aiv_init_buffer(core, name, dtype, slot.count * slot.bytes);
}

aiv_local aiv_planned_zeros(aiv_core *core, const aiv_plan *plan, const char *name,
                            aiv_dtype dtype) {
    const aiv_ub_slot slot = find_slot(plan, name);
    const aiv_local buffer = aiv_planned_buffer(core, plan, name, dtype);
    aiv_duplicate(core, buffer, 0, slot.count * slot.bytes / aiv_dtype_bytes(dtype));
    return buffer;
}

aiv_plan aiv_plan_of_phase(const aiv_plan *plan, int32_t phase) {
    aiv_plan part = *plan;
    part.slot_count = 0;
    for (int32_t i = 0; i < plan->slot_count; i++) {
        if (plan->slots[i].phase == phase) {
            part.slots[part.slot_count++] = plan->slots[i];
        }
    }
    return part;
}

static aiv_rows merge_packed(aiv_rows rows) {
    const bool packed = rows.gm_step == rows.count && rows.ub_step == rows.count;
    return packed || rows.rows == 1 ? aiv_one_row(rows.rows * rows.count) : rows;
}

/* Bursts from row `first` on, with the GM gap as src_stride and the UB gap as dst_stride. */
static aiv_data_copy_params inward_bursts(aiv_rows rows, int64_t first, aiv_dtype dtype) {
    const int64_t size = aiv_dtype_bytes(dtype);
    const int64_t gm_gap = (rows.gm_step - rows.count) * size;
    const int64_t ub_gap = (rows.ub_step - rows.count) * size / AIV_BLOCK_BYTES;
    if (gm_gap < 0 || gm_gap > UINT32_MAX) {
        return aiv_burst(dtype, rows.count);
    }
    return (aiv_data_copy_params){aiv_lesser(rows.rows - first, MAX_BURSTS), rows.count * size,
                                  gm_gap, ub_gap};
}

static void copy_rows_in(aiv_core *core, aiv_local dst, aiv_global src, aiv_rows rows,
                         bool padded) {
    rows = merge_packed(rows);
    const int64_t block = AIV_BLOCK_BYTES / aiv_dtype_bytes(aiv_dtype_of(src));
    const int64_t zeros = padded ? aiv_align_up(rows.count, block) - rows.count : 0;
    const aiv_pad_params pad = {.is_pad = padded, .right_padding = zeros};
    for (int64_t row = 0; row < rows.rows;) {
        const aiv_data_copy_params bursts = inward_bursts(rows, row, aiv_dtype_of(src));
        aiv_data_copy_pad_ext(core, aiv_local_at(dst, row * rows.ub_step),
                              aiv_global_at(src, row * rows.gm_step), bursts, pad);
        row += bursts.block_count;
    }
}

void aiv_copy_rows_in(aiv_core *core, aiv_local dst, aiv_global src, aiv_rows rows) {
    copy_rows_in(core, dst, src, rows, false);
}

void aiv_copy_rows_in_padded(aiv_core *core, aiv_local dst, aiv_global src, aiv_rows rows) {
    copy_rows_in(core, dst, src, rows, true);
}

void aiv_copy_rows_out(aiv_core *core, aiv_global dst, aiv_local src, aiv_rows rows) {
    rows = merge_packed(rows);
    for (int64_t row = 0; row < rows.rows;) {
        const aiv_data_copy_params in = inward_bursts(rows, row, aiv_dtype_of(dst));
        const aiv_data_copy_params out = {in.block_count, in.block_len, in.dst_stride,
                                          in.src_stride};
        aiv_data_copy_pad(core, aiv_global_at(dst, row * rows.gm_step),
                          aiv_local_at(src, row * rows.ub_step), out);
        row += out.block_count;
    }
}

aiv_local aiv_read_tile(aiv_core *core, aiv_queue queue, aiv_global src, aiv_rows rows) {
    const aiv_dtype dtype = aiv_dtype_of(src);
    const aiv_local tile = aiv_alloc_tensor(core, queue, AIV_FLOAT32);
    /* 16-bit rows land in the upper half, and widen in place. */
    const int64_t landing = dtype == AIV_FLOAT32 ? 0 : aiv_align_up(aiv_tile_span(rows), 16);
    const aiv_local raw = aiv_local_at(aiv_local_as(tile, dtype), landing);
    /* Arithmetic runs over the gaps between rows, where undefined bytes would slow the checker. */
    copy_rows_in(core, raw, src, rows, merge_packed(rows).rows > 1);
    aiv_enque(core, queue, tile);
    const aiv_local ready = aiv_deque(core, queue);
    if (dtype != AIV_FLOAT32) {
        aiv_cast(core, ready, raw, AIV_CAST_NONE, aiv_tile_span(rows));
    }
    return ready;
}

void aiv_write_tile(aiv_core *core, aiv_queue queue, aiv_global dst, aiv_local tile,
                    aiv_rows rows) {
    const aiv_local raw = aiv_local_as(tile, aiv_dtype_of(dst));
    if (aiv_dtype_of(dst) != AIV_FLOAT32) {
        aiv_cast(core, raw, tile, AIV_CAST_RINT, aiv_tile_span(rows));
    }
    aiv_enque(core, queue, raw);
    const aiv_local ready = aiv_deque(core, queue);
    aiv_copy_rows_out(core, dst, ready, rows);
    aiv_free_tensor(core, queue, ready);
}
