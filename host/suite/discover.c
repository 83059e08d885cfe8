#include "host/suite/discover.h"

#include "host/base/path.h"
#include "host/toolchain/build.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static FTS *start_walk(aiv_arena *arena, const char *folder) {
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    char *roots[] = {aiv_arena_copy(arena, folder, length), NULL};
    return aiv_allocated(fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name));
}

static bool has_entry(const char *folder, const char *name) {
    char path[2 * PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    return access(path, F_OK) == 0;
}

/* What a build leaves behind holds copies of operators and of their tests. */
static bool is_left_out(const FTSENT *entry) {
    return entry->fts_level > 0 &&
           (entry->fts_name[0] == '.' ||
            (entry->fts_info == FTS_D && (strcmp(entry->fts_name, "build_out") == 0 ||
                                          has_entry(entry->fts_path, "CMakeCache.txt"))));
}

/* Whether a line starts with `word` and then one of `ends`, apart from `leads` and quotes. */
static bool has_line_after(const char *text, const char *leads, const char *word,
                           const char *ends) {
    for (const char *at = text; *at != '\0'; at += strcspn(at, "\r\n"), at += strspn(at, "\r\n")) {
        const char *start = at + strspn(at, leads);
        start += strspn(start, "\"'");
        if (text_starts_with(start, word)) {
            const char *end = start + strlen(word);
            end += strspn(end, "\"' \t");
            if (*end != '\0' && strchr(ends, *end) != NULL) {
                return true;
            }
        }
    }
    return false;
}

static bool has_line(const char *text, const char *word, const char *ends) {
    return has_line_after(text, "{", word, ends);
}

/* At any depth of a YAML file. */
static bool has_key(const char *text, const char *key) {
    return has_line_after(text, " \t-{", key, ":");
}

/* The first line that names one of TTK's two forms, or "". A row's remark may hold any word. */
static const char *header_of(aiv_arena *arena, const char *text) {
    for (const char *at = text; *at != '\0'; at += strcspn(at, "\r\n"), at += strspn(at, "\r\n")) {
        const char *line = aiv_arena_copy(arena, at, strcspn(at, "\r\n"));
        if (strcasestr(line, "op_name") != NULL || strcasestr(line, "api_name") != NULL) {
            return line;
        }
    }
    return "";
}

/* Folders also hold the tables of unit tests, TTK's API form, and the results of TTK runs. */
static bool is_kernel_csv(const char *name, const char *header) {
    const bool has_shapes =
        strcasestr(header, "input_shapes") != NULL || strcasestr(header, "stc_inputs") != NULL ||
        (strcasestr(header, "input_dtypes") != NULL && strcasestr(header, "testcase_name") != NULL);
    return (has_shapes || text_starts_with(name, "ttk_kernel")) &&
           strcasestr(header, "api_name") == NULL && strcasestr(header, "precision_status") == NULL;
}

/* Other tools keep YAML there too. A file with one mistyped key is still taken, so that the run
 * reports it. */
static bool is_case_file(const char *name, const char *text) {
    const bool judges = has_key(text, "reference") || has_key(text, "expect");
    const int signs = (has_key(text, "kernel") || has_key(text, "op")) +
                      (has_key(text, "inputs") || has_key(text, "cases")) + judges;
    return signs >= 2 || text_starts_with(name, "cases.") || has_line(text, "kernel", ":") ||
           has_line(text, "op", ":") ||
           ((has_line(text, "cases", ":") || text[0] == '{') && strstr(text, "kernel") != NULL);
}

/* 0 for a file that is no golden. One of several may serve only the aclnn or the whole model. */
static int golden_rank(const char *path, const char *text) {
    const bool registers = has_line(text, "__golden__", "=:") || has_line(text, "__spec__", "=:");
    if (text_ends_with(path, "/tests/assets/golden.py")) {
        return registers ? 5 : 1;
    }
    if (!registers) {
        return 0;
    }
    return strstr(path_name(path), "kernel") != NULL ? 4
           : text_ends_with(path, "/golden.py")      ? 3
                                                     : 2;
}

static bool has_outside_comment(const char *text, const char *word) {
    for (const char *at = strstr(text, word); at != NULL; at = strstr(at + 1, word)) {
        const char *line = at;
        while (line > text && line[-1] != '\n') {
            line--;
        }
        if (memmem(line, (size_t)(at - line), "//", 2) == NULL) {
            return true;
        }
    }
    return false;
}

/* By the text, since asking the OpDef would take a compiler for each folder before any case. */
static void note_chips(aiv_arena *arena, found_operator *op, const char *text) {
    for (const build_chip *chip = build_chips; chip->name != NULL; chip++) {
        if (strstr(text, "AddConfig") != NULL &&
            has_outside_comment(text, aiv_arena_printf(arena, "\"%s\"", chip->name))) {
            *AIV_LIST_ADD(arena, op->chips) = chip->name;
        }
    }
}

bool discover_is_table(const char *path) {
    return aiv_path_has_extension(path, ".csv") || aiv_path_has_extension(path, ".tsv");
}

static void note_file(aiv_arena *arena, found_operator *op, const char *path, int *best_golden) {
    const bool is_csv = discover_is_table(path);
    const bool is_yaml =
        aiv_path_has_extension(path, ".yaml") || aiv_path_has_extension(path, ".yml");
    const bool is_python = aiv_path_has_extension(path, ".py");
    const bool is_host = aiv_path_has_extension(path, ".cpp") &&
                         text_starts_with(path + strlen(op->folder), "/op_host/");
    if (!is_csv && !is_yaml && !is_python && !is_host) {
        return;
    }
    aiv_arena scratch = {0};
    aiv_text text;
    aiv_error unused;
    /* A case file that cannot be read is listed, so that the run reports it. */
    const bool is_read = aiv_text_read(&scratch, path, &text, &unused);
    const char *bytes = is_read ? text.bytes : "";
    if ((is_csv && is_kernel_csv(path_name(path), header_of(&scratch, bytes))) ||
        (is_yaml && (!is_read || is_case_file(path_name(path), bytes)))) {
        *AIV_LIST_ADD(arena, op->case_files) = aiv_arena_printf(arena, "%s", path);
    } else if (is_python && golden_rank(path, bytes) > *best_golden) {
        *best_golden = golden_rank(path, bytes);
        op->golden = aiv_arena_printf(arena, "%s", path);
    } else if (is_host) {
        note_chips(arena, op, bytes);
    }
    aiv_arena_clear(&scratch);
}

static void find_tests(aiv_arena *arena, found_operator *op) {
    int best_golden = 0;
    FTS *walk = start_walk(arena, op->folder);
    for (FTSENT *entry = fts_read(walk); entry != NULL; entry = fts_read(walk)) {
        if (is_left_out(entry)) {
            (void)fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_F) {
            note_file(arena, op, entry->fts_path, &best_golden);
        }
    }
    (void)fts_close(walk);
}

typedef struct search {
    aiv_arena *arena;
    found_operators *found;
    word_map seen; /* by real path */
} search;

/* Shared code and API wrappers have only one half, and count only if they bring tests. */
static bool add_operator(search *s, const FTSENT *entry) {
    char path[PATH_MAX];
    if (!toolchain_is_operator_folder(entry->fts_path) || realpath(entry->fts_path, path) == NULL) {
        return false;
    }
    const char *real = aiv_arena_printf(s->arena, "%s", path);
    found_operator op = {.folder = aiv_arena_printf(s->arena, "%s", entry->fts_path),
                         .name = path_name(real)};
    find_tests(s->arena, &op);
    if (op.case_files.count == 0 && !(has_entry(real, "op_host") && has_entry(real, "op_kernel"))) {
        return false;
    }
    if (map_get(&s->seen, real) == NULL) {
        map_put(s->arena, &s->seen, real, s);
        *AIV_LIST_ADD(s->arena, *s->found) = op;
    }
    return true;
}

static bool is_test_folder(const FTSENT *entry) {
    return entry->fts_level > 0 &&
           (strcmp(entry->fts_name, "tests") == 0 || strcmp(entry->fts_name, "test") == 0);
}

static bool search_root(search *s, const char *root, aiv_error *error) {
    if (access(aiv_arena_printf(s->arena, "%s/.", root), R_OK) != 0 || root[0] == '\0') {
        return aiv_fail(error, aiv_whole_file(root), "cannot search this folder: %s",
                        strerror(root[0] != '\0' ? errno : ENOENT));
    }
    bool has_operator = false;
    bool is_readable = true;
    FTS *walk = start_walk(s->arena, root);
    for (FTSENT *entry = fts_read(walk); is_readable && entry != NULL; entry = fts_read(walk)) {
        if (entry->fts_info == FTS_DNR) {
            is_readable = aiv_fail(error, aiv_whole_file(entry->fts_path),
                                   "cannot search this folder: %s", strerror(entry->fts_errno));
        } else if (entry->fts_info == FTS_D) {
            const bool is_searched = !is_left_out(entry) && !is_test_folder(entry);
            const bool is_operator = is_searched && add_operator(s, entry);
            has_operator = has_operator || is_operator;
            (void)fts_set(walk, entry, is_searched && !is_operator ? FTS_NOINSTR : FTS_SKIP);
        }
    }
    (void)fts_close(walk);
    return is_readable &&
           (has_operator ||
            aiv_fail(error, aiv_whole_file(root),
                     "there is no operator folder here; one has op_host and op_kernel"));
}

bool discover_operators(aiv_arena *arena, aiv_strings roots, found_operators *found,
                        aiv_error *error) {
    search s = {.arena = arena, .found = found};
    for (size_t i = 0; i < roots.count; i++) {
        if (!search_root(&s, roots.items[i], error)) {
            return false;
        }
    }
    return true;
}
