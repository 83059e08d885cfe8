/* The 950's Sort of any type, and TopK. Both are stable. */
#include "vector_isa/library/routine.h"

#include "vector_isa/numerics/formats.h"

#include <math.h>
#include <stdlib.h>

typedef struct item {
    uint64_t key, bits, index;
    int64_t position;
} item;

/* Keys ascend as the values do. The two zeros are equal, and NaN is the greatest. */
static uint64_t key_of(aiv_dtype dtype, uint64_t bits) {
    const uint64_t top = UINT64_C(1) << 63;
    if (!aiv_dtype_is_float(dtype)) {
        return aiv_extend(dtype, bits) ^ (aiv_dtype_is_signed_integer(dtype) ? top : 0);
    }
    const double value = aiv_decode(dtype, bits);
    const uint64_t size = aiv_double_bits(fabs(value));
    return isnan(value) ? UINT64_MAX : value < 0 ? top - size : top + size;
}

static int compare_items(const void *left, const void *right) {
    const item *a = left;
    const item *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return a->position < b->position ? -1 : 1;
}

static void sort_row(const aiv_routine *routine, item *items, int64_t row, bool descends,
                     const aiv_grid *finished) {
    uint8_t *ub = routine->core->ub;
    const aiv_grid *in = routine->in;
    const bool is_finished = finished != NULL && ub[aiv_cell(finished, row, 0)] != 0;
    for (int64_t i = 0; i < in->columns; i++) {
        const uint64_t bits = aiv_read_bits(ub + aiv_cell(in, row, i), 0, in->width);
        const uint64_t key = key_of(in->dtype, bits);
        items[i] = (item){descends ? ~key : key, bits, (uint64_t)i, i};
        if (is_finished) {
            items[i].index = (uint64_t)in->columns;
        } else if (routine->sources > (finished != NULL ? 2 : 1)) {
            items[i].index = aiv_read_bits(ub + aiv_cell(&in[1], row, i), 0, in[1].width);
        }
    }
    qsort(items, (size_t)in->columns, sizeof *items, compare_items);
    for (int32_t result = 0; result < routine->results; result++) {
        const aiv_grid *out = &routine->out[result];
        for (int64_t i = 0; i < out->columns; i++) {
            aiv_write_bits(ub + aiv_cell(out, row, i), 0, out->width,
                           result == 0 ? items[i].bits : items[i].index);
        }
    }
}

static void sort_rows(aiv_routine *routine, bool descends, const aiv_grid *finished,
                      aiv_scratch scratch) {
    aiv_core *core = routine->core;
    const aiv_grid *in = routine->in;
    aiv_routine_scratch(routine, scratch, 8 * in->columns, 8 * in->columns);
    aiv_routine_declare(routine, aiv_spread_by_row, routine);
    item *items = malloc((size_t)in->columns * sizeof *items);
    aiv_need_memory(core, items != NULL);
    for (int64_t row = 0; row < in->rows; row++) {
        sort_row(routine, items, row, descends, finished);
    }
    free(items);
    aiv_routine_charge(routine, &core->costs[AIV_COST_BINARY],
                       64 * in->rows * in->columns * in->width);
    aiv_routine_end(routine);
}

void aiv_library_sort(aiv_core *core, aiv_where where, aiv_indexed dst, aiv_indexed src,
                      int64_t count, bool descends, aiv_scratch scratch) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "Sort", where, AIV_BARRIER_EACH_STEP);
    (void)aiv_need_dtype(core, dst.values.view, AIV_NUMBERS);
    const aiv_row_shape shape = aiv_one_row(count);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    (void)aiv_routine_reads(&routine, "src", src.values, shape);
    (void)aiv_routine_writes(&routine, "dst", dst.values, shape);
    if (src.has_indices) {
        (void)aiv_routine_reads(&routine, "srcIndex", src.indices, shape);
    }
    if (dst.has_indices) {
        (void)aiv_routine_writes(&routine, "dstIndex", dst.indices, shape);
    }
    routine.destroys_source = scratch.reuses_source && routine.in->width > 1;
    sort_rows(&routine, descends, NULL, scratch);
}

static aiv_row_shape padded(aiv_local tensor, int64_t rows, int64_t length) {
    const int64_t width = aiv_width_of(tensor.view);
    return (aiv_row_shape){rows, length, whole_blocks(length * width) / width};
}

void aiv_library_top_k(aiv_core *core, aiv_where where, aiv_indexed dst, aiv_indexed src,
                       aiv_row_shape shape, int64_t k, bool descends, bool is_short_mode,
                       const aiv_local *finished, aiv_scratch scratch) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "TopK", where, AIV_BARRIER_EVERYWHERE);
    (void)aiv_need_dtype(core, dst.values.view,
                         core->chip->library_needs_scratch ? AIV_REALS : AIV_NUMBERS);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    aiv_need_range(core, "k", k, 1, shape.length);
    (void)aiv_routine_reads(&routine, "src", src.values, shape);
    if (src.has_indices) {
        const int64_t stride = is_short_mode ? shape.stride : 0;
        (void)aiv_routine_reads(&routine, "srcIndex", src.indices,
                                (aiv_row_shape){shape.count, shape.length, stride});
    }
    const aiv_row_shape packed = {shape.count, k, k};
    (void)aiv_routine_writes(&routine, "dstValue", dst.values,
                             is_short_mode ? packed : padded(dst.values, shape.count, k));
    (void)aiv_routine_writes(&routine, "dstIndex", dst.indices,
                             is_short_mode ? packed : padded(dst.indices, shape.count, k));
    const aiv_row_shape each = {shape.count, 1, 1};
    sort_rows(&routine, descends,
              finished != NULL ? aiv_routine_reads(&routine, "finish", *finished, each) : NULL,
              scratch);
}
