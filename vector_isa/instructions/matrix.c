/* The matrix multiply-accumulate. */
#include "aivsim/matrix.h"

#include "vector_isa/core/access.h"

enum { MOST = 4095, FLOAT_BYTES = 4, PRODUCTS_PER_REPEAT = 4096 };

static void place(aiv_core *core, const char *name, aiv_operand *matrix, aiv_local tensor,
                  aiv_direction direction, int64_t rows, int64_t columns, int64_t row_stride) {
    (void)aiv_need_dtype(core, tensor.view, AIV_F32);
    aiv_need_range(core, "a row stride", row_stride,
                   direction == AIV_WRITE && rows > 1 ? columns : 0, AIV_MAX_UB_BYTES);
    matrix->view = tensor.view;
    aiv_set_bursts(&matrix->bytes, rows, row_stride * FLOAT_BYTES, columns * FLOAT_BYTES);
    aiv_place_in_ub(core, name, matrix, direction, AIV_BLOCK);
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
    aiv_operand out;
    aiv_operand src[2];
    place(core, "a", &src[0], a, AIV_READ, params.transpose_a ? k : m, params.transpose_a ? m : k,
          params.a_row_stride);
    place(core, "b", &src[1], b, AIV_READ, params.transpose_b ? n : k, params.transpose_b ? k : n,
          params.b_row_stride);
    place(core, "dst", &out, dst, AIV_WRITE, m, n, params.dst_row_stride);
    aiv_effect effect;
    aiv_vector_effect(core, &effect, AIV_FLOW_MATRIX, &out, src, 2, AIV_COST_MATRIX,
                      units_of(m * n * k, PRODUCTS_PER_REPEAT));
    effect.traits = AIV_APART_ONLY | (params.accumulate ? AIV_READS_DST : 0);
    effect.matrix = &params;
    aiv_declare(core, &effect);
    if (params.transpose_b) {
        core->lanes->transpose[log2_of(FLOAT_BYTES)](core->scratch, n, core->ub + src[1].address,
                                                     params.b_row_stride, n, k);
    }
    core->lanes->matrix(&(aiv_matrix_job){
        .dst = (void *)(core->ub + out.address),
        .a = (const void *)(core->ub + src[0].address),
        .b = (const void *)(params.transpose_b ? core->scratch : core->ub + src[1].address),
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
