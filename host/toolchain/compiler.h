/* The C++ compiler, and the flags that each half is built with. */
#ifndef AIV_HOST_TOOLCHAIN_COMPILER_H
#define AIV_HOST_TOOLCHAIN_COMPILER_H

#include "host/toolchain/build.h"

typedef struct build_compiler {
    word_list command; /* $CXX */
    const char *identity;
    bool is_clang;
    word_list folders[BUILD_SIDES]; /* where it finds aivsim's headers and the system's */
    word_list own_folders[BUILD_SIDES];
} build_compiler;

/* Sets build->compiler. */
bool compiler_find(toolchain_build *build, aiv_error *error);

static inline build_side side_of(compile_mode mode) {
    return mode == COMPILE_HOST ? BUILD_HOST : BUILD_DEVICE;
}

/* The compiler with its flags, but no files. */
word_list compiler_command(toolchain_build *build, compile_mode mode);
word_list compiler_link_command(toolchain_build *build);
/* The flags for a source that has both host code and checked kernels. */
word_list compiler_program_flags(aiv_arena *arena, bool is_clang);
/* Those under which each basic block of a library reports that it runs; see host/coverage/. */
const char *compiler_coverage_flags(bool is_clang);
#define COMPILER_COVERAGE_LINK_FLAG "-Wl,--emit-relocs"
/* The folders of aivsim's headers, in the order of the search. */
word_list compiler_own_folders(aiv_arena *arena, build_side side);
/* The header of aivsim that comes before each source, and is precompiled. */
const char *compiler_first_header(toolchain_build *build, build_side side);

/* A hash of the programs and files that a command's words name, and of the variables that steer a
 * compiler. */
const char *compiler_identity(file_view *files, word_list command);

#endif
