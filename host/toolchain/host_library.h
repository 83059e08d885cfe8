/* A host library in the making: its sources, and the search for the symbols that they lack. */
#ifndef AIV_HOST_TOOLCHAIN_HOST_LIBRARY_H
#define AIV_HOST_TOOLCHAIN_HOST_LIBRARY_H

#include "host/toolchain/objects.h"

/* Start from zeros, with a build. */
typedef struct host_library {
    toolchain_build *build;
    word_list sources;
    word_map jobs; /* by source; also of those that were compiled only to see their symbols */
    bool takes_dependencies;
    const char *path; /* of the last link */
} host_library;

/* `reason` is for --verbose. A source that is there already is left as it is. */
void library_add(host_library *library, const char *source, const char *reason);
void library_add_all(host_library *library, word_list sources, const char *reason);
/* Also adds the tiling sources beside it, if it belongs to another operator: the variants of a
 * tiling are often static objects, which no symbol names. */
void library_add_found(host_library *library, const char *source, const char *reason);

/* Compiles and links, adding sources until no symbol is missing or none is found. */
bool library_link(host_library *library, aiv_error *error);

/* Keeps the sources for the build's chip if there are any, and else those for no other chip. */
word_list prefer_chip(toolchain_build *build, word_list sources);

#endif
