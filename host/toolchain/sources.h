/* A user's source file with all that it includes.
 *
 * The compiler gets copies, in which each include names the copy of the file that was chosen for
 * it. A #line keeps the real name in messages and in debug information. So one spelling can mean
 * different files in different places, and what is compiled is exactly what was hashed. */
#ifndef AIV_HOST_TOOLCHAIN_SOURCES_H
#define AIV_HOST_TOOLCHAIN_SOURCES_H

#include "host/toolchain/includes.h"

/* What an include that has a problem becomes, followed by its index in `include_problems`. */
#define SOURCES_PROBLEM_PATH "/aivsim-include-problem/"

typedef struct source_file {
    const char *path;
    const aiv_text *text;
    scanned_source scanned;
    include_target *targets; /* one for each include */
    const char *copy_name;
    const char *copied_to; /* the work folder that has its copy */
} source_file;

typedef struct source_unit {
    ARRAY_OF(source_file *) files; /* the first includes the others */
    const char *hash;
} source_unit;

bool sources_read(toolchain_build *build, build_side side, const char *path, source_unit *unit,
                  aiv_error *error);
/* Writes the copies into the work folder. */
bool sources_copy(toolchain_build *build, const source_unit *unit, aiv_error *error);
/* The flags that let the compiler find a header which a macro names; usually none. */
word_list sources_flags(toolchain_build *build, const source_unit *unit);
/* Whether any of the files has this text outside its comments. */
bool sources_mention(const source_unit *unit, const char *text);

/* As a C string literal. */
const char *quoted_for_c(aiv_arena *arena, const char *text);

#endif
