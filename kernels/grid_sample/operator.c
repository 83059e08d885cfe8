/* The descriptors of grid_sample and grid_sample_grad. */
#include "kernels/call/require.h"
#include "kernels/grid_sample/grid_sample.h"

#include <inttypes.h>

/* The longest chain, bicubic's, has 16 taps whose weights take about 6 roundings on each axis. */
enum { ROUNDINGS = 48 };
enum { COMPENSATED, PLAIN };

static const char *const modes[] = {"bilinear", "nearest", "bicubic", NULL};
static const char *const paddings[] = {"zeros", "border", "reflection", NULL};
static const char *const roundings[] = {"fused", "separate", NULL};
static const char *const accumulations[] = {"compensated", "float32", NULL};

#define CHOICE(attr, words, word) \
    { .name = (attr), .kind = AIV_ATTR_CHOICE, .default_word = (word), .choices = (words) }
#define SAMPLING_ATTRS                                                            \
    CHOICE("mode", modes, "bilinear"), CHOICE("padding_mode", paddings, "zeros"), \
        {.name = "align_corners", .kind = AIV_ATTR_BOOL},                         \
        CHOICE("coordinate_rounding", roundings, "fused")

#define READING_FIELDS                                                  \
    AIV_FIELD("tile", aiv_grid_plan, reading.tile, 1),                  \
        AIV_FIELD("window", aiv_grid_plan, reading.window, 1),          \
        AIV_FIELD("staged_channels", aiv_grid_plan, reading.staged, 1), \
        AIV_DERIVED_FIELD("windows", aiv_grid_plan, reading.windows),   \
        AIV_DERIVED_FIELD("tiles", aiv_grid_plan, reading.tiles)

/* ---- Shapes ---- */

static aiv_tensor shape_of_y(const aiv_call *call) {
    const aiv_tensor *grid = &call->inputs[AIV_GRID_IN_GRID];
    aiv_tensor y = aiv_tensor_like(&call->inputs[AIV_GRID_IN_X]);
    for (int32_t axis = 2; axis < y.rank; axis++) {
        y.shape[axis] = grid->shape[axis - 1];
    }
    return y;
}

/* The elements of one channel of one image; -1 if they are beyond counting. */
static int64_t plane_of(const aiv_tensor *tensor) {
    aiv_tensor plane = *tensor;
    plane.shape[0] = plane.shape[1] = 1;
    return aiv_tensor_count(&plane);
}

static aiv_status check_plane(aiv_call *call) {
    const aiv_tensor *x = &call->inputs[AIV_GRID_IN_X];
    const aiv_tensor y = shape_of_y(call);
    const int64_t plane = plane_of(x);
    if (aiv_tensor_count(&y) < 0 || plane_of(&y) < 0) {
        return aiv_refuse(call, "y would be %s, which is too large", aiv_shape_of(&y).text);
    }
    if (plane == 0 && aiv_tensor_count(&y) > 0) {
        return aiv_refuse(call, "x %s has no pixels to sample", aiv_shape_of(x).text);
    }
    bool too_large = plane < 0 || plane > AIV_GRID_MAX_PLANE;
    for (int32_t axis = 2; axis < x->rank; axis++) {
        too_large = too_large || x->shape[axis] > AIV_GRID_MAX_SIZE;
    }
    if (too_large) {
        return aiv_refuse(call,
                          "x %s is too large: a channel may have %d pixels, and %d along one axis",
                          aiv_shape_of(x).text, AIV_GRID_MAX_PLANE, AIV_GRID_MAX_SIZE);
    }
    return AIV_OK;
}

static aiv_status check_inputs(aiv_call *call) {
    const aiv_tensor *x = &call->inputs[AIV_GRID_IN_X];
    const aiv_tensor *grid = &call->inputs[AIV_GRID_IN_GRID];
    if (x->rank != 4 && x->rank != 5) {
        return aiv_refuse(call, "x must be [N, C, H, W] or [N, C, D, H, W], but is %s",
                          aiv_shape_of(x).text);
    }
    if (grid->rank != x->rank || grid->shape[0] != x->shape[0] ||
        grid->shape[grid->rank - 1] != x->rank - 2) {
        return aiv_refuse(call, "for x %s, grid must be [%" PRId64 ", %s], but is %s",
                          aiv_shape_of(x).text, x->shape[0],
                          x->rank == 4 ? "H, W, 2" : "D, H, W, 3", aiv_shape_of(grid).text);
    }
    if (x->rank == 5 && call->attrs[AIV_GRID_ATTR_MODE].choice == AIV_GRID_BICUBIC) {
        return aiv_refuse(call, "mode bicubic needs a 4-D x, but x is %s", aiv_shape_of(x).text);
    }
    return check_plane(call);
}

static aiv_status infer(aiv_call *call) {
    const aiv_status status = check_inputs(call);
    if (status == AIV_OK) {
        call->outputs[0] = shape_of_y(call);
    }
    return status;
}

static aiv_status infer_grad(aiv_call *call) {
    const aiv_status status = check_inputs(call);
    if (status != AIV_OK) {
        return status;
    }
    const aiv_tensor y = shape_of_y(call);
    call->outputs[AIV_GRID_OUT_GRAD_X] = aiv_tensor_like(&call->inputs[AIV_GRID_IN_X]);
    call->outputs[AIV_GRID_OUT_GRAD_GRID] = aiv_tensor_like(&call->inputs[AIV_GRID_IN_GRID]);
    return aiv_require_shape(call, AIV_GRID_IN_GRAD_Y, &y, "y");
}

/* ---- Plans ---- */

static aiv_grid_geometry geometry_of(const aiv_call *call) {
    const aiv_tensor *x = &call->inputs[AIV_GRID_IN_X];
    const aiv_tensor y = shape_of_y(call);
    const bool gradient = call->inputs[AIV_GRID_IN_GRAD_Y].present;
    aiv_grid_geometry geometry = {
        .batch = x->shape[0],
        .channels = x->shape[1],
        .axes = x->rank - 2,
        .plane = plane_of(x),
        .points = plane_of(&y),
        .element_bytes = aiv_dtype_bytes(x->dtype),
        .mode = (aiv_grid_mode)call->attrs[AIV_GRID_ATTR_MODE].choice,
        .padding = (aiv_grid_padding)call->attrs[AIV_GRID_ATTR_PADDING].choice,
        .align_corners = call->attrs[AIV_GRID_ATTR_ALIGN_CORNERS].number != 0,
        .fused = call->attrs[AIV_GRID_ATTR_ROUNDING].choice == AIV_GRID_FUSED,
        .gradient = gradient,
        .compensated = gradient && call->attrs[AIV_GRID_ATTR_ACCUMULATE].choice == COMPENSATED};
    for (int32_t axis = 0; axis < geometry.axes; axis++) {
        geometry.size[axis] = x->shape[x->rank - 1 - axis];
    }
    return geometry;
}

static aiv_status tile(aiv_call *call, void *plan) {
    aiv_grid_plan *grid_plan = plan;
    grid_plan->geometry = geometry_of(call);
    aiv_grid_tile(grid_plan, &call->limits);
    return AIV_OK;
}

static void layout(void *plan) {
    aiv_grid_layout(plan);
}

static void grad_kernel(aiv_core *core, const aiv_args *args) {
    aiv_grid_grad_grid_kernel(core, args);
    aiv_pipe_barrier(core, AIV_PIPE_ALL);
    aiv_pipe_reset(core);
    aiv_grid_grad_x_kernel(core, args);
}

const aiv_operator aiv_op_grid_sample = {
    AIV_OPERATOR_HEADER,
    .name = "grid_sample",
    .summary = "Samples images or volumes at the points of a grid",
    .inputs = (const aiv_input_spec[]){{.name = "x"}, {.name = "grid"}, {0}},
    .outputs = (const aiv_output_spec[]){{.name = "y", .roundings = ROUNDINGS}, {0}},
    .attrs = (const aiv_attr_spec[]){SAMPLING_ATTRS, {0}},
    .variants = aiv_grid_variants,
    .plan_fields = (const aiv_plan_field[]){READING_FIELDS, {0}},
    .plan_size = sizeof(aiv_grid_plan),
    .auto_sync = true,
    .infer = infer,
    .tile = tile,
    .layout = layout,
    .kernel = aiv_grid_sample_kernel,
    .reference_range = aiv_grid_sample_reference,
};

static const aiv_output_spec grad_outputs[] = {
    {.name = "grad_x", .roundings = ROUNDINGS},
    {.name = "grad_grid", .roundings = ROUNDINGS, .zeroed = true},
    {0},
};

static const aiv_attr_spec grad_attrs[] = {
    SAMPLING_ATTRS,
    CHOICE("accumulate", accumulations, "compensated"),
    {0},
};

static const aiv_plan_field grad_fields[] = {
    READING_FIELDS,
    AIV_FIELD("share_tile", aiv_grid_plan, summing.tile, 1),
    AIV_FIELD("share_channels", aiv_grid_plan, summing.channels, 1),
    AIV_FIELD("band", aiv_grid_plan, summing.band, 1),
    AIV_FIELD("batch_rows", aiv_grid_plan, summing.rows, 1),
    AIV_DERIVED_FIELD("bands", aiv_grid_plan, summing.bands),
    AIV_DERIVED_FIELD("shares", aiv_grid_plan, summing.split.total),
    {0},
};

const aiv_operator aiv_op_grid_sample_grad = {
    AIV_OPERATOR_HEADER,
    .name = "grid_sample_grad",
    .summary = "The gradients of grid_sample",
    .inputs = (const aiv_input_spec[]){{.name = "x"}, {.name = "grid"}, {.name = "grad_y"}, {0}},
    .outputs = grad_outputs,
    .attrs = grad_attrs,
    .variants = aiv_grid_variants,
    .plan_fields = grad_fields,
    .plan_size = sizeof(aiv_grid_plan),
    .auto_sync = true,
    .infer = infer_grad,
    .tile = tile,
    .layout = layout,
    .kernel = grad_kernel,
    .reference = aiv_grid_sample_grad_reference,
};
