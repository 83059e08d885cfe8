#include "host/exec/request.h"

#include "host/base/output.h"
#include "host/case/read.h"
#include "host/process/process.h"
#include "host/result/transfer.h"
#include "host/yaml/fields.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

/* Structs cross as their bytes, so both sides must be of one build. */
typedef struct build_mark {
    char version[32];
    size_t request_bytes, result_bytes;
} build_mark;

static const build_mark own_mark = {AIV_VERSION, sizeof(exec_request), sizeof(case_result)};

static FILE *open_in(const char *folder, const char *name, const char *mode, aiv_error *error) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, mode);
    if (file == NULL) {
        aiv_error_set(error, aiv_whole_file(path), "cannot open it: %s", strerror(errno));
    }
    return file;
}

static bool close_written(FILE *file, const char *folder, aiv_error *error) {
    const bool is_whole = !ferror(file);
    return (fclose(file) == 0 && is_whole) ||
           aiv_fail(error, aiv_whole_file(folder), "cannot write there: %s", strerror(errno));
}

bool exec_write_request(const char *folder, const exec_request *request, aiv_error *error) {
    FILE *file = open_in(folder, "request", "we", error);
    if (file == NULL) {
        return false;
    }
    (void)fwrite(&own_mark, sizeof own_mark, 1, file);
    (void)fwrite(request, sizeof *request, 1, file);
    for (size_t i = 0; i < request->assignments.count; i++) {
        const char *text = request->assignments.items[i];
        (void)fwrite(text, 1, strlen(text) + 1, file);
    }
    return close_written(file, folder, error);
}

bool exec_read_request(aiv_arena *arena, const char *folder, exec_request *request,
                       aiv_error *error) {
    FILE *file = open_in(folder, "request", "re", error);
    if (file == NULL) {
        return false;
    }
    build_mark mark;
    const bool is_ours = fread(&mark, sizeof mark, 1, file) == 1 &&
                         memcmp(&mark, &own_mark, sizeof mark) == 0 &&
                         fread(request, sizeof *request, 1, file) == 1;
    request->assignments = (aiv_strings){0};
    char *text = NULL;
    for (size_t room = 0; is_ours && getdelim(&text, &room, '\0', file) > 0;) {
        words_add(arena, &request->assignments, aiv_arena_printf(arena, "%s", text));
    }
    free(text);
    (void)fclose(file);
    return is_ours || aiv_fail(error, (aiv_location){0},
                               "another version of aivsim built this program; build it again");
}

bool exec_add_result(const char *folder, const case_result *result, aiv_error *error) {
    FILE *file = open_in(folder, "results", "ae", error);
    if (file == NULL) {
        return false;
    }
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = aiv_allocated(open_memstream(&bytes, &size));
    result_write(result, memory);
    (void)fclose(memory);
    (void)flock(fileno(file), LOCK_EX);
    (void)fwrite(&size, sizeof size, 1, file);
    (void)fwrite(bytes, 1, size, file);
    free(bytes);
    return close_written(file, folder, error);
}

static case_result *read_result(FILE *file, size_t size) {
    char *bytes = malloc(size);
    case_result *result =
        bytes != NULL && fread(bytes, 1, size, file) == size ? result_read(bytes, size) : NULL;
    free(bytes);
    return result;
}

bool exec_read_results(aiv_arena *arena, const char *folder, exec_results *results,
                       aiv_error *error) {
    FILE *file = open_in(folder, "results", "a+e", error);
    if (file == NULL) {
        return false;
    }
    bool is_whole = true;
    for (size_t size = 0; is_whole && fread(&size, sizeof size, 1, file) == 1;) {
        case_result *result = read_result(file, size);
        is_whole = result != NULL;
        if (is_whole) {
            *AIV_LIST_ADD(arena, *results) = result;
        }
    }
    (void)fclose(file);
    return is_whole || aiv_fail(error, (aiv_location){0}, "the program's results are damaged");
}

bool exec_read_keys(aiv_arena *arena, aiv_overrides *overrides, aiv_strings assignments,
                    const char *chip, aiv_case *keys, aiv_error *error) {
    static const char *const names[] = {"device", "precision", "seed", "tiling", NULL};
    static const char *const limits[] = {"cores", "ub_bytes", NULL};
    const aiv_location at = aiv_whole_file("--set");
    for (size_t i = 0; i < assignments.count; i++) {
        if (!aiv_overrides_add(overrides, assignments.items[i], error)) {
            return false;
        }
    }
    aiv_node *defaults = aiv_node_map(arena, at, 1);
    aiv_node_set(arena, defaults, "device", aiv_node_scalar(arena, at, chip));
    const aiv_node *tree = aiv_overrides_apply(arena, overrides, defaults);
    aiv_case_start(keys, arena, "", at, tree);
    return aiv_check_keys(tree, "a program", AIV_NAMES(names), error) &&
           aiv_check_keys(aiv_node_get(tree, "tiling"), "a program's tiling", AIV_NAMES(limits),
                          error) &&
           aiv_case_read_device(keys, error) && aiv_case_read_seed(keys, error) &&
           aiv_case_read_precision(keys, error) && aiv_case_read_tiling(keys, error);
}
