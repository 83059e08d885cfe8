/* Operands for the lane loops, and a short way to run them. Elements travel as their bits. */
#ifndef UT_NUMERICS_PROBE_H
#define UT_NUMERICS_PROBE_H

#include "ut/support/random.h"
#include "vector_isa/lanes/lanes.h"
#include "vector_isa/numerics/formats.h"

#define PROBE_LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* Runs the next statement with `lanes` set to each table that this CPU can run. */
#define PROBE_EACH_TARGET(lanes) \
    for (size_t target = 0; ((lanes) = aiv_lanes_at(target)) != NULL; target++)

/* An element that is often awkward: extreme exponents, runs of ones, ties, zeros, NaNs. */
uint64_t probe_awkward(aiv_dtype dtype, ut_rng *rng);

/* `count` elements for the caller to free: awkward ones and random bits in turn. With 65,536 of a
 * 16-bit type and a seed of 0, every element once. */
uint64_t *probe_operands(aiv_dtype dtype, int64_t count, uint64_t seed);

/* A site's mode on a built-in device, under the default --cce-ftz. */
aiv_math_mode probe_mode(aiv_arch arch, aiv_math math, aiv_dtype dtype, aiv_algo algo);

/* One row of a loop. `b` and `dst` may be NULL. `job` gives the members that are not operands. */
typedef struct probe_call {
    aiv_dtype to, from;
    int64_t count;
    const uint64_t *a, *b, *dst;
    aiv_lane_job job;
} probe_call;

/* Both return the results, for the caller to free. `counts` may be NULL. */
uint64_t *probe_run(aiv_lane_fn *loop, probe_call call);
uint64_t *probe_math(const aiv_lanes *lanes, aiv_math math, const aiv_math_mode *mode,
                     probe_call call, aiv_lane_counts *counts);

/* Fails the test at the first result that is not the expected one, naming its operands. */
void probe_expect(const char *what, const aiv_lanes *lanes, probe_call call,
                  const uint64_t *results, const uint64_t *expected);

/* Every target must give `expected`, and the counts too unless those are NULL. */
void probe_expect_math(aiv_math math, const aiv_math_mode *mode, probe_call call,
                       const uint64_t *expected, const aiv_lane_counts *expected_counts);

/* Zeroed elements. Running out of memory fails the test. */
uint64_t *probe_allocate(int64_t count) __attribute__((returns_nonnull));

#endif
