/* div, sqrt, rsqrt, reciprocal, exp, ln and cast: signatures, shapes and plans. */
#include "kernels/elementwise/elementwise.h"
#include "vector_isa/numerics/dtypes.h"
#include "vector_isa/numerics/names.h"
#include "vector_isa/numerics/precision.h"

#include <stdio.h>
#include <string.h>

enum { ATTR_TO, ATTR_ROUND_MODE, ATTR_SATURATE };

aiv_arch aiv_elementwise_arch(const aiv_call *call) {
    return call->device == NULL ? AIV_ARCH_3510 : aiv_device_arch(call->device);
}

/* Shapes line up at their last axes. */
static int64_t size_on_axis(const aiv_tensor *input, const aiv_tensor *output, int32_t axis) {
    const int32_t own = axis - (output->rank - input->rank);
    return own < 0 ? 1 : input->shape[own];
}

static aiv_status infer_div(aiv_call *call) {
    const aiv_tensor *x = &call->inputs[0];
    const aiv_tensor *y = &call->inputs[1];
    aiv_tensor z = aiv_tensor_like(x->rank >= y->rank ? x : y);
    for (int32_t axis = 0; axis < z.rank; axis++) {
        const int64_t of_x = size_on_axis(x, &z, axis);
        const int64_t of_y = size_on_axis(y, &z, axis);
        if (of_x != of_y && of_x != 1 && of_y != 1) {
            return aiv_refuse(call,
                              "x %s and y %s do not broadcast: on axis %d from the end, the sizes "
                              "%lld and %lld must be equal, or one must be 1",
                              aiv_shape_of(x).text, aiv_shape_of(y).text, z.rank - axis,
                              (long long)of_x, (long long)of_y);
        }
        z.shape[axis] = of_x == 1 ? of_y : of_x;
    }
    call->outputs[0] = z;
    return AIV_OK;
}

static aiv_status infer_unary(aiv_call *call) {
    call->outputs[0] = aiv_tensor_like(&call->inputs[0]);
    return AIV_OK;
}

static bool has_cast(const aiv_call *call, aiv_dtype to, aiv_round_mode mode) {
    return aiv_cast_exists(aiv_elementwise_arch(call), to, call->inputs[0].dtype, mode);
}

static aiv_round_mode round_mode_of(const aiv_call *call) {
    static const aiv_round_mode nearest[] = {AIV_CAST_RINT, AIV_CAST_NONE, AIV_CAST_ROUND};
    const char *word = call->attrs[ATTR_ROUND_MODE].word;
    aiv_round_mode mode = AIV_CAST_TRUNC;
    if (word != NULL && aiv_round_mode_parse(word, &mode)) {
        return mode;
    }
    for (size_t i = 0; i < sizeof nearest / sizeof *nearest; i++) {
        if (has_cast(call, call->outputs[0].dtype, nearest[i])) {
            return nearest[i];
        }
    }
    return mode;
}

aiv_elementwise_cast aiv_elementwise_cast_of(const aiv_call *call) {
    const aiv_attr *saturate = &call->attrs[ATTR_SATURATE];
    const aiv_dtype to = call->outputs[0].dtype;
    const bool is_float = aiv_dtype_is_float(aiv_dtype_part(to));
    return (aiv_elementwise_cast){to, call->inputs[0].dtype, round_mode_of(call),
                                  .saturates_floats = is_float && saturate->number != 0,
                                  .wraps_integers =
                                      !is_float && saturate->count > 0 && saturate->number == 0};
}

typedef struct word_list {
    char text[192];
} word_list;

static void append(word_list *list, const char *word) {
    const size_t used = strlen(list->text);
    (void)snprintf(list->text + used, sizeof list->text - used, "%s%s", used > 0 ? ", " : "", word);
}

static word_list modes_to(const aiv_call *call, aiv_dtype to) {
    word_list modes = {""};
    for (int mode = 0; mode < AIV_ROUND_MODE_COUNT; mode++) {
        if (has_cast(call, to, (aiv_round_mode)mode)) {
            append(&modes, aiv_round_mode_name((aiv_round_mode)mode));
        }
    }
    return modes;
}

static aiv_status refuse_pair(aiv_call *call, aiv_dtype to) {
    word_list targets = {""};
    for (int dtype = 0; dtype < AIV_DTYPE_COUNT; dtype++) {
        if (modes_to(call, (aiv_dtype)dtype).text[0] != '\0') {
            append(&targets, aiv_dtype_name((aiv_dtype)dtype));
        }
    }
    const char *from = aiv_dtype_name(call->inputs[0].dtype);
    return aiv_refuse(call, "this chip has no Cast from %s to %s; it casts %s to %s", from,
                      aiv_dtype_name(to), from, targets.text);
}

static aiv_status infer_cast(aiv_call *call) {
    aiv_tensor *y = &call->outputs[0];
    *y = aiv_tensor_like(&call->inputs[0]);
    if (!aiv_dtype_parse(call->attrs[ATTR_TO].word, &y->dtype)) {
        return aiv_refuse(call, "to is '%s', which is not a dtype such as float16 or int32",
                          call->attrs[ATTR_TO].word);
    }
    const word_list modes = modes_to(call, y->dtype);
    if (modes.text[0] == '\0') {
        return refuse_pair(call, y->dtype);
    }
    const char *word = call->attrs[ATTR_ROUND_MODE].word;
    aiv_round_mode mode = AIV_CAST_NONE;
    if (word != NULL && !(aiv_round_mode_parse(word, &mode) && has_cast(call, y->dtype, mode))) {
        return aiv_refuse(call, "this chip's Cast from %s to %s has no round_mode %s; it has %s",
                          aiv_dtype_name(call->inputs[0].dtype), aiv_dtype_name(y->dtype), word,
                          modes.text);
    }
    const aiv_elementwise_cast cast = aiv_elementwise_cast_of(call);
    if (cast.wraps_integers && aiv_elementwise_arch(call) == AIV_ARCH_2201) {
        return aiv_refuse(call, "this chip's Cast to an integer always saturates");
    }
    if (aiv_elementwise_in_pairs(cast) && aiv_tensor_count(y) % 2 != 0) {
        return aiv_refuse(
            call, "Cast takes 4-bit elements in pairs, but x has an odd number of elements");
    }
    return AIV_OK;
}

static aiv_elementwise_geometry geometry_of(const aiv_call *call) {
    const aiv_tensor *output = &call->outputs[0];
    aiv_elementwise_geometry geometry = {.inputs = call->inputs[1].present ? 2 : 1,
                                         .rank = output->rank,
                                         .input_bytes = aiv_dtype_bytes(call->inputs[0].dtype),
                                         .output_bytes = aiv_dtype_bytes(output->dtype)};
    for (int32_t axis = 0; axis < output->rank; axis++) {
        geometry.axes[axis].size = output->shape[axis];
        for (int32_t i = 0; i < geometry.inputs; i++) {
            geometry.axes[axis].repeats[i] =
                size_on_axis(&call->inputs[i], output, axis) != output->shape[axis];
        }
    }
    return geometry;
}

static aiv_status tile_math(aiv_call *call, void *plan) {
    aiv_elementwise_job *job = plan;
    aiv_elementwise_geometry geometry = geometry_of(call);
    geometry.widened = call->inputs[0].dtype == AIV_BFLOAT16;
    job->site = call->op->sites[0];
    aiv_elementwise_choose(&geometry, &call->limits, &job->plan);
    return AIV_OK;
}

static aiv_status tile_cast(aiv_call *call, void *plan) {
    aiv_elementwise_job *job = plan;
    aiv_elementwise_geometry geometry = geometry_of(call);
    job->is_cast = true;
    job->cast = aiv_elementwise_cast_of(call);
    if (aiv_elementwise_in_pairs(job->cast)) {
        geometry.rank = 1;
        geometry.axes[0].size = aiv_tensor_count(&call->outputs[0]) / 2;
        geometry.input_bytes = aiv_array_bytes(job->cast.from, 2);
        geometry.output_bytes = aiv_array_bytes(job->cast.to, 2);
    }
    aiv_elementwise_choose(&geometry, &call->limits, &job->plan);
    return AIV_OK;
}

static void lay_out(void *plan) {
    aiv_elementwise_job *job = plan;
    aiv_elementwise_lay_out(&job->plan);
}

static const char *const variants[] = {"elementwise", NULL};
static const aiv_plan_field fields[] = {AIV_DERIVED_FIELD("row", aiv_elementwise_job, plan.row),
                                        AIV_SPLIT_FIELDS(aiv_elementwise_job, plan.split),
                                        {0}};

#define ELEMENTWISE(op_name, op_summary)                                                   \
    AIV_OPERATOR_HEADER, .name = (op_name), .summary = (op_summary), .variants = variants, \
                         .plan_fields = fields, .plan_size = sizeof(aiv_elementwise_job),  \
                         .auto_sync = true, .layout = lay_out, .kernel = aiv_elementwise_kernel

/* The reference states the error that it allows through its magnitudes, so `roundings` is 1. */
const aiv_operator aiv_op_div = {
    ELEMENTWISE("div", "x / y by the Div instruction, with broadcasting"),
    .inputs = (const aiv_input_spec[]){{.name = "x"}, {.name = "y"}, {0}},
    .outputs = (const aiv_output_spec[]){{.name = "z", .roundings = 1}, {0}},
    .sites = (const aiv_site_spec[]){{"quotient", AIV_MATH_DIV}, {0}},
    .infer = infer_div,
    .tile = tile_math,
    .reference_range = aiv_elementwise_math_reference,
};

static const aiv_input_spec unary_inputs[] = {{.name = "x"}, {0}};
static const aiv_output_spec unary_outputs[] = {{.name = "y", .roundings = 1}, {0}};

#define UNARY(op_name, math, op_summary)                                                          \
    {                                                                                             \
        ELEMENTWISE(op_name, op_summary), .inputs = unary_inputs, .outputs = unary_outputs,       \
                                          .sites = (const aiv_site_spec[]){{op_name, math}, {0}}, \
                                          .infer = infer_unary, .tile = tile_math,                \
                                          .reference_range = aiv_elementwise_math_reference       \
    }

const aiv_operator aiv_op_sqrt = UNARY("sqrt", AIV_MATH_SQRT, "The Sqrt instruction");
const aiv_operator aiv_op_rsqrt = UNARY("rsqrt", AIV_MATH_RSQRT, "The Rsqrt instruction");
const aiv_operator aiv_op_reciprocal =
    UNARY("reciprocal", AIV_MATH_RECIPROCAL, "The Reciprocal instruction");
const aiv_operator aiv_op_exp = UNARY("exp", AIV_MATH_EXP, "The Exp instruction");
const aiv_operator aiv_op_ln = UNARY("ln", AIV_MATH_LN, "The Ln instruction");

enum {
    CASTABLE = (AIV_DTYPE_BIT(AIV_DTYPE_COUNT) - 1) &
               ~(AIV_DTYPE_BIT(AIV_UINT64) | AIV_DTYPE_BIT(AIV_BOOL))
};

/* Without `choices`, an attribute takes any word, which leaves the spellings to infer_cast. */
static const aiv_attr_spec cast_attrs[] = {
    [ATTR_TO] = {.name = "to", .kind = AIV_ATTR_CHOICE, .need = AIV_ATTR_REQUIRED},
    [ATTR_ROUND_MODE] = {.name = "round_mode", .kind = AIV_ATTR_CHOICE, .need = AIV_ATTR_OPTIONAL},
    [ATTR_SATURATE] = {.name = "saturate", .kind = AIV_ATTR_BOOL, .need = AIV_ATTR_OPTIONAL},
    {0}};

const aiv_operator aiv_op_cast = {
    ELEMENTWISE("cast", "The Cast instruction, in any of its rounding modes"),
    .inputs = (const aiv_input_spec[]){{.name = "x", .dtypes = CASTABLE}, {0}},
    .outputs = (const aiv_output_spec[]){{.name = "y"}, {0}},
    .attrs = cast_attrs,
    .infer = infer_cast,
    .tile = tile_cast,
    .reference_range = aiv_elementwise_cast_reference,
};
