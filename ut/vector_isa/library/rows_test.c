/* The calls on rows, with ragged sizes, against plain loops in float64. */
#include "ascendc/adv/library.h"
#include "ut/support/random.h"
#include "ut/vector_isa/instructions/small_kernels.h"

#include <math.h>

enum { MOST = 8192, BYTES = 4 * MOST };

typedef struct sample {
    aiv_row_shape shape;
    aiv_local src, dst;
    double values[MOST];
} sample;

static const aiv_scratch spare = {0};

/* Whole numbers, whose sums are exact. The padding stays undefined. */
static void draw(aiv_core *core, sample *s, int seed, aiv_dtype dtype) {
    ut_rng random = {(uint64_t)seed};
    const int64_t length = ut_int(&random, 1, seed % 2 == 0 ? 70 : 2500);
    const int64_t stride =
        (length + 15) / 16 * 16 - (dtype == AIV_FLOAT32 && (length - 1) % 16 < 8 ? 8 : 0);
    s->shape = (aiv_row_shape){ut_int(&random, 1, MOST / stride), length, stride};
    s->src = aiv_init_buffer(core, "src", dtype, BYTES);
    s->dst = aiv_init_buffer(core, "dst", dtype, BYTES);
    for (int64_t i = 0; i < s->shape.count * stride; i++) {
        s->values[i] = (double)ut_int(&random, -4, 4);
        if (i % stride < length) {
            aiv_set_value(core, s->src, i, (float)s->values[i]);
        }
    }
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
}

static void expect(aiv_core *core, aiv_local tensor, int64_t index, double value, double share) {
    const double found = aiv_get_value(core, tensor, index);
    if (!(fabs(found - value) <= share * fabs(value))) {
        cr_assert_fail("element %d is %.9g, not %.9g", (int)index, found, value);
    }
}

static double fold_of(aiv_fold fold, const double *values, int64_t count, int64_t step) {
    double result = values[0];
    for (int64_t i = 1; i < count; i++) {
        const double value = values[i * step];
        result = fold == AIV_FOLD_MAX   ? fmax(result, value)
                 : fold == AIV_FOLD_MIN ? fmin(result, value)
                                        : result + value;
    }
    return fold == AIV_FOLD_MEAN ? result / (double)count : result;
}

SMALL_KERNEL(reduces) {
    sample s;
    draw(core, &s, variant, AIV_FLOAT32);
    const aiv_row_shape shape = s.shape;
    const uint32_t sizes[] = {(uint32_t)shape.count, (uint32_t)shape.length};
    for (int form = 0; form < 10; form++) {
        const aiv_fold fold = (aiv_fold)(form % 4);
        const bool along_rows = form >= 4;
        if (form < 8) {
            aiv_library_reduce(core, AIV_HERE, fold, s.dst, s.src, sizes, along_rows, true, spare);
        } else {
            aiv_library_sum(core, AIV_HERE, fold, s.dst, s.src, shape, AIV_FLOAT32, spare);
        }
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
        for (int64_t i = 0; i < (along_rows ? shape.count : shape.length); i++) {
            expect(core, s.dst, i,
                   along_rows ? fold_of(fold, s.values + i * shape.stride, shape.length, 1)
                              : fold_of(fold, s.values + i, shape.count, shape.stride),
                   fold == AIV_FOLD_MEAN ? 0x1p-23 : 0);
        }
        aiv_pipe_barrier(core, AIV_PIPE_ALL);
    }
}

/* Of 32 rows, row 0 is 2^24, and rows 1 and 17 are 1. The ones count only if they meet first. */
SMALL_KERNEL(sums_columns_in_order) {
    enum { ROWS = 32 };
    const int64_t columns = variant;
    const aiv_local src = aiv_init_buffer(core, "src", AIV_FLOAT32, BYTES);
    const aiv_local dst = aiv_init_buffer(core, "dst", AIV_FLOAT32, BYTES);
    aiv_duplicate(core, src, 0, ROWS * columns);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    aiv_set_value(core, src, 0, 0x1p24F);
    aiv_set_value(core, src, columns, 1);
    aiv_set_value(core, src, 17 * columns, 1);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    aiv_library_reduce(core, AIV_HERE, AIV_FOLD_SUM, dst, src,
                       (const uint32_t[]){ROWS, (uint32_t)columns}, false, true,
                       (aiv_scratch){.reuses_source = true});
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    expect(core, dst, 0, columns > 32 && columns <= 64 ? 0x1p24 : 0x1p24 + 2, 0);
}

Test(library_rows, the_950_sums_rows_of_nearly_a_register_in_groups) {
    for (int columns = 32; columns <= 72; columns += 8) {
        EXPECT_950(sums_columns_in_order, columns, "");
    }
}

SMALL_KERNEL(accumulates) {
    sample s;
    draw(core, &s, variant * 2, variant % 2 == 0 ? AIV_FLOAT32 : AIV_FLOAT16);
    const aiv_row_shape padded = {s.shape.count, s.shape.stride, s.shape.stride};
    aiv_library_cumsum(core, AIV_HERE, s.dst, NULL, s.src, padded, true, spare);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    for (int64_t start = 0; start < padded.count * padded.stride; start += padded.stride) {
        for (int64_t i = 0; i < s.shape.length; i++) {
            expect(core, s.dst, start + i, fold_of(AIV_FOLD_SUM, s.values + start, i + 1, 1), 0);
        }
    }
}

SMALL_KERNEL(takes_the_softmax) {
    sample s;
    draw(core, &s, variant, AIV_FLOAT32);
    aiv_library_softmax(core, AIV_HERE, s.dst, NULL, 0, s.src, s.shape, false, spare);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    for (int64_t start = 0; start < s.shape.count * s.shape.stride; start += s.shape.stride) {
        double sum = 0;
        for (int64_t i = 0; i < s.shape.length; i++) {
            sum += exp(s.values[start + i]);
        }
        for (int64_t i = 0; i < s.shape.length; i++) {
            expect(core, s.dst, start + i, exp(s.values[start + i]) / sum, 0x1p-21);
        }
    }
}

/* The scores are the first row's, again and again, so many are equal. */
SMALL_KERNEL(sorts) {
    sample s;
    draw(core, &s, variant, variant % 3 == 0 ? AIV_FLOAT16 : AIV_FLOAT32);
    const int64_t groups = 1 + variant * variant;
    const aiv_local indices = aiv_init_buffer(core, "indices", AIV_INT32, BYTES);
    const aiv_local records = aiv_init_buffer(core, "records", aiv_dtype_of(s.src), 256 * groups);
    const aiv_local tmp = aiv_init_buffer(core, "tmp", aiv_dtype_of(s.src), 256 * groups);
    for (int64_t i = 0; i < 32 * groups; i++) {
        aiv_set_value(core, s.src, i, (float)s.values[i % s.shape.length]);
    }
    aiv_library_arange(core, AIV_HERE, indices, 0, 1, 32 * groups);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    const aiv_local as_unsigned = aiv_local_as(indices, AIV_UINT32);
    aiv_library_sort_records(core, AIV_HERE, records, s.src, as_unsigned, tmp, groups, true);
    aiv_library_extract(core, AIV_HERE, s.dst, as_unsigned, records, groups);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    int64_t place = 0;
    for (int score = 4; score >= -4; score--) {
        for (int64_t i = 0; i < 32 * groups; i++) {
            if (s.values[i % s.shape.length] == score) {
                expect(core, s.dst, place, score, 0);
                cr_assert_eq(aiv_get_value_int(core, indices, place++), i);
            }
        }
    }
}

SMALL_KERNEL(counts_in_steps) {
    const int64_t count = 1 + variant * variant * 3;
    const aiv_local dst = FRESH(AIV_INT32);
    aiv_library_arange(core, AIV_HERE, dst, 100, (uint32_t)-7, count);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    for (int64_t i = 0; i < count; i++) {
        cr_assert_eq(aiv_get_value_int(core, dst, i), 100 - 7 * i);
    }
}

/* Three rows of two. The padding of each row stays undefined. */
static aiv_local small_matrix(aiv_core *core, aiv_dtype dtype, const float values[6]) {
    const aiv_local src = FRESH(dtype);
    for (int64_t i = 0; i < 6; i++) {
        const int64_t index = i / 2 * (AIV_BLOCK_BYTES / aiv_dtype_bytes(dtype)) + i % 2;
        if (dtype == AIV_FLOAT32) {
            aiv_set_value(core, src, index, values[i]);
        } else {
            aiv_set_value_int(core, src, index, (int64_t)values[i]);
        }
    }
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    return src;
}

static aiv_local folded(aiv_core *core, aiv_fold fold, aiv_local src, bool along_rows) {
    const aiv_local dst = FRESH(aiv_dtype_of(src));
    aiv_library_reduce(core, AIV_HERE, fold, dst, src, (uint32_t[]){3, 2}, along_rows, true, spare);
    return dst;
}

SMALL_KERNEL(multiplies_and_tests_truth) {
    const aiv_local numbers = small_matrix(core, AIV_FLOAT32, (float[]){2, -3, 0.5F, 7, -4, -1});
    HOLDS(folded(core, AIV_FOLD_PROD, numbers, true), -6, 3.5, 4);
    HOLDS(folded(core, AIV_FOLD_PROD, numbers, false), -4, 21);
    const aiv_dtype dtype = variant == 0 ? AIV_FLOAT32 : AIV_UINT8;
    const aiv_local few = small_matrix(core, dtype, (float[]){0, 0, 0, 0, 0, 1});
    HOLDS(folded(core, AIV_FOLD_ANY, few, true), 0, 0, 1);
    HOLDS(folded(core, AIV_FOLD_ANY, few, false), 0, 1);
    const aiv_local most = small_matrix(core, dtype, (float[]){1, 1, 1, 1, 1, 0});
    HOLDS(folded(core, AIV_FOLD_ALL, most, true), 1, 1, 0);
    HOLDS(folded(core, AIV_FOLD_ALL, most, false), 1, 0);
}

/* Two rows of 5 in 32, with indices of their own if `variant` says so. */
SMALL_KERNEL(takes_the_top_of_short_rows) {
    static const float rows[2][5] = {{3, 9, -1, 9, 4}, {-5, -2, 8, 0, -7}};
    const aiv_indexed src = {FRESH(AIV_FLOAT32), FRESH(AIV_INT32), variant == 1};
    const aiv_indexed dst = {FRESH(AIV_FLOAT32), FRESH(AIV_INT32), true};
    for (int64_t i = 0; i < 10; i++) {
        aiv_set_value(core, src.values, i / 5 * 32 + i % 5, rows[i / 5][i % 5]);
        aiv_set_value_int(core, src.indices, i / 5 * 32 + i % 5, 100 + i);
    }
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    const aiv_row_shape shape = {2, 5, 32};
    aiv_library_top_k(core, AIV_HERE, dst, src, shape, 3, variant == 1, true, NULL, spare);
    if (variant == 1) {
        HOLDS(dst.values, 9, 9, 4, 8, 0, -2);
        HOLDS(dst.indices, 101, 103, 104, 107, 108, 106);
    } else {
        HOLDS(dst.values, -1, 3, 4, -7, -5, -2);
        HOLDS(dst.indices, 2, 0, 4, 4, 0, 1);
    }
}

SMALL_KERNEL(swishes) {
    const aiv_dtype dtype = variant == 0 ? AIV_FLOAT32 : AIV_FLOAT16;
    static const double values[] = {-2.5, -0.25, 0, 0.5, 1, 6};
    const aiv_local dst = FRESH(dtype);
    const aiv_argument arguments[] = {
        {.tensor = buffer_of(core, dtype, values, 6)},
        {.is_scalar = true, .bits = variant == 0 ? 0x3FC00000 : 0x3E00}}; /* 1.5 */
    aiv_library_apply(core, AIV_HERE, AIV_FN_SWISH, dst, arguments, 6, spare);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    for (int64_t i = 0; i < 6; i++) {
        expect(core, dst, i, values[i] / (1 + exp(-1.5 * values[i])),
               variant == 0 ? 0x1p-22 : 0x1p-9);
    }
}

Test(library_rows, the_rarer_calls_give_known_values) {
    small_kernel *const kernels[] = {multiplies_and_tests_truth, takes_the_top_of_short_rows,
                                     swishes};
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        for (int variant = 0; variant < 2; variant++) {
            EXPECT_910B(kernels[i], variant, "");
            EXPECT_950(kernels[i], variant, "");
        }
    }
}

Test(library_rows, each_call_agrees_with_a_plain_loop) {
    small_kernel *const kernels[] = {reduces, accumulates, takes_the_softmax, sorts,
                                     counts_in_steps};
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        for (int seed = 0; seed < 12; seed++) {
            EXPECT_910B(kernels[i], seed, "");
            EXPECT_950(kernels[i], seed, "");
        }
    }
}
