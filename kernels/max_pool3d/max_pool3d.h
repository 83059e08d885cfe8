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

enum { AIV_POOL_FULL_RANK = 5 };

typedef enum aiv_pool_pad_mode {
    AIV_POOL_PAD,
    AIV_POOL_VALID,
    AIV_POOL_SAME,
    AIV_POOL_CALCULATED /* the vendor's name for AIV_POOL_PAD */
} aiv_pool_pad_mode;
typedef enum aiv_pool_format { AIV_POOL_NCDHW, AIV_POOL_NDHWC } aiv_pool_format;

/* The other modes ignore pad_list and ceil_mode. */
static inline bool aiv_pool_pads_by_list(const aiv_call *call) {
    const int32_t mode = call->attrs[AIV_POOL_PAD_MODE].choice;
    return mode == AIV_POOL_PAD || mode == AIV_POOL_CALCULATED;
}

/* The kernel_size, strides or dilation of D, H or W. Five numbers are in the order of x's axes. */
static inline int64_t aiv_pool_attr_at(const aiv_call *call, int32_t index, int32_t axis) {
    const aiv_attr *attr = &call->attrs[index];
    const int32_t depth = call->attrs[AIV_POOL_DATA_FORMAT].choice == AIV_POOL_NDHWC ? 1 : 2;
    return (int64_t)aiv_attr_at(attr, attr->count == AIV_POOL_FULL_RANK ? depth + axis : axis);
}

/* Finds each window's winner. For the gradient, it writes only their positions, to the workspace.
 */
aiv_kernel aiv_pool_search_kernel;
/* Sums, for each element of x, the grad_y of the windows that it won. */
aiv_kernel aiv_pool_route_kernel;

aiv_status aiv_pool_reference(const aiv_call *call, const aiv_golden *goldens);
aiv_status aiv_pool_grad_reference(const aiv_call *call, const aiv_golden *goldens);

#endif
