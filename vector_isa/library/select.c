/* SelectWithBytesMask and Where. */
#include "vector_isa/library/routine.h"

#include "vector_isa/numerics/formats.h"

typedef struct selection {
    aiv_routine routine;
    const aiv_grid *mask;
    /* For a mask element of 0, and for any other: a tensor, or else NULL and a scalar. */
    const aiv_grid *tensors[2];
    uint64_t scalars[2];
} selection;

/* `is_shadow` says that the images are of undefined bits. The mask's values choose in any case. */
static void choose(const selection *call, uint8_t *to, const uint8_t *from, bool is_shadow) {
    const aiv_grid *out = call->routine.out;
    const uint8_t *ub = call->routine.core->ub;
    for (int64_t row = 0; row < out->rows; row++) {
        for (int64_t column = 0; column < out->columns; column++) {
            const bool is_set =
                aiv_read_bits(ub + aiv_cell(call->mask, row, column), 0, call->mask->width) != 0;
            uint64_t bits = is_shadow ? 0 : call->scalars[is_set];
            if (is_shadow && aiv_cell_is_undefined(call->mask, from, row, column)) {
                bits = UINT64_MAX;
            } else if (call->tensors[is_set] != NULL) {
                bits = aiv_read_bits(from + aiv_cell(call->tensors[is_set], row, column), 0,
                                     out->width);
            }
            aiv_write_bits(to + aiv_cell(out, row, column), 0, out->width, bits);
        }
    }
}

static void spread(const aiv_core *core, const void *context, uint8_t *to, const uint8_t *from) {
    (void)core;
    choose(context, to, from, true);
}

static void take_choice(selection *call, bool is_set, aiv_argument choice, aiv_row_shape shape) {
    call->scalars[is_set] = choice.bits;
    call->tensors[is_set] =
        choice.is_scalar ? NULL : aiv_routine_reads(&call->routine, "src", choice.tensor, shape);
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
    call.mask = aiv_routine_reads(routine, "mask", mask, mask_shape);
    take_choice(&call, false, arguments[0], shape);
    take_choice(&call, true, arguments[1], shape);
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

void aiv_library_where(aiv_core *core, aiv_where where, aiv_local dst,
                       const aiv_argument arguments[2], aiv_local condition, int64_t count) {
    const aiv_row_shape shape = aiv_one_row(count);
    selection call;
    aiv_routine *routine = &call.routine;
    aiv_routine_begin(routine, core, "Where", where, AIV_NO_BARRIER);
    if (!aiv_routine_has_work(routine, shape)) {
        return;
    }
    call.mask = aiv_routine_reads(routine, "condition", condition, shape);
    take_choice(&call, true, arguments[0], shape);
    take_choice(&call, false, arguments[1], shape);
    const aiv_grid *out = aiv_routine_writes(routine, "dst", dst, shape);
    aiv_routine_declare(routine, spread, &call);
    choose(&call, core->ub, core->ub, false);
    aiv_routine_charge(routine, &core->costs[AIV_COST_COMPARE], count);
    aiv_routine_charge(routine, &core->costs[AIV_COST_SELECT], count * out->width);
    aiv_routine_end(routine);
}
