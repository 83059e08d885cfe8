/* The second step of a call: make a plan, apply the caller's settings, and hold it to the limits.
 */
#include "kernels/call/lists.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/numerics/fp_env.h"

#include <inttypes.h>
#include <string.h>

static const aiv_plan_field common_fields[] = {
    AIV_FIELD("cores", aiv_plan, cores, 1),
    AIV_FIELD("workspace_bytes", aiv_plan, workspace_bytes, 0),
    {0},
};

static int64_t lowered(int64_t asked, int64_t available) {
    return asked > 0 ? aiv_lesser(asked, available) : available;
}

static aiv_status settle_limits(aiv_call *call) {
    aiv_limits *limits = &call->limits;
    limits->cores = lowered(limits->cores, call->device->cores);
    limits->ub_bytes =
        aiv_align_down(lowered(limits->ub_bytes, call->device->ub_bytes), AIV_BLOCK_BYTES);
    limits->ub_bytes_with_select = aiv_lesser(limits->ub_bytes, call->device->select_scratch_at);
    if (limits->variant != NULL) {
        const int32_t variant = AIV_FIND(call->op->variants, limits->variant);
        if (variant < 0) {
            return aiv_refuse(
                call, "%s has no tiling variant '%s'; %s", call->op->name, limits->variant,
                aiv_names_advice(AIV_NAMES(call->op->variants), limits->variant).text);
        }
        limits->variant = call->op->variants[variant];
    }
    return AIV_OK;
}

static aiv_status apply(aiv_call *call, const aiv_plan_field *field, int64_t value, void *plan) {
    if (field->derived) {
        return aiv_refuse(call, "the plan field %s follows from the others, so it cannot be set",
                          field->name);
    }
    if (value < field->least) {
        return aiv_refuse(call, "the plan field %s must be at least %" PRId64 ", not %" PRId64,
                          field->name, field->least, value);
    }
    memcpy((char *)plan + field->offset, &value, sizeof value);
    return AIV_OK;
}

/* Applies those of the settings that name one of `fields`. */
static aiv_status apply_all(aiv_call *call, const aiv_plan_field *fields,
                            const aiv_plan_setting *settings, size_t count, void *plan) {
    const aiv_plan_field *own = call->op->plan_fields;
    aiv_status status = AIV_OK;
    for (size_t i = 0; status == AIV_OK && i < count; i++) {
        const char *name = settings[i].field;
        const int32_t index = AIV_FIND(fields, name);
        if (index >= 0) {
            status = apply(call, &fields[index], settings[i].value, plan);
        } else if (AIV_FIND(own, name) < 0 && AIV_FIND(common_fields, name) < 0) {
            status = aiv_refuse(
                call,
                "the plan of %s has no field '%s'; %s (cores and workspace_bytes can be set too)",
                call->op->name, name, aiv_names_advice(AIV_NAMES(own), name).text);
        }
    }
    return status;
}

static aiv_status check_plan(aiv_call *call, const aiv_plan *plan) {
    if (plan->cores < 0 || plan->cores > call->limits.cores) {
        return aiv_refuse(call, "the plan asks for %" PRId64 " cores, but the limit is %" PRId64,
                          plan->cores, call->limits.cores);
    }
    if (plan->cores > 0 && aiv_plan_ub_bytes(plan) > call->limits.ub_bytes) {
        return aiv_refuse(call,
                          "the plan (%s) does not fit UB: it needs %" PRId64
                          " bytes, and the limit is %" PRId64,
                          plan->variant, aiv_plan_ub_bytes(plan), call->limits.ub_bytes);
    }
    if (plan->workspace_bytes < 0) {
        return aiv_refuse(call, "the plan asks for a workspace of %" PRId64 " bytes",
                          plan->workspace_bytes);
    }
    return AIV_OK;
}

static aiv_status tile(aiv_call *call, const aiv_plan_setting *settings, size_t count,
                       aiv_plan *plan) {
    const aiv_operator *op = call->op;
    aiv_status status = settle_limits(call);
    status = status == AIV_OK ? op->tile(call, plan) : status;
    status = status == AIV_OK ? apply_all(call, op->plan_fields, settings, count, plan) : status;
    if (status == AIV_OK && op->layout != NULL) {
        op->layout(plan);
    }
    if (plan->variant == NULL) {
        plan->variant = AIV_LENGTH(op->variants) > 0 ? op->variants[0] : "default";
    }
    /* These come last, since the layout derives them. */
    status = status == AIV_OK ? apply_all(call, common_fields, settings, count, plan) : status;
    return status == AIV_OK ? check_plan(call, plan) : status;
}

aiv_status aiv_call_tile(aiv_call *call, const aiv_plan_setting *settings, size_t setting_count,
                         void *plan) {
    memset(plan, 0, call->op->plan_size);
    const fenv_t callers = aiv_fp_env_enter();
    const aiv_status status = tile(call, settings, setting_count, plan);
    aiv_fp_env_leave(&callers);
    return status;
}
