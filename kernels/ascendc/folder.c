#include "kernels/ascendc/state.h"
#include "vector_isa/device/profile.h"

const char *ascendc_chip_name(const aiv_device *device) {
    return aiv_device_arch(device) == AIV_ARCH_2201 ? "ascend910b" : "ascend950";
}

static aiv_status check_inputs(op_call *call) {
    for (int32_t i = 0; i < call->inputs.count; i++) {
        const op_tensor *input = &call->inputs.items[i];
        const aiv_tensor *first = &op_members(call->inputs, input->param).items[0].tensor;
        if (!input->tensor.present && !call->op->inputs[input->param].is_optional) {
            return op_refuse(call, "%s needs the input %s", call->op->name, input->name);
        }
        if (input->tensor.present && input->tensor.dtype != first->dtype) {
            return op_refuse(call, "input %s is %s, but the first of its list is %s", input->name,
                             aiv_dtype_name(input->tensor.dtype), aiv_dtype_name(first->dtype));
        }
    }
    return AIV_OK;
}

static aiv_status check(op_call *call) {
    call->state = OP_NEW(call->pool, ascendc_state, 1);
    aiv_status status = check_inputs(call);
    status = status == AIV_OK ? ascendc_pick_column(call) : status;
    return status == AIV_OK ? ascendc_resolve_attrs(call) : status;
}

static const op_param *params_of(op_pool pool, const host_tensor_def *tensors, size_t count) {
    op_param *params = OP_NEW(pool, op_param, count + 1);
    for (size_t i = 0; i < count; i++) {
        params[i] = (op_param){.name = op_printf(pool, "%s", tensors[i].name),
                               .is_list = tensors[i].param_type == HOST_DYNAMIC,
                               .is_optional = tensors[i].param_type == HOST_OPTIONAL,
                               .host_reads_data = tensors[i].value_depend,
                               .in_place = tensors[i].same_as_input};
    }
    return params;
}

const op_definition *ascendc_define(op_pool pool, const ascendc_folder *folder) {
    static const op_steps steps = {check, ascendc_infer, ascendc_tile, ascendc_prepare,
                                   ascendc_run};
    static const op_attr_kind kinds[] = {
        [HOST_ATTR_BOOL] = OP_ATTR_BOOL,        [HOST_ATTR_INT] = OP_ATTR_INT,
        [HOST_ATTR_FLOAT] = OP_ATTR_FLOAT,      [HOST_ATTR_STRING] = OP_ATTR_WORD,
        [HOST_ATTR_LIST_BOOL] = OP_ATTR_BOOL,   [HOST_ATTR_LIST_INT] = OP_ATTR_INT,
        [HOST_ATTR_LIST_FLOAT] = OP_ATTR_FLOAT, [HOST_ATTR_LIST_LIST_INT] = OP_ATTR_INT_ROWS};
    const host_op_def *def = folder->def;
    op_attr_spec *attrs = OP_NEW(pool, op_attr_spec, def->attr_count + 1);
    for (size_t i = 0; i < def->attr_count; i++) {
        attrs[i] = (op_attr_spec){.name = op_printf(pool, "%s", def->attrs[i].name),
                                  .kind = kinds[def->attrs[i].value.kind]};
    }
    ascendc_operator *op = OP_NEW(pool, ascendc_operator, 1);
    op->folder = *folder;
    op->definition = (op_definition){.name = op_printf(pool, "%s", def->type),
                                     .inputs = params_of(pool, def->inputs, def->input_count),
                                     .outputs = params_of(pool, def->outputs, def->output_count),
                                     .attrs = attrs,
                                     .steps = &steps};
    return &op->definition;
}
