/* The last step of a call: bind its tensors to GM, and launch. */
#include "kernels/call/lists.h"
#include "vector_isa/numerics/fp_env.h"

#include <string.h>

typedef struct bound_tensors {
    aiv_global inputs[AIV_MAX_TENSORS];
    aiv_global outputs[AIV_MAX_TENSORS];
    bool aliased[AIV_MAX_TENSORS];
} bound_tensors;

static void bind_output(const aiv_call *call, int32_t index, aiv_sim *sim, bound_tensors *bound) {
    const aiv_output_spec *spec = &call->op->outputs[index];
    const aiv_tensor *tensor = &call->outputs[index];
    const int64_t count = aiv_tensor_count(tensor);
    const size_t bytes = tensor->data == NULL ? 0 : (size_t)aiv_array_bytes(tensor->dtype, count);
    const int32_t alias = spec->alias == NULL ? -1 : AIV_FIND(call->op->inputs, spec->alias);
    const aiv_role role = alias >= 0 || spec->zeroed ? AIV_IN_OUT : AIV_OUTPUT;
    bound->outputs[index] = aiv_sim_bind(sim, spec->name, role, tensor->dtype, tensor->data, count);
    if (alias >= 0) {
        /* The kernel works on the output's copy, so the reference still sees the input. */
        if (bytes > 0 && call->inputs[alias].data != NULL) {
            memmove(tensor->data, call->inputs[alias].data, bytes);
        }
        bound->inputs[alias] = bound->outputs[index];
        bound->aliased[alias] = true;
    } else if (spec->zeroed && bytes > 0) {
        memset(tensor->data, 0, bytes);
    }
}

static void bind_tensors(const aiv_call *call, aiv_sim *sim, bound_tensors *bound) {
    for (int32_t i = 0; i < AIV_LENGTH(call->op->outputs); i++) {
        if (call->outputs[i].present) {
            bind_output(call, i, sim, bound);
        }
    }
    for (int32_t i = 0; i < AIV_LENGTH(call->op->inputs); i++) {
        const aiv_tensor *tensor = &call->inputs[i];
        if (tensor->present && !bound->aliased[i]) {
            bound->inputs[i] = aiv_sim_bind(sim, call->op->inputs[i].name, AIV_INPUT, tensor->dtype,
                                            tensor->data, aiv_tensor_count(tensor));
        }
    }
}

static aiv_status launch(const aiv_call *call, const aiv_plan *plan, aiv_sim *sim) {
    bound_tensors bound = {0};
    bind_tensors(call, sim, &bound);
    const aiv_global workspace =
        aiv_sim_workspace(sim, "workspace", AIV_UINT8, plan->workspace_bytes);
    const aiv_launch first = {
        .kernel = call->op->kernel,
        .cores = plan->cores,
        .ub_bytes = call->limits.ub_bytes,
        .auto_sync = call->op->auto_sync,
        .args = {bound.inputs, bound.outputs, workspace, plan},
    };
    return call->op->launch != NULL ? call->op->launch(sim, call, &first)
                                    : aiv_sim_launch(sim, &first);
}

aiv_status aiv_call_run(aiv_call *call, const void *plan, aiv_sim *sim,
                        const aiv_options *options) {
    aiv_options on_device = options == NULL ? (aiv_options){0} : *options;
    on_device.device = call->device;
    const fenv_t callers = aiv_fp_env_enter();
    aiv_status status = aiv_sim_begin(sim, &on_device);
    status = status == AIV_OK ? launch(call, plan, sim) : status;
    const aiv_status ended = aiv_sim_end(sim);
    aiv_fp_env_leave(&callers);
    if (aiv_sim_message(sim)[0] != '\0' && (status == AIV_OK || status == ended)) {
        (void)aiv_refuse(call, "%s", aiv_sim_message(sim));
        return ended;
    }
    if (status != AIV_OK) {
        (void)aiv_refuse(call, "the launch function of %s %s", call->op->name,
                         status == AIV_NO_MEMORY ? "ran out of memory" : "failed");
    }
    return status;
}
