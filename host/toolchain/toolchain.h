/* Building an Ascend C operator folder: first its host half, then a kernel for each dtype set and
 * tiling key. Everything goes through the cache, and the folder's own tree is only read. */
#ifndef AIV_HOST_TOOLCHAIN_TOOLCHAIN_H
#define AIV_HOST_TOOLCHAIN_TOOLCHAIN_H

#include "host/case/case.h"

/* Paths can be opened as they are. */
typedef struct toolchain_request {
    aiv_location at; /* where errors are placed */
    const char *folder;
    const char *chip;    /* as an OpDef names it: "ascend950" or "ascend910b" */
    const char *op;      /* the type, or its snake case; NULL if the folder defines one operator */
    aiv_strings search;  /* more trees to search; without any, those of AIVSIM_SEARCH */
    aiv_strings include; /* include folders, which come before any search */
    aiv_strings sources; /* more host sources, object files and libraries */
    aiv_strings defines; /* NAME or NAME=VALUE, for both halves */
    aiv_strings edits;   /* pairs: a source's real path, and the text to compile in its place */
    const char *entry_file, *entry_function; /* NULL takes those that the folder's files give */
    int32_t jobs;    /* compilers side by side; 0 means one for each processor */
    bool is_covered; /* each basic block of both halves reports that it runs */
    bool verbose;    /* print every choice on standard error */
    bool is_bare;    /* the folder is no operator, and only holds `entry_file` */
} toolchain_request;

/* A folder whose host half is built. */
typedef struct toolchain_operator {
    const char *type;         /* "RowSoftmax" */
    const char *host_library; /* an absolute path, for dlopen */
    const char *entry_file, *entry_function;
    bool auto_sync;          /* as the folder's own files set it */
    bool no_ftz;             /* they give the option --cce-ftz=false */
    aiv_strings chips;       /* those that the OpDef lists */
    int32_t cores_per_block; /* vector cores, for the kernel that was last asked for */
    bool lacks_key;          /* that kernel tests only for other keys */
    struct toolchain_build *build;
} toolchain_operator;

/* Whether `path` is a folder with op_host/ or op_kernel/ in it. */
bool toolchain_is_operator_folder(const char *path);

/* Builds the host half. It is loaded in a child process only. The result lives in `arena`, which
 * the calls below also use; it holds nothing else, so there is no call to close it. A chip that the
 * OpDef lacks is refused, with those that it has. */
toolchain_operator *toolchain_open(aiv_arena *arena, const toolchain_request *request,
                                   aiv_error *error);

/* An input or output, in the numbers of ge::DataType and ge::Format. A list has those of its first
 * member. */
typedef struct toolchain_tensor {
    bool is_present;
    int32_t dtype, format;
} toolchain_tensor;

typedef struct toolchain_variant {
    const toolchain_tensor *tensors; /* one for each input of the OpDef, then for each output */
    uint64_t key;
    bool is_checked; /* raw loads and stores are reported to the checker */
    bool is_deterministic;
} toolchain_variant;

/* The absolute path of the kernel's shared object, or NULL and an error. Several keys may give the
 * same path, so the launch must still pass the key. */
const char *toolchain_kernel(toolchain_operator *op, const toolchain_variant *variant,
                             aiv_error *error);

/* What the text of a kernel shows, whatever part of it is compiled. */
typedef struct toolchain_outline {
    const char *folder; /* the operator's, as a real path */
    const char *text;   /* preprocessed for the variant, with line markers */
    aiv_strings keys;   /* pairs: a key in decimal, and its name or template arguments, or "" */
} toolchain_outline;

const toolchain_outline *toolchain_outline_of(toolchain_operator *op,
                                              const toolchain_variant *variant, aiv_error *error);

/* Compiles and links the kernel with every key, for one dtype set, to see that it builds. */
bool toolchain_check_kernels(toolchain_operator *op, aiv_error *error);

typedef struct toolchain_definition {
    const char *type;
    aiv_strings chips;
} toolchain_definition;

/* The operators that a folder defines, or the one that the request picks. It builds only their
 * OpDefs, and needs no chip. The list ends with a NULL type. */
const toolchain_definition *
toolchain_definitions(aiv_arena *arena, const toolchain_request *request, aiv_error *error);

typedef enum toolchain_field_kind {
    TOOLCHAIN_FIELD_SIGNED,
    TOOLCHAIN_FIELD_UNSIGNED,
    TOOLCHAIN_FIELD_FLOAT,
    TOOLCHAIN_FIELD_BOOL,
    TOOLCHAIN_FIELD_HALF,
    TOOLCHAIN_FIELD_BFLOAT,
    TOOLCHAIN_FIELD_POINTER
} toolchain_field_kind;

/* A number or an array of numbers. Nested structs are flattened: "base.rows", "parts[1].size". */
typedef struct toolchain_field {
    const char *name;
    toolchain_field_kind kind;
    size_t offset, size; /* in bytes; `size` is that of one element */
    size_t count;        /* of an array's elements, in all dimensions; 0 if it is no array */
} toolchain_field;

typedef struct toolchain_struct {
    const char *name;
    size_t size;
    const toolchain_field *fields;
    size_t field_count;
} toolchain_struct;

/* The plain struct of `size` bytes that the tiling filled through GetTilingData<T>() for `key`.
 * It compiles nothing. NULL, and an error that says why, if no one struct fits. */
const toolchain_struct *toolchain_tiling_struct(toolchain_operator *op, uint64_t key, size_t size,
                                                aiv_error *error);

#endif
