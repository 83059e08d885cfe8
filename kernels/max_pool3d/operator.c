/* max_pool3d and max_pool3d_grad: signatures, shapes and plans. */
#include "kernels/call/require.h"
#include "kernels/max_pool3d/max_pool3d.h"
#include "tiling/max_pool3d.h"

#include <string.h>

enum { SPATIAL_AXES = 3 };

static const char *const AXIS_NAMES[SPATIAL_AXES] = {"D", "H", "W"};

static const aiv_attr_spec attrs[] = {
    [AIV_POOL_KERNEL_SIZE] = {.name = "kernel_size",
                              .kind = AIV_ATTR_INTS,
                              .need = AIV_ATTR_REQUIRED},
    [AIV_POOL_STRIDES] = {.name = "strides", .kind = AIV_ATTR_INTS, .need = AIV_ATTR_OPTIONAL},
    [AIV_POOL_DILATION] = {.name = "dilation", .kind = AIV_ATTR_INTS, .default_number = 1},
    [AIV_POOL_PAD_MODE] = {.name = "pad_mode",
                           .kind = AIV_ATTR_CHOICE,
                           .default_word = "pad",
                           .choices =
                               (const char *const[]){"pad", "valid", "same", "calculated", NULL}},
    [AIV_POOL_PAD_LIST] = {.name = "pad_list", .kind = AIV_ATTR_INTS},
    [AIV_POOL_CEIL_MODE] = {.name = "ceil_mode", .kind = AIV_ATTR_BOOL},
    [AIV_POOL_DATA_FORMAT] = {.name = "data_format",
                              .kind = AIV_ATTR_CHOICE,
                              .default_word = "NCDHW",
                              .choices = (const char *const[]){"NCDHW", "NDHWC", NULL}},
    {0}};

static aiv_status check_pad_list(aiv_call *call) {
    const long long count = call->attrs[AIV_POOL_PAD_LIST].count;
    if (count != 1 && count != 3 && count != 6) {
        return aiv_refuse(call, "pad_list has %lld numbers; it takes 1, 3 or 6", count);
    }
    return aiv_require_int32s(call, AIV_POOL_PAD_LIST, 0);
}

static aiv_status check_list(aiv_call *call, int32_t index) {
    const aiv_attr *attr = &call->attrs[index];
    const aiv_attr *format = &call->attrs[AIV_POOL_DATA_FORMAT];
    if (attr->count > 1 && attr->count != SPATIAL_AXES && attr->count != AIV_POOL_FULL_RANK) {
        return aiv_refuse(call, "%s has %lld numbers; it takes 1, 3 or 5", attrs[index].name,
                          (long long)attr->count);
    }
    const int32_t channel_axis = format->choice == AIV_POOL_NDHWC ? AIV_POOL_FULL_RANK - 1 : 1;
    if (attr->count == AIV_POOL_FULL_RANK &&
        (attr->numbers[0] != 1 || attr->numbers[channel_axis] != 1)) {
        return aiv_refuse(call, "as %s, %s holds %.0f for N and %.0f for C; both must be 1",
                          format->word, attrs[index].name, attr->numbers[0],
                          attr->numbers[channel_axis]);
    }
    return aiv_require_int32s(call, index, 1);
}

/* The batch axis may be missing. */
static int32_t depth_axis(const aiv_call *call) {
    const bool channels_last = call->attrs[AIV_POOL_DATA_FORMAT].choice == AIV_POOL_NDHWC;
    return call->inputs[0].rank - SPATIAL_AXES - (channels_last ? 1 : 0);
}

static aiv_window window_of(const aiv_call *call, int32_t axis) {
    const int32_t strides =
        call->attrs[AIV_POOL_STRIDES].count > 0 ? AIV_POOL_STRIDES : AIV_POOL_KERNEL_SIZE;
    const aiv_attr *pads = &call->attrs[AIV_POOL_PAD_LIST];
    aiv_window window = {.size = call->inputs[0].shape[depth_axis(call) + axis],
                         .taps = aiv_pool_attr_at(call, AIV_POOL_KERNEL_SIZE, axis),
                         .stride = aiv_pool_attr_at(call, strides, axis),
                         .dilation = aiv_pool_attr_at(call, AIV_POOL_DILATION, axis)};
    if (aiv_pool_pads_by_list(call)) {
        window.before = (int64_t)aiv_attr_at(pads, pads->count == 6 ? 2 * axis : axis);
        window.after = (int64_t)aiv_attr_at(pads, pads->count == 6 ? 2 * axis + 1 : axis);
    } else if (call->attrs[AIV_POOL_PAD_MODE].choice == AIV_POOL_SAME) {
        aiv_window_pad_same(&window);
    }
    return window;
}

static aiv_status check_padding(aiv_call *call, const aiv_window *window, int64_t count,
                                int32_t axis) {
    const long long extent = aiv_window_extent(window);
    const bool first_is_padding = window->before >= extent;
    if (count > 0 &&
        (first_is_padding || aiv_window_position(window, count - 1, 0) >= window->size)) {
        return aiv_refuse(call,
                          "on %s, pad_list holds %lld, so a window that spans %lld elements lies "
                          "wholly in the padding",
                          AXIS_NAMES[axis],
                          (long long)(first_is_padding ? window->before : window->after), extent);
    }
    return AIV_OK;
}

static aiv_status describe_axis(aiv_call *call, int32_t axis, aiv_pool_geometry *geometry) {
    aiv_window window = window_of(call, axis);
    const long long extent = aiv_window_extent(&window);
    if (extent > INT32_MAX) {
        return aiv_refuse(call,
                          "on %s, kernel_size and dilation span %lld elements; the most is %d",
                          AXIS_NAMES[axis], extent, INT32_MAX);
    }
    const bool ceil_mode =
        aiv_pool_pads_by_list(call) && call->attrs[AIV_POOL_CEIL_MODE].number != 0;
    const int64_t count = window.size == 0 ? 0 : aiv_window_count(&window, ceil_mode);
    if (count < 1 && window.size > 0) {
        return aiv_refuse(call,
                          "on %s of x %s, a window spans %lld elements (kernel_size %lld, dilation "
                          "%lld), but with padding there are only %lld",
                          AXIS_NAMES[axis], aiv_shape_of(&call->inputs[0]).text, extent,
                          (long long)window.taps, (long long)window.dilation,
                          (long long)window.size + window.before + window.after);
    }
    /* A lone window overlaps no other, and a long stride spares the gradient the search for one. */
    window.stride = count == 1 ? aiv_greater(window.stride, extent) : window.stride;
    geometry->windows[AIV_POOL_D + axis] = window;
    geometry->outputs.on[AIV_POOL_D + axis] = count;
    return check_padding(call, &window, count, axis);
}

static int64_t elements_on(const aiv_tensor *tensor, int32_t first_axis, int32_t end_axis) {
    aiv_tensor part = {.dtype = AIV_UINT8, .rank = end_axis - first_axis};
    memcpy(part.shape, tensor->shape + first_axis, (size_t)part.rank * sizeof part.shape[0]);
    return aiv_tensor_count(&part);
}

static aiv_status check_input(aiv_call *call) {
    const aiv_tensor *x = &call->inputs[0];
    if (x->rank != 4 && x->rank != 5) {
        return aiv_refuse(call, "x is %s; %s takes 5 axes, or 4 without N", aiv_shape_of(x).text,
                          call->attrs[AIV_POOL_DATA_FORMAT].word);
    }
    const int64_t volume = elements_on(x, depth_axis(call), depth_axis(call) + SPATIAL_AXES);
    if (volume < 0 || volume > INT32_MAX) {
        return aiv_refuse(call,
                          "x is %s, whose D * H * W reaches 2^31; the vector unit holds positions "
                          "as int32, so pool it in parts",
                          aiv_shape_of(x).text);
    }
    return AIV_OK;
}

static aiv_status describe(aiv_call *call, aiv_pool_geometry *geometry) {
    const bool valid =
        check_input(call) == AIV_OK && check_list(call, AIV_POOL_KERNEL_SIZE) == AIV_OK &&
        check_list(call, AIV_POOL_STRIDES) == AIV_OK &&
        check_list(call, AIV_POOL_DILATION) == AIV_OK && check_pad_list(call) == AIV_OK &&
        describe_axis(call, 0, geometry) == AIV_OK && describe_axis(call, 1, geometry) == AIV_OK &&
        describe_axis(call, 2, geometry) == AIV_OK;
    if (!valid) {
        return AIV_INVALID;
    }
    const aiv_tensor *x = &call->inputs[0];
    const int64_t planes = elements_on(x, 0, depth_axis(call));
    const int64_t channels = elements_on(x, depth_axis(call) + SPATIAL_AXES, x->rank);
    geometry->windows[0] = (aiv_window){planes, 1, 1, 1, 0, 0};
    geometry->windows[AIV_POOL_AXES - 1] = (aiv_window){channels, 1, 1, 1, 0, 0};
    geometry->outputs.on[0] = planes;
    geometry->outputs.on[AIV_POOL_AXES - 1] = channels;
    geometry->element_bytes = aiv_dtype_bytes(x->dtype);
    return AIV_OK;
}

static aiv_status describe_y(aiv_call *call, aiv_tensor *y) {
    aiv_pool_geometry geometry = {0};
    if (describe(call, &geometry) != AIV_OK) {
        return AIV_INVALID;
    }
    *y = aiv_tensor_like(&call->inputs[0]);
    for (int32_t axis = 0; axis < SPATIAL_AXES; axis++) {
        y->shape[depth_axis(call) + axis] = geometry.outputs.on[AIV_POOL_D + axis];
    }
    return AIV_OK;
}

static aiv_status infer(aiv_call *call) {
    const aiv_status status = describe_y(call, &call->outputs[0]);
    call->outputs[1] = call->outputs[0];
    call->outputs[1].dtype = AIV_INT64;
    return status;
}

static aiv_status infer_grad(aiv_call *call) {
    aiv_tensor y;
    if (describe_y(call, &y) != AIV_OK) {
        return AIV_INVALID;
    }
    call->outputs[0] = aiv_tensor_like(&call->inputs[0]);
    return aiv_require_shape(call, 1, &y, "y");
}

static aiv_status tile(aiv_call *call, void *plan) {
    aiv_pool_geometry geometry = {0};
    const aiv_status status = describe(call, &geometry);
    if (status == AIV_OK) {
        aiv_pool_choose(&geometry, call->inputs[1].present, &call->limits, plan);
    }
    return status;
}

static void lay_out(void *plan) {
    aiv_pool_lay_out(plan);
}

static aiv_status launch_grad(aiv_sim *sim, const aiv_call *call, const aiv_launch *first) {
    (void)call;
    aiv_launch second = *first;
    second.kernel = aiv_pool_route_kernel;
    const aiv_status status = aiv_sim_launch(sim, first);
    return status == AIV_OK ? aiv_sim_launch(sim, &second) : status;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `sweep` is a member's name. */
#define SWEEP_FIELDS(prefix, sweep)                                                      \
    AIV_FIELD(prefix "tile_elements", aiv_pool_plan, sweep.tile_elements, 1),            \
        AIV_FIELD(prefix "patch_taps", aiv_pool_plan, sweep.patch_taps, 1),              \
        AIV_DERIVED_FIELD(prefix "patch_elements", aiv_pool_plan, sweep.patch_elements), \
        AIV_DERIVED_FIELD(prefix "tiles", aiv_pool_plan, sweep.split.total),             \
        AIV_DERIVED_FIELD(prefix "tiles_per_core", aiv_pool_plan, sweep.split.per_core)
/* NOLINTEND(bugprone-macro-parentheses) */

static const char *const variants[] = {"gather", "reduce", NULL};

const aiv_operator aiv_op_max_pool3d = {
    AIV_OPERATOR_HEADER,
    .name = "max_pool3d",
    .summary = "The maximum of each 3-D window, and where it lies",
    .inputs = (const aiv_input_spec[]){{.name = "x"}, {0}},
    .outputs = (const aiv_output_spec[]){{.name = "y"}, {.name = "indices"}, {0}},
    .attrs = attrs,
    .variants = variants,
    .plan_fields = (const aiv_plan_field[]){SWEEP_FIELDS("", search), {0}},
    .plan_size = sizeof(aiv_pool_plan),
    .auto_sync = true,
    .infer = infer,
    .tile = tile,
    .layout = lay_out,
    .kernel = aiv_pool_search_kernel,
    .reference = aiv_pool_reference,
};

const aiv_operator aiv_op_max_pool3d_grad = {
    AIV_OPERATOR_HEADER,
    .name = "max_pool3d_grad",
    .summary = "The gradient of max_pool3d",
    .inputs = (const aiv_input_spec[]){{.name = "x"}, {.name = "grad_y"}, {0}},
    /* At most 8 terms are added without compensation. */
    .outputs = (const aiv_output_spec[]){{.name = "grad_x", .roundings = 8}, {0}},
    .attrs = attrs,
    .variants = variants,
    .plan_fields =
        (const aiv_plan_field[]){SWEEP_FIELDS("", search), SWEEP_FIELDS("grad_", route), {0}},
    .plan_size = sizeof(aiv_pool_plan),
    .auto_sync = true,
    .infer = infer_grad,
    .tile = tile,
    .layout = lay_out,
    .kernel = aiv_pool_search_kernel,
    .launch = launch_grad,
    .reference = aiv_pool_grad_reference,
};
