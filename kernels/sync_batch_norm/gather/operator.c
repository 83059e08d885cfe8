/* sync_batch_norm_gather_stats_fused and sync_batch_norm_gather_stats. */
#include "kernels/call/require.h"
#include "kernels/sync_batch_norm/checks.h"
#include "kernels/sync_batch_norm/gather/gather.h"
#include "kernels/sync_batch_norm/gather/signature.h"

typedef struct gather_plan {
    aiv_plan plan;
    aiv_gather_tiling tiling;
    aiv_gather_scalars scalars;
} gather_plan;

static aiv_status infer(aiv_call *call) {
    const aiv_tensor *centres = &call->inputs[IN_CENTRES];
    const char *name = call->op->inputs[IN_CENTRES].name;
    if (centres->rank != 2) {
        return aiv_refuse(call, "%s has shape %s, but must be [ranks, channels]", name,
                          aiv_shape_of(centres).text);
    }
    if (aiv_require_shape(call, IN_SPREADS, centres, name) != AIV_OK ||
        aiv_require_vector(call, IN_COUNTS, 0) != AIV_OK ||
        aiv_require_vector(call, IN_RUNNING_MEAN, 1) != AIV_OK ||
        aiv_require_vector(call, IN_RUNNING_VAR, 1) != AIV_OK) {
        return AIV_INVALID;
    }
    for (int32_t i = OUT_MEAN_ALL; i <= OUT_RUNNING_VAR; i++) {
        call->outputs[i] = aiv_tensor_like(&call->inputs[IN_RUNNING_MEAN]);
    }
    return aiv_require_momentum_and_eps(call, call->attrs[ATTR_MOMENTUM].number,
                                        call->attrs[ATTR_EPS].number);
}

static aiv_status tile(aiv_call *call, void *opaque) {
    gather_plan *plan = opaque;
    const int64_t *shape = call->inputs[IN_CENTRES].shape;
    plan->tiling = aiv_tile_gather(shape[0], shape[1], &call->limits);
    plan->scalars = aiv_gather_scalars_of(aiv_gather_attr(call, ATTR_MOMENTUM),
                                          aiv_gather_attr(call, ATTR_EPS));
    plan->plan.variant = aiv_gather_variant_names[plan->tiling.variant];
    return AIV_OK;
}

static void layout(void *opaque) {
    gather_plan *plan = opaque;
    aiv_layout_gather(&plan->tiling, &plan->plan);
    plan->plan.cores = plan->tiling.cores;
    plan->plan.workspace_bytes = plan->tiling.workspace_bytes;
}

static void gather(aiv_core *core, const aiv_args *args, const aiv_gather_method *method) {
    const gather_plan *plan = args->tiling;
    const aiv_gather_job job = {
        .plan = &plan->plan,
        .tiling = &plan->tiling,
        .scalars = plan->scalars,
        .centres = args->inputs[IN_CENTRES],
        .spreads = args->inputs[IN_SPREADS],
        .counts = args->inputs[IN_COUNTS],
        .mean_all = args->outputs[OUT_MEAN_ALL],
        .invstd_all = args->outputs[OUT_INVSTD_ALL],
        .running_mean = {true, args->inputs[IN_RUNNING_MEAN], args->outputs[OUT_RUNNING_MEAN]},
        .running_var = {true, args->inputs[IN_RUNNING_VAR], args->outputs[OUT_RUNNING_VAR]},
        .workspace = args->workspace};
    aiv_gather_statistics(core, &job, method);
}

static void fused_kernel(aiv_core *core, const aiv_args *args) {
    gather(core, args, &aiv_gather_from_moments);
}

static void sums_kernel(aiv_core *core, const aiv_args *args) {
    gather(core, args, &aiv_gather_from_sums);
}

/* A 1 ULP mode under its worst error model spends three roundings. */
static const aiv_output_spec outputs[] = {{.name = "mean_all", .roundings = 16},
                                          {.name = "invstd_all", .roundings = 24},
                                          {.name = "running_mean_out", .roundings = 16},
                                          {.name = "running_var_out", .roundings = 24},
                                          {0}};

static const aiv_plan_field plan_fields[] = {
    AIV_SPLIT_FIELDS(gather_plan, tiling.channels),
    AIV_DERIVED_FIELD("rows", gather_plan, tiling.rows.total),
    AIV_FIELD("rows_per_core", gather_plan, tiling.rows.per_core, 1),
    AIV_FIELD("tile_rows", gather_plan, tiling.rows.chunk, 1),
    {0}};

#define GATHER_OPERATOR                                                                \
    AIV_OPERATOR_HEADER, .outputs = outputs, .variants = aiv_gather_variant_names,     \
                         .plan_fields = plan_fields, .plan_size = sizeof(gather_plan), \
                         .auto_sync = true, .infer = infer, .tile = tile, .layout = layout

static const aiv_input_spec fused_inputs[] = {
    {.name = "mean"},
    {.name = "invstd"},
    {.name = "counts", .dtypes = AIV_DTYPE_BIT(AIV_FLOAT32)},
    {.name = "running_mean"},
    {.name = "running_var"},
    {0}};

static const aiv_attr_spec fused_attrs[] = {
    {.name = "momentum", .kind = AIV_ATTR_FLOAT, .default_number = 0.01},
    {.name = "eps", .kind = AIV_ATTR_FLOAT, .default_number = 1e-5},
    {0}};

static const aiv_site_spec fused_sites[] = {{"mean", AIV_MATH_DIV},
                                            {"std", AIV_MATH_DIV},
                                            {"variance", AIV_MATH_DIV},
                                            {"sqrt", AIV_MATH_SQRT},
                                            {"invstd", AIV_MATH_DIV},
                                            {"unbiased_variance", AIV_MATH_DIV},
                                            {0}};

const aiv_operator aiv_op_sync_batch_norm_gather_stats_fused = {
    GATHER_OPERATOR,
    .name = "sync_batch_norm_gather_stats_fused",
    .summary = "Merges each rank's mean and invstd, and updates the running statistics",
    .inputs = fused_inputs,
    .attrs = fused_attrs,
    .sites = fused_sites,
    .kernel = fused_kernel,
    .reference = aiv_gather_fused_reference};

static const aiv_input_spec sums_inputs[] = {
    {.name = "total_sum"},
    {.name = "total_square_sum"},
    {.name = "sample_count", .dtypes = AIV_DTYPE_BIT(AIV_INT32)},
    {.name = "running_mean"},
    {.name = "running_var"},
    {0}};

static const aiv_attr_spec sums_attrs[] = {
    {.name = "momentum", .kind = AIV_ATTR_FLOAT, .default_number = 0.1},
    {.name = "eps", .kind = AIV_ATTR_FLOAT, .default_number = 1e-5},
    {0}};

static const aiv_site_spec sums_sites[] = {
    {"mean", AIV_MATH_DIV},   {"variance", AIV_MATH_DIV},          {"sqrt", AIV_MATH_SQRT},
    {"invstd", AIV_MATH_DIV}, {"unbiased_variance", AIV_MATH_DIV}, {0}};

const aiv_operator aiv_op_sync_batch_norm_gather_stats = {
    GATHER_OPERATOR,
    .name = "sync_batch_norm_gather_stats",
    .summary = "Merges each rank's sum and sum of squares, and updates the running statistics",
    .inputs = sums_inputs,
    .attrs = sums_attrs,
    .sites = sums_sites,
    .kernel = sums_kernel,
    .reference = aiv_gather_sums_reference};
