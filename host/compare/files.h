/* The tensor files of a comparison, which all have one shape. */
#ifndef AIV_HOST_COMPARE_FILES_H
#define AIV_HOST_COMPARE_FILES_H

#include "host/tensor/file.h"

typedef enum compare_role {
    ROLE_ACTUAL,
    ROLE_EXPECTED,
    ROLE_COMPETITOR,
    ROLE_X,
    ROLE_Y,
    ROLE_COUNT
} compare_role;

typedef struct compare_files {
    const char *paths[ROLE_COUNT];     /* NULL where there is none */
    aiv_tensor_hint hints[ROLE_COUNT]; /* from the options */
    aiv_tensor tensors[ROLE_COUNT];
} compare_files;

/* A .npy file keeps its own dtype, but for 16-bit integers that the hint calls bfloat16. A raw file
 * with no shape takes that of the first .npy file, or else is flat. */
bool compare_files_read(compare_files *files, aiv_error *error);
/* Also after a failed read. */
void compare_files_free(compare_files *files);

#endif
