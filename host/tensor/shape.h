/* Shapes, as files and cases write them. */
#ifndef AIV_TENSOR_SHAPE_H
#define AIV_TENSOR_SHAPE_H

#include "aivsim/operator.h"
#include "host/yaml/node.h"

/* Sets the tensor's rank and shape. Its size then fits 2^62 bytes, whatever its dtype. */
bool aiv_read_shape(const aiv_node *node, aiv_tensor *tensor, aiv_error *error);

#endif
