/* Small operations on file names. */
#ifndef AIV_BASE_PATH_H
#define AIV_BASE_PATH_H

#include "host/base/arena.h"

#include <stdbool.h>

/* Whether the name ends with `extension` (".npy"), in any letter case. */
bool aiv_path_has_extension(const char *path, const char *extension);
/* The name without its folder and extension. */
const char *aiv_path_stem(aiv_arena *arena, const char *path);
/* `path` as seen from the folder that holds `file`. */
const char *aiv_path_beside(aiv_arena *arena, const char *file, const char *path);
/* Whether both exist and are one file, by whatever links. */
bool aiv_same_file(const char *a, const char *b);

#endif
