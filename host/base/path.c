#include "host/base/path.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool aiv_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(name_of(path), '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}

const char *aiv_path_stem(aiv_arena *arena, const char *path) {
    const char *name = name_of(path);
    const char *dot = strrchr(name, '.');
    const bool has_extension = dot != NULL && dot != name;
    return aiv_arena_copy(arena, name, has_extension ? (size_t)(dot - name) : strlen(name));
}

const char *aiv_path_beside(aiv_arena *arena, const char *file, const char *path) {
    const int folder_length = path[0] == '/' ? 0 : (int)(name_of(file) - file);
    if (folder_length > 1 && strcmp(path, ".") == 0) { /* so that messages do not say "my_op/." */
        return aiv_arena_printf(arena, "%.*s", folder_length - 1, file);
    }
    return aiv_arena_printf(arena, "%.*s%s", folder_length, file, path);
}

bool aiv_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
