/* A validated case. Its memory belongs to its file, until the next aiv_case_file_next. */
#ifndef AIV_CASE_CASE_H
#define AIV_CASE_CASE_H

#include "host/case/sweep.h"
#include "host/judge/rule.h"
#include "host/tensor/file.h"
#include "host/tensor/generate.h"
#include "host/tensor/shared.h"
#include "host/yaml/node.h"
#include "kernels/call/op.h"

/* Ends with NULL, so `items` can serve as an argv. */
typedef struct aiv_strings {
    const char **items;
    size_t count;
} aiv_strings;

typedef enum aiv_source {
    AIV_SOURCE_NONE, /* only a shape or dtype */
    AIV_SOURCE_FILE,
    AIV_SOURCE_VALUES,
    AIV_SOURCE_BITS,
    AIV_SOURCE_CONSTANT,
    AIV_SOURCE_GENERATED,
    AIV_SOURCE_SHARED /* no file can ask for it; see host/run/loan.h */
} aiv_source;

/* An entry of `inputs`, `outputs` or `expect`, or one member of a list there. Binding the case
 * gives it the name and the index of its tensor in the call. */
typedef struct aiv_tensor_spec {
    const char *name; /* NULL for one given by position */
    int32_t param;    /* its position; once bound, its declaration, or -1 for an updated input */
    int32_t member;   /* its place in a list, or -1 */
    int32_t index;
    aiv_location at;
    aiv_tensor_hint hint; /* `dtype`, and `shape` or the shape of the listed values */
    aiv_source source;
    const char *path;
    shared_place place;
    bool is_updated;      /* the kernel may change it in that place */
    const aiv_node *data; /* the value of the source's key */
    aiv_distribution distribution;
    long double a, b; /* these hold every 64-bit integer */
    const long double *planted;
    size_t planted_count;
    bool specials;
    const char *format;     /* or NULL */
    const char *ori_format; /* these two are for the tiling and a TTK golden */
    aiv_tensor ori_shape;
    const char *in_place; /* under `outputs`: the input whose memory it shares, or NULL */
    /* Under `expect` only. */
    bool has_rule;
    judge_rule rule;
    bool unjudged; /* `verify: false` */
} aiv_tensor_spec;

typedef struct aiv_tensor_specs {
    aiv_tensor_spec *items;
    size_t count;
} aiv_tensor_specs;

/* An entry of `expect_tiling`: `variant` has a word, and every other field a number. */
typedef struct aiv_expected_field {
    const char *name;
    aiv_location at;
    const char *word;
    long double value;
} aiv_expected_field;

/* `kernel:`. Paths can be opened as they are. A lone path is the folder, or else the only source.
 */
typedef struct aiv_kernel_spec {
    aiv_location at;
    aiv_strings sources; /* none for a built-in operator */
    aiv_strings include;
    aiv_strings defines; /* NAME or NAME=VALUE */
    bool is_covered;     /* by --coverage, and by no key */
    /* For Ascend C. */
    const char *folder; /* NULL for any other operator */
    aiv_strings search;
    const char *entry, *function; /* or NULL */
    bool has_auto_sync, auto_sync;
} aiv_kernel_spec;

/* `reference`: a command, a Python file, or a built-in operator. */
typedef struct aiv_reference_spec {
    aiv_location at;
    aiv_strings command;    /* as written; empty if there is none */
    const char *python;     /* the file, or NULL */
    const char *function;   /* in it; NULL for TTK's convention */
    const char *folder;     /* to run it in: the case file's */
    const aiv_operator *op; /* or NULL */
    const aiv_node *attrs;  /* for `op`, in place of the case's own; or NULL */
} aiv_reference_spec;

/* How a sweep drew a case. */
typedef struct aiv_drawing {
    aiv_sweep sweep;
    aiv_sizes sizes;
    const aiv_node *pattern; /* the case's tree, with the names still in it */
} aiv_drawing;

typedef struct aiv_case {
    const char *name;
    aiv_location at;
    const aiv_node *tree;       /* after defaults, matrix, --set and sweep */
    const aiv_drawing *drawing; /* NULL without a sweep */
    aiv_arena *arena;           /* for whatever should last as long as the case */

    const char *skip;     /* the reason, or NULL; a skipped case has only the above, and `op` */
    const char *op;       /* NULL only if there is a kernel */
    bool is_for_other_op; /* than its kernel's, which is that reason */
    bool ttk_row;         /* the case is a TTK row for a user's kernel */
    aiv_kernel_spec kernel;
    aiv_reference_spec reference;
    const aiv_device *device;
    uint64_t seed;
    double timeout; /* seconds; 0 for the default */

    /* device, no_ftz, error_model, seed and rules; the rules with a site come last. */
    aiv_options options;
    const aiv_location *rule_positions; /* beside options.rules */

    aiv_limits limits;
    const op_setting *settings;
    size_t setting_count;

    aiv_tensor_specs inputs, outputs, expected;

    bool verify;
    bool has_tolerance;
    judge_rule tolerance;
    const char *standard; /* for outputs with another standard or no rule; or NULL */
    const char *expect_failure, *expect_error; /* or NULL */
    const aiv_expected_field *expect_tiling;
    size_t expect_tiling_count;

    aiv_strings files; /* that it reads: its own, tensors, a profile, kernel sources, scripts */
} aiv_case;

/* Where a top-level key's value was written, or else where the case was. */
aiv_location aiv_case_position(const aiv_case *c, const char *key);

static inline bool aiv_case_has_kernel(const aiv_case *c) {
    return c->kernel.folder != NULL || c->kernel.sources.count > 0;
}

/* Memory that lasts as long as the case. */
op_pool aiv_case_pool(const aiv_case *c);

/* The built-in operator that `op` names. NULL, and an error that suggests one, if there is none. */
const aiv_operator *aiv_case_builtin(const aiv_case *c, aiv_error *error);

/* Starts `call` afresh, with the device, limits, settings, attributes, the inputs' shapes and
 * dtypes, and what the case says of the outputs. It allocates no tensor and reads only files'
 * headers. */
bool aiv_case_bind(aiv_case *c, const op_definition *op, op_call *call, aiv_error *error);
/* Reads a map of attributes into `attrs`, which has one for each of `specs`. */
bool aiv_case_read_attrs(const aiv_case *c, const aiv_node *map, const op_attr_spec *specs,
                         op_attr *attrs, aiv_error *error);

/* The elements of all its inputs and outputs, as far as the case gives their shapes. It needs no
 * operator, and reads only files' headers. */
double aiv_case_element_count(const aiv_case *c);
/* Whether it has no value to compare. Only a TTK row always gives the shapes of its outputs. */
bool aiv_case_is_empty(const aiv_case *c);

/* An input's shape and dtype, without data. */
bool aiv_case_describe_input(const aiv_tensor_spec *spec, aiv_tensor *input, aiv_error *error);
/* The expected shape and dtype, without data. What the case leaves open is the output's own. */
bool aiv_case_describe_expected(const aiv_tensor_spec *spec, const aiv_tensor *output,
                                aiv_tensor *expected, aiv_error *error);
/* Gives its values to a described tensor that has memory. */
bool aiv_case_fill(const aiv_case *c, const aiv_tensor_spec *spec, aiv_tensor *tensor,
                   aiv_error *error);

/* What a bound case expects of the call's output, or NULL. */
const aiv_tensor_spec *aiv_case_expectation(const aiv_case *c, int32_t output);

#endif
