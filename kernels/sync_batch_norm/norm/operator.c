/* sync_batch_norm and sync_batch_norm_grad. */
#include "kernels/call/require.h"
#include "kernels/sync_batch_norm/checks.h"
#include "kernels/sync_batch_norm/norm/norm.h"
#include "kernels/sync_batch_norm/norm/signature.h"

#include <inttypes.h>

static aiv_status check_rank_sizes(aiv_call *call) {
    const aiv_attr *sizes = &call->attrs[ATTR_RANK_SIZES];
    const aiv_tensor *x = &call->inputs[IN_X];
    double total = 0;
    for (int64_t rank = 0; rank < sizes->count; rank++) {
        if (sizes->numbers[rank] < 0) {
            return aiv_refuse(call, "rank_sizes[%" PRId64 "] is %.0f, but must not be negative",
                              rank, sizes->numbers[rank]);
        }
        total += sizes->numbers[rank];
    }
    if (sizes->count > 0 && total != (double)x->shape[0]) {
        return aiv_refuse(call,
                          "rank_sizes add up to %.0f, but x of shape %s has %" PRId64 " samples",
                          total, aiv_shape_of(x).text, x->shape[0]);
    }
    return AIV_OK;
}

/* Inputs 1 to `last_vector` have a value for each channel. */
static aiv_status check(aiv_call *call, int32_t last_vector) {
    if (call->inputs[IN_X].rank < 2) {
        return aiv_refuse(call, "x has shape %s, but must be [batch, channels, ...]",
                          aiv_shape_of(&call->inputs[IN_X]).text);
    }
    for (int32_t i = IN_WEIGHT; i <= last_vector; i++) {
        if (aiv_require_vector(call, i, 1) != AIV_OK) {
            return AIV_INVALID;
        }
    }
    if (check_rank_sizes(call) != AIV_OK) {
        return AIV_INVALID;
    }
    return aiv_require_momentum_and_eps(call, call->attrs[ATTR_MOMENTUM].number,
                                        call->attrs[ATTR_EPS].number);
}

static aiv_status infer_forward(aiv_call *call) {
    call->outputs[OUT_Y] = aiv_tensor_like(&call->inputs[IN_X]);
    call->outputs[OUT_RUNNING_MEAN] = aiv_tensor_like(&call->inputs[IN_RUNNING_MEAN]);
    call->outputs[OUT_RUNNING_VAR] = aiv_tensor_like(&call->inputs[IN_RUNNING_VAR]);
    return check(call, IN_RUNNING_VAR);
}

static aiv_status infer_backward(aiv_call *call) {
    call->outputs[OUT_GRAD_X] = aiv_tensor_like(&call->inputs[IN_X]);
    call->outputs[OUT_GRAD_WEIGHT] = aiv_tensor_like(&call->inputs[IN_WEIGHT]);
    call->outputs[OUT_GRAD_BIAS] = aiv_tensor_like(&call->inputs[IN_BIAS]);
    return check(call, IN_BIAS) == AIV_OK
               ? aiv_require_shape(call, IN_GRAD_Y, &call->inputs[IN_X], "x")
               : AIV_INVALID;
}

static aiv_status tile(aiv_call *call, aiv_norm_job *job, bool backward) {
    const aiv_tensor *x = &call->inputs[IN_X];
    const int64_t count = aiv_tensor_count(x);
    const int64_t spatial = count == 0 ? 0 : count / x->shape[0] / x->shape[1];
    aiv_tile_norm(&job->tiling, (aiv_norm_geometry){x->shape[0], x->shape[1], spatial, backward},
                  &call->limits);
    int64_t slices = 0;
    for (int64_t rank = 0; count > 0 && rank < aiv_rank_count(call); rank++) {
        slices += aiv_ceil_div(aiv_rank_size(call, rank), job->tiling.slice_samples);
    }
    aiv_tile_norm_slices(&job->tiling, slices, &call->limits);

    job->scalars =
        aiv_gather_scalars_of(call->attrs[ATTR_MOMENTUM].number, call->attrs[ATTR_EPS].number);
    job->scalars.rank_eps = 0;
    for (int32_t i = IN_X; i <= (backward ? IN_BIAS : IN_RUNNING_VAR); i++) {
        job->has[i] = call->inputs[i].present;
    }
    return AIV_OK;
}

static aiv_status tile_forward(aiv_call *call, void *plan) {
    return tile(call, plan, false);
}

static aiv_status tile_backward(aiv_call *call, void *plan) {
    return tile(call, plan, true);
}

static void layout(void *plan) {
    aiv_layout_norm(plan);
}

static const aiv_attr_spec attrs[] = {
    {.name = "rank_sizes", .kind = AIV_ATTR_INTS, .need = AIV_ATTR_OPTIONAL},
    {.name = "momentum", .kind = AIV_ATTR_FLOAT, .default_number = 0.1},
    {.name = "eps", .kind = AIV_ATTR_FLOAT, .default_number = 1e-5},
    {0}};

static const aiv_plan_field plan_fields[] = {
    AIV_DERIVED_FIELD("group", aiv_norm_plan, group),
    AIV_DERIVED_FIELD("tile_columns", aiv_norm_plan, tile_columns),
    AIV_DERIVED_FIELD("tile_samples", aiv_norm_plan, tile_samples),
    AIV_DERIVED_FIELD("slices", aiv_norm_plan, slices),
    AIV_DERIVED_FIELD("slice_samples", aiv_norm_plan, slice_samples),
    AIV_DERIVED_FIELD("sum_cores", aiv_norm_plan, sums.cores),
    AIV_DERIVED_FIELD("gather_cores", aiv_norm_plan, gather.cores),
    AIV_DERIVED_FIELD("element_cores", aiv_norm_plan, elements.cores),
    {0}};

#define NORM_OPERATOR                                                                      \
    AIV_OPERATOR_HEADER, .attrs = attrs, .variants = aiv_gather_variant_names,             \
                         .plan_fields = plan_fields, .plan_size = sizeof(aiv_norm_job),    \
                         .auto_sync = true, .layout = layout, .kernel = aiv_norm_elements, \
                         .launch = aiv_norm_launch

/* clang-format off */
#define STATISTICS_SITES                                                                         \
    {"rank_mean", AIV_MATH_DIV}, {"rank_variance", AIV_MATH_DIV}, {"rank_sqrt", AIV_MATH_SQRT},  \
    {"rank_invstd", AIV_MATH_DIV}, {"mean", AIV_MATH_DIV}, {"std", AIV_MATH_DIV},                \
    {"variance", AIV_MATH_DIV}, {"sqrt", AIV_MATH_SQRT}, {"invstd", AIV_MATH_DIV}
/* clang-format on */

static const aiv_input_spec forward_inputs[] = {{.name = "x"},
                                                {.name = "weight", .optional = true},
                                                {.name = "bias", .optional = true},
                                                {.name = "running_mean", .optional = true},
                                                {.name = "running_var", .optional = true},
                                                {0}};

static const aiv_output_spec forward_outputs[] = {{.name = "y", .roundings = 32},
                                                  {.name = "running_mean_out", .roundings = 16},
                                                  {.name = "running_var_out", .roundings = 48},
                                                  {0}};

static const aiv_site_spec forward_sites[] = {
    STATISTICS_SITES, {"unbiased_variance", AIV_MATH_DIV}, {0}};

const aiv_operator aiv_op_sync_batch_norm = {
    NORM_OPERATOR,
    .name = "sync_batch_norm",
    .summary = "Training-mode batch norm over a batch that is split among ranks",
    .inputs = forward_inputs,
    .outputs = forward_outputs,
    .sites = forward_sites,
    .infer = infer_forward,
    .tile = tile_forward,
    .reference = aiv_norm_reference};

static const aiv_input_spec backward_inputs[] = {{.name = "x"},
                                                 {.name = "weight", .optional = true},
                                                 {.name = "bias", .optional = true},
                                                 {.name = "grad_y"},
                                                 {0}};

static const aiv_output_spec backward_outputs[] = {{.name = "grad_x", .roundings = 48},
                                                   {.name = "grad_weight", .roundings = 32},
                                                   {.name = "grad_bias", .roundings = 16},
                                                   {0}};

static const aiv_site_spec backward_sites[] = {
    STATISTICS_SITES, {"grad_mean", AIV_MATH_DIV}, {"grad_slope", AIV_MATH_DIV}, {0}};

const aiv_operator aiv_op_sync_batch_norm_grad = {NORM_OPERATOR,
                                                  .name = "sync_batch_norm_grad",
                                                  .summary = "The gradients of sync_batch_norm",
                                                  .inputs = backward_inputs,
                                                  .outputs = backward_outputs,
                                                  .sites = backward_sites,
                                                  .infer = infer_backward,
                                                  .tile = tile_backward,
                                                  .reference = aiv_norm_grad_reference};
