#include "host/tensor/npy.h"

#include "host/tensor/shape.h"
#include "host/yaml/fields.h"
#include "host/yaml/python.h"
#include "vector_isa/numerics/dtypes.h"

#include <inttypes.h>
#include <string.h>

#define MAGIC "\x93NUMPY"

enum { MAGIC_BYTES = 6, MAX_HEADER_BYTES = 65535, HEADER_ALIGNMENT = 64 };

bool aiv_npy_has_magic(FILE *file) {
    char start[MAGIC_BYTES];
    const bool found =
        fread(start, sizeof start, 1, file) == 1 && memcmp(start, MAGIC, sizeof start) == 0;
    rewind(file);
    return found;
}

static bool fail_magic(const char *start, aiv_location at, aiv_error *error) {
    const char *advice = "give raw data the extension .bin, with `shape` and `dtype`";
    if (strncmp(start, "PK", 2) == 0) {
        advice = "it is a zip archive, such as .npz or .pt; save the one array with numpy.save";
    } else if (strncmp(start, "version ", MAGIC_BYTES + 2) == 0) {
        advice = "it looks like a Git LFS pointer; run `git lfs pull`";
    }
    return aiv_fail(error, at, "not a .npy file; %s", advice);
}

static bool read_header_text(FILE *file, aiv_location at, aiv_arena *arena, const char **text,
                             aiv_error *error) {
    char start[MAGIC_BYTES + 2] = {0};
    if (fread(start, 1, sizeof start, file) == 0) {
        return aiv_fail(error, at, "not a .npy file; it is empty");
    }
    if (memcmp(start, MAGIC, MAGIC_BYTES) != 0) {
        return fail_magic(start, at, error);
    }
    const int version = (unsigned char)start[MAGIC_BYTES];
    if (!feof(file) && (version < 1 || version > 3)) {
        return aiv_fail(error, at, ".npy version %d is not supported, only 1 to 3", version);
    }
    uint32_t length = 0;
    const bool has_length = fread(&length, version == 1 ? 2 : 4, 1, file) == 1;
    if (has_length && length > MAX_HEADER_BYTES) {
        return aiv_fail(error, at, "a header of %" PRIu32 " bytes passes the limit of %d", length,
                        MAX_HEADER_BYTES);
    }
    char *header = AIV_NEW(arena, char, has_length ? length + 1 : 1);
    *text = header;
    return (has_length && fread(header, 1, length, file) == length) ||
           aiv_fail(error, at, "the file is truncated: it ends inside its header");
}

bool aiv_npy_is_raw_byte(aiv_dtype dtype) {
    return strcmp(aiv_dtype_info_of(dtype)->numpy, "V1") == 0;
}

static bool read_type(const aiv_node *descr, aiv_stored_tensor *stored, aiv_error *error) {
    const char *code = descr->text;
    stored->big_endian = code[0] == '>';
    code += code[0] != '\0' && strchr("<>|=", code[0]) != NULL;
    if (strcmp(code, "f1") == 0) { /* as ml_dtypes has it saved, though NumPy cannot load it */
        stored->tensor.dtype = AIV_FLOAT8_E5M2;
        stored->names_its_type = true;
        return true;
    }
    for (int i = 0; i < AIV_DTYPE_COUNT; i++) {
        if (strcmp(aiv_dtype_info_of((aiv_dtype)i)->numpy, code) == 0) {
            stored->tensor.dtype = (aiv_dtype)i;
            return true;
        }
    }
    return aiv_fail(
        error, descr->at,
        "the dtype '%s' is not supported; save integers, floats of at most 64 bits, or complex64",
        descr->kind == AIV_NODE_SCALAR ? descr->text : "structured");
}

static bool read_fields(const aiv_node *header, aiv_stored_tensor *stored, aiv_error *error) {
    const aiv_node *descr = aiv_node_get(header, "descr");
    const aiv_node *order = aiv_node_get(header, "fortran_order");
    const aiv_node *shape = aiv_node_get(header, "shape");
    if (descr == NULL || order == NULL || shape == NULL) {
        return aiv_fail(error, header->at, "the .npy header lacks descr, fortran_order or shape");
    }
    *stored = (aiv_stored_tensor){.tensor.present = true};
    return aiv_check_no_repeats(header, error) && read_type(descr, stored, error) &&
           aiv_read_bool(order, "fortran_order", &stored->fortran_order, error) &&
           aiv_read_shape(shape, &stored->tensor, error);
}

bool aiv_npy_read_header(FILE *file, const char *path, aiv_stored_tensor *stored,
                         aiv_error *error) {
    const aiv_location at = aiv_whole_file(path);
    aiv_arena arena = {0};
    const char *text = NULL;
    const aiv_node *header = read_header_text(file, at, &arena, &text, error)
                                 ? aiv_python_parse(&arena, text, at, "the .npy header", error)
                                 : NULL;
    const bool read = header != NULL && read_fields(header, stored, error);
    aiv_arena_clear(&arena);
    return read;
}

void aiv_npy_write_header(FILE *file, const aiv_tensor *tensor) {
    const char *code = aiv_dtype_info_of(tensor->dtype)->numpy;
    const aiv_shape_text shape = aiv_shape_of(tensor);
    char text[sizeof shape.text + 64];
    const int length = snprintf(
        text, sizeof text, "{'descr': '%c%s', 'fortran_order': False, 'shape': (%.*s%s), }",
        aiv_dtype_bytes(tensor->dtype) == 1 ? '|' : '<', code, (int)strlen(shape.text) - 2,
        shape.text + 1, tensor->rank == 1 ? "," : "");
    const int preamble = MAGIC_BYTES + 4;
    const int padded = (int)aiv_align_up(preamble + length + 1, HEADER_ALIGNMENT) - preamble;
    (void)fprintf(file, MAGIC "%c%c%c%c%-*s\n", 1, 0, padded & 0xFF, padded >> 8, padded - 1, text);
}
