/* The matrix multiply-accumulate. A tile of dst stays in registers while k runs, so each element is
 * one chain of fused multiply-adds whatever the tiling. */
#include "vector_isa/lanes/loops/loop.h"

enum { MAX_ROWS = 8, MAX_VECTORS = VECTOR_REGISTERS / 8 };

/* Columns of dst and b: `vectors` vectors, of which the last has `last_lanes` lanes. */
typedef struct panel {
    int64_t column, vectors, last_lanes;
} panel;

INLINE int64_t lanes_of(panel columns, int64_t vector) {
    return vector == columns.vectors - 1 ? columns.last_lanes : LANES;
}

INLINE vfloat load_from_panel(const float *row, panel columns, int64_t vector) {
    return (vfloat)v_load32((const uint8_t *)(row + columns.column + vector * LANES),
                            lanes_of(columns, vector));
}

INLINE void multiply_tile(const aiv_matrix_job *job, panel columns, int64_t row, int64_t rows) {
    float *dst = job->dst + row * job->dst_row_step;
    vfloat sums[MAX_ROWS][MAX_VECTORS];
#pragma GCC unroll 32
    for (int64_t i = 0; i < rows * columns.vectors; i++) {
        const int64_t r = i / columns.vectors;
        const int64_t v = i % columns.vectors;
        sums[r][v] = job->accumulate ? load_from_panel(dst + r * job->dst_row_step, columns, v)
                                     : v_splat_float(0);
    }
    for (int64_t p = 0; p < job->k; p++) {
        const float *a = job->a + row * job->a_row_step + p * job->a_column_step;
        vfloat b[MAX_VECTORS];
#pragma GCC unroll 4
        for (int64_t v = 0; v < columns.vectors; v++) {
            b[v] = load_from_panel(job->b + p * job->b_row_step, columns, v);
        }
#pragma GCC unroll 32
        for (int64_t i = 0; i < rows * columns.vectors; i++) {
            const int64_t r = i / columns.vectors;
            const int64_t v = i % columns.vectors;
            sums[r][v] = v_fma(v_splat_float(a[r * job->a_row_step]), b[v], sums[r][v]);
        }
    }
#pragma GCC unroll 32
    for (int64_t i = 0; i < rows * columns.vectors; i++) {
        const int64_t r = i / columns.vectors;
        const int64_t v = i % columns.vectors;
        v_store32((uint8_t *)(dst + r * job->dst_row_step + columns.column + v * LANES),
                  (vbits)with_device_nans(sums[r][v]), lanes_of(columns, v));
    }
}

INLINE void multiply_panel(const aiv_matrix_job *whole_job, panel columns) {
    const aiv_matrix_job job = *whole_job;
    /* The sums take at most three quarters of the registers. */
    const int64_t tall = lesser(MAX_ROWS, VECTOR_REGISTERS * 3 / 4 / columns.vectors);
    int64_t row = 0;
    for (; row + tall <= job.m; row += tall) {
        multiply_tile(&job, columns, row, tall);
    }
    if (row + 4 <= job.m) {
        multiply_tile(&job, columns, row, 4);
        row += 4;
    }
    if (row + 2 <= job.m) {
        multiply_tile(&job, columns, row, 2);
        row += 2;
    }
    if (row < job.m) {
        multiply_tile(&job, columns, row, 1);
    }
}

#define DEFINE(vectors)                                                       \
    static void panel_of_##vectors(const aiv_matrix_job *job, int64_t column, \
                                   int64_t last_lanes) {                      \
        multiply_panel(job, (panel){column, vectors, last_lanes});            \
    }
#define ENTRY(vectors) panel_of_##vectors,

#if VECTOR_REGISTERS == 32
#define EACH_PANEL(X) X(1) X(2) X(3) X(4)
#else
#define EACH_PANEL(X) X(1) X(2)
#endif

EACH_PANEL(DEFINE)

static void multiply(const aiv_matrix_job *job) {
    static void (*const panels[MAX_VECTORS])(const aiv_matrix_job *, int64_t,
                                             int64_t) = {EACH_PANEL(ENTRY)};
    for (int64_t column = 0; column < job->n;) {
        const int64_t left = (job->n - column + LANES - 1) / LANES;
        /* A last panel of one vector would be slow, so the two last ones share. */
        const int64_t vectors =
            left == MAX_VECTORS + 1 ? (left + 1) / 2 : lesser(left, MAX_VECTORS);
        panels[vectors - 1](job, column, lesser(job->n - column - (vectors - 1) * LANES, LANES));
        column += vectors * LANES;
    }
}

void TARGETED(aiv_install_matrix)(aiv_lanes *table) {
    table->matrix = multiply;
}
