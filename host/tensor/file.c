#include "host/tensor/file.h"

#include "host/base/input.h"
#include "host/base/output.h"
#include "host/base/path.h"
#include "host/tensor/convert.h"
#include "host/tensor/memory.h"
#include "host/tensor/npy.h"
#include "host/tensor/shape.h"
#include "vector_isa/numerics/formats.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

typedef struct tensor_file {
    FILE *stream;
    aiv_location at;
    aiv_stored_tensor stored;
    aiv_dtype dtype; /* that it is read as */
    bool is_npy;
} tensor_file;

static bool describe_raw(tensor_file *file, const aiv_tensor_hint *hint, aiv_error *error) {
    if (!hint->has_dtype || !hint->has_shape) {
        return aiv_fail(error, file->at, "a raw file has no header, so it needs shape and dtype");
    }
    file->stored.tensor = aiv_tensor_like(&hint->tensor);
    file->stored.tensor.present = true;
    return true;
}

/* NumPy gives a 4-bit element a byte of its own. */
static bool is_unpacked(const tensor_file *file) {
    return file->is_npy && aiv_dtype_bits(file->stored.tensor.dtype) == 4;
}

/* NumPy lacks the small types, so the header says only that an element is one raw byte. */
static bool name_raw_bytes(tensor_file *file, const aiv_tensor_hint *hint, aiv_error *error) {
    if (!hint->has_dtype || !aiv_npy_is_raw_byte(hint->tensor.dtype)) {
        return aiv_fail(error, file->at,
                        "its elements are single bytes of a type that NumPy does not name; give "
                        "the dtype, such as float8_e4m3fn or int4");
    }
    file->stored.tensor.dtype = hint->tensor.dtype;
    return true;
}

static bool describe_npy(tensor_file *file, const aiv_tensor_hint *hint, aiv_error *error) {
    aiv_tensor *stored = &file->stored.tensor;
    if (!aiv_npy_read_header(file->stream, file->at.file, &file->stored, error)) {
        return false;
    }
    if (hint->has_shape && !aiv_same_shape(stored, &hint->tensor)) {
        return aiv_fail(error, file->at, "its shape is %s, not the %s that was given",
                        aiv_shape_of(stored).text, aiv_shape_of(&hint->tensor).text);
    }
    const bool holds_small_bits = hint->has_dtype && aiv_dtype_is_small_float(hint->tensor.dtype) &&
                                  (stored->dtype == AIV_UINT8 || stored->dtype == AIV_INT8);
    if (holds_small_bits || (aiv_npy_is_raw_byte(stored->dtype) && !file->stored.names_its_type)) {
        return name_raw_bytes(file, hint, error);
    }
    if (!hint->has_dtype || (stored->dtype != AIV_UINT16 && stored->dtype != AIV_INT16)) {
        return true;
    }
    if (hint->tensor.dtype == AIV_BFLOAT16) {
        stored->dtype = AIV_BFLOAT16; /* NumPy lacks the type, so people save a view of the bits */
    }
    return hint->tensor.dtype != AIV_FLOAT16 ||
           aiv_fail(error, file->at,
                    "it holds %s, which could be float16 values or their bits; save it as float16",
                    aiv_dtype_name(stored->dtype));
}

static bool check_size(const tensor_file *file, int64_t file_bytes, aiv_error *error) {
    const aiv_tensor *stored = &file->stored.tensor;
    const int64_t found = file_bytes - ftell(file->stream);
    const int64_t needed = is_unpacked(file) ? aiv_tensor_count(stored) : aiv_tensor_bytes(stored);
    if (found == needed) {
        return true;
    }
    aiv_error_set(error, file->at,
                  "the size is wrong: %" PRId64 " bytes of data, but %s of shape %s takes %" PRId64,
                  found, aiv_dtype_name(stored->dtype), aiv_shape_of(stored).text, needed);
    if (found == file_bytes) {
        aiv_error_append(error, "; check shape and dtype");
    } else {
        aiv_error_append(error, "; %s",
                         found < needed ? "the file is truncated" : "save one array to a file");
    }
    return false;
}

/* The caller closes file->stream if it is set, even on failure. */
static bool open_tensor(const char *path, const aiv_tensor_hint *hint, tensor_file *file,
                        aiv_error *error) {
    static const aiv_tensor_hint nothing_known = {0};
    hint = hint != NULL ? hint : &nothing_known;
    *file = (tensor_file){.at = aiv_whole_file(path)};
    if (!aiv_check_regular_file(path, error)) {
        return false;
    }
    struct stat status;
    file->stream = fopen(path, "rbe");
    if (file->stream == NULL || fstat(fileno(file->stream), &status) != 0) {
        return aiv_fail(error, file->at, "cannot read: %s", strerror(errno));
    }
    file->is_npy = aiv_path_has_extension(path, ".npy") || aiv_npy_has_magic(file->stream);
    if (!(file->is_npy ? describe_npy(file, hint, error) : describe_raw(file, hint, error))) {
        return false;
    }
    file->dtype = hint->has_dtype ? hint->tensor.dtype : file->stored.tensor.dtype;
    return check_size(file, status.st_size, error);
}

static void close_tensor(const tensor_file *file) {
    if (file->stream != NULL) {
        (void)fclose(file->stream);
    }
}

bool aiv_tensor_file_describe(const char *path, const aiv_tensor_hint *hint, aiv_tensor *tensor,
                              aiv_error *error) {
    tensor_file file;
    const bool opened = open_tensor(path, hint, &file, error);
    close_tensor(&file);
    *tensor = file.stored.tensor;
    tensor->dtype = file.dtype;
    return opened;
}

static bool needs_conversion(const tensor_file *file) {
    return file->stored.fortran_order || file->dtype != file->stored.tensor.dtype;
}

static bool read_unpacked(const tensor_file *file, aiv_tensor *tensor, aiv_error *error) {
    const int64_t count = aiv_tensor_count(tensor);
    for (int64_t i = 0; i < count; i++) {
        const int byte = getc(file->stream);
        /* An int4 may have its sign extended. */
        if (byte == EOF || (byte > 0xF && (tensor->dtype != AIV_INT4 || byte < 0xF8))) {
            return aiv_fail(error, aiv_whole_file(NULL),
                            "element %" PRId64
                            " is no %s; a .npy file has one to a byte, and only a raw file has two",
                            i, aiv_dtype_name(tensor->dtype));
        }
        aiv_write_element(tensor->dtype, tensor->data, i, (uint64_t)byte);
    }
    return true;
}

static bool read_stored(const tensor_file *file, aiv_tensor *tensor, aiv_error *error) {
    if (is_unpacked(file)) {
        return read_unpacked(file, tensor, error);
    }
    const size_t bytes = (size_t)aiv_tensor_bytes(tensor);
    if (fread(tensor->data, 1, bytes, file->stream) != bytes) {
        return aiv_fail(error, aiv_whole_file(NULL), "cannot read: %s",
                        feof(file->stream) ? "the file has shrunk" : strerror(errno));
    }
    if (file->stored.big_endian) {
        aiv_tensor_swap_bytes(tensor);
    }
    /* As in NumPy, any byte but 0 is true. */
    for (size_t i = 0; tensor->dtype == AIV_BOOL && i < bytes; i++) {
        ((uint8_t *)tensor->data)[i] = ((const uint8_t *)tensor->data)[i] != 0;
    }
    return true;
}

static bool read_data(const tensor_file *file, aiv_tensor *tensor, aiv_error *error) {
    return aiv_tensor_allocate(tensor, error) && read_stored(file, tensor, error) &&
           (!file->stored.fortran_order || aiv_tensor_from_fortran_order(tensor, error)) &&
           aiv_tensor_convert(tensor, file->dtype, error);
}

bool aiv_tensor_file_read(const char *path, const aiv_tensor_hint *hint, aiv_tensor *tensor,
                          aiv_error *error) {
    tensor_file file;
    const bool opened = open_tensor(path, hint, &file, error);
    *tensor = file.stored.tensor;
    const bool read = opened && (read_data(&file, tensor, error) || aiv_error_wrap(error, file.at));
    close_tensor(&file);
    if (!read) {
        aiv_tensor_free(tensor);
    }
    return read;
}

static bool fill_from(const tensor_file *file, aiv_tensor *tensor, aiv_error *error) {
    if (!needs_conversion(file)) {
        return read_stored(file, tensor, error);
    }
    aiv_tensor converted = file->stored.tensor;
    const bool read = read_data(file, &converted, error);
    if (read) {
        memcpy(tensor->data, converted.data, (size_t)aiv_tensor_bytes(tensor));
    }
    aiv_tensor_free(&converted);
    return read;
}

bool aiv_tensor_file_fill(const char *path, aiv_tensor *tensor, aiv_error *error) {
    const aiv_tensor_hint hint = {true, true, *tensor};
    tensor_file file;
    const bool read = open_tensor(path, &hint, &file, error) &&
                      (fill_from(&file, tensor, error) || aiv_error_wrap(error, file.at));
    close_tensor(&file);
    return read;
}

double aiv_tensor_file_spare_bytes(const char *path, const aiv_tensor *described) {
    const aiv_tensor_hint hint = {true, true, *described};
    aiv_error unused;
    tensor_file file;
    const bool opened = open_tensor(path, &hint, &file, &unused);
    close_tensor(&file);
    if (!opened || !needs_conversion(&file)) {
        return 0;
    }
    const double stored = (double)aiv_tensor_bytes(&file.stored.tensor);
    const double reordering = 2 * stored - (double)aiv_tensor_bytes(described);
    return file.stored.fortran_order && reordering > stored ? reordering : stored;
}

void aiv_tensor_stream_write(FILE *stream, const aiv_tensor *tensor) {
    aiv_npy_write_header(stream, tensor);
    const int64_t bytes = aiv_tensor_bytes(tensor);
    if (aiv_dtype_bits(tensor->dtype) == 4) {
        const int64_t count = aiv_tensor_count(tensor);
        for (int64_t i = 0; i < count; i++) {
            (void)putc((int)aiv_read_element(tensor->dtype, tensor->data, i), stream);
        }
    } else if (bytes > 0) {
        (void)fwrite(tensor->data, 1, (size_t)bytes, stream);
    }
}

bool aiv_tensor_file_write(const char *path, const aiv_tensor *tensor, aiv_error *error) {
    aiv_output output;
    if (!aiv_output_open(&output, path, error)) {
        return false;
    }
    aiv_tensor_stream_write(output.stream, tensor);
    return aiv_output_commit(&output, error);
}
