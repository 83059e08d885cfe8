/* Compiles and links a whole program. Each source is preprocessed, has its launches rewritten, and
 * is compiled. The compiler's messages go straight to the user. */
#ifndef AIV_HOST_TOOLCHAIN_PROGRAM_H
#define AIV_HOST_TOOLCHAIN_PROGRAM_H

#include "host/case/case.h"

typedef struct program_request {
    const char *compiler; /* NULL: $CXX with $CXXFLAGS, or c++ */
    const char *chip;     /* NULL: as --npu-arch says, or the default */
    bool is_cpu_test, verbose;
    aiv_strings words; /* a compiler's arguments */
} program_request;

typedef enum program_outcome { PROGRAM_BUILT, PROGRAM_FAILED, PROGRAM_UNUSABLE } program_outcome;

/* The error is empty if the compiler has said all that there is to say. */
program_outcome program_build(aiv_arena *arena, const program_request *request, aiv_error *error);

#endif
