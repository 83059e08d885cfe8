/* Undefined data in instructions where a result depends on many lanes. */
#include "vector_isa/check/flows.h"

#include "aivsim/matrix.h"

#include <string.h>

static void derive(aiv_core *core, aiv_span span, aiv_origin_id origin) {
    aiv_shadow *shadow = &core->check->shadow;
    aiv_shadow_fill(shadow, span, aiv_shadow_derive(shadow, origin, core->where));
}

static aiv_origin_id origin_of_group(const aiv_core *core, const aiv_effect *effect, int64_t repeat,
                                     int64_t group) {
    aiv_origin_id origin = 0;
    const int64_t first = group * effect->groups.lanes;
    for (int64_t lane = first; origin == 0 && lane < first + effect->groups.lanes; lane++) {
        origin = aiv_lane_is_on(effect->repeats, repeat, lane)
                     ? aiv_lane_origin(core, effect->src, repeat, lane)
                     : 0;
    }
    return origin;
}

void aiv_follow_groups(aiv_core *core, const aiv_effect *effect) {
    for (aiv_lane_run run = {0}; aiv_next_lanes(effect->groups.written, 1, &run);) {
        derive(core, aiv_lane_span(effect->dst, run.repeat, run.first),
               origin_of_group(core, effect, run.repeat, run.first));
    }
}

void aiv_follow_total(aiv_core *core, const aiv_effect *effect) {
    aiv_origin_id origin = 0;
    for (int32_t i = 0; origin == 0 && i < effect->sources; i++) {
        origin = aiv_origin_of(core, &effect->src[i]);
    }
    if (effect->tmp != NULL) {
        aiv_undefine(core, effect->tmp->view, effect->tmp->bytes.hull, AIV_CLOBBERED);
    }
    for (int32_t i = 0; i < effect->results; i++) {
        for (aiv_run_cursor cursor = {0}; aiv_next_run(&effect->dst[i].bytes, &cursor);) {
            derive(core, cursor.run, origin);
        }
    }
}

enum { FLOAT_BYTES = 4 };

typedef struct matrix {
    int64_t address, rows, columns, row_stride;
} matrix;

/* For each row, or each column, the origin of an undefined element in it. */
static void find_undefined(const aiv_shadow *shadow, matrix in, bool by_column,
                           aiv_origin_id *origins) {
    memset(origins, 0, (size_t)(by_column ? in.columns : in.rows));
    for (int64_t row = 0; row < in.rows; row++) {
        const int64_t start = in.address + row * in.row_stride * FLOAT_BYTES;
        aiv_span rest = {start, start + in.columns * FLOAT_BYTES};
        for (; (rest.begin = aiv_shadow_find(shadow, rest)) < rest.end;
             rest.begin = (rest.begin | (FLOAT_BYTES - 1)) + 1) {
            origins[by_column ? (rest.begin - start) / FLOAT_BYTES : row] =
                shadow->blocks[rest.begin / AIV_BLOCK];
        }
    }
}

static matrix stored(const aiv_operand *operand, int64_t rows, int64_t columns, bool is_transposed,
                     int64_t row_stride) {
    return (matrix){operand->address, is_transposed ? columns : rows,
                    is_transposed ? rows : columns, row_stride};
}

void aiv_follow_matrix(aiv_core *core, const aiv_effect *effect) {
    const aiv_mmad_params *p = effect->matrix;
    aiv_origin_id *rows = core->check->scratch;
    aiv_origin_id *columns = rows + p->m;
    find_undefined(&core->check->shadow,
                   stored(&effect->src[0], p->m, p->k, p->transpose_a, p->a_row_stride),
                   p->transpose_a, rows);
    find_undefined(&core->check->shadow,
                   stored(&effect->src[1], p->k, p->n, p->transpose_b, p->b_row_stride),
                   !p->transpose_b, columns);
    if (!p->accumulate) {
        aiv_define(core, effect->dst);
    }
    for (int64_t row = 0; row < p->m; row++) {
        for (int64_t column = 0; column < p->n; column++) {
            const aiv_origin_id origin = rows[row] != 0 ? rows[row] : columns[column];
            const int64_t at =
                effect->dst->address + (row * p->dst_row_stride + column) * FLOAT_BYTES;
            if (origin != 0) {
                derive(core, (aiv_span){at, at + FLOAT_BYTES}, origin);
            }
        }
    }
}
