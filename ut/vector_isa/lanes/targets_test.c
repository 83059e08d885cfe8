/* Every target's loops give the scalar definition's bits and counts: at every tail length, over
 * several rows, in place, and without touching a byte beyond their operands. */
#include "ut/vector_isa/lanes/fence.h"
#include "ut/vector_isa/numerics/probe.h"
#include "vector_isa/lanes/scalar/scalar.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdlib.h>

enum { LONG_ROW = 3008, BITS = 0 };

static aiv_lanes scalar;
static fence a, b, before, expected, actual;

static void open_fences(void) {
    aiv_scalar_fill(&scalar);
    fence *const all[] = {&a, &b, &before, &expected, &actual};
    for (size_t i = 0; i < PROBE_LENGTH(all); i++) {
        *all[i] = fence_open();
    }
}

static void fill_operands(aiv_dtype dtype) {
    fence_fill(a, dtype, 21);
    fence_fill(b, dtype, 22);
    fence_fill(before, dtype, 23);
}

TestSuite(lane_targets, .init = open_fences);

/* An entry of the table, and how to call it. */
typedef struct entry {
    aiv_lane_fn *const *in_scalar;
    int64_t dst_bytes, src_bytes; /* of an element; dst_bytes may be BITS */
    bool scalar_for_b, has_counts, has_bits;
    aiv_lane_job job;
} entry;

typedef struct shape {
    int64_t count, rows;
    int64_t gap; /* elements between rows; -count puts them all in one place */
    bool in_place;
} shape;

static aiv_lane_fn *loop_of(const aiv_lanes *lanes, const entry *loop) {
    const ptrdiff_t offset = (const char *)loop->in_scalar - (const char *)&scalar;
    return *(aiv_lane_fn *const *)((const char *)lanes + offset);
}

static int64_t span_of(int64_t elements, int64_t element_bytes) {
    return element_bytes == BITS ? (elements + 7) / 8 : elements * element_bytes;
}

/* Runs the loop with every operand ending at its fence, and returns the bytes of dst. */
static int64_t run(const aiv_lanes *lanes, const entry *loop, shape form, fence dst,
                   aiv_lane_counts *counts) {
    aiv_lane_job job = loop->job;
    job.count = form.count;
    job.rows = form.rows;
    job.dst_step = span_of(form.count + form.gap, loop->dst_bytes);
    job.a_step = span_of(form.count + form.gap, loop->src_bytes);
    job.b_step = span_of(form.count, loop->src_bytes);
    const int64_t dst_span = (form.rows - 1) * job.dst_step + span_of(form.count, loop->dst_bytes);
    fence_copy(dst, before, dst_span);
    job.dst = fence_last(dst, dst_span);
    job.a = form.in_place ? job.dst : fence_last(a, (form.rows - 1) * job.a_step + job.b_step);
    job.b = loop->scalar_for_b ? NULL : fence_last(b, form.rows * job.b_step);
    if (loop->has_counts) {
        job.counts = counts;
    } else if (loop->has_bits) {
        job.bits_step = span_of(form.count, BITS);
        job.bits = fence_last(before, form.rows * job.bits_step);
    }
    loop_of(lanes, loop)(&job);
    return dst_span;
}

static void expect_same_on(const entry *loop, shape form, const char *what, int which) {
    aiv_lane_counts expected_counts = {0};
    const int64_t bytes = run(&scalar, loop, form, expected, &expected_counts);
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        aiv_lane_counts counts = {0};
        run(lanes, loop, form, actual, &counts);
        if (!fence_equal(actual, expected, bytes) ||
            memcmp(&counts, &expected_counts, sizeof counts) != 0) {
            cr_assert_fail("%s differs on %s: entry %d, %" PRId64 " rows of %" PRId64, lanes->name,
                           what, which, form.rows, form.count);
        }
    }
}

/* Returns whether the entry has a vector loop. */
static bool expect_same(const entry *loop, const char *what, int which) {
    bool has_vector_loop = false;
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        cr_assert_eq(loop_of(lanes, loop) == NULL, *loop->in_scalar == NULL);
        has_vector_loop |= loop_of(lanes, loop) != *loop->in_scalar;
    }
    if (*loop->in_scalar == NULL) {
        return false;
    }
    const int64_t unit = loop->dst_bytes == BITS ? 32 : 1;
    const int64_t longest = has_vector_loop ? 2 * (64 / loop->src_bytes) + unit : unit;
    for (int64_t count = 0; count <= longest; count += unit) {
        expect_same_on(loop, (shape){count, 3, 3 * unit, false}, what, which);
    }
    if (has_vector_loop) {
        expect_same_on(loop, (shape){LONG_ROW, 1, 0, false}, what, which);
    }
    if (has_vector_loop && loop->dst_bytes == loop->src_bytes) {
        expect_same_on(loop, (shape){37, 2, 1, true}, what, which);
        expect_same_on(loop, (shape){37, 3, -37, true}, what, which);
    }
    return has_vector_loop;
}

static entry map_entry(int op, aiv_dtype dtype) {
    return (entry){&scalar.map[op][dtype], aiv_dtype_bytes(dtype), aiv_dtype_bytes(dtype),
                   .scalar_for_b = !aiv_lane_reads_b((aiv_lane_op)op)};
}

static uint64_t scalar_for(int op, aiv_dtype dtype, uint64_t variant, ut_rng *rng) {
    const uint64_t width = 8 * (uint64_t)aiv_dtype_bytes(dtype);
    if (op == AIV_LANE_SHIFT_LEFT || op == AIV_LANE_SHIFT_RIGHT) {
        return (uint64_t[]){0, 5, width - 1, width}[variant];
    }
    if (variant < 2) { /* -0 or the least integer, and a NaN or -1 */
        return variant == 0 ? UINT64_C(1) << (width - 1) : UINT64_MAX >> (64 - width);
    }
    return variant == 2 ? aiv_encode(dtype, -1.7, AIV_CAST_RINT) : probe_awkward(dtype, rng);
}

Test(lane_targets, maps) {
    ut_rng rng = {24};
    int vector_loops = 0;
    for (int type = 0; type < AIV_FLOAT64; type++) {
        const aiv_dtype dtype = (aiv_dtype)type;
        fill_operands(dtype);
        for (int op = 0; op < (aiv_dtype_is_float(dtype) ? AIV_LANE_DIV : AIV_LANE_OP_COUNT);
             op++) {
            entry loop = map_entry(op, dtype);
            for (uint64_t variant = 0; variant < (aiv_lane_takes_scalar((aiv_lane_op)op) ? 4U : 1U);
                 variant++) {
                loop.job.scalar = scalar_for(op, dtype, variant, &rng);
                loop.job.first_index = variant == 2 ? (1 << 24) - 20 : 7;
                loop.job.index_step = 64;
                vector_loops += expect_same(&loop, aiv_dtype_name(dtype), op);
            }
        }
    }
    cr_assert_gt(vector_loops, 0);
}

static const aiv_math_mode modes[] = {
    {.flush = true, .div_threshold = 597.0F / 1024},
    {.software = true, .div_threshold = 597.0F / 1024},
    {.div_threshold = 0.5625F},
    {.flush = true, .exact = true},
    {.software = true, .exact = true, .error_model = AIV_MODEL_RANDOM},
    {.flush = true, .error_model = AIV_MODEL_RANDOM, .div_threshold = 0.5F, .seed = 1},
    {.software = true, .error_model = AIV_MODEL_RANDOM, .seed = 2},
    {.flush = true, .error_model = AIV_MODEL_TOWARD_ZERO},
    {.error_model = AIV_MODEL_TOWARD_ZERO},
    {.flush = true, .error_model = AIV_MODEL_AWAY_FROM_ZERO},
    {.error_model = AIV_MODEL_AWAY_FROM_ZERO},
};

Test(lane_targets, precision_modes) {
    for (int type = AIV_FLOAT32; type <= AIV_BFLOAT16; type++) {
        fill_operands((aiv_dtype)type);
        for (int op = AIV_LANE_DIV; op < AIV_LANE_OP_COUNT; op++) {
            entry loop = map_entry(op, (aiv_dtype)type);
            loop.has_counts = true;
            for (size_t i = 0; i < PROBE_LENGTH(modes); i++) {
                loop.job.mode = &modes[i];
                expect_same(&loop, aiv_math_name((aiv_math)(op - AIV_LANE_DIV)), (int)i);
            }
        }
    }
}

/* A result that is rounded to float and then to half can differ from one that is rounded once. */
Test(lane_targets, precision_modes_on_every_half) {
    fill_operands(AIV_FLOAT16);
    for (int64_t first = 0; first <= UINT16_MAX; first += LONG_ROW) {
        for (int64_t i = 0; i < LONG_ROW; i++) {
            aiv_write_bits(fence_last(a, 2L * LONG_ROW), i, 2, (uint16_t)(first + i));
        }
        for (int op = AIV_LANE_DIV; op < AIV_LANE_OP_COUNT; op++) {
            entry loop = map_entry(op, AIV_FLOAT16);
            loop.has_counts = true;
            for (size_t i = 0; i < PROBE_LENGTH(modes); i++) {
                loop.job.mode = &modes[i];
                expect_same_on(&loop, (shape){LONG_ROW, 1, 0, false},
                               aiv_math_name((aiv_math)(op - AIV_LANE_DIV)), (int)i);
            }
        }
    }
}

Test(lane_targets, casts) {
    for (int from = 0; from < AIV_FLOAT64; from++) {
        fill_operands((aiv_dtype)from);
        for (int to = 0; to < AIV_FLOAT64; to++) {
            entry loop = {&scalar.cast[to][from], aiv_dtype_bytes((aiv_dtype)to),
                          aiv_dtype_bytes((aiv_dtype)from), .scalar_for_b = true};
            for (int mode = 0; mode < AIV_ROUND_MODE_COUNT; mode++) {
                loop.job.round = (aiv_round_mode)mode;
                expect_same(&loop, aiv_dtype_name((aiv_dtype)from), to);
            }
        }
    }
}

Test(lane_targets, widening_mul_add) {
    fill_operands(AIV_FLOAT16);
    fence_fill(before, AIV_FLOAT32, 23);
    for (int with_scalar = 0; with_scalar < 2; with_scalar++) {
        const entry loop = {&scalar.widening_mul_add, 4, 2, .scalar_for_b = with_scalar,
                            .job.scalar = 0xBECD};
        cr_assert(expect_same(&loop, "widening_mul_add", with_scalar));
    }
}

Test(lane_targets, compares_and_selects) {
    for (int type = 0; type < AIV_FLOAT64; type++) {
        const aiv_dtype dtype = (aiv_dtype)type;
        const int64_t bytes = aiv_dtype_bytes(dtype);
        fill_operands(dtype);
        for (int with_scalar = 0; with_scalar < 2; with_scalar++) {
            entry loop = {NULL, BITS, bytes, .scalar_for_b = with_scalar,
                          .job.scalar = aiv_encode(dtype, -1, AIV_CAST_RINT)};
            for (int mode = 0; mode < AIV_CMP_MODE_COUNT; mode++) {
                loop.in_scalar = &scalar.compare[mode][dtype];
                expect_same(&loop, aiv_dtype_name(dtype), mode);
            }
            loop.in_scalar = &scalar.select[__builtin_ctzll((uint64_t)bytes)];
            loop.dst_bytes = bytes;
            loop.has_bits = true;
            expect_same(&loop, "select", type);
        }
    }
}

Test(lane_targets, select_takes_a_where_the_bit_is_set) {
    const uint16_t first[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    const uint16_t wanted[9] = {1, 0, 3, 0, 0, 0, 0, 0, 9};
    const uint8_t bits[2] = {0x05, 0x01};
    uint16_t chosen[9];
    scalar.select[1](&(aiv_lane_job){(uint8_t *)chosen, (const uint8_t *)first, .count = 9,
                                     .rows = 1, .bits = bits});
    cr_assert_arr_eq(chosen, wanted, sizeof wanted);
}

/* Each test is a process of its own, so the table is not chosen yet. */
Test(lane_dispatch, takes_the_best_table_by_default) {
    cr_assert_eq(setenv("AIVSIM_SIMD", "", 1), 0);
    size_t last = 0;
    while (aiv_lanes_at(last + 1) != NULL) {
        last++;
    }
    cr_assert_eq(aiv_lanes_active(), aiv_lanes_at(last));
}

Test(lane_dispatch, takes_the_table_that_is_named) {
    cr_assert_eq(setenv("AIVSIM_SIMD", "portable", 1), 0);
    cr_assert_eq(aiv_lanes_active(), aiv_lanes_at(0));
    cr_assert_str_eq(aiv_lanes_at(0)->name, "portable");
}

Test(lane_dispatch, has_none_for_an_unknown_name) {
    cr_assert_eq(setenv("AIVSIM_SIMD", "sse1", 1), 0);
    cr_assert_null(aiv_lanes_active());
}
