/* The casts that a register steers, or of the types with no loop of their own. They go element by
 * element. */
#ifndef AIV_LANES_CONVERSIONS_H
#define AIV_LANES_CONVERSIONS_H

#include "vector_isa/lanes/lanes.h"

typedef struct aiv_conversion {
    uint8_t to, from; /* each an aiv_dtype, and not a complex one */
    bool in_pairs;    /* job->count counts pairs of elements */
    bool wraps;       /* an integer result keeps its low bits */
    bool saturates;   /* a float result is not infinite */
    bool drops_nan;   /* and is 0 for NaN */
    uint16_t scale;   /* a half, for int32 to float16 */
} aiv_conversion;

/* As a job's scalar. */
uint64_t aiv_conversion_bits(aiv_conversion conversion);

aiv_lane_fn aiv_convert;
/* The same, of the result of an instruction on a and b. */
aiv_lane_fn aiv_convert_add_relu, aiv_convert_sub_relu, aiv_convert_mul;

/* CastDeq of one int16, by an aiv_deq_factor. */
uint8_t aiv_dequantised(int16_t value, uint64_t factor);

#endif
