#include "host/toolchain/files.h"

#include "host/base/input.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NANOSECONDS = 1000000000 };

typedef struct file_stamp {
    int64_t kind, inode, size, modified, changed;
} file_stamp;

typedef struct known_file {
    file_stamp stamp;
    const char *hash;
    const aiv_text *text;
    word_list *names;
} known_file;

static int64_t in_nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * NANOSECONDS + (uint64_t)time.tv_nsec);
}

static file_stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (file_stamp){0};
    }
    /* Git rewrites what is in there all the time, and a build asks only whether it exists. */
    if (text_ends_with(path, "/.git")) {
        return (file_stamp){.kind = status.st_mode & S_IFMT, .changed = 1};
    }
    return (file_stamp){status.st_mode & S_IFMT, (int64_t)status.st_ino, status.st_size,
                        in_nanoseconds(status.st_mtim), in_nanoseconds(status.st_ctim)};
}

/* Files get their times from a coarse clock, and some file systems keep only whole seconds. */
static bool is_recent(file_stamp stamp) {
    struct timespec now;
    (void)clock_gettime(CLOCK_REALTIME, &now);
    const int64_t tick = stamp.changed % NANOSECONDS == 0 ? 2LL * NANOSECONDS : NANOSECONDS / 50;
    return stamp.changed > in_nanoseconds(now) - tick;
}

static known_file *look_at(file_view *files, const char *path) {
    known_file *file = map_get(&files->known, path);
    if (file == NULL) {
        file = AIV_NEW(files->arena, known_file, 1);
        file->stamp = stamp_of(path);
        files->is_unsettled |= is_recent(file->stamp);
        map_put(files->arena, &files->known, path, file);
        list_add(files->arena, &files->paths, path);
    }
    return file;
}

bool files_exists(file_view *files, const char *path) {
    return look_at(files, path)->stamp.kind != 0;
}

bool files_is_file(file_view *files, const char *path) {
    return look_at(files, path)->stamp.kind == S_IFREG;
}

bool files_is_folder(file_view *files, const char *path) {
    return look_at(files, path)->stamp.kind == S_IFDIR;
}

word_list files_list(file_view *files, const char *folder) {
    aiv_arena *arena = files->arena;
    known_file *file = look_at(files, folder);
    if (file->names != NULL) {
        return *file->names;
    }
    file->names = AIV_NEW(arena, word_list, 1);
    DIR *stream = opendir(folder);
    for (const struct dirent *entry = NULL; stream != NULL && (entry = readdir(stream)) != NULL;) {
        if (entry->d_name[0] != '.') {
            const bool is_folder =
                entry->d_type == DT_DIR ||
                (entry->d_type != DT_REG &&
                 files_is_folder(files, path_join(arena, folder, entry->d_name)));
            list_add(arena, file->names,
                     aiv_arena_printf(arena, "%s%s", entry->d_name, is_folder ? "/" : ""));
        }
    }
    if (stream != NULL) {
        (void)closedir(stream);
    }
    list_sort(*file->names);
    return *file->names;
}

const aiv_text *files_text(file_view *files, const char *path) {
    known_file *file = look_at(files, path);
    if (file->text == NULL && file->stamp.kind == S_IFREG) {
        aiv_text *text = AIV_NEW(files->arena, aiv_text, 1);
        aiv_error ignored;
        file->text = aiv_text_read(files->arena, path, text, &ignored) ? text : NULL;
    }
    return file->text;
}

const char *hash_of_file(aiv_arena *arena, const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return "";
    }
    const char *hash = "";
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        const size_t size = (size_t)status.st_size;
        void *bytes = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
        if (bytes != MAP_FAILED) {
            hash = hash_of_bytes(arena, bytes, size);
            (void)munmap(bytes, size + 1);
        }
    }
    (void)close(descriptor);
    return hash;
}

const char *files_hash(file_view *files, const char *path) {
    known_file *file = look_at(files, path);
    if (file->hash == NULL) {
        file->hash = hash_of_file(files->arena, path);
    }
    return file->hash;
}

const char *files_real_path(file_view *files, const char *path) {
    char real[PATH_MAX];
    return files_exists(files, path) && realpath(path, real) != NULL
               ? aiv_arena_copy(files->arena, real, strlen(real))
               : NULL;
}

const char *files_stamps(file_view *files, word_list paths) {
    file_stamp *stamps = AIV_NEW(files->arena, file_stamp, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        stamps[i] = look_at(files, paths.items[i])->stamp;
    }
    return hash_of_bytes(files->arena, stamps, paths.count * sizeof *stamps);
}

const char *files_contents(file_view *files, word_list paths) {
    word_list hashes = {0};
    for (size_t i = 0; i < paths.count; i++) {
        list_add(files->arena, &hashes, files_hash(files, paths.items[i]));
    }
    return hash_of_list(files->arena, hashes);
}

bool files_changed_since(file_view *files, word_list paths, struct timespec start) {
    for (size_t i = 0; i < paths.count; i++) {
        const file_stamp seen = look_at(files, paths.items[i])->stamp;
        const file_stamp now = stamp_of(paths.items[i]);
        if (now.kind == 0 || now.changed >= in_nanoseconds(start) ||
            memcmp(&seen, &now, sizeof now) != 0) {
            return true;
        }
    }
    return false;
}

const char *path_join(aiv_arena *arena, const char *folder, const char *name) {
    char *path = name[0] == '/' ? aiv_arena_copy(arena, name, strlen(name))
                                : aiv_arena_printf(arena, "%s/%s", folder, name);
    const size_t length = strlen(path);
    if (length > 1 && path[length - 1] == '/') {
        path[length - 1] = '\0';
    }
    return path;
}

const char *path_parent(aiv_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return aiv_arena_copy(arena, path, slash != NULL ? (size_t)(slash - path) : 0);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool path_is_below(const char *path, const char *folder) {
    return text_starts_with(path, folder) && path[strlen(folder)] == '/';
}
