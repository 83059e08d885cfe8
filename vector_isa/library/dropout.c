/* DropOut. A byte of the mask multiplies its element, and a bit chooses between it and zero. */
#include "vector_isa/library/values.h"

#include "vector_isa/numerics/formats.h"

static bool is_set(const aiv_grid *mask, const uint8_t *image, int64_t row, int64_t column) {
    return (image[aiv_cell(mask, row, column / 8)] >> column % 8 & 1) != 0;
}

static void spread_by_bits(const aiv_core *core, const void *context, uint8_t *to,
                           const uint8_t *from) {
    const aiv_routine *routine = context;
    const aiv_grid *out = routine->out;
    for (int64_t row = 0; row < out->rows; row++) {
        for (int64_t column = 0; column < out->columns; column++) {
            const bool is_undefined = is_set(routine->in, from, row, column) ||
                                      (is_set(routine->in, core->ub, row, column) &&
                                       aiv_cell_is_undefined(&routine->in[1], from, row, column));
            aiv_write_bits(to + aiv_cell(out, row, column), 0, out->width,
                           is_undefined ? UINT64_MAX : 0);
        }
    }
}

static aiv_value masked(aiv_steps *steps, int64_t row, int64_t first, bool is_in_bits) {
    const aiv_grid *mask = steps->routine->in;
    const aiv_value x = aiv_value_load(steps, &mask[1], row, first);
    if (!is_in_bits) {
        const aiv_value bytes = aiv_value_as(aiv_value_load(steps, mask, row, first), AIV_FLOAT16);
        return v_mul(x, aiv_value_as(bytes, x.dtype));
    }
    for (int64_t i = 0; i < steps->count; i++) {
        if (!is_set(mask, steps->routine->core->ub, row, first + i)) {
            aiv_write_bits(x.data, i, mask[1].width, 0);
        }
    }
    aiv_value_charge(x, 1);
    return x;
}

void aiv_library_dropout(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                         aiv_local mask, aiv_row_shape shape, bool is_in_bits, float kept_share,
                         aiv_scratch scratch) {
    const aiv_row_shape packed = {shape.count, shape.length, shape.length};
    const aiv_row_shape of_mask = {
        shape.count, is_in_bits ? units_of(shape.length, 8) : shape.length, shape.stride};
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "DropOut", where, AIV_BARRIER_EACH_STEP);
    (void)aiv_need_dtype(core, dst.view, AIV_REALS);
    if (!aiv_routine_has_work(&routine, of_mask)) {
        return;
    }
    (void)aiv_routine_reads(&routine, "mask", mask, of_mask);
    (void)aiv_routine_reads(&routine, "src", src, packed);
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst, packed);
    /* A chip whose steps go through UB packs a padded mask in place. */
    routine.destroys_source =
        core->chip->library_needs_scratch && shape.count > 1 && of_mask.stride != of_mask.length;
    aiv_routine_scratch(&routine, scratch, 2 * AIV_REPEAT,
                        is_in_bits ? AIV_BLOCK : 8 * shape.count * shape.length);
    aiv_routine_declare(&routine, is_in_bits ? spread_by_bits : aiv_spread_by_lane, &routine);
    for (int64_t row = 0; row < shape.count; row++) {
        for (int64_t first = 0; first < shape.length; first += AIV_CHUNK) {
            aiv_steps steps = aiv_steps_on(&routine, min64(AIV_CHUNK, shape.length - first));
            aiv_value_store(v_muls(masked(&steps, row, first, is_in_bits), 1 / kept_share), out,
                            row, first);
        }
    }
    aiv_routine_end(&routine);
}
