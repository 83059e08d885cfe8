#include "host/compare/files.h"

#include "host/base/input.h"
#include "host/base/path.h"
#include "host/tensor/memory.h"
#include "host/tensor/npy.h"

#include <sys/stat.h>

/* A file that cannot be opened counts as .npy, whose reader then says why. */
static bool is_raw(const char *path) {
    FILE *stream = aiv_path_has_extension(path, ".npy") ? NULL : fopen(path, "rbe");
    if (stream == NULL) {
        return false;
    }
    const bool raw = !aiv_npy_has_magic(stream);
    (void)fclose(stream);
    return raw;
}

static bool read_npy(const char *path, aiv_tensor_hint hint, aiv_tensor *tensor, aiv_error *error) {
    if (!aiv_tensor_file_describe(path, NULL, tensor, error)) {
        /* The file may be one of those that do not name their type. */
        if (hint.has_dtype && aiv_npy_is_raw_byte(hint.tensor.dtype)) {
            return aiv_tensor_file_read(path, &hint, tensor, error);
        }
        return false;
    }
    const bool may_hold_bits = tensor->dtype == AIV_UINT16 || tensor->dtype == AIV_INT16;
    hint.has_dtype = hint.has_dtype && may_hold_bits && aiv_dtype_is_float(hint.tensor.dtype) &&
                     aiv_dtype_bytes(hint.tensor.dtype) == 2;
    return aiv_tensor_file_read(path, &hint, tensor, error);
}

/* `model` is a tensor that has been read already, or NULL. */
static bool read_raw(const char *path, aiv_tensor_hint hint, const aiv_tensor *model,
                     aiv_tensor *tensor, aiv_error *error) {
    const aiv_dtype dtype = hint.tensor.dtype;
    struct stat status;
    if (!hint.has_dtype) {
        return aiv_fail(error, aiv_whole_file(path),
                        "a raw file has no header; give its type with --dtype");
    }
    if (!hint.has_shape && model != NULL) {
        hint.tensor = aiv_tensor_like(model);
        hint.tensor.dtype = dtype;
    } else if (!hint.has_shape) {
        hint.tensor.rank = 1;
        hint.tensor.shape[0] =
            stat(path, &status) == 0 ? status.st_size * 8 / aiv_dtype_bits(dtype) : 0;
    }
    hint.has_shape = true;
    return aiv_tensor_file_read(path, &hint, tensor, error);
}

static bool check_shape(const compare_files *files, compare_role role, aiv_error *error) {
    const aiv_tensor *actual = &files->tensors[ROLE_ACTUAL];
    const aiv_tensor *other = &files->tensors[role];
    if (files->paths[role] == NULL || aiv_same_shape(actual, other)) {
        return true;
    }
    aiv_error_set(error, aiv_whole_file(files->paths[role]),
                  "its shape is %s, but that of %s is %s", aiv_shape_of(other).text,
                  files->paths[ROLE_ACTUAL], aiv_shape_of(actual).text);
    if (aiv_tensor_count(actual) == aiv_tensor_count(other)) {
        aiv_error_append(error, "; reshape or transpose one of them");
    } else if (role == ROLE_X || role == ROLE_Y) {
        aiv_error_append(error,
                         "; --div needs an operand for each quotient, so broadcast it first");
    }
    return false;
}

bool compare_files_read(compare_files *files, aiv_error *error) {
    const aiv_tensor *model = NULL;
    bool raw[ROLE_COUNT] = {false};
    bool read = true;
    for (compare_role role = ROLE_ACTUAL; read && role < ROLE_COUNT; role++) {
        const char *path = files->paths[role];
        read = path == NULL || aiv_check_regular_file(path, error);
        raw[role] = read && path != NULL && is_raw(path);
        if (read && path != NULL && !raw[role]) {
            read = read_npy(path, files->hints[role], &files->tensors[role], error);
            model = model != NULL ? model : &files->tensors[role];
        }
    }
    for (compare_role role = ROLE_ACTUAL; read && role < ROLE_COUNT; role++) {
        read = (!raw[role] || read_raw(files->paths[role], files->hints[role], model,
                                       &files->tensors[role], error)) &&
               check_shape(files, role, error);
    }
    return read;
}

void compare_files_free(compare_files *files) {
    for (compare_role role = ROLE_ACTUAL; role < ROLE_COUNT; role++) {
        aiv_tensor_free(&files->tensors[role]);
    }
}
