/* SelectWithBytesMask. */
#include "vector_isa/library/routine.h"

#include "vector_isa/numerics/formats.h"

typedef struct selection {
    aiv_routine routine;
    const aiv_grid *mask, *tensor;
    bool scalar_is_second;
    uint64_t scalar;
} selection;

/* `is_shadow` says that the images are of undefined bits. The mask's values choose in any case. */
static void choose(const selection *call, uint8_t *to, const uint8_t *from, bool is_shadow) {
    const aiv_grid *out = call->routine.out;
    const uint8_t *ub = call->routine.core->ub;
    for (int64_t row = 0; row < out->rows; row++) {
        for (int64_t column = 0; column < out->columns; column++) {
            const bool is_set =
                aiv_read_bits(ub + aiv_cell(call->mask, row, column), 0, call->mask->width) != 0;
            uint64_t bits = is_shadow ? 0 : call->scalar;
            if (is_shadow && aiv_cell_is_undefined(call->mask, from, row, column)) {
                bits = UINT64_MAX;
            } else if (is_set != call->scalar_is_second) {
                bits = aiv_read_bits(from + aiv_cell(call->tensor, row, column), 0, out->width);
            }
            aiv_write_bits(to + aiv_cell(out, row, column), 0, out->width, bits);
        }
    }
}

static void spread(const aiv_core *core, const void *context, uint8_t *to, const uint8_t *from) {
    (void)core;
    choose(context, to, from, true);
}

void aiv_library_select(aiv_core *core, aiv_where where, aiv_local dst,
                        const aiv_argument arguments[2], aiv_local mask, aiv_row_shape mask_shape,
                        aiv_scratch scratch) {
    selection call;
    aiv_routine *routine = &call.routine;
    aiv_routine_begin(routine, core, "SelectWithBytesMask", where, AIV_BARRIER_EACH_STEP);
    (void)aiv_need_dtype(core, dst.view, AIV_REALS);
    if (!aiv_routine_has_work(routine, mask_shape)) {
        return;
    }
    const aiv_row_shape shape = {mask_shape.count, mask_shape.length, mask_shape.length};
    const int64_t count = shape.count * shape.length;
    call.scalar_is_second = arguments[1].is_scalar;
    call.scalar = arguments[call.scalar_is_second].bits;
    call.mask = aiv_routine_reads(routine, "mask", mask, mask_shape);
    call.tensor =
        aiv_routine_reads(routine, "src", arguments[!call.scalar_is_second].tensor, shape);
    const aiv_grid *out = aiv_routine_writes(routine, "dst", dst, shape);
    /* The device packs a padded mask in place, if it may. */
    routine->destroys_source =
        scratch.reuses_source && mask_shape.stride != shape.length && shape.count > 1;
    aiv_routine_scratch(routine, scratch, 1024, 2 * count + 512);
    aiv_routine_declare(routine, spread, &call);
    choose(&call, core->ub, core->ub, false);
    aiv_routine_charge(routine, &core->costs[AIV_COST_CAST], 2 * count);
    aiv_routine_charge(routine, &core->costs[AIV_COST_COMPARE], 2 * count);
    aiv_routine_charge(routine, &core->costs[AIV_COST_SELECT], count * out->width);
    aiv_routine_end(routine);
}
