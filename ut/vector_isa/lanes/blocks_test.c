/* Trees, gathers, transposes and the matrix loop against plain loops, with every operand ending at
 * a fence. */
#include "ut/vector_isa/lanes/fence.h"
#include "ut/vector_isa/numerics/probe.h"
#include "vector_isa/lanes/scalar/scalar.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <math.h>

static fence first, second, before, expected, actual;

static void open_fences(void) {
    fence *const all[] = {&first, &second, &before, &expected, &actual};
    for (size_t i = 0; i < PROBE_LENGTH(all); i++) {
        *all[i] = fence_open();
        fence_fill(*all[i], AIV_FLOAT32, 31 + i);
    }
}

TestSuite(lane_blocks, .init = open_fences);

/* Mostly ordinary numbers, or every long sum would be NaN. */
static void fill_with_numbers(fence memory, aiv_dtype dtype, uint64_t seed) {
    ut_rng rng = {seed};
    const int64_t bytes = aiv_dtype_bytes(dtype);
    for (int64_t i = 0; i < FENCE_BYTES / bytes; i++) {
        const uint64_t choice = ut_bits(&rng);
        const double number = (double)(int32_t)choice * 0x1p-28;
        aiv_write_bits(memory.begin, i, bytes,
                       (choice >> 32) % 100 == 0 ? probe_awkward(dtype, &rng)
                                                 : aiv_encode(dtype, number, AIV_CAST_RINT));
    }
}

static void expect_same(const aiv_lanes *lanes, int64_t bytes, int64_t rows, int64_t columns) {
    if (!fence_equal(actual, expected, bytes)) {
        cr_assert_fail("%s is wrong for %" PRId64 " by %" PRId64, lanes->name, rows, columns);
    }
}

static uint64_t plain_tree(aiv_tree_op op, aiv_dtype dtype, const uint8_t *src, int64_t at,
                           int64_t width) {
    static const aiv_lane_op node_ops[] = {AIV_LANE_ADD, AIV_LANE_MAX, AIV_LANE_MIN};
    if (width == 1) {
        return aiv_read_bits(src, at, aiv_dtype_bytes(dtype));
    }
    const aiv_operands halves = {plain_tree(op, dtype, src, at, width / 2),
                                 plain_tree(op, dtype, src, at + width / 2, width / 2), 0};
    return aiv_float_element(node_ops[op], dtype, halves);
}

static void expect_tree(aiv_tree_op op, aiv_dtype dtype, int64_t groups, int64_t width) {
    const int64_t bytes = aiv_dtype_bytes(dtype);
    const uint8_t *src = fence_last(first, groups * width * bytes);
    fence_copy(expected, before, groups * bytes);
    for (int64_t g = 0; g < groups; g++) {
        aiv_write_bits(fence_last(expected, groups * bytes), g, bytes,
                       plain_tree(op, dtype, src, g * width, width));
    }
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        fence_copy(actual, before, groups * bytes);
        lanes->tree[op][dtype](fence_last(actual, groups * bytes), src, groups, width);
        expect_same(lanes, groups * bytes, groups, width);
    }
}

Test(lane_blocks, trees) {
    for (int type = AIV_FLOAT32; type <= AIV_FLOAT16; type++) {
        fill_with_numbers(first, (aiv_dtype)type, 41);
        for (int op = 0; op < AIV_TREE_OP_COUNT; op++) {
            for (int64_t width = 2; width <= 128; width *= 2) {
                for (int64_t groups = 0; groups <= 35; groups++) {
                    expect_tree((aiv_tree_op)op, (aiv_dtype)type, groups, width);
                }
                expect_tree((aiv_tree_op)op, (aiv_dtype)type, 5000 / width, width);
            }
        }
    }
}

Test(lane_blocks, trees_round_every_node_and_order_the_zeros) {
    const uint16_t halves[4] = {0x6800, 0x3C00, 0x3C00, 0x0000}; /* (2048 + 1) + (1 + 0) */
    const float zeros[4] = {-0.0F, 0.0F, 0.0F, -0.0F};
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        uint16_t sum;
        uint32_t extremes[2];
        lanes->tree[AIV_TREE_SUM][AIV_FLOAT16](&sum, halves, 1, 4);
        cr_assert_eq(sum, 0x6800);
        lanes->tree[AIV_TREE_MAX][AIV_FLOAT32](extremes, zeros, 2, 2);
        cr_assert(extremes[0] == 0 && extremes[1] == 0);
        lanes->tree[AIV_TREE_MIN][AIV_FLOAT32](extremes, zeros, 2, 2);
        cr_assert(extremes[0] == 0x80000000 && extremes[1] == 0x80000000);
    }
}

Test(lane_blocks, offset_summaries) {
    ut_rng rng = {42};
    for (int64_t count = 1; count <= 150; count++) {
        uint32_t *offsets = (uint32_t *)fence_last(second, 4 * count);
        aiv_offset_summary wanted = {UINT32_MAX, 0, 0};
        for (int64_t i = 0; i < count; i++) {
            offsets[i] = 3U << ut_bits(&rng) % 31;
            wanted.least = offsets[i] < wanted.least ? offsets[i] : wanted.least;
            wanted.greatest = offsets[i] > wanted.greatest ? offsets[i] : wanted.greatest;
            wanted.ored |= offsets[i];
        }
        const aiv_lanes *lanes;
        PROBE_EACH_TARGET(lanes) {
            const aiv_offset_summary found = lanes->summarise_offsets(offsets, count);
            cr_assert_arr_eq(&found, &wanted, sizeof found, "%s, %" PRId64, lanes->name, count);
        }
    }
}

/* The offsets climb to the source's last element by `stride` bytes, and one in eight falls short by
 * up to `jitter` bytes. */
static void expect_gather(int width, int64_t count, int64_t stride, int64_t jitter, ut_rng *rng) {
    const int64_t bytes = INT64_C(1) << width;
    uint32_t *offsets = (uint32_t *)fence_last(second, 4 * count);
    fence_copy(expected, before, count * bytes);
    for (int64_t i = 0; i < count; i++) {
        const int64_t short_by = ut_one_in(rng, 8) ? ut_int(rng, 0, jitter) : 0;
        offsets[i] =
            (uint32_t)(FENCE_BYTES - bytes - (count - 1 - i) * stride / bytes * bytes - short_by);
        memcpy(fence_last(expected, (count - i) * bytes), first.begin + offsets[i], (size_t)bytes);
    }
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        fence_copy(actual, before, count * bytes);
        lanes->gather[width](fence_last(actual, count * bytes), first.begin, offsets, count);
        expect_same(lanes, count * bytes, count, bytes);
    }
}

Test(lane_blocks, gathers) {
    static const int64_t jitters[] = {0, 8, 200, FENCE_BYTES / 2};
    ut_rng rng = {43};
    for (int width = 0; width < AIV_WIDTH_COUNT; width++) {
        for (int64_t count = 0; count <= 70; count++) {
            for (int64_t stride = 0; stride <= 10; stride++) {
                expect_gather(width, count, stride, UT_PICK(&rng, jitters), &rng);
            }
        }
    }
}

static void expect_transpose(int width, int64_t rows, int64_t columns) {
    const int64_t bytes = INT64_C(1) << width;
    const int64_t src_step = columns + rows % 3;
    const int64_t dst_step = rows + columns % 3;
    const int64_t dst_bytes = ((columns - 1) * dst_step + rows) * bytes;
    const uint8_t *src = fence_last(first, ((rows - 1) * src_step + columns) * bytes);
    fence_copy(expected, before, dst_bytes);
    for (int64_t i = 0; i < rows * columns; i++) {
        const int64_t r = i / columns;
        const int64_t c = i % columns;
        aiv_write_bits(fence_last(expected, dst_bytes), c * dst_step + r, bytes,
                       aiv_read_bits(src, r * src_step + c, bytes));
    }
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        fence_copy(actual, before, dst_bytes);
        lanes->transpose[width](fence_last(actual, dst_bytes), dst_step, src, src_step, rows,
                                columns);
        expect_same(lanes, dst_bytes, rows, columns);
    }
}

Test(lane_blocks, transposes) {
    for (int width = 0; width < AIV_WIDTH_COUNT; width++) {
        for (int64_t rows = 1; rows <= 35; rows++) {
            for (int64_t columns = 1; columns <= 35; columns++) {
                expect_transpose(width, rows, columns);
            }
        }
    }
}

static void plain_product(const aiv_matrix_job *job) {
    for (int64_t i = 0; i < job->m; i++) {
        for (int64_t j = 0; j < job->n; j++) {
            float *dst = &job->dst[i * job->dst_row_step + j];
            float sum = job->accumulate ? *dst : 0;
            for (int64_t p = 0; p < job->k; p++) {
                sum = fmaf(job->a[i * job->a_row_step + p * job->a_column_step],
                           job->b[p * job->b_row_step + j], sum);
            }
            *dst = isnan(sum) ? aiv_float_from_bits(0x7FFFFFFF) : sum;
        }
    }
}

static void expect_product(int64_t m, int64_t n, uint64_t choice) {
    const int64_t k = (int64_t)(choice % 12);
    const bool transposed = (choice >> 8 & 1) != 0;
    aiv_matrix_job job = {.m = m,
                          .n = n,
                          .k = k,
                          .dst_row_step = n + 2,
                          .a_row_step = transposed ? 1 : k,
                          .a_column_step = transposed ? m : 1,
                          .b_row_step = n + 1,
                          .accumulate = (choice >> 9 & 1) != 0};
    const int64_t dst_bytes = 4 * ((m - 1) * job.dst_row_step + n);
    job.a = (const float *)fence_last(first, 4 * m * k);
    job.b = (const float *)fence_last(second, k > 0 ? 4 * (k * job.b_row_step - 1) : 0);
    job.dst = (float *)fence_last(expected, dst_bytes);
    fence_copy(expected, before, dst_bytes);
    plain_product(&job);
    job.dst = (float *)fence_last(actual, dst_bytes);
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        fence_copy(actual, before, dst_bytes);
        lanes->matrix(&job);
        expect_same(lanes, dst_bytes, m, n);
    }
}

Test(lane_blocks, matrix_products) {
    fill_with_numbers(first, AIV_FLOAT32, 44);
    fill_with_numbers(second, AIV_FLOAT32, 45);
    fill_with_numbers(before, AIV_FLOAT32, 46);
    ut_rng rng = {47};
    for (int64_t m = 1; m <= 17; m++) {
        for (int64_t n = 1; n <= 146; n++) {
            expect_product(m, n, ut_bits(&rng));
        }
    }
}
