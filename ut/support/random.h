/* A seeded random source for property tests: `ut_rng rng = {seed};`. */
#ifndef UT_SUPPORT_RANDOM_H
#define UT_SUPPORT_RANDOM_H

#include "aivsim/types.h"

typedef struct ut_rng {
    uint64_t state;
} ut_rng;

uint64_t ut_bits(ut_rng *rng);
/* From `least` to `greatest`, both included. */
int64_t ut_int(ut_rng *rng, int64_t least, int64_t greatest);
double ut_uniform(ut_rng *rng, double low, double high);
bool ut_one_in(ut_rng *rng, int64_t n);
/* float32 half of the time, else float16 or bfloat16. */
aiv_dtype ut_floating_dtype(ut_rng *rng);

/* One element of an array. */
#define UT_PICK(rng, array) ((array)[ut_bits(rng) % (sizeof(array) / sizeof((array)[0]))])

#endif
