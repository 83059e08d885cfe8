#include "kernels/grid_sample/sums.h"

#include "tiling/grid_sample.h"

void aiv_grid_accumulate(aiv_core *core, const aiv_grid_sums *running, aiv_local terms,
                         int64_t rows) {
    const int64_t step = running->step / AIV_GRID_BLOCK_LANES;
    const int64_t packed = running->width / AIV_GRID_BLOCK_LANES;
    const aiv_mask row = aiv_mask_lanes(running->width);
    const aiv_binary_repeat_params with_terms = {1, 1, 1, step, step, packed};
    const aiv_local sums = running->sums;
    if (!running->compensated) {
        aiv_add_repeat(core, sums, sums, terms, row, rows, with_terms);
        return;
    }
    const aiv_local errors = running->errors;
    aiv_add_repeat(core, terms, terms, errors, row, rows,
                   (aiv_binary_repeat_params){1, 1, 1, packed, packed, step});
    aiv_add_repeat(core, errors, sums, terms, row, rows, with_terms);
    aiv_sub_repeat(core, errors, sums, errors, row, rows,
                   (aiv_binary_repeat_params){1, 1, 1, step, step, step});
    aiv_add_repeat(core, sums, sums, terms, row, rows, with_terms);
    aiv_add_repeat(core, errors, errors, terms, row, rows, with_terms);
    /* An infinite sum has an error of NaN, which would turn it into NaN at the next step. So errors
     * are clamped to 2^102, from above as integers: the device's NaN is the largest int32. */
    const aiv_unary_repeat_params in_place = {1, 1, step, step};
    const aiv_local error_bits = aiv_local_as(errors, AIV_INT32);
    aiv_mins_repeat(core, error_bits, error_bits, (127 + 102) << 23, row, rows, in_place);
    aiv_maxs_repeat(core, errors, errors, -0x1p102F, row, rows, in_place);
}
