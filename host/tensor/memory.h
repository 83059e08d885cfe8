/* Memory for tensors: aligned to 64 bytes, and on huge pages when large. */
#ifndef AIV_TENSOR_MEMORY_H
#define AIV_TENSOR_MEMORY_H

#include "aivsim/operator.h"
#include "host/base/error.h"

/* Zeroed. NULL only if the system refuses, even for 0 bytes. */
void *aiv_buffer_allocate(int64_t bytes);
/* Takes NULL too. */
void aiv_buffer_free(void *buffer);

/* A complex tensor as one of its parts, with a last axis of 2. Any other tensor as it is. */
aiv_tensor aiv_tensor_parts(const aiv_tensor *tensor);

/* -1 where aiv_tensor_count gives it. 4-bit elements are packed, as in GM. */
int64_t aiv_tensor_bytes(const aiv_tensor *tensor);
/* Gives a described tensor zeroed data. */
bool aiv_tensor_allocate(aiv_tensor *tensor, aiv_error *error);
/* Frees the data, if there is any, and keeps the description. */
void aiv_tensor_free(aiv_tensor *tensor);

#endif
