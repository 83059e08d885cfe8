/* Turning a compiler's pages into a few lines about the user's own code. */
#ifndef AIV_HOST_TOOLCHAIN_DIAGNOSE_H
#define AIV_HOST_TOOLCHAIN_DIAGNOSE_H

#include "host/toolchain/build.h"
#include "host/toolchain/steps.h"

/* The file name of generated code, by which call stacks leave it out. */
#define GENERATED_NAME "/aivsim_generated.cpp"

/* Sets the error of a step that failed, and keeps its whole output in a file. Returns false. */
bool diagnose_step(toolchain_build *build, const build_step *step, aiv_error *error);

#endif
