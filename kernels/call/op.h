/* An operator as the engine sees it: a C descriptor or an Ascend C folder, behind one interface.
 * Unlike the public aiv_call, a call here has any number of tensors, and exact integers. */
#ifndef AIV_KERNELS_CALL_OP_H
#define AIV_KERNELS_CALL_OP_H

#include "aivsim/operator.h"

/* Zeroed memory that is never NULL, and that its owner frees all at once. */
typedef struct op_pool {
    void *(*allocate)(void *owner, size_t count, size_t size);
    void *owner;
} op_pool;

#define OP_NEW(pool, type, count) ((type *)(pool).allocate((pool).owner, count, sizeof(type)))

const char *op_printf(op_pool pool, const char *format, ...) AIV_PRINTF_LIKE(2, 3);

/* A declared input or output. */
typedef struct op_param {
    const char *name;
    bool is_list, is_optional;
    bool host_reads_data; /* an input whose values decide the shapes or the tiling */
    int32_t in_place;     /* of an output: the declared input whose memory it shares, or -1 */
} op_param;

typedef enum op_attr_kind {
    OP_ATTR_FLOAT,
    OP_ATTR_INT,
    OP_ATTR_BOOL,
    OP_ATTR_WORD,
    OP_ATTR_INT_ROWS /* a list of lists */
} op_attr_kind;

typedef struct op_attr_spec {
    const char *name;
    op_attr_kind kind; /* of the value, or of each item of a list */
    bool takes_words;  /* as well as numbers */
} op_attr_spec;

/* A word, or `count` numbers; true and false are 1 and 0. */
typedef struct op_attr {
    bool is_given; /* by the caller, and not a default */
    bool is_list;
    const char *word;
    size_t count;
    const double *numbers;
    const int64_t *integers; /* the same numbers, exactly; NULL unless each is an int64_t */
    const size_t *row_sizes; /* of a list of lists, whose rows lie end to end */
    size_t row_count;
} op_attr;

typedef enum op_shape_source {
    OP_SHAPE_UNKNOWN,
    OP_SHAPE_SUGGESTED, /* it counts only where the operator infers none */
    OP_SHAPE_GIVEN
} op_shape_source;

/* A declared tensor, present or not, or one member of a declared list. */
typedef struct op_tensor {
    aiv_tensor tensor;
    const char *name;   /* "x", or "x[2]" */
    int32_t param;      /* its declaration; -1 for an updated input, among the outputs */
    const char *format; /* NULL: the operator's choice */
    /* Before conversion of the layout, for the tiling; NULL: the tensor's own. */
    const aiv_tensor *origin_shape;
    const char *origin_format;
    /* For outputs. */
    int32_t in_place; /* the call's input whose memory it shares, or -1 */
    op_shape_source shape_source;
    bool has_dtype;         /* the caller has set it */
    bool is_unnamed_update; /* an input that may be updated, though the caller did not name it */
    bool shape_is_computed; /* until the kernel has run, the shape is only the room for it */
} op_tensor;

/* In the order of their declarations. */
typedef struct op_tensors {
    op_tensor *items;
    int32_t count;
} op_tensors;

typedef enum op_field_kind { OP_FIELD_INTEGER, OP_FIELD_FLOAT, OP_FIELD_DOUBLE } op_field_kind;

/* A number of the plan, or an array of them. A long double holds every 64-bit integer. */
typedef struct op_field {
    const char *name;
    op_field_kind kind;
    bool is_array;
    size_t count;
    long double *values;
} op_field;

typedef struct op_setting {
    const char *field;
    long double value;
} op_setting;

/* What a step lacked, for the refusals that callers treat apart. */
typedef enum op_lack {
    OP_LACKS_NOTHING,
    OP_LACKS_SIGNATURE, /* these dtypes or formats */
    OP_LACKS_BLOCKS,    /* the tiling asks for none, though there is work */
    OP_LACKS_KEY        /* the kernel has no entry for the tiling key */
} op_lack;

typedef struct op_definition op_definition;

typedef struct op_call {
    const op_definition *op;
    op_pool pool;
    const aiv_device *device;
    aiv_limits limits;
    const op_setting *settings;
    size_t setting_count;
    bool relabels_formats; /* as in TTK, a tensor's format need not be among the OpDef's */
    op_tensors inputs, outputs;
    op_attr *attrs; /* one for each declaration */

    /* What the steps leave. */
    aiv_plan *plan;
    op_field *fields; /* the plan's, beyond those of an aiv_plan */
    size_t field_count;
    const char *message; /* why the last step failed */
    op_lack lack;
    const char *warning; /* or NULL */
    void *state;         /* the operator's own */
} op_call;

/* A call takes these steps in order. Any status but AIV_OK sets its message. */
typedef struct op_steps {
    /* Checks the inputs and the attributes, and fills in defaults. */
    aiv_status (*check)(op_call *call);
    /* Describes the outputs. Each input that the host reads has its data. */
    aiv_status (*infer)(op_call *call);
    aiv_status (*tile)(op_call *call);
    /* Gets the kernel ready, which may mean compiling it. */
    aiv_status (*prepare)(op_call *call, bool is_checked);
    /* A whole run, which may be repeated. Every present tensor has data, and no input changes. */
    aiv_status (*run)(op_call *call, aiv_sim *sim, const aiv_options *options);
} op_steps;

/* Each list ends with an entry whose name is NULL. */
struct op_definition {
    const char *name;
    const op_param *inputs, *outputs;
    const op_attr_spec *attrs;
    const op_steps *steps;
    /* NULL for Ascend C, whose tensors should come from aiv_sim_malloc. */
    const aiv_operator *descriptor;
};

/* Sets the call's message, and returns AIV_INVALID. */
aiv_status op_refuse(op_call *call, const char *format, ...) AIV_PRINTF_LIKE(2, 3);

/* The present tensors of one declaration. */
op_tensors op_members(op_tensors all, int32_t param);

/* Gives an output the shape of `form`, unless it has one from as firm a source. */
void op_offer_shape(op_tensor *output, const aiv_tensor *form, op_shape_source source);

/* The number that "rows" or "sizes[2]" names, and its field; NULL if there is none. */
long double *op_field_find(const op_call *call, const char *name, const op_field **field);

#endif
