/* What the descriptors, the kernels and the references of conv2d_transpose share. */
#ifndef AIV_KERNELS_CONV2D_TRANSPOSE_H
#define AIV_KERNELS_CONV2D_TRANSPOSE_H

#include "aivsim/operator.h"
#include "tiling/conv2d_transpose.h"

/* The inputs. The gradients come out in the same order as the first three. */
enum { AIV_CONV_INPUT_X, AIV_CONV_INPUT_WEIGHT, AIV_CONV_INPUT_BIAS, AIV_CONV_INPUT_GRAD_Y };

/* Of a call that aiv_call_infer has accepted. */
aiv_conv_geometry aiv_conv_geometry_of(const aiv_call *call);

aiv_kernel aiv_conv_kernel, aiv_conv_grad_kernel;

#endif
