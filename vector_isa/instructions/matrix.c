/* The matrix multiply-accumulate. */
#include "aivsim/matrix.h"

#include "vector_isa/instructions/permute.h"

#include <string.h>

enum { MOST = 4095, FLOAT_BYTES = 4, PRODUCTS_PER_REPEAT = 4096 };

typedef struct matrix {
    int64_t address, rows, columns, row_stride;
    aiv_footprint bytes;
} matrix;

static matrix touch_matrix(aiv_core *core, const char *name, aiv_view view, aiv_use use,
                           int64_t rows, int64_t columns, int64_t row_stride) {
    (void)aiv_need_dtype(core, view, (aiv_dtypes){AIV_F32, AIV_F32});
    aiv_need_range(core, "a row stride", row_stride, use == AIV_V_WRITE && rows > 1 ? columns : 0,
                   AIV_MAX_UB_BYTES);
    matrix touched = {.rows = rows, .columns = columns, .row_stride = row_stride};
    aiv_set_bursts(&touched.bytes, rows, row_stride * FLOAT_BYTES, columns * FLOAT_BYTES);
    touched.address = aiv_touch(core, name, view, use, &touched.bytes, AIV_BLOCK);
    return touched;
}

static aiv_span element_of(const matrix *of, int64_t row, int64_t column) {
    const int64_t address = of->address + (row * of->row_stride + column) * FLOAT_BYTES;
    return (aiv_span){address, address + FLOAT_BYTES};
}

/* For each row, or each column, the origin of an undefined element in it. */
static void find_spoilt(const aiv_core *core, const matrix *in, bool by_column,
                        aiv_origin_id *spoilt) {
    memset(spoilt, 0, (size_t)(by_column ? in->columns : in->rows));
    for (int64_t row = 0; row < in->rows; row++) {
        const int64_t start = element_of(in, row, 0).begin;
        aiv_span rest = {start, start + in->columns * FLOAT_BYTES};
        for (; (rest.begin = aiv_shadow_find(&core->shadow, rest)) < rest.end;
             rest.begin = (rest.begin | (FLOAT_BYTES - 1)) + 1) {
            spoilt[by_column ? (rest.begin - start) / FLOAT_BYTES : row] =
                core->shadow.blocks[rest.begin / AIV_BLOCK];
        }
    }
}

static void propagate(aiv_core *core, const matrix *dst, const matrix *a, const matrix *b,
                      const aiv_mmad_params *params) {
    if (!params->accumulate) {
        aiv_shadow_define(&core->shadow, &dst->bytes);
    }
    if (aiv_shadow_of(&core->shadow, &a->bytes) == 0 &&
        aiv_shadow_of(&core->shadow, &b->bytes) == 0) {
        return;
    }
    aiv_origin_id rows[MOST];
    aiv_origin_id columns[MOST];
    find_spoilt(core, a, params->transpose_a, rows);
    find_spoilt(core, b, !params->transpose_b, columns);
    for (int64_t row = 0; row < dst->rows; row++) {
        for (int64_t column = 0; column < dst->columns; column++) {
            const aiv_origin_id origin = rows[row] != 0 ? rows[row] : columns[column];
            if (origin != 0) {
                aiv_shadow_fill(&core->shadow, element_of(dst, row, column),
                                aiv_shadow_derive(&core->shadow, origin, core->where));
            }
        }
    }
}

void aiv_mmad_fn(aiv_core *core, aiv_where where, aiv_local dst, aiv_local a, aiv_local b,
                 aiv_mmad_params params) {
    aiv_begin(core, "Mmad", where);
    const int64_t m = params.m;
    const int64_t n = params.n;
    const int64_t k = params.k;
    aiv_need_range(core, "m", m, 1, MOST);
    aiv_need_range(core, "n", n, 1, MOST);
    aiv_need_range(core, "k", k, 1, MOST);
    aiv_need_range(core, "b_row_stride", params.b_row_stride, params.transpose_b && n > 1 ? k : 0,
                   AIV_MAX_UB_BYTES);
    const matrix left = touch_matrix(core, "a", a.view, AIV_V_READ, params.transpose_a ? k : m,
                                     params.transpose_a ? m : k, params.a_row_stride);
    const matrix right = touch_matrix(core, "b", b.view, AIV_V_READ, params.transpose_b ? n : k,
                                      params.transpose_b ? k : n, params.b_row_stride);
    const matrix out =
        touch_matrix(core, "dst", dst.view, AIV_V_WRITE, m, n, params.dst_row_stride);
    aiv_need_apart(core, dst.view, &out.bytes, &left.bytes);
    aiv_need_apart(core, dst.view, &out.bytes, &right.bytes);
    aiv_charge_class(core, dst.view, AIV_COST_MATRIX, units_of(m * n * k, PRODUCTS_PER_REPEAT));
    if (core->checking) {
        propagate(core, &out, &left, &right, &params);
    }
    if (params.transpose_b) {
        core->lanes->transpose[log2_of(FLOAT_BYTES)](core->scratch, n, core->ub + right.address,
                                                     params.b_row_stride, n, k);
    }
    core->lanes->matrix(&(aiv_matrix_job){
        .dst = (void *)(core->ub + out.address),
        .a = (const void *)(core->ub + left.address),
        .b = (const void *)(params.transpose_b ? core->scratch : core->ub + right.address),
        .m = m,
        .n = n,
        .k = k,
        .dst_row_step = params.dst_row_stride,
        .a_row_step = params.transpose_a ? 1 : params.a_row_stride,
        .a_column_step = params.transpose_a ? params.a_row_stride : 1,
        .b_row_step = params.transpose_b ? n : params.b_row_stride,
        .accumulate = params.accumulate,
    });
}
