/* conv2d_transpose and conv2d_transpose_grad: signatures, shapes and plans. */
#include "kernels/call/require.h"
#include "kernels/conv2d_transpose/conv2d_transpose.h"
#include "kernels/conv2d_transpose/reference.h"

#include <inttypes.h>

enum { STRIDE, DILATION, GROUPS, PADDING, OUTPUT_PADDING, DATA_FORMAT };
enum { VALID, SAME };
enum { NCHW, NHWC };

static const aiv_attr_spec attrs[] = {
    {"stride", AIV_ATTR_INTS, .default_number = 1},
    {"dilation", AIV_ATTR_INTS, .default_number = 1},
    {"groups", AIV_ATTR_INT, .default_number = 1},
    {"padding", AIV_ATTR_INTS, .choices = (const char *const[]){"VALID", "SAME", NULL}},
    {"output_padding", AIV_ATTR_INTS, .default_number = 0},
    {"data_format", AIV_ATTR_CHOICE, .default_word = "NCHW",
     .choices = (const char *const[]){"NCHW", "NHWC", NULL}},
    {0}};

static const char *const side_names[] = {"height", "width"};

/* ---- Geometry ---- */

static int64_t attr_at(const aiv_call *call, int attr, int64_t side) {
    return (int64_t)aiv_attr_at(&call->attrs[attr], side);
}

static bool channels_last(const aiv_call *call) {
    return call->attrs[DATA_FORMAT].choice == NHWC;
}

/* Axes count from the end, since N may be missing. */
static int channel_axis(const aiv_call *call) {
    return call->inputs[AIV_CONV_INPUT_X].rank - (channels_last(call) ? 1 : 3);
}

static int side_axis(const aiv_call *call, int side) {
    return call->inputs[AIV_CONV_INPUT_X].rank - (channels_last(call) ? 3 : 2) + side;
}

/* Everything but the size. Under SAME, `after` is negative where the stride passes the extent. */
static aiv_window padded_window(const aiv_call *call, int64_t side) {
    const aiv_attr *padding = &call->attrs[PADDING];
    aiv_window window = {.taps = call->inputs[AIV_CONV_INPUT_WEIGHT].shape[2 + side],
                         .stride = attr_at(call, STRIDE, side),
                         .dilation = attr_at(call, DILATION, side)};
    if (padding->word == NULL) {
        window.before = attr_at(call, PADDING, padding->count == 4 ? 2 * side : side);
        window.after = attr_at(call, PADDING, padding->count == 4 ? 2 * side + 1 : side);
    } else if (padding->choice == SAME) {
        const int64_t total = aiv_window_extent(&window) - window.stride;
        window.before = aiv_greater(total, 0) / 2;
        window.after = total - window.before;
    }
    return window;
}

static aiv_window window_of(const aiv_call *call, int side) {
    const int64_t in = call->inputs[AIV_CONV_INPUT_X].shape[side_axis(call, side)];
    aiv_window window = padded_window(call, side);
    if (in > 0) {
        window.size = aiv_window_position(&window, in - 1, window.taps - 1) + 1 - window.after +
                      attr_at(call, OUTPUT_PADDING, side);
    }
    return window;
}

aiv_conv_geometry aiv_conv_geometry_of(const aiv_call *call) {
    const int64_t *x = call->inputs[AIV_CONV_INPUT_X].shape;
    const int64_t *weight = call->inputs[AIV_CONV_INPUT_WEIGHT].shape;
    const int64_t groups = attr_at(call, GROUPS, 0);
    return (aiv_conv_geometry){.images = call->inputs[AIV_CONV_INPUT_X].rank == 4 ? x[0] : 1,
                               .groups = groups,
                               .in_channels = weight[0] / groups,
                               .out_channels = weight[1],
                               .in_size = {x[side_axis(call, 0)], x[side_axis(call, 1)]},
                               .window = {window_of(call, 0), window_of(call, 1)},
                               .channels_last = channels_last(call)};
}

/* ---- Checks ---- */

static aiv_status check_attr(aiv_call *call, int index) {
    const aiv_attr *attr = &call->attrs[index];
    const int least = index == PADDING || index == OUTPUT_PADDING ? 0 : 1;
    if (attr->word != NULL) {
        return AIV_OK;
    }
    if (attr->count != 1 && attr->count != 2 && !(index == PADDING && attr->count == 4)) {
        return aiv_refuse(call, "%s has %" PRId64 " numbers; give one, [h, w]%s", attrs[index].name,
                          attr->count,
                          index == PADDING ? ", [top, bottom, left, right], VALID or SAME" : "");
    }
    return aiv_require_int32s(call, index, least);
}

static aiv_status check_channels(aiv_call *call) {
    const aiv_tensor *x = &call->inputs[AIV_CONV_INPUT_X];
    const aiv_tensor *weight = &call->inputs[AIV_CONV_INPUT_WEIGHT];
    const aiv_tensor *bias = &call->inputs[AIV_CONV_INPUT_BIAS];
    const int64_t groups = attr_at(call, GROUPS, 0);
    if ((x->rank != 3 && x->rank != 4) || weight->rank != 4) {
        return aiv_refuse(call, "x is %s and weight is %s; both must have 4 axes, or x 3 without N",
                          aiv_shape_of(x).text, aiv_shape_of(weight).text);
    }
    if (x->shape[channel_axis(call)] != weight->shape[0]) {
        return aiv_refuse(call,
                          "x %s has %" PRId64 " channels as %s, but weight %s is for %" PRId64
                          "; weight is [Cin, Cout/groups, kH, kW] in either layout",
                          aiv_shape_of(x).text, x->shape[channel_axis(call)],
                          channels_last(call) ? "NHWC" : "NCHW", aiv_shape_of(weight).text,
                          weight->shape[0]);
    }
    if (weight->shape[0] % groups != 0) {
        return aiv_refuse(call, "%" PRId64 " groups do not divide %" PRId64 " input channels",
                          groups, weight->shape[0]);
    }
    if (weight->shape[1] > INT64_MAX / 2 / groups) {
        return aiv_refuse(call, "weight %s in %" PRId64 " groups has too many output channels",
                          aiv_shape_of(weight).text, groups);
    }
    if (bias->present && (bias->rank != 1 || bias->shape[0] != weight->shape[1] * groups)) {
        return aiv_refuse(call, "bias is %s; it must be [%" PRId64 "], one per output channel",
                          aiv_shape_of(bias).text, weight->shape[1] * groups);
    }
    return AIV_OK;
}

static aiv_status check_side(aiv_call *call, int side) {
    const aiv_tensor *weight = &call->inputs[AIV_CONV_INPUT_WEIGHT];
    const int64_t in = call->inputs[AIV_CONV_INPUT_X].shape[side_axis(call, side)];
    const int64_t stride = attr_at(call, STRIDE, side);
    const int64_t dilation = attr_at(call, DILATION, side);
    const int64_t extra = attr_at(call, OUTPUT_PADDING, side);
    if (weight->shape[2 + side] < 1 || weight->shape[2 + side] > INT32_MAX) {
        return aiv_refuse(call, "weight is %s; the kernel's %s must be from 1 to %d",
                          aiv_shape_of(weight).text, side_names[side], INT32_MAX);
    }
    if (extra >= aiv_greater(stride, dilation)) {
        return aiv_refuse(call,
                          "output_padding %" PRId64 " must be less than stride %" PRId64
                          " or dilation %" PRId64 ", along the %s",
                          extra, stride, dilation, side_names[side]);
    }
    if (in > INT64_MAX / 8 / stride) {
        return aiv_refuse(call, "a %s of %" PRId64 " at stride %" PRId64 " makes y too large",
                          side_names[side], in, stride);
    }
    const aiv_window window = window_of(call, side);
    if (in > 0 && window.size < 1) {
        return aiv_refuse(call,
                          "padding %" PRId64 " and %" PRId64 " leaves the output a %s of %" PRId64,
                          window.before, window.after, side_names[side], window.size);
    }
    return AIV_OK;
}

static aiv_status infer_y(aiv_call *call, aiv_tensor *y) {
    for (int attr = STRIDE; attr <= OUTPUT_PADDING; attr++) {
        if (check_attr(call, attr) != AIV_OK) {
            return AIV_INVALID;
        }
    }
    if (check_channels(call) != AIV_OK || check_side(call, 0) != AIV_OK ||
        check_side(call, 1) != AIV_OK) {
        return AIV_INVALID;
    }
    const aiv_conv_geometry geometry = aiv_conv_geometry_of(call);
    *y = aiv_tensor_like(&call->inputs[AIV_CONV_INPUT_X]);
    y->shape[channel_axis(call)] = geometry.groups * geometry.out_channels;
    y->shape[side_axis(call, 0)] = geometry.window[0].size;
    y->shape[side_axis(call, 1)] = geometry.window[1].size;
    return aiv_tensor_count(y) >= 0
               ? AIV_OK
               : aiv_refuse(call, "y would be %s, which is too large", aiv_shape_of(y).text);
}

static aiv_status infer(aiv_call *call) {
    return infer_y(call, &call->outputs[0]);
}

static aiv_status infer_grad(aiv_call *call) {
    aiv_tensor y = {0};
    if (infer_y(call, &y) != AIV_OK) {
        return AIV_INVALID;
    }
    for (int input = AIV_CONV_INPUT_X; input <= AIV_CONV_INPUT_BIAS; input++) {
        call->outputs[input] = aiv_tensor_like(&call->inputs[input]);
    }
    return aiv_require_shape(call, AIV_CONV_INPUT_GRAD_Y, &y, "y");
}

/* ---- Plans ---- */

static aiv_status tile(aiv_call *call, void *memory) {
    aiv_conv_plan *plan = memory;
    const aiv_conv_geometry geometry = aiv_conv_geometry_of(call);
    plan->has_bias = call->inputs[AIV_CONV_INPUT_BIAS].present;
    aiv_conv_add_pass(plan, &geometry, AIV_CONV_FORWARD, &call->limits);
    return AIV_OK;
}

static aiv_status tile_grad(aiv_call *call, void *plan) {
    const aiv_conv_geometry geometry = aiv_conv_geometry_of(call);
    aiv_conv_add_pass(plan, &geometry, AIV_CONV_GRAD_X, &call->limits);
    aiv_conv_add_pass(plan, &geometry, AIV_CONV_GRAD_WEIGHT, &call->limits);
    if (call->inputs[AIV_CONV_INPUT_BIAS].present) {
        aiv_conv_add_pass(plan, &geometry, AIV_CONV_GRAD_BIAS, &call->limits);
    }
    return AIV_OK;
}

static void layout(void *plan) {
    aiv_conv_layout(plan);
}

#define CHUNK(name, output, axis) AIV_FIELD(name, aiv_conv_plan, passes[output].chunk[axis], 1)
#define COUNTS(prefix, output)                                              \
    AIV_DERIVED_FIELD(prefix "tiles", aiv_conv_plan, passes[output].tiles), \
        AIV_DERIVED_FIELD(prefix "steps", aiv_conv_plan, passes[output].steps)
#define PASS_FIELDS(prefix, output)                                 \
    CHUNK(prefix "groups", output, AIV_CONV_GROUP),                 \
        CHUNK(prefix "in_channels", output, AIV_CONV_IN_CHANNEL),   \
        CHUNK(prefix "out_channels", output, AIV_CONV_OUT_CHANNEL), \
        CHUNK(prefix "tap_rows", output, AIV_CONV_TAP_ROW),         \
        CHUNK(prefix "tap_columns", output, AIV_CONV_TAP_COLUMN),   \
        CHUNK(prefix "images", output, AIV_CONV_IMAGE),             \
        CHUNK(prefix "rows", output, AIV_CONV_ROW),                 \
        CHUNK(prefix "columns", output, AIV_CONV_COLUMN), COUNTS(prefix, output)

/* A chain's worst case, and a few more for the bias and the compensated merges. */
enum { ROUNDINGS = AIV_CONV_CHAIN + 8 };

const aiv_operator aiv_op_conv2d_transpose = {
    AIV_OPERATOR_HEADER,
    .name = "conv2d_transpose",
    .summary = "Transposed 2-D convolution, with groups, dilation and uneven padding",
    .inputs =
        (const aiv_input_spec[]){
            {.name = "x"}, {.name = "weight"}, {.name = "bias", .optional = true}, {0}},
    .outputs = (const aiv_output_spec[]){{"y", .roundings = ROUNDINGS}, {0}},
    .attrs = attrs,
    .variants = aiv_conv_variants,
    .plan_fields = (const aiv_plan_field[]){PASS_FIELDS("", AIV_CONV_FORWARD), {0}},
    .plan_size = sizeof(aiv_conv_plan),
    .auto_sync = true,
    .infer = infer,
    .tile = tile,
    .layout = layout,
    .kernel = aiv_conv_kernel,
    .reference_range = aiv_conv_reference,
};

static const aiv_plan_field grad_fields[] = {PASS_FIELDS("x_", AIV_CONV_GRAD_X),
                                             PASS_FIELDS("weight_", AIV_CONV_GRAD_WEIGHT),
                                             COUNTS("bias_", AIV_CONV_GRAD_BIAS),
                                             {0}};

const aiv_operator aiv_op_conv2d_transpose_grad = {
    AIV_OPERATOR_HEADER,
    .name = "conv2d_transpose_grad",
    .summary = "The gradients of conv2d_transpose",
    .inputs = (const aiv_input_spec[]){{.name = "x"},
                                       {.name = "weight"},
                                       {.name = "bias", .optional = true},
                                       {.name = "grad_y"},
                                       {0}},
    .outputs = (const aiv_output_spec[]){{"grad_x", .roundings = ROUNDINGS},
                                         {"grad_weight", .roundings = ROUNDINGS},
                                         {"grad_bias", .roundings = ROUNDINGS},
                                         {0}},
    .attrs = attrs,
    .variants = aiv_conv_variants,
    .plan_fields = grad_fields,
    .plan_size = sizeof(aiv_conv_plan),
    .auto_sync = true,
    .infer = infer_grad,
    .tile = tile_grad,
    .layout = layout,
    .kernel = aiv_conv_grad_kernel,
    .reference_range = aiv_conv_grad_reference,
};
