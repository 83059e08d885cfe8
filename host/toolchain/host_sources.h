/* Which sources make up a folder's host half. */
#ifndef AIV_HOST_TOOLCHAIN_HOST_SOURCES_H
#define AIV_HOST_TOOLCHAIN_HOST_SOURCES_H

#include "host/toolchain/trees.h"

bool is_cpp_source(const char *path);

/* The folder's own, for the build's chip. */
word_list host_sources_of_folder(toolchain_build *build);
/* The tiling sources of another operator folder. */
word_list host_tiling_sources(toolchain_build *build, const char *folder);

/* Those of a tier that may be host code. */
word_list host_sources_of_tier(toolchain_build *build, tree_tier tier);
/* Those of an operator folder that may hold inference, which is also kept with the graph glue. */
word_list host_inference_sources(toolchain_build *build, const char *folder);
/* A source's text without comments and literals; "" if it cannot be read. */
const char *host_source_code(toolchain_build *build, const char *path);

/* The sources of a tier that seem to define a symbol, which is demangled. */
word_list host_sources_defining(toolchain_build *build, tree_tier tier, const char *symbol);
/* Those of `sources` that register `type` with `macro` or with IMPL_OP, and then make `call`. */
word_list host_sources_registering(toolchain_build *build, word_list sources, const char *type,
                                   const char *macro, const char *call);

#endif
