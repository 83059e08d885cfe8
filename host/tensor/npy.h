/* The header of a .npy file, versions 1 to 3. */
#ifndef AIV_TENSOR_NPY_H
#define AIV_TENSOR_NPY_H

#include "aivsim/operator.h"
#include "host/base/error.h"

#include <stdio.h>

/* How a tensor lies in its file. */
typedef struct aiv_stored_tensor {
    aiv_tensor tensor;
    bool big_endian;
    bool fortran_order;
    bool names_its_type; /* although aiv_npy_is_raw_byte holds for it */
} aiv_stored_tensor;

/* Whether a header gives the type only as one raw byte, and so does not tell it from others. */
bool aiv_npy_is_raw_byte(aiv_dtype dtype);

/* Whether the file starts as a .npy file does. Rewinds it. */
bool aiv_npy_has_magic(FILE *file);
/* Leaves the file at the first byte of data. */
bool aiv_npy_read_header(FILE *file, const char *path, aiv_stored_tensor *stored, aiv_error *error);
void aiv_npy_write_header(FILE *file, const aiv_tensor *tensor);

#endif
