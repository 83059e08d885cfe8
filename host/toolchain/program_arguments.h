/* A compiler's command line, sorted by the step that each word is for. */
#ifndef AIV_HOST_TOOLCHAIN_PROGRAM_ARGUMENTS_H
#define AIV_HOST_TOOLCHAIN_PROGRAM_ARGUMENTS_H

#include "host/toolchain/build.h"

typedef enum program_goal {
    GOAL_LINK,
    GOAL_OBJECT,
    GOAL_ASSEMBLY,
    GOAL_TEXT,
    GOAL_SYNTAX
} program_goal;

typedef struct program_source {
    const char *path;
    size_t link_index; /* its place among the linker's words */
} program_source;

typedef struct program_arguments {
    program_goal goal;
    const build_chip *chip; /* NULL if none is named */
    const char *output;     /* or NULL */
    bool is_simt;
    bool has_inputs;
    bool writes_dependencies, names_dependency_file, names_dependency_target;
    ARRAY_OF(program_source) sources;
    word_list preprocess, common, link;
} program_arguments;

/* Start from zeros, with the chip if one is known. */
bool program_arguments_read(aiv_arena *arena, aiv_strings words, program_arguments *read,
                            aiv_error *error);

#endif
