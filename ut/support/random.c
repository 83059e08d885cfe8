#include "ut/support/random.h"

#include "vector_isa/numerics/splitmix.h"

uint64_t ut_bits(ut_rng *rng) {
    const uint64_t bits = aiv_random_bits(rng->state, 0);
    rng->state += AIV_SPLITMIX_STEP;
    return bits;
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
