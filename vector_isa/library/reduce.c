/* The reductions with a pattern, Sum, Mean and CumSum. */
#include "vector_isa/library/totals.h"

#include "vector_isa/numerics/formats.h"

static const struct {
    const char *name;
    aiv_lane_op op;
} folds[] = {
    [AIV_FOLD_SUM] = {"ReduceSum", AIV_LANE_ADD},   [AIV_FOLD_MEAN] = {"ReduceMean", AIV_LANE_ADD},
    [AIV_FOLD_MAX] = {"ReduceMax", AIV_LANE_MAX},   [AIV_FOLD_MIN] = {"ReduceMin", AIV_LANE_MIN},
    [AIV_FOLD_PROD] = {"ReduceProd", AIV_LANE_MUL}, [AIV_FOLD_ANY] = {"ReduceAny", AIV_LANE_MAX},
    [AIV_FOLD_ALL] = {"ReduceAll", AIV_LANE_MIN}};

static aiv_dtype_set dtypes_of(const aiv_chip *chip, aiv_fold fold) {
    const aiv_dtype_set wide = chip->library_needs_scratch ? 0 : AIV_NUMBERS;
    switch (fold) {
    case AIV_FOLD_SUM:
        return AIV_F32 | (wide & (AIV_INTS32 | AIV_INTS64));
    case AIV_FOLD_MAX:
    case AIV_FOLD_MIN:
        return AIV_REALS | AIV_I32 | wide;
    case AIV_FOLD_ANY:
    case AIV_FOLD_ALL:
        return AIV_F32 | 1 << AIV_UINT8;
    default:
        return AIV_F32;
    }
}

/* The greatest power of two below a count of at least 2. */
static int64_t head_of(int64_t count) {
    return INT64_C(1) << (63 - __builtin_clzll((uint64_t)count - 1));
}

/* Of `count` items of `lanes` elements, combines the tail with the head until at most `left` stay.
 */
static int64_t halve(aiv_routine *routine, aiv_lane_op op, uint8_t *items, int64_t count,
                     int64_t lanes, int64_t left) {
    const aiv_grid *in = routine->in;
    for (; count > left; count = head_of(count)) {
        const int64_t head = head_of(count) * lanes;
        routine->core->lanes->map[op][in->dtype](&(aiv_lane_job){.dst = items,
                                                                 .a = items,
                                                                 .b = items + head * in->width,
                                                                 .count = count * lanes - head,
                                                                 .rows = 1});
    }
    return count;
}

/* Each of these leaves its results at `results`, with the source packed behind them. */
static void fold_rows(aiv_routine *routine, aiv_lane_op op, uint8_t *results) {
    const aiv_core *core = routine->core;
    const aiv_grid *in = routine->in;
    const bool ends_in_tree = op == AIV_LANE_ADD && in->dtype == AIV_FLOAT32;
    const int64_t lanes = AIV_REPEAT / in->width;
    uint8_t *items = results + whole_blocks(in->rows * in->width);
    for (int64_t row = 0; row < in->rows; row++) {
        memcpy(items, core->ub + aiv_cell(in, row, 0), (size_t)(in->columns * in->width));
        const int64_t left = halve(routine, op, items, in->columns, 1, ends_in_tree ? lanes : 1);
        if (ends_in_tree) {
            memset(items + left * in->width, 0, (size_t)((lanes - left) * in->width));
            core->lanes->tree[AIV_TREE_SUM][in->dtype](results + row * in->width, items, 1, lanes);
        } else {
            aiv_copy_element(results + row * in->width, items, in->width);
        }
    }
}

/* Rows that fill more than half of one register are folded 16 neighbours at a time, once their
 * count is a power of two. Returns how many are left. */
static int64_t fold_neighbours(aiv_routine *routine, aiv_lane_op op, uint8_t *rows,
                               bool reuses_source) {
    enum { GROUP = 16 };
    const aiv_grid *in = routine->in;
    const int64_t bytes = in->columns * in->width;
    if (routine->core->chip->library_needs_scratch || in->rows < GROUP || bytes % AIV_BLOCK != 0 ||
        bytes <= AIV_REPEAT / 2 || bytes > AIV_REPEAT) {
        return in->rows;
    }
    int64_t count =
        halve(routine, op, rows, in->rows, in->columns, head_of(in->rows + reuses_source));
    for (; count >= GROUP; count /= GROUP) {
        for (int64_t i = 0; i < count / GROUP; i++) {
            (void)halve(routine, op, rows + i * GROUP * bytes, GROUP, in->columns, 1);
            memmove(rows + i * bytes, rows + i * GROUP * bytes, (size_t)bytes);
        }
    }
    return count;
}

static void fold_columns(aiv_routine *routine, aiv_lane_op op, uint8_t *results,
                         bool reuses_source) {
    const aiv_grid *in = routine->in;
    const int64_t bytes = in->columns * in->width;
    for (int64_t row = 0; row < in->rows; row++) {
        memcpy(results + row * bytes, routine->core->ub + aiv_cell(in, row, 0), (size_t)bytes);
    }
    const int64_t left = fold_neighbours(routine, op, results, reuses_source);
    (void)halve(routine, op, results, left, in->columns, 1);
}

static void declare_along(aiv_routine *routine, aiv_move_fn *spread, bool along_rows) {
    if (!along_rows) {
        aiv_routine_transpose(routine);
    }
    aiv_routine_declare(routine, spread, routine);
    if (!along_rows) {
        aiv_routine_transpose(routine);
    }
}

/* The device keeps the head of each fold: in the scratch, or else in the source. */
static void take_fold_scratch(aiv_routine *routine, aiv_lane_op op, bool along_rows,
                              aiv_scratch scratch) {
    const aiv_grid *in = routine->in;
    const int64_t row = in->columns * in->width;
    if (along_rows ? row <= AIV_REPEAT : in->rows <= 2) {
        return;
    }
    int64_t bytes = head_of(in->rows + along_rows) * whole_blocks(row);
    if (along_rows) {
        bytes = op == AIV_LANE_ADD ? head_of(in->columns) * in->width : AIV_REPEAT;
    }
    routine->destroys_source = scratch.reuses_source;
    if (!scratch.reuses_source) {
        aiv_routine_scratch(routine, scratch, bytes, bytes * (along_rows ? in->rows : 1));
    }
}

void aiv_library_reduce(aiv_core *core, aiv_where where, aiv_fold fold, aiv_local dst,
                        aiv_local src, const uint32_t shape[2], bool along_rows,
                        bool rows_are_padded, aiv_scratch scratch) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, folds[fold].name, where, AIV_BARRIER_EACH_STEP);
    const aiv_dtype dtype = aiv_need_dtype(core, dst.view, dtypes_of(core->chip, fold));
    const int64_t width = aiv_dtype_bytes(dtype);
    const bool is_padded = rows_are_padded || core->chip->library_needs_scratch;
    const aiv_row_shape rows = {shape[0], shape[1],
                                is_padded ? whole_blocks(shape[1] * width) / width : shape[1]};
    if (!aiv_routine_has_work(&routine, rows)) {
        return;
    }
    const aiv_grid *in = aiv_routine_reads(&routine, "src", src, rows);
    const aiv_grid *out = aiv_routine_writes(&routine, "dst", dst,
                                             along_rows ? (aiv_row_shape){rows.count, 1, 1}
                                                        : aiv_one_row(rows.length));
    take_fold_scratch(&routine, folds[fold].op, along_rows, scratch);
    declare_along(&routine, aiv_spread_by_row, along_rows);
    if (along_rows) {
        fold_rows(&routine, folds[fold].op, core->scratch);
    } else {
        fold_columns(&routine, folds[fold].op, core->scratch, scratch.reuses_source);
    }
    const int64_t count = out->rows * out->columns;
    if (fold == AIV_FOLD_MEAN) {
        const float share = 1 / (float)(along_rows ? rows.length : rows.count);
        core->lanes->map[AIV_LANE_MULS][dtype](&(aiv_lane_job){.dst = core->scratch,
                                                               .a = core->scratch,
                                                               .count = count,
                                                               .rows = 1,
                                                               .scalar = aiv_float_bits(share)});
    }
    memcpy(core->ub + out->address, core->scratch, (size_t)(count * width));
    aiv_routine_charge(&routine, &core->costs[AIV_COST_BINARY], rows.count * in->row_step);
    aiv_routine_charge(&routine, &core->costs[AIV_COST_WHOLE_REDUCE],
                       along_rows ? rows.count * AIV_REPEAT : 0);
    aiv_routine_end(&routine);
}

static void need_whole_blocks(aiv_core *core, aiv_view view, int64_t stride) {
    if (stride * aiv_width_of(view) % AIV_BLOCK != 0) {
        aiv_fault(core, (aiv_note){.kind = AIV_MISALIGNED, .fix = "pad the rows to 32 bytes"},
                  "%s: inner is %" PRId64 " bytes, which is not a multiple of 32",
                  core->instruction, stride * aiv_width_of(view));
    }
}

void aiv_library_sum(aiv_core *core, aiv_where where, aiv_fold fold, aiv_local dst, aiv_local src,
                     aiv_row_shape shape, aiv_dtype accumulator, aiv_scratch scratch) {
    const bool has_steps = shape.length * aiv_dtype_bytes(accumulator) > AIV_REPEAT;
    aiv_routine routine;
    aiv_routine_begin(&routine, core, fold == AIV_FOLD_SUM ? "Sum" : "Mean", where,
                      has_steps || fold == AIV_FOLD_MEAN ? AIV_BARRIER_EACH_STEP : AIV_NO_BARRIER);
    const aiv_dtype dtype = aiv_need_dtype(core, dst.view, AIV_REALS);
    shape.stride = shape.count == 1 ? whole_blocks(shape.length) : shape.stride;
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    need_whole_blocks(core, src.view, shape.stride);
    const aiv_grid *in = aiv_routine_reads(&routine, "src", src, shape);
    const aiv_grid *out =
        aiv_routine_writes(&routine, "dst", dst, (aiv_row_shape){shape.count, 1, 1});
    const int64_t partial = units_of(shape.length * in->width, AIV_REPEAT) * in->width;
    aiv_routine_scratch(&routine, scratch, AIV_BLOCK, has_steps ? whole_blocks(partial) : 0);
    aiv_routine_declare(&routine, aiv_spread_by_row, &routine);
    aiv_total total = {0};
    for (int64_t row = 0; row < shape.count; row++) {
        for (int64_t first = 0; first < shape.length; first += AIV_CHUNK) {
            aiv_steps steps = aiv_chunk_at(&routine, first);
            aiv_total_add(&total,
                          aiv_value_as(aiv_value_load(&steps, in, row, first), accumulator));
        }
        double sum = aiv_total_sum(&total, core, accumulator);
        if (fold == AIV_FOLD_MEAN) {
            const double share = 1 / (double)shape.length;
            sum = (float)(sum *
                          aiv_decode(accumulator, aiv_encode(accumulator, share, AIV_CAST_RINT)));
        }
        aiv_write_bits(core->ub + out->address, row, out->width,
                       aiv_encode(dtype, sum, AIV_CAST_RINT));
    }
    aiv_routine_end(&routine);
}

/* One element after another, in float. */
static void accumulate(aiv_routine *routine) {
    aiv_core *core = routine->core;
    const aiv_grid *in = routine->in;
    for (int64_t row = 0; row < in->rows; row++) {
        float sum = -0.0F;
        for (int64_t column = 0; column < in->columns; column++) {
            sum += (float)aiv_load(in->dtype, core->ub + aiv_cell(in, row, column), 0);
            aiv_write_bits(core->ub + aiv_cell(routine->out, row, column), 0, in->width,
                           aiv_encode(in->dtype, sum, AIV_CAST_RINT));
        }
    }
    for (int64_t column = 0; column < in->columns; column++) {
        aiv_routine_charge(routine, &core->costs[AIV_COST_BINARY], 4 * in->rows);
    }
}

void aiv_library_cumsum(aiv_core *core, aiv_where where, aiv_local dst, const aiv_local *last_row,
                        aiv_local src, aiv_row_shape shape, bool along_rows, aiv_scratch scratch) {
    aiv_routine routine;
    aiv_routine_begin(&routine, core, "CumSum", where, AIV_BARRIER_EACH_STEP);
    (void)aiv_need_dtype(core, dst.view, AIV_REALS);
    if (!aiv_routine_has_work(&routine, shape)) {
        return;
    }
    need_whole_blocks(core, src.view, shape.stride);
    const aiv_grid *in = aiv_routine_reads(&routine, "src", src, shape);
    (void)aiv_routine_writes(&routine, "dst", dst, shape);
    if (along_rows) {
        /* The device transposes 16 rows at a time, there and back. */
        aiv_routine_scratch(&routine, scratch, 32 * in->row_step, 2 * shape.count * in->row_step);
    } else {
        const int64_t as_floats = in->width == 2 ? 2 * shape.count * in->row_step : 0;
        aiv_routine_scratch(&routine, scratch, as_floats, as_floats);
        aiv_routine_transpose(&routine);
    }
    aiv_routine_declare(&routine, aiv_spread_by_prefix, &routine);
    accumulate(&routine);
    aiv_routine_end(&routine);
    if (last_row != NULL) {
        aiv_library_copy(core, where, *last_row,
                         aiv_local_at(dst, (shape.count - 1) * shape.stride), shape.length);
    }
}
