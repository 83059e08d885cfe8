/* The outputs' dtypes and shapes, from the caller, the user's inference and the OpDef. */
#include "kernels/ascendc/state.h"

#include <string.h>

/* What inference gave for an output, or NULL. */
static const host_tensor *inferred_for(const op_call *call, const host_inference *inference,
                                       const op_tensor *output) {
    if (inference == NULL || inference->outputs == NULL || output->param < 0) {
        return NULL;
    }
    const host_argument *argument = &inference->outputs[output->param];
    const size_t member = (size_t)(output - op_members(call->outputs, output->param).items);
    return member < argument->count ? &argument->tensors[member] : NULL;
}

/* Fills in what the caller left open. Inference may move the call to another column. */
static aiv_status settle_dtypes(op_call *call, const host_inference *inference) {
    const host_op_def *def = ascendc_folder_of(call)->def;
    const ascendc_state *state = call->state;
    aiv_status status = AIV_OK;
    for (int32_t i = 0; status == AIV_OK && i < call->outputs.count; i++) {
        op_tensor *output = &call->outputs.items[i];
        const host_tensor *inferred =
            output->tensor.present ? inferred_for(call, inference, output) : NULL;
        if (inferred != NULL && !output->has_dtype &&
            inferred->dtype != def->outputs[output->param].dtypes[state->column]) {
            output->has_dtype = true;
            status = ascendc_set_dtype(call, output, inferred->dtype);
        }
    }
    if (status == AIV_OK && ascendc_pick_column(call) != AIV_OK) {
        return op_refuse(call, "with the dtypes from InferDataType, %s", call->message);
    }
    for (int32_t i = 0; status == AIV_OK && i < call->outputs.count; i++) {
        op_tensor *output = &call->outputs.items[i];
        if (output->tensor.present && output->param >= 0) {
            status =
                ascendc_set_dtype(call, output, def->outputs[output->param].dtypes[state->column]);
        }
    }
    return status;
}

static bool is_known(const host_tensor *inferred) {
    for (size_t axis = 0; axis < inferred->rank; axis++) {
        if (inferred->dims[axis] < 0) {
            return false;
        }
    }
    return true;
}

static void copy_shape(aiv_tensor *tensor, int32_t rank, const int64_t *shape) {
    tensor->rank = rank;
    memcpy(tensor->shape, shape, (size_t)rank * sizeof *shape);
}

static aiv_status refuse_shapeless(op_call *call, const op_tensor *output, bool was_inferred) {
    if (output->shape_is_computed) {
        return op_refuse(call,
                         "the shape of output %s depends on the computation; give its largest "
                         "shape under `outputs`",
                         output->name);
    }
    return op_refuse(call, "%s the shape of output %s; give it under `outputs`",
                     was_inferred ? "InferShape leaves open"
                                  : "the folder has no InferShape to give",
                     output->name);
}

/* `inferred` is NULL where there is no InferShape. */
static aiv_status settle_shape(op_call *call, op_tensor *output, const host_tensor *inferred) {
    if (output->shape_source == OP_SHAPE_GIVEN) {
        return AIV_OK;
    }
    if (inferred != NULL && is_known(inferred)) {
        if (inferred->rank > AIV_MAX_RANK) {
            return op_refuse(call, "InferShape gives output %s %zu axes, and the limit is %d",
                             output->name, inferred->rank, AIV_MAX_RANK);
        }
        copy_shape(&output->tensor, (int32_t)inferred->rank, inferred->dims);
    } else if (output->in_place >= 0) {
        const aiv_tensor *input = &call->inputs.items[output->in_place].tensor;
        copy_shape(&output->tensor, input->rank, input->shape);
    } else if (output->shape_source == OP_SHAPE_UNKNOWN || output->shape_is_computed) {
        if (!call->op->outputs[output->param].is_optional) {
            return refuse_shapeless(call, output, inferred != NULL);
        }
        output->tensor.present = false;
    }
    return AIV_OK;
}

static aiv_status check_output(op_call *call, const op_tensor *output) {
    const aiv_tensor *tensor = &output->tensor;
    if (aiv_tensor_count(tensor) < 0) {
        return op_refuse(call, "output %s cannot have the shape %s: it is too large", output->name,
                         aiv_shape_of(tensor).text);
    }
    const op_tensor *input = output->in_place >= 0 ? &call->inputs.items[output->in_place] : NULL;
    if (input != NULL && (input->tensor.dtype != tensor->dtype ||
                          aiv_tensor_count(&input->tensor) != aiv_tensor_count(tensor))) {
        return op_refuse(call, "output %s is %s %s, so it cannot share the memory of %s, %s %s",
                         output->name, aiv_dtype_name(tensor->dtype), aiv_shape_of(tensor).text,
                         input->name, aiv_dtype_name(input->tensor.dtype),
                         aiv_shape_of(&input->tensor).text);
    }
    return AIV_OK;
}

/* A caller who describes every output has no need of the user's inference. */
static bool needs_inference(const op_call *call) {
    bool needed = false;
    for (int32_t i = 0; i < call->outputs.count; i++) {
        const op_tensor *output = &call->outputs.items[i];
        needed = needed || (output->tensor.present && output->param >= 0 &&
                            (output->shape_source != OP_SHAPE_GIVEN || !output->has_dtype));
    }
    return needed;
}

static const host_inference *run_inference(const op_call *call) {
    op_call shapeless = *call;
    shapeless.outputs.items = OP_NEW(call->pool, op_tensor, (size_t)call->outputs.count);
    for (int32_t i = 0; i < call->outputs.count; i++) {
        shapeless.outputs.items[i] = call->outputs.items[i];
        shapeless.outputs.items[i].tensor.rank = 0;
    }
    const host_call request = ascendc_host_call(&shapeless);
    return ascendc_folder_of(call)->bridge->infer(&request);
}

aiv_status ascendc_infer(op_call *call) {
    const host_op_def *def = ascendc_folder_of(call)->def;
    const host_inference *inference = needs_inference(call) ? run_inference(call) : NULL;
    const host_status outcome = inference != NULL ? inference->outcome.status : HOST_NOT_REGISTERED;
    if (outcome != HOST_OK && outcome != HOST_NOT_REGISTERED) {
        return ascendc_refuse_with_log(call, &inference->outcome);
    }
    aiv_tensor *rooms = OP_NEW(call->pool, aiv_tensor, (size_t)call->outputs.count);
    ((ascendc_state *)call->state)->rooms = rooms;
    aiv_status status = settle_dtypes(call, inference);
    for (int32_t i = 0; status == AIV_OK && i < call->outputs.count; i++) {
        op_tensor *output = &call->outputs.items[i];
        if (output->tensor.present) {
            output->shape_is_computed =
                output->param >= 0 && def->outputs[output->param].shape_depends_on_compute;
            status = settle_shape(
                call, output, outcome == HOST_OK ? inferred_for(call, inference, output) : NULL);
            status = status == AIV_OK ? check_output(call, output) : status;
        }
        rooms[i] = output->tensor;
    }
    return status;
}
