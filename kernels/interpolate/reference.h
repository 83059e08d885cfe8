/* The reference of interpolate and its gradient. It reads the call itself, and shares no geometry
 * with the tiling, so it refuses a y whose shape it does not arrive at. */
#ifndef AIV_KERNELS_INTERPOLATE_REFERENCE_H
#define AIV_KERNELS_INTERPOLATE_REFERENCE_H

#include "aivsim/operator.h"

aiv_status aiv_interpolate_reference(const aiv_call *call, int32_t output, int64_t first,
                                     int64_t count, aiv_golden golden);

#endif
