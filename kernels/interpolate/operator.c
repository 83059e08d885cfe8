/* The descriptors of interpolate and interpolate_grad. */
#include "kernels/interpolate/interpolate.h"
#include "kernels/interpolate/kernel.h"
#include "kernels/interpolate/reference.h"
#include "vector_isa/numerics/fp_env.h"

#include <string.h>

/* Per axis: the weight, its product, a run of additions and the compensated sum of the runs. */
enum { ROUNDINGS = 32 };

#define CHOSEN(name, member) AIV_FIELD(name, aiv_resample_plan, member, 1)
#define DERIVED(name, member) AIV_DERIVED_FIELD(name, aiv_resample_plan, member)

static const aiv_plan_field FIELDS[] = {
    CHOSEN("tile_planes", dims[AIV_DIM_PLANES].tile),
    CHOSEN("tile_d", dims[AIV_DIM_D].tile),
    CHOSEN("tile_h", dims[AIV_DIM_H].tile),
    CHOSEN("tile_w", dims[AIV_DIM_W].tile),
    CHOSEN("tile_lanes", dims[AIV_DIM_LANES].tile),
    CHOSEN("taps_d", dims[AIV_DIM_D].taps),
    CHOSEN("taps_h", dims[AIV_DIM_H].taps),
    CHOSEN("taps_w", dims[AIV_DIM_W].taps),
    CHOSEN("taps_lanes", dims[AIV_DIM_LANES].taps),
    CHOSEN("batch", batch),
    CHOSEN("table_bytes", table_bytes),
    DERIVED("tiles", tiles),
    DERIVED("pieces", pieces),
    DERIVED("launches", launches),
    DERIVED("source_plane_step", dims[AIV_DIM_PLANES].source_step),
    DERIVED("target_plane_step", dims[AIV_DIM_PLANES].target_step),
    {0}};

static aiv_status tile(aiv_call *call, void *plan) {
    aiv_resample_plan *resample = plan;
    if (aiv_tensor_count(&call->outputs[0]) == 0) {
        resample->base.variant = aiv_resample_variants[0];
        return AIV_OK;
    }
    const fenv_t callers = aiv_fp_env_enter();
    const aiv_resample_geometry geometry = aiv_interpolate_geometry(call);
    aiv_resample_tile(&geometry, &call->limits, resample);
    aiv_fp_env_leave(&callers);
    if (call->limits.variant != NULL && strcmp(call->limits.variant, resample->base.variant) != 0) {
        return aiv_refuse(call,
                          "variant %s takes at most %d contiguous channels, counting trailing axes "
                          "that keep their size; for x of shape %s use %s",
                          call->limits.variant, AIV_RESAMPLE_MOST_GATHERED,
                          aiv_shape_of(&call->inputs[AIV_INTERPOLATE_X]).text,
                          resample->base.variant);
    }
    return AIV_OK;
}

static void layout(void *plan) {
    const fenv_t callers = aiv_fp_env_enter();
    aiv_resample_layout(plan);
    aiv_fp_env_leave(&callers);
}

#define RESAMPLING                                                                        \
    AIV_OPERATOR_HEADER, .variants = aiv_resample_variants, .plan_fields = FIELDS,        \
                         .plan_size = sizeof(aiv_resample_plan), .auto_sync = true,       \
                         .infer = aiv_interpolate_infer, .tile = tile, .layout = layout,  \
                         .kernel = aiv_resample_kernel, .launch = aiv_interpolate_launch, \
                         .reference_range = aiv_interpolate_reference

const aiv_operator aiv_op_interpolate = {
    RESAMPLING,
    .name = "interpolate",
    .summary = "Resizes 1 to 3 spatial axes: nearest, linear, bicubic or area",
    .inputs = (const aiv_input_spec[]){{.name = "x"}, {0}},
    .outputs = (const aiv_output_spec[]){{.name = "y", .roundings = ROUNDINGS}, {0}},
    .attrs = aiv_interpolate_grad_attrs + 1,
};

const aiv_operator aiv_op_interpolate_grad = {
    RESAMPLING,
    .name = "interpolate_grad",
    .summary = "The gradient of interpolate, with compensated sums",
    .inputs = (const aiv_input_spec[]){{.name = "x"}, {.name = "grad_y"}, {0}},
    .outputs = (const aiv_output_spec[]){{.name = "grad_x", .roundings = ROUNDINGS}, {0}},
    .attrs = aiv_interpolate_grad_attrs,
};
