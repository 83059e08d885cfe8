/* An operator: its signature, shapes, tiling, kernel and reference. Built-in operators and users'
 * own are described alike, and a call goes through aiv_call_infer, aiv_call_tile, aiv_call_run. */
#ifndef AIVSIM_OPERATOR_H
#define AIVSIM_OPERATOR_H

#include "aivsim/kernel.h"
#include "aivsim/sim.h"
#include "aivsim/tiling.h"

enum {
    AIV_ABI_VERSION = 1,
    AIV_MAX_RANK = 8,
    AIV_MAX_TENSORS = 16,
    AIV_MAX_ATTRS = 32,
    AIV_MESSAGE_BYTES = 512
};

/* A host tensor in C order. `data` is NULL while only shapes are being worked out. */
typedef struct aiv_tensor {
    bool present;
    aiv_dtype dtype;
    int32_t rank;
    int64_t shape[AIV_MAX_RANK];
    void *data;
} aiv_tensor;

/* -1 if an axis is negative or the tensor would pass 2^62 bytes. */
AIV_API int64_t aiv_tensor_count(const aiv_tensor *tensor);

AIV_API bool aiv_same_shape(const aiv_tensor *a, const aiv_tensor *b);

static inline double aiv_tensor_get(const aiv_tensor *tensor, int64_t index) {
    return tensor->dtype == AIV_FLOAT32 ? (double)((const float *)tensor->data)[index]
                                        : aiv_load(tensor->dtype, tensor->data, index);
}

/* A present tensor of the same dtype and shape, without data. */
static inline aiv_tensor aiv_tensor_like(const aiv_tensor *tensor) {
    aiv_tensor like = *tensor;
    like.data = NULL;
    return like;
}

/* An attribute is a word or a list of numbers; true and false are 1 and 0. The caller sets `word`,
 * or `numbers` and `count`; aiv_call_infer checks them, and fills in defaults and the rest. */
typedef struct aiv_attr {
    const char *word;
    const double *numbers;
    int64_t count;
    int32_t choice; /* the word's place in the spec's `choices`, or -1 */
    double number;  /* numbers[0], or 0 */
} aiv_attr;

/* The value for one axis, when one number may stand for all. */
static inline double aiv_attr_at(const aiv_attr *attr, int64_t axis) {
    return attr->numbers[attr->count == 1 ? 0 : axis];
}

typedef enum aiv_attr_kind {
    AIV_ATTR_FLOAT,
    AIV_ATTR_INT,
    AIV_ATTR_BOOL,
    AIV_ATTR_CHOICE,
    AIV_ATTR_FLOATS, /* a list, or one number */
    AIV_ATTR_INTS    /* likewise; also a word, if there are `choices` */
} aiv_attr_kind;

typedef enum aiv_attr_need {
    AIV_ATTR_DEFAULTED, /* to default_word if there is one, else to default_number */
    AIV_ATTR_REQUIRED,
    AIV_ATTR_OPTIONAL /* left out, it has no word and a count of 0 */
} aiv_attr_need;

typedef struct aiv_attr_spec {
    const char *name;
    aiv_attr_kind kind;
    aiv_attr_need need;
    double default_number;
    const char *default_word;
    const char *const *choices; /* ends with NULL; letter case is ignored */
} aiv_attr_spec;

#define AIV_DTYPE_BIT(dtype) (1U << (dtype))
#define AIV_FLOATING \
    (AIV_DTYPE_BIT(AIV_FLOAT32) | AIV_DTYPE_BIT(AIV_FLOAT16) | AIV_DTYPE_BIT(AIV_BFLOAT16))

typedef struct aiv_input_spec {
    const char *name;
    /* AIV_DTYPE_BITs. 0 means floating, and the same as every other input that says 0. */
    uint32_t dtypes;
    bool optional;
} aiv_input_spec;

typedef struct aiv_output_spec {
    const char *name;
    /* The default tolerance. An element passes if it is what some value within
     * roundings * max(2^-24 * magnitude, 2^-149) of the reference rounds to. 0 asks for exactness.
     */
    double roundings;
    bool zeroed;       /* starts as zeros */
    const char *alias; /* the input whose memory it shares, or NULL */
} aiv_output_spec;

/* A labelled site, declared so that it can be listed and missed. */
typedef struct aiv_site_spec {
    const char *label;
    aiv_math math;
} aiv_site_spec;

/* An int64_t member of the plan: reported, open to `expect_tiling`, and to `tiling.set` unless it
 * is derived. */
typedef struct aiv_plan_field {
    const char *name;
    size_t offset;
    int64_t least; /* that it may be set to */
    bool derived;
} aiv_plan_field;

#define AIV_FIELD(name, type, member, least) \
    { name, offsetof(type, member), least, false }
#define AIV_DERIVED_FIELD(name, type, member) \
    { name, offsetof(type, member), 0, true }
/* NOLINTBEGIN(bugprone-macro-parentheses): `split` is a member's name. */
#define AIV_SPLIT_FIELDS(type, split)                                                              \
    AIV_DERIVED_FIELD("total", type, split.total), AIV_FIELD("per_core", type, split.per_core, 1), \
        AIV_FIELD("chunk", type, split.chunk, 1), AIV_DERIVED_FIELD("chunks", type, split.chunks), \
        AIV_DERIVED_FIELD("tail", type, split.tail),                                               \
        AIV_DERIVED_FIELD("last_core", type, split.last_core),                                     \
        AIV_DERIVED_FIELD("last_chunks", type, split.last_chunks),                                 \
        AIV_DERIVED_FIELD("last_tail", type, split.last_tail)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct aiv_operator aiv_operator;

/* One use of an operator. Start from zeros. Tensors and attributes are in the descriptor's order.
 */
typedef struct aiv_call {
    const aiv_operator *op;
    const aiv_device *device; /* NULL: ascend950 */
    aiv_tensor inputs[AIV_MAX_TENSORS];
    aiv_tensor outputs[AIV_MAX_TENSORS];
    aiv_attr attrs[AIV_MAX_ATTRS];
    aiv_limits limits; /* upper limits, 0 for none; aiv_call_tile lowers them to the device's */
    char message[AIV_MESSAGE_BYTES];
} aiv_call;

/* Sets the call's message, and returns AIV_INVALID. */
AIV_API aiv_status aiv_refuse(aiv_call *call, const char *format, ...) AIV_PRINTF_LIKE(2, 3);

/* "[2, 3]", for messages. */
typedef struct aiv_shape_text {
    char text[AIV_MAX_RANK * 22 + 3];
} aiv_shape_text;

AIV_API aiv_shape_text aiv_shape_of(const aiv_tensor *tensor);

/* A reference's results for one output; both arrays start as zeros. An element's magnitude is the
 * sum of its absolute terms. One below the value's own size counts as that size. A complex element
 * has two entries, which also count as two in a range. */
typedef struct aiv_golden {
    double *values;
    double *magnitudes;
} aiv_golden;

/* Each list ends with an entry whose name is NULL, and may itself be NULL. */
struct aiv_operator {
    uint32_t size;        /* sizeof(aiv_operator) */
    uint32_t abi_version; /* AIV_ABI_VERSION */
    const char *name;
    const char *summary;
    const aiv_input_spec *inputs;
    const aiv_output_spec *outputs;
    const aiv_attr_spec *attrs;
    const aiv_site_spec *sites;
    const char *const *variants;
    const aiv_plan_field *plan_fields;
    size_t plan_size; /* of a struct whose first member is an aiv_plan */
    bool auto_sync;

    /* Checks shapes and attributes, and describes each output that there will be. */
    aiv_status (*infer)(aiv_call *call);
    /* Fills in a zeroed plan, within call->limits. It must not read the tensors' data. */
    aiv_status (*tile)(aiv_call *call, void *plan);
    /* Optional. Derives the UB map, workspace and derived fields, after any `tiling.set`. */
    void (*layout)(void *plan);
    aiv_kernel *kernel;
    /* Optional, for tables or several launches. `first` is the one launch that would be made. */
    aiv_status (*launch)(aiv_sim *sim, const aiv_call *call, const aiv_launch *first);

    /* At most one of these. The first fills goldens[i] for each present output i. The second fills
     * elements first to first + count - 1 of one output, is called from several threads at once,
     * and lets a tensor of any size be judged in little memory. */
    aiv_status (*reference)(const aiv_call *call, const aiv_golden *goldens);
    aiv_status (*reference_range)(const aiv_call *call, int32_t output, int64_t first,
                                  int64_t count, aiv_golden golden);
};

/* The first two members of a descriptor. */
#define AIV_OPERATOR_HEADER .size = sizeof(aiv_operator), .abi_version = AIV_ABI_VERSION

/* Once in a user's kernel, at file scope: names the descriptor that `kernel:` loads. */
#define AIV_EXPORT_OPERATOR(descriptor)                       \
    AIV_API const aiv_operator *aiv_exported_operator(void);  \
    AIV_API const aiv_operator *aiv_exported_operator(void) { \
        return &(descriptor);                                 \
    }

/* The built-in operators: NULL past the last, or for an unknown name. */
AIV_API const aiv_operator *aiv_operator_at(size_t index);
AIV_API const aiv_operator *aiv_operator_find(const char *name);

typedef struct aiv_plan_setting {
    const char *field;
    int64_t value;
} aiv_plan_setting;

/* Checks the descriptor, inputs and attributes, and describes the outputs. */
AIV_API aiv_status aiv_call_infer(aiv_call *call);
/* `plan` has room for op->plan_size bytes. `cores` and `workspace_bytes` can be set too. */
AIV_API aiv_status aiv_call_tile(aiv_call *call, const aiv_plan_setting *settings,
                                 size_t setting_count, void *plan);
/* A whole run, from aiv_sim_begin to aiv_sim_end, on call->device. Every present tensor has data.
 */
AIV_API aiv_status aiv_call_run(aiv_call *call, const void *plan, aiv_sim *sim,
                                const aiv_options *options);

#endif
