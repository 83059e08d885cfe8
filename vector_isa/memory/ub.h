/* The memory behind a core's UB. It starts at a multiple of 2^32, between guard pages. */
#ifndef AIV_MEMORY_UB_H
#define AIV_MEMORY_UB_H

#include <stdint.h>

/* A pointer this near to UB is taken for one that has strayed from it. */
#define AIV_UB_GUARD_BYTES (INT64_C(1) << 20)

/* NULL when out of memory. */
uint8_t *aiv_ub_map(int64_t bytes);
void aiv_ub_unmap(uint8_t *ub, int64_t bytes);

#endif
