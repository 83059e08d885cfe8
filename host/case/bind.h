/* The parts of aiv_case_bind. */
#ifndef AIV_CASE_BIND_H
#define AIV_CASE_BIND_H

#include "host/case/read.h"

/* Ties an entry to its declaration, by name or by position. `what` is "input" or "output". */
bool aiv_bind_param(aiv_tensor_spec *spec, const char *what, const op_param *params,
                    aiv_error *error);
/* How many tensors the entries give to one declaration. */
int32_t aiv_bound_count(aiv_tensor_specs specs, int32_t param);
/* What a top-level key has for one declaration, even a null; NULL if it has nothing. */
const aiv_node *aiv_bound_node(const aiv_case *c, const char *key, const op_param *params,
                               int32_t param);
/* Adds the tensors of one declaration to `tensors`, which has room for them. */
op_tensor *aiv_add_tensors(const aiv_case *c, op_tensors *tensors, const op_param *params,
                           int32_t param, int32_t count);
/* Gives an entry the name and the index of its tensor, and returns that. */
op_tensor *aiv_bind_tensor(aiv_tensor_spec *spec, op_tensors tensors);

bool aiv_bind_outputs(aiv_case *c, op_call *call, aiv_error *error);
bool aiv_bind_attrs(const aiv_case *c, op_call *call, aiv_error *error);

#endif
