/* Reading the commands of a CMakeLists.txt, without running any. */
#ifndef AIV_HOST_TOOLCHAIN_CMAKE_H
#define AIV_HOST_TOOLCHAIN_CMAKE_H

#include "host/toolchain/collections.h"

typedef struct cmake_command {
    const char *name;    /* in lower case */
    word_list arguments; /* with variables expanded, and lists split */
} cmake_command;

/* Start from zeros. A later file sees the variables of an earlier one. */
typedef struct cmake_script {
    word_map variables;
    ARRAY_OF(cmake_command) commands;
    size_t expanded_bytes;
} cmake_script;

void cmake_set(aiv_arena *arena, cmake_script *script, const char *name, const char *value);

/* Adds the commands of a text. It follows set and list(APPEND). A branch is left out where its
 * condition compares known values and is false; where it cannot be decided, every branch counts.
 * False if the variables expand to more than 16 MiB. */
bool cmake_read(aiv_arena *arena, cmake_script *script, const char *text);

/* The arguments after `keyword`, up to the next of `keywords`, which spaces separate. */
word_list cmake_values(aiv_arena *arena, const cmake_command *command, const char *keyword,
                       const char *keywords);
/* Whether CMake takes the word for false. */
bool cmake_is_false(const char *word);

#endif
