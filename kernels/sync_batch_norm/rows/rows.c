#include "kernels/sync_batch_norm/rows/rows.h"

enum { MAX_REPEAT_STRIDE = 255 };

void aiv_load_row(const aiv_norm_ub *ub, aiv_local row, aiv_global src, aiv_range span) {
    const aiv_local tile = aiv_read_tile(ub->core, ub->first, aiv_global_at(src, span.begin),
                                         aiv_one_row(aiv_length(span)));
    aiv_adds(ub->core, row, tile, -0.0, aiv_length(span));
    aiv_free_tensor(ub->core, ub->first, tile);
}

void aiv_store_row(const aiv_norm_ub *ub, aiv_global dst, aiv_local row, aiv_range span) {
    const aiv_local tile = aiv_alloc_tensor(ub->core, ub->out, AIV_FLOAT32);
    aiv_adds(ub->core, tile, row, -0.0, aiv_length(span));
    aiv_write_tile(ub->core, ub->out, aiv_global_at(dst, span.begin), tile,
                   aiv_one_row(aiv_length(span)));
}

/* A tile is covered either row by row, or in strips one repeat wide, with a repeat for each row.
 * This says whether the first takes fewer instructions, or is the only way. */
static bool goes_by_rows(aiv_rows shape) {
    return shape.rows <= aiv_ceil_div(shape.count, AIV_REPEAT_FLOATS) ||
           shape.ub_step / AIV_BLOCK_FLOATS > MAX_REPEAT_STRIDE;
}

static aiv_mask strip_mask(aiv_rows shape, int64_t column) {
    return aiv_mask_lanes(aiv_lesser(shape.count - column, AIV_REPEAT_FLOATS));
}

static aiv_binary_repeat_params strip_params(aiv_rows shape, int64_t src1_blk_stride,
                                             int64_t src1_rep_stride) {
    const int64_t step = shape.ub_step / AIV_BLOCK_FLOATS;
    return (aiv_binary_repeat_params){1, 1, src1_blk_stride, step, step, src1_rep_stride};
}

void aiv_apply_row(aiv_core *core, aiv_row_op op, aiv_local dst, aiv_local src, aiv_local row,
                   aiv_rows shape) {
    static aiv_binary_op *const on_row[] = {aiv_add_fn, aiv_sub_fn, aiv_mul_fn};
    static aiv_binary_repeat_op *const on_strip[] = {aiv_add_repeat_fn, aiv_sub_repeat_fn,
                                                     aiv_mul_repeat_fn};
    if (goes_by_rows(shape)) {
        for (int64_t at = 0; at < aiv_tile_span(shape); at += shape.ub_step) {
            on_row[op](core, AIV_HERE, aiv_local_at(dst, at), aiv_local_at(src, at), row,
                       shape.count);
        }
        return;
    }
    for (int64_t at = 0; at < shape.count; at += AIV_REPEAT_FLOATS) {
        on_strip[op](core, AIV_HERE, aiv_local_at(dst, at), aiv_local_at(src, at),
                     aiv_local_at(row, at), strip_mask(shape, at), shape.rows,
                     strip_params(shape, 1, 0));
    }
}

void aiv_weigh_rows(aiv_core *core, aiv_local tile, aiv_local weights, aiv_local blocks,
                    aiv_rows shape) {
    if (goes_by_rows(shape)) {
        for (int64_t i = 0; i < shape.rows; i++) {
            const aiv_local row = aiv_local_at(tile, i * shape.ub_step);
            aiv_muls(core, row, row, aiv_get_value(core, weights, i), shape.count);
        }
        return;
    }
    aiv_brcb(core, blocks, weights, aiv_ceil_div(shape.rows, AIV_BLOCK_FLOATS), 1, 8);
    for (int64_t at = 0; at < shape.count; at += AIV_REPEAT_FLOATS) {
        const aiv_local strip = aiv_local_at(tile, at);
        aiv_mul_repeat(core, strip, strip, blocks, strip_mask(shape, at), shape.rows,
                       strip_params(shape, 0, 1));
    }
}

void aiv_div_tile_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local dividend,
                     aiv_local divisor, aiv_rows shape, aiv_config config) {
    if (shape.count == shape.ub_step) {
        shape = aiv_one_row(aiv_tile_span(shape));
    }
    if (goes_by_rows(shape)) {
        for (int64_t at = 0; at < aiv_tile_span(shape); at += shape.ub_step) {
            aiv_div_fn(core, where, aiv_local_at(dst, at), aiv_local_at(dividend, at),
                       aiv_local_at(divisor, at), shape.count, config);
        }
        return;
    }
    for (int64_t at = 0; at < shape.count; at += AIV_REPEAT_FLOATS) {
        aiv_div_repeat_fn(core, where, aiv_local_at(dst, at), aiv_local_at(dividend, at),
                          aiv_local_at(divisor, at), strip_mask(shape, at), shape.rows,
                          strip_params(shape, 1, shape.ub_step / AIV_BLOCK_FLOATS), config);
    }
}

aiv_local aiv_constant(const aiv_norm_ub *ub, float value, int64_t count) {
    aiv_duplicate(ub->core, ub->scratch, value, count);
    return ub->scratch;
}

/* Keeps the elements whose magnitude stands in `relation` to infinity. */
static void zero_unless(const aiv_norm_ub *ub, aiv_local row, aiv_cmp_mode relation,
                        int64_t count) {
    const aiv_local magnitudes = aiv_spare_row(ub, 0);
    const int64_t whole_repeats = aiv_align_up(count, AIV_REPEAT_FLOATS);
    aiv_duplicate(ub->core, magnitudes, 0, whole_repeats);
    aiv_abs(ub->core, magnitudes, row, count);
    aiv_compare_scalar(ub->core, ub->bits, magnitudes, __builtin_inff(), relation, whole_repeats);
    aiv_select_scalar(ub->core, row, ub->bits, row, 0, count);
}

void aiv_zero_non_finite(const aiv_norm_ub *ub, aiv_local row, int64_t count) {
    zero_unless(ub, row, AIV_CMP_LT, count);
}

void aiv_zero_infinite(const aiv_norm_ub *ub, aiv_local row, int64_t count) {
    zero_unless(ub, row, AIV_CMP_NE, count);
}
