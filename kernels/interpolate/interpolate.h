/* What the host side of interpolate and interpolate_grad shares. */
#ifndef AIV_KERNELS_INTERPOLATE_INTERPOLATE_H
#define AIV_KERNELS_INTERPOLATE_INTERPOLATE_H

#include "aivsim/operator.h"
#include "tiling/interpolate.h"

enum { AIV_INTERPOLATE_X, AIV_INTERPOLATE_GRAD_Y };

/* The gradient's attributes. Those of the forward operator start at the second. */
extern const aiv_attr_spec aiv_interpolate_grad_attrs[];

static inline bool aiv_interpolate_is_grad(const aiv_call *call) {
    return call->inputs[AIV_INTERPOLATE_GRAD_Y].present;
}

/* The tensor that is resampled. */
static inline int32_t aiv_interpolate_source(const aiv_call *call) {
    return aiv_interpolate_is_grad(call) ? AIV_INTERPOLATE_GRAD_Y : AIV_INTERPOLATE_X;
}

aiv_status aiv_interpolate_infer(aiv_call *call);
/* Of a call that passed aiv_interpolate_infer, and whose output is not empty. */
aiv_resample_geometry aiv_interpolate_geometry(const aiv_call *call);

aiv_status aiv_interpolate_launch(aiv_sim *sim, const aiv_call *call, const aiv_launch *first);

#endif
