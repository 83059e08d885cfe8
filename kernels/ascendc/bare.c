#include "kernels/ascendc/bare.h"

#include "aivsim/address.h"
#include "aivsim/simt.h"
#include "kernels/ascendc/state.h"
#include "vector_isa/inspect.h"
#include "vector_isa/numerics/fp_env.h"

#include <string.h>

typedef struct bare_operator {
    op_definition definition;
    bare_launch launch;
} bare_operator;

typedef struct core_call {
    const bare_launch *launch;
    aiv_device_call call;
} core_call;

static const bare_launch *launch_of(const op_call *call) {
    return &((const bare_operator *)(const void *)call->op)->launch;
}

static aiv_status check(op_call *call) {
    const bare_launch *launch = launch_of(call);
    if (launch->cores_per_block == 0) {
        return op_refuse(call, "%s runs only on cube cores; aivsim does not support the cube unit",
                         launch->name);
    }
    return launch->argument_count == launch->entry->argument_count
               ? AIV_OK
               : op_refuse(call, "%s takes %zu arguments, not %zu", launch->name,
                           launch->entry->argument_count, launch->argument_count);
}

static aiv_status infer(op_call *call) {
    (void)call;
    return AIV_OK;
}

static aiv_status tile(op_call *call) {
    const bare_launch *launch = launch_of(call);
    call->plan = OP_NEW(call->pool, aiv_plan, 1);
    *call->plan = (aiv_plan){.variant = "", .cores = launch->blocks};
    for (size_t i = 0; i < launch->argument_count; i++) {
        call->plan->workspace_bytes += launch->arguments[i].workspace_bytes;
    }
    return AIV_OK;
}

static aiv_status prepare(op_call *call, bool is_checked) {
    (void)call;
    (void)is_checked;
    return AIV_OK;
}

static const op_tensor *find_tensor(op_tensors tensors, const char *name) {
    for (int32_t i = 0; i < tensors.count; i++) {
        if (strcmp(tensors.items[i].name, name) == 0) {
            return &tensors.items[i];
        }
    }
    return NULL;
}

static void *bind_tensor(const op_call *call, aiv_sim *sim, const bare_argument *argument) {
    const char *name = argument->tensor;
    const op_tensor *input = find_tensor(call->inputs, name);
    const op_tensor *output = find_tensor(call->outputs, name);
    if (input == NULL && output == NULL) {
        return NULL;
    }
    const aiv_tensor *tensor = output != NULL ? &output->tensor : &input->tensor;
    const int64_t count = aiv_tensor_count(tensor);
    if (input != NULL && output != NULL) {
        memcpy(tensor->data, input->tensor.data, (size_t)aiv_array_bytes(tensor->dtype, count));
    }
    const bool is_writable = output != NULL || argument->is_writable;
    const aiv_role role = !is_writable ? AIV_INPUT : input == NULL ? AIV_OUTPUT : AIV_IN_OUT;
    return aiv_sim_address(sim, aiv_sim_bind(sim, name, role, tensor->dtype, tensor->data, count));
}

/* A tensor that is given twice has one address. */
static void *bind_argument(const op_call *call, aiv_sim *sim, void *const *earlier, size_t index) {
    const bare_argument *arguments = launch_of(call)->arguments;
    const bare_argument *argument = &arguments[index];
    if (argument->is_workspace) {
        return aiv_sim_address(
            sim, aiv_sim_workspace(sim, "workspace", AIV_UINT8, argument->workspace_bytes));
    }
    if (argument->tensor == NULL) {
        return argument->bytes;
    }
    for (size_t i = 0; i < index; i++) {
        if (arguments[i].tensor != NULL && strcmp(arguments[i].tensor, argument->tensor) == 0) {
            return earlier[i];
        }
    }
    return bind_tensor(call, sim, argument);
}

static void run_core(aiv_core *core, const aiv_args *args) {
    const core_call *launched = args->tiling;
    aiv_set_dynamic_ub(core, launched->launch->ub_bytes);
    launched->launch->entry->run(&launched->call);
}

static void launch_cores(const op_call *call, aiv_sim *sim) {
    const bare_launch *launch = launch_of(call);
    void **arguments = OP_NEW(call->pool, void *, launch->argument_count);
    core_call launched = {launch,
                          {.arguments = arguments, .cores_per_block = launch->cores_per_block}};
    aiv_sim_run_ascend_c(sim);
    for (size_t i = 0; i < launch->argument_count; i++) {
        arguments[i] = bind_argument(call, sim, arguments, i);
        if (launch->arguments[i].is_workspace && arguments[i] != NULL &&
            launched.call.user_workspace == NULL) {
            launched.call.user_workspace = arguments[i];
            launched.call.system_workspace = (char *)arguments[i] - ASCENDC_RESERVED_WORKSPACE;
        }
    }
    (void)aiv_sim_launch(sim, &(aiv_launch){.kernel = run_core,
                                            .cores = launch->blocks * launch->cores_per_block,
                                            .auto_sync = launch->auto_sync,
                                            .args = {.tiling = &launched}});
}

static aiv_status run(op_call *call, aiv_sim *sim, const aiv_options *options) {
    const fenv_t callers = aiv_fp_env_enter();
    if (aiv_sim_begin(sim, options) == AIV_OK) {
        launch_cores(call, sim);
    }
    const aiv_status status = aiv_sim_end(sim);
    aiv_fp_env_leave(&callers);
    if (status != AIV_OK) {
        (void)op_refuse(call, "%s", aiv_sim_message(sim));
    }
    return status;
}

const op_definition *ascendc_define_bare(op_pool pool, const bare_launch *launch) {
    static const op_steps steps = {check, infer, tile, prepare, run};
    bare_operator *op = OP_NEW(pool, bare_operator, 1);
    op->launch = *launch;
    op->definition = (op_definition){.name = launch->name,
                                     .inputs = launch->inputs,
                                     .outputs = launch->outputs,
                                     .attrs = OP_NEW(pool, op_attr_spec, 1),
                                     .steps = &steps};
    return &op->definition;
}
