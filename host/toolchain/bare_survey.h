/* Finding the kernels of a source in its preprocessed text. */
#ifndef AIV_HOST_TOOLCHAIN_BARE_SURVEY_H
#define AIV_HOST_TOOLCHAIN_BARE_SURVEY_H

#include "host/toolchain/sources.h"

typedef struct bare_kernel {
    const char *name; /* with its namespaces */
    bool is_template;
    int32_t cores_per_block;
} bare_kernel;

typedef ARRAY_OF(bare_kernel) bare_kernels;

bool bare_survey(toolchain_build *build, const source_unit *unit, bare_kernels *kernels,
                 aiv_error *error);

#endif
