/* The attributes of interpolate, their checks, and the shapes that they give. */
#include "kernels/call/require.h"
#include "kernels/interpolate/interpolate.h"
#include "vector_isa/numerics/fp_env.h"

#include <inttypes.h>
#include <math.h>

typedef enum attr_id {
    ACCUMULATE,
    SIZE,
    SCALE_FACTOR,
    SCALE_DTYPE,
    MODE,
    ALIGN_CORNERS,
    ALIGN_MODE,
    DATA_FORMAT
} attr_id;

/* Beyond this, float64 no longer holds an index plus a half. */
static const double LONGEST_AXIS = 0x1p51;

static const char *const MODE_NAMES[] = {"nearest",   "nearest-exact", "linear", "bilinear",
                                         "trilinear", "bicubic",       "area",   NULL};

/* In the order of their names. */
static const struct {
    aiv_axis_rule rule;
    int32_t axes; /* 0 for any number */
} MODES[] = {{AIV_AXIS_NEAREST, 0}, {AIV_AXIS_NEAREST_EXACT, 0}, {AIV_AXIS_LINEAR, 1},
             {AIV_AXIS_LINEAR, 2},  {AIV_AXIS_LINEAR, 3},        {AIV_AXIS_CUBIC, 2},
             {AIV_AXIS_AREA, 0}};

/* Channels first, then last. Only that counts: Paddle says NCHW or NHWC at any rank. */
static const char *const FORMATS[] = {"NCW", "NCHW", "NCDHW", "NWC", "NHWC", "NDHWC", NULL};
static const char *const SCALE_DTYPES[] = {"float64", "float32", "fp64", "fp32",
                                           "double",  "float",   NULL};
static const char *const ACCUMULATIONS[] = {"compensated", "float32", NULL};

const aiv_attr_spec aiv_interpolate_grad_attrs[] = {
    {.name = "accumulate",
     .kind = AIV_ATTR_CHOICE,
     .default_word = "compensated",
     .choices = ACCUMULATIONS},
    {.name = "size", .kind = AIV_ATTR_INTS, .need = AIV_ATTR_OPTIONAL},
    {.name = "scale_factor", .kind = AIV_ATTR_FLOATS, .need = AIV_ATTR_OPTIONAL},
    {.name = "scale_dtype",
     .kind = AIV_ATTR_CHOICE,
     .default_word = "float64",
     .choices = SCALE_DTYPES},
    {.name = "mode", .kind = AIV_ATTR_CHOICE, .default_word = "nearest", .choices = MODE_NAMES},
    {.name = "align_corners", .kind = AIV_ATTR_BOOL},
    {.name = "align_mode", .kind = AIV_ATTR_INT},
    {.name = "data_format", .kind = AIV_ATTR_CHOICE, .need = AIV_ATTR_OPTIONAL, .choices = FORMATS},
    {0}};

static const aiv_attr *attr(const aiv_call *call, attr_id id) {
    return &call->attrs[aiv_interpolate_is_grad(call) ? id : id - 1];
}

static const aiv_tensor *x_of(const aiv_call *call) {
    return &call->inputs[AIV_INTERPOLATE_X];
}

static int32_t axis_count(const aiv_call *call) {
    return x_of(call)->rank - 2;
}

static bool channels_last(const aiv_call *call) {
    const aiv_attr *format = attr(call, DATA_FORMAT);
    return format->word != NULL && format->choice >= AIV_RESAMPLE_AXES;
}

static int32_t first_axis(const aiv_call *call) {
    return channels_last(call) ? 1 : 2;
}

static double in_scale_dtype(const aiv_call *call, double value) {
    return attr(call, SCALE_DTYPE)->choice % 2 == 1 ? (double)(float)value : value;
}

/* 0 where the size was given instead. */
static double scale_of(const aiv_call *call, int32_t axis) {
    const aiv_attr *scale = attr(call, SCALE_FACTOR);
    return scale->count == 0 ? 0 : in_scale_dtype(call, aiv_attr_at(scale, axis));
}

static double output_size(const aiv_call *call, int32_t axis) {
    if (attr(call, SIZE)->count > 0) {
        return aiv_attr_at(attr(call, SIZE), axis);
    }
    const double in = (double)x_of(call)->shape[first_axis(call) + axis];
    return floor(in_scale_dtype(call, in * scale_of(call, axis)));
}

static aiv_status check_rank(aiv_call *call) {
    const int32_t axes = axis_count(call);
    const aiv_shape_text shape = aiv_shape_of(x_of(call));
    const int32_t mode = attr(call, MODE)->choice;
    if (axes < 1 || axes > AIV_RESAMPLE_AXES) {
        return aiv_refuse(
            call, "x must have a batch, channels and 1 to 3 spatial axes, but its shape is %s",
            shape.text);
    }
    if (MODES[mode].axes != 0 && MODES[mode].axes != axes) {
        return aiv_refuse(call, "mode %s needs x of rank %d, but its shape is %s", MODE_NAMES[mode],
                          MODES[mode].axes + 2, shape.text);
    }
    return AIV_OK;
}

static aiv_status check_attrs(aiv_call *call) {
    const int64_t sizes = attr(call, SIZE)->count;
    const int64_t scales = attr(call, SCALE_FACTOR)->count;
    const double align_mode = attr(call, ALIGN_MODE)->number;
    const int32_t mode = attr(call, MODE)->choice;
    if ((sizes > 0) == (scales > 0)) {
        return aiv_refuse(call, "give either size or scale_factor%s",
                          sizes > 0 ? ", not both" : "");
    }
    if (sizes + scales != 1 && sizes + scales != axis_count(call)) {
        return aiv_refuse(call, "%s has %" PRId64 " numbers, but x of shape %s has %d spatial axes",
                          sizes > 0 ? "size" : "scale_factor", sizes + scales,
                          aiv_shape_of(x_of(call)).text, axis_count(call));
    }
    if (align_mode != 0 && align_mode != 1) {
        return aiv_refuse(call, "align_mode must be 0 or 1, not %.17g", align_mode);
    }
    if (attr(call, ALIGN_CORNERS)->number != 0 && MODES[mode].axes == 0) {
        return aiv_refuse(call, "align_corners applies to the linear modes and bicubic, not to %s",
                          MODE_NAMES[mode]);
    }
    return AIV_OK;
}

static bool has_no_planes(const aiv_call *call) {
    const aiv_tensor *x = x_of(call);
    return x->shape[0] == 0 || x->shape[channels_last(call) ? x->rank - 1 : 1] == 0;
}

static aiv_status resize_axis(aiv_call *call, int32_t axis, int64_t *size) {
    const aiv_attr *scales = attr(call, SCALE_FACTOR);
    const double scale = scale_of(call, axis);
    if (scales->count > 0 && !(scale > 0 && isfinite(scale))) {
        return aiv_refuse(call, "scale_factor must be positive and finite, not %g",
                          aiv_attr_at(scales, axis));
    }
    const double out = output_size(call, axis);
    const char *fault = NULL;
    if (out > LONGEST_AXIS || (double)*size > LONGEST_AXIS) {
        fault = "an axis holds at most 2^51 elements";
    } else if (out < 0 || (out == 0 && *size > 0 && !has_no_planes(call))) {
        fault = "the output size must be at least 1";
    } else if (out > 0 && *size == 0 && !has_no_planes(call)) {
        fault = "there is nothing to interpolate from";
    }
    if (fault != NULL) {
        return aiv_refuse(call, "spatial axis %d of x would go from %" PRId64 " to %.17g: %s", axis,
                          *size, out, fault);
    }
    *size = (int64_t)out;
    return AIV_OK;
}

aiv_status aiv_interpolate_infer(aiv_call *call) {
    aiv_status status = check_rank(call);
    status = status == AIV_OK ? check_attrs(call) : status;
    aiv_tensor y = aiv_tensor_like(x_of(call));
    const fenv_t callers = aiv_fp_env_enter();
    for (int32_t axis = 0; status == AIV_OK && axis < axis_count(call); axis++) {
        status = resize_axis(call, axis, &y.shape[first_axis(call) + axis]);
    }
    aiv_fp_env_leave(&callers);
    if (status != AIV_OK) {
        return status;
    }
    const bool grad = aiv_interpolate_is_grad(call);
    call->outputs[0] = grad ? aiv_tensor_like(x_of(call)) : y;
    return grad ? aiv_require_shape(call, AIV_INTERPOLATE_GRAD_Y, &y, "y") : AIV_OK;
}

static aiv_axis_map axis_map(const aiv_call *call, int32_t axis) {
    const bool grad = aiv_interpolate_is_grad(call);
    const aiv_tensor *y = grad ? &call->inputs[AIV_INTERPOLATE_GRAD_Y] : &call->outputs[0];
    aiv_axis_map map = {.rule = MODES[attr(call, MODE)->choice].rule,
                        .alignment = AIV_ALIGN_EDGES,
                        .in = x_of(call)->shape[first_axis(call) + axis],
                        .out = y->shape[first_axis(call) + axis],
                        .scale = scale_of(call, axis),
                        .transposed = grad};
    if (attr(call, ALIGN_CORNERS)->number != 0) {
        map.alignment = AIV_ALIGN_CORNERS;
    } else if (attr(call, ALIGN_MODE)->number != 0) {
        map.alignment = AIV_ALIGN_ORIGINS;
    }
    return map;
}

aiv_resample_geometry aiv_interpolate_geometry(const aiv_call *call) {
    const aiv_tensor *x = x_of(call);
    const bool last = channels_last(call);
    aiv_resample_geometry geometry = {.planes = last ? x->shape[0] : x->shape[0] * x->shape[1],
                                      .channels = last ? x->shape[x->rank - 1] : 1,
                                      .element_bytes = aiv_dtype_bytes(x->dtype),
                                      .compensated = !aiv_interpolate_is_grad(call) ||
                                                     attr(call, ACCUMULATE)->choice == 0};
    const int32_t missing = AIV_RESAMPLE_AXES - axis_count(call);
    for (int32_t i = 0; i < AIV_RESAMPLE_AXES; i++) {
        const aiv_axis_map unit = {.rule = AIV_AXIS_COPY, .in = 1, .out = 1};
        geometry.axes[i] = i < missing ? unit : axis_map(call, i - missing);
    }
    return geometry;
}
