#include "kernels/grid_sample/sums.h"

#include "kernels/common/two_sum.h"
#include "tiling/grid_sample.h"

/* aiv_fast_two_sum in the repeat form, since the rows of sums are not contiguous. */
void aiv_grid_accumulate(aiv_core *core, const aiv_grid_sums *running, aiv_local terms,
                         int64_t rows) {
    const int64_t step = running->step / AIV_BLOCK_FLOATS;
    const int64_t packed = running->width / AIV_BLOCK_FLOATS;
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
    const aiv_unary_repeat_params in_place = {1, 1, step, step};
    const aiv_local error_bits = aiv_local_as(errors, AIV_INT32);
    aiv_mins_repeat(core, error_bits, error_bits, AIV_LARGEST_LOSS_BITS, row, rows, in_place);
    aiv_maxs_repeat(core, errors, errors, -AIV_LARGEST_LOSS, row, rows, in_place);
}
