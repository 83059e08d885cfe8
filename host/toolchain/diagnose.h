/* Turning a compiler's pages into a few lines about the user's own code. */
#ifndef AIV_HOST_TOOLCHAIN_DIAGNOSE_H
#define AIV_HOST_TOOLCHAIN_DIAGNOSE_H

#include "host/toolchain/build.h"
#include "host/toolchain/steps.h"

/* The file name that generated code has in messages. */
#define GENERATED_NAME "<aivsim>"

/* Sets the error of a step that failed, and keeps its whole output in a file. Returns false. */
bool diagnose_step(toolchain_build *build, const build_step *step, aiv_error *error);

#endif
