#include "ut/support/random.h"

/* SplitMix64. */
uint64_t ut_bits(ut_rng *rng) {
    rng->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = rng->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

int64_t ut_int(ut_rng *rng, int64_t least, int64_t greatest) {
    return least + (int64_t)(ut_bits(rng) % (uint64_t)(greatest - least + 1));
}

double ut_uniform(ut_rng *rng, double low, double high) {
    return low + (high - low) * (double)(ut_bits(rng) >> 11) * 0x1p-53;
}

bool ut_one_in(ut_rng *rng, int64_t n) {
    return ut_int(rng, 1, n) == 1;
}

aiv_dtype ut_floating_dtype(ut_rng *rng) {
    static const aiv_dtype dtypes[] = {AIV_FLOAT32, AIV_FLOAT32, AIV_FLOAT16, AIV_BFLOAT16};
    return UT_PICK(rng, dtypes);
}
