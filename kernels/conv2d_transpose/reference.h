/* The references of conv2d_transpose. They read the call themselves, and share no geometry with the
 * tiling, so they refuse a y whose shape they do not arrive at. */
#ifndef AIV_KERNELS_CONV2D_TRANSPOSE_REFERENCE_H
#define AIV_KERNELS_CONV2D_TRANSPOSE_REFERENCE_H

#include "aivsim/operator.h"

aiv_status aiv_conv_reference(const aiv_call *call, int32_t output, int64_t first, int64_t count,
                              aiv_golden golden);
aiv_status aiv_conv_grad_reference(const aiv_call *call, int32_t output, int64_t first,
                                   int64_t count, aiv_golden golden);

#endif
