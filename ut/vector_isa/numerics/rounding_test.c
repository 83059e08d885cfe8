/* Casts, host stores and plain arithmetic against MPFR, on every target. */
#include "ut/vector_isa/numerics/oracle.h"
#include "ut/vector_isa/numerics/probe.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

/* EXACT_BITS holds any a * b + c of float32 operands. */
enum { EVERY_HALF = 1 << 16, SAMPLES = 8000, EXACT_BITS = 640 };

static void expect_results(const char *what, const aiv_lanes *lanes, aiv_lane_fn *loop,
                           probe_call call, const uint64_t *expected) {
    uint64_t *results = probe_run(loop, call);
    probe_expect(what, lanes, call, results, expected);
    free(results);
}

static void expect_cast(aiv_dtype to, aiv_dtype from, aiv_round_mode mode) {
    const int64_t count = from == AIV_FLOAT16 ? EVERY_HALF : SAMPLES;
    uint64_t *a = probe_operands(from, count, 0);
    uint64_t *expected = probe_allocate(count);
    const bool ignores_mode = from == AIV_INT32 && to == AIV_FLOAT16;
    for (int64_t i = 0; i < count; i++) {
        MPFR_DECL_INIT(value, ORACLE_BITS);
        oracle_decode(value, from, a[i]);
        if (to == from) {
            oracle_round_to_whole(value, mode);
        }
        expected[i] = oracle_encode(to, value, ignores_mode ? AIV_CAST_RINT : mode);
    }
    const probe_call call = {to, from, count, .a = a, .job.round = mode};
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        expect_results(aiv_round_mode_name(mode), lanes, lanes->cast[to][from], call, expected);
    }
    free(a);
    free(expected);
}

Test(rounding, every_cast_of_either_chip) {
    int casts = 0;
    for (int pair = 0; pair < AIV_FLOAT64 * AIV_FLOAT64; pair++) {
        const aiv_dtype to = (aiv_dtype)(pair / AIV_FLOAT64);
        const aiv_dtype from = (aiv_dtype)(pair % AIV_FLOAT64);
        for (int index = 0; index < AIV_ROUND_MODE_COUNT; index++) {
            const aiv_round_mode mode = (aiv_round_mode)index;
            if (aiv_cast_exists(AIV_ARCH_2201, to, from, mode) ||
                aiv_cast_exists(AIV_ARCH_3510, to, from, mode)) {
                expect_cast(to, from, mode);
                casts++;
            }
        }
    }
    cr_assert_eq(casts, 115);
}

static uint64_t exact_result(aiv_lane_op op, aiv_dtype dtype, uint64_t a_bits, uint64_t b_bits,
                             uint64_t dst_bits) {
    MPFR_DECL_INIT(a, EXACT_BITS);
    MPFR_DECL_INIT(b, ORACLE_BITS);
    MPFR_DECL_INIT(dst, ORACLE_BITS);
    oracle_decode(a, dtype, a_bits);
    oracle_decode(b, dtype, b_bits);
    oracle_decode(dst, dtype, dst_bits);
    if (op == AIV_LANE_MUL_ADD_DST) {
        mpfr_fma(a, a, b, dst, MPFR_RNDN);
    } else if (op == AIV_LANE_FUSED_MUL_ADD) {
        mpfr_fma(a, a, dst, b, MPFR_RNDN);
    } else if (mpfr_unordered_p(a, b)) {
        mpfr_set_nan(a);
    } else {
        static int (*const functions[])(mpfr_ptr, mpfr_srcptr, mpfr_srcptr,
                                        mpfr_rnd_t) = {[AIV_LANE_ADD] = mpfr_add,
                                                       [AIV_LANE_SUB] = mpfr_sub,
                                                       [AIV_LANE_MUL] = mpfr_mul,
                                                       [AIV_LANE_MAX] = mpfr_max,
                                                       [AIV_LANE_MIN] = mpfr_min};
        functions[op](a, a, b, MPFR_RNDN);
    }
    if (dtype == AIV_BFLOAT16) {
        oracle_decode(a, AIV_FLOAT32, oracle_encode(AIV_FLOAT32, a, AIV_CAST_RINT));
    }
    return oracle_encode(dtype, a, AIV_CAST_RINT);
}

static void expect_arithmetic(aiv_lane_op op, aiv_dtype dtype) {
    uint64_t *a = probe_operands(dtype, SAMPLES, 11);
    uint64_t *b = probe_operands(dtype, SAMPLES, 12);
    uint64_t *dst = probe_operands(dtype, SAMPLES, 13);
    uint64_t *expected = probe_allocate(SAMPLES);
    for (int64_t i = 0; i < SAMPLES; i++) {
        expected[i] = exact_result(op, dtype, a[i], b[i], dst[i]);
    }
    const probe_call call = {dtype, dtype, SAMPLES, .a = a, .b = b, .dst = dst};
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        expect_results("arithmetic", lanes, lanes->map[op][dtype], call, expected);
    }
    free(a);
    free(b);
    free(dst);
    free(expected);
}

Test(rounding, arithmetic_rounds_once_and_bfloat16_through_float32) {
    for (int op = AIV_LANE_ADD; op <= AIV_LANE_FUSED_MUL_ADD; op++) {
        for (int dtype = AIV_FLOAT32;
             op != AIV_LANE_AND && op != AIV_LANE_OR && dtype <= AIV_BFLOAT16; dtype++) {
            expect_arithmetic((aiv_lane_op)op, (aiv_dtype)dtype);
        }
    }
}

Test(rounding, abs_and_relu_of_every_half) {
    uint64_t *a = probe_operands(AIV_FLOAT16, EVERY_HALF, 0);
    uint64_t *absolute = probe_allocate(EVERY_HALF);
    uint64_t *rectified = probe_allocate(EVERY_HALF);
    for (int64_t i = 0; i < EVERY_HALF; i++) {
        absolute[i] = a[i] & 0x7FFF;
        rectified[i] = exact_result(AIV_LANE_MAX, AIV_FLOAT16, a[i], 0, 0);
    }
    const probe_call call = {AIV_FLOAT16, AIV_FLOAT16, EVERY_HALF, .a = a};
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        expect_results("abs", lanes, lanes->map[AIV_LANE_ABS][AIV_FLOAT16], call, absolute);
        expect_results("relu", lanes, lanes->map[AIV_LANE_RELU][AIV_FLOAT16], call, rectified);
    }
    free(a);
    free(absolute);
    free(rectified);
}

/* Doubles on, just below and just above the ties of the narrow types. */
static double awkward_double(ut_rng *rng) {
    const float base = aiv_float_from_bits((uint32_t)probe_awkward(AIV_FLOAT32, rng));
    static const uint64_t nudges[] = {0, 1, UINT64_MAX, 1 << 28, (1 << 28) + 1, (1 << 28) - 1};
    const uint64_t nudge = nudges[ut_bits(rng) % PROBE_LENGTH(nudges)];
    return isnormal(base) ? aiv_double_from_bits(aiv_double_bits(base) + nudge) : base / 2.0;
}

Test(rounding, store_rounds_once_and_load_is_exact) {
    static const uint64_t host_nans[] = {0x7FC00000, 0x7E00, 0x7FC0};
    MPFR_DECL_INIT(value, ORACLE_BITS);
    ut_rng rng = {14};
    for (int i = 0; i < SAMPLES * AIV_FLOAT64; i++) {
        const aiv_dtype dtype = (aiv_dtype)(i % AIV_FLOAT64);
        const double given = awkward_double(&rng);
        uint64_t stored = 0;
        aiv_store(dtype, &stored, 0, given);
        mpfr_set_d(value, given, MPFR_RNDN);
        const uint64_t expected = isnan(given) && dtype <= AIV_BFLOAT16
                                      ? host_nans[dtype]
                                      : oracle_encode(dtype, value, AIV_CAST_RINT);
        oracle_decode(value, dtype, expected);
        const double loaded = aiv_load(dtype, &stored, 0);
        const bool loads = mpfr_nan_p(value) ? isnan(loaded)
                                             : aiv_double_bits(loaded) ==
                                                   aiv_double_bits(mpfr_get_d(value, MPFR_RNDN));
        if (stored != expected || !loads) {
            cr_assert_fail("%a as %s came back as %a", given, aiv_dtype_name(dtype), loaded);
        }
    }
}
