/* AdjustSoftMaxRes. */
#include "vector_isa/library/routine.h"

#include "vector_isa/numerics/formats.h"

typedef struct adjustment {
    aiv_routine routine;
    uint64_t from;
} adjustment;

static bool is_chosen(const adjustment *call, int64_t row) {
    const aiv_grid *maxima = &call->routine.in[1];
    return aiv_read_bits(call->routine.core->ub + aiv_cell(maxima, row, 0), 0, maxima->width) ==
           call->from;
}

static void spread(const aiv_core *core, const void *context, uint8_t *to, const uint8_t *from) {
    (void)core;
    const adjustment *call = context;
    const aiv_grid *out = call->routine.out;
    for (int64_t row = 0; row < out->rows; row++) {
        const int64_t at = aiv_cell(out, row, 0);
        const size_t bytes = (size_t)(out->columns * out->width);
        const bool is_unknown = aiv_cell_is_undefined(&call->routine.in[1], from, row, 0);
        if (is_unknown || is_chosen(call, row)) {
            memset(to + at, is_unknown ? UINT8_MAX : 0, bytes);
        } else {
            memmove(to + at, from + at, bytes);
        }
    }
}

bool aiv_library_adjust_softmax(aiv_core *core, aiv_where where, aiv_local rows,
                                aiv_row_shape shape, aiv_local maxima, int64_t step, uint64_t from,
                                uint64_t to) {
    adjustment call = {.from = from};
    aiv_routine *routine = &call.routine;
    aiv_routine_begin(routine, core, "AdjustSoftMaxRes", where, AIV_BARRIER_BEFORE);
    (void)aiv_need_dtype(core, rows.view, AIV_REALS);
    (void)aiv_need_dtype(core, maxima.view, AIV_REALS);
    if (!aiv_routine_has_work(routine, shape)) {
        return false;
    }
    (void)aiv_routine_reads(routine, "softMaxRes", rows, shape);
    (void)aiv_routine_reads(routine, "max", maxima, (aiv_row_shape){shape.count, 1, step});
    const aiv_grid *out = aiv_routine_writes(routine, "softMaxRes", rows, shape);
    aiv_routine_declare(routine, spread, &call);
    bool has_filled = false;
    for (int64_t row = 0; row < shape.count; row++) {
        for (int64_t column = 0; column < shape.length && is_chosen(&call, row); column++) {
            aiv_write_bits(core->ub + aiv_cell(out, row, column), 0, out->width, to);
            has_filled = true;
        }
    }
    aiv_routine_charge(routine, &core->costs[AIV_COST_COMPARE], shape.count * AIV_REPEAT);
    aiv_routine_end(routine);
    return has_filled;
}
