/* What the max_pool3d descriptors, kernels and references share. */
#ifndef AIV_KERNELS_MAX_POOL3D_H
#define AIV_KERNELS_MAX_POOL3D_H

#include "aivsim/operator.h"

enum {
    AIV_POOL_KERNEL_SIZE,
    AIV_POOL_STRIDES,
    AIV_POOL_DILATION,
    AIV_POOL_PAD_MODE,
    AIV_POOL_PAD_LIST,
    AIV_POOL_CEIL_MODE,
    AIV_POOL_DATA_FORMAT
};

typedef enum aiv_pool_pad_mode { AIV_POOL_PAD, AIV_POOL_VALID, AIV_POOL_SAME } aiv_pool_pad_mode;
typedef enum aiv_pool_format { AIV_POOL_NCDHW, AIV_POOL_NDHWC } aiv_pool_format;

/* Finds each window's winner. For the gradient, it writes only their positions, to the workspace.
 */
aiv_kernel aiv_pool_search_kernel;
/* Sums, for each element of x, the grad_y of the windows that it won. */
aiv_kernel aiv_pool_route_kernel;

aiv_status aiv_pool_reference(const aiv_call *call, const aiv_golden *goldens);
aiv_status aiv_pool_grad_reference(const aiv_call *call, const aiv_golden *goldens);

#endif
