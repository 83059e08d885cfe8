/* A case as a Python golden is told of it. The other side is host/python/aivsim_golden.py. */
#include "host/base/json.h"
#include "host/run/trial.h"
#include "host/tensor/memory.h"
#include "kernels/ascendc/folder.h"
#include "vector_isa/numerics/names.h"

#include <math.h>

static void put(json_t *object, const char *key, json_t *value) {
    (void)json_object_set_new(object, key, value);
}

static json_t *shape_as_json(const aiv_tensor *tensor) {
    json_t *shape = json_array();
    for (int32_t axis = 0; axis < tensor->rank; axis++) {
        (void)json_array_append_new(shape, json_integer(tensor->shape[axis]));
    }
    return shape;
}

static const aiv_tensor_spec *spec_at(aiv_tensor_specs specs, int32_t index) {
    for (size_t i = 0; i < specs.count; i++) {
        if (specs.items[i].index == index) {
            return &specs.items[i];
        }
    }
    return NULL;
}

static json_t *tensor_as_json(const op_tensor *named, const aiv_tensor_spec *spec) {
    json_t *object = json_object();
    put(object, "name", aiv_json_text(named->name));
    put(object, "format", aiv_json_text(named->format != NULL ? named->format : "ND"));
    if (named->tensor.present) {
        put(object, "dtype", json_string(aiv_dtype_name(named->tensor.dtype)));
        put(object, "shape", shape_as_json(&named->tensor));
    }
    if (spec != NULL && spec->ori_format != NULL) {
        put(object, "ori_format", aiv_json_text(spec->ori_format));
    }
    if (spec != NULL && spec->ori_shape.present) {
        put(object, "ori_shape", shape_as_json(&spec->ori_shape));
    }
    return object;
}

static json_t *range_as_json(const aiv_tensor_spec *spec) {
    double low = NAN;
    double high = NAN;
    if (spec != NULL && spec->source == AIV_SOURCE_CONSTANT) {
        low = high = (double)spec->a;
    } else if (spec != NULL && spec->source == AIV_SOURCE_GENERATED) {
        high = (double)spec->b;
        low = spec->distribution == AIV_SIGNED_LOG_UNIFORM ? -high : (double)spec->a;
    }
    return json_pack("[oo]", aiv_json_real(low), aiv_json_real(high));
}

static json_t *input_as_json(const trial *t, int32_t i) {
    const aiv_tensor_spec *spec = spec_at(t->c.inputs, i);
    json_t *object = tensor_as_json(&t->call.inputs.items[i], spec);
    put(object, "range", range_as_json(spec));
    put(object, "offset", json_integer(trial_shared_offset(t, i)));
    return object;
}

static json_t *output_as_json(const trial *t, int32_t i) {
    const op_tensor *output = &t->call.outputs.items[i];
    json_t *object = tensor_as_json(output, spec_at(t->c.outputs, i));
    put(object, "wanted", json_boolean(trial_waits_for_reference(&t->outputs[i])));
    put(object, "offset", json_integer(trial_shared_offset(t, t->call.inputs.count + i)));
    put(object, "computed", json_boolean(output->shape_is_computed));
    return object;
}

/* An entry for each declaration, which for a list is a list; then the updated inputs. */
static json_t *all_as_json(const trial *t, op_tensors tensors, const op_param *params,
                           json_t *describe(const trial *, int32_t)) {
    json_t *all = json_array();
    int32_t i = 0;
    for (int32_t param = 0; params[param].name != NULL; param++) {
        json_t *list = all;
        if (params[param].is_list) {
            (void)json_array_append_new(all, list = json_array());
        }
        for (; i < tensors.count && tensors.items[i].param == param; i++) {
            (void)json_array_append_new(list, describe(t, i));
        }
    }
    for (; i < tensors.count && !tensors.items[i].is_unnamed_update; i++) {
        (void)json_array_append_new(all, describe(t, i));
    }
    return all;
}

static json_t *node_as_json(const aiv_node *node) {
    if (node->kind == AIV_NODE_SCALAR) {
        json_t *text = aiv_json_text(node->text);
        return node->quoted ? text : json_pack("{so}", "word", text);
    }
    const bool is_map = node->kind == AIV_NODE_MAP;
    json_t *items = is_map ? json_object() : json_array();
    for (size_t i = 0; i < node->count; i++) {
        json_t *item = node_as_json(node->items[i]);
        (void)(is_map ? json_object_set_new(items, node->keys[i]->text, item)
                      : json_array_append_new(items, item));
    }
    return is_map ? json_pack("{so}", "map", items) : items;
}

static void put_attrs(json_t *request, const trial *t) {
    const op_definition *op = t->call.op;
    json_t *floats = json_array();
    for (int32_t i = 0; op->attrs[i].name != NULL; i++) {
        const op_attr *attr = &t->call.attrs[i];
        if (op->attrs[i].kind == OP_ATTR_FLOAT && attr->word == NULL && attr->count > 0) {
            (void)json_array_append_new(floats, json_string(op->attrs[i].name));
        }
    }
    put(request, "attrs", trial_attrs_as_json(t));
    put(request, "float_attrs", floats);
    if (!t->c.ttk_row || t->c.reference.function != NULL) {
        return;
    }
    const aiv_node *written = aiv_node_get(t->c.tree, "attrs");
    json_t *map = written != NULL ? node_as_json(written) : json_pack("{s{}}", "map");
    for (const op_param *input = op->inputs; input->name != NULL; input++) {
        (void)json_object_del(json_object_get(map, "map"), input->name);
    }
    put(request, "written_attrs", map);
}

const aiv_tensor *trial_shared_tensor(const trial *t, int32_t index) {
    const op_tensors inputs = t->call.inputs;
    return index < inputs.count ? &inputs.items[index].tensor
                                : &t->call.outputs.items[index - inputs.count].tensor;
}

int64_t trial_shared_offset(const trial *t, int32_t index) {
    int64_t offset = 0;
    for (int32_t i = 0; i < index; i++) {
        const aiv_tensor *tensor = trial_shared_tensor(t, i);
        offset += tensor->present ? aiv_align_up(aiv_tensor_bytes(tensor), 64) : 0;
    }
    return offset;
}

json_t *trial_python_request(const trial *t) {
    const op_call *call = &t->call;
    const char *name = t->c.op != NULL ? t->c.op : call->op->name;
    json_t *request = json_object();
    if (t->c.reference.function != NULL) {
        put(request, "function", aiv_json_text(t->c.reference.function));
    }
    put(request, "names", json_pack("[oo]", aiv_json_text(name), aiv_json_text(call->op->name)));
    put(request, "case", aiv_json_text(t->c.name));
    put(request, "chip", json_string(ascendc_chip_name(t->c.device)));
    put(request, "seed", json_integer((uint32_t)(t->c.seed ^ t->c.seed >> 32)));
    put(request, "inputs", all_as_json(t, call->inputs, call->op->inputs, input_as_json));
    put(request, "outputs", all_as_json(t, call->outputs, call->op->outputs, output_as_json));
    put_attrs(request, t);
    return request;
}
