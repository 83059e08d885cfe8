/* The places where a build looks for files: the folder, its repository, and the trees that the user
 * names. A place is listed only when a search reaches it. */
#ifndef AIV_HOST_TOOLCHAIN_TREES_H
#define AIV_HOST_TOOLCHAIN_TREES_H

#include "host/toolchain/build.h"

/* In the order of a search. */
typedef enum tree_tier {
    TIER_FOLDER,
    TIER_DEPENDENCIES,
    TIER_SHARED, /* what lies outside any operator folder */
    TIER_OPERATORS,
    TIER_COUNT
} tree_tier;

word_list trees_files(toolchain_build *build, tree_tier tier);
/* Leaves out tests, hidden files and build folders, as every listing here does. */
word_list trees_files_below(toolchain_build *build, const char *folder);

/* The folders that CMake's DEPENDENCIES name, and those that they name in turn. */
word_list trees_dependencies(toolchain_build *build);
/* The operator folders of this name that are nearest to the build's; usually one or none. */
word_list trees_operators_named(toolchain_build *build, const char *name);
/* The operator folder that holds a file, or NULL. */
const char *trees_operator_of(toolchain_build *build, const char *path);
/* The place of a file's tree in the order of search: the named ones, then the repository. */
size_t trees_rank(toolchain_build *build, const char *path);
/* A file of this name in the repository and outside its operator folders, or NULL. */
const char *trees_repository_file(toolchain_build *build, const char *name);

/* A sentence that says what a failed search covered, and how to add a tree. */
const char *trees_advice(toolchain_build *build);
/* False, and an error, if a listing was cut short by the limit on folders. */
bool trees_check_size(const toolchain_build *build, aiv_error *error);

#endif
