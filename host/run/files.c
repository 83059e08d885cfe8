#include "host/run/files.h"

#include "host/base/path.h"

#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Past the case reader's limit on a file's size, so that it is the one to refuse. */
enum { PIPE_LIMIT = (1 << 26) + 1 };

typedef struct identity {
    char text[40];
} identity;

static bool identify(const char *path, identity *id) {
    struct stat file;
    if (stat(path, &file) != 0) {
        return false;
    }
    (void)snprintf(id->text, sizeof id->text, "%jx:%jx", (uintmax_t)file.st_dev,
                   (uintmax_t)file.st_ino);
    return true;
}

bool suite_reads(const suite *s, const char *path) {
    identity id;
    return identify(path, &id) && json_object_get(s->inputs, id.text) != NULL;
}

bool suite_add_input(suite *s, const char *path) {
    identity id;
    if (!identify(path, &id)) {
        return true;
    }
    const bool is_new = json_object_get(s->inputs, id.text) == NULL;
    (void)json_object_set_new(s->inputs, id.text, json_null());
    return is_new;
}

static void read_pipe(suite_file *file) {
    FILE *stream = fopen(file->path, "rbe");
    if (stream != NULL) {
        file->bytes = aiv_allocated(malloc(PIPE_LIMIT));
        file->size = fread(file->bytes, 1, PIPE_LIMIT, stream);
        (void)fclose(stream);
    }
}

static void add_file(suite *s, const char *path, bool named, bool is_pipe) {
    if (!suite_add_input(s, path)) {
        return;
    }
    if ((s->file_count & (s->file_count - 1)) == 0) {
        s->files = aiv_allocated(reallocarray(s->files, 2 * s->file_count + 1, sizeof *s->files));
    }
    suite_file *file = &s->files[s->file_count++];
    *file = (suite_file){.path = aiv_arena_copy(&s->arena, path, strlen(path)), .named = named};
    if (is_pipe) {
        read_pipe(file);
    }
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* What cannot be read is listed too, so that it is reported rather than passed over. */
static bool is_wanted(const FTSENT *entry) {
    const bool is_yaml = aiv_path_has_extension(entry->fts_name, ".yaml") ||
                         aiv_path_has_extension(entry->fts_name, ".yml");
    const int kind = entry->fts_info;
    return kind == FTS_DNR || kind == FTS_ERR ||
           (is_yaml && (kind == FTS_F || kind == FTS_SLNONE || kind == FTS_NS));
}

static void add_folder(suite *s, const char *path) {
    char *roots[] = {aiv_arena_copy(&s->arena, path, strlen(path)), NULL};
    FTS *walk = aiv_allocated(fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name));
    for (FTSENT *entry = fts_read(walk); entry != NULL; entry = fts_read(walk)) {
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            (void)fts_set(walk, entry, FTS_SKIP);
        } else if (is_wanted(entry)) {
            add_file(s, entry->fts_path, false, false);
        }
    }
    (void)fts_close(walk);
}

void suite_add_path(suite *s, const char *path) {
    struct stat file;
    const bool exists = stat(path, &file) == 0;
    if (exists && S_ISDIR(file.st_mode)) {
        add_folder(s, path);
    } else {
        add_file(s, path, true, exists && S_ISFIFO(file.st_mode));
    }
}
