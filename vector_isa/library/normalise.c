/* Normalize, LayerNorm, DeepNorm, RmsNorm and the two steps of Welford's method, which compute in
 * float. */
#include "vector_isa/library/totals.h"

static const aiv_dtype_set floats = AIV_REALS | AIV_BF16;

static aiv_row_shape one_for_each(int64_t rows) {
    return (aiv_row_shape){rows, 1, 1};
}

static void set_value(const aiv_routine *routine, const aiv_grid *grid, int64_t row, double value) {
    aiv_store(grid->dtype, routine->core->ub + aiv_cell(grid, row, 0), 0, value);
}

typedef struct moments {
    double mean, variance;
} moments;

/* What a call reads beside its first source. Each may be NULL. */
typedef struct terms {
    const aiv_grid *gamma, *beta, *addend;
    float alpha;
} terms;

static aiv_value input_of(aiv_steps *steps, const terms *with, int64_t row, int64_t first) {
    const aiv_value x = aiv_value_float(steps, steps->routine->in, row, first);
    return with->addend == NULL
               ? x
               : v_add(v_muls(x, with->alpha), aiv_value_float(steps, with->addend, row, first));
}

/* Unless it `centres`, the mean counts as 0. */
static moments moments_of_row(aiv_routine *routine, aiv_total *total, const terms *with,
                              int64_t row, bool centres) {
    const aiv_grid *in = routine->in;
    double sums[2] = {0, 0};
    for (int pass = centres ? 0 : 1; pass < 2; pass++) {
        for (int64_t first = 0; first < in->columns; first += AIV_CHUNK) {
            aiv_steps steps = aiv_chunk_at(routine, first);
            const aiv_value x = v_adds(input_of(&steps, with, row, first), -sums[0]);
            aiv_total_add(total, pass == 0 ? x : v_mul(x, x));
        }
        sums[pass] =
            (float)(aiv_total_sum(total, routine->core, AIV_FLOAT32) / (double)in->columns);
    }
    return (moments){sums[0], sums[1]};
}

static double inverse_deviation(aiv_routine *routine, double variance, float epsilon) {
    aiv_steps steps = aiv_steps_on(routine, 1);
    const aiv_value one = v_filled(aiv_value_new(&steps, AIV_FLOAT32), 1);
    return floats_of(v_div(one, v_sqrt(v_adds(v_filled(one, variance), epsilon))))[0];
}

static void scale_row(aiv_routine *routine, int64_t row, double mean, double inverse,
                      const terms *with) {
    for (int64_t first = 0; first < routine->in->columns; first += AIV_CHUNK) {
        aiv_steps steps = aiv_chunk_at(routine, first);
        aiv_value y = v_muls(v_adds(input_of(&steps, with, row, first), -mean), inverse);
        y = with->gamma != NULL ? v_mul(y, aiv_value_float(&steps, with->gamma, 0, first)) : y;
        y = with->beta != NULL ? v_add(y, aiv_value_float(&steps, with->beta, 0, first)) : y;
        aiv_value_store(y, routine->out, row, first);
    }
}

static const aiv_grid *reads_weights(aiv_routine *routine, const char *name,
                                     const aiv_local *tensor, aiv_row_shape shape) {
    if (tensor == NULL) {
        return NULL;
    }
    (void)aiv_need_dtype(routine->core, tensor->view, floats);
    return aiv_routine_reads(routine, name, *tensor, (aiv_row_shape){shape.count, shape.length, 0});
}

void aiv_library_normalise(aiv_core *core, aiv_where where, const aiv_normalisation *call,
                           aiv_scratch scratch) {
    const bool is_given = call->variance != NULL;
    const aiv_row_shape each = one_for_each(call->shape.count);
    aiv_routine routine;
    aiv_routine_begin(&routine, core,
                      is_given               ? "Normalize"
                      : call->addend != NULL ? "DeepNorm"
                                             : "LayerNorm",
                      where, AIV_BARRIER_EVERYWHERE);
    (void)aiv_need_dtype(core, call->dst.view, floats);
    if (!aiv_routine_has_work(&routine, call->shape)) {
        return;
    }
    (void)aiv_routine_reads(&routine, "inputX", call->src, call->shape);
    (void)aiv_routine_writes(&routine, "output", call->dst, call->shape);
    terms with = {.alpha = call->alpha};
    with.gamma = reads_weights(&routine, "gamma", call->gamma, call->shape);
    with.beta = reads_weights(&routine, "beta", call->beta, call->shape);
    if (call->addend != NULL) {
        with.addend = aiv_routine_reads(&routine, "gx", *call->addend, call->shape);
        routine.destroys_source =
            scratch.reuses_source && routine.in->width == 4 && core->chip->library_needs_scratch;
    }
    const aiv_grid *mean =
        (is_given ? aiv_routine_reads : aiv_routine_writes)(&routine, "mean", call->mean, each);
    const aiv_grid *variance =
        is_given ? aiv_routine_reads(&routine, "variance", *call->variance, each) : NULL;
    const aiv_grid *spread = aiv_routine_writes(&routine, "rstd", call->spread, each);
    const int64_t row_bytes = core->chip->library_needs_scratch ? 8 * call->shape.stride : 0;
    aiv_routine_scratch(&routine, scratch, row_bytes, call->shape.count * row_bytes);
    aiv_routine_declare(&routine, aiv_spread_by_row, &routine);
    aiv_total total = {0};
    for (int64_t row = 0; row < call->shape.count; row++) {
        const moments of = is_given ? (moments){aiv_cell_value(&routine, mean, row, 0),
                                                aiv_cell_value(&routine, variance, row, 0)}
                                    : moments_of_row(&routine, &total, &with, row, true);
        const double inverse = inverse_deviation(&routine, of.variance, call->epsilon);
        scale_row(&routine, row, of.mean, inverse, &with);
        set_value(&routine, spread, row, call->gives_variance ? of.variance : inverse);
        if (!is_given) {
            set_value(&routine, mean, row, of.mean);
        }
    }
    aiv_routine_end(&routine);
}

void aiv_library_rms_norm(aiv_core *core, aiv_where where, aiv_local dst, aiv_local src,
                          aiv_local gamma, aiv_row_shape shape, float epsilon,
                          aiv_scratch scratch) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "RmsNorm", where, AIV_BARRIER_EACH_STEP);
    (void)aiv_need_dtype(core, dst.view, AIV_REALS);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    (void)aiv_routine_reads(&routine, "src", src, shape);
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst, shape);
    const terms with = {.gamma = reads_weights(&routine, "gamma", &gamma, shape)};
    const int64_t row_bytes = (out->width == 2 ? 8 : 4) * shape.stride;
    aiv_routine_scratch(&routine, scratch, row_bytes + AIV_BLOCK, shape.count * (row_bytes + 4));
    aiv_routine_declare(&routine, aiv_spread_by_row, &routine);
    aiv_total total = {0};
    for (int64_t row = 0; row < shape.count; row++) {
        const moments of = moments_of_row(&routine, &total, &with, row, false);
        scale_row(&routine, row, 0, inverse_deviation(&routine, of.variance, epsilon), &with);
    }
    aiv_routine_end(&routine);
}

void aiv_library_welford_update(aiv_core *core, aiv_where where, const aiv_local dst[2],
                                const aiv_local src[2], aiv_local x, int64_t count, float share,
                                aiv_scratch scratch) {
    const aiv_row_shape shape = aiv_one_row(count);
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "WelfordUpdate", where, AIV_BARRIER_EACH_STEP);
    (void)aiv_need_dtype(core, x.view, floats);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    const aiv_grid *in = aiv_routine_reads(&routine, "inputX", x, shape);
    for (int i = 0; i < 2; i++) {
        (void)aiv_routine_reads(&routine, "an input", src[i], shape);
        (void)aiv_routine_writes(&routine, "an output", dst[i], shape);
    }
    aiv_routine_scratch(&routine, scratch, AIV_REPEAT,
                        core->chip->library_needs_scratch ? 4 * count : 0);
    aiv_routine_declare(&routine, aiv_spread_by_lane, &routine);
    for (int64_t first = 0; first < count; first += AIV_CHUNK) {
        aiv_steps steps = aiv_chunk_at(&routine, first);
        const aiv_value sample = aiv_value_float(&steps, in, 0, first);
        const aiv_value old_mean = aiv_value_float(&steps, &in[1], 0, first);
        const aiv_value squares = aiv_value_float(&steps, &in[2], 0, first);
        const aiv_value change = v_sub(sample, old_mean);
        const aiv_value mean = v_add(old_mean, v_muls(change, share));
        aiv_value_store(mean, &routine.out[0], 0, first);
        aiv_value_store(v_add(squares, v_mul(change, v_sub(sample, mean))), &routine.out[1], 0,
                        first);
    }
    aiv_routine_end(&routine);
}

/* How many samples each lane has seen. */
static aiv_value counts_of(aiv_steps *steps, const aiv_welford_lanes *lanes, int64_t first) {
    if (lanes->counts != NULL) {
        return aiv_value_float(steps, &steps->routine->in[2], 0, first);
    }
    const aiv_value counts = aiv_value_new(steps, AIV_FLOAT32);
    for (int64_t i = 0; i < steps->count; i++) {
        floats_of(counts)[i] =
            (float)(first + i < lanes->head_length ? lanes->head_count : lanes->tail_count);
    }
    return counts;
}

void aiv_library_welford_finalize(aiv_core *core, aiv_where where, const aiv_local dst[2],
                                  const aiv_local src[2], const aiv_welford_lanes *lanes,
                                  aiv_scratch scratch) {
    const aiv_row_shape shape = aiv_one_row(lanes->length);
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "WelfordFinalize", where, AIV_BARRIER_EVERYWHERE);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        (void)aiv_routine_reads(&routine, "an input", src[i], shape);
        (void)aiv_routine_writes(&routine, "an output", dst[i], one_for_each(1));
    }
    if (lanes->counts != NULL) {
        (void)aiv_routine_reads(&routine, "counts", *lanes->counts, shape);
    }
    aiv_routine_scratch(&routine, scratch, 4 * AIV_REPEAT, 4 * lanes->length);
    aiv_routine_declare(&routine, aiv_spread_by_row, &routine);
    aiv_total total = {0};
    double results[2] = {0, 0};
    for (int pass = 0; pass < 2; pass++) {
        for (int64_t first = 0; first < lanes->length; first += AIV_CHUNK) {
            aiv_steps steps = aiv_chunk_at(&routine, first);
            const aiv_value x = v_adds(aiv_value_float(&steps, routine.in, 0, first), -results[0]);
            aiv_value term = v_mul(x, counts_of(&steps, lanes, first));
            if (pass == 1) {
                term = v_add(v_mul(term, x), aiv_value_float(&steps, &routine.in[1], 0, first));
            }
            aiv_total_add(&total, term);
        }
        results[pass] = (float)(aiv_total_sum(&total, core, AIV_FLOAT32) * lanes->shares[pass]);
    }
    set_value(&routine, &routine.out[0], 0, results[0]);
    set_value(&routine, &routine.out[1], 0, results[1]);
    aiv_routine_end(&routine);
}
