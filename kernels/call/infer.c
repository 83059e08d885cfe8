/* The first step of a call: check the descriptor and the inputs, and describe the outputs. */
#include "kernels/call/attrs.h"
#include "kernels/call/lists.h"
#include "vector_isa/device/profile.h"
#include "vector_isa/numerics/fp_env.h"
#include "vector_isa/numerics/names.h"

#include <string.h>

/* Members after this one may be added in later releases. */
#define FIRST_DESCRIPTOR_SIZE (offsetof(aiv_operator, reference_range) + sizeof(void (*)(void)))

static aiv_status check_descriptor(aiv_call *call) {
    const aiv_operator *op = call->op;
    if (op == NULL) {
        return aiv_refuse(call, "the call has no operator");
    }
    if (op->abi_version != AIV_ABI_VERSION || op->size < FIRST_DESCRIPTOR_SIZE) {
        return aiv_refuse(call,
                          "the operator's descriptor has ABI version %u and %u bytes, but this "
                          "aivsim takes version %d; "
                          "start it with AIV_OPERATOR_HEADER, and rebuild",
                          op->abi_version, op->size, AIV_ABI_VERSION);
    }
    if (op->name == NULL || op->infer == NULL || op->tile == NULL ||
        (op->kernel == NULL && op->launch == NULL)) {
        return aiv_refuse(call, "the operator's descriptor needs a name, infer, tile and kernel");
    }
    if (op->plan_size < sizeof(aiv_plan)) {
        return aiv_refuse(
            call, "the plan_size of %s must be that of a struct that starts with an aiv_plan",
            op->name);
    }
    if (AIV_LENGTH(op->inputs) > AIV_MAX_TENSORS || AIV_LENGTH(op->outputs) > AIV_MAX_TENSORS ||
        AIV_LENGTH(op->attrs) > AIV_MAX_ATTRS) {
        return aiv_refuse(call, "%s has more than %d inputs or outputs, or more than %d attributes",
                          op->name, AIV_MAX_TENSORS, AIV_MAX_ATTRS);
    }
    return AIV_OK;
}

static aiv_names_text dtype_names(uint32_t dtypes) {
    const char *names[AIV_DTYPE_COUNT + 1] = {NULL};
    size_t count = 0;
    for (uint32_t dtype = 0; dtype < AIV_DTYPE_COUNT; dtype++) {
        if ((dtypes & AIV_DTYPE_BIT(dtype)) != 0) {
            names[count++] = aiv_dtype_name((aiv_dtype)dtype);
        }
    }
    return aiv_names_listed(AIV_NAMES(names));
}

static aiv_status check_size(aiv_call *call, const char *name, const aiv_tensor *tensor) {
    if (aiv_tensor_count(tensor) < 0) {
        return aiv_refuse(call, "%s cannot have the shape %s: it is negative or too large", name,
                          aiv_shape_of(tensor).text);
    }
    return AIV_OK;
}

/* `leader` is the first present input that takes the case's floating type. */
static aiv_status check_input(aiv_call *call, int32_t index, int32_t *leader) {
    const aiv_input_spec *spec = &call->op->inputs[index];
    const aiv_tensor *input = &call->inputs[index];
    if (!input->present) {
        return spec->optional
                   ? AIV_OK
                   : aiv_refuse(call, "%s needs the input %s", call->op->name, spec->name);
    }
    const uint32_t dtypes = spec->dtypes == 0 ? AIV_FLOATING : spec->dtypes;
    if ((dtypes & AIV_DTYPE_BIT(input->dtype)) == 0) {
        return aiv_refuse(call, "input %s is %s, but its dtype must be one of: %s", spec->name,
                          aiv_dtype_name(input->dtype), dtype_names(dtypes).text);
    }
    if (spec->dtypes == 0) {
        *leader = *leader < 0 ? index : *leader;
        const aiv_dtype dtype = call->inputs[*leader].dtype;
        if (input->dtype != dtype) {
            return aiv_refuse(call, "input %s is %s but %s is %s; they must have one dtype",
                              spec->name, aiv_dtype_name(input->dtype),
                              call->op->inputs[*leader].name, aiv_dtype_name(dtype));
        }
    }
    return check_size(call, spec->name, input);
}

static aiv_status check_output(aiv_call *call, int32_t index) {
    const aiv_output_spec *spec = &call->op->outputs[index];
    const aiv_tensor *output = &call->outputs[index];
    if (!output->present) {
        return AIV_OK;
    }
    if (spec->alias != NULL) {
        const int32_t input = AIV_FIND(call->op->inputs, spec->alias);
        if (input < 0 || !call->inputs[input].present ||
            call->inputs[input].dtype != output->dtype ||
            aiv_tensor_count(&call->inputs[input]) != aiv_tensor_count(output)) {
            return aiv_refuse(call, "output %s aliases %s, which is no input of its dtype and size",
                              spec->name, spec->alias);
        }
    }
    return check_size(call, spec->name, output);
}

static aiv_status infer(aiv_call *call) {
    aiv_status status = check_descriptor(call);
    int32_t leader = -1;
    for (int32_t i = 0; status == AIV_OK && i < AIV_LENGTH(call->op->inputs); i++) {
        status = check_input(call, i, &leader);
    }
    status = status == AIV_OK ? aiv_resolve_attrs(call) : status;
    status = status == AIV_OK ? call->op->infer(call) : status;
    for (int32_t i = 0; status == AIV_OK && i < AIV_LENGTH(call->op->outputs); i++) {
        status = check_output(call, i);
    }
    return status;
}

aiv_status aiv_call_infer(aiv_call *call) {
    call->device = call->device == NULL ? aiv_device_at(0) : call->device;
    call->message[0] = '\0';
    memset(call->outputs, 0, sizeof call->outputs);
    const fenv_t callers = aiv_fp_env_enter();
    const aiv_status status = infer(call);
    aiv_fp_env_leave(&callers);
    return status;
}
