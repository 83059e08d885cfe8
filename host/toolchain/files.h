/* A build's only way to look at the file system. It notes each path that was looked at, present or
 * not, so that a later run can tell from stat alone whether the build would come out the same. */
#ifndef AIV_HOST_TOOLCHAIN_FILES_H
#define AIV_HOST_TOOLCHAIN_FILES_H

#include "host/toolchain/collections.h"

#include <time.h>

/* Start from zeros, with an arena. */
typedef struct file_view {
    aiv_arena *arena;
    word_map known;
    word_list paths;
    /* Some path changed so lately that a further change might not show in its times. */
    bool is_unsettled;
} file_view;

bool files_exists(file_view *files, const char *path);
bool files_is_file(file_view *files, const char *path);
bool files_is_folder(file_view *files, const char *path);
/* The names in a folder, sorted, without hidden ones. Those of folders end with a slash. */
word_list files_list(file_view *files, const char *folder);
/* The decoded text, the same each time; NULL if it cannot be read. */
const aiv_text *files_text(file_view *files, const char *path);
/* The hash of a file's bytes; "" if it cannot be read. */
const char *files_hash(file_view *files, const char *path);
/* The absolute path without links; NULL if there is no such file. */
const char *files_real_path(file_view *files, const char *path);

/* One hash of the paths' sizes, times and inodes; and one of their contents. */
const char *files_stamps(file_view *files, word_list paths);
const char *files_contents(file_view *files, word_list paths);
/* Whether a file was written after `start`, or differs now from what this view saw. */
bool files_changed_since(file_view *files, word_list paths, struct timespec start);

/* The hash of a file that is no input of the build; "" if it cannot be read. */
const char *hash_of_file(aiv_arena *arena, const char *path);

const char *path_join(aiv_arena *arena, const char *folder, const char *name);
const char *path_parent(aiv_arena *arena, const char *path); /* of an absolute path; "" above / */
const char *path_name(const char *path);
bool path_is_below(const char *path, const char *folder);

#endif
