/* Checking a request, and starting a build from it. */
#ifndef AIV_HOST_TOOLCHAIN_REQUEST_H
#define AIV_HOST_TOOLCHAIN_REQUEST_H

#include "host/toolchain/build.h"

/* A request without a chip gets the first. NULL, and an error, if a path cannot be used. */
toolchain_build *build_start(aiv_arena *arena, const toolchain_request *request, aiv_error *error);

#endif
