/* Pad and UnPad. */
#include "vector_isa/library/routine.h"

#include "vector_isa/numerics/formats.h"

typedef struct padded {
    aiv_routine routine;
    const aiv_row_padding *padding;
} padded;

static void move_rows(const padded *call, uint8_t *to, const uint8_t *from, uint64_t filler) {
    const aiv_row_padding *padding = call->padding;
    const aiv_grid *out = call->routine.out;
    for (int64_t row = 0; row < out->rows; row++) {
        for (int64_t column = 0; column < out->columns; column++) {
            const int64_t at = column - padding->left;
            const bool is_filled =
                at < 0 || (at >= padding->kept && at < padding->kept + padding->right);
            aiv_write_bits(to + aiv_cell(out, row, column), 0, out->width,
                           is_filled ? filler
                                     : aiv_read_bits(from + aiv_cell(call->routine.in, row, at), 0,
                                                     out->width));
        }
    }
}

static void spread(const aiv_core *core, const void *context, uint8_t *to, const uint8_t *from) {
    (void)core;
    move_rows(context, to, from, 0);
}

void aiv_library_pad(aiv_core *core, aiv_where where, const char *name, aiv_local dst,
                     aiv_local src, const aiv_row_padding *padding, aiv_scratch scratch) {
    const aiv_row_shape from = {padding->rows, padding->src_width, padding->src_width};
    const aiv_row_shape to = {padding->rows, padding->dst_width, padding->dst_width};
    const bool grows = to.length > from.length;
    padded call = {.padding = padding};
    aiv_routine *routine = &call.routine;
    aiv_routine_begin(routine, core, name, where,
                      to.length >= from.length ? AIV_BARRIER_INSIDE : AIV_NO_BARRIER);
    (void)aiv_need_dtype(core, dst.view, AIV_REALS | AIV_INTS16 | AIV_INTS32);
    if (!aiv_routine_has_work(routine, from) || !aiv_routine_has_work(routine, to)) {
        return;
    }
    aiv_need_range(core, "rightPad", padding->right, 0, to.length - padding->left - padding->kept);
    (void)aiv_routine_reads(routine, "src", src, from);
    const aiv_grid *out = aiv_routine_writes(routine, "dst", dst, to);
    if (grows || out->address != routine->in->address) {
        aiv_routine_report_overlap(routine, 0, false);
    }
    aiv_routine_scratch(routine, scratch, 32 * AIV_BLOCK,
                        grows ? 2 * AIV_BLOCK * from.count * from.length : 0);
    aiv_routine_declare(routine, spread, &call);
    move_rows(&call, core->ub, core->ub, padding->filler_bits);
    aiv_routine_charge(routine, &core->costs[AIV_COST_MOVE], to.count * to.length * out->width);
    aiv_routine_end(routine);
}
