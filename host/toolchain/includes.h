/* Finding the file that an #include means. */
#ifndef AIV_HOST_TOOLCHAIN_INCLUDES_H
#define AIV_HOST_TOOLCHAIN_INCLUDES_H

#include "host/toolchain/build.h"
#include "host/toolchain/scan.h"

/* One member is set. */
typedef struct include_target {
    const char *path;    /* of a user's file */
    const char *system;  /* a header of aivsim or of the system, which the compiler finds itself */
    const char *problem; /* the message, if no file fits or several do */
} include_target;

include_target include_resolve(toolchain_build *build, build_side side, const char *includer,
                               const scanned_include *include);

/* The best of `paths` whose trailing path is `name`. More than one is a tie. */
word_list include_candidates(toolchain_build *build, build_side side, const char *includer,
                             const char *name, word_list paths);

/* 1 for a file in the subfolder of the build's chip, -1 in that of another chip, else 0. */
int32_t chip_affinity(const toolchain_build *build, const char *path);

#endif
