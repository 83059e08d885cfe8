/* Finding the kernels of a source in its preprocessed text. */
#ifndef AIV_HOST_TOOLCHAIN_BARE_SURVEY_H
#define AIV_HOST_TOOLCHAIN_BARE_SURVEY_H

#include "host/toolchain/objects.h"

typedef struct bare_kernel {
    const char *name; /* with its namespaces */
    bool is_template;
    bool is_simt;   /* it names no kind of core, so each thread of a block runs it */
    bool has_bound; /* on those threads */
    int32_t cores_per_block;
} bare_kernel;

typedef ARRAY_OF(bare_kernel) bare_kernels;

/* `job` has the source and its flags. */
bool bare_survey(toolchain_build *build, object_job job, bare_kernels *kernels, aiv_error *error);

#endif
