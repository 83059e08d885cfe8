/* Building the host half of a folder. */
#ifndef AIV_HOST_TOOLCHAIN_HOST_H
#define AIV_HOST_TOOLCHAIN_HOST_H

#include "host/toolchain/build.h"

/* The result has the library, and the facts that describe_operator gives. */
bool host_build(toolchain_build *build, cache_record *result, aiv_error *error);
/* The same for only the sources that hold an OpDef. */
bool host_build_definitions(toolchain_build *build, cache_record *result, aiv_error *error);
/* A library of one file, with whatever defines the symbols that it needs. */
const char *host_build_file(toolchain_build *build, const char *path, aiv_error *error);

#endif
