/* A validated case. Its memory belongs to its file, until the next aiv_case_file_next. */
#ifndef AIV_CASE_CASE_H
#define AIV_CASE_CASE_H

#include "aivsim/operator.h"
#include "host/judge/rule.h"
#include "host/tensor/file.h"
#include "host/tensor/generate.h"
#include "host/yaml/node.h"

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
    AIV_SOURCE_GENERATED
} aiv_source;

/* An entry of `inputs` or `expect`. */
typedef struct aiv_tensor_spec {
    const char *name; /* NULL for one given by position, until the case is bound */
    int32_t index;    /* among the operator's inputs or outputs, once the case is bound */
    aiv_location at;
    aiv_tensor_hint hint; /* `dtype`, and `shape` or the shape of the listed values */
    aiv_source source;
    const char *path;
    const aiv_node *data; /* the value of the source's key */
    aiv_distribution distribution;
    double a, b;
    const double *planted;
    size_t planted_count;
    bool specials;
    /* Under `expect` only. */
    bool has_rule;
    judge_rule rule;
    bool unjudged; /* `verify: false` */
} aiv_tensor_spec;

/* An entry of `expect_tiling`: `variant` has a word, and every other field a number. */
typedef struct aiv_expected_field {
    const char *name;
    aiv_location at;
    const char *word;
    int64_t value;
} aiv_expected_field;

/* `kernel:`. Paths can be opened as they are. A lone path, a .so too, is the only source. */
typedef struct aiv_kernel_spec {
    aiv_location at;
    aiv_strings sources; /* none for a built-in operator */
    aiv_strings include;
    aiv_strings defines; /* NAME or NAME=VALUE */
} aiv_kernel_spec;

/* `reference: {command: [...]}`. */
typedef struct aiv_reference_spec {
    aiv_location at;
    aiv_strings command; /* as written; empty if there is none */
    const char *folder;  /* to run it in: the case file's */
} aiv_reference_spec;

typedef struct aiv_case {
    const char *name;
    aiv_location at;
    const aiv_node *tree; /* after defaults, matrix and --set */
    aiv_arena *arena;     /* for whatever should last as long as the case */

    const char *skip; /* the reason, or NULL; a skipped case has only the above, and `op` */
    const char *op;   /* NULL only if there is a kernel */
    bool ttk_row;     /* the case is a TTK row for a user's kernel */
    aiv_kernel_spec kernel;
    aiv_reference_spec reference;
    const aiv_device *device;
    uint64_t seed;
    double timeout; /* seconds; 0 for the default */

    /* device, no_ftz, error_model, seed and rules; the rules with a site come last. */
    aiv_options options;
    const aiv_location *rule_positions; /* beside options.rules */

    aiv_limits limits;
    const aiv_plan_setting *settings;
    size_t setting_count;

    aiv_tensor_spec *inputs;
    size_t input_count;
    aiv_tensor_spec *expected;
    size_t expected_count;

    bool verify;
    bool has_tolerance;
    judge_rule tolerance;
    const char *expect_failure, *expect_error; /* or NULL */
    const aiv_expected_field *expect_tiling;
    size_t expect_tiling_count;

    aiv_strings files; /* that it reads: its own, tensors, a profile, kernel sources, scripts */
} aiv_case;

/* Where a top-level key's value was written, or else where the case was. */
aiv_location aiv_case_position(const aiv_case *c, const char *key);

/* The built-in operator that `op` names. NULL, and an error that suggests one, if there is none. */
const aiv_operator *aiv_case_builtin(const aiv_case *c, aiv_error *error);

/* Starts `call` afresh, with the device, limits, attributes, and the inputs' shapes and dtypes, and
 * ties `expect` to the outputs. It allocates no tensor and reads only files' headers. */
bool aiv_case_bind(aiv_case *c, const aiv_operator *op, aiv_call *call, aiv_error *error);

/* An input's shape and dtype, without data. */
bool aiv_case_describe_input(const aiv_tensor_spec *spec, aiv_tensor *input, aiv_error *error);
/* Gives the bound inputs their data, for aiv_tensor_free. On failure none has any. */
bool aiv_case_make_inputs(const aiv_case *c, aiv_call *call, aiv_error *error);

/* What a bound case says of an output, or NULL. */
const aiv_tensor_spec *aiv_case_expectation(const aiv_case *c, int32_t output);
/* The expected shape and dtype, without data. What the case leaves open is the output's own. */
bool aiv_case_describe_expected(const aiv_tensor_spec *spec, const aiv_tensor *output,
                                aiv_tensor *expected, aiv_error *error);
/* The same with data, for aiv_tensor_free; the data stays NULL for AIV_SOURCE_NONE. */
bool aiv_case_make_expected(const aiv_case *c, const aiv_tensor_spec *spec,
                            const aiv_tensor *output, aiv_tensor *expected, aiv_error *error);

#endif
