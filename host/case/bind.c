/* From a case to a call of an operator: the inputs, and what the outputs share with them. */
#include "host/case/bind.h"

#include "host/yaml/fields.h"

bool aiv_bind_param(aiv_tensor_spec *spec, const char *what, const op_param *params,
                    aiv_error *error) {
    const aiv_names names = AIV_NAMES(params);
    if (spec->name != NULL) {
        spec->param = aiv_names_find(names, spec->name);
    } else if (spec->param >= aiv_names_count(names)) {
        return aiv_fail(error, spec->at, "this is %s number %d, but the operator has only %d", what,
                        spec->param + 1, aiv_names_count(names));
    }
    if (spec->param < 0) {
        return aiv_fail_unknown(error, spec->at, what, spec->name, names);
    }
    return spec->member < 0 || params[spec->param].is_list ||
           aiv_fail(error, spec->at, "the %s %s is one tensor, not a list", what,
                    params[spec->param].name);
}

int32_t aiv_bound_count(aiv_tensor_specs specs, int32_t param) {
    int32_t count = 0;
    for (size_t i = 0; i < specs.count; ++i) {
        count += specs.items[i].param == param;
    }
    return count;
}

const aiv_node *aiv_bound_node(const aiv_case *c, const char *key, const op_param *params,
                               int32_t param) {
    const aiv_node *all = aiv_node_get(c->tree, key);
    const int64_t index =
        aiv_node_is(all, AIV_NODE_LIST) ? param : aiv_node_find(all, params[param].name);
    return index >= 0 && (size_t)index < all->count ? all->items[index] : NULL;
}

op_tensor *aiv_add_tensors(const aiv_case *c, op_tensors *tensors, const op_param *params,
                           int32_t param, int32_t count) {
    op_tensor *added = &tensors->items[tensors->count];
    const char *name = params[param].name;
    for (int32_t i = 0; i < count; ++i) {
        added[i] = (op_tensor){
            .name = params[param].is_list ? aiv_arena_printf(c->arena, "%s[%d]", name, i) : name,
            .param = param,
            .in_place = -1};
    }
    tensors->count += count;
    return added;
}

op_tensor *aiv_bind_tensor(aiv_tensor_spec *spec, op_tensors tensors) {
    spec->index = 0;
    while (tensors.items[spec->index].param != spec->param) {
        ++spec->index;
    }
    spec->index += spec->member > 0 ? spec->member : 0;
    op_tensor *tensor = &tensors.items[spec->index];
    spec->name = tensor->name;
    tensor->format = tensor->format != NULL ? tensor->format : spec->format;
    tensor->origin_shape = spec->ori_shape.present ? &spec->ori_shape : tensor->origin_shape;
    tensor->origin_format = spec->ori_format != NULL ? spec->ori_format : tensor->origin_format;
    return tensor;
}

/* A file's own dtype, where the case names none, must be one that the device has. */
static bool check_file_dtype(const aiv_tensor_spec *spec, const aiv_operator *descriptor,
                             aiv_tensor *tensor, aiv_error *error) {
    if (spec->hint.has_dtype || descriptor == NULL ||
        (descriptor->inputs[spec->param].dtypes & AIV_DTYPE_BIT(tensor->dtype)) != 0) {
        return true;
    }
    if (tensor->dtype == AIV_BOOL) {
        tensor->dtype = AIV_UINT8; /* as C kernels take masks */
    }
    return tensor->dtype != AIV_FLOAT64 ||
           aiv_fail(error, spec->at,
                    "%s holds float64, which the device lacks; add `dtype: float32` to convert it",
                    spec->path);
}

static bool add_inputs(const aiv_case *c, op_call *call, aiv_error *error) {
    const op_param *params = call->op->inputs;
    call->inputs.items = AIV_NEW(c->arena, op_tensor, c->inputs.count + (size_t)AIV_LENGTH(params));
    for (int32_t i = 0; params[i].name != NULL; ++i) {
        const int32_t count = params[i].is_list ? aiv_bound_count(c->inputs, i) : 1;
        if (count == 0 && !c->ttk_row && aiv_node_is_null(aiv_bound_node(c, "inputs", params, i))) {
            return aiv_fail(error, aiv_case_position(c, "inputs"),
                            "%s needs the input %s, a list of tensors", call->op->name,
                            params[i].name);
        }
        (void)aiv_add_tensors(c, &call->inputs, params, i, count);
    }
    return true;
}

static bool bind_inputs(aiv_case *c, op_call *call, aiv_error *error) {
    for (size_t i = 0; i < c->inputs.count; ++i) {
        if (!aiv_bind_param(&c->inputs.items[i], "input", call->op->inputs, error)) {
            return false;
        }
    }
    bool bound = add_inputs(c, call, error);
    for (size_t i = 0; bound && i < c->inputs.count; ++i) {
        aiv_tensor_spec *spec = &c->inputs.items[i];
        aiv_tensor *tensor = &aiv_bind_tensor(spec, call->inputs)->tensor;
        bound = aiv_case_describe_input(spec, tensor, error) &&
                check_file_dtype(spec, call->op->descriptor, tensor, error);
    }
    return bound;
}

static const aiv_tensor_spec *with_format(aiv_tensor_specs specs) {
    for (size_t i = 0; i < specs.count; ++i) {
        if (specs.items[i].format != NULL) {
            return &specs.items[i];
        }
    }
    return NULL;
}

/* What a C operator cannot take. */
static bool check_c_operator(const aiv_case *c, const op_definition *op, aiv_error *error) {
    const aiv_tensor_spec *labelled =
        with_format(c->inputs) != NULL ? with_format(c->inputs) : with_format(c->expected);
    if (labelled != NULL) {
        return aiv_fail(error, labelled->at, "only Ascend C operators take a tensor's `format`");
    }
    return c->outputs.count == 0 ||
           aiv_fail(error, aiv_case_position(c, "outputs"),
                    "%s works out its own outputs; to check them, use `expect`", op->name);
}

bool aiv_case_bind(aiv_case *c, const op_definition *op, op_call *call, aiv_error *error) {
    *call = (op_call){.op = op,
                      .pool = aiv_case_pool(c),
                      .device = c->device,
                      .relabels_formats = c->ttk_row,
                      .limits = c->limits,
                      .settings = c->settings,
                      .setting_count = c->setting_count};
    return (op->descriptor == NULL || check_c_operator(c, op, error)) &&
           bind_inputs(c, call, error) && aiv_bind_outputs(c, call, error) &&
           aiv_bind_attrs(c, call, error);
}
