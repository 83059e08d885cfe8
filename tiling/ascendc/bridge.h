/* How C code uses a host library: an operator's op_host sources, linked with this runtime.
 *
 * Load the library, look up AIV_HOST_BRIDGE_SYMBOL, and call it for the table. What the table's
 * functions return belongs to the library. The results of `infer` and `tile` last until the next
 * call of the same function, and everything else until the library is unloaded. One thread at a
 * time may use it. An exception in the user's code is reported here, and never passes through.
 *
 * Link the library so that it exports only that symbol. Otherwise libstdc++ binds to its copies of
 * templates, and it stays loaded, with its static variables.
 *
 * Dtypes and formats are the SDK's numbers (ge::DataType, ge::Format). A chip is named as in
 * AddConfig: "ascend910b" or "ascend950". */
#ifndef TILING_ASCENDC_BRIDGE_H
#define TILING_ASCENDC_BRIDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AIV_HOST_BRIDGE_SYMBOL "aiv_host_bridge"
enum { AIV_HOST_BRIDGE_VERSION = 1, AIV_HOST_MAX_RANK = 25 };

/* ---- Definitions ---- */

typedef enum host_param_type { HOST_REQUIRED, HOST_OPTIONAL, HOST_DYNAMIC } host_param_type;

typedef enum host_attr_kind {
    HOST_ATTR_BOOL,
    HOST_ATTR_INT,
    HOST_ATTR_FLOAT,
    HOST_ATTR_STRING,
    HOST_ATTR_LIST_BOOL,
    HOST_ATTR_LIST_INT,
    HOST_ATTR_LIST_FLOAT,
    HOST_ATTR_LIST_LIST_INT
} host_attr_kind;

/* Of the pointers, only those of its kind are read. A scalar has a count of 1. */
typedef struct host_value {
    host_attr_kind kind;
    size_t count;
    const int64_t *ints; /* bools too; for a list of lists, the rows end to end */
    const float *floats;
    const char *string;
    const size_t *row_sizes; /* a list of lists has `count` rows */
} host_value;

typedef struct host_attr_def {
    const char *name;
    bool required;
    bool has_default; /* if not, `value` gives the kind, and is zero or empty */
    host_value value;
} host_attr_def;

/* What InitValue asks an output to hold before the kernel runs. */
typedef struct host_init_value {
    bool is_set;
    bool is_float; /* `real` holds it, else `integer` */
    int64_t integer;
    double real;
} host_init_value;

typedef struct host_tensor_def {
    const char *name;
    host_param_type param_type;
    const int32_t *dtypes; /* this and the next two have one entry for each column */
    const int32_t *formats;
    const host_init_value *init_values;
    bool value_depend;             /* inference or tiling reads its data */
    bool shape_depends_on_compute; /* an output whose shape the kernel writes */
    int32_t same_as_input;         /* for an output named like an input, that input; else -1 */
} host_tensor_def;

typedef struct host_setting {
    const char *key; /* of ExtendCfgInfo, such as "opFile.value" and "opInterface.value" */
    const char *value;
} host_setting;

typedef struct host_op_def {
    const char *type;
    const char *file;  /* of its OP_ADD */
    const char *error; /* null, or why the definition cannot be used */
    const char *const *chips;
    size_t chip_count;
    bool has_chip;       /* if not, the rest describes the operator without a chip's changes */
    size_t column_count; /* column i, across all tensors, is one legal combination */
    const host_tensor_def *inputs, *outputs;
    size_t input_count, output_count;
    const host_attr_def *attrs;
    size_t attr_count;
    const host_setting *settings;
    size_t setting_count;
} host_op_def;

/* The source files whose registrations are in force for a type; null where there is none. */
typedef struct host_registrations {
    const char *tiling, *tiling_parse, *infer_shape, *infer_dtype;
} host_registrations;

/* ---- Inference and tiling ---- */

typedef struct host_tensor {
    int32_t dtype, format;
    size_t rank;
    int64_t dims[AIV_HOST_MAX_RANK];
    const void *data; /* needed for a value-dependent input; ignored for the others */
    /* Its shape and format before conversion; null if they are these. */
    const struct host_tensor *origin;
} host_tensor;

/* What stands at one declaration: no tensor (an absent optional), one, or a list's members. */
typedef struct host_argument {
    const host_tensor *tensors;
    size_t count;
} host_argument;

typedef struct host_call {
    const char *type, *chip;
    const host_argument *inputs; /* one for each declared input */
    /* One for each declared output. Inference starts from these: give it each output's count,
     * format and first guess of a dtype (its column's), with rank 0. */
    const host_argument *outputs;
    const host_value *attrs; /* one for each declared attribute, of the declared kind */
    uint32_t vector_cores;   /* 0 for the chip's own number */
    uint64_t ub_bytes;       /* what GetCoreMemSize gives for UB; 0 for the chip's own */
    bool deterministic;
    bool verbose; /* also keep the debug and info lines of the log */
} host_call;

typedef enum host_status {
    HOST_OK,
    HOST_REFUSED,        /* the user's function returned a failure; the log says why */
    HOST_THREW,          /* it threw an exception */
    HOST_NOT_REGISTERED, /* there is no such function */
    HOST_INVALID         /* the call, or what the function produced, makes no sense */
} host_status;

typedef enum host_log_level {
    HOST_LOG_DEBUG,
    HOST_LOG_INFO,
    HOST_LOG_WARNING,
    HOST_LOG_ERROR
} host_log_level;

typedef struct host_log_line {
    host_log_level level;
    const char *file; /* empty, with line 0, if the line names no place */
    int line;
    const char *text;
} host_log_line;

typedef struct host_outcome {
    host_status status;
    const char *message; /* one sentence; empty with HOST_OK */
    const host_log_line *log;
    size_t log_count;
} host_outcome;

typedef struct host_inference {
    host_outcome outcome; /* HOST_NOT_REGISTERED if there is no InferShape; dtypes are still set */
    const host_argument *outputs; /* one for each declared output; a size of -1 is unknown */
} host_inference;

typedef struct host_tiling {
    host_outcome outcome;
    uint64_t key;
    uint32_t block_dim, schedule_mode, local_memory_bytes;
    bool need_atomic;
    const uint64_t *workspaces; /* as the tiling gave them, with the reserved 16 MiB */
    size_t workspace_count;
    const void *data;
    size_t data_size;
    /* The declaration that GET_TPL_TILING_KEY last used; null if it was not called. */
    const struct host_template *key_template;
} host_tiling;

/* ---- BEGIN_TILING_DATA_DEF classes ---- */

typedef struct host_field {
    const char *name;
    const char *type; /* "uint32_t", "float" and the like, or the nested class's name */
    size_t offset, element_size;
    size_t count;                     /* of an array; 0 for a scalar or a nested class */
    const struct host_struct *nested; /* or null */
} host_field;

typedef struct host_struct {
    const char *name; /* without its namespace, as the kernel spells it */
    size_t size;
    const host_field *fields;
    size_t field_count;
} host_struct;

/* ---- Template tiling keys ---- */

typedef enum host_template_kind {
    HOST_TEMPLATE_UINT,
    HOST_TEMPLATE_BOOL,
    HOST_TEMPLATE_DTYPE,    /* a number, to the kernel */
    HOST_TEMPLATE_DATATYPE, /* a type, to the kernel: the `kernel_type` of that dtype */
    HOST_TEMPLATE_FORMAT,
    HOST_TEMPLATE_KERNEL_TYPE
} host_template_kind;

typedef struct host_template_param {
    const char *name;
    host_template_kind kind;
    uint32_t bits;
    const uint64_t *values; /* as declared, with ranges expanded */
    size_t value_count;
    /* For ASCENDC_TPL_INPUT(i) and _OUTPUT(i), the tensor whose dtype or format it is; else -1. */
    int32_t input, output;
} host_template_param;

typedef struct host_template {
    const char *name; /* the first argument of ASCENDC_TPL_ARGS_DECL; not always the type */
    const char *file; /* the header that declares it */
    const host_template_param *params;
    size_t param_count;
} host_template;

typedef struct host_template_choice {
    const char *error;         /* null, or why no kernel is built for this key */
    const uint64_t *arguments; /* one for each parameter */
    const char *tiling_struct; /* of ASCENDC_TPL_TILING_STRUCT_SEL, or null */
    int32_t kernel_type;       /* of ASCENDC_TPL_KERNEL_TYPE_SEL, or -1 */
} host_template_choice;

/* ---- The table ---- */

typedef struct host_dtype {
    int32_t code;
    const char *name;        /* "DT_FLOAT16" */
    const char *case_name;   /* "float16", as in case files */
    const char *kernel_type; /* "half"; null if kernels have none */
    uint32_t bits;
} host_dtype;

typedef struct host_bridge {
    uint32_t version;

    /* Call this first. Where a type is defined or registered twice, a file below `folder` wins
     * over the others. Sources are known by __FILE__, so compile them by their absolute paths. */
    void (*prefer_folder)(const char *folder);

    /* Each function that takes an index returns null past the end. */
    const char *(*type_at)(size_t index);                                 /* those with an OP_ADD */
    const host_op_def *(*definition)(const char *type, const char *chip); /* or null */
    host_registrations (*registrations)(const char *type);

    const host_inference *(*infer)(const host_call *call);
    const host_tiling *(*tile)(const host_call *call);

    /* The registered classes and those nested in them, each name once, the nested ones first. */
    const host_struct *(*struct_at)(size_t index);
    /* The class registered for `Type_<key>`, else for `Type`, else null. */
    const host_struct *(*struct_for_key)(const char *type, uint64_t key);
    /* The names given to REGISTER_TILING_DATA_CLASS, such as "Add" and "Add_101". */
    const char *(*struct_registration_at)(size_t index, const host_struct **layout);

    /* Declarations in the preferred folder come first. */
    const host_template *(*template_at)(size_t index);
    /* The result lasts until the next call. A key that ASCENDC_TPL_SEL leaves out is an error. */
    const host_template_choice *(*decode_key)(const host_template *declaration, uint64_t key);
    /* The keys of all the selected combinations, in rising order. They last until the next call.
     * Where a parameter follows a tensor, only the keys that agree with the tensor are built.
     * A faulty declaration has none, and decode_key says why. */
    const uint64_t *(*selected_keys)(const host_template *declaration, size_t *count);

    const host_dtype *(*dtype_at)(size_t index);
    const char *(*format_name)(int32_t format); /* "ND", "NCHW"; null if unknown */
    int32_t (*format_code)(const char *name);   /* -1 if unknown */
} host_bridge;

typedef const host_bridge *host_bridge_function(void);
__attribute__((visibility("default"))) const host_bridge *aiv_host_bridge(void);

#ifdef __cplusplus
}
#endif

#endif
