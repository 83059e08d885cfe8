/* The reductions against a naive model. Sums are of values that round, so their order shows. */
#include "ut/vector_isa/instructions/rig.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum { TRIALS = 300, MOST_LANES = 128 };
enum { SUM, MAX, MIN, OPS };

static trial t;
static aiv_reduce_order order;

static int op_of(const trial *r) {
    return r->variant % OPS;
}

static double rounded(double value) {
    uint64_t bits = 0;
    aiv_store(t.dst.dtype, &bits, 0, value);
    return aiv_load(t.dst.dtype, &bits, 0);
}

static element combine(element a, element b) {
    const double results[OPS] = {rounded(a.value + b.value), fmax(a.value, b.value),
                                 fmin(a.value, b.value)};
    return (element){results[op_of(&t)], a.undefined || b.undefined};
}

static element neutral(void) {
    const double values[OPS] = {0, -INFINITY, INFINITY};
    return (element){values[op_of(&t)], false};
}

static element tree(const element *values, int64_t count) {
    return count == 1 ? values[0]
                      : combine(tree(values, count / 2), tree(values + count / 2, count / 2));
}

static void read_repeat(int64_t repeat, element *row) {
    for (int64_t lane = 0; lane < t.lanes; lane++) {
        row[lane] = is_on(&t, repeat, lane)
                        ? get(&t.model, t.src0.dtype, address_of(t.src0, repeat, lane))
                        : neutral();
    }
}

static int64_t draw(ut_rng *random, int n) {
    const aiv_dtype dtype = n % 2 == 0 ? AIV_FLOAT32 : AIV_FLOAT16;
    trial_draw(&t, random, dtype, dtype);
    t.variant = (int32_t)ut_int(random, SUM, MIN);
    for (int64_t at = SRC0; op_of(&t) == SUM && at < SRC1; at += aiv_dtype_bytes(dtype)) {
        aiv_store(dtype, t.model.bytes + at, 0, (double)ut_int(random, -100000, 100000) / 9973);
    }
    t.device = t.model;
    return aiv_dtype_bytes(dtype);
}

static aiv_dtype index_type(int64_t size) {
    return size == 4 ? AIV_UINT32 : AIV_UINT16;
}

static element index_in(const element *values, element extreme) {
    int64_t index = 0;
    while (values[index].value != extreme.value) {
        index++;
    }
    return (element){(double)index, extreme.undefined};
}

static void issue_whole(aiv_core *core, aiv_local ub, trial *r) {
    const aiv_local dst = view_of(ub, r->dst);
    const aiv_local src = view_of(ub, r->src0);
    if (op_of(r) == SUM) {
        aiv_whole_reduce_sum(core, dst, src, trial_mask(core, r), r->repeats, r->dst.rep_stride,
                             r->src0.blk_stride, r->src0.rep_stride);
    } else {
        (op_of(r) == MAX ? aiv_whole_reduce_max_fn : aiv_whole_reduce_min_fn)(
            core, AIV_HERE, dst, src, trial_mask(core, r), r->repeats, r->dst.rep_stride,
            r->src0.blk_stride, r->src0.rep_stride, order);
    }
}

Test(reduce, whole_gives_a_result_for_each_repeat) {
    ut_rng random = {1};
    for (int n = 0; n < TRIALS; n++) {
        const int64_t size = draw(&random, n);
        trial_avoid_count_form(&t);
        order = op_of(&t) == SUM ? AIV_ORDER_ONLY_VALUE : (aiv_reduce_order)ut_int(&random, 0, 3);
        const int64_t unit = order == AIV_ORDER_ONLY_VALUE   ? size
                             : order == AIV_ORDER_ONLY_INDEX ? 4
                                                             : 2 * size;
        t.dst.start += unit * (n % 3);
        t.dst.rep_stride %= 3;
        for (int64_t repeat = 0; repeat < t.repeats; repeat++) {
            element row[MOST_LANES] = {0};
            read_repeat(repeat, row);
            const element result = tree(row, t.lanes);
            const int64_t at = t.dst.start + repeat * t.dst.rep_stride * unit;
            if (order != AIV_ORDER_ONLY_INDEX) {
                put(&t.model, t.dst.dtype, at + (order == AIV_ORDER_INDEX_VALUE ? size : 0),
                    result);
            }
            if (order != AIV_ORDER_ONLY_VALUE) {
                put(&t.model, index_type(order == AIV_ORDER_ONLY_INDEX ? 4 : size),
                    at + (order == AIV_ORDER_VALUE_INDEX ? size : 0), index_in(row, result));
            }
        }
        trial_check(&t, issue_whole, "whole_reduce");
    }
}

static void issue_parts(aiv_core *core, aiv_local ub, trial *r) {
    static aiv_block_reduce_op *const calls[] = {aiv_block_reduce_sum_fn, aiv_block_reduce_max_fn,
                                                 aiv_block_reduce_min_fn, aiv_pair_reduce_sum_fn};
    calls[r->variant](core, AIV_HERE, view_of(ub, r->dst), view_of(ub, r->src0), r->repeats,
                      trial_mask(core, r), r->dst.rep_stride, r->src0.blk_stride,
                      r->src0.rep_stride);
}

static bool is_written(int64_t repeat, int64_t first, int64_t count) {
    bool any = t.is_950;
    for (int64_t lane = first; lane < first + count; lane++) {
        any = any || is_on(&t, repeat, lane);
    }
    return any;
}

Test(reduce, blocks_and_pairs_that_are_off_differ_by_chip) {
    ut_rng random = {2};
    for (int n = 0; n < TRIALS; n++) {
        const int64_t size = draw(&random, n);
        trial_avoid_count_form(&t);
        t.variant += op_of(&t) == SUM && n % 4 < 2 ? OPS : 0;
        t.dst.rep_stride %= 3;
        const int64_t group = t.variant == OPS ? 2 : 32 / size;
        for (int64_t repeat = 0; repeat < t.repeats; repeat++) {
            element row[MOST_LANES] = {0};
            read_repeat(repeat, row);
            for (int64_t first = 0; first < t.lanes; first += group) {
                if (is_written(repeat, first, group)) {
                    put(&t.model, t.dst.dtype,
                        t.dst.start + (repeat * t.dst.rep_stride * t.lanes + first) / group * size,
                        tree(row + first, group));
                }
            }
        }
        trial_check(&t, issue_parts, "block_reduce");
    }
}

static void issue_total(aiv_core *core, aiv_local ub, trial *r) {
    const aiv_local dst = view_of(ub, r->dst);
    const aiv_local src = view_of(ub, r->src0);
    const aiv_local tmp = aiv_local_at(ub, EXTRA);
    if (op_of(r) == SUM && r->form == COUNT) {
        aiv_reduce_sum(core, dst, src, tmp, r->count);
    } else if (op_of(r) == SUM) {
        aiv_reduce_sum_repeat(core, dst, src, tmp, trial_mask(core, r), r->repeats,
                              r->src0.rep_stride);
    } else if (r->form == COUNT) {
        (op_of(r) == MAX ? aiv_reduce_max_fn : aiv_reduce_min_fn)(core, AIV_HERE, dst, src, tmp,
                                                                  r->count, true);
    } else {
        (op_of(r) == MAX ? aiv_reduce_max_repeat_fn : aiv_reduce_min_repeat_fn)(
            core, AIV_HERE, dst, src, tmp, trial_mask(core, r), r->repeats, r->src0.rep_stride,
            true);
    }
}

static element total_of(const element *rows) {
    element partial[MOST_LANES] = {0};
    if (op_of(&t) == SUM && t.form == COUNT && t.is_950 && t.repeats >= 2 && t.repeats <= 4) {
        for (int64_t lane = 0; lane < t.lanes; lane++) {
            const element *at = rows + lane;
            const element pair = combine(at[0], at[t.lanes]);
            partial[lane] =
                t.repeats == 2
                    ? pair
                    : combine(pair, t.repeats == 3 ? at[2 * t.lanes]
                                                   : combine(at[2 * t.lanes], at[3 * t.lanes]));
        }
        return tree(partial, t.lanes);
    }
    element running = neutral();
    for (int64_t repeat = 0; repeat < t.lanes; repeat++) {
        partial[repeat] = repeat < t.repeats ? tree(rows + repeat * t.lanes, t.lanes) : neutral();
        running = combine(running, partial[repeat]);
    }
    return t.form == COUNT && !t.is_950 ? running : tree(partial, t.lanes);
}

Test(reduce, totals_follow_each_chips_order) {
    ut_rng random = {3};
    for (int n = 0; n < 2 * TRIALS; n++) {
        static element rows[20 * MOST_LANES];
        const int64_t size = draw(&random, n);
        t.src0.blk_stride = 1;
        t.dst.start += size * (n % 3);
        for (int64_t repeat = 0; repeat < t.repeats; repeat++) {
            read_repeat(repeat, rows + repeat * t.lanes);
        }
        const element total = total_of(rows);
        put(&t.model, t.dst.dtype, t.dst.start, total);
        if (op_of(&t) != SUM) {
            put(&t.model, index_type(size), t.dst.start + size, index_in(rows, total));
        }
        const int64_t per_repeat =
            op_of(&t) == SUM ? (t.is_950 || t.form != COUNT ? 1 : 0) : (t.is_950 ? 0 : 2);
        memset(t.model.undefined + EXTRA, 0xFF,
               (size_t)aiv_align_up(per_repeat * t.repeats * size, 32));
        trial_check(&t, issue_total, "reduce");
    }
}
