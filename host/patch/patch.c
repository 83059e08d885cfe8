#include "host/patch/patch.h"

#include "host/base/path.h"
#include "host/process/process.h"
#include "host/process/scratch.h"
#include "host/toolchain/cache.h"
#include "host/toolchain/sources.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char utf8_mark[] = "\xEF\xBB\xBF";

static const char *real_path(aiv_arena *arena, const char *path) {
    return realpath(path, AIV_NEW(arena, char, PATH_MAX));
}

/* A file of definitions, such as name.inl, has its classes in name.h. */
static aiv_text header_beside(aiv_arena *arena, const char *path) {
    const char *name = aiv_arena_printf(arena, "%s.h", aiv_path_stem(arena, path));
    const char *header = aiv_path_beside(arena, path, name);
    aiv_text text;
    aiv_error ignored;
    return aiv_check_regular_file(header, &ignored) && aiv_text_read(arena, header, &text, &ignored)
               ? text
               : (aiv_text){header, "", 0};
}

/* NULL, or why the file cannot be in the patch. */
static const char *open_file(aiv_arena *arena, const advice *a, const char *path,
                             patch_file *file) {
    const char *here = real_path(arena, ".");
    const size_t skipped = here == NULL || strcmp(here, "/") == 0 ? 0 : strlen(here);
    if (here == NULL || (skipped > 0 && !path_is_below(path, here))) {
        return "the file is not below the working folder; run aivsim in a folder that holds it";
    }
    rewrite_request *request = &file->request;
    aiv_error error;
    struct stat status;
    if (stat(path, &status) != 0 || !aiv_check_regular_file(path, &error) ||
        !aiv_text_read(arena, path, &request->source, &error)) {
        return "the file cannot be read";
    }
    file->path = path;
    file->name = path + skipped + 1;
    file->has_mark = (size_t)status.st_size == request->source.size + strlen(utf8_mark);
    if (!file->has_mark && (size_t)status.st_size != request->source.size) {
        return "the file is in UTF-16";
    }
    const char *folder = real_path(arena, a->kernel);
    request->header = header_beside(arena, path);
    request->is_main_file = text_ends_with(path, ".cpp") || text_ends_with(path, ".asc");
    request->is_for_950 = folder != NULL && path_is_below(path, folder) &&
                          (a->is_only_for_950 || strstr(path + strlen(folder), "/arch35/") != NULL);
    return NULL;
}

/* NULL, or why the line cannot be changed. */
static const char *add_to_file(aiv_arena *arena, patch *p, const advice *a, patch_line line) {
    if (!a->is_ascend_c) {
        return "the kernel is not Ascend C";
    }
    if (strchr(line.site->info.name, '@') != NULL) {
        return "the line is outside the operator's folder, and other operators may need its mode";
    }
    const char *path = real_path(arena, line.site->info.at.file);
    if (path == NULL) {
        return "the file cannot be found";
    }
    size_t index = 0;
    while (index < p->files.count && strcmp(p->files.items[index].path, path) != 0) {
        index++;
    }
    if (index == p->files.count) {
        patch_file file = {0};
        const char *obstacle = open_file(arena, a, path, &file);
        if (obstacle != NULL) {
            return obstacle;
        }
        ARRAY_ADD(arena, &p->files, file);
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers. */
    ARRAY_ADD(arena, &p->files.items[index].request.changes, line.change);
    return NULL;
}

static void add_site(aiv_arena *arena, patch *p, const advice *a, const advice_site *site) {
    AIV_EACH(const aiv_math, math, site->instructions) {
        const patch_line line = {site, AIV_NEW(arena, mode_change, 1)};
        *line.change = (mode_change){.line = site->info.at.line,
                                     .math = *math,
                                     .algo = site->info.algo,
                                     .is_register = site->is_register,
                                     .for_float = site->changes_float,
                                     .for_half = site->changes_half};
        line.change->obstacle = add_to_file(arena, p, a, line);
        ARRAY_ADD(arena, &p->lines, line);
    }
}

patch patch_plan(aiv_arena *arena, const advice_list *all) {
    patch p = {0};
    AIV_EACH(const advice, a, *all) {
        AIV_EACH(const advice_site, site, a->sites) {
            if (site->changes_float || site->changes_half) {
                add_site(arena, &p, a, site);
            }
        }
    }
    AIV_EACH(patch_file, file, p.files) {
        file->edited = rewrite_modes(arena, &file->request);
    }
    return p;
}

aiv_strings patch_edits(aiv_arena *arena, const patch *p) {
    word_list pairs = {0};
    AIV_EACH(const patch_file, file, p->files) {
        pairs_add(arena, &pairs, file->path, file->edited.bytes);
    }
    return (aiv_strings){pairs.items, pairs.count};
}

/* Both patch and git take a name in the quotes of C. */
static const char *label(aiv_arena *arena, const char *side, const char *name) {
    const char *plain = path_join(arena, side, name);
    const char *quoted = quoted_for_c(arena, plain);
    return strchr(name, ' ') != NULL || strlen(quoted) != strlen(plain) + 2 ? quoted : plain;
}

static bool write_difference(aiv_arena *arena, const patch_file *file, const char *work,
                             FILE *stream, aiv_error *error) {
    const char *copy = path_join(arena, work, "edited");
    text_buffer text = {0};
    text_add(arena, &text, "%s", file->has_mark ? utf8_mark : "");
    text_add_bytes(arena, &text, file->edited.bytes, file->edited.size);
    if (!write_file(copy, text.items, text.count)) {
        return aiv_fail(error, aiv_whole_file(copy), "cannot write: %s", strerror(errno));
    }
    const char *const words[] = {"diff",     "-au",
                                 "--label",  label(arena, "a", file->name),
                                 "--label",  label(arena, "b", file->name),
                                 file->path, copy,
                                 NULL};
    const process_result result = process_finish(arena, process_start_tool(arena, words, work));
    /* Its status is 1 for files that differ. */
    if (result.failure != NULL && !text_starts_with(result.output, "--- ")) {
        return aiv_fail(error, aiv_whole_file(file->name),
                        "diff, which is part of diffutils, %s\n%s", result.failure, result.output);
    }
    (void)fwrite(result.output, 1, result.size, stream);
    return true;
}

bool patch_write(aiv_arena *arena, const patch *p, FILE *stream, aiv_error *error) {
    const char *work = scratch_create(error);
    bool is_written = work != NULL;
    AIV_EACH(const patch_file, file, p->files) {
        is_written = is_written && write_difference(arena, file, work, stream, error);
    }
    scratch_remove();
    return is_written;
}
