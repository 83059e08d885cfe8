/* Tensor files: NumPy's .npy, and raw little-endian data under any other name. */
#ifndef AIV_TENSOR_FILE_H
#define AIV_TENSOR_FILE_H

#include "aivsim/operator.h"
#include "host/base/error.h"

#include <stdio.h>

/* What the user said of a tensor. A raw file needs both. For .npy, the shape must be the file's,
 * and the file's values are converted to the dtype. */
typedef struct aiv_tensor_hint {
    bool has_dtype, has_shape;
    aiv_tensor tensor; /* its dtype, rank and shape */
} aiv_tensor_hint;

/* Reads no more than the header, and checks the file's size. `hint` may be NULL. */
bool aiv_tensor_file_describe(const char *path, const aiv_tensor_hint *hint, aiv_tensor *tensor,
                              aiv_error *error);
/* Also allocates and reads the data, for aiv_tensor_free. */
bool aiv_tensor_file_read(const char *path, const aiv_tensor_hint *hint, aiv_tensor *tensor,
                          aiv_error *error);
/* Reads into a described tensor that already has its memory. */
bool aiv_tensor_file_fill(const char *path, aiv_tensor *tensor, aiv_error *error);
/* The most that reading takes for a while, beyond the tensor itself; 0 for an unusable file. */
double aiv_tensor_file_spare_bytes(const char *path, const aiv_tensor *described);
/* Writes .npy, whole or not at all; bfloat16 as <V2. */
bool aiv_tensor_file_write(const char *path, const aiv_tensor *tensor, aiv_error *error);
void aiv_tensor_stream_write(FILE *stream, const aiv_tensor *tensor);

#endif
