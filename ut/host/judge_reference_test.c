/* The default rule, and the figures that judging gives. */
#include "host/judge/format.h"
#include "host/judge/judge.h"
#include "ut/support/tensors.h"

#include <criterion/criterion.h>
#include <fenv.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* This operator's reference reads its values from input 0, and their magnitudes from input 1. */
static aiv_status copy_range(const aiv_call *call, int32_t output, int64_t first, int64_t count,
                             aiv_golden golden) {
    (void)output;
    for (int64_t i = 0; i < count; i++) {
        golden.values[i] += aiv_tensor_get(&call->inputs[0], first + i);
        golden.magnitudes[i] += aiv_tensor_get(&call->inputs[1], first + i);
    }
    return AIV_OK;
}

static aiv_status copy_whole(const aiv_call *call, const aiv_golden *goldens) {
    return copy_range(call, 0, 0, aiv_tensor_count(&call->outputs[0]), goldens[0]);
}

static const aiv_output_spec outputs[] = {{.name = "y", .roundings = 4}, {0}};
static const aiv_operator whole = {.name = "whole", .outputs = outputs, .reference = copy_whole};
static const aiv_operator ranged = {
    .name = "ranged", .outputs = outputs, .reference_range = copy_range};

static bool passes(aiv_dtype dtype, double value, double golden, double magnitude) {
    uint64_t storage = 0;
    aiv_store(dtype, &storage, 0, value);
    aiv_call call = {
        .op = &ranged,
        .inputs = {{true, AIV_FLOAT64, 0, {0}, &golden}, {true, AIV_FLOAT64, 0, {0}, &magnitude}},
        .outputs = {{true, dtype, 0, {0}, &storage}}};
    return judge_call(&call, NULL);
}

Test(judge_reference, the_bound_scales_with_the_magnitude) {
    cr_expect(passes(AIV_FLOAT32, 1 + 0x2p-23, 1, 0));
    cr_expect_not(passes(AIV_FLOAT32, 1 + 0x3p-23, 1, 0));
    cr_expect(passes(AIV_FLOAT32, 0x4p-24 * 1000, 0, 1000), "a sum that cancels");
    cr_expect_not(passes(AIV_FLOAT32, 0x5p-24 * 1000, 0, 1000));
}

Test(judge_reference, a_flush_does_not_escape) {
    cr_expect_not(passes(AIV_FLOAT32, 0, 1e-39, 1e-39));
    cr_expect_not(passes(AIV_FLOAT32, 0, 0x5p-149, 0));
    cr_expect(passes(AIV_FLOAT32, 0, 0x4p-149, 0));
}

Test(judge_reference, a_narrow_output_may_round_the_other_way_only_near_a_tie) {
    cr_expect(passes(AIV_FLOAT16, 1, 1 + 0x1p-11 + 0x1p-24, 0));
    cr_expect_not(passes(AIV_FLOAT16, 1, 1 + 0x1p-11 + 0x1p-20, 0));
}

Test(judge_reference, overflow_may_go_either_way_only_at_the_edge) {
    cr_expect(passes(AIV_FLOAT16, INFINITY, 65519.999, 0));
    cr_expect(passes(AIV_FLOAT16, 65504, 65520.001, 0));
    cr_expect_not(passes(AIV_FLOAT16, INFINITY, 65510, 0));
    cr_expect_not(passes(AIV_FLOAT16, 65504, 65530, 0));
    cr_expect_not(passes(AIV_FLOAT16, -INFINITY, 65520.001, 0));
}

Test(judge_reference, a_magnitude_that_is_not_finite_excuses_nothing) {
    cr_expect_not(passes(AIV_FLOAT32, 2, 1, INFINITY));
    cr_expect_not(passes(AIV_FLOAT32, 2, 1, NAN));
    cr_expect(passes(AIV_FLOAT32, 1 + 0x1p-23, 1, NAN));
    cr_expect_not(passes(AIV_FLOAT32, 1, INFINITY, INFINITY));
}

static aiv_call call_with_two_faults(void) {
    enum { COUNT = 300001 };
    ut_rng rng = {1};
    aiv_call call = {.op = &whole,
                     .inputs = {ut_random(&rng, UT_SHAPE(AIV_FLOAT64, COUNT), 1, 2),
                                ut_zeros(UT_SHAPE(AIV_FLOAT64, COUNT))},
                     .outputs = {ut_zeros(UT_SHAPE(AIV_FLOAT32, COUNT))}};
    float *y = call.outputs[0].data;
    cr_assert_not_null(y);
    for (int64_t i = 0; i < COUNT; i++) {
        y[i] = (float)aiv_load(AIV_FLOAT64, call.inputs[0].data, i);
    }
    y[7] += 0x1p-23F;
    y[1000] += 0x64p-23F;
    y[COUNT - 1] = NAN;
    return call;
}

static void release(aiv_call *call) {
    free(call->inputs[0].data);
    free(call->inputs[1].data);
    free(call->outputs[0].data);
}

Test(judge_reference, a_verdict_ranks_and_counts_the_elements) {
    aiv_call call = call_with_two_faults();
    judge_verdict verdict;
    cr_expect_not(judge_call(&call, &verdict));
    cr_expect_not_null(strstr(call.message, "y: 2 of 300001 elements"), "%s", call.message);
    cr_assert_eq(verdict.worst_count, 3);
    cr_expect(verdict.worst[0].index == 300000 && verdict.worst[0].ulp == JUDGE_UNBOUNDED);
    cr_expect(verdict.worst[1].index == 1000 && verdict.worst[1].ulp == 100);
    cr_expect(verdict.worst[2].index == 7 && !verdict.worst[2].mismatch);
    const int64_t histogram[JUDGE_BINS] = {299998, 1, 0, 0, 0, 0, 1, 0, 0, 1};
    cr_expect_arr_eq(verdict.histogram, histogram, sizeof histogram);
    /* Rounding leaves a quarter of an ULP on average, and 1/x averages ln 2 over [1, 2]. */
    cr_expect_float_eq(verdict.mean_rel_error, 0x1p-25 * log(2), 2e-10);
    release(&call);
}

Test(judge_reference, figures_depend_on_neither_threads_nor_streaming_nor_rounding_mode) {
    aiv_call call = call_with_two_faults();
    judge_verdict first;
    judge_verdict second;
    omp_set_num_threads(1);
    (void)judge_call(&call, &first);
    const uint64_t digest = judge_digest(&call.outputs[0]);
    omp_set_num_threads(5);
    call.op = &ranged;
    cr_assert_eq(fesetround(FE_UPWARD), 0);
    (void)judge_call(&call, &second);
    cr_expect_eq(fegetround(), FE_UPWARD);
    cr_expect_eq(first.mean_rel_error, second.mean_rel_error);
    cr_expect_arr_eq(first.histogram, second.histogram, sizeof first.histogram);
    cr_expect_eq(judge_digest(&call.outputs[0]), digest);
    release(&call);
}

Test(judge_reference, a_digest_sees_every_byte_and_its_place) {
    uint8_t bytes[19] = {0};
    const aiv_tensor tensor = {true, AIV_UINT8, 1, {sizeof bytes}, bytes};
    uint64_t digests[sizeof bytes + 1] = {judge_digest(&tensor)};
    for (size_t i = 0; i < sizeof bytes; i++) {
        memset(bytes, 0, sizeof bytes);
        bytes[i] = 1;
        digests[i + 1] = judge_digest(&tensor);
        for (size_t earlier = 0; earlier <= i; earlier++) {
            cr_expect_neq(digests[i + 1], digests[earlier]);
        }
    }
}

/* Against a float64 tensor, the same goldens take the general path. */
static void check_short_cut(aiv_dtype dtype, double noise) {
    enum { COUNT = 200000 };
    static const double odd[] = {0,    -0.0,     1e-45, -1e-39, 1e-320, 3.4028235e38,
                                 1e39, INFINITY, NAN,   1e-6,   65504,  65519};
    ut_rng rng = {2};
    aiv_call call = {.op = &ranged,
                     .inputs = {ut_random(&rng, UT_SHAPE(AIV_FLOAT64, COUNT), -2, 2),
                                ut_random(&rng, UT_SHAPE(AIV_FLOAT64, COUNT), 0, 20)},
                     .outputs = {ut_zeros(UT_SHAPE(dtype, COUNT))}};
    for (int64_t i = 0; i < COUNT; i++) {
        for (int input = 0; input < 2; input++) {
            if (ut_one_in(&rng, 20)) {
                aiv_store(AIV_FLOAT64, call.inputs[input].data, i, UT_PICK(&rng, odd));
            }
        }
        const double noisy =
            aiv_load(AIV_FLOAT64, call.inputs[0].data, i) * (1 + ut_uniform(&rng, -noise, noise));
        aiv_store(dtype, call.outputs[0].data, i, ut_one_in(&rng, 50) ? UT_PICK(&rng, odd) : noisy);
    }
    judge_verdict quick;
    judge_verdict general;
    const judge_terms terms = {.expected = &call.inputs[0]};
    (void)judge_call(&call, &quick);
    cr_assert_eq(judge_outputs(&call, &terms, true, &general), AIV_OK);
    cr_expect(quick.mismatches == general.mismatches && quick.mismatches > 0);
    cr_expect_eq(quick.expected_nans, general.expected_nans);
    cr_expect_eq(quick.bound_used, general.bound_used);
    cr_expect_eq(quick.max_abs_error, general.max_abs_error);
    cr_expect_eq(quick.worst[JUDGE_WORST - 1].index, general.worst[JUDGE_WORST - 1].index);
    cr_expect_arr_eq(quick.histogram, general.histogram, sizeof quick.histogram);
    release(&call);
}

Test(judge_reference, the_short_cut_changes_no_figure) {
    check_short_cut(AIV_FLOAT32, 4e-7);
    check_short_cut(AIV_FLOAT16, 4e-5);
    check_short_cut(AIV_BFLOAT16, 4e-4);
}

static bool converts_like_the_library(aiv_dtype dtype, uint64_t bits) {
    const double value = aiv_decode(dtype, bits);
    const double next = aiv_decode(dtype, (bits + 1) & 0xFFFF);
    const double tie =
        isinf(next) ? value + (value - aiv_decode(dtype, bits - 1)) / 2 : (value + next) / 2;
    const double probes[] = {value, tie, nextafter(tie, 0), nextafter(tie, 2 * tie),
                             value * 1e-300};
    bool same = aiv_double_bits(format_number(dtype, bits).value) == aiv_double_bits(value);
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        same = same &&
               format_nearest_bits(dtype, probes[i]) == aiv_encode(dtype, probes[i], AIV_CAST_RINT);
    }
    return same;
}

Test(judge_reference, every_16_bit_number_and_tie_converts_as_in_the_library) {
    int64_t wrong = 0;
    for (uint64_t bits = 0; bits <= 0xFFFF; bits++) {
        wrong += converts_like_the_library(AIV_FLOAT16, bits) ? 0 : 1;
        wrong += converts_like_the_library(AIV_BFLOAT16, bits) ? 0 : 1;
    }
    cr_expect_eq(wrong, 0);
}
