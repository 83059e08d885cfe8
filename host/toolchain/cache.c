#include "host/toolchain/cache.h"

#include "host/base/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_MEGABYTES = 2048,
    MOST_RECORD_BYTES = 64 << 20,
    IN_USE_SECONDS = 15 * 60 /* another run may be about to open an entry this fresh */
};

const char *environment_setting(const char *name) {
    const char *value = getenv(name);
    return value != NULL && value[strspn(value, " \t")] != '\0' ? value : NULL;
}

const char *cache_folder(aiv_arena *arena) {
    const char *folder = environment_setting("AIVSIM_CACHE");
    if (folder == NULL && environment_setting("XDG_CACHE_HOME") != NULL) {
        folder = aiv_arena_printf(arena, "%s/aivsim", environment_setting("XDG_CACHE_HOME"));
    } else if (folder == NULL && environment_setting("HOME") != NULL) {
        folder = aiv_arena_printf(arena, "%s/.cache/aivsim", environment_setting("HOME"));
    }
    aiv_error ignored;
    return folder != NULL && aiv_make_folders(folder, &ignored) && access(folder, W_OK | X_OK) == 0
               ? realpath(folder, AIV_NEW(arena, char, PATH_MAX))
               : NULL;
}

bool write_file(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wbe");
    if (file == NULL) {
        return false;
    }
    const bool is_written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && is_written;
}

static const char *record_path(const build_cache *cache, const char *key) {
    return aiv_arena_printf(cache->files->arena, "%s/%s.record", cache->folder, key);
}

static void mark_used(const char *path) {
    (void)utimensat(AT_FDCWD, path, NULL, 0);
}

/* A record is the hash of the rest, then pairs, with a zero byte after each word. */
static word_list read_pairs(aiv_arena *arena, const char *path) {
    word_list pairs = {0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return pairs;
    }
    const off_t size = lseek(descriptor, 0, SEEK_END);
    if (size > HASH_LENGTH && size < MOST_RECORD_BYTES) {
        char *bytes = AIV_NEW(arena, char, (size_t)size);
        const size_t rest = (size_t)size - HASH_LENGTH;
        if (pread(descriptor, bytes, (size_t)size, 0) == size &&
            memcmp(bytes, hash_of_bytes(arena, bytes + HASH_LENGTH, rest), HASH_LENGTH) == 0) {
            pairs = list_of_parts(arena, bytes + HASH_LENGTH, rest, '\0');
        }
    }
    (void)close(descriptor);
    return pairs;
}

static const char *state_of(file_view *files, word_list inputs, cache_check check) {
    return check == CACHE_BY_STAMPS ? files_stamps(files, inputs) : files_contents(files, inputs);
}

bool cache_load(const build_cache *cache, const char *key, cache_check check,
                cache_record *record) {
    aiv_arena *arena = cache->files->arena;
    const word_list pairs = read_pairs(arena, record_path(cache, key));
    const char *state = pairs_first(pairs, ".state");
    const char *product = pairs_first(pairs, ".product");
    *record = (cache_record){.inputs = pairs_all(arena, pairs, ".")};
    if (state == NULL || strcmp(state, state_of(cache->files, record->inputs, check)) != 0) {
        return false;
    }
    if (product != NULL) {
        record->product = path_join(arena, cache->folder, product);
        mark_used(record->product);
        if (strncmp(product, hash_of_file(arena, record->product), HASH_LENGTH) != 0) {
            return false;
        }
    }
    for (size_t i = 0; i + 1 < pairs.count; i += 2) {
        if (pairs.items[i][0] != '.') {
            pairs_add(arena, &record->facts, pairs.items[i], pairs.items[i + 1]);
        }
    }
    mark_used(record_path(cache, key));
    return true;
}

void cache_save(const build_cache *cache, const char *key, cache_check check,
                const cache_record *record) {
    aiv_arena *arena = cache->files->arena;
    word_list pairs = {0};
    pairs_add(arena, &pairs, ".state", state_of(cache->files, record->inputs, check));
    if (record->product != NULL) {
        pairs_add(arena, &pairs, ".product", path_name(record->product));
    }
    list_add_all(arena, &pairs, record->facts.items, record->facts.count);
    for (size_t i = 0; i < record->inputs.count; i++) {
        pairs_add(arena, &pairs, ".", record->inputs.items[i]);
    }
    aiv_output output;
    aiv_error ignored;
    if (aiv_output_open(&output, record_path(cache, key), &ignored)) {
        (void)fputs(hash_of_list(arena, pairs), output.stream);
        for (size_t i = 0; i < pairs.count; i++) {
            (void)fwrite(pairs.items[i], 1, strlen(pairs.items[i]) + 1, output.stream);
        }
        (void)aiv_output_commit(&output, &ignored);
    }
}

static bool copy_file(const char *from, const char *to) {
    aiv_output output;
    aiv_error ignored;
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0) {
        return false;
    }
    ssize_t copied = aiv_output_open(&output, to, &ignored) ? 1 : -1;
    while (copied > 0) {
        copied = sendfile(fileno(output.stream), source, NULL, INT32_MAX);
    }
    const bool is_whole = copied == 0 && aiv_output_commit(&output, &ignored);
    const int cause = errno;
    aiv_output_abandon(&output);
    (void)close(source);
    errno = cause;
    return is_whole;
}

const char *cache_keep(const build_cache *cache, const char *path, const char *extension) {
    aiv_arena *arena = cache->files->arena;
    const char *hash = hash_of_file(arena, path);
    const char *kept = aiv_arena_printf(arena, "%s/%s%s", cache->folder, hash, extension);
    return hash[0] != '\0' && (rename(path, kept) == 0 || (errno == EXDEV && copy_file(path, kept)))
               ? kept
               : NULL;
}

typedef struct cache_entry {
    const char *name;
    int64_t used, size;
} cache_entry;

typedef ARRAY_OF(cache_entry) cache_entries;

static int compare_use(const void *a, const void *b) {
    const int64_t first = ((const cache_entry *)a)->used;
    const int64_t second = ((const cache_entry *)b)->used;
    return (first < second) - (first > second);
}

/* The folder may hold the user's own files too, which are left alone. */
static bool is_entry(const char *name) {
    static const char *const extensions[] = {".record", ".o", ".so", ".gch", ".ii", ".log"};
    bool is_ours = false;
    if (strspn(name, "0123456789abcdef") == HASH_LENGTH) {
        for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
            is_ours |= strcmp(name + HASH_LENGTH, extensions[i]) == 0;
        }
    }
    return is_ours;
}

static cache_entries list_entries(aiv_arena *arena, DIR *stream) {
    cache_entries entries = {0};
    struct stat status;
    for (const struct dirent *entry = NULL; (entry = readdir(stream)) != NULL;) {
        const char *name = entry->d_name;
        if (fstatat(dirfd(stream), name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        if (is_entry(name)) {
            ARRAY_ADD(arena, &entries,
                      (cache_entry){aiv_arena_copy(arena, name, strlen(name)), status.st_mtime,
                                    status.st_size});
        }
    }
    return entries;
}

static int64_t most_bytes(void) {
    const char *setting = environment_setting("AIVSIM_CACHE_MB");
    char *end = NULL;
    const int64_t megabytes = setting != NULL ? strtoll(setting, &end, 10) : -1;
    return (megabytes < 0 || *end != '\0' ? DEFAULT_MEGABYTES : aiv_lesser(megabytes, INT32_MAX))
           << 20;
}

void cache_trim(const build_cache *cache) {
    DIR *stream = opendir(cache->folder);
    if (stream == NULL) {
        return;
    }
    aiv_arena arena = {0};
    const cache_entries entries = list_entries(&arena, stream);
    if (entries.count > 1) {
        qsort(entries.items, entries.count, sizeof *entries.items, compare_use);
    }
    int64_t room = most_bytes();
    for (size_t i = 0; i < entries.count; i++) {
        room -= entries.items[i].size;
        if (room < 0 && entries.items[i].used < time(NULL) - IN_USE_SECONDS) {
            (void)unlinkat(dirfd(stream), entries.items[i].name, 0);
        }
    }
    (void)closedir(stream);
    aiv_arena_clear(&arena);
}
