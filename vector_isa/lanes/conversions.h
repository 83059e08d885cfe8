/* The casts that a register steers, or that pack. They are rare, so they go element by element. */
#ifndef AIV_LANES_CONVERSIONS_H
#define AIV_LANES_CONVERSIONS_H

#include "vector_isa/lanes/lanes.h"

typedef struct aiv_conversion {
    uint8_t to, from; /* each an aiv_dtype */
    bool wraps;       /* an integer result keeps its low bits */
    bool saturates;   /* a narrower float result is finite, and 0 for NaN */
    uint16_t scale;   /* a half, for int32 to float16 */
} aiv_conversion;

/* As a job's scalar. */
uint64_t aiv_conversion_bits(aiv_conversion conversion);

/* Where one type is int4, job->count counts pairs of elements. */
aiv_lane_fn aiv_convert;

/* CastDeq of one int16, by an aiv_deq_factor. */
uint8_t aiv_dequantised(int16_t value, uint64_t factor);

#endif
