/* Device code that builds index tables with vector instructions. Neither chip divides integers, so
 * coordinates are whole numbers in float32, which is exact while they stay below 2^21. */
#ifndef AIV_KERNELS_COMMON_COORDINATES_H
#define AIV_KERNELS_COMMON_COORDINATES_H

#include "aivsim/kernel.h"

/* `count` coordinates, and a 32-bit buffer of as many that each call may clobber. */
typedef struct aiv_coordinates {
    aiv_local values, scratch;
    int64_t count;
} aiv_coordinates;

/* values[i] = i / inner % size: the place of element i on one axis of a box in C order. */
void aiv_coordinates_of_axis(aiv_core *core, aiv_coordinates axis, int64_t inner, int64_t size);

/* values[i] = (values[i] + addend) / divisor, rounded down. */
void aiv_coordinates_divide(aiv_core *core, aiv_coordinates axis, int64_t addend, int64_t divisor);

/* table[i] += values[i] * step, in int32 and modulo 2^32. */
void aiv_coordinates_add_to(aiv_core *core, aiv_local table, aiv_coordinates axis, int64_t step);

/* The int32 that equals `value` modulo 2^32, as an instruction's scalar must be. */
static inline int32_t aiv_wrap_int32(int64_t value) {
    return (int32_t)(uint32_t)value;
}

#endif
