#include "host/suite/sources.h"

#include "host/base/json.h"
#include "host/case/file.h"
#include "host/toolchain/build.h"

#include <string.h>

bool test_row_is_for_other_series(const aiv_case *c) {
    return c->skip != NULL && strstr(c->skip, "soc_series") != NULL;
}

/* The chip whose subfolder, or whose name, is a step of the path; or NULL. */
static const char *chip_of_folder(aiv_arena *arena, const char *path) {
    for (const build_chip *chip = build_chips; chip->name != NULL; chip++) {
        if (strstr(path, aiv_arena_printf(arena, "/%s/", chip->subfolder)) != NULL ||
            strstr(path, aiv_arena_printf(arena, "/%s/", chip->name)) != NULL) {
            return chip->name;
        }
    }
    return NULL;
}

static int64_t count_rows_for(aiv_arena *arena, const char *path, const char *chip) {
    aiv_overrides overrides = {0};
    aiv_error unused;
    aiv_case_entry entry;
    int64_t count = 0;
    (void)aiv_overrides_add(&overrides, aiv_arena_printf(arena, "device=%s", chip), &unused);
    aiv_case_file *file = aiv_case_file_open(path, &overrides, &unused);
    while (file != NULL && aiv_case_file_next(file, &entry)) {
        aiv_case c;
        count += aiv_case_file_load(file, &c, &unused) && test_row_is_for_other_series(&c) ? 0 : 1;
    }
    aiv_case_file_close(file);
    aiv_overrides_free(&overrides);
    return count;
}

/* Of the operator's chips, the one that soc_series gives most rows. The newer one wins a tie. */
static const char *chip_of_rows(aiv_arena *arena, const found_operator *op, const char *path) {
    const char *best = build_chips[0].name;
    int64_t most = -1;
    for (const build_chip *chip = build_chips; chip->name != NULL; chip++) {
        bool is_listed = op->chips.count == 0;
        AIV_EACH(const char *, name, op->chips) {
            is_listed = is_listed || strcmp(*name, chip->name) == 0;
        }
        const int64_t rows = is_listed ? count_rows_for(arena, path, chip->name) : -1;
        if (rows > most) {
            best = chip->name;
            most = rows;
        }
    }
    return best;
}

static void assign(aiv_arena *arena, test_file *file, const char *key, const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-";
    const bool is_plain = text[strspn(text, plain)] == '\0' && text[0] != '-' &&
                          (strchr(text, '/') != NULL || strcmp(key, "device") == 0);
    *AIV_LIST_ADD(arena, file->assignments) =
        aiv_arena_printf(arena, "%s=%s", key, is_plain ? text : aiv_json_quoted(arena, text));
}

static void tie_rows(aiv_arena *arena, const found_operator *op, const char *chip,
                     test_file *file) {
    const char *written_for = chip_of_folder(arena, file->path + strlen(op->folder));
    written_for = written_for != NULL ? written_for : chip_of_rows(arena, op, file->path);
    file->is_for_other_chip = chip != NULL && strcmp(chip, written_for) != 0;
    assign(arena, file, "kernel.operator", op->folder);
    assign(arena, file, "device", chip != NULL ? chip : written_for);
    if (op->golden != NULL) {
        assign(arena, file, "reference.python", op->golden);
    }
}

bool test_files_list(aiv_arena *arena, const found_operators *operators, const char *chip,
                     const aiv_overrides *users, test_files *files, aiv_error *error) {
    AIV_EACH(const found_operator, op, *operators) {
        AIV_EACH(const char *, path, op->case_files) {
            test_file *file = AIV_LIST_ADD(arena, *files);
            *file = (test_file){.path = *path,
                                .op = (size_t)(op - operators->items),
                                .is_ttk = discover_is_table(*path)};
            if (file->is_ttk) {
                tie_rows(arena, op, chip, file);
            }
            AIV_EACH(const char *, assignment, file->assignments) {
                if (!aiv_overrides_add(&file->overrides, *assignment, error)) {
                    return false;
                }
            }
            aiv_overrides_end_with(&file->overrides, users);
        }
    }
    return true;
}

void test_files_free(test_files *files) {
    AIV_EACH(test_file, file, *files) {
        aiv_overrides_free(&file->overrides);
    }
}
