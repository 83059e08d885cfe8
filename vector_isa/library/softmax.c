/* SoftMax, its kin and its gradient, which compute in float. */
#include "vector_isa/library/formulas.h"
#include "vector_isa/library/totals.h"

#include "vector_isa/numerics/formats.h"

#include <math.h>

static void fill_row(const aiv_core *core, const aiv_grid *grid, int64_t row, double value) {
    const uint64_t bits = aiv_encode(grid->dtype, value, AIV_CAST_RINT);
    for (int64_t column = 0; column < grid->columns; column++) {
        aiv_write_bits(core->ub + aiv_cell(grid, row, column), 0, grid->width, bits);
    }
}

static double greatest_of(aiv_routine *routine, int64_t row) {
    float greatest = -INFINITY;
    for (int64_t first = 0; first < routine->in->columns; first += AIV_CHUNK) {
        aiv_steps steps = aiv_chunk_at(routine, first);
        const aiv_value x = aiv_value_float(&steps, routine->in, row, first);
        for (int64_t i = 0; i < steps.count; i++) {
            const float lane = floats_of(x)[i];
            greatest = lane > greatest || isnan(lane) ? lane : greatest;
        }
        aiv_value_charge(x, 1);
    }
    return greatest;
}

static aiv_value powers_of(aiv_steps *steps, int64_t row, int64_t first, double greatest) {
    return v_exp(v_adds(aiv_value_float(steps, steps->routine->in, row, first), -greatest));
}

static void normalise_row(aiv_routine *routine, aiv_total *total, int64_t row, bool takes_log) {
    const double greatest = greatest_of(routine, row);
    const double cycles = routine->cycles;
    for (int64_t first = 0; first < routine->in->columns; first += AIV_CHUNK) {
        aiv_steps steps = aiv_chunk_at(routine, first);
        aiv_total_add(total, powers_of(&steps, row, first, greatest));
    }
    const double sum = aiv_total_sum(total, routine->core, AIV_FLOAT32);
    /* The device keeps its powers, so they count once. */
    routine->cycles = cycles;
    for (int64_t first = 0; first < routine->in->columns; first += AIV_CHUNK) {
        aiv_steps steps = aiv_chunk_at(routine, first);
        const aiv_value power = powers_of(&steps, row, first, greatest);
        const aiv_value share = v_div(power, v_filled(power, sum));
        aiv_value_store(takes_log ? aiv_formula_log10(&share) : share, routine->out, row, first);
    }
    if (routine->results > 1) {
        fill_row(routine->core, &routine->out[1], row, sum);
        fill_row(routine->core, &routine->out[2], row, greatest);
    }
}

/* The device works on as many rows at once as fit. */
static void take_scratch(aiv_routine *routine, aiv_row_shape shape, aiv_scratch scratch) {
    const int64_t row = 4 * (AIV_BLOCK / routine->in->width + shape.stride + 64);
    aiv_routine_scratch(routine, scratch, row, shape.count * row);
}

void aiv_library_softmax(aiv_core *core, aiv_where where, aiv_local dst, const aiv_local *totals,
                         int64_t copies, aiv_local src, aiv_row_shape shape, bool takes_log,
                         aiv_scratch scratch) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, takes_log ? "LogSoftMax" : "SoftMax", where,
                      AIV_BARRIER_EVERYWHERE);
    (void)aiv_need_dtype(core, dst.view, AIV_REALS);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    (void)aiv_routine_reads(&routine, "src", src, shape);
    (void)aiv_routine_writes(&routine, "dst", dst, shape);
    for (int i = 0; totals != NULL && i < 2; i++) {
        (void)aiv_need_dtype(core, totals[i].view, AIV_REALS);
        (void)aiv_routine_writes(&routine, i == 0 ? "sum" : "max", totals[i],
                                 (aiv_row_shape){shape.count, copies, copies});
    }
    take_scratch(&routine, shape, scratch);
    aiv_routine_declare(&routine, aiv_spread_by_row, &routine);
    aiv_total total = {0};
    for (int64_t row = 0; row < shape.count; row++) {
        normalise_row(&routine, &total, row, takes_log);
    }
    aiv_routine_end(&routine);
}

static void flash_row(aiv_routine *routine, aiv_total *total, int64_t row) {
    const aiv_core *core = routine->core;
    const bool updates = routine->sources > 1;
    const double old_sum = updates ? aiv_cell_value(routine, &routine->in[1], row, 0) : 0;
    const double old_greatest =
        updates ? aiv_cell_value(routine, &routine->in[2], row, 0) : -INFINITY;
    double greatest = greatest_of(routine, row);
    greatest = old_greatest > greatest || isnan(old_greatest) ? old_greatest : greatest;
    for (int64_t first = 0; first < routine->in->columns; first += AIV_CHUNK) {
        aiv_steps steps = aiv_chunk_at(routine, first);
        const aiv_value power = powers_of(&steps, row, first, greatest);
        aiv_value_store(power, routine->out, row, first);
        aiv_total_add(total, power);
    }
    double sum = aiv_total_sum(total, core, AIV_FLOAT32);
    if (updates) {
        aiv_steps steps = aiv_steps_on(routine, 1);
        const aiv_value old = v_filled(aiv_value_new(&steps, AIV_FLOAT32), old_greatest);
        const aiv_value correction = v_exp(v_adds(old, -greatest));
        sum = floats_of(v_adds(v_muls(correction, old_sum), sum))[0];
        fill_row(core, &routine->out[3], row, floats_of(correction)[0]);
    }
    fill_row(core, &routine->out[1], row, sum);
    fill_row(core, &routine->out[2], row, greatest);
}

static aiv_row_shape a_block_for_each(aiv_core *core, aiv_local tensor, int64_t rows) {
    const int64_t copies =
        AIV_BLOCK / aiv_dtype_bytes(aiv_need_dtype(core, tensor.view, AIV_REALS));
    return (aiv_row_shape){rows, copies, copies};
}

void aiv_library_softmax_flash(aiv_core *core, aiv_where where, aiv_local dst,
                               const aiv_local *totals, const aiv_local *earlier, aiv_local src,
                               aiv_row_shape shape, aiv_scratch scratch) {
    static const char *const results[] = {"expSum", "max", "expMax"};
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "SoftmaxFlashV2", where, AIV_BARRIER_EVERYWHERE);
    (void)aiv_need_dtype(core, dst.view, AIV_REALS);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    (void)aiv_routine_reads(&routine, "src", src, shape);
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst, shape);
    for (int i = 0; earlier != NULL && i < 2; i++) {
        (void)aiv_routine_reads(&routine, i == 0 ? "inExpSum" : "inMax", earlier[i],
                                a_block_for_each(core, earlier[i], shape.count));
    }
    for (int i = 0; i < (earlier != NULL ? 3 : 2); i++) {
        (void)aiv_routine_writes(&routine, results[i], totals[i],
                                 a_block_for_each(core, totals[i], shape.count));
    }
    const int64_t row_bytes = AIV_BLOCK + AIV_REPEAT + (out->width == 2 ? 4 * shape.stride : 0);
    aiv_routine_scratch(&routine, scratch, row_bytes, shape.count * row_bytes);
    aiv_routine_declare(&routine, aiv_spread_by_row, &routine);
    aiv_total total = {0};
    for (int64_t row = 0; row < shape.count; row++) {
        flash_row(&routine, &total, row);
    }
    aiv_routine_end(&routine);
}

static void differentiate_row(aiv_routine *routine, aiv_total *total, int64_t row, bool only_sum) {
    for (int64_t first = 0; first < routine->in->columns; first += AIV_CHUNK) {
        aiv_steps steps = aiv_chunk_at(routine, first);
        const aiv_value grad = aiv_value_float(&steps, routine->in, row, first);
        aiv_total_add(total, v_mul(grad, aiv_value_float(&steps, &routine->in[1], row, first)));
    }
    const double sum = aiv_total_sum(total, routine->core, AIV_FLOAT32);
    if (only_sum) {
        fill_row(routine->core, routine->out, row, sum);
        return;
    }
    for (int64_t first = 0; first < routine->in->columns; first += AIV_CHUNK) {
        aiv_steps steps = aiv_chunk_at(routine, first);
        const aiv_value excess = v_adds(aiv_value_float(&steps, routine->in, row, first), -sum);
        aiv_value_store(v_mul(excess, aiv_value_float(&steps, &routine->in[1], row, first)),
                        routine->out, row, first);
    }
}

void aiv_library_softmax_grad(aiv_core *core, aiv_where where, aiv_local dst, aiv_local grad,
                              aiv_local src, aiv_row_shape shape, bool only_sums,
                              aiv_scratch scratch) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "SoftmaxGrad", where, AIV_BARRIER_EVERYWHERE);
    const int64_t block = AIV_BLOCK / aiv_dtype_bytes(aiv_need_dtype(core, dst.view, AIV_REALS));
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    (void)aiv_routine_reads(&routine, "grad", grad, shape);
    (void)aiv_routine_reads(&routine, "src", src, shape);
    (void)aiv_routine_writes(&routine, "dst", dst,
                             only_sums ? (aiv_row_shape){shape.count, block, block} : shape);
    take_scratch(&routine, shape, scratch);
    aiv_routine_declare(&routine, aiv_spread_by_row, &routine);
    aiv_total total = {0};
    for (int64_t row = 0; row < shape.count; row++) {
        differentiate_row(&routine, &total, row, only_sums);
    }
    aiv_routine_end(&routine);
}
