/* A C operator behind the engine's interface. */
#ifndef AIV_KERNELS_CALL_C_OP_H
#define AIV_KERNELS_CALL_C_OP_H

#include "kernels/call/op.h"

const op_definition *c_op_define(op_pool pool, const aiv_operator *descriptor);

/* The public form of a checked call of a C operator, with the tensors as they now are. */
aiv_call *c_op_call(op_call *call);

/* Gives an attribute to a public call. False if that would change an integer. */
bool c_op_set_attr(aiv_call *call, int32_t index, const op_attr *attr);

#endif
