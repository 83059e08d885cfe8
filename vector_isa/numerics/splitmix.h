/* SplitMix64 (Steele, Lea and Flood, 2014). Generated inputs, the random error model and digests
 * all rest on it, so changing it changes every user's results. */
#ifndef AIV_NUMERICS_SPLITMIX_H
#define AIV_NUMERICS_SPLITMIX_H

#include <stdint.h>

#define AIV_SPLITMIX_STEP UINT64_C(0x9E3779B97F4A7C15)

/* Output `index` of the sequence seeded with `key`. */
static inline uint64_t aiv_random_bits(uint64_t key, uint64_t index) {
    uint64_t bits = key + (index + 1) * AIV_SPLITMIX_STEP;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

#endif
