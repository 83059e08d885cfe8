/* Changes of byte order, axis order and dtype. Those that can fail leave the tensor as it was. */
#ifndef AIV_TENSOR_CONVERT_H
#define AIV_TENSOR_CONVERT_H

#include "aivsim/operator.h"
#include "host/base/error.h"

/* As aiv_load, aiv_store and aiv_dtype_greatest, but a long double holds every 64-bit integer. */
long double aiv_exact_load(const aiv_tensor *tensor, int64_t index);
void aiv_exact_store(const aiv_tensor *tensor, int64_t index, long double value);
long double aiv_exact_greatest(aiv_dtype dtype);

void aiv_tensor_swap_bytes(aiv_tensor *tensor);
/* Rearranges data that has its first axis fastest. */
bool aiv_tensor_from_fortran_order(aiv_tensor *tensor, aiv_error *error);
/* Floating values are rounded once. To or from integers, every value must stay the same. */
bool aiv_tensor_convert(aiv_tensor *tensor, aiv_dtype dtype, aiv_error *error);

#endif
