#include "ut/vector_isa/numerics/probe.h"

#include "vector_isa/device/profile.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdlib.h>

/* A number of `width` bits: a run of ones or its complement, give or take one. */
static uint64_t run_of_ones(int64_t width, ut_rng *rng) {
    const uint64_t choice = ut_bits(rng);
    const uint64_t all = UINT64_MAX >> (64 - width);
    const uint64_t high = choice % 3 == 0 ? 0 : (choice >> 8 & 0xFF) % (uint64_t)width;
    const uint64_t low = choice % 5 < 2 ? 0 : (choice >> 16 & 0xFF) % (uint64_t)width;
    const uint64_t run = (all >> high) & (all << low);
    static const uint64_t nudges[] = {0, 0, 1, UINT64_MAX};
    return (((choice >> 24 & 1) != 0 ? run : ~run) + nudges[choice >> 25 & 3]) & all;
}

uint64_t probe_awkward(aiv_dtype dtype, ut_rng *rng) {
    if (!aiv_dtype_is_float(dtype)) {
        return run_of_ones(8 * aiv_dtype_bytes(dtype), rng);
    }
    const aiv_format format = aiv_format_of(dtype);
    const uint64_t choice = ut_bits(rng);
    const uint64_t bias = (uint64_t)aiv_format_bias(format);
    const uint64_t spread = choice >> 8 & 0xFFFF;
    const uint64_t exponents[] = {0,
                                  spread % 3,
                                  2 * bias + 1 - spread % 3,
                                  bias - 1 + spread % 3,
                                  bias + spread % 8,
                                  bias - 26 + spread % 92,
                                  bias,
                                  spread};
    const uint64_t exponent = exponents[choice % PROBE_LENGTH(exponents)] & (2 * bias + 1);
    return (choice >> 63) * aiv_format_sign(format) | exponent << format.fraction_bits |
           run_of_ones(format.fraction_bits, rng);
}

uint64_t *probe_allocate(int64_t count) {
    uint64_t *elements = calloc((size_t)count + 1, sizeof *elements);
    if (elements == NULL) {
        abort();
    }
    return elements;
}

uint64_t *probe_operands(aiv_dtype dtype, int64_t count, uint64_t seed) {
    ut_rng rng = {seed};
    const int64_t width = 8 * aiv_dtype_bytes(dtype);
    const bool exhaustive = width == 16 && count == 1 << 16 && seed == 0;
    uint64_t *elements = probe_allocate(count);
    for (int64_t i = 0; i < count; i++) {
        elements[i] = i % 2 == 0 ? probe_awkward(dtype, &rng) : ut_bits(&rng) >> (64 - width);
        elements[i] = exhaustive ? (uint64_t)i : elements[i];
    }
    return elements;
}

aiv_math_mode probe_mode(aiv_arch arch, aiv_math math, aiv_dtype dtype, aiv_algo algo) {
    cr_assert(aiv_algo_exists(arch, math, dtype, algo), "%s has no %s", aiv_math_name(math),
              aiv_algo_name(algo));
    aiv_math_mode mode =
        aiv_math_mode_of(arch, math, aiv_algo_effective(arch, math, dtype, algo, true));
    size_t index = 0;
    while (aiv_device_at(index)->arch != arch) {
        index++;
    }
    mode.div_threshold = (float)aiv_device_at(index)->div_threshold;
    return mode;
}

static uint8_t *packed(aiv_dtype dtype, const uint64_t *elements, int64_t count) {
    uint8_t *bytes = (uint8_t *)probe_allocate(count);
    for (int64_t i = 0; elements != NULL && i < count; i++) {
        aiv_write_bits(bytes, i, aiv_dtype_bytes(dtype), elements[i]);
    }
    return bytes;
}

uint64_t *probe_run(aiv_lane_fn *loop, probe_call call) {
    uint8_t *a = packed(call.from, call.a, call.count);
    uint8_t *b = call.b != NULL ? packed(call.from, call.b, call.count) : NULL;
    call.job.dst = packed(call.to, call.dst, call.count);
    call.job.a = a;
    call.job.b = b;
    call.job.count = call.count;
    call.job.rows = 1;
    loop(&call.job);
    uint64_t *results = probe_allocate(call.count);
    for (int64_t i = 0; i < call.count; i++) {
        results[i] = aiv_read_bits(call.job.dst, i, aiv_dtype_bytes(call.to));
    }
    free(call.job.dst);
    free(a);
    free(b);
    return results;
}

uint64_t *probe_math(const aiv_lanes *lanes, aiv_math math, const aiv_math_mode *mode,
                     probe_call call, aiv_lane_counts *counts) {
    aiv_lane_counts ignored = {0};
    call.job.mode = mode;
    call.job.counts = counts != NULL ? counts : &ignored;
    return probe_run(lanes->map[AIV_LANE_DIV + (int)math][call.from], call);
}

void probe_expect(const char *what, const aiv_lanes *lanes, probe_call call,
                  const uint64_t *results, const uint64_t *expected) {
    int64_t i = 0;
    while (i < call.count - 1 && results[i] == expected[i]) {
        i++;
    }
    cr_assert_eq(results[i], expected[i],
                 "%s, %s to %s, on %s: a %#" PRIx64 ", b %#" PRIx64 ", dst %#" PRIx64
                 " gave %#" PRIx64 ", not %#" PRIx64,
                 what, aiv_dtype_name(call.from), aiv_dtype_name(call.to), lanes->name, call.a[i],
                 call.b != NULL ? call.b[i] : call.job.scalar, call.dst != NULL ? call.dst[i] : 0,
                 results[i], expected[i]);
}

void probe_expect_math(aiv_math math, const aiv_math_mode *mode, probe_call call,
                       const uint64_t *expected, const aiv_lane_counts *expected_counts) {
    const aiv_lanes *lanes;
    PROBE_EACH_TARGET(lanes) {
        aiv_lane_counts counts = {0};
        uint64_t *results = probe_math(lanes, math, mode, call, &counts);
        probe_expect(aiv_math_name(math), lanes, call, results, expected);
        free(results);
        if (expected_counts != NULL) {
            cr_assert_eq(counts.flushed_inputs, expected_counts->flushed_inputs);
            cr_assert_eq(counts.flushed_outputs, expected_counts->flushed_outputs);
            cr_assert_eq(counts.out_of_range, expected_counts->out_of_range);
        }
    }
}
